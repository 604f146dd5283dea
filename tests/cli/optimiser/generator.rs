//! Writes a Java program from a seed. It always ends, and prints digests of all that it computed.

use fastrand::Rng;

const FRAME: &str = include_str!("Frame.java");
const METHODS: usize = 10;
/// Roughly the most statements that one call of a method may run.
const BUDGET: u32 = 4000;

/// The source of a class with this name.
pub fn program(name: &str, seed: u64) -> String {
    let mut generator = Generator { random: Rng::with_seed(seed), ..Generator::default() };
    let methods: String = (0..METHODS).map(|_| generator.method()).collect();
    let main = format!("public static void main(String[] args) {{ for (int m = 0; m < {METHODS}; m++) drive(m); }}");
    let calls: String =
        (0..METHODS).map(|index| format!("case {index}: return m{index}(a, b, d, xs, c, s);\n")).collect();
    FRAME.replace("Frame", name).replace("// METHODS", &(methods + &main)).replace("// CALLS", &calls)
}

/// A production is Java with holes. `$` and a capital stands for a phrase: see [`Generator::phrase`].
/// `$n` is a new name, the same throughout the production. `@` and a letter brings that name into
/// scope, up to the brace that closes the block around it: see [`Generator::variable`].
type Productions = &'static [&'static str];

#[rustfmt::skip]
const INT_LEAVES: Productions = &[
    "$i", "$i", "$i", "$k", "$k", "$k", "a", "$N", "$N", "si", "vi", "sb", "sc", "ss", "$c.i", "$c.id", "$c.b", "$c.c",
    "$c.s", "$c.vi", "$a.length", "shared[3]",
];
#[rustfmt::skip]
const INTS: Productions = &[
    "($I + $I)", "($I + $N)", "($I - $I)", "($I * $I)", "($I & $I)", "($I & $N)", "($I | $I)", "($I ^ $I)", "($I << $I)",
    "($I >> $I)", "($I >>> $I)", "($I >>> $N)", "($I / ($I | 1))", "($I % ($I | 1))", "($I / $P)", "($I % $P)",
    "(-($I))", "(~$I)", "((byte) $I)", "((char) $I)", "((short) $L)", "((int) $L)", "((int) $D)", "($B ? $I : $I)",
    "$a[$X]", "$a[$X]", "$a[$X]", "bytes[$Y]", "chars[$Y]", "grid[$I & 7][$Y]", "$c.next.i", "Math.max($I, $I)",
    "Math.min($I, $N)", "Math.abs($I)", "Integer.bitCount($I)", "Long.numberOfLeadingZeros($L)", "Long.compare($L, $L)",
    "$H.apply($I)", "$H.twice($I)", "$c.bump($I)", "$c.peek()", "counter.addAndGet($I)", "Integer.valueOf($I).hashCode()",
    "fold((p, q) -> p * 3 - q, $I, $I)", "new Cell($I).i", "(new int[] {$I, $I})[$I & 1]", "\"optimise\".charAt($I & 7)",
    "(a > 150 ? Late.VALUE : 1)", "(a > 170 ? Late.TABLE[$I & 3] : 2)", "($i++)", "($c.i += $I)",
];
const LONG_LEAVES: Productions = &["$l", "$l", "b", "sl", "vl", "$c.l", "$c.vl", "((long) $i)", "$M"];
#[rustfmt::skip]
const LONGS: Productions = &[
    "($L + $L)", "($L - $I)", "($L * $L)", "($L & $L)", "($L | $L)", "($L ^ $L)", "($L << $I)", "($L >> $I)",
    "($L >>> $N)", "($L / ($L | 1))", "($L % ($L | 1))", "($L / $P)", "($L % $P)", "(-($L))", "((long) $I)", "((long) $D)",
    "($B ? $L : $L)", "longs[$Y]", "bits($D)", "Math.min($L, $L)", "$F", "$F",
];
#[rustfmt::skip]
const DOUBLE_LEAVES: Productions = &[
    "$d", "$d", "d", "sd", "sf", "$c.d", "$c.f", "0.0", "(-0.0)", "1.5", "4.0", "1e300", "Double.NaN", "0.1f",
];
#[rustfmt::skip]
const DOUBLES: Productions = &[
    "($D + $D)", "($D - $D)", "($D * $D)", "($D / $D)", "($D / 8.0)", "((double) $I % 7.5)", "(-($D))", "((double) $I)",
    "((double) $L)", "((float) $D * (float) $L)", "($B ? $D : $D)", "doubles[$Y]", "Math.sqrt($D)", "Math.abs($D)",
    "Math.floor($D)", "Math.max($D, $D)",
];
const BOOLEAN_LEAVES: Productions =
    &["($i $O $k)", "($k $O $N)", "(a $O $N)", "($i $O $i)", "sz", "$c.z", "($c == $c)"];
#[rustfmt::skip]
const BOOLEANS: Productions = &[
    "($I $O $I)", "($I $O $I)", "($I $O $N)", "($L $O $L)", "($D $O $D)", "(!$B)", "($B && $B)", "($B || $B)", "($B ^ $B)",
    "($I % $P == 0)", "(($I & 7) == 0)", "flags[$Y]", "($C != null)", "($C == $C)", "(things[$I & 7] instanceof Plus)",
    "(things[$I & 7] instanceof Shape)", "($H.getClass() == Plus.class)", "counter.compareAndSet($I & 1, $I & 1)",
];
const CELLS: Productions =
    &["$c", "$c.next", "new Cell($I)", "new Cell($I)", "Cell.of($I)", "cells[$I & 3]", "($B ? $C : $C)"];
const SHAPES: Productions = &["s", "s", "s", "shapes[$I & 3]", "shapes[1]", "new Plus()", "($B ? s : new Counting())"];
/// Indices that are mostly in bounds, and then those of an array of 32.
const INDICES: Productions =
    &["$Y", "$Y", "$k", "$k", "$k", "$k + 1", "$k - 1", "31 - $k", "$k * 2", "$k + $k", "0", "2"];
const SAFE_INDICES: Productions = &["$I & 31", "$k & 31", "($I >>> 1) % 32", "$I >>> 27", "5"];
#[rustfmt::skip]
const NUMBERS: Productions = &[
    "0", "1", "1", "2", "3", "7", "8", "16", "31", "32", "100", "255", "(-1)", "(-5)", "65536", "Integer.MAX_VALUE",
    "Integer.MIN_VALUE",
];
const WIDE_NUMBERS: Productions =
    &["0L", "1L", "(-1L)", "0xffffffffL", "(1L << 40)", "Long.MAX_VALUE", "Long.MIN_VALUE"];
const DIVISORS: Productions = &["1", "2", "3", "4", "7", "10", "16", "(-1)", "(-8)", "1000"];
const COMPARISONS: Productions = &["<", "<=", ">", ">=", "==", "!="];

#[rustfmt::skip]
const SIMPLE: Productions = &[
    "$i = $I;", "$i += $I;", "$i += $a[$X];", "$i ^= $I;", "$l += $L;", "$l = $l * 31 + $I;", "$d += $D;", "$d = $D;",
    "int $n = $I;@i", "long $n = $L;@l", "Cell $n = $C;@c", "Cell $n = new Cell($I);@c", "int[] $n = $c.items;@a",
    "int[] $n = new int[32 + ($I & 3)];@a", "int[] $n = grid[$I & 7];@a", "$a[$X] = $I;", "$a[$X] += $I;", "$a[$X]++;",
    "longs[$Y] ^= $L;", "doubles[$Y] = $D;", "bytes[$Y] += $I;", "chars[$Y] = (char) $I;", "flags[$Y] = $B;",
    "si += $I;", "sl ^= $L;", "sb += $I;", "sc -= $I;", "ss *= $I;", "sf = (float) $D;", "sd = $D;", "sz = $B;", "vi = $I;",
    "vl += $L;", "$c.i = $I;", "$c.i += $I;", "$c.l += $L;", "$c.b += $I;", "$c.c += $I;", "$c.s = (short) $I;",
    "$c.z = $B;", "$c.f = (float) $D;", "$c.d = $D;", "$c.vi = $I;", "$c.vl = $L;", "$c.next = Cell.of($I);",
    "last = Cell.of($I);", "if ($c != null) own = $C;", "$l += digest($c);", "$c.bump($I);", "$i += ((Plus) s).n;",
    "if ($R) $i /= $I & 1;", "if ($R) $i += ((Cell) things[$I & 7]).i;", "if ($R) ((Object[]) cells)[3] = things[$I & 3];",
    "if ($R) $i += new int[$I % 4].length;", "if ($R) throw new Stop($I);", "if ($R) return $L;", "if ($B) $i = $I;",
    "if (things[$I & 7] instanceof Plus $n) $i += $n.n;", "$i += (\"n\" + $I).length();",
    "System.arraycopy(shared, $I & 7, $a, $I & 7, $I & 15);", "$J", "$J",
];
const JUMPS: Productions = &["if ($R) break;", "if ($B) continue;"];
const RARE: Productions = &["$I % 61 == 60", "a == 250 || a < -2000000000", "$k == 30 && $B"];
#[rustfmt::skip]
const COMPOUND: Productions = &[
    "if ($B) {$S}", "if ($B) {$S} else {$S}", "{ boolean $n = $B; $S if ($n) {$S} }",
    "switch ($I & 7) { case 0: {$S} case 1: {$S} break; case 2: case 5: {$S} break; default: {$S} }",
    "try {$S} catch (RuntimeException $n) { $i += code($n); }", "try {$S} catch (RuntimeException $n) {$S}",
    "try {$S} catch (ArrayIndexOutOfBoundsException | Stop $n) { $l++; } finally { $i += $I; }",
    "synchronized ($c) {$S}", "synchronized (first) {$S} $i++; synchronized (first) {$S}", "$W", "$W", "$W", "$W", "$W",
];
/// None runs more than 40 times.
#[rustfmt::skip]
const LOOPS: Productions = &[
    "{ for (int $n = 0; $n < $a.length; $n++) {@k$S} }", "{ for (int $n = 0; $n < 31; $n++) {@k$S} }",
    "{ for (int $n = 1, e$n = $I & 31; $n <= e$n; $n++) {@k$S} }", "{ for (int $n = $a.length - 1; $n >= 0; $n--) {@k$S} }",
    "{ for (int $n = $I & 31; $n > 0; $n -= 3) {@k$S} }", "{ for (int $n = 0, t$n = ($I & 3) + 1; $n < 32; $n += t$n) {@k$S} }",
    "{ for (int $n = a, t$n = 0; $n <= a + 30 && t$n < 40; $n++, t$n++) {@k$S} }",
    "{ for (int $n = Integer.MAX_VALUE - ($I & 31); $n > 0; $n += 2) {@k$S} }",
    "{ for (int e$n = Integer.MIN_VALUE + ($I & 31), $n = Integer.MIN_VALUE; $n < e$n; $n++) {@k$S} }",
    "{ int $n = $I & 31; do {@k$S} while (--$n > 0); }", "{ for (int $n : $a) {@i$S} }",
    "{ for (long $n = 0; $n < 30; $n++) { $l += $n; $S} }", "{ for (Cell $n : cells) {@c$S} }",
    "{ for (int $n = 0; $n < 30; $n++) {@k synchronized (first) {$S} } }",
];

#[derive(Default)]
struct Generator {
    random: Rng,
    /// The local variables in scope, each with its letter.
    scope: Vec<(char, String)>,
    names: u32,
    /// How much deeper expressions and statements may nest.
    depth: u32,
    nesting: u32,
    /// How often the current statement may run in one call.
    repeats: u32,
    /// Of each method, the current one last.
    costs: Vec<u32>,
}

impl Generator {
    fn method(&mut self) -> String {
        let variables = [('i', "x"), ('i', "y"), ('l', "z"), ('d', "w"), ('c', "c"), ('c', "own"), ('c', "first")];
        let arrays = [('a', "xs"), ('a', "xs"), ('a', "shared")];
        self.scope = variables.into_iter().chain(arrays).map(|(letter, name)| (letter, name.to_owned())).collect();
        (self.depth, self.nesting, self.repeats) = (self.random.u32(1..=3), self.random.u32(1..=3), 1);
        self.costs.push(0);
        let body = self.expand("{$S} {$W} {$S}");
        format!(
            "static long m{}(int a, long b, double d, int[] xs, Cell c, Shape s) {{\n\
             int x = a, y = 7; long z = b; double w = d; Cell own = new Cell(a);\n\
             {body}\nreturn x * 31L + y + z + bits(w) + own.i + own.vl;\n}}\n",
            self.costs.len() - 1
        )
    }

    fn choose(&mut self, productions: Productions) -> String {
        let production = productions[self.random.usize(..productions.len())];
        self.expand(production)
    }

    fn expand(&mut self, production: &str) -> String {
        self.names += 1;
        let name = format!("v{}", self.names);
        let (mut text, mut blocks) = (String::new(), Vec::new());
        let mut characters = production.chars();
        while let Some(character) = characters.next() {
            match character {
                '$' => {
                    text += &match characters.next().unwrap() {
                        'n' => name.clone(),
                        letter if letter.is_lowercase() => self.variable(letter),
                        letter => self.phrase(letter),
                    }
                }
                '@' => self.scope.push((characters.next().unwrap(), name.clone())),
                _ => text.push(character),
            }
            match character {
                '{' => blocks.push(self.scope.len()),
                '}' => self.scope.truncate(blocks.pop().unwrap()),
                _ => {}
            }
        }
        text
    }

    /// An int, long, double, cell or array variable, or with `k` the variable of a loop, which is only read.
    fn variable(&mut self, letter: char) -> String {
        let names: Vec<&String> = self.scope.iter().filter(|entry| entry.0 == letter).map(|entry| &entry.1).collect();
        self.random.choice(names).map_or_else(|| "(a & 15)".to_owned(), String::clone)
    }

    fn phrase(&mut self, letter: char) -> String {
        match letter {
            'I' => self.expression(INT_LEAVES, INTS),
            'L' => self.expression(LONG_LEAVES, LONGS),
            'D' => self.expression(DOUBLE_LEAVES, DOUBLES),
            'B' => self.expression(BOOLEAN_LEAVES, BOOLEANS),
            'C' => self.expression(&CELLS[..1], CELLS),
            'H' => self.expression(&SHAPES[..1], SHAPES),
            'X' => self.choose(INDICES),
            'Y' => self.choose(SAFE_INDICES),
            'N' => self.choose(NUMBERS),
            'M' => self.choose(WIDE_NUMBERS),
            'P' => self.choose(DIVISORS),
            'O' => self.choose(COMPARISONS),
            'R' => self.choose(RARE),
            'F' => self.call(),
            'J' if self.repeats > 1 => self.choose(JUMPS),
            'W' if self.repeats * 40 < BUDGET => {
                self.repeats *= 40;
                let text = self.choose(LOOPS);
                self.repeats /= 40;
                text
            }
            'J' | 'W' => self.choose(&SIMPLE[..8]),
            'S' => (0..self.random.u32(1..=3)).map(|_| self.statement() + "\n").collect(),
            _ => unreachable!("no phrase is called {letter}"),
        }
    }

    fn expression(&mut self, leaves: Productions, productions: Productions) -> String {
        if self.depth == 0 || self.random.u32(..4) == 0 {
            return self.choose(leaves);
        }
        self.depth -= 1;
        let text = self.choose(productions);
        self.depth += 1;
        text
    }

    fn statement(&mut self) -> String {
        *self.costs.last_mut().unwrap() += self.repeats;
        if self.nesting == 0 || self.random.u32(..3) != 0 {
            return self.choose(SIMPLE);
        }
        self.nesting -= 1;
        let text = self.choose(COMPOUND);
        self.nesting += 1;
        text
    }

    /// Of an earlier method, if one is cheap enough.
    fn call(&mut self) -> String {
        let current = self.costs.len() - 1;
        let callee = self.random.usize(..=current);
        let cost = self.costs[callee] * self.repeats;
        if callee == current || self.costs[current] + cost > BUDGET {
            return self.choose(LONG_LEAVES);
        }
        self.costs[current] += cost;
        self.expand(&format!("m{callee}($I, $L, $D, $a, $C, $H)"))
    }
}
