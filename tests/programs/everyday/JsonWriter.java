import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class JsonWriter {
    static void write(Object v, Appendable out) throws IOException {
        if (v == null || v instanceof Number || v instanceof Boolean)
            out.append(String.valueOf(v)); else if (v instanceof Map<?, ?> m) {
            out.append('{');
            String sep = "";
            for (Map.Entry<?, ?> e : m.entrySet()) {
                out.append(sep);
                write(e.getKey().toString(), out);
                out.append(':');
                write(e.getValue(), out);
                sep = ",";
            }
            out.append('}');
        } else if (v instanceof Iterable<?> items) {
            out.append('[');
            for (Iterator<?> i = items.iterator(); i.hasNext();) {
                write(i.next(), out);
                if (i.hasNext()) out.append(',');
            }
            out.append(']');
        } else if (v instanceof Object[] a)
            write(Arrays.asList(a), out);
        else {
            out.append('"');
            for (char c : v.toString().toCharArray())
                out.append(c < 32 || c > 126 ? String.format("\\u%04x", (int) c)
                                : c == '"'   ? "\\\""
                                             : Character.toString(c));
            out.append('"');
        }
    }

    public static void main(String[] args) throws IOException {
        Map<String, Object> doc = new HashMap<>();
        doc.put("id", 12345678901L);
        doc.put("tags", new String[] {"é", "q\"\n"});
        doc.put("nested", Collections.singletonMap(TimeUnit.DAYS, Arrays.asList(1.0f, 1e-5, (byte) 3, null)));
        doc.put("ok", Boolean.TRUE);
        doc.put("none", Collections.emptySet());
        write(doc, System.out);
        System.out.println();
        StringWriter w = new StringWriter();
        write(new AtomicLong(4), w);
        System.out.println(w + System.lineSeparator() + doc.containsValue(true)
                + new AbstractMap.SimpleEntry<>(1, 2).equals(Map.entry(1, 2)));
    }
}
