//! The row of tabs over the cells. With one tab there is none.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, FontId, Frame, Margin, Panel, Rect, RichText, Role, ScrollArea, Sense, Stroke,
    Ui, WidgetInfo, vec2,
};

use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::{Action, App, Command, Tab, TabId};

const HEIGHT: f32 = 32.0;
/// Tabs share the bar, between these widths. Past that, it scrolls.
const WIDTHS: [f32; 2] = [96.0, 190.0];
const CROSS_WIDTH: f32 = 26.0;
const PADDING: f32 = 12.0;

/// The tab bar.
#[derive(Default)]
pub struct TabBar {
    /// The tab that was last scrolled into sight, and how wide the window was then.
    revealed: Option<(TabId, f32)>,
}

impl TabBar {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let tabs = Vec::from_iter(app.tabs.all().iter().filter(|tab| !tab.is_closing));
        if tabs.len() < 2 {
            return;
        }
        let frame = Frame::NONE.inner_margin(Margin::ZERO);
        Panel::top("tabs").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
            let room = ui.available_width() - HEIGHT - 8.0;
            let width = (room / tabs.len() as f32).floor().clamp(WIDTHS[0], WIDTHS[1]);
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                let scroll = ScrollArea::horizontal().max_width(room);
                scroll
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                    .show(ui, |ui| {
                        tabs.iter().for_each(|tab| self.tab(ui, tab, width, app, commands))
                    });
                ui.add_space(4.0);
                let plus =
                    Button::new(RichText::new("+").size(16.0)).frame_when_inactive(false).small();
                action_button(ui, app, Action::NewTab, plus, commands).accessible_name("New tab");
            });
        });
    }

    fn tab(&mut self, ui: &mut Ui, tab: &Tab, width: f32, app: &App, commands: &mut Commands) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, ui.available_height()), Sense::click());
        let (is_active, colours) = (tab.id == app.tabs.active().id, theme::of(ui));
        let name = format!("{}{}", if tab.is_modified() { "*" } else { "" }, tab.name());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, &name));
        let sighting = (tab.id, ui.ctx().content_rect().width());
        if is_active && self.revealed.replace(sighting) != Some(sighting) {
            response.scroll_to_me(None);
        }
        let is_lit = response.contains_pointer() || response.has_focus();
        let painter = ui.painter().clone();
        if app.tabs.is_shown(tab.id) || is_lit {
            painter.rect_filled(rect, 0, colours.control);
        }
        painter.vline(
            rect.right() - 0.5,
            rect.y_range().shrink(7.0),
            Stroke::new(1.0, colours.border),
        );
        if is_active {
            painter.hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, colours.accent));
        }
        let colour = if is_active || is_lit { colours.bright_text } else { colours.dim_text };
        let mut job =
            LayoutJob::simple_singleline(name.clone(), FontId::proportional(13.0), colour);
        job.wrap = TextWrapping::truncate_at_width(width - PADDING - CROSS_WIDTH);
        let text = painter.layout_job(job);
        painter.galley(rect.left_center() + vec2(PADDING, -text.size().y / 2.0), text, colour);

        let place = Rect::from_min_max(rect.right_top() - vec2(CROSS_WIDTH, 0.0), rect.max);
        let cross = ui.interact(place, response.id.with("close"), Sense::CLICK);
        cross.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {name}")));
        if is_active || is_lit {
            let colour = if cross.hovered() { colours.bright_text } else { colours.dim_text };
            painter.text(
                place.center(),
                Align2::CENTER_CENTER,
                "×",
                FontId::proportional(16.0),
                colour,
            );
        }
        if cross.clicked() || response.middle_clicked() {
            commands.push(Command::CloseTab(tab.id));
        } else if response.clicked() {
            let is_paired = ui.input(|input| input.modifiers.shift) && !is_active;
            commands.push(if is_paired {
                Command::ShowBeside(tab.id)
            } else {
                Command::ShowTab(tab.id)
            });
        }
        response.context_menu(|ui| {
            let beside = ui.add_enabled(!is_active, Button::new("Show side by side"));
            commands.extend(beside.clicked().then_some(Command::ShowBeside(tab.id)));
            commands.extend(ui.button("Close").clicked().then_some(Command::CloseTab(tab.id)));
        });
        let path =
            tab.status().origin().map(|it| crate::format::printable(&it.path.to_string_lossy()));
        let pairing = if is_active { "" } else { "\nShift+click shows it side by side." };
        response.on_hover_text(format!("{}{pairing}", path.unwrap_or(name)));
    }
}
