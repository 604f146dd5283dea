//! The choices that are the caller's.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether loads may be removed or merged, and objects replaced by their fields.
    pub(super) remove_accesses: bool,
    /// Whether loads and checks may leave loops.
    pub(super) hoist: bool,
    /// Whether blocks that hold accesses may be duplicated.
    pub(super) duplicate: bool,
    pub(super) remove_locks: bool,
    /// Whether a branch that only chooses a value may become a conditional move.
    pub(super) select: bool,
}

impl Options {
    pub const RUN: Options =
        Options { remove_accesses: true, hoist: true, duplicate: true, remove_locks: true, select: true };

    /// Each access that the user wrote is still there, once, in its place.
    pub const LISTING: Options =
        Options { remove_accesses: false, hoist: false, duplicate: false, remove_locks: false, select: false };

    /// One of the other ways to compile the same code. Seed 0 is [`Options::RUN`].
    pub fn varied(seed: u64) -> Options {
        let on = |bit: u32| seed >> bit & 1 == 0;
        Options { remove_accesses: on(0), hoist: on(1), duplicate: on(2), remove_locks: on(3), select: on(4) }
    }
}
