//! Classes as the machine holds them: numbers, layouts, static fields and the tables of type tests.

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::initialise::Initialisation;
use super::memory::{Slot, address, leak, table};
use super::object::Object;
use super::process::fail;
use super::vm;
use crate::classfile::{Constant, Flags, descriptor};
use crate::ir::{Basic, FieldRef};
use crate::name::{Name, name};
use crate::native::Shape;
use crate::native::layout;

/// A header has 16 bits for a class's number.
pub const MAX_CLASSES: usize = 1 << 16;

pub struct Class {
    /// That of a primitive type is `;` and its descriptor, which no class can be called.
    pub name: Name,
    pub number: u16,
    /// For an array class.
    pub element: Option<Basic>,
    pub component: Option<&'static Class>,
    /// Itself first.
    supertypes: Arc<[Name]>,
    pub shape: Shape,
    /// The offsets of the instance fields that hold references, and keep their objects alive.
    pub references: Box<[u32]>,
    /// For a `Reference`: the offset of its referent, and whether that may be collected. A soft one's is not.
    pub referent: Option<(u32, bool)>,
    pub is_final: bool,
    pub initialisation: Initialisation,
    /// How often a monitor of one of its objects has had its bias revoked.
    pub revocations: AtomicU32,
    /// Its `Class` object.
    pub mirror: Object,
    statics: OnceLock<FxHashMap<FieldRef, &'static AtomicUsize>>,
    subtypes: OnceLock<&'static [AtomicU8]>,
}

pub struct Classes {
    named: RwLock<FxHashMap<Name, &'static Class>>,
    numbered: &'static [Slot<Class>],
    /// [`Symbol::Classes`](crate::native::Symbol::Classes).
    pub mirrors: &'static [AtomicUsize],
    /// [`Symbol::Components`](crate::native::Symbol::Components).
    pub components: &'static [AtomicUsize],
    /// [`Symbol::Unbiased`](crate::native::Symbol::Unbiased).
    pub unbiased: &'static [AtomicU8],
    tables: Mutex<Tables>,
    mirror_size: OnceLock<u32>,
}

/// Each table has its entry for a class before any code can know the class's number.
#[derive(Default)]
struct Tables {
    count: usize,
    families: FxHashMap<Name, Family>,
}

/// The subtypes of one type, and the tables that have an entry for each.
#[derive(Default)]
struct Family {
    members: Vec<usize>,
    /// [`Symbol::Subtypes`](crate::native::Symbol::Subtypes).
    subtypes: Option<&'static [AtomicU8]>,
    /// With what a new entry holds.
    dispatch: Vec<(usize, &'static [AtomicUsize])>,
}

/// `java.lang.Class` has the first number, so that its own `Class` object can be made like any other.
const CLASS_NUMBER: u16 = 1;

impl Classes {
    pub fn new() -> Classes {
        Classes {
            named: RwLock::default(),
            numbered: table(MAX_CLASSES),
            mirrors: table(MAX_CLASSES),
            components: table(MAX_CLASSES),
            unbiased: table(MAX_CLASSES),
            tables: Mutex::default(),
            mirror_size: OnceLock::new(),
        }
    }

    #[inline]
    pub fn numbered(&self, number: u16) -> &'static Class {
        self.find(number).expect("an object's class is loaded")
    }

    pub fn find(&self, number: u16) -> Option<&'static Class> {
        self.numbered[usize::from(number)].get()
    }

    pub fn loaded(&self, name: Name) -> Option<&'static Class> {
        self.named.read().get(&name).copied()
    }

    pub fn get(&self, name: Name) -> &'static Class {
        self.loaded(name).unwrap_or_else(|| self.load(name))
    }

    /// The class of the type that a field or result descriptor describes.
    pub fn described(&self, descriptor: &str) -> &'static Class {
        self.get(descriptor::class_of(descriptor).unwrap_or_else(|| Name::new(&format!(";{descriptor}"))))
    }

    fn load(&self, name: Name) -> &'static Class {
        if name != name!("java/lang/Class") {
            self.get(name!("java/lang/Class"));
        }
        let element = name.strip_prefix('[').map(Basic::of);
        let component = element.map(|_| self.described(&name[1..]));
        let accepted =
            component.filter(|it| it.primitive().is_none()).map_or(0, |component| address(component.subtypes()));
        let is_declared = !name.starts_with(['[', ';']);
        let program = &vm().program;
        let shape = if is_declared { Shape::of(program, name) } else { Shape::EMPTY };
        let referent = shape.offsets.get(&FieldRef::new("java/lang/ref/Reference", "referent", "Ljava/lang/Object;"));
        let referent = referent.map(|&at| (at, !program.is_subtype(name, name!("java/lang/ref/SoftReference"))));
        let mut references: Box<[u32]> = (shape.offsets.iter())
            .filter(|(field, _)| field.basic() == Basic::Reference)
            .map(|(_, &at)| at)
            .filter(|&at| referent != Some((at, true)))
            .collect();
        references.sort_unstable();
        let is_final = match component {
            Some(component) => component.is_final,
            None => !is_declared || program.class(name).is_some_and(|class| class.flags.has(Flags::FINAL)),
        };
        let supertypes: Arc<[Name]> = match component {
            Some(component) => {
                let arrays = component.supertypes[1..].iter().map(|name| descriptor::array_of(name));
                program.supertypes(name).iter().copied().chain(arrays).collect()
            }
            None if is_declared => program.supertypes(name),
            None => [name].into(),
        };
        // Every thread is locked by the one that starts it, and then by itself.
        let is_thread = supertypes.contains(&name!("java/lang/Thread"));
        let mirror_size = *self.mirror_size.get_or_init(|| shape.size);

        let mut tables = self.tables.lock();
        if let Some(class) = self.loaded(name) {
            return class;
        }
        let number = u16::try_from(tables.count + 1)
            .unwrap_or_else(|_| fail(format_args!("the program uses over {} classes", u16::MAX)));
        // The word before a `Class` object says which class it stands for.
        let words = vm().heap.roots.take(1 + mirror_size.div_ceil(8) as usize);
        words[0].store(number.into(), Relaxed);
        let mirror = Object(address(&words[1]));
        mirror.header().class.store(CLASS_NUMBER, Relaxed);
        let class = leak(Class {
            name,
            number,
            element,
            shape,
            references,
            referent,
            is_final,
            initialisation: Initialisation::default(),
            revocations: AtomicU32::new(0),
            mirror,
            supertypes,
            component,
            statics: OnceLock::new(),
            subtypes: OnceLock::new(),
        });
        let index = usize::from(number);
        self.mirrors[index].store(mirror.0, Release);
        self.unbiased[index].store(is_thread.into(), Relaxed);
        self.components[index].store(accepted, Release);
        for &supertype in class.supertypes.iter() {
            let family = tables.families.entry(supertype).or_default();
            family.members.push(index);
            family.subtypes.inspect(|table| table[index].store(1, Release));
            family.dispatch.iter().for_each(|&(unlinked, table)| table[index].store(unlinked, Release));
        }
        tables.count = index;
        self.numbered[index].set(class);
        self.named.write().insert(name, class);
        class
    }

    /// Gives each subtype of `of`, now and later, this entry in the table.
    pub fn fill(&self, table: &'static [AtomicUsize], of: Name, entry: usize) {
        let mut tables = self.tables.lock();
        let family = tables.families.entry(of).or_default();
        family.members.iter().for_each(|&index| table[index].store(entry, Release));
        family.dispatch.push((entry, table));
    }
}

impl Class {
    pub fn of_mirror(mirror: Object) -> &'static Class {
        vm().classes.numbered(Object(mirror.0 - 8).reference(0).0 as u16)
    }

    /// The descriptor of a primitive type.
    pub fn primitive(&self) -> Option<&'static str> {
        self.name.as_str().strip_prefix(';')
    }

    pub fn descriptor(&self) -> Name {
        self.primitive().map_or_else(|| Name::new(&descriptor::of_class(&self.name)), Name::new)
    }

    /// Of an instance, or of an array of this length, in bytes.
    #[inline]
    pub fn size(&self, length: usize) -> usize {
        match self.element {
            Some(basic) => (layout::elements(basic) as usize + length * basic.size() as usize)
                .next_multiple_of(layout::ARRAY_STEP as usize),
            None => self.shape.size.next_multiple_of(layout::OBJECT_STEP).max(layout::MIN_SIZE) as usize,
        }
    }

    pub fn is_subtype_of(&self, other: &Class) -> bool {
        other.subtypes()[usize::from(self.number)].load(Relaxed) != 0
    }

    /// [`Symbol::Subtypes`](crate::native::Symbol::Subtypes).
    pub fn subtypes(&self) -> &'static [AtomicU8] {
        self.subtypes.get_or_init(|| {
            let (table, mut tables) = (table(MAX_CLASSES), vm().classes.tables.lock());
            let family = tables.families.entry(self.name).or_default();
            family.members.iter().for_each(|&index| AtomicU8::store(&table[index], 1, Release));
            *family.subtypes.insert(table)
        })
    }

    /// The word that holds a static field which this class declares, in its low bytes.
    pub fn static_field(&self, field: FieldRef) -> &'static AtomicUsize {
        self.statics.get_or_init(|| self.prepare())[&field]
    }

    fn prepare(&self) -> FxHashMap<FieldRef, &'static AtomicUsize> {
        let class = vm().program.class(self.name).expect("a class that declares a field is there");
        let fields: Vec<_> = class.fields.iter().filter(|field| field.flags.has(Flags::STATIC)).collect();
        let words = vm().heap.roots.take(fields.len());
        for (field, word) in fields.iter().zip(words) {
            let value = match (&field.constant, Basic::of(&field.descriptor) == Basic::Reference) {
                (Some(Constant::String(text)), true) => vm().strings.literal(text).0,
                (Some(Constant::Int(value)), false) => *value as usize,
                (Some(Constant::Long(value)), false) => *value as usize,
                (Some(Constant::Float(bits)), false) => *bits as usize,
                (Some(Constant::Double(bits)), false) => *bits as usize,
                _ => 0,
            };
            word.store(value, Release);
        }
        fields.iter().map(|field| field.reference(self.name)).zip(words).collect()
    }
}
