//! The `*_Result` classes of annotated tests. There are millions of names, so each is written on demand.

use std::fmt::Write;

use crate::classfile::Basic;

pub const PACKAGE: &str = "org/openjdk/jcstress/infra/results";

const MAX_FIELDS: usize = 32;

/// The types of the fields that a name such as `IJL_Result` spells.
pub fn field_types(class: &str) -> Option<impl Iterator<Item = Basic>> {
    let letters = class.strip_prefix(PACKAGE)?.strip_prefix('/')?.strip_suffix("_Result")?;
    let is_valid = (1..=MAX_FIELDS).contains(&letters.len()) && letters.chars().all(|c| "ZBCSIJFDL".contains(c));
    is_valid.then(|| (0..letters.len()).map(|index| Basic::of(&letters[index..])))
}

pub fn source(class: &str) -> Option<String> {
    let (mut fields, mut names) = (String::new(), Vec::new());
    for (number, basic) in (1..).zip(field_types(class)?) {
        let _ = writeln!(fields, "    public {} r{number};", basic.keyword());
        names.push(format!("r{number}"));
    }
    let (package, name, text) = (PACKAGE.replace('/', "."), &class[PACKAGE.len() + 1..], names.join(r#" + ", " + "#));
    Some(format!(
        r#"package {package};

public final class {name} implements java.io.Serializable {{
{fields}
    @Override
    public String toString() {{
        return "" + {text};
    }}
}}
"#
    ))
}
