//! Opening and closing the search's tab, and what a click in it does.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;

use super::SearchTab;
use super::workbench::{App, Outcome};
use crate::analysis::{Haul, name_in, place_in_ash, searchable};
use crate::app::files::{Export, Purpose, SearchFile};
use crate::app::{Action, Command, Dialog, SearchCommand, Switch};
use crate::format;
use crate::grid::{HashSoup, SoupSymmetry};
use crate::rule::Table;
use crate::session::Request;
use crate::words::{capitalised, grouped};
use crate::world::{Origin, Overrides};

impl App {
    pub fn shown_search(&self) -> Option<&SearchTab> {
        self.search.as_ref().filter(|search| search.is_shown)
    }

    pub(super) fn show_search(&mut self, is_shown: bool) {
        self.search.iter_mut().for_each(|search| search.is_shown = is_shown);
    }

    /// The search is the last tab. While it is in front, a few keys are its own, and whatever is about the
    /// cells brings those back into sight.
    pub(super) fn as_meant_in_search(&mut self, command: Command) -> Command {
        let Some(search) = &self.search else { return command };
        let ([first, last], active) = (
            [self.tabs.all().first(), self.tabs.all().last()].map(|it| it.map(|tab| tab.id)),
            self.tabs.active().id,
        );
        let is_running = search.is_running();
        match (&command, search.is_shown) {
            (Command::Do(Action::NextTab), false) if last == Some(active) => {
                Command::Search(SearchCommand::Show)
            }
            (Command::Do(Action::PreviousTab), false) if first == Some(active) => {
                Command::Search(SearchCommand::Show)
            }
            (Command::Do(Action::NextTab), true) => Command::ShowTab(first.unwrap_or(active)),
            (Command::Do(Action::PreviousTab), true) => Command::ShowTab(last.unwrap_or(active)),
            (Command::Do(Action::Pause), true) if !is_running => Command::DismissNotice,
            (Command::Do(Action::RunOrPause | Action::Pause), true) => {
                Command::Search(SearchCommand::RunOrPause)
            }
            (Command::Do(Action::Save | Action::SaveAs), true) => {
                Command::Do(Action::Export(Export::Search))
            }
            (Command::Do(Action::CloseTab), true) => Command::Search(SearchCommand::Close),
            (Command::Do(action), true) if leaves_cells_alone(*action) => command,
            (Command::Do(_) | Command::PasteText(_), true) => {
                self.show_search(false);
                command
            }
            _ => command,
        }
    }

    pub(super) fn search_present_rule(&mut self) -> Outcome {
        let table = searchable(&self.status().rule).context("this rule cannot be searched")?;
        self.notices.clear();
        match self.search.as_ref().map(|search| &search.haul) {
            Some(haul) if haul.table == table => self.show_search(true),
            haul => self
                .resume_search(Haul::new(table, haul.map_or(SoupSymmetry::C1, |it| it.symmetry)))?,
        }
        Ok(())
    }

    /// Carries on with the last search like this empty one, if there was one.
    fn resume_search(&mut self, empty: Haul) -> Outcome {
        self.close_search()?;
        match self.files.searches.as_deref().and_then(|folder| SearchFile::resume(folder, &empty)) {
            Some((file, haul)) => self.search = Some(SearchTab::start(haul, Some(file))),
            None => self.start_search(empty)?,
        }
        Ok(())
    }

    fn start_search(&mut self, haul: Haul) -> Outcome {
        self.close_search()?;
        let file = self.files.searches.as_deref().map(SearchFile::create).transpose();
        let (file, outcome) = file.map_or_else(|error| (None, Err(error)), |file| (file, Ok(())));
        self.search = Some(SearchTab::start(haul, file));
        outcome.context("the search cannot keep itself, so save it before you close it")
    }

    /// The file stays as it is until it is saved to.
    pub(super) fn open_search(&mut self, path: PathBuf) {
        let name = Origin::new(&path, Overrides::default()).file_name();
        self.files.reads.start(
            format!("Opening {name}"),
            move |_| Haul::load(&path),
            move |app, haul| {
                app.start_search(haul.with_context(|| format!("could not open {name}"))?)
            },
        );
    }

    /// A search that cannot be kept stays open the first time, so that it can be saved elsewhere.
    pub(super) fn close_search(&mut self) -> Outcome {
        let Some(search) = &mut self.search else { return Ok(()) };
        let (was_running, saved) = (search.is_running(), search.pause());
        self.search.take_if(|_| saved.is_ok() || !was_running);
        saved
    }

    pub(super) fn follow_search(&mut self, now: Instant) -> bool {
        let outcome = self.search.as_mut().map_or(Ok(false), |search| search.follow(now));
        let has_news = *outcome.as_ref().unwrap_or(&true);
        self.notices.report_once(outcome.map(drop));
        has_news
    }

    pub(super) fn apply_to_search(&mut self, command: SearchCommand) -> Outcome {
        let Some(search) = &mut self.search else { return Ok(()) };
        let table = search.haul.table;
        match command {
            SearchCommand::RunOrPause if search.is_running() => search.pause()?,
            SearchCommand::RunOrPause => search.run(),
            SearchCommand::Show => search.is_shown = true,
            SearchCommand::SetSymmetry(symmetry) => {
                self.resume_search(Haul::new(table, symmetry))?
            }
            SearchCommand::OpenObject(code) => {
                let (cells, name) =
                    (format::read(code.as_bytes())?.cells, name_in(table, &code).map(capitalised));
                self.open_find(name.unwrap_or(code), table, cells, |app| app.request(Request::Run));
            }
            SearchCommand::OpenSoup(seed, code) => {
                let soup = search.haul.soup(seed);
                self.open_soup(soup, table, code);
            }
            SearchCommand::Close => self.close_search()?,
        }
        Ok(())
    }

    /// The selection marks where the object is once the soup has settled.
    fn open_soup(&mut self, soup: HashSoup, table: Table, code: Option<String>) {
        let (name, cells, wanted) =
            (soup.to_string(), soup.cells(), code.clone().unwrap_or_default());
        let object = code.map(|code| name_in(table, &code).unwrap_or("object"));
        let look = move |progress: &_| place_in_ash(&soup.cells(), table, &wanted, progress);
        self.files.reads.start(format!("Opening {name}"), look, move |app, found| {
            let (found, bounds) = (found?, cells.bounds());
            app.open_find(name, table, cells, move |app| {
                let Some((((generation, place), object), bounds)) = found.zip(object).zip(bounds)
                else {
                    return;
                };
                for request in [
                    Request::BeginGesture("Select"),
                    Request::Select(Some(place.grown(1))),
                    Request::EndGesture,
                ] {
                    app.request(request);
                }
                app.tabs
                    .active_mut()
                    .camera
                    .frame_cells(Some(bounds.union(place).grown(8).into()), 0);
                let text = format!(
                    "the {object} will be in the marked place at generation {}",
                    grouped(generation)
                );
                app.notices.offer(&text, "Go there", Command::GoTo(generation.into()));
            });
            Ok(())
        });
    }
}

fn leaves_cells_alone(action: Action) -> bool {
    matches!(
        action,
        Action::Search
            | Action::Export(Export::Search)
            | Action::Open
            | Action::Prompt(Purpose::Open)
            | Action::Quit
            | Action::SetTheme(_)
            | Action::FocusMenus
            | Action::Toggle(Switch::FullScreen)
            | Action::Show(Dialog::Help | Dialog::Palette)
    )
}
