package java.util.concurrent.locks;

import java.io.Serializable;

/** Records which thread holds a synchronizer. */
public abstract class AbstractOwnableSynchronizer implements Serializable {
    /** Plain: a thread asks only whether it is the owner itself, and only its own writes can say so. */
    private Thread owner;

    protected AbstractOwnableSynchronizer() {}

    protected final void setExclusiveOwnerThread(Thread thread) {
        owner = thread;
    }

    protected final Thread getExclusiveOwnerThread() {
        return owner;
    }
}
