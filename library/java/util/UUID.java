package java.util;

import java.io.Serializable;
import jfence.internal.Digits;
import jfence.internal.Vm;

/** A 128-bit identifier. Its random bits are not fit for secrets. */
public final class UUID implements Serializable, Comparable<UUID> {
    private final long high;
    private final long low;

    public UUID(long high, long low) {
        this.high = high;
        this.low = low;
    }

    public static UUID randomUUID() {
        return new UUID(Vm.randomSeed() & ~0xf000L | 0x4000, Vm.randomSeed() >>> 2 | Long.MIN_VALUE);
    }

    public static UUID fromString(String text) {
        String[] parts = text.split("-", -1);
        if (parts.length != 5 || text.length() > 36) throw new IllegalArgumentException("Invalid UUID string: " + text);
        return new UUID(field(parts[0], 32) << 32 | field(parts[1], 16) << 16 | field(parts[2], 16),
                field(parts[3], 16) << 48 | field(parts[4], 48));
    }

    private static long field(String digits, int bits) {
        return Long.parseLong(digits, 16) & (1L << bits) - 1;
    }

    public long getMostSignificantBits() {
        return high;
    }

    public long getLeastSignificantBits() {
        return low;
    }

    public int version() {
        return (int) high >> 12 & 15;
    }

    public int compareTo(UUID other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compare(low, other.low);
    }

    public boolean equals(Object other) {
        return other instanceof UUID that && high == that.high && low == that.low;
    }

    public int hashCode() {
        return Long.hashCode(high ^ low);
    }

    public String toString() {
        char[] text = new char[36];
        for (int digit = 0, at = 0; digit < 32; digit++) {
            if (digit >= 8 && digit <= 20 && digit % 4 == 0) text[at++] = '-';
            text[at++] = Digits.digit((int) ((digit < 16 ? high : low) << 4 * digit >>> 60));
        }
        return new String(text, true);
    }
}
