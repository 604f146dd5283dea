//! The types of the locals and operands at one point in a method, as the verifier sees them.

use std::mem::replace;
use std::rc::Rc;

use crate::classfile::VerificationType::{self, Int, Null, Object, Top};
use crate::classfile::{Basic, Code, Index, Instruction, Invoke, Kind, StackMapFrame, descriptor};
use crate::name::{Name, name};

#[derive(Clone)]
pub struct State {
    /// By slot. Most branches change no local, so states share them.
    locals: Rc<Vec<VerificationType>>,
    /// By value.
    stack: Vec<VerificationType>,
    depth: usize,
}

/// What an instruction's effect depends on, besides the state.
pub struct Context<'a> {
    pub class: Name,
    pub declared: &'a [VerificationType],
    /// The instructions before this one.
    pub code: &'a Code,
}

/// Makes `into` hold for `other` as well.
pub fn merge(into: &mut Option<State>, other: &State) {
    let Some(state) = into else {
        *into = Some(other.clone());
        return;
    };
    if !Rc::ptr_eq(&state.locals, &other.locals) && state.locals != other.locals {
        let common = state.locals.iter().zip(other.locals.iter());
        state.locals = Rc::new(common.map(|(&ours, &theirs)| if ours == theirs { ours } else { Top }).collect());
    }
    for (ours, &theirs) in state.stack.iter_mut().zip(&other.stack) {
        if *ours == Null {
            *ours = theirs;
        }
    }
}

impl State {
    pub fn new(locals: Vec<VerificationType>) -> State {
        State { locals: Rc::new(locals), stack: Vec::new(), depth: 0 }
    }

    pub fn stack(&self) -> &[VerificationType] {
        &self.stack
    }

    /// In slots.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn keep_locals(&mut self, count: usize) {
        if self.locals.len() > count {
            Rc::make_mut(&mut self.locals).truncate(count);
        }
    }

    /// Drops the values of locals that have gone out of scope, whose slots may have new owners.
    pub fn forget_stale_locals(&mut self, declared: &[VerificationType]) {
        self.keep_locals(declared.len());
        for (slot, &declared) in declared.iter().enumerate().take(self.locals.len()) {
            if ![declared, Top].contains(&self.locals[slot]) && declared != VerificationType::UninitialisedThis {
                Rc::make_mut(&mut self.locals)[slot] = Top;
            }
        }
    }

    pub fn retype(&mut self, supertype: VerificationType) {
        self.replace(1, supertype);
    }

    /// The state at a handler for code that starts in this state.
    pub fn catching(&self, class: Name) -> State {
        State { locals: self.locals.clone(), stack: vec![Object(class)], depth: 1 }
    }

    /// `last` has the locals of the last frame, and gets those of this one.
    pub fn frame(&self, index: Index, last: &mut Vec<VerificationType>) -> StackMapFrame {
        let (mut kept, mut slot) = (0, 0);
        let used = &self.locals[..self.locals.iter().rposition(|&local| local != Top).map_or(0, |slot| slot + 1)];
        while let Some(local) = used.get(slot).filter(|&local| last.get(kept) == Some(local)) {
            (kept, slot) = (kept + 1, slot + local.slots());
        }
        last.truncate(kept);
        while let Some(&local) = used.get(slot) {
            last.push(local);
            slot += local.slots();
        }
        StackMapFrame { index, kept, added: last[kept..].to_vec(), stack: self.stack.clone(), is_needed: true }
    }

    pub fn execute(&mut self, instruction: &Instruction, context: &Context) {
        use Instruction::*;
        match *instruction {
            Nop | Increment(..) | Goto(_) | Jsr(_) | Ret(_) | Negate(_) | Return(_) | Throw => {}
            Const(ref constant) => self.push(VerificationType::of_constant(constant)),
            Load(Kind::Reference, slot) => self.push(self.locals.get(usize::from(slot)).copied().unwrap_or(Top)),
            Load(kind, _) => self.push(VerificationType::of_kind(kind)),
            Store(_, slot) => self.store(slot.into(), context.declared[usize::from(slot)]),
            ArrayLoad(Basic::Reference) => {
                self.pop();
                let array = self.pop();
                self.push(if let Object(array) = array { VerificationType::of(&array[1..]) } else { Null });
            }
            ArrayLoad(element) => self.replace(2, VerificationType::of_kind(element.kind())),
            ArrayStore(_) => self.discard(3),
            Pop | If(..) | Switch { .. } | PutStatic(_) | MonitorEnter | MonitorExit => self.discard(1),
            Pop2 => self.discard(self.values_in(2)),
            IfCompare(..) | PutField(_) => self.discard(2),
            Dup => self.duplicate(1, 0),
            DupX1 => self.duplicate(1, 1),
            DupX2 => self.duplicate(1, 2),
            Dup2 => self.duplicate(2, 0),
            Dup2X1 => self.duplicate(2, 1),
            Dup2X2 => self.duplicate(2, 2),
            Swap => [self.pop(), self.pop()].into_iter().for_each(|value| self.push(value)),
            Arithmetic(_, kind) => self.replace(2, VerificationType::of_kind(kind)),
            Convert(_, to) => self.replace(1, VerificationType::of_kind(to.kind())),
            Compare { .. } => self.replace(2, Int),
            GetStatic(field) => self.push(VerificationType::of(&field.descriptor)),
            GetField(field) => self.replace(1, VerificationType::of(&field.descriptor)),
            Invoke { method, .. } if method.name == name!("<init>") => self.construct(method.descriptor, context),
            Invoke { invoke, method, .. } => self.call(method.descriptor, invoke != self::Invoke::Static),
            InvokeDynamic(ref site) => self.call(site.descriptor, false),
            New(_) => self.push(VerificationType::Uninitialised(context.code.instructions.len() as Index)),
            NewArray(class) | CheckCast(class) => self.replace(1, Object(class)),
            MultiNewArray(class, dimensions) => self.replace(dimensions.into(), Object(class)),
            ArrayLength | InstanceOf(_) => self.replace(1, Int),
        }
    }

    fn push(&mut self, value: VerificationType) {
        self.depth += value.slots();
        self.stack.push(value);
    }

    fn pop(&mut self) -> VerificationType {
        self.stack.pop().inspect(|&value| self.depth -= value.slots()).unwrap_or(Top)
    }

    fn discard(&mut self, count: usize) {
        for _ in 0..count {
            self.pop();
        }
    }

    fn replace(&mut self, count: usize, result: VerificationType) {
        self.discard(count);
        self.push(result);
    }

    fn store(&mut self, slot: usize, declared: VerificationType) {
        self.pop();
        if self.locals.get(slot) != Some(&declared) {
            let locals = Rc::make_mut(&mut self.locals);
            locals.resize(locals.len().max(slot + declared.slots()), Top);
            locals[slot] = declared;
        }
    }

    /// How many values fill the top `count` slots.
    fn values_in(&self, count: usize) -> usize {
        let starts = self.stack.iter().rev().scan(0, |filled, &value| Some(replace(filled, *filled + value.slots())));
        starts.take_while(|&start| start < count).count()
    }

    /// Copies the top `count` slots to below the `under` slots beneath them.
    fn duplicate(&mut self, count: usize, under: usize) {
        let copied = self.stack.len() - self.values_in(count);
        let place = self.stack.len() - self.values_in(count + under);
        let copies = self.stack.len() - copied;
        self.stack.extend_from_within(copied..);
        self.stack[place..].rotate_right(copies);
        self.depth += count;
    }

    fn call(&mut self, descriptor: Name, has_receiver: bool) {
        self.discard(descriptor::parameters(&descriptor).count() + usize::from(has_receiver));
        match descriptor::result(&descriptor) {
            "V" => {}
            result => self.push(VerificationType::of(result)),
        }
    }

    fn construct(&mut self, descriptor: Name, context: &Context) {
        self.call(descriptor, false);
        let receiver = self.pop();
        let class = match receiver {
            VerificationType::Uninitialised(index)
                if let Instruction::New(class) = context.code.instructions[index as usize] =>
            {
                class
            }
            _ => context.class,
        };
        let initialise = |values: &mut [VerificationType]| {
            values.iter_mut().filter(|value| **value == receiver).for_each(|value| *value = Object(class));
        };
        initialise(&mut self.stack);
        if self.locals.contains(&receiver) {
            initialise(Rc::make_mut(&mut self.locals).as_mut_slice());
        }
    }
}
