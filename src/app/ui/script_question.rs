//! A script's question, which waits for the user's answer.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Modal, ScrollArea, TextEdit, Ui};

use super::overlays::card;
use super::{Commands, widgets};
use crate::app::{App, ScriptCommand};
use crate::script::Question;

const WIDTH: f32 = 460.0;

/// The dialog, with what has been typed in it.
#[derive(Default)]
pub struct ScriptQuestion {
    /// The number of the question on show.
    shown: Option<u64>,
    text: String,
    has_given_focus: bool,
}

impl ScriptQuestion {
    pub fn show(&mut self, ui: &Ui, app: &App, commands: &mut Commands) {
        let Some((run, question)) =
            app.scripts.run.as_ref().and_then(|run| Some((run, run.question()?)))
        else {
            return *self = Self::default();
        };
        if self.shown != Some(run.questions_asked) {
            let text = if let Question::Text { initial, .. } = question { initial } else { "" };
            *self = Self {
                shown: Some(run.questions_asked),
                text: text.to_owned(),
                has_given_focus: false,
            };
        }
        let modal = Modal::new(Id::unique(("script question", self.shown)))
            .frame(card(ui).inner_margin(16));
        let modal = modal.show(ui.ctx(), |ui| self.contents(ui, &run.name, question));
        // A stray click must not end the script.
        let is_escaped = modal.should_close() && !modal.backdrop_response.clicked();
        commands.extend(
            modal.inner.or(is_escaped.then_some(None)).map(|it| ScriptCommand::Answer(it).into()),
        );
    }

    /// Returns the answer, once there is one.
    fn contents(
        &mut self,
        ui: &mut Ui,
        script: &str,
        question: &Question,
    ) -> Option<Option<String>> {
        let (ok, cancel) = (("OK", Some("")), ("Cancel", None));
        let (title, text, answers) = match question {
            Question::Text { title, prompt, .. } => {
                (title.as_str(), prompt.clone(), vec![ok, cancel])
            }
            Question::Note { text, is_warning } => {
                (if *is_warning { "Warning" } else { "" }, text.clone(), vec![ok, cancel])
            }
            Question::SaveChanges { query, text } => (
                query.as_str(),
                text.clone(),
                vec![("Save", Some("yes")), ("Don't save", Some("no")), cancel],
            ),
            // Enter gives the safe answer.
            Question::Trust(deed) => (
                "Trust this script?",
                format!(
                    "It wants to {deed}\n\nUntil it ends, a trusted script can read, change and delete any of \
                     your files, and start programs."
                ),
                vec![("Refuse", None), ("Trust it", Some(""))],
            ),
            Question::Path { .. } => return None,
        };
        ui.set_width(WIDTH);
        widgets::title(ui, if title.is_empty() { script } else { title });
        if !title.is_empty() {
            ui.add_space(-6.0);
            widgets::note(ui, script);
        }
        let height = (ui.ctx().content_rect().height() - 240.0).max(60.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| ui.label(text));
        let field = matches!(question, Question::Text { .. })
            .then(|| widgets::text_field(ui, "Answer", TextEdit::singleline(&mut self.text)));
        ui.add_space(4.0);
        let buttons =
            widgets::dialog_buttons(ui, &Vec::from_iter(answers.iter().map(|it| it.0)), true);
        // A new area is laid out unseen at first, and nothing in it can take the focus.
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_given_focus, true) {
            let first = field.as_ref().unwrap_or(&buttons[0]);
            first.request_focus();
            let mut state = TextEdit::load_state(ui.ctx(), first.id).unwrap_or_default();
            let ends = [0, self.text.chars().count()].map(CCursor::new);
            state.cursor.set_char_range(Some(CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), first.id);
        }
        let is_entered = field
            .as_ref()
            .is_some_and(|it| it.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
        let chosen = buttons.iter().position(|it| it.clicked()).or(is_entered.then_some(0))?;
        Some(
            answers[chosen]
                .1
                .map(|answer| if field.is_some() { &self.text } else { answer }.to_owned()),
        )
    }
}
