package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** Runs after all the actors, and sees what they wrote. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Arbiter {}
