//! Reading and writing variables: locals, captured variables, fields and array components.

use super::BodyGenerator;
use super::expression::basic;
use crate::classfile::{Arithmetic, Basic, Constant, FieldRef, Instruction};
use crate::codegen::assembler::Slot;
use crate::codegen::class::Variable;
use crate::codegen::walk::Node;
use crate::semantics::tree::{ClassBody, Expression, ExpressionKind, FieldAccess};
use crate::semantics::{ClassId, FieldId, LocalId, Type};
use crate::source::Span;
use crate::syntax::ClassKind;

/// How to reach a variable: from one that the method holds, through these fields.
pub struct Route {
    pub root: Variable,
    fields: Vec<FieldRef>,
}

/// A variable whose object, or array and index, are on the stack.
#[derive(Clone, Copy)]
enum Place {
    Local(Slot),
    /// `host` is the class that is allowed to touch it, if that is in doubt.
    Field {
        field: FieldRef,
        is_static: bool,
        host: Option<ClassId>,
    },
    Element(Basic),
}

impl Place {
    /// How many stack slots locate it.
    fn operands(self) -> usize {
        match self {
            Place::Local(_) => 0,
            Place::Field { is_static, .. } => usize::from(!is_static),
            Place::Element(_) => 2,
        }
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn declare(&mut self, local: LocalId) -> Slot {
        let slot = self.code.declare(self.verification_type(self.symbols.local(local).ty));
        self.slots.insert(Variable::Local(local), slot);
        slot
    }

    pub(super) fn load(&mut self, variable: Variable, span: Span) {
        let Some(route) = self.route(variable) else {
            self.generator
                .error(span, "this needs a local variable or an enclosing instance that is out of reach here");
            return self.code.emit(Instruction::Const(Constant::Null));
        };
        self.code.load(self.slots[&route.root]);
        route.fields.into_iter().for_each(|field| self.code.emit(Instruction::GetField(field)));
    }

    /// `None` if the variable is not in scope here, or lies beyond a static context.
    pub(super) fn route(&self, variable: Variable) -> Option<Route> {
        if self.slots.contains_key(&variable) {
            return Some(Route { root: variable, fields: Vec::new() });
        }
        let classes = std::iter::successors(Some(self.class), |&class| self.symbols.class(class).outer);
        let mut held = classes.filter(|&class| self.slots.contains_key(&Variable::Instance(class)));
        held.find_map(|class| {
            Some(Route { root: Variable::Instance(class), fields: self.fields_leading_to(variable, class)? })
        })
    }

    fn fields_leading_to(&self, variable: Variable, mut class: ClassId) -> Option<Vec<FieldRef>> {
        let mut fields = Vec::new();
        while variable != Variable::Instance(class) {
            if let Some(capture) = self.generator.captures(class).iter().find(|capture| capture.variable == variable) {
                fields.push(capture.field);
                break;
            }
            fields.push(self.generator.outer_instance(class)?.field);
            class = self.symbols.class(class).outer?;
        }
        Some(fields)
    }

    /// A local class captures the variables from here that its enclosing instance does not lead to.
    pub(super) fn local_class(&mut self, body: &'a ClassBody) {
        if self.generator.is_generated(body.class) {
            return;
        }
        let symbol = self.symbols.class(body.class);
        let mut captured = self.generator.variables_used(Node::Class(body));
        captured.retain(|&variable| match variable {
            _ if symbol.kind != ClassKind::Class => false,
            _ if !symbol.has_outer_instance => self.route(variable).is_some(),
            Variable::Local(_) => self.slots.contains_key(&variable),
            Variable::Instance(_) => false,
        });
        self.generator.local_class(body, &captured);
    }

    pub(super) fn field_reference(&self, field: FieldId, site: ClassId) -> FieldRef {
        let descriptor = self.symbols.descriptor(self.symbols.field_type(field));
        FieldRef { class: self.symbols.class_name(site), name: self.symbols.field(field).name, descriptor }
    }

    /// The class whose members `receiver` is used for.
    pub(super) fn receiver_class(&self, receiver: &Expression) -> Option<ClassId> {
        match receiver.kind {
            ExpressionKind::This(class) => Some(class),
            _ => self.symbols.erasure(receiver.ty).class(),
        }
    }

    pub(super) fn read(&mut self, variable: &'a Expression) {
        // A constant variable is never read from its field (JLS 13.1).
        if let ExpressionKind::Field(access) = &variable.kind
            && let Some(constant) = self.symbols.field_constant(access.field)
        {
            if let Some(receiver) = &access.receiver {
                self.non_null(receiver);
                self.code.pop();
            }
            return self.constant(constant, variable.span);
        }
        let place = self.place(variable);
        self.get(place);
    }

    pub(super) fn assign(&mut self, target: &'a Expression, value: &'a Expression, keep: bool) {
        let place = self.place(target);
        self.expression(value);
        if keep {
            self.code.duplicate(place.operands());
        }
        self.put(place);
    }

    /// `postfix` says which value to leave on the stack, if any.
    pub(super) fn update(&mut self, span: Span, target: &'a Expression, value: &'a Expression, postfix: Option<bool>) {
        self.line(span);
        let place = self.place(target);
        if let (Place::Local(slot), Type::INT, Some(amount)) = (place, target.ty, small_increment(value)) {
            if postfix == Some(true) {
                self.code.load(slot);
            }
            self.code.increment(slot, amount);
            if postfix == Some(false) {
                self.code.load(slot);
            }
            return;
        }
        match place.operands() {
            1 => self.code.emit(Instruction::Dup),
            2 => self.code.emit(Instruction::Dup2),
            _ => {}
        }
        self.get(place);
        if postfix == Some(true) {
            self.code.duplicate(place.operands());
        }
        self.expression(value);
        if postfix == Some(false) {
            self.code.duplicate(place.operands());
        }
        self.put(place);
    }

    fn place(&mut self, variable: &'a Expression) -> Place {
        match &variable.kind {
            ExpressionKind::Local(local) => Place::Local(self.slots[&Variable::Local(*local)]),
            ExpressionKind::Field(access) => self.field_place(access),
            ExpressionKind::Element { array, index } => {
                self.expression(array);
                self.expression(index);
                self.line(variable.span);
                Place::Element(basic(variable.ty))
            }
            ExpressionKind::Sequence(first, second) => {
                self.effect(first);
                self.place(second)
            }
            _ => unreachable!("only a variable is assigned"),
        }
    }

    fn field_place(&mut self, access: &'a FieldAccess) -> Place {
        let (symbol, receiver) = (self.symbols.field(access.field), access.receiver.as_ref());
        match receiver {
            // A constructor's prologue may assign a field of an object that it can do nothing else with.
            Some(&Expression { kind: ExpressionKind::This(class), .. })
                if class == self.class && self.code.header().name == "<init>" =>
            {
                self.code.load_this()
            }
            Some(receiver) => self.expression(receiver),
            None => {}
        }
        Place::Field {
            field: self.field_reference(access.field, access.site),
            is_static: receiver.is_none(),
            host: self.class_with_access(symbol.owner, symbol.flags, receiver),
        }
    }

    fn get(&mut self, place: Place) {
        match place {
            Place::Local(slot) => self.code.load(slot),
            Place::Field { field, is_static: true, host } => self.access(host, Instruction::GetStatic(field)),
            Place::Field { field, is_static: false, host } => self.access(host, Instruction::GetField(field)),
            Place::Element(component) => self.code.emit(Instruction::ArrayLoad(component)),
        }
    }

    fn put(&mut self, place: Place) {
        match place {
            Place::Local(slot) => self.code.store(slot),
            Place::Field { field, is_static: true, host } => self.access(host, Instruction::PutStatic(field)),
            Place::Field { field, is_static: false, host } => self.access(host, Instruction::PutField(field)),
            Place::Element(component) => self.code.emit(Instruction::ArrayStore(component)),
        }
    }
}

/// What an update adds to an int, if `iinc` can add it.
fn small_increment(value: &Expression) -> Option<i16> {
    let ExpressionKind::Arithmetic(operator, left, right) = &value.kind else { return None };
    match (operator, &left.kind, right.constant()?) {
        (Arithmetic::Add, ExpressionKind::Operand, &Constant::Int(amount)) => amount.try_into().ok(),
        (Arithmetic::Sub, ExpressionKind::Operand, &Constant::Int(amount)) => amount.checked_neg()?.try_into().ok(),
        _ => None,
    }
}
