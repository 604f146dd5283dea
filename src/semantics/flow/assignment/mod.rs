//! Definite assignment (JLS 16), and what rests on it: final variables are assigned once, and captured ones are
//! effectively final (JLS 4.12.4).
//!
//! One pass is enough, even for loops. The state at a loop's head could only be spoiled by a variable that is assigned
//! in the loop and may be assigned at its back edge. That assignment is then a second one, which is all we need know.

mod control;

use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::state::State;
use super::walk::Visitor;
use super::{Context, Target};
use crate::classfile::Flags;
use crate::name::Name;
use crate::semantics::tree::*;
use crate::semantics::{ClassId, FieldId, FieldOrigin, LocalId, LocalKind, MethodOrigin};
use crate::source::Span;
use crate::syntax::MethodKind;

/// Gives the locals that are not effectively final.
pub fn check(context: Context, body: &ClassBody) -> FxHashSet<LocalId> {
    let mut pass = Pass {
        context,
        state: State::default(),
        jumps: Vec::new(),
        slots: FxHashMap::default(),
        next_slot: 0,
        first_assignments: Vec::new(),
        functions: Vec::new(),
        depths: FxHashMap::default(),
        open_fields: OpenFields::default(),
        reassigned: FxHashSet::default(),
        captures: Vec::new(),
        classes: FxHashSet::default(),
    };
    pass.class(body);
    pass.check_captures();
    pass.reassigned
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(LocalId),
    Field(FieldId),
}

/// What needs a variable to be effectively final.
#[derive(Clone, Copy)]
enum User {
    Lambda,
    Class,
    Guard,
    Resource,
}

/// The slots of the blank final fields that the code in hand may be first to assign.
#[derive(Clone, Default)]
struct OpenFields {
    class: Option<ClassId>,
    /// Reading one of these needs it to be assigned.
    readable: std::ops::Range<usize>,
    /// False in a lambda, a compact constructor and a method.
    assignable: bool,
}

struct Pass<'a> {
    context: Context<'a>,
    state: State,
    /// The jumps whose targets are still open.
    jumps: Vec<(Target, State)>,
    /// Of locals that a statement declares, and blank final fields. Slots are reused once out of scope.
    slots: FxHashMap<Variable, usize>,
    next_slot: usize,
    /// The reachable assignments to variables that seemed definitely unassigned.
    first_assignments: Vec<(usize, Variable, Span)>,
    /// The lambdas and classes around the code in hand.
    functions: Vec<User>,
    /// How many of them were around each local's declaration.
    depths: FxHashMap<LocalId, usize>,
    open_fields: OpenFields,
    reassigned: FxHashSet<LocalId>,
    captures: Vec<(LocalId, Span, User)>,
    /// Those that have been checked. One in an initialiser may be reached again.
    classes: FxHashSet<ClassId>,
}

/// Classes and functions.
impl Pass<'_> {
    fn class_body(&mut self, body: &ClassBody) {
        if !self.classes.insert(body.class) {
            return;
        }
        let outside = (self.state.clone(), self.next_slot, mem::take(&mut self.open_fields));
        self.functions.push(User::Class);
        let statics = self.open(body, true);
        self.initialise(body, true);
        for (slot, field) in statics {
            self.require_field(slot, field, self.context.symbols.field(field).span, "in a static initializer");
        }
        let (fields, blank) = (self.open(body, false), self.state.clone());
        // The initialisers run after `super(...)`: once here for all the constructors with nothing before that.
        let context = self.context;
        let mut initial = body
            .methods
            .iter()
            .filter(|method| context.delegation(method).is_none())
            .filter_map(MethodBody::constructor_call)
            .peekable();
        if initial.peek().is_none() || initial.any(|(prologue, _)| prologue == 0) {
            self.initialise(body, false);
        }
        let (initialised, open) = (self.state.clone(), mem::take(&mut self.open_fields));
        body.members.iter().for_each(|member| self.class_body(member));
        for method in &body.methods {
            self.state = initialised.clone();
            if self.context.symbols.method(method.method).is_constructor() {
                self.open_fields = open.clone();
                self.constructor(body, method, &fields, &blank);
                self.open_fields = OpenFields::default();
            } else {
                self.function(&method.parameters, |pass| pass.block(&method.block));
            }
        }
        self.functions.pop();
        (self.state, self.next_slot, self.open_fields) = outside;
    }

    /// Starts to track the blank final fields that are static, or those that are not.
    fn open(&mut self, body: &ClassBody, is_static: bool) -> Vec<(usize, FieldId)> {
        let (context, first) = (self.context, self.next_slot);
        let is_blank = |field: &FieldId| {
            let symbol = context.symbols.field(*field);
            let has_value = match &symbol.origin {
                FieldOrigin::Declared(declaration) => declaration.initializer.is_some(),
                origin => !matches!(origin, FieldOrigin::Component(_)),
            };
            symbol.flags.has(Flags::FINAL) && symbol.flags.has(Flags::STATIC) == is_static && !has_value
        };
        let fields = context.symbols.fields(body.class).iter().copied().filter(is_blank);
        let fields = fields.map(|field| (self.declare(Variable::Field(field)), field)).collect();
        self.open_fields = OpenFields { class: Some(body.class), readable: first..self.next_slot, assignable: true };
        fields
    }

    fn initialise(&mut self, body: &ClassBody, is_static: bool) {
        let context = self.context;
        for initialiser in body.initialisers.iter().filter(|&one| context.is_static(one) == is_static) {
            match initialiser {
                Initialiser::Field(_, value) => self.expression(value),
                Initialiser::Block { block, .. } => self.block(block),
            }
        }
    }

    /// `blank` is the state before the initialisers of `class`.
    fn constructor(&mut self, class: &ClassBody, body: &MethodBody, fields: &[(usize, FieldId)], blank: &State) {
        let symbol = self.context.symbols.method(body.method);
        let is_compact = symbol.declaration().is_some_and(|method| method.kind == MethodKind::CompactConstructor);
        self.open_fields.assignable = !is_compact;
        let delegates = self.context.delegation(body).is_some();
        if delegates {
            fields.iter().for_each(|&(slot, _)| self.state.assign(slot));
        }
        let returns = self.function(&body.parameters, |pass| match body.constructor_call() {
            Some((prologue @ 1.., _)) if !delegates => {
                let (before, after) = body.block.statements.split_at(prologue + 1);
                pass.state = blank.clone();
                pass.statements(before);
                pass.initialise(class, false);
                pass.statements(after);
            }
            _ => pass.block(&body.block),
        });
        if is_compact || matches!(symbol.origin, MethodOrigin::CanonicalConstructor) {
            if !returns.is_empty() {
                self.context.error(symbol.span, "a compact constructor cannot have a `return`", None);
            }
            return;
        }
        for (span, state) in [(body.block.end, mem::take(&mut self.state))].into_iter().chain(returns) {
            self.state = state;
            for &(slot, field) in fields {
                let span = if symbol.declaration().is_some() { span } else { self.context.symbols.field(field).span };
                self.require_field(slot, field, span, "in every constructor");
            }
        }
    }

    fn require_field(&self, slot: usize, field: FieldId, span: Span, place: &str) {
        if self.state.may_be_unassigned.contains(slot) {
            let message =
                format!("final field `{}` might not have been initialized", self.name(Variable::Field(field)));
            self.context.error(span, message, Some(&format!("give it a value where it is declared, or {place}")));
        }
    }

    /// Gives the state at each `return`.
    fn function(&mut self, parameters: &[LocalId], body: impl FnOnce(&mut Self)) -> Vec<(Span, State)> {
        let (jumps, assignments) = (self.jumps.len(), self.first_assignments.len());
        parameters.iter().for_each(|&parameter| self.bind(parameter));
        body(self);
        self.first_assignments.truncate(assignments);
        let returns = self.jumps.drain(jumps..);
        returns
            .filter_map(|(target, state)| if let Target::Return(span) = target { Some((span, state)) } else { None })
            .collect()
    }

    fn lambda(&mut self, lambda: &Lambda) {
        let outside = (self.state.clone(), mem::take(&mut self.open_fields.assignable));
        self.functions.push(User::Lambda);
        self.function(&lambda.parameters, |pass| pass.block(&lambda.block));
        self.functions.pop();
        (self.state, self.open_fields.assignable) = outside;
    }
}

/// Variables.
impl Pass<'_> {
    /// Starts to track a variable that has no value yet.
    fn declare(&mut self, variable: Variable) -> usize {
        let slot = self.next_slot;
        self.next_slot += 1;
        self.slots.insert(variable, slot);
        self.state.declare(slot);
        slot
    }

    /// Brings a local into scope. Unless it is also declared, it has a value from the start.
    fn bind(&mut self, local: LocalId) {
        self.depths.insert(local, self.functions.len());
    }

    /// Notes a use of `local`, and says whether it is from within a lambda or class that captures it.
    fn mention(&mut self, local: LocalId, span: Span) -> bool {
        let is_captured = self.depths.get(&local).is_some_and(|&depth| depth < self.functions.len());
        if is_captured {
            self.captures.push((local, span, self.functions[self.functions.len() - 1]));
        }
        is_captured
    }

    /// The slot of the field, if definite assignment has a say in this access.
    fn open_slot(&self, access: &FieldAccess) -> Option<usize> {
        let slot = *self.slots.get(&Variable::Field(access.field))?;
        let is_in_hand = self.open_fields.class == Some(self.context.symbols.field(access.field).owner)
            && self.open_fields.readable.contains(&slot);
        (access.is_simple && is_in_hand).then_some(slot)
    }

    fn read(&mut self, variable: Variable, slot: Option<usize>, span: Span) {
        if let Some(slot) = slot.filter(|&slot| self.state.may_be_unassigned.contains(slot)) {
            let hint =
                matches!(variable, Variable::Local(_)).then_some("give it a value on every path that leads here");
            self.context.error(
                span,
                format!("variable `{}` might not have been initialized", self.name(variable)),
                hint,
            );
            self.state.may_be_unassigned.remove(slot);
        }
    }

    /// Stores into `target`, whose operands have been evaluated.
    fn write(&mut self, target: &Expression) {
        let (variable, slot) = match &target.kind {
            &ExpressionKind::Local(local) => {
                let is_captured = self.mention(local, target.span);
                (Variable::Local(local), self.slots.get(&Variable::Local(local)).copied().filter(|_| !is_captured))
            }
            ExpressionKind::Field(access) => {
                (Variable::Field(access.field), self.open_slot(access).filter(|_| self.open_fields.assignable))
            }
            ExpressionKind::Sequence(_, variable) => return self.write(variable),
            _ => return,
        };
        let Some(slot) = slot else { return self.assigned_again(variable, target.span, None) };
        if self.state.may_be_assigned.contains(slot) {
            let is_sure = !self.state.may_be_unassigned.contains(slot);
            self.assigned_again(variable, target.span, (!is_sure).then_some("might already have been assigned"));
        } else if self.state.may_be_unassigned.contains(slot) {
            self.first_assignments.push((slot, variable, target.span));
        }
        self.state.assign(slot);
    }

    /// An assignment that is not the variable's first, or may not be, for the reason `doubt`.
    fn assigned_again(&mut self, variable: Variable, span: Span, doubt: Option<&str>) {
        let symbols = self.context.symbols;
        let (is_final, noun) = match variable {
            Variable::Field(field) => (symbols.field(field).flags.has(Flags::FINAL), "final field"),
            Variable::Local(local) => {
                self.reassigned.insert(local);
                let noun = match symbols.local(local).kind {
                    LocalKind::Resource => "resource",
                    LocalKind::MultiCatchParameter => "multi-catch parameter",
                    _ => "final variable",
                };
                (symbols.local(local).is_final, noun)
            }
        };
        if is_final {
            let name = self.name(variable);
            let message = match doubt {
                Some(doubt) => format!("{noun} `{name}` {doubt}"),
                None => format!("cannot assign a value to {noun} `{name}`"),
            };
            self.context.error(span, message, None);
        }
    }

    fn check_captures(&self) {
        for &(local, span, user) in &self.captures {
            let symbol = self.context.symbols.local(local);
            if self.reassigned.contains(&local) && !symbol.is_final {
                let user = match user {
                    User::Lambda => "a lambda",
                    User::Class => "an inner class",
                    User::Guard => "a guard",
                    User::Resource => "`try`",
                };
                let message = format!("`{}` is used by {user}, so it must be final or effectively final", symbol.name);
                let hint =
                    "copy it to a variable that is assigned once, or keep changing state in a field or an object";
                self.context.error(span, message, Some(hint));
            }
        }
    }

    fn name(&self, variable: Variable) -> Name {
        match variable {
            Variable::Local(local) => self.context.symbols.local(local).name,
            Variable::Field(field) => self.context.symbols.field(field).name,
        }
    }
}
