//! Checks a revision of a program, for `fix` and `relax`.
//!
//! Such a search stops at the first thing that is wrong, and keeps an execution that shows it.

mod contention;

use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxHashMap, FxHashSet};

use super::action::{Action, Origin};
use super::graph::Graph;
use super::machine::{Classes, World};
use super::search::{Problem, RacingAccess, Tally};
use super::{Checker, Subject};
use crate::harness::structure::Scenario;
use crate::ir::{MethodRef, Point, Revision};
use crate::program::{Program, Trust};

#[derive(Clone)]
pub enum Task {
    /// Only a finding is wrong.
    Pass,
    /// The same, and what the tests do is noted.
    Survey(Arc<Baseline>),
    /// So is any outcome, race or lost update that was not noted.
    Match {
        baseline: Arc<Baseline>,
        /// If so, a race is known by its variable alone.
        has_moved_lines: bool,
    },
}

/// What a program's tests do before it is changed.
#[derive(Default)]
pub struct Baseline {
    /// By name.
    tests: RwLock<FxHashMap<String, Arc<RwLock<Seen>>>>,
    scenarios: Mutex<FxHashMap<String, Scenarios>>,
    raced: RwLock<FxHashSet<Point>>,
}

/// Those of a structure, and whether each was searched to the end.
pub type Scenarios = Arc<Mutex<Vec<(Scenario, bool)>>>;

#[derive(Default)]
struct Seen {
    outcomes: FxHashSet<String>,
    notes: FxHashSet<Note>,
}

/// A race or a lost update, whatever the modes of its accesses.
#[derive(PartialEq, Eq, Hash)]
struct Note {
    variable: Option<String>,
    is_race: bool,
    /// The method and line of each access, and whether it is plain.
    accesses: [(MethodRef, u32, bool); 2],
}

/// A task, for one test.
pub struct Trial {
    task: Task,
    seen: Arc<RwLock<Seen>>,
    /// A scenario may have any that is linearizable.
    compares_outcomes: bool,
}

impl Checker {
    /// A checker of the program as it would be after some changes. It shares this one's work on the library.
    pub fn revised(&self, revision: Revision, task: Task) -> Checker {
        self.with(self.classes.revised(Arc::new(revision)), task)
    }

    pub fn of_other(&self, program: Arc<Program>, task: Task) -> Checker {
        self.with(Classes::new(program), task)
    }

    fn with(&self, classes: Classes, task: Task) -> Checker {
        let (progress, is_interrupted) = (self.progress.clone(), self.is_interrupted.clone());
        Checker { task: Some(task), progress, is_interrupted, ..Checker::of(Arc::new(classes), self.options) }
    }

    pub fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }
}

impl Baseline {
    pub(super) fn scenarios(&self, structure: &str) -> Scenarios {
        self.scenarios.lock().entry(structure.to_owned()).or_default().clone()
    }

    /// Whether threads raced an access, or the accesses on either side of a fence.
    pub fn is_raced(&self, point: Point) -> bool {
        self.raced.read().contains(&point)
    }
}

impl Task {
    pub fn needs_outcomes(&self) -> bool {
        !matches!(self, Task::Pass)
    }

    /// Whether an outcome is wrong because the program did not have it before.
    pub fn is_new(&self, subject: &Subject, outcome: &str) -> bool {
        self.trial(subject).is_new(outcome)
    }

    pub(super) fn trial(&self, subject: &Subject) -> Trial {
        let seen = match self {
            Task::Pass => Arc::default(),
            Task::Survey(baseline) | Task::Match { baseline, .. } => {
                baseline.tests.write().entry(subject.name()).or_default().clone()
            }
        };
        let is_structure = subject.calls().is_some() || matches!(subject, Subject::Structure(_));
        Trial { task: self.clone(), seen, compares_outcomes: !is_structure }
    }
}

impl Note {
    fn of(problem: &Problem) -> Option<Note> {
        let at = |origin: Origin, is_plain| (origin.method, origin.line, is_plain);
        let (variable, is_race, mut accesses) = match problem {
            Problem::Race { variable, accesses: (first, second) } => (
                Some(variable.clone()),
                true,
                [first, second].map(|it: &RacingAccess| at(it.origin, it.mode.is_plain())),
            ),
            Problem::LostUpdate { variable, lines } => {
                (variable.clone(), false, [at(lines.0, false), at(lines.1, false)])
            }
            _ => return None,
        };
        accesses.sort();
        Some(Note { variable, is_race, accesses })
    }
}

impl Trial {
    /// Is shown each execution, and takes out the problems that the program had before.
    pub fn sift(&self, world: &World, graph: &Graph, outcome: Option<&str>, problems: &mut Vec<Problem>) {
        match &self.task {
            Task::Pass => {}
            Task::Survey(baseline) => {
                let raced = contention::raced(world, graph, |point| baseline.is_raced(point));
                baseline.raced.write().extend(raced);
                let mut seen = self.seen.write();
                seen.outcomes.extend(outcome.filter(|_| self.compares_outcomes).map(str::to_owned));
                seen.notes.extend(problems.iter().filter_map(Note::of));
            }
            Task::Match { has_moved_lines, .. } => {
                let notes = &self.seen.read().notes;
                let is_known = |note: Note| match has_moved_lines {
                    true => notes.iter().any(|old| (&old.variable, old.is_race) == (&note.variable, note.is_race)),
                    false => notes.contains(&note),
                };
                problems.retain(|problem| !Note::of(problem).is_some_and(is_known));
            }
        }
    }

    /// Whether a search that does not judge every execution should judge one with this action.
    pub fn wants_to_see(&self, world: &World, action: &Action) -> bool {
        let Task::Survey(baseline) = &self.task else { return false };
        let is_open =
            |point: Point| !baseline.is_raced(point) && world.classes.trust(point.method.class) == Trust::Input;
        action.point().is_some_and(is_open)
    }

    /// Whether an outcome is wrong.
    pub fn refuses(&self, subject: &Subject, outcome: &str) -> bool {
        self.is_new(outcome) || matches!(subject, Subject::Test(test) if test.grade(outcome).expect.is_forbidden())
    }

    fn is_new(&self, outcome: &str) -> bool {
        self.compares_outcomes
            && matches!(self.task, Task::Match { .. })
            && !self.seen.read().outcomes.contains(outcome)
    }

    /// Whether a tally holds something that is wrong, and that need not be a finding.
    pub fn is_failed_by(&self, tally: &Tally) -> bool {
        matches!(self.task, Task::Match { .. })
            && (!tally.problems.is_empty() || tally.outcomes.keys().any(|outcome| self.is_new(outcome)))
    }
}
