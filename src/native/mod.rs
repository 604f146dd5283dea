//! Turns IR with its barriers placed into machine code, through Cranelift, for any of four architectures.
//!
//! This stage fixes how objects are laid out, and runs nothing. It learns offsets and addresses
//! from a [`Machine`], and leaves its calls for the caller to bind.

mod code;
mod isa;
pub mod layout;
mod lower;
mod machine;
mod patch;
mod probes;
mod registers;
mod relay;
mod shape;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::{CodegenError, Context};

pub use self::code::{Code, Origin, Span, Trap};
pub use self::isa::{Architecture, Cpu};
pub use self::machine::{Callee, ClassLayout, Helper, Machine, Symbol};
pub use self::probes::{LoopProbe, Probes, RECEIVER_BUCKETS, Tallies};
pub use self::relay::Relay;
pub use self::shape::Shape;
use crate::barriers::Target;
use crate::ir::Function;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub target: Target,
    pub cpu: Cpu,
    pub effort: Effort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Compiles fastest. Allocation and monitors are calls.
    Quick,
    /// Runs fastest.
    Best,
}

/// Compiles one function at a time, and keeps its buffers from one to the next.
pub struct Compiler {
    settings: Settings,
    architecture: Architecture,
    isa: OwnedTargetIsa,
    /// For the best effort, the same with Cranelift's optimiser on. It only optimises.
    optimiser: Option<OwnedTargetIsa>,
    context: Context,
}

impl Compiler {
    /// Fails for a target that is only listed, and for a [`Cpu::Host`] that is not the target.
    pub fn new(settings: Settings) -> Result<Compiler, String> {
        let architecture = Architecture::of(&settings.target)
            .ok_or_else(|| format!("jfence lists barriers for {}, but makes no code for it", settings.target.name))?;
        let isa = isa::build(architecture, &settings, false)?;
        let optimiser =
            (settings.effort == Effort::Best).then(|| isa::build(architecture, &settings, true)).transpose()?;
        Ok(Compiler { settings, architecture, isa, optimiser, context: Context::new() })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn compile(&mut self, function: &Function, machine: &dyn Machine) -> Result<Code, String> {
        self.compile_with_probes(function, machine, None, &Tallies::default())
    }

    pub fn compile_relay(&mut self, relay: Relay) -> Result<Code, String> {
        self.context.clear();
        relay.write(&mut self.context.func);
        let compiled = self.context.compile(&*self.isa, &mut ControlPlane::default());
        Ok(Code::new(compiled.map_err(|error| format!("cannot compile {relay:?}: {:?}", error.inner))?, &[]))
    }

    /// With `probes` or `tallies`, the code also records how it runs.
    pub fn compile_with_probes(
        &mut self,
        function: &Function,
        machine: &dyn Machine,
        probes: Option<&Probes>,
        tallies: &Tallies,
    ) -> Result<Code, String> {
        self.context.clear();
        let task = lower::Task {
            function,
            machine,
            probes,
            tallies,
            settings: &self.settings,
            architecture: self.architecture,
        };
        let (callees, busy_loops) = lower::lower(task, &mut self.context.func);
        let failure = |error: CodegenError| format!("cannot compile {}: {error:?}", function.method());
        if let Some(optimiser) = &self.optimiser {
            self.context.optimize(&**optimiser, &mut ControlPlane::default()).map_err(failure)?;
            registers::favour_loops(&mut self.context, &busy_loops, self.architecture);
        }
        let compiled = self.context.compile(&*self.isa, &mut ControlPlane::default());
        let compiled = compiled.map_err(|error| failure(error.inner))?;
        let mut code = Code::new(compiled, &callees);
        patch::patch(&mut code, function, &self.settings.target, self.architecture)?;
        Ok(code)
    }
}
