package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** Where to read more about a test. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@Repeatable(Ref.Refs.class)
public @interface Ref {
    String value();

    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Refs {
        Ref[] value();
    }
}
