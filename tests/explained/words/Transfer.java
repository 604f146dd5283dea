public class Transfer {
    static class Account { int balance = 10; }

    static void transfer(Account from, Account to) {
        synchronized (from) {
            synchronized (to) { from.balance--; to.balance++; }
        }
    }

    public static void main(String[] args) throws Exception {
        Account alice = new Account(), bob = new Account();
        Thread payer = new Thread(() -> transfer(alice, bob));
        Thread payee = new Thread(() -> transfer(bob, alice), "refunds");
        payer.start();
        payee.start();
        payer.join();
    }
}
