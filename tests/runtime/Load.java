/** Usage: threads COUNT, list NODES, live MEGABYTES, churn MEGABYTES, or exhaust TIMES. */
public class Load {
    static final class Node {
        final Node next;
        final int value;
        Node(Node next, int value) { this.next = next; this.value = value; }
    }

    static volatile Object sink;
    static int waiting;

    static long threads(int count) throws InterruptedException {
        Object gate = new Object();
        long[] total = {0};
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            String mine = "" + i;
            threads[i] = new Thread(() -> {
                Node node = new Node(null, Integer.parseInt(mine));
                synchronized (gate) {
                    if (++waiting == count) {
                        System.gc();
                        gate.notifyAll();
                    }
                    try {
                        while (waiting < count) gate.wait();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                    sink = node;
                    total[0] += node.value;
                }
            });
            threads[i].setDaemon(true);
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        return total[0];
    }

    static long list(int count) {
        Node head = null;
        for (int i = 0; i < count; i++) {
            head = new Node(head, i);
            sink = new int[8];
        }
        System.gc();
        long sum = 0;
        for (; head != null; head = head.next) sum += head.value;
        return sum;
    }

    /** Replaces every kilobyte of what it keeps, twice. */
    static long live(int megabytes) {
        Object[][] kept = new Object[megabytes * 1024][];
        for (int i = 0; i < 3 * kept.length; i++) {
            Object[] row = new Object[30];
            for (int j = 0; j < row.length; j++) row[j] = new Node(null, j);
            kept[(int) (i * 7919L % kept.length)] = row;
        }
        long sum = 0;
        for (Object[] row : kept) sum += ((Node) row[29]).value;
        return sum;
    }

    /** Sizes drift, and a few objects of each outlive the rest. */
    static long churn(int megabytes) {
        byte[][] kept = new byte[64][];
        long count = 0;
        for (long bytes = 0; bytes < (long) megabytes << 20; count++) {
            byte[] array = new byte[(int) (count * 31 % (1 << (count / 1000 % 17)))];
            kept[(int) (count % 1009 == 0 ? count / 1009 % 64 : 0)] = array;
            bytes += array.length + 16;
        }
        return count;
    }

    static void fill(boolean inLargePieces) {
        Object[] head = null;
        while (true) head = new Object[] {head, inLargePieces ? new long[50_000] : null};
    }

    static long exhaust(int times) {
        int caught = 0;
        for (int i = 0; i < times; i++) {
            try {
                if (i % 3 == 2) sink = new long[Integer.MAX_VALUE - 8];
                else fill(i % 3 == 1);
            } catch (OutOfMemoryError e) {
                caught++;
            }
            // The heap is usable again.
            sink = new byte[(int) (Runtime.getRuntime().maxMemory() / 2)];
            sink = null;
        }
        return caught;
    }

    public static void main(String[] args) throws InterruptedException {
        int amount = Integer.parseInt(args[1]);
        System.out.println(switch (args[0]) {
            case "threads" -> threads(amount);
            case "list" -> list(amount);
            case "live" -> live(amount);
            case "churn" -> churn(amount);
            default -> exhaust(amount);
        });
    }
}
