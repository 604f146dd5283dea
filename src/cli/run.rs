//! `jfence run`.

use std::process::ExitCode;

use super::Failure;
use crate::barriers::{Strategy, Target};
use crate::runtime::{self, Options, Tiering, Vm};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: super::input::Input,

    /// The class whose main method starts the program, if there are several
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,

    /// How barriers are placed
    #[arg(long, value_enum, default_value = "optimal")]
    strategy: Strategy,

    /// The most memory that objects may take, such as 64m or 2g [default: a quarter of the machine's, or up to 3 GB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_heap: Option<usize>,

    /// Run `assert` statements. `-ea` means the same
    #[arg(long)]
    enable_assertions: bool,

    /// Report on standard error how many barriers were executed, by kind and by source line
    #[arg(long)]
    count_barriers: bool,

    /// The CPU whose barriers are counted. The program still runs on this one [default: this machine's]
    #[arg(long, requires = "count_barriers")]
    target: Option<&'static Target>,

    /// When a method is optimised [default: hot, or always with --count-barriers]
    #[arg(long, value_enum, value_name = "WHEN")]
    optimise: Option<Tiering>,

    /// Print the IR of each method that matches CLASS.NAME, a glob, whenever it is compiled
    #[arg(long, value_name = "GLOB")]
    print_ir: Option<String>,

    /// Print a numbered line whenever one of the optimiser's passes changes a method
    #[arg(long)]
    print_passes: bool,

    /// Stop optimising after the line that --print-passes gives this number
    #[arg(long, value_name = "N")]
    pass_limit: Option<u64>,

    /// Name compiled methods in /tmp/perf-PID.map, for Linux's perf
    #[arg(long)]
    perf_map: bool,

    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

const MIN_HEAP: usize = 1 << 20;
const MAX_HEAP: u64 = 1 << 40;

fn size(text: &str) -> Result<usize, String> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let shift = match text[digits.len()..].trim_end_matches('b') {
        "" => 0,
        "k" => 10,
        "m" => 20,
        "g" => 30,
        _ => return Err("the unit must be k, m or g".to_owned()),
    };
    let count: usize = digits.parse().map_err(|_| "a size is a whole number and a unit, such as 64m")?;
    (count.checked_mul(1 << shift).filter(|&bytes| bytes >= MIN_HEAP && bytes as u64 <= MAX_HEAP))
        .ok_or_else(|| "the heap must be from 1m to 1024g".to_owned())
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    runtime::prepare()?;
    if let Some(word) = arguments.input.stray_word() {
        return Err(Failure::Input(format!("there is no file {word}; a program's own arguments go after --")));
    }
    let program = arguments.input.load()?;
    let main = program.main_method(arguments.main.as_deref())?;
    program.check_loadable(main.class)?;
    // Counts should not depend on when another thread happens to finish compiling.
    let tiering = if arguments.count_barriers { Tiering::Always } else { Tiering::Hot };
    let options = Options {
        strategy: arguments.strategy,
        target: *Target::host(),
        tiering: arguments.optimise.unwrap_or(tiering),
        max_heap: arguments.max_heap,
        assertions: arguments.enable_assertions,
        count_barriers: arguments.count_barriers.then(|| arguments.target.unwrap_or_else(Target::host)),
        print_ir: arguments.print_ir,
        print_passes: arguments.print_passes,
        pass_limit: arguments.pass_limit,
        perf_map: arguments.perf_map,
        diverts_output: false,
    };
    Vm::start(program, options)?.run(main, arguments.arguments)
}
