package java.lang.ref;

final class PhantomReferencePatch {
    static boolean refersTo0(PhantomReference<?> self, Object object) {
        return ReferencePatch.refersTo0(self, object);
    }

    static void clear0(PhantomReference<?> self) {
        ReferencePatch.clear0(self);
    }
}
