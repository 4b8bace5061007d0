//! The picture for a slide: its options, its preview, and saving it.

use std::io;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, ensure};

use super::workbench::{App, Outcome};
use crate::app::files::Written;
use crate::app::{Dialog, Switch};
use crate::engine::{EngineChoice, EngineFactory};
use crate::export::{Crop, Format, Frames, Job, Options, Summary};
use crate::progress::{Cancelled, Progress};
use crate::session::{Reply, Request};
use crate::task::{Task, yield_to_window};
use crate::view::{Look, Picture};
use crate::world::{Scene, Start};

/// In pixels, which is twice the room for it.
const PREVIEW_SIZE: [u32; 2] = [1024, 640];
/// A preview of a longer animation has only its start.
const MAX_PREVIEW_BYTES: usize = 128 << 20;

/// A task that draws, and what it has drawn.
type Preview = (Task<anyhow::Result<()>>, Receiver<(Summary, Picture)>);

/// The picture that the dialog is about.
pub struct Slide {
    job: Job,
    pub format: Format,
    /// Goes up whenever the preview starts again.
    pub revision: u64,
    pub summary: Option<Summary>,
    /// The preview's, so far.
    pub frames: Vec<Picture>,
    pub error: Option<String>,
    work: Option<Preview>,
}

impl Slide {
    pub fn options(&self) -> &Options {
        &self.job.options
    }

    pub fn has_labels(&self) -> bool {
        !self.job.viewer.labels.is_empty()
    }

    pub fn is_working(&self) -> bool {
        self.work.is_some()
    }

    /// The old preview stays until the new one has a frame.
    pub(super) fn change(&mut self, options: Options, format: Format) {
        // Finding a period can take long, and the old one would pass for it.
        if options.frames != self.options().frames && options.frames == Some(Frames::Period) {
            self.frames.clear();
        }
        (self.job.options, self.format, self.summary, self.error) = (options, format, None, None);
        let (job, (sender, frames)) = (self.suited_job(), mpsc::channel());
        let task = Task::spawn("preview", move |progress| {
            yield_to_window();
            job.preview(format, progress, |summary, picture| {
                Ok(sender
                    .send((summary, picture.shrunk_to(PREVIEW_SIZE)))
                    .map_err(|_| Cancelled)?)
            })
        });
        self.work = Some((task, frames));
    }

    /// A still has no past to take ages and trails from, and the marks need plain cells.
    fn suited_job(&self) -> Job {
        let (mut job, options) = (self.job.clone(), self.options());
        if !self.format.is_animated() || options.shows_why {
            job.options.look = Look { ages: false, trails: false, ..options.look };
        }
        job
    }

    /// Takes in what the preview has drawn. Returns whether there was anything.
    pub(super) fn follow(&mut self) -> bool {
        let Some((task, frames)) = &self.work else { return false };
        let (is_finished, mut has_news) = (task.is_finished(), false);
        for (summary, picture) in frames.try_iter() {
            if self.summary.replace(summary).is_none() {
                (self.frames, self.revision) = (Vec::new(), self.revision + 1);
            }
            self.frames.push(picture);
            has_news = true;
        }
        let bytes: usize = self.frames.iter().map(|frame| 3 * frame.pixels.len()).sum();
        self.work.take_if(|_| self.summary.is_some() && bytes > MAX_PREVIEW_BYTES);
        if let Some((task, _)) = self.work.take_if(|_| is_finished) {
            self.error = task.outcome().err().map(|error| format!("{error:#}"));
        }
        has_news || is_finished
    }
}

impl App {
    /// Of the selection, or else the whole, as it is now.
    pub(super) fn begin_slide(&mut self) {
        self.notices.clear();
        self.request(Request::Stop);
        self.ask(Request::Snapshot, |app, tab, reply| {
            let (Reply::Snapshot(saved), true) = (reply, tab == app.tabs.active().id) else {
                return Ok(());
            };
            let status = app.status();
            ensure!(saved.cells.population() > 0, "there are no live cells to make a picture of");
            let options = Options {
                crop: Some(status.state.selection.map_or(Crop::Pattern, Crop::Area)),
                look: app.look(),
                shows_why: app.shows(Switch::Why),
                shows_labels: app.shows(Switch::Labels),
                ..Options::default()
            };
            let start = Start::of_cells(saved.cells, saved.generation);
            let job = Job {
                scene: Scene { grid: status.grid, rule: status.rule.clone(), start },
                viewer: status.state.viewer.clone(),
                age: status.age(),
                options: options.clone(),
                engines: EngineFactory {
                    gpu: Some(app.render.gpu()?.clone()),
                    limit: app.memory_limit,
                },
                engine: EngineChoice::Auto,
            };
            let (format, frames) = (Format::Png, Vec::new());
            let mut slide =
                Slide { job, format, revision: 0, summary: None, frames, error: None, work: None };
            slide.change(options, format);
            app.modals.show(Some(Dialog::Slide));
            app.modals.slide = Some(slide);
            Ok(())
        });
    }

    pub(super) fn save_slide(&mut self, file: Written) -> Outcome {
        let job = self.modals.slide.as_ref().context("there is no picture to save")?.suited_job();
        let path = file.path.clone();
        self.modals.close(Dialog::Slide);
        let write = move |progress: &Progress| {
            yield_to_window();
            job.write(&path, progress).map(|_| None).map_err(|error| match progress.check() {
                Ok(()) => io::Error::other(format!("{error:#}")),
                Err(cancelled) => io::Error::other(cancelled),
            })
        };
        self.files.writes.queue(file, || Task::spawn("write", write));
        Ok(())
    }
}
