package java.lang;

/** The text of a stack trace, built whole so that no other thread's output lands inside it. */
final class TraceText {
    private final StringBuilder text = new StringBuilder();
    private Throwable[] seen = new Throwable[0];

    static String of(Throwable thrown) {
        TraceText trace = new TraceText();
        trace.add(thrown, "", "", new StackTraceElement[0]);
        return trace.text.toString();
    }

    private void add(Throwable thrown, String indent, String label, StackTraceElement[] outer) {
        text.append(indent).append(label);
        if (!isNew(thrown)) {
            text.append("[CIRCULAR REFERENCE: ").append(thrown).append("]\n");
            return;
        }
        text.append(thrown).append('\n');
        StackTraceElement[] frames = thrown.getStackTrace();
        int shared = 0;
        while (shared < frames.length && shared < outer.length
                && frames[frames.length - 1 - shared].equals(outer[outer.length - 1 - shared]))
            shared++;
        for (int i = 0; i < frames.length - shared; i++)
            text.append(indent).append("\tat ").append(frames[i]).append('\n');
        if (shared > 0) text.append(indent).append("\t... ").append(shared).append(" more\n");
        for (Throwable other : thrown.getSuppressed()) add(other, indent + "\t", "Suppressed: ", frames);
        Throwable cause = thrown.getCause();
        if (cause != null) add(cause, indent, "Caused by: ", frames);
    }

    private boolean isNew(Throwable thrown) {
        Throwable[] longer = new Throwable[seen.length + 1];
        for (int i = 0; i < seen.length; i++) {
            if (seen[i] == thrown) return false;
            longer[i] = seen[i];
        }
        longer[seen.length] = thrown;
        seen = longer;
        return true;
    }
}
