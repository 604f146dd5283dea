package java.lang;

/** Declared for programs that catch it. The library never throws it. */
public class ThreadDeath extends Error {
    public ThreadDeath() {}
}
