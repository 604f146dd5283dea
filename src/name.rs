//! Interned names: identifiers, class names and descriptors.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A string that is copied, compared and hashed in constant time. It is never freed.
#[derive(Clone, Copy)]
pub struct Name(&'static Entry);

struct Entry {
    /// Of the text, not the address, so that maps iterate in the same order in every run.
    hash: u64,
    text: Box<str>,
}

/// Threads that read classes side by side rarely want the same shard.
const SHARDS: usize = 16;

static NAMES: [Mutex<FxHashMap<&'static str, Name>>; SHARDS] =
    [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARDS];

impl Name {
    pub fn new(text: &str) -> Name {
        let hash = crate::host::hash(text);
        let mut shard = NAMES[(hash >> 32) as usize % SHARDS].lock();
        if let Some(&name) = shard.get(text) {
            return name;
        }
        let name = Name(Box::leak(Box::new(Entry { hash, text: text.into() })));
        shard.insert(name.as_str(), name);
        name
    }

    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    /// A class name as Java writes it: `a.b.X` for `a/b/X`.
    pub fn dotted(self) -> String {
        self.replace('/', ".")
    }
}

/// The [`Name`] of a literal, interned once.
macro_rules! name {
    ($text:expr) => {{
        static NAME: std::sync::LazyLock<$crate::name::Name> =
            std::sync::LazyLock::new(|| $crate::name::Name::new($text));
        *NAME
    }};
}
pub(crate) use name;

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> std::cmp::Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
