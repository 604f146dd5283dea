//! Which methods `--method` asks for.

use wildmatch::WildMatch;

use crate::ir::MethodRef;
use crate::name::Name;

/// Globs of the form `CLASS.NAME`. The class may lack its package and outer classes. With none, every method.
#[derive(Default)]
pub struct Selection {
    globs: Vec<Glob>,
}

struct Glob {
    whole: WildMatch,
    /// What a class must match to hold such a method, so that the others need not be read.
    class: WildMatch,
}

impl Selection {
    pub fn new(globs: &[String]) -> Selection {
        let glob = |text: &String| {
            let class = text.rsplit_once('.').map_or("", |(class, _)| class);
            Glob { whole: WildMatch::new(&dotted(text)), class: WildMatch::new(&(dotted(class) + "*")) }
        };
        Selection { globs: globs.iter().map(glob).collect() }
    }

    pub fn is_everything(&self) -> bool {
        self.globs.is_empty()
    }

    /// The classes that are named with no wildcard, as they were written.
    pub fn named_classes(&self) -> impl Iterator<Item = String> {
        let stems = self.globs.iter().map(|glob| glob.class.pattern().trim_end_matches('*').to_owned());
        stems.filter(|stem| !stem.is_empty() && !stem.contains(['*', '?']))
    }

    pub fn may_be_in(&self, class: Name) -> bool {
        self.is_everything()
            || tails(&dotted(&class)).any(|name| self.globs.iter().any(|glob| glob.class.matches(name)))
    }

    pub fn has(&self, method: MethodRef) -> bool {
        self.is_everything()
            || tails(&dotted(&method.to_string())).any(|name| self.globs.iter().any(|glob| glob.whole.matches(name)))
    }
}

fn dotted(name: &str) -> String {
    name.replace(['/', '$'], ".")
}

/// `a.b.c`, `b.c` and `c`.
fn tails(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| name.split_once('.').map(|(_, tail)| tail))
}
