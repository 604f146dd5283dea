import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class LockFreeList<T extends Comparable<? super T>> implements Iterable<T> {
    private class Node {
        final T key;
        final AtomicMarkableReference<Node> next;

        Node(T key, Node next) {
            this.key = key;
            this.next = new AtomicMarkableReference<>(next, false);
        }
    }

    private final Node head = new Node(null, null);

    private class Window {
        Node pred, curr;

        Window(Node p, Node c) {
            pred = p;
            curr = c;
        }
    }

    private Window find(T key) {
        boolean[] marked = {false};
    retry:
        while (true) {
            Node pred = head, curr = pred.next.getReference();
            while (curr != null) {
                Node succ = curr.next.get(marked);
                if (marked[0]) {
                    if (!pred.next.compareAndSet(curr, succ, false, false)) continue retry;
                    curr = succ;
                } else if (curr.key.compareTo(key) >= 0)
                    break;
                else {
                    pred = curr;
                    curr = succ;
                }
            }
            return new Window(pred, curr);
        }
    }

    boolean add(T key) {
        for (;;) {
            Window w = find(key);
            if (w.curr != null && w.curr.key.equals(key)) return false;
            if (w.pred.next.compareAndSet(w.curr, new Node(key, w.curr), false, false)) return true;
        }
    }

    boolean remove(T key) {
        for (;;) {
            Window w = find(key);
            if (w.curr == null || !w.curr.key.equals(key)) return false;
            Node succ = w.curr.next.getReference();
            if (w.curr.next.compareAndSet(succ, succ, false, true)) return true;
        }
    }

    public Iterator<T> iterator() {
        List<T> out = new LinkedList<>();
        for (Node n = head.next.getReference(); n != null; n = n.next.getReference())
            if (!n.next.isMarked()) out.add(n.key);
        return out.iterator();
    }

    public static void main(String[] args) throws Exception {
        var list = new LockFreeList<Integer>();
        Phaser phaser = new Phaser(1) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                System.out.println("phase " + phase + " parties " + parties);
                return super.onAdvance(phase, parties);
            }
        };
        for (int t = 0; t < 3; t++) {
            int id = t;
            phaser.register();
            new Thread(() -> {
                for (int i = id; i < 60; i += 3) list.add(i);
                phaser.arriveAndAwaitAdvance();
                for (int i = 0; i < 60; i++)
                    if (i % 7 != 0) list.remove(i);
                phaser.arriveAndDeregister();
            }).start();
        }
        phaser.arriveAndAwaitAdvance();
        phaser.arriveAndAwaitAdvance();
        StringJoiner j = new StringJoiner("|", "<", ">");
        list.forEach(x -> j.add(x.toString()));
        System.out.println(j);
    }
}
