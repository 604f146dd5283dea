//! Writes a scenario as the source of a jcstress test.

use std::fmt::Write;

use super::arguments::Literal;
use super::{CallId, Caller, Scenario, Shown, Side, Structure, Target, UNFINISHED, VOID, simple_name};
use crate::classfile::{Basic, Flags, descriptor};
use crate::harness::{Expect, Test, source_name};
use crate::name::Name;
use crate::program::{Program, Trust};

/// jcstress has no result class with more.
const MOST_RESULTS: usize = 8;
/// As in an [`outcome`](super::outcome).
const SQUEEZE: &str = r#".replace(", ", ",")"#;

impl Structure {
    /// `test` is the scenario's. An error says what Java source cannot do.
    pub fn source(&self, program: &Program, side: Side, scenario: &Scenario, test: &Test) -> Result<String, String> {
        let writer = Writer { structure: self, program };
        let results = scenario.racing_calls().count() + scenario.after.len();
        if results > MOST_RESULTS {
            return Err(format!("a jcstress test has at most {MOST_RESULTS} results, and this scenario has {results}"));
        }
        let (class, name) = (writer.class(self.own.class), format!("{}Scenario", simple_name(&self.own.class)));
        let package = descriptor::package(self.own.class).replace('/', ".");
        let mut out = match program.trust(self.own.class) == Trust::Input && !package.is_empty() {
            true => format!("package {package};\n\n"),
            false => String::new(),
        };
        out += "import org.openjdk.jcstress.annotations.*;\nimport org.openjdk.jcstress.infra.results.*;\n\n";
        let _ = writeln!(out, "// {}", self.write(scenario));
        let (waiting, ending): (Vec<_>, Vec<_>) = (test.outcomes.iter().filter(|it| it.expect == Expect::Acceptable))
            .partition(|it| it.id.contains(UNFINISHED));
        if !waiting.is_empty() {
            out += "// In some orders a call rightly waits for ever, which this test can only show as a deadlock.\n";
        }
        out += "@JCStressTest\n";
        for outcome in ending {
            let id = regex_lite::escape(&outcome.id).replace("\\-", "-");
            let _ = writeln!(out, "@Outcome(id = {}, expect = Expect.ACCEPTABLE)", quoted(&id));
        }
        out += "@Outcome(expect = Expect.FORBIDDEN, desc = \"No order of the calls gives it.\")\n@State\n";
        let _ = writeln!(out, "@SuppressWarnings({{\"rawtypes\", \"unchecked\"}})\npublic class {name} {{");
        let mut setting_up = String::new();
        if let Some((descriptor, arguments)) = self.own.constructors.get(side.constructor) {
            let _ = writeln!(out, "    {class} it;");
            let arguments = writer.arguments(arguments, *descriptor, Caller::First);
            setting_up = format!(
                "        try {{ it = new {class}({arguments}); }} catch (Throwable thrown) {{ throw new Error(thrown); }}\n"
            );
        }
        if scenario.threads.iter().flatten().any(|turn| !turn.awaits.is_empty()) {
            let array = "java.util.concurrent.atomic.AtomicIntegerArray";
            let _ = writeln!(out, "    final {array} ended = new {array}({});", scenario.threads.len());
        }
        for &call in &scenario.before {
            let _ = writeln!(
                setting_up,
                "        try {{ {}; }} catch (Throwable thrown) {{}}",
                writer.call(call, Caller::First)
            );
        }
        let _ = writeln!(out, "\n    public {name}() {{\n{setting_up}    }}");
        let mut register = 0;
        for (thread, turns) in scenario.strands().iter().enumerate().filter(|(_, turns)| !turns.is_empty()) {
            let is_last = thread == scenario.threads.len();
            let head = if is_last {
                "@Arbiter\n    public void after".to_owned()
            } else {
                format!("@Actor\n    public void thread{}", thread + 1)
            };
            let _ = writeln!(out, "\n    {head}({}_Result r) {{", "L".repeat(results));
            for (place, turn) in turns.iter().enumerate() {
                for (other, calls) in turn.awaits.iter().filter(|_| !is_last) {
                    let _ = writeln!(out, "        while (ended.getAcquire({other}) < {calls}) Thread.onSpinWait();");
                }
                register += 1;
                let (register, call) = (format!("r.r{register}"), writer.call(turn.call, Caller::Thread(thread)));
                let body = writer.noting(turn.call, &register, &call)?;
                let _ = writeln!(
                    out,
                    "        try {{ {body} }} catch (Throwable thrown) {{ {register} = thrown.getClass().getSimpleName(); }}"
                );
                if scenario.is_awaited(thread, place) {
                    let _ = writeln!(out, "        ended.setRelease({thread}, {});", place + 1);
                }
            }
            out += "    }\n";
        }
        Ok(out + "}\n")
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

struct Writer<'a> {
    structure: &'a Structure,
    program: &'a Program,
}

impl Writer<'_> {
    fn class(&self, class: Name) -> String {
        let name = self.program.class(class).map_or_else(|| class.dotted(), |class| source_name(&class));
        name.strip_prefix("java.lang.").filter(|rest| !rest.contains('.')).unwrap_or(&name).to_owned()
    }

    fn call(&self, call: CallId, caller: Caller) -> String {
        let Target { method, is_static } = self.structure.operation(call).own;
        let receiver = if is_static { self.class(method.class) } else { "it".to_owned() };
        format!(
            "{receiver}.{}({})",
            method.name,
            self.arguments(&self.structure.calls[call].arguments, method.descriptor, caller)
        )
    }

    /// Each has just the type that chooses the overload.
    fn arguments(&self, arguments: &[Literal], descriptor: Name, caller: Caller) -> String {
        let number = |basic: Basic, value: i64, typed: &str| {
            let plain = match basic {
                Basic::Boolean => (value != 0).to_string(),
                Basic::Char => format!("'{}'", char::from(value as u8)),
                Basic::Int => value.to_string(),
                Basic::Long => format!("{value}L"),
                _ => format!("({}) {value}", basic.keyword()),
            };
            if typed.len() == 1 { plain } else { format!("{}.valueOf({plain})", simple_name(basic.wrapper())) }
        };
        let argument = |(argument, typed): (&Literal, &str)| match *argument {
            Literal::Number(basic, value) => number(basic, value, typed),
            Literal::Caller => number(Basic::Int, caller.number(), typed),
            Literal::Text(text) => quoted(text),
            Literal::Constant(class, constant) => format!("{}.{constant}", self.class(class)),
        };
        arguments.iter().zip(descriptor::parameters(&descriptor)).map(argument).collect::<Vec<String>>().join(", ")
    }

    /// The statements that make a call and put its result in a register.
    fn noting(&self, id: CallId, register: &str, call: &str) -> Result<String, String> {
        let operation = self.structure.operation(id);
        let typed = descriptor::result(operation.own.method.descriptor.as_str());
        Ok(match &operation.shown {
            Shown::Nothing => format!("{call}; {register} = \"{VOID}\";"),
            Shown::AsText if typed.starts_with('[') => {
                let method = if typed.len() == 2 { "toString" } else { "deepToString" };
                format!("{register} = java.util.Arrays.{method}({call}){SQUEEZE};")
            }
            Shown::AsText if typed.len() == 1 => format!("{register} = {call};"),
            Shown::AsText => format!("{register} = String.valueOf((Object) {call}){SQUEEZE};"),
            Shown::ByFields(fields) => {
                let is_private =
                    |&&field: &&_| self.program.field(field).is_some_and(|it| it.flags.has(Flags::PRIVATE));
                if let Some(field) = fields.iter().find(is_private) {
                    return Err(format!(
                        "a test cannot read {}.{}, which is private; give that class a toString",
                        self.class(field.class),
                        field.name
                    ));
                }
                let values: Vec<String> = fields.iter().map(|field| format!(" + value.{} + ", field.name)).collect();
                let text = format!(
                    "\"{}(\"{}\")\"",
                    simple_name(&descriptor::source_form(typed)),
                    if values.is_empty() { " + ".to_owned() } else { values.join("\",\"") }
                );
                format!("var value = {call}; {register} = value == null ? \"null\" : {text};")
            }
        })
    }
}
