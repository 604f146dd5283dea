package java.lang;

import jfence.internal.Vm;

/** The type argument that stands for "no value". */
public final class Void {
    public static final Class<Void> TYPE = (Class<Void>) Vm.primitiveClass('V');

    private Void() {}
}
