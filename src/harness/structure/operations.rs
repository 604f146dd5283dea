//! Chooses the methods that are a class's operations, and says how each one's result is compared.

use std::sync::Arc;

use super::{Candidate, Operation, Role, Shown, Target, is_enum, simple_name};
use crate::classfile::{Basic, Class, FieldRef, Flags, Instruction, Method, MethodRef, descriptor};
use crate::harness::source_name;
use crate::name::Name;
use crate::program::{Program, Trust};

/// A method that is no operation, and why.
type Skip = (String, String);

/// Results whose text says all that there is to them.
const VALUES: [&str; 12] = [
    "java/lang/Object",
    "java/lang/String",
    "java/lang/CharSequence",
    "java/lang/Comparable",
    "java/lang/Number",
    "java/math/BigDecimal",
    "java/math/BigInteger",
    "java/util/Map$Entry",
    "java/util/Optional",
    "java/util/OptionalDouble",
    "java/util/OptionalInt",
    "java/util/OptionalLong",
];

/// The methods that a class declares or inherits, but for those of `Object` itself, with the class of each.
pub fn members(program: &Program, class: &Class) -> Vec<(Name, Method)> {
    let interfaces = program.supertypes(class.name);
    let interfaces = interfaces.iter().filter_map(|&name| program.class(name)).filter(|it| it.is_interface());
    let holders: Vec<Arc<Class>> = program.superclasses(class.name).chain(interfaces).collect();
    let (mut seen, mut members) = (Vec::new(), Vec::new());
    for holder in holders.iter().filter(|holder| holder.superclass.is_some()) {
        let is_written = |method: &&Method| !method.flags.has(Flags::SYNTHETIC) && !method.name.starts_with('<');
        let is_inherited = |method: &&Method| !holder.is_interface() || !method.flags.has(Flags::STATIC);
        let written: Vec<&Method> = holder.methods.iter().filter(is_written).filter(is_inherited).collect();
        let key = |method: &Method| (method.name, parameters(method.descriptor));
        let new = written.iter().filter(|method| !seen.contains(&key(method)));
        members.extend(new.map(|&method| (holder.name, method.clone())));
        // A bridge hides the erased form of what it stands for. Another sort only makes an inherited method public.
        let hides = |method: &&Method| written.iter().any(|it| it.name == method.name && arity(it) == arity(method));
        seen.extend(holder.methods.iter().filter(hides).map(key));
    }
    members
}

fn parameters(descriptor: Name) -> &'static str {
    descriptor.as_str().split(')').next().unwrap_or_default()
}

fn arity(method: &Method) -> usize {
    descriptor::parameters(&method.descriptor).count()
}

pub fn target(class: &Class, method: &Method) -> Target {
    Target { method: method.reference(class.name), is_static: method.flags.has(Flags::STATIC) }
}

pub fn title(method: MethodRef) -> String {
    let typed = descriptor::parameters(&method.descriptor).map(descriptor::source_form);
    format!("{}({})", method.name, typed.map(|it| simple_name(&it).to_owned()).collect::<Vec<String>>().join(", "))
}

/// The methods with these names or, with none, the public ones; and those that are left out, with the reason.
pub fn candidates(program: &Program, class: &Class, names: &[String]) -> Result<(Vec<Candidate>, Vec<Skip>), String> {
    let mut members: Vec<Method> = members(program, class).into_iter().map(|(_, method)| method).collect();
    members.retain(|method| !method.flags.has(Flags::PRIVATE) && method.name != "main");
    let is_of_object = |method: &Method| {
        let object = program.class("java/lang/Object".into());
        object
            .is_some_and(|object| object.methods.iter().any(|it| it.name == method.name && arity(it) == arity(method)))
    };
    // A class that has nothing public is used from its package.
    let is_public = |method: &Method| method.flags.has(Flags::PUBLIC);
    let has_face = |name: Option<Name>| {
        members.iter().any(|it| is_public(it) && name.map_or(!is_of_object(it), |name| name == it.name))
    };
    let visible = members.iter().filter(|it| is_public(it) || !has_face((!names.is_empty()).then_some(it.name)));
    let candidate = |method: &Method| Candidate {
        target: target(class, method),
        role: Role::default(),
        is_named: !names.is_empty(),
        domains: Vec::new(),
    };
    if !names.is_empty() {
        return Ok((among(visible.map(candidate).collect(), names, class)?, Vec::new()));
    }
    let has_instances = visible.clone().any(|it| !it.flags.has(Flags::STATIC) && !is_of_object(it));
    let (mut chosen, mut skipped) = (Vec::new(), Vec::new());
    for method in visible {
        let reasons = [
            (is_of_object(method), "every object has it"),
            (has_instances && method.flags.has(Flags::STATIC), "it is static"),
            (method.name.starts_with("weakCompareAndSet"), "it may fail for no reason"),
            (method.descriptor.contains("Ljava/util/concurrent/TimeUnit;"), "it has a time limit"),
        ];
        match reasons.iter().find(|(holds, _)| *holds) {
            Some((_, reason)) => skipped.push((title(method.reference(class.name)), (*reason).to_owned())),
            None => chosen.push(candidate(method)),
        }
    }
    Ok((chosen, skipped))
}

/// Those that have one of the names, if any are given.
pub fn among(mut all: Vec<Candidate>, names: &[String], class: &Class) -> Result<Vec<Candidate>, String> {
    let place = |candidate: &Candidate| names.iter().position(|name| candidate.target.method.name == name.trim());
    if let Some(name) = names.iter().find(|name| all.iter().all(|it| it.target.method.name != name.trim())) {
        return Err(format!("{} has no method {name} that could be an operation", source_name(class)));
    }
    all.retain(|candidate| names.is_empty() || candidate.role.validates || place(candidate).is_some());
    all.sort_by_key(place);
    Ok(all)
}

pub fn assign_groups(candidates: &mut [Candidate], groups: &[Vec<String>]) -> Result<(), String> {
    let first = candidates.iter().filter_map(|it| it.role.group).max().map_or(0, |last| last + 1);
    for (group, name) in (first..).zip(groups).flat_map(|(group, names)| names.iter().map(move |it| (group, it.trim())))
    {
        let mut named = candidates.iter_mut().filter(|it| it.target.method.name == name).peekable();
        named.peek().ok_or_else(|| format!("--single names {name}, which is not one of the operations"))?;
        if named.any(|candidate| candidate.role.group.replace(group).is_some_and(|old| old >= first && old != group)) {
            return Err(format!("--single has {name} in two groups"));
        }
    }
    Ok(())
}

/// An error says why the method cannot be an operation.
pub fn operation(
    program: &Program,
    class: &Class,
    spec: Option<&Class>,
    candidate: &Candidate,
) -> Result<Operation, String> {
    let Candidate { target: own, role, is_named, .. } = *candidate;
    let shown = if role.validates { Shown::Nothing } else { shown(program, class, candidate)? };
    let spec = spec.filter(|_| !role.validates).map(|spec| counterpart(program, spec, own.method)).transpose()?;
    let result = |target: Target| descriptor::result(target.method.descriptor.as_str());
    let is_comparable = |spec: Target| match shown {
        Shown::Nothing => true,
        Shown::AsText => result(spec) != "V",
        Shown::ByFields(_) => result(spec) == result(own),
    };
    if !spec.is_none_or(is_comparable) {
        return Err("the specification's method has another sort of result".to_owned());
    }
    Ok(Operation { title: title(own.method), name: own.method.name, role, is_named, own, spec, shown })
}

/// The specification's method with the same parameters, or else with their boxes or with `Object` for them.
fn counterpart(program: &Program, spec: &Class, own: MethodRef) -> Result<Target, String> {
    let primitive = |typed: &str| match descriptor::class_of(typed) {
        Some(class) => Basic::boxed_by(&class),
        None => Some(Basic::of(typed)),
    };
    let is_open = |typed: &str| typed == "Ljava/lang/Object;";
    let distance = |method: &Method| {
        let pairs = descriptor::parameters(&own.descriptor).zip(descriptor::parameters(&method.descriptor));
        let steps = pairs.map(|(own, other)| match primitive(other) {
            _ if own == other => Some(0),
            Some(basic) if primitive(own) == Some(basic) => Some(1),
            Some(Basic::Int) if is_open(own) => Some(2),
            _ => is_open(other).then_some(2),
        });
        steps.sum::<Option<u32>>()
    };
    let count = descriptor::parameters(&own.descriptor).count();
    let members = members(program, spec);
    let alike = members.iter().map(|(_, it)| it).filter(|it| it.name == own.name && arity(it) == count);
    let nearest = alike.filter_map(|method| Some((distance(method)?, method))).min_by_key(|it| it.0);
    nearest.map(|(_, method)| target(spec, method)).ok_or_else(|| format!("{} lacks it", source_name(spec)))
}

fn shown(program: &Program, class: &Class, candidate: &Candidate) -> Result<Shown, String> {
    let Target { method, is_static } = candidate.target;
    let typed = descriptor::result(&method.descriptor);
    let Some(result) = descriptor::class_of(typed) else {
        return Ok(if typed == "V" { Shown::Nothing } else { Shown::AsText });
    };
    let is = |of: &str| program.is_subtype(result, of.into());
    let is_inputs = |class: Name| program.trust(class) == Trust::Input;
    let text = program.method(MethodRef::new(&result, "toString", "()Ljava/lang/String;"));
    let has_text = text.is_some_and(|text| text.member.class != "java/lang/Object");
    // What `Map` and its like declare, such as `keySet`, is a view that goes on changing.
    let is_snapshot = || {
        let supertypes = program.supertypes(class.name);
        let mut foreign = supertypes.iter().filter(|&&it| !is_inputs(it)).filter_map(|&it| program.class(it));
        (is("java/util/Collection") || is("java/util/Map"))
            && is_inputs(class.name)
            && !foreign.any(|above| above.methods.iter().any(|it| it.name == method.name))
    };
    let is_concrete = program.class(result).is_some_and(|it| !it.flags.has(Flags::ABSTRACT | Flags::INTERFACE));
    match result {
        _ if result == class.name && !is_static => Ok(Shown::Nothing),
        _ if is_value(program, result) || result.starts_with('[') || is_snapshot() => Ok(Shown::AsText),
        _ if is_inputs(result) && is_concrete && !has_text => Ok(Shown::ByFields(lasting_fields(program, result))),
        _ if candidate.is_named || (is_inputs(result) && has_text) => Ok(Shown::AsText),
        _ => Err("its result is not a value that can be compared".to_owned()),
    }
}

fn is_value(program: &Program, class: Name) -> bool {
    VALUES.contains(&class.as_str()) || Basic::boxed_by(&class).is_some() || is_enum(program, class)
}

/// The fields that hold values, and that only constructors set. Any other may have changed since the call.
fn lasting_fields(program: &Program, class: Name) -> Vec<FieldRef> {
    let inputs: Vec<Arc<Class>> = program.inputs().iter().filter_map(|&name| program.class(name)).collect();
    let later = inputs.iter().flat_map(|class| &class.methods).filter(|method| method.name != "<init>");
    let codes: Vec<_> = later.filter_map(|method| method.code().ok()?).collect();
    let is_set_later = |field: &FieldRef| {
        let sets = |it: &Instruction| matches!(it, Instruction::PutField(it) if it.name == field.name && program.is_subtype(it.class, field.class));
        codes.iter().any(|code| code.instructions.iter().any(sets))
    };
    let fields = program.superclasses(class).flat_map(|class| {
        let own = class.fields.iter().filter(|it| !it.flags.has(Flags::STATIC | Flags::SYNTHETIC | Flags::VOLATILE));
        Vec::from_iter(own.map(|field| field.reference(class.name)))
    });
    let holds_value = |field: &FieldRef| {
        descriptor::class_of(&field.descriptor).is_none_or(|it| it != "java/lang/Object" && is_value(program, it))
    };
    fields.filter(holds_value).filter(|field| !is_set_later(field)).collect()
}
