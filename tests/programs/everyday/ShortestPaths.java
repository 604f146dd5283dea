import java.util.*;

public class ShortestPaths {
    record Edge(String to, double weight) {}

    record Step(String node, double distance) implements Comparable<Step> {
        public int compareTo(Step o) {
            return Double.compare(distance, o.distance);
        }
    }

    static class Graph {
        final Map<String, List<Edge>> edges = new LinkedHashMap<>();

        Graph add(String a, String b, double w) {
            edges.computeIfAbsent(a, k -> new ArrayList<>()).add(new Edge(b, w));
            edges.putIfAbsent(b, new ArrayList<>());
            return this;
        }

        Optional<Deque<String>> path(String from, String to) {
            Map<String, Double> best = new HashMap<>(Map.of(from, 0.0));
            Map<String, String> previous = new HashMap<>();
            Queue<Step> queue = new PriorityQueue<>(List.of(new Step(from, 0)));
            while (!queue.isEmpty()) {
                Step step = queue.poll();
                for (Edge e : edges.getOrDefault(step.node(), Collections.emptyList())) {
                    double d = step.distance() + e.weight();
                    if (d < best.getOrDefault(e.to(), Double.POSITIVE_INFINITY)) {
                        best.put(e.to(), d);
                        previous.put(e.to(), step.node());
                        queue.add(new Step(e.to(), d));
                    }
                }
                System.out.println(queue);
            }
            if (!best.containsKey(to)) return Optional.empty();
            Deque<String> path = new LinkedList<>();
            for (String at = to; at != null; at = previous.get(at)) path.push(at);
            return Optional.of(path);
        }
    }

    public static void main(String[] args) {
        Graph g =
                new Graph().add("A", "B", 1.1).add("B", "C", 2.2).add("A", "C", 4).add("C", "D", 0.1).add("E", "A", 1);
        System.out.println(g.path("A", "D").map(p -> String.join(" -> ", p)).orElse("none"));
        g.path("D", "E").ifPresentOrElse(System.out::println, () -> System.out.println("unreachable"));
        System.out.println(new HashSet<>(g.edges.get("A")) + " " + new Edge("x", 1.5).hashCode());
    }
}
