package java.math;

/** Which way a result goes that has too many digits. */
public enum RoundingMode {
    UP,
    DOWN,
    CEILING,
    FLOOR,
    HALF_UP,
    HALF_DOWN,
    HALF_EVEN,
    UNNECESSARY;
    public static RoundingMode valueOf(int number) {
        if (number < 0 || number > 7) throw new IllegalArgumentException("argument out of range");
        return values()[number];
    }
}
