//! Turns a spin or a retry loop into a wait.
//!
//! An iteration is idle if it ends as it began and changes nothing that could be seen later. An
//! execution with an idle iteration has the same outcome without it, and is still consistent, so the
//! search needs only the executions that have none. A thread that completes one therefore stops. It
//! goes on when the search lets one of that iteration's reads see another write.

use smallvec::SmallVec;

use super::interpreter::{Break, Interpreter, Step};
use super::thread::{Stop, Wait};
use super::value::{Datum, Object};
use crate::check::action::Index;
use crate::ir::Block;

/// How many iterations together may be found idle.
const LONGEST_PERIOD: usize = 4;

#[derive(Clone)]
pub struct Loop {
    depth: usize,
    header: Block,
    /// The latest visits to the header, if nothing has changed since.
    visits: SmallVec<[Visit; 1]>,
    /// Objects from this one on were made in the current iteration.
    first_object: u64,
    /// Whether the current iteration has branched on what another thread could have written.
    is_racing: bool,
    racing_iterations: u32,
}

#[derive(Clone)]
struct Visit {
    variables: SmallVec<[Datum; 2]>,
    monitors: SmallVec<[(u64, u32); 2]>,
    events: Index,
}

impl Interpreter<'_> {
    /// Control has come to a loop's header, from inside the loop if `again`.
    pub fn visit_header(&mut self, again: bool) -> Step<()> {
        let first_object = self.next_object_id();
        let thread = &mut self.thread;
        let (depth, header, code) = (thread.callers.len(), thread.top.block, &thread.top.code);
        let variables = code.function[header].params.iter().filter(|&&param| code.needed.contains(param));
        let variables = variables.map(|param| thread.top.values[param.as_u32() as usize].datum.clone()).collect();
        let visit = Visit { variables, monitors: thread.monitors.clone(), events: thread.events };

        let known = thread.loops.iter().rposition(|known| (known.depth, known.header) == (depth, header));
        let Some(index) = known.filter(|_| again) else {
            // What is known of it is from an earlier entry.
            thread.loops.retain(|known| (known.depth, known.header) != (depth, header));
            let visits = SmallVec::from_elem(visit, 1);
            thread.loops.push(Loop { depth, header, visits, first_object, is_racing: false, racing_iterations: 0 });
            return Ok(());
        };
        thread.loops.truncate(index + 1);
        let current = &mut thread.loops[index];
        let same = current
            .visits
            .iter()
            .find(|earlier| earlier.variables == visit.variables && earlier.monitors == visit.monitors);
        if let Some(since) = same.map(|earlier| earlier.events) {
            return Err(Break::Stop(Stop::Waiting { since, cause: Wait::Spin, origin: thread.origin() }));
        }
        if current.visits.len() == LONGEST_PERIOD {
            current.visits.remove(0);
        }
        current.visits.push(visit);
        current.first_object = first_object;
        current.racing_iterations += u32::from(std::mem::take(&mut current.is_racing));
        let bound = self.machine.loop_bound;
        if current.racing_iterations > bound {
            return self
                .cut(format!("a loop that is not a plain wait goes round more than {bound} times (--loop-bound)"));
        }
        Ok(())
    }

    /// The thread has changed an object, or with `None` something else that lasts.
    pub fn note_change(&mut self, object: Option<&Object>) {
        let next = self.next_object_id();
        for open in &mut self.thread.loops {
            if object.is_none_or(|object| !(open.first_object..next).contains(&object.id)) {
                open.visits.clear();
            }
        }
    }

    pub fn note_racing_branch(&mut self) {
        self.thread.loops.iter_mut().for_each(|open| open.is_racing = true);
    }

    /// The thread has left the frames that were deeper than its current one.
    pub fn leave_loops(&mut self) {
        let depth = self.thread.callers.len();
        while self.thread.loops.pop_if(|open| open.depth > depth).is_some() {}
    }
}
