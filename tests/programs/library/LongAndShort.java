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
        for (int bits : new int[] {0, 31, 32, 33, 61, 62, 63, 64, 65, 1279, 1280, 1281, 3000, 9000}) {
            for (int offset = -1; offset <= 1; offset++) {
                BigInteger a = BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(offset)), b = BigInteger.TEN.pow(bits / 4);
                numbers = Objects.hash(numbers, a.toString(), a.negate().toString(2), b.toString(), b.toString(36), a.add(a), a.subtract(b),
                        a.multiply(b), a.multiply(a), a.divide(b), a.negate().remainder(b), new BigDecimal(a, 3).setScale(3 + bits % 22).toString());
            }
        }
        PriorityQueue<Integer> queue = new PriorityQueue<>(List.of(5, 1, 9, 3, 7, 3, 8, 2));
        System.out.println(queue.remove(3) + " " + queue.remove(4) + " " + queue.remove(null) + " " + queue.contains(3) + " " + queue);
        System.out.println(texts + " " + numbers + " " + new UUID(0x0123456789abcdefL, -2));
    }
}
