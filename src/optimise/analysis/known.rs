//! What is known of a value wherever it is used.

use crate::ir::{Basic, Kind};
use crate::name::Name;

/// The integers from `low` to `high`. For a reference, 0 stands for null and 1 for any object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const BOOLEAN: Range = Range::new(0, 1);
    pub const LENGTH: Range = Range::new(0, i32::MAX as i64);
    pub const NULL: Range = Range::only(0);
    pub const OBJECT: Range = Range::only(1);

    pub const fn new(low: i64, high: i64) -> Range {
        Range { low, high }
    }

    pub const fn only(value: i64) -> Range {
        Range::new(value, value)
    }

    /// Every value of a kind. Nothing is ever known of a float.
    pub fn all(kind: Kind) -> Range {
        match kind {
            Kind::Int => Range::new(i32::MIN.into(), i32::MAX.into()),
            Kind::Long | Kind::Float | Kind::Double => Range::new(i64::MIN, i64::MAX),
            Kind::Reference => Range::BOOLEAN,
        }
    }

    /// What a variable of this type can hold.
    pub fn held(basic: Basic) -> Range {
        match basic {
            Basic::Boolean => Range::BOOLEAN,
            Basic::Byte => Range::new(i8::MIN.into(), i8::MAX.into()),
            Basic::Char => Range::new(0, u16::MAX.into()),
            Basic::Short => Range::new(i16::MIN.into(), i16::MAX.into()),
            Basic::Int | Basic::Long | Basic::Float | Basic::Double | Basic::Reference => Range::all(basic.kind()),
        }
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn is_within(self, outer: Range) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub fn union(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Where the two share nothing the code cannot run, and `self` serves as well as any range.
    pub fn intersection(self, other: Range) -> Range {
        Some(Range::new(self.low.max(other.low), self.high.min(other.high)))
            .filter(|range| range.low <= range.high)
            .unwrap_or(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub range: Range,
    /// A reference that is not null is an instance of this class. The JVM's verifier does not check
    /// that of an interface, so an interface here is only a hint.
    pub class: Option<Name>,
    /// Whether `class` is the object's very class.
    pub exact: bool,
}

impl Known {
    pub fn within(range: Range) -> Known {
        Known { range, class: None, exact: false }
    }

    pub fn nothing(kind: Kind) -> Known {
        Known::within(Range::all(kind))
    }

    pub fn instance(class: Name) -> Known {
        Known { range: Range::OBJECT, class: Some(class), exact: false }
    }

    pub fn exactly(class: Name) -> Known {
        Known { exact: true, ..Known::instance(class) }
    }

    pub fn or_null(self) -> Known {
        Known { range: Range::BOOLEAN, ..self }
    }

    /// What is known of a value that is one or the other.
    pub fn union(self, other: Known) -> Known {
        let range = self.range.union(other.range);
        if self.range == Range::NULL {
            Known { range, ..other }
        } else if other.range == Range::NULL {
            Known { range, ..self }
        } else if self.class == other.class {
            Known { range, class: self.class, exact: self.exact && other.exact }
        } else {
            Known::within(range)
        }
    }
}
