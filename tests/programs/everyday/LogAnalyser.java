import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class LogAnalyser {
    public static void main(String[] args) throws IOException {
        String log = """
    2024-01-05 ERROR [db] timeout after 30s
    2024-01-05 INFO  [web] GET /index.html 200
    2024-01-06 ERROR [db] timeout after 45s
    garbage
    """;
        ConcurrentHashMap<String, AtomicInteger> counts = new ConcurrentHashMap<>();
        Map<String, Map<String, List<String>>> byDay = new TreeMap<>(Comparator.reverseOrder());
        BufferedReader in = new BufferedReader(new StringReader(log));
        for (String line; (line = in.readLine()) != null;) {
            if (!line.matches("\\d{4}(-\\d\\d){2} +(ERROR|INFO).*")) {
                System.err.println("skipped");
                continue;
            }
            String[] p = line.split(" +", 4);
            counts.putIfAbsent(p[1], new AtomicInteger());
            counts.get(p[1]).incrementAndGet();
            byDay.computeIfAbsent(p[0], k -> new HashMap<>())
                    .computeIfAbsent(p[2].replaceAll("[\\[\\]]", ""), k -> new ArrayList<>())
                    .add(p[3].replaceFirst("(\\d+)s$", "<$1>"));
        }
        System.out.println(counts + " " + counts.mappingCount() + " "
                + counts.reduceValuesToInt(1, AtomicInteger::get, 0, Integer::sum));
        System.out.println(byDay);
    }
}
