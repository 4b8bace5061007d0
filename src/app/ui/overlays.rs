//! What floats over the top of the cells: cards, and notices.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Rect, RichText, Stroke, Ui, vec2};

use super::{Commands, theme, widgets};
use crate::app::{App, Command, Notice};
use crate::session::Tone;
use crate::words::sentence;

pub const INSET: f32 = 12.0;
/// Clears the names of two tabs that are side by side.
const COMPARING_DROP: f32 = 46.0;
/// Clears the filter and the headings of a search.
const SEARCH_DROP: f32 = 72.0;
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
    match app.shown_search() {
        Some(_) => INSET + SEARCH_DROP,
        None if app.tabs.partner().is_some() => INSET + COMPARING_DROP,
        None => INSET,
    }
}

/// The place for a notice or a progress bar. An area keeps its size, so each kind of contents needs
/// an id of its own.
pub fn top_area(id: Id, canvas: Rect, app: &App) -> Area {
    Area::new(id)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, top_inset(app)))
}

/// The card that shows a notice.
#[derive(Default)]
pub struct NoticeCard {
    /// The text of a passing notice, and the time at which it came.
    passing: Option<(String, f64)>,
}

impl NoticeCard {
    pub fn show(&mut self, ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) {
        let notice = app.notices.current.as_ref();
        self.passing.take_if(|(text, _)| notice.is_none_or(|it| it.text != *text));
        if let Some(notice) = notice {
            self.let_pass(ui, notice, commands);
            let colours = theme::of(ui);
            let colour = match notice.tone {
                Tone::Passing => colours.border,
                Tone::News => colours.accent,
                Tone::Error => colours.error,
            };
            top_area(Id::unique(("notice", &notice.text)), canvas, app).show(ui.ctx(), |ui| {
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
