package java.lang;

import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.Field;
import java.lang.reflect.FieldPatch;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.RecordComponentPatch;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.internal.reflect.ReflectionFactory;
import jfence.internal.Annotations;
import jfence.internal.Resources;
import jfence.internal.Types;
import jfence.internal.Vm;
import sun.reflect.annotation.AnnotationSupport;
import sun.reflect.generics.factory.CoreReflectionFactory;
import sun.reflect.generics.repository.ClassRepository;
import sun.reflect.generics.scope.ClassScope;

/** What the JDK's reflection asks of the machine. Nothing is cached in a {@code Class}, which all threads share. */
public final class ClassPatch {
    /** For {@code ClassValue}. */
    ClassValue.ClassValueMap classValueMap;

    static Class<?> forName0(String name, boolean initialise, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException {
        Class<?> type = name.startsWith("[") ? Types.named(name)
                : loader != null             ? loader.loadClass(name)
                                             : ClassLoader.findBootstrapClassOrNull(name);
        if (type == null) throw new ClassNotFoundException(name);
        if (initialise && !type.isArray()) Vm.initialise(type);
        return type;
    }

    static Class<?> forName(Module module, String name) {
        Class<?> type = Types.named(name);
        return type != null && !type.isArray() && getModule(type) == module ? type : null;
    }

    static Class<?> getPrimitiveClass(String name) {
        return Vm.primitiveClass(name.equals("boolean") ? 'Z'
                        : name.equals("long")           ? 'J'
                                                        : (char) (name.charAt(0) - ' '));
    }

    static ClassLoader getClassLoader(Class<?> self) {
        return Vm.isPlatform(self) ? null : ClassLoader.getSystemClassLoader();
    }

    static ClassLoader getClassLoader0(Class<?> self) {
        return getClassLoader(self);
    }

    static Module getModule(Class<?> self) {
        return Vm.isPlatform(self) ? Module.PLATFORM : Module.UNNAMED;
    }

    static ProtectionDomain getProtectionDomain(Class<?> self) {
        return new ProtectionDomain(null, null);
    }

    static Object[] getSigners(Class<?> self) {
        return null;
    }

    static boolean isHidden(Class<?> self) {
        return self.getName().contains("$$Lambda$");
    }

    static String descriptorString(Class<?> self) {
        return Types.descriptor(self);
    }

    static ReflectionFactory getReflectionFactory() {
        return ReflectionFactory.getReflectionFactory();
    }

    static Object[] getEnumConstantsShared(Class<?> self) {
        return self.getEnumConstants();
    }

    static byte[] getRawTypeAnnotations(Class<?> self) {
        return null;
    }

    static Object getConstantPool(Class<?> self) {
        return null;
    }

    static int getClassAccessFlagsRaw0(Class<?> self) {
        return self.getModifiers();
    }

    static int getClassFileVersion0(Class<?> self) {
        return 61;
    }

    static Package getPackage(Class<?> self) {
        return self.isArray() || self.isPrimitive() ? null : getModule(self).packageNamed(self.getPackageName());
    }

    static InputStream getResourceAsStream(Class<?> self, String name) {
        return Resources.open(resolve(self, name));
    }

    static URL getResource(Class<?> self, String name) {
        return Resources.first(resolve(self, name));
    }

    private static String resolve(Class<?> type, String name) {
        if (name.startsWith("/")) return name.substring(1);
        return type.getPackageName().isEmpty() ? name : type.getPackageName().replace('.', '/') + "/" + name;
    }

    /** An empty cache, each time. */
    static Object reflectionData(Class<?> self) {
        return Vm.allocate(Vm.findType("Ljava/lang/Class$ReflectionData;"));
    }

    static Object newInstance(Class<?> self) throws ReflectiveOperationException {
        try {
            return getReflectionFactory().newInstance(constructorOf(self), null, Vm.callerClass(1));
        } catch (NoSuchMethodException e) {
            throw(InstantiationException) new InstantiationException(self.getName()).initCause(e);
        } catch (InvocationTargetException e) {
            throw Types.<RuntimeException>rethrow(e.getCause());
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
        return getReflectionFactory().copyConstructor(ConstructorPatch.of(type, declared(type, "<init>", "()")));
    }

    /** The number of the method whose descriptor starts so. */
    public static int declared(Class<?> type, String name, String start) throws NoSuchMethodException {
        for (int member = 0; (member = Vm.findMember(type, name, member)) >= 0; member++) {
            if (Vm.describe(type, member, Vm.DESCRIPTOR).startsWith(start)) return member;
        }
        throw new NoSuchMethodException(type.getName() + "." + name + start);
    }

    // Related classes

    private static Class<?>[] related(Class<?> type, int aspect) {
        return Types.list(Vm.describe(type, Vm.ITSELF, aspect));
    }

    private static Class<?> only(Class<?> type, int aspect) {
        Class<?>[] found = related(type, aspect);
        return found.length == 0 ? null : found[0];
    }

    static Class<?>[] getInterfaces0(Class<?> self) {
        return self.isArray() ? new Class<?>[] {Cloneable.class, java.io.Serializable.class}
                              : related(self, Vm.INTERFACES);
    }

    static Class<?>[] getDeclaredClasses0(Class<?> self) {
        return related(self, Vm.MEMBER_CLASSES);
    }

    static Class<?> getDeclaringClass0(Class<?> self) {
        return only(self, Vm.DECLARING_CLASS);
    }

    static String getSimpleBinaryName0(Class<?> self) {
        return self.isAnonymousClass() ? null : self.getSimpleName();
    }

    public static Class<?> getNestHost0(Class<?> self) {
        return Objects.requireNonNullElse(only(self, Vm.NEST_HOST), self);
    }

    static Class<?>[] getNestMembers0(Class<?> self) {
        Class<?> host = getNestHost0(self);
        return Types.list(Types.descriptor(host) + Vm.describe(host, Vm.ITSELF, Vm.NEST_MEMBERS));
    }

    static Class<?>[] getPermittedSubclasses0(Class<?> self) {
        Class<?>[] permitted = related(self, Vm.PERMITTED);
        return permitted.length == 0 ? null : permitted;
    }

    static Object[] getEnclosingMethod0(Class<?> self) {
        Class<?> outer = only(self, Vm.ENCLOSING_CLASS);
        if (outer == null) return null;
        return new Object[] {outer, Vm.describe(self, Vm.ITSELF, Vm.ENCLOSING_NAME),
                Vm.describe(self, Vm.ITSELF, Vm.ENCLOSING_DESCRIPTOR)};
    }

    static String getGenericSignature0(Class<?> self) {
        return Vm.describe(self, Vm.ITSELF, Vm.SIGNATURE);
    }

    static ClassRepository getGenericInfo(Class<?> self) {
        String signature = getGenericSignature0(self);
        if (signature == null) return null;
        return ClassRepository.make(signature,
                CoreReflectionFactory.make(
                        (java.lang.reflect.GenericDeclaration) (Object) self, ClassScope.make(self)));
    }

    // Members

    /** The usual question, answered without making every other field. */
    static Field getDeclaredField(Class<?> self, String name) throws NoSuchFieldException {
        if (Vm.fieldFlags(self, Objects.requireNonNull(name)) == -1) throw new NoSuchFieldException(name);
        return getReflectionFactory().copyField(FieldPatch.of(self, Vm.findMember(self, name, 0)));
    }

    /** Of those with these parameters, the one with the most specific result. */
    static Method getDeclaredMethod(Class<?> self, String name, Class<?>[] parameters) throws NoSuchMethodException {
        StringBuilder start = new StringBuilder("("), shown = new StringBuilder();
        for (Class<?> type : parameters == null ? new Class<?>[0] : parameters) {
            start.append(type == null ? "?" : Types.descriptor(type));
            shown.append(shown.length() == 0 ? "" : ",").append(type == null ? "null" : type.getName());
        }
        Method best = null;
        for (int member = 0; !name.startsWith("<") && (member = Vm.findMember(self, name, member)) >= 0; member++) {
            if (!Vm.describe(self, member, Vm.DESCRIPTOR).startsWith(start + ")")) continue;
            Method found = MethodPatch.of(self, member);
            if (best == null || best.getReturnType().isAssignableFrom(found.getReturnType())) best = found;
        }
        if (best == null) throw new NoSuchMethodException(self.getName() + "." + name + "(" + shown + ")");
        return getReflectionFactory().copyMethod(best);
    }

    static Field[] getDeclaredFields0(Class<?> self, boolean onlyPublic) {
        return members(self, onlyPublic, 'f').toArray(new Field[0]);
    }

    static Method[] getDeclaredMethods0(Class<?> self, boolean onlyPublic) {
        return members(self, onlyPublic, 'm').toArray(new Method[0]);
    }

    static Constructor<?>[] getDeclaredConstructors0(Class<?> self, boolean onlyPublic) {
        return members(self, onlyPublic, 'c').toArray(new Constructor<?>[ 0 ]);
    }

    private static List<Object> members(Class<?> type, boolean onlyPublic, char wanted) {
        List<Object> found = new ArrayList<>();
        for (int member = 0, flags; (flags = Vm.memberFlags(type, member)) != -1; member++) {
            String name = Vm.describe(type, member, Vm.NAME);
            char kind = Vm.describe(type, member, Vm.DESCRIPTOR).charAt(0) != '(' ? 'f'
                    : name.charAt(0) != '<'                                       ? 'm'
                                                                                  : 'c';
            if (kind != wanted || onlyPublic && !Modifier.isPublic(flags) || name.equals("<clinit>")) continue;
            found.add(kind == 'f'         ? FieldPatch.of(type, member)
                            : kind == 'm' ? MethodPatch.of(type, member)
                                          : ConstructorPatch.of(type, member));
        }
        return found;
    }

    static RecordComponent[] getRecordComponents0(Class<?> self) throws NoSuchMethodException {
        String names = Vm.describe(self, Vm.ITSELF, Vm.COMPONENTS);
        List<RecordComponent> found = new ArrayList<>();
        for (int start = 0, end; (end = names.indexOf(';', start)) >= 0; start = end + 1)
            found.add(RecordComponentPatch.of(getReflectionFactory().copyMethod(
                    MethodPatch.of(self, declared(self, names.substring(start, end), "()")))));
        return found.toArray(new RecordComponent[0]);
    }

    // Annotations

    static Annotation getAnnotation(Class<?> self, Class<?> kind) {
        return Annotations.present(self).get(Objects.requireNonNull(kind));
    }

    static boolean isAnnotationPresent(Class<?> self, Class<?> kind) {
        return getAnnotation(self, kind) != null;
    }

    static Annotation[] getAnnotations(Class<?> self) {
        return Annotations.present(self).values().toArray(new Annotation[0]);
    }

    static Map<Class<? extends Annotation>, Annotation> getDeclaredAnnotationMap(Class<?> self) {
        return Annotations.declared(self, Vm.ITSELF);
    }

    static Annotation getDeclaredAnnotation(Class<?> self, Class<?> kind) {
        return getDeclaredAnnotationMap(self).get(Objects.requireNonNull(kind));
    }

    static Annotation[] getDeclaredAnnotations(Class<?> self) {
        return getDeclaredAnnotationMap(self).values().toArray(new Annotation[0]);
    }

    static <A extends Annotation> A[] getDeclaredAnnotationsByType(Class<?> self, Class<A> kind) {
        return AnnotationSupport.getDirectlyAndIndirectlyPresent(getDeclaredAnnotationMap(self), kind);
    }

    static <A extends Annotation> A[] getAnnotationsByType(Class<?> self, Class<A> kind) {
        A[] own = getDeclaredAnnotationsByType(self, kind);
        boolean inherits =
                own.length == 0 && self.getSuperclass() != null && isAnnotationPresent(kind, Inherited.class);
        return inherits ? getAnnotationsByType(self.getSuperclass(), kind) : own;
    }
}
