package java.io;

/** A marker only: the library serialises nothing. */
public interface Serializable {}
