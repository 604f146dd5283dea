//! Small racing programs, as Java and as a list of steps that a naive interleaver can run.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use fastrand::Rng;

/// `x` and `y` are atomic integers, and `z` is a volatile field.
const VARIABLES: [&str; 3] = ["x", "y", "z"];
const LOADS: [&str; 4] = ["getPlain", "getOpaque", "getAcquire", "get"];
const STORES: [&str; 4] = ["setPlain", "setOpaque", "setRelease", "set"];
const FENCES: [&str; 5] = ["acquireFence", "releaseFence", "loadLoadFence", "storeStoreFence", "fullFence"];
const VOLATILE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Anything,
    /// Every access is volatile, so the program has no data race.
    Volatile,
    /// Opaque accesses, dependencies and branches, where load buffering is common.
    Relaxed,
}

/// A constant, perhaps added to a register.
type Sum = (Option<usize>, i32);

#[derive(Clone)]
enum Operation {
    Load {
        register: usize,
        variable: usize,
    },
    Store {
        variable: usize,
        value: Sum,
    },
    Add {
        register: usize,
        variable: usize,
    },
    /// From 0 to 5. The register gets the old value.
    Exchange {
        register: usize,
        variable: usize,
    },
    Lock(usize),
    Unlock(usize),
    Nothing,
}

#[derive(Clone)]
struct Step {
    operation: Operation,
    /// It runs only if each of these registers is zero, or is not.
    conditions: Vec<(usize, bool)>,
    /// Whether it is an access that orders nothing.
    is_relaxed: bool,
}

pub struct Program {
    pub name: String,
    pub java: String,
    pub style: Style,
    threads: Vec<Vec<Step>>,
    registers: Vec<usize>,
}

struct Writer<'a> {
    random: &'a mut Rng,
    style: Style,
    helpers: &'a mut Vec<String>,
    java: String,
    steps: Vec<Step>,
    conditions: Vec<(usize, bool)>,
    registers: usize,
    /// How many more shared accesses the thread may make.
    budget: i32,
    variable: usize,
    is_locked: bool,
}

impl Program {
    pub fn new(seed: u64) -> Program {
        let random = &mut Rng::with_seed(seed);
        let style = [Style::Anything, Style::Volatile, Style::Relaxed][seed as usize % 3];
        let (name, count) = (format!("Generated{seed}"), if random.u8(..4) == 0 { 3 } else { 2 });
        let mut java = format!(
            "import java.lang.invoke.VarHandle; import java.util.concurrent.atomic.AtomicInteger;
            import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*;
            @JCStressTest @State @Outcome(expect = Expect.ACCEPTABLE) public class {name} {{
            static class Box {{ volatile int held; }}
            final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger(); volatile int z;
            final Object lock0 = new Object(), lock1 = new Object();
            @Arbiter public void last(IIII_Result r) {{ r.r4 = (x.get() * 31 + y.get()) * 31 + z; }}\n"
        );
        let (mut helpers, mut threads, mut registers) = (Vec::new(), Vec::new(), Vec::new());
        for thread in 0..count {
            let budget = random.i32(2..=if count == 2 { 4 } else { 3 });
            let (body, steps, conditions) = Default::default();
            let (helpers, variable) = (&mut helpers, thread % 2);
            let mut writer = Writer {
                random,
                style,
                helpers,
                java: body,
                steps,
                conditions,
                registers: 0,
                budget,
                variable,
                is_locked: false,
            };
            while writer.budget > 0 {
                writer.statement(2);
            }
            let declared: String = (0..writer.registers).map(|register| format!("int a{register} = 0; ")).collect();
            let digest =
                (0..writer.registers).fold("0".to_owned(), |digest, register| format!("({digest}) * 31 + a{register}"));
            let number = thread + 1;
            let _ = writeln!(
                java,
                "@Actor public void actor{number}(IIII_Result r) {{ {declared}\n{}r.r{number} = {digest}; }}",
                writer.java
            );
            registers.push(writer.registers);
            threads.push(writer.steps);
        }
        Program { name, java: java + &helpers.concat() + "}\n", style, threads, registers }
    }

    /// Every outcome of running the steps one at a time. With `reorders`, a relaxed access may also run
    /// before earlier ones that it does not depend on, as on any weakly ordered CPU.
    pub fn interleavings(&self, reorders: bool) -> BTreeSet<String> {
        let registers = self.registers.iter().map(|&count| vec![0; count]).collect();
        let mut pending =
            vec![Machine { done: vec![0; self.threads.len()], registers, memory: [0; 3], locked: [false; 2] }];
        let (mut seen, mut outcomes) = (HashSet::new(), BTreeSet::new());
        while let Some(machine) = pending.pop() {
            if !seen.insert(machine.clone()) {
                continue;
            }
            let before = pending.len();
            for (thread, steps) in self.threads.iter().enumerate() {
                let waiting: Vec<usize> =
                    (0..steps.len()).filter(|index| machine.done[thread] & 1 << index == 0).collect();
                for (position, &index) in waiting.iter().enumerate() {
                    let may_pass =
                        |&earlier: &usize| reorders && steps[index].may_pass(&steps[earlier], &steps[..=index]);
                    if waiting[..position].iter().all(may_pass) {
                        pending.extend(machine.run(thread, index, &steps[index]));
                    }
                }
            }
            if pending.len() == before {
                let digest = |values: &[i32]| {
                    values.iter().fold(0i32, |digest, &value| digest.wrapping_mul(31).wrapping_add(value))
                };
                let actors =
                    (0..3).map(|thread| machine.registers.get(thread).map_or(0, |registers| digest(registers)));
                outcomes.insert(
                    actors
                        .chain([digest(&machine.memory)])
                        .map(|field| field.to_string())
                        .collect::<Vec<String>>()
                        .join(", "),
                );
            }
        }
        outcomes
    }
}

impl Step {
    /// The variable that a relaxed access touches, the register that it sets, and the one that it stores.
    fn uses(&self) -> (usize, Option<usize>, Option<usize>) {
        match self.operation {
            Operation::Load { register, variable } => (variable, Some(register), None),
            Operation::Store { variable, value } => (variable, None, value.0),
            _ => (usize::MAX, None, None),
        }
    }

    /// `before` are the thread's steps up to this one. It passes no load that has been branched on.
    fn may_pass(&self, earlier: &Step, before: &[Step]) -> bool {
        let ((variable, _, stored), (other, set, _)) = (self.uses(), earlier.uses());
        let tests_it = |step: &Step| step.conditions.iter().any(|&(tested, _)| set == Some(tested));
        let is_needed = (set.is_some() && set == stored) || before.iter().any(tests_it);
        self.is_relaxed && earlier.is_relaxed && variable != other && !is_needed
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Machine {
    /// A bit for each step of each thread.
    done: Vec<u64>,
    registers: Vec<Vec<i32>>,
    memory: [i32; 3],
    locked: [bool; 2],
}

impl Machine {
    fn run(&self, thread: usize, index: usize, step: &Step) -> Option<Machine> {
        let mut next = self.clone();
        next.done[thread] |= 1 << index;
        let (registers, memory) = (&mut next.registers[thread], &mut next.memory);
        match step.operation {
            _ if step.conditions.iter().any(|&(register, is_zero)| (registers[register] == 0) != is_zero) => {}
            Operation::Load { register, variable } => registers[register] = memory[variable],
            Operation::Store { variable, value: (register, constant) } => {
                memory[variable] = register.map_or(0, |register| registers[register]) + constant;
            }
            Operation::Add { register, variable } => {
                (registers[register], memory[variable]) = (memory[variable], memory[variable] + 1)
            }
            Operation::Exchange { register, variable } => {
                registers[register] = memory[variable];
                memory[variable] = if memory[variable] == 0 { 5 } else { memory[variable] };
            }
            Operation::Lock(lock) if self.locked[lock] => return None,
            Operation::Lock(lock) | Operation::Unlock(lock) => next.locked[lock] ^= true,
            Operation::Nothing => {}
        }
        Some(next)
    }
}

impl Writer<'_> {
    fn step(&mut self, operation: Operation, is_relaxed: bool, java: &str) {
        self.steps.push(Step { operation, conditions: self.conditions.clone(), is_relaxed });
        self.java += java;
    }

    fn statement(&mut self, depth: u8) {
        let is_relaxed = self.style == Style::Relaxed;
        match self.random.u8(..16) {
            0..2 if depth > 0 && self.registers > 0 => {
                let register = self.random.usize(..self.registers);
                for (is_zero, opening) in
                    [(true, format!("if (a{register} == 0) {{\n")), (false, "else {\n".to_owned())]
                {
                    self.conditions.push((register, is_zero));
                    self.java += &opening;
                    self.statement(depth - 1);
                    self.java += "}\n";
                    self.conditions.pop();
                }
                self.budget += 1;
            }
            2 if !is_relaxed => {
                self.java += "for (int i = 0; i < 2; i++) ";
                self.store();
                self.steps.extend(self.steps.last().cloned());
            }
            3..5 if depth > 0 && !is_relaxed && !self.is_locked => {
                let lock = usize::from(self.random.u8(..4) == 0);
                self.step(Operation::Lock(lock), false, &format!("synchronized (lock{lock}) {{\n"));
                self.is_locked = true;
                (0..self.random.u8(1..=2)).for_each(|_| self.statement(depth - 1));
                self.is_locked = false;
                self.step(Operation::Unlock(lock), false, "}\n");
            }
            5 if !is_relaxed => {
                self.step(Operation::Nothing, false, "{ Box box = new Box(); box.held = 1; box.held++; }\n")
            }
            6 if self.style == Style::Anything => {
                let fence = FENCES[self.random.usize(..FENCES.len())];
                self.step(Operation::Nothing, false, &format!("VarHandle.{fence}();\n"));
            }
            7 if !is_relaxed => self.update(),
            // Load buffering starts with a load, and store buffering with a store.
            _ if self.steps.is_empty() && is_relaxed => self.load(),
            _ if self.random.bool() => self.load(),
            _ => self.store(),
        }
    }

    /// A variable, most often not the last one, and a mode.
    fn access(&mut self) -> (usize, usize) {
        let variable = if self.style != Style::Relaxed && self.random.u8(..8) == 0 { 2 } else { self.variable };
        self.variable ^= usize::from(self.random.u8(..5) != 0);
        self.budget -= 1;
        match self.style {
            Style::Relaxed => (variable, 1),
            Style::Anything if variable != 2 => (variable, self.random.usize(..4)),
            _ => (variable, VOLATILE),
        }
    }

    fn register(&mut self) -> usize {
        self.registers += 1;
        self.registers - 1
    }

    /// The code, or now and then a call of a method that holds it.
    fn perhaps_called(&mut self, result: &str, code: impl Fn(&str) -> String, argument: &str) -> String {
        if self.random.u8(..4) != 0 {
            return code(argument);
        }
        let (name, keyword) = (format!("helper{}", self.helpers.len()), if result == "void" { "" } else { "return " });
        self.helpers.push(format!("{result} {name}(int value) {{ {keyword}{}; }}\n", code("value")));
        format!("{name}({argument})")
    }

    fn load(&mut self) {
        let ((variable, mode), register) = (self.access(), self.register());
        let code =
            |_: &str| if variable == 2 { "z".to_owned() } else { format!("{}.{}()", VARIABLES[variable], LOADS[mode]) };
        let java = format!("a{register} = {};\n", self.perhaps_called("int", code, "0"));
        self.step(Operation::Load { register, variable }, mode < 2, &java);
    }

    fn store(&mut self) {
        let (variable, mode) = self.access();
        let register = (self.registers > 0 && self.random.u8(..3) == 0).then(|| self.random.usize(..self.registers));
        let constant = self.random.i32(i32::from(register.is_none())..=2);
        let value = register.map_or_else(|| constant.to_string(), |register| format!("a{register} + {constant}"));
        let code = |value: &str| {
            if variable == 2 {
                format!("z = {value}")
            } else {
                format!("{}.{}({value})", VARIABLES[variable], STORES[mode])
            }
        };
        let java = self.perhaps_called("void", code, &value) + ";\n";
        self.step(Operation::Store { variable, value: (register, constant) }, mode < 2, &java);
    }

    fn update(&mut self) {
        let ((variable, mode), register) = (self.access(), self.register());
        let variable = variable % 2;
        let (operation, call) = match (self.random.bool(), mode) {
            (true, _) => (Operation::Add { register, variable }, "getAndIncrement()"),
            (false, 0) => (Operation::Exchange { register, variable }, "compareAndExchangeAcquire(0, 5)"),
            (false, 1) => (Operation::Exchange { register, variable }, "compareAndExchangeRelease(0, 5)"),
            (false, _) => (Operation::Exchange { register, variable }, "compareAndExchange(0, 5)"),
        };
        self.step(operation, false, &format!("a{register} = {}.{call};\n", VARIABLES[variable]));
    }
}
