package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;

/** A queue whose size may change while it is walked. That matters to streams, which come with a JDK. */
abstract class ConcurrentQueue<E> extends AbstractQueue<E> implements Serializable {}
