package jfence.internal;

/** The access flags of classes and fields (JVMS 4.1 and 4.5). */
public final class Flags {
    public static final int PUBLIC = 0x1, PRIVATE = 0x2, PROTECTED = 0x4, STATIC = 0x8, FINAL = 0x10, SUPER = 0x20,
                            VOLATILE = 0x40;
    public static final int INTERFACE = 0x200, SYNTHETIC = 0x1000, ANNOTATION = 0x2000;

    private Flags() {}
}
