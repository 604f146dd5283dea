package java.lang.ref;

final class ReferencePatch {
    /** No thread waits for references to be cleared. */
    static void initialiseClass() {}

    static boolean refersTo0(Reference<?> self, Object object) {
        return self.referent == object;
    }

    static void clear0(Reference<?> self) {
        self.referent = null;
    }
}
