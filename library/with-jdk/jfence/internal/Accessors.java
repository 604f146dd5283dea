package jfence.internal;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.FieldAccessor;
import jdk.internal.reflect.MethodAccessor;

/** What the JDK's {@code Field}, {@code Method} and {@code Constructor} leave to the machine. */
public final class Accessors {
    private Accessors() {}

    public static final class OfCall implements MethodAccessor, ConstructorAccessor {
        private final Executable target;
        private final Invoker invoker;

        public OfCall(Executable target, int member) {
            this.target = target;
            invoker = Invoker.of(target.getDeclaringClass(), member, false);
        }

        public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
            if (Modifier.isAbstract(target.getDeclaringClass().getModifiers())) throw new InstantiationException();
            Vm.initialise(target.getDeclaringClass());
            return call(null, arguments);
        }

        public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
            if (Modifier.isStatic(target.getModifiers()))
                Vm.initialise(target.getDeclaringClass());
            else if (!target.getDeclaringClass().isAssignableFrom(receiver.getClass()))
                throw new IllegalArgumentException("object is not an instance of declaring class");
            return call(receiver, arguments);
        }

        public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
            return invoke(receiver, arguments);
        }

        private Object call(Object receiver, Object[] given) throws InvocationTargetException {
            Class<?>[] types = target.getParameterTypes();
            if ((given == null ? 0 : given.length) != types.length)
                throw new IllegalArgumentException("wrong number of arguments");
            Object[] arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) {
                Object argument = given[i];
                if (!Types.accepts(types[i], argument)) throw new IllegalArgumentException("argument type mismatch");
                arguments[i] = Types.convert(argument, types[i]);
            }
            try {
                return invoker.invoke(receiver, arguments);
            } catch (Throwable thrown) {
                throw new InvocationTargetException(thrown);
            }
        }
    }

    public static final class OfField implements FieldAccessor {
        private final Field field;
        private final long offset;
        private final boolean isStatic, isVolatile, isReadOnly;

        /** With {@code override}, it may write a final field of an object that is not a record. */
        public OfField(Field field, boolean override) {
            int flags = field.getModifiers();
            this.field = field;
            offset = Vm.fieldOffset(field.getDeclaringClass(), field.getName());
            isStatic = Modifier.isStatic(flags);
            isVolatile = Modifier.isVolatile(flags);
            isReadOnly = Modifier.isFinal(flags) && (isStatic || !override || field.getDeclaringClass().isRecord());
        }

        private Object base(Object holder) {
            if (isStatic) {
                Vm.initialise(field.getDeclaringClass());
                return null;
            }
            if (field.getDeclaringClass().isAssignableFrom(holder.getClass())) return holder;
            throw new IllegalArgumentException(refusal(holder));
        }

        private String refusal(Object value) {
            return "Can not set " + (isStatic ? "static " : "")
                    + (Modifier.isFinal(field.getModifiers()) ? "final " : "") + field.getType().getName() + " field "
                    + field.getDeclaringClass().getName() + "." + field.getName() + " to "
                    + (value == null ? "null value" : value.getClass().getName());
        }

        public Object get(Object holder) {
            return load(base(holder), offset, Vm.typeCode(field.getType()), isVolatile);
        }

        public void set(Object holder, Object value) throws IllegalAccessException {
            Object base = base(holder);
            if (isReadOnly) throw new IllegalAccessException(refusal(value));
            if (!Types.accepts(field.getType(), value)) throw new IllegalArgumentException(refusal(value));
            store(base, offset, Vm.typeCode(field.getType()), isVolatile, Types.convert(value, field.getType()));
        }

        private Object getAs(Object holder, Class<?> type) {
            if (Types.widens(Vm.typeCode(field.getType()), Vm.typeCode(type))) return Types.convert(get(holder), type);
            throw new IllegalArgumentException("Attempt to get " + field.getType().getName() + " field \""
                    + field.getDeclaringClass().getName() + "." + field.getName()
                    + "\" with illegal data type conversion to " + type.getName());
        }

        private void setPrimitive(Object holder, Object value) throws IllegalAccessException {
            if (!field.getType().isPrimitive()) throw new IllegalArgumentException(refusal(value));
            set(holder, value);
        }

        public boolean getBoolean(Object holder) {
            return (Boolean) getAs(holder, boolean.class);
        }

        public byte getByte(Object holder) {
            return (Byte) getAs(holder, byte.class);
        }

        public char getChar(Object holder) {
            return (Character) getAs(holder, char.class);
        }

        public short getShort(Object holder) {
            return (Short) getAs(holder, short.class);
        }

        public int getInt(Object holder) {
            return (Integer) getAs(holder, int.class);
        }

        public long getLong(Object holder) {
            return (Long) getAs(holder, long.class);
        }

        public float getFloat(Object holder) {
            return (Float) getAs(holder, float.class);
        }

        public double getDouble(Object holder) {
            return (Double) getAs(holder, double.class);
        }

        public void setBoolean(Object holder, boolean value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setByte(Object holder, byte value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setChar(Object holder, char value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setShort(Object holder, short value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setInt(Object holder, int value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setLong(Object holder, long value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setFloat(Object holder, float value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }

        public void setDouble(Object holder, double value) throws IllegalAccessException {
            setPrimitive(holder, value);
        }
    }

    /** {@code code} is that of the variable's type. */
    public static Object load(Object base, long at, char code, boolean isVolatile) {
        Unsafe memory = Unsafe.getUnsafe();
        switch (code) {
            case 'Z': return isVolatile ? memory.getBooleanVolatile(base, at) : memory.getBoolean(base, at);
            case 'B': return isVolatile ? memory.getByteVolatile(base, at) : memory.getByte(base, at);
            case 'C': return isVolatile ? memory.getCharVolatile(base, at) : memory.getChar(base, at);
            case 'S': return isVolatile ? memory.getShortVolatile(base, at) : memory.getShort(base, at);
            case 'I': return isVolatile ? memory.getIntVolatile(base, at) : memory.getInt(base, at);
            case 'J': return isVolatile ? memory.getLongVolatile(base, at) : memory.getLong(base, at);
            case 'F': return isVolatile ? memory.getFloatVolatile(base, at) : memory.getFloat(base, at);
            case 'D': return isVolatile ? memory.getDoubleVolatile(base, at) : memory.getDouble(base, at);
            default: return isVolatile ? memory.getReferenceVolatile(base, at) : memory.getReference(base, at);
        }
    }

    public static void store(Object base, long at, char code, boolean isVolatile, Object value) {
        Unsafe memory = Unsafe.getUnsafe();
        if (isVolatile) {
            switch (code) {
                case 'Z' -> memory.putBooleanVolatile(base, at, (Boolean) value);
                case 'B' -> memory.putByteVolatile(base, at, (Byte) value);
                case 'C' -> memory.putCharVolatile(base, at, (Character) value);
                case 'S' -> memory.putShortVolatile(base, at, (Short) value);
                case 'I' -> memory.putIntVolatile(base, at, (Integer) value);
                case 'J' -> memory.putLongVolatile(base, at, (Long) value);
                case 'F' -> memory.putFloatVolatile(base, at, (Float) value);
                case 'D' -> memory.putDoubleVolatile(base, at, (Double) value);
                default -> memory.putReferenceVolatile(base, at, value);
            }
            return;
        }
        switch (code) {
            case 'Z' -> memory.putBoolean(base, at, (Boolean) value);
            case 'B' -> memory.putByte(base, at, (Byte) value);
            case 'C' -> memory.putChar(base, at, (Character) value);
            case 'S' -> memory.putShort(base, at, (Short) value);
            case 'I' -> memory.putInt(base, at, (Integer) value);
            case 'J' -> memory.putLong(base, at, (Long) value);
            case 'F' -> memory.putFloat(base, at, (Float) value);
            case 'D' -> memory.putDouble(base, at, (Double) value);
            default -> memory.putReference(base, at, value);
        }
    }
}
