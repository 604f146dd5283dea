//! The synchronisers that the model checker explores by their contracts.
//!
//! Most keep their methods in our own class, even beside a JDK. Only the small class that holds the state, the
//! engine, has a twin in `library/contracts`.

use wildmatch::WildMatch;

use super::bundle::Layer;

const PACKAGE: &str = "java/util/concurrent/";

/// Classes that rely on each other's insides, and so are replaced together, and their engines.
const CONTRACTS: [(&[&str], &[&str]); 11] = [
    (&["locks/ReentrantLock", "locks/ReentrantReadWriteLock"], &["locks/Holds", "locks/SharedHolds"]),
    (&["Semaphore"], &["Permits"]),
    (&["CountDownLatch"], &["Count"]),
    (&["ArrayBlockingQueue", "LinkedBlockingQueue", "LinkedBlockingDeque"], &["FifoQueue"]),
    (&["SynchronousQueue", "LinkedTransferQueue", "Exchanger"], &["Promise"]),
    (&["CyclicBarrier"], &["Promise"]),
    (&["Phaser"], &["Promise"]),
    (&["FutureTask"], &["Promise"]),
    (&["CompletableFuture"], &["Promise", "Daemons"]),
    (&["ThreadPoolExecutor", "ScheduledThreadPoolExecutor"], &["Promise", "Schedule", "Statistic"]),
    (&["ForkJoinPool", "ForkJoinTask", "ForkJoinWorkerThread", "CountedCompleter"], &[]),
];

/// Where a top-level class comes from, if it is part of a contract. `inside` names those that keep their own code.
pub fn layer(class: &str, inside: &[WildMatch], has_jdk: bool) -> Option<Layer> {
    let is_named = |name: &&str| inside.iter().any(|glob| glob.matches(&[PACKAGE, name].concat().replace('/', ".")));
    let name = class.strip_prefix(PACKAGE).unwrap_or_default();
    let own = CONTRACTS.iter().find(|(classes, _)| classes.contains(&name));
    let mut users = CONTRACTS.iter().filter(|(_, engines)| engines.contains(&name));
    match own {
        Some((classes, _)) if classes.iter().any(is_named) => None,
        // The JDK's own code has no use for our engines.
        None if !has_jdk && users.any(|(classes, _)| classes.iter().any(is_named)) => None,
        _ if Layer::Contracts.has_top_level(class) => Some(Layer::Contracts),
        _ => own.map(|_| Layer::Own),
    }
}
