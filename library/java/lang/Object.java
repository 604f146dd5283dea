package java.lang;

import jfence.internal.Vm;

/** The root of the class hierarchy. */
public class Object {
    public Object() {}

    public final native Class<?> getClass();

    public int hashCode() {
        return Vm.identityHashCode(this);
    }

    public boolean equals(Object other) {
        return this == other;
    }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return Vm.copy(this);
    }

    public String toString() {
        return getClass().getName() + "@" + Integer.toHexString(hashCode());
    }

    public final void notify() {
        requireMonitor();
        Vm.monitorNotify(this, false);
    }

    public final void notifyAll() {
        requireMonitor();
        Vm.monitorNotify(this, true);
    }

    public final void wait() throws InterruptedException {
        requireMonitor();
        if (Vm.monitorWait(this, Vm.FOREVER) == Vm.INTERRUPTED) throw new InterruptedException();
    }

    public final void wait(long millis) throws InterruptedException {
        wait(millis, 0);
    }

    public final void wait(long millis, int nanos) throws InterruptedException {
        long limit = Thread.toNanos(millis, nanos);
        requireMonitor();
        if (Vm.monitorWait(this, limit == 0 ? Vm.FOREVER : limit) == Vm.INTERRUPTED) throw new InterruptedException();
    }

    private void requireMonitor() {
        if (!Vm.holdsLock(this)) throw new IllegalMonitorStateException("current thread is not owner");
    }

    /** Never called: there are no finalizers. */
    protected void finalize() throws Throwable {}
}
