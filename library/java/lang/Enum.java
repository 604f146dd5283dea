package java.lang;

import java.io.Serializable;
import jfence.internal.Vm;

/** The superclass of enums. Each constant links itself to its class, which spares us reflection. */
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;
    /** The constant declared before this one. */
    final Enum<?> previous;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
        Class<?> type = getDeclaringClass();
        previous = type.lastConstant;
        type.lastConstant = this;
    }

    public final String name() {
        return name;
    }

    public final int ordinal() {
        return ordinal;
    }

    public String toString() {
        return name;
    }

    public final boolean equals(Object other) {
        return this == other;
    }

    public final int hashCode() {
        return Vm.identityHashCode(this);
    }

    protected final Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }

    public final int compareTo(E other) {
        Enum<?> that = other;
        if (getClass() != that.getClass() && getDeclaringClass() != other.getDeclaringClass())
            throw new ClassCastException();
        return ordinal - that.ordinal;
    }

    public final Class<E> getDeclaringClass() {
        Class<?> type = getClass();
        Class<?> parent = Vm.superclass(type);
        return (Class<E>) (parent == Enum.class ? type : parent);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (!type.isEnum()) throw new IllegalArgumentException(type.getName() + " is not an enum class");
        if (name == null) throw new NullPointerException("Name is null");
        Vm.initialise(type);
        for (Enum<?> constant = type.lastConstant; constant != null; constant = constant.previous) {
            if (constant.name.equals(name)) return (T) constant;
        }
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }
}
