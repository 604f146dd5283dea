//! Makes a test of methods that are merely named: each runs in a thread of its own, on one new object.

use std::sync::Arc;

use super::jcstress::check_constructible;
use super::{Argument, Expect, Outcome, Subject, Test, TestMethod, source_name};
use crate::classfile::{Basic, Class, Constant, Field, FieldRef, Flags, Instruction, Invoke, Method, descriptor};
use crate::codegen::assembler::Assembler;
use crate::compiler::RESULTS_PACKAGE;
use crate::name::{Name, name};
use crate::program::Program;

/// A result class has room for more, but a table of outcomes has not.
const MAX_VALUES: usize = 16;

/// Each of `names` is `method` or `Class.method`. The outcome is what they return, or else the fields at the end.
pub fn race(program: &Program, names: &[String]) -> Result<Subject, String> {
    if !(2..=MAX_VALUES).contains(&names.len()) {
        return Err(format!("--race takes 2 to {MAX_VALUES} methods, as in --race writer,reader; one may be repeated"));
    }
    let class = holder(program, names)?;
    check_constructible(program, class.name)?;
    let methods: Vec<Method> =
        names.iter().map(|name| racer(program, &class, split(name).1)).collect::<Result<_, _>>()?;
    let returning: Vec<&Method> = methods.iter().filter(|method| has_result(method)).collect();
    let fields: Vec<&Field> = class.fields.iter().filter(|field| is_shown(field)).take(MAX_VALUES).collect();
    let (types, legend): (Vec<&str>, Vec<String>) = match (&returning[..], &fields[..]) {
        ([], []) => (vec!["Ljava/lang/Object;"], Vec::new()),
        ([], _) => fields.iter().map(|field| (field.descriptor.as_str(), field.name.to_string())).unzip(),
        _ => returning.iter().map(|it| (descriptor::result(it.descriptor.as_str()), format!("{}()", it.name))).unzip(),
    };
    let letters: String = types.iter().map(|ty| &Basic::of(ty).descriptor()[..1]).collect();
    let result = Name::new(&format!("{RESULTS_PACKAGE}/{letters}_Result"));
    let register =
        |(number, ty): (u32, &&str)| FieldRef::new(&result, &format!("r{number}"), Basic::of(ty).descriptor());
    let result_fields: Vec<FieldRef> = (1..).zip(&types).map(register).collect();

    let glue = Class::new(Name::new(&format!("{}$$Race", class.name)), Flags::SYNTHETIC);
    let mut glue = Glue { class: Class { nest_host: Some(class.name), ..glue }, state: class.name, result };
    let mut registers = result_fields.iter();
    let mut actors = Vec::new();
    for (index, method) in methods.iter().enumerate() {
        let earlier = methods[..index].iter().filter(|other| other.name == method.name).count();
        let name = if earlier == 0 { method.name } else { Name::new(&format!("{}#{}", method.name, earlier + 1)) };
        let invoke = if method.flags.has(Flags::STATIC) { Invoke::Static } else { Invoke::Virtual };
        let call = Instruction::Invoke { invoke, method: method.reference(class.name), interface: false };
        actors.push(glue.step(name, [(call, has_result(method).then(|| registers.next()).flatten())])?);
    }
    let read = |field: &&Field| match field.flags.has(Flags::STATIC) {
        true => Instruction::GetStatic(field.reference(class.name)),
        false => Instruction::GetField(field.reference(class.name)),
    };
    let reads = fields.iter().map(read).chain([Instruction::Const(Constant::String("done".into()))]);
    let arbiter =
        returning.is_empty().then(|| glue.step(name!("the end"), reads.zip(registers.map(Some)))).transpose()?;
    program.define(glue.class);
    Ok(Subject::Test(Box::new(Test {
        name: source_name(&class),
        class: class.name,
        state: class.name,
        result: Some(result),
        termination: false,
        actors,
        arbiter,
        signal: None,
        outcomes: vec![Outcome::exactly(String::new(), Expect::Acceptable, legend.join(", "))],
        result_fields,
        has_own_text: false,
        means_its_races: false,
        calls: None,
    })))
}

fn split(name: &str) -> (Option<&str>, &str) {
    let name = name.trim().trim_end_matches("()");
    name.rsplit_once('.').map_or((None, name), |(class, method)| (Some(class), method))
}

fn has_result(method: &Method) -> bool {
    descriptor::result(&method.descriptor) != "V"
}

/// Whether its value has a text that tells executions apart.
fn is_shown(field: &Field) -> bool {
    let has_text = |class: Name| {
        let atomic = class.strip_prefix("java/util/concurrent/atomic/");
        class == "java/lang/String"
            || Basic::boxed_by(&class).is_some()
            || matches!(atomic, Some("AtomicInteger" | "AtomicLong" | "AtomicBoolean" | "LongAdder"))
    };
    field.constant.is_none()
        && !field.flags.has(Flags::SYNTHETIC)
        && descriptor::class_of(&field.descriptor).is_none_or(has_text)
}

/// The methods of that name which the class declares or inherits from a superclass, the nearest first.
fn named(program: &Program, class: &Class, name: &str) -> Vec<Method> {
    let is_wanted =
        |method: &&Method| method.name == name && !name.starts_with('<') && !method.flags.has(Flags::SYNTHETIC);
    program
        .superclasses(class.name)
        .flat_map(|class| Vec::from_iter(class.methods.iter().filter(is_wanted).cloned()))
        .collect()
}

fn racer(program: &Program, class: &Class, name: &str) -> Result<Method, String> {
    let plain = named(program, class, name).into_iter().find(|method| method.descriptor.starts_with("()"));
    plain.ok_or_else(|| {
        format!(
            "--race has no arguments to give {}.{name}: add a method with no parameters that calls it",
            source_name(class)
        )
    })
}

/// The one class among the inputs that has all the methods.
fn holder(program: &Program, names: &[String]) -> Result<Arc<Class>, String> {
    let has = |class: &Class, name: &String| {
        let (qualifier, method) = split(name);
        let is_named = |qualifier: &str| format!(".{}", source_name(class)).ends_with(&format!(".{qualifier}"));
        qualifier.is_none_or(is_named) && !named(program, class, method).is_empty()
    };
    let mut classes: Vec<Arc<Class>> = program.inputs().iter().filter_map(|&name| program.class(name)).collect();
    if let Some(name) = names.iter().find(|name| !classes.iter().any(|class| has(class, name))) {
        return Err(format!("no class in the input has a method {name}"));
    }
    classes.retain(|class| names.iter().all(|name| has(class, name)));
    if classes.iter().any(|class| !class.flags.has(Flags::ABSTRACT)) {
        classes.retain(|class| !class.flags.has(Flags::ABSTRACT));
    }
    match &classes[..] {
        [only] => Ok(only.clone()),
        [] => Err(format!("no one class in the input has all of {}", names.join(", "))),
        [first, ..] => {
            let some: Vec<String> = classes.iter().take(8).map(|class| source_name(class)).collect();
            let example = format!("{}.{}", source_name(first), split(&names[0]).1);
            Err(format!("several classes have those methods ({}): name one, as in {example}", some.join(", ")))
        }
    }
}

/// The class of the actors, which take the state and the result.
struct Glue {
    class: Class,
    state: Name,
    result: Name,
}

impl Glue {
    /// Each instruction takes the state or nothing, and any value that it gives goes to its register.
    fn step<'a>(
        &mut self,
        name: Name,
        work: impl IntoIterator<Item = (Instruction, Option<&'a FieldRef>)>,
    ) -> Result<TestMethod, String> {
        let descriptor = Name::new(&format!("(L{};L{};)V", self.state, self.result));
        let mut code = Assembler::new(self.class.name, name, descriptor, Flags::PUBLIC | Flags::STATIC);
        for (instruction, register) in work {
            code.load(code.parameters()[1]);
            if matches!(instruction, Instruction::GetField(_) | Instruction::Invoke { invoke: Invoke::Virtual, .. }) {
                code.load(code.parameters()[0]);
            }
            code.emit(instruction);
            code.emit(register.map_or(Instruction::Pop, |&register| Instruction::PutField(register)));
        }
        code.return_result();
        let method = code.finish().map_err(|cause| cause.0)?;
        let reference = method.reference(self.class.name);
        self.class.methods.push(method);
        Ok(TestMethod { method: reference, is_static: true, arguments: vec![Argument::State, Argument::Result] })
    }
}
