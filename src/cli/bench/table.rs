//! Results as they come, in a table, or all at the end as JSON.

use serde::Serialize;

use crate::cli::output::Stdout;
use crate::gpu::Gpu;

/// One line of a benchmark's results.
pub trait Measurement: Serialize {
    const HEADING: &str;

    fn text(&self) -> String;
}

/// A benchmark's results, as a table or as JSON.
pub struct Results<L> {
    /// None unless they are to be JSON.
    kept: Option<Vec<L>>,
}

impl<L: Measurement> Results<L> {
    pub fn begin(gpu: Option<&Gpu>, json: bool) -> anyhow::Result<Self> {
        if !json {
            if let Some(adapter) = gpu.map(|gpu| &gpu.summary) {
                Stdout::print(&format!("gpu: {} ({})", adapter.name, adapter.kind()))?;
            }
            Stdout::print(&format!(
                "cpu: {} threads\n\n{}",
                rayon::current_num_threads(),
                L::HEADING
            ))?;
        }
        Ok(Self { kept: json.then(Vec::new) })
    }

    pub fn add(&mut self, line: L) -> anyhow::Result<()> {
        match &mut self.kept {
            Some(lines) => lines.push(line),
            None => Stdout::print(line.text().trim_end())?,
        }
        Ok(())
    }

    pub fn end(self) -> anyhow::Result<()> {
        self.kept.map_or(Ok(()), |lines| Stdout::print(&serde_json::to_string(&lines)?))
    }
}
