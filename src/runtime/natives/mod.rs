//! The native methods of `jfence.internal.Vm`, which says what each does.

mod leaves;
mod reflection;

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::SystemTime;

pub use self::leaves::{attempt, leaf};
use super::calls::Service;
use super::helpers::done;
use super::object::{Object, Outcome};
use super::thread::{Thread, deadline};
use super::{console, process, unwind, vm};
use crate::native::layout;

/// `None` for a leaf, and for a name that is unknown.
pub fn service(name: &str) -> Option<Service> {
    objects(name).or_else(|| threads(name)).or_else(|| system(name)).or_else(|| reflection::service(name))
}

fn objects(name: &str) -> Option<Service> {
    Some(match name {
        "copy" => |thread, arguments| {
            let (class, length) = arguments.object(0).class_and_length();
            Ok(arguments.object(0).copy_into(thread.allocate(class, length)?, class.size(length)).word())
        },
        "newArray" => {
            |thread, arguments| thread.allocate(arguments.mirrored(0), arguments.int(1) as usize).map(Object::word)
        }
        "intern" => |_, arguments| Ok(vm().strings.intern(arguments.object(0)).word()),
        "elementOffset" => |_, arguments| {
            let basic = arguments.object(0).element().expect("it is an array");
            Ok(u64::from(layout::elements(basic)) + arguments.int(1) as u64 * u64::from(basic.size()))
        },
        "backtrace" => |thread, arguments| thread.backtrace(arguments.object(0)).map(Object::word),
        "describeFrame" => |thread, arguments| string(thread, &unwind::describe(arguments.long(0) as u64)),
        _ => return None,
    })
}

fn threads(name: &str) -> Option<Service> {
    Some(match name {
        "monitorWait" => |thread, arguments| Ok(thread.wait(arguments.object(0), deadline(arguments.long(1))) as u64),
        "start" => |_, arguments| {
            Ok(vm().threads.start(arguments.object(0), arguments.flag(1), arguments.long(2) as usize).into())
        },
        "isAlive" => |_, arguments| Ok(arguments.object(0).life().is_alive().into()),
        "liveThreads" => |_, _| Ok((vm().threads.started_less_ended.load(SeqCst) + 1) as u64),
        "threadState" => |_, arguments| Ok(arguments.object(0).life().status.load(SeqCst).into()),
        "join" => |thread, arguments| Ok(thread.join(arguments.object(0), deadline(arguments.long(1))) as u64),
        "sleep" => |thread, arguments| Ok(thread.sleep(deadline(arguments.long(0))) as u64),
        "backOff" => |_, _| done(Thread::back_off),
        "yieldNow" => |thread, _| done(|| thread.yield_now()),
        "interrupt" => |_, arguments| done(|| arguments.object(0).life().interrupt()),
        "park" => |thread, arguments| done(|| thread.await_permit(deadline(arguments.long(0)))),
        "unpark" => |_, arguments| done(|| arguments.object(0).life().unpark()),
        _ => return None,
    })
}

fn system(name: &str) -> Option<Service> {
    Some(match name {
        "write" => |_, arguments| {
            let text = &arguments.object(1).elements::<AtomicU16>()[arguments.int(2) as usize..];
            let text = text[..arguments.int(3) as usize].iter().map(|unit| unit.load(Relaxed));
            let is_error = arguments.int(0) == 2 || vm().options.diverts_output;
            done(|| console::write(is_error, text.chain(arguments.flag(4).then_some(b'\n'.into()))))
        },
        "flush" => |_, _| done(console::flush),
        "read" => |thread, _| Ok(thread.blocking(console::read).map_or(u64::MAX, u64::from)),
        "exit" => |_, arguments| process::exit(arguments.int(0)),
        "currentTimeMillis" => |_, _| Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64),
        "randomSeed" => |_, _| Ok(fastrand::u64(..)),
        "availableProcessors" => |_, _| Ok(vm().processors as u64),
        "collect" => |thread, _| done(|| vm().heap.collect_now(thread)),
        "maxMemory" => |_, _| Ok(vm().heap.max as u64),
        "usedMemory" => |thread, _| Ok(vm().heap.used(thread) as u64),
        "environment" => |thread, arguments| {
            let value = std::env::var_os(vm().strings.text(arguments.object(0)));
            value.map_or(Ok(0), |value| string(thread, &value.to_string_lossy()))
        },
        _ => return None,
    })
}

fn string(thread: &Thread, text: &str) -> Outcome {
    vm().strings.create(thread, text).map(Object::word)
}
