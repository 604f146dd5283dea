package java.util.function;

/** Acts on an object and a {@code long}. */
@FunctionalInterface
public interface ObjLongConsumer<T> {
    void accept(T first, long second);
}
