import java.util.function.*;

/** Statements before super(...) and this(...). */
public class Prologues {
    static class Base {
        Base(String note) { System.out.println("Base " + note + " sees " + show()); }
        String show() { return ""; }
    }

    static class Early extends Base {
        final int checked;
        long wide;
        int late = 5;
        final String derived;
        { derived = "from " + this.late; }

        Early(int value) {
            if (value < 0) throw new IllegalArgumentException("negative");
            checked = value;
            long total = 0;
            for (int i = 0; i <= value; i++) total += i;
            this.wide = total;
            String note;
            try { note = "" + 10 / value; } catch (ArithmeticException _) { note = "infinite"; } finally { System.out.println("finally"); }
            super(note);
            System.out.println("after " + note + " " + total + " " + show() + " " + derived);
        }

        Early(Object text) {
            if (!(text instanceof String digits)) throw new IllegalArgumentException("no text");
            IntSupplier parse = () -> Integer.parseInt(digits);
            this(parse.getAsInt());
            System.out.println("parsed " + digits);
        }

        String show() { return checked + "," + wide + "," + late; }
    }

    int outer = 3;

    class Inner extends Base {
        Inner(int n) {
            class Local { int get() { return n + outer; } }
            Supplier<Object> anonymous = () -> new Object() { public String toString() { return "anonymous " + outer++; } };
            super(new Local().get() + " " + anonymous.get());
            System.out.println(new Local().get());
        }
    }

    record Range(int low, int high) {
        Range(String text) {
            int dash = text.indexOf('-');
            this(Integer.parseInt(text.substring(0, dash)), Integer.parseInt(text.substring(dash + 1)));
        }
    }

    enum Size {
        SMALL("s");
        final int code;
        Size(String name) { int first = name.charAt(0); this(first); }
        Size(int code) { this.code = code; }
    }

    void main() {
        new Early(0);
        new Early("4");
        try { new Early(-1); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
        new Inner(10);
        int captured = outer;
        class Capturing extends Base {
            Capturing() { int twice = captured * 2; super("" + twice); }
            String show() { return "" + captured; }
        }
        new Capturing();
        System.out.println(new Range("2-7") + " " + Size.SMALL.code);
    }
}
