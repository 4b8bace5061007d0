//! The window's work with no window: the same workbench and worker, drawn to a texture at 1080p.

use std::time::{Duration, Instant};

use anyhow::bail;

use crate::app::{App, Command, Desktop, Launch, ViewId, WorkerThread};
use crate::engine::{EngineChoice, MemoryLimit};
use crate::gpu::Gpu;
use crate::grid::{Size, Soup};
use crate::session::{Opening, Tone};
use crate::view::{Offscreen, Offset, Viewport};
use crate::world::{Document, Overrides};

const PICTURE: [u32; 2] = [1920, 1080];

/// A workbench on a paused soup, and the texture that stands for its window.
pub struct Stage {
    pub app: WorkerThread,
    screen: Offscreen,
}

impl Stage {
    pub fn new(gpu: &Gpu, engine: EngineChoice, side: u64) -> anyhow::Result<Self> {
        let overrides = Overrides { size: Some(Size::new(side, side)), ..Overrides::default() };
        let soup =
            Opening::Document(Box::new(Document::of_soup(Soup::default(), &overrides)), None);
        let launch = Launch {
            openings: vec![("the soup".to_owned(), soup)],
            unread: Vec::new(),
            engine,
            memory_limit: MemoryLimit::default(),
            speed: None,
            paused: true,
            desktop: Desktop::default(),
        };
        let app = WorkerThread::start(App::new(gpu, launch)?, || ());
        let mut stage = Self { app, screen: Offscreen::new(gpu, PICTURE)? };
        let size = Offset::new(PICTURE[0].into(), PICTURE[1].into());
        stage.app.apply(Command::SetViewSize { size, pixels_per_point: 1.0 });
        stage.settle().map(|()| stage)
    }

    /// What the window does for one frame, up to the end of its drawing.
    pub fn frame(&mut self) -> anyhow::Result<()> {
        self.app.update(Instant::now());
        self.app.prepare_frame(1.0);
        if self.app.await_worker() {
            self.app.prepare_frame(0.0);
        }
        let drawing =
            self.app.drawing(ViewId::Tab(self.app.tabs.active().id), Viewport::whole(PICTURE));
        self.screen.draw(drawing.as_slice(), [0; 3])?;
        Ok(self.app.render.gpu()?.wait()?)
    }

    /// Takes in updates, with no frames, until there is nothing more to wait for.
    pub fn wait_while(&mut self, is_waiting: impl Fn(&App) -> bool) -> anyhow::Result<()> {
        while is_waiting(&self.app) && !self.app.has_lost_worker() {
            self.app.receive(Duration::from_millis(2));
            self.app.update(Instant::now());
            self.check()?;
        }
        Ok(())
    }

    pub fn check(&self) -> anyhow::Result<()> {
        match &self.app.notices.current {
            Some(notice) if notice.tone == Tone::Error => bail!("{}", notice.text),
            _ => Ok(()),
        }
    }

    /// Waits until a paused world is counted and can be drawn in full.
    pub fn settle(&mut self) -> anyhow::Result<()> {
        self.app.prepare_frame(1.0);
        self.wait_while(|app| {
            app.is_busy()
                || app.lacks_cells()
                || !app.status().is_at_rest()
                || !app.status().is_counted()
        })
    }
}
