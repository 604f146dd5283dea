package java.lang;

import java.util.HashMap;
import java.util.Map;

/** The few system properties that mean something here, and those that the program sets. */
final class SystemProperties {
    private static final Map<String, String> VALUES = new HashMap<>(Map.of("line.separator", "\n", "file.separator",
            "/", "path.separator", ":", "file.encoding", "UTF-8", "java.version", "17", "java.specification.version",
            "17", "java.vm.name", "jfence", "java.vendor", "jfence", "os.name", "Linux"));

    private SystemProperties() {}

    static synchronized String get(String key) {
        return VALUES.get(checked(key));
    }

    static synchronized String set(String key, String value) {
        return VALUES.put(checked(key), value);
    }

    private static String checked(String key) {
        if (key == null) throw new NullPointerException("key can't be null");
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        return key;
    }
}
