//! `jfence ir`, for those who work on jfence.

use std::process::ExitCode;

use super::barriers::Placement;
use super::methods::Methods;
use super::{Failure, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    methods: Methods,

    #[command(flatten)]
    placement: Placement,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let column = arguments.placement.column();
    let walk = arguments.methods.walk(vec![column])?;
    walk.run(
        |listing| Some(format!("{}\n", walk.lister.placed(&listing.function, column))),
        |batch| {
            Ok(output::print(
                batch.concat().lines().map(|line| crate::source::printable(line) + "\n").collect::<String>(),
            )?)
        },
    )
}
