//! The natives on the process: its output, its clock and its environment.

use super::given;
use crate::check::LimitKind;
use crate::check::action::Output;
use crate::check::machine::hash;
use crate::check::machine::interpreter::{Break, Interpreter, Step};
use crate::check::machine::thread::Stop;
use crate::check::machine::value::Value;
use crate::program::native::OnProcess;

impl Interpreter<'_> {
    pub(super) fn on_process(&mut self, native: OnProcess, arguments: &[Value]) -> Step<Value> {
        Ok(match native {
            OnProcess::Write => {
                let [stream, text, start, count, newline] = given(arguments);
                if stream.int() == 1 {
                    let values = self.load_slots(text, start.bits() as u32, count.bits() as u32)?;
                    let units: Vec<u16> = values.iter().map(|unit| unit.bits() as u16).collect();
                    let text = String::from_utf16_lossy(&units) + if newline.bits() != 0 { "\n" } else { "" };
                    self.output(Output::Text(text.into()))?;
                }
                Value::default()
            }
            OnProcess::Exit => {
                let [status] = given(arguments);
                self.output(Output::Exit(status.int()))?;
                return Err(Break::Stop(Stop::Exited));
            }
            OnProcess::NanoTime | OnProcess::CurrentTimeMillis => {
                // The library reads the clock only to learn whether a wait has timed out.
                if !self.thread.is_in_synchroniser() {
                    self.leave_unexplored("it reads the clock");
                    self.thread.clock = self.thread.clock.saturating_add(1_000_000);
                    self.note_change(None);
                }
                ((self.thread.clock / if native == OnProcess::NanoTime { 1 } else { 1_000_000 }) as u64).into()
            }
            OnProcess::RandomSeed => {
                self.leave_unexplored("it draws random numbers with no seed");
                hash(self.next_object_id()).into()
            }
            OnProcess::Read => return self.cut(LimitKind::Unsupported, "standard input cannot be explored"),
            OnProcess::Environment => {
                self.leave_unexplored("it reads the environment");
                Value::default()
            }
            OnProcess::MaxMemory | OnProcess::UsedMemory => {
                self.leave_unexplored("it asks how much memory there is");
                (1u64 << 30).into()
            }
            OnProcess::AvailableProcessors => {
                self.note_particular();
                2.into()
            }
            OnProcess::Flush | OnProcess::Collect => Value::default(),
        })
    }

    /// The thread goes on with one answer out of many, so the search is incomplete.
    pub fn leave_unexplored(&mut self, what: &'static str) {
        let entry = (what, self.thread.origin());
        if !self.thread.record.unexplored.contains(&entry) {
            self.thread.record_mut().unexplored.push(entry);
        }
    }
}
