package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** Takes the outcomes of another class, ahead of this one's own. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface JCStressMeta {
    Class<?> value();
}
