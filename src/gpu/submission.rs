//! Submitting work, and learning later that it ran, how long it took and what it gave.
//!
//! wgpu reports a submission that failed on Metal as completed. So each compute pass ends by counting
//! itself on the device, and each submission ends by copying that count to the host.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bytemuck::Pod;
use wgpu::BufferUsages as Usages;

use super::{Gpu, GpuError, Slot};

const COUNT_PASSES_WGSL: &str = include_str!("../../shaders/count_passes.wgsl");
/// Not 0, which is what a copy that never ran would leave.
const FIRST_COUNT: u32 = 1;
/// Two timestamps and the count follow a submission's results.
const TRAILER_BYTES: u64 = 24;
/// A wait that outlasts the timestamps by more than this was not all for other work.
const LONGEST_OTHER_WORK: Duration = Duration::from_millis(100);

/// What a device counts and times its passes with.
pub(super) struct PassCounter {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    count: wgpu::Buffer,
    /// What the count will be once all submitted work is done.
    expected: AtomicU32,
    timestamps: Option<(wgpu::QuerySet, wgpu::Buffer)>,
}

impl PassCounter {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let slots = [Slot::Buffer { read_only: false }];
        let layout = gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &slots);
        let module = gpu.shader("count passes", COUNT_PASSES_WGSL);
        let count = gpu.storage_buffer(&[FIRST_COUNT])?;
        let resolved = gpu.buffer(16, Usages::QUERY_RESOLVE | Usages::COPY_SRC)?;
        let queries =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        Ok(Self {
            pipeline: gpu.compute_pipeline(&module, "main", &gpu.pipeline_layout(&[Some(&layout)])),
            group: gpu.bind(&layout, [count.as_entire_binding()]),
            count,
            expected: FIRST_COUNT.into(),
            timestamps: (gpu.summary.has_timestamps)
                .then(|| (gpu.device.create_query_set(&queries), resolved)),
        })
    }
}

/// Work that is being recorded.
pub struct Commands {
    pub encoder: wgpu::CommandEncoder,
    gpu: Gpu,
    counter: Arc<PassCounter>,
    pub(super) staging: wgpu::Buffer,
    result_bytes: u64,
    passes: u32,
}

impl Gpu {
    /// With room for so many bytes of results. Nothing that follows needs more memory.
    pub fn commands(&self, result_bytes: usize) -> Result<Commands, GpuError> {
        let bytes = result_bytes.next_multiple_of(8) + TRAILER_BYTES as usize;
        Ok(Commands {
            encoder: self.encoder(),
            gpu: self.clone(),
            counter: self.pass_counter()?,
            staging: self.buffer(bytes, Usages::MAP_READ | Usages::COPY_DST)?,
            result_bytes: result_bytes as u64,
            passes: 0,
        })
    }
}

impl Commands {
    /// The label shows in wgpu's errors and in graphics debuggers.
    pub fn compute(&mut self, label: &str, record: impl FnOnce(&mut wgpu::ComputePass<'_>)) {
        let timestamps = self.counter.timestamps.as_ref().filter(|_| self.gpu.uses_timestamps);
        let mut pass = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(label),
            timestamp_writes: timestamps.map(|(query_set, _)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            }),
        });
        record(&mut pass);
        pass.set_pipeline(&self.counter.pipeline);
        pass.set_bind_group(0, &self.counter.group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        self.passes += 1;
    }

    /// Takes the results from the start of a buffer.
    pub fn read(&mut self, buffer: &wgpu::Buffer) {
        self.encoder.copy_buffer_to_buffer(buffer, 0, &self.staging, 0, self.result_bytes);
    }

    pub fn submit(self) -> Submission {
        let Self { mut encoder, gpu, counter, staging, result_bytes, passes } = self;
        let trailer = staging.size() - TRAILER_BYTES;
        let timestamps = counter.timestamps.as_ref().filter(|_| gpu.uses_timestamps && passes > 0);
        if let Some((queries, resolved)) = timestamps {
            encoder.resolve_query_set(queries, 0..2, resolved, 0);
            encoder.copy_buffer_to_buffer(resolved, 0, &staging, trailer, 16);
        }
        encoder.copy_buffer_to_buffer(&counter.count, 0, &staging, trailer + 16, 4);
        let mapped = Arc::new(OnceLock::new());
        let answer = Arc::clone(&mapped);
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            answer.get_or_init(|| result);
        });
        let (commands, submitted_at) = (encoder.finish(), Instant::now());
        let lock = gpu.lock_queue();
        let count = counter.expected.fetch_add(passes, Ordering::Relaxed).wrapping_add(passes);
        let index = gpu.queue.submit([commands]);
        drop(lock);
        Submission { gpu, index, staging, result_bytes, mapped, count, submitted_at }
    }

    /// Submits the work and waits for it.
    pub fn run(self) -> Result<Completion, GpuError> {
        self.submit().wait()
    }
}

/// Work that is in flight. If it is dropped and then fails, the next one that is waited for says so.
pub struct Submission {
    gpu: Gpu,
    index: wgpu::SubmissionIndex,
    staging: wgpu::Buffer,
    result_bytes: u64,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
    count: u32,
    submitted_at: Instant,
}

/// What a submission gave.
pub struct Completion {
    bytes: Vec<u8>,
    pub took: Duration,
}

impl Completion {
    pub fn results<T: Pod>(&self) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.bytes)
    }
}

impl Submission {
    /// Whether [`Self::wait`] would return at once.
    pub fn is_done(&self) -> bool {
        self.gpu.poll(wgpu::PollType::Poll).is_err() || self.mapped.get().is_some()
    }

    /// It does not wait for what was submitted later.
    pub fn wait(self) -> Result<Completion, GpuError> {
        let (gpu, started) = (&self.gpu, Instant::now());
        // Another thread's poll may have taken the answer and be about to give it. A device that is lost
        // may never give one.
        let mapped = loop {
            let submission_index = Some(self.index.clone());
            gpu.poll(wgpu::PollType::Wait { submission_index, timeout: None })?;
            match self.mapped.get() {
                Some(mapped) => break mapped,
                None => std::thread::sleep(Duration::from_micros(50)),
            }
        };
        let (waited, since_submitted) = (started.elapsed(), self.submitted_at.elapsed());
        mapped.as_ref().map_err(|error| gpu.fail(error))?;
        let bytes = self.staging.get_mapped_range(..).map_err(|error| gpu.fail(&error))?;
        let [begin, end, count]: [u64; 3] =
            bytemuck::pod_read_unaligned(&bytes[bytes.len() - TRAILER_BYTES as usize..]);
        if count as u32 != self.count {
            return Err(gpu.fail(&"it left some of its work undone"));
        }
        // Drivers do give timestamps that make no sense.
        let nanoseconds =
            end.saturating_sub(begin) as f64 * gpu.queue.get_timestamp_period() as f64;
        let took = Some(Duration::from_nanos(nanoseconds as u64)).filter(|&it| {
            !it.is_zero() && it <= since_submitted && it + LONGEST_OTHER_WORK > waited
        });
        let bytes = bytes[..self.result_bytes as usize].to_vec();
        Ok(Completion { bytes, took: took.unwrap_or(since_submitted) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_that_did_not_run_is_a_fault_even_if_nobody_waited_for_it() {
        for (loses_passes, waits) in [(false, true), (true, true), (true, false)] {
            let mut gpu = Gpu::headless(None).unwrap();
            if loses_passes {
                gpu.fault_injection = |source| source.replace("+= 1u", "+= 0u");
            }
            let mut commands = gpu.commands(0).unwrap();
            commands.compute("nothing", |_| ());
            let submission = commands.submit();
            let last = if waits { submission } else { gpu.commands(0).unwrap().submit() };
            assert_eq!([last.wait().is_err(), gpu.check().is_err()], [loses_passes; 2]);
        }
    }

    #[test]
    fn waiting_on_a_lost_device_ends() {
        let gpu = Gpu::headless(None).unwrap();
        let [before, after] = [(); 2].map(|()| gpu.commands(0).unwrap());
        let before = before.submit();
        gpu.device.destroy();
        assert!(after.submit().wait().is_err() && before.is_done() && before.wait().is_err());
    }
}
