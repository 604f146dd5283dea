import java.lang.invoke.*;
import java.util.Arrays;

/** Compare-and-set of variables that share a word, alone and in a race. */
public class Narrow {
    static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
    static final VarHandle SHORTS = MethodHandles.arrayElementVarHandle(short[].class);
    static final VarHandle CHARS = MethodHandles.arrayElementVarHandle(char[].class);
    static final VarHandle FLAGS = MethodHandles.arrayElementVarHandle(boolean[].class);
    static int guarded;

    public static void main(String[] args) throws Exception {
        byte[] bytes = {-1, 2, -128, 127, 5};
        for (int i = 0; i < bytes.length; i++) {
            byte old = bytes[i];
            System.out.println(BYTES.compareAndSet(bytes, i, (byte) (old + 1), (byte) 9) + " "
                + (byte) BYTES.compareAndExchange(bytes, i, old, (byte) ~old) + " "
                + (byte) BYTES.compareAndExchange(bytes, i, old, (byte) 9) + " " + Arrays.toString(bytes));
        }
        short[] shorts = {-1, Short.MIN_VALUE, 3};
        char[] chars = {0xffff, 0x8000, 3};
        for (int i = 0; i < 3; i++) {
            System.out.println((short) SHORTS.compareAndExchange(shorts, i, shorts[i], (short) -2) + " "
                + (int) (char) CHARS.compareAndExchange(chars, i, chars[i], (char) 0xfffe) + " "
                + SHORTS.compareAndSet(shorts, i, (short) 0xfe, (short) 0) + " " + Arrays.toString(shorts));
        }

        byte[] counters = new byte[4];
        boolean[] flags = new boolean[4];
        Thread[] threads = new Thread[4];
        for (int t = 0; t < threads.length; t++) {
            int own = t;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 5000 + own; i++) {
                    // Its neighbours change, but nobody else changes it.
                    if (!BYTES.compareAndSet(counters, own, (byte) i, (byte) (i + 1))) throw new AssertionError();
                    while (!FLAGS.compareAndSet(flags, 1, false, true)) Thread.yield();
                    guarded++;
                    FLAGS.setVolatile(flags, 1, false);
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(Arrays.toString(counters) + " " + guarded);
    }
}
