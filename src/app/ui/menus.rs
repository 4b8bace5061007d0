//! The menu bar, made from the table of actions.

use egui::{
    Align, Atom, AtomExt, Button, Frame, Layout, Margin, MenuBar, Panel, Rect, RichText, Stroke,
    Ui, vec2,
};

use super::widgets::{self, action_button};
use super::{Commands, theme};
use crate::app::action::{Binding, Group, MENUS, Menu};
use crate::app::files::{Export, ListedScript, ScriptShelf};
use crate::app::icon::icon_pixels;
use crate::app::{Action, App, Command, Dialog, FileCommand, ScriptCommand};
use crate::format::printable;

const HEIGHT: f32 = 36.0;
const LOGO_POINTS: f32 = 22.0;
const MENU_WIDTH: f32 = 250.0;
const TICK_SIZE: egui::Vec2 = vec2(12.0, 12.0);

/// The menu bar.
#[derive(Default)]
pub struct Menus {
    pub wants_focus: bool,
    logo: Option<egui::TextureHandle>,
    /// Read once for as long as a menu is open.
    scripts: Option<Vec<ListedScript>>,
}

impl Menus {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        self.scripts.take_if(|_| !ui.ctx().any_popup_open());
        let frame = Frame::NONE.inner_margin(Margin { left: 16, right: 8, top: 5, bottom: 5 });
        Panel::top("menus").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| {
                self.logo(ui);
                (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) =
                    (vec2(9.0, 3.0), 0.0);
                for menu in MENUS {
                    let button = ui.menu_button(menu.0, |ui| {
                        contents(ui, menu, &mut self.scripts, app, commands)
                    });
                    if std::mem::take(&mut self.wants_focus) {
                        button.response.request_focus();
                    }
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    search_button(ui, app, commands)
                });
            });
        });
    }

    fn logo(&mut self, ui: &mut Ui) {
        let side = (LOGO_POINTS * ui.pixels_per_point()).round() as usize;
        self.logo.take_if(|logo| logo.resolution() != [side; 2]);
        let logo = self.logo.get_or_insert_with(|| {
            let image =
                egui::ColorImage::from_rgba_unmultiplied([side; 2], &icon_pixels(side as u32));
            ui.ctx().load_texture("logo", image, Default::default())
        });
        ui.add(egui::Image::new((logo.id(), egui::Vec2::splat(LOGO_POINTS))).alt_text("A glider"));
        ui.label(RichText::new("Zivot").size(17.0).color(theme::of(ui).bright_text));
        ui.add_space(8.0);
    }
}

fn search_button(ui: &mut Ui, app: &App, commands: &mut Commands) {
    let action = Action::Show(Dialog::Palette);
    let keys = widgets::keys_of(ui, app, action).unwrap_or_default();
    let face = RichText::new("Find anything").size(13.0).weak();
    let button =
        Button::new(face).shortcut_text(RichText::new(keys).size(12.0)).fill(theme::of(ui).well);
    if ui.available_width() > 190.0 {
        action_button(ui, app, action, button.min_size(vec2(190.0, 0.0)), commands)
            .accessible_name("Find anything");
    }
}

fn contents(
    ui: &mut Ui,
    menu: &Menu,
    listed: &mut Option<Vec<ListedScript>>,
    app: &App,
    commands: &mut Commands,
) {
    column(ui, |ui| {
        for (index, Group(title, bindings)) in menu.1.iter().enumerate() {
            let mut rows = |ui: &mut Ui| {
                bindings.iter().for_each(|it| item(ui, it, app, commands));
                if bindings[0].action == Action::RunScript {
                    scripts(
                        ui,
                        listed.get_or_insert_with(|| app.files.scripts.list()),
                        app,
                        commands,
                    );
                }
            };
            match title {
                Some(title) => submenu(ui, title, rows),
                None if index == 0 => rows(ui),
                None => {
                    ui.add(egui::Separator::default().spacing(7.0));
                    rows(ui);
                }
            }
            if bindings.iter().any(|it| it.action == Action::Open)
                && !app.files.paths.recent().is_empty()
            {
                submenu(ui, "Open recent", |ui| recent(ui, app, commands));
            }
        }
    });
}

/// The rows of a menu, which scroll in a low window.
fn column(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    let most_height = ui.ctx().content_rect().height() - HEIGHT - 24.0;
    egui::ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(
        ui,
        |ui| {
            ui.set_width(MENU_WIDTH);
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.y, spacing.interact_size.y, spacing.button_padding) =
                (0.0, 24.0, vec2(6.0, 2.0));
            rows(ui);
        },
    );
}

fn submenu(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    let face = (Atom::default().atom_size(TICK_SIZE), title);
    let button = Button::new(face).right_text(RichText::new("›").size(16.0));
    let (response, _) =
        egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| column(ui, rows));
    response.accessible_name(title);
}

/// The label as it should read just now.
pub fn label(binding: &Binding, app: &App) -> String {
    let transaction = match binding.action {
        Action::Undo => app.status().undo_name,
        Action::Redo => app.status().redo_name,
        Action::Export(Export::Animation) if app.recording.is_some() => {
            return "Finish recording".to_owned();
        }
        _ => None,
    };
    transaction.map_or(binding.label.to_owned(), |transaction| {
        format!("{} {}", binding.label, transaction.to_lowercase())
    })
}

fn item(ui: &mut Ui, binding: &Binding, app: &App, commands: &mut Commands) {
    let (action, label) = (binding.action, label(binding, app));
    let keys = RichText::new(widgets::keys_of(ui, app, action).unwrap_or_default()).size(12.5);
    let button = Button::new((Atom::default().atom_size(TICK_SIZE), &label)).shortcut_text(keys);
    let response = ui.add_enabled(app.is_enabled(action), button).on_hover_text(binding.hint);
    response.widget_info(|| match app.is_on(action) {
        Some(is_on) => egui::WidgetInfo::selected(egui::Role::Button, true, is_on, &label),
        None => egui::WidgetInfo::labeled(egui::Role::Button, app.is_enabled(action), &label),
    });
    if app.is_on(action) == Some(true) {
        tick(ui, Rect::from_center_size(response.rect.left_center() + vec2(12.0, 0.0), TICK_SIZE));
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        commands.push(Command::Do(action));
        ui.close();
    }
}

pub fn tick(ui: &Ui, place: Rect) {
    let points = [[0.1, 0.55], [0.38, 0.82], [0.9, 0.2]].map(|share| place.lerp_inside(share));
    ui.painter().line(points.into(), Stroke::new(1.6, theme::of(ui).accent));
}

fn recent(ui: &mut Ui, app: &App, commands: &mut Commands) {
    for path in app.files.paths.recent() {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let button = ui.add(Button::new(name).truncate());
        if button.on_hover_text(printable(&path.to_string_lossy())).clicked() {
            commands.push(FileCommand::Open(path.clone()).into());
            ui.close();
        }
    }
}

/// The user's own are in the menu itself.
fn scripts(ui: &mut Ui, listed: &[ListedScript], app: &App, commands: &mut Commands) {
    ui.add(egui::Separator::default().spacing(7.0));
    for shelf in listed.chunk_by(|one, next| one.shelf == next.shelf) {
        let mut rows = |ui: &mut Ui| shelf.iter().for_each(|it| script(ui, it, commands));
        match shelf[0].shelf {
            ScriptShelf::Own => rows(ui),
            ScriptShelf::Example => submenu(ui, "Examples", rows),
            ScriptShelf::Golly => submenu(ui, "Golly's scripts", rows),
        }
    }
    if let Some(folder) = &app.files.scripts.own {
        let path = printable(&folder.to_string_lossy());
        let button = ui.add(Button::new((
            Atom::default().atom_size(TICK_SIZE),
            "Copy the scripts folder's path",
        )));
        if button.on_hover_text(format!("Scripts in {path} are listed here")).clicked() {
            ui.ctx().copy_text(path);
            ui.close();
        }
    }
}

fn script(
    ui: &mut Ui,
    ListedScript { program, description, .. }: &ListedScript,
    commands: &mut Commands,
) {
    let mut button =
        ui.add(Button::new((Atom::default().atom_size(TICK_SIZE), program.name())).truncate());
    if !description.is_empty() {
        button = button.on_hover_text(description);
    }
    if button.clicked() {
        commands.push(ScriptCommand::Run(program.clone()).into());
        ui.close();
    }
}
