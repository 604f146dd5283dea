//! `@Outcome`: how a test grades what it sees.

use regex_lite::Regex;
use serde::Serialize;

use super::annotations;
use crate::classfile::{Annotation, ElementValue};
use crate::name::Name;
use crate::program::Program;

/// One id of an `@Outcome`.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Empty for the default.
    pub id: String,
    pub expect: Expect,
    pub description: String,
    /// `None` if the id can match only itself.
    pattern: Option<Regex>,
}

impl Outcome {
    pub fn exactly(id: String, expect: Expect, description: String) -> Outcome {
        Outcome { id, expect, description, pattern: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    Acceptable,
    Interesting,
    Forbidden,
    Unknown,
}

impl Expect {
    /// Whether a test fails when such an outcome occurs.
    pub fn is_forbidden(self) -> bool {
        matches!(self, Expect::Forbidden | Expect::Unknown)
    }

    pub fn name(self) -> &'static str {
        ["acceptable", "interesting", "forbidden", "unknown"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade<'a> {
    pub expect: Expect,
    pub description: &'a str,
}

pub fn grade<'a>(outcomes: &'a [Outcome], text: &str) -> Grade<'a> {
    let matches = |outcome: &&Outcome| outcome.pattern.as_ref().is_some_and(|pattern| pattern.is_match(text));
    let found = (outcomes.iter().find(|outcome| outcome.id == text && !text.is_empty()))
        .or_else(|| outcomes.iter().find(matches))
        .or_else(|| outcomes.iter().rfind(|outcome| outcome.id.is_empty()));
    match found {
        Some(outcome) => Grade { expect: outcome.expect, description: &outcome.description },
        None => Grade { expect: Expect::Forbidden, description: "no @Outcome covers it" },
    }
}

/// Those of the class, or else of its nearest superclass that has any: the annotation is inherited.
pub fn of(program: &Program, class: Name) -> Result<Vec<Outcome>, String> {
    let mut outcomes = Vec::new();
    for class in program.superclasses(class) {
        let container = annotations::find(&class.annotations, "Outcome$Outcomes");
        let repeated = container.into_iter().flat_map(|container| annotations::values(container, "value"));
        let repeated = repeated.filter_map(|value| match value {
            ElementValue::Annotation(annotation) => Some(annotation),
            _ => None,
        });
        for annotation in annotations::find(&class.annotations, "Outcome").into_iter().chain(repeated) {
            read(annotation, &mut outcomes)?;
        }
        if !outcomes.is_empty() {
            break;
        }
    }
    Ok(outcomes)
}

fn read(annotation: &Annotation, outcomes: &mut Vec<Outcome>) -> Result<(), String> {
    let expect = match annotations::constant(annotation, "expect").map(Name::as_str) {
        Some("ACCEPTABLE") => Expect::Acceptable,
        Some("ACCEPTABLE_INTERESTING") => Expect::Interesting,
        Some("FORBIDDEN") => Expect::Forbidden,
        _ => Expect::Unknown,
    };
    let description = annotations::strings(annotation, "desc").concat();
    let has_id = annotations::element(annotation, "id").is_some();
    for id in if has_id { annotations::strings(annotation, "id") } else { vec![String::new()] } {
        outcomes.push(Outcome { pattern: pattern(&id)?, id, expect, description: description.clone() });
    }
    Ok(())
}

/// A pattern that we cannot read is refused: to pass it over might grade a forbidden outcome acceptable.
fn pattern(id: &str) -> Result<Option<Regex>, String> {
    if !id.contains(|c| r"\.[]{}()*+?^$|".contains(c)) {
        return Ok(None);
    }
    // Alone first, since the group around it could pair up stray parentheses.
    let whole = Regex::new(id).and_then(|_| Regex::new(&format!("^(?:{id})$")));
    whole.map(Some).map_err(|cause| format!("the id {id:?} of an @Outcome is not a pattern that jfence reads: {cause}"))
}
