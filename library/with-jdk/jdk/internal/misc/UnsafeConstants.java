package jdk.internal.misc;

/** A JVM fills these in. They hold for every CPU that jfence runs on. */
final class UnsafeConstants {
    static final int ADDRESS_SIZE0 = 8, PAGE_SIZE = 4096, DATA_CACHE_LINE_FLUSH_SIZE = 0;
    static final boolean BIG_ENDIAN = false, UNALIGNED_ACCESS = true;
}
