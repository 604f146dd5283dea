//! Builds a method's [`Code`]: resolves labels, drops what cannot be reached, and tracks the types
//! of locals and operands for the stack map.
//!
//! It needs no class hierarchy. A local that holds a value has its declared type, and where
//! operands of different classes meet, the caller names their type with [`Assembler::retype`].

mod idioms;
mod state;

use std::sync::Arc;

pub use self::idioms::bootstrap;
use self::state::State;
use crate::classfile::{
    Body, ClassError, Code, Condition, Flags, Handler, Index, Instruction, Kind, Method, VerificationType,
};
use crate::name::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(u32);

/// A local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

/// The locals that were declared at some point, for [`Assembler::leave`].
#[derive(Clone, Copy)]
pub struct Scope(usize);

#[derive(Default)]
struct Target {
    index: Option<Index>,
    /// What all the jumps so far have in common.
    incoming: Option<State>,
}

pub struct Assembler {
    class: Name,
    method: Method,
    /// Until the end, branches and handlers name labels in place of indices.
    code: Code,
    targets: Vec<Target>,
    /// The declared type of each slot.
    declared: Vec<VerificationType>,
    parameters: Vec<Slot>,
    /// `None` where the code cannot be reached.
    state: Option<State>,
    /// The locals of the last frame.
    framed: Vec<VerificationType>,
    /// The frames after conditional branches, which only the far forms of those branches need.
    far_frames: Vec<usize>,
    next_needs_frame: bool,
    /// Instructions before this one have had their positions recorded, and must stay.
    settled: usize,
    line: u32,
    max_stack: usize,
    max_locals: usize,
}

impl Assembler {
    pub fn new(class: Name, name: Name, descriptor: Name, flags: Flags) -> Assembler {
        let mut assembler = Assembler {
            class,
            method: Method::new(name, descriptor, flags, Body::None),
            code: Code::default(),
            targets: Vec::new(),
            declared: Vec::new(),
            parameters: Vec::new(),
            state: None,
            framed: Vec::new(),
            far_frames: Vec::new(),
            next_needs_frame: false,
            settled: 0,
            line: 0,
            max_stack: 0,
            max_locals: 0,
        };
        for parameter in VerificationType::on_entry(class, name, descriptor, flags) {
            let slot = assembler.declare(parameter);
            assembler.parameters.push(slot);
        }
        assembler.state = Some(State::new(assembler.declared.clone()));
        assembler
    }

    /// The parameters, after `this` if there is one.
    pub fn parameters(&self) -> &[Slot] {
        &self.parameters
    }

    /// The method, without its code.
    pub fn header(&self) -> &Method {
        &self.method
    }

    /// Whether the method is already past a class file's limit.
    pub fn is_too_large(&self) -> bool {
        self.code.instructions.len() > u16::MAX.into()
    }

    pub fn is_reachable(&self) -> bool {
        self.state.is_some()
    }

    /// Sets the source line of the instructions that follow.
    pub fn line(&mut self, line: u32) {
        self.line = line;
    }

    /// Notes where in the source the next instruction is.
    pub fn mark(&mut self, offset: u32) {
        let index = self.code.instructions.len() as Index;
        self.code.marks.extend(self.state.is_some().then_some((index, offset)));
    }

    /// Adds any instruction that names no label.
    pub fn emit(&mut self, instruction: Instruction) {
        let index = self.code.instructions.len() as Index;
        let Some(state) = &mut self.state else { return };
        let after_branch =
            matches!(self.code.instructions.last(), Some(Instruction::If(..) | Instruction::IfCompare(..)));
        if self.next_needs_frame || after_branch {
            self.far_frames.extend((!self.next_needs_frame).then_some(self.code.frames.len()));
            self.code.frames.push(state.frame(index, &mut self.framed));
            self.next_needs_frame = false;
        }
        state.execute(&instruction, &state::Context { class: self.class, declared: &self.declared, code: &self.code });
        self.max_stack = self.max_stack.max(state.depth());
        if matches!(instruction, Instruction::Return(_) | Instruction::Throw) {
            self.state = None;
        }
        self.code.instructions.push(instruction);
        self.code.lines.push(self.line);
    }

    pub fn declare(&mut self, declared: VerificationType) -> Slot {
        let slot = Slot(self.declared.len() as u32);
        self.declared.push(declared);
        if declared.slots() == 2 {
            self.declared.push(VerificationType::Top);
        }
        self.max_locals = self.max_locals.max(self.declared.len());
        slot
    }

    pub fn scope(&self) -> Scope {
        Scope(self.declared.len())
    }

    /// Frees the locals that were declared since `scope`.
    pub fn leave(&mut self, scope: Scope) {
        self.declared.truncate(scope.0);
        if let Some(state) = &mut self.state {
            state.keep_locals(scope.0);
        }
    }

    pub fn load(&mut self, slot: Slot) {
        self.emit(Instruction::Load(self.declared[slot.0 as usize].kind(), slot.0 as u16));
    }

    pub fn store(&mut self, slot: Slot) {
        self.emit(Instruction::Store(self.declared[slot.0 as usize].kind(), slot.0 as u16));
    }

    pub fn increment(&mut self, slot: Slot, amount: i16) {
        self.emit(Instruction::Increment(slot.0 as u16, amount));
    }

    /// The operands, the topmost last. There are none in unreachable code.
    pub fn stack(&self) -> &[VerificationType] {
        self.state.as_ref().map_or(&[], State::stack)
    }

    /// Treats the top operand as being of a supertype, so that it can meet others at a label.
    pub fn retype(&mut self, supertype: VerificationType) {
        if let Some(state) = &mut self.state {
            state.retype(supertype);
        }
    }

    pub fn label(&mut self) -> Label {
        self.targets.push(Target::default());
        Label(self.targets.len() as u32 - 1)
    }

    /// A label here, for jumps that come later.
    pub fn loop_head(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        self.next_needs_frame |= self.is_reachable();
        label
    }

    /// Places a label after all the jumps to it.
    pub fn bind(&mut self, label: Label) {
        if self.code.instructions.len() > self.settled
            && self.code.instructions.last() == Some(&Instruction::Goto(label.0))
        {
            self.remove_last();
        }
        let target = &mut self.targets[label.0 as usize];
        target.index = Some(self.code.instructions.len() as Index);
        if let Some(mut incoming) = target.incoming.take() {
            incoming.forget_stale_locals(&self.declared);
            self.max_stack = self.max_stack.max(incoming.depth());
            state::merge(&mut self.state, &incoming);
            self.next_needs_frame = true;
            self.settled = self.code.instructions.len();
        }
    }

    pub fn goto(&mut self, label: Label) {
        self.emit(Instruction::Goto(label.0));
        self.flow_to(label);
        self.state = None;
    }

    /// Jumps if an int compares so with zero, or a reference with null.
    pub fn branch(&mut self, condition: Condition, kind: Kind, label: Label) {
        self.emit(Instruction::If(condition, kind, label.0));
        self.flow_to(label);
    }

    /// Jumps if two ints, or two references, compare so.
    pub fn branch_comparing(&mut self, condition: Condition, kind: Kind, label: Label) {
        self.emit(Instruction::IfCompare(condition, kind, label.0));
        self.flow_to(label);
    }

    pub fn switch(&mut self, cases: &[(i32, Label)], default: Label) {
        let mut sorted: Box<[_]> = cases.iter().map(|&(key, label)| (key, label.0)).collect();
        sorted.sort_unstable();
        self.emit(Instruction::Switch { cases: sorted, default: default.0 });
        cases.iter().for_each(|case| self.flow_to(case.1));
        self.flow_to(default);
        self.state = None;
    }

    /// The position of the next instruction, as a bound for [`Assembler::cover`].
    pub fn position(&mut self) -> Index {
        self.settled = self.code.instructions.len();
        self.settled as Index
    }

    /// Notes which locals have values at the start of a `try`: its handlers can rely on no others.
    pub fn guard(&self) -> Guard {
        Guard(self.state.clone())
    }

    /// Sends exceptions of `class` (or all) from `start..end` to `handler`, where they have the type `caught`.
    pub fn cover(&mut self, guard: &Guard, range: (Index, Index), class: Option<Name>, handler: Label, caught: Name) {
        if let Guard(Some(state)) = guard
            && range.0 < range.1
        {
            self.code.handlers.push(Handler { start: range.0, end: range.1, target: handler.0, class });
            self.targets[handler.0 as usize].incoming = Some(state.catching(caught));
        }
    }

    pub fn finish(mut self) -> Result<Method, ClassError> {
        let limit = |count: usize, what: &str| {
            u16::try_from(count).map_err(|_| ClassError(format!("code too large: a method may have 65,535 {what}")))
        };
        limit(self.code.instructions.len(), "bytes of bytecode")?;
        self.code.max_stack = limit(self.max_stack, "operands at once")?;
        self.code.max_locals = limit(self.max_locals, "local variables")?;
        let most_bytes = self.resolve_labels();
        if most_bytes <= i16::MAX as usize {
            self.far_frames.iter().for_each(|&position| self.code.frames[position].is_needed = false);
        }
        self.method.body = Body::Ready(Arc::new(self.code));
        Ok(self.method)
    }

    /// Replaces labels by indices, and gives an upper bound on the code's size in bytes.
    fn resolve_labels(&mut self) -> usize {
        let resolve = |label: &mut Index| *label = self.targets[*label as usize].index.expect("every label is bound");
        let mut most_bytes = self.code.instructions.len() * 6;
        for instruction in &mut self.code.instructions {
            match instruction {
                Instruction::If(_, _, label) | Instruction::IfCompare(_, _, label) | Instruction::Goto(label) => {
                    resolve(label);
                }
                Instruction::Switch { cases, default } => {
                    cases.iter_mut().for_each(|case| resolve(&mut case.1));
                    resolve(default);
                    most_bytes += 16 + 20 * cases.len();
                }
                _ => {}
            }
        }
        self.code.handlers.iter_mut().for_each(|handler| resolve(&mut handler.target));
        most_bytes
    }

    fn flow_to(&mut self, label: Label) {
        let target = &mut self.targets[label.0 as usize];
        // A loop's head keeps its frame: a local that has a value there never loses it in the loop.
        if let (Some(state), None) = (&self.state, target.index) {
            state::merge(&mut target.incoming, state);
        }
    }

    /// Removes a jump to the next instruction. Its label is about to bring the state back.
    fn remove_last(&mut self) {
        self.code.instructions.pop();
        self.code.lines.pop();
        let index = self.code.instructions.len() as Index;
        if let Some(frame) = self.code.frames.last_mut().filter(|frame| frame.index == index) {
            frame.is_needed = false;
        }
    }
}

/// See [`Assembler::guard`].
#[derive(Clone)]
pub struct Guard(Option<State>);
