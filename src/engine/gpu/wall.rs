//! Many small tori that are stepped together, each under a Life-like rule of its own.

use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{Point, Soup};
use crate::rule::Table;

const WALL_WGSL: &str = include_str!("../../../shaders/wall.wgsl");
const CELLS_PER_WORD: usize = 24;
const WORDS_PER_ROW: usize = Pane::SIDE / CELLS_PER_WORD;
const WORKGROUP_SIZE: usize = 64;

/// One torus, as rows whose lowest bit is the leftmost cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pane(pub [u128; Self::SIDE]);

impl Pane {
    /// No power of two, on which the Replicator rule would wipe itself out.
    pub const SIDE: usize = 72;
    const PATCH_SIDE: usize = 24;

    /// A square of soup, with empty space all round it.
    pub fn with_patch(soup: Soup) -> Self {
        let (mut rows, margin) = ([0; _], (Self::SIDE - Self::PATCH_SIDE) / 2);
        for (row, cells) in
            rows[margin..][..Self::PATCH_SIDE].iter_mut().zip(soup.rows(Point::ORIGIN))
        {
            *row = (cells % (1 << Self::PATCH_SIDE)) << margin;
        }
        Self(rows)
    }

    pub fn is_alive(&self, column: usize, row: usize) -> bool {
        self.0[row] >> column & 1 == 1
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        let word =
            |row: u128, at: usize| (row >> (at * CELLS_PER_WORD)) as u32 % (1 << CELLS_PER_WORD);
        self.0.into_iter().flat_map(move |row| (0..WORDS_PER_ROW).map(move |at| word(row, at)))
    }

    fn from_words(words: &[u32]) -> Self {
        Self(std::array::from_fn(|row| {
            let words = words[row * WORDS_PER_ROW..][..WORDS_PER_ROW].iter();
            words.rfold(0, |row, &word| row << CELLS_PER_WORD | u128::from(word))
        }))
    }
}

/// The compiled shader, which any number of walls can share.
#[derive(Clone)]
pub struct WallKernel {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
}

fn source() -> String {
    let side = Pane::SIDE;
    format!(
        "const SIDE = {side}u;\n\
         const CELLS_PER_WORD = {CELLS_PER_WORD}u;\n\
         const WORKGROUP_SIZE = {WORKGROUP_SIZE}u;\n{WALL_WGSL}"
    )
}

impl WallKernel {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [true, false, true].map(|read_only| Slot::Buffer { read_only });
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let module = gpu.shader("wall", &source());
        let pipeline =
            gpu.compute_pipeline(&module, "main", &gpu.pipeline_layout(&[Some(&layout)]));
        Self { gpu: gpu.clone(), layout, pipeline }
    }
}

pub struct Wall {
    kernel: WallKernel,
    words: usize,
    /// For even generations and for odd ones: the cells, and the bindings that step them.
    cells: [wgpu::Buffer; 2],
    bindings: [wgpu::BindGroup; 2],
    generation: u64,
}

impl Wall {
    /// There must be at least one world, and each table must be Life-like.
    pub fn new(kernel: &WallKernel, worlds: &[(Table, Pane)]) -> Self {
        let gpu = &kernel.gpu;
        let words: Vec<u32> = worlds.iter().flat_map(|(_, pane)| pane.words()).collect();
        let cells = [(); 2].map(|()| gpu.storage_buffer(&words));
        let bindings = [0, 1].map(|phase| {
            let law = |(table, _): &(Table, _)| {
                let [counts, _] = table.stored(0)[phase].sure_and_possible_counts();
                [counts.birth, counts.survival].map(u32::from)
            };
            let laws = gpu.storage_buffer(&worlds.iter().map(law).collect::<Vec<_>>());
            let buffers = [&cells[phase], &cells[1 - phase], &laws];
            gpu.bind(&kernel.layout, buffers.map(wgpu::Buffer::as_entire_binding))
        });
        Self { kernel: kernel.clone(), words: words.len(), cells, bindings, generation: 0 }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Steps every world, and returns them as they then are.
    pub fn advance(&mut self, generations: u64) -> Result<Vec<Pane>, GpuError> {
        let WallKernel { gpu, pipeline, .. } = &self.kernel;
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        for generation in self.generation..self.generation + generations {
            pass.set_bind_group(0, &self.bindings[generation as usize % 2], &[]);
            pass.dispatch_workgroups(self.words.div_ceil(WORKGROUP_SIZE) as u32, 1, 1);
        }
        drop(pass);
        self.generation += generations;
        let cells = &self.cells[self.generation as usize % 2];
        let words: Vec<u32> = gpu.run_and_read(encoder, cells, self.words)?;
        Ok(words.chunks(Pane::SIDE * WORDS_PER_ROW).map(Pane::from_words).collect())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shader_is_valid() {
        assert_eq!(crate::gpu::checks::validate(&super::source()).entry_points.len(), 1);
    }
}
