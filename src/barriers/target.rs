//! What each CPU keeps in order, and the instructions that order the rest.
//!
//! A target is a row of data. The listing, the code generator and the model checker all ask it the
//! same questions, so what is listed is what is checked and what runs.

use crate::ir::{Barrier, Mode, Op, Orderings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: &'static str,
    /// The orderings that plain loads and stores already have.
    pub implicit: Orderings,
    /// Cheapest first. The last gives every ordering.
    pub instructions: &'static [Instruction],
    pub atomics: Atomics,
    /// Whether the accesses themselves carry volatile, acquire, release and monitor ordering.
    pub ordered_accesses: bool,
    /// Whether, with `ordered_accesses`, the weaker modes are compiled as HotSpot's C2 compiles them: an acquire load
    /// as a volatile one, and the others with [barriers of their own](Target::own_barriers).
    pub fences_weaker_modes: bool,
    /// Whether a store reaches all other processors at once.
    pub multi_copy_atomic: bool,
    /// Whether a load through a reference comes after the load of that reference.
    pub orders_dependent_loads: bool,
    /// Kinds that are left out on purpose, to show what they are for.
    pub omitted: Orderings,
}

/// A barrier instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub text: &'static str,
    /// All that it orders, which may be more than was asked for.
    pub orders: Orderings,
}

/// What the instructions of an atomic update or a monitor operation order by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomics {
    /// Everything, even when a compare-and-set fails.
    FullBarrier,
    /// The read can acquire and the write can release, as `ldaxr` and `stlxr` do.
    AcquireRelease,
    /// Nothing.
    Relaxed,
}

/// The sort of instruction that makes an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Plain,
    /// `ldar`, or an update with `ldaxr`: before all later accesses, and after an earlier `Release`.
    Acquire,
    /// `ldapr`: before all later accesses, but it may pass an earlier `Release`.
    WeakAcquire,
    /// `stlr`, or an update with `stlxr`: after all earlier accesses.
    Release,
    /// An update whose read is `Acquire` and whose write, if it makes one, is `Release`.
    AcquireRelease,
    /// An update that is a full barrier, whether it writes or not.
    Full,
}

const fn instruction(text: &'static str, orders: Orderings) -> Instruction {
    Instruction { text, orders }
}

/// A CPU that reorders every pair of independent accesses.
const fn weak(name: &'static str, instructions: &'static [Instruction]) -> Target {
    Target {
        name,
        implicit: Orderings::NONE,
        instructions,
        atomics: Atomics::Relaxed,
        ordered_accesses: false,
        fences_weaker_modes: false,
        multi_copy_atomic: true,
        orders_dependent_loads: true,
        omitted: Orderings::NONE,
    }
}

/// A CPU on which only a store can wait, in a buffer, while a later load completes.
const fn total_store_order(name: &'static str, instructions: &'static [Instruction], atomics: Atomics) -> Target {
    Target { implicit: Orderings::ALL_BUT_STORE_LOAD, atomics, ..weak(name, instructions) }
}

const DMB_ISH: Instruction = instruction("dmb ish", Orderings::ALL);
const DMB_ISHST: Instruction = instruction("dmb ishst", Orderings::STORE_STORE);
const AARCH64: &[Instruction] = &[instruction("dmb ishld", Orderings::ACQUIRE), DMB_ISHST, DMB_ISH];

const AARCH64_ACQREL: Target =
    Target { atomics: Atomics::AcquireRelease, ordered_accesses: true, ..weak("aarch64-acqrel", AARCH64) };

const RISCV64: &[Instruction] = &[
    instruction("fence r,r", Orderings::LOAD_LOAD),
    instruction("fence r,w", Orderings::LOAD_STORE),
    instruction("fence w,w", Orderings::STORE_STORE),
    instruction("fence w,r", Orderings::STORE_LOAD),
    instruction("fence r,rw", Orderings::ACQUIRE),
    instruction("fence rw,w", Orderings::RELEASE),
    instruction("fence rw,rw", Orderings::ALL),
];

const PPC64: &[Instruction] =
    &[instruction("lwsync", Orderings::ALL_BUT_STORE_LOAD), instruction("sync", Orderings::ALL)];

pub static TARGETS: [Target; 10] = [
    total_store_order("x86-64", &[instruction("lock add dword ptr [rsp], 0", Orderings::ALL)], Atomics::FullBarrier),
    Target { atomics: Atomics::AcquireRelease, ..weak("aarch64", AARCH64) },
    AARCH64_ACQREL,
    Target { name: "aarch64-hotspot", fences_weaker_modes: true, ..AARCH64_ACQREL },
    weak("riscv64", RISCV64),
    total_store_order("s390x", &[instruction("bcr 14,0", Orderings::ALL)], Atomics::FullBarrier),
    Target { multi_copy_atomic: false, ..weak("ppc64", PPC64) },
    // Its stores may spread unevenly too, but every barrier between two volatile accesses is cumulative.
    weak("armv7", &[DMB_ISHST, DMB_ISH]),
    total_store_order("sparc-tso", &[instruction("membar #StoreLoad", Orderings::ALL)], Atomics::Relaxed),
    Target {
        orders_dependent_loads: false,
        ..weak("alpha", &[instruction("wmb", Orderings::STORE_STORE), instruction("mb", Orderings::ALL)])
    },
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Target> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// This machine's. On Arm that is `aarch64`, because older cores lack `ldapr`.
    pub fn host() -> &'static Target {
        let name = if cfg!(target_arch = "powerpc64") { "ppc64" } else { std::env::consts::ARCH };
        Target::named(name).unwrap_or(&TARGETS[0])
    }

    /// The same CPU, with no instruction spent on these kinds. Programs may then break.
    pub fn without(&self, kinds: Orderings) -> Target {
        Target { omitted: self.omitted | kinds, ..*self }
    }

    /// The instruction for a barrier, unless it needs none.
    pub fn instruction(&self, barrier: &Barrier) -> Option<Instruction> {
        self.instruction_for(barrier.fenced)
    }

    pub(super) fn instruction_for(&self, kinds: Orderings) -> Option<Instruction> {
        let wanted = kinds - self.implicit - self.omitted;
        self.instructions.iter().copied().find(|instruction| !wanted.is_empty() && instruction.orders.contains(wanted))
    }

    /// The barriers that always stand before and after an access, because its instruction does not carry its mode.
    pub fn own_barriers(&self, op: &Op) -> (Orderings, Orderings) {
        match op {
            Op::Store(.., Mode::Release) | Op::Update(.., Mode::Release) if self.fences_weaker_modes => {
                (Orderings::RELEASE, Orderings::NONE)
            }
            Op::Update(.., Mode::Acquire) if self.fences_weaker_modes => (Orderings::NONE, Orderings::ACQUIRE),
            _ => (Orderings::NONE, Orderings::NONE),
        }
    }

    /// The form of a load, a store, an update or a monitor operation. Anything else is plain.
    pub fn form(&self, op: &Op) -> Form {
        let keeps = |kinds: Orderings| (self.omitted & kinds).is_empty();
        let acquires = |mode: Mode| (mode.is_volatile() || mode == Mode::Acquire) && keeps(Orderings::ACQUIRE);
        let releases = |mode: Mode| (mode.is_volatile() || mode == Mode::Release) && keeps(Orderings::RELEASE);
        let atomic = |mode: Mode| match (self.atomics, acquires(mode), releases(mode)) {
            (Atomics::FullBarrier, ..) => Form::Full,
            (Atomics::Relaxed, ..) | (Atomics::AcquireRelease, false, false) => Form::Plain,
            (Atomics::AcquireRelease, true, false) => Form::Acquire,
            (Atomics::AcquireRelease, false, true) => Form::Release,
            (Atomics::AcquireRelease, true, true) => Form::AcquireRelease,
        };
        match *op {
            Op::Load(_, mode) if self.ordered_accesses && acquires(mode) => {
                let is_sequential = mode.is_volatile() || self.fences_weaker_modes;
                if is_sequential && keeps(Orderings::STORE_LOAD) { Form::Acquire } else { Form::WeakAcquire }
            }
            Op::Store(_, _, Mode::Release) if self.fences_weaker_modes => Form::Plain,
            // C2 ends every update with `stlxr`, whatever its mode.
            Op::Update(_, _, mode) if self.fences_weaker_modes && !mode.is_volatile() => atomic(Mode::Release),
            Op::Store(_, _, mode) if self.ordered_accesses && releases(mode) => Form::Release,
            Op::Update(_, _, mode) => atomic(mode),
            Op::Lock(_) => atomic(Mode::Acquire),
            Op::Unlock(_) => atomic(Mode::Release),
            _ => Form::Plain,
        }
    }

    /// How an access is spelled, if its instruction orders anything by itself.
    pub fn mnemonic(&self, op: &Op) -> Option<&'static str> {
        let exclusive = !matches!(op, Op::Load(..) | Op::Store(..));
        match self.form(op) {
            Form::Plain => None,
            Form::Acquire => Some(if exclusive { "ldaxr/stxr" } else { "ldar" }),
            Form::WeakAcquire => Some("ldapr"),
            Form::Release => Some(if exclusive { "ldxr/stlxr" } else { "stlr" }),
            Form::AcquireRelease => Some("ldaxr/stlxr"),
            Form::Full => Some("atomic"),
        }
    }
}
