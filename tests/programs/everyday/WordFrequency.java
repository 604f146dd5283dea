import static java.util.Map.Entry.comparingByValue;

import java.util.*;

public class WordFrequency {
    static final String TEXT = """
    It was the best of times, it was the worst of times; it was the age of wisdom,
    it was the age of foolishness -- it was the epoch of belief (and incredulity).
    """;

    public static void main(String[] args) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : TEXT.toLowerCase().split("[^a-z]+"))
            if (!word.isBlank()) counts.merge(word, 1, Integer::sum);
        System.out.println(counts);
        List<Map.Entry<String, Integer>> entries = new ArrayList<>(counts.entrySet());
        entries.sort(
                Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()));
        entries.subList(0, 5).forEach(e -> System.out.printf("%-8s %s%n", e.getKey(), "#".repeat(e.getValue())));
        System.out.println(Collections.min(counts.entrySet(), comparingByValue()));
        TreeMap<Integer, TreeSet<String>> byLength = new TreeMap<>();
        counts.keySet().forEach(w -> byLength.computeIfAbsent(w.length(), k -> new TreeSet<>()).add(w));
        System.out.println(byLength.descendingMap());
        System.out.println(TEXT.replaceAll("(\\w+) of (\\w+)", "$2's $1").strip());
        System.out.println("camelCaseName".replaceAll("([a-z])([A-Z])", "$1_$2").toUpperCase(Locale.ROOT) + " "
                + "a@b.com".matches("^[\\w.]+@\\w+(\\.\\w+)+$")
                + Arrays.toString("OneTwoThree".split("(?=\\p{Upper})")));
    }
}
