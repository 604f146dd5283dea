package java.util;

import jfence.internal.Vm;

final class TimeZonePatch {
    static TimeZone setDefaultZone() {
        String name = System.getProperty("user.timezone");
        if (name == null && !Vm.isExploring()) name = Vm.property("user.timezone");
        // Any other zone means reading the table of them all.
        boolean isUniversal = name == null || name.equals("UTC") || name.equals("Etc/UTC");
        TimeZone zone = isUniversal ? new sun.util.calendar.ZoneInfo(name == null ? "UTC" : name, 0)
                                    : TimeZone.getTimeZone(name);
        TimeZone.defaultTimeZone = zone;
        return zone;
    }
}
