//! The most that a file may ask for. `docs/formats.md` states these.

pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// Leaves room to add a position, an offset and a size without overflow.
pub const MAX_COORDINATE: i64 = 1 << 60;
/// At least as wide as any grid.
pub const MAX_LIVE_RUN: u64 = 1 << 20;
/// As much as the largest grid holds.
pub const MAX_CELL_BYTES: u64 = 1 << 30;
