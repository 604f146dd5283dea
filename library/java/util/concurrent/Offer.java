package java.util.concurrent;

import jfence.internal.Deadline;

/** What a waiting thread holds out to a partner, and the partner's answer. */
final class Offer {
    final Object item;
    final Promise answer = new Promise();

    Offer(Object item) {
        this.item = item;
    }

    /** False if the offer was withdrawn, after the deadline or an interrupt, before anyone answered. */
    boolean await(Object place, Deadline deadline) {
        return answer.await(place, "for a partner at", true, deadline) || !answer.settle(this);
    }
}
