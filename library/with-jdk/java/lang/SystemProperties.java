package java.lang;

import java.util.Objects;
import java.util.Properties;
import jfence.internal.Vm;

/** The system properties, as the {@code Properties} that the JDK's classes expect. */
final class SystemProperties {
    static final Properties ALL = new Properties();

    static {
        String[] fixed = {"line.separator", "\n", "file.separator", "/", "path.separator", ":", "file.encoding",
                "UTF-8", "native.encoding", "UTF-8", "sun.jnu.encoding", "UTF-8", "stdin.encoding", "UTF-8",
                "stdout.encoding", "UTF-8", "stderr.encoding", "UTF-8", "java.vm.name", "jfence", "java.vendor",
                "jfence", "java.vm.vendor", "jfence", "os.name", "Linux", "os.version", "0", "user.language", "en",
                "user.country", "US", "user.name", "?", "user.home", "?", "java.io.tmpdir", "/tmp", "java.class.path",
                "", "sun.arch.data.model", "64"};
        for (int i = 0; i < fixed.length; i += 2) ALL.put(fixed[i], fixed[i + 1]);
        for (String key :
                new String[] {"java.home", "java.version", "java.specification.version", "os.arch", "user.dir"})
            ALL.put(key, Objects.toString(Vm.property(key), "?"));
        ALL.put("java.vm.specification.version", ALL.get("java.specification.version"));
        ALL.put("java.class.version", Integer.parseInt(ALL.getProperty("java.specification.version")) + 44 + ".0");
    }

    private SystemProperties() {}

    static String get(String key) {
        return ALL.getProperty(checked(key));
    }

    static String set(String key, String value) {
        return (String) (value == null ? ALL.remove(checked(key)) : ALL.setProperty(checked(key), value));
    }

    private static String checked(String key) {
        if (key == null) throw new NullPointerException("key can't be null");
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        return key;
    }
}
