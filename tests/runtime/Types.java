/** Type tests and virtual calls on classes that are loaded before and after the code that meets them. */
public class Types {
    interface Named { default String name() { return "named"; } }
    static class Base { String name() { return "base"; } }
    static class Middle extends Base implements Named { public String name() { return "middle"; } }
    static final class Leaf extends Middle implements Cloneable {
        long wide = 1L << 40;
        byte narrow = -3;
        Object self = this;
        Leaf copy() throws CloneNotSupportedException { return (Leaf) clone(); }
    }

    static String kinds(Object o) {
        return (o instanceof Base ? "B" : "-") + (o instanceof Named ? "N" : "-") + (o instanceof Cloneable ? "C" : "-")
                + (o instanceof Object[] ? "o" : "-") + (o instanceof Named[] ? "n" : "-")
                + (o instanceof Base[][] ? "b" : "-") + (o instanceof Cloneable[] ? "c" : "-")
                + (o instanceof int[] ? "i" : "-") + (o instanceof Base base ? " " + base.name() : "");
    }

    static String store(Object[] array, Object value) {
        try {
            array[0] = value;
            return "stored";
        } catch (ArrayStoreException e) {
            return e.getMessage();
        }
    }

    static Object make(int index) {
        return switch (index) {
            case 0 -> null;
            case 1 -> new Base();
            case 2 -> new Middle();
            case 3 -> new Leaf();
            case 4 -> new int[1];
            case 5 -> new int[1][1];
            case 6 -> new Named[1];
            case 7 -> new Leaf[1][1];
            case 8 -> new Leaf[1];
            default -> (Runnable) () -> {};
        };
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 10; i++) System.out.println(kinds(make(i)));
        for (int i = 0; i < 9; i++) System.out.println(store(new Named[1][], make(i)) + " " + store(new Base[1], make(i)));
        System.out.println(Object.class.isAssignableFrom(int.class) + " " + Object.class.isAssignableFrom(Named.class));
        System.out.println(int[][].class.getComponentType().getComponentType() + " " + Leaf[].class.getSimpleName());

        Leaf leaf = new Leaf(), copy;
        synchronized (leaf) {
            copy = leaf.copy();
            System.out.println(copy.wide + " " + copy.narrow + " " + (copy.self == leaf) + " " + Thread.holdsLock(copy));
        }
        for (int shift = -5; shift <= 5; shift += 2) {
            Integer[] boxes = new Integer[22];
            short[] shorts = new short[22];
            for (int i = 0; i < boxes.length; i++) boxes[i] = (int) (shorts[i] = (short) i);
            System.arraycopy(boxes, 5, boxes, 5 + shift, 11);
            System.arraycopy(shorts, 5, shorts, 5 + shift, 11);
            System.out.println(java.util.Arrays.toString(boxes.clone()) + java.util.Arrays.toString(shorts.clone()));
        }
    }
}
