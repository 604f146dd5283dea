package java.lang;

/** Lets {@link Object#clone} copy the object. */
public interface Cloneable {}
