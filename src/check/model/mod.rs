//! The memory models. Each is a few axioms that say which execution graphs are consistent.

mod automaton;
mod axiom;
mod hardware;
mod hop;
mod java;
mod relation;

use std::sync::{LazyLock, OnceLock};

use self::automaton::Automaton;
pub use self::automaton::Marks;
use self::axiom::Axiom;
pub use self::axiom::Refusal;
pub use self::hop::hides;
use self::relation::Relation;
use super::action::Tags;
use super::graph::{Graph, Id};
use crate::barriers::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Model {
    /// Sequential consistency: the threads take turns
    Sc,
    /// The Java memory model: what any JVM may do
    Java,
    X86_64,
    /// Arm, with dmb barriers
    Aarch64,
    /// Arm, with ldar, ldapr and stlr
    Aarch64Acqrel,
    /// Arm, with the instructions that HotSpot's C2 chooses
    Aarch64Hotspot,
    Riscv64,
    Ppc64,
}

impl Model {
    pub const ALL: [Model; 8] = [
        Model::Sc,
        Model::Java,
        Model::X86_64,
        Model::Aarch64,
        Model::Aarch64Acqrel,
        Model::Aarch64Hotspot,
        Model::Riscv64,
        Model::Ppc64,
    ];
    pub const DEFAULT: [Model; 5] = [Model::Sc, Model::Java, Model::X86_64, Model::Aarch64, Model::Aarch64Acqrel];

    pub fn name(self) -> &'static str {
        ["sc", "java", "x86-64", "aarch64", "aarch64-acqrel", "aarch64-hotspot", "riscv64", "ppc64"][self as usize]
    }

    /// `None` for a model of the language, which sees access modes and no barriers.
    pub fn target(self) -> Option<&'static Target> {
        Target::named(self.name())
    }

    pub(super) fn definition(self) -> &'static Definition {
        static DEFINITIONS: [OnceLock<Definition>; Model::ALL.len()] = [const { OnceLock::new() }; Model::ALL.len()];
        DEFINITIONS[self as usize].get_or_init(match self {
            Model::Sc => hardware::sequential,
            Model::Java => || Definition { incoherent: Incoherent::PlainReads, ..java::java() },
            Model::X86_64 => hardware::x86_64,
            Model::Aarch64 | Model::Aarch64Acqrel | Model::Aarch64Hotspot => hardware::aarch64,
            Model::Riscv64 => hardware::riscv64,
            Model::Ppc64 => hardware::ppc64,
        })
    }
}

/// Why one event must come before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    ProgramOrder,
    /// Program order between accesses to one location.
    SameLocation,
    /// A barrier or a fence stands between them.
    Barrier,
    /// The first is an `ldar` or an `ldapr`.
    Acquire,
    /// The second is an `stlr`.
    Release,
    ReleaseThenAcquire,
    /// They are the two halves of an atomic update, or on x86-64 one of them is a locked instruction.
    Update,
    AddressDependency,
    DataDependency,
    ControlDependency,
    /// From a start to the thread's beginning, or from an end to a join.
    StartOrJoin,
    /// From a freeze to a read of a final field, or of something reached through one.
    FinalField,
    /// The second reads what the first wrote.
    ReadsFrom,
    /// The second overwrites the first.
    Coherence,
    /// The first reads a value that the second overwrites.
    ReadsBefore,
}

/// The reads that may see a location's writes out of order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Incoherent {
    None,
    PlainReads,
    AllReads,
}

pub struct Definition {
    /// Whether load buffering is tried even where a barrier or an access mode plainly forbids it.
    pub passes_barriers: bool,
    axioms: Vec<Axiom>,
    incoherent: Incoherent,
    /// What no execution may have a cycle in. `None` if that includes all of program order.
    causality: Option<Order>,
    /// The part of `causality` that holds even if a compiler finds that a dependency is false.
    sure_causality: Option<Order>,
}

/// A transitive relation, compiled when first used.
pub struct Order {
    relation: Relation,
    automaton: OnceLock<Automaton>,
}

impl Order {
    fn new(relation: Relation) -> Order {
        Order { relation, automaton: OnceLock::new() }
    }

    /// Marks the events that come after this one. If those include all of `enough`, it may miss others.
    pub fn after(&self, graph: &Graph, marks: &mut Marks, from: Id, enough: &[Id]) -> Vec<bool> {
        self.automaton.get_or_init(|| Automaton::new(&self.relation, false)).reach(graph, marks, from, enough)
    }
}

/// From a write to the reads that see it because of a final field.
pub static BEFORE_FINAL_READ: LazyLock<Order> = LazyLock::new(|| Order::new(java::before_final_read()));

/// Models that forbid less and less, to find an execution that a real one forbids.
pub static PERMISSIVE: LazyLock<[Definition; 4]> = LazyLock::new(|| {
    let incoherent = Definition { incoherent: Incoherent::AllReads, ..hardware::anything(Vec::new()) };
    let launched = hardware::anything(vec![hardware::coherence(), hardware::launch_order()]);
    let coherent = || hardware::anything(vec![hardware::coherence()]);
    [launched, coherent(), Definition { passes_barriers: true, ..coherent() }, incoherent]
});

impl Definition {
    fn new(axioms: Vec<Axiom>, causality: Option<Relation>) -> Definition {
        let causality = causality.map(|edges| Order::new(edges.closure()));
        Definition { passes_barriers: false, axioms, incoherent: Incoherent::None, causality, sure_causality: None }
    }

    fn with_sure_causality(self, edges: Relation) -> Definition {
        Definition { sure_causality: Some(Order::new(edges.closure())), ..self }
    }

    pub fn causality(&self) -> Option<&Order> {
        self.causality.as_ref()
    }

    pub fn sure_causality(&self) -> Option<&Order> {
        self.sure_causality.as_ref()
    }

    /// Whether an access with these tags keeps to the order of its location's writes.
    pub fn is_coherent(&self, tags: Tags) -> bool {
        tags.has(Tags::WRITE)
            || match self.incoherent {
                Incoherent::None => true,
                Incoherent::PlainReads => tags.has(Tags::COHERENT),
                Incoherent::AllReads => false,
            }
    }

    /// Checks a graph that was consistent until `new`, which nothing reads or follows, was added.
    pub fn admit(&self, graph: &Graph, marks: &mut Marks, new: Id) -> Result<(), Refusal> {
        if !graph.lies_on_cycle(new) {
            return Ok(());
        }
        // The axiom that refused last time is the likeliest to refuse again.
        let count = self.axioms.len();
        (marks.last_axiom..marks.last_axiom + count)
            .map(|index| index % count)
            .try_for_each(|index| self.axioms[index].admit(graph, marks, new).inspect_err(|_| marks.last_axiom = index))
    }

    pub fn allows(&self, graph: &Graph, marks: &mut Marks) -> bool {
        graph.broken_updates().next().is_none() && self.axioms.iter().all(|axiom| axiom.holds(graph, marks))
    }

    /// The shortest cycle that the model forbids, and the name of the axiom that it breaks.
    pub fn shortest_cycle(&self, graph: &Graph) -> Option<(&'static str, Vec<(Id, Rule)>)> {
        let cycles = self.axioms.iter().filter_map(|axiom| Some((axiom.name, axiom.shortest_cycle(graph)?)));
        cycles.min_by_key(|(_, cycle)| cycle.len())
    }
}
