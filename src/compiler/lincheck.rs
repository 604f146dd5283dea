//! The classes that tests written for Lincheck name, so that those compile without its jar.
//!
//! They only declare. Its two generations have the same classes in different packages, so each is written on demand.

use std::fmt::Write;

pub const PACKAGES: [&str; 2] = ["org/jetbrains/kotlinx/lincheck/", "org/jetbrains/lincheck/datastructures/"];

/// The folders of the older package, and the classes in each. The newer has them all in one.
const FOLDERS: [(&str, &str); 6] = [
    ("", "LinChecker LinCheckerKt LoggingLevel Options"),
    ("annotations/", "LogLevel OpGroupConfig Operation Param StateRepresentation Validate"),
    (
        "paramgen/",
        "BooleanGen ByteGen DoubleGen EnumGen FloatGen IntGen LongGen ParameterGenerator ShortGen StringGen ThreadIdGen",
    ),
    ("strategy/managed/modelchecking/", "ModelCheckingCTest ModelCheckingOptions"),
    ("strategy/stress/", "StressCTest StressOptions"),
    ("verifier/", "VerifierState"),
];

/// Each is a method of the options, and an element of the annotations that stand for them.
const SETTINGS: [(&str, &str); 3] = [
    (
        "int",
        "actorsAfter actorsBefore actorsPerThread hangingDetectionThreshold invocationsPerIteration iterations threads",
    ),
    ("boolean", "checkObstructionFreedom minimizeFailedScenario requireStateEquivalenceImplCheck"),
    ("Class<?>", "sequentialSpecification verifier"),
];

fn classes(package: &'static str) -> impl Iterator<Item = String> {
    FOLDERS.iter().flat_map(move |(folder, names)| {
        let folder = if package == PACKAGES[0] { folder } else { "" };
        names.split(' ').map(move |name| format!("{package}{folder}{name}"))
    })
}

fn package_of(class: &str) -> Option<&'static str> {
    PACKAGES.into_iter().find(|package| class.starts_with(package))
}

pub fn has_class(class: &str) -> bool {
    package_of(class).is_some_and(|package| classes(package).any(|known| known == class))
}

/// `prefix` ends with a slash.
pub fn has_package(prefix: &str) -> bool {
    prefix.starts_with("org/") && PACKAGES.into_iter().flat_map(classes).any(|class| class.starts_with(prefix))
}

pub fn source(class: &str) -> Option<String> {
    let (root, (package, name)) = (package_of(class).filter(|_| has_class(class))?, class.rsplit_once('/')?);
    let mut out = format!("package {};\n\nimport java.lang.annotation.*;\n", package.replace('/', "."));
    for used in classes(root)
        .filter(|it| ["/Options", "/LoggingLevel", "/ParameterGenerator"].iter().any(|end| it.ends_with(end)))
    {
        if used != class {
            let _ = writeln!(out, "import {};", used.replace('/', "."));
        }
    }
    Some(out + &declaration(name))
}

fn declaration(name: &str) -> String {
    const RETAINED: &str = "@Retention(RetentionPolicy.RUNTIME)";
    const REFUSAL: &str =
        r#"{ throw jfence.internal.Support.unsupported("running Lincheck; `jfence check` finds its operations"); }"#;
    let annotation = |elements: &str| format!("{RETAINED} public @interface {name} {{ {elements} }}");
    let repeatable = |elements: &str| {
        let container = format!("{RETAINED} @interface {name}s {{ {name}[] value(); }}");
        format!("@Repeatable({name}.{name}s.class) {}", annotation(&format!("{elements} {container}")))
    };
    let elements = |typed: &str, names: &str| {
        let default = match typed {
            "int" => "0",
            "boolean" => "false",
            "String" => r#""""#,
            "Class<?>" => "Object.class",
            _ => "{}",
        };
        names.split(' ').map(|name| format!("{typed} {name}() default {default};\n")).collect::<String>()
    };
    match name {
        "Operation" => annotation(
            &(elements("String", "group nonParallelGroup")
                + &elements("String[]", "params")
                + &elements("Class<?>[]", "handleExceptionsAsResult")
                + &elements(
                    "boolean",
                    "allowExtraSuspension blocking cancellableOnSuspension causesBlocking promptCancellation runOnce",
                )),
        ),
        "Param" => repeatable(&(elements("String", "conf name") + &elements("Class<?>", "gen"))),
        "OpGroupConfig" => repeatable(&(elements("String", "name") + &elements("boolean", "nonParallel"))),
        "StressCTest" | "ModelCheckingCTest" => {
            repeatable(&SETTINGS.map(|(typed, names)| elements(typed, names)).concat())
        }
        "Validate" | "StateRepresentation" => annotation(""),
        "LogLevel" => annotation("LoggingLevel value();"),
        "LoggingLevel" => "public enum LoggingLevel { DEBUG, INFO, WARN, ERROR, OFF }".to_owned(),
        "ParameterGenerator" => {
            "public interface ParameterGenerator<T> { T generate(); default void reset() {} }".to_owned()
        }
        "VerifierState" => {
            "public abstract class VerifierState { protected abstract Object extractState(); }".to_owned()
        }
        "Options" => {
            let settings = SETTINGS.into_iter().chain([("LoggingLevel", "logLevel"), ("long", "invocationTimeout")]);
            let setters = settings.flat_map(|(typed, names)| {
                names.split(' ').map(move |name| format!("public O {name}({typed} value) {{ return (O) this; }}\n"))
            });
            let setters: String = setters.collect();
            format!(
                "public abstract class Options<O extends Options<O, C>, C> {{ {setters}
                 public O checkObstructionFreedom() {{ return (O) this; }}
                 public void check(Class<?> test) {REFUSAL} }}"
            )
        }
        "StressOptions" | "ModelCheckingOptions" => format!("public class {name} extends Options<{name}, Object> {{}}"),
        "LinChecker" | "LinCheckerKt" => format!(
            "public class {name} {{ public static void check(Class<?> test) {REFUSAL}
             public static void check(Class<?> test, Options<?, ?> options) {REFUSAL}
             public static void check(Options<?, ?> options, Class<?> test) {REFUSAL} }}"
        ),
        generator => format!("public abstract class {generator} implements ParameterGenerator<Object> {{}}"),
    }
}
