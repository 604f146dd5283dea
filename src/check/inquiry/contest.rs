//! Runs the searches side by side, since nobody can tell ahead which will do best.
//!
//! Matching states proves programs that synchronise, whatever their loops. The explorer proves those with weak
//! accesses or races, and those whose threads seldom meet. Sampling proves nothing, and finds bugs at any size.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Answer, Inquiry, Times};
use crate::check::search::{Claim, Search, Tally, Verdict};
use crate::check::{Method, Model};

const TICK: Duration = Duration::from_millis(2);
/// The explorer waits this long for matching states, which is most often quicker.
const HEAD_START: Duration = Duration::from_millis(200);
/// More than the explorer has been seen to do. It is started only if it could end at this rate.
const EVENTS_A_SECOND: f64 = 2e7;
/// Less than it does. It is given more than the usual patience only if it would end at this rate.
const SURE_EVENTS_A_SECOND: f64 = 5e5;

/// What one search has to say when it stops.
enum Report {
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
struct Round {
    proof: Option<(Tally, bool)>,
    /// What the searches that did not end have found.
    found: Vec<Tally>,
    samples: Option<Tally>,
    may_reorder: bool,
}

impl Inquiry<'_> {
    /// `first` is what the explorer found by itself.
    pub(super) fn contest(&self, first: Answer, times: Times) -> Answer {
        let (model, method) = (first.model, self.checker.options.method);
        let has_finding = AtomicBool::new(first.tally.has_findings(self.subject));
        let is_sequential = self.answers.iter().any(|answer| answer.is_sequential) && self.keeps_barriers();
        let mut claim = match model {
            _ if method == Method::Samples => None,
            Model::Java => Some(Claim::NoReordering),
            _ => (model == Model::Sc || is_sequential).then_some(Claim::Turns),
        };
        // The explorer would only meet the same bound again.
        let explores = method == Method::Any && !first.has_ended;
        let mut found = first.tally;
        let round = self.rounds(model, model.definition(), None, times.deadline, |search| {
            let on_news = |tally: &Tally| {
                if !has_finding.load(Relaxed) && tally.has_findings(self.subject) {
                    has_finding.store(true, Relaxed);
                }
            };
            let provers = AtomicUsize::new(usize::from(claim.is_some()));
            let search = Search { provers: &provers, on_news: Some(&on_news), ..*search };
            let mut round = self.race(&search, claim, explores, times, &has_finding);
            claim.take_if(|_| round.may_reorder);
            // What was found before anything more was learnt still holds.
            round.found.drain(..).for_each(|tally| found.absorb(Tally { executions: 0, ..tally }));
            if let Some(samples) = round.samples.take() {
                found.absorb_samples(samples);
            }
            round.proof
        });
        let answer =
            |tally, has_ended, is_sequential| Answer { model, tally, has_ended, is_sequential, time: Duration::ZERO };
        match round.flatten() {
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

    fn race(
        &self,
        search: &Search,
        claim: Option<Claim>,
        explores: bool,
        times: Times,
        has_finding: &AtomicBool,
    ) -> Round {
        let (sender, reports) = mpsc::channel::<Report>();
        let (matching, unmatched) = mpsc::channel::<()>();
        let options = &self.checker.options;
        let seconds_left = || {
            let end = if has_finding.load(Relaxed) { times.with_finding.min(times.deadline) } else { times.deadline };
            end.saturating_duration_since(Instant::now()).as_secs_f64()
        };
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
                    let estimate = search.estimate();
                    search.progress.estimate.store(estimate.executions.to_bits(), Relaxed);
                    let has_chance = estimate.events < EVENTS_A_SECOND * seconds_left();
                    let seconds = Some(estimate.events / SURE_EVENTS_A_SECOND).filter(|&it| it < seconds_left());
                    let hope = seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds));
                    let _ = sender.send(Report::Exploring { hope });
                    search.provers.fetch_add(1, Relaxed);
                    let (tally, has_ended) = if has_chance { search.explore(None) } else { Default::default() };
                    search.provers.fetch_sub(1, Relaxed);
                    Report::Executions(tally, has_ended)
                }));
            }
            if options.method != Method::States {
                start(Box::new(|_| {
                    Report::Samples(search.sample(
                        options.seed,
                        if options.method == Method::Samples { options.samples } else { u64::MAX },
                    ))
                }));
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
    mut provers: usize,
    times: Times,
    has_finding: &AtomicBool,
) -> Round {
    let (mut round, mut hope) = (Round::default(), None);
    loop {
        match reports.recv_timeout(TICK) {
            Ok(Report::States(tally, Verdict::Complete)) => round.proof = Some((tally, search.machine.is_java)),
            Ok(Report::States(tally, verdict)) => {
                round.may_reorder = verdict == Verdict::MayReorder;
                round.found.push(tally);
                provers -= 1;
            }
            Ok(Report::Exploring { hope: until }) => hope = until,
            Ok(Report::Executions(tally, true)) if !tally.is_loop_bound() => {
                round.proof = round.proof.or(Some((tally, false)))
            }
            Ok(Report::Executions(tally, _)) => {
                round.found.push(tally);
                (provers, hope) = (provers - 1, None);
            }
            Ok(Report::Samples(tally)) => round.samples = Some(tally),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return round,
        }
        let now = Instant::now();
        let lists_all = times.with_finding >= times.deadline;
        let has_enough = has_finding.load(Relaxed)
            && !lists_all
            && ((provers == 0 && !search.machine.is_outdated()) || now >= times.with_finding);
        // A round that is thrown away stops by itself.
        if (round.proof.is_some() && !search.machine.is_outdated())
            || has_enough
            || now >= times.without_hope.max(hope.unwrap_or(now))
        {
            search.machine.stop();
        }
    }
}
