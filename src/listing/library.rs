//! Which calls of the Java SE API order memory, by what its documentation promises.
//!
//! Class files will run on some JDK, so no one implementation is read. A lock that the library takes for its own
//! sake, as `println` does, promises its callers nothing and is left out.

use crate::ir::MethodRef;
use crate::name::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Locks,
    Unlocks,
    /// A volatile update that takes a function, such as `updateAndGet`.
    Updates,
    /// The constructor of a concurrent collection, whose methods may then be called through `Map` or `Queue`.
    MakesCollection,
    Synchronises,
}

const CONCURRENT: &str = "java/util/concurrent/";

/// In `java.util.concurrent`, but with no state that threads share.
const INERT_CLASSES: [&str; 7] =
    ["TimeUnit", "ThreadLocalRandom", "Executors", "Callable", "ThreadFactory", "Delayed", "RejectedExecutionHandler"];
const INERT_METHODS: [&str; 8] =
    ["toString", "hashCode", "equals", "length", "readLock", "writeLock", "newCondition", "newUpdater"];

pub fn is_concurrent(class: Name) -> bool {
    class.starts_with(CONCURRENT)
}

pub fn is_atomic(class: Name) -> bool {
    class.starts_with("java/util/concurrent/atomic/")
}

pub fn role(method: MethodRef) -> Option<Role> {
    let name = method.name.as_str();
    let Some(class) = method.class.strip_prefix(CONCURRENT) else {
        let is_edge = matches!(
            (method.class.as_str(), name),
            ("java/lang/Thread", "start" | "join" | "interrupt") | ("java/lang/Object", "wait")
        );
        return is_edge.then_some(Role::Synchronises);
    };
    if INERT_CLASSES.contains(&class) || class.ends_with("Exception") || INERT_METHODS.contains(&name) {
        return None;
    }
    let is_lock = class.starts_with("locks/");
    Some(match name {
        "<init>" if ["Concurrent", "CopyOnWrite", "Queue", "Deque"].iter().any(|word| class.contains(word)) => {
            if is_lock {
                return None;
            } else {
                Role::MakesCollection
            }
        }
        "<init>" => return None,
        "lock" | "lockInterruptibly" | "tryLock" if is_lock => Role::Locks,
        "unlock" if is_lock => Role::Unlocks,
        "updateAndGet" | "getAndUpdate" | "accumulateAndGet" | "getAndAccumulate" => Role::Updates,
        _ => Role::Synchronises,
    })
}
