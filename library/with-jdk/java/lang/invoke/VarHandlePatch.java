package java.lang.invoke;

import java.nio.ByteBuffer;
import java.nio.ByteBufferPatch;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jfence.internal.Support;
import jfence.internal.Vm;

/**
 * Views of a {@code byte[]} or a {@code ByteBuffer} as wider elements. A view has two coordinates, and
 * its byte order for a name. The IR calls these methods wherever a handle may be one.
 */
final class VarHandlePatch {
    private static final String BIG = "big-endian", LITTLE = "little-endian";

    static VarHandle view(Class<?> holder, Class<?> arrayClass, ByteOrder order) {
        Class<?> type = arrayClass.getComponentType();
        if (type == null) throw new IllegalArgumentException("not an array: " + arrayClass);
        if ("CSIJFD".indexOf(Vm.typeCode(type)) < 0) throw new UnsupportedOperationException();
        int size = type == long.class || type == double.class ? 8 : type == int.class || type == float.class ? 4 : 2;
        return new VarHandle(
                holder, Objects.requireNonNull(order) == ByteOrder.BIG_ENDIAN ? BIG : LITTLE, type, 2, size, false);
    }

    private static boolean isView(VarHandle handle) {
        return handle.coordinates == 2 && handle.name != null;
    }

    static boolean isSwapped(VarHandle handle) {
        return handle.name == BIG && handle.coordinates == 2;
    }

    static Object baseOf(VarHandle handle, Object receiver) {
        return receiver instanceof ByteBuffer buffer ? ByteBufferPatch.baseOf(buffer) : handle.base(receiver);
    }

    static long offsetOf(VarHandle handle, Object receiver, int index, boolean writes, boolean isPlain) {
        if (!isView(handle)) return handle.offset(receiver, index, 2, writes);
        int size = (int) handle.fieldOffset;
        long offset;
        if (handle.holder.cast(receiver) instanceof ByteBuffer buffer) {
            if (writes && buffer.isReadOnly()) throw new ReadOnlyBufferException();
            offset = ByteBufferPatch.addressOf(buffer) + Objects.checkIndex(index, buffer.limit() - size + 1);
        } else {
            int length = ((byte[]) receiver).length - size + 1;
            if (index < 0 || index >= length) throw(RuntimeException) Support.indexOutOfBounds(index, length);
            offset = Vm.elementOffset(receiver, index);
        }
        if (!isPlain && offset % size != 0) throw new IllegalStateException("Misaligned access at index: " + index);
        return offset;
    }

    static char ordered(VarHandle handle, char value) {
        return isSwapped(handle) ? (char) (value << 8 | value >> 8) : value;
    }

    static short ordered(VarHandle handle, short value) {
        return (short) ordered(handle, (char) value);
    }

    static int ordered(VarHandle handle, int value) {
        return isSwapped(handle) ? Integer.reverseBytes(value) : value;
    }

    static long ordered(VarHandle handle, long value) {
        return isSwapped(handle) ? Long.reverseBytes(value) : value;
    }

    static float ordered(VarHandle handle, float value) {
        return Float.intBitsToFloat(ordered(handle, Float.floatToRawIntBits(value)));
    }

    static double ordered(VarHandle handle, double value) {
        return Double.longBitsToDouble(ordered(handle, Double.doubleToRawLongBits(value)));
    }

    /** A carry runs the wrong way through swapped bytes, so no instruction does this. */
    static int addSwapped(Object base, long offset, int step) {
        for (;;) {
            int old = Unsafe.getUnsafe().getIntVolatile(base, offset), value = Integer.reverseBytes(old);
            if (Unsafe.getUnsafe().compareAndSetInt(base, offset, old, Integer.reverseBytes(value + step)))
                return value;
        }
    }

    static long addSwapped(Object base, long offset, long step) {
        for (;;) {
            long old = Unsafe.getUnsafe().getLongVolatile(base, offset), value = Long.reverseBytes(old);
            if (Unsafe.getUnsafe().compareAndSetLong(base, offset, old, Long.reverseBytes(value + step))) return value;
        }
    }

    static VarHandle withInvokeBehavior(VarHandle self) {
        return self;
    }

    static boolean hasInvokeExactBehavior(VarHandle self) {
        return false;
    }

    /** The types of a call are not then checked more strictly. */
    static VarHandle withInvokeExactBehavior(VarHandle self) {
        return self;
    }
}
