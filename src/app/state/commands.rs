//! What each command does. One about the cells becomes a request, and its reply may move the view.

use super::pasting::Paste;
use super::workbench::{App, Outcome};
use super::{Explorer, LabelDraft, Stop, Tab};
use crate::app::{Action, Command, Dialog, Pointer, Shelf, Tool};
use crate::format::Notes;
use crate::grid::{BigRect, Grid, Rect, Size, Soup};
use crate::rule::{Rule, RuleAndGrid};
use crate::session::{Reply, Request};

impl App {
    /// A command that fails leaves a notice, and the cells as they were.
    pub fn apply(&mut self, command: Command) {
        let command = self.as_meant_in_search(command);
        let Some(command) = self.as_meant_in_script(command) else { return };
        if matches!(command, Command::GoTo(_)) {
            self.modals.close(Dialog::GoTo);
        }
        if command.waits_for_load() && self.is_opening() {
            return self.files.waiting.push(command);
        }
        let outcome = self.try_apply(command);
        self.notices.report(outcome);
        self.subscribe();
    }

    fn try_apply(&mut self, command: Command) -> Outcome {
        let tab = self.tabs.active_mut();
        match command {
            Command::Do(action) => self.act(action)?,
            Command::SetSpeed(speed) => self.request(Request::SetSpeed(speed)),
            Command::SetStepSize(generations) => self.request(Request::SetStepSize(generations)),
            Command::GoTo(generation) => self.request(Request::GoTo(generation)),
            Command::Scrub(generation) => self.request(Request::Scrub(generation)),
            Command::SetRule(RuleAndGrid { rule, grid }) => self.switch(Some(rule), grid, false),
            Command::SetGrid(grid) => self.switch(None, Some(grid), false),
            Command::Crop(RuleAndGrid { rule, grid }) => self.switch(Some(rule), grid, true),
            Command::ShowOff(named) => self.start(Request::Showcase(named), |tab, _| {
                tab.camera
                    .frame_cells(Some(Rect::centred(Size::new(1, 1)).into()), named.showcase.view)
            }),
            Command::Randomise(grid, soup) => self.start_soup(Request::Soup(grid, soup)),
            Command::Load(entry) => {
                self.start(Request::LoadEntry(entry), |tab, bounds| tab.stage(entry, bounds))
            }
            Command::Place(entry) => self.pick_up(Paste::of(entry.pattern.clone())?),
            Command::PasteText(text) => self.paste_text(text)?,
            Command::SetNotes(notes) => self.set_notes(notes),
            Command::DraftNotes(notes) => self.modals.draft_notes = Some(notes),
            Command::OpenLabel(index) => self.open_label(LabelDraft::Old(index)),
            Command::EditLabel(edit) => self.edit_label(edit),
            Command::SetSlide(options, format) => {
                self.modals.slide.as_mut().map_or((), |slide| slide.change(*options, format))
            }
            Command::Explore(shelf) => self.explore(shelf)?,
            Command::Adopt(rule) => self.adopt(rule),
            Command::OpenAncestor => self.open_ancestor(),
            Command::CloseAnalysis => self.showing.analysis = None,
            Command::PinAnalysis(is_pinned) => {
                self.showing.analysis.iter_mut().for_each(|job| job.is_pinned = is_pinned)
            }
            Command::NextObject(code) => self.visit_next_object(code),
            Command::Fire(apgcode) => self.fire(apgcode)?,
            Command::OpenReaction(index) => self.open_reaction(index),
            Command::Search(command) => self.apply_to_search(command)?,
            Command::Script(command) => self.apply_to_scripts(command)?,
            Command::Visit(stop) => self.visit(stop),
            Command::EndTour => self.showing.why &= self.showing.tour.take() != Some(0),
            Command::SetInk(state) => self.tools.set_ink(state),
            Command::SetBrush(width) => self.tools.set_brush(width),
            Command::Pointer(pointer) => self.follow_pointer(pointer),
            Command::Pan(by) => tab.camera_by_hand().pan(by),
            Command::Zoom { factor, anchor } => tab.camera_for_zoom(factor).zoom(factor, anchor),
            Command::CentreOn(cell) => tab.camera_by_hand().centre_on(cell),
            Command::SetViewSize { size, pixels_per_point } => {
                self.tabs.iter_mut().for_each(|tab| tab.camera.set_view_size(size));
                self.render.pixels_per_point = pixels_per_point;
            }
            Command::SetCovered(covered, refits) => tab.camera.set_covered(covered, refits),
            Command::SetWindow(shape) => self.settings.window = shape,
            Command::SetHistoryLimit(limit) => self.settings.history_mebibytes = limit.mebibytes,
            Command::ShowTab(id) => self.show_tab(id),
            Command::CloseTab(id) => self.close_tab(id),
            Command::ShowBeside(id) => self.show_beside(Some(id)),
            Command::CancelWork => _ = self.cancel_work(true),
            Command::File(command) => self.apply_to_files(command)?,
            Command::CloseDialog => self.modals.close_topmost(),
            Command::QuitAnyway => self.quit_anyway(),
            Command::DismissNotice => self.notices.clear(),
        }
        Ok(())
    }

    /// Asks for other cells. If they come, `stage` sets the view, given their box.
    fn start(&mut self, request: Request, stage: impl FnOnce(&mut Tab, Option<BigRect>) + 'static) {
        self.ask(request, |app, tab, reply| {
            if let (Some(tab), Reply::Started(bounds)) = (app.tabs.get_mut(tab), reply) {
                stage(tab, bounds);
            }
            Ok(())
        });
    }

    pub(super) fn clear(&mut self) {
        self.tools.tool = Tool::Draw;
        self.start(Request::Clear, |tab, _| tab.zoom_to_draw());
    }

    /// The view stays, unless a soup is new to it.
    pub(super) fn start_soup(&mut self, request: Request) {
        let (was_soup, grid) = (self.status().is_soup, self.status().grid);
        self.start(request, move |tab, _| {
            if !was_soup || grid != tab.status().grid {
                tab.camera.frame_cells(None, 0);
            }
        });
    }

    pub(super) fn visit(&mut self, index: usize) {
        let (index, stop) = (index.min(Stop::COUNT - 1), Stop::at(index));
        self.tabs.unsplit();
        self.modals.show(None);
        (self.tools.tool, self.tools.paste, self.showing.full_screen) = (Tool::Pan, None, false);
        self.ask(stop.request(), move |app, tab, reply| {
            if let (Some(tab), Reply::Started(bounds)) = (app.tabs.get_mut(tab), reply) {
                stop.stage(tab, bounds);
                (app.showing.tour, app.showing.why) = (Some(index), matches!(stop, Stop::Rules));
                app.notices.clear();
            }
            Ok(())
        });
    }

    fn switch(&mut self, rule: Option<Rule>, grid: Option<Grid>, may_crop: bool) {
        self.modals.confirmation = None;
        self.notices.clear();
        self.ask(
            Request::Switch { rule: rule.clone().map(Box::new), grid, may_crop },
            move |app, tab, reply| {
                let Some(tab) = app.tabs.get_mut(tab) else { return Ok(()) };
                let status = tab.status();
                let (now, soup) = (status.grid, Some(status.state.soup).filter(|_| status.is_soup));
                match reply {
                    Reply::WouldCrop { grid, needed } => {
                        let rule = rule.unwrap_or_else(|| status.rule.clone());
                        let soup = soup.filter(|_| rule == status.rule);
                        app.ask_to_crop(rule, grid, needed, soup);
                    }
                    Reply::Switched { from } => {
                        if now.bounds() != from.bounds() {
                            tab.fit();
                        }
                        if let Some(soup) = soup.filter(|_| !from.size.holds(now.size)) {
                            let text = "the cells were kept, with empty space around them";
                            app.notices.offer(
                                text,
                                "Fill it with soup",
                                Command::Randomise(now, soup),
                            );
                        }
                    }
                    _ => {}
                }
                Ok(())
            },
        );
    }

    fn ask_to_crop(&mut self, rule: Rule, grid: Grid, needed: Size, soup: Option<Soup>) {
        let mut answers =
            vec![("Cut them off", Command::Crop(RuleAndGrid { rule, grid: Some(grid) }))];
        answers.extend(soup.map(|soup| ("Sow a new soup", Command::Randomise(grid, soup))));
        let text = format!(
            "A {grid} grid would cut off live cells, which need {needed}. It would keep the middle of them, \
             and Undo would bring back the rest."
        );
        self.modals.confirm("Cut off cells?", text, answers);
    }

    pub(super) fn explore(&mut self, shelf: Shelf) -> Outcome {
        let explorer = Explorer::new(shelf, self.status().rule.clone())?;
        self.modals.show(Some(Dialog::Explorer));
        self.modals.explorer = Some(explorer);
        Ok(())
    }

    fn adopt(&mut self, rule: Rule) {
        self.modals.show(None);
        self.notices.clear();
        self.ask(
            Request::Switch { rule: Some(rule.clone().into()), grid: None, may_crop: false },
            move |app, _, _| {
                let text = format!("the rule is now {}", rule.title());
                app.notices.offer(&text, "Sow a soup", Command::Do(Action::NewSoup));
                Ok(())
            },
        );
    }

    pub(super) fn set_notes(&mut self, notes: Notes) {
        let old = self.status().state.notes.clone();
        self.modals.show(None);
        self.ask(Request::SetNotes(notes), move |app, tab, _| {
            app.tabs
                .get_mut(tab)
                .into_iter()
                .for_each(|it| it.shows_notes |= it.status().state.notes != old);
            Ok(())
        });
    }

    fn follow_pointer(&mut self, pointer: Pointer) {
        let requests = match pointer {
            Pointer::Hover(place) => return self.tools.place = place,
            Pointer::Press { place, shift } => {
                self.end_gesture();
                self.tools.place = Some(place);
                if self.tools.paste.is_some() {
                    return self.stamp(shift);
                }
                let tab = self.tabs.active_mut();
                let Some(requests) = self.tools.press(tab, tab.camera.cell_at(place), shift) else {
                    return self.notices.mention("zoom in to draw or erase");
                };
                if self.tools.is_in_gesture() {
                    tab.end_lent_following();
                }
                requests
            }
            Pointer::Drag(place) => {
                self.tools.place = Some(place);
                let tab = self.tabs.active();
                Vec::from_iter(self.tools.drag(tab, tab.camera.cell_at(place)))
            }
            Pointer::Scroll(by) => return self.tools.scroll(self.tabs.active_mut(), by),
            Pointer::Release => self.tools.release(),
        };
        requests.into_iter().for_each(|request| self.request(request));
    }
}
