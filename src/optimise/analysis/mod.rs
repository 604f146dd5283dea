//! Questions that only the optimiser asks about a function or a program. Nothing here changes either.

mod effects;
mod finals;
mod known;
mod types;

use cranelift_entity::SecondaryMap;

pub use self::effects::{Effect, LoopEffects, boxed_by, native};
pub use self::finals::{Finals, is_written_once};
pub use self::known::{Known, Range};
pub use self::types::Types;
use crate::ir::{Arithmetic, Block, Check, Function, Op, Value};

/// The block that defines each value.
pub type Homes = SecondaryMap<Value, Option<Block>>;

pub fn homes(function: &Function) -> Homes {
    let mut homes = Homes::with_capacity(function.values.len());
    for (block, data) in &function.blocks {
        data.params.iter().chain(&data.body).for_each(|&value| homes[value] = Some(block));
    }
    homes
}

/// Roughly how many machine instructions a block needs.
pub fn size(function: &Function, block: Block) -> usize {
    let cost = |&value: &Value| match function[value].op {
        Op::Const(_) | Op::Compare(..) | Op::Freeze(_) => 0,
        Op::Call(..) | Op::Check(Check::ArrayStore { .. }) => 3,
        Op::New(_) | Op::NewArray(..) | Op::Lock(_) | Op::Unlock(_) => 6,
        _ => 1,
    };
    function[block].body.iter().map(cost).sum::<usize>() + function[block].end.edges().len().saturating_sub(1)
}

/// Whether a block takes exception edges, and so no other sort.
pub fn catches(function: &Function, block: Block) -> bool {
    function[block].body.first().is_some_and(|&first| function[first].op == Op::Caught)
}

/// Whether an instruction relies on no check and has no effect, so that it may run anywhere.
pub fn is_harmless(function: &Function, value: Value) -> bool {
    match function[value].op {
        Op::Binary(Arithmetic::Div | Arithmetic::Rem, _, divisor) => {
            function[value].kind.is_some_and(|kind| kind.is_float())
                || function.constant(divisor).is_some_and(|divisor| divisor.bits() != Some(0))
        }
        Op::ArrayLength(_) | Op::ClassOf(_) | Op::IsExactly(..) => false,
        ref op => op.is_pure(),
    }
}
