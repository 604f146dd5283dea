package java.util;

import java.time.ZoneId;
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

    /** As documented. The JDK's also asks about a legacy mapping, and reads the table of all zones to do so. */
    static ZoneId toZoneId0(TimeZone self) {
        return ZoneId.of(self.getID(), ZoneId.SHORT_IDS);
    }
}
