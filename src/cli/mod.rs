//! The command line. Files, the terminal and exit statuses are this stage's business alone.

mod exploration;
mod input;
mod methods;
mod output;
mod racing;
mod staging;
mod structure;
mod values;

mod advice;
mod asm;
mod barriers;
mod check;
mod compare;
mod compile;
mod diff;
mod explain;
mod ir;
mod run;
mod stress;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::output::Failure;
use crate::advice::Goal;

/// Which memory barriers Java code needs on each CPU, what it can do when threads race, and what
/// it does when it runs.
#[derive(Parser)]
#[command(name = "jfence", version, after_help = "Example:\n  jfence barriers examples/Cookbook.java --target aarch64")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a program and run it on this CPU
    #[command(after_help = "Example:\n  jfence run Main.java -- first second")]
    Run(run::Arguments),
    /// List each access and barrier beside its source line, with the reason for each barrier
    #[command(after_help = "Example:\n  jfence barriers queues.jar --method 'SpscArrayQueue.*' --target aarch64")]
    Barriers(barriers::Arguments),
    /// Set the barriers of several targets side by side
    #[command(after_help = "Example:\n  jfence compare Queue.java --target x86-64 --target aarch64")]
    Compare(compare::Arguments),
    /// Say which methods gained or lost an ordering between two builds, and fail if any lost one
    #[command(after_help = "Example:\n  jfence diff queues-1.0.jar queues-1.1.jar --format markdown")]
    Diff(diff::Arguments),
    /// Show real machine code, with source lines, bytecodes and barriers marked
    #[command(after_help = "Example:\n  jfence asm queues.jar --method SpscArrayQueue.offer --target riscv64")]
    Asm(barriers::Arguments),
    /// Print the IR that is listed, for those who work on jfence
    #[command(hide = true, after_help = "Example:\n  jfence ir Queue.java --method Queue.offer")]
    Ir(ir::Arguments),
    /// Write class files
    #[command(after_help = "Example:\n  jfence compile src -d classes")]
    Compile(compile::Arguments),
    /// List every outcome that each memory model allows, and find races and deadlocks
    #[command(after_help = "Example:\n  jfence check StoreBuffering.java --model java --model aarch64")]
    Check(check::Arguments),
    /// Show step by step how an outcome or a finding comes about, or the cycle that forbids it
    #[command(
        after_help = "Example:\n  jfence explain StoreBuffering.java --test Plain --outcome '0, 0' --model x86-64 --view machine"
    )]
    Explain(explain::Arguments),
    /// Find the cheapest change to fields, modes and fences after which `check` passes, as a diff
    #[command(after_help = "Example:\n  jfence fix Mailbox.java --write")]
    Fix(advice::Arguments),
    /// Find the weakest modes and fewest fences under which the tests do nothing new, as a diff
    #[command(after_help = "Example:\n  jfence relax Queue.java --linearizable Queue")]
    Relax(advice::Arguments),
    /// Run jcstress-style tests on this CPU, and count their outcomes
    #[command(after_help = "Example:\n  jfence stress StoreBuffering.java -t Volatile -tb 30s")]
    Stress(stress::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  jfence completions bash > ~/.local/share/bash-completion/completions/jfence")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `jfence` program on the process's arguments.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    if let Some(option) = only_for_stress(&words) {
        let advice =
            "the search runs to its end or to --timeout, --test chooses tests, and --format html writes a page";
        return Failure::Usage(format!("jcstress's {option} is for `jfence stress`; here {advice}")).report();
    }
    let command = match Arguments::try_parse_from(respelled(words)) {
        Ok(arguments) => arguments.command,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => return help.print().map_or_else(|cause| Failure::from(cause).report(), |()| ExitCode::SUCCESS),
    };
    let outcome = match command {
        Command::Run(arguments) => run::run(arguments),
        Command::Barriers(arguments) => barriers::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Diff(arguments) => Ok(diff::run(arguments)),
        Command::Asm(arguments) => asm::run(arguments),
        Command::Ir(arguments) => ir::run(arguments),
        Command::Compile(arguments) => compile::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Fix(arguments) => advice::run(Goal::Fix, arguments),
        Command::Relax(arguments) => advice::run(Goal::Relax, arguments),
        Command::Stress(arguments) => stress::run(arguments),
        Command::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(Failure::report)
}

/// jcstress's options that tune the JVMs which it starts, or its own loops. Each takes a value.
const FOR_JVM: [&str; 10] =
    ["-jvmArgs", "-jvmArgsPrepend", "-hs", "-fsm", "-sc", "-af", "-pth", "-spinStyle", "-strideSize", "-strideCount"];

fn only_for_stress(words: &[OsString]) -> Option<&str> {
    let (_, rest) = words
        .get(1..)?
        .split_first()
        .filter(|(command, _)| ["check", "explain", "fix", "relax"].iter().any(|it| command == it))?;
    let is_for_stress =
        |word: &&str| ["-time", "-iters", "-r", "-f", "-t", "-tb", "-m"].contains(word) || FOR_JVM.contains(word);
    rest.iter().filter_map(|word| word.to_str()).find(is_for_stress)
}

/// The options of `java` and jcstress that have one dash and several letters would be read as several options.
fn respelled(mut words: Vec<OsString>) -> Vec<OsString> {
    for word in words.iter_mut().take_while(|word| *word != "--") {
        *word = OsString::from(match word.to_str() {
            Some("-cp" | "-classpath") => "--class-path",
            Some("-ea" | "-enableassertions") => "--enable-assertions",
            Some("-tb") => "--time-budget",
            Some("-time") => "--time",
            Some("-iters") => "--iters",
            Some("-vv" | "-vvv") => "-v",
            Some(option) if FOR_JVM.contains(&option) => "--for-jvm",
            _ => continue,
        });
    }
    words
}

fn completions(shell: clap_complete::Shell) -> Result<ExitCode, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "jfence", &mut script);
    output::print(String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
