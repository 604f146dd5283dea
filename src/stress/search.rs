//! Chooses each round's variation.
//!
//! Most of the time goes to the variation that has given the most weak outcomes a second. That one
//! favours the commonest, so while an outcome may be missing, half goes to hunting with hindered actors.

use std::time::Duration;

use fastrand::Rng;

use super::Variation;

const TRIAL: Duration = Duration::from_millis(1);

const HUNT: Duration = Duration::from_millis(4);

/// The shortest and longest repeat. Between them it is a share of the time so far, as the search settles.
const REPEAT: (Duration, Duration) = (Duration::from_millis(20), Duration::from_millis(150));

/// Weak outcomes a second and then samples a second, compared in that order.
pub type Score = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The first round only finds out how fast the actors are.
    Probe,
    /// Of a rival to this champion.
    Trial(usize),
    Repeat(usize),
    Hunt,
}

pub struct Search {
    /// Timing that suits one layout spoils another, so each has a champion of its own.
    champions: [(Variation, Option<Score>); Variation::FIRST.len()],
    random: Rng,
    /// Of the last round that was not a hunt.
    last: Option<Purpose>,
    /// How much longer repeats have run than hunts, while there was something to hunt.
    owed: Duration,
}

pub struct Plan {
    pub variation: Variation,
    pub length: Duration,
    purpose: Purpose,
}

impl Search {
    pub fn new() -> Search {
        let champions = Variation::FIRST.map(|variation| (variation, None));
        Search { champions, random: Rng::new(), last: None, owed: Duration::ZERO }
    }

    pub fn plan(&mut self, elapsed: Duration, left: Duration, may_lack_outcome: bool) -> Plan {
        if may_lack_outcome && !self.owed.is_zero() {
            self.owed = self.owed.saturating_sub(HUNT);
            return Plan { variation: Variation::hindered(&mut self.random), length: HUNT, purpose: Purpose::Hunt };
        }
        let purpose = *self.last.insert(match self.last {
            None => Purpose::Probe,
            Some(Purpose::Trial(family)) if family + 1 < self.champions.len() => Purpose::Trial(family + 1),
            Some(Purpose::Trial(_)) => Purpose::Repeat(self.best_family()),
            Some(_) => Purpose::Trial(0),
        });
        let (family, length) = match purpose {
            Purpose::Repeat(family) => (family, (elapsed / 8).clamp(REPEAT.0, REPEAT.1).min(left)),
            Purpose::Trial(family) => (family, TRIAL),
            Purpose::Probe | Purpose::Hunt => (0, TRIAL),
        };
        let (is_trial, random) = (matches!(purpose, Purpose::Trial(_)), &mut self.random);
        let variation = match self.champions[family] {
            // A champion chosen while the machine was busy may be far from any good variation.
            (_, Some(_)) if is_trial && random.u8(..3) == 0 => Variation::FIRST[family].mutated(random),
            (champion, Some(_)) if is_trial => champion.mutated(random),
            (champion, _) => Variation { seating: random.u64(..), ..champion },
        };
        self.owed = if matches!(purpose, Purpose::Repeat(_)) { length } else { Duration::ZERO };
        Plan { variation, length, purpose }
    }

    pub fn learn(&mut self, plan: &Plan, score: Score) {
        match plan.purpose {
            Purpose::Trial(family) if Some(score) <= self.champions[family].1 => {}
            Purpose::Trial(family) | Purpose::Repeat(family) => self.champions[family] = (plan.variation, Some(score)),
            Purpose::Probe | Purpose::Hunt => {}
        }
    }

    pub fn best(&self) -> Variation {
        self.champions[self.best_family()].0
    }

    fn best_family(&self) -> usize {
        let score = |family: usize| self.champions[family].1;
        (0..self.champions.len()).fold(0, |best, next| if score(next) > score(best) { next } else { best })
    }
}
