//! Checks that a function is well formed, so that a faulty pass is caught where it runs.

use cranelift_entity::SecondaryMap;

use super::{Arithmetic, Block, Check, Flow, Function, Kind, Op, Place, Terminator, Value};
use crate::classfile::descriptor;

/// Gives the first fault. Blocks that the entry does not reach are not checked.
pub fn verify(function: &Function) -> Result<(), String> {
    let flow = Flow::new(function);
    let mut definitions = SecondaryMap::<_, Option<(Block, usize)>>::new();
    for &block in &flow.order {
        let data = &function[block];
        for (position, &value) in data.params.iter().chain(&data.body).enumerate() {
            require(definitions[value].is_none(), || format!("{value} is defined twice"))?;
            let is_param = function[value].op == Op::Param;
            require(is_param == (position < data.params.len()), || format!("{value} is out of place"))?;
            definitions[value] = Some((block, position));
        }
    }
    let verifier = Verifier { function, flow, definitions };
    require(verifier.flow.predecessors[Block::ENTRY].is_empty(), || "an edge leads to the entry".into())?;
    (verifier.flow.order.iter())
        .try_for_each(|&block| verifier.block(block).map_err(|fault| format!("{block}: {fault}")))
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

struct Verifier<'a> {
    function: &'a Function,
    flow: Flow,
    definitions: SecondaryMap<Value, Option<(Block, usize)>>,
}

impl Verifier<'_> {
    fn block(&self, block: Block) -> Result<(), String> {
        let data = &self.function[block];
        for (index, &value) in data.body.iter().enumerate() {
            let op = &self.function[value].op;
            op.operands()
                .into_iter()
                .try_for_each(|operand| self.available(operand, block, data.params.len() + index))?;
            require(*op != Op::Caught || index == 0, || format!("{value}: `caught` is not first"))?;
            require(self.well_typed(value), || format!("{value} is ill typed: {op}"))?;
        }
        data.end.operands().try_for_each(|operand| self.available(operand, block, usize::MAX))?;

        let operand = data.end.operand().and_then(|value| self.function[value].kind);
        let sound = match &data.end {
            Terminator::Branch { .. } => operand == Some(Kind::Int),
            Terminator::Switch { cases, .. } => operand == Some(Kind::Int) && cases.is_sorted_by(|a, b| a.0 < b.0),
            Terminator::Return(_) => operand == self.function.result,
            Terminator::Throw(_) => operand == Some(Kind::Reference),
            Terminator::Try { catch, .. } => (self.function.tried(block))
                .is_some_and(|tried| self.function[tried].op.can_throw() && !catch.args.contains(&tried)),
            Terminator::Jump(_) | Terminator::Unreachable => true,
        };
        require(sound, || format!("bad terminator: {}", data.end))?;

        for (index, edge) in data.end.edges().enumerate() {
            let target = &self.function[edge.target];
            require(self.kinds(&edge.args).eq(self.kinds(&target.params)), || format!("wrong arguments in {edge}"))?;
            let catches = target.body.first().is_some_and(|&first| self.function[first].op == Op::Caught);
            let throws = index == 1 && matches!(data.end, Terminator::Try { .. });
            require(catches == throws, || format!("{edge}: only exception edges, and all of them, lead to `caught`"))?;
        }
        Ok(())
    }

    fn available(&self, value: Value, block: Block, position: usize) -> Result<(), String> {
        let available = self.definitions[value].is_some_and(|(home, index)| match &self.function[home].end {
            _ if home == block => index < position,
            Terminator::Try { normal, .. } if self.function.tried(home) == Some(value) => {
                self.flow.dominates(home, normal.target) && self.flow.dominates(normal.target, block)
            }
            _ => self.flow.dominates(home, block),
        });
        require(available && self.function[value].kind.is_some(), || format!("{value} is used where it has no value"))
    }

    fn kinds(&self, values: &[Value]) -> impl Iterator<Item = Option<Kind>> {
        values.iter().map(|&value| self.function[value].kind)
    }

    fn well_typed(&self, value: Value) -> bool {
        use Kind::{Int, Long, Reference};
        let inst = &self.function[value];
        let operands: Vec<Kind> = self.kinds(&inst.op.operands()).flatten().collect();
        let is = |wanted: &[Kind], result: Option<Kind>| operands == wanted && inst.kind == result;
        let first = operands.first().copied().unwrap_or(Int);
        match &inst.op {
            Op::Const(constant) => inst.kind == Some(constant.kind()),
            Op::Param | Op::Pure(..) | Op::Unary(..) => inst.kind.is_some(),
            Op::Binary(Arithmetic::Shl | Arithmetic::Shr | Arithmetic::Ushr, ..) => is(&[first, Int], Some(first)),
            Op::Binary(..) => first != Reference && is(&[first, first], Some(first)),
            Op::Convert(to, _) => first != Reference && inst.kind == Some(to.kind()),
            Op::Compare(..) => is(&[first, first], Some(Int)),
            Op::Select { .. } => inst.kind.is_some_and(|kind| operands == [Int, kind, kind]),
            Op::Check(Check::NotNull(_) | Check::Cast(..)) | Op::Freeze(_) | Op::Lock(_) | Op::Unlock(_) => {
                is(&[Reference], None)
            }
            Op::Check(Check::Bounds { .. }) => is(&[Int, Int], None),
            Op::Check(Check::NonZero(_)) => is(&[Int], None) || is(&[Long], None),
            Op::Check(Check::NotNegative(_)) => is(&[Int], None),
            Op::Check(Check::ArrayStore { .. }) => is(&[Reference, Reference], None),
            Op::ArrayLength(_) | Op::InstanceOf(..) | Op::IsExactly(..) => is(&[Reference], Some(Int)),
            Op::ClassOf(_) => is(&[Reference], Some(Reference)),
            Op::New(_) | Op::Caught => is(&[], Some(Reference)),
            Op::NewArray(..) => is(&[Int], Some(Reference)),
            Op::InitClass(_) | Op::AwaitClass(_) | Op::Fence(_) | Op::SpinWait | Op::Barrier(_) => is(&[], None),
            Op::Load(place, _) | Op::Store(place, ..) | Op::Update(place, ..) => {
                let address: &[Kind] = match place {
                    Place::Field(..) => &[Reference],
                    Place::Static(_) => &[],
                    Place::Element { .. } => &[Reference, Int],
                    Place::Offset { .. } => &[Reference, Long],
                };
                let held = place.basic().kind();
                let result = match inst.op {
                    Op::Store(..) => None,
                    Op::Update(_, super::Update::CompareAndSet { .. }, _) => Some(Int),
                    _ => Some(held),
                };
                let values = operands.strip_prefix(address);
                inst.kind == result && values.is_some_and(|values| values.iter().all(|&kind| kind == held))
            }
            Op::Call(dispatch, method, _) => {
                let receiver =
                    (!matches!(dispatch, super::Dispatch::Static | super::Dispatch::Dynamic)).then_some(Reference);
                let parameters = descriptor::parameters(&method.descriptor).map(|field| super::Basic::of(field).kind());
                is(
                    &receiver.into_iter().chain(parameters).collect::<Vec<Kind>>(),
                    descriptor::result_kind(&method.descriptor),
                )
            }
        }
    }
}
