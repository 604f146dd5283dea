//! Class initialisation.

use super::word;
use crate::check::machine::access::Variable;
use crate::check::machine::interpreter::{Interpreted, Interpreter};
use crate::check::machine::thread::Wait;
use crate::check::machine::value::{Value, Word};
use crate::check::machine::{Machine, early, script};
use crate::ir::Mode;
use crate::name::Name;

/// The states of a class's initialisation.
const UNINITIALISED: u64 = 0;
const IN_PROGRESS: u64 = 1;
pub const INITIALISED: u64 = 2;
pub const ERRONEOUS: u64 = 3;

impl Interpreter<'_> {
    /// JVMS 5.5, steps 1 to 6.
    pub fn initialise(&mut self, class: Name) -> Interpreted<()> {
        let machine: &Machine = self.machine;
        let statics = machine.world.statics(class);
        let state = Variable { mode: Mode::Acquire, ..word(&statics, Word::Initialisation) };
        let at_first = machine.heap.get(statics.id, state.slot).map_or(UNINITIALISED, Value::bits);
        if at_first == INITIALISED || self.thread.classes.contains(&class) {
            self.note_use(class);
            return Ok(());
        }
        if !machine.is_alone && at_first == UNINITIALISED && early::can_be_early(machine.world, class) {
            machine.world.initialise_early(class);
            machine.outdate();
        }
        if machine.early.is_some() && machine.world.is_late(class) {
            return early::too_soon();
        }
        let since = self.next_event();
        match self.change(&state, |old| (old == UNINITIALISED).then_some(IN_PROGRESS))? {
            IN_PROGRESS => self.wait_for(since, Wait::Initialisation(class)),
            ERRONEOUS => {
                self.raise("erroneousClass", "Ljava/lang/Class;", &[machine.world.mirror_of_class(class).into()])
            }
            found => {
                self.thread.classes.push(class);
                if found == UNINITIALISED {
                    self.note_change(None);
                    self.call(script::initialiser(class), &[])?;
                }
                Ok(())
            }
        }
    }

    pub fn end_initialisation(&mut self, class: Name, state: u64) -> Interpreted<()> {
        let statics = self.machine.world.statics(class);
        self.put(&Variable { mode: Mode::Release, ..word(&statics, Word::Initialisation) }, state)?;
        self.thread.classes.retain(|&known| known != class || state == INITIALISED);
        Ok(())
    }
}
