package jfence.internal;

import jdk.internal.misc.Unsafe;

/**
 * For the model checker, whose variables are whole elements: a plain access that covers several, or
 * part of one. The byte order is little-endian, and {@code held} is the size of an element.
 */
public final class Pieces {
    private Pieces() {}

    /** The bits of a value of this size, as the checker holds them. */
    static long load(Object base, long offset, int held, int size, boolean isSigned) {
        long bits = 0;
        for (long at = offset - offset % held; at < offset + size; at += held) {
            int shift = (int) (at - offset) * 8;
            long element = get(base, at, held) & mask(held);
            bits |= shift < 0 ? element >>> -shift : element << shift;
        }
        return isSigned ? (bits << 64 - size * 8 >> 64 - size * 8) & mask(4) : bits & mask(size);
    }

    static void store(Object base, long offset, int held, int size, long bits) {
        for (long at = offset - offset % held; at < offset + size; at += held) {
            int shift = (int) (at - offset) * 8;
            long covered = (shift < 0 ? mask(size) << -shift : mask(size) >>> shift) & mask(held);
            long element = (shift < 0 ? bits << -shift : bits >>> shift) & covered;
            put(base, at, held, covered == mask(held) ? element : element | get(base, at, held) & ~covered);
        }
    }

    private static long mask(int size) {
        return -1L >>> 64 - size * 8;
    }

    public static long get(Object base, long at, int size) {
        Unsafe memory = Unsafe.getUnsafe();
        if (size == 1) return memory.getByte(base, at);
        return size == 2 ? memory.getShort(base, at) : size == 4 ? memory.getInt(base, at) : memory.getLong(base, at);
    }

    public static void put(Object base, long at, int size, long bits) {
        Unsafe memory = Unsafe.getUnsafe();
        switch (size) {
            case 1 -> memory.putByte(base, at, (byte) bits);
            case 2 -> memory.putShort(base, at, (short) bits);
            case 4 -> memory.putInt(base, at, (int) bits);
            default -> memory.putLong(base, at, bits);
        }
    }
}
