//! Runs a thread's IR up to its next event.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::Machine;
use super::code::Code;
use super::script::SUPPORT;
use super::sharing::Birth;
use super::synchronise::Shown;
use super::taint::Stamp;
use super::thread::{Frame, Pace, Stop, Thread};
use super::value::{Datum, Object, Role, Shape, Value};
use crate::barriers::Form;
use crate::check::action::{Action, Index, Kind, Reads};
use crate::check::{Limit, LimitKind};
use crate::ir::evaluate::evaluate;
use crate::ir::{
    self, Arithmetic, Barrier, Check, Constant, Dispatch, Edge, Function, MethodRef, Op, Place, Terminator,
};
use crate::name::{Name, name};
use crate::program::Trust;

/// A language's model needs dependencies only for load buffering, which the explorer alone looks for. Without a
/// limit, a running sum would make a long execution take quadratic time.
const MOST_DEPENDENCIES: usize = 8;
/// In instructions with no event between them.
const LONG_RUN: u64 = 4096;
const MAX_DEPTH: usize = 10_000;
const MAX_ARRAY_LENGTH: u32 = 1 << 24;
const MAX_PRIVATE_SLOTS: usize = 1 << 23;

/// Why an instruction did not end in the ordinary way.
pub enum Break {
    /// It makes this event, and runs again when the search has placed it.
    Act(Box<Action>),
    Stop(Stop),
    /// It has pushed a frame, or gone to a handler.
    Jumped,
}

pub type Interpreted<T> = Result<T, Break>;

pub struct Interpreter<'a> {
    pub machine: &'a Machine<'a>,
    pub thread: Box<Thread>,
    /// How many of the thread's `answers` the current instruction has had in this run of it.
    pub answered: usize,
    /// How many of those were events.
    pub acted: Index,
    /// What the instruction has ordered since its last access, or since `Thread::fenced` if it made none.
    pub fenced: ir::Orderings,
    /// Whether the current native was given what is left of a limit of a second or more.
    pub has_distant_limit: bool,
    /// How many instructions it has run since the thread's last event.
    count: u64,
}

impl<'a> Interpreter<'a> {
    /// Gives the thread back with the action that it is at, or with why it stopped.
    pub fn run(machine: &'a Machine<'a>, thread: Box<Thread>) -> (Box<Thread>, Result<Box<Action>, Stop>) {
        let fenced = thread.fenced;
        let mut interpreter =
            Interpreter { machine, fenced, thread, answered: 0, acted: 0, has_distant_limit: false, count: 0 };
        let mut code = interpreter.thread.top.code.clone();
        loop {
            if !Arc::ptr_eq(&code, &interpreter.thread.top.code) {
                code = interpreter.thread.top.code.clone();
            }
            let objects_made = interpreter.thread.objects_made;
            interpreter.count += 1;
            let step = if interpreter.count.is_multiple_of(LONG_RUN) { interpreter.check_limits() } else { Ok(()) };
            match step.and_then(|()| interpreter.step(&code)) {
                Ok(()) | Err(Break::Jumped) => interpreter.settle(),
                Err(Break::Act(action)) => {
                    interpreter.thread.objects_made = objects_made;
                    if interpreter.thread.pace == Pace::Matched {
                        interpreter.thread.forget_loops();
                    }
                    return (interpreter.thread, Ok(action));
                }
                Err(Break::Stop(stop)) => return (interpreter.thread, Err(stop)),
            }
        }
    }

    fn check_limits(&self) -> Interpreted<()> {
        let machine = self.machine;
        // It may be waiting for a variable that is not yet known to be shared, so the others get a turn.
        let has_run_too_long = !machine.is_alone && self.count >= machine.patience;
        if has_run_too_long {
            machine.world.patience.store(machine.patience.saturating_mul(4), Relaxed);
            machine.outdate();
        }
        if has_run_too_long || machine.should_stop() {
            return Err(Break::Stop(Stop::Outdated));
        }
        self.check_memory()
    }

    pub fn check_memory(&self) -> Interpreted<()> {
        if self.thread.memory.size() > MAX_PRIVATE_SLOTS {
            return self.cut(LimitKind::Size, format!("a thread has written more than {MAX_PRIVATE_SLOTS} variables"));
        }
        Ok(())
    }

    /// Ends an instruction: it will not run again.
    pub fn settle(&mut self) {
        if self.answered != 0 {
            self.thread.answers.clear();
            self.thread.summary = None;
            self.thread.events += self.acted;
            self.thread.fenced = self.fenced;
            (self.answered, self.acted) = (0, 0);
            if !self.thread.time.is_looking {
                self.end_wait();
            }
        }
    }

    fn step(&mut self, code: &Code) -> Interpreted<()> {
        if self.thread.shown == Shown::Woken {
            return self.show(Shown::Runnable);
        }
        let Some(id) = self.thread.top.instruction() else {
            return self.terminate(&code.function[self.thread.top.block].end);
        };
        let mut value = self.execute(code, id)?;
        self.thread.steps += u64::from(!matches!(code.function[id].op, Op::Barrier(_)));
        if self.thread.pace != Pace::Explored && self.machine.codes.target.is_none() {
            value.reads.keep_latest(MOST_DEPENDENCIES);
        }
        self.complete(value);
        Ok(())
    }

    /// Gives the current instruction its value, and moves past it.
    fn complete(&mut self, value: Value) {
        let top = &mut self.thread.top;
        if let Some(id) = top.instruction() {
            top.values[id.as_u32() as usize] = value;
        }
        top.next += 1;
    }

    pub fn get(&self, id: ir::Value) -> &Value {
        &self.thread.top.values[id.as_u32() as usize]
    }

    /// Verified code checks for null first, so only damaged code is cut here.
    pub fn object(&self, value: &Value) -> Interpreted<Arc<Object>> {
        value.datum.object.clone().map_or_else(
            || self.cut(LimitKind::Unsupported, "an instruction is given null where it needs an object"),
            Ok,
        )
    }

    pub fn cut<T>(&self, kind: LimitKind, cause: impl Into<String>) -> Interpreted<T> {
        Err(Break::Stop(Stop::Cut { limit: Limit::new(kind, cause), origin: self.thread.origin() }))
    }

    fn execute(&mut self, code: &Code, id: ir::Value) -> Interpreted<Value> {
        let (world, op) = (self.machine.world, &code.function[id].op);
        let nothing = |()| Value::default();
        let about = |this: &Self, id: ir::Value, answer: &dyn Fn(&Object) -> Value| {
            let value = this.get(id);
            value.datum.object.as_deref().map(answer).unwrap_or_default().depending_on(&value.reads)
        };
        let form = || self.machine.codes.target.map_or(Form::Plain, |target| target.form(op));
        Ok(match *op {
            Op::Const(Constant::String(ref text)) => world.literal(text).into(),
            Op::Const(Constant::Class(class)) => world.mirror_of_class(class).into(),
            Op::Const(ref constant) => constant.bits().unwrap_or_default().into(),
            Op::Select { condition, then, otherwise } => {
                let condition = self.get(condition);
                let chosen = self.get(if condition.bits() != 0 { then } else { otherwise }).clone();
                chosen.depending_on(&condition.reads).tainted_by(condition.stamp())
            }
            Op::Unary(..) | Op::Binary(..) | Op::Convert(..) | Op::Compare(..) | Op::Pure(..) => {
                self.compute(&code.function, op)
            }
            Op::Check(check) => self.check(check).map(nothing)?,
            Op::ArrayLength(array) => {
                about(self, array, &|array| u64::from(array.length).into()).tainted_by(self.get(array).stamp())
            }
            Op::ClassOf(object) => about(self, object, &|object| world.mirror_of_class(object.shape.name).into()),
            Op::InstanceOf(object, class) => about(self, object, &|object| self.is_instance(object, class).into()),
            Op::IsExactly(object, class) => about(self, object, &|object| (object.shape.name == class).into()),
            Op::New(class) => self.allocate(world.classes.shape(class, false), 0)?.into(),
            Op::NewArray(class, length) => self.new_array(class, &self.get(length).clone())?,
            Op::InitClass(class) | Op::AwaitClass(class) => self.initialise(class).map(nothing)?,
            Op::Load(..) | Op::Store(..) | Op::Update(..) if self.straddles(op)? => {
                self.access_in_pieces(op, form())?
            }
            Op::Load(place, mode) => {
                let form = form();
                let value = self.load(&self.variable(place, code.slots[id], mode, form)?)?;
                // What is looked up in a table, or is part of a value, is as tainted as the way to it.
                match place {
                    Place::Element { index, .. } => value.tainted_by(self.get(index).stamp()),
                    Place::Field(object, _) if mode == ir::Mode::Final => value.tainted_by(self.get(object).stamp()),
                    _ => value,
                }
            }
            Op::Store(place, value, mode) => {
                let (form, value) = (form(), self.get(value).clone());
                self.store(&self.variable(place, code.slots[id], mode, form)?, value).map(nothing)?
            }
            Op::Update(place, update, mode) => {
                let form = form();
                self.update(&self.variable(place, code.slots[id], mode, form)?, update)?
            }
            Op::Fence(fence) => self.fence(fence).map(nothing)?,
            Op::Barrier(ref barrier) => self.barrier(barrier).map(nothing)?,
            Op::Freeze(object) => self.freeze(self.object(self.get(object))?, ir::Mode::Final).map(nothing)?,
            Op::Lock(object) => self.enter_monitor(&self.get(object).clone()).map(nothing)?,
            Op::Unlock(object) => self.exit_monitor(&self.get(object).clone()).map(nothing)?,
            Op::Call(dispatch, method, ref arguments) => {
                let arguments = arguments.iter().map(|&argument| self.get(argument).clone()).collect();
                self.invoke(dispatch, method, arguments)?
            }
            Op::Caught => std::mem::take(&mut self.thread.caught),
            Op::SpinWait | Op::Param => Value::default(),
        })
    }

    fn compute(&mut self, function: &Function, op: &Op) -> Value {
        let reads = std::cell::RefCell::new(Reads::default());
        let stamp = std::cell::Cell::new(Stamp::NONE);
        let bits = evaluate(function, op, |operand| {
            if self.get(operand).stamp() != Stamp::NONE {
                stamp.set(stamp.get().join(self.get(operand).stamp()));
            }
            reads.borrow_mut().add(&self.get(operand).reads);
            Some(self.get(operand).bits())
        });
        let copied = match *op {
            Op::Binary(Arithmetic::Add | Arithmetic::Sub | Arithmetic::Xor, left, right) => {
                let survives = |one, other| self.get(one).copied.filter(|&read| !self.get(other).reads.contains(read));
                survives(left, right).or(survives(right, left))
            }
            _ => None,
        };
        let stamp = if stamp.get() == Stamp::NONE { Stamp::NONE } else { self.stamp_of(function, op, stamp.get()) };
        Value { datum: Datum { stamp, ..Datum::of(bits.unwrap_or_default()) }, reads: reads.into_inner(), copied }
    }

    /// What the thread does next depends on this value.
    pub fn test(&mut self, value: &Value) {
        self.thread.tested.add(&value.reads);
    }

    pub fn is_instance(&self, object: &Object, class: Name) -> bool {
        self.machine.world.classes.program().is_subtype(object.shape.name, class)
    }

    fn check(&mut self, check: Check) -> Interpreted<()> {
        let operands: SmallVec<[Value; 2]> =
            Op::Check(check).operands().iter().map(|&id| self.get(id).clone()).collect();
        operands.iter().for_each(|operand| self.test(operand));
        let (first, last) = (&operands[0], &operands[operands.len() - 1]);
        if first.stamp() != Stamp::NONE && first.datum.object.is_none() {
            self.branch_on_taint(first.stamp());
        }
        let is_not = |class: Name| last.datum.object.as_ref().is_some_and(|object| !self.is_instance(object, class));
        let component = || crate::classfile::descriptor::class_of(&first.datum.object.as_ref()?.shape.name[1..]);
        match check {
            Check::NotNull(_) if first.bits() == 0 => {
                let top = &self.thread.top;
                let message =
                    self.machine.world.classes.program().describe_null(top.code.function.method(), top.site().bci);
                let message = message.map(|text| self.machine.world.literal(&text.as_str().into()).into());
                self.raise("nullPointer", "Ljava/lang/String;", &[message.unwrap_or_default()])
            }
            Check::Bounds { .. } if first.bits() >= last.bits() => self.raise("indexOutOfBounds", "II", &operands),
            Check::NonZero(_) if first.bits() == 0 => self.raise("divisionByZero", "", &[]),
            Check::NotNegative(_) if first.int() < 0 => self.raise("negativeArraySize", "I", &operands),
            Check::Cast(_, class) if is_not(class) => {
                let arguments = [first.clone(), self.machine.world.mirror_of_class(class).into()];
                self.raise("classCast", "Ljava/lang/Object;Ljava/lang/Class;", &arguments)
            }
            Check::ArrayStore { .. } if component().is_some_and(is_not) => {
                self.raise("arrayStore", "Ljava/lang/Object;", &operands[1..])
            }
            _ => Ok(()),
        }
    }

    pub fn next_object_id(&self) -> u64 {
        (u64::from(self.thread.number) + 1) << 32 | u64::from(self.thread.objects_made)
    }

    pub fn allocate(&mut self, shape: Arc<Shape>, length: u32) -> Interpreted<Arc<Object>> {
        if length > MAX_ARRAY_LENGTH {
            return self.cut(LimitKind::Size, format!("an array has more than {MAX_ARRAY_LENGTH} elements"));
        }
        if shape.has_finaliser {
            self.leave_unexplored("it makes an object with a finalize method, which a JVM runs on a thread of its own");
        }
        let initialising = || self.thread.initialising().map(|class| (class, self.machine.world.classes.trust(class)));
        let birth = || {
            Birth::new(
                self.thread.origin(),
                initialising(),
                self.machine.early.is_some(),
                self.thread.top.code.is_users,
            )
        };
        let usage = self.machine.world.usage(&shape, self.context(), birth);
        let id = self.next_object_id();
        self.thread.objects_made += 1;
        Ok(Arc::new(Object { id, shape, length, usage, role: Role::Ordinary, initial: Box::default() }))
    }

    pub fn new_array(&mut self, class: Name, length: &Value) -> Interpreted<Value> {
        let array = self.allocate(self.machine.world.classes.shape(class, false), length.bits() as u32)?;
        Ok(Value::from(array).depending_on(&length.reads).tainted_by(length.stamp()))
    }

    /// A hash of the thread and its stack.
    pub fn context(&self) -> u64 {
        self.thread.place()
    }

    fn invoke(&mut self, dispatch: Dispatch, method: MethodRef, arguments: SmallVec<[Value; 4]>) -> Interpreted<Value> {
        if matches!(dispatch, Dispatch::Static | Dispatch::Direct) {
            return self.call(method, &arguments);
        }
        let receiver = self.object(&arguments[0])?;
        match self.machine.world.classes.select(receiver.shape.name, method) {
            Some(selected) => self.call(selected, &arguments),
            None if self.machine.world.classes.program().trust(receiver.shape.name) == Trust::Platform => {
                self.cut(LimitKind::Unsupported, format!("jfence's kernel lacks {method}"))
            }
            None => {
                let name = self.machine.world.literal(&method.to_string().as_str().into());
                self.raise("abstractMethod", "Ljava/lang/String;", &[name.into()])
            }
        }
    }

    /// Runs a native method, or enters any other.
    pub fn call(&mut self, method: MethodRef, arguments: &[Value]) -> Interpreted<Value> {
        // The library's account of a missing class or member is no exception of the program's.
        let is_missing = method.name == name!("missing") || (method.name == name!("absent") && !self.expects_absence());
        if is_missing && method.class == SUPPORT {
            let explanation = self.text(&arguments[0])?;
            return self.cut(LimitKind::Unsupported, explanation);
        }
        if method.name == name!("addShutdownHook")
            && method.class == "java/lang/Runtime"
            && self.thread.top.code.is_users
        {
            self.leave_unexplored("shutdown hooks are not explored");
        }
        let code = match self.machine.codes.get(method) {
            Ok(Some(code)) => code,
            Ok(None) => return self.native(method, arguments),
            Err(Limit { kind, cause }) => return self.cut(kind, cause),
        };
        self.note_call(&code, arguments)?;
        self.note_handled(&code, arguments);
        if self.thread.top.code.is_users && !code.is_users {
            self.note_arguments(method, arguments);
        }
        if self.thread.callers.len() == MAX_DEPTH {
            return self.cut(LimitKind::Size, format!("calls are nested more than {MAX_DEPTH} deep"));
        }
        let callee =
            Frame { entered: self.next_event(), ..Frame::new(code, arguments.iter().cloned(), self.context()) };
        let caller = std::mem::replace(&mut self.thread.top, callee);
        self.thread.callers.push(Arc::new(caller));
        Err(Break::Jumped)
    }

    /// Throws what a method of `Support` makes.
    pub fn raise<T>(&mut self, maker: &str, parameters: &str, arguments: &[Value]) -> Interpreted<T> {
        self.fence_exception()?;
        let made =
            self.call(MethodRef::new(SUPPORT, maker, &format!("({parameters})Ljava/lang/Throwable;")), arguments);
        self.thread.top.makes_exception = matches!(made, Err(Break::Jumped));
        made.and_then(|_| self.cut(LimitKind::Unsupported, format!("the library cannot make the exception {maker}")))
    }

    fn fence_exception(&mut self) -> Interpreted<()> {
        if self.machine.codes.strategy.fences_exceptions() { self.barrier(&Barrier::FULL) } else { Ok(()) }
    }

    fn terminate(&mut self, end: &Terminator) -> Interpreted<()> {
        match end {
            Terminator::Jump(edge) | Terminator::Try { normal: edge, .. } => self.jump(edge),
            Terminator::Branch { condition, then, otherwise } => {
                let holds = self.branch_on(*condition) != 0;
                self.jump(if holds { then } else { otherwise })
            }
            Terminator::Switch { value, cases, default } => {
                let value = self.branch_on(*value);
                self.jump(cases.binary_search_by_key(&value, |case| case.0).map_or(default, |case| &cases[case].1))
            }
            Terminator::Return(value) => {
                let value =
                    value.map(|value| self.get(value).clone().tainted_by(self.thread.top.taint)).unwrap_or_default();
                let is_exception = self.thread.top.makes_exception;
                let class = self.thread.top.code.function.method().class;
                self.thread.note_return(&value.datum);
                self.pop_frame().ok_or_else(|| Break::Stop(Stop::Returned(value.clone())))?;
                if is_exception {
                    return self.unwind(value);
                }
                self.note_result(class, &value);
                self.complete(value);
                Ok(())
            }
            Terminator::Throw(thrown) => {
                self.fence_exception()?;
                self.unwind(self.get(*thrown).clone())
            }
            Terminator::Unreachable => self.cut(LimitKind::Unsupported, "control reaches code that cannot run"),
        }
    }

    fn branch_on(&mut self, id: ir::Value) -> i32 {
        let value = self.get(id).clone();
        if !value.reads.is_empty() {
            self.test(&value);
            self.note_racing_branch();
        }
        if value.stamp() != Stamp::NONE {
            self.branch_on_taint(value.stamp());
        }
        value.int()
    }

    fn jump(&mut self, edge: &Edge) -> Interpreted<()> {
        let arguments: SmallVec<[Value; 4]> = edge.args.iter().map(|&argument| self.get(argument).clone()).collect();
        let top = &mut self.thread.top;
        for (parameter, argument) in top.code.function[edge.target].params.iter().zip(arguments) {
            top.values[parameter.as_u32() as usize] = argument;
        }
        let latches = &top.code.latches[edge.target];
        let again = (!latches.is_empty()).then(|| latches.contains(&top.block));
        let from = std::mem::replace(&mut top.block, edge.target);
        top.next = 0;
        if again == Some(true) && top.taint != Stamp::NONE {
            self.note_repeat_on_taint();
        }
        if again == Some(true) && self.thread.pace == Pace::Sampled {
            self.thread.note_round(from);
        }
        again.filter(|&again| self.watches_loop(again)).map_or(Ok(()), |again| self.visit_header(again))
    }

    /// A search that matches states sees for itself that a loop repeats, unless the loop makes no events. And of
    /// a long computation, a few iterations now and then are enough to look at.
    fn watches_loop(&self, again: bool) -> bool {
        match self.count < LONG_RUN {
            true => self.thread.pace != Pace::Matched,
            false => !again || self.count / LONG_RUN % 8 == 1,
        }
    }

    fn pop_frame(&mut self) -> Option<()> {
        self.thread.top = Arc::unwrap_or_clone(self.thread.callers.pop()?);
        self.thread.time.return_to(self.thread.callers.len());
        self.leave_loops();
        Some(())
    }

    /// The current instruction or terminator throws.
    fn unwind(&mut self, thrown: Value) -> Interpreted<()> {
        self.settle();
        loop {
            let (top, code) = (&self.thread.top, self.thread.top.code.clone());
            let block = &code.function[top.block];
            if let Terminator::Try { catch, .. } = &block.end
                && top.next + 1 == block.body.len()
            {
                self.note_caught(&thrown);
                self.thread.caught = thrown;
                return self.jump(catch);
            }
            self.pop_frame().ok_or(Break::Stop(Stop::Threw))?;
        }
    }

    /// Makes an event, or if this instruction has made it already, gives what the search answered.
    pub fn act(&mut self, kind: Kind, describe: impl FnOnce(&mut Action)) -> Interpreted<Value> {
        let index = self.next_event();
        if let Some(answer) = self.thread.answers.get(self.answered) {
            (self.answered, self.acted) = (self.answered + 1, self.acted + 1);
            self.fenced = match kind {
                Kind::Barrier(kinds) => kinds,
                _ => ir::Orderings::NONE,
            };
            let is_read = kind == Kind::Read;
            let reads = is_read.then_some(index).into_iter().collect();
            let datum = self.received(answer.datum.clone());
            return Ok(Value { datum, reads, copied: is_read.then_some(index) });
        }
        if index >= super::MAX_EVENTS && kind != Kind::UpdateWrite {
            return self.cut(
                LimitKind::Size,
                format!("a thread makes more than {} shared accesses and barriers", super::MAX_EVENTS),
            );
        }
        let (origin, bci) = self.thread.origin_and_bci();
        let mut action = Box::new(Action { bci, passed: self.thread.passed.take(), ..Action::new(kind, origin) });
        action.dependencies.control = std::mem::take(&mut self.thread.tested);
        action.instruction = self.thread.steps;
        describe(&mut action);
        self.settle_trust(&mut action);
        Err(Break::Act(action))
    }

    pub fn next_event(&self) -> Index {
        self.thread.events + self.acted
    }

    /// Says that the rest of this instruction depends on what it has been told so far only through this number.
    pub fn summarise(&mut self, summary: u64) {
        self.thread.summary = Some((self.answered, summary));
    }

    /// Does something when this instruction first runs this far.
    pub fn once(&mut self, work: impl FnOnce(&mut Self)) {
        self.remember(|this| {
            work(this);
            Value::default()
        });
    }

    /// Gives what `look` gave when this instruction first ran this far.
    pub fn remember(&mut self, look: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.answered == self.thread.answers.len() {
            let value = look(self);
            self.thread.answers.push(value);
        }
        self.answered += 1;
        self.thread.answers[self.answered - 1].clone()
    }
}
