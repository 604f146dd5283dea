/** What Cranelift would get wrong if Java were handed to it as it stands. */
public class Lowering {
    static volatile boolean ready;
    static volatile int signal;
    static int plain;
    static final java.lang.invoke.VarHandle WORD;
    int word;

    static {
        try {
            WORD = java.lang.invoke.MethodHandles.lookup().findVarHandle(Lowering.class, "word", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static String divide(int a, int b, long c, long d) {
        return a / b + " " + a % b + " " + c / d + " " + c % d;
    }

    static int quotient(int a, int b) {
        return a / b;
    }

    static String convert(double value) {
        return (int) value + " " + (long) value + " " + (int) (char) value + " " + (byte) (float) value;
    }

    /** The length must not be read before the test. */
    static int lengths(int[] array, int times) {
        int sum = 0;
        for (int i = 0; i < times; i++) {
            if (array != null) sum += array.length;
        }
        return sum;
    }

    /** The upper half of the expected value's register is not zero. */
    static boolean swap(Lowering holder, long expected) {
        return WORD.compareAndSet(holder, (int) expected, -7);
    }

    /** More arguments than there are registers, all live across a call that throws. */
    static double many(int a, long b, double c, int d, long e, float f, int g, long h, double i, int j, long k,
            int l, long m, double n, double o, double p, double q, double r, double s, double t) {
        try {
            return quotient(a, d);
        } catch (ArithmeticException thrown) {
            return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(divide(Integer.MIN_VALUE, -1, Long.MIN_VALUE, -1));
        System.out.println(divide(-7, 2, 7, -2));
        for (double value : new double[] {Double.NaN, 1e30, -1e30, -1.9, 300.5}) System.out.println(convert(value));
        System.out.println(lengths(null, 500) + " " + lengths(new int[3], 500));
        System.out.println(5.5 % args.length + " " + -5.5f % (args.length + 2));

        Lowering holder = new Lowering();
        holder.word = -5;
        System.out.println(swap(holder, 0x1234_5678_ffff_fffbL) + " " + holder.word);

        double sum = 0;
        for (int i = 0; i < 300; i++) sum += many(i, 2, 3, i & 1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20);
        System.out.println(sum);

        // Neither load may leave its loop, and neither of two equal stores may be dropped.
        Thread spinner = new Thread(() -> {
            while (!ready) {}
            System.out.println(plain);
            while ((int) WORD.getOpaque(holder) != 1) {}
            signal = 1;
            while (signal == 1) Thread.onSpinWait();
            signal = 1;
        });
        spinner.start();
        Thread.sleep(20);
        plain = 42;
        ready = true;
        Thread.sleep(20);
        WORD.setOpaque(holder, 1);
        while (signal != 1) Thread.yield();
        signal = 2;
        spinner.join();
        System.out.println(signal);
    }
}
