//! Finds the classes that source code names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::bundle::Layer;
use super::{Platform, explain};
use crate::classfile::{ClassPath, is_jdk_name};
use crate::name::Name;
use crate::semantics::{ClassFinder, Found};
use crate::syntax::{self, Bodies};

/// For users' code: on the class path, or else in the platform. A JDK's declarations hide the kernel's.
pub struct ForUsers {
    pub path: Arc<ClassPath>,
    pub platform: Platform,
}

/// For the library's own code, which sees the kernel as it is.
pub struct ForLibrary(pub Platform);

impl ForUsers {
    fn is_ours(&self, name: &str) -> bool {
        (self.platform.jdk().is_none() || !is_jdk_name(name)) && Layer::Own.has_top_level(name)
    }
}

impl ClassFinder for ForUsers {
    fn has_class(&self, name: &str) -> bool {
        self.is_ours(name) || self.path.contains(Name::new(name)) || is_in_jdk(&self.platform, name)
    }

    fn has_package(&self, name: &str) -> bool {
        self.platform.has_package(name) || self.path.has_package(name)
    }

    fn find(&self, name: Name) -> Result<Option<Found>, String> {
        match self.path.find(name).map_err(|cause| cause.0)? {
            Some(class) => Ok(Some(Found::Binary(class))),
            None if self.is_ours(&name) => parsed(Layer::Own, name),
            None => from_jdk(&self.platform, name),
        }
    }

    fn jdk_release(&self) -> Option<u16> {
        self.platform.jdk().map(|jdk| jdk.release)
    }

    fn why_no_jdk(&self) -> Option<String> {
        self.path.jdk().err().map(ToString::to_string)
    }

    fn exports(&self, module: &str) -> Option<Vec<Name>> {
        if let Some(jdk) = self.platform.jdk() {
            return jdk.exports(module);
        }
        let classes = Layer::Own.class_names().filter(|class| class.starts_with("java/"));
        let packages: BTreeSet<&str> = classes.filter_map(|class| Some(class.rsplit_once('/')?.0)).collect();
        (module == "java.base").then(|| packages.into_iter().map(Name::new).collect())
    }
}

impl ClassFinder for ForLibrary {
    fn has_class(&self, name: &str) -> bool {
        self.0.layer(name).map_or_else(|| is_in_jdk(&self.0, name), |layer| layer.has_top_level(name))
    }

    fn has_package(&self, name: &str) -> bool {
        self.0.has_package(name)
    }

    fn find(&self, name: Name) -> Result<Option<Found>, String> {
        self.0.layer(&name).map_or_else(|| from_jdk(&self.0, name), |layer| parsed(layer, name))
    }
}

fn is_in_jdk(platform: &Platform, name: &str) -> bool {
    platform.jdk().is_some_and(|jdk| jdk.contains(Name::new(name)))
}

fn from_jdk(platform: &Platform, name: Name) -> Result<Option<Found>, String> {
    let class = platform.jdk().map_or(Ok(None), |jdk| jdk.find(name));
    Ok(class.map_err(|cause| cause.0)?.map(Found::Binary))
}

fn parsed(layer: Layer, name: Name) -> Result<Option<Found>, String> {
    let file = layer.source(&name).filter(|_| layer.has_top_level(&name));
    let unit = file.map(|file| syntax::parse(&file, Bodies::OnDemand)).transpose();
    Ok(unit.map_err(|errors| explain(errors).0)?.map(Found::Source))
}
