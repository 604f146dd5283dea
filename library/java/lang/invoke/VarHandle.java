package java.lang.invoke;

import java.util.List;
import jfence.internal.Support;
import jfence.internal.Vm;

/**
 * Reads, writes and updates a field or an array element, in a chosen access mode.
 *
 * <p>The compiler turns each native method here into the access that it names. It resolves a handle
 * in a static final field by itself, and asks any other where its variable is, through the four
 * package-private methods.
 */
public final class VarHandle {
    /** The receiver's class, the static field's class, or the array's class. */
    private final Class<?> holder;
    private final String name;
    private final Class<?> type;
    /** 0 for a static field, 1 for an instance field, 2 for an array element. */
    private final int coordinates;
    private final long fieldOffset;
    private final boolean readOnly;

    VarHandle(Class<?> holder, String name, Class<?> type, int coordinates, long fieldOffset, boolean readOnly) {
        this.holder = holder;
        this.name = name;
        this.type = type;
        this.coordinates = coordinates;
        this.fieldOffset = fieldOffset;
        this.readOnly = readOnly;
    }

    public final native Object get(Object... args);
    public final native Object getOpaque(Object... args);
    public final native Object getAcquire(Object... args);
    public final native Object getVolatile(Object... args);
    public final native void set(Object... args);
    public final native void setOpaque(Object... args);
    public final native void setRelease(Object... args);
    public final native void setVolatile(Object... args);
    public final native boolean compareAndSet(Object... args);
    public final native boolean weakCompareAndSet(Object... args);
    public final native boolean weakCompareAndSetPlain(Object... args);
    public final native boolean weakCompareAndSetAcquire(Object... args);
    public final native boolean weakCompareAndSetRelease(Object... args);
    public final native Object compareAndExchange(Object... args);
    public final native Object compareAndExchangeAcquire(Object... args);
    public final native Object compareAndExchangeRelease(Object... args);
    public final native Object getAndSet(Object... args);
    public final native Object getAndSetAcquire(Object... args);
    public final native Object getAndSetRelease(Object... args);
    public final native Object getAndAdd(Object... args);
    public final native Object getAndAddAcquire(Object... args);
    public final native Object getAndAddRelease(Object... args);
    public final native Object getAndBitwiseOr(Object... args);
    public final native Object getAndBitwiseOrAcquire(Object... args);
    public final native Object getAndBitwiseOrRelease(Object... args);
    public final native Object getAndBitwiseAnd(Object... args);
    public final native Object getAndBitwiseAndAcquire(Object... args);
    public final native Object getAndBitwiseAndRelease(Object... args);
    public final native Object getAndBitwiseXor(Object... args);
    public final native Object getAndBitwiseXorAcquire(Object... args);
    public final native Object getAndBitwiseXorRelease(Object... args);
    public static native void fullFence();
    public static native void acquireFence();
    public static native void releaseFence();
    public static native void loadLoadFence();
    public static native void storeStoreFence();

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.<Class<?>>of(holder, int.class).subList(0, coordinates);
    }

    public String toString() {
        return "VarHandle[varType=" + type.getName() + ", coord=" + coordinateTypes() + "]";
    }

    char typeCode() {
        return Vm.typeCode(type);
    }

    Object base(Object receiver) {
        return coordinates == 0 ? null : receiver;
    }

    long offset(Object receiver, int index, int coordinates, boolean writes) {
        if (writes && readOnly) throw new UnsupportedOperationException();
        if (coordinates != this.coordinates) throw wrongCoordinates(coordinates);
        if (coordinates == 0) {
            Vm.initialise(holder);
            return fieldOffset;
        }
        if (receiver.getClass() != holder) holder.cast(receiver);
        if (coordinates == 1) return fieldOffset;
        int length = Vm.arrayLength(receiver);
        if (index < 0 || index >= length) throw (RuntimeException) Support.indexOutOfBounds(index, length);
        return Vm.elementOffset(receiver, index);
    }

    void checkValue(Object receiver, Object value) {
        if (value == null) return;
        if (type != Object.class) type.cast(value);
        if (coordinates == 2 && receiver.getClass() != holder
                && !receiver.getClass().getComponentType().isInstance(value))
            throw new ArrayStoreException();
    }

    private RuntimeException wrongCoordinates(int given) {
        String variable = name == null ? "an element of " + holder.getSimpleName() : holder.getName() + "." + name;
        return new WrongMethodTypeException(
                "a handle for " + variable + " takes " + coordinates + " coordinates, not " + given);
    }
}
