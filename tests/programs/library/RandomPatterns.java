import java.util.*;

/** Seeded random patterns, in the methods of {@code String} that take one. Any argument prints each result. */
public class RandomPatterns {
    static final Random random = new Random(5);

    static String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    static String pattern(int depth) {
        String text = "";
        for (int i = random.nextInt(3); i >= 0; i--) {
            int kind = random.nextInt(depth == 0 ? 6 : 9);
            if (kind == 0)
                text += pick("^", "$", "\\b", "(?=a)", "(?!\\d)", "(?<=b|1a)", "(?<![ab])") + "a";
            else
                text += (kind < 6 ? pick("a", "b", ".", "\\d", "\\W", "[^a]", "[a-b1]", "\\p{Alpha}", " ")
                                  : pick("(", "(?:") + "b" + pattern(depth - 1) + pick("", "|a" + pattern(depth - 1))
                                                + ")")
                        + pick("", "", "", "?", "*", "+", "+?", "*?", "{1,2}");
        }
        return text;
    }

    public static void main(String[] args) {
        int digest = 0;
        for (int i = 0; i < 1000; i++) {
            String regex = "(" + pattern(2) + ")" + pick("", "", "\\1", "\\1+");
            String text = "";
            for (int k = random.nextInt(10); k > 0; k--) text += pick("a", "a", "b", "b", "1", " ");
            String result = regex + " '" + text + "' " + text.matches(regex) + " " + text.replaceAll(regex, "<$1>")
                    + " " + Arrays.toString(text.split(regex));
            digest = 31 * digest + result.hashCode();
            if (args.length > 0) System.out.println(result);
        }
        System.out.println(digest);
    }
}
