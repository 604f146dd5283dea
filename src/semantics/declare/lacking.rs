//! Errors for names that are not found: a slip of the user's, or a part of the JDK that the library lacks.

use crate::classfile::is_jdk_name as is_jdk;
use crate::name::Name;
use crate::semantics::scope::Scope;
use crate::semantics::{Origin, Symbols, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::Identifier;

use super::classes::qualify;

/// Lines of a package or class of the JDK, a colon, and names in it that programs often use.
/// The library has some of them: this is only consulted about a name that was not found.
const JDK_NAMES: &str = include_str!("jdk-names.txt");

/// Where a class is likely to be if its import was forgotten.
const COMMON_PACKAGES: [&str; 7] = [
    "java/util",
    "java/util/function",
    "java/util/concurrent",
    "java/util/concurrent/atomic",
    "java/util/concurrent/locks",
    "java/lang/invoke",
    "java/io",
];

impl Symbols {
    /// `package` is empty for a simple name.
    pub(in crate::semantics) fn report_missing_class(&self, scope: Scope, package: Name, name: Identifier) {
        if package.is_empty() {
            return self.report_missing_name(scope, name, "class", None);
        }
        if self.report_if_newer(scope, name.span, &package, name.name) {
            return;
        }
        let qualified = qualify(package, name.name).dotted();
        if is_jdk(&package) && (!self.has_package(package) || jdk_has(&package, &name.name)) {
            self.report_lacking(scope, name.span, &format!("class `{qualified}`"));
        } else if is_jdk(&package) && self.finder.jdk_release().is_none() {
            self.report_perhaps_lacking(scope, name.span, format!("cannot find class `{qualified}`"));
        } else if self.has_package(package) {
            self.error(
                scope,
                name.span,
                format!("cannot find class `{}` in package `{}`", name.name, package.dotted()),
            );
        } else {
            self.report_missing_package(scope, name.span, package);
        }
    }

    pub(super) fn report_missing_package(&self, scope: Scope, span: Span, package: Name) {
        if is_jdk(&package) {
            return self.report_lacking(scope, span, &format!("package `{}`", package.dotted()));
        }
        let hint = "give its source files as inputs too, or its jar with --class-path";
        self.error_with_hint(scope, span, format!("cannot find package `{}`", package.dotted()), hint);
    }

    /// A simple name that means nothing. `similar` is one that it may be a misspelling of.
    pub(in crate::semantics) fn report_missing_name(
        &self,
        scope: Scope,
        name: Identifier,
        kind: &str,
        similar: Option<Name>,
    ) {
        if self.has_enough_errors() || self.has_failed_import(scope, name.name) {
            return;
        }
        let imports = self.unit(scope).tree.imports.iter().filter(|import| import.on_demand);
        let imported =
            imports.map(|import| import.path.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join("/"));
        let of_modules = self.unit(scope).modules.iter().flatten().flatten().map(Name::to_string);
        let packages: Vec<String> = imported.chain(["java/lang".to_owned()]).chain(of_modules).collect();
        if packages.iter().any(|package| self.report_if_newer(scope, name.span, package, name.name)) {
            return;
        }
        if let Some(package) = packages.iter().find(|package| jdk_has(package, &name.name)) {
            return self.report_lacking(scope, name.span, &format!("`{}.{}`", package.replace('/', "."), name.name));
        }
        let importable = COMMON_PACKAGES.iter().find_map(|&package| self.class_in_package(package.into(), name.name));
        let message = format!("cannot find {kind} `{}`", name.name);
        match (importable, similar) {
            (Some(class), _) => self.error_with_hint(
                scope,
                name.span,
                message,
                &format!("add `import {};`", self.class_name(class).dotted()),
            ),
            (None, Some(similar)) => {
                self.error_with_hint(scope, name.span, message, &format!("did you mean `{similar}`?"))
            }
            (None, None) => self.error(scope, name.span, message),
        }
    }

    /// `shown` is the name as the message gives it: a method's has the types of the arguments.
    pub(in crate::semantics) fn report_missing_member(
        &self,
        scope: Scope,
        span: Span,
        site: Type,
        kind: &str,
        name: Name,
        shown: &str,
    ) {
        let classes = self.site_classes(site);
        let ancestors = || classes.iter().flat_map(|&class| self.ancestors(class)).copied();
        if let Some(missing) = ancestors().find(|&class| matches!(self.class(class).origin, Origin::Missing)) {
            let missing = self.class_name(missing);
            if is_jdk(&missing) {
                return self.report_lacking(scope, span, &format!("class `{}`", missing.dotted()));
            }
            let message = format!("cannot find class `{}`, which may have {kind} `{shown}`", missing.dotted());
            return self.error_with_hint(scope, span, message, "add its jar to --class-path");
        }
        if ancestors().any(|class| self.report_if_newer(scope, span, &self.class_name(class), name)) {
            return;
        }
        if let Some(owner) =
            ancestors().find(|&class| self.is_trusted(class) && jdk_has(&self.class_name(class), &name))
        {
            return self.report_lacking(scope, span, &format!("{kind} `{}.{name}`", self.show_qualified(owner)));
        }
        let message = format!("cannot find {kind} `{shown}` in `{}`", self.show(site));
        let fields = || ancestors().flat_map(|class| self.fields(class)).map(|&field| self.field(field).name);
        let methods = || ancestors().flat_map(|class| self.methods(class)).map(|&method| self.method(method).name);
        let hint = match kind {
            "method" if site.component().is_some() && (name == "length" || name == "size") => {
                Some("write `.length`, without parentheses".into())
            }
            "method" if fields().any(|field| field == name) => {
                Some(format!("`{name}` is a field: leave out the parentheses"))
            }
            "method" => closest(name, methods()).map(|similar| format!("did you mean `{similar}`?")),
            _ if methods().any(|method| method == name) => Some(format!("`{name}` is a method: write `{name}()`")),
            _ => closest(name, fields()).map(|similar| format!("did you mean `{similar}`?")),
        };
        let mut diagnostic = self.diagnostic(scope, span, message);
        diagnostic.hint = hint;
        if site.component().is_none() && classes.iter().any(|&class| self.is_trusted(class)) {
            diagnostic = diagnostic.with_note(perhaps_lacking());
        }
        self.report(diagnostic);
    }

    fn report_lacking(&self, scope: Scope, span: Span, what: &str) {
        let (message, hint) = match self.finder.jdk_release() {
            Some(release) => {
                (format!("JDK {release} has no {what}"), Some("check its spelling; a later JDK may have it".to_owned()))
            }
            None => (format!("jfence's library lacks {what}"), self.finder.why_no_jdk()),
        };
        self.report(Diagnostic { hint, ..self.diagnostic(scope, span, message) });
    }

    fn report_perhaps_lacking(&self, scope: Scope, span: Span, message: String) {
        self.report(self.diagnostic(scope, span, message).with_note(perhaps_lacking()));
    }
}

pub(in crate::semantics) fn perhaps_lacking() -> &'static str {
    "if the JDK has it, then jfence's library lacks it; name a JDK with --jdk or JAVA_HOME"
}

fn jdk_has(container: &str, name: &str) -> bool {
    let mut lines = JDK_NAMES.lines().filter_map(|line| line.strip_prefix(container)?.strip_prefix(':'));
    lines.any(|names| names.split(' ').any(|known| known == name))
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest(name: Name, candidates: impl Iterator<Item = Name>) -> Option<Name> {
    let limit = (name.chars().count() / 3).min(2);
    let near = candidates.filter(|&candidate| candidate != name && candidate.len().abs_diff(name.len()) <= 2);
    let scored = near.map(|candidate| (edit_distance(&name.to_lowercase(), &candidate.to_lowercase()), candidate));
    scored.filter(|&(distance, _)| distance <= limit).min().map(|(_, candidate)| candidate)
}

fn edit_distance(one: &str, other: &str) -> usize {
    let mut row: Vec<usize> = (0..=other.chars().count()).collect();
    for (line, left) in one.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], line + 1);
        for (column, right) in other.chars().enumerate() {
            let best = (diagonal + usize::from(left != right)).min(row[column] + 1).min(row[column + 1] + 1);
            diagonal = std::mem::replace(&mut row[column + 1], best);
        }
    }
    row[row.len() - 1]
}
