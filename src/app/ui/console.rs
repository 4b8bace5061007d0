//! The console: what scripts print, over a line to type Lua in.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Button, FontId, Frame, Key, Label, Layout, Margin, Modifiers, Panel, RichText,
    ScrollArea, TextEdit, Ui, vec2,
};

use super::{Commands, theme, widgets};
use crate::app::state::LineKind;
use crate::app::{Action, App, Command, ScriptCommand, Switch};
use crate::script::Program;

const MAX_HEIGHT: f32 = 220.0;
const FONT: FontId = FontId::monospace(12.5);

/// The console's panel, with what is being typed in it.
#[derive(Default)]
pub struct ConsolePanel {
    pub wants_focus: bool,
    line: String,
    /// How far back in the history the line is from, and what had been typed before that.
    recalled: Option<(usize, String)>,
}

impl ConsolePanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let height = MAX_HEIGHT.min(0.45 * ui.available_height());
        let frame = Frame::NONE.inner_margin(Margin { left: 12, right: 10, top: 6, bottom: 6 });
        Panel::bottom("console").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| heading(ui, commands));
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                self.field(ui, app, commands);
                ui.with_layout(Layout::top_down(Align::Min), |ui| lines(ui, app));
            });
        });
    }

    fn field(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let id = egui::Id::unique("console line");
        if ui.memory(|memory| memory.has_focus(id)) {
            let [up, down, close] = [Key::ArrowUp, Key::ArrowDown, Key::F12]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            commands.extend(close.then_some(Command::Do(Action::Toggle(Switch::Console))));
            if up || down {
                self.recall(&app.scripts.console.history, up);
                let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
                state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
                    self.line.chars().count(),
                ))));
                state.store(ui.ctx(), id);
            }
        }
        let hint = RichText::new("Lua, such as g.run(100) or zivot.identify()").font(FONT);
        let edit = TextEdit::singleline(&mut self.line).id(id).font(FONT).hint_text(hint);
        let field = widgets::text_field(ui, "Line of Lua", edit);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && app.scripts.run.is_none() && !self.line.trim().is_empty() {
            self.recalled = None;
            commands.push(ScriptCommand::Run(Program::Line(std::mem::take(&mut self.line))).into());
        }
        if is_entered || (!ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus)) {
            field.request_focus();
        }
    }

    fn recall(&mut self, history: &[String], goes_back: bool) {
        let (back, typed) = self.recalled.take().unwrap_or_else(|| (0, self.line.clone()));
        let back = if goes_back { (back + 1).min(history.len()) } else { back.saturating_sub(1) };
        self.line = history.get(history.len() - back).unwrap_or(&typed).clone();
        self.recalled = Some((back, typed)).filter(|_| back > 0);
    }
}

fn heading(ui: &mut Ui, commands: &mut Commands) {
    (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) = (vec2(8.0, 1.0), 22.0);
    widgets::heading(ui, "Console");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_closed = widgets::cross(ui, "Close the console").clicked();
        commands.extend(is_closed.then_some(Command::Do(Action::Toggle(Switch::Console))));
        commands.extend(
            ui.add(Button::new("Clear")).clicked().then_some(ScriptCommand::ClearConsole.into()),
        );
    });
}

fn lines(ui: &mut Ui, app: &App) {
    let colours = theme::of(ui);
    let scroll =
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    scroll.show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 0.0);
        for (kind, text) in &app.scripts.console.lines {
            let text = match kind {
                LineKind::Typed => RichText::new(format!("> {text}")).color(colours.dim_text),
                LineKind::Output => RichText::new(text).color(colours.bright_text),
                LineKind::Error => RichText::new(text).color(colours.error),
            };
            ui.add(Label::new(text.font(FONT)).wrap().selectable(true));
        }
    });
}
