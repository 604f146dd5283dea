package java.util.concurrent.locks;

import java.io.Serializable;

/** What a condition needs beside a JDK, whose library has dates. */
abstract class TimedCondition implements Condition, Serializable {}
