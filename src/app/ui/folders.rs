//! The folders that the library lists after its own patterns: the user's, and an installed Golly's.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, Ui};

use super::file_list::{FileList, POLL_TIME};
use super::{Commands, widgets};
use crate::app::{App, FileCommand};
use crate::format::{FormatError, printable};
use crate::library::{Collection, MAX_LISTED_FILES};
use crate::task::Task;
use crate::words::{grouped, sentence};

/// One folder, and what has been found in it.
pub struct Folder {
    pub path: PathBuf,
    pub title: String,
    is_users: bool,
    scan: Option<Task<Result<Collection, FormatError>>>,
    /// None until the first scan has ended.
    contents: Option<Result<Collection, FormatError>>,
    /// The last search, and the files that it found.
    found: Option<(String, Vec<usize>)>,
}

impl Folder {
    fn new(path: &Path, is_users: bool) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let title = if is_users { printable(&name) } else { "Golly's collection".to_owned() };
        let mut folder = Self {
            path: path.to_owned(),
            title,
            is_users,
            scan: None,
            contents: None,
            found: None,
        };
        folder.rescan();
        folder
    }

    fn rescan(&mut self) {
        let path = self.path.clone();
        let scan = || Task::spawn("folder", move |progress| Collection::of_folder(&path, progress));
        self.scan.get_or_insert_with(scan);
    }

    fn search(&mut self, text: &str) {
        if let Some(scan) = self.scan.take_if(|scan| scan.is_finished()) {
            (self.contents, self.found) = (Some(scan.outcome()), None);
        }
        self.found.take_if(|(searched, _)| searched != text);
        if let Some(Ok(collection)) = &self.contents {
            self.found.get_or_insert_with(|| (text.to_owned(), collection.search(text)));
        }
    }

    /// A search leaves out a folder in which it finds nothing.
    fn is_on_show(&self) -> bool {
        self.found.as_ref().is_none_or(|(text, found)| text.trim().is_empty() || !found.is_empty())
    }

    fn show(&self, ui: &mut Ui, list: &mut FileList, app: &App, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.is_users && self.remove_button(ui) {
                    commands.push(FileCommand::RemoveFolder(self.path.clone()).into());
                }
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::heading(ui, &self.title)
                });
            })
        });
        let place = printable(&self.path.to_string_lossy());
        match (&self.contents, &self.found) {
            (Some(Err(error)), _) => {
                widgets::complaint(ui, &sentence(&format!("cannot list {place}: {error}")))
            }
            (Some(Ok(collection)), Some((_, found))) => {
                let count = match collection.files.len() {
                    0 => "No patterns".to_owned(),
                    1 => "1 pattern".to_owned(),
                    MAX_LISTED_FILES => format!("The first {} patterns", grouped(MAX_LISTED_FILES)),
                    count => format!("{} patterns", grouped(count)),
                };
                widgets::note(ui, &format!("{count} in {place}"));
                ui.add_space(3.0);
                let chosen = list.rows(ui, collection, found, app);
                commands.extend(chosen.map(|path| FileCommand::Open(path).into()));
            }
            _ => widgets::note(ui, &format!("Looking through {place}…")),
        }
        ui.add_space(12.0);
    }

    fn remove_button(&self, ui: &mut Ui) -> bool {
        let button = ui.add(
            Button::new(egui::RichText::new("Remove").size(12.0))
                .small()
                .frame_when_inactive(false),
        );
        let button = button.accessible_name(format!("Remove {}", self.title));
        button.on_hover_text("Stop listing this folder. Its files stay as they are.").clicked()
    }
}

/// Every folder, from when the library is first shown.
#[derive(Default)]
pub struct Folders {
    pub all: Vec<Folder>,
    list: FileList,
    /// The last pass in which they were on show with the window in focus.
    last_seen: Option<u64>,
}

impl Folders {
    /// Keeps up with the settings, with the search, and with what has been saved while they were out
    /// of sight.
    pub fn update(&mut self, ui: &Ui, app: &App, search: &str) {
        let pass = ui.ctx().cumulative_pass_nr();
        if ui.input(|input| input.focused)
            && self.last_seen.replace(pass).is_some_and(|last| last + 1 < pass)
        {
            self.all.iter_mut().for_each(Folder::rescan);
            self.list = FileList::default();
        }
        let own = &app.settings.pattern_folders;
        let gollys = app.files.golly_patterns.iter().filter(|path| !own.contains(path));
        let mut known = std::mem::take(&mut self.all);
        for (path, is_users) in own.iter().map(|it| (it, true)).chain(gollys.map(|it| (it, false)))
        {
            let same =
                known.extract_if(.., |it| (&it.path, it.is_users) == (path, is_users)).next();
            self.all.push(same.unwrap_or_else(|| Folder::new(path, is_users)));
        }
        self.all.iter_mut().for_each(|folder| folder.search(search));
        if self.all.iter().any(|folder| folder.scan.is_some()) {
            ui.ctx().request_repaint_after(POLL_TIME);
        }
    }

    /// Shows those that are wanted, and returns whether there were any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        is_wanted: impl Fn(&Folder) -> bool,
        app: &App,
        commands: &mut Commands,
    ) -> bool {
        let shown = Vec::from_iter(self.all.iter().filter(|it| is_wanted(it) && it.is_on_show()));
        for folder in &shown {
            ui.push_id(&folder.path, |ui| folder.show(ui, &mut self.list, app, commands));
        }
        self.list.finish(ui);
        !shown.is_empty()
    }
}
