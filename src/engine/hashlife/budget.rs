//! How much memory HashLife may take before it collects garbage.

use super::stride::Stride;
use crate::engine::{EngineError, MemoryLimit};

/// Less than this is never worth a collection, unless it is the limit.
pub const MIN_BYTES_TO_TIDY: u64 = 256 << 20;
/// The summaries may take one part in so many of the limit.
pub const PARTS_PER_SUMMARY_PART: u64 = 8;

/// The memory limit, and how the memory has been used.
pub struct MemoryBudget {
    pub limit: MemoryLimit,
    /// Of the last leap that was tried.
    pub stride: Stride,
    /// What the store took when the last leap ended, and when it is next to be collected.
    pub bytes_after_leap: u64,
    pub bytes_to_tidy: u64,
}

impl MemoryBudget {
    pub fn new(limit: MemoryLimit) -> Self {
        Self { limit, stride: Stride::ONE, bytes_after_leap: 0, bytes_to_tidy: MIN_BYTES_TO_TIDY }
    }

    pub fn bytes_for_nodes(&self) -> u64 {
        self.limit.bytes() - self.limit.bytes() / PARTS_PER_SUMMARY_PART
    }

    pub fn check(&self, bytes: u64) -> Result<(), EngineError> {
        if bytes <= self.bytes_for_nodes() { Ok(()) } else { Err(self.limit.exceeded()) }
    }
}
