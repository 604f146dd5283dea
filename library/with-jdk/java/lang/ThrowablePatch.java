package java.lang;

final class ThrowablePatch {
    static void setCause(Throwable self, Throwable cause) {
        self.cause = cause;
        self.causeIsSet = true;
    }
}
