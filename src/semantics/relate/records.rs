//! The components of records, as patterns see them (JLS 14.30.1).

use crate::name::Name;
use crate::semantics::{ClassId, MethodId, Origin, Symbols, Type};
use crate::syntax::ClassKind;

impl Symbols {
    /// The accessor and the type of each component, if `ty` is a record.
    pub(in crate::semantics) fn components(&self, ty: Type) -> Option<Vec<(MethodId, Type)>> {
        let class = ty.class().filter(|&class| self.class(class).kind == ClassKind::Record)?;
        let site = self.capture(ty);
        let component = |name| {
            let mut methods = self.methods_named(class, name).iter().copied();
            let accessor = methods.find(|&method| self.signature(method).parameters.is_empty())?;
            Some((accessor, self.upward_projection(self.member_signature(site, accessor).result)))
        };
        self.component_names(class).into_iter().map(component).collect()
    }

    fn component_names(&self, record: ClassId) -> Vec<Name> {
        match &self.class(record).origin {
            Origin::Source(source) => source.declaration.components.iter().map(|part| part.name.name).collect(),
            Origin::Binary(binary) => binary.record_components.iter().flatten().map(|part| part.name).collect(),
            Origin::Missing => Vec::new(),
        }
    }
}
