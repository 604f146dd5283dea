//! Converts between a call site's types and a variable's, as `MethodHandle.asType` does.

use super::super::builder::{Builder, Built};
use crate::classfile::{Invoke, descriptor};
use crate::ir::{Basic, Check, Kind, MethodRef, Op, Value};
use crate::name::Name;

/// Both are field descriptors, or `V`.
pub fn is_convertible(from: &str, to: &str) -> bool {
    let holds_box = |reference: &str, basic: Basic| match descriptor::class_of(reference).as_deref() {
        Some("java/lang/Object" | "java/lang/Comparable" | "java/io/Serializable") => true,
        Some("java/lang/Number") => !matches!(basic, Basic::Boolean | Basic::Char),
        class => class == Some(basic.wrapper()),
    };
    match (Basic::of(from), Basic::of(to)) {
        _ if from == "V" || to == "V" => to == "V",
        (Basic::Reference, Basic::Reference) => true,
        (Basic::Reference, to) => Basic::PRIMITIVES.into_iter().any(|held| held.widens_to(to) && holds_box(from, held)),
        (from, Basic::Reference) => holds_box(to, from),
        (from, to) => from.widens_to(to),
    }
}

impl Builder<'_> {
    /// The types are convertible, and neither is `V`.
    pub(super) fn convert(&mut self, value: Value, from: &str, to: &str) -> Built<Value> {
        match (Basic::of(from), Basic::of(to)) {
            _ if from == to => Ok(value),
            (Basic::Reference, Basic::Reference) => {
                let (from, to) = descriptor::class_of(from).zip(descriptor::class_of(to)).expect("both are references");
                self.cast_from(value, from, to)?;
                Ok(value)
            }
            (Basic::Reference, to) => {
                self.unbox(value, descriptor::class_of(from).and_then(|c| Basic::boxed_by(&c)), to)
            }
            (from, Basic::Reference) => {
                let signature = format!("({})L{};", from.descriptor(), from.wrapper());
                self.stack.push(value);
                self.invoke(Invoke::Static, MethodRef::new(from.wrapper(), "valueOf", &signature))?;
                self.pop_any()
            }
            (_, to) => Ok(self.widen(value, to)),
        }
    }

    /// Casts a value that the verifier knows to be a `from`.
    pub(super) fn cast_from(&mut self, value: Value, from: Name, to: Name) -> Built {
        // `Void` is the type that a call site gives to null.
        if from == "java/lang/Void" || self.program.is_subtype(from, to) { Ok(()) } else { self.cast(value, to) }
    }

    fn widen(&mut self, value: Value, to: Basic) -> Value {
        if self.kind(value) == to.kind() { value } else { self.value(Op::Convert(to, value), to.kind()) }
    }

    fn unbox(&mut self, object: Value, known: Option<Basic>, to: Basic) -> Built<Value> {
        self.check(Check::NotNull(object))?;
        let mut arms = Vec::new();
        for held in Basic::PRIMITIVES.into_iter().filter(|&held| known.is_none() && held != to && held.widens_to(to)) {
            let is_held = self.value(Op::InstanceOf(object, Name::new(held.wrapper())), Kind::Int);
            self.when(is_held, |builder| {
                let value = builder.unbox_as(object, held, to)?;
                arms.push((builder.block, Some(value)));
                Ok(())
            })?;
        }
        let held = known.unwrap_or(to);
        self.cast(object, Name::new(held.wrapper()))?;
        let value = self.unbox_as(object, held, to)?;
        arms.push((self.block, Some(value)));
        Ok(self.join_arms(arms, Some(to.kind())).expect("the arms have a kind"))
    }

    fn unbox_as(&mut self, object: Value, held: Basic, to: Basic) -> Built<Value> {
        let (name, signature) = (format!("{}Value", held.keyword()), format!("(){}", held.descriptor()));
        self.stack.push(object);
        self.invoke(Invoke::Virtual, MethodRef::new(held.wrapper(), &name, &signature))?;
        let value = self.pop_any()?;
        Ok(self.widen(value, to))
    }
}
