//! Finds the tests of JUnit 5, 4 and 3 by their documented rules. JUnit's own runners are never run.

mod driver;

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::driver::{Call, Plan};
use super::{Skipped, Suite, annotations, source_name};
use crate::classfile::{Annotation, Class, ElementValue, Flags, Method, descriptor};
use crate::name::{Name, name};
use crate::program::Program;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Jupiter,
    Four,
    Three,
}

/// The annotations that mark a test, and why it cannot be checked if it cannot.
const MARKERS: [(&str, Style, Option<&str>); 8] = [
    ("org/junit/jupiter/api/Test", Style::Jupiter, None),
    // One search covers every repetition.
    ("org/junit/jupiter/api/RepeatedTest", Style::Jupiter, None),
    ("org/junit/jupiter/params/ParameterizedTest", Style::Jupiter, Some("it is a @ParameterizedTest")),
    ("org/junit/jupiter/api/TestFactory", Style::Jupiter, Some("it is a @TestFactory")),
    ("org/junit/jupiter/api/TestTemplate", Style::Jupiter, Some("it is a @TestTemplate")),
    ("org/junit/Test", Style::Four, None),
    ("org/junit/experimental/theories/Theory", Style::Four, Some("it is a @Theory")),
    ("org/testng/annotations/Test", Style::Four, Some("it is a TestNG test")),
];

const DISABLING: [&str; 5] = [
    "org/junit/jupiter/api/Disabled",
    "org/junit/Ignore",
    "org/junit/jupiter/api/condition/EnabledIf",
    "org/junit/jupiter/api/condition/EnabledIfSystemProperty",
    "org/junit/jupiter/api/condition/EnabledIfEnvironmentVariable",
];

/// These let other code set a test up, or decide whether it passed.
const EXTENDING: [&str; 6] = [
    "org/junit/jupiter/api/extension/ExtendWith",
    "org/junit/jupiter/api/extension/Extensions",
    "org/junit/jupiter/api/extension/RegisterExtension",
    "org/junit/jupiter/api/io/TempDir",
    "org/junit/Rule",
    "org/junit/ClassRule",
];

const PLAIN_RUNNERS: [&str; 2] = ["Lorg/junit/runners/JUnit4;", "Lorg/junit/runners/BlockJUnit4ClassRunner;"];

/// Before all, before each, after each and after all.
const JUPITER_PHASES: [&str; 4] = [
    "org/junit/jupiter/api/BeforeAll",
    "org/junit/jupiter/api/BeforeEach",
    "org/junit/jupiter/api/AfterEach",
    "org/junit/jupiter/api/AfterAll",
];
const FOUR_PHASES: [&str; 4] = ["org/junit/BeforeClass", "org/junit/Before", "org/junit/After", "org/junit/AfterClass"];

/// A method that a class declares or inherits.
struct Member {
    holder: Name,
    /// How far above the class it is declared.
    height: usize,
    method: Method,
    marks: Vec<Annotation>,
    is_overridden: bool,
}

/// A test class, or a class around a `@Nested` one.
struct Level {
    class: Arc<Class>,
    ancestors: Vec<Arc<Class>>,
    members: Vec<Member>,
}

pub fn find(program: &Program, class: &Class, suite: &mut Suite) {
    if class.flags.has(Flags::ABSTRACT | Flags::INTERFACE) || class.enclosing_method.is_some() {
        return;
    }
    let Some(level) = Level::of(program, class.name) else { return };
    let is_case = program.is_subtype(class.name, name!("junit/framework/TestCase"));
    let mut tests: Vec<_> = level.members.iter().filter_map(|it| Some((it, it.marker(is_case)?))).collect();
    tests.sort_by_key(|(test, _)| (test.method.name, test.method.descriptor));
    tests.dedup_by_key(|(test, _)| (test.method.name, test.method.descriptor));
    if tests.is_empty() {
        // The tests may be inherited from what is missing.
        let is_named_so = class.name.ends_with("Test") || class.name.ends_with("Tests");
        let fault = is_named_so.then(|| program.check_loadable(class.name).err()).flatten();
        fault.into_iter().for_each(|cause| suite.add(source_name(class), Err(cause)));
        return;
    }
    let around = levels_around(program, class);
    let levels: Vec<&Level> = around.iter().rev().chain([&level]).collect();
    for (test, (style, obstacle)) in tests {
        let name = format!("{}.{}", source_name(class), test.method.name);
        let on_classes = levels.iter().flat_map(|level| with_meta(program, &level.class.annotations));
        let marks: Vec<Annotation> = test.marks.iter().cloned().chain(on_classes).collect();
        if let Some(mark) = marks.iter().find(|mark| DISABLING.contains(&mark.class.as_str())) {
            let why = annotations::strings(mark, "value").concat();
            let reason = format!("it is marked {}{}{why}", shown(mark.class), if why.is_empty() { "" } else { ": " });
            suite.skipped.push(Skipped { name, reason, is_deliberate: true });
        } else {
            let plan = obstacle.map_or_else(|| plan(program, &levels, test, style), |it| Err(it.to_owned()));
            suite.add(name.clone(), plan.and_then(|plan| driver::define(program, name, &plan)));
        }
    }
}

/// Innermost first.
fn levels_around(program: &Program, class: &Class) -> Vec<Level> {
    let outer_of = |class: &Class| {
        let entry = class.inner_classes.iter().find(|it| it.inner == class.name && !it.flags.has(Flags::STATIC))?;
        // A member's name is longer than its class's, which also ends the walk of a damaged nest.
        Level::of(program, entry.outer.filter(|outer| outer.len() < class.name.len())?)
    };
    std::iter::successors(outer_of(class), |level| outer_of(&level.class)).collect()
}

fn plan(program: &Program, levels: &[&Level], test: &Member, style: Style) -> Result<Plan, String> {
    let innermost = levels.len() - 1;
    check_plain(&test.marks)?;
    for (depth, level) in levels.iter().enumerate() {
        program.check_loadable(level.class.name)?;
        level.check_plain(program)?;
        let is_nested = || has(&with_meta(program, &level.class.annotations), "org/junit/jupiter/api/Nested");
        if depth > 0 && !is_nested() {
            return Err("its class is an inner class that is not @Nested".to_owned());
        }
    }
    if test.method.flags.has(Flags::PRIVATE | Flags::STATIC) || !test.method.descriptor.ends_with('V') {
        return Err("JUnit runs no test that is private or static, or returns a value".to_owned());
    }
    let phase = |phase: usize| -> Result<Vec<Call>, String> {
        let is_before = phase < 2;
        let mut members: Vec<(usize, &Member)> = (levels.iter().enumerate())
            .flat_map(|(depth, level)| level.phase(style, phase).into_iter().map(move |member| (depth, member)))
            .collect();
        // What is outside and above comes first, and is undone last.
        match is_before {
            true => members.sort_by_key(|(depth, member)| (*depth, Reverse(member.height))),
            false => members.sort_by_key(|(depth, member)| (Reverse(*depth), member.height)),
        }
        members.into_iter().map(|(depth, member)| member.call(depth)).collect()
    };
    let marker = test.marks.iter().find(|mark| mark.class == "org/junit/Test");
    let expected = match marker.and_then(|marker| annotations::element(marker, "expected")) {
        Some(ElementValue::Class(class)) if *class != "Lorg/junit/Test$None;" => descriptor::class_of(class),
        _ => None,
    };
    Ok(Plan {
        classes: levels.iter().map(|level| level.class.clone()).collect(),
        before_all: phase(0)?,
        before_each: phase(1)?,
        test: test.call(innermost)?,
        expected,
        after: [phase(2)?, phase(3)?].concat(),
    })
}

impl Level {
    fn of(program: &Program, name: Name) -> Option<Level> {
        let class = program.class(name)?;
        let supertypes = program.supertypes(name);
        let given = supertypes.iter().filter(|name| !name.starts_with("java/"));
        let ancestors: Vec<Arc<Class>> = given.filter_map(|&name| program.class(name)).collect();
        let (mut members, mut seen) = (Vec::new(), FxHashSet::default());
        for (height, holder) in ancestors.iter().enumerate() {
            for method in holder.methods.iter().filter(|method| !method.flags.has(Flags::SYNTHETIC)) {
                let is_overridden = !seen.insert((method.name, method.descriptor)) && !method.flags.has(Flags::PRIVATE);
                let marks = with_meta(program, &method.annotations);
                members.push(Member { holder: holder.name, height, method: method.clone(), marks, is_overridden });
            }
        }
        Some(Level { class, ancestors, members })
    }

    /// Within one class, JUnit goes by the hash codes of the names.
    fn phase(&self, style: Style, phase: usize) -> Vec<&Member> {
        let mut seen = FxHashSet::default();
        let is_in = |member: &&Member| match style {
            Style::Jupiter => !member.is_overridden && has(&member.marks, JUPITER_PHASES[phase]),
            Style::Four => has(&member.marks, FOUR_PHASES[phase]) && seen.insert(member.method.name),
            Style::Three => {
                !member.is_overridden
                    && member.method.name == ["", "setUp", "tearDown", ""][phase]
                    && member.method.descriptor == "()V"
            }
        };
        let mut members: Vec<&Member> = self.members.iter().filter(is_in).collect();
        let hash =
            |name: Name| name.encode_utf16().fold(0i32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.into()));
        members.sort_by_key(|member| (hash(member.method.name), member.method.name));
        if style == Style::Four && phase < 2 {
            members.reverse();
        }
        members
    }

    fn check_plain(&self, program: &Program) -> Result<(), String> {
        for class in &self.ancestors {
            check_plain(&with_meta(program, &class.annotations))?;
            // A hang is found without a time limit.
            let fields = class.fields.iter().filter(|field| field.descriptor != "Lorg/junit/rules/Timeout;");
            fields.map(|field| with_meta(program, &field.annotations)).try_for_each(|marks| check_plain(&marks))?;
        }
        let is_rule =
            |member: &&Member| has(&member.marks, "org/junit/Rule") || has(&member.marks, "org/junit/ClassRule");
        self.members.iter().filter(is_rule).try_for_each(|member| check_plain(&member.marks))
    }
}

impl Member {
    fn marker(&self, is_in_case: bool) -> Option<(Style, Option<&'static str>)> {
        let marked = MARKERS.iter().find(|(marker, ..)| has(&self.marks, marker));
        let is_named = self.method.name.starts_with("test") && self.method.descriptor == "()V";
        let named = is_in_case && is_named && self.method.flags.has(Flags::PUBLIC);
        let found = if named { Some((Style::Three, None)) } else { marked.map(|&(_, style, why)| (style, why)) };
        found.filter(|&(style, _)| style == Style::Four || !self.is_overridden)
    }

    fn call(&self, depth: usize) -> Result<Call, String> {
        if self.method.descriptor != "()V" {
            return Err(format!("{} has parameters, which only JUnit can supply", self.method.name));
        }
        let receiver = (!self.method.flags.has(Flags::STATIC)).then_some(depth);
        Ok(Call { method: self.method.reference(self.holder), receiver })
    }
}

fn check_plain(marks: &[Annotation]) -> Result<(), String> {
    for mark in marks {
        match annotations::element(mark, "value") {
            Some(ElementValue::Class(runner))
                if mark.class == "org/junit/runner/RunWith" && !PLAIN_RUNNERS.contains(&runner.as_str()) =>
            {
                return Err(format!("it needs the runner {}", descriptor::source_form(runner)));
            }
            _ if EXTENDING.contains(&mark.class.as_str()) => {
                return Err(format!("it needs JUnit itself, for {}", shown(mark.class)));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The annotations, and those on the user's own annotation types, which count the same in JUnit 5.
fn with_meta(program: &Program, direct: &[Annotation]) -> Vec<Annotation> {
    let (mut all, mut seen, mut next) = (direct.to_vec(), FxHashSet::default(), 0);
    while let Some(class) = all.get(next).map(|annotation| annotation.class) {
        let is_known = ["java/", "org/junit/", "org/openjdk/"].iter().any(|package| class.starts_with(package));
        if !is_known && seen.insert(class) {
            all.extend(program.class(class).iter().flat_map(|class| class.annotations.clone()));
        }
        next += 1;
    }
    all
}

fn has(marks: &[Annotation], class: &str) -> bool {
    marks.iter().any(|mark| mark.class == class)
}

fn shown(annotation: Name) -> String {
    format!("@{}", annotation.rsplit('/').next().unwrap_or_default())
}
