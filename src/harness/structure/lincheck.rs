//! Reads the tests that are written for Lincheck: classes with `@Operation` methods.

use std::sync::Arc;

use super::arguments::{Domain, Literal, domain};
use super::{Candidate, Role, Structure, operations, simple_name};
use crate::classfile::{Annotation, Basic, Class, Constant, ElementValue, Flags, Instruction, Method, descriptor};
use crate::compiler::LINCHECK_PACKAGES;
use crate::harness::{Subject, Suite, annotations, source_name};
use crate::program::Program;

/// Says whether the class is such a test, or the abstract base of some.
pub fn find(program: &Program, class: &Class, suite: &mut Suite) -> bool {
    let is_test = is_test(program, class);
    if is_test && !class.flags.has(Flags::ABSTRACT) {
        let spec = spec(program, class);
        let structure = candidates(program, class)
            .and_then(|candidates| Structure::new(program, class, spec.as_deref(), candidates, Vec::new()));
        suite.add(source_name(class), structure.map(|it| Subject::Structure(Arc::new(it))));
    }
    is_test
}

fn is_test(program: &Program, class: &Class) -> bool {
    let is_operation = |method: &Method| named(&method.annotations, "Operation").next().is_some();
    program.superclasses(class.name).any(|class| class.methods.iter().any(is_operation))
}

fn is_linchecks(class: &str) -> bool {
    LINCHECK_PACKAGES.iter().any(|package| class.starts_with(package))
}

/// Lincheck's annotations of one name, with those that a container holds.
fn named<'a>(all: &'a [Annotation], name: &'a str) -> impl Iterator<Item = &'a Annotation> {
    let held = |container: &'a Annotation| {
        annotations::values(container, "value")
            .iter()
            .filter_map(|value| if let ElementValue::Annotation(held) = value { Some(held) } else { None })
    };
    let all = all.iter().flat_map(move |annotation| [annotation].into_iter().chain(held(annotation)));
    all.filter(move |annotation| is_linchecks(&annotation.class) && simple_name(&annotation.class) == name)
}

fn text(annotation: &Annotation, element: &str) -> Option<String> {
    annotations::strings(annotation, element).pop().filter(|text| !text.is_empty())
}

fn is_set(annotation: &Annotation, element: &str) -> bool {
    matches!(annotations::element(annotation, element), Some(ElementValue::Constant(_, Constant::Int(1))))
}

/// Empty if the class has no `@Operation`.
pub(super) fn candidates(program: &Program, class: &Class) -> Result<Vec<Candidate>, String> {
    if !is_test(program, class) {
        return Ok(Vec::new());
    }
    let classes: Vec<Arc<Class>> = program.superclasses(class.name).collect();
    let on_class: Vec<Annotation> = classes.iter().flat_map(|class| class.annotations.clone()).collect();
    let is_single = |group: &String| {
        named(&on_class, "OpGroupConfig")
            .any(|it| text(it, "name").as_ref() == Some(group) && is_set(it, "nonParallel"))
    };
    let (mut groups, mut candidates): (Vec<String>, Vec<Candidate>) = Default::default();
    for (_, member) in operations::members(program, class) {
        // A method that overrides an operation is one too.
        let mut declarations = classes.iter().filter_map(|class| class.method(member.name, member.descriptor));
        let is_marked =
            |it: &&Method| ["Operation", "Validate"].iter().any(|name| named(&it.annotations, name).next().is_some());
        let Some(method) = declarations.find(is_marked) else { continue };
        let mut role = Role { validates: true, ..Role::default() };
        let mut names = Vec::new();
        if let Some(mark) = named(&method.annotations, "Operation").next() {
            let group = text(mark, "nonParallelGroup").or_else(|| text(mark, "group").filter(is_single)).map(|group| {
                groups.iter().position(|known| *known == group).unwrap_or_else(|| {
                    groups.push(group);
                    groups.len() - 1
                })
            });
            role = Role { group, runs_once: is_set(mark, "runOnce"), validates: false };
            names = annotations::strings(mark, "params");
        }
        let domain = |(place, typed): (usize, &str)| {
            let own = method.parameter_annotations.get(place).and_then(|all| named(all, "Param").next());
            let name = own.and_then(|own| text(own, "name")).or(names.get(place).cloned());
            let shared = |name: &String| {
                let found = named(&on_class, "Param").find(|it| text(it, "name").as_ref() == Some(name));
                found
                    .or(own.filter(|own| annotations::element(own, "gen").is_some()))
                    .ok_or_else(|| format!("no @Param is called {name}"))
            };
            let param = name.as_ref().map(shared).transpose()?.or(own);
            param.map_or(Ok(None), |param| generated(program, param, typed))
        };
        let domains = descriptor::parameters(&method.descriptor).enumerate().map(domain);
        let domains = domains.collect::<Result<_, String>>().map_err(|cause| format!("{}: {cause}", method.name))?;
        candidates.push(Candidate { target: operations::target(class, method), role, is_named: true, domains });
    }
    Ok(candidates)
}

/// A few of the values that a `@Param` gives. `None` if the parameter's type is to decide.
fn generated(program: &Program, param: &Annotation, typed: &str) -> Result<Option<Domain>, String> {
    let Some(ElementValue::Class(generator)) = annotations::element(param, "gen") else { return Ok(None) };
    let generator = descriptor::class_of(generator).unwrap_or(*generator);
    let basic = match simple_name(&generator) {
        _ if !is_linchecks(&generator) => {
            return Err(format!("jfence runs no generator such as {}", generator.dotted()));
        }
        "ThreadIdGen" => return Ok(Some(vec![Literal::Caller])),
        "StringGen" => return Ok(domain(program, "Ljava/lang/String;", typed)),
        "BooleanGen" => return Ok(domain(program, "Z", typed)),
        name => Basic::PRIMITIVES.into_iter().find(|it| name.to_lowercase() == format!("{}gen", it.keyword())),
    };
    let Some(basic) = basic else { return Ok(None) };
    // The parameter may be wider than what is generated.
    let declared = descriptor::class_of(typed).map_or(Some(Basic::of(typed)), |class| Basic::boxed_by(&class));
    let conf = text(param, "conf").unwrap_or_else(|| "1:2".to_owned());
    let ends: Option<Vec<f64>> = conf.split(':').map(|part| part.trim().parse().ok()).collect();
    let range = match ends.as_deref() {
        Some(&[low, high] | &[low, _, high]) if low.ceil() <= high => low.ceil() as i64..=high.floor() as i64,
        _ => {
            return Err(format!(
                "the conf {conf:?} of a @Param is not a range with a whole number in it, such as \"1:5\""
            ));
        }
    };
    // A short range is taken whole. Of a long one, two values collide most often, and 0 would look like an unset field.
    let values: Vec<i64> = match range.clone().nth(3) {
        None => range.collect(),
        Some(_) if range.contains(&1) && range.contains(&2) => vec![1, 2],
        Some(_) => range.take(2).collect(),
    };
    Ok(Some(values.into_iter().map(|value| Literal::Number(declared.unwrap_or(basic), value)).collect()))
}

/// The class that a test gives as its `sequentialSpecification`, in an annotation or in a call.
pub(super) fn spec(program: &Program, class: &Class) -> Option<Arc<Class>> {
    const NAME: &str = "sequentialSpecification";
    let in_class = |class: Arc<Class>| {
        let marks = ["StressCTest", "ModelCheckingCTest"].into_iter().flat_map(|name| named(&class.annotations, name));
        let annotated = marks.filter_map(|mark| match annotations::element(mark, NAME)? {
            ElementValue::Class(typed) => descriptor::class_of(typed),
            _ => None,
        });
        let called = class.methods.iter().filter_map(|method| {
            method.code().ok()??.instructions.windows(2).find_map(|pair| match pair {
                [Instruction::Const(Constant::Class(spec)), Instruction::Invoke { method, .. }] => {
                    (method.name == NAME && is_linchecks(&method.class)).then_some(*spec)
                }
                _ => None,
            })
        });
        annotated.chain(called).next()
    };
    program.class(program.superclasses(class.name).find_map(in_class)?)
}
