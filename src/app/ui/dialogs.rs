//! What stops the user until it is answered or closed.

use egui::{Area, Id, Key, Modal, TextEdit, Ui};

use super::overlays::card;
use super::{Commands, bundle, explorer, help, labels, palette, restore, slide, widgets};
use crate::app::{App, Command, Dialog};
use crate::format::Notes;
use crate::format::viewer::split_off_blocks;
use crate::number::{BigCount, CountError};
use crate::words::sentence;

const WIDTH: f32 = 400.0;

/// What the open dialog remembers between frames.
#[derive(Default)]
pub struct Dialogs {
    shown: Option<Dialog>,
    palette: palette::CommandPalette,
    pub batch: explorer::Batch,
    restore: restore::Restore,
    bundle: bundle::BundleChooser,
    slide: slide::SlideDialog,
    generation: String,
    label: String,
    /// The name, the author, the comments and their commands for LifeViewer, as typed.
    notes: [String; 4],
    has_commands: bool,
    has_given_focus: bool,
}

impl Dialogs {
    pub fn show(&mut self, ui: &Ui, app: &App, commands: &mut Commands) {
        if self.shown != app.modals.dialog() {
            *self = Self { shown: app.modals.dialog(), ..Self::default() };
            if self.shown == Some(Dialog::Notes) {
                let Notes { name, author, comments } = (*app.status().state.notes).clone();
                let [prose, commands] = split_off_blocks(&comments).map(|it| it.join("\n"));
                self.has_commands = !commands.is_empty();
                self.notes =
                    [name.unwrap_or_default(), author.unwrap_or_default(), prose, commands];
            }
            self.label = labels::text_of(app);
        }
        // A further question hides it, and leaves what was typed in it.
        let is_hidden = app.modals.confirmation.is_some() || app.files.paths.prompt().is_some();
        let Some(dialog) = self.shown.filter(|_| !is_hidden) else {
            self.has_given_focus = false;
            return;
        };
        let id = Id::unique(("dialog", dialog as u8));
        let mut modal = Modal::new(id).frame(card(ui).inner_margin(16));
        if self.shown == Some(Dialog::Palette) {
            let area = Area::new(id)
                .order(egui::Order::Foreground)
                .anchor(egui::Align2::CENTER_TOP, [0.0, 56.0]);
            modal = modal.area(area);
        }
        let modal = modal.show(ui.ctx(), |ui| match dialog {
            Dialog::Help => help::show(ui, app, commands),
            Dialog::Palette => self.palette.show(ui, app, commands),
            Dialog::Explorer => self.batch.show(ui, app, commands),
            Dialog::Slide => self.slide.show(ui, app, commands),
            Dialog::GoTo => self.go_to(ui, app, commands),
            Dialog::Notes => self.notes(ui, app, commands),
            Dialog::Label => {
                ui.set_width(WIDTH);
                let field = labels::dialog(ui, &mut self.label, app, commands);
                self.focus_first(ui, &field);
            }
            Dialog::Restore => self.restore.show(ui, app, commands),
            Dialog::Bundle => {
                let field = self.bundle.show(ui, app, commands);
                self.focus_first(ui, &field);
            }
        });
        // A stray click must not throw away what was typed.
        let is_stray = matches!(dialog, Dialog::Notes | Dialog::Label | Dialog::Slide)
            && modal.backdrop_response.clicked();
        if modal.should_close() && !is_stray {
            commands.push(Command::CloseDialog);
        }
    }

    /// A new area is laid out unseen at first, and nothing in it can take the focus.
    fn focus_first(&mut self, ui: &Ui, response: &egui::Response) {
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_given_focus, true) {
            response.request_focus();
        }
    }

    fn go_to(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.set_width(WIDTH);
        widgets::title(ui, "Go to generation");
        let field = widgets::text_field(
            ui,
            "Generation number",
            TextEdit::singleline(&mut self.generation),
        );
        self.focus_first(ui, &field);
        let (now, [first, _]) = (&app.status().generation, &app.status().span);
        let text = self.generation.trim();
        let typed = text.strip_prefix('-').unwrap_or(text).parse::<BigCount>();
        let goal = typed.as_ref().ok().and_then(|count| match text.chars().next() {
            Some('+') => Some(now + count),
            Some('-') => (count <= now).then(|| now - count),
            _ => Some(count.clone()),
        });
        let is_too_far = typed == Err(CountError::TooLarge)
            || goal.as_ref().is_some_and(BigCount::is_past_last_generation);
        let goal = goal.filter(|goal| goal >= first && !is_too_far);
        if goal.is_some() || matches!(text, "" | "+" | "-") {
            let now = now.in_brief();
            widgets::note(
                ui,
                &format!(
                    "This is {now}. Type a number such as 5000 or 10^18, or a distance such as +100 or -100."
                ),
            );
        } else if is_too_far {
            widgets::complaint(ui, &sentence(&CountError::TooLarge.to_string()));
        } else {
            widgets::complaint(
                ui,
                &format!("A generation is a whole number, from {} up.", first.in_brief()),
            );
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.has_given_focus &= !is_entered;
        if buttons(ui, "Go", goal.is_some(), commands) || is_entered {
            commands.extend(goal.map(Command::GoTo));
        }
    }

    fn notes(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.set_width(1.3 * WIDTH);
        widgets::title(ui, "Name and comments");
        let before = self.notes.clone();
        let [name, author, comments, blocks] = &mut self.notes;
        let first = widgets::captioned(ui, "Name", |ui| {
            widgets::text_field(ui, "Name", TextEdit::singleline(name))
        });
        widgets::captioned(ui, "Author", |ui| {
            widgets::text_field(ui, "Author", TextEdit::singleline(author))
        });
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(60.0, 260.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                widgets::text_field(
                    ui,
                    "Comments",
                    TextEdit::multiline(comments).desired_rows(8).hint_text("Comments"),
                );
                if self.has_commands {
                    ui.collapsing("LifeViewer commands", |ui| {
                        let edit = TextEdit::multiline(blocks).code_editor().lock_focus(false);
                        widgets::text_field(ui, "Commands", edit.desired_rows(2))
                    });
                }
            },
        );
        let notes = || {
            let ([name, author, typed @ ..], old) =
                (&self.notes, &app.status().state.notes.comments);
            let lines = typed.iter().flat_map(|text| text.trim_end().lines()).map(str::to_owned);
            // Untouched, the commands keep their places among the other comments.
            let is_untouched = split_off_blocks(old).map(|it| it.join("\n")) == *typed;
            let comments = if is_untouched { old.clone() } else { lines.collect() };
            Notes { name: Some(name.clone()), author: Some(author.clone()), comments }
        };
        if self.notes != before {
            commands.push(Command::DraftNotes(notes()));
        }
        if buttons(ui, "Done", true, commands) {
            commands.push(Command::SetNotes(notes()));
        }
        self.focus_first(ui, &first);
    }
}

/// The main one, which counts as clicked if this returns true, and Cancel.
fn buttons(ui: &mut Ui, verb: &str, is_ready: bool, commands: &mut Commands) -> bool {
    let responses = widgets::dialog_buttons(ui, &[verb, "Cancel"], is_ready);
    commands.extend(responses[1].clicked().then_some(Command::CloseDialog));
    responses[0].clicked()
}
