//! A class that is to be checked for linearizability, and the scenarios that can be made of its calls.
//!
//! - `operations` chooses the methods, or `lincheck` reads them off annotations, and `arguments` makes their calls.
//! - A `scenario` says which thread makes which calls. `driver` makes a [`Test`](super::Test) of one, and `source` Java.

mod arguments;
mod driver;
pub(super) mod lincheck;
mod operations;
mod scenario;
mod source;

use std::hash::BuildHasher;
use std::sync::Arc;

use self::arguments::{Domain, Literal};
pub use self::driver::{Calls, Move, Side, TURNS, UNFINISHED, VOID, outcome, results};
pub use self::scenario::{CallId, Caller, Scenario, Turn};
use super::{Subject, source_name};
use crate::classfile::{Class, FieldRef, Flags, MethodRef};
use crate::name::Name;
use crate::program::Program;

/// Of those that race. More could not be searched.
pub const MOST_THREADS: usize = 4;
pub const MOST_CALLS: usize = 9;

/// A class to check for linearizability. The fields are the options of `jfence check --linearizable`.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// As source code names it. One of the inputs needs no package.
    pub class: String,
    /// The names of methods. With none, the operations are the public ones.
    pub operations: Vec<String>,
    /// The calls of each group are made by one thread.
    pub single: Vec<Vec<String>>,
    /// The class whose results are right, if that is not the class itself.
    pub spec: Option<String>,
    /// Every scenario with up to so many racing threads is searched. If `None`, time decides.
    pub threads: Option<usize>,
    /// The same, for the calls of each racing thread.
    pub calls: Option<usize>,
}

/// Which scenarios must be searched. Where a bound is `None`, time decides.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    pub threads: Option<usize>,
    /// Of each racing thread.
    pub calls: Option<usize>,
    pub only: Option<Scenario>,
}

/// The scenarios whose threads make so many calls each, after up to so many others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    pub lengths: Vec<usize>,
    pub before: usize,
}

#[derive(Clone, Debug)]
pub struct Structure {
    pub name: String,
    pub operations: Vec<Operation>,
    pub calls: Vec<Call>,
    /// Each method that is no operation, and why.
    pub skipped: Vec<(String, String)>,
    pub bounds: Bounds,
    own: Maker,
    spec: Option<Maker>,
    /// Sets its generated classes apart from those of another request.
    key: u64,
}

/// How an object of a class can be made.
#[derive(Clone, Debug, Hash)]
struct Maker {
    class: Name,
    /// Descriptors and arguments, to be tried in turn. There are none if every operation is static.
    constructors: Vec<(Name, Vec<Literal>)>,
}

#[derive(Clone, Debug, Hash)]
pub struct Operation {
    /// As in `put(Object, Object)`.
    pub title: String,
    pub name: Name,
    pub role: Role,
    /// Whether the user has asked for it by name.
    pub is_named: bool,
    own: Target,
    spec: Option<Target>,
    shown: Shown,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Target {
    method: MethodRef,
    is_static: bool,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Role {
    /// The racing calls of one group are all in one thread.
    pub group: Option<usize>,
    pub runs_once: bool,
    /// It is called only while nothing races, and must not throw.
    pub validates: bool,
}

/// How a result is compared.
#[derive(Clone, Debug, Hash)]
enum Shown {
    Nothing,
    AsText,
    ByFields(Vec<FieldRef>),
}

#[derive(Clone, Debug, Hash)]
pub struct Call {
    /// A place in [`Structure::operations`].
    pub operation: usize,
    /// As in `put(1, 2)`. No two calls have the same.
    pub text: Name,
    /// Whether it is for an operation whose first argument turns out to be an index, or for one where it does not.
    pub if_indexed: Option<bool>,
    arguments: Vec<Literal>,
}

/// A method that is to be an operation if it can.
struct Candidate {
    target: Target,
    role: Role,
    is_named: bool,
    /// By parameter, where the user has given one.
    domains: Vec<Option<Domain>>,
}

/// The subject that `--linearizable` names.
pub fn structure(program: &Program, request: &Request) -> Result<Subject, String> {
    let class = find_class(program, &request.class)?;
    let spec = request.spec.as_ref().map(|spec| find_class(program, spec)).transpose()?;
    let marked = lincheck::candidates(program, &class)?;
    let spec = spec.or_else(|| lincheck::spec(program, &class));
    let (mut candidates, skipped) = match marked.is_empty() {
        true => operations::candidates(program, &class, &request.operations)?,
        false => (operations::among(marked, &request.operations, &class)?, Vec::new()),
    };
    operations::assign_groups(&mut candidates, &request.single)?;
    let structure = Structure::new(program, &class, spec.as_deref(), candidates, skipped)?;
    structure.within(Bounds { threads: request.threads, calls: request.calls, only: None })
}

impl Structure {
    fn new(
        program: &Program,
        class: &Class,
        spec: Option<&Class>,
        candidates: Vec<Candidate>,
        mut skipped: Vec<(String, String)>,
    ) -> Result<Structure, String> {
        let name = source_name(class);
        let element = arguments::element_type(class, &candidates);
        let (mut operations, mut calls) = (Vec::new(), Vec::new());
        let mut refused = Vec::new();
        for candidate in &candidates {
            let made = operations::operation(program, class, spec, candidate).and_then(|operation| {
                Ok((operation, arguments::calls(program, candidate, element, operations.len())?))
            });
            match made {
                Ok((operation, own)) => {
                    operations.push(operation);
                    calls.extend(own);
                }
                Err(reason) => {
                    let title = operations::title(candidate.target.method);
                    refused.extend(candidate.is_named.then(|| (candidate.target.method.name, reason.clone())));
                    skipped.push((title, reason));
                }
            }
        }
        // One overload is enough.
        if let Some((method, reason)) = refused.iter().find(|it| operations.iter().all(|other| other.name != it.0)) {
            return Err(format!("{name}.{method} cannot be an operation: {reason}"));
        }
        if operations.iter().all(|operation| operation.role.validates) {
            let reasons = skipped.iter().take(8).map(|(title, reason)| format!("\n  {title}: {reason}"));
            return Err(format!("{name} has no method that can be an operation{}", reasons.collect::<String>()));
        }
        arguments::tell_apart(&operations, &mut calls);
        let maker = |class: &Class, targets: Vec<Target>| match targets.iter().all(|target| target.is_static) {
            true => Ok(Maker { class: class.name, constructors: Vec::new() }),
            false => arguments::maker(program, class),
        };
        let own = maker(class, operations.iter().map(|it| it.own).collect())?;
        let spec = spec.map(|spec| maker(spec, operations.iter().filter_map(|it| it.spec).collect())).transpose()?;
        let key = rustc_hash::FxBuildHasher.hash_one((&own, &spec, &operations, &calls));
        Ok(Structure { name, operations, calls, skipped, bounds: Bounds::default(), own, spec, key })
    }

    pub fn within(&self, bounds: Bounds) -> Result<Subject, String> {
        let (threads, calls) = (bounds.threads.unwrap_or(2), bounds.calls.unwrap_or(1));
        if !(2..=MOST_THREADS).contains(&threads) || !(1..=MOST_CALLS / threads).contains(&calls) {
            return Err(format!("--threads is 2 to {MOST_THREADS}, and --threads times --calls is 2 to {MOST_CALLS}"));
        }
        Ok(Subject::Structure(Arc::new(Structure { bounds, ..self.clone() })))
    }

    pub fn operation(&self, call: CallId) -> &Operation {
        &self.operations[self.calls[call].operation]
    }

    pub fn has_spec(&self) -> bool {
        self.spec.is_some()
    }

    /// How many ways there are to make the object.
    pub fn constructors(&self) -> usize {
        self.own.constructors.len().max(1)
    }

    /// Whether some call is told which thread makes it.
    pub fn names_callers(&self) -> bool {
        self.calls.iter().any(|call| call.arguments.contains(&Literal::Caller))
    }
}

/// A class of the inputs by the end of its name, or any other by the whole.
fn find_class(program: &Program, name: &str) -> Result<Arc<Class>, String> {
    let wanted = name.trim().replace('$', ".");
    let inputs: Vec<Arc<Class>> = program.inputs().iter().filter_map(|&class| program.class(class)).collect();
    let matching = |is_it: &dyn Fn(String) -> bool| inputs.iter().filter(|it| is_it(source_name(it))).collect();
    let mut found: Vec<&Arc<Class>> = matching(&|own| own == wanted);
    if found.is_empty() {
        found = matching(&|own| own.ends_with(&format!(".{wanted}")));
    }
    let class = match found[..] {
        [only] => only.clone(),
        [] => {
            // Any of the last dots may come before a nested class.
            let path = wanted.replace('.', "/");
            let nested = |path: &String| path.rsplit_once('/').map(|(outer, inner)| format!("{outer}${inner}"));
            let mut spellings = std::iter::successors(Some(path.clone()), nested);
            spellings.find_map(|it| program.class(Name::new(&it))).ok_or_else(|| match wanted.contains('.') {
                true => program.explain_missing(Name::new(&path)),
                false => format!("there is no class {wanted} in the input; name any other with its package"),
            })?
        }
        _ => {
            let some: Vec<String> = found.iter().take(8).map(|class| source_name(class)).collect();
            return Err(format!("several classes are called {wanted}: name one of {}", some.join(", ")));
        }
    };
    program.check_loadable(class.name)?;
    Ok(class)
}

fn is_enum(program: &Program, class: Name) -> bool {
    program.class(class).is_some_and(|class| class.flags.has(Flags::ENUM))
}

/// Without its package or the classes around it.
fn simple_name(class: &str) -> &str {
    class.rsplit(['/', '.', '$']).next().unwrap_or(class)
}
