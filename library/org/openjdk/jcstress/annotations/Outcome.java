package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** Grades the outcomes that an id equals, or matches as a pattern. With no id, it grades the rest. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@Repeatable(Outcome.Outcomes.class)
public @interface Outcome {
    String[] id() default {""};

    Expect expect();

    String desc() default "";

    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Outcomes {
        Outcome[] value();
    }
}
