//! The Java that the generator writes.
//!
//! A production is Java with holes. `$` and a capital stands for a phrase, and `$` and a small letter
//! for a variable: see [`Generator`](super::generator). `$n` is a new name, the same throughout the
//! production. `@` and a letter brings that name into scope, up to the brace that closes its block.

pub type Productions = &'static [&'static str];

/// A sort of kernel: what it may be, and the bodies of its loops. Those are taken in turn, so that a few kernels use most.
pub struct Theme {
    pub kernels: Productions,
    pub bodies: Productions,
}

/// Taken in turn, so that every third kernel has locks.
pub const THEMES: [Theme; 18] = [
    LOCKS, ANY, VECTORS, LOCKS, CARRIED, BRANCHES, LOCKS, OBJECTS, VECTORS, LOCKS, ANY, SEARCHES, LOCKS, OBJECTS, BRANCHES, LOCKS, ANY, VECTOR_EDGES,
];

const ANY: Theme = Theme {
    kernels: &["$W", "$W", "{$S} $W", "$W {$S}", "{$S} {$S}", "for (int $n = 0; $n < 2; $n++) { $G $W }"],
    bodies: &["$S", "$S", "$S $G"],
};
const CARRIED: Theme = Theme {
    kernels: &["$W", "$W", "$W", "$G $W $G", "$W $W", "for (int $n = 0; $n < 3; $n++) { $W $G }"],
    bodies: &["$G $U", "$U $G", "$G $U $G", "$A", "$A", "$A $A", "$U $A", "$G if ($R) {$U $G} $U"],
};
const LOCKS: Theme = Theme {
    kernels: &[
        "$W", "$W", "$W", "$W", "$W", "$W", "$W", "$W $G", "for (int $n = 0; $n < 2; $n++) { $W $G }", "$K $G $K $G $K",
        "try { $W } catch (RuntimeException $n) { $i += code($n); }", "synchronized (lock) { $W $U }",
        "Object other = cells[a & 3]; for (int $n = lo; $n < n; $n++) {@k $Z Object t$n = lock; lock = other; other = t$n; }",
    ],
    bodies: &[
        "$G $K", "$K $G", "$G $K $G", "$G $K $G", "$G $G $K", "$K $G $K", "$G $K $J $G", "$G $J $K", "$K $U $G",
        "$G if ($Q) {$K} $G", "if ($Q) {$K} else {$G} $K", "$K if ($Q) {$G} else {$G}", "$K $S",
        "int $n = $a[$k + 1]; synchronized (lock) { $a[$k] = $n; }",
        "$G try { $K $i += $E; } catch (RuntimeException $n) {$G} $G",
        "try { synchronized (lock) { $G $i += $E; $U } } catch (RuntimeException $n) {$G} $G",
    ],
};
const BRANCHES: Theme = Theme {
    kernels: &["$W"],
    bodies: &[
        "$i = $Q ? $i + $N : $i; $U", "if ($Q) {$G} else {$G} $U",
        "boolean $n = $Q && $Q; $G if ($n) {$U} else {$G}", "boolean $n = $Q || $Q; if ($n) {$U} $G",
        "int $n = find($a, $k); if ($n < 0) {$G} else { $i += $n; } $U",
        "Cell $n = $Q ? null : $c; if ($n != null) { $i += $n.i; } else {$G} $U",
        "Cell $n = cells[$k & 3]; if ($Q) { if ($n == $c) $n = null; } else $n = new Cell($i); if ($n == null) {$G} $U",
        "int $n = $Q ? 1 : $Q ? 2 : $i & 3; switch ($n) { case 1: {$G} break; case 2: {$U} default: {$U} }",
        "try { $G $i += $E; $G } catch (RuntimeException $n) {$G} $U",
        "try { $i += $E; } catch (ArithmeticException | ClassCastException $n) {$G} catch (RuntimeException $n) {$U} $U",
        "try { $i += $E; $U } catch (RuntimeException $n) { $i += code($n); } finally {$G}",
        "$i += $c.i; if ($R) { $c.i += $H.apply($k); $G } $U", "$i += si; if ($R) { vi++; si += vi; $G } $U",
        "Object $n = things[$k & 7]; if ($n != null) $i += $k; if ($n == null) { z += $k; $G } $U",
        "int $n = ($k & 15) - 4; if ($n <= 7) z += $n < 7 ? $n / 4 : 9; if ($n >= 0) z ^= $n > 0 ? $n % 4 : 5; $U",
        "if (SHAPE.isInstance(things[$k & 7])) {$G} $i += Integer.reverseBytes($i); z ^= Math.multiplyHigh(z, b); $U",
        "if (odd) {$G} $U", "if (a < 30) {$U} else {$G} $U", "$i += $H.apply($i); $U",
    ],
};
const OBJECTS: Theme = Theme {
    kernels: &[
        "$W", "$W", "$W", "$W", "$W $W", "$W $W", "Pair p = new Pair(a, 1); for (int $n = lo; $n < n; $n++) {@k p.left += p.right; if ($Q) p.right += $i; $G } x += p.left;",
        "int[] fresh = ints2.clone(); int at = minusForty; for (int $n = lo; $n < n; $n++) {@k if ($n == 5 && odd) collect(); \
         $i += fresh[at + 41 + ($n & 3)] ^ fresh[at + 50]; $G }",
        "int[] fresh = new int[SIZE]; fresh[9] = a; for (int $n = lo; $n < n; $n++) {@k fresh[$n] += $i; collect(); $i += fresh[9]; }",
    ],
    bodies: &[
        "Pair $n = new Pair($i, $I); if ($Q) $n.right += $i; else $n.left = $k; $i += $n.left * 3 + $n.right; $U",
        "Pair $n = new Pair($i, $k); $n.mark = $i; $i += $n.mark + $n.left; if ($Q) $n.left = 0; pair = $n; $U",
        "Pair $n = new Pair($k, 0); $i += $n.mark; $n.left = 0; $n.right++; $i += pair.left; pair = $n; $n.mark++; $U",
        "Pair $n = new Pair(0, $i); $n.left = $i; $G $n.left = 0; $i += pair.right + pair.left; pair = $n;",
        "Pair $n = new Pair($i, 0); $n.right += $n.mark + $k; $n.right = 0; $i += $n.mark + pair.right; pair = $n;",
        "Pair $n = new Pair($i, 3); if ($Q) $n = pair; $n.left++; $i += $n.left + pair.left; $U",
        "int[] $n = {$i, $k, 3}; if ($Q) $n[1] = $i; $i += $n[0] - $n[1]; $U", "Integer $n = $i; $G $i += $n; $U",
        "$i += $c.i; $c.i = $I; $i += $c.i; $U", "z += c.i; cells[$k & 3].i += $k; z ^= c.i; $U", "$c.b = (byte) $i; $i += $c.b; $U",
        "z += xs[$k]; grid[$k & 3][$k] = $i; z ^= xs[$k]; $U", "$a[$k + 1] = $i; $a[$k]++; $i += $a[$k + 1]; $U",
        "$i += si + ints[1]; $H.apply($k); $i += si + ints[1];", "sb += $i; $i += sb; if ($Q) sb = 3; $i ^= sb; $U",
        "$i += xs[3] + c.i; $a[$k] = $i; $U", "$i += c.i + c.items[$k]; if ($Q) $c.i++; $U",
        "Cell $n = new Cell($k); $n.next = last; last = $n; if ($k == 9) collect(); $i += $n.next.id; $n.next = first;",
    ],
};
/// In some odd rounds `p` and `q` are one array.
const VECTORS: Theme = Theme {
    kernels: &["$T[] p = $Ts, q = odd && (a & 3) == 0 ? p : $Ts2; $T key = ($T) (a * 77 + 3); $^"],
    bodies: &[
        "q[$k] = ($T) $V;", "q[$k] = ($T) $V;", "q[$<] = ($T) $V;", "p[$k] += $V;", "q[$k] = ($T) $V; p[$k] = ($T) $V;",
        "q[$k + 1] = ($T) (p[$k] + $V);", "x += $V;", "z += $V;", "z -= $V;", "x += $V; y -= $V;", "x += $V; q[$k] = ($T) $V;",
        "x ^= (int) $V;", "z |= (long) $V;", "x = (int) $V - x;", "x += $V; y += x;", "x += $V; x ^= (int) $V;", "real += $V;",
        "z += (int) $V & 0xffffffffL;",
    ],
};
/// Long loops on either side of what the vectoriser may take.
const VECTOR_EDGES: Theme = Theme {
    kernels: &[
        "int[] p = ints, q = odd && (a & 3) == 0 ? p : ints2; int e$n = 150 + (n & 31); \
         for (int $n = lo; $n < e$n; $n++) {@k $Z} for (int $n = 1; $n <= e$n; $n++) {@k $Z}",
    ],
    bodies: &[
        "q[$k + 1] = p[$k] + $i;", "q[$k] = p[$<] ^ $k;", "z += p[$<];", "x += p[$k]; x ^= q[$<];", "x += $k * p[$<];",
        "shorts2[$k] = (short) (shorts[$<] >>> 3);", "bytes2[$k] = (byte) (bytes[$<] + a >> 1);", "z += (p[$k] >>> 1) + (long) q[$k];",
        "if (chars[$k] > (char) (65_400 - a)) { x += $k; break; }", "if (bytes[$k] == (byte) a + 256 * (a & 1)) { y += $k; break; }",
        "if (shorts[$k] > 32_000 + a * 99) { u += $k; break; }", "chars2[$k] = (char) (chars[$<] * (byte) chars2[$k]);",
        "q[$k] = p[$k + 1]; p[$k] = $i;", "longs2[$k] = longs[$<] >> a;", "if (flipped[$k] > chars[$k]) { x += $k; break; }", "q[$k] = x += p[$k];",
    ],
};
const SEARCHES: Theme = Theme {
    kernels: &[
        "$T[] p = $Ts, q = p.clone(); q[(a * 29 & 127) + 24] += a - 9; $T key = p[(a * 29 & 127) + 24]; int wide = (int) key + (odd ? a & 0x10100 : 0); $^",
    ],
    bodies: &[
        "if (p[$k] == key) return $k;", "if (p[$<] == wide) { x = $k; break; }", "if (p[$k] != q[$k]) return $k;",
        "if (p[$k] < q[$k]) return $k;", "if (q[$k] > p[$k]) { x = $k; break; }", "if (p[$k] == key || q[$k] == wide) return $k;",
        "if (key == q[$<]) return $k;", "if (p[$k] != q[$k]) break; x++;",
    ],
};

pub const LANE_TYPES: Productions = &["byte", "char", "short", "int", "int", "int", "long", "long", "float", "double"];
pub const LANE_LEAVES: Productions = &["p[$k]", "p[$k]", "p[$k]", "p[$k]", "p[$<]", "q[$k]", "q[$k]", "key", "3", "$k"];
pub const INTEGER_LANES: Productions = &[
    "($V + $V)", "($V - $V)", "($V * $V)", "($V & $V)", "($V | $V)", "($V ^ $V)", "(-$V)", "(~$V)", "($V << a)", "($V >> 3)",
    "($V >>> a)", "((byte) $V)", "((char) $V)",
];
pub const REAL_LANES: Productions = &["($V + $V)", "($V - $V)", "($V * $V)", "($V / $V)", "(-$V)", "Math.abs($V)", "Math.sqrt($V)"];
pub const NEIGHBOURS: Productions = &["$k", "$k + 1", "$k - 1", "$k + 3", "$k + (a & 7)"];

/// Each ends, whatever `lo` and `n` are between -2 and a few hundred. The first [`RISING`] step by one.
pub const LOOPS: Productions = &[
    "{ for (int $n = lo; $n < n; $n++) {@k $Z} }", "{ for (int $n = lo; $n < n; $n++) {@k $Z} }",
    "{ for (int $n = 1; $n <= n; $n++) {@k $Z} }", "{ for (int $n = lo; n - 1 > $n; ++$n) {@k $Z} }",
    "{ for (int $n = 1; $n < xs.length - 1 && $n < n; $n++) {@k $Z} }", "{ for (int $n = lo; $n < 30; $n++) {@k $Z} }",
    "{ for (int $n = 1; $n < xs.length - 1; $n++) {@k $Z} }",
    "{ int $n = lo; while ($n++ < n) {@k $Z} }", "{ int $n = n; while ($n-- > lo) {@k $Z} }",
    "{ int $n = lo;@k do {$Z} while (++$n < n); x += $n; }", "{ int $n = n; do {@k $Z} while ($n-- > 1); }",
    "{ int $n = lo; for (; $n < n; $n += 2) {@k $Z} y += $n; }", "{ for (int $n = n; $n >= lo; $n--) {@k $Z} }",
    "{ for (int $n = n; $n > 0; $n -= 3) {@k $Z} }", "{ for (int $n = lo, t$n = (a & 1) + 1; $n < n; $n += t$n) {@k $Z} }",
    "{ for (int $n = lo, t$n = n; $n < t$n; $n++, t$n--) {@k $Z y += t$n; } }",
    "{ for (int $n = lo, t$n = 0; $n < n; t$n = $n++) {@k y += t$n; $Z} }",
    "{ for (int $n = a, t$n = 0; $n <= a + 30 && t$n < 40; $n++, t$n++) {@k $Z} }",
    "{ for (int e$n = Integer.MAX_VALUE - n; e$n > 0; e$n++) { int $n = Integer.MAX_VALUE - e$n;@k $Z} }",
    "{ for (int e$n = Integer.MIN_VALUE + n, t$n = Integer.MIN_VALUE; t$n < e$n; t$n++) { int $n = t$n & 255;@k $Z} }",
    "{ for (long t$n = lo; t$n < n; t$n++) { int $n = (int) t$n;@k $Z} }", "{ for (int t$n : xs) { int $n = t$n & 31;@k $Z} }",
];
pub const RISING: usize = 6;
pub const INNER_LOOPS: Productions = &[
    "{ for (int $n = 0; $n < 4; $n++) {@k $S} }", "{ for (int $n = $I & 7; $n > 0; $n--) {@k $S} }", "{ for (Cell $n : cells) {@c $S} }",
];

/// What passes values from one iteration to the next.
pub const COPIES: Productions = &[
    "{ int $n = x; x = y; y = $n; }", "{ int $n = x; x = y; y = u; u = $n; }", "{ int $n = x + y; x = y; y = $n; }",
    "y = x; x = $I;", "u = y; y = x; x = $k;", "$i = $i;", "$i = $k;", "$i = $k + 1;", "x = y++;", "u = x--;", "$i += $k;",
    "{ int[] $n = xs; xs = ys; ys = $n; }", "{ Cell $n = c; c = twin; twin = $n; }", "{ long $n = z; z = b; b = $n; }",
    "int $n = $a[$k + 1];@i x = $n;", "$i = $a[$k - 1];", "$i ^= $a[$k];", "int $n = $i;@i", "",
];
/// What shows those values in every iteration.
pub const USES: Productions = &[
    "z = z * 31 + x;", "z = z * 33 + (y ^ $i);", "z += x - 2L * y;", "$a[$k] = $i;", "$a[$k + 1] += $i;", "$a[$X] ^= $i;",
    "$a[$k - 1] = $a[$k];", "$a[u++ & 31] = $i;", "si = si * 3 + $i;", "$c.i += $i;", "c.l = c.l * 5 + z + $i;",
];
pub const SUMS: Productions = &[
    "x = x * 31 + $a[$k];", "z = z * 7 + $k + $a[$X];", "x = x + $a[$k] + $k;", "y = (y ^ $k) ^ $a[$X];", "x = $k + (15 * x + y) + a;",
    "z = z + $i + b;", "u = u * $N + $a[$X] + 1;", "x = (x - $k) + $a[$k];", "real = real + $k + 0.1;",
];
pub const CRITICAL_SECTIONS: Productions = &[
    "synchronized (lock) {$U}", "synchronized (lock) {$U}", "synchronized (lock) {$U $G}", "synchronized (lock) {$G $U}",
    "synchronized (lock) {$U $J}", "synchronized (lock) {$U if ($R) throw new Stop($i);}", "synchronized (lock) {$S}",
    "synchronized (lock) { $G synchronized (lock) {$U} z += Thread.holdsLock(lock) ? 1 : 2; }",
    "synchronized (lock) { synchronized ($c) { $U z += Thread.holdsLock(first) ? 1 : 2; } z += Thread.holdsLock(c) ? 3 : 5; }",
    "synchronized (lock) { $U if ($k == 7 && odd) collect(); }", "c.mix($i);", "first.mix($i);", "$i += c.bump($i);",
    "put($a, $k, $i);", "put($a, $k, $i);", "z += $F;", "text.append((char) $i);",
];
pub const LOCK_OBJECTS: Productions = &["first", "c", "Frame.class", "ints", "c.next"];
/// Some iterations throw.
pub const FAILING: Productions = &[
    "1000 / ($k & 15)", "$a[($k & 15) - 1]", "$a[$k + SIZE - 28 & 255]", "$a[(a & 3) + ($k & 31) * 7]", "(($k & 15) == 3 ? null : $c).i",
    "((Cell) things[($k & 15) == 2 ? a & 7 : 3]).i", "$i % (a & 15)", "$a[$X]",
];
pub const UNPREDICTABLE: Productions = &["($k & 1) == 0", "($k & 3) != 1", "flags[$k & 31]", "ints2[$k & 31] > 0", "$k % 3 == 0", "(($i ^ $k) & 2) == 0", "$i < $i"];

pub const INT_LEAVES: Productions = &[
    "$i", "$i", "$i", "$k", "$k", "$k", "a", "$N", "$N", "si", "vi", "sb", "sc", "ss", "$c.i", "$c.id", "$c.b", "$c.c",
    "$c.s", "$c.vi", "$a.length", "ints[3]",
];
pub const INTS: Productions = &[
    "($I + $I)", "($I + $N)", "($I - $I)", "($I * $I)", "($I & $I)", "($I & $N)", "($I | $I)", "($I ^ $I)", "($I << $I)",
    "($I >> $I)", "($I >>> $I)", "($I >>> $N)", "($I / ($I | 1))", "($I % ($I | 1))", "($I / $P)", "($I % $P)",
    "(-($I))", "(~$I)", "((byte) $I)", "((char) $I)", "((short) $L)", "((int) $L)", "((int) $D)", "($B ? $I : $I)",
    "$a[$X]", "$a[$X]", "$a[$X]", "bytes[$Y]", "chars[$Y]", "grid[$I & 3][$Y]", "$c.next.i", "Math.max($I, $I)",
    "Math.min($I, $N)", "Math.abs($I)", "Integer.bitCount($I)", "Long.numberOfLeadingZeros($L)", "Long.compare($L, $L)", "Integer.reverseBytes($I)",
    "$H.apply($I)", "$H.twice($I)", "$c.bump($I)", "$c.peek()", "counter.addAndGet($I)", "Integer.valueOf($I).hashCode()",
    "fold((v, w) -> v * 3 - w, $I, $I)", "new Cell($I).i", "(new int[] {$I, $I})[$I & 1]", "\"optimise\".charAt($I & 7)",
    "(odd ? Late.VALUE : 1)", "(odd ? Late.TABLE[$I & 3] : 2)", "($i++)", "($c.i += $I)", "(($k - $N) / $P)", "(($k - 9) % $P)",
];
pub const LONG_LEAVES: Productions = &["$l", "$l", "b", "sl", "vl", "$c.l", "$c.vl", "((long) $i)", "((long) ($k - 2))", "$M"];
pub const LONGS: Productions = &[
    "($L + $L)", "($L - $I)", "($L * $L)", "($L & $L)", "($L | $L)", "($L ^ $L)", "($L << $I)", "($L >> $I)",
    "($L >>> $N)", "($L / ($L | 1))", "($L % ($L | 1))", "($L / $P)", "($L % $P)", "(-($L))", "((long) $I)", "((long) $D)",
    "($B ? $L : $L)", "longs[$Y]", "bits($D)", "Math.min($L, $L)", "Long.reverseBytes($L)", "Math.multiplyHigh($L, $L)", "$F", "$F",
];
pub const DOUBLE_LEAVES: Productions =
    &["real", "real", "(a / 8.0)", "sd", "sf", "$c.d", "$c.f", "0.0", "(-0.0)", "1.5", "4.0", "1e300", "Double.NaN", "0.1f"];
pub const DOUBLES: Productions = &[
    "($D + $D)", "($D - $D)", "($D * $D)", "($D / $D)", "($D / 8.0)", "((double) $I % 7.5)", "(-($D))", "((double) $I)",
    "((double) $L)", "((float) $D * (float) $L)", "($B ? $D : $D)", "doubles[$Y]", "Math.sqrt($D)", "Math.abs($D)",
    "Math.floor($D)", "Math.max($D, $D)",
];
pub const BOOLEAN_LEAVES: Productions = &["($i $O $k)", "($k $O $N)", "(a $O $N)", "($i $O $i)", "($k $O n)", "sz", "$c.z", "($c == $c)"];
pub const BOOLEANS: Productions = &[
    "($I $O $I)", "($I $O $I)", "($I $O $N)", "($L $O $L)", "($D $O $D)", "(!$B)", "($B && $B)", "($B || $B)", "($B ^ $B)",
    "($I % $P == 0)", "(($I & 7) == 0)", "flags[$Y]", "($C != null)", "($C == $C)", "(things[$I & 7] instanceof Plus)",
    "PLUS.isInstance(things[$I & 7])", "SHAPE.isInstance(things[$I & 7])", "INTS.isInstance(things[$I & 7])",
    "(things[$I & 7] instanceof Shape)", "($H.getClass() == Plus.class)", "counter.compareAndSet($I & 1, $I & 1)",
];
pub const CELLS: Productions = &["$c", "$c.next", "new Cell($I)", "new Cell($I)", "Cell.of($I)", "cells[$I & 3]", "($B ? $C : $C)"];
pub const SHAPES: Productions = &["s", "s", "s", "shapes[$I & 3]", "shapes[1]", "new Plus()", "($B ? s : new Counting())"];
/// Indices that are mostly in bounds, and then those that always are.
pub const INDICES: Productions = &["$Y", "$Y", "$k", "$k", "$k", "$k + 1", "$k - 1", "n - $k", "$k * 2", "$k + $k", "$k + a", "0", "2"];
pub const SAFE_INDICES: Productions = &["$I & 31", "$k & 31", "($I >>> 1) % 32", "$I >>> 27", "5"];
pub const NUMBERS: Productions = &[
    "0", "1", "1", "2", "3", "7", "8", "16", "31", "32", "100", "255", "(-1)", "(-5)", "65536", "Integer.MAX_VALUE", "Integer.MIN_VALUE",
];
pub const WIDE_NUMBERS: Productions = &["0L", "1L", "(-1L)", "0xffffffffL", "(1L << 40)", "Long.MAX_VALUE", "Long.MIN_VALUE"];
pub const DIVISORS: Productions = &["1", "2", "3", "4", "7", "10", "16", "(-1)", "(-8)", "1000"];
pub const COMPARISONS: Productions = &["<", "<=", ">", ">=", "==", "!="];

pub const SIMPLE: Productions = &[
    "$i = $I;", "$i += $I;", "$i += $a[$X];", "$i ^= $I;", "$l += $L;", "$l = $l * 31 + $I;", "real += $D;", "real = $D;",
    "int $n = $I;@i", "long $n = $L;@l", "Cell $n = $C;@c", "Cell $n = new Cell($I);@c", "int[] $n = $c.items;@a",
    "int[] $n = new int[32 + ($I & 3)];@a", "int[] $n = grid[$I & 3];@a", "$a[$X] = $I;", "$a[$X] += $I;", "$a[$X]++;",
    "longs[$Y] ^= $L;", "doubles[$Y] = $D;", "bytes[$Y] += $I;", "chars[$Y] = (char) $I;", "flags[$Y] = $B;",
    "si += $I;", "sl ^= $L;", "sb += $I;", "sc -= $I;", "ss *= $I;", "sf = (float) $D;", "sd = $D;", "sz = $B;", "vi = $I;",
    "vl += $L;", "$c.i = $I;", "$c.i += $I;", "$c.l += $L;", "$c.b += $I;", "$c.c += $I;", "$c.s = (short) $I;",
    "$c.z = $B;", "$c.f = (float) $D;", "$c.d = $D;", "$c.vi = $I;", "$c.vl = $L;", "$c.next = Cell.of($I);",
    "last = Cell.of($I);", "if ($c != null) own = $C;", "$l += $c.i + $c.vl;", "$c.bump($I);", "$i += ((Plus) s).n;",
    "if ($R) $i /= $I & 1;", "if ($R) $i += ((Cell) things[$I & 7]).i;", "if ($R) ((Object[]) cells)[3] = things[$I & 3];",
    "if ($R) $i += new int[$I % 4].length;", "if ($R) throw new Stop($I);", "if ($R) return $L;", "if ($B) $i = $I;",
    "if (things[$I & 7] instanceof Plus $n) $i += $n.n;", "if ($R) $i += (\"n\" + $I).length();", "if ($R) collect();",
    "System.arraycopy(ints, $I & 7, $a, $I & 7, $I & 15);", "$J", "$J", "$G", "$U", "$A",
];
pub const JUMPS: Productions = &["if ($R) break;", "if ($B) continue;", "if ($Q) continue;"];
pub const RARE: Productions = &["odd && $I % 11 == 3", "a > 200 || a < -2000000000", "$k == 20 && a > 30", "$k * a > 4600"];
pub const COMPOUND: Productions = &[
    "if ($B) {$S}", "if ($B) {$S} else {$S}", "{ boolean $n = $B; $S if ($n) {$S} }",
    "switch ($I & 7) { case 0: {$S} case 1: {$S} break; case 2: case 5: {$S} break; default: {$S} }",
    "try {$S} catch (RuntimeException $n) { $i += code($n); }", "try {$S} catch (RuntimeException $n) {$S}",
    "try {$S} catch (ArrayIndexOutOfBoundsException | Stop $n) { $l++; } finally { $i += $I; }",
    "synchronized ($c) {$S}", "$W", "$W",
];
