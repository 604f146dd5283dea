//! What other Rust programs may use: compile, list, check, explain, fix and relax.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::advice::{self, Goal};
use crate::barriers::{Strategy, Target};
use crate::check::{self, Checker, Model};
use crate::classfile::JdkChoice;
use crate::explain::{Question, Refusal, Topic, View};
use crate::harness::Suite;
pub use crate::harness::structure::Request as Linearizable;
use crate::harness::structure::structure;
use crate::listing::{Column, Lister, Selection, json};
use crate::program::{self, Inputs, Preference};
use crate::source::{SourceFile, printable};

/// Java classes, compiled from source or read from class files.
///
/// Names and syntax trees are kept until the process ends, even after this is dropped.
pub struct Program(Arc<program::Program>, Inputs);

/// Bad input. Its text names the place and the cause, as the command line would.
#[derive(Debug)]
pub struct Error(String);

/// A class that was compiled from source.
#[derive(Debug)]
pub struct ClassFile<'a> {
    /// As in `a.b.Outer$Inner`.
    pub name: String,
    /// What `java` would load.
    pub bytes: &'a [u8],
}

impl Program {
    /// Reads `.java`, `.class`, `.jar` and `.jmod` files, and folders of them. The classes of
    /// `class_path` are only looked up. The JDK is found as on the command line.
    pub fn load(paths: &[PathBuf], class_path: &[PathBuf]) -> Result<Program, Error> {
        let inputs = Inputs {
            paths: paths.to_vec(),
            class_path: class_path.to_vec(),
            jdk: JdkChoice::of(None),
            ..Inputs::default()
        };
        let program = program::Program::load(&inputs).map_err(Error::new)?;
        program.unreadable().first().map_or(Ok(()), |cause| Err(Error::new(cause)))?;
        Ok(Program(Arc::new(program), inputs))
    }

    /// Compiles the text of one file.
    ///
    /// ```
    /// let program = jfence::Program::compile("A.java", "class A { class B {} }")?;
    /// let names: Vec<String> = program.class_files().map(|class| class.name).collect();
    /// assert_eq!(names, ["A", "A$B"]);
    ///
    /// let error = jfence::Program::compile("A.java", "class A { int i = true; }").err().unwrap();
    /// assert!(error.to_string().starts_with("A.java:1:19"));
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn compile(file_name: &str, source: &str) -> Result<Program, Error> {
        let sources = vec![SourceFile::new(file_name, source.to_owned())];
        let inputs = Inputs { sources, jdk: JdkChoice::of(None), ..Inputs::default() };
        Ok(Program(Arc::new(program::Program::load(&inputs).map_err(Error::new)?), inputs))
    }

    /// The classes of the source files, in order of name.
    pub fn class_files(&self) -> impl Iterator<Item = ClassFile<'_>> {
        self.0.compiled().map(|compiled| ClassFile { name: compiled.class.name.dotted(), bytes: &compiled.bytes })
    }

    /// Each method's accesses and barriers: the `methods` of `jfence barriers --format json`.
    ///
    /// ```
    /// let program = jfence::Program::compile("A.java", "class A { volatile int v; int f() { return v; } }")?;
    /// let methods = program.barriers("aarch64", "cookbook")?;
    /// assert_eq!(methods[0]["steps"][0]["place"], "A.v");
    /// assert_eq!(methods[0]["steps"][1]["instruction"], "dmb ishld");
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn barriers(&self, target: &str, strategy: &str) -> Result<Vec<serde_json::Value>, Error> {
        let column = Column { target: target_named(target)?, strategy: strategy_named(strategy)? };
        let lister = Lister::new(self.0.clone(), Selection::default(), vec![column]);
        let mut methods = Vec::new();
        for listed in lister.classes().into_iter().map(|class| lister.class(class)) {
            listed.errors.first().map_or(Ok(()), |cause| Err(Error::new(cause)))?;
            for listing in &listed.listings {
                methods.push(serde_json::from_str(&json::method(listing, 0, column)).map_err(Error::new)?);
            }
        }
        Ok(methods)
    }

    /// Explores each jcstress and JUnit test, or else each `main` method, for at most `timeout`. It gives what
    /// `jfence check --format json` writes. A model's outcomes are all there only if it is `complete`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let source = "class A { static volatile int v; public static void main(String[] arguments) {
    ///     new Thread(() -> v = 1).start(); System.out.print(v); } }";
    /// let report = jfence::Program::compile("A.java", source)?.check(&["java"], "cookbook", Duration::from_secs(60))?;
    /// let java = &report["tests"][0]["models"]["java"];
    /// assert_eq!(java["complete"], true);
    /// assert_eq!(java["outcomes"], serde_json::json!(["0", "1"]));
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn check(&self, models: &[&str], strategy: &str, timeout: Duration) -> Result<serde_json::Value, Error> {
        let options =
            check::Options { strategy: strategy_named(strategy)?, keeps_going: true, ..options_within(timeout) };
        self.check_suite(models, options, Vec::new(), Suite::of)
    }

    /// Checks a class for linearizability, as `jfence check --linearizable --format json` does.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let source = "class Tickets { volatile int last; public int next() { return ++last; } }";
    /// let request = jfence::Linearizable { class: "Tickets".into(), ..Default::default() };
    /// let report = jfence::Program::compile("Tickets.java", source)?.linearizable(&request, &["java"], Duration::from_secs(60))?;
    /// assert_eq!(report["tests"][0]["linearizability"]["scenario"], "next() | next()");
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn linearizable(
        &self,
        request: &Linearizable,
        models: &[&str],
        timeout: Duration,
    ) -> Result<serde_json::Value, Error> {
        self.check_suite(models, options_within(timeout), vec![request.class.clone()], |program| {
            Ok(Suite { subjects: vec![structure(program, request)?], skipped: Vec::new() })
        })
    }

    fn check_suite(
        &self,
        models: &[&str],
        options: check::Options,
        inside: Vec<String>,
        find: impl FnOnce(&program::Program) -> Result<Suite, String>,
    ) -> Result<serde_json::Value, Error> {
        let models: Vec<Model> = models.iter().map(|model| model_named(model)).collect::<Result<_, _>>()?;
        let program = self.for_checking(inside)?;
        let checker = Checker::new(program.clone(), options);
        let Suite { subjects, skipped } = find(&program).and_then(Suite::unless_all_skipped).map_err(Error)?;
        let tests = subjects.iter().map(|subject| checker.check(subject, &models)).collect();
        Ok(check::render::json(&check::Report {
            tests,
            library: program.library_name(),
            skipped,
            ..check::Report::new(&options)
        }))
    }

    fn for_checking(&self, inside: Vec<String>) -> Result<Arc<program::Program>, Error> {
        let inputs = Inputs { preference: Preference::Contracts { inside }, ..self.1.clone() };
        program::Program::load(&inputs).map(Arc::new).map_err(Error::new)
    }

    /// Tells how an outcome of a test comes about under a model, or why it cannot. With no outcome, it explains the
    /// test's first finding. It gives what `jfence explain --format json` writes.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let source = "class A { static volatile int v; public static void main(String[] arguments) {
    ///     new Thread(() -> v = 1).start(); System.out.print(v); } }";
    /// let (program, minute) = (jfence::Program::compile("A.java", source)?, Duration::from_secs(60));
    /// assert_eq!(program.explain("A", Some("1"), "java", minute)?["verdict"], "possible");
    /// assert_eq!(program.explain("A", Some("2"), "java", minute)?["verdict"], "impossible");
    /// assert!(program.explain("A", None, "java", minute).is_err());
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn explain(
        &self,
        test: &str,
        outcome: Option<&str>,
        model: &str,
        timeout: Duration,
    ) -> Result<serde_json::Value, Error> {
        let topic = outcome.map_or(Topic::Finding(1), |outcome| Topic::Outcome(outcome.to_owned()));
        let question = Question { topic, model: model_named(model)?, views: &[View::Threads], folds: true };
        let program = self.for_checking(Vec::new())?;
        let subject = Suite::of(&program).map_err(Error::new)?.subjects.into_iter().find(|it| it.name() == test);
        let checker = Checker::new(program, question.options(options_within(timeout)));
        match question.answer(&checker, subject.ok_or_else(|| Error::unknown("test", test))?) {
            Ok(explanation) => serde_json::to_value(explanation).map_err(Error::new),
            Err(Refusal::Program(cause) | Refusal::Question(cause)) => Err(Error::new(cause)),
        }
    }

    /// Finds the cheapest change after which the tests pass, by the barriers of `targets`. It gives what
    /// `jfence fix --format json` writes, and changes no file. Each test gets `timeout`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let source = "class A { static boolean done; public static void main(String[] arguments) {
    ///     new Thread(() -> done = true).start(); while (!done) {} } }";
    /// let advice = jfence::Program::compile("A.java", source)?.fix(&["aarch64"], Duration::from_secs(60))?;
    /// assert_eq!(advice["verdict"], "changed");
    /// assert_eq!(advice["files"][0]["text"], source.replace("static boolean", "static volatile boolean"));
    /// # Ok::<(), jfence::Error>(())
    /// ```
    pub fn fix(&self, targets: &[&str], timeout: Duration) -> Result<serde_json::Value, Error> {
        self.advise(Goal::Fix, targets, timeout)
    }

    /// Finds the weakest modes and fewest fences under which the tests do nothing new. It is otherwise like [`Program::fix`].
    pub fn relax(&self, targets: &[&str], timeout: Duration) -> Result<serde_json::Value, Error> {
        self.advise(Goal::Relax, targets, timeout)
    }

    fn advise(&self, goal: Goal, targets: &[&str], timeout: Duration) -> Result<serde_json::Value, Error> {
        let targets: Vec<&Target> = targets.iter().map(|target| target_named(target)).collect::<Result<_, _>>()?;
        let inputs = Inputs { preference: Preference::Contracts { inside: Vec::new() }, ..self.1.clone() };
        let load = &mut |sources| advice::reload(&inputs, sources);
        let (program, suite) = load(Vec::new()).map_err(Error::new)?;
        let checker = Checker::new(program, options_within(timeout));
        serde_json::to_value(advice::advise(goal, &checker, suite, &targets, load).map_err(Error::new)?)
            .map_err(Error::new)
    }
}

fn options_within(timeout: Duration) -> check::Options {
    check::Options { timeout, gives_up: false, ..check::Options::default() }
}

pub(crate) fn target_named(name: &str) -> Result<&'static Target, Error> {
    Target::named(name).ok_or_else(|| Error::unknown("target", name))
}

pub(crate) fn strategy_named(name: &str) -> Result<Strategy, Error> {
    Strategy::ALL.into_iter().find(|it| it.name() == name).ok_or_else(|| Error::unknown("strategy", name))
}

pub(crate) fn model_named(name: &str) -> Result<Model, Error> {
    Model::ALL.into_iter().find(|it| it.name() == name).ok_or_else(|| Error::unknown("model", name))
}

impl Error {
    fn unknown(what: &str, name: &str) -> Error {
        Error(format!("there is no {what} called {name}"))
    }

    fn new(cause: impl fmt::Display) -> Error {
        Error(cause.to_string().lines().map(printable).collect::<Vec<String>>().join("\n"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
