//! `jfence barriers`.

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: super::input::Input,
}

pub fn run(arguments: Arguments) -> Result<std::process::ExitCode, super::Failure> {
    arguments.input.load()?;
    Err(super::Failure::Usage("`barriers` is not supported".into()))
}
