//! Keeping the window and a script's [`Screen`] alike. Whichever has changed something since the last time
//! has its way.

use crate::app::state::workbench::{App, ClipboardRequest};
use crate::app::worker::TabId;
use crate::app::{Switch, Tool};
use crate::script::{Cursor, Layer, Screen};
use crate::view::Camera;

/// The options that are one of the window's switches. The rest are only remembered.
const SWITCHES: [(&str, Switch); 4] = [
    ("autofit", Switch::Follow),
    ("fullscreen", Switch::FullScreen),
    ("showgrid", Switch::GridLines),
    ("showicons", Switch::Icons),
];
const CURSORS: [(Cursor, Tool); 4] = [
    (Cursor::Move, Tool::Pan),
    (Cursor::Draw, Tool::Draw),
    (Cursor::Select, Tool::Select),
    (Cursor::Pick, Tool::Pick),
];

/// The settings that both sides have.
#[derive(Clone, Copy, PartialEq)]
struct Options {
    switches: [bool; 4],
    ink: i64,
    cursor: Cursor,
}

impl Options {
    fn of_screen(screen: &Screen) -> Self {
        let switches = SWITCHES.map(|(name, _)| screen.options[name] != 0);
        Self { switches, ink: screen.options["drawingstate"], cursor: screen.cursor }
    }

    fn of_window(app: &App) -> Self {
        let cursor =
            CURSORS.iter().find(|it| it.1 == app.tools.tool).map_or(Cursor::Draw, |it| it.0);
        let ink =
            if app.tools.tool == Tool::Erase { 0 } else { app.tools.ink(app.status().rule.states) };
        Self { switches: SWITCHES.map(|(_, switch)| app.shows(switch)), ink: ink.into(), cursor }
    }

    /// Gives the screen those that differ from the old.
    fn write(self, old: Option<Self>, screen: &mut Screen) {
        for (index, (name, _)) in SWITCHES.into_iter().enumerate() {
            if old.is_none_or(|old| old.switches[index] != self.switches[index]) {
                screen.options.insert(name, self.switches[index].into());
            }
        }
        if old.is_none_or(|old| old.ink != self.ink) {
            screen.options.insert("drawingstate", self.ink);
        }
        if old.is_none_or(|old| old.cursor != self.cursor) {
            screen.cursor = self.cursor;
        }
    }
}

/// Both sides as they were after the last time.
pub struct Synced {
    view: (TabId, Camera),
    screen: Options,
    window: Options,
}

impl App {
    pub(super) fn screen_for_script(&self) -> (Screen, Synced) {
        let (active, window) = (self.tabs.active(), Options::of_window(self));
        let layers = Vec::from_iter(self.tabs.open().map(|tab| Layer {
            tab: tab.id,
            name: tab.status().document_name().unwrap_or("untitled".to_owned()),
            camera: tab.camera.clone(),
        }));
        let shown = layers.iter().position(|layer| layer.tab == active.id).unwrap_or(0);
        let mut screen = Screen::new(layers, shown, self.palette());
        window.write(None, &mut screen);
        (screen, Synced { view: (active.id, active.camera.clone()), screen: window, window })
    }

    /// Returns whether there is something new to show.
    pub(super) fn sync_with_script(&mut self) -> bool {
        let Some(run) = &mut self.scripts.run else { return false };
        let shared = run.thread.screen.clone();
        let mut screen = shared.lock();
        let (theirs, known, known_window) =
            (Options::of_screen(&screen), run.synced.screen, run.synced.window);
        let Layer { tab, camera, .. } = screen.shown_layer().clone();
        let has_moved = (tab, &camera) != (run.synced.view.0, &run.synced.view.1);
        let has_news = has_moved
            || theirs != known
            || (&run.message, &run.title) != (&screen.message, &screen.title);
        (run.message, run.title) = (screen.message.clone(), screen.title.clone());
        run.takes_events = screen.takes_events;

        self.tabs.arrange(&Vec::from_iter(screen.layers.iter().map(|layer| layer.tab)));
        self.activate(tab);
        if has_moved {
            self.tabs.get_mut(tab).into_iter().for_each(|tab| tab.take_camera(camera.clone()));
        }
        self.showing.stacked = screen.stacked.clone();
        if let Some(text) = screen.copied.take_if(|_| self.clipboard_request.is_none()) {
            self.clipboard_request = Some(ClipboardRequest::Write(text));
        }
        Options::of_window(self).write(Some(known_window), &mut screen);
        self.take_options(theirs, known);

        screen.shown_layer().camera = self.camera().clone();
        screen.pointed_cell = self.tools.pointed_cell(self.camera());
        let view = (tab, self.camera().clone());
        let synced =
            Synced { view, screen: Options::of_screen(&screen), window: Options::of_window(self) };
        if let Some(run) = &mut self.scripts.run {
            run.synced = synced;
        }
        self.subscribe();
        has_news
    }

    fn take_options(&mut self, new: Options, old: Options) {
        for (index, (_, switch)) in SWITCHES.into_iter().enumerate() {
            if new.switches[index] != old.switches[index] {
                self.set(switch, new.switches[index]);
            }
        }
        match u8::try_from(new.ink).ok().filter(|_| new.ink != old.ink) {
            Some(0) => self.tools.tool = Tool::Erase,
            Some(state) => self.tools.set_ink(state),
            None => {}
        }
        // There is no tool for zooming, so those cursors pan.
        if new.cursor != old.cursor {
            self.tools.tool =
                CURSORS.iter().find(|it| it.0 == new.cursor).map_or(Tool::Pan, |it| it.1);
        }
    }

    /// For the tabs that are not on show. After this, the script can change no more cells.
    pub(super) fn take_views_from_script(&mut self) {
        let Some(run) = &self.scripts.run else { return };
        let (mut screen, active) = (run.thread.screen.lock(), self.tabs.active().id);
        screen.is_closed = true;
        for Layer { tab, camera, .. } in screen.layers.iter().filter(|layer| layer.tab != active) {
            let tab = self.tabs.get_mut(*tab).filter(|tab| tab.camera != *camera);
            tab.into_iter().for_each(|tab| tab.take_camera(camera.clone()));
        }
    }
}
