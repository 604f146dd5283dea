package java.lang.annotation;

/** Puts an annotation in the documentation of what it marks. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.ANNOTATION_TYPE)
public @interface Documented {}
