//! Random functions, with branches, loops, calls, handlers and objects that may stay private.

use fastrand::Rng;

use crate::barriers::{Callees, Effects};
use crate::ir::{
    Basic, Block, Check, Constant, Dispatch, Edge, Fence, FieldRef, Function, Kind, MethodRef, Mode, Op, Place, Site,
    Terminator, Update, Value, Values, remove_unreachable_blocks,
};

/// A callee's name says what it does.
pub struct Kinds;

impl Callees for Kinds {
    fn effects(&self, _: Dispatch, method: MethodRef) -> Effects {
        match method.name.as_str() {
            "nothing" => Effects::default(),
            "plain" => Effects { loads: true, stores: true, ..Effects::default() },
            _ => Effects::ANYTHING,
        }
    }
}

struct Generator {
    random: Rng,
    function: Function,
    block: Block,
    /// The parameter, then the objects made in the entry block or in this one.
    objects: Vec<Value>,
    number: Value,
}

pub fn function(seed: u64) -> Function {
    let function = Function::new(MethodRef::new("T", "f", "(LT;I)V"), [Kind::Reference, Kind::Int], None);
    let (shared, number) = (function[Block::ENTRY].params[0], function[Block::ENTRY].params[1]);
    let mut this =
        Generator { random: Rng::with_seed(seed), function, block: Block::ENTRY, objects: vec![shared], number };
    let blocks: Vec<Block> = (0..this.random.usize(1..6)).map(|_| this.function.add_block(Site::START)).collect();
    let mut everywhere = 1;
    for (index, block) in [Block::ENTRY].into_iter().chain(blocks.iter().copied()).enumerate() {
        this.block = block;
        this.objects.truncate(everywhere);
        (0..this.random.usize(0..5)).for_each(|_| this.instruction());
        if index == 0 {
            everywhere = this.objects.len();
        }
        this.function[block].end = this.terminator(&blocks, blocks.get(index).copied());
    }
    remove_unreachable_blocks(&mut this.function);
    this.function
}

impl Generator {
    fn emit(&mut self, op: Op, kind: Option<Kind>) -> Value {
        self.function.append(self.block, op, kind, Site::START)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn object(&mut self) -> Value {
        self.objects[self.random.usize(..self.objects.len())]
    }

    fn instruction(&mut self) {
        use Mode::*;
        let (object, number) = (self.object(), self.number);
        let place = Place::Field(object, FieldRef::new("T", "x", Basic::Int.descriptor()));
        let (op, kind) = match self.random.u32(..20) {
            0..5 => (Op::Load(place, self.pick(&[Plain, Plain, Opaque, Acquire, Volatile, Volatile])), Some(Kind::Int)),
            5..10 => (Op::Store(place, number, self.pick(&[Plain, Plain, Opaque, Release, Volatile, Volatile])), None),
            10 | 11 => {
                let swap = Update::CompareAndSet { expected: number, new: number, weak: false };
                let update = self.pick(&[swap, Update::Exchange(number)]);
                (Op::Update(place, update, self.pick(&[Plain, Acquire, Release, Volatile, Volatile])), Some(Kind::Int))
            }
            12 => (Op::Lock(object), None),
            13 => (Op::Unlock(object), None),
            14 => (Op::Fence(self.pick(&[Fence::Acquire, Fence::Release, Fence::StoreStore, Fence::Full])), None),
            15 => (self.throwing(), None),
            16 => (Op::Freeze(object), None),
            17 => {
                let place = Place::Static(FieldRef::new("T", "shared", "LT;"));
                (Op::Store(place, object, self.pick(&[Plain, Release, Volatile])), None)
            }
            _ => {
                let made = self.emit(Op::New("T".into()), Some(Kind::Reference));
                return self.objects.push(made);
            }
        };
        self.emit(op, kind);
    }

    fn throwing(&mut self) -> Op {
        let arguments: Values = self.random.bool().then(|| self.object()).into_iter().collect();
        match self.pick(&["", "nothing", "plain", "anything"]) {
            "" => Op::Check(Check::NonZero(self.number)),
            "nothing" => Op::Call(Dispatch::Static, MethodRef::new("T", "nothing", "()V"), Values::new()),
            name => Op::Call(Dispatch::Static, MethodRef::new("T", name, "()V"), arguments),
        }
    }

    fn terminator(&mut self, blocks: &[Block], next: Option<Block>) -> Terminator {
        let Some(next) = next.map(Edge::to) else { return Terminator::Return(None) };
        let other = Edge::to(self.pick(blocks));
        match self.random.u32(..10) {
            0..2 => Terminator::Jump(next),
            2..7 => Terminator::Branch { condition: self.number, then: other, otherwise: next },
            7 => {
                let exit = self.function.add_block(Site::START);
                let null = self.function.append(exit, Op::Const(Constant::Null), Some(Kind::Reference), Site::START);
                self.function[exit].end =
                    if self.random.bool() { Terminator::Throw(null) } else { Terminator::Return(None) };
                Terminator::Branch { condition: self.number, then: Edge::to(exit), otherwise: next }
            }
            _ => {
                let tried = self.throwing();
                self.emit(tried, None);
                let handler = self.function.add_block(Site::START);
                self.function.append(handler, Op::Caught, Some(Kind::Reference), Site::START);
                self.function[handler].end = Terminator::Jump(other);
                Terminator::Try { normal: next, catch: Edge::to(handler) }
            }
        }
    }
}
