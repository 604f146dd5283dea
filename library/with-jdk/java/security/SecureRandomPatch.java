package java.security;

import jfence.internal.Vm;

/** The default generator takes every bit from the machine, and needs no provider or device. */
final class SecureRandomPatch {
    static void getDefaultPRNG(SecureRandom self, boolean isSeeded, byte[] seed) {
        self.secureRandomSpi = new Source();
        self.algorithm = "NativePRNG";
    }

    static boolean getThreadSafe(SecureRandom self) {
        return self.provider == null;
    }

    private static final class Source extends SecureRandomSpi {
        protected void engineSetSeed(byte[] seed) {}

        protected void engineNextBytes(byte[] bytes) {
            long bits = 0;
            for (int i = 0; i<bytes.length; i++, bits>>>= 8)
                bytes[i] = (byte) (i % 8 == 0 ? bits = Vm.randomSeed() : bits);
        }

        protected byte[] engineGenerateSeed(int count) {
            byte[] seed = new byte[count];
            engineNextBytes(seed);
            return seed;
        }
    }
}
