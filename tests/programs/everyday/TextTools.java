import java.nio.charset.*;
import java.util.*;

public class TextTools {
    public static void main(String[] args) {
        String s = "  Hello, Wörld! 你好 😀 ß  ";
        System.out.println(s.strip().toUpperCase() + "|" + s.trim().length() + "|" + s.codePointCount(0, s.length())
                + "|" + s.indexOf('l', 5) + "|" + s.lastIndexOf("l") + "|" + s.getBytes(StandardCharsets.UTF_8).length
                + "|" + new StringBuilder(s).reverse() + "|" + s.hashCode());
        System.out.println(Arrays.toString("a,b,,c,,".split(",")) + Arrays.toString("a1b22c".split("\\d+"))
                + Arrays.toString("abc".split("")) + Arrays.toString(" a b".split("\\s+"))
                + Arrays.toString("k=v=w".split("=", 2)) + Arrays.toString("1.2|3".split("[.|]")));
        System.out.println("A man, a plan".replaceAll("[^A-Za-z0-9]", "").toLowerCase() + "x".compareToIgnoreCase("Y")
                + "Title".equalsIgnoreCase("TITLE") + "abc".contains("") + "-12.5".matches("-?\\d+(\\.\\d+)?")
                + "a-b".replace("-", "--") + String.valueOf(new char[] {'h', 'i'}) + "line1\nline2".indent(2)
                + "ab".repeat(2).intern());
        StringBuilder b = new StringBuilder("hello");
        b.insert(0, 1.5).replace(3, 4, "J").append(true).append(new int[0].length).setLength(10);
        System.out.println(b + " " + b.indexOf("l") + " " + b.compareTo(new StringBuilder("2"))
                + Character.isWhitespace('\t') + Character.isAlphabetic('好') + (char) ('a' + 2)
                + Character.toString(0x1F600) + Boolean.parseBoolean("TRUE") + Integer.valueOf(127).equals(127L));
    }
}
