//! A text field whose text counts only once the typing ends.

use egui::text::{CCursor, CCursorRange};
use egui::{Response, TextEdit, Ui, vec2};

use super::theme;

/// A text field that shows a value until it is typed in.
///
/// Applying every keystroke would pass through values that nobody meant: on the way to B36/S23,
/// the rule B3 would kill every cell.
#[derive(Default)]
pub struct Field {
    draft: Option<String>,
    wants_focus: bool,
}

impl Field {
    /// What has been typed and not yet taken.
    pub fn draft(&self) -> Option<&str> {
        self.draft.as_deref()
    }

    /// When it is next shown, with its text selected.
    pub fn take_focus(&mut self) {
        self.wants_focus = true;
    }

    pub fn discard(&mut self) {
        self.draft = None;
    }

    /// Returns the new value on Enter or on leaving. Text that `parse` refuses stays, marked.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: String,
        width: f32,
        parse: impl Fn(&str) -> Option<T>,
    ) -> (Response, Option<T>) {
        let mut text = self.draft.clone().unwrap_or(value);
        let is_wrong = self.draft().is_some_and(|draft| parse(draft).is_none());
        let edit = TextEdit::singleline(&mut text)
            .id_salt(name)
            .margin(vec2(8.0, 5.0))
            .text_color(if is_wrong { theme::of(ui).error } else { theme::of(ui).bright_text });
        let response =
            ui.add_sized([width, ui.spacing().interact_size.y], edit).accessible_name(name);
        if std::mem::take(&mut self.wants_focus) {
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), response.id);
            response.request_focus();
        }
        if response.changed() {
            self.draft = Some(text);
        }
        if !response.lost_focus() {
            // The field was hidden while in use, so Enter would no longer reach it.
            if !response.has_focus() && !is_wrong {
                self.discard();
            }
            return (response, None);
        }
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.discard();
        }
        let parsed = self.draft().and_then(parse);
        if parsed.is_some() {
            self.discard();
        }
        (response, parsed)
    }
}
