//! The arguments that ask for a class to be checked for linearizability.

use super::Failure;
use crate::harness::structure::{self, Bounds, Request};
use crate::harness::{Subject, Suite};
use crate::program::Program;

#[derive(clap::Args)]
#[command(next_help_heading = "Linearizability")]
pub struct Linearizability {
    /// Race the calls of this class, from the input, the class path or the JDK, and explore no test
    #[arg(long, value_name = "CLASS", conflicts_with_all = ["test", "main", "race"])]
    pub linearizable: Option<String>,

    /// The methods to call, with their overloads [default: the public ones]
    #[arg(long, value_name = "METHODS", value_delimiter = ',', requires = "linearizable")]
    operations: Vec<String>,

    /// Only one thread may call these methods, as in `--single offer --single poll,peek`
    #[arg(long, value_name = "METHODS", requires = "linearizable")]
    single: Vec<String>,

    /// The class whose results are right, when it is called one call at a time [default: the class itself]
    #[arg(long, value_name = "CLASS", requires = "linearizable")]
    spec: Option<String>,

    /// Search every scenario with up to this many racing threads [default: as time allows, up to 3]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Search every scenario with up to this many calls in each racing thread [default: as time allows, up to 3]
    #[arg(long, value_name = "N")]
    calls: Option<usize>,

    /// Search only this scenario, as a report gives it: 'push(1) / pop() | pop() /'
    #[arg(long, value_name = "CALLS", conflicts_with_all = ["threads", "calls"])]
    scenario: Option<String>,
}

impl Linearizability {
    pub fn subject(&self, program: &Program) -> Result<Option<Subject>, String> {
        let Some(class) = self.linearizable.clone() else { return Ok(None) };
        let single = self.single.iter().map(|group| group.split(',').map(str::to_owned).collect()).collect();
        let request = Request {
            class,
            operations: self.operations.clone(),
            single,
            spec: self.spec.clone(),
            ..Request::default()
        };
        structure::structure(program, &request).map(Some)
    }

    /// Gives the bounds to the structures, be they named or tests for Lincheck.
    pub fn bound(&self, suite: &mut Suite) -> Result<(), Failure> {
        let Linearizability { threads, calls, .. } = *self;
        let mut is_unused = threads.or(calls).is_some() || self.scenario.is_some();
        for subject in &mut suite.subjects {
            if let Subject::Structure(structure) = subject {
                let only = self.scenario.as_ref().map(|text| structure.read(text)).transpose()?;
                (*subject, is_unused) = (structure.within(Bounds { threads, calls, only })?, false);
            }
        }
        let needs = "--threads, --calls and --scenario need --linearizable, or a test for Lincheck";
        if is_unused { Err(Failure::Usage(needs.to_owned())) } else { Ok(()) }
    }

    /// The options that name the same structure.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let operations = (!self.operations.is_empty()).then(|| ("operations", self.operations.join(",")));
        let class = self.linearizable.iter().map(|class| ("linearizable", class.clone())).chain(operations);
        let groups = self.single.iter().map(|group| ("single", group.clone()));
        class.chain(groups).chain(self.spec.iter().map(|spec| ("spec", spec.clone())))
    }
}
