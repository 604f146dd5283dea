import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.nio.*;
import java.util.*;
import sun.misc.Unsafe;

public class Handles {
    static int counter = 3;
    long wide = 1L << 40;

    static long add(long one, int other) {
        return one + other;
    }

    interface Attempt {
        Object run() throws Throwable;
    }

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Throwable e) {
            System.out.println(e.getClass().getName());
        }
    }

    static void methods() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle add = lookup.findStatic(Handles.class, "add", methodType(long.class, long.class, int.class));
        MethodHandle length = lookup.findVirtual(CharSequence.class, "length", methodType(int.class));
        show(() -> lookup.lookupClass() + " " + add + " " + (long) add.invokeExact(4L, 5));
        show(() -> (long) add.invokeExact(4, 5));
        show(() -> add.invoke(4, (short) 5) + " " + add.invokeWithArguments(List.of(1, 'a')));
        show(() -> add.invoke("4", 5));
        show(() -> (int) length.bindTo("four").invokeExact());
        show(() -> MethodHandles.filterArguments(MethodHandles.insertArguments(add, 0, 10L), 0, length).invoke("abc"));
        show(() -> MethodHandles.dropArguments(MethodHandles.constant(char.class, 'c'), 0, int.class).invoke(1));
        show(() -> add.asSpreader(Object[].class, 2).invoke(new Object[] {1L, 2}));
        show(() -> lookup.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, "b"));
        show(() -> lookup.findConstructor(StringBuilder.class, methodType(void.class, String.class)).invoke("made"));
        show(() -> lookup.findVirtual(String.class, "absent", methodType(void.class)));
        lookup.findStaticSetter(Handles.class, "counter", int.class).invokeExact(8);
        show(() -> counter + " " + lookup.findGetter(Handles.class, "wide", long.class).invoke(new Handles()));
        MethodHandle parse = lookup.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        MethodHandle fallback = MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0, Exception.class);
        show(() -> MethodHandles.catchException(parse, NumberFormatException.class, fallback).invoke("x"));
        MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, 1));
        MethodHandle current = site.dynamicInvoker();
        site.setTarget(MethodHandles.constant(int.class, 2));
        show(() -> (int) current.invokeExact());
    }

    static void views() {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            VarHandle shorts = MethodHandles.byteArrayViewVarHandle(short[].class, order);
            VarHandle doubles = MethodHandles.byteArrayViewVarHandle(double[].class, order);
            byte[] bytes = new byte[11];
            shorts.set(bytes, 1, (short) -2);
            doubles.set(bytes, 3, 1.5);
            show(() -> Arrays.toString(bytes) + (short) shorts.get(bytes, 2) + " " + (double) doubles.get(bytes, 3));
            show(() -> (short) shorts.get(bytes, 10));

            VarHandle ints = MethodHandles.byteBufferViewVarHandle(int[].class, order);
            ByteBuffer buffer = ByteBuffer.allocateDirect(16).order(order);
            buffer.putInt(4, 0xFF).putLong(8, 0x0102030405060708L);
            show(() -> (int) ints.getAndAdd(buffer, 4, 1) + " " + ints.compareAndSet(buffer, 4, 0x100, -3));
            show(() -> (int) ints.getAndBitwiseOr(buffer, 8, 0x70) + " " + (int) ints.getAcquire(buffer, 4));
            show(() -> buffer.getLong(8) + " " + buffer.get(4) + " " + buffer.getChar(6) + 0);
            show(() -> (int) ints.getVolatile(buffer, 2));
            show(() -> { ints.set(buffer.asReadOnlyBuffer(), 0, 1); return "set"; });
        }
        ByteBuffer heap = ByteBuffer.allocate(14).putFloat(2.5f).putLong(-9).putChar('z').flip();
        show(() -> heap.getFloat() + " " + heap.getLong() + " " + heap.slice().asCharBuffer());
    }

    static void unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe memory = (Unsafe) field.get(null);
        Handles made = (Handles) memory.allocateInstance(Handles.class);
        long wide = memory.objectFieldOffset(Handles.class.getDeclaredField("wide"));
        show(() -> memory.getAndAddLong(made, wide, 7) + " " + memory.compareAndSwapLong(made, wide, 7, 9) + " " + made.wide);
        Field shared = Handles.class.getDeclaredField("counter");
        show(() -> memory.getIntVolatile(memory.staticFieldBase(shared), memory.staticFieldOffset(shared)));

        long block = memory.allocateMemory(16);
        memory.setMemory(block, 16, (byte) 0x81);
        memory.putOrderedInt(null, block + 4, 5);
        memory.putByte(block + 5, (byte) 1);
        long larger = memory.reallocateMemory(block, 32);
        int[] copy = new int[2];
        memory.copyMemory(null, larger, copy, Unsafe.ARRAY_INT_BASE_OFFSET, 8);
        show(() -> memory.getShort(larger) + " " + (int) memory.getChar(larger) + Arrays.toString(copy));
        show(() -> memory.getByte(copy, (long) Unsafe.ARRAY_INT_BASE_OFFSET + Unsafe.ARRAY_INT_INDEX_SCALE + 1));
        memory.freeMemory(larger);
    }

    public static void main(String[] args) throws Throwable {
        methods();
        views();
        unsafe();
    }
}
