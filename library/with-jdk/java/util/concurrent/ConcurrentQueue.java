package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Spliterator;
import java.util.Spliterators;

/** A queue whose size may change while a stream walks it. Only contracts use it beside a JDK. */
abstract class ConcurrentQueue<E> extends AbstractQueue<E> implements Serializable {
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
