//! One tab as the worker holds it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Frame, Subscription};
use crate::engine::gpu::CellTextures;
use crate::engine::{EngineChoice, EngineError, EngineFactory, ViewArea};
use crate::number::BigCount;
use crate::session::Session;

/// During a run, stepping gets this many times as long as rasterising.
const STEPPING_SHARE: u32 = 3;
/// Rasterising that takes less is done for every frame.
const CHEAP: Duration = Duration::from_millis(4);

/// The revision of the cells, and that of their count, which the view from far away goes by.
type Revisions = (u64, Option<u64>);

/// What a frame tells: the revisions, the generation that stepping has reached, whether it is running,
/// and what it answers.
type News = (Revisions, BigCount, bool, Option<Subscription>);

struct CachedRaster {
    area: ViewArea,
    revisions: Revisions,
    textures: Arc<CellTextures>,
}

/// A session, and what the window has been sent of it.
pub struct SessionSlot {
    pub session: Session,
    pub engine: EngineChoice,
    /// Whether its engine went with a device, and it waits for the next.
    pub is_abandoned: bool,
    rasters: [Option<CachedRaster>; 2],
    next_raster_at: Instant,
    sent: Option<News>,
}

impl SessionSlot {
    pub fn new(session: Session, engine: EngineChoice) -> Self {
        Self {
            session,
            engine,
            is_abandoned: false,
            rasters: [None, None],
            next_raster_at: Instant::now(),
            sent: None,
        }
    }

    pub fn is_on_device(&self) -> bool {
        self.session.world().engine().info().adapter.is_some()
    }

    /// Lets go of the textures, which may be an engine's own.
    pub fn forget_rasters(&mut self) {
        (self.rasters, self.sent) = ([None, None], None);
    }

    fn revisions(&self) -> Revisions {
        (self.session.live().revision(), self.session.live().count().map(|it| it.revision))
    }

    fn news(&self, subscription: Option<&Subscription>) -> News {
        let is_running = self.session.live().playback().is_running();
        (
            self.revisions(),
            self.session.world().generation().clone(),
            is_running,
            subscription.cloned(),
        )
    }

    /// Whether a frame would show anything that the last did not, and is worth its cost by now.
    pub fn has_news(&self, subscription: &Subscription) -> bool {
        let has_moved = self.sent.as_ref().is_none_or(|sent| sent.3.as_ref() != Some(subscription));
        self.sent != Some(self.news(Some(subscription)))
            && (has_moved || self.session.wait().is_none() || Instant::now() >= self.next_raster_at)
    }

    /// Only the first so many views are rasterised, and the rest keep the last frame's textures.
    pub fn frame(
        &mut self,
        subscription: Option<&Subscription>,
        views: usize,
        engines: &EngineFactory,
    ) -> (Frame, Result<(), EngineError>) {
        let mut areas = subscription.map(|it| it.areas.clone()).unwrap_or_default();
        if let Some((tracking, area)) =
            subscription.and_then(|it| it.tracking.as_ref()).zip(areas[0].as_mut())
        {
            area.cells =
                area.cells.translated(&tracking.distance_to(&self.session.live().generation()).0);
        }
        let started = Instant::now();
        let mut due = (0..2).filter(|&view| view < views || areas[view].is_none());
        let drawn = due.try_for_each(|view| self.rasterise(view, areas[view].as_ref(), engines));
        if started.elapsed() > CHEAP {
            self.next_raster_at = Instant::now() + started.elapsed() * STEPPING_SHARE;
        }
        let answers = subscription.filter(|_| views > 0);
        let is_complete = areas[views..].iter().all(Option::is_none);
        self.sent = Some(self.news(answers.filter(|_| is_complete)));
        let textures = self.rasters.each_ref().map(|it| Some(Arc::clone(&it.as_ref()?.textures)));
        (Frame { status: self.session.status(), textures, answers: answers.cloned() }, drawn)
    }

    fn rasterise(
        &mut self,
        view: usize,
        wanted: Option<&ViewArea>,
        engines: &EngineFactory,
    ) -> Result<(), EngineError> {
        let revisions = self.revisions();
        let serves = |kept: &CachedRaster, wanted| {
            kept.revisions == revisions
                && (kept.textures.detail.is_none() || kept.area.covers(wanted))
        };
        let kept = &mut self.rasters[view];
        kept.take_if(|kept| wanted.is_none_or(|wanted| !serves(kept, wanted)));
        if let (None, Some(area)) = (&kept, wanted.map(ViewArea::with_margin)) {
            let textures =
                CellTextures::of(self.session.world().engine().raster(&area)?, engines.device()?)?;
            *kept = Some(CachedRaster { area, revisions, textures });
        }
        Ok(())
    }
}
