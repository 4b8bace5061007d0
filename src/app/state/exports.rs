//! Saving the view as a picture or an animation, and the graph as a table.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use super::recording::Recording;
use super::workbench::{App, Outcome};
use crate::app::files::{Export, Written};
use crate::session::{Reply, Request};

impl App {
    pub(super) fn export(&mut self, export: Export, path: &Path) -> Outcome {
        let file = Written::export(path);
        match export {
            Export::Picture => {
                let (style, scale) = (self.style(), self.render.pixels_per_point);
                let size = self.render.picture_size(&self.tabs, scale);
                let screen = self.render.picture(&self.tabs, style, size, scale)?;
                self.files.writes.start(file, move |out, _| {
                    screen.picture().map_err(io::Error::other)?.write_png(out).map(|()| None)
                });
            }
            Export::Slide(_) => self.save_slide(file)?,
            Export::Graph => self.ask(Request::GraphCsv, |app, _, reply| {
                if let Reply::Text(text) = reply {
                    app.files
                        .writes
                        .start(file, move |out, _| out.write_all(text.as_bytes()).map(|()| None));
                }
                Ok(())
            }),
            Export::Search => {
                let haul = self.search.as_ref().context("there is no search to save")?.haul.clone();
                self.files.writes.start(file, move |out, _| haul.write(out).map(|()| None));
            }
            Export::Animation => {
                self.finish_recording();
                let (name, size) = (file.name(), self.render.picture_size(&self.tabs, 1.0));
                let recording = Recording::begin(file, size, &self.status().playback);
                self.recording = Some(recording.with_context(|| format!("could not save {name}"))?);
                self.request(Request::HoldAt(Some(0.into())));
                self.request(Request::Run);
            }
        }
        Ok(())
    }

    /// A run is held at each frame's generation until that is recorded, so none is skipped.
    pub(super) fn record_frame(&mut self) -> Outcome {
        let (style, is_current) = (self.style(), self.client.is_idle() && self.is_drawn_in_full());
        let (Some(recording), status) = (&mut self.recording, self.tabs.active().status()) else {
            return Ok(());
        };
        if recording.encoder.has_failed() {
            self.finish_recording();
        } else if is_current && recording.is_due(status) {
            let picture = self.render.picture(&self.tabs, style, recording.size, 1.0)?;
            let next = recording.add(picture, status);
            self.request(Request::HoldAt(Some(next)));
        }
        Ok(())
    }

    /// Whether each tab on show has sent all that the view needs of one and the same moment.
    fn is_drawn_in_full(&self) -> bool {
        let goal = self.status().generation.plus(&self.tabs.partner_lead());
        let partner = self.tabs.partner().map(|tab| tab.status());
        partner.is_none_or(|it| it.generation == goal.max(it.span[0].clone()))
            && self.tabs.shown().all(|tab| {
                tab.status().is_counted()
                    && tab.status().seeking.is_none()
                    && tab.frame.answers.is_some()
            })
    }

    pub(super) fn finish_recording(&mut self) {
        if let Some(Recording { encoder, file, .. }) = self.recording.take() {
            self.files.writes.queue(file, || encoder.end());
            self.request(Request::HoldAt(None));
        }
    }
}
