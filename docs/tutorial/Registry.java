import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class Registry {
    private final Map<String, Integer> owners = new ConcurrentHashMap<>();

    /** Says whether this user has got the name. */
    public boolean claim(String name, int user) {
        if (owners.containsKey(name)) return false;
        owners.put(name, user);
        return true;
    }
}
