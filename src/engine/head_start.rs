//! What a graphics device has done of a soup's run, for the CPU to check and finish.

use crate::grid::{Point, Rect};

/// A soup's run on a device, which was scanned at generation 0 and every so often after.
pub struct HeadStart {
    /// All the cells that the device had.
    pub room: Rect,
    /// For each scan but the last, a box around the cells that it left.
    pub bounds: Vec<Option<Rect>>,
    /// By scan, the words that were cut out as they were about to leave. The last scan's are all the rest.
    pub words: Vec<(usize, (Point, u32))>,
    /// Whether the last scan found the cells as the one before had left them.
    pub is_settled: bool,
}

impl HeadStart {
    pub const GENERATIONS_PER_SCAN: u64 = 12;
}
