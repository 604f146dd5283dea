//! Names the variable behind a handle, an offset or an updater, by reading the code that made it.
//!
//! The answer is exact or absent. It follows only constants, static final fields, and
//! static methods, where every store or return means the same.

use std::sync::Arc;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::super::{Accesses, Purpose, Translator};
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Block, Constant, Dispatch, FieldRef, Function, MethodRef, Mode, Op, Place, Terminator, Value};
use crate::name::{Name, name};

/// Of the fields and methods that one question may look through.
const MAX_STEPS: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A `Class` object, by its descriptor.
    Type(String),
    Text(String),
    /// A `MethodHandles.Lookup` on this class.
    Lookup(Name),
    /// A handle, an offset, an updater or a `Field`. `holder` is the class that was asked for it.
    Field {
        field: FieldRef,
        flags: Flags,
        holder: Name,
    },
    /// A handle for the elements of this array class.
    Elements(Name),
}

/// The methods that have been read to find what static final fields hold.
#[derive(Default)]
pub struct StaticFinals(RwLock<FxHashMap<MethodRef, Option<Arc<Function>>>>);

pub struct Reader<'a> {
    translator: &'a Translator,
    function: &'a Function,
    arguments: Vec<Option<Meaning>>,
    steps: u32,
}

impl<'a> Reader<'a> {
    pub fn new(translator: &'a Translator, function: &'a Function) -> Reader<'a> {
        Reader { translator, function, arguments: Vec::new(), steps: 0 }
    }

    pub fn meaning(&mut self, value: Value) -> Option<Meaning> {
        self.steps += 1;
        let function = self.function;
        match &function[value].op {
            _ if self.steps > MAX_STEPS => None,
            Op::Const(Constant::Class(class)) => Some(Meaning::Type(descriptor::of_class(class))),
            Op::Const(Constant::String(text)) => Some(Meaning::Text(text.to_string())),
            Op::Param => {
                let index = function[Block::ENTRY].params.iter().position(|&param| param == value)?;
                self.arguments.get(index)?.clone()
            }
            Op::Convert(Basic::Int | Basic::Long, value) => self.meaning(*value),
            Op::Load(Place::Static(field), mode) => match Basic::boxed_by(&field.class) {
                Some(basic) if field.name == "TYPE" => Some(Meaning::Type(basic.descriptor().to_owned())),
                _ => (*mode == Mode::Final).then(|| self.static_final(*field))?,
            },
            Op::Call(dispatch, method, arguments) => {
                let arguments: Vec<Option<Meaning>> = arguments.iter().map(|&value| self.meaning(value)).collect();
                self.factory(*method, &arguments)
                    .or_else(|| (*dispatch == Dispatch::Static).then(|| self.helper(*method, arguments))?)
            }
            _ => None,
        }
    }

    fn static_final(&mut self, field: FieldRef) -> Option<Meaning> {
        let initialiser = MethodRef { class: field.class, name: name!("<clinit>"), descriptor: name!("()V") };
        self.agreed(initialiser, Vec::new(), |function| {
            let stored = |value: Value| match function[value].op {
                Op::Store(Place::Static(to), value, _) if to == field => Some(value),
                _ => None,
            };
            function.instructions().filter_map(stored).collect()
        })
    }

    fn helper(&mut self, method: MethodRef, arguments: Vec<Option<Meaning>>) -> Option<Meaning> {
        // A helper that is told nothing is not worth compiling.
        arguments.iter().any(Option::is_some).then_some(())?;
        self.agreed(method, arguments, |function| {
            let returns = function.blocks.values().filter(|block| matches!(block.end, Terminator::Return(_)));
            returns.filter_map(|block| block.end.operand()).collect()
        })
    }

    /// What all of some values of `method` mean.
    fn agreed(
        &mut self,
        method: MethodRef,
        arguments: Vec<Option<Meaning>>,
        values: impl Fn(&Function) -> Vec<Value>,
    ) -> Option<Meaning> {
        let cache = &self.translator.static_finals.0;
        let known = cache.read().get(&method).cloned();
        let function = known.unwrap_or_else(|| {
            let built = self.translator.build(method, Purpose::Listing, Accesses::LeftAsCalls).ok().flatten();
            cache.write().entry(method).or_insert(built.map(Arc::new)).clone()
        })?;
        let mut reader = Reader { translator: self.translator, function: &function, arguments, steps: self.steps };
        let mut meanings = values(&function).into_iter().map(|value| reader.meaning(value));
        let first = meanings.next()?;
        let agree = meanings.all(|other| other == first);
        self.steps = reader.steps;
        first.filter(|_| agree)
    }

    /// The result of one of the platform's own methods.
    fn factory(&self, method: MethodRef, arguments: &[Option<Meaning>]) -> Option<Meaning> {
        use Meaning::{Elements, Field, Lookup, Text, Type};
        const UPDATERS: &str = "java/util/concurrent/atomic/";
        let class = match method.class.as_str() {
            "sun/misc/Unsafe" | "jdk/internal/misc/Unsafe" => "Unsafe",
            class if class.starts_with(UPDATERS) => "Updater",
            class => class.strip_prefix("java/lang/")?,
        };
        match (class, method.name.as_str(), arguments) {
            ("invoke/MethodHandles", "lookup", []) => Some(Lookup(self.function.method().class)),
            ("invoke/MethodHandles", "arrayElementVarHandle", [Some(Type(array))]) if array.starts_with('[') => {
                Some(Elements(Name::new(array)))
            }
            ("invoke/MethodHandles$Lookup", "lookupClass", [Some(Lookup(class))]) => {
                Some(Type(descriptor::of_class(class)))
            }
            (
                "invoke/MethodHandles$Lookup",
                "findVarHandle" | "findStaticVarHandle",
                [_, Some(Type(holder)), Some(Text(name)), Some(Type(held))],
            ) => {
                let holder = descriptor::class_of(holder)?;
                let wanted = FieldRef { class: holder, name: Name::new(name), descriptor: Name::new(held) };
                let found = self.translator.program.field(wanted)?;
                Some(Field { field: found.member, flags: found.flags, holder })
            }
            ("Class", "getDeclaredField" | "getField", [Some(Type(holder)), Some(Text(name))])
            | ("Unsafe", "objectFieldOffset", [_, Some(Type(holder)), Some(Text(name))])
            | ("Updater", "newUpdater", [Some(Type(holder)), .., Some(Text(name))]) => {
                let holder = descriptor::class_of(holder)?;
                self.translator.program.superclasses(holder).find_map(|class| {
                    let found = class.fields.iter().find(|field| field.name == name.as_str())?;
                    Some(Field { field: found.reference(class.name), flags: found.flags, holder })
                })
            }
            ("invoke/MethodHandles$Lookup", "unreflectVarHandle", [_, field @ Some(Field { .. })])
            | (
                "Unsafe",
                "objectFieldOffset" | "staticFieldOffset" | "staticFieldBase",
                [_, field @ Some(Field { .. })],
            ) => field.clone(),
            _ => None,
        }
    }
}
