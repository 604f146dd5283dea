//! Generates the `main` method that runs one test between its before and after methods.

use std::sync::Arc;

use crate::classfile::{Class, Constant, FieldRef, Flags, Instruction, Invoke, MethodRef};
use crate::codegen::assembler::{Assembler, Slot};
use crate::harness::{Main, Subject};
use crate::name::{Name, name};
use crate::program::Program;

/// What a failed assumption throws. It ends a test, and is no failure.
const ABORTS: [&str; 2] = ["org/opentest4j/TestAbortedException", "org/junit/internal/AssumptionViolatedException"];

pub struct Plan {
    /// The test's class is the last, and each is an inner class of the one before it.
    pub classes: Vec<Arc<Class>>,
    pub before_all: Vec<Call>,
    pub before_each: Vec<Call>,
    pub test: Call,
    /// The exception that the test must throw.
    pub expected: Option<Name>,
    /// They are left out once the test has failed, since they could not change the verdict.
    pub after: Vec<Call>,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub method: MethodRef,
    /// An index into the plan's classes. `None` for a static method.
    pub receiver: Option<usize>,
}

pub fn define(program: &Program, name: String, plan: &Plan) -> Result<Subject, String> {
    let Call { method: test, .. } = plan.test;
    let holder = program.class(test.class).ok_or_else(|| program.explain_missing(test.class))?;
    let own = plan.classes[plan.classes.len() - 1].name;
    let class = Name::new(&format!("{own}$$Test${}", test.name));
    let mut code = Assembler::new(class, test.name, name!("([Ljava/lang/String;)V"), Flags::PUBLIC | Flags::STATIC);
    let body = holder.method(test.name, test.descriptor).and_then(|method| method.code().ok()?);
    code.line(body.map_or(0, |body| body.line(0)));

    let (guard, start, scope) = (code.guard(), code.position(), code.scope());
    let call = |code: &mut Assembler, call: &Call, objects: &[Slot]| emit_call(program, code, call, objects);
    plan.before_all.iter().filter(|it| it.receiver.is_none()).for_each(|it| call(&mut code, it, &[]));
    let mut objects = Vec::new();
    for (depth, class) in plan.classes.iter().enumerate() {
        let outer = depth.checked_sub(1).map(|depth| (plan.classes[depth].name, objects[depth]));
        objects.push(construct(&mut code, class, outer, test.name)?);
    }
    let before = plan.before_all.iter().filter(|it| it.receiver.is_some()).chain(&plan.before_each);
    before.for_each(|it| call(&mut code, it, &objects));
    match plan.expected {
        Some(expected) => expecting(&mut code, expected, |code| call(code, &plan.test, &objects)),
        None => call(&mut code, &plan.test, &objects),
    }
    plan.after.iter().for_each(|it| call(&mut code, it, &objects));
    let end = code.position();
    code.return_result();
    code.leave(scope);

    for abort in ABORTS.into_iter().map(Name::new).filter(|&abort| program.check_loadable(abort).is_ok()) {
        let handler = code.label();
        code.cover(&guard, (start, end), Some(abort), handler, abort);
        code.bind(handler);
        code.pop();
        code.emit(Instruction::GetStatic(FieldRef::new("java/lang/System", "out", "Ljava/io/PrintStream;")));
        code.string("[an assumption does not hold]");
        code.call(Invoke::Virtual, "java/io/PrintStream", "println", "(Ljava/lang/String;)V");
        code.return_result();
    }
    let main = code.finish().map_err(|cause| cause.0)?;
    let method = main.reference(class);
    let (methods, source_file) = (vec![main], holder.source_file.or(Some(own)));
    program.define(Class { methods, source_file, nest_host: Some(own), ..Class::new(class, Flags::SYNTHETIC) });
    Ok(Subject::Main(Main { name, method, ends_program: true }))
}

fn construct(code: &mut Assembler, class: &Class, outer: Option<(Name, Slot)>, test: Name) -> Result<Slot, String> {
    let plain = Name::new(&outer.map_or_else(|| "()V".to_owned(), |(outer, _)| format!("(L{outer};)V")));
    let has = |descriptor: Name| class.method(name!("<init>"), descriptor).is_some();
    // JUnit 3 may pass the test's name.
    let named = name!("(Ljava/lang/String;)V");
    code.allocate(class.name);
    if has(plain) {
        outer.iter().for_each(|&(_, object)| code.load(object));
        code.construct(class.name, plain);
    } else if has(named) && test.starts_with("test") && class.superclass != Some(name!("java/lang/Object")) {
        code.emit(Instruction::Const(Constant::String(test.as_str().into())));
        code.construct(class.name, named);
    } else {
        return Err("its class's constructor has parameters, which only JUnit can supply".to_owned());
    }
    Ok(code.save())
}

fn emit_call(program: &Program, code: &mut Assembler, &Call { method, receiver }: &Call, objects: &[Slot]) {
    let interface = program.class(method.class).is_some_and(|class| class.is_interface());
    receiver.iter().for_each(|&depth| code.load(objects[depth]));
    let invoke = match receiver {
        None => Invoke::Static,
        Some(_) if interface => Invoke::Interface,
        Some(_) => Invoke::Virtual,
    };
    code.emit(Instruction::Invoke { invoke, method, interface });
}

fn expecting(code: &mut Assembler, expected: Name, body: impl FnOnce(&mut Assembler)) {
    let (guard, start, handler) = (code.guard(), code.position(), code.label());
    body(code);
    let end = code.position();
    let error = name!("java/lang/AssertionError");
    code.allocate(error);
    code.string(&format!("the test should throw {}", expected.dotted()));
    code.construct(error, name!("(Ljava/lang/Object;)V"));
    code.emit(Instruction::Throw);
    code.cover(&guard, (start, end), Some(expected), handler, expected);
    code.bind(handler);
    code.pop();
}
