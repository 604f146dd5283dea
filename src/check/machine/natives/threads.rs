//! The natives on monitors and threads.

use std::sync::atomic::Ordering::Relaxed;

use super::given;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::script;
use crate::check::machine::thread::Stop;
use crate::check::machine::value::{Value, Word};
use crate::program::native::OnThread;

impl Interpreter<'_> {
    pub(super) fn on_thread(&mut self, native: OnThread, arguments: &[Value]) -> Interpreted<Value> {
        let nothing = |()| Value::default();
        let nanos = |value: &Value| value.bits() as i64;
        Ok(match native {
            OnThread::HoldsLock => {
                let [monitor] = given(arguments);
                self.holding(monitor).is_some().into()
            }
            OnThread::MonitorWait => {
                let [monitor, limit] = given(arguments);
                self.monitor_wait(monitor, nanos(limit))?.into()
            }
            OnThread::MonitorNotify => {
                let [monitor, all] = given(arguments);
                self.monitor_notify(monitor, all.bits() != 0).map(nothing)?
            }
            OnThread::CurrentThread => match self.thread.object.clone() {
                Some(own) => own.into(),
                None if self.machine.is_alone => self.call(script::first_thread(), &[])?,
                None => {
                    self.machine.world.needs_thread_objects.store(true, Relaxed);
                    self.machine.outdate();
                    return Err(Break::Stop(Stop::Outdated));
                }
            },
            OnThread::Start => {
                let [thread, is_daemon, _] = given(arguments);
                self.start(thread, is_daemon.bits() != 0).map(|()| true.into())?
            }
            OnThread::IsAlive => {
                let [thread] = given(arguments);
                let thread = self.object(thread)?;
                (self.started(&thread)?.is_some() && !self.has_ended(&thread)?).into()
            }
            OnThread::ThreadState => {
                let [thread] = given(arguments);
                self.thread_state(&self.object(thread)?)?.into()
            }
            OnThread::Join => {
                let [thread, limit] = given(arguments);
                self.join(thread, nanos(limit))?.into()
            }
            OnThread::Sleep => {
                let [limit] = given(arguments);
                self.sleep(nanos(limit))?.into()
            }
            OnThread::Interrupt => {
                let [thread] = given(arguments);
                self.signal(thread, Word::Interrupted).map(nothing)?
            }
            OnThread::IsInterrupted => {
                let [thread, clear] = given(arguments);
                self.is_interrupted(&self.object(thread)?, clear.bits() != 0)?.into()
            }
            OnThread::Park => {
                let [limit] = given(arguments);
                self.park(nanos(limit)).map(nothing)?
            }
            OnThread::Unpark => {
                let [thread] = given(arguments);
                self.signal(thread, Word::Permit).map(nothing)?
            }
            OnThread::LiveThreads => self.live_threads()?.into(),
            OnThread::YieldNow | OnThread::BackOff => Value::default(),
        })
    }
}
