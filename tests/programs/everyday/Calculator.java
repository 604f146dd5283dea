import java.util.*;
import java.util.function.*;

public class Calculator {
    static final Map<String, BinaryOperator<Double>> OPS = new HashMap<>() {
        {
            put("+", Double::sum);
            put("-", (a, b) -> a - b);
            put("*", (a, b) -> a * b);
            put("/", (a, b) -> a / b);
            put("^", Math::pow);
        }
    };
    static final Map<String, Integer> RANK = Map.of("+", 1, "-", 1, "*", 2, "/", 2, "^", 3, "(", 0);

    static double eval(String text) {
        Stack<Double> values = new Stack<>();
        Stack<String> ops = new Stack<>();
        Runnable reduce = () -> {
            double b = values.pop();
            values.push(OPS.get(ops.pop()).apply(values.pop(), b));
        };
        for (Enumeration<Object> e = new StringTokenizer(text, "+-*/^() ", true); e.hasMoreElements();) {
            String t = ((String) e.nextElement()).trim();
            switch (t) {
                case "" -> {
                }
                case "(" -> ops.push(t);
                case ")" -> {
                    while (!ops.peek().equals("(")) reduce.run();
                    ops.pop();
                }
                default -> {
                    if (Character.isDigit(t.charAt(0))) {
                        values.push(Double.valueOf(t));
                    } else {
                        while (!ops.empty() && RANK.get(ops.peek()) >= RANK.get(t)) reduce.run();
                        ops.push(t);
                    }
                }
            }
        }
        while (!ops.isEmpty()) reduce.run();
        return values.firstElement();
    }

    public static void main(String[] args) {
        try (Scanner in = new Scanner("7\n0.1 + 0.2\n2 ^ 0.5 * (3 - 1.25)\n1 / 0\n10 ^ 21\n1 / 3000\n(1 +)\n1..2\n")) {
            int n = in.nextInt();
            in.nextLine();
            while (n-- > 0 && in.hasNextLine()) {
                String line = in.nextLine();
                try {
                    System.out.println(line + " = " + eval(line));
                } catch (EmptyStackException | NumberFormatException e) {
                    System.out.println(line + ": " + e);
                }
            }
        }
        System.out.println(OPS.keySet() + " " + Double.MAX_VALUE + " " + Double.MIN_NORMAL + " " + Float.MIN_VALUE + " "
                + 1e-310 + " " + 100f / 3);
    }
}
