package java.util;

import java.nio.charset.StandardCharsets;
import jfence.internal.Invoker;
import jfence.internal.Types;
import jfence.internal.Vm;

/** Finds providers in {@code META-INF/services}, and those of the JDK's modules that its core relies on. */
final class ServiceLoaderPatch {
    static <S> Iterator<ServiceLoader.Provider<S>> newLookupIterator(ServiceLoader<S> self) {
        Set<String> names = new LinkedHashSet<>();
        for (String name : ofJdk(self.service.getName()).split(" ")) {
            if (Types.named(name) != null) names.add(name);
        }
        String text;
        for (int i = 0; (text = Vm.resource("META-INF/services/" + self.service.getName(), i)) != null; i++) {
            for (String line : new String(text.getBytes(StandardCharsets.ISO_8859_1)).split("\n")) {
                String name = (line.indexOf('#') < 0 ? line : line.substring(0, line.indexOf('#'))).trim();
                if (!name.isEmpty()) names.add(name);
            }
        }
        List<ServiceLoader.Provider<S>> providers = new ArrayList<>();
        for (String name : names) providers.add(new Named<>(self.service, name));
        return providers.iterator();
    }

    private static String ofJdk(String service) {
        return switch (service) {
            case "sun.util.locale.provider.LocaleDataMetaInfo" ->
                "sun.util.resources.cldr.provider.CLDRLocaleDataMetaInfo "
                        + "sun.util.resources.provider.NonBaseLocaleDataMetaInfo";
            case "sun.util.resources.LocaleData$CommonResourceBundleProvider",
                    "sun.util.resources.LocaleData$LocaleDataResourceBundleProvider" ->
                "sun.util.resources.provider.LocaleDataProvider";
            case "sun.util.resources.LocaleData$SupplementaryResourceBundleProvider" ->
                "sun.util.resources.provider.SupplementaryLocaleDataProvider";
            case "jdk.internal.logger.DefaultLoggerFinder" -> "sun.util.logging.internal.LoggingProviderImpl";
            case "java.nio.charset.spi.CharsetProvider" -> "sun.nio.cs.ext.ExtendedCharsets";
            case "java.util.random.RandomGenerator" ->
                "java.util.Random java.util.SplittableRandom jdk.random.L32X64MixRandom jdk.random.L64X128MixRandom "
                        + "jdk.random.L64X256MixRandom jdk.random.Xoroshiro128PlusPlus jdk.random.Xoshiro256PlusPlus";
            default -> "";
        };
    }

    private record Named<S>(Class<S> service, String name) implements ServiceLoader.Provider<S> {
        public Class<? extends S> type() {
            Class<?> type = Types.named(name);
            if (type == null) throw failure("Provider " + name + " not found", null);
            if (!service.isAssignableFrom(type)) throw failure(name + " not a subtype", null);
            return (Class<? extends S>) type;
        }

        public S get() {
            Class<?> type = type();
            try {
                return (S) Invoker.of(type, ClassPatch.declared(type, "<init>", "()"), true).invoke(null, null);
            } catch (Throwable e) {
                throw failure("Provider " + name + " could not be instantiated", e);
            }
        }

        private Error failure(String text, Throwable cause) {
            return new ServiceConfigurationError(service.getName() + ": " + text, cause);
        }
    }
}
