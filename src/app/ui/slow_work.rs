//! The progress of slow work: how far it is, how fast it goes, and how long it has left.

use std::time::{Duration, Instant};

use egui::{Align, Id, Label, Layout, ProgressBar, Rect, RichText, Ui};

use super::overlays::{card, top_area};
use super::{Commands, theme, widgets};
use crate::app::state::SlowWork;
use crate::app::{App, Command, FileCommand};
use crate::meter::Meter;
use crate::words::{rounded, time_left};

const WIDTH: f32 = 320.0;

/// The card with a progress bar, and its estimate of the rate.
#[derive(Default)]
pub struct ProgressCard {
    /// The label and the counts that were last seen.
    last: Option<(String, [f64; 2])>,
    meter: Meter,
}

impl ProgressCard {
    /// Returns whether there was any to show.
    pub fn show(&mut self, ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) -> bool {
        let paths = &app.files.paths;
        let (work, cancel) = match app.slow_work() {
            Some(work) => (work, Command::CancelWork),
            None if paths.has_system_dialog() && !paths.is_dialog_in_doubt() => {
                let label = "Waiting for the file dialog".to_owned();
                (
                    SlowWork { label, counts: [0.0; 2], unit: "", is_leaping: false },
                    FileCommand::ClosePrompt.into(),
                )
            }
            None => {
                self.last = None;
                return false;
            }
        };
        let (pace, colours) = (self.pace(&work), theme::of(ui));
        let [done, total] = work.counts.map(|it| if work.is_leaping { it.ln_1p() } else { it });
        let contents = |ui: &mut Ui| {
            ui.set_width(WIDTH.min(canvas.width() - 60.0));
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    commands.extend(
                        ui.button("Cancel").on_hover_text("Esc").clicked().then_some(cancel),
                    );
                    let label = Label::new(RichText::new(&work.label).color(colours.bright_text));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(label.truncate())
                    });
                })
            });
            if total > 0.0 {
                ui.add(
                    ProgressBar::new((done / total) as f32)
                        .desired_height(6.0)
                        .fill(colours.accent),
                );
                widgets::note(ui, &pace);
            }
        };
        let area = top_area(Id::unique(("progress", total > 0.0)), canvas, app).fade_in(false);
        area.show(ui.ctx(), |ui| card(ui).inner_margin(10).show(ui, contents));
        true
    }

    /// Such as `1.20 billion cells a second, 3 s left`.
    fn pace(
        &mut self,
        SlowWork { label, counts: [done, total], unit, is_leaping }: &SlowWork,
    ) -> String {
        if *is_leaping {
            return format!("{} {unit} so far", rounded(*done).trim_end_matches(".0"));
        }
        match self.last.replace((label.clone(), [*done, *total])) {
            Some((last, [before, same])) if last == *label && same == *total && before <= *done => {
                self.meter.record(Instant::now(), done - before)
            }
            _ => self.meter = Meter::default(),
        }
        self.meter.rate().map_or(" ".to_owned(), |rate| {
            let left = Duration::from_secs_f64(((total - done) / rate).clamp(0.0, 1e15));
            format!("{} {unit} a second, {}", rounded(rate), time_left(left))
        })
    }
}
