//! An open device, which turns wgpu's errors into values.

use std::sync::{Arc, OnceLock};

use super::{AdapterSummary, GpuError, adapters};

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub summary: AdapterSummary,
    /// The first error that nothing caught. No result is trusted after it.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter whose name contains `wanted`, for work with no window.
    pub fn headless(wanted: Option<&str>) -> Result<Self, GpuError> {
        Self::open(&adapters::headless_instance(), wanted, None)
    }

    pub fn open(
        instance: &wgpu::Instance,
        wanted: Option<&str>,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let adapter = adapters::choose(instance, wanted, surface)?;
        let summary = AdapterSummary::of(&adapter);
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("zivot"),
            required_features: adapter.features() & wgpu::Features::SUBGROUP,
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).map_err(|error| {
            GpuError::Unavailable { adapter: summary.name.clone(), cause: error.to_string() }
        })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("it was lost ({message})"));
        });
        Ok(Self { adapter, device, queue, summary, fault })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits the commands and waits for them.
    pub fn run(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        self.queue.submit([encoder.finish()]);
        self.wait()
    }

    /// Waits until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.check()?;
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        polled.map_err(|error| GpuError::Fault(error.to_string()))?;
        self.check()
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Fault(fault.clone())))
    }
}
