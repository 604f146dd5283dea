//! The arguments of calls and constructors. Each type has two values, so that calls often name the same one.

use super::{Call, Candidate, Maker, Operation, is_enum, simple_name};
use crate::classfile::{Basic, Class, Flags, descriptor};
use crate::harness::source_name;
use crate::name::{Name, name};
use crate::program::Program;

/// Of one operation.
const MOST_CALLS: usize = 32;
/// A constructor may refuse a capacity that is too small.
const CAPACITIES: [i64; 4] = [2, 4, 8, 16];
/// Any element can be given for these, which are what type variables are erased to.
const OPEN: [&str; 3] = ["java/lang/Object", "java/lang/Comparable", "java/io/Serializable"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// It is boxed where a reference is wanted.
    Number(Basic, i64),
    Text(&'static str),
    /// An enum, and one of its constants.
    Constant(Name, Name),
    /// The number of the thread that makes the call.
    Caller,
}

pub type Domain = Vec<Literal>;

impl Literal {
    fn text(&self) -> String {
        match *self {
            Literal::Number(Basic::Boolean, value) => (value != 0).to_string(),
            Literal::Number(Basic::Char, value) => format!("'{}'", char::from(value as u8)),
            Literal::Number(_, value) => value.to_string(),
            Literal::Text(text) => format!("\"{text}\""),
            Literal::Constant(_, constant) => constant.to_string(),
            Literal::Caller => "thread".to_owned(),
        }
    }
}

/// The descriptor of what is given for `Object` and type variables: the class's own sort of element, or else `Integer`.
pub fn element_type(class: &Class, candidates: &[Candidate]) -> &'static str {
    let is_generic = class.signature.is_some_and(|signature| signature.starts_with('<'));
    let mut types = candidates.iter().flat_map(|it| descriptor::parameters(it.target.method.descriptor.as_str()));
    let is_element = |typed: &&str| {
        descriptor::class_of(typed).is_some_and(|it| it == "java/lang/String" || Basic::boxed_by(&it).is_some())
    };
    types.find(is_element).filter(|_| !is_generic).unwrap_or("Ljava/lang/Integer;")
}

/// `None` for a type whose values cannot be made.
pub fn domain(program: &Program, typed: &str, element: &str) -> Option<Domain> {
    let numbers = |basic: Basic| {
        let values = match basic {
            Basic::Boolean => [1, 0],
            Basic::Char => [b'a'.into(), b'b'.into()],
            _ => [1, 2],
        };
        Some(values.map(|value| Literal::Number(basic, value)).into())
    };
    let Some(class) = descriptor::class_of(typed) else { return numbers(Basic::of(typed)) };
    match class.as_str() {
        open if OPEN.contains(&open) => domain(program, element, element),
        "java/lang/Number" => numbers(Basic::Int),
        "java/lang/String" | "java/lang/CharSequence" => Some(vec![Literal::Text("a"), Literal::Text("b")]),
        "java/util/concurrent/TimeUnit" => Some(vec![Literal::Constant(class, name!("MILLISECONDS"))]),
        _ if is_enum(program, class) => {
            let found = program.class(class)?;
            let constants = found.fields.iter().filter(|field| field.flags.has(Flags::ENUM)).take(3);
            Some(constants.map(|field| Literal::Constant(class, field.name)).collect()).filter(|it| !Vec::is_empty(it))
        }
        _ => numbers(Basic::boxed_by(&class)?),
    }
}

/// Every call of the operation at this place. An error says why there is none.
pub fn calls(program: &Program, candidate: &Candidate, element: &str, operation: usize) -> Result<Vec<Call>, String> {
    let method = candidate.target.method;
    let types: Vec<&str> = descriptor::parameters(method.descriptor.as_str()).collect();
    let given = |place: usize| candidate.domains.get(place).cloned().flatten();
    let may_be_indexed = types.first() == Some(&"I") && given(0).is_none();
    let mut lists: Vec<Vec<Literal>> = vec![Vec::new()];
    for (place, typed) in types.iter().enumerate() {
        let mut values = given(place).or_else(|| domain(program, typed, element)).ok_or_else(|| {
            format!("jfence makes no arguments of type {}", simple_name(&descriptor::source_form(typed)))
        })?;
        if types.get(place + 1) == Some(&"Ljava/util/concurrent/TimeUnit;") {
            values.truncate(1);
        } else if place == 0 && may_be_indexed {
            values.insert(0, Literal::Number(Basic::Int, 0));
        }
        let longer = |list: &Vec<Literal>| {
            Vec::from_iter(values.iter().map(|it| [&list[..], std::slice::from_ref(it)].concat()))
        };
        lists = lists.iter().flat_map(longer).collect();
        if lists.len() > MOST_CALLS {
            return Err("it has too many parameters".to_owned());
        }
    }
    let call = |arguments: Vec<Literal>| {
        let if_indexed = match arguments.first() {
            Some(&Literal::Number(_, first)) if may_be_indexed && first != 1 => Some(first == 0),
            _ => None,
        };
        let texts: Vec<String> = arguments.iter().map(Literal::text).collect();
        Call { operation, text: Name::new(&format!("{}({})", method.name, texts.join(", "))), if_indexed, arguments }
    };
    Ok(lists.into_iter().map(call).collect())
}

/// Adds casts to the calls of overloads that would read the same.
pub fn tell_apart(operations: &[Operation], calls: &mut [Call]) {
    let is_ambiguous = |call: &Call| calls.iter().any(|it| it.text == call.text && it.operation != call.operation);
    let ambiguous: Vec<usize> = calls.iter().filter(|call| is_ambiguous(call)).map(|call| call.operation).collect();
    for call in calls.iter_mut().filter(|call| ambiguous.contains(&call.operation)) {
        let method = operations[call.operation].own.method;
        let rivals = operations.iter().map(|it| it.own.method).filter(|it| it.name == method.name);
        let cast = |(place, (typed, argument)): (usize, (&str, &Literal))| {
            let differs = rivals
                .clone()
                .any(|it| descriptor::parameters(&it.descriptor).nth(place).is_some_and(|it| it != typed));
            let cast = format!("({}) ", simple_name(&descriptor::source_form(typed)));
            format!("{}{}", if differs { &cast } else { "" }, argument.text())
        };
        let typed = descriptor::parameters(&method.descriptor).zip(&call.arguments).enumerate();
        call.text = Name::new(&format!("{}({})", method.name, typed.map(cast).collect::<Vec<String>>().join(", ")));
    }
}

/// The constructor with no parameters, or else the shortest whose arguments can be made, with a few capacities.
pub fn maker(program: &Program, class: &Class) -> Result<Maker, String> {
    let arguments = |descriptor: Name, capacity: i64| -> Option<Vec<Literal>> {
        let argument = |typed: &str| match Basic::of(typed) {
            basic @ (Basic::Int | Basic::Long) => Some(Literal::Number(basic, capacity)),
            _ => domain(program, typed, "Ljava/lang/Integer;")?.pop(),
        };
        descriptor::parameters(&descriptor).map(argument).collect()
    };
    let usable = class
        .methods
        .iter()
        .filter(|it| it.name == "<init>" && !it.flags.has(Flags::SYNTHETIC) && arguments(it.descriptor, 0).is_some());
    let rank = |it: &&crate::classfile::Method| {
        (it.flags.has(Flags::PRIVATE), descriptor::parameters(&it.descriptor).count(), it.descriptor.len())
    };
    let chosen = usable.min_by_key(rank).filter(|_| !class.flags.has(Flags::ABSTRACT)).ok_or_else(|| {
        format!(
            "jfence cannot make an object of {}: it must not be abstract or an inner class, and needs a constructor \
             that takes nothing or only numbers; write a small class that makes one and passes the calls on",
            source_name(class)
        )
    })?;
    let with = |capacity: i64| Some((chosen.descriptor, arguments(chosen.descriptor, capacity)?));
    let mut constructors: Vec<(Name, Vec<Literal>)> = CAPACITIES.into_iter().filter_map(with).collect();
    constructors.dedup();
    Ok(Maker { class: class.name, constructors })
}

/// As in `new Ring(2)`.
pub fn construction(maker: &Maker, constructor: usize) -> Option<String> {
    let arguments: Vec<String> = maker.constructors.get(constructor)?.1.iter().map(Literal::text).collect();
    Some(format!("new {}({})", simple_name(&maker.class), arguments.join(", ")))
}
