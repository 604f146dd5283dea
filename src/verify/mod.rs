//! Verifies bytecode that jfence did not produce (JVMS 4.10).
