//! Loads, stores, atomic updates and barriers: events if they are shared, and otherwise the thread's own business.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::MAX_THREADS;
use super::interpreter::{Break, Interpreted, Interpreter};
use super::rewrites::Part;
use super::taint::{Stamp, Taint};
use super::thread::Stop;
use super::value::{Datum, Object, Role, Value};
use crate::barriers::{Form, fence_kinds};
use crate::check::action::{Action, Index, Kind, Location, Output, Purpose, Reads};
use crate::ir::evaluate::{binary, convert};
use crate::ir::{self, Barrier, Basic, Fence, Mode, Orderings, Place, Update};

/// A variable, and the way in which an instruction accesses it.
#[derive(Clone)]
pub struct Variable {
    pub holder: Arc<Object>,
    pub slot: u32,
    pub mode: Mode,
    /// See [`Action::is_bare`].
    pub is_bare: bool,
    pub form: Form,
    pub purpose: Purpose,
    pub address: Reads,
    pub base: Option<Index>,
    pub output: Option<Output>,
}

impl Variable {
    pub fn plain(holder: Arc<Object>, slot: u32) -> Variable {
        let (mode, form, purpose) = (Mode::Plain, Form::Plain, Purpose::Variable);
        Variable {
            holder,
            slot,
            mode,
            is_bare: false,
            form,
            purpose,
            address: Reads::default(),
            base: None,
            output: None,
        }
    }

    fn describe(&self, action: &mut Action, is_shared: bool) {
        (action.mode, action.form, action.purpose) = (self.mode, self.form, self.purpose);
        action.is_bare = self.is_bare;
        action.location = is_shared.then_some(Location { object: self.holder.id, slot: self.slot });
        (action.holder, action.slot) = (Some(self.holder.clone()), self.slot);
        (action.dependencies.address, action.dependencies.base) = (self.address.clone(), self.base);
    }

    fn narrow(&self, mut value: Value) -> Value {
        if let Some(basic @ (Basic::Boolean | Basic::Byte | Basic::Char | Basic::Short)) =
            self.holder.shape.basic(self.slot)
        {
            value.datum.bits = convert(ir::Kind::Int, basic, value.bits());
        }
        value
    }
}

impl Interpreter<'_> {
    pub fn variable(&self, place: Place, slot: u32, mode: Mode, form: Form) -> Interpreted<Variable> {
        let world = self.machine.world;
        let variable = match place {
            Place::Static(field) => Variable::plain(world.statics(field.class), slot),
            Place::Field(object, _) => self.slot_of(self.get(object), slot)?,
            Place::Offset { base, offset, .. } => self.at_offset(self.get(base), self.get(offset))?,
            Place::Element { array: object, index, .. } => {
                let mut variable = self.slot_of(self.get(object), self.get(index).bits() as u32)?;
                variable.address.add(&self.get(index).reads);
                variable
            }
        };
        Ok(Variable { mode, form, ..variable })
    }

    pub fn slot_of(&self, reference: &Value, slot: u32) -> Interpreted<Variable> {
        let variable = Variable::plain(self.object(reference)?, slot);
        Ok(Variable { address: reference.reads.clone(), base: reference.copied, ..variable })
    }

    pub fn is_shared(&self, variable: &Variable) -> bool {
        !self.machine.is_alone && variable.holder.usage.is_shared(variable.slot, self.machine.round)
    }

    fn initial(&self, variable: &Variable) -> Datum {
        self.machine.initial(&variable.holder, variable.slot).unwrap_or_else(|| self.joined(variable))
    }

    pub fn private_value(&self, variable: &Variable) -> Value {
        let written = self.thread.memory.get(variable.holder.id, variable.slot).cloned();
        // What is reached through a constant depends on the reference as surely as the constant does.
        written.unwrap_or_else(|| Value { copied: variable.base, ..self.initial(variable).into() })
    }

    /// Notes an access to a variable that is not known to be shared. On a CPU, one that is not plain
    /// can order its neighbours, so it is an event all the same.
    fn access_privately(&mut self, variable: &Variable, kind: Kind) -> Interpreted<()> {
        let machine = self.machine;
        if machine.is_alone {
            return Ok(());
        }
        self.thread.tested.add(&variable.address);
        let is_register = machine.is_register(self.thread.number, &variable.holder);
        if !is_register
            && !self.is_scouting()
            && variable.holder.usage.conflicts(variable.slot, self.thread.number, kind != Kind::Read, machine.round)
        {
            machine.outdate();
        }
        let orders = variable.form != Form::Plain || !matches!(variable.mode, Mode::Plain | Mode::Final | Mode::Opaque);
        if orders
            && !matches!(variable.purpose, Purpose::Runtime | Purpose::Contract { .. })
            && machine.codes.target.is_some()
        {
            self.act(kind, |action| variable.describe(action, false))?;
        }
        Ok(())
    }

    /// Whether the thread also has the variable's object from no event. A final field then promises nothing of it.
    fn has_other_path(&self, variable: &Variable) -> bool {
        let is_other = |value: &Value| value.bits() == variable.holder.id && value.copied.is_none();
        let is_exposed = variable.mode == Mode::Plain && variable.base.is_some() && self.machine.codes.target.is_none();
        let mut users = self.thread.frames().filter(|frame| frame.code.is_users).take(2);
        is_exposed && users.any(|frame| frame.values.iter().any(is_other))
    }

    pub fn read(&mut self, variable: &Variable) -> Interpreted<Value> {
        self.note_touch(variable, false);
        if !self.machine.is_alone && variable.holder.usage.was_wrongly_left_out(variable.slot) {
            self.machine.outdate();
        }
        if self.is_shared(variable) {
            let (initial, is_aliased) = (self.initial(variable), self.has_other_path(variable));
            return self.act(Kind::Read, |action| {
                variable.describe(action, true);
                action.dependencies.base.take_if(|_| is_aliased);
                action.initial = initial;
            });
        }
        self.access_privately(variable, Kind::Read)?;
        self.note_private_read(&variable.holder, variable.slot);
        Ok(self.remember(|this| this.private_value(variable)).depending_on(&variable.address))
    }

    /// A write that does not by itself count as a change to the loops that it is in.
    pub fn write(&mut self, variable: &Variable, kind: Kind, value: Value) -> Interpreted<()> {
        self.note_touch(variable, true);
        self.note_left(variable, value.bits());
        let holder = &variable.holder;
        let lasts = holder.usage.birth.is_static || matches!(holder.role, Role::Statics);
        if lasts && variable.purpose == Purpose::Variable {
            self.note_particular();
        }
        if self.is_shared(variable) {
            let (initial, datum) = (self.initial(variable), self.sent(value.datum));
            let is_rewrite = self.part() == Part::Rewrite;
            self.act(kind, |action| {
                action.is_rewrite = is_rewrite;
                variable.describe(action, true);
                action.initial = initial;
                (action.dependencies.data, action.dependencies.copied) = (value.reads, value.copied);
                (action.value, action.output) = (datum, variable.output.clone());
            })?;
        } else {
            self.access_privately(variable, kind)?;
            self.thread.memory.set(variable.holder.id, variable.slot, value.depending_on(&variable.address));
        }
        Ok(())
    }

    pub fn load(&mut self, variable: &Variable) -> Interpreted<Value> {
        let is_wide = matches!(variable.holder.shape.basic(variable.slot), Some(Basic::Long | Basic::Double));
        if !(self.machine.is_java && is_wide && variable.mode.is_plain() && self.is_shared(variable)) {
            return self.read(variable);
        }
        let high = self.read(&Variable { purpose: Purpose::HighHalf, ..variable.clone() })?;
        let low = self.read(&Variable { purpose: Purpose::LowHalf, ..variable.clone() })?;
        let datum = Datum { bits: high.bits() >> 32 << 32 | low.bits() << 32 >> 32, ..low.datum.clone() };
        Ok(Value { datum, ..low }.depending_on(&high.reads))
    }

    /// A class is initialised once, whether it is tested once or a million times.
    pub fn note_particular(&self) {
        let flag = &self.machine.world.depends_on_process;
        if !flag.load(Relaxed) && self.thread.initialising().is_none() && !self.thread.is_in_synchroniser() {
            flag.store(true, Relaxed);
        }
    }

    pub fn store(&mut self, variable: &Variable, value: Value) -> Interpreted<()> {
        let mut value = self.as_stored(&variable.holder, variable.narrow(value));
        if self.is_shared(variable) {
            // Threads that are made at one place seem to share their seeds.
            if self.only_draws(&value) && self.is_drawing_for(&variable.holder) {
                return Ok(());
            }
            if !self.counts_in_vain(&mut value, || self.step_of_store()) {
                self.note_shared_write(variable, &value);
            }
        } else if value.stamp().has_any(Taint::RANDOM) && self.only_draws(&self.private_value(variable)) {
            return Ok(());
        } else if !self.thread.loops.is_empty() {
            let changes = !self.private_value(variable).datum.is_like(&value.datum);
            self.note_private_write(&variable.holder, variable.slot, changes);
        }
        self.write(variable, Kind::Write, value)
    }

    pub fn update(&mut self, variable: &Variable, update: Update) -> Interpreted<Value> {
        let is_weak = matches!(update, Update::CompareAndSet { weak: true, .. }) && variable.form != Form::Full;
        if is_weak && self.is_weak_for_user() && self.fails_spuriously()? {
            return Ok(false.into());
        }
        let operand = self.get(update.operand()).clone();
        let old = self.read(variable)?;
        let (new, result) = match update {
            Update::Exchange(_) => (Some(operand), old.clone()),
            Update::Apply(operator, _) => {
                let kind = variable.holder.shape.basic(variable.slot).map_or(ir::Kind::Int, Basic::kind);
                let datum = Datum::of(binary(operator, kind, old.bits(), operand.bits()).unwrap_or_default());
                let keeps_trend = operator == ir::Arithmetic::Add && operand.stamp() == Stamp::NONE;
                let stamp = if keeps_trend { old.stamp() } else { old.stamp().join(operand.stamp()) };
                let new = Value { datum: Datum { stamp, ..datum }, ..old.clone() };
                (Some(new.depending_on(&operand.reads)), old.clone())
            }
            Update::CompareAndExchange { expected, .. } | Update::CompareAndSet { expected, .. } => {
                let expected = self.get(expected).clone();
                // Whether a variable still holds what was read from it does not depend on what that was.
                if expected.stamp() != old.stamp() && old.datum.object.is_none() {
                    self.branch_on_taint(expected.stamp().join(old.stamp()));
                }
                let succeeds = expected.bits() == old.bits();
                let answer = Value::from(succeeds).depending_on(&old.reads).depending_on(&expected.reads);
                let result = if matches!(update, Update::CompareAndSet { .. }) { answer } else { old.clone() };
                (succeeds.then(|| operand.depending_on(&expected.reads)), result)
            }
        };
        if let Some(new) = new.filter(|_| !self.only_draws(&old)) {
            let mut new = self.as_stored(&variable.holder, variable.narrow(new));
            let step =
                || matches!(update, Update::Apply(ir::Arithmetic::Add, _)).then(|| self.get(update.operand()).int());
            // Writing back what was read changes nothing, so a test-and-set that finds the lock taken is a wait.
            if new.datum.bits != old.datum.bits && !(self.is_shared(variable) && self.counts_in_vain(&mut new, step)) {
                self.note_shared_write(variable, &new);
            }
            self.write(variable, Kind::UpdateWrite, new)?;
        }
        Ok(result)
    }

    /// The library repeats its own weak updates until they succeed, so nothing comes of their failing.
    fn is_weak_for_user(&self) -> bool {
        self.thread.top.code.is_users
            || self.thread.platform_call().is_some_and(|called| called.name.starts_with("weakCompareAndSet"))
    }

    fn fails_spuriously(&mut self) -> Interpreted<bool> {
        self.spuriously(Purpose::Variable)
    }

    /// Whether a wait ends for no reason.
    pub fn happens_spuriously(&mut self) -> Interpreted<bool> {
        self.spuriously(Purpose::Runtime)
    }

    /// Tries both answers. That takes a search, so it ends a program's set-up.
    fn spuriously(&mut self, purpose: Purpose) -> Interpreted<bool> {
        if self.machine.is_alone {
            let can_branch = usize::from(self.thread.number) < MAX_THREADS;
            return if can_branch { Err(Break::Stop(Stop::Forks)) } else { Ok(false) };
        }
        let happens = self.act(Kind::Spurious, |action| action.purpose = purpose)?.bits() != 0;
        if happens {
            self.note_spurious();
        }
        Ok(happens)
    }

    /// A model of the language sees the fence. A CPU sees the barrier that was placed for it.
    pub fn fence(&mut self, fence: Fence) -> Interpreted<()> {
        if self.machine.codes.target.is_some() {
            return Ok(());
        }
        let (kinds, function) = (fence_kinds(fence), &self.thread.top.code.function);
        // The JDK's own classes use such a fence in a constructor to give other fields a final field's guarantee.
        if kinds.contains(Orderings::STORE_STORE) && function.method().name == "<init>" {
            self.freeze(self.object(self.get(function[ir::Block::ENTRY].params[0]))?, Mode::Plain)?;
        }
        if self.machine.world.trial.is_some() && !self.machine.is_alone && self.fenced.contains(kinds) {
            self.note_passed();
        }
        self.order(kinds, Purpose::Variable)
    }

    fn note_passed(&mut self) {
        let point = ir::Point { method: self.thread.top.code.function.method(), bci: self.thread.top.site().bci };
        let passed = self.thread.passed.get_or_insert_default();
        if !passed.contains(&point) {
            Arc::make_mut(passed).push(point);
        }
    }

    pub fn barrier(&mut self, barrier: &Barrier) -> Interpreted<()> {
        let instruction = self.machine.codes.target.and_then(|target| target.instruction(barrier));
        instruction.map_or(Ok(()), |instruction| self.order(instruction.orders, Purpose::Variable))
    }

    pub fn order(&mut self, kinds: Orderings, purpose: Purpose) -> Interpreted<()> {
        // Straight after as strong a barrier, one orders nothing new.
        if !self.machine.is_alone && !self.fenced.contains(kinds) {
            self.act(Kind::Barrier(kinds), |action| action.purpose = purpose)?;
        }
        Ok(())
    }

    /// Protects the final fields that the current constructor's class declares or, with any other mode, all fields.
    pub fn freeze(&mut self, object: Arc<Object>, mode: Mode) -> Interpreted<()> {
        let is_shared = |slot| self.is_shared(&Variable::plain(object.clone(), slot as u32));
        if self.machine.codes.target.is_none() && (0..object.shape.fields.len()).any(is_shared) {
            let class = self.machine.world.mirror_of_class(self.thread.top.code.function.method().class);
            self.act(Kind::Freeze, |action| {
                (action.holder, action.mode, action.initial) = (Some(object), mode, class.into())
            })?;
        }
        Ok(())
    }
}
