//! What `barriers`, `compare` and `asm` share: going through the chosen methods on all cores.

use std::process::ExitCode;

use rayon::prelude::*;

use super::input::Input;
use super::{Failure, output};
use crate::analysis::World;
use crate::listing::{Column, Listed, Lister, Listing, Selection};
use crate::source::printable;

/// So many classes are held at a time.
const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Methods {
    #[command(flatten)]
    input: Input,

    /// Only the methods that match, as in 'Queue.offer' or 'java.util.*'. It may be repeated
    #[arg(long, value_name = "CLASS.NAME")]
    method: Vec<String>,
}

pub struct Walk {
    pub lister: Lister,
    /// The arguments that name the methods.
    pub input: String,
    globs: Vec<String>,
}

impl Methods {
    pub fn walk(self, columns: Vec<Column>) -> Result<Walk, Failure> {
        let program = self.input.load_what_is_readable()?;
        let globs = self.method.iter().map(|glob| format!("--method={glob}"));
        let input = self.input.words().into_iter().chain(globs).collect::<Vec<String>>().join(" ");
        Ok(Walk { lister: Lister::new(program, Selection::new(&self.method), columns), input, globs: self.method })
    }
}

impl Walk {
    /// Whether a method is worth a reader's time, or was asked for by its very name.
    pub fn shows(&self, listing: &Listing) -> bool {
        listing.is_notable() || self.globs.iter().any(|glob| glob.rsplit('.').next() == Some(&listing.method().name))
    }

    /// Gives what `render` makes of the methods to `take`, in order, a batch at a time.
    ///
    /// A class that cannot be read is reported and makes the status 1, and the rest are still listed.
    /// If nothing could be, `take` is never called.
    pub fn run<T: Send>(
        &self,
        render: impl Fn(Listing) -> Option<T> + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<(), Failure>,
    ) -> Result<ExitCode, Failure> {
        let mut errors = self.lister.program().unreadable().to_vec();
        let (mut methods, mut readable) = (0, 0);
        let list = |&class| {
            let Listed { listings, errors } = self.lister.class(class);
            (listings.len(), listings.into_iter().filter_map(&render).collect::<Vec<T>>(), errors)
        };
        for batch in self.lister.classes().chunks(BATCH) {
            // Starting the pool takes longer than listing a few classes.
            let classes: Vec<_> =
                if batch.len() < 8 { batch.iter().map(list).collect() } else { batch.par_iter().map(list).collect() };
            let mut rendered = Vec::new();
            for (count, more, more_errors) in classes {
                methods += count;
                readable += usize::from(count > 0 || more_errors.is_empty());
                rendered.extend(more);
                errors.extend(more_errors);
            }
            if !rendered.is_empty() {
                take(rendered)?;
            }
        }
        if readable == 0 || (methods == 0 && !self.globs.is_empty()) {
            let causes: Vec<String> = errors.iter().map(ToString::to_string).collect();
            return Err(Failure::Input(match (&causes[..], &self.globs[..]) {
                ([], []) => "the input holds no class".to_owned(),
                ([], globs) => format!("no method with code matches --method {}", globs.join(" or ")),
                _ => causes.join("\nerror: "),
            }));
        }
        errors.iter().for_each(|error| output::warn(format_args!("error: {}", printable(&error.0))));
        Ok(ExitCode::from(u8::from(!errors.is_empty())))
    }
}
