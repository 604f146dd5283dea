//! The arguments that say what the model checker explores, and how far.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::ProgressBar;

use super::Failure;
use super::input::Input;
use super::racing::{Choice, duration};
use super::structure::Linearizability;
use crate::barriers::Strategy;
use crate::check::render::{self, quoted};
use crate::check::{Checker, Method, ModelReport, Options, Subject, TestReport, TimeOuts, names_field};
use crate::harness::{Suite, race};
use crate::name::Name;
use crate::program::{Preference, Program};
use crate::runtime::Postponed;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("linearizable")))]
pub struct Exploration {
    #[command(flatten)]
    pub input: Input,

    #[command(flatten)]
    choice: Choice,

    /// Explore this class's main method, and no test
    #[arg(long, value_name = "CLASS", conflicts_with = "test")]
    main: Option<String>,

    /// Race these methods of one class on a new object, each in a thread of its own, and explore no test
    #[arg(long, value_name = "METHODS", value_delimiter = ',', conflicts_with_all = ["test", "main"])]
    race: Vec<String>,

    /// Explore the real code of the synchronisers that match, such as 'Reentrant*', in place of their contracts
    #[arg(long, value_name = "GLOB")]
    inside: Vec<String>,

    /// How barriers are placed
    #[arg(long, default_value = "cookbook")]
    strategy: Strategy,

    /// The time for each test, such as 10s or 5m [default: 60s, or 10s if there is no hope of a proof]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,

    /// Go on after a finding, to list every outcome and finding
    #[arg(long)]
    keep_going: bool,

    /// Chooses the executions that are sampled when there are too many to search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Use one search alone
    #[arg(long, default_value = "any", hide = true)]
    search: Method,

    /// How many samples to take, if they are the one search
    #[arg(long, value_name = "N", default_value_t = Options::default().samples, hide = true)]
    samples: u64,

    /// How often a loop that is more than a wait may go round on the strength of shared variables
    #[arg(long, value_name = "N", default_value_t = Options::default().loop_bound)]
    loop_bound: u32,

    /// When a limit on a wait runs out
    #[arg(long, value_name = "WHEN", default_value = "last")]
    time_outs: TimeOuts,

    /// A field whose data races and lost updates are intended. It may be repeated
    #[arg(long, value_name = "CLASS.FIELD")]
    allow_race: Vec<String>,

    #[command(flatten)]
    structure: Linearizability,
}

impl Exploration {
    pub fn options(&self) -> Options {
        let Exploration { strategy, timeout, loop_bound, time_outs, .. } = *self;
        Options {
            strategy,
            without: self.choice.without(),
            timeout: timeout.unwrap_or(Options::default().timeout),
            gives_up: timeout.is_none(),
            keeps_going: self.keep_going,
            seed: self.seed,
            method: self.search,
            samples: self.samples,
            loop_bound,
            time_outs,
            allowed_races: self.allow_race.clone().leak(),
            ..Options::default()
        }
    }

    /// The arguments that name the program.
    pub fn input(&self) -> String {
        self.input.words().into_iter().chain(self.structure.linearizable.clone()).collect::<Vec<String>>().join(" ")
    }

    /// The one test or program that is chosen.
    pub fn subject(&self) -> Result<(Arc<Program>, Subject), Failure> {
        let (program, Suite { mut subjects, .. }) = self.suite()?;
        let names: Vec<String> = subjects.iter().map(Subject::name).collect();
        let exact = names.iter().position(|name| self.choice.test == [name.as_str()]);
        let Some(chosen) = exact.or((names.len() == 1).then_some(0)) else {
            let more = if names.len() > 8 { ", …" } else { "" };
            let some = names[..names.len().min(8)].join(", ");
            return Err(Failure::Usage(format!("choose one of the {} tests with --test: {some}{more}", names.len())));
        };
        Ok((program, subjects.swap_remove(chosen)))
    }

    /// The start of the command that explains one test, explored in the same way. `is_alone` if no other was chosen.
    pub fn explain_command(&self, test: &TestReport, is_alone: bool) -> String {
        let mut words = self.input.words();
        let mut option = |name: &str, value: String| words.extend([format!("--{name}"), value]);
        match &self.main {
            Some(class) => option("main", class.clone()),
            None if !self.race.is_empty() => option("race", self.race.join(",")),
            None if is_alone && self.choice.test.is_empty() => {}
            None => option("test", test.name.clone()),
        }
        self.structure.options().for_each(|(name, value)| option(name, value));
        test.extent.iter().flat_map(|extent| &extent.shown).for_each(|shown| option("scenario", shown.text.clone()));
        self.inside.iter().for_each(|glob| option("inside", glob.clone()));
        let defaults = Options::default();
        if self.strategy != defaults.strategy {
            option("strategy", self.strategy.name().to_owned());
        }
        self.choice.without().iter().for_each(|kind| option("without", kind.name().to_owned()));
        if self.loop_bound != defaults.loop_bound {
            option("loop-bound", self.loop_bound.to_string());
        }
        self.allow_race.iter().for_each(|field| option("allow-race", field.clone()));
        if self.time_outs == TimeOuts::Any {
            option("time-outs", "any".to_owned());
        }
        self.timeout.iter().for_each(|timeout| option("timeout", format!("{}s", timeout.as_secs_f64())));
        if self.seed != defaults.seed {
            option("seed", self.seed.to_string());
        }
        words.extend(self.keep_going.then(|| "--keep-going".to_owned()));
        words.iter().fold("jfence explain".to_owned(), |command, word| format!("{command} {}", quoted(word)))
    }

    /// The tests that are chosen or, if the input has none, its programs with `main`.
    pub fn suite(&self) -> Result<(Arc<Program>, Suite), Failure> {
        // A contract is linearizable by its making, so the class that is asked about keeps its own code.
        let inside = self.inside.iter().chain(&self.structure.linearizable).cloned().collect();
        let program = self.input.load_preferring(Preference::Contracts { inside })?;
        program.check_keeps_library()?;
        self.allow_race.iter().try_for_each(|name| check_names_field(&program, name))?;
        let mut suite = match &self.main {
            Some(class) => {
                Suite { subjects: vec![Subject::main(program.main_method(Some(class))?)], skipped: Vec::new() }
            }
            None if !self.race.is_empty() => Suite { subjects: vec![race(&program, &self.race)?], skipped: Vec::new() },
            None => match self.structure.subject(&program)? {
                Some(subject) => Suite { subjects: vec![subject], skipped: Vec::new() },
                None => Suite::of(&program)?,
            },
        };
        self.choice.narrow(&mut suite);
        if suite.is_empty() {
            return Err(Failure::Input(format!("no test matches --test {}", self.choice.test.join(" or "))));
        }
        self.structure.bound(&mut suite)?;
        Ok((program, suite.unless_all_skipped()?))
    }
}

/// The class is one of the inputs, or is given by its whole name.
fn check_names_field(program: &Program, name: &str) -> Result<(), Failure> {
    let whole = name.rsplit_once('.').map(|(class, _)| Name::new(&class.replace('.', "/")));
    let mut classes = program.inputs().iter().copied().chain(whole).filter_map(|class| program.class(class));
    match classes.any(|class| class.fields.iter().any(|field| names_field(name, class.name, field.name))) {
        true => Ok(()),
        false => Err(Failure::Usage(format!(
            "--allow-race {name} names no field; write CLASS.FIELD, with the package if the class is not an input"
        ))),
    }
}

/// A class that fails verification stops a search, as a bound does, but it is bad input.
pub fn refuse_bad_class(report: &ModelReport) -> Result<(), Failure> {
    report.bad_class().map_or(Ok(()), |cause| Err(cause.into()))
}

/// Shows on a terminal how a long search is going. `work` prints through the bar that it is given.
///
/// Ctrl-C stops the search, and takes its usual effect once `work` has printed what is known.
pub fn with_progress<T>(checker: &Checker, work: impl FnOnce(&ProgressBar) -> T) -> T {
    const TICK: Duration = Duration::from_millis(50);
    const TICKS_TO_REDRAW: u32 = 10;
    const GRACE: Duration = Duration::from_secs(5);
    let (bar, signals) = (ProgressBar::new_spinner(), Postponed::begin());
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            for tick in (1_u32..).take_while(|_| ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)) {
                if signals.is_requested() {
                    checker.is_interrupted.store(true, Relaxed);
                    let _ = ended.recv_timeout(GRACE);
                    break;
                }
                if tick % TICKS_TO_REDRAW == 0 {
                    bar.set_message(format!("{} s: {}", bar.elapsed().as_secs(), render::progress(&checker.progress)));
                }
            }
            bar.finish_and_clear();
            drop(signals);
        });
        let _running = running;
        work(bar)
    })
}
