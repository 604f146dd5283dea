//! Finds the cheapest plan that no counterexample survives, as an implicit hitting set.
//!
//! A counterexample that survives a plan survives every weaker one. So the solver strengthens the plan for as long as
//! it survives, and learns that any answer must go beyond that in some choice. It then takes the cheapest plan that
//! meets all that it has learnt, and asks the counterexamples again. No plan that would do is ever ruled out.

use rustc_hash::FxHashSet;

use super::{Choice, Counterexample, Plan, Setting};

pub type Cost = u64;

/// How many plans one search for the cheapest may price. It then gives the best so far.
const MOST_PRICED: usize = 20_000;

/// A plan must have, for one of these choices, a setting that this one does not cover.
type Lesson = Vec<(usize, Setting)>;

#[derive(Default)]
pub struct Solver {
    pub choices: Vec<Choice>,
    counterexamples: Vec<Counterexample>,
    lessons: Vec<Lesson>,
}

/// The counterexample, by its number, that survives every plan.
#[derive(Debug)]
pub struct Hopeless(pub Option<usize>);

struct Descent<'a> {
    solver: &'a Solver,
    price: &'a mut dyn FnMut(&[Setting]) -> Cost,
    /// Whether it goes on after the first plan that meets every lesson.
    is_thorough: bool,
    best: Option<(Cost, Plan)>,
    visited: FxHashSet<Vec<(usize, u8)>>,
    priced: usize,
}

impl Solver {
    /// They are numbered from 0. One may be added at any time, if it bears on no earlier counterexample.
    pub fn add_choice(&mut self, choice: Choice) {
        self.lessons.extend((!choice.has_weakest).then(|| vec![(self.choices.len(), choice.settings[0])]));
        self.choices.push(choice);
    }

    /// They are numbered from 0.
    pub fn add(&mut self, counterexample: Counterexample) {
        self.counterexamples.push(counterexample);
    }

    /// The numbers of the counterexamples that survive a plan.
    pub fn survivors(&mut self, plan: &[Setting]) -> impl Iterator<Item = usize> {
        self.counterexamples.iter_mut().enumerate().filter_map(|(number, it)| it.survives(plan).then_some(number))
    }

    /// Rules out a plan that has failed, and every weaker one, whatever the counterexamples say.
    pub fn rule_out(&mut self, plan: &[Setting]) {
        self.lessons.push(self.lesson(plan, 0..plan.len()));
    }

    /// A plan must not cost less than a weaker one. One that costs [`Cost::MAX`] is never chosen.
    pub fn cheapest(&mut self, price: &mut dyn FnMut(&[Setting]) -> Cost) -> Result<Plan, Hopeless> {
        // A good plan teaches as much as the best, and is far quicker to find.
        let mut is_thorough = false;
        loop {
            let mut plan: Plan = self.choices.iter().map(|choice| choice.settings[0]).collect();
            let (cost, (best, visited, priced)) = (price(&plan), Default::default());
            let mut descent = Descent { solver: self, price, is_thorough, best, visited, priced };
            descent.visit(&mut plan, cost);
            let (_, plan) = descent.best.ok_or(Hopeless(None))?;
            let survivor = self.survivors(&plan).next();
            match survivor {
                Some(number) => self.learn(number, plan)?,
                None if is_thorough => return Ok(plan),
                None => {}
            }
            is_thorough = survivor.is_none();
        }
    }

    fn learn(&mut self, number: usize, mut plan: Plan) -> Result<(), Hopeless> {
        let counterexample = &mut self.counterexamples[number];
        let bearing = counterexample.choices.clone();
        strengthen(&self.choices, counterexample, &mut plan, &bearing);
        let lesson = self.lesson(&plan, bearing.into_iter());
        if lesson.is_empty() {
            return Err(Hopeless(Some(number)));
        }
        self.lessons.push(lesson);
        Ok(())
    }

    fn lesson(&self, plan: &[Setting], bearing: impl Iterator<Item = usize>) -> Lesson {
        let has_more = |&(number, limit): &(usize, Setting)| self.choices[number].real().any(|it| !limit.covers(it));
        bearing.map(|number| (number, plan[number])).filter(has_more).collect()
    }
}

/// Makes some choices as strong as they can be while a counterexample survives. Most can be, so it tries them in halves.
fn strengthen(choices: &[Choice], counterexample: &mut Counterexample, plan: &mut Plan, some: &[usize]) {
    let before: Vec<Setting> = some.iter().map(|&number| plan[number]).collect();
    let stronger = |number: usize, old: Setting| choices[number].real().rev().filter(move |it| it.covers(old));
    if let ([number], [old]) = (some, &before[..]) {
        let survived = stronger(*number, *old).find(|&setting| {
            plan[*number] = setting;
            setting == *old || counterexample.survives(plan)
        });
        plan[*number] = survived.unwrap_or(*old);
    } else if !some.is_empty() {
        some.iter().zip(&before).for_each(|(&number, &old)| plan[number] = stronger(number, old).next().unwrap_or(old));
        if !counterexample.survives(plan) {
            some.iter().zip(before).for_each(|(&number, old)| plan[number] = old);
            let (first, second) = some.split_at(some.len() / 2);
            [first, second].into_iter().for_each(|half| strengthen(choices, counterexample, plan, half));
        }
    }
}

impl Descent<'_> {
    fn bound(&self) -> Cost {
        self.best.as_ref().map_or(Cost::MAX, |best| best.0)
    }

    fn visit(&mut self, plan: &mut Plan, cost: Cost) {
        let Solver { choices, lessons, .. } = self.solver;
        let is_open = |lesson: &&Lesson| lesson.iter().all(|&(number, limit)| limit.covers(plan[number]));
        let mut open: Vec<&Lesson> = lessons.iter().filter(is_open).collect();
        open.sort_by_key(|lesson| lesson.len());
        // The lesson that is dearest to meet says most about the cost to come.
        let mut dearest: Option<Vec<(Cost, usize, Setting)>> = None;
        let is_forced = open.first().is_some_and(|lesson| lesson.len() == 1);
        for lesson in open.into_iter().take(if self.is_thorough && !is_forced { 4 } else { 1 }) {
            let mut steps = Vec::new();
            for &(number, limit) in lesson {
                let old = plan[number];
                for setting in choices[number].beyond(old, limit) {
                    plan[number] = setting;
                    steps.push(((self.price)(plan), number, setting));
                }
                plan[number] = old;
            }
            self.priced += steps.len();
            steps.sort_by_key(|step| step.0);
            let Some(&(least, ..)) = steps.first().filter(|step| step.0 < self.bound()) else { return };
            dearest = dearest.filter(|known| known[0].0 >= least).or(Some(steps));
        }
        let Some(steps) = dearest else {
            self.best = Some((cost, plan.clone()));
            return;
        };
        for (cost, number, setting) in steps {
            let has_enough = self.best.is_some() && (!self.is_thorough || self.priced > MOST_PRICED);
            if has_enough || cost >= self.bound() {
                return;
            }
            let old = std::mem::replace(&mut plan[number], setting);
            let raised = plan.iter().zip(choices).enumerate().filter(|(_, (own, choice))| **own != choice.settings[0]);
            if self.visited.insert(raised.map(|(number, (own, _))| (number, own.promises())).collect()) {
                self.visit(plan, cost);
            }
            plan[number] = old;
        }
    }
}
