import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Reflecting {
    enum Level { LOW, HIGH }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value();
    }

    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked {
        int count() default 3;
        double weight() default -0.5;
        Level level() default Level.LOW;
        Class<?> type() default int[].class;
        Tag[] tags() default {};
        char letter() default ')';
    }

    @Marked(count = -7, level = Level.HIGH, tags = {@Tag("a:1)"), @Tag("é")})
    static class Base<T extends Comparable<T>> {
        @Tag("field") private long total = 5;
        protected volatile List<? extends T> items;
        static final String NAME = String.valueOf("base");
        private final int fixed;

        Base() {
            this(1);
        }

        private Base(int fixed) {
            this.fixed = fixed;
        }

        @Tag("method")
        public double scale(int by, double more) throws java.io.IOException {
            if (by < 0) throw new java.io.IOException("negative");
            return total * by + more;
        }
    }

    static class Derived extends Base<String> implements Cloneable {
        public double scale(int by, double more) {
            return -1;
        }
    }

    sealed interface Shape permits Point {}

    record Point(int x, List<String> names) implements Shape {}

    interface Greeter {
        String greet(String name, int times);

        long count();

        default String twice(String name) {
            return greet(name, 2);
        }
    }

    record Plain() implements Greeter {
        public String greet(String name, int times) {
            return "plain";
        }

        public long count() {
            return 1;
        }
    }

    interface Attempt {
        Object run() throws Exception;
    }

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Exception e) {
            System.out.println(e.getClass().getName() + (e.getCause() == null ? "" : " from " + e.getCause()));
        }
    }

    static long total(Greeter greeter) {
        long sum = 0;
        for (int i = 0; i < 20_000; i++) sum += greeter.count();
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Base<String> base = new Base<>();
        Field total = Base.class.getDeclaredField("total"), fixed = Base.class.getDeclaredField("fixed");
        total.setInt(base, 9);
        show(() -> total + " " + total.get(base) + " " + total.getDouble(base) + " " + total.getAnnotation(Tag.class).value());
        show(() -> total.getInt(base));
        show(() -> total.get("another"));
        show(() -> Base.class.getDeclaredField("NAME").get(null));
        show(() -> Base.class.getDeclaredField("absent"));
        show(() -> Base.class.getDeclaredField("items").toGenericString());
        show(() -> { fixed.set(base, 2); return "set"; });
        fixed.setAccessible(true);
        fixed.set(base, 4);
        show(() -> fixed.get(base));
        show(() -> { ArrayList.class.getDeclaredField("size").setAccessible(true); return "opened"; });

        Method scale = Base.class.getMethod("scale", int.class, double.class);
        show(() -> scale + " " + scale.getAnnotation(Tag.class).value());
        show(() -> scale.invoke(base, (byte) 2, 1));
        show(() -> scale.invoke(new Derived(), 2, 1.0));
        show(() -> scale.invoke(base, -1, 0.0));
        show(() -> scale.invoke(base, 1L, 0.0));
        show(() -> scale.invoke(null, 1, 0.0));
        show(() -> Integer.class.getMethod("parseInt", String.class).invoke(null, "41"));
        show(() -> fixed.get(Base.class.getDeclaredConstructor(int.class).newInstance(6)));
        show(() -> Class.forName("java.util.TreeMap").getConstructor().newInstance());
        show(() -> Number.class.getConstructor().newInstance());
        show(() -> Class.forName("no.such.Thing"));
        show(() -> Class.forName("jfence.internal.Vm"));
        show(() -> Class.forName("[[LReflecting$Point;").getSimpleName());

        Marked marked = Derived.class.getAnnotation(Marked.class);
        show(() -> List.of(marked.count(), marked.weight(), marked.level(), marked.type(), marked.letter()));
        show(() -> marked.tags()[0].value() + (int) marked.tags()[1].value().charAt(0) + Derived.class.getDeclaredAnnotations().length);
        show(() -> marked.equals(Base.class.getAnnotation(Marked.class)) + " " + Marked.class.getMethod("count").getDefaultValue());
        show(() -> Derived.class.getGenericSuperclass() + " " + Arrays.toString(Derived.class.getInterfaces()));
        show(() -> Base.class.getTypeParameters()[0].getBounds()[0] + " " + Base.class.getDeclaringClass());
        show(() -> Arrays.toString(Point.class.getRecordComponents()) + Arrays.toString(Shape.class.getPermittedSubclasses()));
        show(() -> Point.class.getRecordComponents()[1].getGenericType() + " " + Point.class.getRecordComponents()[0].getAccessor().invoke(new Point(8, null)));
        show(() -> new Object() {}.getClass().getEnclosingClass() + " " + Reflecting.class.getClassLoader().getName() + " " + String.class.getClassLoader());

        Object grid = Array.newInstance(short.class, 2, 3);
        Array.setByte(Array.get(grid, 1), 2, (byte) -4);
        show(() -> Arrays.deepToString((Object[]) grid) + Array.getLong(Array.get(grid, 1), 2));

        Greeter greeter = (Greeter) Proxy.newProxyInstance(Reflecting.class.getClassLoader(), new Class<?>[] {Greeter.class}, (proxy, method, given) -> {
            if (method.isDefault()) return InvocationHandler.invokeDefault(proxy, method, given);
            if (method.getName().equals("hashCode")) throw new Exception("undeclared");
            return method.getName().equals("count") ? (Object) 2L : method.getName() + Arrays.toString(given);
        });
        show(() -> greeter.twice("you") + " " + greeter + " " + Proxy.isProxyClass(greeter.getClass()));
        show(greeter::hashCode);
        show(() -> total(new Plain()) + " " + total(greeter));
    }
}
