//! The host's side of `shaders/soups.wgsl`, which runs thousands of soups in a dispatch.

use super::step::{Tuning, wgsl_of_tables};
use crate::engine::{EngineError, HeadStart};
use crate::gpu::{Gpu, Slot, Submission};
use crate::grid::{HashSoup, Point, Rect};
use crate::rule::{Logic, Table};

const SCANS: usize = 400;
const RECORDED_WORDS: usize = 310;
/// In words.
const RECORD_LENGTH: usize = 3 + SCANS + 2 * RECORDED_WORDS;
const SIDE: i64 = 256;
/// Of a workgroup's cells. It puts a soup's first 16×16 in the middle.
const CORNER: Point = Point::new(8 - SIDE / 2, 8 - SIDE / 2);

/// The kernel for one rule.
pub struct SoupKernel {
    pub gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
}

/// Soups that a device is running.
pub struct SoupBatch(Submission);

fn source(table: Table, logic: Logic) -> String {
    let (Point { x, y }, generations) =
        (HashSoup::CORNER - CORNER, HeadStart::GENERATIONS_PER_SCAN);
    format!(
        "const SCANS = {SCANS}u;\n\
         const RECORDED_WORDS = {RECORDED_WORDS}u;\n\
         const GENERATIONS_PER_SCAN = {generations}u;\n\
         const SOUP_SHIFT = {}u;\n\
         const SOUP_TOP = {y}u;\n\
         const ALL_CELLS = 0xffffffffu;\n\
         const DEPTH = 1u;\n\
         const LEAN_STAGES = false;\n{}{}",
        x % 32,
        include_str!("../../../shaders/soups.wgsl"),
        wgsl_of_tables(table.stored(0), logic),
    )
}

impl SoupKernel {
    /// Their records take 32 MiB.
    pub const MAX_SOUPS: u64 = 8192;

    pub fn new(gpu: &Gpu, table: Table) -> Result<Self, EngineError> {
        let slots = [Slot::Buffer { read_only: true }, Slot::Buffer { read_only: false }];
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let module = gpu.shader("soups", &source(table, Tuning::for_adapter(&gpu.summary).logic));
        let pipeline =
            gpu.compute_pipeline(&module, "main", &gpu.pipeline_layout(&[Some(&layout)]));
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), layout, pipeline })
    }

    pub fn submit(&self, soups: impl Iterator<Item = HashSoup>) -> Result<SoupBatch, EngineError> {
        let (gpu, rows) = (&self.gpu, Vec::from_iter(soups.map(|soup| soup.rows())));
        let bytes = rows.len() * RECORD_LENGTH * size_of::<u32>();
        let (soups, records) = (gpu.storage_buffer(&rows)?, gpu.blank_buffer(bytes)?);
        let group =
            gpu.bind(&self.layout, [soups.as_entire_binding(), records.as_entire_binding()]);
        let mut commands = gpu.commands(bytes)?;
        commands.compute("soups", |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(rows.len() as u32, 1, 1);
        });
        commands.read(&records);
        Ok(SoupBatch(commands.submit()))
    }
}

impl SoupBatch {
    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    /// One for each soup; none if its record had too little room.
    pub fn wait(self) -> Result<impl Iterator<Item = Option<HeadStart>>, EngineError> {
        let records = self.0.wait()?.results::<u32>();
        let starts = (0..records.len()).step_by(RECORD_LENGTH);
        Ok(starts.map(move |start| read_record(&records[start..][..RECORD_LENGTH])))
    }
}

/// Twin: `Record` in the shader.
fn read_record(record: &[u32]) -> Option<HeadStart> {
    let (&[last_scan, is_settled, word_count], rest) = record.split_first_chunk()?;
    let (bounds, words) = rest.split_at(SCANS);
    let cell = |x: u8, y: u8| CORNER + Point::new(x.into(), y.into());
    let rect = |packed: &u32| {
        let [left, top, right, bottom] = packed.to_le_bytes();
        (left <= right && top <= bottom)
            .then(|| Rect::from_corners(cell(left, top), cell(right, bottom)))
    };
    let word = |&[place, bits]: &[u32; 2]| {
        (place as usize >> 16, (cell(place as u8, (place >> 8) as u8), bits))
    };
    Some(HeadStart {
        room: Rect::from_corners(cell(0, 0), cell(u8::MAX, u8::MAX)),
        bounds: bounds.get(..last_scan as usize)?.iter().map(rect).collect(),
        words: words.as_chunks().0.get(..word_count as usize)?.iter().map(word).collect(),
        is_settled: is_settled == 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::struct_layout;
    use crate::rule::Rule;

    #[test]
    fn the_kernel_is_valid_and_its_record_is_as_long_as_ours() {
        for rule in ["B3/S23", "B2-a/S12", "B0136/S123"] {
            let table = rule.parse::<Rule>().unwrap().table().unwrap();
            assert_eq!(
                struct_layout(&source(table, Logic::TwoInput), "Record").0,
                4 * RECORD_LENGTH
            );
        }
    }
}
