//! The contest on a host with no threads: the searches take turns, and each lap is longer than the last.
//!
//! A search for a proof starts afresh on each turn, so the growth keeps what is wasted to a fixed share. Nothing
//! is concluded here that the contest would not conclude: a proof is one search that came to its own end.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::contest::{Contest, Proof, Report, Round, prospects};
use super::{Inquiry, Times};
use crate::check::Method;
use crate::check::search::Search;
use crate::host::Instant;

const FIRST_TURN: Duration = Duration::from_millis(50);
const GROWTH: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entrant {
    States,
    Samples,
    /// The explorer, which has yet to size up its task.
    Estimate,
    /// The explorer, and how long it should need if that is worth waiting for.
    Executions(Option<Duration>),
}

impl Inquiry<'_> {
    pub(super) fn take_turns(&self, contest: &mut Contest, times: Times) -> Option<Proof> {
        let mut entrants = [
            contest.claim.map(|_| Entrant::States),
            (self.checker.options.method != Method::States).then_some(Entrant::Samples),
            contest.explores.then_some(Entrant::Estimate),
        ];
        let mut turn = FIRST_TURN;
        for lap in 0.. {
            for place in &mut entrants {
                let Some(entrant) = *place else { continue };
                let (now, end) = (Instant::now(), contest.end(times));
                let deadline = match entrant {
                    Entrant::Executions(Some(needed)) if lap > 1 => (now + turn.max(needed)).min(end),
                    // Samples add up, so they need less.
                    Entrant::Samples => (now + turn / 2).min(end).min(times.without_hope),
                    _ => (now + turn).min(end).min(times.without_hope),
                };
                if now >= deadline || self.checker.is_interrupted.load(Relaxed) {
                    *place = None;
                    continue;
                }
                let proof = self.heat(contest, deadline, |search, contest| {
                    let (mut round, next) = self.turn(search, contest, entrant, lap, end);
                    let is_cut_short = search.machine.has_timed_out() || search.machine.is_outdated();
                    *place = if is_cut_short { Some(entrant) } else { next };
                    // A set-up that ran out of time leaves nothing to search, and that is no proof.
                    round.found.extend(round.proof.take_if(|_| is_cut_short).map(|(tally, _)| tally));
                    round
                });
                if proof.is_some() {
                    return proof;
                }
            }
            let has_provers = entrants.iter().flatten().any(|&entrant| entrant != Entrant::Samples);
            if !has_provers && (entrants == [None; 3] || (contest.has_finding.load(Relaxed) && !times.lists_all())) {
                break;
            }
            turn = turn.saturating_mul(GROWTH);
        }
        None
    }

    /// Also gives what the entrant goes on as, if it came to its end.
    fn turn(
        &self,
        search: &Search,
        contest: &Contest,
        entrant: Entrant,
        lap: u64,
        end: Instant,
    ) -> (Round, Option<Entrant>) {
        search.provers.store(0, Relaxed);
        let mut round = Round::default();
        let report = match (entrant, contest.claim) {
            (Entrant::States, None) => return (round, None),
            (Entrant::States, Some(claim)) => {
                let (tally, verdict) = search.match_states(claim);
                Report::States(tally, verdict)
            }
            (Entrant::Samples, _) => self.samples(search, lap),
            (Entrant::Estimate, _) => {
                let (has_chance, needed) = prospects(search, || end);
                return (round, has_chance.then_some(Entrant::Executions(needed)));
            }
            (Entrant::Executions(_), _) => {
                let (tally, has_ended) = search.explore(None);
                Report::Executions(tally, has_ended)
            }
        };
        round.take(report, search);
        (round, None)
    }
}
