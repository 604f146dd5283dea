//! Gives one model's answer from others', with no search.
//!
//! Every CPU, with the barriers that jfence places, allows all that `sc` does and no more than `java` does. So when
//! those two agree, it agrees with them. And `sc` agrees with `java` if `java` has only one outcome and finds nothing,
//! or if matching states has shown that all its executions are sequentially consistent.
//!
//! Spurious events are the exceptions. Only `java` wakes a thread for no reason, and on x86-64 a weak
//! compare-and-set never fails for none. So a search that met one says less of the others.

use std::time::Duration;

use super::{Answer, Inquiry};
use crate::check::search::{Problem, Tally};
use crate::check::{Coverage, Model};

impl Inquiry<'_> {
    /// Whether the CPUs have all the barriers that Java asks for.
    pub(super) fn keeps_barriers(&self) -> bool {
        self.checker.options.without.is_empty()
    }

    pub(super) fn infer(&self, model: Model) -> Option<Answer> {
        let complete =
            |wanted: Model| self.answers.iter().find(|answer| answer.model == wanted && answer.is_complete());
        let java = complete(Model::Java).filter(|_| model == Model::Sc || self.keeps_barriers())?;
        let can_fail_alike = |tally: &Tally| model != Model::X86_64 || !tally.has_weak_failures;
        // A CPU's search looks for no races.
        let matters = |problem: &&Problem| model == Model::Sc || !matches!(problem, Problem::Race { .. });
        let problems = |tally: &'_ Tally| tally.problems.keys().filter(matters).cloned().collect::<Vec<Problem>>();

        let has_one_answer =
            java.tally.outcomes.len() == 1 && !java.tally.omits_outcomes && problems(&java.tally).is_empty();
        let is_sequential = java.is_sequential && !java.tally.has_wake_ups && can_fail_alike(&java.tally);
        let agrees = |sc: &&Answer| {
            let (own, others) = (problems(&sc.tally), problems(&java.tally));
            let has_same_outcomes = sc.tally.outcomes.len() == java.tally.outcomes.len() && !java.tally.omits_outcomes;
            let are_all_sequential = java.is_sequential && java.tally.omits_outcomes;
            (has_same_outcomes || are_all_sequential)
                && others.iter().all(|it| own.contains(it))
                && can_fail_alike(&sc.tally)
        };
        // With no finding under `java` there is none under another, whatever the outcomes that go unlisted.
        let is_unlisted = java.tally.omits_outcomes && problems(&java.tally).is_empty();
        let (source, grounds) = match complete(Model::Sc).filter(agrees) {
            _ if has_one_answer || is_sequential => (java, vec![Model::Java]),
            Some(sc) => (sc, vec![Model::Sc, Model::Java]),
            None if is_unlisted => {
                let tally =
                    Tally { omits_outcomes: true, coverage: Coverage::Follows(vec![Model::Java]), ..Tally::default() };
                return Some(Answer { model, tally, has_ended: true, is_sequential: false, time: Duration::ZERO });
            }
            None => return None,
        };
        let mut tally = Tally { executions: 0, coverage: Coverage::Follows(grounds), ..source.tally.clone() };
        tally.problems.retain(|problem, _| matters(&problem));
        Some(Answer { model, tally, has_ended: true, is_sequential: false, time: Duration::ZERO })
    }
}
