import java.util.*;
import java.util.function.*;

public class Payroll {
    enum Department { SALES, ENGINEERING, SUPPORT }

    record Employee(int id, String name, Department department, double salary, Optional<String> nickname) {
        Employee {
            Objects.requireNonNull(name, "name");
            if (salary < 0) throw new IllegalArgumentException("salary " + salary);
        }
    }

    static <T, K, M extends Map<K, List<T>>> M groupBy(
            Collection<? extends T> items, Function<? super T, ? extends K> key, Supplier<M> factory) {
        M map = factory.get();
        for (T item : items) map.computeIfAbsent(key.apply(item), k -> new ArrayList<>()).add(item);
        return map;
    }

    public static void main(String[] args) {
        List<Employee> staff = Arrays.asList(new Employee(1, "Ann", Department.SALES, 52000.505, Optional.empty()),
                new Employee(2, "Bartholomew", Department.ENGINEERING, 1234567.891, Optional.of("Bart")),
                new Employee(3, "cy", Department.ENGINEERING, 0.5, Optional.ofNullable(null)));
        EnumMap<Department, List<Employee>> groups =
                groupBy(staff, Employee::department, () -> new EnumMap<>(Department.class));
        groups.forEach((d, list) -> {
            list.sort(Comparator.comparingDouble(Employee::salary)
                            .reversed()
                            .thenComparing(Employee::name, String.CASE_INSENSITIVE_ORDER));
            for (Employee e : list)
                System.out.printf("%-12s|%03d|%-6.5S|%,14.2f|%8.1e|%5.1f%%|%b|%c%n", d, e.id(),
                        e.nickname().orElseGet(e::name), e.salary(), e.salary(), 100 * e.salary() / 1.3e6,
                        e.nickname().isPresent(), e.name().charAt(0));
        });
        System.out.println(staff.get(1));
        System.out.println("%2$s %1$s %<S".formatted("a", "b") + String.format(Locale.GERMANY, " %,.2f", 1234.5)
                + String.format(" %08X %s %10s|%-10s|", -255, 1.0f / 3, null, List.of(1)));
        staff.sort(
                Comparator.comparing(e -> e.nickname().orElse(null), Comparator.nullsLast(Comparator.naturalOrder())));
        System.out.println(staff.get(0).name());
    }
}
