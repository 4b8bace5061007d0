//! The card that says what the cells are, or where they came from.

use egui::{Align2, Area, Id, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::overlays::{INSET, card};
use super::{Commands, theme, toolbars, widgets};
use crate::analysis::Identity;
use crate::app::state::{AnalysisJob, Answer};
use crate::app::{Action, App, Command, Query};
use crate::library::Category;
use crate::words::{capitalised, sentence};

const WIDTH: f32 = 340.0;
const CAPTION_WIDTH: f32 = 64.0;

/// Returns the card's place.
pub fn show(ui: &Ui, canvas: Rect, app: &App, commands: &mut Commands) -> Option<Rect> {
    let job = app.showing.analysis.as_ref()?;
    let is_stale = job.record != app.status().record;
    let title = if is_stale { "The cells have changed".to_owned() } else { title(job) };
    let lift = toolbars::height(app) + INSET;
    let most_height = (canvas.height() - lift - 90.0).max(40.0);
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH.min(canvas.width() - 5.0 * INSET));
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, 18.0);
        let is_closed = widgets::title_bar(ui, &title, "Close the answer");
        commands.extend(is_closed.then_some(Command::CloseAnalysis));
        if is_stale {
            widgets::note(ui, "The answer was about them as they were before.");
            let again = ui.add(widgets::main_button(ui, "Ask again")).clicked();
            commands.extend(again.then_some(Command::Do(Action::Ask(job.query))));
            return;
        }
        let scroll =
            ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
        scroll.auto_shrink([false, true]).show(ui, |ui| body(ui, job, commands));
    };
    // An area keeps its size, so each answer gets its own.
    let area = Area::new(Id::unique(("analysis", &title, &job.subject, job.answer.is_some())))
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(canvas.right_bottom() - vec2(INSET, lift))
        .fade_in(false)
        .show(ui.ctx(), |ui| card(ui).inner_margin(12).show(ui, contents));
    Some(area.response.rect)
}

fn title(job: &AnalysisJob) -> String {
    match (&job.answer, job.query) {
        (Some(Answer::Identity(identity)), _) => return capitalised(&identity.headline()),
        (Some(Answer::Refusal(_)), _) => "No answer",
        (None, Query::Identity) => "Identifying…",
        (None, Query::Parent) => "Looking for a parent…",
        (None, Query::Grandparent) => "Looking for a grandparent…",
        (_, Query::Grandparent) => "Two generations back",
        _ => "One generation back",
    }
    .to_owned()
}

fn body(ui: &mut Ui, job: &AnalysisJob, commands: &mut Commands) {
    ui.label(RichText::new(&job.subject).small().color(theme::of(ui).accent));
    ui.add_space(2.0);
    match &job.answer {
        None => commands.extend(ui.button("Cancel").clicked().then_some(Command::CloseAnalysis)),
        Some(Answer::Identity(found)) => identity(ui, found),
        Some(Answer::Refusal(why)) => _ = ui.label(sentence(why)),
        Some(Answer::Ancestry(words, ancestor)) => {
            ui.label(words);
            ui.add_space(2.0);
            if ancestor.is_some() && ui.add(widgets::main_button(ui, "Open it")).clicked() {
                commands.push(Command::OpenAncestor);
            }
        }
    }
}

fn identity(ui: &mut Ui, identity: &Identity) {
    for (caption, text) in identity.details() {
        ui.horizontal_top(|ui| {
            ui.scope(|ui| {
                ui.set_width(CAPTION_WIDTH);
                ui.label(RichText::new(capitalised(caption)).size(13.0).weak());
            });
            // A line may not break between a count and its object.
            let text = text.replace(" × ", "\u{a0}×\u{a0}");
            ui.add(Label::new(RichText::new(text).size(13.0)).wrap().selectable(true));
        });
    }
    ui.label(RichText::new(&identity.evidence).size(13.0));
    // These two share a heading with a kind that they need not be.
    let is_plain = !matches!(identity.category, Category::Dies | Category::Grows);
    if let Some(kind) = identity.category.kind().filter(|_| is_plain) {
        ui.separator();
        widgets::heading(ui, kind.heading);
        widgets::note(ui, kind.explanation);
    }
}
