//! Reads the tests that are written in jcstress's annotation style.

use super::structure::Calls;
use super::{Grade, Outcome, Subject, Suite, annotations, outcomes, source_name};
use crate::classfile::{Class, ElementValue, FieldRef, Flags, Method, MethodRef, descriptor};
use crate::compiler::RESULTS_PACKAGE;
use crate::name::{Name, name};
use crate::program::Program;

#[derive(Clone, Debug)]
pub struct Test {
    /// As Java source names its class: `a.b.Outer.Inner`.
    pub name: String,
    pub class: Name,
    /// The class of the object that the actors share. It has a constructor with no parameters.
    pub state: Name,
    /// `None` in termination mode.
    pub result: Option<Name>,
    pub termination: bool,
    pub actors: Vec<TestMethod>,
    pub arbiter: Option<TestMethod>,
    pub signal: Option<TestMethod>,
    pub outcomes: Vec<Outcome>,
    /// An outcome is the values of these, joined by `, `, unless the result has its own text.
    pub result_fields: Vec<FieldRef>,
    /// Whether the result is of the user's own class, and an outcome is what its `toString` gives.
    pub has_own_text: bool,
    /// Whether its outcomes say what its data races may do, so that a race is only a note.
    pub means_its_races: bool,
    /// A scenario has these in place of actors, an arbiter and a result's fields.
    pub calls: Option<Calls>,
}

/// An actor, arbiter or signal. Its receiver is the state if the test's class is the state's, and
/// otherwise the one object of the test's class.
#[derive(Clone, Debug)]
pub struct TestMethod {
    pub method: MethodRef,
    pub is_static: bool,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    State,
    Result,
    /// The actor's, in termination mode.
    Thread,
}

impl Test {
    /// How many threads race. The one that gathers the outcome has the next number.
    pub fn racers(&self) -> usize {
        self.calls.as_ref().map_or(self.actors.len(), |calls| calls.strands.len() - 1)
    }

    /// How many texts an outcome is joined from.
    pub fn parts(&self) -> usize {
        if self.has_own_text { 1 } else { self.result_fields.len() }
    }

    pub fn needs_thread(&self) -> bool {
        self.actors.iter().chain(&self.signal).any(|step| step.arguments.contains(&Argument::Thread))
    }

    pub fn grade(&self, outcome: &str) -> Grade<'_> {
        outcomes::grade(&self.outcomes, outcome)
    }
}

pub fn find(program: &Program, class: &Class, suite: &mut Suite) {
    if let Some(marker) = annotations::find(&class.annotations, "JCStressTest") {
        let termination = annotations::constant(marker, "value") == Some(name!("Termination"));
        suite.add(source_name(class), read(program, class, termination).map(|test| Subject::Test(Box::new(test))));
    }
}

fn read(program: &Program, class: &Class, termination: bool) -> Result<Test, String> {
    let is_state = termination || annotations::find(&class.annotations, "State").is_some();
    let mut roles = Roles { program, termination, state: None, result: None };
    let mut steps = |marker: &str| -> Result<Vec<TestMethod>, String> {
        let is_marked = |method: &&Method| {
            !method.flags.has(Flags::SYNTHETIC) && annotations::find(&method.annotations, marker).is_some()
        };
        class.methods.iter().filter(is_marked).map(|method| roles.step(class.name, method)).collect()
    };
    let (actors, mut arbiters, mut signals) = (steps("Actor")?, steps("Arbiter")?, steps("Signal")?);
    let state = (roles.state.or(is_state.then_some(class.name)))
        .ok_or("it has no state: mark it @State, or give its actors a parameter of a @State class")?;
    let faults = [
        (actors.is_empty(), "it has no @Actor method"),
        (arbiters.len() > 1, "it has more than one @Arbiter method"),
        (termination && (actors.len(), signals.len()) != (1, 1), "termination mode needs one @Actor and one @Signal"),
        (termination && roles.result.is_some(), "termination mode has no result object"),
        (termination && !arbiters.is_empty(), "termination mode has no @Arbiter"),
        (!termination && !signals.is_empty(), "@Signal needs @JCStressTest(Mode.Termination)"),
        (!termination && roles.result.is_none(), "none of its methods has a result parameter, such as an II_Result"),
    ];
    if let Some((_, fault)) = faults.iter().find(|(holds, _)| *holds) {
        return Err((*fault).to_owned());
    }
    for made in [class.name, state].into_iter().chain(roles.result) {
        check_constructible(program, made)?;
    }
    let result_fields = roles.result.and_then(|result| program.class(result)).map_or_else(Vec::new, |result| {
        let fields = result.fields.iter().filter(|field| is_outcome_field(field.name, field.flags));
        fields.map(|field| field.reference(result.name)).collect()
    });
    let has_own_text = roles.result.filter(|result| !result.starts_with(RESULTS_PACKAGE)).is_some_and(|class| {
        let text = program.method(MethodRef::new(&class, "toString", "()Ljava/lang/String;"));
        text.is_some_and(|text| text.member.class != "java/lang/Object")
    });
    Ok(Test {
        has_own_text,
        means_its_races: true,
        calls: None,
        name: source_name(class),
        class: class.name,
        state,
        result: roles.result,
        termination,
        actors,
        arbiter: arbiters.pop(),
        signal: signals.pop(),
        outcomes: all_outcomes(program, class)?,
        result_fields,
    })
}

/// jcstress's own result classes have a field that only its harness uses.
fn is_outcome_field(name: Name, flags: Flags) -> bool {
    !flags.has(Flags::STATIC | Flags::SYNTHETIC) && name != "jcstress_trap"
}

pub(super) fn check_constructible(program: &Program, name: Name) -> Result<(), String> {
    program.check_loadable(name)?;
    let can_make = program.class(name).is_some_and(|class| {
        !class.flags.has(Flags::ABSTRACT) && class.method(name!("<init>"), name!("()V")).is_some()
    });
    let needs = "must not be abstract or an inner class, and needs a constructor with no parameters";
    if can_make { Ok(()) } else { Err(format!("{} {needs}", name.dotted())) }
}

fn all_outcomes(program: &Program, class: &Class) -> Result<Vec<Outcome>, String> {
    let meta = annotations::find(&class.annotations, "JCStressMeta");
    let mut all = Vec::new();
    if let Some(ElementValue::Class(meta)) = meta.and_then(|meta| annotations::element(meta, "value"))
        && let Some(meta) = descriptor::class_of(meta)
    {
        program.check_loadable(meta)?;
        all = outcomes::of(program, meta)?;
    }
    all.extend(outcomes::of(program, class.name)?);
    Ok(all)
}

/// The classes that the parameters of a test's methods have named so far.
struct Roles<'a> {
    program: &'a Program,
    termination: bool,
    state: Option<Name>,
    result: Option<Name>,
}

impl Roles<'_> {
    fn step(&mut self, class: Name, method: &Method) -> Result<TestMethod, String> {
        let arguments = descriptor::parameters(&method.descriptor).map(|parameter| {
            let shown = descriptor::source_form(parameter);
            self.argument(parameter).map_err(|cause| format!("parameter {shown} of {}: {cause}", method.name))
        });
        let arguments = arguments.collect::<Result<_, _>>()?;
        Ok(TestMethod { method: method.reference(class), is_static: method.flags.has(Flags::STATIC), arguments })
    }

    fn argument(&mut self, parameter: &str) -> Result<Argument, String> {
        const NEITHER: &str = "it is neither a @State class nor a result class";
        let name = descriptor::class_of(parameter).filter(|name| !name.starts_with('[')).ok_or(NEITHER)?;
        if self.termination && name == "java/lang/Thread" {
            return Ok(Argument::Thread);
        }
        let class = self.program.class(name).ok_or_else(|| self.program.explain_missing(name))?;
        let (argument, role, what) = if annotations::find(&class.annotations, "State").is_some() {
            (Argument::State, &mut self.state, "state")
        } else if name.starts_with(RESULTS_PACKAGE) || annotations::find(&class.annotations, "Result").is_some() {
            (Argument::Result, &mut self.result, "result")
        } else {
            return Err(NEITHER.to_owned());
        };
        match *role.get_or_insert(name) {
            known if known == name => Ok(argument),
            known => Err(format!("a test has one {what} class, and this one's is {}", known.dotted())),
        }
    }
}
