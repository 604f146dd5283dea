//! A typed tree to JVM bytecode and class files.
