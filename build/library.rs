//! Embeds `library/` in the binary.

pub fn embed() -> Result<(), Box<dyn std::error::Error>> {
    Ok(())
}
