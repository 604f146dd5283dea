package java.time;

import java.io.Serializable;
import java.math.BigInteger;

/** A length of time: whole seconds, and then under a second more. */
public final class Duration implements Comparable<Duration>, Serializable {
    private static final long BILLION = 1_000_000_000;
    public static final Duration ZERO = new Duration(0, 0);

    private final long seconds;
    private final int nanos;

    private Duration(long seconds, int nanos) {
        this.seconds = seconds;
        this.nanos = nanos;
    }

    public static Duration ofDays(long amount) {
        return ofSeconds(Math.multiplyExact(amount, 86400L));
    }

    public static Duration ofHours(long amount) {
        return ofSeconds(Math.multiplyExact(amount, 3600L));
    }

    public static Duration ofMinutes(long amount) {
        return ofSeconds(Math.multiplyExact(amount, 60L));
    }

    public static Duration ofSeconds(long seconds) {
        return new Duration(seconds, 0);
    }

    public static Duration ofSeconds(long seconds, long nanos) {
        return new Duration(Math.addExact(seconds, Math.floorDiv(nanos, BILLION)), (int) Math.floorMod(nanos, BILLION));
    }

    public static Duration ofMillis(long millis) {
        return ofSeconds(millis / 1000, millis % 1000 * 1_000_000);
    }

    public static Duration ofNanos(long nanos) {
        return ofSeconds(0, nanos);
    }

    public long getSeconds() {
        return seconds;
    }

    public int getNano() {
        return nanos;
    }

    public boolean isZero() {
        return seconds == 0 && nanos == 0;
    }

    public boolean isNegative() {
        return seconds < 0;
    }

    public boolean isPositive() {
        return !isNegative() && !isZero();
    }

    public Duration plus(Duration other) {
        return ofSeconds(Math.addExact(seconds, other.seconds), nanos + other.nanos);
    }

    public Duration minus(Duration other) {
        return ofSeconds(Math.subtractExact(seconds, other.seconds), nanos - other.nanos);
    }

    public Duration plusDays(long amount) {
        return plus(ofDays(amount));
    }

    public Duration plusHours(long amount) {
        return plus(ofHours(amount));
    }

    public Duration plusMinutes(long amount) {
        return plus(ofMinutes(amount));
    }

    public Duration plusSeconds(long amount) {
        return plus(ofSeconds(amount));
    }

    public Duration plusMillis(long amount) {
        return plus(ofMillis(amount));
    }

    public Duration plusNanos(long amount) {
        return plus(ofNanos(amount));
    }

    public Duration minusDays(long amount) {
        return minus(ofDays(amount));
    }

    public Duration minusHours(long amount) {
        return minus(ofHours(amount));
    }

    public Duration minusMinutes(long amount) {
        return minus(ofMinutes(amount));
    }

    public Duration minusSeconds(long amount) {
        return minus(ofSeconds(amount));
    }

    public Duration minusMillis(long amount) {
        return minus(ofMillis(amount));
    }

    public Duration minusNanos(long amount) {
        return minus(ofNanos(amount));
    }

    public Duration negated() {
        return ZERO.minus(this);
    }

    public Duration abs() {
        return isNegative() ? negated() : this;
    }

    private BigInteger exactNanos() {
        return BigInteger.valueOf(seconds).multiply(BigInteger.valueOf(BILLION)).add(BigInteger.valueOf(nanos));
    }

    private static Duration ofNanos(BigInteger total) {
        BigInteger[] parts = total.divideAndRemainder(BigInteger.valueOf(BILLION));
        if (parts[0].bitLength() > 63) throw new ArithmeticException("Exceeds capacity of Duration: " + total);
        return ofSeconds(parts[0].longValue(), parts[1].longValue());
    }

    public Duration multipliedBy(long factor) {
        return ofNanos(exactNanos().multiply(BigInteger.valueOf(factor)));
    }

    public Duration dividedBy(long divisor) {
        if (divisor == 0) throw new ArithmeticException("Cannot divide by zero");
        return ofNanos(exactNanos().divide(BigInteger.valueOf(divisor)));
    }

    public long toDays() {
        return seconds / 86400;
    }

    public long toHours() {
        return seconds / 3600;
    }

    public long toMinutes() {
        return seconds / 60;
    }

    public long toSeconds() {
        return seconds;
    }

    public long toMillis() {
        return in(1000);
    }

    public long toNanos() {
        return in(BILLION);
    }

    /** Rounds towards zero. */
    private long in(long perSecond) {
        int borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(Math.multiplyExact(seconds + borrowed, perSecond),
                (nanos - borrowed * BILLION) / (BILLION / perSecond));
    }

    public long toDaysPart() {
        return toDays();
    }

    public int toHoursPart() {
        return (int) (toHours() % 24);
    }

    public int toMinutesPart() {
        return (int) (toMinutes() % 60);
    }

    public int toSecondsPart() {
        return (int) (seconds % 60);
    }

    public int toMillisPart() {
        return nanos / 1_000_000;
    }

    public int toNanosPart() {
        return nanos;
    }

    public int compareTo(Duration other) {
        return seconds != other.seconds ? Long.compare(seconds, other.seconds) : nanos - other.nanos;
    }

    public boolean equals(Object other) {
        return other instanceof Duration duration && compareTo(duration) == 0;
    }

    public int hashCode() {
        return Long.hashCode(seconds) + 51 * nanos;
    }

    /** As ISO 8601 has it, with a sign on each part. */
    public String toString() {
        boolean borrows = seconds < 0 && nanos > 0;
        long whole = borrows ? seconds + 1 : seconds;
        String text = "PT" + (whole / 3600 == 0 ? "" : whole / 3600 + "H")
                + (whole / 60 % 60 == 0 ? "" : whole / 60 % 60 + "M");
        if (whole % 60 == 0 && nanos == 0 && !isZero()) return text;
        String digits = Long.toString(BILLION + (borrows ? BILLION - nanos : nanos)).substring(1);
        while (digits.endsWith("0")) digits = digits.substring(0, digits.length() - 1);
        return text + (isNegative() ? "-" : "") + Math.abs(whole % 60) + (nanos == 0 ? "" : "." + digits) + "S";
    }
}
