//! `relax`: notes what the tests do, and then looks for the cheapest plan under which they do nothing new.

use std::sync::Arc;
use std::time::Duration;

use super::search::Search;
use super::sites::{Kind, NO_FENCE, Settings, Site};
use super::trials::Answer;
use super::{Advice, Adviser, Kept, Obstacle, Verdict};
use crate::check::{Baseline, Subject, Task};
use crate::display::count;
use crate::ir::{MethodRef, Revision};
use crate::remedy::{Plan, Setting};

/// A weaker program has more executions. Its tests get so many times as long as the first search took, or some least time.
const SLOWER: u32 = 20;
const LEAST_TIME: Duration = Duration::from_secs(3);
/// After so many searches that decide nothing, it gives up on leaps, and goes down a step at a time.
const MOST_UNDECIDED: usize = 2;

/// A plan that a complete search has passed, and for each choice what keeps it from being weaker.
struct Relaxed {
    settings: Vec<(usize, Setting)>,
    kept: Vec<(usize, Setting, Vec<Obstacle>)>,
}

impl Adviser<'_> {
    pub fn relax(&mut self) -> Advice {
        let baseline = Arc::new(Baseline::default());
        match self.trials.run(Revision::default(), Task::Survey(baseline.clone()), Duration::MAX) {
            Answer::Passes => {}
            Answer::Incomplete(cause) => return self.incomplete(vec![cause]),
            Answer::Fails(evidence) => {
                let reasons = evidence.iter().map(|it| format!("There is {}.", it.obstacle.text)).collect();
                return self.advice(
                    Verdict::Failed,
                    "The tests fail as they are, so nothing is changed. See `jfence fix`.",
                    reasons,
                );
            }
        }
        let time = LEAST_TIME.max(self.trials.elapsed() * SLOWER);
        let sites = self.sites;
        let (uses, strong): (Vec<usize>, Vec<usize>) = (0..sites.all.len())
            .filter(|&number| sites[number].settings().iter().any(|it| !it.covers(sites[number].written)))
            .partition(|&number| matches!(sites[number].kind, Kind::Use { .. }));
        let (raced, unraced): (Vec<usize>, Vec<usize>) =
            strong.into_iter().partition(|&it| self.is_raced(&sites[it], &baseline));
        let Relaxed { settings, kept } = self.weaken(&raced, &[], &baseline, time);

        let summary = match settings.len() {
            0 => "Nothing can be weaker.".to_owned(),
            changes => format!("After {}, a complete search under java finds nothing new.", count(changes, "change")),
        };
        let mut advice =
            self.conclude(&settings, Task::Match { baseline: baseline.clone(), has_moved_lines: true }, summary);
        if advice.verdict == Verdict::Incomplete {
            return advice;
        }
        advice
            .reasons
            .push("The result is only as good as the tests: a use that they do not make may need more.".to_owned());
        advice.unraced = unraced.iter().map(|&number| sites.placed(&sites[number])).collect();
        let kept = kept.into_iter().map(|(number, setting, weaker)| (&sites[number], setting, weaker));
        advice.kept = kept
            .map(|(site, setting, weaker)| Kept { at: sites.placed(site), stays: site.spelled(setting), weaker })
            .collect();

        let is_open = |&number: &usize| {
            let point = sites[number].points[0];
            baseline.is_raced(point) && settings.iter().all(|it| it.0 != sites.accesses[&point])
        };
        let handles =
            self.weaken(&uses.into_iter().filter(is_open).collect::<Vec<usize>>(), &settings, &baseline, time).settings;
        if !handles.is_empty() {
            let prices = self.costs.in_all(sites, &[&settings[..], &handles].concat());
            if prices.iter().zip(&advice.targets).any(|(price, it)| price.cost < it.after.cost) {
                advice.targets.iter_mut().zip(prices).for_each(|(it, price)| it.with_handles = Some(price));
                advice.handles = self.changes(&handles);
            }
        }
        advice
    }

    /// A field is raced if every access to it is, but for those that set it up and those of the tests themselves.
    fn is_raced(&self, site: &Site, baseline: &Baseline) -> bool {
        let is_excused = |method: MethodRef| {
            (method.class == site.class && method.name.starts_with('<'))
                || self.trials.subjects.iter().any(|it| is_test(it, method))
        };
        site.points.iter().any(|&point| baseline.is_raced(point))
            && (!matches!(site.kind, Kind::Field(_))
                || site.points.iter().all(|&it| baseline.is_raced(it) || is_excused(it.method)))
    }

    /// The settings that a site may have, or why it has no choice.
    fn weaker_settings(&self, site: &Site) -> Result<Vec<Setting>, &'static str> {
        if matches!(site.kind, Kind::Field(field) if self.sites.has_updater(field)) {
            return Err("a field updater needs it");
        }
        // A test may not tell a spurious failure from a real one, though a caller would.
        let may_fail = || {
            matches!(site.written, Setting::Weak(_))
                || site.points.iter().all(|it| self.costs.is_in_loop(it.method, it.bci))
        };
        let may_go = || {
            self.sites
                .tokens
                .get(&site.class)
                .zip(site.offset)
                .is_none_or(|(it, at)| it.statement_of_call(at).is_some())
        };
        let mut settings = site.settings();
        settings.retain(|&setting| match setting {
            _ if !site.written.covers(setting) => false,
            Setting::Weak(_) => may_fail(),
            NO_FENCE => may_go(),
            _ => true,
        });
        match settings.len() {
            1 if site.is_fence() => Err("it is no statement of its own"),
            1 => Err("its weaker forms may fail spuriously, and no loop repeats it"),
            _ => Ok(settings),
        }
    }

    fn weaken(&mut self, open: &[usize], fixed: &Settings, baseline: &Arc<Baseline>, time: Duration) -> Relaxed {
        let (mut search, mut kept) = (Search::new(self.sites, self.costs, fixed), Vec::new());
        let plainly = |text: &str| Obstacle { text: text.to_owned(), ..Obstacle::default() };
        for &number in open {
            match self.weaker_settings(&self.sites[number]) {
                Ok(settings) => search.add(number, settings),
                Err(cause) => kept.push((number, self.sites[number].written, vec![plainly(cause)])),
            }
        }
        let written = search.written();
        let mut attempt = |search: &mut Search, plan: &Plan| {
            let task = Task::Match { baseline: baseline.clone(), has_moved_lines: false };
            match (!self.trials.is_late()).then(|| self.trials.run(search.revision(plan), task, time)) {
                Some(Answer::Passes) => Ok(()),
                Some(Answer::Fails(evidence)) => {
                    let obstacle = evidence[0].obstacle.clone();
                    search.learn(plan, evidence, Some(&written));
                    Err(obstacle)
                }
                Some(Answer::Incomplete(_)) | None => {
                    search.solver.rule_out(plan);
                    Err(plainly("the search would be incomplete"))
                }
            }
        };

        let (mut best, mut undecided) = (written.clone(), 0);
        while undecided < MOST_UNDECIDED
            && let Ok(plan) = search.cheapest()
            && plan != written
            && search.cost(&plan) <= search.cost(&written)
        {
            let known = search.evidence.len();
            if attempt(&mut search, &plan).is_ok() {
                best = plan;
                break;
            }
            undecided += usize::from(search.evidence.len() == known);
        }

        // What stands in the way of a step stands in its way from any weaker plan too, so one pass is enough.
        for choice in 0..best.len() {
            let (number, mut weaker) = (search.open()[choice], Vec::new());
            let mut steps = search.solver.choices[choice].below(best[choice]);
            while let Some(setting) = steps.pop() {
                let mut plan = best.clone();
                plan[choice] = setting;
                let survivors: Vec<usize> = search.solver.survivors(&plan).collect();
                let known = survivors
                    .iter()
                    .map(|&it| &search.evidence[it].obstacle)
                    .min_by_key(|it| it.outcome.is_none())
                    .cloned();
                let is_dearer = search.cost(&plan) > search.cost(&best);
                match known
                    .or(is_dearer.then(|| plainly("it would cost more")))
                    .map_or_else(|| attempt(&mut search, &plan), Err)
                {
                    Ok(()) => (best, weaker, steps) = (plan, Vec::new(), search.solver.choices[choice].below(setting)),
                    Err(obstacle) => weaker.push(Obstacle { with: self.sites[number].spelled(setting), ..obstacle }),
                }
            }
            kept.extend((!weaker.is_empty()).then_some((number, best[choice], weaker)));
        }
        kept.sort_by_key(|it| it.0);
        Relaxed { settings: search.settings(&best), kept }
    }
}

/// Whether a method is one that starts a test's threads, or looks at what they have left.
fn is_test(subject: &Subject, method: MethodRef) -> bool {
    match subject {
        Subject::Test(test) => test.arbiter.as_ref().is_some_and(|arbiter| arbiter.method == method),
        Subject::Structure(_) => false,
        Subject::Main(main) => {
            let class = method.class.dotted().replace('$', ".");
            main.name == format!("{class}.{}", method.name) || (main.name == class && method.name == "main")
        }
    }
}
