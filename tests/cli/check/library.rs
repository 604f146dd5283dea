//! The library's concurrent classes order no more than the JDK's.

use super::outcomes;
use crate::support::{Scratch, jdk};

/// An object, and calls on it that only read or that fail.
const READ_ONLY: &[(&str, &[&str])] = &[
    (
        "new ConcurrentHashMap<>(Map.of(1, 1))",
        &["get(1)", "putIfAbsent(1, 2)", "remove(2)", "computeIfAbsent(1, k -> 2)"],
    ),
    ("new ConcurrentHashMap<>(Map.of(1, 1))", &["size()", "putAll(Map.of())", "keySet(1).add(1)", "toString()"]),
    (
        "new ConcurrentSkipListMap<>(Map.of(1, 1))",
        &["get(1)", "putIfAbsent(1, 2)", "remove(2)", "firstKey()", "size()"],
    ),
    ("new ConcurrentSkipListSet<>(List.of(1))", &["add(1)", "contains(2)", "headSet(1).pollFirst()"]),
    ("new ConcurrentLinkedQueue<>()", &["poll()", "isEmpty()", "remove(1)"]),
    ("new ConcurrentLinkedDeque<>()", &["pollFirst()", "pollLast()", "size()"]),
    ("new ConcurrentLinkedDeque<>(List.of(1))", &["peekLast()", "contains(1)"]),
    ("new LinkedBlockingQueue<>()", &["poll()", "peek()", "isEmpty()", "remainingCapacity()"]),
    ("new LinkedBlockingQueue<>(1) {{ add(1); }}", &["offer(2)", "size()"]),
    ("new SynchronousQueue<>()", &["poll()", "offer(1)"]),
    ("new LinkedTransferQueue<>()", &["poll()", "tryTransfer(1)", "hasWaitingConsumer()", "peek()"]),
    (
        "new CopyOnWriteArrayList<>(List.of(1))",
        &["addIfAbsent(1)", "remove((Object) 2)", "addAll(List.of())", "get(0)"],
    ),
    ("new CopyOnWriteArraySet<>(List.of(1))", &["add(1)", "remove(2)", "addAll(List.of())"]),
    (
        "new AtomicStampedReference<>(null, 0)",
        &["set(null, 0)", "compareAndSet(null, null, 0, 0)", "attemptStamp(null, 0)"],
    ),
    ("new AtomicMarkableReference<>(null, false)", &["set(null, false)", "attemptMark(null, false)"]),
    ("new LongAccumulator(Math::max, 1)", &["accumulate(0)", "get()"]),
    ("new Phaser(2)", &["getPhase()", "getArrivedParties()", "getRegisteredParties()", "awaitAdvance(1)"]),
    ("new Semaphore(0)", &["tryAcquire()", "drainPermits()", "availablePermits()"]),
    ("new CountDownLatch(0)", &["countDown()", "getCount()"]),
    ("new ReentrantLock()", &["isLocked()", "hasQueuedThreads()"]),
    ("new StampedLock() {{ writeLock(); }}", &["tryReadLock()", "tryWriteLock()", "tryOptimisticRead()"]),
    ("CompletableFuture.completedFuture(1)", &["complete(2)", "join()", "cancel(true)"]),
    ("new FutureTask<>(() -> 1) {{ set(1); }}", &["run()", "cancel(false)", "isDone()"]),
    ("new Vector<>(List.of(1)).elements()", &["hasMoreElements()"]),
];

/// Calls that take a lock in the JDK too.
const FENCES: &[(&str, &[&str])] = &[("new Vector<>()", &["size()"]), ("new PriorityBlockingQueue<>()", &["poll()"])];

/// Store buffering, with each call between the store and the load. Gives the calls that forbid `0, 0`.
fn fences(table: &[(&str, &[&str])], options: &[&str]) -> Vec<String> {
    let calls: Vec<(&str, &str)> =
        table.iter().flat_map(|&(object, calls)| calls.iter().map(move |&call| (object, call))).collect();
    let mut source = "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*;
        import java.util.concurrent.locks.*; import org.openjdk.jcstress.annotations.*;
        import org.openjdk.jcstress.infra.results.*;"
        .to_owned();
    for (number, (object, call)) in calls.iter().enumerate() {
        source += &format!(
            "@JCStressTest @State @Outcome(expect = Expect.ACCEPTABLE) class T{number} {{
                int x, y; final Runnable call;
                public T{number}() {{ var it = {object}; call = () -> it.{call}; }}
                @Actor public void a(II_Result r) {{ x = 1; call.run(); r.r1 = y; }}
                @Actor public void b(II_Result r) {{ y = 1; call.run(); r.r2 = x; }} }}\n"
        );
    }
    let arguments = ["check", "Calls.java", "--model=java", "--format=json", "--search=executions"];
    let found = outcomes(&Scratch::with("Calls.java", source).jfence(arguments.iter().chain(options)).exits(0));
    let orders = |number: &usize| !found[&(format!("T{number}"), "java".to_owned())].contains("0, 0");
    (0..calls.len()).filter(orders).map(|number| format!("{}.{}", calls[number].0, calls[number].1)).collect()
}

#[test]
fn a_call_that_changes_nothing_is_no_fence() {
    assert_eq!(fences(READ_ONLY, &[]), [""; 0]);
    assert_eq!(fences(READ_ONLY, &["--inside=*"]), [""; 0]);
    assert_eq!(fences(FENCES, &[]).len(), FENCES.len());
}

/// The same table holds of the JDK's own code.
#[test]
#[ignore = "needs a JDK"]
fn nor_is_it_in_the_jdk() {
    assert_eq!(fences(READ_ONLY, &["--inside=*", "--jdk", &jdk()]), [""; 0]);
}
