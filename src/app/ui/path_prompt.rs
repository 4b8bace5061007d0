//! Our own file dialog: a path to type, over a list of its folder.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Id, Key, Layout, Modal, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::overlays::card;
use super::{Commands, theme, widgets};
use crate::app::FileCommand;
use crate::app::files::{Export, Prompt, Purpose};
use crate::format::{Output, printable};
use crate::script::PathKind;
use crate::words::sentence;

const WIDTH: f32 = 520.0;
const ROW_HEIGHT: f32 = 22.0;

/// Zivot's own file dialog.
#[derive(Default)]
pub struct PathPrompt {
    shown: Option<Prompt>,
    text: String,
    /// Whether the text is new to the field, whose cursor then has to be placed.
    is_replaced: bool,
    /// A folder as typed, and the names in it. Those of folders end in a separator.
    listing: Option<(String, Vec<String>)>,
}

impl PathPrompt {
    pub fn show(&mut self, ui: &Ui, prompt: Option<&Prompt>, commands: &mut Commands) {
        if self.shown.as_ref() != prompt {
            let text = prompt.map(|prompt| prompt.suggestion.to_string_lossy().into_owned());
            *self = Self {
                shown: prompt.cloned(),
                text: text.unwrap_or_default(),
                is_replaced: true,
                listing: None,
            };
        }
        let Some(&Prompt { purpose, .. }) = prompt else { return };
        let list_height = (ui.ctx().content_rect().height() - 220.0).clamp(66.0, 264.0);
        let modal = Modal::new(Id::unique("path prompt")).frame(card(ui).inner_margin(16));
        let modal = modal.show(ui.ctx(), |ui| self.contents(ui, purpose, list_height, commands));
        if modal.should_close() {
            commands.push(FileCommand::ClosePrompt.into());
        }
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        purpose: Purpose,
        list_height: f32,
        commands: &mut Commands,
    ) {
        ui.set_width(WIDTH);
        widgets::title(ui, purpose.title());
        let mut is_chosen = self.field(ui);
        let clicked =
            egui::Frame::NONE.fill(theme::of(ui).well).corner_radius(theme::RADIUS).inner_margin(4);
        if let Some(text) = clicked.show(ui, |ui| self.list(ui, purpose, list_height)).inner {
            is_chosen = purpose == Purpose::Open;
            (self.text, self.is_replaced) = (text, true);
        }
        let path = expanded(&self.text);
        let (verb, remark) = judge(purpose, &path);
        widgets::note(ui, &remark);
        let face = verb.unwrap_or(match purpose {
            Purpose::Open => "Open",
            Purpose::AddFolder => "Add",
            Purpose::RunScript => "Run",
            Purpose::ForScript(_) => "Choose",
            Purpose::Save | Purpose::Export(_) => "Save",
        });
        let buttons = widgets::dialog_buttons(ui, &[face, "Cancel"], verb.is_some());
        is_chosen |= buttons[0].clicked();
        commands.extend(buttons[1].clicked().then_some(FileCommand::ClosePrompt.into()));
        match purpose {
            _ if !is_chosen => {}
            Purpose::AddFolder | Purpose::ForScript(PathKind::Folder) if verb.is_some() => {
                commands.push(FileCommand::for_path(purpose, path).into())
            }
            _ if path.is_dir() && !self.text.ends_with(is_separator) => {
                self.text.push(MAIN_SEPARATOR)
            }
            _ if verb.is_none() => {}
            _ => commands.push(FileCommand::for_path(purpose, path).into()),
        }
    }

    /// The text up to its last separator.
    fn folder(&self) -> &str {
        &self.text[..self.text.rfind(is_separator).map_or(0, |at| at + 1)]
    }

    /// Returns whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui) -> bool {
        let folder = self.folder().to_owned();
        let edit = TextEdit::singleline(&mut self.text)
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 5.0));
        let mut output = edit.text_color(theme::of(ui).bright_text).show(ui);
        let response = output.response.response.accessible_name("Path");
        // A whole path that is typed or pasted after the folder takes its place.
        let rest =
            self.text.strip_prefix(&folder).filter(|_| response.changed() && !folder.is_empty());
        if let Some(rest) = rest.filter(|rest| is_whole_path(rest)) {
            (self.text, self.is_replaced) = (rest.to_owned(), true);
        }
        // A new area is laid out unseen at first, and nothing in it can take the focus.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_replaced) {
            // A name that was only suggested gives way to what is typed.
            let is_suggested =
                self.shown.as_ref().is_some_and(|it| it.suggestion == Path::new(&self.text));
            let kept = if is_suggested { self.folder() } else { &self.text };
            let [start, end] = [kept, &self.text].map(|text| CCursor::new(text.chars().count()));
            output.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
            output.state.store(ui.ctx(), response.id);
            response.request_focus();
        }
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.is_replaced |= is_entered;
        is_entered
    }

    /// Returns the path that was clicked.
    fn list(&mut self, ui: &mut Ui, purpose: Purpose, height: f32) -> Option<String> {
        let (folder, begun) = self.text.split_at(self.folder().len());
        self.listing.take_if(|(listed, _)| listed != folder);
        let (_, names) = self
            .listing
            .get_or_insert_with(|| (folder.to_owned(), names_in(&expanded(folder).join("."))));
        let wanted = if purpose.writes() { String::new() } else { begun.to_lowercase() };
        let names: Vec<_> =
            names.iter().filter(|name| name.to_lowercase().starts_with(&wanted)).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let mut clicked = None;
        let scroll =
            ScrollArea::vertical().id_salt(folder).max_height(height).min_scrolled_height(height);
        scroll.auto_shrink(false).show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for &name in &names[rows] {
                    let colour = if name.ends_with(is_separator) {
                        theme::of(ui).accent
                    } else {
                        theme::of(ui).text
                    };
                    let row = Button::new(RichText::new(printable(name)).color(colour));
                    clicked = ui
                        .add(row.frame_when_inactive(false).truncate())
                        .clicked()
                        .then_some(name)
                        .or(clicked);
                }
            });
        });
        let name = clicked?;
        // Going to another folder keeps the name to save under.
        let kept = if purpose.writes() && name.ends_with(is_separator) { begun } else { "" };
        let parent = std::path::absolute(expanded(folder).join("."))
            .ok()
            .and_then(|it| Some(it.parent()?.join("")));
        Some(match parent.filter(|_| name.starts_with("..")) {
            Some(parent) => format!("{}{kept}", parent.display()),
            None => format!("{folder}{name}{kept}"),
        })
    }
}

/// What the button would do, if anything, and a remark to go with it.
fn judge(purpose: Purpose, path: &Path) -> (Option<&'static str>, String) {
    let (verb, remark) = match (purpose, Output::for_path(path)) {
        (Purpose::Open, _) => {
            let formats = "RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, PNG or zip.";
            (path.is_file().then_some("Open"), formats)
        }
        (Purpose::AddFolder, _) => (
            path.is_dir().then_some("Add"),
            "The panel will list its patterns, and those of the folders in it.",
        ),
        (Purpose::RunScript, _) => {
            (path.is_file().then_some("Run"), "A Lua script, written for Golly or for Zivot.")
        }
        (Purpose::ForScript(PathKind::Open), _) => (path.is_file().then_some("Choose"), ""),
        (Purpose::ForScript(PathKind::Folder), _) => (path.is_dir().then_some("Choose"), ""),
        (Purpose::ForScript(_), _) if path.is_dir() => (None, ""),
        (Purpose::Save, Err(error)) => return (None, sentence(&error.to_string())),
        (Purpose::Export(export), _) if !export.suits(path) => {
            return (None, format!("The name must end in .{}.", export.extensions().join(" or .")));
        }
        _ if path.exists() => (Some("Replace"), "This file exists, and will be replaced."),
        (Purpose::Export(Export::Animation), _) => (
            Some("Record"),
            "The cells will run, and be recorded until you press Finish. It can be .gif, .mp4 or .webm.",
        ),
        (Purpose::Export(_) | Purpose::ForScript(_), _) => (Some("Save"), ""),
        (Purpose::Save, _) => {
            (Some("Save"), "The extension picks the format: .rle, .cells, .lif or .mc.")
        }
    };
    (verb, remark.to_owned())
}

fn is_whole_path(text: &str) -> bool {
    Path::new(text).is_absolute()
        || text.strip_prefix('~').is_some_and(|it| it.starts_with(is_separator))
}

fn expanded(text: &str) -> PathBuf {
    match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Folders come first, and hidden names are left out.
fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        Some(if entry.path().is_dir() { format!("{name}{MAIN_SEPARATOR}") } else { name })
    };
    let mut names: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).collect();
    names.sort_by_cached_key(|name| (!name.ends_with(is_separator), name.to_lowercase()));
    names.insert(0, format!("..{MAIN_SEPARATOR}"));
    names
}
