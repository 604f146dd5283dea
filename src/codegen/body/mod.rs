//! Generates the code of one method, constructor, class initialiser or lambda.

mod call;
mod concatenation;
mod condition;
mod exits;
mod expression;
mod lambda;
mod pattern;
mod statement;
mod switch;
mod variable;

use rustc_hash::FxHashMap;

use self::exits::Enclosing;
use super::assembler::{Assembler, Slot};
use super::class::{Generator, Variable, values_array, values_field};
use crate::classfile::{Flags, Instruction, Invoke, VerificationType};
use crate::name::{Name, name};
use crate::semantics::tree::{Block, Construction, Initialiser, MethodBody};
use crate::semantics::{ClassId, FieldId, FieldOrigin, MethodOrigin, Symbols, Type};
use crate::source::{SourceFile, Span};
use crate::syntax::{ClassKind, MethodKind};

pub struct BodyGenerator<'g, 'a> {
    generator: &'g mut Generator<'a>,
    symbols: &'a Symbols,
    class: ClassId,
    file: &'a SourceFile,
    code: Assembler,
    /// The variables that this method holds itself. Any other is in a field of one of these.
    slots: FxHashMap<Variable, Slot>,
    /// The statements that a jump from here would leave, innermost last.
    enclosing: Vec<Enclosing<'a>>,
    /// What the names of lambdas here are made from.
    purpose: Name,
    /// The name and ordinal of the enum constant that is being created.
    enum_constant: Option<(Name, i32)>,
    /// The type of the innermost switch expression.
    yielded: VerificationType,
    /// How many pattern variables have been declared.
    bindings: usize,
}

impl<'g, 'a> BodyGenerator<'g, 'a> {
    pub fn new(generator: &'g mut Generator<'a>, code: Assembler) -> BodyGenerator<'g, 'a> {
        let class = generator.current().id;
        let purpose = match code.header().name.as_str() {
            "<init>" => name!("new"),
            "<clinit>" => name!("static"),
            _ => code.header().name,
        };
        BodyGenerator {
            symbols: generator.symbols,
            class,
            file: &generator.source(class).file,
            generator,
            code,
            slots: FxHashMap::default(),
            enclosing: Vec::new(),
            purpose,
            enum_constant: None,
            yielded: VerificationType::Top,
            bindings: 0,
        }
    }

    pub fn method(mut self, body: &'a MethodBody, initialisers: &'a [Initialiser]) -> Assembler {
        let declared = body.parameters.iter().map(|&local| Variable::Local(local));
        let symbol = self.symbols.method(body.method);
        if let Some(call) = body.constructor_call() {
            self.constructor(body, call, initialisers);
        } else {
            let this = (!symbol.is_static()).then_some(Variable::Instance(self.class));
            self.name_parameters(0, this.into_iter().chain(declared));
            self.spaced(&body.block.statements);
        }
        if symbol.declaration().is_some() {
            self.gap(body.block.end);
        }
        self.finish(&body.block)
    }

    pub fn class_initialiser(mut self, initialisers: &'a [Initialiser]) -> Assembler {
        let symbol = self.symbols.class(self.class);
        if self.generator.current().survey.has_assertion && !symbol.is_interface() {
            self.generator.initialise_assertion_flag(&mut self.code, symbol.name);
        }
        let mut others = Vec::new();
        let mut ordinals = 0..;
        for initialiser in self.of_kind(initialisers, true) {
            match *initialiser {
                Initialiser::Field(field, _) if self.symbols.field(field).flags.has(Flags::ENUM) => {
                    self.enum_constant = Some(self.symbols.field(field).name).zip(ordinals.next());
                    self.initialiser(initialiser);
                }
                Initialiser::Field(field, _) if self.symbols.field_constant(field).is_some() => {}
                _ => others.push(initialiser),
            }
        }
        if symbol.kind == ClassKind::Enum {
            self.line(self.generator.source(self.class).declaration.at);
            let method = values_array(symbol.name);
            self.code.emit(Instruction::Invoke { invoke: Invoke::Static, method, interface: false });
            self.code.emit(Instruction::PutStatic(values_field(symbol.name)));
        }
        others.iter().for_each(|initialiser| self.initialiser(initialiser));
        if let Some(Initialiser::Block { block, .. }) = others.last() {
            self.line(block.end);
        }
        self.code.return_result();
        self.code
    }

    fn constructor(
        &mut self,
        body: &'a MethodBody,
        (prologue, call): (usize, &'a Construction),
        initialisers: &'a [Initialiser],
    ) {
        let (outer, captures) = (self.generator.outer_instance(self.class), self.generator.captures(self.class));
        let declared = body.parameters.iter().map(|&local| Variable::Local(local));
        let variables = outer.iter().map(|outer| outer.variable).chain(declared);
        let first = if self.generator.is_enum(self.class) { 3 } else { 1 };
        self.name_parameters(first, variables.chain(captures.iter().map(|capture| capture.variable)));

        // These fields are set first, since the superclass's constructor may call an overriding method.
        let is_first = self.symbols.method(call.constructor).owner != self.class;
        for capture in outer.iter().chain(captures.iter()).filter(|_| is_first) {
            self.code.load_this();
            self.code.load(self.slots[&capture.variable]);
            self.code.emit(Instruction::PutField(capture.field));
        }
        self.statements(&body.block.statements[..=prologue]);

        let mut parameters = std::mem::take(&mut self.slots);
        self.name_parameters(0, [Variable::Instance(self.class)]);
        parameters.extend(&self.slots);
        for initialiser in self.of_kind(initialisers, false).filter(|_| is_first) {
            self.initialiser(initialiser);
        }
        self.slots = parameters;
        self.spaced(&body.block.statements[prologue + 1..]);
        self.assign_components(body);
    }

    /// A record's compact or implicit constructor ends by storing its parameters.
    fn assign_components(&mut self, body: &MethodBody) {
        let symbols = self.symbols;
        let symbol = symbols.method(body.method);
        let is_compact = symbol.declaration().is_some_and(|method| method.kind == MethodKind::CompactConstructor);
        if !is_compact && !matches!(symbol.origin, MethodOrigin::CanonicalConstructor) {
            return;
        }
        self.line(symbol.span);
        let is_component = |field: &&FieldId| matches!(symbols.field(**field).origin, FieldOrigin::Component(_));
        for (&field, &parameter) in symbols.fields(self.class).iter().filter(is_component).zip(&body.parameters) {
            self.code.load_this();
            self.code.load(self.slots[&Variable::Local(parameter)]);
            self.code.emit(Instruction::PutField(self.field_reference(field, self.class)));
        }
    }

    fn of_kind(&self, all: &'a [Initialiser], wanted: bool) -> impl Iterator<Item = &'a Initialiser> + use<'a> {
        let symbols = self.symbols;
        all.iter().filter(move |initialiser| match **initialiser {
            Initialiser::Field(field, _) => symbols.field(field).flags.has(Flags::STATIC) == wanted,
            Initialiser::Block { is_static, .. } => is_static == wanted,
        })
    }

    fn initialiser(&mut self, initialiser: &'a Initialiser) {
        let (field, value) = match initialiser {
            Initialiser::Field(field, value) => (*field, value),
            Initialiser::Block { block, .. } => return self.block(block),
        };
        let (symbol, scope) = (self.symbols.field(field), self.code.scope());
        let is_static = symbol.flags.has(Flags::STATIC);
        self.line(symbol.span);
        if !is_static {
            self.code.load_this();
        }
        self.expression(value);
        let field = self.field_reference(field, self.class);
        self.code.emit(if is_static { Instruction::PutStatic(field) } else { Instruction::PutField(field) });
        self.code.leave(scope);
    }

    fn name_parameters(&mut self, first: usize, variables: impl IntoIterator<Item = Variable>) {
        self.slots.extend(variables.into_iter().zip(self.code.parameters()[first..].iter().copied()));
    }

    fn finish(mut self, block: &Block) -> Assembler {
        self.line(block.end);
        self.code.return_result();
        self.code
    }

    fn line(&mut self, span: Span) {
        self.code.line(self.file.line(span));
    }

    fn verification_type(&self, ty: Type) -> VerificationType {
        match ty {
            Type::Null => VerificationType::Null,
            Type::Primitive(basic) => VerificationType::of(basic.descriptor()),
            _ => VerificationType::Object(self.symbols.internal_name(ty)),
        }
    }
}
