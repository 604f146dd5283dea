import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The queue of a CLH lock. A node's link to the one before needs no barrier: the CAS publishes it. */
public class ClhQueue {
    static final VarHandle PREVIOUS, TAIL;

    static {
        try {
            PREVIOUS = MethodHandles.lookup().findVarHandle(Node.class, "previous", Node.class);
            TAIL = MethodHandles.lookup().findVarHandle(ClhQueue.class, "tail", Node.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    static class Node {
        volatile Node previous;
    }

    volatile Node tail = new Node();

    void enqueue(Node node) {
        Node last;
        do {
            last = tail;
            PREVIOUS.set(node, last);
        } while (!TAIL.compareAndSet(this, last, node));
    }

    int waiters() {
        int count = 0;
        for (Node node = tail.previous; node != null; node = node.previous) {
            count++;
        }
        return count;
    }

    public static void main(String[] args) throws InterruptedException {
        ClhQueue queue = new ClhQueue();
        Thread other = new Thread(() -> queue.enqueue(new Node()));
        other.start();
        queue.enqueue(new Node());
        other.join();
        System.out.println(queue.waiters());
    }
}
