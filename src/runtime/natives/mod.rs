//! The native methods of `jfence.internal.Vm`, which says what each does.

mod classes;
mod leaves;

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::SystemTime;

use self::Implementation::{Leaf, Service};
pub use self::classes::reflect;
pub use self::leaves::attempt;
use super::helpers::done;
use super::object::{Object, Outcome};
use super::thread::{Thread, deadline};
use super::{calls, console, process, unwind, vm};
use crate::native::layout;
use crate::program::native::{Native, OnObject, OnProcess, OnThread, Question};

pub enum Implementation {
    /// A C function.
    Leaf(*const ()),
    Service(calls::Service),
    Reflect(Question),
}

pub fn implementation(native: Native) -> Implementation {
    match native {
        Native::Object(native) => on_object(native),
        Native::Question(question) => classes::asking(question),
        Native::Class(native) => classes::on_class(native),
        Native::Thread(native) => on_thread(native),
        Native::Process(native) => on_process(native),
        Native::Script(_) | Native::Cell(_) => {
            Service(|_, _| process::fail(format_args!("the program calls a native of the checker")))
        }
    }
}

fn on_object(native: OnObject) -> Implementation {
    Service(match native {
        OnObject::IdentityHashCode => return Leaf(leaves::identity_hash_code as _),
        OnObject::CopyElements => return Leaf(leaves::copy_elements as _),
        OnObject::ArrayLength => |_, arguments| Ok(arguments.object(0).class_and_length().1 as u64),
        OnObject::Copy => |thread, arguments| {
            let (class, length) = arguments.object(0).class_and_length();
            Ok(arguments.object(0).copy_into(thread.allocate(class, length)?, class.size(length)).word())
        },
        OnObject::NewArray => {
            |thread, arguments| thread.allocate(arguments.mirrored(0), arguments.int(1) as usize).map(Object::word)
        }
        OnObject::Intern => |_, arguments| Ok(vm().strings.intern(arguments.object(0)).word()),
        OnObject::ElementOffset => |_, arguments| {
            let basic = arguments.object(0).element().expect("it is an array");
            Ok(u64::from(layout::elements(basic)) + arguments.int(1) as u64 * u64::from(basic.size()))
        },
        OnObject::CallerClass => |thread, arguments| {
            let frame = thread.activations().nth(arguments.int(0) as usize);
            Ok(frame.map_or(0, |(method, _)| method.class().mirror.word()))
        },
        OnObject::Refer => {
            |thread, arguments| Ok(vm().heap.refer(thread, arguments.object(0), arguments.object(1)).into())
        }
        OnObject::TakeCleared => |thread, _| Ok(vm().heap.take_cleared(thread).map_or(0, Object::word)),
        // SAFETY: `calloc` takes any size.
        OnObject::AllocateMemory => |_, arguments| Ok(unsafe { libc::calloc(arguments.long(0) as usize, 1) } as u64),
        // SAFETY: a program that uses `Unsafe` answers for its addresses.
        OnObject::FreeMemory => |_, arguments| done(|| unsafe { libc::free(arguments.long(0) as *mut _) }),
        OnObject::IsExploring => |_, _| Ok(0),
        OnObject::Backtrace => |thread, arguments| thread.backtrace(arguments.object(0)).map(Object::word),
        OnObject::DescribeNull => |thread, arguments| string(thread, &unwind::describe_null(arguments.long(0) as u64)),
        OnObject::DescribeFrame => |thread, arguments| string(thread, &unwind::describe(arguments.long(0) as u64)),
    })
}

fn on_thread(native: OnThread) -> Implementation {
    Service(match native {
        OnThread::HoldsLock => return Leaf(leaves::holds_lock as _),
        OnThread::MonitorNotify => return Leaf(leaves::monitor_notify as _),
        OnThread::IsInterrupted => return Leaf(leaves::is_interrupted as _),
        OnThread::CurrentThread => unreachable!("compiled code reads it from the thread's context"),
        OnThread::MonitorWait => {
            |thread, arguments| Ok(thread.wait(arguments.object(0), deadline(arguments.long(1))) as u64)
        }
        OnThread::Start => |_, arguments| {
            Ok(vm().threads.start(arguments.object(0), arguments.flag(1), arguments.long(2) as usize).into())
        },
        OnThread::IsAlive => |_, arguments| Ok(arguments.object(0).life().is_alive().into()),
        OnThread::LiveThreads => |_, _| Ok((vm().threads.started_less_ended.load(SeqCst) + 1) as u64),
        OnThread::ThreadState => |_, arguments| Ok(arguments.object(0).life().status.load(SeqCst).into()),
        OnThread::Join => |thread, arguments| Ok(thread.join(arguments.object(0), deadline(arguments.long(1))) as u64),
        OnThread::Sleep => |thread, arguments| Ok(thread.sleep(deadline(arguments.long(0))) as u64),
        OnThread::BackOff => |_, _| done(Thread::back_off),
        OnThread::YieldNow => |thread, _| done(|| thread.yield_now()),
        OnThread::Interrupt => |_, arguments| done(|| arguments.object(0).life().interrupt()),
        OnThread::Park => |thread, arguments| done(|| thread.await_permit(deadline(arguments.long(0)))),
        OnThread::Unpark => |_, arguments| done(|| arguments.object(0).life().unpark()),
    })
}

fn on_process(native: OnProcess) -> Implementation {
    Service(match native {
        OnProcess::NanoTime => return Leaf(leaves::nano_time as _),
        OnProcess::Write => |_, arguments| {
            let text = &arguments.object(1).elements::<AtomicU16>()[arguments.int(2) as usize..];
            let text = text[..arguments.int(3) as usize].iter().map(|unit| unit.load(Relaxed));
            let is_error = arguments.int(0) == 2 || vm().options.diverts_output;
            done(|| console::write(is_error, text.chain(arguments.flag(4).then_some(b'\n'.into()))))
        },
        OnProcess::Flush => |_, _| done(console::flush),
        OnProcess::Read => |thread, _| Ok(thread.blocking(console::read).map_or(u64::MAX, u64::from)),
        OnProcess::Exit => |_, arguments| process::exit(arguments.int(0)),
        OnProcess::CurrentTimeMillis => {
            |_, _| Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
        }
        // A keyed hash whose key is the system's, so that `SecureRandom` can rest on it too.
        OnProcess::RandomSeed => |_, _| Ok(RandomState::new().hash_one(0)),
        OnProcess::Salt => |_, _| Ok(0),
        OnProcess::AvailableProcessors => |_, _| Ok(vm().processors as u64),
        OnProcess::Collect => |thread, _| done(|| vm().heap.collect_now(thread)),
        OnProcess::MaxMemory => |_, _| Ok(vm().heap.max as u64),
        OnProcess::UsedMemory => |thread, _| Ok(vm().heap.used(thread) as u64),
        OnProcess::Environment => |thread, arguments| {
            let value = std::env::var_os(vm().strings.text(arguments.object(0)));
            value.map_or(Ok(0), |value| string(thread, &value.to_string_lossy()))
        },
    })
}

fn string(thread: &Thread, text: &str) -> Outcome {
    vm().strings.create(thread, text).map(Object::word)
}
