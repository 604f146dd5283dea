import java.math.*;
import java.util.*;
import java.util.function.*;

/** Seeded arithmetic on large integers and decimals. Every result goes into a digest, and any argument prints each. */
public class RandomBigNumbers {
    static final Random random = new Random(3);
    static boolean verbose;
    static int digest;

    static void log(String operation, Supplier<Object> action) {
        String result;
        try {
            result = String.valueOf(action.get());
        } catch (RuntimeException e) {
            result = e.getClass().getName();
        }
        digest = 31 * digest + result.hashCode();
        if (verbose) System.out.println(operation + " " + result);
    }

    /** Runs of equal digits bring out the carries. */
    static BigInteger integer(int most) {
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "-0" : "0");
        for (int i = random.nextInt(most); i > 0; i--)
            text.append(String.valueOf("0f0f8731".charAt(random.nextInt(8))).repeat(1 + random.nextInt(8)));
        return new BigInteger(text.toString(), 16);
    }

    static BigDecimal decimal() {
        return BigDecimal.valueOf(random.nextInt(-99, 999) * (random.nextBoolean() ? 1 : 125L << random.nextInt(9)),
                random.nextInt(-2, 10));
    }

    public static void main(String[] args) {
        verbose = args.length > 0;
        for (int i = 0; i < 300; i++) {
            BigInteger a = integer(i % 50 == 0 ? 500 : 14);
            BigInteger b = integer(i % 50 == 0 ? 500 : 7);
            int n = random.nextInt(70);
            log("ring",
                    ()
                            -> a.add(b) + " " + a.subtract(b) + " " + a.multiply(b).toString(36) + " " + a.compareTo(b)
                            + " " + a.hashCode() + " " + a.longValue() + " " + Double.toHexString(a.doubleValue())
                            + String.format(" %,d %x", a, b));
            log("divide",
                    ()
                            -> Arrays.toString(a.divideAndRemainder(b)) + " " + a.gcd(b) + " " + a.mod(b) + " "
                            + a.modPow(BigInteger.valueOf(n - 5), b));
            log("bits",
                    ()
                            -> a.and(b) + " " + a.or(b) + " " + a.xor(b) + " " + a.shiftLeft(n) + " " + a.shiftRight(n)
                            + " " + a.testBit(n) + a.bitLength() + " " + a.bitCount() + " " + a.getLowestSetBit());
            log("roots",
                    ()
                            -> BigInteger.valueOf(n - 2).pow(n % 5).isProbablePrime(20) + " "
                            + BigInteger.valueOf(n * n * n).nextProbablePrime() + " " + a.sqrt());
        }
        System.out.println("BigInteger " + digest);
        for (int i = 0; i < 400; i++) {
            BigDecimal a = decimal();
            BigDecimal b = decimal();
            RoundingMode mode = RoundingMode.values()[i % 8];
            MathContext context = new MathContext(random.nextInt(1, 9), mode);
            int places = random.nextInt(-2, 6);
            String of = " " + a + " " + b + " " + context;
            log("ring" + of,
                    ()
                            -> a.add(b) + " " + a.subtract(b) + " " + a.multiply(b).toPlainString() + " "
                            + a.compareTo(b) + " " + a.hashCode() + " " + a.stripTrailingZeros() + " "
                            + a.movePointLeft(places) + " " + a.longValue() + " " + a.doubleValue());
            log("text" + of,
                    ()
                            -> new BigDecimal(a.toString()).equals(a) + " " + new BigDecimal(a.doubleValue()) + " "
                            + BigDecimal.valueOf(b.doubleValue()) + String.format(" %,.2f %8.1f", a, b));
            log("exact" + of, () -> a.divide(b));
            log("places" + of, () -> a.divide(b, places, mode) + " " + a.setScale(places, mode));
            log("context" + of, () -> a.divide(b, context) + " " + a.multiply(b, context));
            log("whole" + of, () -> Arrays.toString(a.divideAndRemainder(b)));
        }
        System.out.println("BigDecimal " + digest);
    }
}
