/** A volatile store to a static field, then a plain one. The StoreLoad is for the caller's next load. */
public class StaticVolatile {
    static volatile int a;
    static int b;

    static void write() {
        a = 1;
        b = 2;
    }

    public static void main(String[] args) {
        write();
        System.out.println(a + b);
    }
}
