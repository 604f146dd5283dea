package org.openjdk.jcstress.annotations;

import java.lang.annotation.*;

/** The class of the object that the actors share. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface State {}
