//! Errors for names that the JDK in use lacks because they came later, or are still in preview.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::name::Name;
use crate::semantics::scope::Scope;
use crate::semantics::{MethodId, Symbols};
use crate::source::Span;

/// Lines of a release, a package or class, a colon, and the names that it gained then.
const NEWER_NAMES: &str = include_str!("newer-names.txt");

const PREVIEW_CLASSES: [(&str, &str); 2] =
    [("java/lang", "StableValue"), ("java/util/concurrent", "StructuredTaskScope")];

impl Symbols {
    /// Reports `name` if it is missing from `container`, a package or a class, for one of those reasons.
    pub(in crate::semantics) fn report_if_newer(&self, scope: Scope, span: Span, container: &str, name: Name) -> bool {
        let qualified = || format!("{}.{name}", container.replace('/', "."));
        if PREVIEW_CLASSES.contains(&(container, &name)) {
            self.report_preview_api(scope, span, &qualified());
            return true;
        }
        release_of(container, name)
            .is_some_and(|since| self.report_if_too_old(scope, span, &format!("`{}`", qualified()), since))
    }

    /// The Java that a call of this method needs, if that is known to be later than 17.
    pub fn release_of_method(&self, method: MethodId) -> Option<u16> {
        let (symbol, outermost) = (self.method(method), self.class(self.outermost(self.method(method).owner)));
        let owner = self.class_name(symbol.owner);
        if !self.dialect.is_strict || !owner.starts_with("java/") {
            return None;
        }
        let takes_duration = owner == "java/lang/Thread" && self.method_descriptor(method).contains("Duration");
        release_of(&owner, symbol.name)
            .or(release_of(&outermost.package, outermost.simple_name))
            .or(takes_duration.then_some(19))
    }

    pub(in crate::semantics) fn report_if_too_old(&self, scope: Scope, span: Span, what: &str, since: u16) -> bool {
        let Some(release) = self.finder.jdk_release().filter(|&release| release < since) else { return false };
        let message = format!("{what} needs Java {since}, and the JDK in use is {release}");
        self.error_with_hint(scope, span, message, "name a newer one with --jdk or JAVA_HOME");
        true
    }
}

fn release_of(container: &str, name: Name) -> Option<u16> {
    static RELEASES: LazyLock<FxHashMap<(&str, &str), u16>> = LazyLock::new(|| {
        let entries = |line: &'static str| {
            let (head, names) = line.split_once(": ")?;
            let (release, container) = head.split_once(' ')?;
            let release: u16 = release.parse().ok()?;
            Some(names.split(' ').map(move |name| ((container, name), release)))
        };
        NEWER_NAMES.lines().filter_map(entries).flatten().collect()
    });
    RELEASES.get(&(container, name.as_str())).copied()
}
