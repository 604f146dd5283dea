#[path = "build/grammar.rs"]
mod grammar;
#[path = "build/library.rs"]
mod library;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=build.rs");
    grammar::generate()?;
    library::embed()
}
