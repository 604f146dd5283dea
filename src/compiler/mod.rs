//! Drives the front end over users' sources and over the bundled library.
