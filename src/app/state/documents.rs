//! Opening files, the clipboard, unsaved work and the last window's tabs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::workbench::{App, Outcome};
use crate::app::files::{Export, Purpose, Recoverable, StoredTab, StoredView, TabSource};
use crate::app::worker::TabId;
use crate::app::{Command, Dialog, FileCommand, ScriptCommand};
use crate::format::{Alive, FormatError, ReadOptions, is_only_a_rule};
use crate::library::Collection;
use crate::progress::Progress;
use crate::rule::{Rule, RuleAndGrid, RuleError, RuleFinder};
use crate::script::{Program, is_script};
use crate::session::{Opening, Reply, Request};
use crate::world::{Document, Origin, Overrides};

impl App {
    pub(super) fn apply_to_files(&mut self, command: FileCommand) -> Outcome {
        self.files.paths.close_prompt();
        match command {
            FileCommand::Open(path) if RuleFinder::is_rule_path(&path) => self.open_rule(path),
            FileCommand::Open(path) if Export::Search.suits(&path) => self.open_search(path),
            FileCommand::Open(path) if is_script(&path) => self.offer_to_run(Program::File(path)),
            FileCommand::RunScript(path) => {
                self.apply(ScriptCommand::Run(Program::of_path(path)).into())
            }
            FileCommand::ForScript(path) => {
                let path = path.to_str().context("a script needs a path in UTF-8")?.to_owned();
                self.apply(ScriptCommand::Answer(Some(path)).into())
            }
            FileCommand::AddFolder(path) => self.add_folder(&path)?,
            FileCommand::RemoveFolder(path) => {
                self.settings.pattern_folders.retain(|it| *it != path)
            }
            FileCommand::Open(path) if path.is_dir() => self.add_folder(&path)?,
            FileCommand::Open(path) => {
                self.open_file(Origin::new(&path, Overrides::default()), |_, _| Ok(()))
            }
            FileCommand::OpenWith(origin) => self.open_file(*origin, |_, _| Ok(())),
            FileCommand::OpenText(text) if is_only_a_rule(&text) => self.paste_rule(text),
            FileCommand::OpenText(text) => {
                self.replace_with("the clipboard".to_owned(), move |progress| {
                    let options =
                        ReadOptions { progress: progress.clone(), ..ReadOptions::default() };
                    Ok(Document::of_pattern(
                        options.read(text.as_bytes())?,
                        None,
                        &Overrides::default(),
                    )?)
                })
            }
            FileCommand::SaveAs(path) => self.save_as(path, false),
            FileCommand::SaveLossy(path) => self.save_as(path, true),
            FileCommand::Export(export, path) if export.suits(&path) => {
                self.export(export, &path)?
            }
            FileCommand::Export(export, path) => {
                self.files.paths.ask_again(Purpose::Export(export), &path)
            }
            FileCommand::Ask(purpose, path) => self.files.paths.ask(purpose, path),
            FileCommand::ClosePrompt => {}
            FileCommand::Restore(source) => {
                let others =
                    self.modals.offers.list.iter().filter(|it| it.source != source).count();
                self.restore_work(&source, move |app, _| {
                    if others > 0 {
                        app.notices
                            .mention(&format!("File › Restore unsaved work has {others} more"));
                    }
                    Ok(())
                })?
            }
            FileCommand::Discard(source) => {
                let outcome = self.files.recovery.discard(&source);
                self.modals.offers.list.retain(|offer| offer.source != source);
                if self.modals.offers.list.is_empty() {
                    self.modals.close(Dialog::Restore);
                }
                outcome.context("could not discard the unsaved work")?
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, path: &Path) -> Outcome {
        let folder = PathBuf::from_iter(&std::path::absolute(path)?);
        // JSON has no way to write other paths.
        ensure!(folder.to_str().is_some(), "a folder of the library needs a path in UTF-8");
        let name = Origin::new(&folder, Overrides::default()).file_name();
        self.notices.mention(&format!("the Patterns panel lists {name}"));
        if !self.settings.pattern_folders.contains(&folder) {
            self.settings.pattern_folders.push(folder);
        }
        Ok(())
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        self.files.paths.ask(purpose, self.files.paths.suggestion(purpose, self.status()));
    }

    /// A new tab for it takes the place of a blank one.
    fn open_beside_or_over_blank(
        &mut self,
        name: String,
        opening: Opening,
        then: impl FnOnce(&mut Self, TabId) -> Outcome + 'static,
    ) {
        let old = self.tabs.active().id;
        self.open_tab(name, opening, move |app, id| {
            if app.tabs.get(old).is_some_and(|old| old.is_blank()) {
                app.close_tab(old);
            }
            then(app, id)
        });
    }

    pub(super) fn open_file(
        &mut self,
        origin: Origin,
        then: impl FnOnce(&mut Self, TabId) -> Outcome + Send + 'static,
    ) {
        let (name, file) = (origin.file_name(), origin.clone());
        self.notices.clear();
        self.files.reads.start(
            format!("Opening {name}"),
            move |progress| read(&file, progress),
            move |app, document| {
                match document {
                    Ok(document) => app.open_beside_or_over_blank(
                        name,
                        Opening::Document(document.into(), None),
                        then,
                    ),
                    Err(error) => match error.downcast_ref::<FormatError>() {
                        Some(FormatError::ManyPatterns(members)) => {
                            app.ask_for_member(origin, members)
                        }
                        Some(FormatError::OnlyScripts)
                            if let Some(script) = Program::in_bundle(&origin.path) =>
                        {
                            app.offer_to_run(script)
                        }
                        Some(error) if error.needs_live_colour() => {
                            app.ask_for_live_colour(&origin)
                        }
                        _ => return Err(error.context(format!("could not open {name}"))),
                    },
                }
                Ok(())
            },
        );
    }

    /// For a rule's name that is typed or pasted. It knows the running rule, wherever that came from.
    pub fn rule_finder(&self) -> RuleFinder {
        let finder = RuleFinder::default().or_else(self.status().rule.clone());
        self.status()
            .origin()
            .into_iter()
            .fold(finder, |finder, origin| finder.beside(&origin.path))
    }

    /// As in Golly, a rule file gives its rule to the cells that are there.
    fn open_rule(&mut self, path: PathBuf) {
        let name = Origin::new(&path, Overrides::default()).file_name();
        self.switch_to_rule(name, move || RuleFinder::read(&path));
    }

    pub(super) fn paste_rule(&mut self, text: String) {
        self.switch_to_rule("the clipboard".to_owned(), move || text.parse());
    }

    fn switch_to_rule(
        &mut self,
        name: String,
        read: impl FnOnce() -> Result<Rule, RuleError> + Send + 'static,
    ) {
        self.notices.clear();
        self.files.reads.start(
            format!("Reading {name}"),
            |_| read(),
            move |app, rule| {
                let rule = rule.with_context(|| format!("could not use the rule in {name}"))?;
                app.notices.mention(&format!("the rule is now {}", rule.title()));
                app.apply(Command::SetRule(RuleAndGrid { rule, grid: None }));
                Ok(())
            },
        );
    }

    fn ask_for_member(&mut self, bundle: Origin, members: &[PathBuf]) {
        let collection = Collection::of_bundle(&bundle.path, members);
        self.files.waiting.clear();
        self.files.paths.remember(&bundle.path);
        self.modals.show(Some(Dialog::Bundle));
        self.modals.bundle = Some((bundle, collection));
    }

    fn ask_for_live_colour(&mut self, origin: &Origin) {
        let open = |alive| {
            let overrides = Overrides { alive: Some(alive), ..origin.overrides.clone() };
            FileCommand::OpenWith(Box::new(Origin::new(&origin.path, overrides))).into()
        };
        self.files.waiting.clear();
        self.modals.confirm(
            "Which colour is alive?",
            format!("The background of {} could be dark or light.", origin.file_name()),
            vec![("Dark", open(Alive::Dark)), ("Light", open(Alive::Light))],
        );
    }

    pub(super) fn reload(&mut self) {
        match self.status().origin() {
            Some(origin) => self.replace_with(origin.file_name(), move |it| read(&origin, it)),
            None => self.notices.mention("these cells did not come from a file"),
        }
    }

    /// Reads a document into the tab that is active now, where undo can take it back.
    fn replace_with(
        &mut self,
        name: String,
        read: impl FnOnce(&Progress) -> anyhow::Result<Document> + Send + 'static,
    ) {
        let (tab, failure) = (self.tabs.active().id, format!("could not open {name}"));
        self.files.reads.start(format!("Opening {name}"), read, move |app, document| {
            let request = Request::Open(Arc::new(document.context(failure.clone())?));
            app.activate(tab);
            if app.tabs.active().id == tab {
                app.attempt(
                    request,
                    Box::new(|app, id, outcome| {
                        if let (Reply::Started(bounds), Some(tab)) =
                            (outcome.context(failure)?, app.tabs.get_mut(id))
                        {
                            tab.camera.frame_cells(bounds.clone(), 0);
                            if id == app.tabs.active().id {
                                app.obey_viewer(bounds);
                            }
                        }
                        app.introduce(id);
                        Ok(())
                    }),
                );
            }
            Ok(())
        });
    }

    /// Opens the dialog if there is anything to restore, and returns whether there is.
    pub(super) fn offer_to_restore(&mut self) -> bool {
        let offers = self.files.recovery.offers();
        let has_offers = !offers.list.is_empty();
        if has_offers {
            self.modals.show(Some(Dialog::Restore));
        }
        self.modals.offers = offers;
        has_offers
    }

    fn restore_work(
        &mut self,
        source: &Recoverable,
        then: impl FnOnce(&mut Self, TabId) -> Outcome + Send + 'static,
    ) -> Outcome {
        const FAILURE: &str = "could not restore the unsaved work";
        self.modals.close(Dialog::Restore);
        self.notices.clear();
        let reserved = self.files.recovery.reserve(source).context(FAILURE)?;
        let read = |_: &_| (reserved.read(), reserved);
        self.files.reads.start("Restoring".to_owned(), read, |app, (stored, reserved)| {
            let opening = Opening::Stored(Box::new(stored.context(FAILURE)?));
            app.open_beside_or_over_blank("the unsaved work".to_owned(), opening, |app, id| {
                app.files.recovery.release(reserved);
                then(app, id)
            });
            Ok(())
        });
        Ok(())
    }

    /// They take the place of the soup that the window opened on, if that has no work in it.
    pub(super) fn reopen_tabs(&mut self) {
        let stored = std::mem::take(&mut self.files.last_tabs.tabs);
        if stored.is_empty() {
            return self.notices.mention("there are no tabs from last time");
        }
        self.modals.close(Dialog::Restore);
        self.notices.clear();
        let spare = Some(self.tabs.active().id).filter(|_| self.tabs.all().len() == 1);
        // The tab to end on, once it has been opened.
        let front = Arc::new(std::sync::OnceLock::new());
        for StoredTab { source, view, is_active } in stored {
            let front = Arc::clone(&front);
            let then = move |app: &mut Self, id| {
                let StoredView { ref centre, fractions, points_per_cell } = view;
                app.tabs.active_mut().look_at(centre.clone(), fractions, points_per_cell);
                let spare = spare.and_then(|id| app.tabs.get(id));
                if let Some(spare) = spare.filter(|it| it.status().is_soup && !it.is_modified()) {
                    app.close_tab(spare.id);
                }
                if is_active {
                    front.get_or_init(|| id);
                }
                front.get().into_iter().for_each(|&front| app.activate(front));
                Ok(())
            };
            match source {
                TabSource::File { path, generation } => {
                    self.open_file(Origin::new(&path, Overrides::default()), move |app, id| {
                        if generation > app.status().generation {
                            app.request(Request::GoTo(generation));
                        }
                        then(app, id)
                    })
                }
                // It may have been restored or discarded since.
                TabSource::Autosave(path) if !path.exists() => {}
                TabSource::Autosave(path) => {
                    let outcome = self.restore_work(&Recoverable::Leftover(path), then);
                    self.notices.report(outcome);
                }
                TabSource::History(stored) => self.files.reads.start(
                    "Reopening".to_owned(),
                    |_| stored.decode(false),
                    |app, stored| {
                        let opening =
                            Opening::Stored(Box::new(stored.context("could not reopen a tab")?));
                        app.open_beside_or_over_blank("a tab".to_owned(), opening, then);
                        Ok(())
                    },
                ),
            }
        }
    }
}

fn read(origin: &Origin, progress: &Progress) -> anyhow::Result<Document> {
    let options = ReadOptions { progress: progress.clone(), ..origin.overrides.reading() };
    let pattern = options.read_file(&origin.path)?;
    Ok(Document::of_pattern(pattern, Some(&origin.path), &origin.overrides)?)
}
