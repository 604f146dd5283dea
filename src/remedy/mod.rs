//! Finds the cheapest modes and fences under which some executions cannot happen. `explain`, `fix` and `relax` all ask.
//!
//! - A [`Choice`] is something that can be weaker or stronger, and a [`Plan`] settles each choice.
//! - A `counterexample` is one execution, which says in microseconds whether it could still happen under a plan.
//! - The `solver` learns from those what any plan must have, and finds the cheapest that has it all.

mod counterexample;
mod solver;

pub use self::counterexample::{Counterexample, Flaw, Role};
pub use self::solver::{Cost, Hopeless, Solver};
use crate::ir::{Mode, Orderings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Mode(Mode),
    /// Of a compare-and-set that may fail for no reason.
    Weak(Mode),
    /// A fence, a barrier, or with no orderings neither.
    Fence(Orderings),
}

impl Setting {
    /// What it promises, as a set.
    fn promises(self) -> u8 {
        const NEVER_FAILS: u8 = 1 << 5;
        let of_mode = |mode| match mode {
            Mode::Plain => 0,
            Mode::Opaque => 0b0001,
            Mode::Acquire => 0b0011,
            Mode::Release => 0b0101,
            Mode::Volatile | Mode::Unknown => 0b1111,
            Mode::Final => 1 << 4,
        };
        match self {
            Setting::Mode(mode) => of_mode(mode) | NEVER_FAILS,
            Setting::Weak(mode) => of_mode(mode),
            Setting::Fence(kinds) => kinds.iter().map(|kind| 1 << kind as u8).sum(),
        }
    }

    /// Whether it forbids all that `other` does.
    pub fn covers(self, other: Setting) -> bool {
        self.promises() & other.promises() == other.promises()
    }

    /// It is greater for a setting that covers another.
    pub fn strength(self) -> u32 {
        self.promises().count_ones()
    }

    pub fn mode(self) -> Option<Mode> {
        match self {
            Setting::Mode(mode) | Setting::Weak(mode) => Some(mode),
            Setting::Fence(_) => None,
        }
    }

    pub fn orderings(self) -> Orderings {
        if let Setting::Fence(kinds) = self { kinds } else { Orderings::NONE }
    }
}

/// The settings that something can have.
pub struct Choice {
    /// The weakest first. Every other covers that one.
    settings: Vec<Setting>,
    /// If not, the first is only a start for the search: there is no `getAndAddOpaque`.
    has_weakest: bool,
}

/// A setting for each choice.
pub type Plan = Vec<Setting>;

impl Choice {
    pub fn new(settings: impl IntoIterator<Item = Setting>) -> Choice {
        let mut settings: Vec<Setting> = settings.into_iter().collect();
        settings.sort_by_key(|setting| (setting.strength(), setting.promises()));
        settings.dedup();
        let has_weakest = settings.iter().all(|setting| setting.covers(settings[0]));
        if !has_weakest {
            let is_fence = settings[0].mode().is_none();
            settings.insert(0, if is_fence { Setting::Fence(Orderings::NONE) } else { Setting::Weak(Mode::Opaque) });
        }
        Choice { settings, has_weakest }
    }

    fn real(&self) -> impl DoubleEndedIterator<Item = Setting> + Clone {
        self.settings[usize::from(!self.has_weakest)..].iter().copied()
    }

    /// The settings that are one step weaker.
    pub fn below(&self, setting: Setting) -> Vec<Setting> {
        let weaker = self.real().filter(|&other| other != setting && setting.covers(other));
        weaker.clone().filter(|&it| !weaker.clone().any(|other| other != it && other.covers(it))).collect()
    }

    /// The weakest settings that cover `setting`, and that `limit` does not cover.
    fn beyond(&self, setting: Setting, limit: Setting) -> Vec<Setting> {
        let stronger = self.real().filter(|&other| other.covers(setting) && !limit.covers(other));
        stronger.clone().filter(|&it| !stronger.clone().any(|other| other != it && it.covers(other))).collect()
    }
}
