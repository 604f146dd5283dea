//! The natives on the process: its output, its clock and its environment.

use std::sync::atomic::Ordering::Relaxed;

use super::given;
use crate::check::LimitKind;
use crate::check::action::Output;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::taint::{Stamp, Taint};
use crate::check::machine::thread::Stop;
use crate::check::machine::value::{Datum, Value};
use crate::program::Trust;
use crate::program::native::OnProcess;

impl Interpreter<'_> {
    pub(super) fn on_process(&mut self, native: OnProcess, arguments: &[Value]) -> Interpreted<Value> {
        Ok(match native {
            OnProcess::Write => {
                let [stream, text, start, count, newline] = given(arguments);
                if stream.int() == 1 {
                    let values = self.load_slots(text, start.bits() as u32, count.bits() as u32)?;
                    if values.iter().chain([text]).any(|unit| unit.stamp() != Stamp::NONE) {
                        self.machine.world.lessons.prints_taint.store(true, Relaxed);
                    }
                    let units: Vec<u16> = values.iter().map(|unit| unit.bits() as u16).collect();
                    let text = String::from_utf16_lossy(&units) + if newline.bits() != 0 { "\n" } else { "" };
                    self.output(Output::Text(text.into()))?;
                }
                Value::default()
            }
            OnProcess::Exit => {
                let [status] = given(arguments);
                self.steer_by(status.stamp());
                self.output(Output::Exit(status.int()))?;
                return Err(Break::Stop(Stop::Exited));
            }
            OnProcess::NanoTime => self.look_at_clock(Taint::NANOS)?,
            OnProcess::CurrentTimeMillis => self.look_at_clock(Taint::MILLIS)?,
            OnProcess::RandomSeed => self.seed(),
            OnProcess::Salt => self.salt(),
            OnProcess::Read => return self.cut(LimitKind::Unsupported, "standard input cannot be explored"),
            OnProcess::Environment => {
                if !self.configures_library() {
                    self.leave_unexplored("it reads the environment");
                }
                Value::default()
            }
            OnProcess::MaxMemory | OnProcess::UsedMemory => {
                if !self.configures_library() {
                    self.leave_unexplored("it asks how much memory there is");
                }
                (1u64 << 30).into()
            }
            OnProcess::AvailableProcessors => {
                self.note_particular();
                Datum::tainted(self.machine.world.environment.processors.into(), Taint::PROCESSORS).into()
            }
            OnProcess::Flush | OnProcess::Collect => Value::default(),
        })
    }

    /// A library's initialiser gets its default settings, as it does from the system properties.
    fn configures_library(&self) -> bool {
        let program = self.machine.world.classes.program();
        self.thread.initialising().is_some_and(|class| program.trust(class) != Trust::Input)
    }

    /// The thread goes on with one answer out of many, so the search is incomplete.
    pub fn leave_unexplored(&mut self, what: &'static str) {
        let entry = (what, self.thread.origin());
        if !self.thread.record.unexplored.contains(&entry) {
            self.thread.record_mut().unexplored.push(entry);
        }
    }
}
