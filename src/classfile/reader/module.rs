//! The `Module` attribute of `module-info.class` (JVMS 4.7.25), as far as `import module` needs it.

use super::bytes::{Bytes, Result};
use super::open;
use crate::name::Name;

#[derive(Default)]
pub struct Module {
    /// The packages that it exports to every module, in internal form.
    pub exports: Vec<Name>,
    /// The modules that it `requires transitive`.
    pub passes_on: Vec<Name>,
}

pub fn read_module(bytes: Vec<u8>) -> Result<Module> {
    const TRANSITIVE: u16 = 0x20;
    let (_, pool, start) = open(bytes)?;
    let mut module = Module::default();
    // Its flags, name, superclass, and three counts of zero.
    pool.attributes(&mut pool.at(start + 12), |name, body| {
        if name == b"Module" {
            body.take(6)?;
            let requires = body.list(|body| Ok((pool.module(body.u16()?)?, body.u16()?, body.u16()?)))?;
            module.passes_on = requires.iter().filter(|entry| entry.1 & TRANSITIVE != 0).map(|entry| entry.0).collect();
            let exports = body.list(|body| Ok((pool.package(body.u16()?)?, body.u16()?, body.list(Bytes::u16)?)))?;
            module.exports = exports.iter().filter(|entry| entry.2.is_empty()).map(|entry| entry.0).collect();
        }
        Ok(())
    })?;
    Ok(module)
}
