//! The arguments that `check`, `explain` and `stress` share.

use std::time::Duration;

use wildmatch::WildMatch;

use crate::harness::Suite;
use crate::ir::{Ordering, Orderings};

#[derive(clap::Args)]
pub struct Choice {
    /// Only the tests that match this glob. It may be repeated
    #[arg(long, value_name = "NAME")]
    pub test: Vec<String>,

    /// Leave out a kind of barrier, to see what it is for. It may be repeated
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    without: Vec<Ordering>,
}

impl Choice {
    /// If the globs match no test, they may name the class that tests are in.
    pub fn narrow(&self, suite: &mut Suite) {
        let matches_test = suite.names().any(|name| self.has(&name));
        match matches_test {
            true => suite.retain(|name| self.has(name)),
            false => suite.retain(|name| name.match_indices('.').any(|(dot, _)| self.has(&name[..dot]))),
        }
    }

    /// A glob may leave out the test's package and outer classes.
    fn has(&self, name: &str) -> bool {
        let mut suffixes = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]).chain([name]);
        self.test.is_empty() || suffixes.any(|suffix| self.test.iter().any(|glob| WildMatch::new(glob).matches(suffix)))
    }

    pub fn without(&self) -> Orderings {
        self.without.iter().copied().collect()
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86400.0)];
    let unit =
        units.iter().find(|(unit, _)| *unit == &text[number.len()..]).ok_or("the unit must be ms, s, m, h or d")?;
    let seconds = number.parse::<f64>().ok().and_then(|number| Duration::try_from_secs_f64(number * unit.1).ok());
    seconds.ok_or_else(|| "a time is a number and perhaps a unit, such as 30s".to_owned())
}
