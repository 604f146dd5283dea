package java.util;

/** Marks an interface as that of a listener. */
public interface EventListener {}
