//! Tells how an outcome comes about, or why it cannot.
