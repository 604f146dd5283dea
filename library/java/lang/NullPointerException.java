package java.lang;

import jfence.internal.Vm;

/** Null was used where an object is needed. If the machine found that, the message is worked out when asked for. */
public class NullPointerException extends RuntimeException {
    private long origin;

    public NullPointerException() {
        origin = innermostFrame();
    }

    public NullPointerException(String message) {
        super(message);
    }

    public String getMessage() {
        if (origin == 0) return super.getMessage();
        String message = Vm.describeNull(origin);
        return message.isEmpty() ? null : message;
    }
}
