//! Saving the document, and whether it needs saving.

use std::path::{Path, PathBuf};

use super::{App, Outcome};
use crate::app::files::{Contents, Purpose, Save, Written};
use crate::app::{Action, Command, FileCommand};
use crate::format::{Output, Snapshot};
use crate::words::{grouped, sentence};
use crate::world::{Origin, Overrides};

impl App {
    pub(super) fn contents(&self) -> Contents {
        Contents {
            last_edit: self.live.timeline().bookmark().last_edit(),
            notes: self.desk.notes.clone(),
            rule: self.world().rule_and_grid(),
        }
    }

    /// Whether the document has work that is in no file of the user's.
    pub fn is_modified(&self) -> bool {
        let generation = self.live.timeline().bookmark().here.generation;
        self.desk.document.is_modified(&self.contents(), generation)
    }

    pub(super) fn mark_unmodified(&mut self) {
        self.desk.document.mark_kept(self.contents(), self.live.generation());
    }

    /// Writes the document's own file. It asks first if that holds something that the user may not
    /// mean to replace.
    pub(super) fn save(&mut self) -> Outcome {
        self.finish_saving();
        let origin = self.desk.document.origin();
        let Some(origin) = origin.filter(|origin| Output::for_path(&origin.path).is_ok()) else {
            self.ask_for_path(Purpose::Save);
            return Ok(());
        };
        let now = self.live.generation();
        let doubt = match origin.generation_read {
            _ if origin.has_changed() => "Another program or window has changed it.".to_owned(),
            _ if origin.is_partial => "A part of it was not loaded, and would be lost.".to_owned(),
            Some(read) if read != now => format!(
                "It holds generation {}, and would get generation {} in its place.",
                grouped(read),
                grouped(now)
            ),
            _ => return self.save_as(&origin.path, false),
        };
        let title = format!("Replace {}?", origin.file_name());
        let replace = FileCommand::SaveAs(origin.path).into();
        self.confirm(
            &title,
            doubt,
            vec![("Save as…", Command::Do(Action::SaveAs)), ("Replace", replace)],
        );
        Ok(())
    }

    /// Writes the generation on show. Unless `may_lose`, it asks first if the format would lose cells
    /// or their future.
    pub(super) fn save_as(&mut self, path: &Path, may_lose: bool) -> Outcome {
        let Ok(format) = Output::for_path(path) else {
            self.ask_again(Purpose::Save, path);
            return Ok(());
        };
        if self.live.timeline().seeking().is_some() {
            self.stop();
        }
        let cells = self.live.edit(|timeline| timeline.world().cells())?;
        let here = self.live.timeline().bookmark().here;
        let contents = Contents { last_edit: here.last_edit(), ..self.contents() };
        let (rule, generation, notes) = (contents.rule, here.generation, contents.notes.clone());
        let loss = format.loss(&Snapshot { cells: &cells, rule, generation, notes: &notes });
        if let Some(loss) = loss.filter(|_| !may_lose) {
            let other = FileCommand::Ask(Purpose::Save, unused_path(path.with_extension("rle")));
            let anyway = FileCommand::SaveLossy(path.to_owned());
            let text = format!("{} RLE keeps everything.", sentence(&loss.to_string()));
            let answers = vec![("Save as RLE…", other.into()), ("Save anyway", anyway.into())];
            self.confirm("Save with a loss?", text, answers);
            return Ok(());
        }
        let whole = loss.is_none().then_some((contents, generation));
        let save = Some(Save { document: self.desk.document.clone(), whole });
        self.files.write(Written { save, ..Written::export(path) }, move |out| {
            let snapshot = Snapshot { cells: &cells, rule, generation, notes: &notes };
            format.write(out, &snapshot).map(|()| format.warning(&snapshot))
        });
        Ok(())
    }

    /// Waits for any file that is being written. Returns whether all went well.
    pub(super) fn finish_saving(&mut self) -> bool {
        self.files.finish_writing();
        self.follow_writes()
    }

    /// Takes in the writes that have ended. Returns whether all went well.
    pub(super) fn follow_writes(&mut self) -> bool {
        let mut is_well = true;
        for (file, outcome) in self.files.ended_writes() {
            let name = file.name();
            match outcome {
                Ok(warning) => {
                    let left_out = file.save.and_then(|save| self.note_save(&file.path, save));
                    match left_out.or(warning) {
                        Some(caveat) => self.inform(format!("saved {name}, but {caveat}")),
                        None => self.mention(&format!("saved {name}")),
                    }
                }
                Err(error) => {
                    is_well = false;
                    self.complain(format!("could not save {name}: {error}"));
                }
            }
        }
        self.follow_document();
        is_well
    }

    /// Returns what to say if the document has an edit ahead of the generation that was saved.
    fn note_save(&mut self, path: &Path, Save { document, whole }: Save) -> Option<String> {
        self.files.remember(path);
        let written = Origin::new(path, Overrides::default());
        let Some((contents, generation)) = whole else {
            // A lossy file is only a copy, unless it has taken the place of the document's own.
            if document.origin().is_some_and(|own| own.path == written.path) {
                document.set_origin(written);
                document.mark_modified();
            }
            return None;
        };
        self.persistence.recovery.note_saved(&document, &contents);
        document.set_origin(written);
        document.mark_kept(contents, generation);
        let last_edit = self.contents().last_edit.filter(|_| document == self.desk.document)?;
        (last_edit.generation > generation).then(|| {
            format!("not the edit that lies ahead, at generation {}", grouped(last_edit.generation))
        })
    }

    /// For opening, a folder.
    pub(super) fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let own = self.desk.document.origin().map(|origin| origin.path);
        let own_folder = own.as_deref().and_then(Path::parent).filter(|folder| folder.is_dir());
        let folder = own_folder.map_or_else(|| self.files.last_folder(), Path::to_owned);
        if purpose == Purpose::Open {
            return folder.join("");
        }
        let name = self.document_name().unwrap_or_default().to_lowercase();
        let words =
            name.split('.').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem: String =
            if stem.is_empty() { "untitled" } else { &stem }.chars().take(60).collect();
        unused_path(folder.join(stem).with_extension(purpose.extension()))
    }
}

/// The path, or one with a number after its stem: Enter alone must never replace a file.
fn unused_path(path: PathBuf) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
    let numbered = |number| {
        path.with_file_name(format!("{}-{number}.{}", stem.display(), extension.display()))
    };
    let mut paths = [path.clone()].into_iter().chain((2..1000).map(numbered));
    paths.find(|path| !path.exists()).unwrap_or(path.with_file_name(""))
}
