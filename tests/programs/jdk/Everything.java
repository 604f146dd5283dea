import java.io.*;
import java.math.*;
import java.nio.charset.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;
import java.util.regex.*;
import java.util.stream.*;

/** A little of each large part of the JDK. */
public class Everything {
    enum Size { SMALL, LARGE }

    record Item(String name, Size size, int price) {}

    static void show(Callable<Object> attempt) {
        try {
            System.out.println(attempt.call());
        } catch (Throwable e) {
            e.printStackTrace(System.out);
        }
    }

    public static void main(String[] args) {
        List<Item> items = List.of(new Item("pen", Size.SMALL, 2), new Item("desk", Size.LARGE, 90), new Item("ink", Size.SMALL, 5));
        show(() -> items.stream().collect(Collectors.groupingBy(Item::size, () -> new EnumMap<>(Size.class), Collectors.summingInt(Item::price))));
        show(() -> LongStream.rangeClosed(1, 20_000).parallel().filter(n -> n % 3 == 0).sum());
        show(() -> "a\r\nb\n\nc".lines().map(line -> line.chars().sum()).toList() + " x\n y".stripIndent().indent(2));
        show(() -> Pattern.compile("(?i)(?<word>\\p{L}+)-(\\d++)").matcher("Ab-12 cd-3").replaceAll("${word}:$2"));
        show(() -> Arrays.toString("a1b22c".split("\\d+")) + Character.UnicodeScript.of('x'));
        show(() -> ZonedDateTime.of(2020, 3, 29, 0, 30, 0, 0, ZoneId.of("Europe/Paris")).plusHours(2).format(DateTimeFormatter.ofPattern("EEE d MMM yyyy HH:mm xxx", Locale.US)));
        show(() -> Duration.between(Instant.EPOCH, Instant.parse("1970-01-02T03:04:05Z")) + " " + Instant.now().isAfter(Instant.EPOCH));
        show(() -> String.format("%tF %,.2f %08x", LocalDate.of(2001, 2, 3), 12345.678, 255) + String.format(Locale.GERMANY, " %,.2f", 12345.678));
        show(() -> new DecimalFormat("#,##0.0#").format(1234.567) + " " + MessageFormat.format("{0} of {1,number,percent}", "half", 0.5));
        show(() -> NumberFormat.getCurrencyInstance(Locale.US).format(3.5) + " " + Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length());
        show(() -> new BigDecimal("1.10").pow(9).setScale(4, RoundingMode.HALF_EVEN) + " " + BigInteger.TWO.pow(89).subtract(BigInteger.ONE).isProbablePrime(20));
        show(() -> Base64.getEncoder().encodeToString("h\u00e9".getBytes(StandardCharsets.UTF_16LE)) + HexFormat.of().formatHex("\u00e9".getBytes("windows-1252")));
        show(() -> new UUID(1, -2) + " " + UUID.randomUUID().version() + " " + new Random(7).ints(3, 0, 10).boxed().toList());
        show(() -> HexFormat.of().formatHex(java.security.MessageDigest.getInstance("SHA-256").digest(new byte[3])).substring(0, 16));
        show(() -> new Scanner("12 3.5 word").tokens().toList() + " " + new Scanner("1,200").nextInt());
        show(() -> Long.toUnsignedString(-1, 36) + " " + Integer.parseInt("x12", 1, 3, 16) + " " + Double.toHexString(0.1) + " " + StrictMath.sin(1) + " " + Math.scalb(1.5, 40));
        show(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new DataOutputStream(bytes).writeUTF("text");
            new DataOutputStream(bytes).writeLong(-5);
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            return in.readUTF() + in.readLong();
        });
        show(() -> {
            Properties properties = new Properties();
            properties.load(new StringReader("a = b\\\n c"));
            return properties + " " + System.getProperties().containsKey("java.home") + " " + (Runtime.version().feature() >= 17);
        });
        show(() -> {
            ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
            CompletableFuture<Integer> late = new CompletableFuture<>();
            pool.schedule(() -> late.complete(4), 1, TimeUnit.MILLISECONDS);
            int sum = CompletableFuture.supplyAsync(() -> 3).thenCombine(late, Integer::sum).orTimeout(1, TimeUnit.MINUTES).get();
            pool.shutdown();
            return sum + " " + pool.awaitTermination(1, TimeUnit.MINUTES);
        });
        show(() -> {
            Logger logger = Logger.getLogger("shop");
            logger.setUseParentHandlers(false);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            Handler handler = new StreamHandler(bytes, new SimpleFormatter());
            logger.addHandler(handler);
            logger.fine("unseen");
            logger.log(Level.WARNING, "{0} left", 3);
            System.getLogger("shop").log(System.Logger.Level.ERROR, "none");
            handler.flush();
            return bytes.toString().lines().filter(line -> !line.contains("Everything")).toList();
        });
        show(() -> StackWalker.getInstance().walk(frames -> frames.map(StackWalker.StackFrame::getClassName).findFirst()));
        show(() -> new ClassValue<String>() {
            protected String computeValue(Class<?> type) {
                return type.getPackage().getName();
            }
        }.get(List.class));
        show(() -> {
            PrintStream real = System.out;
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
            System.out.println("caught");
            System.setOut(real);
            return bytes.toString().trim();
        });
    }
}
