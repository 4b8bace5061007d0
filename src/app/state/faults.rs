//! Carrying on after the graphics device has let us down.

use super::{App, Outcome, pictures, readings};
use crate::engine::Engine;
use crate::gpu::Gpu;

impl App {
    /// Once it has, only [`Self::move_to`] helps.
    pub fn has_device_failed(&self) -> bool {
        self.world().engine().gpu().check().is_err()
    }

    /// Leaves the old device for this one, with the cells, the history and all that can be undone.
    pub fn move_to(&mut self, gpu: &Gpu) -> Outcome {
        self.finish_recording();
        self.live.move_to(self.world().engine().sibling_on(gpu)?)?;
        let pixels_per_point = self.studio.pixels_per_point;
        (self.studio, self.readings) = (pictures::Studio::new(gpu), readings::Readings::default());
        self.studio.pixels_per_point = pixels_per_point;
        if let Some(rival) = self.rival.take() {
            self.compare_with(rival.rule())?;
        }
        self.inform("the graphics device failed and was restarted; no cells were lost".to_owned());
        Ok(())
    }

    pub fn note_new_surface(&mut self) {
        self.mention("the window's surface was lost and made again");
    }

    pub(super) fn pass_on_engine_warning(&mut self) {
        if let Some(warning) = self.world().engine().warning().filter(|_| !self.has_warned) {
            self.has_warned = true;
            self.inform(warning);
        }
    }
}
