import java.util.Arrays;

/** Loops that may run in vectors, and neighbours that must not, over many lengths, offsets and overlaps. */
public class Vectors {
    static void add(int[] a, int[] b, int from, int to) { for (int i = from; i < to; i++) a[i] += b[i] * 3 - (b[i] >> 2); }
    static void shifted(int[] a, int[] b, int by, int to) { for (int i = 0; i < to; i++) a[i + by] = b[i] ^ i; }
    static void stencil(double[] a, double[] b, int to) { for (int i = 1; i <= to; i++) a[i] = (b[i - 1] + b[i + 1]) / 2 - Math.sqrt(Math.abs(b[i])); }
    static void prefix(int[] a, int to) { for (int i = 1; i < to; i++) a[i] += a[i - 1]; }
    static void scale(float[] a, float k, int to) { for (int i = 0; i < to; i++) a[i] = -a[i] * k + 1; }
    static void mix(long[] a, int by, int to) { for (int i = 0; i < to; i++) a[i] = a[i] << by ^ a[i] >>> 7 ^ a[i] >> by; }
    static void bytes(byte[] a, byte[] b, int k, int to) { for (int i = 0; i < to; i++) a[i] = (byte) (b[i] + k ^ a[i]); }
    static void halves(byte[] a, int to) { for (int i = 0; i < to; i++) a[i] = (byte) ((a[i] + 200) >> 1); }
    static void chars(char[] a, int k, int to) { for (int i = 0; i < to; i++) a[i] = (char) (a[i] * k - 1); }
    static void narrowed(short[] a, int to) { for (int i = 0; i < to; i++) a[i] = (byte) (a[i] + 1); }
    static void flags(boolean[] a, boolean to, int end) { for (int i = 0; i < end; i++) a[i] = to; }

    static int sum(int[] a, int to) { int s = 5, x = 1; for (int i = 0; i < to; i++) { s = s + a[i] - i; x ^= a[i]; } return s * 31 + x; }
    static long wide(int[] a, int to) { long s = 7; for (int i = 0; i < to; i++) s += a[i] - (a[i] & 0xffL); return s; }
    static long longs(long[] a, int to) { long s = 0; for (int i = 0; i < to; i++) s -= a[i]; return s; }
    static int running(int[] a, int to) { int s = 0; for (int i = 0; i < to; i++) a[i] = s += a[i]; return s; }
    static int mixed(int[] a, int to) { int s = 0; for (int i = 0; i < to; i++) s = s + a[i] ^ i; return s; }
    static int narrowSum(byte[] a, int to) { int s = 0; for (int i = 0; i < to; i++) s += a[i]; return s; }
    static float floatSum(float[] a, int to) { float s = 0; for (int i = 0; i < to; i++) s += a[i]; return s; }

    static int find(char[] a, int c, int to) { for (int i = 0; i < to; i++) if (a[i] == c) return i; return -1; }
    static int skip(byte[] a, int c, int to) { int i = 0; while (i < to && a[i] == c) i++; return i; }
    static int differ(byte[] a, byte[] b, int to) { for (int i = 0; i < to; i++) if (a[i] != b[i]) return i; return -1; }
    static int signs(char[] a, short[] b, int to) { for (int i = 0; i < to; i++) if (a[i] != b[i]) return i; return -1; }
    static int above(int[] a, int k, int to) { for (int i = 0; i < to; i++) if (k < a[i]) return i; return -1; }
    static int clear(int[] a, int k, int to) { for (int i = 0; i < to; i++) { if (a[i] == k) return i; a[i] = 0; } return -1; }

    static final int[] TABLE = new int[300];
    static Object kept;

    /** The allocation's slow path comes between two uses of the vector that holds k. */
    static void aroundCalls(int[] a, int k, int rounds) {
        for (int round = 0; round < rounds; round++) {
            kept = new long[8];
            for (int i = 0; i < a.length; i++) a[i] += k;
        }
    }

    /** Only the exits keep the last load in bounds. */
    static int guarded(int[] a, int offset) {
        int i = 0;
        for (; i < 128; i++) {
            int v = a[i];
            if (v < 0 || v > 100 || v != offset || TABLE[i + offset] == 7) break;
        }
        return i;
    }

    static long state = 1;

    static int next() { return (int) ((state = state * 6364136223846793005L + 1) >>> 32); }

    public static void main(String[] args) {
        long[] sums = new long[24];
        for (int round = 0; round < 240; round++) {
            // The first rounds are long, so that the profile asks for several vectors at a time.
            int n = round < 40 ? 500 + round : round - 40, size = n + 4, at = n - 1 - (next() >>> 1) % Math.max(n / 8, 1);
            int[] a = new int[size], b = new int[size], rising = new int[size];
            long[] l = new long[size];
            double[] d = new double[size], e = new double[size];
            float[] f = new float[size];
            byte[] x = new byte[size], y = new byte[size], same = new byte[size];
            char[] c = new char[size], text = new char[size];
            short[] s = new short[size], twin = new short[size];
            boolean[] z = new boolean[size];
            for (int i = 0; i < size; i++) {
                f[i] = (float) (d[i] = (l[i] = (long) (a[i] = next()) * (b[i] = next())) / 1e9);
                s[i] = (short) (c[i] = (char) (x[i] = (byte) next()));
                twin[i] = (short) (text[i] = (char) (i == at ? 0x8000 : 'a'));
                same[i] = (byte) (i == at ? 0 : -3);
                rising[i] = i;
            }
            add(a, round % 3 == 0 ? a : b, round % 4, n);
            shifted(a, round % 2 == 0 ? a : b, round % 5, n);
            stencil(round % 3 == 0 ? d : e, d, n);
            prefix(b, n);
            scale(f, 1.1f, n);
            mix(l, round, n);
            bytes(y, x, round * 7, n);
            halves(x, n);
            chars(c, round * 999, n);
            narrowed(s, n);
            flags(z, true, n);
            byte[] other = same.clone();
            other[Math.max(at, 0)] ^= 64;
            int beyond = 0;
            try { add(a, b, 0, size + round % 2); } catch (ArrayIndexOutOfBoundsException failure) { beyond = 1; }
            long[] found = {
                Arrays.hashCode(a), Arrays.hashCode(b), Arrays.hashCode(l), Arrays.hashCode(d) + Arrays.hashCode(e), Arrays.hashCode(f),
                Arrays.hashCode(x) + Arrays.hashCode(y), Arrays.hashCode(c), Arrays.hashCode(s), Arrays.hashCode(z) + beyond,
                sum(a, n), wide(a, n), longs(l, n), running(b, n), mixed(a, n), narrowSum(x, n), Float.floatToIntBits(floatSum(f, n)),
                find(text, 0x8000, n), find(text, 0x10000 + 'a', n), skip(same, -3, n) + skip(same, round < 40 ? -3 : 253, n),
                differ(same, other, n), signs(text, twin, n), above(rising, at, n), clear(rising, at, n), Arrays.hashCode(rising)};
            for (int i = 0; i < sums.length; i++) sums[i] = sums[i] * 31 + found[i];
        }
        for (long sum : sums) System.out.println(sum);

        int[] fives = new int[128];
        for (int i = 0; i < 5; i++) aroundCalls(fives, 1, 1);
        int reached = 0;
        for (int round = 0; round < 200; round++) reached += guarded(fives, round < 100 ? 5 : round * 10_000_000);
        for (int i = 0; i < 30; i++) aroundCalls(fives, i, 2000);
        System.out.println(reached + " " + Arrays.hashCode(fives));
    }
}
