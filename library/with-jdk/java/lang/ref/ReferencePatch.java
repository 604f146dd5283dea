package java.lang.ref;

import jdk.internal.misc.Unsafe;
import jfence.internal.Vm;

/** No thread waits for references to be cleared. Whoever next makes one, or asks for a collection, enqueues them. */
public final class ReferencePatch {
    private static final class Queues {
        /** Its name depends on the release. */
        static final ReferenceQueue<Object> NONE =
                find(Vm.fieldFlags(ReferenceQueue.class, "NULL") != -1 ? "NULL" : "NULL_QUEUE");

        static ReferenceQueue<Object> find(String name) {
            Vm.initialise(ReferenceQueue.class);
            return (ReferenceQueue<Object>) Unsafe.getUnsafe().getReference(
                    null, Vm.fieldOffset(ReferenceQueue.class, name));
        }
    }

    static void initialiseClass() {}

    static <T> void construct(Reference<T> self, T referent, ReferenceQueue<? super T> queue) {
        self.queue = queue != null ? queue : Queues.NONE;
        if (Vm.refer(self, referent)) enqueueCleared();
    }

    public static void enqueueCleared() {
        for (Object next; (next = Vm.takeCleared()) != null;) {
            // That of a direct buffer has no queue.
            if (next instanceof jdk.internal.ref.Cleaner cleaner)
                cleaner.clean();
            else
                ((Reference<?>) next).enqueueFromPending();
        }
    }

    static boolean refersTo0(Reference<?> self, Object object) {
        return self.referent == object;
    }

    static void clear0(Reference<?> self) {
        self.referent = null;
    }
}
