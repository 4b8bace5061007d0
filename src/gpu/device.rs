//! An open device, which turns wgpu's errors into values.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::submission::PassCounter;
use super::{AdapterSummary, GpuError, needs};

/// A device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub summary: AdapterSummary,
    /// What to tell the user, if a better adapter was passed over.
    pub fallback: Option<String>,
    /// Whether the device times this handle's compute passes. Otherwise the host times whole submissions,
    /// which is only right if it waits for each at once.
    pub uses_timestamps: bool,
    /// The first error that nothing caught. No result is trusted after it.
    fault: Arc<OnceLock<String>>,
    /// See [`Self::lock_queue`].
    queue_lock: Arc<Mutex<()>>,
    pass_counter: Arc<Mutex<Option<Arc<PassCounter>>>>,
    /// Changes each shader before it is compiled, as a faulty driver might.
    #[cfg(test)]
    pub fault_injection: fn(&str) -> String,
}

/// A way to tell whether anything still holds a device, or one of its buffers or textures.
pub struct WeakGpu(Weak<OnceLock<String>>);

impl WeakGpu {
    pub fn is_held(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl Gpu {
    /// With all that the adapter can do.
    pub fn on_best(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let wanted = wgpu::Features::SUBGROUP | wgpu::Features::TIMESTAMP_QUERY;
        let (features, limits) = (adapter.features() & wanted, adapter.limits());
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
            uses_timestamps: false,
            fault,
            queue_lock: Arc::default(),
            pass_counter: Arc::default(),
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

    /// Each of wgpu's handles keeps the error handler, and that keeps the fault.
    pub fn downgrade(&self) -> WeakGpu {
        WeakGpu(Arc::downgrade(&self.fault))
    }

    pub(super) fn pass_counter(&self) -> Result<Arc<PassCounter>, GpuError> {
        let mut counter = self.pass_counter.lock().unwrap_or_else(PoisonError::into_inner);
        match &*counter {
            Some(counter) => Ok(Arc::clone(counter)),
            None => Ok(Arc::clone(counter.insert(Arc::new(PassCounter::new(self)?)))),
        }
    }

    /// Makes a buffer or a texture. If there is no memory for it, the device stays usable.
    pub(super) fn allocate<T>(
        &self,
        is_within_limits: bool,
        make: impl FnOnce() -> T,
    ) -> Result<T, GpuError> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = is_within_limits.then(make);
        let has_memory = pollster::block_on(scope.pop()).is_none();
        self.check()?;
        made.filter(|_| has_memory).ok_or_else(|| GpuError::OutOfMemory(self.summary.name.clone()))
    }

    /// Keeps other threads from submitting. Configuring a surface fails if one does, and a picture
    /// must be submitted before a step overwrites the board that it was recorded with.
    pub fn lock_queue(&self) -> MutexGuard<'_, ()> {
        self.queue_lock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    pub(super) fn poll(&self, until: wgpu::PollType) -> Result<(), GpuError> {
        self.guarded(|| self.device.poll(until))?.map(drop).map_err(|error| self.fail(&error))
    }

    /// For calls that panic if the device fails under them, as `Device::poll` and egui's renderer do.
    /// Any other panic goes on.
    pub fn guarded<T>(&self, call: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.check()?;
        let outcome = panic::catch_unwind(AssertUnwindSafe(call));
        if outcome.is_err() {
            // Some losses are only reported once the queue has run dry.
            let drain = || self.device.poll(wgpu::PollType::wait_indefinitely());
            panic::catch_unwind(AssertUnwindSafe(drain)).ok();
        }
        self.check()?;
        Ok(outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// Takes this as the device's fault, unless there is an earlier one.
    pub(super) fn fail(&self, error: &dyn std::fmt::Display) -> GpuError {
        GpuError::Fault(self.fault.get_or_init(|| error.to_string()).clone())
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Fault(fault.clone())))
    }
}
