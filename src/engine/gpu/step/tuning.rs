//! The shape of the stepping work on each kind of adapter. It changes speed, never results.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::tiles::Tiling;
use crate::gpu::AdapterSummary;
use crate::grid::CELLS_PER_WORD;
use crate::rule::Logic;

/// PCI numbers.
pub const NVIDIA: u32 = 0x10de;
pub const AMD: u32 = 0x1002;

/// A kernel's depth, strip and workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// Generations a dispatch. For strips it is 1, or even and at most 16.
    pub depth: u32,
    /// One thread's strip is 1, 2 or 4 words wide.
    pub strip_words: u32,
    pub strip_rows: u32,
    pub workgroup_size: u32,
    /// Whether threads pass the cells at their sides by subgroup shuffles.
    pub shuffles: bool,
    /// Whether it saves registers and not instructions: a stage adds a sum up again, to keep five values
    /// for each word and not seven, and the loop over the rows is not unrolled.
    pub is_lean: bool,
}

impl Shape {
    pub const TALL_STRIP_ROWS: u32 = 256;
    /// A tile a workgroup, in place of strips. Twin: `shaders/step/tile.wgsl`.
    pub const TILED: Self = Self {
        depth: 64,
        strip_words: 1,
        strip_rows: 8,
        workgroup_size: 256,
        shuffles: false,
        is_lean: false,
    };
    /// The workgroup memory that it takes for each plane.
    pub const TILED_BYTES: u32 = 4 * Self::TILED.strip_rows * Self::TILED.workgroup_size;

    pub fn is_tiled(self) -> bool {
        self.depth == Self::TILED.depth
    }

    /// How many rows the body of the loop steps.
    pub fn rows_per_turn(self) -> u32 {
        if self.is_lean { 1 } else { 4 }
    }

    /// With strips small enough to make this many threads of a grid, although small ones spend more
    /// on their margins.
    pub fn fitted(mut self, tiling: Tiling, threads_wanted: u32) -> Self {
        let [width, height] = tiling.axes.map(|axis| u64::from(axis.length));
        loop {
            let across = width.div_ceil((self.strip_words * CELLS_PER_WORD).into());
            // Very tall strips save little, so they are only for a grid with threads to spare.
            let spare = if self.strip_rows > Self::TALL_STRIP_ROWS { 32 } else { 1 };
            if across * height.div_ceil(self.strip_rows.into()) >= spare * u64::from(threads_wanted)
            {
                return self;
            }
            match (self.strip_rows, self.strip_words) {
                (32.., _) | (8.., 1) => self.strip_rows /= 2,
                (_, 2..) => self.strip_words /= 2,
                _ => return self,
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, strip_words, strip_rows, workgroup_size, shuffles, is_lean } = self;
        if self.is_tiled() {
            return write!(f, "K {depth}, a tile a group");
        }
        let lean = if *is_lean { ", lean" } else { "" };
        let width = strip_words * CELLS_PER_WORD;
        let shuffles = if *shuffles { ", shuffles" } else { "" };
        write!(f, "K {depth}, strip {width}×{strip_rows}, group {workgroup_size}{shuffles}{lean}")
    }
}

/// The shapes and thresholds for one kind of adapter.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The first guess at a rule's own kernel for a large, busy grid.
    pub busy: Shape,
    /// The same for awake tiles. A depth that 6 divides lets blinkers and pulsars sleep.
    pub sparse: Shape,
    /// The general kernel is larger for each stage.
    pub general_depth: u32,
    /// Enough to keep the whole adapter busy.
    pub threads_wanted: u32,
    /// The most that a thread can have without spilling; none for no limit.
    pub registers: Option<u32>,
    /// Whether a thread loads a row while it steps the one before.
    pub prefetches: bool,
    /// A grid of no more tiles starts out [tiled](Shape::TILED). One a few times as large tries that.
    pub most_tiled: usize,
    /// Whether the next submission is made before the last is waited for.
    pub keeps_queue_fed: bool,
    /// Whether a new device tries the kernels that edit and count. Those that step are always tried.
    pub tests_every_kernel: bool,
    pub logic: Logic,
    /// How long a busy grid is stepped before other shapes are tried on it; none for never.
    pub patience: Option<Duration>,
}

impl Tuning {
    /// Measured on lavapipe, where a workgroup is one vector and one core's task. It stops for each
    /// new kernel to compile, so only a long run has anything to gain from trying them.
    pub const SOFTWARE: Self = {
        let busy = Shape {
            depth: 16,
            strip_words: 4,
            strip_rows: 1024,
            workgroup_size: 8,
            shuffles: false,
            is_lean: true,
        };
        Self {
            busy,
            sparse: Shape { depth: 12, ..busy },
            general_depth: 4,
            threads_wanted: 16,
            registers: None,
            prefetches: false,
            most_tiled: 0,
            keeps_queue_fed: false,
            tests_every_kernel: false,
            logic: Logic::TwoInput,
            patience: Some(Duration::from_secs(30)),
        }
    };

    /// From what `scripts/kernel-stats` counts, and not from measurement.
    pub const HARDWARE: Self = {
        let busy = Shape {
            depth: 6,
            strip_words: 4,
            strip_rows: 256,
            workgroup_size: 64,
            shuffles: true,
            is_lean: false,
        };
        Self {
            busy,
            sparse: Shape { strip_words: 2, shuffles: false, ..busy },
            general_depth: 4,
            threads_wanted: 32_768,
            registers: Some(256),
            prefetches: true,
            most_tiled: 64,
            keeps_queue_fed: true,
            tests_every_kernel: true,
            logic: Logic::TwoInput,
            patience: Some(Duration::ZERO),
        }
    };

    pub fn for_adapter(adapter: &AdapterSummary) -> Self {
        let mut tuning = if adapter.is_software() { Self::SOFTWARE } else { Self::HARDWARE };
        tuning.busy.shuffles &= adapter.can_shuffle_in(tuning.busy.workgroup_size);
        tuning.keeps_queue_fed &= adapter.has_timestamps;
        match adapter.vendor {
            NVIDIA => tuning.logic = Logic::ThreeInput,
            // Across 64 lanes, a shuffle takes more instructions than the halo word that it saves.
            AMD => tuning.busy.shuffles = false,
            // Apple's and Intel's GPUs have about this many.
            _ => tuning.registers = tuning.registers.map(|_| 128),
        }
        tuning
    }

    /// Steps every busy grid in this shape, as far as its rule allows.
    pub fn fixed_at(self, busy: Shape) -> Self {
        let fixed = Self { threads_wanted: 1, registers: None, patience: None, ..self };
        match busy.is_tiled() {
            true => Self { most_tiled: usize::MAX, ..fixed },
            false => Self { busy, most_tiled: 0, ..fixed },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Edge, Grid};

    #[test]
    fn a_small_grid_is_cut_finely_enough_for_a_card() {
        let strip = |side| {
            let Tuning { busy, threads_wanted, .. } = Tuning::HARDWARE;
            let shape = busy.fitted(Tiling::of(Grid::new(side, side, Edge::Torus)), threads_wanted);
            (shape.strip_words * 32, shape.strip_rows)
        };
        assert_eq!([strip(65_536), strip(8192), strip(1024)], [(128, 256), (128, 16), (32, 4)]);
    }
}
