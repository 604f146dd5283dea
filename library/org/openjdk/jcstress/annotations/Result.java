package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** A class whose fields, joined by commas, are a test's outcome. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Result {}
