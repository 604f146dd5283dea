package java.util;

import jfence.internal.Vm;

final class RandomPatch {
    static long seedUniquifier() {
        return Vm.randomSeed();
    }
}
