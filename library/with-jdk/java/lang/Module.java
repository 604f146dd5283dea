package java.lang;

import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jfence.internal.Resources;

/** There are two: one for all of the platform, and the unnamed one for the program. */
public final class Module {
    static final Module PLATFORM = new Module("java.base"), UNNAMED = new Module(null);

    private final String name;

    private static final class Packages { static final Map<String, Package> ALL = new ConcurrentHashMap<>(); }

    private Module(String name) {
        this.name = name;
    }

    Package packageNamed(String name) {
        return Packages.ALL.computeIfAbsent(name, key -> new Package(key, this));
    }

    public boolean isNamed() {
        return name != null;
    }

    public String getName() {
        return name;
    }

    public ClassLoader getClassLoader() {
        return isNamed() ? null : ClassLoader.getSystemClassLoader();
    }

    public java.lang.module.ModuleDescriptor getDescriptor() {
        return null;
    }

    public ModuleLayer getLayer() {
        return null;
    }

    public boolean canRead(Module other) {
        return true;
    }

    public boolean canUse(Class<?> service) {
        return true;
    }

    public Module addReads(Module other) {
        return this;
    }

    public Module addUses(Class<?> service) {
        return this;
    }

    public Module addExports(String name, Module to) {
        return this;
    }

    public Module addOpens(String name, Module to) {
        return this;
    }

    public boolean isNativeAccessEnabled() {
        return true;
    }

    public InputStream getResourceAsStream(String name) {
        return Resources.open(name.startsWith("/") ? name.substring(1) : name);
    }

    public boolean isOpen(String name) {
        return !isNamed() || name.equals("sun.misc") || name.equals("sun.reflect");
    }

    public boolean isOpen(String name, Module to) {
        return to == this || isOpen(name);
    }

    public boolean isExported(String name, Module to) {
        return to == this || isExported(name);
    }

    public boolean isExported(String name) {
        return isOpen(name) || !name.startsWith("sun.") && !name.contains(".internal");
    }

    public String toString() {
        return isNamed() ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }
}
