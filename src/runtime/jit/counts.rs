//! `run --count-barriers`: how often each line's barriers are passed, on this CPU or as another would have them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::barriers::{Strategy, Target};
use crate::display::{Cell, Palette, Table, count, list};
use crate::ir::{Barrier, Function, MethodRef, Op, Ordering, Orderings, Value};
use crate::native::Tallies;
use crate::program::Program;

/// The report names so many lines.
const MOST_LINES: usize = 20;

pub struct BarrierCounts {
    pub target: &'static Target,
    /// Compiled code holds the counters' addresses for as long as the process lives.
    counters: Mutex<FxHashMap<(Line, Passed), &'static AtomicU64>>,
}

/// `None` for the barrier that raising an exception is.
type Line = Option<(MethodRef, u32)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Passed {
    /// With its instruction, unless the target needs none.
    Barrier(Orderings, Option<&'static str>),
    /// An access whose own instruction orders others.
    Access(&'static str),
}

#[derive(Default)]
struct Sums {
    kinds: [u64; 4],
    instructions: u64,
    accesses: u64,
    spellings: Vec<&'static str>,
}

impl BarrierCounts {
    pub fn new(target: &'static Target) -> BarrierCounts {
        BarrierCounts { target, counters: Mutex::default() }
    }

    /// The counters for a function that has the counted target's barriers.
    pub fn tallies(&self, function: &Function) -> Tallies {
        let tally = |value: Value| {
            let (op, site) = (&function[value].op, function[value].site);
            let passed = match op {
                Op::Barrier(barrier) => self.passed(barrier),
                _ => Passed::Access(self.target.mnemonic(op)?),
            };
            let counter = self.counter(Some((function.frames[site.frame].method, site.line)), passed);
            Some((value, counter.as_ptr() as u64))
        };
        function.instructions().filter_map(tally).collect()
    }

    pub fn count_exception(&self) {
        self.counter(None, self.passed(&Barrier::FULL)).fetch_add(1, Relaxed);
    }

    fn passed(&self, barrier: &Barrier) -> Passed {
        Passed::Barrier(barrier.kinds, self.target.instruction(barrier).map(|instruction| instruction.text))
    }

    fn counter(&self, line: Line, passed: Passed) -> &'static AtomicU64 {
        self.counters.lock().entry((line, passed)).or_insert_with(|| Box::leak(Box::default()))
    }

    pub fn report(&self, program: &Program, strategy: Strategy) -> String {
        let (mut total, mut lines) = (Sums::default(), BTreeMap::<Line, Sums>::new());
        for (&(line, passed), counter) in self.counters.lock().iter() {
            let times = counter.load(Relaxed);
            if times > 0 {
                total.add(passed, times);
                lines.entry(line).or_default().add(passed, times);
            }
        }
        let mut out = format!("Barriers executed on {} ({}):\n", self.target.name, strategy.name());
        let kinds = Ordering::ALL.into_iter().map(Ordering::name).zip(total.kinds);
        for (name, times) in kinds.chain([("instructions", total.instructions)]) {
            out += &format!("  {name:<12} {times:>12}\n");
        }
        out += &format!("  ordering accesses {:>7}\n\n", total.accesses);

        let mut lines: Vec<(Line, Sums)> = lines.into_iter().filter(|(_, sums)| !sums.spellings.is_empty()).collect();
        lines.sort_by_key(|(_, sums)| Reverse(sums.instructions + sums.accesses));
        let rest = lines.split_off(lines.len().min(MOST_LINES));
        let mut table = Table::new(["line", "instructions", "ordering accesses", "which"]);
        for (line, Sums { instructions, accesses, mut spellings, .. }) in lines {
            spellings.sort_unstable();
            let which = list(spellings.into_iter().map(str::to_owned));
            let cells = [place(program, line), instructions.to_string(), accesses.to_string(), which];
            table.rows.push(cells.map(Cell::plain).into());
        }
        if !table.rows.is_empty() {
            table.text(&mut out, &Palette::default());
        }
        if !rest.is_empty() {
            let times: u64 = rest.iter().map(|(_, sums)| sums.instructions + sums.accesses).sum();
            out += &format!("The other {} had {times} in all.", count(rest.len(), "line"));
        }
        out.trim_end().to_owned()
    }
}

impl Sums {
    fn add(&mut self, passed: Passed, times: u64) {
        let spelling = match passed {
            Passed::Barrier(kinds, instruction) => {
                kinds.iter().for_each(|kind| self.kinds[kind as usize] += times);
                instruction.inspect(|_| self.instructions += times)
            }
            Passed::Access(mnemonic) => {
                self.accesses += times;
                Some(mnemonic)
            }
        };
        self.spellings.extend(spelling.filter(|spelling| !self.spellings.contains(spelling)));
    }
}

/// As in a stack trace.
fn place(program: &Program, line: Line) -> String {
    let Some((method, line)) = line else { return "raising exceptions".to_owned() };
    match program.class(method.class).and_then(|class| class.source_file) {
        Some(file) if line != 0 => format!("{method}({file}:{line})"),
        _ => method.to_string(),
    }
}
