// A compact source file, with unnamed variables.
static int made;
final Map<String, AtomicInteger> counts = new TreeMap<>();

record CompactFile(String word) { }

class Door implements AutoCloseable {
    Door() { made++; }
    public void close() { System.out.println("closed with " + counts); }
}

void count(CompactFile one) {
    counts.computeIfAbsent(one.word(), _ -> new AtomicInteger()).incrementAndGet();
}

void main() {
    System.out.println("not the one with arguments");
}

void main(String[] args) {
    try (var _ = new Door(); var _ = new Door()) {
        for (var _ : List.of(1, 2)) count(new CompactFile("twice"));
        int _ = made++, _ = made++;
        counts.forEach((_, _) -> made++);
        Integer.parseInt("x");
    } catch (NumberFormatException | ArithmeticException _) {
        System.out.println(getClass().getName() + " " + made + " " + args.length);
    }
    System.out.println(new Throwable().getStackTrace().length);
}
