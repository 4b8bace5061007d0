//! What floats over the top of the cells: notices, and the progress of slow work.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Label, ProgressBar, Rect, RichText, Stroke, Ui, vec2};

use super::{Commands, theme, widgets};
use crate::app::state::{Notice, Tone};
use crate::app::{Action, App, Command, FileCommand};
use crate::words::{grouped, sentence};

pub const INSET: f32 = 12.0;
/// Clears the names of two rules that are compared.
const COMPARING_DROP: f32 = 46.0;
const PASSING_SECONDS: f64 = 4.0;

pub fn card(ui: &Ui) -> Frame {
    let colours = theme::of(ui);
    Frame::NONE
        .fill(colours.panel)
        .stroke(Stroke::new(1.0, colours.border))
        .corner_radius(10)
        .inner_margin(5)
}

/// How far below the top of the canvas a card can start.
pub fn top_inset(app: &App) -> f32 {
    if app.rival().is_some() { INSET + COMPARING_DROP } else { INSET }
}

/// Slow work, with its share done and the command that gives it up.
struct Progress(String, Option<f32>, Option<Command>);

#[derive(Default)]
pub struct Notices {
    /// The text of a passing notice, and the time at which it came.
    passing: Option<(String, f64)>,
}

impl Notices {
    /// Progress takes the same place, and comes first.
    pub fn show(&mut self, ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
        // An area keeps its size, so each kind of contents gets its own.
        let area = |id: Id| {
            Area::new(id)
                .pivot(Align2::CENTER_TOP)
                .fixed_pos(canvas.center_top() + vec2(0.0, top_inset(app)))
        };
        let notice = app.notice();
        self.passing.take_if(|(text, _)| notice.is_none_or(|it| it.text != *text));
        if let Some(progress) = progress(app) {
            area(Id::unique(("progress", progress.1.is_some(), progress.2.is_some()))).show(
                ui.ctx(),
                |ui| {
                    card(ui)
                        .inner_margin(8)
                        .show(ui, |ui| ui.horizontal(|ui| bar(ui, progress, commands)))
                },
            );
        } else if let Some(notice) = notice {
            self.let_pass(ui, notice, commands);
            let colours = theme::of(ui);
            let colour = match notice.tone {
                Tone::Passing => colours.border,
                Tone::News => colours.accent,
                Tone::Error => colours.error,
            };
            area(Id::unique(("notice", &notice.text))).show(ui.ctx(), |ui| {
                let frame = card(ui).inner_margin(8).stroke(Stroke::new(1.0, colour));
                frame.show(ui, |ui| {
                    ui.horizontal(|ui| message(ui, notice, canvas.width(), commands))
                })
            });
        }
    }

    fn let_pass(&mut self, ui: &Ui, notice: &Notice, commands: &mut Commands) {
        if notice.tone == Tone::Passing {
            let now = ui.input(|input| input.time);
            let (_, since) = self.passing.get_or_insert_with(|| (notice.text.clone(), now));
            match Duration::try_from_secs_f64(*since + PASSING_SECONDS - now) {
                Ok(left) => ui.ctx().request_repaint_after(left),
                Err(_) => commands.push(Command::DismissNotice),
            }
        }
    }
}

fn progress(app: &App) -> Option<Progress> {
    if let Some(load) = app.files().loading() {
        let text = format!("Opening {}", load.label());
        return Some(Progress(
            text,
            Some(load.progress()),
            Some(FileCommand::CancelLoading.into()),
        ));
    }
    if app.files().has_system_dialog() && !app.files().is_dialog_in_doubt() {
        let text = "Waiting for the file dialog".to_owned();
        return Some(Progress(text, None, Some(FileCommand::ClosePrompt.into())));
    }
    if let Some((goal, share)) = app.live().timeline().seeking() {
        let text = format!("Going to generation {}", grouped(goal));
        return Some(Progress(text, Some(share), Some(Command::Do(Action::Pause))));
    }
    app.files().saving().map(|file| Progress(format!("Saving {}", file.name()), None, None))
}

fn bar(ui: &mut Ui, Progress(text, share, cancel): Progress, commands: &mut Commands) {
    let colours = theme::of(ui);
    ui.add_sized(
        [220.0, 26.0],
        Label::new(RichText::new(text).color(colours.bright_text)).truncate(),
    );
    match (share, &cancel) {
        (Some(share), _) => {
            ui.add(
                ProgressBar::new(share)
                    .desired_width(140.0)
                    .desired_height(8.0)
                    .fill(colours.accent),
            );
        }
        (None, None) => _ = ui.spinner(),
        (None, Some(_)) => {}
    }
    commands.extend(cancel.filter(|_| ui.button("Cancel").clicked()));
}

fn message(ui: &mut Ui, notice: &Notice, canvas_width: f32, commands: &mut Commands) {
    ui.add_space(8.0);
    let (buttons, dismissal) = if notice.offer.is_some() { (2.0, "Not now") } else { (1.0, "OK") };
    let width = (canvas_width - 120.0 * buttons).clamp(100.0, 520.0);
    let text = egui::WidgetText::from(
        RichText::new(sentence(&notice.text)).color(theme::of(ui).bright_text),
    );
    ui.label(text.into_galley(ui, Some(egui::TextWrapMode::Wrap), width, egui::TextStyle::Body));
    ui.add_space(2.0);
    if let Some((label, command)) = &notice.offer
        && ui.add(widgets::main_button(ui, label)).clicked()
    {
        commands.push(command.clone());
    }
    if notice.tone != Tone::Passing && ui.button(dismissal).clicked() {
        commands.push(Command::DismissNotice);
    }
}
