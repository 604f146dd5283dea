//! Capstone, set up for each target and made to spell barriers as the listing does.

use std::ops::Range;

use capstone::Capstone;
use capstone::arch::{self, BuildsCapstone, BuildsCapstoneExtraMode};

use crate::barriers::Target;
use crate::native::{Architecture, Code};

pub struct Disassembler {
    capstone: Capstone,
    architecture: Architecture,
}

impl Disassembler {
    pub fn new(target: &Target) -> Result<Disassembler, String> {
        let architecture = Architecture::of(target).ok_or_else(|| format!("there is no code for {}", target.name))?;
        let builder = Capstone::new();
        let built = match architecture {
            Architecture::X86_64 => builder.x86().mode(arch::x86::ArchMode::Mode64).build(),
            Architecture::Aarch64 => builder.arm64().mode(arch::arm64::ArchMode::Arm).build(),
            Architecture::Riscv64 => (builder.riscv().mode(arch::riscv::ArchMode::RiscV64))
                .extra_mode([arch::riscv::ArchExtraMode::RiscVC].into_iter())
                .build(),
            Architecture::S390x => builder.sysz().mode(arch::sysz::ArchMode::Default).build(),
        };
        let mut capstone = built.map_err(|cause| cause.to_string())?;
        capstone.set_skipdata(true).map_err(|cause| cause.to_string())?;
        Ok(Disassembler { capstone, architecture })
    }

    /// Decoding starts afresh at each instruction of the IR, so that a jump table or constant cannot put it out of step.
    pub fn instructions(&self, code: &Code) -> Result<Vec<(Range<u32>, String)>, String> {
        let runs = code.spans.chunk_by(|left, right| left.origin == right.origin);
        let mut starts: Vec<u32> = runs.map(|run| run[0].range.start).collect();
        starts.insert(0, 0);
        starts.push(code.bytes.len() as u32);
        let mut instructions = Vec::new();
        for &[start, end] in starts.array_windows().filter(|[start, end]| start < end) {
            let decoded = self.capstone.disasm_all(&code.bytes[start as usize..end as usize], start.into());
            for found in decoded.map_err(|cause| cause.to_string())?.iter() {
                let offset = found.address() as u32;
                let text = self.spell(found.mnemonic().unwrap_or(""), found.op_str().unwrap_or(""));
                instructions.push((offset..offset + found.len() as u32, text));
            }
        }
        Ok(instructions)
    }

    fn spell(&self, mnemonic: &str, operands: &str) -> String {
        match (self.architecture, mnemonic, operands) {
            (Architecture::S390x, "bnor", "%r0") => "bcr 14,0".to_owned(),
            (Architecture::Riscv64, "fence", _) => format!("fence {}", operands.replace(' ', "")),
            (_, _, "") => mnemonic.to_owned(),
            _ => format!("{mnemonic} {operands}"),
        }
    }

    /// Whether one of a barrier's instructions is the barrier itself, and not a move that prepares it.
    pub fn is_barrier(&self, text: &str) -> bool {
        text.starts_with(["lock ", "dmb ", "fence ", "bcr "][self.architecture as usize])
    }
}
