//! How far a search went: what it covered, what cut it short, and what it took for granted.

use std::time::Duration;

use serde::Serialize;

use super::Model;
use crate::display::grouped;
use crate::ir::{BuildError, BuildErrorKind};

/// A reason why some executions were not explored. With one, the verdict is never "passed".
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Limit {
    pub kind: LimitKind,
    /// A clause for people to read, without the place.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LimitKind {
    /// A class is damaged or fails verification. That is bad input too.
    BadCode,
    /// The program needs something that the checker or the library lacks.
    Unsupported,
    /// The search went on with one answer out of many.
    Unexplored,
    LoopBound,
    /// There is too much of something: threads, accesses, nested calls, memory.
    Size,
    NoOutcome,
    Timeout,
    /// These three follow from a [`Coverage`].
    Sampled,
    FirstFinding,
    Interrupted,
}

impl Limit {
    pub fn new(kind: LimitKind, cause: impl Into<String>) -> Limit {
        Limit { kind, cause: cause.into() }
    }

    pub fn timeout(time: Duration) -> Limit {
        Limit::new(LimitKind::Timeout, format!("the test's {time:?} ran out (--timeout)"))
    }
}

impl From<BuildError> for Limit {
    fn from(error: BuildError) -> Limit {
        let kind = match error.kind {
            BuildErrorKind::Unverifiable => LimitKind::BadCode,
            BuildErrorKind::Unusable => LimitKind::Unsupported,
        };
        Limit::new(kind, error.cause.0)
    }
}

/// How one model was answered.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// Execution by execution, to the end unless there is a limit.
    #[default]
    Executions,
    /// By matching states, of which there were so many.
    States(u64),
    /// It was not searched: its answer follows from those of these models.
    Follows(Vec<Model>),
    /// By so many executions, chosen at random.
    Sampled(u64),
    /// The search stopped since it had something to report.
    FirstFinding,
    /// The user stopped the search.
    Interrupted,
}

impl Coverage {
    pub fn name(&self) -> &'static str {
        match self {
            Coverage::Executions => "executions",
            Coverage::States(_) => "states",
            Coverage::Follows(_) => "follows",
            Coverage::Sampled(_) => "sampled",
            Coverage::FirstFinding => "first-finding",
            Coverage::Interrupted => "interrupted",
        }
    }

    /// What keeps a search of this sort from being a proof.
    pub fn limit(&self, has_findings: bool) -> Option<Limit> {
        let (kind, cause) = match *self {
            Coverage::Executions | Coverage::States(_) | Coverage::Follows(_) => return None,
            Coverage::Sampled(samples) => {
                let samples = format!("{} sampled execution{}", roughly(samples), if samples == 1 { "" } else { "s" });
                let cause = match has_findings {
                    true => format!("these are the findings of {samples}; there may be more"),
                    false => format!("no failure in {samples}; not a proof"),
                };
                (LimitKind::Sampled, cause)
            }
            Coverage::FirstFinding => (
                LimitKind::FirstFinding,
                "the search stopped at the first finding (--keep-going looks for more)".into(),
            ),
            Coverage::Interrupted => (LimitKind::Interrupted, "the search was interrupted".into()),
        };
        Some(Limit::new(kind, cause))
    }
}

/// As in "12,345" and "2.1 million". It never rounds up.
pub fn roughly(number: u64) -> String {
    match [(1_000_000_000, "billion"), (1_000_000, "million")].into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, name)) => format!("{}.{} {name}", number / unit, number % unit * 10 / unit),
        None => grouped(number),
    }
}

/// Something that a verdict relied on, and that a JVM does not promise.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Assumption {
    pub kind: AssumptionKind,
    /// A clause that can follow "assumed: ".
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AssumptionKind {
    Time,
    Environment,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_counted_roughly_and_are_no_proof() {
        let cause = |samples| Coverage::Sampled(samples).limit(false).unwrap().cause;
        assert_eq!(cause(2_199_999), "no failure in 2.1 million sampled executions; not a proof");
        assert_eq!(cause(999_999), "no failure in 999,999 sampled executions; not a proof");
    }
}
