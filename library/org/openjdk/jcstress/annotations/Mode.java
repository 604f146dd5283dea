package org.openjdk.jcstress.annotations;

public enum Mode {
    /** The actors race, and leave the outcome in a result object. */
    Continuous,
    /** The outcome is whether the one actor ends after the signal. */
    Termination
}
