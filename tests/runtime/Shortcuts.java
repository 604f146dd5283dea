import java.util.Arrays;

/** Handlers that ignore their exceptions, and copies of every short length and overlap. */
public class Shortcuts {
    static final Object LOCK = new Object();
    static int finallies;

    static class Box { int value = 7; }

    static int at(int[] a, int i) { return a[i]; }
    static synchronized int locked(int a, int b) { return a / b; }

    static long handlers(int i, int[] a, Box box, Object o) {
        long r = 0;
        try { r += 100 / (i % 3); r += 1000L % (i % 5); } catch (ArithmeticException e) { r = r * 2 + 1; }
        try { r += at(a, i % 7 - 2); } catch (IndexOutOfBoundsException e) { r += 3; } catch (NullPointerException e) { r += 5; }
        try { r += box.value; } catch (Throwable e) { r ^= 11; }
        try { r += ((String) o).length(); } catch (ClassCastException e) { r += 13; } catch (RuntimeException e) { r += e.getClass().getName().length(); }
        try {
            try { r += locked(i, i & 1); } finally { finallies++; }
        } catch (ArithmeticException e) { r += 17; }
        try {
            synchronized (LOCK) { r += a[i % 9]; }
        } catch (ArrayIndexOutOfBoundsException | NullPointerException e) { r += Thread.holdsLock(LOCK) ? 1000 : 19; }
        try { r += 5 / (i % 4) + box.value; } catch (RuntimeException e) { r += e instanceof ArithmeticException ? 23 : 29; }
        try { r += 5 / (i % 6); } catch (RuntimeException e) { boolean is = e instanceof ArithmeticException; if (is) r += 31; r += is ? 1 : 0; }
        Exception kept = null;
        try { r += 5 / (i % 8); } catch (ArithmeticException e) { if (i % 16 == 0) kept = e; }
        for (int k = 0; ; k++) {
            try { r += a[k]; } catch (ArrayIndexOutOfBoundsException e) { break; } catch (NullPointerException e) { r--; break; }
        }
        return kept == null ? r : r + kept.getClass().getName().length();
    }

    static int bytes(byte[] a, int from, int to, int n) { byte[] c = a.clone(); System.arraycopy(c, from, c, to, n); return Arrays.hashCode(c); }
    static int chars(char[] a, int from, int to, int n) { char[] c = a.clone(); System.arraycopy(c, from, c, to, n); return Arrays.hashCode(c); }
    static int ints(int[] a, int from, int to, int n) { int[] c = a.clone(); System.arraycopy(c, from, c, to, n); return Arrays.hashCode(c); }
    static int longs(long[] a, int from, int to, int n) { long[] c = a.clone(); System.arraycopy(c, from, c, to, n); return Arrays.hashCode(c); }
    static int objects(Object[] a, int from, int to, int n) { Object[] c = a.clone(); System.arraycopy(c, from, c, to, n); return Arrays.hashCode(c); }

    static int constants(char[] a) {
        char[] c = new char[90];
        System.arraycopy(a, 1, c, 0, 0);
        System.arraycopy(a, 1, c, 1, 1);
        System.arraycopy(a, 2, c, 3, 3);
        System.arraycopy(a, 3, c, 7, 15);
        System.arraycopy(a, 4, c, 23, 32);
        System.arraycopy(a, 5, c, 56, 33);
        return Arrays.hashCode(c);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3000; i++) {
            Object o = i % 3 == 0 ? "text" : i % 11 == 0 ? null : (Object) i;
            sum = sum * 31 + handlers(i, i % 13 == 0 ? null : new int[] {1, 2, 3}, i % 5 == 1 ? null : new Box(), o);
        }
        System.out.println(sum + " " + finallies);

        byte[] b = new byte[80];
        char[] c = new char[80];
        int[] n = new int[80];
        long[] l = new long[80];
        Integer[] o = new Integer[80];
        for (int i = 0; i < 80; i++) l[i] = -(o[i] = n[i] = c[i] = (char) (b[i] = (byte) (i * 37 + 1))) * 0x100000001L;
        int[] sums = new int[7];
        for (int count = 0; count <= 70; count++) {
            for (int shift = 0; shift < 9; shift++) {
                int[] found = {
                    bytes(b, 4, shift, count), chars(c, 4, shift, count), ints(n, 4, shift, count), longs(l, 4, shift, count),
                    objects(o, 4, shift, count), constants(c), Arrays.hashCode(Arrays.copyOf(o, count).clone())};
                for (int i = 0; i < sums.length; i++) sums[i] = sums[i] * 33 + found[i];
            }
        }
        System.out.println(Arrays.toString(sums) + " " + o.clone().getClass().getSimpleName());
    }
}
