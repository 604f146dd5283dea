import java.math.*;

public class Mortgage {
    public static void main(String[] args) {
        BigDecimal balance = new BigDecimal("10000.00"),
                   rate = new BigDecimal("0.05").divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
        BigDecimal growth = BigDecimal.ONE.add(rate).pow(6);
        BigDecimal payment = balance.multiply(rate).multiply(growth).divide(
                growth.subtract(BigDecimal.ONE), 2, RoundingMode.HALF_EVEN);
        for (int m = 1; balance.signum() > 0; m++) {
            BigDecimal interest = balance.multiply(rate).setScale(2, RoundingMode.HALF_UP);
            balance = balance.add(interest).subtract(payment).max(BigDecimal.ZERO);
            System.out.printf("%2d %8s %,12.2f%n", m, interest, balance);
        }
        BigInteger a = BigInteger.ZERO, b = BigInteger.ONE;
        for (int i = 0; i < 300; i++) {
            b = a.add(b);
            a = b.subtract(a);
        }
        System.out.println(a + " " + a.toString().length() + " " + new BigDecimal(0.1));
    }
}
