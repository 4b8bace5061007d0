//! An open device, which turns wgpu's errors into values.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use super::{AdapterSummary, GpuError, adapters, needs};

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    #[cfg(feature = "internals")]
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub summary: AdapterSummary,
    /// What to tell the user, if a better adapter was passed over.
    pub fallback: Option<String>,
    /// The first error that nothing caught. No result is trusted after it.
    fault: Arc<OnceLock<String>>,
    /// Changes each shader before it is compiled, as a faulty driver might.
    #[cfg(feature = "internals")]
    pub tampering: fn(&str) -> String,
}

impl Gpu {
    /// Opens the best adapter whose name contains `wanted`, for work with no window.
    pub fn headless(wanted: Option<&str>) -> Result<Self, GpuError> {
        adapters::open_best_adapter(&adapters::headless_instance(), wanted, Self::on_best)
    }

    /// With all that the adapter can do.
    pub fn on_best(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let (features, limits) = (adapter.features() & wgpu::Features::SUBGROUP, adapter.limits());
        Self::on(adapter, features, limits)
    }

    pub fn on(
        adapter: wgpu::Adapter,
        required_features: wgpu::Features,
        required_limits: wgpu::Limits,
    ) -> Result<Self, GpuError> {
        let summary = AdapterSummary::new(adapter.get_info(), required_features, &required_limits);
        if let Some(lack) = needs::lack(&adapter, &required_limits) {
            return Err(GpuError::Lacks { adapter: summary.name, lack });
        }
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("zivot"),
            required_features,
            required_limits,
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
            on_loss.get_or_init(|| match message.as_str() {
                "" => "it was lost".to_owned(),
                why => format!("it was lost ({why})"),
            });
        });
        Ok(Self {
            #[cfg(feature = "internals")]
            adapter,
            device,
            queue,
            summary,
            fallback: None,
            fault,
            #[cfg(feature = "internals")]
            tampering: str::to_owned,
        })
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
        let polled = self.guarded(|| self.device.poll(wgpu::PollType::wait_indefinitely()))?;
        polled.map(drop).map_err(|error| self.fail(&error))
    }

    /// For calls that panic if the device fails under them, as `Device::poll` and egui's renderer do.
    /// Any other panic goes on.
    pub fn guarded<T>(&self, call: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.check()?;
        let outcome = panic::catch_unwind(AssertUnwindSafe(call));
        self.check()?;
        Ok(outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// Takes an error that wgpu returned as the device's fault, unless there is an earlier one.
    pub(super) fn fail(&self, error: &dyn std::error::Error) -> GpuError {
        GpuError::Fault(self.fault.get_or_init(|| error.to_string()).clone())
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Fault(fault.clone())))
    }
}
