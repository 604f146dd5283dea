import java.util.*;
import java.util.concurrent.*;

public class ObserverWeather {
    interface Listener extends EventListener {
        void changed(Reading r);
    }

    record Reading(String city, float celsius) {
        float fahrenheit() {
            return celsius * 9 / 5 + 32;
        }
    }

    public static void main(String[] args) {
        Set<Listener> listeners = new CopyOnWriteArraySet<>();
        List<Reading> history = Collections.synchronizedList(new ArrayList<>());
        listeners.add(history::add);
        listeners.add(new Listener() {
            public void changed(Reading r) {
                System.out.println("once " + r + " " + r.fahrenheit());
                listeners.remove(this);
            }
        });
        for (String line : "Oslo:-3.5;Cairo:31.25;Lima:18.1".split(";")) {
            int at = line.indexOf(':');
            Reading r = new Reading(line.substring(0, at), Float.parseFloat(line.substring(at + 1)));
            listeners.forEach(l -> l.changed(r));
        }
        synchronized (history) {
            for (ListIterator<Reading> it = history.listIterator(history.size()); it.hasPrevious();)
                System.out.printf("%d %-6s%+7.1f%n", it.previousIndex(), it.previous().city(),
                        history.get(it.nextIndex()).fahrenheit());
        }
        System.out.println(Collections.max(history, Comparator.comparing(Reading::celsius)) + " " + listeners.size());
    }
}
