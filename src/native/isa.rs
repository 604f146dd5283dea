//! Cranelift's settings for each target.

use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};

use super::{Effort, Settings};
use crate::barriers::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    Aarch64,
    Riscv64,
    S390x,
}

/// Which optional instructions the code may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// Those of this machine.
    Host,
    /// A set that is the same on every machine.
    Generic,
}

impl Architecture {
    pub fn of(target: &Target) -> Option<Architecture> {
        match target.name {
            "x86-64" => Some(Architecture::X86_64),
            "aarch64" | "aarch64-acqrel" | "aarch64-hotspot" => Some(Architecture::Aarch64),
            "riscv64" => Some(Architecture::Riscv64),
            "s390x" => Some(Architecture::S390x),
            _ => None,
        }
    }

    /// As Rust names it.
    fn name(self) -> &'static str {
        ["x86_64", "aarch64", "riscv64", "s390x"][self as usize]
    }

    /// How many integer registers, and how many float registers, can hold values.
    pub(super) fn registers(self) -> [usize; 2] {
        match self {
            Architecture::X86_64 | Architecture::S390x => [13, 16],
            Architecture::Aarch64 | Architecture::Riscv64 => [25, 32],
        }
    }

    /// Whether every such CPU has vectors of 16 bytes, and moves each aligned element of one whole.
    pub(super) fn has_vectors(self) -> bool {
        matches!(self, Architecture::X86_64 | Architecture::Aarch64)
    }

    /// Whether a register always holds the thread's context. If none does, it is the first argument.
    pub fn pins_context(self) -> bool {
        matches!(self, Architecture::X86_64 | Architecture::Aarch64)
    }
}

/// It `optimises` only if asked to, whatever the effort.
pub(super) fn build(
    architecture: Architecture,
    settings: &Settings,
    optimises: bool,
) -> Result<OwnedTargetIsa, String> {
    let is_best = settings.effort == Effort::Best;
    let flag = |is_set: bool| if is_set { "true" } else { "false" };
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", if optimises { "speed" } else { "none" }),
        ("regalloc_algorithm", if is_best { "backtracking" } else { "single_pass" }),
        ("enable_verifier", flag(cfg!(debug_assertions))),
        ("enable_pinned_reg", flag(architecture.pins_context())),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    let builder = match settings.cpu {
        Cpu::Host => host(architecture, &settings.target)?,
        Cpu::Generic => generic(architecture)?,
    };
    let isa = builder.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())?;
    // Without these instructions, Cranelift would call the C library.
    if !isa.has_round() && architecture == Architecture::X86_64 {
        return Err("running programs needs a CPU with SSE4.1".to_owned());
    }
    Ok(isa)
}

fn host(architecture: Architecture, target: &Target) -> Result<isa::Builder, String> {
    if architecture.name() != std::env::consts::ARCH {
        return Err(format!("code for {} cannot run on this {} machine", target.name, Target::host().name));
    }
    Ok(cranelift_native::builder()?)
}

fn generic(architecture: Architecture) -> Result<isa::Builder, String> {
    let triple = format!("{}-unknown-linux-gnu", architecture.name());
    let mut builder = isa::lookup_by_name(&triple).map_err(|error| error.to_string())?;
    if architecture == Architecture::X86_64 {
        builder.enable("x86-64-v3").map_err(|error| error.to_string())?;
    }
    Ok(builder)
}
