package java.math;

/** An exact decimal number: an integer divided by ten to the power of a scale. */
public class BigDecimal extends Number implements Comparable<BigDecimal> {
    public static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TEN = valueOf(10);
    public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3, ROUND_HALF_UP = 4,
                            ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6, ROUND_UNNECESSARY = 7;

    private static final long[] TENS = new long[19];

    static {
        for (int power = 0; power < TENS.length; power++) TENS[power] = power == 0 ? 1 : 10 * TENS[power - 1];
    }

    /** The integer: {@code small} if that {@link #fits}, and {@code large} is then null. */
    private final long small;
    private final BigInteger large;
    private final int scale;

    private BigDecimal(long small, BigInteger large, int scale) {
        this.small = small;
        this.large = large;
        this.scale = scale;
    }

    public BigDecimal(BigInteger units, int scale) {
        this(units.longValue(), units.bitLength() < 64 && fits(units.longValue()) ? null : units, scale);
    }

    private BigDecimal(BigDecimal other) {
        this(other.small, other.large, other.scale);
    }

    public BigDecimal(BigInteger value) {
        this(value, 0);
    }

    public BigDecimal(int value) {
        this(valueOf(value, 0));
    }

    public BigDecimal(long value) {
        this(valueOf(value, 0));
    }

    public BigDecimal(double value) {
        this(exactly(value));
    }

    public BigDecimal(String text) {
        this(parse(text));
    }

    public BigDecimal(double value, MathContext context) {
        this(exactly(value).round(context));
    }

    public BigDecimal(String text, MathContext context) {
        this(parse(text).round(context));
    }

    public static BigDecimal valueOf(long value) {
        return new BigDecimal(value);
    }

    public static BigDecimal valueOf(long count, int scale) {
        return fits(count) ? new BigDecimal(count, null, scale) : new BigDecimal(BigInteger.valueOf(count), scale);
    }

    public static BigDecimal valueOf(double value) {
        return parse(Double.toString(value));
    }

    private static BigDecimal exactly(double value) {
        if (!Double.isFinite(value)) throw new NumberFormatException("Infinite or NaN");
        int halvings = 0;
        for (; value != Math.rint(value); halvings++) value *= 2;
        int doublings = Math.max(Math.getExponent(value) - 52, 0);
        return new BigDecimal(BigInteger.valueOf((long) Math.scalb(value, -doublings))
                                      .shiftLeft(doublings)
                                      .multiply(BigInteger.valueOf(5).pow(halvings)),
                halvings);
    }

    private static BigDecimal parse(String text) {
        int end = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int point = -1;
        int count = 0;
        for (; end < text.length() && (text.charAt(end) | ' ') != 'e'; end++) {
            char c = text.charAt(end);
            if (Character.isDigit(c)) {
                count++;
                continue;
            }
            if (c != '.')
                throw new NumberFormatException("Character " + c
                        + " is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.");
            if (point >= 0) throw new NumberFormatException("Character array contains more than one decimal point.");
            point = end;
        }
        if (count == 0)
            throw text.isEmpty() ? new NumberFormatException() : new NumberFormatException("No digits found.");
        long exponent = end < text.length() ? Integer.parseInt(text.substring(end + 1)) : 0;
        return of(
                new BigInteger(text.substring(0, end).replace(".", "")), (point < 0 ? 0 : end - point - 1) - exponent);
    }

    private static BigDecimal of(BigInteger count, long scale) {
        if (scale != (int) scale) throw new ArithmeticException(scale > 0 ? "Underflow" : "Overflow");
        return new BigDecimal(count, (int) scale);
    }

    private static BigInteger timesTenTo(BigInteger value, long power) {
        if (power <= 0) return value;
        if (power < TENS.length) return value.multiply(BigInteger.valueOf(TENS[(int) power]));
        return value.multiply(BigInteger.TEN.pow(Math.toIntExact(power)));
    }

    /** Whether two such numbers can be added in a long. */
    private static boolean fits(long value) {
        return value > -1L << 62 && value < 1L << 62;
    }

    /** It does not {@link #fits fit} if it might not. */
    private static long product(long a, long b) {
        int spareBits = Long.numberOfLeadingZeros(Math.abs(a)) + Long.numberOfLeadingZeros(Math.abs(b));
        return spareBits >= 66 ? a * b : Long.MAX_VALUE;
    }

    private long smallTimesTenTo(long power) {
        if (large != null || power >= TENS.length) return Long.MAX_VALUE;
        return power <= 0 ? small : product(small, TENS[(int) power]);
    }

    private BigInteger units() {
        return large != null ? large : BigInteger.valueOf(small);
    }

    private BigInteger unitsAt(int finer) {
        return timesTenTo(units(), (long) finer - scale);
    }

    public int signum() {
        return large != null ? large.signum() : Long.signum(small);
    }

    public int scale() {
        return scale;
    }

    public int precision() {
        return units().abs().toString().length();
    }

    public BigInteger unscaledValue() {
        return units();
    }

    public BigDecimal ulp() {
        return valueOf(1, scale);
    }

    public BigDecimal negate() {
        return new BigDecimal(-small, large == null ? null : large.negate(), scale);
    }

    public BigDecimal plus() {
        return this;
    }

    public BigDecimal abs() {
        return signum() < 0 ? negate() : this;
    }

    public BigDecimal add(BigDecimal other) {
        int common = Math.max(scale, other.scale);
        long a = smallTimesTenTo((long) common - scale), b = other.smallTimesTenTo((long) common - other.scale);
        if (fits(a) && fits(b)) return valueOf(a + b, common);
        return new BigDecimal(unitsAt(common).add(other.unitsAt(common)), common);
    }

    public BigDecimal subtract(BigDecimal other) {
        return add(other.negate());
    }

    public BigDecimal multiply(BigDecimal other) {
        long places = (long) scale + other.scale, both = product(smallTimesTenTo(0), other.smallTimesTenTo(0));
        if (fits(both) && places == (int) places) return valueOf(both, (int) places);
        return of(units().multiply(other.units()), places);
    }

    public BigDecimal add(BigDecimal other, MathContext context) {
        return add(other).round(context);
    }

    public BigDecimal subtract(BigDecimal other, MathContext context) {
        return subtract(other).round(context);
    }

    public BigDecimal multiply(BigDecimal other, MathContext context) {
        return multiply(other).round(context);
    }

    public BigDecimal pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Invalid operation");
        return of(units().pow(exponent), (long) scale * exponent);
    }

    public BigDecimal divide(BigDecimal divisor, int places, RoundingMode mode) {
        if (divisor.signum() == 0) throw new ArithmeticException("/ by zero");
        long shift = (long) places + divisor.scale - scale;
        int sign = signum() * divisor.signum();
        long top = smallTimesTenTo(shift), bottom = divisor.smallTimesTenTo(-shift);
        if (fits(top) && fits(bottom)) {
            long quotient = top / bottom, twice = 2 * Math.abs(top - quotient * bottom);
            int half = Long.compare(twice, Math.abs(bottom));
            boolean away = twice != 0 && roundsAway(mode, sign, half, (quotient & 1) != 0);
            return valueOf(away ? quotient + sign : quotient, places);
        }
        BigInteger below = timesTenTo(divisor.units(), -shift);
        BigInteger[] parts = timesTenTo(units(), shift).divideAndRemainder(below);
        int half = parts[1].abs().shiftLeft(1).compareTo(below.abs());
        boolean away = parts[1].signum() != 0 && roundsAway(mode, sign, half, parts[0].testBit(0));
        return new BigDecimal(away ? parts[0].add(BigInteger.valueOf(sign)) : parts[0], places);
    }

    /** {@code half} compares what is cut off, which is not zero, with half a unit. */
    private static boolean roundsAway(RoundingMode mode, int sign, int half, boolean isOdd) {
        return switch (mode) {
            case UP -> true;
            case DOWN -> false;
            case CEILING -> sign > 0;
            case FLOOR -> sign < 0;
            case HALF_UP -> half >= 0;
            case HALF_DOWN -> half > 0;
            case HALF_EVEN -> half > 0 || half == 0 && isOdd;
            case UNNECESSARY -> throw new ArithmeticException("Rounding necessary");
        };
    }

    public BigDecimal divide(BigDecimal divisor, int places, int mode) {
        return divide(divisor, places, RoundingMode.valueOf(mode));
    }

    public BigDecimal divide(BigDecimal divisor, RoundingMode mode) {
        return divide(divisor, scale, mode);
    }

    private void checkDivisor(BigDecimal divisor) {
        if (divisor.signum() == 0)
            throw new ArithmeticException(signum() == 0 ? "Division undefined" : "Division by zero");
    }

    public BigDecimal divide(BigDecimal divisor) {
        checkDivisor(divisor);
        // A quotient that ends needs at most one more place for each bit of the divisor.
        BigDecimal quotient = divide(divisor, scale - divisor.scale + divisor.units().bitLength(), RoundingMode.DOWN);
        if (quotient.multiply(divisor).compareTo(this) != 0)
            throw new ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.");
        return quotient.stripped(scale - divisor.scale);
    }

    public BigDecimal divide(BigDecimal divisor, MathContext context) {
        if (context.getPrecision() == 0 || signum() == 0) return divide(divisor);
        checkDivisor(divisor);
        int preferred = scale - divisor.scale;
        BigDecimal cut = divide(
                divisor, preferred + context.getPrecision() + 1 + divisor.precision() - precision(), RoundingMode.DOWN);
        // One more digit stands for whatever was cut off, so that no false tie appears.
        if (cut.multiply(divisor).compareTo(this) != 0) cut = cut.add(valueOf(cut.signum(), cut.scale + 1));
        BigDecimal rounded = cut.round(context);
        return rounded.compareTo(cut) == 0 ? rounded.stripped(preferred) : rounded;
    }

    public BigDecimal divideToIntegralValue(BigDecimal divisor) {
        checkDivisor(divisor);
        int preferred = scale - divisor.scale;
        return divide(divisor, 0, RoundingMode.DOWN).setScale(Math.max(preferred, 0)).stripped(preferred);
    }

    public BigDecimal remainder(BigDecimal divisor) {
        return divideAndRemainder(divisor)[1];
    }

    public BigDecimal[] divideAndRemainder(BigDecimal divisor) {
        BigDecimal whole = divideToIntegralValue(divisor);
        return new BigDecimal[] {whole, subtract(whole.multiply(divisor))};
    }

    public BigDecimal setScale(int places, RoundingMode mode) {
        return places == scale ? this : divide(ONE, places, mode);
    }

    public BigDecimal setScale(int places, int mode) {
        return setScale(places, RoundingMode.valueOf(mode));
    }

    public BigDecimal setScale(int places) {
        return setScale(places, RoundingMode.UNNECESSARY);
    }

    /** Rounds again if a carry added a digit. */
    public BigDecimal round(MathContext context) {
        int extra = precision() - context.getPrecision();
        return context.getPrecision() == 0 || extra <= 0
                ? this
                : setScale(scale - extra, context.getRoundingMode()).round(context);
    }

    /** Drops trailing zeros, down to a scale. */
    private BigDecimal stripped(int least) {
        BigInteger value = units();
        int places = signum() == 0 ? least : scale;
        for (; places > least; places--) {
            BigInteger[] parts = value.divideAndRemainder(BigInteger.TEN);
            if (parts[1].signum() != 0) break;
            value = parts[0];
        }
        return new BigDecimal(value, places);
    }

    public BigDecimal stripTrailingZeros() {
        return signum() == 0 ? ZERO : stripped(Integer.MIN_VALUE);
    }

    public BigDecimal scaleByPowerOfTen(int power) {
        return of(units(), (long) scale - power);
    }

    public BigDecimal movePointRight(int places) {
        BigDecimal moved = scaleByPowerOfTen(places);
        return moved.scale < 0 && places != 0 ? moved.setScale(0) : moved;
    }

    public BigDecimal movePointLeft(int places) {
        return movePointRight(-places);
    }

    public int compareTo(BigDecimal other) {
        return subtract(other).signum();
    }

    public BigDecimal min(BigDecimal other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public BigDecimal max(BigDecimal other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public boolean equals(Object other) {
        return other instanceof BigDecimal that && scale == that.scale && units().equals(that.units());
    }

    public int hashCode() {
        return 31 * units().hashCode() + scale;
    }

    public BigInteger toBigInteger() {
        return setScale(0, RoundingMode.DOWN).units();
    }

    public BigInteger toBigIntegerExact() {
        return setScale(0).units();
    }

    public int intValue() {
        return toBigInteger().intValue();
    }

    public long longValue() {
        return toBigInteger().longValue();
    }

    private BigInteger exact(int bits) {
        BigInteger whole = toBigIntegerExact();
        if (whole.bitLength() >= bits) throw new ArithmeticException("Overflow");
        return whole;
    }

    public int intValueExact() {
        return exact(32).intValue();
    }

    public long longValueExact() {
        return exact(64).longValue();
    }

    public float floatValue() {
        return Float.parseFloat(toString());
    }

    public double doubleValue() {
        return Double.parseDouble(toString());
    }

    public String toPlainString() {
        if (scale <= 0) return unitsAt(0).toString();
        String digits = units().abs().toString();
        digits = "0".repeat(Math.max(scale + 1 - digits.length(), 0)) + digits;
        return new StringBuilder(digits)
                .insert(digits.length() - scale, '.')
                .insert(0, signum() < 0 ? "-" : "")
                .toString();
    }

    public String toString() {
        int places = precision() - 1;
        long exponent = (long) places - scale;
        return scale >= 0 && exponent >= -6
                ? toPlainString()
                : new BigDecimal(units(), places).toPlainString() + (exponent < 0 ? "E" : "E+") + exponent;
    }
}
