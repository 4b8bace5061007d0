//! The shape of the stepping work on each kind of adapter. It changes speed, never results.

use crate::gpu::AdapterSummary;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Generations a dispatch in a rule's own kernel: even, and at most 16.
    pub own_depth: u32,
    /// The same in the general kernel, which is larger for each stage.
    pub general_depth: u32,
    pub workgroup_size: u32,
    /// Strips get shorter, and spend more on their margins, until there are this many.
    pub threads_wanted: u32,
}

impl Tuning {
    /// Measured on lavapipe, where a workgroup is one vector and one core's task.
    pub const SOFTWARE: Self =
        Self { own_depth: 12, general_depth: 4, workgroup_size: 8, threads_wanted: 64 };

    /// Not measured. A stage holds 25 words, so six of them fit a card's 255 registers.
    pub const HARDWARE: Self =
        Self { own_depth: 6, general_depth: 4, workgroup_size: 64, threads_wanted: 32_768 };

    pub fn for_adapter(adapter: &AdapterSummary) -> Self {
        if adapter.is_software() { Self::SOFTWARE } else { Self::HARDWARE }
    }
}
