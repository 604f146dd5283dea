package java.util.concurrent.atomic;

final class AtomicLongPatch {
    static boolean VMSupportsCS8() {
        return true;
    }
}
