package java.lang;

import java.io.Serializable;
import java.util.Objects;
import jfence.internal.Flags;
import jfence.internal.Vm;

/** A type at run time. The machine makes these with every field zero, and runs no constructor. */
public final class Class<T> implements Serializable {
    /** The head of an enum's list of constants. Only the enum's initialiser writes it. */
    Enum<?> lastConstant;

    /** Threads may race to fill these in, with the same strings. */
    private String name, simpleName;

    private Class() {}

    public String getName() {
        if (Vm.isExploring()) return Vm.className(this);
        String known = name;
        return known != null ? known : (name = Vm.className(this));
    }

    public String getSimpleName() {
        String known = simpleName;
        if (known != null) return known;
        known = isArray() ? (getComponentType().getSimpleName() + "[]").intern() : Vm.simpleName(this);
        return Vm.isExploring() ? known : (simpleName = known);
    }

    public String getTypeName() {
        return isArray() ? getComponentType().getTypeName() + "[]" : getName();
    }

    public String getCanonicalName() {
        if (isArray()) {
            String component = getComponentType().getCanonicalName();
            return component == null ? null : component + "[]";
        }
        String name = getName();
        if (name.equals(getSimpleName()) || name.endsWith("." + getSimpleName())) return name;
        for (int i = name.indexOf('$'); i >= 0 && i + 1 < name.length(); i = name.indexOf('$', i + 1)) {
            if (Character.isDigit(name.charAt(i + 1))) return null;
        }
        return name.replace('$', '.');
    }

    public String getPackageName() {
        if (isArray()) return getComponentType().getPackageName();
        if (isPrimitive()) return "java.lang";
        String name = getName();
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public String toString() {
        return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName();
    }

    public int getModifiers() {
        return Vm.classFlags(this) & ~Flags.SUPER;
    }

    public boolean isArray() {
        return Vm.typeCode(this) == '[';
    }

    public boolean isPrimitive() {
        char code = Vm.typeCode(this);
        return code != 'L' && code != '[';
    }

    public boolean isInterface() {
        return hasFlag(Flags.INTERFACE);
    }

    public boolean isAnnotation() {
        return hasFlag(Flags.ANNOTATION);
    }

    public boolean isSynthetic() {
        return hasFlag(Flags.SYNTHETIC);
    }

    private boolean hasFlag(int flag) {
        return Vm.typeCode(this) == 'L' && (Vm.classFlags(this) & flag) != 0;
    }

    public boolean isEnum() {
        return Vm.superclass(this) == (Object) Enum.class;
    }

    public boolean isRecord() {
        return Vm.superclass(this) == (Object) Record.class;
    }

    public boolean isAnonymousClass() {
        return getSimpleName().isEmpty();
    }

    public boolean isLocalClass() {
        return isNested() && !isAnonymousClass() && !isMemberClass();
    }

    public boolean isMemberClass() {
        return isNested() && getName().endsWith("$" + getSimpleName());
    }

    private boolean isNested() {
        return !isArray() && !("." + getName()).endsWith("." + getSimpleName());
    }

    public Class<? super T> getSuperclass() {
        return (Class<? super T>) Vm.superclass(this);
    }

    public Class<?> getComponentType() {
        return Vm.componentType(this);
    }

    public Class<?> componentType() {
        return Vm.componentType(this);
    }

    public Class<?> arrayType() {
        if (Vm.typeCode(this) == 'V') throw new IllegalArgumentException();
        return Vm.arrayType(this);
    }

    public boolean isInstance(Object object) {
        return object != null && Vm.isSubtype(object.getClass(), this);
    }

    public boolean isAssignableFrom(Class<?> type) {
        return Vm.isSubtype(Objects.requireNonNull(type), this);
    }

    public T cast(Object object) {
        if (object != null && !isInstance(object))
            throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
        return (T) object;
    }

    public <U> Class<? extends U> asSubclass(Class<U> type) {
        if (!type.isAssignableFrom(this)) throw new ClassCastException(toString());
        return (Class<? extends U>) this;
    }

    public boolean desiredAssertionStatus() {
        return Vm.assertionsEnabled(this);
    }

    public T[] getEnumConstants() {
        if (!isEnum()) return null;
        Vm.initialise(this);
        Object[] constants =
                (Object[]) Vm.newArray(Vm.arrayType(this), lastConstant == null ? 0 : lastConstant.ordinal() + 1);
        for (Enum<?> constant = lastConstant; constant != null; constant = constant.previous)
            constants[constant.ordinal()] = constant;
        return (T[]) constants;
    }
}
