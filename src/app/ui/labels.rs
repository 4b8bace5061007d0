//! The labels on the cells: painting them, dragging them, and the dialog for their text.

use egui::{CursorIcon, Event, Key, KeyboardShortcut, Modifiers, PointerButton, Pos2, Rect};
use egui::{Response, TextEdit, Ui};

use super::canvas::is_uncovered;
use super::marks::CellPainter;
use super::{Commands, widgets};
use crate::app::{App, Command, LabelDraft, Switch, Tab, Tool};
use crate::format::viewer::{Label, LabelEdit};
use crate::view::{Offset, label_marks};

/// A press that moves less, in points, is a click.
const CLICK_REACH: f32 = 4.0;

/// A label that the pointer has hold of.
#[derive(Clone, Copy)]
struct Held {
    index: usize,
    from: Pos2,
    /// In columns and rows. None until the pointer has set out.
    by: Option<[f64; 2]>,
}

/// Where the active tab's labels were last painted, and any drag of one.
#[derive(Default)]
pub struct Labels {
    places: Vec<(usize, Rect)>,
    held: Option<Held>,
    /// One that was let go stays where it was dropped until the worker has answered.
    dropped: Option<(Held, Label)>,
}

impl Labels {
    pub fn paint(&mut self, painter: &CellPainter, tab: &Tab, app: &App) {
        let (status, is_active) = (tab.status(), tab.id == app.tabs.active().id);
        let (viewer, mut places) = (&status.state.viewer, Vec::new());
        self.dropped.take_if(|(held, old)| {
            is_active && (!app.has_jobs() || viewer.labels.get(held.index) != Some(old))
        });
        let held = self.held.or(self.dropped.as_ref().map(|it| it.0)).filter(|_| is_active);
        for (index, label) in viewer.labels.iter().enumerate().filter(|_| app.shows(Switch::Labels))
        {
            let by = held.filter(|it| it.index == index).and_then(|it| it.by).unwrap_or_default();
            let cell = label.cell_after(status.age(), viewer.track);
            let cell = [cell[0] + by[0], cell[1] + by[1]];
            for mark in label_marks(label, cell, status.age(), &painter.camera, app.palette()) {
                places.push((index, painter.mark(&mark)));
            }
        }
        if is_active {
            self.places = places;
        }
    }

    /// The tools that change cells reach them through a label.
    fn label_at(&self, pos: Pos2, app: &App) -> Option<usize> {
        let can_hold =
            matches!(app.tools.tool, Tool::Pan | Tool::Select) && app.tools.paste.is_none();
        self.places.iter().rfind(|(_, place)| can_hold && place.contains(pos)).map(|it| it.0)
    }

    /// Returns whether the event was a label's.
    pub fn follow(&mut self, ui: &Ui, event: &Event, app: &App, commands: &mut Commands) -> bool {
        match (event, &mut self.held) {
            (
                &Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                },
                _,
            ) => {
                let index = self.label_at(pos, app).filter(|_| is_uncovered(ui, pos));
                self.held = index.map(|index| Held { index, from: pos, by: None });
                return self.held.is_some();
            }
            (&Event::PointerMoved(pos), Some(Held { from, by, .. })) => {
                if by.is_some() || pos.distance(*from) > CLICK_REACH {
                    let way = pos - *from;
                    *by = Some(in_cells(Offset::new(way.x.into(), way.y.into()), app));
                }
            }
            (
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. },
                Some(held),
            ) => {
                let label = app.status().state.viewer.labels.get(held.index).cloned();
                commands.push(match held.by {
                    Some(by) => Command::EditLabel(LabelEdit::Move(held.index, by)),
                    None => Command::OpenLabel(held.index),
                });
                self.dropped = self.held.take().zip(label);
            }
            (Event::WindowFocused(false), _) => {
                self.held = None;
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn cursor(&self, canvas: &Response, app: &App) -> Option<CursorIcon> {
        let pointed = canvas.hover_pos().and_then(|pos| self.label_at(pos, app));
        (self.held.is_some() || pointed.is_some()).then_some(CursorIcon::Move)
    }
}

/// To the nearest half, so that labels line up and their numbers stay short.
fn in_cells(way: Offset, app: &App) -> [f64; 2] {
    let (camera, way) = (app.camera(), [way.x, way.y]);
    let cells = camera.lattice().position_of(way.map(|it| it / camera.points_per_cell()));
    cells.map(|it| (it * 2.0).round() / 2.0)
}

/// The text that the dialog starts with.
pub fn text_of(app: &App) -> String {
    let labels = &app.status().state.viewer.labels;
    match app.modals.label {
        Some(LabelDraft::Old(index)) => labels.get(index).map(|it| it.text.clone()),
        _ => None,
    }
    .unwrap_or_default()
}

/// Returns its field.
pub fn dialog(ui: &mut Ui, text: &mut String, app: &App, commands: &mut Commands) -> Response {
    let (title, faces): (_, &[_]) = match app.modals.label {
        Some(LabelDraft::Old(_)) => ("Edit the label", &["Done", "Cancel", "Remove"]),
        _ => ("Add a label", &["Add", "Cancel"]),
    };
    widgets::title(ui, title);
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
    let edit = TextEdit::multiline(text)
        .desired_rows(2)
        .char_limit(Label::MAX_CHARACTERS)
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    let field = widgets::text_field(ui, "Label", edit);
    widgets::note(
        ui,
        "Shift+Enter starts a new line. Drag a label to move it, and click it to edit it.",
    );
    let has_text = !text.trim().is_empty();
    let buttons = widgets::dialog_buttons(ui, faces, has_text);
    let is_done = has_text && (buttons[0].clicked() || is_entered && field.has_focus());
    let text = text.clone();
    let edit = match app.modals.label {
        Some(LabelDraft::New { cell, zoom, velocity }) if is_done => {
            Some(LabelEdit::Add { text, cell, zoom, velocity })
        }
        Some(LabelDraft::Old(index)) if buttons[2].clicked() => Some(LabelEdit::Remove(index)),
        Some(LabelDraft::Old(index)) if is_done && text != text_of(app) => {
            Some(LabelEdit::SetText(index, text))
        }
        _ => None,
    };
    let closes = (is_done || buttons[1].clicked()).then_some(Command::CloseDialog);
    commands.extend(edit.map(Command::EditLabel).or(closes));
    field
}
