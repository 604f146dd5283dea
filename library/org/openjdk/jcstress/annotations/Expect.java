package org.openjdk.jcstress.annotations;

/** The grade of an outcome. A test fails if one that is forbidden or unknown occurs. */
public enum Expect {
    ACCEPTABLE,
    ACCEPTABLE_INTERESTING,
    FORBIDDEN,
    UNKNOWN
}
