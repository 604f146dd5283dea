package java.math;

import java.util.function.IntBinaryOperator;
import jfence.internal.Digits;
import jfence.internal.Vm;

/** An integer of any size. */
public class BigInteger extends Number implements Comparable<BigInteger> {
    public static final BigInteger ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2), TEN = valueOf(10);

    private final int sign;
    private final int[] digits;

    private BigInteger(int sign, int[] digits) {
        this.sign = digits.length == 0 ? 0 : sign;
        this.digits = digits;
    }

    private BigInteger(BigInteger other) {
        this(other.sign, other.digits);
    }

    public BigInteger(String text) {
        this(text, 10);
    }

    public BigInteger(String text, int radix) {
        this(parse(text, radix));
    }

    public static BigInteger valueOf(long value) {
        return new BigInteger(Long.signum(value), Magnitude.of(Math.abs(value)));
    }

    /** How many digits in the radix always fit an int. */
    private static int groupLength(int radix) {
        return radix <= 10 ? 9 : 5;
    }

    private static int groupValue(int radix) {
        int value = 1;
        for (int i = 0; i < groupLength(radix); i++) value *= radix;
        return value;
    }

    private static BigInteger parse(String text, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX)
            throw new NumberFormatException("Radix out of range");
        if (text.lastIndexOf('-') > 0 || text.lastIndexOf('+') > 0)
            throw new NumberFormatException("Illegal embedded sign character");
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (start == text.length()) throw new NumberFormatException("Zero length BigInteger");
        int[] value = {};
        int[] unit = {groupValue(radix)};
        for (int end = start + 1 + (text.length() - start - 1) % groupLength(radix); start < text.length();
                start = end, end += groupLength(radix))
            value = Magnitude.add(Magnitude.multiply(value, unit),
                    Magnitude.of(Integer.parseInt(text.substring(start, end), radix)), 1);
        return new BigInteger(text.startsWith("-") ? -1 : 1, value);
    }

    public int signum() {
        return sign;
    }

    public BigInteger negate() {
        return new BigInteger(-sign, digits);
    }

    public BigInteger abs() {
        return sign < 0 ? negate() : this;
    }

    public BigInteger add(BigInteger other) {
        if (sign == other.sign) return new BigInteger(sign, Magnitude.add(digits, other.digits, 1));
        return Magnitude.compare(digits, other.digits) >= 0
                ? new BigInteger(sign, Magnitude.add(digits, other.digits, -1))
                : new BigInteger(other.sign, Magnitude.add(other.digits, digits, -1));
    }

    public BigInteger subtract(BigInteger other) {
        return add(other.negate());
    }

    public BigInteger multiply(BigInteger other) {
        return new BigInteger(sign * other.sign, Magnitude.multiply(digits, other.digits));
    }

    public BigInteger[] divideAndRemainder(BigInteger divisor) {
        if (divisor.sign == 0) throw new ArithmeticException("BigInteger divide by zero");
        int[][] parts = Magnitude.divide(digits, divisor.digits);
        return new BigInteger[] {new BigInteger(sign * divisor.sign, parts[0]), new BigInteger(sign, parts[1])};
    }

    public BigInteger divide(BigInteger divisor) {
        return divideAndRemainder(divisor)[0];
    }

    public BigInteger remainder(BigInteger divisor) {
        return divideAndRemainder(divisor)[1];
    }

    public BigInteger mod(BigInteger modulus) {
        if (modulus.sign <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
        BigInteger rest = remainder(modulus);
        return rest.sign < 0 ? rest.add(modulus) : rest;
    }

    public BigInteger pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Negative exponent");
        if (exponent == 0) return ONE;
        BigInteger half = pow(exponent / 2);
        BigInteger square = half.multiply(half);
        return exponent % 2 == 0 ? square : square.multiply(this);
    }

    public BigInteger modPow(BigInteger exponent, BigInteger modulus) {
        if (exponent.sign < 0) return modInverse(modulus).modPow(exponent.negate(), modulus);
        BigInteger base = mod(modulus);
        BigInteger result = ONE.mod(modulus);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            result = result.multiply(result).mod(modulus);
            if (exponent.testBit(bit)) result = result.multiply(base).mod(modulus);
        }
        return result;
    }

    public BigInteger modInverse(BigInteger modulus) {
        BigInteger a = mod(modulus);
        BigInteger b = modulus;
        BigInteger x = ONE;
        BigInteger y = ZERO;
        while (b.sign != 0) {
            BigInteger[] parts = a.divideAndRemainder(b);
            BigInteger next = x.subtract(parts[0].multiply(y));
            a = b;
            b = parts[1];
            x = y;
            y = next;
        }
        if (!a.equals(ONE)) throw new ArithmeticException("BigInteger not invertible.");
        return x.mod(modulus);
    }

    public BigInteger gcd(BigInteger other) {
        BigInteger a = this;
        while (other.sign != 0) {
            BigInteger rest = a.remainder(other);
            a = other;
            other = rest;
        }
        return a.abs();
    }

    /** By Newton's method, from above. */
    public BigInteger sqrt() {
        if (sign < 0) throw new ArithmeticException("Negative BigInteger");
        BigInteger root = ONE.shiftLeft(bitLength() / 2 + 1);
        while (root.sign != 0) {
            BigInteger next = root.add(divide(root)).shiftRight(1);
            if (next.compareTo(root) >= 0) break;
            root = next;
        }
        return root;
    }

    /** Miller and Rabin's test. The first twelve primes decide every long; larger numbers get random bases too. */
    public boolean isProbablePrime(int certainty) {
        if (certainty <= 0) return true;
        BigInteger number = abs();
        if (number.bitLength() < 2) return false;
        for (int base : new int[] {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
            if (number.equals(valueOf(base))) return true;
            if (number.isWitnessedBy(base)) return false;
        }
        for (int round = 0; number.bitLength() > 64 && round <= Math.min(certainty / 2, 50); round++) {
            if (number.isWitnessedBy(2 + (Vm.randomSeed() >>> 2))) return false;
        }
        return true;
    }

    private boolean isWitnessedBy(long base) {
        BigInteger less = subtract(ONE);
        int twos = less.getLowestSetBit();
        BigInteger power = valueOf(base).modPow(less.shiftRight(twos), this);
        if (power.equals(ONE)) return false;
        for (int i = 0; i < twos; i++, power = power.multiply(power).mod(this)) {
            if (power.equals(less)) return false;
        }
        return true;
    }

    public BigInteger nextProbablePrime() {
        if (sign < 0) throw new ArithmeticException("start < 0: " + this);
        BigInteger next = add(ONE);
        while (!next.isProbablePrime(100)) next = next.add(ONE);
        return next;
    }

    // Bits are those of two's complement, in which a negative number is the inverse of not().

    public BigInteger not() {
        return negate().subtract(ONE);
    }

    private int[] unsignedBits() {
        return sign < 0 ? not().digits : digits;
    }

    public BigInteger shiftLeft(int bits) {
        return sign < 0 && bits < 0 ? not().shiftLeft(bits).not() : new BigInteger(sign, Magnitude.shift(digits, bits));
    }

    public BigInteger shiftRight(int bits) {
        return shiftLeft(-bits);
    }

    private BigInteger combine(BigInteger other, IntBinaryOperator operator) {
        int[] a = unsignedBits();
        int[] b = other.unsignedBits();
        int top = operator.applyAsInt(sign >> 1, other.sign >> 1);
        int[] result = new int[Math.max(a.length, b.length)];
        for (int i = 0; i < result.length; i++)
            result[i] = top
                    ^ operator.applyAsInt(
                            (int) Magnitude.digit(a, i) ^ sign >> 1, (int) Magnitude.digit(b, i) ^ other.sign >> 1);
        BigInteger value = new BigInteger(1, Magnitude.trimmed(result));
        return top == 0 ? value : value.not();
    }

    public BigInteger and(BigInteger other) {
        return combine(other, (a, b) -> a & b);
    }

    public BigInteger or(BigInteger other) {
        return combine(other, (a, b) -> a | b);
    }

    public BigInteger xor(BigInteger other) {
        return combine(other, (a, b) -> a ^ b);
    }

    public BigInteger andNot(BigInteger other) {
        return and(other.not());
    }

    private static int address(int bit) {
        if (bit < 0) throw new ArithmeticException("Negative bit address");
        return bit;
    }

    public boolean testBit(int bit) {
        return (Magnitude.digit(unsignedBits(), address(bit) / 32) >> bit % 32 & 1) != 0 != sign < 0;
    }

    public BigInteger setBit(int bit) {
        return or(ONE.shiftLeft(address(bit)));
    }

    public BigInteger clearBit(int bit) {
        return andNot(ONE.shiftLeft(address(bit)));
    }

    public BigInteger flipBit(int bit) {
        return xor(ONE.shiftLeft(address(bit)));
    }

    public int bitLength() {
        return Magnitude.bits(unsignedBits());
    }

    public int bitCount() {
        int count = 0;
        for (int digit : unsignedBits()) count += Integer.bitCount(digit);
        return count;
    }

    public int getLowestSetBit() {
        for (int i = 0; i < digits.length; i++) {
            if (digits[i] != 0) return 32 * i + Integer.numberOfTrailingZeros(digits[i]);
        }
        return -1;
    }

    public int compareTo(BigInteger other) {
        return sign != other.sign ? Integer.compare(sign, other.sign) : sign * Magnitude.compare(digits, other.digits);
    }

    public BigInteger min(BigInteger other) {
        return compareTo(other) < 0 ? this : other;
    }

    public BigInteger max(BigInteger other) {
        return compareTo(other) > 0 ? this : other;
    }

    public boolean equals(Object other) {
        return other instanceof BigInteger that && compareTo(that) == 0;
    }

    public int hashCode() {
        int hash = 0;
        for (int i = digits.length - 1; i >= 0; i--) hash = 31 * hash + digits[i];
        return sign * hash;
    }

    public long longValue() {
        return sign * (Magnitude.digit(digits, 1) << 32 | Magnitude.digit(digits, 0));
    }

    public int intValue() {
        return (int) longValue();
    }

    public long longValueExact() {
        if (bitLength() > 63) throw new ArithmeticException("BigInteger out of long range");
        return longValue();
    }

    public int intValueExact() {
        if (bitLength() > 31) throw new ArithmeticException("BigInteger out of int range");
        return intValue();
    }

    private int spareBits() {
        return Math.max(Magnitude.bits(digits) - 62, 0);
    }

    /** The top bits, made odd if any below is set, so that they round as the whole number does. */
    private long topBits() {
        return sign * (abs().shiftRight(spareBits()).longValue() | (getLowestSetBit() < spareBits() ? 1 : 0));
    }

    public double doubleValue() {
        return Math.scalb((double) topBits(), spareBits());
    }

    public float floatValue() {
        return Math.scalb((float) topBits(), spareBits());
    }

    public String toString() {
        return toString(10);
    }

    public String toString(int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        if (bitLength() < 64) return Long.toString(longValue(), radix);
        StringBuilder text = new StringBuilder();
        abs().appendReversed(text, radix);
        return text.append(sign < 0 ? "-" : "").reverse().toString();
    }

    /** A long number is cut in two, since one long division costs less than many short ones. */
    private void appendReversed(StringBuilder text, int radix) {
        if (digits.length > 40) {
            int half = digits.length / 2 * groupLength(radix), end = text.length() + half;
            BigInteger[] parts = divideAndRemainder(valueOf(radix).pow(half));
            parts[1].appendReversed(text, radix);
            while (text.length() < end) text.append('0');
            parts[0].appendReversed(text, radix);
            return;
        }
        int[] rest = digits.clone();
        for (int length = rest.length; length > 0;) {
            int group = Magnitude.divideInPlace(rest, length, groupValue(radix));
            if (rest[length - 1] == 0) length--;
            for (int i = 0; i < groupLength(radix) && (length > 0 || group > 0); i++, group /= radix)
                text.append(Digits.digit(group % radix));
        }
    }
}
