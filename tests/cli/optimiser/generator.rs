//! Writes Java kernels from seeds. Each always ends, and its program prints a digest of all that it computed.

use std::ops::Range;

use fastrand::Rng;

use super::grammar::*;

const FRAME: &str = include_str!("Frame.java");
const PARAMETERS: &str = "int a, long b, int lo, int n, int[] xs, Cell c, Shape s";
/// In the order of the frame's `arrays`.
const ARRAYS: &str =
    "bytes bytes2 chars chars2 shorts shorts2 ints ints2 usual longs longs2 floats floats2 doubles doubles2 flags";
/// The variables that a method has only if it names them: each one's declaration, and its share of the result.
const OPTIONAL: [(&str, &str, &str); 7] = [
    ("real", "double real = a / 4.0;", " + bits(real)"),
    ("own", "Cell own = new Cell(a);", " + own.i + own.vl"),
    ("twin", "Cell twin = last;", " + twin.id"),
    ("ys", "int[] ys = ints2;", ""),
    ("flipped", "char[] flipped = chars.clone(); flipped[(a * 29 & 127) + 20] ^= 0x8000;", ""),
    ("lock", "Object lock = $*;", ""),
    ("text", "StringBuffer text = new StringBuffer();", " + text.toString().hashCode()"),
];

/// The source of a class with this name, and with a method `kSEED` for each seed.
pub fn program(name: &str, seeds: Range<u64>) -> String {
    let (mut kernels, mut calls, mut named, mut trips) = (String::new(), String::new(), String::new(), String::new());
    for (index, seed) in seeds.enumerate() {
        let text = kernel(seed);
        let arrays = ARRAYS.split(' ').enumerate().filter(|(_, array)| names(&text, array));
        named += &format!("{}, ", arrays.map(|(position, _)| 1 << position).sum::<u32>());
        // Some loops outlast a kept monitor, and fill several vectors of bytes.
        trips += ["30, ", "30, ", "60, ", "30, ", "196, "][Rng::with_seed(!seed).usize(..5)];
        calls += &format!("case {index}: return k{seed}(a, b, lo, n, xs, c, s);\n");
        kernels += &text;
    }
    kernels += &format!("static final int[] NAMED = {{{named}}}, TRIPS = {{{trips}}};");
    FRAME.replace("// KERNELS", &kernels).replace("// CALLS", &calls).replace("Frame", name)
}

/// A kernel's method, and those that it calls.
pub fn kernel(seed: u64) -> String {
    let (lap, position) = (seed as usize / THEMES.len(), seed as usize % THEMES.len());
    let theme = &THEMES[position];
    let alike = |themes: &[Theme]| themes.iter().filter(|other| other.bodies == theme.bodies).count();
    let turn = lap * alike(&THEMES) + alike(&THEMES[..position]);
    let mut generator =
        Generator { random: Rng::with_seed(seed), seed, bodies: theme.bodies, turn, ..Generator::default() };
    generator.lane = generator.pick(LANE_TYPES);
    let production = generator.pick(theme.kernels);
    generator.method(&format!("long k{seed}"), production) + &generator.callees
}

fn names(text: &str, variable: &str) -> bool {
    text.split(|character: char| !character.is_alphanumeric()).any(|word| word == variable)
}

#[derive(Default)]
struct Generator {
    random: Rng,
    seed: u64,
    /// Of the kernel's outermost loops.
    bodies: Productions,
    turn: usize,
    /// The type of the elements in a loop that is meant for vectors.
    lane: &'static str,
    /// The local variables in scope, each with its letter.
    scope: Vec<(char, String)>,
    names: u32,
    /// How much deeper expressions and statements may nest.
    depth: u32,
    nesting: u32,
    /// Around the current statement.
    loops: u32,
    is_callee: bool,
    callees: String,
}

impl Generator {
    fn method(&mut self, heading: &str, production: &str) -> String {
        let variables = [('i', "x x y u"), ('l', "z"), ('c', "c c c first twin own"), ('a', "xs xs xs ys ints")];
        let each = |(letter, names): (char, &'static str)| names.split(' ').map(move |name| (letter, name.to_owned()));
        self.scope = variables.into_iter().flat_map(each).collect();
        (self.depth, self.nesting) = (self.random.u32(1..=2), self.random.u32(0..=1));
        let body = self.expand(production);
        let (mut start, mut result) = (String::new(), String::new());
        for (_, declaration, share) in OPTIONAL.into_iter().filter(|(name, ..)| names(&body, name)) {
            start += &self.expand(declaration);
            result += share;
        }
        format!(
            "static {heading}({PARAMETERS}) {{\nint x = a, y = 7, u = -3; long z = b; {start}\n{body}\n\
             return x * 961L + y * 31L + u + z{result};\n}}\n"
        )
    }

    fn pick(&mut self, productions: Productions) -> &'static str {
        productions[self.random.usize(..productions.len())]
    }

    fn choose(&mut self, productions: Productions) -> String {
        let production = self.pick(productions);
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

    /// An int, long, cell or array variable, or with `k` the variable of a loop, which is only read.
    fn variable(&mut self, letter: char) -> String {
        let names: Vec<&String> = self.scope.iter().filter(|entry| entry.0 == letter).map(|entry| &entry.1).collect();
        self.random.choice(names).map_or_else(|| "((a & 15) + 1)".to_owned(), String::clone)
    }

    fn phrase(&mut self, letter: char) -> String {
        match letter {
            'I' => self.expression(INT_LEAVES, INTS),
            'L' => self.expression(LONG_LEAVES, LONGS),
            'D' => self.expression(DOUBLE_LEAVES, DOUBLES),
            'B' => self.expression(BOOLEAN_LEAVES, BOOLEANS),
            'C' => self.expression(&CELLS[..1], CELLS),
            'H' => self.expression(&SHAPES[..1], SHAPES),
            'V' if matches!(self.lane, "float" | "double") => self.expression(LANE_LEAVES, REAL_LANES),
            'V' => self.expression(LANE_LEAVES, INTEGER_LANES),
            'T' => self.lane.to_owned(),
            'X' => self.choose(INDICES),
            'Y' => self.choose(SAFE_INDICES),
            '<' => self.choose(NEIGHBOURS),
            'N' => self.choose(NUMBERS),
            'M' => self.choose(WIDE_NUMBERS),
            'P' => self.choose(DIVISORS),
            'O' => self.choose(COMPARISONS),
            'R' => self.choose(RARE),
            'Q' => self.choose(UNPREDICTABLE),
            'E' => self.choose(FAILING),
            '*' => self.choose(LOCK_OBJECTS),
            'G' => self.choose(COPIES),
            'U' => self.choose(USES),
            'A' => self.choose(SUMS),
            'K' => self.choose(CRITICAL_SECTIONS),
            'Z' => {
                let body = self.bodies[self.turn % self.bodies.len()];
                self.turn += self.bodies.len() / 2;
                self.expand(body)
            }
            'F' if self.is_callee => self.choose(LONG_LEAVES),
            'F' => self.call(),
            'J' if self.loops > 0 => self.choose(JUMPS),
            '^' => self.cycle(&LOOPS[..RISING]),
            'W' if self.loops == 0 && !self.is_callee => self.cycle(LOOPS),
            'W' if self.loops < 2 => self.cycle(INNER_LOOPS),
            'J' | 'W' => self.choose(USES),
            'S' => (0..self.random.u32(1..=2)).map(|_| self.statement() + "\n").collect(),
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
        if self.nesting == 0 || self.random.bool() {
            return self.choose(SIMPLE);
        }
        self.nesting -= 1;
        let text = self.choose(COMPOUND);
        self.nesting += 1;
        text
    }

    fn cycle(&mut self, productions: Productions) -> String {
        self.loops += 1;
        let text = self.choose(productions);
        self.loops -= 1;
        text
    }

    /// Of a new method, which takes a lock.
    fn call(&mut self) -> String {
        let name = format!("k{}h{}", self.seed, self.names);
        let mut callee = Generator { random: self.random.fork(), is_callee: true, ..Generator::default() };
        self.callees += &callee.method(&format!("synchronized long {name}"), "$G $S");
        self.expand(&format!("{name}($i, z, lo, n, $a, $c, s)"))
    }
}
