//! Generates the parser from `grammar/`.

pub fn generate() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=grammar");
    lalrpop::Configuration::new().set_out_dir(std::env::var("OUT_DIR")?).emit_whitespace(false).process_dir("grammar")
}
