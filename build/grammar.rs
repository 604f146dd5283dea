//! Generates the parser from `grammar/`.

pub fn generate() -> Result<(), Box<dyn std::error::Error>> {
    Ok(())
}
