//! The row of tabs over the cells. With one tab there is none.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, FontId, Frame, Margin, Panel, Rect, Response, RichText, Role, ScrollArea,
    Sense, Stroke, Ui, WidgetInfo, vec2,
};

use super::widgets::action_button;
use super::{Commands, theme};
use crate::app::{Action, App, Command, SearchCommand, SearchTab, Tab, TabId};

const HEIGHT: f32 = 32.0;
/// Tabs share the bar, between these widths. Past that, it scrolls.
const WIDTHS: [f32; 2] = [96.0, 190.0];
const CROSS_WIDTH: f32 = 26.0;
const PADDING: f32 = 12.0;

/// The tab bar.
#[derive(Default)]
pub struct TabBar {
    /// The tab that was last scrolled into sight, and how wide the window was then.
    revealed: Option<(Option<TabId>, f32)>,
}

impl TabBar {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let tabs = Vec::from_iter(app.tabs.open());
        let count = tabs.len() + usize::from(app.search.is_some());
        if count < 2 {
            return;
        }
        let frame = Frame::NONE.inner_margin(Margin::ZERO);
        Panel::top("tabs").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
            let room = ui.available_width() - HEIGHT - 8.0;
            let width = (room / count as f32).floor().clamp(WIDTHS[0], WIDTHS[1]);
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                let scroll = ScrollArea::horizontal().max_width(room);
                scroll
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                    .show(ui, |ui| {
                        tabs.iter().for_each(|tab| self.tab(ui, tab, width, app, commands));
                        app.search.iter().for_each(|it| self.search_tab(ui, it, width, commands));
                    });
                ui.add_space(4.0);
                let plus =
                    Button::new(RichText::new("+").size(16.0)).frame_when_inactive(false).small();
                action_button(ui, app, Action::NewTab, plus, commands).accessible_name("New tab");
            });
        });
    }

    /// Draws a tab, and returns its response and whether it is to close. The search's has no id.
    fn face(
        &mut self,
        ui: &mut Ui,
        (id, name): (Option<TabId>, &str),
        width: f32,
        [is_active, is_shown]: [bool; 2],
    ) -> (Response, bool) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, ui.available_height()), Sense::click());
        let colours = theme::of(ui);
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, name));
        let sighting = (id, ui.ctx().content_rect().width());
        if is_active && self.revealed.replace(sighting) != Some(sighting) {
            response.scroll_to_me(None);
        }
        let is_lit = response.contains_pointer() || response.has_focus();
        let painter = ui.painter().clone();
        if is_shown || is_lit {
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
            LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(13.0), colour);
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
        let is_closed = cross.clicked() || response.middle_clicked();
        (response, is_closed)
    }

    fn search_tab(&mut self, ui: &mut Ui, search: &SearchTab, width: f32, commands: &mut Commands) {
        let name = format!("Search: {}", search.haul.rule().title());
        match self.face(ui, (None, &name), width, [search.is_shown; 2]) {
            (_, true) => commands.push(Command::Search(SearchCommand::Close)),
            (tab, _) => {
                commands.extend(tab.clicked().then_some(Command::Search(SearchCommand::Show)))
            }
        }
    }

    fn tab(&mut self, ui: &mut Ui, tab: &Tab, width: f32, app: &App, commands: &mut Commands) {
        let (is_active, shows_cells) =
            (tab.id == app.tabs.active().id, app.shown_search().is_none());
        let name = format!("{}{}", if tab.is_modified() { "*" } else { "" }, tab.name());
        let state = [is_active, app.tabs.is_shown(tab.id)].map(|it| it && shows_cells);
        let (response, is_closed) = self.face(ui, (Some(tab.id), &name), width, state);
        if is_closed {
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
