//! An open device, which turns wgpu's errors into values.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{AdapterSummary, GpuError, needs};

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub summary: AdapterSummary,
    /// What to tell the user, if a better adapter was passed over.
    pub fallback: Option<String>,
    /// The first error that nothing caught. No result is trusted after it.
    fault: Arc<OnceLock<String>>,
    /// See [`Self::lock_queue`].
    queue_lock: Arc<Mutex<()>>,
    /// Changes each shader before it is compiled, as a faulty driver might.
    #[cfg(test)]
    pub fault_injection: fn(&str) -> String,
}

impl Gpu {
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

        log::info!("opened {:?}", adapter.get_info());
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| {
            log::error!("{error}");
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| match message.as_str() {
                "" => "it was lost".to_owned(),
                why => format!("it was lost ({why})"),
            });
        });
        Ok(Self {
            device,
            queue,
            summary,
            fallback: None,
            fault,
            queue_lock: Arc::default(),
            #[cfg(test)]
            fault_injection: str::to_owned,
        })
    }

    /// Whether both are handles to one open device.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fault, &other.fault)
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// The label shows in wgpu's errors and in graphics debuggers.
    pub fn compute_pass<'a>(
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::ComputePass<'a> {
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(label),
            timestamp_writes: None,
        })
    }

    /// Keeps other threads from submitting. Configuring a surface fails if one does, and a picture
    /// must be submitted before a step overwrites the board that it was recorded with.
    pub fn lock_queue(&self) -> MutexGuard<'_, ()> {
        self.queue_lock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Submits the commands and waits for them, but not for what other threads submit later.
    pub fn run(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        let commands = encoder.finish();
        let lock = self.lock_queue();
        let index = self.queue.submit([commands]);
        drop(lock);
        self.wait_for(Some(index))
    }

    /// Waits until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(None)
    }

    fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), GpuError> {
        let until = wgpu::PollType::Wait { submission_index, timeout: None };
        self.guarded(|| self.device.poll(until))?.map(drop).map_err(|error| self.fail(&error))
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
