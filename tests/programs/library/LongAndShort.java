import java.math.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Operations that take another way for long or short inputs, on both sides of each threshold. */
public class LongAndShort {
    public static void main(String[] args) {
        int texts = 0, numbers = 0;
        for (int length = 0; length < 140; length++) {
            for (String end : new String[] {"", "a", "Z", "\u00e9", "\u0100", "\ud83d\ude00", "\u0130"}) {
                String text = "x-".repeat(length).substring(length) + end, other = "x-".repeat(length).substring(length) + "b";
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                texts = Objects.hash(texts, text.equals(other), text.equals(new String(text.toCharArray())), text.compareTo(other),
                        Arrays.hashCode(bytes), new String(bytes, length / 2, bytes.length - length / 2, StandardCharsets.UTF_8),
                        text.toUpperCase(), text.toLowerCase(), end.length() < 2 && text.toLowerCase() == text, end.repeat(length));
            }
        }
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            StringBuilder text = new StringBuilder();
            for (int step = 0; step < 5; step++) {
                int size = random.nextInt(step == 0 ? 45 : 22);
                switch (random.nextInt(8)) {
                    case 0 -> text.setLength(size);
                    case 1 -> text.ensureCapacity(size);
                    case 2 -> text.delete(0, size);
                    case 3 -> text.insert(0, "i".repeat(size));
                    case 4 -> text.trimToSize();
                    default -> text.append("a".repeat(size));
                }
                texts = Objects.hash(texts, text.capacity(), text.toString());
            }
        }
        for (int bits : new int[] {0, 31, 32, 33, 61, 62, 63, 64, 65, 1279, 1280, 1281, 3000, 9000}) {
            for (int offset = -1; offset <= 1; offset++) {
                BigInteger a = BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(offset)), b = BigInteger.TEN.pow(bits / 4);
                numbers = Objects.hash(numbers, a.toString(), a.negate().toString(2), b.toString(), b.toString(36), a.add(a), a.subtract(b),
                        a.multiply(b), a.multiply(a), a.divide(b), a.negate().remainder(b), new BigDecimal(a, 3).setScale(3 + bits % 22).toString());
            }
        }
        for (int round = 0; round < 300; round++) {
            BigInteger full = BigInteger.ONE.shiftLeft(32 * (1 + round % 5)).subtract(BigInteger.valueOf(random.nextInt(4)));
            BigInteger modulus = round % 3 == 0 ? full : BigInteger.valueOf(1 + random.nextInt(1 + round)).pow(1 + round % 11);
            BigInteger exponent = BigInteger.valueOf(random.nextLong() >>> 1 + round % 63).multiply(BigInteger.valueOf(round % 7));
            numbers = Objects.hash(numbers, full.pow(2).negate().modPow(exponent, modulus), modulus.subtract(BigInteger.ONE).modPow(exponent, modulus));
        }
        List<BigDecimal> decimals = new ArrayList<>();
        for (long units : new long[] {0, 5, -15, 2_147_483_648L, 999_999_999_999_999_999L, (1L << 62) - 1, -1L << 62, Long.MAX_VALUE, Long.MIN_VALUE})
            for (int scale : new int[] {-1, 0, 1, 18, 19}) decimals.add(BigDecimal.valueOf(units, scale));
        for (BigDecimal a : decimals) {
            for (BigDecimal b : decimals) {
                RoundingMode mode = RoundingMode.values()[(numbers >>> 8) % 7];
                numbers = Objects.hash(numbers, a.add(b) + " " + a.subtract(b) + a.multiply(b).abs() + a.setScale(b.scale(), mode), a.compareTo(b),
                        a.equals(b.negate()), a.hashCode(), b.signum() == 0 ? "" : a.divide(b, 1, mode).toString());
            }
        }
        PriorityQueue<Integer> queue = new PriorityQueue<>(List.of(5, 1, 9, 3, 7, 3, 8, 2));
        System.out.println(queue.remove(3) + " " + queue.remove(4) + " " + queue.remove(null) + " " + queue.contains(3) + " " + queue);
        System.out.println(texts + " " + numbers + " " + new UUID(0x0123456789abcdefL, -2));
    }
}
