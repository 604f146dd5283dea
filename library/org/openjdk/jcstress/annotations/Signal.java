package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** In termination mode, runs in another thread once the actor has started. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Signal {}
