//! Makes small programs with `main` whose threads synchronise in every way that a reduction knows of.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Plain variables are touched under monitors, and most often the right one.
    Monitors,
    Volatile,
    /// Atomics in every mode, and fences.
    Weak,
    /// Plain variables are handed over by flags, which may not be enough.
    HandOver,
    Waits,
    Synchronisers,
    /// Objects are made, linked and dropped.
    Heap,
}

pub const STYLES: [Style; 7] =
    [Style::Monitors, Style::Volatile, Style::Weak, Style::HandOver, Style::Waits, Style::Synchronisers, Style::Heap];

pub struct Program {
    pub name: String,
    pub java: String,
    pub style: Style,
    pub has_twins: bool,
}

struct Writer {
    random: Rng,
    style: Style,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    /// `#` and `@` stand for the two variables of a kind, `$` for a small number, and `=>` keeps a value.
    fn statement(&mut self) -> String {
        let choices: &[&str] = match self.style {
            Style::Monitors => &[
                "synchronized (m#) { p# += $; }",
                "synchronized (m#) { p# = p# * 2 + 1; }",
                "synchronized (m#) { => p#; }",
                "synchronized (m0) { synchronized (m1) { p# = p@ + $; } }",
                "synchronized (m#) { if (p# == 0) synchronized (m@) { p@++; } }",
                "synchronized (m#) { System.out.print(p#); }",
                "{ boolean set; synchronized (m#) { set = p# != 0; } if (set) p2++; }",
                "synchronized (m#) { p#++; } if (r == 0) => p2;",
                "System.out.print($);",
            ],
            Style::Volatile => &[
                "v# = $;",
                "=> v#;",
                "=> a#.getAndAdd($);",
                "=> a#.compareAndSet(0, $) ? 1 : 0;",
                "=> a#.weakCompareAndSetVolatile(0, $) ? 1 : 0;",
                "for (int seen = a#.get(); !a#.compareAndSet(seen, seen + 1); seen = a#.get());",
                "if (v# != 0) v@ = r + 1;",
                "v#++;",
                "v# = 1; while (v@ == 0) Thread.onSpinWait();",
            ],
            Style::Weak => &[
                "a#.WRITE($);",
                "=> a#.READ();",
                "a#.WRITE($); => a@.READ();",
                "a#.WRITE($); FENCE => a@.READ();",
                "=> a#.READ(); FENCE a@.WRITE($);",
                "=> a#.READ(); FENCE => a@.READ();",
                "a#.WRITE($); FENCE a@.WRITE($);",
                "=> a#.getAndAdd($);",
                "=> a#.compareAndExchangeAcquire(0, $);",
                "=> a#.compareAndExchangeRelease(1, $);",
                "synchronized (m0) { a#.WRITE($); }",
                "synchronized (m0) { => a#.READ(); }",
            ],
            Style::HandOver => &[
                "if (a#.getAndAdd(0) == 0 && a2.compareAndSet(0, 1)) { p# = $; FENCE a#.WRITE(1); }",
                "if (a2.compareAndSet(0, 1)) { p# = $; v# = 1; }",
                "if (a2.compareAndSet(0, 1)) { v# = 1; => p#; }",
                "if (a2.compareAndSet(0, 1)) { => p#; FENCE a#.WRITE(1); }",
                "if (a#.READ() == 1) { FENCE => p#; }",
                "if (a#.READ() == 1 && a2.compareAndSet(1, 2)) p#++;",
                "if (v# == 1) { synchronized (m0) { } => p#; }",
                "if (v# == 1 && a2.compareAndSet(1, 2)) p# = 7;",
                "if (v# == 1) v@ = 1;",
                "while (a1.getAndSet(1) != 0); p2++; a1.WRITE(0);",
            ],
            Style::Waits => &[
                "synchronized (m0) { p0++; m0.notify(); }",
                "synchronized (m0) { p0++; m0.notifyAll(); }",
                "synchronized (m0) { p0++; m0.notifyAll(); }",
                "synchronized (m0) { while (p0 == 0) m0.wait(); p0--; }",
                "synchronized (m0) { if (p0 == 0) m0.wait(); => p0; }",
                "synchronized (m0) { if (p0 == 0) m0.wait(5); => p0; }",
                "synchronized (m0) { if (p0 == 0) m0.wait(5000); => p0; }",
                "threads[#].interrupt();",
                "v0 = 1; LockSupport.unpark(threads[#]);",
                "if (v0 == 0) LockSupport.park();",
                "{ Thread child = new Thread(() -> v1 = 1); child.start(); => v1; child.join(); }",
            ],
            Style::Synchronisers => &[
                "lock.lock(); try { p0 += $; } finally { lock.unlock(); }",
                "if (lock.tryLock()) try { => p0++; } finally { lock.unlock(); }",
                "permits.acquire(); => p1++; permits.release();",
                "latch.countDown();",
                "if (latch.await(1, TimeUnit.MINUTES)) => p2;",
                "if (a2.compareAndSet(0, 1)) { p2 = $; latch.countDown(); }",
                "if (latch.getCount() == 0) => p2;",
                "=> queue.offer($) ? 1 : 0;",
                "{ Integer got = queue.poll(2, TimeUnit.SECONDS); => got == null ? 0 : got; }",
            ],
            Style::Heap => &[
                "{ Node node = new Node($); do node.next = top.get(); while (!top.compareAndSet(node.next, node)); }",
                "{ Node node = top.get(); if (node != null && top.compareAndSet(node, node.next)) => node.value; }",
                "{ Node node = top.get(); if (node != null) synchronized (node) { => node.count++; } }",
                "{ Node node = top.get(); if (node != null && node.next != null) => node.next.value; }",
                "{ Node node = new Node($); top.set(node); synchronized (node) { node.count += 2; } }",
                "{ Node node = new Node($); if (top.compareAndSet(null, node)) node.count++; }",
                "top.set(null);",
            ],
        };
        let (own, mut text) = (self.random.usize(..2), self.pick(choices).to_owned());
        let fences = ["", "", "VarHandle.fullFence();", "VarHandle.acquireFence();", "VarHandle.releaseFence();"];
        let parts: [(&str, &[&str]); 4] = [
            ("WRITE", &["set", "set", "setRelease", "setRelease", "setOpaque"]),
            ("READ", &["get", "get", "getAcquire", "getAcquire", "getOpaque"]),
            ("FENCE", &fences),
            ("$", &["1", "2"]),
        ];
        for (part, choices) in parts {
            while text.contains(part) {
                text = text.replacen(part, self.pick(choices), 1);
            }
        }
        let text = text.replace('#', &own.to_string()).replace('@', &(1 - own).to_string());
        let mut pieces = text.split("=> ");
        let kept = |piece: &str| format!("r = r * 3 + ({}", piece.replacen(';', ");", 1));
        pieces.next().unwrap_or_default().to_owned() + &pieces.map(kept).collect::<String>()
    }
}

impl Program {
    pub fn new(seed: u64) -> Program {
        let style = STYLES[seed as usize % STYLES.len()];
        let mut writer = Writer { random: Rng::with_seed(seed), style };
        let count = 2 + usize::from(writer.random.bool());
        let has_twins = writer.random.u8(..3) == 0;
        let mut bodies: Vec<String> = (0..count - usize::from(has_twins))
            .map(|_| {
                let statements = if count == 2 { writer.random.usize(1..4) } else { 1 + writer.random.usize(..4) / 3 };
                (0..statements).map(|_| writer.statement()).collect::<Vec<String>>().join("\n            ")
            })
            .collect();
        // Twins add their results up, so that nothing tells them apart.
        let keep = |number: usize| match number {
            0 if has_twins => "sum.addAndGet(1 << r % 7 * 2);".to_owned(),
            _ => format!("results[{number}] = r;"),
        };
        for (number, body) in bodies.iter_mut().enumerate() {
            *body = format!(
                "Runnable job{number} = () -> {{ int r = 0; try {{\n            {body}\n        }} \
                 catch (InterruptedException stopped) {{ r = 5; }} {} }};",
                keep(number)
            );
            *body = body.replacen("try {", "try { never();", 1);
        }
        let jobs = (0..count).map(|number| format!("new Thread(job{})", number.saturating_sub(usize::from(has_twins))));
        let (name, jobs) = (format!("G{seed}"), jobs.collect::<Vec<String>>().join(", "));
        let declared = if style == Style::Waits { "threads" } else { "Thread[] threads" };
        let java = format!(
            "import java.lang.invoke.VarHandle;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
public class {name} {{
    static class Node {{ final int value; int count; Node next; Node(int value) {{ this.value = value; }} }}
    static int p0, p1, p2;
    static volatile int v0, v1;
    static Thread[] threads;
    static void never() throws InterruptedException {{ }}
    public static void main(String[] args) throws Exception {{
        Object m0 = new Object(), m1 = new Object();
        AtomicInteger a0 = new AtomicInteger(), a1 = new AtomicInteger(), a2 = new AtomicInteger(), sum = new AtomicInteger();
        AtomicReference<Node> top = new AtomicReference<>();
        {}
        int[] results = new int[3];
        {}
        {declared} = new Thread[] {{ {jobs} }};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.print(\" \" + (sum.get() + 7 * results[0] + 1009 * results[1] + 100003 * results[2]));
        System.out.print(p0 + 10 * p1 + 100 * p2 + 1000 * (v0 + 3 * v1 + 9 * a0.get() + 81 * a1.get()));
    }}
}}
",
            if style == Style::Synchronisers {
                "var lock = new ReentrantLock(); var permits = new Semaphore(1); var latch = new CountDownLatch(1);
        var queue = new ArrayBlockingQueue<Integer>(1);"
            } else {
                ""
            },
            bodies.join("\n        "),
        );
        Program { name, java, style, has_twins }
    }
}
