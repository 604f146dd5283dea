//! Verifies bytecode that jfence did not produce, by type inference (JVMS 4.10.2).
//!
//! Old class files have no stack maps, so none is read. In a method that passes, every instruction
//! that can be reached has operands of the right kinds, and a reference whose type is a class or an
//! array is null or an instance of it. As in the JVM, a type that is an interface promises nothing,
//! and monitors need not be balanced: both are checked as the method runs.

mod execute;
mod flow;
mod frame;
mod members;
#[cfg(test)]
mod tests;
mod types;

use std::cell::Cell;

use self::types::Hierarchy;
use crate::classfile::{Class, ClassError, Code, Method};
use crate::program::Program;

/// Steps, and slots copied or compared. The largest method of the JDK takes under a hundredth of it.
const MAX_WORK: usize = 1 << 25;

/// An error names the class, the method and the bytecode index.
pub fn method(program: &Program, class: &Class, method: &Method) -> std::result::Result<(), ClassError> {
    let place = || format!("{}{}", method.reference(class.name), method.descriptor);
    let code = method.code().map_err(|cause| ClassError(format!("{}: {cause}", place())))?;
    let Some(code) = code else { return Ok(()) };
    let verifier = Verifier { program, hierarchy: Hierarchy::new(program), class, method, code: &code, work: 0.into() };
    flow::infer(&verifier).map_err(|(index, cause)| {
        ClassError(format!("{} fails verification at bci {}: {cause}", place(), code.bci(index)))
    })
}

/// The error is a cause without a place.
type Result<T = ()> = std::result::Result<T, String>;

struct Verifier<'a> {
    program: &'a Program,
    hierarchy: Hierarchy<'a>,
    class: &'a Class,
    method: &'a Method,
    code: &'a Code,
    work: Cell<usize>,
}

impl Verifier<'_> {
    /// Bounds time and memory, which a contrived method could make cubic, or exponential with `jsr`.
    fn spend(&self, work: usize) -> Result {
        self.work.set(self.work.get() + work);
        require(self.work.get() <= MAX_WORK, || format!("it is too complex: the limit is {MAX_WORK} steps"))
    }
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(cause()) }
}
