//! Finds what `check`, `explain` and `stress` work on: jcstress tests, JUnit tests and programs.
//!
//! A search knows only the first two shapes of a [`Subject`]. Another kind of test takes one of them by
//! generating a class with `Program::define`, as `junit` and each scenario of a `structure` do.

mod annotations;
mod jcstress;
mod junit;
mod outcomes;
mod race;
pub mod structure;

use std::sync::Arc;

pub use self::jcstress::{Argument, Test, TestMethod};
pub use self::outcomes::{Expect, Grade, Outcome};
pub use self::race::race;
use self::structure::{Calls, MOST_THREADS, Structure};
use crate::classfile::{Class, MethodRef};
use crate::program::{LAUNCHER, Program};

#[derive(Clone, Debug)]
pub enum Subject {
    /// Actors that race on one state, and whose result is graded.
    Test(Box<Test>),
    /// One thread, which starts any others itself.
    Main(Main),
    /// A class whose calls must be linearizable.
    Structure(Arc<Structure>),
}

#[derive(Clone, Debug)]
pub struct Main {
    pub name: String,
    /// A static method that takes a `String[]`.
    pub method: MethodRef,
    /// Whether its end ends the other threads, as a test runner's exit does.
    pub ends_program: bool,
}

/// A test that is not run.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
    /// Whether its author asked for that, as with `@Disabled`. Any other leaves the report incomplete.
    pub is_deliberate: bool,
}

/// In order of name.
#[derive(Default)]
pub struct Suite {
    pub subjects: Vec<Subject>,
    pub skipped: Vec<Skipped>,
}

impl Subject {
    pub fn main(method: MethodRef) -> Subject {
        let name = method.class.dotted().trim_end_matches(LAUNCHER).replace('$', ".");
        Subject::Main(Main { name, method, ends_program: false })
    }

    pub fn name(&self) -> String {
        match self {
            Subject::Test(test) => test.name.clone(),
            Subject::Main(main) => main.name.clone(),
            Subject::Structure(structure) => structure.name.clone(),
        }
    }

    /// How many threads it has before it starts any itself.
    pub fn threads(&self) -> usize {
        match self {
            Subject::Test(test) if test.calls.is_none() => test.actors.len() + 1,
            Subject::Main(_) => 1,
            // One set-up serves every scenario.
            Subject::Test(_) | Subject::Structure(_) => MOST_THREADS + 1,
        }
    }

    /// Those of a scenario.
    pub fn calls(&self) -> Option<&Calls> {
        if let Subject::Test(test) = self { test.calls.as_ref() } else { None }
    }
}

impl Skipped {
    pub fn interrupted(subject: &Subject) -> Skipped {
        Skipped { name: subject.name(), reason: "the run was interrupted".to_owned(), is_deliberate: false }
    }
}

impl Suite {
    /// The tests among the inputs or, if there are none, their `main` methods.
    pub fn of(program: &Program) -> Result<Suite, String> {
        let mut suite = Suite::gather(program, |suite, class| {
            jcstress::find(program, class, suite);
            // The JUnit method of a test for Lincheck only starts Lincheck.
            if !structure::lincheck::find(program, class, suite) {
                junit::find(program, class, suite);
            }
        });
        if suite.is_empty() {
            program.main_methods().for_each(|(class, main)| suite.add(class.dotted(), main.map(Subject::main)));
        }
        let none = "the input has no @JCStressTest class, no JUnit test and no main method; --race can name methods to run, and \
             --linearizable a class";
        if suite.is_empty() { Err(none.to_owned()) } else { Ok(suite) }
    }

    pub fn of_jcstress(program: &Program) -> Suite {
        Suite::gather(program, |suite, class| jcstress::find(program, class, suite))
    }

    fn gather(program: &Program, find: impl Fn(&mut Suite, &Class)) -> Suite {
        let mut suite = Suite::default();
        for &name in program.inputs() {
            match program.read(name) {
                Ok(class) => class.iter().for_each(|class| find(&mut suite, class)),
                Err(cause) => suite.add(name.dotted(), Err(cause.0)),
            }
        }
        suite
    }

    fn add(&mut self, name: String, subject: Result<Subject, String>) {
        match subject {
            Ok(subject) => self.subjects.push(subject),
            Err(reason) => self.skipped.push(Skipped { name, reason, is_deliberate: false }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.subjects.is_empty() && self.skipped.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.subjects.iter().map(Subject::name).chain(self.skipped.iter().map(|test| test.name.clone()))
    }

    pub fn retain(&mut self, is_chosen: impl Fn(&str) -> bool) {
        self.subjects.retain(|subject| is_chosen(&subject.name()));
        self.skipped.retain(|test| is_chosen(&test.name));
    }

    /// It is an error for every test to be skipped.
    pub fn unless_all_skipped(self) -> Result<Suite, String> {
        let reasons: Vec<String> = self.skipped.iter().map(|it| format!("test {}: {}", it.name, it.reason)).collect();
        if self.subjects.is_empty() { Err(reasons.join("\nerror: ")) } else { Ok(self) }
    }

    /// Those that have actors.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.subjects.iter().filter_map(|subject| if let Subject::Test(test) = subject { Some(&**test) } else { None })
    }
}

/// As Java source names a class: `a.b.Outer.Inner`.
fn source_name(class: &Class) -> String {
    let (mut outermost, mut nested) = (class.name, String::new());
    for _ in &class.inner_classes {
        let entry = class.inner_classes.iter().find(|entry| entry.inner == outermost);
        let Some((outer, simple)) = entry.and_then(|entry| entry.outer.zip(entry.simple_name)) else { break };
        (outermost, nested) = (outer, format!(".{simple}{nested}"));
    }
    outermost.dotted() + &nested
}
