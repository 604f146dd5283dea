//! Runs the searches side by side, since nobody can tell ahead which will do best.
//!
//! Matching states proves programs that synchronise, whatever their loops. The explorer proves those with weak
//! accesses or races, and those whose threads seldom meet. Sampling proves nothing, and finds bugs at any size.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::{Answer, Inquiry, Times};
use crate::check::search::{Claim, Search, Tally, Verdict};
use crate::check::{Method, Model};
use crate::host::Instant;

const TICK: Duration = Duration::from_millis(2);
/// The explorer waits this long for matching states, which is most often quicker.
const HEAD_START: Duration = Duration::from_millis(200);
/// More than the explorer has been seen to do. It is started only if it could end at this rate.
const EVENTS_A_SECOND: f64 = 2e7;
/// Less than it does. It is given more than the usual patience only if it would end at this rate.
const SURE_EVENTS_A_SECOND: f64 = 5e5;

/// What one search has to say when it stops.
pub(super) enum Report {
    States(Tally, Verdict),
    /// The explorer has sized up its task, and goes on or does not.
    Exploring {
        /// When it should have ended.
        hope: Option<Instant>,
    },
    Executions(Tally, bool),
    Samples(Tally),
}

/// One search, which may report before it stops.
trait Work: FnOnce(&mpsc::Sender<Report>) -> Report + Send {}

impl<F: FnOnce(&mpsc::Sender<Report>) -> Report + Send> Work for F {}

/// One round, as its referee sees it.
#[derive(Default)]
pub(super) struct Round {
    pub proof: Option<Proof>,
    /// What the searches that did not end have found.
    pub found: Vec<Tally>,
    samples: Option<Tally>,
    may_reorder: bool,
    /// How many searches have ended without a proof.
    failures: usize,
    /// When the explorer should have ended.
    hope: Option<Instant>,
}

/// What a search that ended found, and whether that shows every execution to be sequentially consistent.
pub(super) type Proof = (Tally, bool);

/// What lasts from round to round.
pub(super) struct Contest {
    model: Model,
    pub claim: Option<Claim>,
    pub explores: bool,
    pub has_finding: AtomicBool,
    found: Tally,
}

impl Contest {
    pub fn end(&self, times: Times) -> Instant {
        if self.has_finding.load(Relaxed) { times.with_finding.min(times.deadline) } else { times.deadline }
    }
}

impl Round {
    pub fn take(&mut self, report: Report, search: &Search) {
        match report {
            Report::States(tally, Verdict::Complete) => self.proof = Some((tally, search.machine.is_java)),
            Report::States(tally, verdict) => {
                self.may_reorder = verdict == Verdict::MayReorder;
                self.found.push(tally);
                self.failures += 1;
            }
            Report::Exploring { hope } => self.hope = hope,
            Report::Executions(tally, true) if !tally.is_loop_bound() => _ = self.proof.get_or_insert((tally, false)),
            Report::Executions(tally, _) => {
                self.found.push(tally);
                (self.failures, self.hope) = (self.failures + 1, None);
            }
            Report::Samples(tally) => self.samples = Some(tally),
        }
    }
}

/// Whether the explorer could be done by `end`, and how long it needs if it should be.
pub(super) fn prospects(search: &Search, end: impl FnOnce() -> Instant) -> (bool, Option<Duration>) {
    let estimate = search.estimate();
    search.progress.estimate.store(estimate.executions.to_bits(), Relaxed);
    let left = end().saturating_duration_since(Instant::now()).as_secs_f64();
    let seconds = Some(estimate.events / SURE_EVENTS_A_SECOND).filter(|&seconds| seconds < left);
    (estimate.events < EVENTS_A_SECOND * left, seconds.map(Duration::from_secs_f64))
}

impl Inquiry<'_> {
    /// `first` is what the explorer found by itself.
    pub(super) fn contest(&self, first: Answer, times: Times) -> Answer {
        let (model, method) = (first.model, self.checker.options.method);
        let has_finding = AtomicBool::new(self.has_findings(&first.tally));
        let is_sequential = self.answers.iter().any(|answer| answer.is_sequential) && self.keeps_barriers();
        let claim = match model {
            _ if method == Method::Samples => None,
            Model::Java => Some(Claim::NoReordering),
            _ => (model == Model::Sc || is_sequential).then_some(Claim::Turns),
        };
        // The explorer would only meet the same bound again.
        let explores = method == Method::Any && !first.has_ended;
        let mut contest = Contest { model, claim, explores, has_finding, found: first.tally };
        // A pool's worker must not wait for threads that need the pool.
        let proof = match self.checker.options.has_threads && rayon::current_thread_index().is_none() {
            true => self.heat(&mut contest, times.deadline, |search, contest| self.race(search, contest, times)),
            false => self.take_turns(&mut contest, times),
        };
        let found = contest.found;
        let answer =
            |tally, has_ended, is_sequential| Answer { model, tally, has_ended, is_sequential, time: Duration::ZERO };
        match proof {
            Some((mut proof, is_sequential)) => {
                proof.absorb(Tally {
                    executions: 0,
                    limits: Default::default(),
                    is_too_large: false,
                    omits_outcomes: false,
                    ..found
                });
                answer(proof, true, is_sequential)
            }
            None => answer(Tally { is_too_large: false, ..found }, false, false),
        }
    }

    /// Does `work` in rounds, and keeps what each finds.
    pub(super) fn heat(
        &self,
        contest: &mut Contest,
        deadline: Instant,
        mut work: impl FnMut(&Search, &Contest) -> Round,
    ) -> Option<Proof> {
        let proof = self.rounds(contest.model, contest.model.definition(), None, deadline, |search| {
            let has_finding = &contest.has_finding;
            let on_news = |tally: &Tally| {
                if !has_finding.load(Relaxed) && self.has_findings(tally) {
                    has_finding.store(true, Relaxed);
                }
            };
            let provers = AtomicUsize::new(usize::from(contest.claim.is_some()));
            let round = work(&Search { provers: &provers, on_news: Some(&on_news), ..*search }, contest);
            contest.claim.take_if(|_| round.may_reorder);
            // What was found before anything more was learnt still holds.
            round.found.into_iter().for_each(|tally| contest.found.absorb(Tally { executions: 0, ..tally }));
            if let Some(samples) = round.samples {
                contest.found.absorb_samples(samples);
            }
            round.proof
        });
        proof.flatten()
    }

    /// Each `lap` takes other samples.
    pub(super) fn samples(&self, search: &Search, lap: u64) -> Report {
        let options = &self.checker.options;
        let most = if options.method == Method::Samples { options.samples } else { u64::MAX };
        Report::Samples(search.sample(options.seed ^ lap << 32, most))
    }

    fn race(&self, search: &Search, contest: &Contest, times: Times) -> Round {
        let (sender, reports) = mpsc::channel::<Report>();
        let (matching, unmatched) = mpsc::channel::<()>();
        let Contest { claim, explores, ref has_finding, .. } = *contest;
        std::thread::scope(|scope| {
            let start = |work: Box<dyn Work>| {
                let sender = sender.clone();
                scope.spawn(move || drop(sender.send(work(&sender))));
            };
            match claim {
                Some(claim) => start(Box::new(move |_| {
                    let ((tally, verdict), _matching) = (search.match_states(claim), matching);
                    search.provers.fetch_sub(1, Relaxed);
                    Report::States(tally, verdict)
                })),
                None => drop(matching),
            }
            if explores {
                start(Box::new(move |sender| {
                    let _ = unmatched.recv_timeout(HEAD_START);
                    let (has_chance, needed) = prospects(search, || contest.end(times));
                    let _ = sender.send(Report::Exploring { hope: needed.map(|needed| Instant::now() + needed) });
                    search.provers.fetch_add(1, Relaxed);
                    let (tally, has_ended) = if has_chance { search.explore(None) } else { Default::default() };
                    search.provers.fetch_sub(1, Relaxed);
                    Report::Executions(tally, has_ended)
                }));
            }
            if self.checker.options.method != Method::States {
                start(Box::new(|_| self.samples(search, 0)));
            }
            drop(sender);
            referee(search, &reports, usize::from(claim.is_some()) + usize::from(explores), times, has_finding)
        })
    }
}

/// Gathers the reports, and stops the machine when there is no more to wait for.
fn referee(
    search: &Search,
    reports: &mpsc::Receiver<Report>,
    provers: usize,
    times: Times,
    has_finding: &AtomicBool,
) -> Round {
    let mut round = Round::default();
    loop {
        match reports.recv_timeout(TICK) {
            Ok(report) => round.take(report, search),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return round,
        }
        let now = Instant::now();
        let has_enough = has_finding.load(Relaxed)
            && !times.lists_all()
            && ((round.failures == provers && !search.machine.is_outdated()) || now >= times.with_finding);
        // A round that is thrown away stops by itself.
        if (round.proof.is_some() && !search.machine.is_outdated())
            || has_enough
            || now >= times.without_hope.max(round.hope.unwrap_or(now))
        {
            search.machine.stop();
        }
    }
}
