use std::sync::Arc;

use crate::classfile::Instruction::{self, *};
use crate::classfile::Kind::{Int, Long, Reference};
use crate::classfile::{
    Basic, Body, Class, Code, Condition, Constant, Field, FieldRef, Flags, Handler, Invoke as How, Method, MethodRef,
};
use crate::program::{Inputs, Program};

const ZERO: Instruction = Const(Constant::Int(0));
const LONG_ZERO: Instruction = Const(Constant::Long(0));
const NULL: Instruction = Const(Constant::Null);
const RETURN: Instruction = Return(None);

/// `Left` and `Right` extend `Base`, and `Face` is an interface.
fn program() -> Program {
    let program = Program::load(&Inputs::default()).unwrap();
    let mut base = Class::new("Base".into(), Flags::PUBLIC);
    for (name, flags) in [("open", Flags::PUBLIC), ("hidden", Flags::PRIVATE), ("fixed", Flags::PUBLIC | Flags::FINAL)]
    {
        base.fields.push(Field::new(name.into(), "I".into(), flags));
    }
    program.define(base);
    for name in ["Left", "Right"] {
        program.define(Class { superclass: Some("Base".into()), ..Class::new(name.into(), Flags::PUBLIC) });
    }
    program.define(Class::new("Face".into(), Flags::INTERFACE | Flags::ABSTRACT));
    program
}

/// Verifies a method of `Left`, which is static unless it is a constructor.
fn verdict(signature: &str, instructions: &[Instruction], handlers: &[Handler]) -> Result<(), String> {
    let (name, descriptor) = signature.split_at(signature.find('(').unwrap());
    let (instructions, handlers) = (instructions.to_vec(), handlers.to_vec());
    let code = Code { max_stack: 4, max_locals: 40, instructions, handlers, ..Code::default() };
    let flags = if name == "<init>" { Flags::NONE } else { Flags::STATIC };
    let method = Method::new(name.into(), descriptor.into(), flags, Body::Ready(Arc::new(code)));
    let program = program();
    super::method(&program, &program.class("Left".into()).unwrap(), &method).map_err(|cause| cause.0)
}

#[track_caller]
fn accepts(signature: &str, instructions: &[Instruction]) {
    verdict(signature, instructions, &[]).unwrap();
}

#[track_caller]
fn refuses(signature: &str, instructions: &[Instruction], cause: &str) {
    let error = verdict(signature, instructions, &[]).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

fn field(name: &str) -> FieldRef {
    FieldRef::new("Base", name, "I")
}

fn constructor(class: &str) -> Instruction {
    Invoke { invoke: How::Special, method: MethodRef::new(class, "<init>", "()V"), interface: false }
}

/// Returns one of its first two parameters.
fn either() -> [Instruction; 6] {
    let (first, second) = (Load(Reference, 0), Load(Reference, 1));
    [ZERO, If(Condition::Eq, Int, 4), first, Goto(5), second, Return(Some(Reference))]
}

#[test]
fn an_error_names_the_class_the_method_and_the_bci() {
    assert_eq!(
        verdict("f()I", &[NULL, Return(Some(Int))], &[]).unwrap_err(),
        "Left.f()I fails verification at bci 1: expected int, but found null"
    );
}

#[test]
fn the_stack_and_the_locals_have_bounds() {
    refuses("f()V", &[Pop, RETURN], "too few");
    refuses("f()V", &[LONG_ZERO, LONG_ZERO, ZERO, RETURN], "max_stack");
    refuses("f()V", &[LONG_ZERO, Store(Long, 39), RETURN], "max_locals");
    refuses("f()V", &[Load(Int, 0), RETURN], "no value");
    refuses("f()V", &[Nop], "off the end");
    refuses("f()V", &[ZERO, Goto(0)], "paths meet");
    refuses("f()I", &[RETURN], "wrong instruction");
}

#[test]
fn a_long_is_never_split() {
    accepts("f()J", &[ZERO, LONG_ZERO, Store(Long, 0), Pop, Load(Long, 0), Dup2, Return(Some(Long))]);
    refuses("f()V", &[LONG_ZERO, Pop, RETURN], "splits");
    refuses("f()V", &[LONG_ZERO, ZERO, DupX1, RETURN], "splits");
    refuses("f(J)V", &[ZERO, Store(Int, 1), Load(Long, 0), RETURN], "expected long");
}

#[test]
fn references_meet_in_their_common_superclass() {
    accepts("f(LLeft;LRight;)LBase;", &either());
    accepts("f([LLeft;[LRight;)[LBase;", &either());
    refuses("f(LLeft;LRight;)LLeft;", &either(), "expected Left, but found Base");
    refuses("f([I[J)[I", &either(), "expected int[], but found java.lang.Object");
    refuses("f([I)V", &[Load(Reference, 0), ZERO, ArrayLoad(Basic::Long), RETURN], "expected long[]");
}

#[test]
fn an_interface_takes_any_object_and_promises_nothing() {
    accepts("f(LLeft;LRight;)LFace;", &either());
    refuses("f(LFace;LFace;)LBase;", &either(), "expected Base, but found Face");
}

#[test]
fn a_missing_class_cannot_disguise_an_object() {
    accepts("f(LAbsent;LLeft;)LBase;", &either());
    refuses("f(LAbsent;LLeft;)LAbsent;", &either(), "Absent is not in the input");
    refuses("f(LAbsent;LLeft;)LRight;", &either(), "expected Right, but found Left");
}

#[test]
fn an_object_is_constructed_once_before_it_is_used() {
    let new = || New("Base".into());
    accepts("f()V", &[new(), Dup, constructor("Base"), GetField(field("open")), RETURN]);
    refuses("f()V", &[new(), GetField(field("open")), RETURN], "before its constructor");
    refuses("f()V", &[new(), Dup, constructor("Base"), constructor("Base"), RETURN], "but found Base");
    refuses("f()V", &[new(), constructor("Left"), RETURN], "cannot construct Base");
    refuses("f()V", &[New("Face".into()), RETURN], "cannot create");
    accepts("<init>()V", &[Load(Reference, 0), constructor("Base"), RETURN]);
    refuses("<init>()V", &[Load(Reference, 0), constructor("Right"), RETURN], "cannot construct Left");
    let sometimes = [ZERO, If(Condition::Eq, Int, 4), Load(Reference, 0), constructor("Base"), RETURN];
    refuses("<init>()V", &sometimes, "without calling another");
}

#[test]
fn members_are_used_as_they_are_declared() {
    accepts("f()V", &[NULL, ZERO, PutField(field("open")), RETURN]);
    refuses("f()V", &[NULL, ZERO, PutField(field("fixed")), RETURN], "final field");
    refuses("f()V", &[NULL, GetField(field("hidden")), RETURN], "not accessible");
    refuses("f()V", &[GetStatic(field("open")), RETURN], "not static");
}

#[test]
fn a_handler_sees_every_value_that_a_local_has_in_its_range() {
    let code = [NULL, Store(Reference, 0), Nop, RETURN, Load(Int, 0), RETURN];
    let covering = |end, class| verdict("f(I)V", &code, &[Handler { start: 0, end, target: 4, class }]);
    covering(2, None).unwrap();
    assert!(covering(3, None).unwrap_err().contains("bci 4: expected int"));
    assert!(covering(2, Some("Base".into())).is_err());
}

#[test]
fn a_subroutine_keeps_each_callers_locals() {
    let calls =
        |last| [Jsr(7), Load(Int, 0), NULL, Store(Reference, 0), Jsr(7), last, RETURN, Store(Reference, 1), Ret(1)];
    accepts("f(I)V", &calls(Load(Reference, 0)));
    refuses("f(I)V", &calls(Load(Int, 0)), "bci 5: expected int");
    refuses("f(I)V", &calls(Ret(1)), "expected a return address");
}

#[test]
fn subroutines_that_multiply_the_work_are_refused() {
    let level = |depth: u16| {
        let next = 4 * u32::from(depth) + 5;
        [Store(Reference, depth), Jsr(next), Jsr(next), Ret(depth)]
    };
    let nested = [Jsr(1)].into_iter().chain((0..39).flat_map(level)).chain([Store(Reference, 39), Ret(39)]);
    let mut code: Vec<Instruction> = nested.collect();
    code[0] = NULL;
    code[4] = RETURN;
    refuses("f()V", &code, "too complex");
}
