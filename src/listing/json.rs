//! The listing of one column, for other programs. `docs/barriers.md` describes the fields.

use serde::Serialize;

use super::{Column, Content, Listing, Row, Totals, words};
use crate::barriers::Target;
use crate::ir::{Barrier, Function, Op, Ordering, Place, Value};

#[derive(Serialize)]
struct Method<'a> {
    class: String,
    name: &'a str,
    descriptor: &'a str,
    steps: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Entry {
    op: &'static str,
    #[serde(flatten)]
    detail: Detail,
    line: Option<u32>,
    bci: u32,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail {
    Access {
        place: String,
        mode: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        update: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        form: Option<&'static str>,
    },
    Other {
        place: String,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        orders: Vec<String>,
    },
    Barrier {
        kinds: Vec<&'static str>,
        instruction: Option<&'static str>,
        cause: Option<&'static str>,
        reason: String,
    },
}

/// A document is its opening, its methods with commas between them, and its closing.
pub fn opening(column: Column) -> String {
    format!(r#"{{"target":"{}","strategy":"{}","methods":["#, column.target.name, column.strategy.name())
}

pub fn closing(totals: Totals) -> String {
    format!("\n],\"totals\":{}}}", to_json(&totals))
}

/// `index` says which of the listing's columns `column` is.
pub fn method(listing: &Listing, index: usize, column: Column) -> String {
    let step = |row: &Row| {
        let (op, detail) = match &row.content {
            Content::Step(value) => instruction(listing, *value, column.target)?,
            Content::Barriers(cells) => ("barrier", barrier(&listing.function, cells[index].as_ref()?, column.target)),
        };
        Some(Entry { op, detail, line: Some(row.site.line).filter(|&line| line != 0), bci: row.site.bci })
    };
    let method = listing.method();
    to_json(&Method {
        class: method.class.dotted(),
        name: &method.name,
        descriptor: &method.descriptor,
        steps: listing.rows.iter().filter_map(step).collect(),
        notes: listing.missing.iter().copied().map(words::missing).collect(),
    })
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have no map whose keys are not strings")
}

fn instruction(listing: &Listing, value: Value, target: &Target) -> Option<(&'static str, Detail)> {
    let function = &listing.function;
    let op = &function[value].op;
    let access = |update| {
        let (place, mode) = op.access()?;
        let name = |place: Place| place.field().map_or_else(|| words::unnamed(function, place), |f| f.to_string());
        Some(Detail::Access { place: name(place), mode: mode.name(), update, form: target.mnemonic(op) })
    };
    let monitor = |object| Detail::Other {
        place: words::object(function, object).unwrap_or("a monitor".to_owned()),
        orders: Vec::new(),
    };
    Some(match *op {
        Op::Load(..) => ("load", access(None)?),
        Op::Store(..) => ("store", access(None)?),
        Op::Update(_, update, _) => ("update", access(Some(words::update_name(update)))?),
        Op::Lock(object) => ("lock", monitor(object)),
        Op::Unlock(object) => ("unlock", monitor(object)),
        Op::Call(_, method, _) => {
            let effects = listing.calls.get(&value).into_iter().flat_map(|effects| effects.iter());
            ("call", Detail::Other { place: method.to_string(), orders: effects.map(ToString::to_string).collect() })
        }
        _ => return None,
    })
}

fn barrier(function: &Function, barrier: &Barrier, target: &Target) -> Detail {
    Detail::Barrier {
        kinds: barrier.kinds.iter().map(Ordering::name).collect(),
        instruction: target.instruction(barrier).map(|instruction| instruction.text),
        cause: barrier.duties.first().map(|duty| duty.cause.name()),
        reason: words::reason(function, barrier, target),
    }
}
