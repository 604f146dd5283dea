import java.util.*;
import java.util.function.*;

/** Seeded generators, sorting, bit sets, arithmetic and the text of numbers. */
public class RandomNumbers {
    static final Random random = new Random(17);
    static boolean verbose;
    static int digest;

    /** Folds a result, or the kind of failure, into the digest. Any argument prints each one. */
    static void log(int operation, Supplier<Object> action) {
        String result;
        try {
            result = String.valueOf(action.get());
        } catch (RuntimeException e) {
            result = e.getClass().getName();
        }
        digest = 31 * digest + result.hashCode();
        if (verbose) System.out.println(operation + " " + result);
    }

    static void report(String name) {
        System.out.println(name + " " + digest);
        digest = 0;
    }

    public static void main(String[] args) {
        verbose = args.length > 0;
        for (int i = 1; i < 200; i++) {
            int n = i;
            log(0,
                    ()
                            -> random.nextInt(n) + " " + random.nextInt(-n, n * n) + " " + random.nextLong(n) + " "
                            + random.nextLong(-5L << 60, 7L << 60) + " " + random.nextInt(Integer.MAX_VALUE - n)
                            + random.nextBoolean());
            log(1,
                    ()
                            -> random.nextDouble() + " " + random.nextFloat() + " " + random.nextDouble(n) + " "
                            + random.nextFloat(-1, n) + " " + random.nextLong());
            log(2, () -> {
                byte[] bytes = new byte[n % 11];
                random.nextBytes(bytes);
                return Arrays.toString(bytes) + String.format("%.9f", random.nextGaussian());
            });
        }
        report("Random");
        for (int size : new int[] {0, 1, 2, 7, 30, 128, 129, 700, 5000}) {
            int[] ints = new int[size];
            long[] longs = new long[size];
            double[] doubles = new double[size];
            char[] chars = new char[size];
            String[] words = new String[size];
            for (int i = 0; i < size; i++) {
                ints[i] = random.nextInt() >> size % 29;
                longs[i] = random.nextLong();
                doubles[i] = i % 9 == 0 ? -0.0 : i % 31 == 1 ? Double.NaN : random.nextInt(9) - 4.0;
                chars[i] = (char) random.nextInt();
                words[i] = Integer.toString(ints[i], 36);
            }
            Arrays.sort(ints, size / 9, size);
            Arrays.sort(longs);
            Arrays.sort(doubles);
            Arrays.sort(chars);
            Arrays.sort(words, Comparator.comparing(String::length));
            log(size,
                    ()
                            -> Arrays.deepHashCode(new Object[] {ints, longs, doubles, chars, words}) + " "
                            + Arrays.binarySearch(doubles, 2.0) + Arrays.binarySearch(longs, 5));
        }
        report("Arrays");
        BitSet bits = new BitSet();
        for (int i = 0; i < 400; i++) {
            int a = random.nextInt(300) - 1;
            int b = random.nextInt(300);
            int operation = random.nextInt(7);
            log(operation, () -> {
                switch (operation) {
                    case 0 -> bits.set(a);
                    case 1 -> bits.clear(a, b);
                    case 2 -> bits.flip(a, b);
                    case 3 -> bits.xor(bits.get(a, b));
                    case 4 -> bits.set(a, b);
                    case 5 -> bits.andNot(BitSet.valueOf(bits.get(a, b).toByteArray()));
                    default -> bits.flip(b);
                }
                return bits + " " + bits.cardinality() + " " + bits.length() + " " + bits.hashCode() + " "
                        + bits.previousSetBit(a) + " " + bits.previousClearBit(b) + " " + bits.nextClearBit(b) + " "
                        + bits.nextSetBit(a);
            });
        }
        report("BitSet");
        for (int i = 0; i < 300; i++) {
            double x = (random.nextDouble() - 0.3) * Math.scalb(1.0, random.nextInt(70) - 35);
            long n = random.nextLong() >> random.nextInt(64);
            log(0,
                    ()
                            -> x + " " + Double.parseDouble(String.valueOf(x)) + " " + Double.toHexString(x) + " "
                            + Math.round(x) + " " + Math.rint(x) + " " + (double) (float) x + " " + Math.floor(x));
            log(1,
                    ()
                            -> String.format("%.2f|%10.3e|%,.1f|%g|%+08.0f|%(d|%,15d|%x|%-12o|", x, x, x, x, x, n, n, n,
                                    (int) n));
            log(2,
                    ()
                            -> Long.toString(n, 7) + " " + Long.toUnsignedString(n) + " " + Long.reverse(n) + " "
                            + Long.highestOneBit(n) + " " + Math.floorMod(n, 7) + " " + Math.multiplyHigh(n, n) + " "
                            + Integer.parseInt("" + n));
        }
        report("numbers");
    }
}
