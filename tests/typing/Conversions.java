import java.util.*;
import java.util.function.*;

/** Promotions, boxing, compound assignments and the casts that erasure adds. */
public class Conversions {
    static class Box<T> { T value; static int count; Box(T value) { this.value = value; } }
    static int calls;
    static Box<Integer> box(Box<Integer> box) { calls++; return box; }
    static String kind(Object o) { return o == null ? "null" : o.getClass().getSimpleName() + ":" + o; }
    static String pick(long x) { return "long"; }
    static String pick(Integer x) { return "Integer"; }
    static String pick(Object x) { return "Object"; }
    static String pick(char... x) { return "chars"; }
    @SuppressWarnings("unchecked") static <T> T lie(Object o) { return (T) o; }
    static <T extends Number & Comparable<T>> int order(T a, T b) { return a.compareTo(b) + b.intValue(); }

    public static void main(String[] args) {
        boolean yes = args.length == 0;
        int n = 98; char c = 'a'; byte b = 1; short s = 2; Character boxed = 'c'; Byte small = 127; Long big = 1L;
        System.out.println(kind(yes ? c : 0) + kind(yes ? c : n) + kind(yes ? b : s) + kind(yes ? b : c) + kind(yes ? 1 : 2.0));
        System.out.println(kind(yes ? boxed : 0) + kind(yes ? (Integer) 1 : (Double) 2.0) + kind(yes ? null : 0) + kind(yes ? 1 : "a"));
        Object switched = switch (n) { case 98 -> 1; default -> 2.0; };
        var unified = switch (n) { case 98 -> 1; default -> 2.0; };
        System.out.println(kind(switched) + kind(unified) + kind(+c) + kind(-b) + kind(b << 33L) + kind(big << 33));
        small++; boxed++; big <<= 40; b += 300; c *= 1.1; s >>>= 1; n /= 0.3; big--;
        System.out.println(small + " " + boxed + big + " " + b + c + s + " " + n + (char) (c + 1) + (c + 1) + 1.0f + null);
        Box<Integer> one = new Box<>(1);
        box(one).value++; box(one).value += 5; ++box(one).count;
        System.out.println(one.value-- + --one.value + " " + calls + Box.count + (one.value = 7).hashCode());
        Box<String> text = new Box<>("a");
        text.value += 1; text.value += 'b';
        Object[] objects = { "x" }; objects[0] += "y";
        Integer[] numbers = { 1, 2 }; int i = 0; numbers[i++] += numbers[i]++;
        Box<long[]> longs = new Box<>(new long[] { 5 }); longs.value[0]++;
        System.out.println(text.value + objects[0] + Arrays.toString(numbers) + longs.value.length + longs.value.clone()[0]);
        System.out.println(pick(1) + pick('a') + pick(one.value) + pick(1.0) + pick() + pick(small) + order(1, 2));
        List<String> polluted = lie(new ArrayList<>(List.of(1)));
        Object first = polluted.get(0);
        polluted.get(0);
        for (Object each : polluted) System.out.println(first + " " + each);
        try { String wrong = polluted.get(0); } catch (ClassCastException e) { System.out.println("cast"); }
        try { Integer none = null; int value = yes ? none : 0; } catch (NullPointerException e) { System.out.println("unboxed"); }
        for (double d : List.of(1, 2)) System.out.print(d);
        for (Object o : new int[] { 3 }) System.out.print(o);
        for (long l : new Character[] { 'a' }) System.out.println(l);
        final String constant = "a" + 1 + 'b' + 2.5f + true + (char) 65 + (byte) 200 + 1 / 3 + 1L % 2;
        System.out.println((constant == "a1b2.5trueA-5601") + " " + (int) 1e20 + (long) Float.NaN + (int) (Object) 3 + (long) one.value);
        ToLongFunction<Integer> widen = x -> x; Supplier<Byte> narrow = () -> 1; IntFunction<Object> wrap = x -> x + 1L;
        System.out.println(widen.applyAsLong(1) + kind(narrow.get()) + kind(wrap.apply(1)) + (n > 0 & yes ^ Boolean.TRUE | false));
    }
}
