package java.lang;

import java.io.InputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.reflect.ConstantPool;
import jfence.internal.Annotations;
import jfence.internal.Charsets;
import jfence.internal.Utf8;
import jfence.internal.Vm;
import sun.reflect.annotation.AnnotationType;

/** How the JDK's other packages reach into {@code java.lang}. It has the names of several releases. */
public final class KernelAccess implements JavaLangAccess {
    public <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type) {
        return type.getEnumConstants();
    }

    public ConstantPool getConstantPool(Class<?> type) {
        return null;
    }

    public byte[] getRawClassAnnotations(Class<?> type) {
        return null;
    }

    public byte[] getRawClassTypeAnnotations(Class<?> type) {
        return null;
    }

    public byte[] getRawExecutableTypeAnnotations(Executable member) {
        return null;
    }

    public AnnotationType getAnnotationType(Class<?> type) {
        return null;
    }

    public boolean casAnnotationType(Class<?> type, AnnotationType old, AnnotationType made) {
        return true;
    }

    public Class<?> findBootstrapClassOrNull(String name) {
        return ClassLoader.findBootstrapClassOrNull(name);
    }

    public ProtectionDomain protectionDomain(Class<?> type) {
        return ClassPatch.getProtectionDomain(type);
    }

    public String getLoaderNameID(ClassLoader loader) {
        return loader == null ? "null" : "'" + loader.getName() + "'";
    }

    public void addUses(Module module, Class<?> service) {}

    public void blockedOn(sun.nio.ch.Interruptible blocker) {}

    public void setCause(Throwable thrown, Throwable cause) {
        ThrowablePatch.setCause(thrown, cause);
    }

    public Thread currentCarrierThread() {
        return Thread.currentThread();
    }

    public void parkVirtualThread() {
        Vm.park(Vm.FOREVER);
    }

    public void parkVirtualThread(long nanos) {
        Vm.park(Math.max(nanos, 0));
    }

    public void unparkVirtualThread(Thread thread) {
        Vm.unpark(thread);
    }

    public InputStream initialSystemIn() {
        return System.in;
    }

    public PrintStream initialSystemErr() {
        return System.err;
    }

    public Map<Class<? extends Annotation>, Annotation> getDeclaredAnnotationMap(Class<?> type) {
        return Annotations.declared(type, Vm.ITSELF);
    }

    public ConcurrentHashMap<?, ?> createOrGetClassLoaderValueMap(ClassLoader loader) {
        return loader.values;
    }

    public void registerShutdownHook(int slot, boolean whileEnding, Runnable hook) {
        Runtime.getRuntime().addShutdownHook(new Thread(hook, "shutdown"));
    }

    public String concat(String prefix, Object value, String suffix) {
        return prefix + value + suffix;
    }

    public String join(String prefix, String suffix, String delimiter, String[] parts, int count) {
        StringBuilder text = new StringBuilder(prefix);
        for (int i = 0; i < count; i++) text.append(i == 0 ? "" : delimiter).append(parts[i]);
        return text.append(suffix).toString();
    }

    public String fastUUID(long low, long high) {
        String digits = hex(high) + hex(low);
        return digits.substring(0, 8) + "-" + digits.substring(8, 12) + "-" + digits.substring(12, 16) + "-"
                + digits.substring(16, 20) + "-" + digits.substring(20);
    }

    private static String hex(long bits) {
        String digits = Long.toHexString(bits);
        return "0".repeat(16 - digits.length()) + digits;
    }

    public String newStringNoRepl(byte[] bytes, Charset charset) throws CharacterCodingException {
        if (charset == StandardCharsets.ISO_8859_1) return Charsets.latin1(bytes, 0, bytes.length);
        return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }

    public byte[] getBytesNoRepl(String text, Charset charset) throws CharacterCodingException {
        ByteBuffer coded = charset.newEncoder().encode(CharBuffer.wrap(text));
        return Arrays.copyOf(coded.array(), coded.limit());
    }

    public String newStringUTF8NoRepl(byte[] bytes, int start, int count) {
        return Utf8.decode(bytes, start, start + count);
    }

    public byte[] getBytesUTF8NoRepl(String text) {
        return Utf8.encode(text);
    }

    public void inflateBytesToChars(byte[] from, int start, char[] to, int at, int count) {
        for (int i = 0; i < count; i++) to[at + i] = (char) (from[start + i] & 0xFF);
    }

    public int countPositives(byte[] bytes, int start, int count) {
        int done = 0;
        while (done < count && bytes[start + done] >= 0) done++;
        return done;
    }

    public int countNonZeroAscii(String text) {
        int done = 0;
        while (done < text.length() && text.charAt(done) > 0 && text.charAt(done) < 0x80) done++;
        return done;
    }

    public int decodeASCII(byte[] from, int start, char[] to, int at, int count) {
        int done = countPositives(from, start, count);
        inflateBytesToChars(from, start, to, at, done);
        return done;
    }

    public int encodeASCII(char[] from, int start, byte[] to, int at, int count) {
        int done = 0;
        for (; done < count && from[start + done] < 0x80; done++) to[at + done] = (byte) from[start + done];
        return done;
    }

    public String uncheckedNewStringNoRepl(byte[] bytes, Charset charset) throws CharacterCodingException {
        return newStringNoRepl(bytes, charset);
    }

    public byte[] uncheckedGetBytesNoRepl(String text, Charset charset) throws CharacterCodingException {
        return getBytesNoRepl(text, charset);
    }

    public void uncheckedInflateBytesToChars(byte[] from, int start, char[] to, int at, int count) {
        inflateBytesToChars(from, start, to, at, count);
    }

    public int uncheckedCountPositives(byte[] bytes, int start, int count) {
        return countPositives(bytes, start, count);
    }

    public int uncheckedDecodeASCII(byte[] from, int start, char[] to, int at, int count) {
        return decodeASCII(from, start, to, at, count);
    }

    public int uncheckedEncodeASCII(char[] from, int start, byte[] to, int at, int count) {
        return encodeASCII(from, start, to, at, count);
    }
}
