//! What imports and packages make visible (JLS 7.5).

use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::dialect::Feature;
use crate::semantics::scope::Scope;
use crate::semantics::{ClassId, Symbols, Type};
use crate::syntax::{Identifier, Import};

use super::Prefix;
use super::classes::qualify;

impl Symbols {
    /// The class that a simple name means outside all classes.
    pub(super) fn find_global_class(&self, scope: Scope, name: Identifier) -> Option<ClassId> {
        let unit = self.unit(scope);
        if let Some(&known) = unit.types.borrow().get(&name.name) {
            return known;
        }
        let mut imports = unit.tree.imports.iter().filter(|import| imports_by_name(import, name.name));
        let class = imports
            .find_map(|import| self.imported_class(&import.path))
            .or_else(|| {
                self.class_in_package(unit.package, name.name)
                    .filter(|&class| unit.is_trusted || !self.is_implicit(class))
            })
            .or_else(|| self.find_on_demand(scope, name))
            .or_else(|| self.find_in_modules(scope, name));
        if let Some(class) = class.filter(|_| !unit.is_trusted) {
            self.refuse_preview_class(scope, name.span, class);
        }
        // A member class may yet turn up among supertypes that are being resolved.
        if class.is_some() || self.open_headers.get() == 0 {
            unit.types.borrow_mut().insert(name.name, class);
        }
        class
    }

    fn find_on_demand(&self, scope: Scope, name: Identifier) -> Option<ClassId> {
        let unit = self.unit(scope);
        let imports = unit.tree.imports.iter().filter(|import| import.on_demand);
        let imported = imports.filter_map(|import| match self.import_prefix(&import.path)? {
            Prefix::Package(package) => self.class_in_package(package, name.name),
            Prefix::Type(ty) => {
                let member = self.member_class(ty.class()?, name.name)?;
                // As with javac, only a static import brings inherited member classes.
                let symbol = self.class(member);
                if import.is_static { symbol.flags.has(Flags::STATIC) } else { symbol.outer == ty.class() }
                    .then_some(member)
            }
        });
        let mut found = self.class_in_package(name!("java/lang"), name.name).into_iter().chain(imported);
        if unit.is_trusted {
            return found.next();
        }
        self.only_accessible(scope, name, found)
    }

    fn find_in_modules(&self, scope: Scope, name: Identifier) -> Option<ClassId> {
        let packages = self.unit(scope).modules.iter().flatten().flatten();
        self.only_accessible(scope, name, packages.filter_map(|&package| self.class_in_package(package, name.name)))
    }

    fn only_accessible(&self, scope: Scope, name: Identifier, found: impl Iterator<Item = ClassId>) -> Option<ClassId> {
        let mut found = found.filter(|&class| self.is_class_accessible(scope, class));
        let first = found.next()?;
        if let Some(second) = found.find(|&other| other != first) {
            let (first, second) = (self.show_qualified(first), self.show_qualified(second));
            let message = format!("`{}` is ambiguous: it could be `{first}` or `{second}`", name.name);
            self.error_with_hint(scope, name.span, message, "import the one you mean by name");
        }
        Some(first)
    }

    /// What a fully qualified name means. `None` if it names a missing member of a class.
    fn import_prefix(&self, path: &[Identifier]) -> Option<Prefix> {
        path.iter().try_fold(Prefix::Package(name!("")), |prefix, part| match prefix {
            Prefix::Package(package) => {
                let class = if package.is_empty() { None } else { self.class_in_package(package, part.name) };
                Some(class.map_or_else(
                    || Prefix::Package(qualify(package, part.name)),
                    |class| Prefix::Type(Type::of(class)),
                ))
            }
            Prefix::Type(ty) => Some(Prefix::Type(Type::of(self.member_class(ty.class()?, part.name)?))),
        })
    }

    fn imported_class(&self, path: &[Identifier]) -> Option<ClassId> {
        if let Prefix::Type(ty) = self.import_prefix(path)? { ty.class() } else { None }
    }

    /// The classes whose static members called `name` are imported: by name, or else on demand.
    pub(in crate::semantics) fn static_imports(&self, scope: Scope, name: Name, on_demand: bool) -> Vec<ClassId> {
        let imports = self.unit(scope).tree.imports.iter().filter(|import| import.is_static);
        let paths = imports.filter_map(|import| match on_demand {
            true => import.on_demand.then_some(&import.path[..]),
            false => imports_by_name(import, name).then(|| &import.path[..import.path.len() - 1]),
        });
        paths.filter_map(|path| self.imported_class(path)).collect()
    }

    /// Whether an import that has been reported as wrong might have supplied `name`.
    pub(in crate::semantics) fn has_failed_import(&self, scope: Scope, name: Name) -> bool {
        let failed = self.failed_imports.borrow();
        self.unit(scope).modules.contains(&None)
            || failed.iter().any(|&(unit, index)| {
                let import = &self.unit(unit).tree.imports[index];
                std::ptr::eq(self.unit(unit), self.unit(scope)) && (import.on_demand || imports_by_name(import, name))
            })
    }

    pub(in crate::semantics) fn check_imports(&self, scope: Scope) {
        let tree = &self.unit(scope).tree;
        let written = tree.modules.len() - usize::from(tree.classes.first().is_some_and(|class| class.is_implicit));
        for (module, packages) in tree.modules[..written].iter().zip(&self.unit(scope).modules) {
            self.require(Feature::ModuleImport, scope, module.span);
            if packages.is_none() {
                let hint = "only the modules of the JDK can be imported, and without a JDK only `java.base`";
                self.error_with_hint(scope, module.span, format!("cannot find module `{}`", module.name), hint);
            }
        }
        for (index, import) in tree.imports.iter().enumerate() {
            if !self.check_import(scope, import) {
                self.failed_imports.borrow_mut().push((scope, index));
            } else if !import.on_demand
                && !import.is_static
                && let Some((class, last)) = self.imported_class(&import.path).zip(import.path.last())
            {
                let earlier = tree.imports[..index].iter().filter(|earlier| imports_by_name(earlier, last.name));
                let declared = tree.classes.iter().filter(|declared| declared.name.name == last.name);
                let mut rivals = earlier
                    .filter_map(|earlier| self.imported_class(&earlier.path))
                    .chain(declared.filter_map(|_| self.class_in_package(self.unit(scope).package, last.name)));
                if let Some(rival) = rivals.find(|&rival| rival != class) {
                    let message =
                        format!("`{}` already means `{}` in this file", last.name, self.show_qualified(rival));
                    self.error(scope, last.span, message);
                }
            }
        }
    }

    fn check_import(&self, scope: Scope, import: &Import) -> bool {
        let names_member = import.is_static && !import.on_demand;
        let path = &import.path[..import.path.len() - usize::from(names_member)];
        let (Some((first, rest)), Some(&last)) = (path.split_first(), path.last()) else { return true };
        let prefix =
            rest.iter().fold(Prefix::Package(first.name), |prefix, &part| self.next_prefix(scope, prefix, part));
        if let Prefix::Package(package) = prefix
            && import.on_demand
            && !import.is_static
        {
            let exists = self.has_package(package);
            if !exists {
                self.report_missing_package(scope, import.span, package);
            }
            return exists;
        }
        let Type::Class(class, _) = self.expect_type(scope, prefix, last) else { return false };
        let Some(member) = import.path.get(path.len()) else { return true };
        let has_static = |&ancestor: &ClassId| {
            self.field_named(ancestor, member.name).is_some_and(|field| self.field(field).flags.has(Flags::STATIC))
                || self.methods_named(ancestor, member.name).iter().any(|&method| self.method(method).is_static())
        };
        let exists = self.member_class(class, member.name).is_some() || self.ancestors(class).iter().any(has_static);
        if !exists {
            self.report_missing_member(scope, member.span, Type::of(class), "static member", member.name, &member.name);
        }
        exists
    }
}

fn imports_by_name(import: &Import, name: Name) -> bool {
    !import.on_demand && import.path.last().is_some_and(|last| last.name == name)
}
