package java.lang;

/** One thread's values of thread-local variables. They stay until removed, or until the thread ends. */
final class ThreadLocalTable {
    static final class Slot {
        ThreadLocal<?> variable;
        Object value;
        Slot next;
    }

    private Slot[] buckets = new Slot[8];
    private int count;

    Slot find(ThreadLocal<?> variable) {
        Slot slot = buckets[variable.hash & (buckets.length - 1)];
        while (slot != null && slot.variable != variable) slot = slot.next;
        return slot;
    }

    void put(ThreadLocal<?> variable, Object value) {
        Slot slot = find(variable);
        if (slot == null) {
            if (++count > buckets.length) grow();
            slot = new Slot();
            slot.variable = variable;
            link(slot);
        }
        slot.value = value;
    }

    void remove(ThreadLocal<?> variable) {
        int index = variable.hash & (buckets.length - 1);
        for (Slot slot = buckets[index], before = null; slot != null; before = slot, slot = slot.next) {
            if (slot.variable != variable) continue;
            if (before == null)
                buckets[index] = slot.next;
            else
                before.next = slot.next;
            count--;
            return;
        }
    }

    ThreadLocalTable inherited() {
        ThreadLocalTable child = new ThreadLocalTable();
        for (Slot first : buckets) {
            for (Slot slot = first; slot != null; slot = slot.next) {
                if (slot.variable instanceof InheritableThreadLocal)
                    child.put(slot.variable, ((InheritableThreadLocal<Object>) slot.variable).childValue(slot.value));
            }
        }
        return child;
    }

    private void link(Slot slot) {
        int index = slot.variable.hash & (buckets.length - 1);
        slot.next = buckets[index];
        buckets[index] = slot;
    }

    private void grow() {
        Slot[] old = buckets;
        buckets = new Slot[old.length * 2];
        for (Slot slot : old) {
            while (slot != null) {
                Slot next = slot.next;
                link(slot);
                slot = next;
            }
        }
    }
}
