package jdk.internal.misc;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jfence.internal.Any;
import jfence.internal.Pieces;
import jfence.internal.Support;
import jfence.internal.Vm;

/** The accesses and fences are not here: each becomes an instruction of the IR. */
final class UnsafePatch {
    static void registerNatives() {}

    static long objectFieldOffset0(Unsafe self, Field field) {
        if (Modifier.isStatic(field.getModifiers())) throw new IllegalArgumentException();
        return Vm.fieldOffset(field.getDeclaringClass(), field.getName());
    }

    static long objectFieldOffset1(Unsafe self, Class<?> holder, String name) {
        if (Vm.fieldFlags(holder, name) != -1) return Vm.fieldOffset(holder, name);
        if (!Vm.isPlatform(holder)) throw new InternalError(name);
        throw Support.unsupported("the field " + holder.getName() + "." + name);
    }

    static long staticFieldOffset0(Unsafe self, Field field) {
        if (!Modifier.isStatic(field.getModifiers())) throw new IllegalArgumentException();
        return Vm.fieldOffset(field.getDeclaringClass(), field.getName());
    }

    static Object staticFieldBase0(Unsafe self, Field field) {
        return null;
    }

    static int arrayBaseOffset0(Unsafe self, Class<?> arrayClass) {
        return offsetOf(arrayClass, 0);
    }

    static int arrayIndexScale0(Unsafe self, Class<?> arrayClass) {
        return offsetOf(arrayClass, 1) - offsetOf(arrayClass, 0);
    }

    private static int offsetOf(Class<?> arrayClass, int index) {
        if (!arrayClass.isArray()) throw new IllegalArgumentException(arrayClass + " is not an array class");
        return (int) Vm.elementOffset(Vm.newArray(arrayClass, 2), index);
    }

    static int getLoadAverage0(Unsafe self, double[] averages, int count) {
        return -1;
    }

    /** Callers go on to initialise the class, which does no harm if that is done. */
    static boolean shouldBeInitialized0(Unsafe self, Class<?> type) {
        return true;
    }

    static void ensureClassInitialized0(Unsafe self, Class<?> type) {
        Vm.initialise(type);
    }

    static Object allocateInstance(Unsafe self, Class<?> type) throws InstantiationException {
        if (Modifier.isAbstract(type.getModifiers()) || type == Class.class)
            throw new InstantiationException(type.getName());
        Vm.initialise(type);
        return Vm.allocate(type);
    }

    static void throwException(Unsafe self, Throwable thrown) throws Throwable {
        throw thrown;
    }

    static Class<?> defineClass0(Unsafe self, String name, byte[] bytes, int start, int count, Any loader, Any domain) {
        throw Support.unsupported("defining a class as the program runs");
    }

    /** An absolute time is in milliseconds. A relative one is in nanoseconds, and 0 means no limit. */
    static void park(Unsafe self, boolean isAbsolute, long time) {
        long nanos =
                isAbsolute ? Math.min(time - Vm.currentTimeMillis(), Long.MAX_VALUE / 1_000_000) * 1_000_000 : time;
        Vm.park(!isAbsolute && time == 0 ? Vm.FOREVER : time < 0 || nanos < 0 ? 0 : nanos);
    }

    static void unpark(Unsafe self, Object thread) {
        if (thread != null) Vm.unpark((Thread) thread);
    }

    /** Each block starts with its size, which a reallocation needs. */
    private static final int HEADER = 16;

    static long allocateMemory0(Unsafe self, long bytes) {
        long block = Vm.allocateMemory(bytes + HEADER);
        if (block == 0) return 0;
        self.putLong(block, bytes);
        return block + HEADER;
    }

    static long reallocateMemory0(Unsafe self, long address, long bytes) {
        long moved = allocateMemory0(self, bytes);
        if (moved == 0) return 0;
        copyMemory0(self, null, address, null, moved, Math.min(bytes, self.getLong(address - HEADER)));
        freeMemory0(self, address);
        return moved;
    }

    static void freeMemory0(Unsafe self, long address) {
        Vm.freeMemory(address - HEADER);
    }

    static void setMemory0(Unsafe self, Object base, long offset, long bytes, byte value) {
        long done = 0;
        // The checker would take each wide store for a variable.
        for (; done + 8 <= bytes && !Vm.isExploring(); done += 8)
            self.putLong(base, offset + done, (value & 0xFFL) * 0x0101010101010101L);
        for (; done < bytes; done++) self.putByte(base, offset + done, value);
    }

    static void copyMemory0(Unsafe self, Object from, long source, Object to, long target, long bytes) {
        int step = ((source | target | bytes) & 3) != 0 || Vm.isExploring() ? 1 : (bytes & 7) != 0 ? 4 : 8;
        copy(from, source, to, target, bytes, step, false);
    }

    static void copySwapMemory0(Unsafe self, Object from, long source, Object to, long target, long bytes, long size) {
        copy(from, source, to, target, bytes, (int) size, true);
    }

    private static void copy(Object from, long source, Object to, long target, long bytes, int step, boolean swaps) {
        boolean backwards = from == to && source < target;
        for (long done = 0; done < bytes; done += step) {
            long at = backwards ? bytes - step - done : done;
            long bits = Pieces.get(from, source + at, step);
            Pieces.put(to, target + at, step, swaps ? Long.reverseBytes(bits) >>> 64 - step * 8 : bits);
        }
    }
}
