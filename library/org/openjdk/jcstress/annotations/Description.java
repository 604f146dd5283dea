package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** What a test is about. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
public @interface Description {
    String value();
}
