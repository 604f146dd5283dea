//! How the command line spells and describes the core's choices, so that no earlier stage knows clap.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::barriers::{Strategy, TARGETS, Target};
use crate::check::{Method, Model, TimeOuts};
use crate::explain::View;
use crate::ir::Ordering;
use crate::runtime::Tiering;

/// Each variant is given with its spelling, unless the type has a `name`, and its line of help. None can be left out.
macro_rules! values {
    ($type:ident { $($variant:ident $(=> $help:literal)?),* $(,)? }) => {
        values!($type { $($variant = $type::$variant.name() $(=> $help)?,)* });
    };
    ($type:ident { $($variant:ident = $name:expr $(=> $help:literal)?),* $(,)? }) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$($type::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $($type::$variant => PossibleValue::new($name)$(.help($help))?,)*
                })
            }
        }
    };
}

values!(Ordering { LoadLoad, LoadStore, StoreStore, StoreLoad });

values!(Strategy {
    Conservative => "The cookbook's recipe around every access, with nothing removed",
    Cookbook => "The recipe, keeping only what each method needs",
    Optimal => "The fewest barriers executed, across branches, loops and calls",
});

values!(Model {
    Sc => "Sequential consistency: the threads take turns",
    Java => "The Java memory model: what any JVM may do",
    X86_64,
    Aarch64 => "Arm, with dmb barriers",
    Aarch64Acqrel => "Arm, with ldar, ldapr and stlr",
    Aarch64Hotspot => "Arm, as HotSpot's C2 compiles for it",
    Riscv64,
    Ppc64,
});

values!(Method {
    Any = "any",
    Executions = "executions" => "Every execution under every model, with no model's answer taken from another's",
    States = "states",
    Samples = "samples",
});

values!(TimeOuts {
    Last = "last" => "One of a second or more only when nothing else can go on, and a shorter one at any moment",
    Any = "any" => "Every one at any moment",
});

values!(View {
    Threads = "threads" => "Only a column for each thread, with which every view begins",
    Machine = "machine" => "Store buffers, invalidate queues and caches",
    Actions = "actions" => "The eight actions between main memory and working memories",
});

values!(Tiering {
    Hot = "hot" => "Once it has run often, on another thread",
    Early = "early" => "Once it has run a few times, while its caller waits",
    Always = "always" => "Before it first runs, with no profile",
    Never = "never" => "Not at all",
});

/// Lets an option be declared as `target: &'static Target`.
impl ValueEnum for &'static Target {
    fn value_variants<'a>() -> &'a [Self] {
        static VARIANTS: LazyLock<Vec<&Target>> = LazyLock::new(|| TARGETS.iter().collect());
        &VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name.into())
    }
}
