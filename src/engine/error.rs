//! Why an engine refuses or fails.

use crate::grid::Size;
use crate::progress::Cancelled;

/// An engine's refusal, or the failure of its device.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("a {asked} grid is too large for {holder}; {fits} would fit")]
    TooLarge { asked: Size, fits: Size, holder: String, lacks_memory: bool },
    #[error("the pattern needs more than the limit of {0} MiB, which --max-memory sets")]
    OverMemoryLimit(u64),
    #[error("the pattern is too large to hold cell by cell; it needs HashLife, which auto chooses")]
    TooVast,
    #[error("HashLife runs only rules on the eight nearest cells; auto runs Larger than Life too")]
    RangeTooLong,
    #[error(
        "the GPU engine runs neither state weights nor so fine a neighbourhood; auto and the CPU engine do"
    )]
    OnlyForTheCpu,
    #[error("the pattern needs more memory than {0} can give")]
    OutOfMemory(String),
    #[error(
        "the driver of {0} computes wrong cells; update it, try another adapter from `zivot list \
         adapters`, or use the CPU engine"
    )]
    Miscompiled(String),
    #[error("the graphics device is being restarted")]
    NoDevice,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Device(Box<dyn std::error::Error + Send + Sync>),
}

impl EngineError {
    /// Whether the engine is sound, and only cannot hold so much.
    pub fn is_lack_of_room(&self) -> bool {
        matches!(
            self,
            Self::TooLarge { .. } | Self::OverMemoryLimit(_) | Self::TooVast | Self::OutOfMemory(_)
        )
    }

    /// Whether it might have worked with more of the device's memory free.
    pub fn lacks_device_memory(&self) -> bool {
        matches!(self, Self::OutOfMemory(_) | Self::TooLarge { lacks_memory: true, .. })
    }
}
