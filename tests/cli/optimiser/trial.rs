//! Runs a generated program, and traces a wrong result to the pass that made it.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::generator;
use crate::support::Scratch;

/// A miscompiled loop may never end.
const PATIENCE: Duration = Duration::from_secs(120);

/// One way to run some kernels of a program, whose classes are in a folder of its name.
#[derive(Clone)]
pub struct Trial<'a> {
    pub scratch: &'a Scratch,
    pub class: &'a str,
    /// The seed of the program's first kernel.
    pub first: u64,
    pub kernels: Range<usize>,
    pub strategy: &'a str,
    pub tiering: &'a str,
}

pub struct Outcome {
    /// One for each kernel, unless the program died.
    pub digests: Vec<String>,
    pub steps: Vec<Step>,
    /// The rest of standard error, and the exit status.
    remarks: String,
}

/// A line of `--print-passes`.
pub struct Step {
    pub pass: String,
    pub method: String,
}

impl Trial<'_> {
    pub fn run(&self, limit: Option<usize>) -> Outcome {
        let Trial { scratch, class, strategy, tiering, .. } = *self;
        let digests = scratch.path("digests");
        let mut child = Command::new(env!("CARGO_BIN_EXE_jfence"))
            .args(["run", "--print-passes", "--strategy", strategy, "--optimise", tiering])
            .args(limit.map(|limit| format!("--pass-limit={limit}")))
            .env("JFENCE_JDK", "none")
            .args(["--print-ir", "*.signal*"])
            .arg(scratch.path(class))
            .args(["--", &self.kernels.start.to_string(), &self.kernels.end.to_string()])
            .args((tiering == "hot").then_some("warm"))
            .stdin(Stdio::piped())
            .stdout(File::create(&digests).unwrap())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, errors) = (child.stdin.take().unwrap(), BufReader::new(child.stderr.take().unwrap()));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));

        let (mut steps, mut remarks, mut signals) = (Vec::new(), String::new(), 0);
        while let Ok(line) = lines.recv_timeout(PATIENCE) {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["pass", _, pass, method] => steps.push(Step { pass: pass.to_owned(), method: method.to_owned() }),
                // A signal is compiled when it is first called, and again after all that got hot before it.
                ["//", _, "at", _] => {
                    signals += 1;
                    _ = input.write_all(if signals % 2 == 0 { b"\n" } else { b"" });
                }
                _ => remarks += &(line + "\n"),
            }
        }
        child.kill().unwrap();
        remarks += &child.wait().unwrap().to_string();
        let digests = std::fs::read_to_string(digests).unwrap().lines().map(str::to_owned).collect();
        Outcome { digests, steps, remarks }
    }

    /// Gives the steps of a run that printed what was expected of the whole program.
    pub fn expect(&self, expected: &[String]) -> Vec<Step> {
        let outcome = self.run(None);
        let Some(wrong) = self.first_wrong(&outcome, expected) else { return outcome.steps };
        // Alone, it is quicker to bisect, if it still goes wrong.
        let alone = Trial { kernels: wrong..wrong + 1, ..self.clone() };
        let culprit = alone.bisect(expected).or_else(|| self.bisect(expected));
        let seed = self.first + wrong as u64;
        panic!(
            "kernel {seed} is wrong under {} and {}: {}\n{}\n{}",
            self.tiering,
            self.strategy,
            culprit.as_deref().unwrap_or("it did not happen again"),
            generator::kernel(seed),
            outcome.remarks
        );
    }

    fn first_wrong(&self, outcome: &Outcome, expected: &[String]) -> Option<usize> {
        self.kernels.clone().find(|&kernel| outcome.digests.get(kernel - self.kernels.start) != Some(&expected[kernel]))
    }

    /// Names the step after which the result is wrong, and before which it is right.
    fn bisect(&self, expected: &[String]) -> Option<String> {
        let failing = |limit| Some(self.run(limit)).filter(|outcome| self.first_wrong(outcome, expected).is_some());
        let (mut steps, mut right) = (failing(None)?.steps, 0);
        if failing(Some(0)).is_some() {
            return Some("no pass is to blame".to_owned());
        }
        while right + 1 < steps.len() {
            let middle = right.midpoint(steps.len());
            match failing(Some(middle)) {
                Some(outcome) => steps = outcome.steps,
                None => right = middle,
            }
        }
        steps.last().map(|Step { pass, method }| format!("pass `{pass}` broke {method}, at step {}", steps.len()))
    }
}
