//! Applies the translator's [`Revision`], if it has one.

use super::builder::{Builder, Built};
use crate::classfile::{Flags, Invoke};
use crate::ir::{Fence, FieldRef, MethodRef, Mode, Op, Point, Revision};
use crate::program::Resolved;

impl Builder<'_> {
    fn revised<T>(&self, find: impl FnOnce(&Revision, &Point) -> Option<T>) -> Option<T> {
        find(self.translator.revision.as_ref()?, &Point { method: self.method, bci: self.site.bci })
    }

    pub fn declared_mode(&self, field: Resolved<FieldRef>) -> Mode {
        self.revised(|revision, _| revision.fields.get(&field.member).copied()).unwrap_or(match field.flags {
            flags if flags.has(Flags::VOLATILE) => Mode::Volatile,
            flags if flags.has(Flags::FINAL) => Mode::Final,
            _ => Mode::Plain,
        })
    }

    /// Of the access that is being built.
    pub fn revised_mode(&self, written: Mode) -> Mode {
        self.revised(|revision, point| revision.modes.get(point).copied()).unwrap_or(written)
    }

    pub fn add_revised_fence(&mut self) {
        let fence = self.revised(|revision, point| {
            revision.fences.get(point).copied().or(revision.gaps.contains(point).then_some(Fence::Gap))
        });
        fence.into_iter().for_each(|fence| self.effect(Op::Fence(fence)));
    }

    pub fn invoke_as_revised(&mut self, invoke: Invoke, method: MethodRef) -> Built {
        match self.revised(|revision, point| revision.calls.get(point).copied()) {
            None => self.invoke(invoke, method),
            Some(Some(name)) => self.invoke(invoke, MethodRef { name, ..method }),
            Some(None) => self.pop_arguments(&method.descriptor, invoke != Invoke::Static).map(drop),
        }
    }
}
