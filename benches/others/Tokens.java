/** A state machine that publishes its state and a count after each character. */
public class Tokens {
    enum State { SPACE, WORD, NUMBER }
    static final class Scanner {
        volatile State state = State.SPACE;
        volatile int tokens;
        private int count;
        private State current = State.SPACE;

        void accept(char c) {
            State next = c == ' ' ? State.SPACE : c <= '9' ? State.NUMBER : State.WORD;
            if (next != current && next != State.SPACE) tokens = ++count;
            state = current = next;
        }
    }
    static final String TEXT = "in 1969 two of 3 men walked for 21 hours ".repeat(500);
    static Scanner scanner;

    static long run() {
        scanner = new Scanner();
        long sum = 0;
        for (int pass = 0; pass < 100; pass++) {
            Scanner local = scanner;
            for (int i = 0; i < TEXT.length(); i++) local.accept(TEXT.charAt(i));
            sum += local.tokens + local.state.ordinal();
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
