//! Makes a test of a scenario. Each call is one generated method, which every scenario that has it shares.

use std::hash::{BuildHasher, Hash};

use super::arguments::{Literal, construction};
use super::{CallId, Caller, Maker, Scenario, Shown, Structure, Target, Turn, simple_name};
use crate::classfile::{
    Basic, Class, Condition, Constant, FieldRef, Flags, Instruction, Invoke, Kind, MethodRef, descriptor,
};
use crate::codegen::assembler::Assembler;
use crate::harness::{Expect, Outcome, Test};
use crate::name::{Name, name};
use crate::program::Program;

pub const TURNS: &str = "jfence/internal/Turns";
const BUILDER: &str = "java/lang/StringBuilder";

/// In an outcome: the result of a call that has none, and of one that has not ended.
pub const VOID: &str = "void";
pub const UNFINISHED: &str = "(waits)";

/// What the threads of a scenario do. Each call notes its own result, and the outcome is those, thread by thread.
#[derive(Clone, Debug)]
pub struct Calls {
    /// The class whose calls they are.
    pub class: Name,
    /// Gives the object.
    pub maker: MethodRef,
    /// They are made while there is one thread.
    pub before: Vec<MethodRef>,
    /// Each racing thread's, and then those that follow the race.
    pub strands: Vec<Vec<Move>>,
    /// Whether the results that are allowed hold for one processor count alone.
    pub needs_one_count: bool,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// It takes the object.
    pub method: MethodRef,
    pub text: Name,
    /// See [`Turn::awaits`].
    pub awaits: Vec<(usize, usize)>,
    pub is_awaited: bool,
}

/// Which class is called, and how its object is made.
#[derive(Clone, Copy, Hash)]
pub struct Side {
    pub is_spec: bool,
    pub constructor: usize,
}

/// Joins the results of a scenario's calls, so that [`results`] gives them back.
pub fn outcome<'a>(results: impl Iterator<Item = &'a str>) -> String {
    let mut outcome = String::new();
    for (place, result) in results.enumerate() {
        outcome += if place == 0 { "" } else { ", " };
        if result.contains(',') { outcome += &result.replace(", ", ",") } else { outcome += result }
    }
    outcome
}

pub fn results(outcome: &str) -> impl Iterator<Item = &str> {
    outcome.split(", ")
}

impl Test {
    /// Whether some calls of a scenario wait for ever, and no order of the calls leaves just those waiting.
    pub fn hangs(&self, outcome: &str) -> bool {
        let waiting = |outcome: &str| results(outcome).map(|result| result == UNFINISHED).collect::<Vec<bool>>();
        self.calls.is_some()
            && outcome.contains(UNFINISHED)
            && self.outcomes.iter().all(|allowed| waiting(&allowed.id) != waiting(outcome))
    }
}

impl Structure {
    /// The outcomes that are not `acceptable` are forbidden.
    pub fn test(&self, program: &Program, side: Side, scenario: &Scenario, acceptable: Vec<String>) -> Test {
        let after: Vec<Turn> = scenario.after.iter().copied().map(Turn::from).collect();
        let strand = |(thread, turns): (usize, &Vec<Turn>)| {
            let made = |(place, turn): (usize, &Turn)| Move {
                method: self.method(program, side, Caller::Thread(thread), turn.call),
                text: self.calls[turn.call].text,
                awaits: turn.awaits.clone(),
                is_awaited: scenario.is_awaited(thread, place),
            };
            turns.iter().enumerate().map(made).collect()
        };
        let forbidden = match &self.spec {
            Some(spec) => format!("no order of the calls gives these results on {}", simple_name(&spec.class)),
            None => "no order of the calls gives these results".to_owned(),
        };
        let outcomes = acceptable.into_iter().map(|id| Outcome::exactly(id, Expect::Acceptable, String::new()));
        let class = self.maker(side).class;
        Test {
            name: self.name.clone(),
            class,
            state: class,
            result: Some(name!("jfence/internal/Turns")),
            termination: false,
            actors: Vec::new(),
            arbiter: None,
            signal: None,
            outcomes: outcomes.chain([Outcome::exactly(String::new(), Expect::Forbidden, forbidden)]).collect(),
            result_fields: Vec::new(),
            has_own_text: true,
            means_its_races: true,
            calls: Some(Calls {
                class,
                maker: self.factory(program, side),
                before: scenario.before.iter().map(|&call| self.method(program, side, Caller::First, call)).collect(),
                strands: scenario.threads.iter().chain([&after]).enumerate().map(strand).collect(),
                needs_one_count: false,
            }),
        }
    }

    /// The static method that makes a call on the object, and notes its result.
    pub fn method(&self, program: &Program, side: Side, caller: Caller, call: CallId) -> MethodRef {
        let caller = if self.calls[call].arguments.contains(&Literal::Caller) { caller } else { Caller::First };
        let descriptor = format!("(L{};)V", self.maker(side).class);
        self.generated(program, (side.is_spec, caller, call), "call", &descriptor, |code| {
            self.make_call(code, side, caller, call)
        })
    }

    /// As in `new Ring(2)`. `None` if there is no object.
    pub fn construction(&self, side: Side) -> Option<String> {
        construction(self.maker(side), self.constructor(side))
    }

    fn maker(&self, side: Side) -> &Maker {
        self.spec.as_ref().filter(|_| side.is_spec).unwrap_or(&self.own)
    }

    /// A specification that takes no capacity has one way to be made.
    fn constructor(&self, side: Side) -> usize {
        side.constructor.min(self.maker(side).constructors.len().saturating_sub(1))
    }

    fn factory(&self, program: &Program, side: Side) -> MethodRef {
        let maker = self.maker(side);
        self.generated(program, side, "new", "()Ljava/lang/Object;", |code| {
            let (class, descriptor, arguments) = match maker.constructors.get(self.constructor(side)) {
                Some((descriptor, arguments)) => (maker.class, *descriptor, &arguments[..]),
                None => (name!("java/lang/Object"), name!("()V"), &[][..]),
            };
            code.allocate(class);
            push_all(code, arguments, descriptor, Caller::First);
            code.construct(class, descriptor);
        })
    }

    /// A static method in a class of its own, which is written when it is first asked for.
    fn generated(
        &self,
        program: &Program,
        contents: impl Hash,
        name: &str,
        descriptor: &str,
        write: impl FnOnce(&mut Assembler),
    ) -> MethodRef {
        let key = foldhash::quality::FixedState::default().hash_one((self.key, name, contents));
        let method = MethodRef::new(&format!("jfence/internal/Scenario${key:x}"), name, descriptor);
        program.define_with(method.class, || {
            let mut code = Assembler::new(method.class, method.name, method.descriptor, Flags::PUBLIC | Flags::STATIC);
            write(&mut code);
            code.return_result();
            let methods = vec![code.finish().expect("a scenario has few calls")];
            Class { methods, ..Class::new(method.class, Flags::SYNTHETIC) }
        });
        method
    }

    fn make_call(&self, code: &mut Assembler, side: Side, caller: Caller, call: CallId) {
        let operation = self.operation(call);
        let Target { method, is_static } = operation.spec.filter(|_| side.is_spec).unwrap_or(operation.own);
        let (guard, start, handler, done) = (code.guard(), code.position(), code.label(), code.label());
        if !is_static {
            code.load(code.parameters()[0]);
        }
        push_all(code, &self.calls[call].arguments, method.descriptor, caller);
        let invoke = if is_static { Invoke::Static } else { Invoke::Virtual };
        code.emit(Instruction::Invoke { invoke, method, interface: false });
        note(code, descriptor::result(&method.descriptor), &operation.shown);
        let end = code.position();
        code.goto(done);
        code.cover(&guard, (start, end), None, handler, name!("java/lang/Throwable"));
        code.bind(handler);
        code.call(Invoke::Static, TURNS, "threw", "(Ljava/lang/Throwable;)V");
        code.bind(done);
    }
}

impl Caller {
    /// As Lincheck numbers threads.
    pub fn number(self) -> i64 {
        if let Caller::Thread(thread) = self { thread as i64 + 1 } else { 0 }
    }
}

fn push_all(code: &mut Assembler, arguments: &[Literal], descriptor: Name, caller: Caller) {
    for (argument, typed) in arguments.iter().zip(descriptor::parameters(&descriptor)) {
        let (basic, value) = match *argument {
            Literal::Number(basic, value) => (basic, value),
            Literal::Caller => (Basic::Int, caller.number()),
            Literal::Text(text) => {
                code.string(text);
                continue;
            }
            Literal::Constant(class, name) => {
                code.emit(Instruction::GetStatic(FieldRef::new(&class, &name, &descriptor::of_class(&class))));
                continue;
            }
        };
        code.emit(Instruction::Const(match basic.kind() {
            Kind::Long => Constant::Long(value),
            Kind::Float => Constant::Float((value as f32).to_bits()),
            Kind::Double => Constant::Double((value as f64).to_bits()),
            Kind::Int | Kind::Reference => Constant::Int(value as i32),
        }));
        if Basic::of(typed) == Basic::Reference {
            code.box_value(basic);
        }
    }
}

/// Notes the result on the stack, which has this descriptor.
fn note(code: &mut Assembler, typed: &str, shown: &Shown) {
    let basic = Basic::of(typed);
    let noted = match (shown, basic) {
        _ if typed == "V" || matches!(shown, Shown::Nothing) => {
            if typed != "V" {
                code.pop();
            }
            code.string(VOID);
            "Ljava/lang/String;"
        }
        (Shown::ByFields(fields), _) => return note_fields(code, typed, fields),
        (_, Basic::Boolean | Basic::Long | Basic::Reference) => basic.descriptor(),
        (_, Basic::Byte | Basic::Short | Basic::Int) => {
            code.convert(Basic::Int, Basic::Long);
            "J"
        }
        (_, Basic::Char | Basic::Float | Basic::Double) => {
            code.box_value(basic);
            "Ljava/lang/Object;"
        }
    };
    code.call(Invoke::Static, TURNS, "note", &format!("({noted})V"));
}

/// As in `Point(1, 2)`.
fn note_fields(code: &mut Assembler, typed: &str, fields: &[FieldRef]) {
    let (scope, object, null, done) = (code.scope(), code.save(), code.label(), code.label());
    let append = |code: &mut Assembler, typed: &str| {
        code.call(Invoke::Virtual, BUILDER, "append", &format!("({typed})L{BUILDER};"))
    };
    let add = |code: &mut Assembler, text: &str| {
        code.string(text);
        append(code, "Ljava/lang/String;");
    };
    code.load(object);
    code.branch(Condition::Eq, Kind::Reference, null);
    code.allocate(BUILDER.into());
    code.construct(BUILDER.into(), name!("()V"));
    add(code, &format!("{}(", simple_name(&descriptor::source_form(typed))));
    for (place, &field) in fields.iter().enumerate() {
        add(code, if place == 0 { "" } else { ", " });
        code.load(object);
        code.emit(Instruction::GetField(field));
        append(
            code,
            if matches!(field.basic(), Basic::Byte | Basic::Short) { "I" } else { field.basic().descriptor() },
        );
    }
    add(code, ")");
    code.call(Invoke::Virtual, BUILDER, "toString", "()Ljava/lang/String;");
    code.goto(done);
    code.bind(null);
    code.string("null");
    code.bind(done);
    code.call(Invoke::Static, TURNS, "note", "(Ljava/lang/String;)V");
    code.leave(scope);
}
