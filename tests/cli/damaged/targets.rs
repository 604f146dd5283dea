//! What must hold for any input at all. The fuzzers in `fuzz/` run these too.

use std::sync::Arc;

use jfence::internals::{
    Bodies, Diagnostic, Encoding, Inputs, LoadError, Member, Program, Purpose, SourceFile, Translator, verify_ir,
    verify_method,
};

/// Showing an error slices the source at its place.
fn show(errors: Vec<Diagnostic>) {
    assert!(!errors.is_empty());
    errors.iter().for_each(|error| assert!(error.to_string().starts_with("A.java:")));
}

/// Any bytes are decoded and split into tokens, with bodies skipped and then read.
pub fn lex(bytes: &[u8]) {
    let read = || {
        let file = SourceFile::decode("A.java", bytes, Encoding::default()).map_err(|error| vec![error])?;
        for member in jfence::internals::parse(&file, Bodies::OnDemand)?.classes.iter().flat_map(|class| &class.members)
        {
            if let Member::Method(method) = member
                && let Some(body) = &method.body
            {
                body.block(&file)?;
            }
        }
        Ok(())
    };
    read().unwrap_or_else(show);
}

pub fn parse(text: &str) {
    jfence::internals::parse(&SourceFile::new("A.java", text.to_owned()), Bodies::Now).map_or_else(show, drop);
}

/// Source is refused, or becomes bytecode that verifies. Gives whether it compiled.
pub fn compile(text: &str) -> bool {
    let program = match Program::of_source("A.java", text) {
        Ok(program) => program,
        Err(LoadError::Source(errors)) => {
            show(errors);
            return false;
        }
        Err(other) => panic!("{other}"),
    };
    for class in program.compiled().map(|compiled| &compiled.class) {
        for method in &class.methods {
            verify_method(&program, class, method).unwrap_or_else(|error| panic!("{error}\n{text}"));
        }
    }
    true
}

/// The program reads the file when it is asked for the class.
fn load_class(bytes: &[u8]) -> Option<(Arc<Program>, tempfile::NamedTempFile)> {
    let file = tempfile::Builder::new().suffix(".class").tempfile().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Program::load(&Inputs { paths: vec![file.path().into()], ..Inputs::default() })
        .ok()
        .map(|program| (Arc::new(program), file))
}

/// A class file is read and verified, or refused. Gives how many of its methods verify.
pub fn verify(bytes: &[u8]) -> usize {
    let Some((program, _file)) = load_class(bytes) else { return 0 };
    let classes = program.inputs().iter().filter_map(|&name| program.class(name));
    classes
        .map(|class| class.methods.iter().filter(|method| verify_method(&program, &class, method).is_ok()).count())
        .sum()
}

/// Each method of a class file is refused, or becomes well-formed IR. A listing takes code that was not verified.
pub fn translate(bytes: &[u8]) {
    let Some((program, _file)) = load_class(bytes) else { return };
    for purpose in [Purpose::Listing, Purpose::Execution] {
        let translator = Translator::new(Arc::clone(&program), purpose);
        for class in program.inputs().iter().filter_map(|&name| program.class(name)) {
            for function in
                class.methods.iter().filter_map(|method| translator.function(method.reference(class.name)).ok()?)
            {
                verify_ir(&function).unwrap_or_else(|fault| panic!("{fault}"));
            }
        }
    }
}

/// Changes source a word at a time, so that much of the result still parses.
pub fn mutate(text: &str, random: &mut fastrand::Rng) -> String {
    const KINDS: [&str; 7] = [
        "int long double char byte boolean void var Integer Long String Object int[] T ?",
        "static final private public abstract default sealed volatile synchronized",
        "+ - * / % < > & | ^ = ? : << == != && || += ++ -> instanceof",
        "this super null true 0 1L 2.0 'c' \"s\" ()->{} this::f new",
        "break continue return throw yield assert if while switch case else try finally catch",
        "class interface enum record @interface extends implements permits throws",
        "( ) { } [ ] , ; . :: ... @ \\u0041 \"\"\" /* // \\ 名",
    ];
    let is_word = |character: char| character.is_alphanumeric();
    let characters: Vec<char> = text.chars().collect();
    let mut words: Vec<String> =
        characters.chunk_by(|&one, &next| is_word(one) && is_word(next)).map(String::from_iter).collect();
    words.push(" ".into());
    let (place, other) = (random.usize(..words.len()), random.usize(..words.len()));
    let span = |start: usize, random: &mut fastrand::Rng| start..random.usize(start..=words.len().min(start + 40));
    let own_kind = KINDS.into_iter().find(|kind| kind.split(' ').any(|word| word == words[place]));
    let (replaced, replacement) = match random.u8(..8) {
        0 => (span(place, random), String::new()),
        1 => (place..place, words[span(other, random)].concat()),
        2..5 => (
            place..place + 1,
            words[other..].iter().find(|word| word.starts_with(is_word)).cloned().unwrap_or_default(),
        ),
        _ => {
            let kind: Vec<&str> = own_kind.unwrap_or(KINDS[random.usize(..KINDS.len())]).split(' ').collect();
            (place..place + 1, format!(" {} ", kind[random.usize(..kind.len())]))
        }
    };
    words.splice(replaced, [replacement]);
    words.concat()
}
