import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

public class EventBus {
    private final Map<Class<?>, List<Consumer<Object>>> handlers = new ConcurrentHashMap<>();

    <T> AutoCloseable subscribe(Class<T> type, Consumer<? super T> handler) {
        Consumer<Object> wrapper = event -> handler.accept(type.cast(event));
        handlers.computeIfAbsent(type, t -> new CopyOnWriteArrayList<>()).add(wrapper);
        return () -> handlers.get(type).remove(wrapper);
    }

    void publish(Object event) {
        for (Class<?> c = event.getClass(); c != null; c = c.getSuperclass())
            handlers.getOrDefault(c, List.of()).forEach(h -> h.accept(event));
    }

    static class OrderException extends Exception {
        OrderException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    public static void main(String[] args) throws Exception {
        EventBus bus = new EventBus();
        try (AutoCloseable a = bus.subscribe(Number.class, n -> System.out.println("number " + n.doubleValue()));
                var b = bus.subscribe(Throwable.class, t -> {
                    StringWriter w = new StringWriter();
                    t.printStackTrace(new PrintWriter(w, true));
                    System.out.println(w.toString().replaceAll(":\\d+", ""));
                })) {
            bus.publish(3);
            bus.publish(2.5f);
            bus.publish("ignored");
            bus.publish(new OrderException("failed", new IOException("disk")));
        }
        bus.publish(4);
        String s = null;
        try {
            s.length();
        } catch (NullPointerException e) {
            System.out.println(e.getClass().getSimpleName() + " at " + e.getStackTrace()[0].getMethodName());
        }
    }
}
