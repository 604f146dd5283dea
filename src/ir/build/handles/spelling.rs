//! The methods that do what one does in another mode. They are read off its class, so each of them exists.

use super::super::intrinsics::fence;
use super::atomics::atomic_class;
use super::{Action, Operation};
use crate::classfile::{Flags, Method};
use crate::ir::{Fence, MethodRef, Mode};
use crate::name::Name;
use crate::program::Program;

const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";

#[derive(Clone, Copy)]
pub struct Spelling {
    pub name: Name,
    pub mode: Mode,
    /// Whether it is a compare-and-set that may fail for no reason.
    pub is_weak: bool,
}

/// One for each mode and weakness in which the access that `called` makes can be written. `called` itself is first.
pub fn spellings(program: &Program, called: MethodRef) -> Vec<Spelling> {
    let is_handle = called.class == VAR_HANDLE;
    let operation = |name: Name| match called.class.as_str() {
        _ if is_handle => Operation::of_var_handle(&name),
        class if is_unsafe(class) => Operation::of_unsafe(&name).map(|(operation, _)| operation),
        _ => Operation::of_atomic(&name),
    };
    let is_access =
        |_: &Operation| is_handle || is_unsafe(&called.class) || atomic_class(&declarer(program, called)).is_some();
    let Some(own) = operation(called.name).filter(is_access) else { return Vec::new() };
    let spelling = |name: Name| {
        let Operation { action, mode } = operation(name)?;
        let is_alike = matches!((action, own.action), (Action::CompareAndSet { .. }, Action::CompareAndSet { .. }));
        let is_weak = action == Action::CompareAndSet { weak: true };
        let aligns_alike = name.contains("Unaligned") == called.name.contains("Unaligned");
        ((is_alike || action == own.action) && aligns_alike).then_some(Spelling { name, mode, is_weak })
    };
    let names = siblings(program, called, |method| is_handle || method.descriptor == called.descriptor);
    let mut all: Vec<Spelling> = names.into_iter().filter_map(spelling).collect();
    // `setRelease` says more than `lazySet`, and `getReferenceAcquire` goes better with `getReference`.
    all.sort_by_key(|it| {
        let shared = it.name.bytes().zip(called.name.bytes()).take_while(|(own, other)| own == other).count();
        (it.name != called.name, !it.name.to_lowercase().ends_with(it.mode.name()), usize::MAX - shared)
    });
    let mut seen = rustc_hash::FxHashSet::default();
    all.retain(|it| seen.insert((it.mode, it.is_weak)));
    all
}

/// The fences that the class of a call to one has. `called` itself is first.
pub fn fence_spellings(program: &Program, called: MethodRef) -> Vec<(Name, Fence)> {
    if fence(&called.name).is_none() || !(called.class == VAR_HANDLE || is_unsafe(&called.class)) {
        return Vec::new();
    }
    let mut names = siblings(program, called, |method| method.descriptor == "()V");
    names.sort_by_key(|&name| name != called.name);
    names.into_iter().filter_map(|name| Some((name, fence(&name)?))).collect()
}

fn is_unsafe(class: &str) -> bool {
    matches!(class, "sun/misc/Unsafe" | "jdk/internal/misc/Unsafe")
}

fn declarer(program: &Program, called: MethodRef) -> Name {
    program.method(called).map_or(called.class, |found| found.member.class)
}

/// The public methods of the class that declares `called`.
fn siblings(program: &Program, called: MethodRef, fits: impl Fn(&Method) -> bool) -> Vec<Name> {
    let class = program.class(declarer(program, called));
    let methods = class.iter().flat_map(|class| &class.methods);
    methods.filter(|method| method.flags.has(Flags::PUBLIC) && fits(method)).map(|method| method.name).collect()
}
