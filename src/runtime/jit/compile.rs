//! From a function's IR to code that can be called.

use std::fs::File;
use std::io::Write;

use parking_lot::Mutex;
use wildmatch::WildMatch;

use super::world::Running;
use super::{Method, link};
use crate::barriers::{self, Strategy};
use crate::ir::{Function, MethodRef, Op, Orderings};
use crate::native::{Callee, Code, Compiler, Cpu, Effort, Probes, Relay, Settings, Tallies};
use crate::runtime::process::fail;
use crate::runtime::{Options, console, vm};

/// Compilers that are not in use, whose buffers are worth keeping.
pub struct Compilers {
    settings: Settings,
    idle: Mutex<Vec<Compiler>>,
}

impl Compilers {
    fn lend(&self, effort: Effort, work: impl FnOnce(&mut Compiler) -> Result<Code, String>) -> Code {
        let mut compiler = self.take(effort).unwrap_or_else(|cause| fail(cause));
        let code = work(&mut compiler).unwrap_or_else(|cause| fail(cause));
        self.idle.lock().push(compiler);
        code
    }

    /// Fails if this CPU cannot run the target's code.
    pub fn new(options: &Options) -> Result<Compilers, String> {
        let settings = Settings { target: options.target, cpu: Cpu::Host, effort: Effort::Quick };
        Ok(Compilers { settings, idle: Mutex::new(vec![Compiler::new(settings)?]) })
    }

    fn take(&self, effort: Effort) -> Result<Compiler, String> {
        let mut idle = self.idle.lock();
        match idle.iter().position(|compiler| compiler.settings().effort == effort) {
            Some(index) => Ok(idle.swap_remove(index)),
            None => Compiler::new(Settings { effort, ..self.settings }),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Tier<'a> {
    Quick(Option<&'a Probes>),
    /// The whole method, optimised, never to be replaced.
    Final,
    /// Optimised code that does not become the method's own.
    Apart,
}

impl Method {
    /// Places the function's barriers, and gives the address of its code.
    pub(super) fn compile(&'static self, mut function: Function, tier: Tier, world: &Running) -> usize {
        let tallies = place_barriers(&mut function, tier, world);
        self.emit(&function, tier, &tallies)
    }

    /// Code that only the caller knows of. `then` may add to the function once it has its barriers.
    pub fn compile_apart(&'static self, mut function: Function, then: impl FnOnce(&mut Function)) -> usize {
        let tallies = place_barriers(&mut function, Tier::Apart, &Running::default());
        then(&mut function);
        self.emit(&function, Tier::Apart, &tallies)
    }

    fn emit(&'static self, function: &Function, tier: Tier, tallies: &Tallies) -> usize {
        let (jit, options) = (&vm().jit, &vm().options);
        let (effort, probes) = match tier {
            Tier::Quick(probes) => (Effort::Quick, probes),
            Tier::Final | Tier::Apart => (jit.passes.effort(function), None),
        };
        if let Some(glob) = &options.print_ir
            && WildMatch::new(glob).matches(&function.method().to_string())
        {
            console::report(format_args!("// {effort:?}, at {:.1?}\n{function}", vm().started.elapsed()));
        }
        let mut code =
            jit.compilers.lend(effort, |compiler| compiler.compile_with_probes(function, &link::Live, probes, tallies));
        let start = jit.code.reserve(code.bytes.len());
        let is_recursion = |callee| matches!(tier, Tier::Final) && callee == Callee::Method(self.reference);
        code.bind(start as u64, |callee| if is_recursion(callee) { start } else { link::entry(callee) } as u64);
        jit.code.install(start, &code, function, self);
        if options.perf_map {
            name_for_perf(&format!("{start:x} {:x} {} [{effort:?}]\n", code.bytes.len(), self.reference));
        }
        start
    }
}

/// It has a frame, which stack traces leave out as they do all of `Vm`'s.
pub(super) fn relay(relay: Relay) -> usize {
    let (jit, method) = (&vm().jit, MethodRef::new("jfence/internal/Vm", "<relay>", "()V"));
    let code = jit.compilers.lend(Effort::Best, |compiler| compiler.compile_relay(relay));
    let start = jit.code.reserve(code.bytes.len());
    jit.code.install(start, &code, &Function::new(method, Vec::new(), None), jit.method(method));
    start
}

fn place_barriers(function: &mut Function, tier: Tier, world: &Running) -> Tallies {
    let options = &vm().options;
    let strategy = match (tier, options.strategy) {
        // Finding the best places takes longer than code that is not hot will run.
        (Tier::Quick(_), Strategy::Optimal) => Strategy::Cookbook,
        (_, strategy) => strategy,
    };
    let callees = vm().jit.summaries.callees(world);
    let counts = vm().jit.barrier_counts.as_ref();
    let first = counts.map_or(&options.target, |counts| counts.target);
    barriers::place(function, strategy, first, &callees);
    let tallies = counts.map(|counts| counts.tallies(function)).unwrap_or_default();
    // Another CPU's barriers stay only as places to count at. Placement ignores them, and adds all that this one needs.
    if *first != options.target {
        for inst in function.values.values_mut() {
            if let Op::Barrier(barrier) = &mut inst.op {
                barrier.fenced = Orderings::NONE;
            }
        }
        barriers::place(function, strategy, &options.target, &callees);
    }
    tallies
}

fn name_for_perf(line: &str) {
    let path = format!("/tmp/perf-{}.map", std::process::id());
    let written =
        File::options().append(true).create(true).open(&path).and_then(|mut map| map.write_all(line.as_bytes()));
    written.unwrap_or_else(|cause| fail(format_args!("{path}: {cause}")));
}
