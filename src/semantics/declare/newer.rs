//! Errors for names that the JDK in use lacks because they came later, or are still in preview.

use crate::name::Name;
use crate::semantics::Symbols;
use crate::semantics::scope::Scope;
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
        let since = NEWER_NAMES.lines().find_map(|line| {
            let (release, rest) = line.split_once(' ')?;
            let mut names = rest.strip_prefix(container)?.strip_prefix(':')?.split(' ');
            names.any(|known| name == known).then(|| release.parse().ok())?
        });
        since.is_some_and(|since| self.report_if_too_old(scope, span, &format!("`{}`", qualified()), since))
    }

    pub(in crate::semantics) fn report_if_too_old(&self, scope: Scope, span: Span, what: &str, since: u16) -> bool {
        let Some(release) = self.finder.jdk_release().filter(|&release| release < since) else { return false };
        let message = format!("{what} needs Java {since}, and the JDK in use is {release}");
        self.error_with_hint(scope, span, message, "name a newer one with --jdk or JAVA_HOME");
        true
    }
}
