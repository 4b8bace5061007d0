//! Changes cells in place: soup, clearing and painting.

use bytemuck::{Pod, Zeroable};

use super::layout::{Band, PLANE_WGSL};
use super::planes::{self, Planes};
use crate::gpu::{Gpu, GpuError, Slot};
use crate::grid::{CELLS_PER_WORD, Cells, Point, Soup};

const SOUP_WGSL: &str = include_str!("../../../shaders/soup.wgsl");
const EDIT_WGSL: &str = include_str!("../../../shaders/edit.wgsl");

/// These keep one submission short, and within every adapter's limits.
const FILL_WORDS_PER_SUBMISSION: u32 = 1 << 21;
const EDITS_PER_SUBMISSION: usize = 1 << 20;

/// Twin: `shaders/soup.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SoupKeys {
    column_key: u32,
    row_key: u32,
    threshold: u32,
}

/// Twin: `shaders/edit.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct WordEdit {
    word: u32,
    row: u32,
    mask: u32,
    cells: u32,
}

/// A shader that writes the current plane, given one buffer.
struct Writer {
    pipeline: wgpu::ComputePipeline,
    input_layout: wgpu::BindGroupLayout,
}

impl Writer {
    fn new(gpu: &Gpu, label: &str, source: &str, input: Slot) -> Self {
        let input_layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[input]);
        let layout = gpu.pipeline_layout(&[
            Some(&planes::source_layout(gpu)),
            Some(&planes::destination_layout(gpu)),
            Some(&input_layout),
        ]);
        let module = gpu.shader(label, &[PLANE_WGSL, source].concat());
        let pipeline = gpu.compute_pipeline(&module, "main", &layout);
        Self { pipeline, input_layout }
    }

    fn run(
        &self,
        gpu: &Gpu,
        planes: &mut Planes,
        band: Band,
        input: &wgpu::Buffer,
        [x, y]: [u32; 2],
    ) -> Result<(), GpuError> {
        let input = gpu.bind(&self.input_layout, [input.as_entire_binding()]);
        planes.run_band(band, |planes, pass| {
            pass.set_pipeline(&self.pipeline);
            // Only this group's uniforms are read, but one plane may not be bound both ways.
            pass.set_bind_group(0, &planes.spare().as_source, &[]);
            pass.set_bind_group(1, &planes.current().as_destination, &[]);
            pass.set_bind_group(2, &input, &[]);
            pass.dispatch_workgroups(x, y, 1);
        })
    }
}

pub struct Editor {
    gpu: Gpu,
    soup: Writer,
    edit: Writer,
}

impl Editor {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            soup: Writer::new(gpu, "soup", SOUP_WGSL, Slot::Uniform),
            edit: Writer::new(gpu, "edit", EDIT_WGSL, Slot::Buffer { read_only: true }),
        }
    }

    pub fn fill(&self, planes: &mut Planes, soup: Option<Soup>) -> Result<(), GpuError> {
        let keys = self.gpu.uniform(&soup.map_or(SoupKeys::zeroed(), |soup| {
            let [column_key, row_key] = soup.keys();
            SoupKeys { column_key, row_key, threshold: soup.threshold() }
        }));
        let layout = planes.layout;
        for band in layout.bands(FILL_WORDS_PER_SUBMISSION / layout.width_in_words) {
            let workgroups = [layout.width_in_words.div_ceil(8), band.rows().div_ceil(8)];
            self.soup.run(&self.gpu, planes, band, &keys, workgroups)?;
        }
        Ok(())
    }

    pub fn paint(&self, planes: &mut Planes, cells: &Cells, alive: bool) -> Result<(), GpuError> {
        // Counting from the grid's corner lines the set's words up with the texture's.
        let aligned = cells.translated(Point::ORIGIN - planes.grid.rect().top_left);
        let mut edits = aligned.words().map(|(start, mask)| WordEdit {
            word: start.x as u32 / CELLS_PER_WORD,
            row: start.y as u32,
            mask,
            cells: if alive { mask } else { 0 },
        });
        loop {
            let batch: Vec<_> = edits.by_ref().take(EDITS_PER_SUBMISSION).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let workgroups = [batch.len().div_ceil(64) as u32, 1];
            let batch = self.gpu.storage_buffer(&batch);
            self.edit.run(&self.gpu, planes, Band::zeroed(), &batch, workgroups)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins() {
        assert_twin!(
            &[PLANE_WGSL, SOUP_WGSL].concat(),
            SoupKeys { column_key, row_key, threshold }
        );
        assert_twin!(&[PLANE_WGSL, EDIT_WGSL].concat(), WordEdit { word, row, mask, cells });
    }
}
