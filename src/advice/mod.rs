//! `fix` and `relax`: the cheapest modes and fences under which a program's tests pass.
//!
//! - `sites` lists what could be changed, and `cost` prices a change.
//! - `trials` checks the program as it would be, and `search` learns from the executions that fail.
//! - `fix` and `relax` say what is open to change, and what the answer means.
//! - `edits` and `declarations` make the changes in the source, and `report` writes an [`Advice`] out.

mod cost;
mod declarations;
mod edits;
mod fix;
mod relax;
pub mod report;
mod search;
mod sites;
mod trials;

use std::sync::Arc;

use serde::Serialize;

use self::cost::{Costs, Price};
pub use self::edits::Rewritten;
use self::sites::{Settings, Site, Sites};
use self::trials::{Answer, Trials};
use crate::barriers::Target;
use crate::check::{Checker, Task};
use crate::harness::Suite;
use crate::program::{Inputs, Program};
use crate::remedy::Setting;
use crate::source::SourceFile;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Fix,
    Relax,
}

/// Loads the program again, with these sources in place of its own, and finds the same tests.
pub type Reload<'a> = dyn FnMut(Vec<Arc<SourceFile>>) -> Result<(Arc<Program>, Suite), String> + 'a;

/// A [`Reload`] that finds every test of the inputs.
pub fn reload(inputs: &Inputs, mut sources: Vec<Arc<SourceFile>>) -> Result<(Arc<Program>, Suite), String> {
    let mut inputs = inputs.clone();
    inputs.dialect.has_marks = true;
    inputs.sources.retain(|old| sources.iter().all(|new| new.name != old.name));
    inputs.sources.append(&mut sources);
    let program = Arc::new(Program::load(&inputs).map_err(|error| error.to_string())?);
    Suite::of(&program).and_then(Suite::unless_all_skipped).map(|suite| (program, suite))
}

#[derive(Serialize)]
pub struct Advice {
    #[serde(rename = "command")]
    pub goal: Goal,
    pub verdict: Verdict,
    pub summary: String,
    /// Sentences that say more of the verdict.
    pub reasons: Vec<String>,
    pub changes: Vec<Change>,
    /// What `relax` found that it must not weaken any further.
    pub kept: Vec<Kept>,
    /// What `relax` left alone, because no test races it.
    pub unraced: Vec<Placed>,
    /// The accesses to volatile fields that could be weaker, if all went through handles.
    pub handles: Vec<Change>,
    /// Those that have changes.
    pub files: Vec<Rewritten>,
    pub targets: Vec<Comparison>,
    /// How many versions of the program were searched.
    pub searches: usize,
    /// The class library that the program ran on. `None` for jfence's own.
    pub library: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Changed,
    /// There is nothing to fix, or nothing to relax.
    Unchanged,
    /// The tests fail, and no ordering mends that. `relax` does not try.
    Failed,
    Incomplete,
}

/// An access, a fence or a field's declaration, where it was before any change.
#[derive(Serialize)]
pub struct Placed {
    pub file: String,
    /// 0 if unknown.
    pub line: u32,
    /// The method, or the field that is declared.
    pub member: String,
    /// A method's name, a mode or a modifier. Empty where there is no fence.
    pub written: String,
    pub has_source: bool,
}

#[derive(Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub at: Placed,
    /// What takes the place of what is written. Empty if a fence goes.
    pub becomes: String,
    pub text: String,
}

#[derive(Serialize)]
pub struct Kept {
    #[serde(flatten)]
    pub at: Placed,
    /// As it is after the changes.
    pub stays: String,
    /// Each step down, and what stands in its way.
    pub weaker: Vec<Obstacle>,
}

#[derive(Clone, Default, Serialize)]
pub struct Obstacle {
    pub with: String,
    pub test: Option<String>,
    /// The outcome that would appear, if that is what is wrong.
    pub outcome: Option<String>,
    /// The kind of finding that would.
    pub finding: Option<&'static str>,
    pub text: String,
}

/// The barriers of all the inputs' methods on one target.
#[derive(Serialize)]
pub struct Comparison {
    pub target: &'static str,
    pub before: Price,
    pub after: Price,
    pub with_handles: Option<Price>,
}

struct Adviser<'a> {
    goal: Goal,
    sites: &'a Sites,
    costs: &'a Costs,
    trials: Trials<'a>,
    reload: &'a mut Reload<'a>,
}

/// The checker's program must have been compiled with [marks](crate::classfile::Code::marks). It fails if a class does
/// not verify.
pub fn advise<'a>(
    goal: Goal,
    checker: &'a Checker,
    suite: Suite,
    targets: &[&'static Target],
    reload: &'a mut Reload<'a>,
) -> Result<Advice, String> {
    let sites = &Sites::of(checker.program());
    let costs = &Costs::new(checker.shared_program(), targets, checker.options.strategy);
    let skipped = suite.skipped.iter().filter(|test| !test.is_deliberate);
    let skipped: Vec<String> = skipped.map(|test| format!("{} is skipped: {}.", test.name, test.reason)).collect();
    let reload = &mut |sources| reload(sources);
    let mut adviser = Adviser { goal, sites, costs, trials: Trials::new(checker, suite.subjects), reload };
    let advice = match goal {
        _ if !skipped.is_empty() => adviser.incomplete(skipped),
        Goal::Fix => adviser.fix(),
        Goal::Relax => adviser.relax(),
    };
    adviser.trials.bad_class.map_or(Ok(Advice { searches: adviser.trials.count, ..advice }), Err)
}

impl Adviser<'_> {
    /// With no changes.
    fn advice(&self, verdict: Verdict, summary: impl Into<String>, reasons: Vec<String>) -> Advice {
        let (changes, kept, unraced, handles, files, targets, searches) = Default::default();
        let (goal, summary, library) = (self.goal, summary.into(), self.trials.checker.program().library_name());
        Advice { goal, verdict, summary, reasons, changes, kept, unraced, handles, files, targets, searches, library }
    }

    fn incomplete(&self, reasons: Vec<String>) -> Advice {
        self.advice(Verdict::Incomplete, "The search is incomplete, so nothing is changed.", reasons)
    }

    /// The last word is that of a search of the new text, compiled afresh, which `task` judges.
    fn conclude(&mut self, settings: &Settings, task: Task, summary: String) -> Advice {
        let files = edits::rewrite(self.sites, settings);
        let is_all_source = settings.iter().all(|&(site, _)| self.sites[site].offset.is_some());
        if !files.is_empty() {
            let answer = match (self.reload)(files.iter().map(Rewritten::source).collect()) {
                Ok(_) if !is_all_source => Answer::Passes,
                Ok((program, suite)) => self.trials.confirm(program, suite.subjects, task),
                Err(error) => Answer::Incomplete(format!("The changed source does not compile: {error}")),
            };
            let changes = self.changes(settings).into_iter().map(|change| report::unproved(&change));
            match answer {
                Answer::Passes => {}
                Answer::Incomplete(cause) => return self.incomplete([cause].into_iter().chain(changes).collect()),
                Answer::Fails(evidence) => {
                    let causes = evidence.iter().map(|it| format!("The changed source gives {}.", it.obstacle.text));
                    return self.incomplete(causes.chain(changes).collect());
                }
            }
        }
        let prices = self.costs.in_all(self.sites, &[]).into_iter().zip(self.costs.in_all(self.sites, settings));
        let targets = self.costs.targets().zip(prices);
        Advice {
            changes: self.changes(settings),
            files,
            targets: targets
                .map(|(target, (before, after))| Comparison { target, before, after, with_handles: None })
                .collect(),
            ..self.advice(if settings.is_empty() { Verdict::Unchanged } else { Verdict::Changed }, summary, Vec::new())
        }
    }

    fn changes(&self, settings: &Settings) -> Vec<Change> {
        let change = |&(site, setting): &(usize, Setting)| {
            let site: &Site = &self.sites[site];
            Change { at: self.sites.placed(site), becomes: site.spelled(setting), text: site.instruction(setting) }
        };
        settings.iter().map(change).collect()
    }
}
