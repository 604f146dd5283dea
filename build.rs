#[path = "build/grammar.rs"]
mod grammar;
#[path = "build/library.rs"]
mod library;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-check-cfg=cfg(runs_programs)");
    let (system, cpu) = (std::env::var("CARGO_CFG_TARGET_OS")?, std::env::var("CARGO_CFG_TARGET_ARCH")?);
    if system == "linux" && ["x86_64", "aarch64", "riscv64"].contains(&cpu.as_str()) {
        println!("cargo:rustc-cfg=runs_programs");
    }
    grammar::generate()?;
    library::embed()
}
