//! The types of the locals and operands before an instruction.

use std::rc::Rc;

use super::types::{describe, mismatch};
use super::{Result, Verifier, require};
use crate::classfile::Index;
use crate::classfile::VerificationType::{self as Type, Top};

/// A `long` or a `double` takes two slots, of which the second is `Top`.
#[derive(Clone, Default)]
pub struct Frame {
    /// Those past the end are `Top`. Most branches change no local, so frames share them.
    pub locals: Rc<Vec<Type>>,
    pub stack: Vec<Type>,
    /// Whether a constructor may not yet have called another.
    pub this_is_uninitialised: bool,
}

impl Frame {
    pub fn push(&mut self, value: Type) {
        self.stack.push(value);
        if value.slots() == 2 {
            self.stack.push(Top);
        }
    }

    pub fn pop(&mut self) -> Result<Type> {
        match self.stack.pop() {
            Some(Top) => self.pop(),
            top => top.ok_or_else(|| "the operand stack is empty".to_owned()),
        }
    }

    /// Pops a reference, whether or not its constructor has run.
    pub fn pop_reference(&mut self) -> Result<Type> {
        self.pop().and_then(reference)
    }

    /// Where the top `slots` of the stack start, provided that they are whole values.
    pub fn top(&self, slots: usize) -> Result<usize> {
        let start = self.stack.len().checked_sub(slots).ok_or("the operand stack has too few values")?;
        require(self.stack[start] != Top, || "it splits a long or a double".to_owned())?;
        Ok(start)
    }

    /// Copies the top `count` slots to below the `under` slots beneath them.
    pub fn duplicate(&mut self, count: usize, under: usize) -> Result {
        let (copied, place) = (self.top(count)?, self.top(count + under)?);
        self.stack.extend_from_within(copied..);
        self.stack[place..].rotate_right(count);
        Ok(())
    }

    pub fn local(&self, slot: u16) -> Type {
        self.locals.get(usize::from(slot)).copied().unwrap_or(Top)
    }

    pub fn store(&mut self, verifier: &Verifier, slot: usize, value: Type) -> Result {
        let (end, limit) = (slot + value.slots(), verifier.code.max_locals);
        require(end <= limit.into(), || format!("local {} is past max_locals, which is {limit}", end - 1))?;
        if self.locals.get(slot) == Some(&value) {
            return Ok(());
        }
        if Rc::strong_count(&self.locals) > 1 || end > self.locals.capacity() {
            verifier.spend(self.locals.len().max(end))?;
        }
        let locals = Rc::make_mut(&mut self.locals);
        locals.resize(locals.len().max(end), Top);
        locals[slot..end].fill(Top);
        locals[slot] = value;
        if let Some(before) = locals[..slot].last_mut().filter(|before| before.slots() == 2) {
            *before = Top;
        }
        Ok(())
    }

    /// Replaces every copy of a value.
    pub fn replace(&mut self, verifier: &Verifier, old: Type, new: Type) -> Result {
        let replace = |values: &mut [Type]| values.iter_mut().filter(|value| **value == old).for_each(|at| *at = new);
        replace(&mut self.stack);
        if self.locals.contains(&old) {
            replace(Rc::make_mut(&mut self.locals).as_mut_slice());
        }
        verifier.spend(self.locals.len() + self.stack.len())
    }

    /// Makes a value unusable, in whichever locals it is.
    pub fn forget(&mut self, verifier: &Verifier, value: Type) -> Result {
        require(!self.stack.contains(&value), || format!("{} is left on the operand stack", describe(value)))?;
        self.replace(verifier, value, Top)
    }

    /// Each return address, and where it is.
    pub fn return_addresses(&self) -> Vec<(usize, Index)> {
        let stack = (usize::from(u16::MAX)..).zip(&self.stack);
        let address = |(place, value): (usize, &Type)| match *value {
            Type::ReturnAddress(address) => Some((place, address)),
            _ => None,
        };
        self.locals.iter().enumerate().chain(stack).filter_map(address).collect()
    }

    /// Makes this frame hold for `other` as well, and says whether that changed it.
    pub fn merge(&mut self, verifier: &Verifier, other: &Frame) -> Result<bool> {
        let (depth, other_depth) = (self.stack.len(), other.stack.len());
        require(depth == other_depth, || format!("paths meet with {depth} and {other_depth} slots on the stack"))?;
        let mut changed = other.this_is_uninitialised && !self.this_is_uninitialised;
        self.this_is_uninitialised |= changed;
        for (ours, &theirs) in self.stack.iter_mut().zip(&other.stack).filter(|(ours, theirs)| *ours != *theirs) {
            let merged = verifier.hierarchy.merge(*ours, theirs);
            require(merged != Top, || format!("paths meet with {} and {}", describe(*ours), describe(theirs)))?;
            changed |= std::mem::replace(ours, merged) != merged;
        }
        if !Rc::ptr_eq(&self.locals, &other.locals) {
            verifier.spend(self.locals.len())?;
            for slot in 0..self.locals.len() {
                let merged = verifier.hierarchy.merge(self.locals[slot], other.local(slot as u16));
                if merged != self.locals[slot] {
                    Rc::make_mut(&mut self.locals)[slot] = merged;
                    changed = true;
                }
            }
        }
        Ok(changed)
    }
}

pub fn reference(value: Type) -> Result<Type> {
    match value {
        Type::Null | Type::Object(_) | Type::Uninitialised(_) | Type::UninitialisedThis => Ok(value),
        _ => Err(mismatch("a reference", value)),
    }
}
