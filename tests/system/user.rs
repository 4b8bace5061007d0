//! Drives the panel and the canvas as a user does.

use std::time::{Duration, Instant};

use crate::prelude::*;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::commands::launch;

/// Near the middle of the canvas in a window of 1200×800.
pub const MIDDLE: Pos2 = pos2(760.0, 386.0);

pub struct User {
    pub harness: Harness<'static, (Workbench, Interface)>,
    clock: Instant,
}

impl User {
    /// In front of a paused 200×150 soup.
    pub fn new() -> Self {
        Self::with(Overrides { size: Some(Size::new(200, 150)), ..Overrides::default() })
    }

    pub fn with(overrides: Overrides) -> Self {
        Self::launching(Document::of_soup(Soup::default(), &overrides), MemoryLimit::default())
    }

    pub fn launching(document: Document, memory_limit: MemoryLimit) -> Self {
        let harness = Harness::builder().with_size(vec2(1200.0, 800.0)).build_ui_state(
            |ui, (app, interface): &mut (Workbench, Interface)| {
                interface.show(ui, app);
                app.finish_jobs();
            },
            (launch(document, memory_limit, Desktop::default()), Interface::default()),
        );
        let mut user = Self { harness, clock: Instant::now() };
        user.wait();
        user
    }

    pub fn app(&self) -> &Workbench {
        &self.harness.state().0
    }

    pub fn cells(&self) -> Cells {
        self.app().world().engine().cells().unwrap()
    }

    pub fn rule(&self) -> String {
        self.app().world().rule().to_string()
    }

    pub fn apply(&mut self, command: Command) {
        self.harness.state_mut().0.apply(command);
        self.wait();
    }

    /// Lets a second go by, in ten frames.
    pub fn wait(&mut self) {
        for _ in 0..10 {
            self.clock += Duration::from_millis(100);
            let now = self.clock;
            self.harness.state_mut().0.work(now, Duration::from_secs(60));
            self.harness.step();
        }
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(4);
        self.harness.get_by_label(label).click();
        self.wait();
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.wait();
    }

    pub fn field(&self, name: &str) -> String {
        self.harness.get_by_role_and_label(Role::TextInput, name).value().unwrap()
    }

    pub fn type_in(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, name).click();
        self.harness.step();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.wait();
    }

    pub fn enter(&mut self, name: &str, text: &str) {
        self.type_in(name, text);
        self.press(Key::Enter);
    }

    pub fn enter_number(&mut self, name: &str, number: u32) {
        self.harness.get_by_role_and_label(Role::SpinButton, name).click();
        self.harness.run_steps(2);
        self.harness.event(Event::Text(number.to_string()));
        self.press(Key::Enter);
    }

    pub fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn is_on(&self, label: &str) -> bool {
        self.harness.get_by_label(label).accesskit_node().toggled()
            == Some(egui::accesskit::Toggled::True)
    }

    /// The whole gesture arrives within one frame.
    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let click = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(from);
        self.harness.step();
        self.harness.input_mut().events.extend([
            click(from, true),
            Event::PointerMoved(to),
            click(to, false),
        ]);
        self.harness.step();
    }

    pub fn tap_slider(&mut self, name: &str, share: f32) {
        let rect = self.harness.get_by_role_and_label(Role::Slider, name).rect().shrink(1.0);
        let place = rect.lerp_inside([share, 0.5]);
        self.drag(PointerButton::Primary, place, place);
        self.wait();
    }

    /// The middle of what the toolbar leaves of the canvas, where cells are framed.
    pub fn framed_middle(&self) -> Pos2 {
        let toolbar = self.app().camera().covered().bottom as f32;
        self.harness.get_by_label("Cells").rect().center() - vec2(0.0, toolbar / 2.0)
    }

    pub fn cell_under(&self, pos: Pos2) -> Point {
        let offset = pos - self.harness.get_by_label("Cells").rect().center();
        self.app().camera().cell_at(Offset::new(offset.x.into(), offset.y.into()))
    }
}
