//! `fix`: starts from the program as it is written, and opens the sites that each failing execution passes through.

use std::sync::Arc;
use std::time::Duration;

use super::search::Search;
use super::sites::Kind;
use super::trials::{Answer, Evidence};
use super::{Advice, Adviser, Rewritten, Verdict, edits, report};
use crate::check::{self, Model, Task, Witness};
use crate::display::count;
use crate::explain;
use crate::ir::Mode;
use crate::remedy::{Counterexample, Flaw, Hopeless, Plan, Setting};

impl Adviser<'_> {
    pub fn fix(&mut self) -> Advice {
        let (mut search, mut plan) = (Search::new(self.sites, self.costs, &[]), Plan::new());
        search.gaps = Arc::new(self.sites.fences.keys().copied().collect());
        loop {
            let evidence = match self.trials.run(search.revision(&plan), Task::Pass, Duration::MAX) {
                Answer::Passes => break,
                Answer::Fails(evidence) => evidence,
                Answer::Incomplete(cause) => return self.unproved(cause, &search, &plan),
            };
            if let Some(hopeless) = evidence.iter().find(|it| is_beyond_ordering(it)) {
                return self.hopeless(Some(hopeless));
            }
            let witnesses =
                evidence.iter().filter_map(|it| it.witness.as_ref()).filter(|it| Counterexample::can_be(it));
            if witnesses.map(|witness| self.open_sites(&mut search, witness)).count() == 0 {
                let cause =
                    format!("The execution that gives {} is too long to learn from.", evidence[0].obstacle.text);
                return self.incomplete(vec![cause]);
            }
            plan.extend(search.written().drain(plan.len()..));
            search.learn(&plan, evidence, None);
            plan = match search.cheapest() {
                Ok(plan) => plan,
                Err(Hopeless(number)) => {
                    return self.hopeless(number.map_or(search.evidence.last(), |it| search.evidence.get(it)));
                }
            };
            if self.trials.is_late() {
                return self.unproved(
                    "The time ran out, or the run was interrupted. See --timeout.".to_owned(),
                    &search,
                    &plan,
                );
            }
        }
        let settings = search.settings(&plan);
        let summary = match settings.len() {
            0 => "The tests pass already, so there is nothing to fix.".to_owned(),
            changes => format!("After {}, a complete search under java passes.", count(changes, "change")),
        };
        self.conclude(&settings, Task::Pass, summary)
    }

    fn open_sites(&mut self, search: &mut Search, witness: &Witness) {
        for event in witness.ids().map(|id| &witness[id]) {
            let is_fence = matches!(event.kind, check::Kind::Barrier(_));
            let own = event
                .point()
                .and_then(|point| if is_fence { &self.sites.fences } else { &self.sites.accesses }.get(&point));
            for &number in event.passed().iter().filter_map(|point| self.sites.fences.get(point)).chain(own) {
                if search.open().contains(&number) {
                    continue;
                }
                let site = &self.sites[number];
                let mut settings = site.settings();
                settings.retain(|setting| setting.covers(site.written));
                let looks_final = event.variable.is_some_and(|variable| witness.variables[variable].could_be_final);
                settings.extend((looks_final && self.can_be_final(number)).then_some(Setting::Mode(Mode::Final)));
                search.add(number, settings);
            }
        }
    }

    /// The compiler knows whether every constructor sets the field. It cannot see what a handle or reflection does.
    fn can_be_final(&mut self, number: usize) -> bool {
        let files = || edits::rewrite(self.sites, &[(number, Setting::Mode(Mode::Final))]);
        matches!(self.sites[number].kind, Kind::Field(field) if !self.sites.is_named(field))
            && (self.reload)(files().iter().map(Rewritten::source).collect()).is_ok()
    }

    fn unproved(&self, cause: String, search: &Search, plan: &[Setting]) -> Advice {
        let changes = self.changes(&search.settings(plan));
        self.incomplete([cause].into_iter().chain(changes.iter().map(report::unproved)).collect())
    }

    fn hopeless(&self, evidence: Option<&Evidence>) -> Advice {
        let what = evidence.map_or("the failure", |evidence| &evidence.obstacle.text);
        let summary = format!("No ordering in the inputs prevents {what}, so nothing is changed.");
        let finding = evidence.and_then(|it| it.finding.as_ref());
        let mut reasons: Vec<String> = finding.iter().flat_map(|finding| &finding.details).cloned().collect();
        let cures = evidence
            .and_then(|it| it.witness.as_ref())
            .map(|witness| explain::cures(witness, finding))
            .unwrap_or_default();
        let usual =
            "Make the steps that must not be interleaved one: hold one lock around them, or use an atomic update.";
        reasons.extend(if cures.is_empty() { vec![usual.to_owned()] } else { cures });
        self.advice(Verdict::Failed, summary, reasons)
    }
}

/// Whether it happens when the threads only take turns, with no plain read or weak update to blame.
fn is_beyond_ordering(evidence: &Evidence) -> bool {
    matches!(evidence.flaw, Flaw::Happens)
        && evidence
            .witness
            .as_ref()
            .is_some_and(|it| !Counterexample::needs_weakness(it) && it.is_allowed_by(Model::Sc))
}
