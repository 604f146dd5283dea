//! Says where each class of the Java platform comes from.
//!
//! There are two whole configurations: the kernel with jfence's own library, and the kernel with a
//! JDK's. They are never mixed, since the collections of one rely on the insides of their fellows.

use std::sync::Arc;

use wildmatch::WildMatch;

use super::bundle::{Layer, top_level};
use super::contracts;
use crate::classfile::{ClassPath, Jdk};
use crate::name::Name;

#[derive(Clone, Default)]
pub struct Platform {
    /// The class path whose JDK is in use.
    jdk: Option<Arc<ClassPath>>,
    /// If contracts are in use, the classes that keep their own code all the same.
    inside: Option<Vec<WildMatch>>,
}

impl Platform {
    /// `None` if there is no JDK to use.
    pub fn with_jdk(path: &Arc<ClassPath>) -> Option<Platform> {
        path.jdk().is_ok().then(|| Platform { jdk: Some(path.clone()), inside: None })
    }

    /// A glob may leave out the class's package.
    pub fn with_contracts(self, inside: &[String]) -> Platform {
        let globs = inside.iter().flat_map(|glob| [WildMatch::new(glob), WildMatch::new(&format!("*.{glob}"))]);
        Platform { inside: Some(globs.collect()), ..self }
    }

    pub fn jdk(&self) -> Option<&Jdk> {
        self.jdk.as_ref()?.jdk().ok()
    }

    pub(super) fn inside(&self) -> Option<&[WildMatch]> {
        self.inside.as_deref()
    }

    /// Whether the class may take members from the JDK's class of its name, and from a patch.
    pub(super) fn is_merged(&self, class: &str) -> bool {
        match self.layer(class) {
            None | Some(Layer::WithJdk) => true,
            Some(Layer::Own) => is_kernel(top_level(class)),
            Some(Layer::Contracts) => false,
        }
    }

    /// The layer whose source declares the class, or would if it is nested.
    pub fn layer(&self, class: &str) -> Option<Layer> {
        let class = top_level(class);
        let contract = self.inside.as_ref().and_then(|inside| contracts::layer(class, inside, self.jdk().is_some()));
        match self.jdk() {
            _ if contract.is_some() => contract,
            Some(_) if Layer::WithJdk.has_top_level(class) => Some(Layer::WithJdk),
            _ if !Layer::Own.has_top_level(class) => None,
            Some(jdk) if !is_kernel(class) && jdk.contains(Name::new(class)) => None,
            _ => Some(Layer::Own),
        }
    }

    pub fn has_package(&self, package: &str) -> bool {
        Layer::Own.has_package(package)
            || self.jdk().is_some_and(|jdk| jdk.has_package(package))
            || (self.inside.is_some() && Layer::Contracts.has_package(package))
    }
}

/// Whether the machine, or the rest of the kernel, relies on the insides of our own class.
fn is_kernel(class: &str) -> bool {
    class.starts_with("java/lang/") || class.starts_with("jfence/") || class == "java/io/PrintStream"
}
