package java.util.function;

/** Acts on an object and an {@code int}. */
@FunctionalInterface
public interface ObjIntConsumer<T> {
    void accept(T first, int second);
}
