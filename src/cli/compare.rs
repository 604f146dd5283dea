//! `jfence compare`.

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: super::input::Input,
}

pub fn run(arguments: Arguments) -> Result<std::process::ExitCode, super::Failure> {
    arguments.input.load()?;
    Err(super::Failure::Usage("`compare` is not supported".into()))
}
