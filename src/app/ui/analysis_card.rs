//! The card that says what the cells are, where they came from, or what a ship does to them.

use egui::{Align2, Area, Id, Label, Rect, RichText, ScrollArea, Ui, vec2};

use super::overlays::{INSET, card};
use super::portraits::Portraits;
use super::{Commands, answer_lists, theme, toolbars, widgets};
use crate::analysis::Identity;
use crate::app::state::{AnalysisJob, Answer};
use crate::app::{Action, App, Command, Query};
use crate::library::Category;
use crate::words::{capitalised, counted, sentence};

const WIDTH: f32 = 340.0;
const CAPTION_WIDTH: f32 = 64.0;

/// Returns the card's place.
pub fn show(
    ui: &Ui,
    canvas: Rect,
    portraits: &mut Portraits,
    app: &App,
    commands: &mut Commands,
) -> Option<Rect> {
    let job = app.showing.analysis.as_ref()?;
    let is_stale = job.record != app.status().record && !job.is_pinned;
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
            return pin(ui, job, commands);
        }
        let subject =
            if job.is_working() && job.answer.is_some() { "Identifying…" } else { &job.subject };
        ui.label(RichText::new(subject).small().color(theme::of(ui).accent));
        ui.add_space(2.0);
        let room = most_height - 60.0;
        match &job.answer {
            Some(Answer::Census(table, it)) => {
                answer_lists::census(ui, (job, *table, it), room, portraits, app, commands)
            }
            Some(Answer::Collisions(table, all)) => {
                answer_lists::collisions(ui, (*table, all), room, app, commands)
            }
            _ => {
                let scroll = ScrollArea::vertical()
                    .max_height(room.max(20.0))
                    .min_scrolled_height(room.max(20.0));
                scroll.auto_shrink([false, true]).show(ui, |ui| body(ui, job, commands));
                pin(ui, job, commands);
            }
        }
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
        (Some(Answer::Identity(identity, _)), _) => return capitalised(&identity.headline()),
        (Some(Answer::Census(_, census)), _) => return counted(census.total(), "object"),
        (Some(Answer::Collisions(_, reactions)), _) => {
            let collisions = reactions.iter().map(|(it, _)| it.collisions.len() as u64).sum();
            return format!(
                "{}, {}",
                counted(collisions, "collision"),
                counted(reactions.len() as u64, "outcome")
            );
        }
        (None, Query::Census) => "Counting…",
        (None, Query::Collisions) => "Firing…",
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
    match &job.answer {
        None => commands.extend(ui.button("Cancel").clicked().then_some(Command::CloseAnalysis)),
        Some(Answer::Identity(found, _)) => identity(ui, found),
        Some(Answer::Census(..) | Answer::Collisions(..)) => {}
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

fn pin(ui: &mut Ui, job: &AnalysisJob, commands: &mut Commands) {
    if job.query == Query::Identity && job.answer.is_some() {
        let mut is_pinned = job.is_pinned;
        let checkbox =
            ui.checkbox(&mut is_pinned, RichText::new("Pin: follow each edit").size(13.0));
        let checkbox = checkbox
            .on_hover_text("Answer again after every change, and show where the cells will go");
        commands.extend(checkbox.changed().then_some(Command::PinAnalysis(is_pinned)));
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
