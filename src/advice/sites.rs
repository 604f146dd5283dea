//! What could be changed in the inputs: fields, calls that are accesses or fences, and the gaps between statements.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Placed;
use super::edits::Tokens;
use crate::barriers::fence_kinds;
use crate::classfile::{Class, Code, Constant, Flags, Index, Instruction};
use crate::ir::{Fence, FieldRef, MethodRef, Mode, Orderings, Point, Revision, fence_spellings, spellings};
use crate::listing::words::{short_name, simple};
use crate::name::Name;
use crate::program::Program;
use crate::remedy::Setting;
use crate::source::Span;

pub const NO_FENCE: Setting = Setting::Fence(Orderings::NONE);
const FENCES: [Fence; 5] = [Fence::LoadLoad, Fence::StoreStore, Fence::Acquire, Fence::Release, Fence::Full];

/// Sites, by number and in order, with settings other than those that are written.
pub type Settings = [(usize, Setting)];

pub struct Site {
    pub kind: Kind,
    pub class: Name,
    /// A field has one for each access. So has a statement that is compiled more than once, as in `finally`.
    pub points: Vec<Point>,
    pub line: u32,
    /// In the source, of the name or the statement.
    pub offset: Option<u32>,
    pub written: Setting,
}

pub enum Kind {
    Field(FieldRef),
    /// One access to a volatile field, as it could be made through a handle.
    Use {
        field: FieldRef,
        is_store: bool,
    },
    /// With the methods that could be called. The one that is comes first.
    Call(Arc<[(Setting, Name)]>),
    Gap,
}

pub struct Sites {
    /// In the order of the source.
    pub all: Vec<Site>,
    /// The fields and the calls that are accesses.
    pub accesses: FxHashMap<Point, usize>,
    /// The gaps and the calls that are fences.
    pub fences: FxHashMap<Point, usize>,
    pub tokens: FxHashMap<Name, Arc<Tokens>>,
    /// The names of the classes' files.
    files: FxHashMap<Name, String>,
    /// A handle or reflection may know a field by one of these.
    strings: FxHashSet<String>,
    /// Those in classes that make field updaters, which need their fields to be volatile.
    updated: FxHashSet<String>,
}

/// What tells one site from another.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Field(FieldRef),
    Text { class: Name, offset: u32, is_gap: bool },
    Code { point: Point, is_gap: bool },
}

struct Finder<'a> {
    program: &'a Program,
    sites: Sites,
    numbers: FxHashMap<Key, usize>,
    spellings: FxHashMap<MethodRef, Arc<[(Setting, Name)]>>,
}

impl std::ops::Index<usize> for Sites {
    type Output = Site;

    fn index(&self, number: usize) -> &Site {
        &self.all[number]
    }
}

impl Sites {
    pub fn of(program: &Program) -> Sites {
        let (all, accesses, fences, tokens, files, strings, updated) = Default::default();
        let mut sites = Sites { all, accesses, fences, tokens, files, strings, updated };
        let mut by_file: FxHashMap<&str, Arc<Tokens>> = FxHashMap::default();
        for compiled in program.compiled() {
            let tokens =
                by_file.entry(&compiled.source.name).or_insert_with(|| Arc::new(Tokens::of(program, &compiled.source)));
            sites.tokens.insert(compiled.class.name, tokens.clone());
        }
        let mut finder = Finder { program, sites, numbers: FxHashMap::default(), spellings: FxHashMap::default() };
        program.inputs().iter().filter_map(|&name| program.class(name)).for_each(|class| finder.class(&class));
        let mut sites = finder.sites;
        sites.all.sort_by(|left, right| {
            let order = |site: &Site| (&sites.files[&site.class], site.line, site.offset);
            order(left).cmp(&order(right))
        });
        for (number, site) in sites.all.iter().enumerate().filter(|(_, site)| !matches!(site.kind, Kind::Use { .. })) {
            let points = if site.is_fence() { &mut sites.fences } else { &mut sites.accesses };
            points.extend(site.points.iter().map(|&point| (point, number)));
        }
        sites
    }

    pub fn is_named(&self, field: FieldRef) -> bool {
        self.strings.contains(field.name.as_str())
    }

    pub fn has_updater(&self, field: FieldRef) -> bool {
        self.updated.contains(field.name.as_str())
    }

    pub fn revision(&self, settings: impl IntoIterator<Item = (usize, Setting)>) -> Revision {
        let mut revision = Revision::default();
        for (site, setting) in settings.into_iter().map(|(number, setting)| (&self[number], setting)) {
            let points = site.points.iter().copied();
            match (&site.kind, setting.mode()) {
                _ if setting == site.written => {}
                (Kind::Field(field), mode) => revision.fields.extend(mode.map(|mode| (*field, mode))),
                (Kind::Gap, _) => revision.fences.extend(points.filter_map(|point| Some((point, fence_of(setting)?)))),
                (_, Some(mode)) if site.method_for(setting).is_none() => {
                    revision.modes.extend(points.map(|it| (it, mode)))
                }
                _ => revision.calls.extend(points.map(|point| (point, site.method_for(setting)))),
            }
        }
        revision
    }

    pub fn placed(&self, site: &Site) -> Placed {
        let member =
            if let Kind::Field(field) = site.kind { field_name(field) } else { short_name(site.points[0].method) };
        let (file, written) = (self.files[&site.class].clone(), site.spelled(site.written));
        Placed { file, line: site.line, member, written, has_source: self.tokens.contains_key(&site.class) }
    }
}

fn field_name(field: FieldRef) -> String {
    format!("{}.{}", simple(&field.class), field.name)
}

fn fence_of(setting: Setting) -> Option<Fence> {
    FENCES.into_iter().find(|&fence| Setting::Fence(fence_kinds(fence)) == setting)
}

impl Site {
    pub fn is_fence(&self) -> bool {
        self.written.mode().is_none()
    }

    /// Whether it may be final is not known here.
    pub fn settings(&self) -> Vec<Setting> {
        let modes = |modes: &[Mode]| modes.iter().map(|&mode| Setting::Mode(mode)).collect();
        match &self.kind {
            Kind::Field(_) => modes(&[Mode::Plain, Mode::Volatile]),
            Kind::Use { is_store, .. } => modes(&[
                Mode::Plain,
                Mode::Opaque,
                if *is_store { Mode::Release } else { Mode::Acquire },
                Mode::Volatile,
            ]),
            Kind::Call(methods) => methods.iter().map(|it| it.0).chain(self.is_fence().then_some(NO_FENCE)).collect(),
            Kind::Gap => FENCES.iter().map(|&fence| Setting::Fence(fence_kinds(fence))).chain([NO_FENCE]).collect(),
        }
    }

    fn method_for(&self, setting: Setting) -> Option<Name> {
        let Kind::Call(methods) = &self.kind else { return None };
        methods.iter().find(|it| it.0 == setting).map(|it| it.1)
    }

    /// A method's name or a modifier. Empty for no fence.
    pub fn spelled(&self, setting: Setting) -> String {
        match (&self.kind, setting.mode()) {
            (Kind::Use { is_store, .. }, Some(mode)) => mode.accessor(*is_store),
            (Kind::Field(_), Some(mode)) => mode.name().to_owned(),
            (Kind::Gap, _) => fence_of(setting).map_or("", Fence::name).to_owned(),
            _ => self.method_for(setting).map(|name| name.to_string()).unwrap_or_default(),
        }
    }

    /// How to make a change by hand.
    pub fn instruction(&self, setting: Setting) -> String {
        let (old, new) = (self.spelled(self.written), self.spelled(setting));
        match self.kind {
            Kind::Field(_) if setting == Setting::Mode(Mode::Plain) => format!("drop {old}"),
            Kind::Field(_) => format!("declare it {new}"),
            Kind::Use { field, is_store } => {
                format!("{} {} with {new}", if is_store { "write" } else { "read" }, field_name(field))
            }
            Kind::Gap => {
                format!("add VarHandle.{new}(){}", if self.offset.is_some() { "" } else { " before this line" })
            }
            Kind::Call(_) if setting == NO_FENCE => format!("remove {old}()"),
            Kind::Call(_) => format!("change {old} to {new}"),
        }
    }
}

impl Finder<'_> {
    fn class(&mut self, class: &Class) {
        let (mut strings, mut makes_updaters) = (Vec::new(), false);
        self.note_file(class);
        for method in &class.methods {
            let Ok(Some(code)) = method.code() else { continue };
            let (method, marks) =
                (method.reference(class.name), code.marks.iter().copied().collect::<FxHashMap<Index, u32>>());
            for (index, instruction) in (0..).zip(&code.instructions) {
                self.instruction(method, &code, index, marks.get(&index).copied());
                match instruction {
                    Instruction::Const(Constant::String(text)) => strings.push(text.to_string()),
                    Instruction::Invoke { method, .. } => makes_updaters |= method.name == "newUpdater",
                    _ => {}
                }
            }
        }
        self.sites.updated.extend(strings.iter().filter(|_| makes_updaters).cloned());
        self.sites.strings.extend(strings);
    }

    fn note_file(&mut self, class: &Class) {
        let source = self.sites.tokens.get(&class.name).map(|tokens| tokens.file.name.clone());
        let named = || class.source_file.map_or_else(|| class.name.dotted(), |file| file.to_string());
        self.sites.files.insert(class.name, source.unwrap_or_else(named));
    }

    fn instruction(&mut self, method: MethodRef, code: &Code, index: Index, offset: Option<u32>) {
        use Instruction::{GetField, GetStatic, Invoke, Nop, PutField, PutStatic};
        let (class, point) = (method.class, Point { method, bci: code.bci(index) });
        let tokens = self.sites.tokens.get(&class).cloned();
        let instruction = &code.instructions[index as usize];
        let offset = match (instruction, &tokens) {
            (Invoke { method: called, .. }, Some(tokens)) => {
                offset.and_then(|bracket| tokens.name_of_call(bracket, called.name))
            }
            _ => offset,
        };
        let line =
            tokens.as_ref().zip(offset).map_or(code.line(index), |(it, offset)| it.file.line(Span::point(offset)));
        let site = |kind, written| Site { kind, class, points: vec![point], line, offset, written };
        let key = |is_gap| offset.map_or(Key::Code { point, is_gap }, |offset| Key::Text { class, offset, is_gap });
        match *instruction {
            GetField(field) | GetStatic(field) | PutField(field) | PutStatic(field) => {
                if let Some(field) = self.field(field, point) {
                    let is_store = matches!(instruction, PutField(_) | PutStatic(_));
                    self.add(key(false), site(Kind::Use { field, is_store }, Setting::Mode(Mode::Volatile)));
                }
            }
            // A method reference makes a call that the source has no name for.
            Invoke { method: called, .. } if tokens.is_none() || offset.is_some() => {
                let methods =
                    self.spellings.entry(called).or_insert_with(|| methods_like(self.program, called)).clone();
                if let Some(&(written, _)) = methods.first() {
                    self.add(key(false), site(Kind::Call(methods), written));
                    if written.mode().is_none() {
                        return;
                    }
                }
            }
            _ => {}
        }
        let is_gap = match &tokens {
            Some(tokens) => *instruction == Nop && offset.is_some_and(|offset| tokens.is_gap(offset)),
            None => line != 0 && index.checked_sub(1).is_none_or(|before| code.line(before) != line),
        };
        if is_gap {
            self.add(key(true), site(Kind::Gap, NO_FENCE));
        }
    }

    /// Notes an access to a field of the inputs, and gives the field if it is volatile.
    fn field(&mut self, named: FieldRef, point: Point) -> Option<FieldRef> {
        let found = self
            .program
            .field(named)
            .filter(|found| !found.flags.has(Flags::FINAL) && !found.flags.has(Flags::SYNTHETIC))?;
        let (field, class) = (found.member, found.member.class);
        self.program.inputs().binary_search(&class).ok()?;
        let (line, offset) = match self.sites.tokens.get(&class) {
            Some(tokens) => tokens.name_of(field).map(|name| (tokens.file.line(name), Some(name.start)))?,
            None => (0, None),
        };
        let is_volatile = found.flags.has(Flags::VOLATILE);
        let written = Setting::Mode(if is_volatile { Mode::Volatile } else { Mode::Plain });
        self.add(
            Key::Field(field),
            Site { kind: Kind::Field(field), class, points: vec![point], line, offset, written },
        );
        is_volatile.then_some(field)
    }

    fn add(&mut self, key: Key, site: Site) {
        let all = &mut self.sites.all;
        let number = *self.numbers.entry(key).or_insert(all.len());
        match all.get_mut(number) {
            Some(known) => known.points.extend(site.points),
            None => all.push(site),
        }
    }
}

/// Empty unless the call is an access or a fence.
fn methods_like(program: &Program, called: MethodRef) -> Arc<[(Setting, Name)]> {
    let accesses = spellings(program, called).into_iter();
    let accesses =
        accesses.map(|it| (if it.is_weak { Setting::Weak(it.mode) } else { Setting::Mode(it.mode) }, it.name));
    let fences =
        fence_spellings(program, called).into_iter().map(|(name, fence)| (Setting::Fence(fence_kinds(fence)), name));
    let all: Arc<[(Setting, Name)]> = accesses.chain(fences).collect();
    if all.first().is_some_and(|it| it.1 == called.name) { all } else { Arc::default() }
}
