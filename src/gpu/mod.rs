//! The graphics device: choosing it, talking to it, and its errors. Knows nothing of Life.

mod adapters;
mod bindings;
mod device;
mod needs;
mod shader;
mod submission;
mod summary;
mod textures;
mod unroll;

pub use adapters::{headless_adapters, instance, list_adapters, open_best_adapter};
pub use bindings::Slot;
pub use device::{Gpu, WeakGpu};
#[cfg(test)]
pub use shader::checks;
pub use submission::{Commands, Completion, Submission};
pub use summary::AdapterSummary;
pub use unroll::unroll;

/// Why a device could not be opened, or failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter with compute shaders was found. Install your card's driver, or a \
         software one (on Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers)"
    )]
    NoAdapter,
    #[error("no adapter's name contains {wanted:?}; this machine has: {}", available.join("; "))]
    NoSuchAdapter { wanted: String, available: Vec<String> },
    #[error("{adapter} cannot draw to this display")]
    CannotPresent { adapter: String },
    #[error("{adapter} offers no 8-bit colour format for this display")]
    NoColourFormat { adapter: String },
    #[error("{adapter} could not be opened ({cause})")]
    Unavailable { adapter: String, cause: String },
    #[error("{adapter} will not do: Zivot needs {lack}")]
    Lacks { adapter: String, lack: String },
    #[error("{0} has no memory for that")]
    OutOfMemory(String),
    #[error("the graphics device failed: {0}")]
    Fault(String),
}
