//! What stops the user until it is answered or closed.

use egui::{Align, Area, Button, Id, Key, Layout, Modal, TextEdit, Ui, vec2};

use super::overlays::card;
use super::{Commands, explorer, help, palette, widgets};
use crate::app::state::Crop;
use crate::app::{App, Command, Dialog};
use crate::format::Notes;
use crate::rule::RuleAndGrid;
use crate::words::{grouped, parse_grouped};

const WIDTH: f32 = 400.0;
const BUTTON_SIZE: egui::Vec2 = vec2(80.0, 28.0);

#[derive(Default)]
pub struct Dialogs {
    shown: Option<Dialog>,
    palette: palette::Palette,
    pub wall: explorer::Wall,
    generation: String,
    /// The name, the author and the comments, as typed.
    notes: [String; 3],
    has_given_focus: bool,
}

impl Dialogs {
    pub fn show(&mut self, ui: &Ui, app: &App, commands: &mut Commands) {
        if self.shown != app.dialog() || (self.shown.is_none() && app.crop().is_none()) {
            *self = Self { shown: app.dialog(), ..Self::default() };
            if self.shown == Some(Dialog::Notes) {
                let Notes { name, author, comments } = app.notes().clone();
                self.notes =
                    [name.unwrap_or_default(), author.unwrap_or_default(), comments.join("\n")];
            }
        }
        if self.shown.is_none() && app.crop().is_none() {
            return;
        }
        let id = Id::unique(("dialog", self.shown.map(|dialog| dialog as u8)));
        let mut modal = Modal::new(id).frame(card(ui).inner_margin(16));
        if self.shown == Some(Dialog::Palette) {
            let area = Area::new(id)
                .order(egui::Order::Foreground)
                .anchor(egui::Align2::CENTER_TOP, [0.0, 56.0]);
            modal = modal.area(area);
        }
        let modal = modal.show(ui.ctx(), |ui| match (self.shown, app.crop()) {
            (Some(Dialog::Help), _) => help::show(ui, app, commands),
            (Some(Dialog::Palette), _) => self.palette.show(ui, app, commands),
            (Some(Dialog::Explorer), _) => self.wall.show(ui, app, commands),
            (Some(Dialog::GoTo), _) => self.go_to(ui, app, commands),
            (Some(Dialog::Notes), _) => self.notes(ui, commands),
            (None, crop) => crop.into_iter().for_each(|crop| self.crop(ui, app, crop, commands)),
        });
        // A stray click must not throw away what was typed.
        let is_stray = self.shown == Some(Dialog::Notes) && modal.backdrop_response.clicked();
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
        let (now, [first, _]) = (app.live().generation(), app.live().timeline().span());
        let goal = match self.generation.trim().split_at_checked(1) {
            Some(("+", rest)) => parse_grouped(rest).and_then(|ahead| now.checked_add(ahead)),
            Some(("-", rest)) => parse_grouped(rest).and_then(|back| now.checked_sub(back)),
            _ => parse_grouped(&self.generation),
        };
        let goal = goal.filter(|&goal| goal >= first);
        if goal.is_some() || matches!(self.generation.trim(), "" | "+" | "-") {
            widgets::note(
                ui,
                &format!(
                    "This is {}. Type a number, or a distance such as +100 or -100.",
                    grouped(now)
                ),
            );
        } else {
            widgets::complaint(
                ui,
                &format!("A generation is a whole number, from {} up.", grouped(first)),
            );
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.has_given_focus &= !is_entered;
        if buttons(ui, "Go", goal.is_some(), commands, |_| {}).clicked() || is_entered {
            commands.extend(goal.map(Command::GoTo));
        }
    }

    fn notes(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.set_width(1.3 * WIDTH);
        widgets::title(ui, "Name and comments");
        let [name, author, comments] = &mut self.notes;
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
                )
            },
        );
        let notes = || {
            let [name, author, comments] = &self.notes;
            let comments = comments.trim_end().lines().map(str::to_owned).collect();
            Notes { name: Some(name.clone()), author: Some(author.clone()), comments }
        };
        if buttons(ui, "Done", true, commands, |_| {}).clicked() {
            commands.push(Command::SetNotes(notes()));
        }
        self.focus_first(ui, &first);
    }

    fn crop(
        &mut self,
        ui: &mut Ui,
        app: &App,
        Crop { rule, grid, needed }: Crop,
        commands: &mut Commands,
    ) {
        ui.set_width(WIDTH);
        widgets::title(ui, "Cut off cells?");
        ui.label(format!(
            "A {grid} grid would cut off live cells, which need {needed}. It would keep the middle of them, \
             and Undo would bring back the rest."
        ));
        let mut sows = false;
        let sow_button = |ui: &mut Ui| {
            sows = app.is_soup()
                && rule == app.world().rule()
                && ui.add(Button::new("Sow a new soup").min_size(BUTTON_SIZE)).clicked();
        };
        let cut = buttons(ui, "Cut them off", true, commands, sow_button);
        self.focus_first(ui, &cut);
        commands
            .extend(cut.clicked().then_some(Command::Crop(RuleAndGrid { rule, grid: Some(grid) })));
        commands.extend(sows.then_some(Command::Sow(grid, app.soup())));
    }
}

/// From the right: the main one, whose response this returns, any others, and Cancel.
fn buttons(
    ui: &mut Ui,
    verb: &str,
    is_ready: bool,
    commands: &mut Commands,
    others: impl FnOnce(&mut Ui),
) -> egui::Response {
    let row = |ui: &mut Ui| {
        let main = ui.add_enabled(is_ready, widgets::main_button(ui, verb).min_size(BUTTON_SIZE));
        others(ui);
        commands.extend(
            ui.add(Button::new("Cancel").min_size(BUTTON_SIZE))
                .clicked()
                .then_some(Command::CloseDialog),
        );
        main
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}
