//! The code that a JVM or a test harness runs around a program, written as IR.

use crate::classfile::descriptor;
use crate::harness::structure::{Move, TURNS};
use crate::harness::{Argument, Main, Test, TestMethod};
use crate::ir::{
    Basic, Block, Condition, Constant, Dispatch, Edge, Function, Kind, MethodRef, Mode, Op, Place, Site, Terminator,
    Value,
};
use crate::name::{Name, name};
use crate::program::Program;
use crate::program::native::{InScript, Native, OnProcess};

/// The class of the scripts that stand for no method.
const SCRIPTS: &str = "jfence/check/Natives";
const THREAD: &str = "java/lang/Thread";
pub const SUPPORT: &str = "jfence/internal/Support";

/// The method that initialises a class, once a thread has claimed that job (JVMS 5.5, steps 7 to 12).
pub fn initialiser(class: Name) -> MethodRef {
    MethodRef { class, name: name!("<initialise>"), descriptor: name!("()V") }
}

/// Makes the object for the thread that runs `main`.
pub fn first_thread() -> MethodRef {
    MethodRef::new(SCRIPTS, "<first thread>", "()Ljava/lang/Thread;")
}

/// Takes the thread's object.
pub fn thread_body() -> MethodRef {
    MethodRef::new(SCRIPTS, "<thread>", "(Ljava/lang/Thread;)V")
}

/// The script for one of the methods above, or for one of the library that the checker does otherwise.
pub fn standing_for(method: MethodRef, program: &Program) -> Option<Function> {
    let mut script = Script::new(
        method,
        descriptor::parameters(&method.descriptor).count() + usize::from(method.class == "java/lang/ThreadGroup"),
    );
    Some(match (method.class.as_str(), method.name.as_str()) {
        (_, "<initialise>") => script.initialise(method.class, program),
        (SCRIPTS, "<first thread>") => {
            let thread = script.call(Dispatch::Static, MethodRef::new(SUPPORT, "mainThread", &method.descriptor), &[]);
            script.native(InScript::Adopt, "(Ljava/lang/Thread;)V", &[thread]);
            script.end(Terminator::Return(Some(thread)))
        }
        (SCRIPTS, "<thread>") => {
            script.native(InScript::Begin, "()V", &[]);
            script.run_thread(|script| {
                script.call(Dispatch::Direct, MethodRef::new(THREAD, "enter", "()V"), &[script.parameter(0)]);
            })
        }
        ("java/lang/ThreadGroup", "uncaughtException") => script.uncaught(),
        _ => return None,
    })
}

pub fn main(&Main { method: main, ends_program, .. }: &Main) -> Function {
    Script { ends_program, ..Script::unnamed(0) }.run_thread(|script| {
        script.op(Op::InitClass(main.class), None);
        let none = script.constant(Constant::Int(0));
        let arguments = script.op(Op::NewArray(name!("[Ljava/lang/String;"), none), Some(Kind::Reference));
        script.call(Dispatch::Static, main, &[arguments]);
    })
}

pub fn idle() -> Function {
    Script::unnamed(0).end(Terminator::Return(None))
}

/// Initialises a class, and returns a new object of it if `makes_one`. What it throws is a failure.
pub fn prepare(class: Name, makes_one: bool) -> Function {
    let mut script = Script::unnamed(0);
    let handler = script.catch();
    script.op(Op::InitClass(class), None);
    let object = makes_one.then(|| {
        let object = script.op(Op::New(class), Some(Kind::Reference));
        script.call(Dispatch::Direct, MethodRef { class, name: name!("<init>"), descriptor: name!("()V") }, &[object]);
        object
    });
    script.close(Terminator::Return(object));
    let thrown = script.enter_handler(handler);
    script.fail(thrown);
    script.end(Terminator::Return(None))
}

/// Returns what a static method does. What it throws is a failure.
pub fn make(maker: MethodRef) -> Function {
    let mut script = Script::unnamed(0);
    let handler = script.catch();
    let object = script.call(Dispatch::Static, maker, &[]);
    script.close(Terminator::Return(Some(object)));
    let thrown = script.enter_handler(handler);
    script.fail(thrown);
    script.end(Terminator::Return(None))
}

/// A racing thread of a scenario. It takes what an actor does.
pub fn caller(thread: usize, moves: &[Move]) -> Function {
    Script::unnamed(4).run_thread(|script| script.moves(thread, moves))
}

/// Takes the test's object, the state, the result and the first actor's thread. The next takes the first three.
pub fn actor(step: &TestMethod) -> Function {
    Script::unnamed(4).run_thread(|script| script.step(step))
}

/// Waits for the actors, runs the arbiter, and reports each field of the result.
pub fn observer(test: &Test) -> Function {
    Script::unnamed(3).run_thread(|script| {
        for actor in 0..test.racers() {
            let number = script.constant(Constant::Int(actor as i32));
            script.native(InScript::AwaitActor, "(I)V", &[number]);
        }
        if let Some(calls) = &test.calls {
            return script.moves(test.racers(), &calls.strands[test.racers()]);
        }
        test.arbiter.iter().for_each(|arbiter| script.step(arbiter));
        if test.has_own_text {
            let text_of = MethodRef::new("java/lang/String", "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
            let text = script.call(Dispatch::Static, text_of, &[script.parameter(2)]);
            return script.native(InScript::Result, "(Ljava/lang/String;)V", &[text]);
        }
        for &field in &test.result_fields {
            let basic = field.basic();
            let value = script.op(Op::Load(Place::Field(script.parameter(2), field), Mode::Plain), Some(basic.kind()));
            if matches!(basic, Basic::Float | Basic::Double | Basic::Reference) {
                let signature = format!("({})Ljava/lang/String;", basic.descriptor());
                let text =
                    script.call(Dispatch::Static, MethodRef::new("java/lang/String", "valueOf", &signature), &[value]);
                script.native(InScript::Result, "(Ljava/lang/String;)V", &[text]);
            } else {
                script.native(InScript::Result, &format!("({})V", field.descriptor), &[value]);
            }
        }
    })
}

struct Script {
    function: Function,
    block: Block,
    handler: Option<Block>,
    ends_program: bool,
}

impl Script {
    /// Every parameter is a reference.
    fn new(method: MethodRef, parameters: usize) -> Script {
        let function = Function::new(method, vec![Kind::Reference; parameters], None);
        Script { function, block: Block::ENTRY, handler: None, ends_program: false }
    }

    fn unnamed(parameters: usize) -> Script {
        Script::new(MethodRef::new(SCRIPTS, "<script>", "()V"), parameters)
    }

    fn run_thread(mut self, body: impl FnOnce(&mut Script)) -> Function {
        let handler = self.catch();
        body(&mut self);
        let last = self.function.add_block(Site::START);
        self.close(Terminator::Jump(Edge::to(last)));
        let thrown = self.enter_handler(handler);
        self.fail(thrown);
        self.close(Terminator::Jump(Edge::to(last)));
        self.block = last;
        if self.ends_program {
            let status = self.constant(Constant::Int(0));
            self.call(Dispatch::Static, Native::Process(OnProcess::Exit).method("(I)V"), &[status]);
        }
        self.native(InScript::End, "()V", &[]);
        self.end(Terminator::Return(None))
    }

    fn initialise(mut self, class: Name, program: &Program) -> Function {
        let mirror = self.constant(Constant::Class(class));
        let handler = self.catch();
        for earlier in program.initialised_before(class).into_iter().filter(|&name| program.needs_initialising(name)) {
            self.op(Op::InitClass(earlier), None);
        }
        if let Some(method) = program.class(class).and_then(|found| Some(found.initialiser()?.reference(class))) {
            self.call(Dispatch::Static, method, &[]);
        }
        self.native(InScript::Initialised, "(Ljava/lang/Class;)V", &[mirror]);
        self.close(Terminator::Return(None));
        let thrown = self.enter_handler(handler);
        self.native(InScript::Erroneous, "(Ljava/lang/Class;)V", &[mirror]);
        let wrap = MethodRef::new(SUPPORT, "initialiserFailed", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;");
        let wrapped = self.call(Dispatch::Static, wrap, &[thrown]);
        self.end(Terminator::Throw(wrapped))
    }

    /// Passes an exception to the program's default handler. With none, it is a failure.
    fn uncaught(mut self) -> Function {
        const HANDLER: &str = "java/lang/Thread$UncaughtExceptionHandler";
        let (thread, thrown) = (self.parameter(1), self.parameter(2));
        let getter = MethodRef::new(THREAD, "getDefaultUncaughtExceptionHandler", &format!("()L{HANDLER};"));
        let handler = self.call(Dispatch::Static, getter, &[]);
        let null = self.constant(Constant::Null);
        let condition = self.op(Op::Compare(Condition::Ne, handler, null), Some(Kind::Int));
        let (handled, unhandled) = (self.function.add_block(Site::START), self.function.add_block(Site::START));
        self.close(Terminator::Branch { condition, then: Edge::to(handled), otherwise: Edge::to(unhandled) });
        self.block = handled;
        let method = MethodRef { class: HANDLER.into(), ..self.function.method() };
        self.call(Dispatch::Interface, method, &[handler, thread, thrown]);
        self.close(Terminator::Return(None));
        self.block = unhandled;
        self.fail(thrown);
        self.end(Terminator::Return(None))
    }

    fn step(&mut self, step: &TestMethod) {
        let given = step.arguments.iter().map(|argument| match argument {
            Argument::State => 1,
            Argument::Result => 2,
            Argument::Thread => 3,
        });
        let arguments: Vec<Value> =
            (!step.is_static).then_some(0).into_iter().chain(given).map(|index| self.parameter(index)).collect();
        self.call(if step.is_static { Dispatch::Static } else { Dispatch::Direct }, step.method, &arguments);
    }

    fn moves(&mut self, thread: usize, moves: &[Move]) {
        let tell = |script: &mut Script, method: &str, thread: usize, calls: usize| {
            let [thread, calls] = [thread, calls].map(|number| script.constant(Constant::Int(number as i32)));
            script.call(
                Dispatch::Direct,
                MethodRef::new(TURNS, method, "(II)V"),
                &[script.parameter(2), thread, calls],
            );
        };
        for (place, Move { method, awaits, is_awaited, .. }) in moves.iter().enumerate() {
            awaits.iter().for_each(|&(other, calls)| tell(self, "await", other, calls));
            self.call(Dispatch::Static, *method, &[self.parameter(1)]);
            if *is_awaited {
                tell(self, "end", thread, place + 1);
            }
        }
    }

    fn fail(&mut self, thrown: Value) {
        let describe = MethodRef::new(SUPPORT, "summarise", "(Ljava/lang/Throwable;)Ljava/lang/String;");
        let text = self.call(Dispatch::Static, describe, &[thrown]);
        self.native(InScript::Fail, "(Ljava/lang/Throwable;Ljava/lang/String;)V", &[thrown, text]);
    }

    fn parameter(&self, index: usize) -> Value {
        self.function[Block::ENTRY].params[index]
    }

    fn constant(&mut self, constant: Constant) -> Value {
        let kind = constant.kind();
        self.op(Op::Const(constant), Some(kind))
    }

    fn native(&mut self, native: InScript, signature: &str, arguments: &[Value]) {
        self.call(Dispatch::Static, Native::Script(native).method(signature), arguments);
    }

    fn call(&mut self, dispatch: Dispatch, method: MethodRef, arguments: &[Value]) -> Value {
        self.op(Op::Call(dispatch, method, arguments.into()), descriptor::result_kind(&method.descriptor))
    }

    fn op(&mut self, op: Op, kind: Option<Kind>) -> Value {
        let handler = self.handler.filter(|_| op.can_throw());
        let value = self.function.append(self.block, op, kind, Site::START);
        if let Some(handler) = handler {
            let next = self.function.add_block(Site::START);
            self.close(Terminator::Try { normal: Edge::to(next), catch: Edge::to(handler) });
            self.block = next;
        }
        value
    }

    /// Sends what is thrown from here on to a new block.
    fn catch(&mut self) -> Block {
        *self.handler.insert(self.function.add_block(Site::START))
    }

    fn enter_handler(&mut self, handler: Block) -> Value {
        (self.block, self.handler) = (handler, None);
        self.op(Op::Caught, Some(Kind::Reference))
    }

    fn close(&mut self, end: Terminator) {
        self.function[self.block].end = end;
    }

    fn end(mut self, end: Terminator) -> Function {
        self.close(end);
        self.function
    }
}
