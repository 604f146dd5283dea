//! Explores every execution of a racing program under each memory model.
//!
//! - `machine` interprets the IR, with the barriers that a strategy places, up to each thread's next event.
//! - `search` builds execution graphs out of those events: all of them, one for each state, or some at random.
//! - `inquiry` chooses the searches, and says when they stop.
//! - `linear` checks a class for linearizability, by searching scenarios of its calls.
//! - `model` says which graphs are consistent.
//! - `scene` reads the program's own words off an execution, and `findings` puts problems in them.
//! - `report` and `witness` are the results as data, and `render` writes them out.

mod action;
mod departure;
mod environments;
mod findings;
mod graph;
mod happens_before;
mod inquiry;
mod limit;
mod linear;
mod machine;
mod model;
mod naming;
pub mod render;
mod report;
mod scene;
mod search;
mod trial;
mod witness;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use self::action::{Kind, Purpose, ThreadId};
pub use self::environments::{Environment, TimeOuts};
use self::findings::Describer;
use self::inquiry::Inquiry;
pub use self::limit::*;
pub use self::linear::{Extent, History};
pub use self::machine::Word;
use self::machine::{Classes, Codes, World};
use self::model::PERMISSIVE;
pub use self::model::{Model, Rule};
pub use self::naming::names_field;
pub use self::report::*;
pub use self::scene::{Call, CallKind, CallResult, Need, Stall};
pub use self::search::{Progress, Schedule};
pub use self::trial::{Baseline, Task};
pub use self::witness::{Cycle, CycleEdge, Event, EventId, Execution, Witness};
use crate::barriers::Strategy;
pub use crate::harness::Subject;
use crate::host::{HAS_THREADS, Instant};
use crate::ir::Orderings;
use crate::program::Program;

const MOMENT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub strategy: Strategy,
    /// Kinds of barrier to leave out.
    pub without: Orderings,
    /// For one test under all its models.
    pub timeout: Duration,
    /// How often a loop that is not a wait may go round on the strength of what it reads.
    pub loop_bound: u32,
    pub time_outs: TimeOuts,
    /// The fields, as `CLASS.FIELD`, whose races are intended.
    pub allowed_races: &'static [String],
    /// Whether to keep the simplest execution for each outcome and finding.
    pub witnesses: bool,
    /// Whether a search goes on after a finding, even if it cannot end soon.
    pub keeps_going: bool,
    /// Whether a search with no finding and no hope of ending stops well before `timeout`.
    pub gives_up: bool,
    /// For sampling.
    pub seed: u64,
    pub method: Method,
    /// How many are taken if there is no other search.
    pub samples: u64,
    /// Whether the searches run side by side. If not, they take turns.
    pub has_threads: bool,
}

/// Which searches are used. All but the first are for comparing them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Any,
    /// Every execution under every model, with no model's answer taken from another's
    Executions,
    States,
    Samples,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            strategy: Strategy::Cookbook,
            without: Orderings::NONE,
            timeout: Duration::from_secs(60),
            loop_bound: 32,
            time_outs: TimeOuts::Last,
            allowed_races: &[],
            witnesses: false,
            keeps_going: false,
            gives_up: true,
            seed: 0,
            method: Method::Any,
            samples: 100,
            has_threads: HAS_THREADS,
        }
    }
}

/// Checks the tests of one program. It may be used from several threads at once.
pub struct Checker {
    classes: Arc<Classes>,
    /// By model.
    codes: Vec<Codes>,
    pub options: Options,
    /// What `fix` or `relax` asks of it.
    task: Option<Task>,
    pub progress: Arc<Progress>,
    /// Once this is set, every search stops as if its time had run out.
    pub is_interrupted: Arc<AtomicBool>,
}

impl Checker {
    pub fn new(program: Arc<Program>, options: Options) -> Checker {
        Checker::of(Arc::new(Classes::new(program)), options)
    }

    fn of(classes: Arc<Classes>, options: Options) -> Checker {
        let target = |model: Model| model.target().map(|target| target.without(options.without));
        let codes = Model::ALL.map(|model| Codes::new(classes.clone(), target(model), options.strategy)).into();
        let (task, progress, is_interrupted) = Default::default();
        Checker { classes, codes, options, task, progress, is_interrupted }
    }

    pub fn check(&self, subject: &Subject, models: &[Model]) -> TestReport {
        match subject {
            Subject::Structure(structure) => self.check_structure(structure, models),
            _ => self.check_within(subject, models, self.options.timeout),
        }
    }

    /// `None` unless the whole search takes only a moment.
    pub fn check_if_small(&self, subject: &Subject, models: &[Model]) -> Option<TestReport> {
        if let Subject::Structure(_) = subject {
            return None;
        }
        let report = self.check_within(subject, models, self.options.timeout.min(MOMENT));
        report.models.iter().all(ModelReport::is_complete).then_some(report)
    }

    fn world(&self, subject: &Subject, environment: Environment) -> World {
        let mut world = World::new(self.classes.clone(), subject.threads(), environment, &self.options);
        world.trial = self.task.as_ref().map(|task| task.trial(subject));
        world
    }

    /// Checks in one environment, with what is `left` of the test's `timeout`.
    fn check_in(
        &self,
        world: &World,
        subject: &Subject,
        models: &[Model],
        timeout: Duration,
        left: Duration,
    ) -> TestReport {
        let models: Vec<ModelReport> = Inquiry::new(self, world, subject, left).reports(models, timeout);
        let texts: BTreeSet<&String> = models.iter().flat_map(|model| model.outcomes.keys()).collect();
        let outcomes = texts.into_iter().map(|text| {
            let grade = if let Subject::Test(test) = subject { Some(test.grade(text)) } else { None };
            let description = grade.as_ref().map(|grade| grade.description.to_owned()).unwrap_or_default();
            Outcome { text: text.clone(), expect: grade.map(|grade| grade.expect), description }
        });
        let outcomes: Vec<Outcome> = outcomes.collect();
        TestReport {
            name: subject.name(),
            outcomes,
            models,
            depends_on_process: world.depends_on_process.load(Relaxed),
            explain: String::new(),
            extent: None,
        }
    }

    /// A simple execution with this outcome, whether the model allows it or not: ask the witness why
    /// not. `None` if no order of the program's accesses was found to give the outcome.
    pub fn candidate(&self, subject: &Subject, model: Model, outcome: &str, time: Duration) -> Option<Witness> {
        let world = self.world(subject, Environment::default());
        PERMISSIVE.iter().find_map(|definition| {
            let (inquiry, deadline) =
                (Inquiry::new(self, &world, subject, time), Instant::now() + time / PERMISSIVE.len() as u32);
            let (tally, _) =
                inquiry.rounds(model, definition, Some(outcome), deadline, |search| search.explore(None))?;
            Describer { wants_witnesses: true, ..self.describer(&world, subject, model) }
                .witness(tally.outcomes.get(outcome)?)
        })
    }

    /// What the one execution that a schedule gives shows.
    pub fn replay(&self, subject: &Subject, model: Model, schedule: &Schedule) -> ModelReport {
        let (world, began) = (self.world(subject, schedule.environment), Instant::now());
        let tally = Inquiry::new(self, &world, subject, self.options.timeout).replay(model, schedule);
        self.describer(&world, subject, model).report(
            search::Tally { coverage: Coverage::FirstFinding, ..tally },
            None,
            began.elapsed(),
        )
    }

    pub fn program(&self) -> &Program {
        self.classes.program()
    }

    pub fn shared_program(&self) -> Arc<Program> {
        self.classes.translator.program().clone()
    }

    fn describer<'a>(&'a self, world: &World, subject: &'a Subject, model: Model) -> Describer<'a> {
        let backdrop = Arc::new(scene::Backdrop::new(world, subject));
        let wants_witnesses = self.options.witnesses || self.task.is_some();
        Describer { program: self.classes.program(), backdrop, subject, model, wants_witnesses }
    }
}
