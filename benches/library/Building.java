/** A StringBuilder filled with words and numbers, then searched and cut. */
public class Building {
    static long run() {
        long sum = 0;
        for (int page = 0; page < 2000; page++) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 100; i++) text.append("item ").append(page + i).append(',').append(i % 2 == 0 ? "even" : "odd");
            String whole = text.toString();
            for (int at = 0, end; (end = whole.indexOf(',', at)) >= 0; at = end + 1) {
                String piece = whole.substring(at, end);
                sum += piece.startsWith("even") ? piece.length() : piece.equals("odditem 77") ? 1000 : piece.charAt(0);
            }
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long best = Long.MAX_VALUE, result = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            result = run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(result);
        System.err.println("best_ns " + best);
    }
}
