package java.util.concurrent;

import java.time.Duration;

/** A unit of time. Conversions truncate, and stop at the ends of the range of long. */
public enum TimeUnit {
    NANOSECONDS(1),
    MICROSECONDS(1_000),
    MILLISECONDS(1_000_000),
    SECONDS(1_000_000_000),
    MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L),
    DAYS(86_400_000_000_000L);

    private final long nanos;
    TimeUnit(long nanos) {
        this.nanos = nanos;
    }

    public long convert(long amount, TimeUnit from) {
        if (from.nanos <= nanos) return amount / (nanos / from.nanos);
        long factor = from.nanos / nanos;
        long most = Long.MAX_VALUE / factor;
        return amount > most ? Long.MAX_VALUE : amount < -most ? Long.MIN_VALUE : amount * factor;
    }

    public long convert(Duration time) {
        int borrowed = time.isNegative() && time.getNano() > 0 ? 1 : 0;
        long rest = convert(time.getNano() - borrowed * 1_000_000_000L, NANOSECONDS);
        long whole = convert(time.getSeconds() + borrowed, SECONDS), sum = whole + rest;
        return time.isNegative() ? (sum > 0 ? Long.MIN_VALUE : sum) : (sum < 0 ? Long.MAX_VALUE : sum);
    }

    public long toNanos(long amount) {
        return NANOSECONDS.convert(amount, this);
    }

    public long toMicros(long amount) {
        return MICROSECONDS.convert(amount, this);
    }

    public long toMillis(long amount) {
        return MILLISECONDS.convert(amount, this);
    }

    public long toSeconds(long amount) {
        return SECONDS.convert(amount, this);
    }

    public long toMinutes(long amount) {
        return MINUTES.convert(amount, this);
    }

    public long toHours(long amount) {
        return HOURS.convert(amount, this);
    }

    public long toDays(long amount) {
        return DAYS.convert(amount, this);
    }

    public void sleep(long amount) throws InterruptedException {
        if (amount > 0) Thread.sleep(toMillis(amount), oddNanos(amount));
    }

    public void timedJoin(Thread thread, long amount) throws InterruptedException {
        if (amount > 0) thread.join(toMillis(amount), oddNanos(amount));
    }

    public void timedWait(Object monitor, long amount) throws InterruptedException {
        if (amount > 0) monitor.wait(toMillis(amount), oddNanos(amount));
    }

    private int oddNanos(long amount) {
        return (int) (toNanos(amount) % 1_000_000);
    }
}
