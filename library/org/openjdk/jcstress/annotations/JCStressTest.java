package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** A test that jfence can check, explain and stress. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface JCStressTest {
    Mode value() default Mode.Continuous;
}
