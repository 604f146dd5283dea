package java.util.zip;

/** Every named time zone has a checksum. */
final class CRC32Patch {
    private static final int REVERSED_POLYNOMIAL = 0xEDB88320;

    static int update(int crc, int octet) {
        int bits = ~crc ^ (octet & 0xFF);
        for (int i = 0; i < 8; i++) bits = (bits >>> 1) ^ (REVERSED_POLYNOMIAL & -(bits & 1));
        return ~bits;
    }

    static int updateBytes0(int crc, byte[] bytes, int start, int count) {
        for (int i = start; i < start + count; i++) crc = update(crc, bytes[i]);
        return crc;
    }

    /** It would load the native library. */
    static void initialiseClass() {}
}
