//! The synchronisers' contracts, against their real code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use jfence::internals::{Layer, compile};

use crate::support::{Scratch, jdk, jfence, repository};

/// A synchroniser, and calls on it. `it` is the object, `n` the caller's number, and `other` the next thread.
struct Kind {
    types: &'static str,
    objects: &'static [&'static str],
    calls: &'static [&'static str],
}

/// A short limit may run out at any moment.
const KINDS: [Kind; 11] = [
    Kind {
        types: "ReentrantLock",
        objects: &["new ReentrantLock()", "new ReentrantLock(true)"],
        calls: &[
            "it.lock(); it.unlock(); return 0;",
            "it.lock(); return it.getHoldCount();",
            "it.lockInterruptibly(); it.unlock(); return 0;",
            "if (!it.tryLock()) return 1; it.unlock(); return 0;",
            "return it.tryLock(1, MILLISECONDS);",
            "it.unlock(); return 0;",
            "return it.isLocked();",
            "return it.hasQueuedThreads();",
        ],
    },
    Kind {
        types: "ReentrantLock",
        objects: &["new ReentrantLock()"],
        calls: &[
            "it.lock(); try { ready.await(); return 0; } finally { it.unlock(); }",
            "it.lock(); try { return ready.await(1, MILLISECONDS); } finally { it.unlock(); }",
            "it.lock(); ready.signal(); it.unlock(); return 0;",
            "it.lock(); ready.signalAll(); it.unlock(); return 0;",
            "it.lock(); try { return it.hasWaiters(ready); } finally { it.unlock(); }",
        ],
    },
    Kind {
        types: "ReentrantReadWriteLock",
        objects: &["new ReentrantReadWriteLock()", "new ReentrantReadWriteLock(true)"],
        calls: &[
            "it.readLock().lock(); return it.getReadHoldCount();",
            "it.readLock().lock(); it.readLock().unlock(); return 0;",
            "it.writeLock().lock(); it.writeLock().unlock(); return 0;",
            "return it.writeLock().tryLock();",
            "return it.readLock().tryLock(0, SECONDS);",
            "it.readLock().unlock(); return 0;",
            "return it.getReadLockCount();",
        ],
    },
    Kind {
        types: "Semaphore",
        objects: &["new Semaphore(0)", "new Semaphore(1)", "new Semaphore(1, true)"],
        calls: &[
            "it.acquire(); return 0;",
            "it.acquireUninterruptibly(2); return 0;",
            "it.release(); return 0;",
            "it.release(2); return 0;",
            "return it.tryAcquire();",
            "return it.tryAcquire(1, MILLISECONDS);",
            "return it.drainPermits();",
            "return it.availablePermits();",
        ],
    },
    Kind {
        types: "CountDownLatch",
        objects: &["new CountDownLatch(1)", "new CountDownLatch(2)"],
        calls: &[
            "it.countDown(); return 0;",
            "it.countDown(); return it.getCount();",
            "it.await(); return 0;",
            "return it.await(1, MILLISECONDS);",
        ],
    },
    Kind {
        types: "CyclicBarrier",
        objects: &["new CyclicBarrier(2)"],
        calls: &[
            "return it.await();",
            "return it.await(1, MILLISECONDS);",
            "it.reset(); return 0;",
            "return it.isBroken();",
        ],
    },
    Kind {
        types: "BlockingQueue<Integer>",
        objects: &[
            "new ArrayBlockingQueue<>(1)",
            "new LinkedBlockingQueue<>(List.of(7, 8))",
            "new LinkedBlockingDeque<>(2)",
        ],
        calls: &[
            "it.put(n); return 0;",
            "return it.offer(n);",
            "return it.take();",
            "return it.poll();",
            "return it.poll(1, MILLISECONDS);",
            "return it.peek();",
            "return it.size();",
            "return it.remove(8);",
            "return it.drainTo(new ArrayList<>());",
            "int sum = 0; for (int each : it) sum += each; return sum;",
        ],
    },
    Kind {
        types: "BlockingQueue<Integer>",
        objects: &["new SynchronousQueue<>()", "new SynchronousQueue<>(true)", "new LinkedTransferQueue<>()"],
        calls: &["it.put(n); return 0;", "return it.offer(n);", "return it.take();", "return it.poll();"],
    },
    Kind {
        types: "FutureTask<Integer>",
        objects: &["new FutureTask<>(() -> 7)"],
        calls: &[
            "it.run(); return 0;",
            "return it.get();",
            "return it.get(1, MILLISECONDS);",
            "return it.cancel(false);",
            "return it.isDone();",
        ],
    },
    Kind {
        types: "CompletableFuture<Integer>",
        objects: &["new CompletableFuture<>()"],
        calls: &[
            "return it.complete(n);",
            "return it.cancel(false);",
            "return it.join();",
            "return it.getNow(9);",
            "return it.thenApply(value -> value + 1).getNow(9);",
            "return it.handle((value, thrown) -> Thread.currentThread() == other).join();",
        ],
    },
    Kind {
        types: "ThreadPoolExecutor",
        objects: &["new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), Scenarios::daemon)"],
        calls: &["return it.submit(() -> n).get();", "it.shutdown(); return 0;", "return it.isShutdown();"],
    },
];

const SHARED: &str = "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.locks.*;
    import static java.util.concurrent.TimeUnit.*;
    class Scenarios {
        static Thread daemon(Runnable task) { var thread = new Thread(task); thread.setDaemon(true); return thread; }
        static Object attempt(Callable<Object> call) {
            try { return call.call(); } catch (Exception e) { return e.getClass().getSimpleName(); }
        }
    }";

/// Each thread stores to a plain variable, makes its calls, and loads the next one's, to show what is ordered.
fn scenario(seed: usize) -> String {
    let (mut rng, kind) = (Rng::with_seed(seed as u64), &KINDS[seed % KINDS.len()]);
    let object = rng.choice(kind.objects).unwrap();
    // Short calls leave room for more of them.
    let is_small = kind.calls.len() > 5 || kind.types == "CountDownLatch";
    let counts: &[usize] = if is_small { rng.choice([&[2, 1][..], &[1, 1, 1]]).unwrap() } else { &[1, 1] };
    let mut threads = String::new();
    for (n, &count) in counts.iter().enumerate() {
        let next = (n + 1) % counts.len();
        let mut calls: Vec<&str> = (0..count).map(|_| *rng.choice(kind.calls).unwrap()).collect();
        if n == 0 && kind.types != "ThreadPoolExecutor" && rng.u8(..5) == 0 {
            calls[0] = "other.interrupt(); return 0;";
        }
        let calls = calls.iter().map(|call| format!("Scenarios.attempt(() -> {{ {call} }}) + \" \" + "));
        threads += &format!(
            "threads[{n}] = new Thread(() -> {{ int n = {n}; Thread other = threads[{next}];
                x{n} = 1; seen{n} = {} \"/\" + x{next}; }});\n",
            calls.collect::<String>()
        );
    }
    let (types, count) = (kind.types, counts.len());
    let condition = if types == "ReentrantLock" { "Condition ready = it.newCondition();" } else { "" };
    format!(
        "class S{seed} {{ static int x0, x1, x2; static String seen0, seen1, seen2 = \"/\";
            public static void main(String[] args) throws Exception {{
                {types} it = {object}; {condition} Thread[] threads = new Thread[{count}];
                {threads}
                for (int i = {count} - 1; i >= 0; i--) threads[i].start();
                for (Thread thread : threads) thread.join();
                System.out.print(seen0 + \", \" + seen1 + \", \" + seen2); }} }}\n"
    )
}

/// By scenario: the outcomes that were found, and whether they are all.
fn explore(scratch: &Scratch, options: &[&str]) -> BTreeMap<String, (BTreeSet<String>, bool)> {
    let arguments = ["check", "Scenarios.java", "--model=java", "--format=json", "--keep-going"];
    let report = scratch.jfence(arguments.iter().chain(options)).json();
    let tests = report["tests"].as_array().unwrap().iter().map(|test| {
        let found = &test["models"]["java"];
        let outcomes = serde_json::from_value(found["outcomes"].clone()).unwrap();
        (test["name"].as_str().unwrap().to_owned(), (outcomes, found["complete"] == true))
    });
    tests.collect()
}

/// `CONTRACT_SEEDS=100..300` tries others.
fn compare(seeds: &str, library: &[&str]) {
    let range = std::env::var("CONTRACT_SEEDS").unwrap_or(seeds.to_owned());
    let (first, end) = range.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    let scratch = Scratch::with("Scenarios.java", SHARED.to_owned() + &seeds.clone().map(scenario).collect::<String>());
    let contracts = explore(&scratch, &[library, &["--search=executions"]].concat());
    assert_eq!(explore(&scratch, library), contracts, "the reduced searches differ");
    // The real code of some is too large to search to the end, and what is found of those must be allowed too.
    let timeout = format!("--timeout={}", std::env::var("CONTRACT_TIMEOUT").unwrap_or("500ms".to_owned()));
    let real = explore(&scratch, &[library, &["--inside=*", &timeout]].concat());
    // What the calls return, without what the plain loads see.
    let results = |outcomes: &BTreeSet<String>| -> BTreeSet<String> {
        outcomes.iter().map(|outcome| outcome.replace("/0", "").replace("/1", "")).collect()
    };
    let (mut whole, mut exact) = (0, 0);
    for seed in seeds {
        let ((allowed, is_all), (shown, is_whole)) = (&contracts[&format!("S{seed}")], &real[&format!("S{seed}")]);
        assert!(is_all, "{}", scenario(seed));
        assert_eq!(shown.difference(allowed).next(), None, "{allowed:?}\n{}", scenario(seed));
        whole += usize::from(*is_whole);
        exact += usize::from(*is_whole && results(shown) == results(allowed));
    }
    assert!(whole > 0 && exact * 4 >= whole * 3, "{exact} of {whole} contracts allow just the real code's results");
}

#[test]
fn a_contract_allows_all_that_our_own_code_shows() {
    compare("0..22", &[]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_contract_allows_all_that_the_jdks_code_shows() {
    compare("0..44", &["--jdk", &jdk()]);
}

/// Checks a `main` whose two threads run these statements. Gives its outcomes, findings and executions.
fn two_threads(set_up: &str, first: &str, second: &str, options: &[&str]) -> serde_json::Value {
    let source = format!(
        "{SHARED} class Main {{ static int data; static volatile boolean flag;
            public static void main(String[] args) throws Exception {{ {set_up}
                var other = new Thread(() -> Scenarios.attempt(() -> {{ {second} return 0; }}));
                other.start(); {first} other.join(); }} }}"
    );
    let arguments = ["check", "Main.java", "--model=java", "--format=json", "--keep-going", "--search=executions"];
    let mut report = Scratch::with("Main.java", source).jfence(arguments.iter().chain(options)).json();
    let found = report["tests"][0]["models"]["java"].take();
    assert!(found["complete"] == true || found["findings"] != serde_json::json!([]), "{found}");
    found
}

#[test]
fn an_operation_is_one_step() {
    let (lock, twice) = ("it.lock(); it.lock(); data++; it.unlock(); it.unlock();", "it.await(); it.await();");
    let cases = [
        ("new ReentrantLock()", lock, lock, 2),
        ("new ReentrantLock(true)", lock, lock, 4),
        ("new Semaphore(0)", "it.acquire(); it.acquire();", "it.release(); it.release();", 2),
        ("new CountDownLatch(2)", "it.countDown(); it.await();", "it.countDown();", 2),
        ("new ArrayBlockingQueue<>(1)", "it.take(); it.take();", "it.put(1); it.put(2);", 1),
        ("new SynchronousQueue<>()", "it.take();", "it.put(1);", 2),
        ("new CyclicBarrier(2)", twice, twice, 4),
        ("new FutureTask<>(() -> 1)", "it.get();", "it.run();", 1),
    ];
    let counts = cases.map(|(object, first, second, _)| {
        let found = two_threads(&format!("var it = {object};"), first, second, &[]);
        (object, found["executions"].as_u64().unwrap())
    });
    assert_eq!(counts, cases.map(|(object, _, _, executions)| (object, executions)));
}

#[test]
fn only_what_succeeds_orders_anything() {
    let cases = [
        ("new CountDownLatch(1)", "it.countDown()", "it.getCount() == 0", true),
        ("new CountDownLatch(1)", "it.countDown()", "it.await(1, MILLISECONDS)", false),
        ("new Semaphore(0)", "it.release()", "it.availablePermits() == 1", true),
        ("new Semaphore(0)", "it.release()", "it.availablePermits() == 1 && !it.tryAcquire(2)", true),
        ("new Semaphore(0)", "it.release()", "it.tryAcquire()", false),
        ("new Semaphore(1)", "it.tryAcquire()", "!it.tryAcquire()", true),
        ("new ReentrantLock()", "it.tryLock()", "!it.tryLock()", true),
        ("new LinkedBlockingQueue<>()", "it.add(1)", "!it.isEmpty()", true),
        ("new LinkedBlockingQueue<>()", "it.add(1)", "it.peek() != null", false),
        ("new FutureTask<>(() -> 1)", "it.run()", "it.isDone()", false),
    ];
    for (object, gives, sees, races) in cases {
        let (first, second) = (format!("if ({sees}) data++;"), format!("data = 1; {gives};"));
        let found = two_threads(&format!("var it = {object};"), &first, &second, &[]);
        assert_eq!(found["findings"][0]["kind"] == "data race", races, "{sees}: {found}");
    }
}

#[test]
fn a_condition_may_wake_for_no_reason() {
    let set_up = "var it = new ReentrantLock(); var ready = it.newCondition();";
    let signals = "it.lock(); data = 1; ready.signal(); it.unlock();";
    let awaits = |word: &str| format!("it.lock(); {word} (data == 0) ready.await(); assert data == 1; it.unlock();");
    assert_eq!(two_threads(set_up, &awaits("if"), signals, &[])["findings"][0]["kind"], "failed assertion");
    assert_eq!(two_threads(set_up, &awaits("while"), signals, &[])["findings"], serde_json::json!([]));
}

#[test]
fn a_loop_that_takes_a_lock_is_a_wait_unless_it_lets_others_in() {
    let (set_up, sets) = ("var it = new ReentrantLock();", "it.lock(); data = 1; it.unlock();");
    let polls = "for (boolean done = false; !done; it.unlock()) { it.lock(); done = data == 1; }";
    assert_eq!(two_threads(set_up, polls, sets, &[])["findings"], serde_json::json!([]));
    // Only an iteration that seems idle lets the other thread in, or makes its attempt fail.
    let yields =
        "it.lock(); if (data == 0) { while (data == 0) { it.unlock(); it.lock(); } assert false; } it.unlock();";
    assert_eq!(two_threads(set_up, yields, sets, &["--loop-bound=3"])["findings"][0]["kind"], "failed assertion");
    let spins = "while (!flag) { it.lock(); it.unlock(); } assert data == 0;";
    let tries = "if (it.tryLock()) it.unlock(); else data = 1; flag = true;";
    assert_eq!(two_threads(set_up, spins, tries, &["--loop-bound=3"])["findings"][0]["kind"], "failed assertion");
}

#[test]
fn a_waiter_holds_up_those_behind_it_as_in_the_jdk() {
    let cases = [
        ("var it = new Semaphore(1);", "it.acquire(); it.release(2);", "it.acquire(2);", false),
        ("var it = new Semaphore(1, true);", "it.acquire(); it.release(2);", "it.acquire(2);", true),
        (
            "var it = new ReentrantReadWriteLock(); it.readLock().lock();",
            "var reader = new Thread(() -> { it.readLock().lock(); it.readLock().unlock(); });
                reader.start(); reader.join(); it.readLock().unlock();",
            "it.writeLock().lock(); it.writeLock().unlock();",
            true,
        ),
    ];
    for (set_up, first, second, is_stuck) in cases {
        assert_eq!(two_threads(set_up, first, second, &[])["findings"][0]["kind"] == "deadlock", is_stuck, "{set_up}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_common_pool_runs_streams_and_tasks_side_by_side() {
    let stream = |body: &str| format!("java.util.stream.IntStream.range(0, 2).parallel().forEach(n -> {{ {body} }});");
    let check = |statements: &str| two_threads("", statements, "", &["--jdk", &jdk()])["findings"].take();
    assert_eq!(check(&stream("data++;"))[0]["kind"], "data race");
    let locked = stream("synchronized (Main.class) { data++; }") + "assert data == 2;";
    assert_eq!(check(&locked), serde_json::json!([]));
    let own_pool = "var pool = new ForkJoinPool(2); pool.execute(() -> data++); pool.shutdown();
        if (pool.awaitTermination(1, MINUTES)) assert data == 1;";
    assert_eq!(check(own_pool), serde_json::json!([]));
}

#[test]
fn the_less_common_methods_answer_as_the_jdks_do() {
    let program = "tests/programs/concurrent/SynchroniserCalls";
    let report = jfence(["check", &format!("{program}.java"), "--model=sc", "--format=json"]).exits(0).json();
    let printed = std::fs::read_to_string(repository(&format!("{program}.out"))).unwrap();
    assert_eq!(report["tests"][0]["models"]["sc"]["outcomes"], serde_json::json!([printed.trim_end_matches('\n')]));
}

#[test]
fn a_scheduler_runs_its_tasks_in_order_of_time() {
    let set_up = "var it = new ScheduledThreadPoolExecutor(1); var never = new CountDownLatch(1);
        var last = it.schedule(() -> System.out.print(\"c\"), 20, SECONDS);
        it.schedule(() -> System.out.print(\"a\"), 10, SECONDS);";
    let first =
        "never.await(5, SECONDS); it.schedule(() -> System.out.print(\"b\"), 7, SECONDS); last.get(); it.shutdown();";
    assert_eq!(two_threads(set_up, first, "", &[])["outcomes"], serde_json::json!(["abc"]));
}

#[test]
fn the_library_compiles_with_the_contracts_in_place() {
    let own = Layer::Own.class_names().filter(|class| !Layer::Contracts.has_top_level(class));
    let own = own.filter(|class| class.starts_with("java/util/concurrent/")).map(|class| Layer::Own.source(class));
    let contracts = Layer::Contracts.class_names().map(|class| Layer::Contracts.source(class));
    if let Err(errors) = compile(&own.chain(contracts).flatten().collect::<Vec<_>>(), &Arc::default()) {
        panic!("{}", errors.iter().map(|error| format!("{error}\n")).collect::<String>());
    }
}

#[test]
fn a_task_may_find_what_an_earlier_one_left_on_its_thread() {
    let first = "var user = new ThreadLocal<String>(); CompletableFuture.runAsync(() -> user.set(\"a\")).join();
        System.out.print(CompletableFuture.supplyAsync(user::get).join());";
    let found = two_threads("", first, "", &[]);
    assert_eq!(found["outcomes"], serde_json::json!(["a", "null"]));
    assert!(found["assumptions"].to_string().contains("never runs short of threads"), "{found}");
}

#[test]
fn calls_of_a_pools_thread_factory_may_race() {
    let set_up = "var it = Executors.newFixedThreadPool(2, task -> { data++; return Scenarios.daemon(task); });";
    let submits = "it.execute(() -> {});";
    assert_eq!(two_threads(set_up, submits, submits, &[])["findings"][0]["kind"], "data race");
}

#[test]
fn racing_changes_to_a_pools_settings_lose_neither() {
    let set_up = "var it = new ThreadPoolExecutor(1, 1, 5, SECONDS, new LinkedBlockingQueue<>());";
    let first = "it.allowCoreThreadTimeOut(true); other.join();
        System.out.print(it.allowsCoreThreadTimeOut() + \" \" + it.getKeepAliveTime(SECONDS));";
    let found = two_threads(set_up, first, "it.setKeepAliveTime(7, SECONDS);", &[]);
    assert_eq!(found["outcomes"], serde_json::json!(["true 7"]));
}
