//! Finds the local variables that objects are first put in. Bytecode has no names for them, so the source is read.

use std::sync::Arc;

use regex_lite::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Scene;
use crate::check::machine::{Object, simple_name};
use crate::classfile::Instruction;
use crate::ir::{self, Function, MethodRef, Op};

impl Scene<'_> {
    /// Those of the user's frames, at any event. A name may go to several objects.
    pub(super) fn locals(&self) -> Vec<(String, Arc<Object>)> {
        let states = self.graph.ids().filter_map(|id| self.state_at(id));
        let mut known: FxHashMap<MethodRef, Vec<(ir::Value, String)>> = FxHashMap::default();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for state in states.chain(self.threads.iter().map(|actor| actor.state)) {
            for frame in state.frames().filter(|frame| frame.is_input()) {
                let function = &frame.code.function;
                for (value, name) in
                    known.entry(function.method()).or_insert_with(|| self.declared(function).unwrap_or_default())
                {
                    let object = frame.values.get(value.as_u32() as usize).and_then(|it| it.datum.object.as_ref());
                    // What a getter returns is better known by where it was made.
                    let is_made_here = |object: &&Arc<Object>| {
                        let birth = object.usage.birth.origin.map(|origin| (origin.method, origin.line));
                        birth == Some((function.method(), function[*value].site.line))
                            || function.method().name == "main"
                    };
                    let object = object
                        .filter(is_made_here)
                        .filter(|object| seen.insert((function.method(), *value, object.id)));
                    found.extend(object.map(|object| (name.clone(), object.clone())));
                }
            }
        }
        found
    }

    /// The values that are made or returned and go straight into a local variable, each with its name.
    fn declared(&self, function: &Function) -> Option<Vec<(ir::Value, String)>> {
        let method = function.method();
        let (class, file) = (self.program().class(method.class)?, self.program().source(method.class)?);
        let code = class.method(method.name, method.descriptor)?.code().ok()??;
        let is_stored = |id: ir::Value| {
            let next = code.offsets.partition_point(|&offset| offset <= function[id].site.bci);
            let mut rest = code.instructions[next..].iter().filter(|it| !matches!(it, Instruction::CheckCast(_)));
            matches!(rest.next(), Some(Instruction::Store(ir::Kind::Reference, _)))
        };
        // Each with the word that the source has after `=` or `= new`.
        let mut made: Vec<(u32, String, ir::Value)> = Vec::new();
        for id in function.instructions().filter(|&id| is_stored(id)) {
            let (value, word) = match &function[id].op {
                Op::Call(_, callee, arguments) if callee.name == "<init>" => {
                    (arguments[0], simple_name(&callee.class.dotted()))
                }
                Op::Call(_, callee, _) => (id, callee.name.to_string()),
                Op::NewArray(..) => (id, r"\w+\s*\[".to_owned()),
                _ => continue,
            };
            made.push((function[value].site.line, if word.contains('$') { r"\w+".to_owned() } else { word }, value));
        }
        made.sort();
        let mut named = Vec::new();
        for alike in made.chunk_by(|left, right| (left.0, &left.1) == (right.0, &right.1)) {
            let (line, word, _) = &alike[0];
            let pattern = Regex::new(&format!(r"([^\s=!<>,;(){{}}\[\].]+)\s*=\s*(?:new\s+)?(?:\w+\.)*{word}")).ok()?;
            let names: Vec<String> = pattern.captures_iter(file.line_text(*line)?).map(|it| it[1].to_owned()).collect();
            if names.len() == alike.len() {
                named.extend(alike.iter().map(|&(.., value)| value).zip(names));
            }
        }
        Some(named)
    }
}
