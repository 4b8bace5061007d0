//! The menus, the palette, the dialogs and the keys, driven as a user drives them.

use crate::prelude::*;
use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::library_cells;
use crate::user::{MIDDLE, User};

impl User {
    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait();
    }

    fn command(&mut self, name: &str) {
        self.chord(Modifiers::COMMAND, Key::P);
        self.harness.event(Event::Text(name.to_owned()));
        self.press(Key::Enter);
    }

    fn with_glider() -> Self {
        let mut user = Self::new();
        user.click("Patterns");
        user.click("Glider");
        user
    }
}

#[test]
fn every_action_is_in_a_menu_and_in_the_palette() {
    let mut user = User::new();
    for menu in MENUS {
        user.click(menu.0);
        for group in menu.1 {
            if let Some(title) = group.0 {
                user.harness.get_by_label(title).hover();
                user.wait();
            }
            assert!(group.1.iter().all(|binding| user.sees(binding.label)), "{:?}", group.0);
        }
        user.press(Key::Escape);
    }
    user.chord(Modifiers::COMMAND, Key::P);
    assert_eq!(user.harness.query_all_by_role(Role::ListItem).count(), Action::bindings().count());
    user.press(Key::Escape);
    user.command("color blind");
    assert_eq!(
        (user.app().settings.look.theme, user.app().modals.dialog()),
        (Theme::ColourSafe, None)
    );
    assert!(!user.app().live().playback().is_running());
}

#[test]
fn the_help_lists_the_keys_and_shows_a_toad() {
    let mut user = User::new();
    user.press(Key::F1);
    assert!(
        ["exactly three", "Rotate clockwise", "Shift+Delete", "Alt+arrows"]
            .iter()
            .all(|it| user.sees(it))
    );
    user.click("Take the tour, starting with these rules at work");
    let births =
        user.app().status().answers.fates.iter().filter(|it| it.state < it.next_state).count();
    assert!(births == 4 && user.sees("will be born"));
}

#[test]
fn gollys_keys_edit_and_rewind() {
    let mut user = User::with_glider();
    let start = user.cells();
    user.press(Key::A);
    // A US keyboard sends both of these for `>`.
    user.harness.input_mut().events.extend([
        Event::Key {
            key: Key::Period,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::SHIFT,
        },
        Event::Text(">".to_owned()),
    ]);
    user.wait();
    assert_eq!(
        (user.app().status().undo_name, user.app().live().generation()),
        (Some("Rotate clockwise"), 0.into())
    );
    user.harness.event(Event::Cut);
    user.wait();
    assert_eq!(user.cells().population(), 0);
    user.press(Key::Z);
    user.chord(Modifiers::COMMAND, Key::Z);
    user.chord(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(user.cells(), start.translated(Point::new(1, 0)));
    for key in [Key::Period, Key::Period, Key::B, Key::Comma] {
        user.press(key);
    }
    assert_eq!(user.cells(), start.translated(Point::new(1, 0)));
}

#[test]
fn space_and_tab_can_step_as_in_golly() {
    let mut user = User::with_glider();
    let generation = |user: &User| user.app().live().generation();
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE);
    user.press(Key::Tab);
    assert_eq!(
        (generation(&user), user.harness.ctx.egui_wants_keyboard_input()),
        (1.into(), false)
    );
    user.command("space steps");
    user.press(Key::Space);
    assert_eq!((generation(&user), user.app().live().playback().is_running()), (2.into(), false));
    user.press(Key::Enter);
    assert!(user.app().live().playback().is_running());
}

#[test]
fn the_keyboard_reaches_the_menus_and_the_rule() {
    let mut user = User::new();
    user.chord(Modifiers::ALT, Key::R);
    user.harness.event(Event::Text("seeds".to_owned()));
    user.press(Key::Enter);
    assert_eq!(user.rule(), "B2/S");
    for key in [Key::F10, Key::Enter, Key::ArrowDown, Key::Enter] {
        user.press(key);
    }
    assert_eq!(
        (user.cells().population(), user.app().status().undo_name),
        (0, Some("New empty grid"))
    );
}

#[test]
fn a_library_pattern_is_turned_and_stamped_while_running() {
    let mut user = User::new();
    for label in ["Clear", "Run", "Patterns", "Place Boat", "Flip X"] {
        user.click(label);
    }
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE);
    user.wait();
    let corner = user.cell_under(MIDDLE);
    let flipped =
        library_cells("boat").iter().map(|it| corner + Point::new(2 - it.x, it.y)).collect();
    assert!(user.cells() == flipped && user.app().live().playback().is_running());
    user.click("Place Glider");
    user.press(Key::Escape);
    assert!(user.app().tools.paste.is_none() && user.app().live().playback().is_running());
    user.click("Place Glider");
    user.press(Key::Enter);
    assert!(user.app().tools.paste.is_none() && user.app().live().playback().is_running());
}

#[test]
fn the_status_bar_tells_of_the_pointer_and_the_selection() {
    let mut user = User::with_glider();
    user.press(Key::Num6);
    user.click("Select");
    let middle = user.framed_middle();
    user.drag(PointerButton::Primary, middle - vec2(48.0, 32.0), middle + vec2(48.0, 32.0));
    user.harness.hover_at(middle + vec2(0.0, -16.0));
    user.wait();
    assert!(
        ["Selected 7 × 5, population 5", "x 0, y -1: alive", "Scale 1:16"]
            .iter()
            .all(|it| user.sees(it))
    );
}

#[test]
fn the_timeline_and_the_dialog_go_to_a_generation() {
    let mut user = User::with_glider();
    let start = user.cells();
    user.chord(Modifiers::SHIFT, Key::N);
    user.enter("Generation number", "soon");
    assert!(user.sees("A generation is a whole number"));
    user.enter("Generation number", "400");
    assert_eq!(
        user.cells(),
        start
            .translated(Point::new(-100, -100))
            .iter()
            .map(|it| user.app().world().grid().wrapped(it))
            .collect()
    );
    user.click("Graph");
    user.tap_slider("Timeline", 0.5);
    assert!(
        (195..=205).contains(&user.app().live().generation().saturating_u64())
            && user.sees("Population graph")
    );
}

#[test]
fn the_name_and_comments_can_be_edited() {
    let mut user = User::with_glider();
    user.chord(Modifiers::SHIFT, Key::I);
    assert_eq!(user.field("Name"), "Glider");
    user.type_in("Name", " Mine\u{7} ");
    user.harness.get_by_role_and_label(Role::MultilineTextInput, "Comments").focus();
    user.wait();
    user.chord(Modifiers::COMMAND, Key::A);
    user.harness.event(Event::Paste("One\n\nThree\n".to_owned()));
    user.click("Done");
    assert!(
        user.app().title().starts_with("*Mine - ")
            && user.app().notes().comments == ["One", "", "Three"]
    );
    user.press(Key::Z);
    assert!(user.app().title().starts_with("Glider - "));
}

#[test]
fn cutting_off_cells_is_asked_about() {
    let mut user = User::new();
    let start = user.cells();
    user.click("Grid & soup");
    user.enter("Size", "50");
    user.click("Cancel");
    assert!(user.cells() == start && user.field("Size") == "200 × 150");
    user.enter("Size", "50");
    user.click("Cut them off");
    assert_eq!(user.cells(), start.inside(Rect::centred(Size::new(50, 50))));
    user.click("256²");
    user.click("Fill it with soup");
    assert_eq!(user.cells().bounds(), Some(Rect::centred(Size::new(256, 256))));
}

#[test]
fn a_second_rule_shares_the_canvas_and_full_screen_takes_it_all() {
    let mut user = User::new();
    let width = user.app().camera().view_size().x;
    user.command("compare");
    user.enter("Rule", "seeds");
    assert_eq!((user.rule(), user.app().partner_world().rule()), ("B2/S".to_owned(), &Rule::LIFE));
    assert!((width / 2.0 - user.app().camera().view_size().x).abs() < 4.0);
    user.click("End side by side");
    user.press(Key::F11);
    assert!(user.app().camera().view_size().x > 1180.0 && !user.sees("Step size"));
}
