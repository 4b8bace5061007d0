//! The most that a file may ask for, and so the most that Zivot writes. `docs/formats.md` states
//! these.

/// A fuzzer would spend all of its time filling memory.
const SHRINK: u32 = if cfg!(fuzzing) { 11 } else { 0 };

/// A 65536² soup fits.
pub const MAX_FILE_BYTES: u64 = 4 << 30;
/// For gzip, zip and PNG, where a small file can stand for a huge one.
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20 >> SHRINK;
/// As much as the largest grid holds.
pub const MAX_CELL_BYTES: u64 = 1 << 30 >> SHRINK;
pub const MAX_MACROCELL_LEVEL: u32 = 1024;
/// Further comments are dropped, with a warning.
pub const MAX_COMMENTS: usize = 100_000;
