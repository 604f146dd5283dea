package jfence.internal;

/** As the type of a patch's parameter, it stands for any reference type. */
public interface Any {}
