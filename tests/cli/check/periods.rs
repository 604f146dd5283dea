//! Programs with a periodic task that polls, which the explorer can finish only by leaving out the runs in vain.

use fastrand::Rng;

/// The task counts the latch down once it has seen `x`, and main then stops it.
pub fn program(seed: u64) -> (String, String) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let done = pick(&[
        "latch.countDown();",
        "if (latch.getCount() > 0) { y = x; latch.countDown(); }",
        "if (y == 0) y = x; else latch.countDown();",
        "if (latch.getCount() > 0) { seen = data; latch.countDown(); }",
        "if (x == 2) latch.countDown();",
        "latch.countDown(); throw new IllegalStateException();",
    ]);
    let otherwise = pick(&["", "", "", "", "synchronized (latch) {}", "if (y == 0) y = 5;"]);
    let (how, delay) = (pick(&["scheduleWithFixedDelay", "scheduleAtFixedRate"]), pick(&["0", "5"]));
    let mut step = || {
        pick(&[
            "",
            "",
            "data = 1;",
            "x = 2;",
            "x = 1; x = 0;",
            "out += y;",
            "out += y; out += y;",
            "synchronized (latch) { out += y; }",
            "out += pool.getQueue().size();",
            "out += pool.getActiveCount(); out += pool.getActiveCount(); out += pool.getActiveCount();",
            "out += latch.await(1, TimeUnit.MINUTES);",
        ])
    };
    let (first, second) = (step(), step());
    let wait = pick(&["latch.await();", "latch.await();", "out += latch.await(1, TimeUnit.HOURS);"]);
    let stop = pick(&[
        "pool.shutdown();",
        "out += pool.shutdownNow().size();",
        "out += task.cancel(true); pool.shutdown();",
        "pool.shutdown(); out += pool.awaitTermination(1, TimeUnit.HOURS);",
    ]);
    let name = format!("P{seed}");
    let java = format!(
        "import java.util.concurrent.*;
        public class {name} {{
            static volatile int x, y;
            static int data, seen;
            public static void main(String[] args) throws Exception {{
                CountDownLatch latch = new CountDownLatch(1);
                ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
                Runnable poll = () -> {{ if (x != 0) {{ {done} }} else {{ {otherwise} }} }};
                Future<?> task = pool.{how}(poll, {delay}, 10, TimeUnit.MILLISECONDS);
                String out = \"\";
                {first}
                x = 1;
                {second}
                {wait}
                {stop}
                System.out.print(out + y);
            }}
        }}"
    );
    (name, java)
}
