public class Transfer {
    static class Account {
        int balance = 100;
    }

    static void transfer(Account from, Account to) {
        synchronized (from) {
            synchronized (to) {
                from.balance -= 10;
                to.balance += 10;
            }
        }
    }

    public static void main(String[] args) {
        Account savings = new Account(), current = new Account();
        Thread teller = new Thread(() -> transfer(savings, current));
        teller.start();
        transfer(current, savings);
    }
}
