package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** Runs once for each state, in a thread of its own, racing the other actors. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Actor {}
