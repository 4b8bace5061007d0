//! The graphics device: choosing it, talking to it, and its errors. Knows nothing of Life.

mod adapters;
mod bindings;
mod device;
mod needs;
mod readback;
mod shader;
mod textures;
mod unroll;

pub use adapters::{AdapterSummary, choose_adapter, list_adapters};
pub use bindings::Slot;
pub use device::Gpu;
#[cfg(test)]
pub use shader::checks;

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter with compute shaders was found. Install your card's driver, or a \
         software one (on Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers)"
    )]
    NoAdapter,
    #[error("no adapter's name contains {wanted:?}; this machine has: {}", available.join("; "))]
    NoSuchAdapter { wanted: String, available: Vec<String> },
    #[error("{adapter} cannot draw to this display; try another from `zivot list adapters`")]
    CannotPresent { adapter: String },
    #[error("{adapter} could not be opened ({cause}); try another from `zivot list adapters`")]
    Unavailable { adapter: String, cause: String },
    #[error("{adapter} will not do: Zivot needs {lack}; try another from `zivot list adapters`")]
    Lacks { adapter: String, lack: String },
    #[error("the graphics device failed: {0}")]
    Fault(String),
}
