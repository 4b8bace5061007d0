//! Saving a document.

use std::path::{Path, PathBuf};

use super::workbench::{App, Exit};
use crate::app::files::{Purpose, Save, Written, unused_path};
use crate::app::worker::TabId;
use crate::app::{Action, Command, FileCommand};
use crate::format::{Output, split_at_bundle};
use crate::progress::Cancelled;
use crate::session::{Reply, Request, SavedCells, Tone};
use crate::words::sentence;
use crate::world::{Origin, Overrides};

impl App {
    fn with_snapshot(&mut self, then: impl FnOnce(&mut Self, TabId, SavedCells) + 'static) {
        self.attempt(
            Request::Snapshot,
            Box::new(|app, tab, outcome| {
                // A save that fails keeps the window open.
                if let Reply::Snapshot(saved) = outcome.inspect_err(|_| app.exit = Exit::No)? {
                    then(app, tab, *saved);
                }
                Ok(())
            }),
        );
    }

    /// Writes the document's own file. It asks first if that holds something that the user may not
    /// mean to replace.
    pub(super) fn save(&mut self) {
        self.with_snapshot(|app, tab, saved| {
            // A save that is under way may be giving the document its file.
            let document = &saved.document;
            if let Some(path) =
                app.files.writes.path_of(document).filter(|it| Output::for_path(it).is_ok())
            {
                return app.write(tab, saved, &path, false);
            }
            let is_writable =
                |path: &Path| Output::for_path(path).is_ok() && split_at_bundle(path).is_none();
            let Some(origin) = document.origin().filter(|it| is_writable(&it.path)) else {
                app.activate(tab);
                return app.ask_for_path(Purpose::Save);
            };
            let now = &saved.generation;
            let doubt = match &origin.generation_read {
                _ if origin.has_changed() => "Another program or window has changed it.".to_owned(),
                _ if origin.is_partial => {
                    "A part of it was not loaded, and would be lost.".to_owned()
                }
                Some(read) if read != now => format!(
                    "It holds generation {}, and would get generation {} in its place.",
                    read.in_brief(),
                    now.in_brief()
                ),
                _ => return app.write(tab, saved, &origin.path, false),
            };
            let title = format!("Replace {}?", origin.file_name());
            let replace = FileCommand::SaveAs(origin.path).into();
            app.activate(tab);
            app.modals.confirm(
                &title,
                doubt,
                vec![("Save as…", Command::Do(Action::SaveAs)), ("Replace", replace)],
            );
        });
    }

    /// Writes the generation on show. Unless `may_lose`, it asks first if the format would lose cells
    /// or their future.
    pub(super) fn save_as(&mut self, path: PathBuf, may_lose: bool) {
        match Output::for_path(&path) {
            Ok(_) => {
                self.with_snapshot(move |app, tab, saved| app.write(tab, saved, &path, may_lose))
            }
            Err(_) => self.files.paths.ask_again(Purpose::Save, &path),
        }
    }

    fn write(&mut self, tab: TabId, saved: SavedCells, path: &Path, may_lose: bool) {
        let format = Output::for_path(path).expect("the caller has checked it");
        let loss = format.loss(&saved.snapshot());
        if let Some(loss) = loss.filter(|_| !may_lose) {
            let other = FileCommand::Ask(Purpose::Save, unused_path(path.with_extension("rle")));
            let anyway = FileCommand::SaveLossy(path.to_owned());
            let text = format!("{} RLE keeps everything.", sentence(&loss.to_string()));
            let answers = vec![("Save as RLE…", other.into()), ("Save anyway", anyway.into())];
            self.activate(tab);
            return self.modals.confirm("Save with a loss?", text, answers);
        }
        let whole = loss.is_none().then(|| (saved.contents.clone(), saved.generation.clone()));
        let save = Some(Save { document: saved.document.clone(), whole });
        self.files.writes.start(Written { save, ..Written::export(path) }, move |out, progress| {
            let snapshot = saved.snapshot();
            format.write_with(out, &snapshot, progress).map(|()| format.warning(&snapshot))
        });
    }

    /// Takes in the writes that have ended, or with `waits` all of them. Returns whether there were any.
    pub fn follow_writes(&mut self, waits: bool) -> bool {
        let mut has_news = false;
        while let Some((file, outcome)) = self.files.writes.take_ended(waits) {
            let name = file.name();
            self.exit = if outcome.is_err() { Exit::No } else { self.exit };
            match outcome {
                Ok(warning) => {
                    match file.save.and_then(|it| self.note_save(&file.path, it)).or(warning) {
                        Some(caveat) => self.notices.inform(format!("saved {name}, but {caveat}")),
                        None => self.notices.mention(&format!("saved {name}")),
                    }
                }
                Err(error) if error.get_ref().is_some_and(|it| it.is::<Cancelled>()) => {
                    self.notices.inform(format!("{name} was not saved, because that was cancelled"))
                }
                Err(error) => {
                    self.notices.tell(Tone::Error, format!("could not save {name}: {error}"))
                }
            }
            for tab in self.tabs.all() {
                self.files.recovery.follow(tab.id, &tab.status().work);
            }
            has_news = true;
        }
        has_news
    }

    /// Returns what to say if the document has an edit ahead of the generation that was saved.
    fn note_save(&mut self, path: &Path, Save { document, whole }: Save) -> Option<String> {
        self.files.paths.remember(path);
        let written = Origin::new(path, Overrides::default());
        let Some((contents, generation)) = whole else {
            // A lossy file is only a copy, unless it has taken the place of the document's own.
            if document.origin().is_some_and(|own| own.path == written.path) {
                document.set_origin(written);
                document.mark_modified();
            }
            return None;
        };
        self.files.recovery.note_saved(&document, &contents);
        document.set_origin(written);
        document.mark_kept(contents, generation.clone());
        let mut works = self.tabs.all().iter().map(|tab| &tab.status().work);
        let last_edit = works.find(|work| work.document == document)?.contents.last_edit.clone()?;
        (last_edit.generation > generation).then(|| {
            format!(
                "not the edit that lies ahead, at generation {}",
                last_edit.generation.in_brief()
            )
        })
    }
}
