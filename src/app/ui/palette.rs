//! The command palette: every action, pattern, named rule and script, found by typing.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Commands, menus, theme, widgets};
use crate::app::action::MENUS;
use crate::app::files::ListedScript;
use crate::app::{App, Command, ScriptCommand};
use crate::library;
use crate::rule::{NAMED_RULES, RuleAndGrid};

const WIDTH: f32 = 520.0;
const ROW_HEIGHT: f32 = 42.0;
const INDENT: f32 = 28.0;

/// Something that can be picked.
struct Item {
    name: String,
    hint: String,
    /// An action's keys, or else what kind of thing it is.
    tag: String,
    command: Command,
}

/// The command palette, with what has been typed in it.
#[derive(Default)]
pub struct CommandPalette {
    search: String,
    chosen: usize,
    scripts: Option<Vec<ListedScript>>,
    /// None when the search has changed.
    found: Option<Vec<Item>>,
}

impl CommandPalette {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        ui.set_width(WIDTH);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field =
            widgets::search_field(ui, "Type a command, a pattern or a rule", &mut self.search);
        field.request_focus();
        self.found.take_if(|_| field.changed());
        let scripts = self.scripts.get_or_insert_with(|| app.files.scripts.list());
        let found = &*self.found.get_or_insert_with(|| search(&self.search, scripts, ui, app));
        let chosen = if field.changed() { 0 } else { self.chosen + usize::from(down) };
        self.chosen = chosen.saturating_sub(up.into()).min(found.len().saturating_sub(1));

        let mut picked = found.get(self.chosen).filter(|_| enter);
        let height = (ui.ctx().content_rect().height() - 200.0).clamp(90.0, 9.0 * ROW_HEIGHT);
        let scroll = ScrollArea::vertical()
            .id_salt(&self.search)
            .max_height(height)
            .min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() {
                widgets::note(ui, "Nothing matches.");
            }
            for (index, item) in found.iter().enumerate() {
                let response = row(ui, item, app, index == self.chosen);
                if index == self.chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                picked = response.clicked().then_some(item).or(picked);
            }
        });
        commands
            .extend(picked.into_iter().flat_map(|it| [Command::CloseDialog, it.command.clone()]));
    }
}

/// Those that have every word, and first those that have them in their names.
fn search(typed: &str, scripts: &[ListedScript], ui: &Ui, app: &App) -> Vec<Item> {
    let text = typed.trim().to_lowercase().replace("color", "colour");
    let has_all = |within: &str| {
        let within = within.to_lowercase();
        text.split_whitespace().all(|word| within.contains(word))
    };
    let rank = |name: &str| {
        let name = name.to_lowercase();
        [name == text, name.starts_with(&text), has_all(&name), true]
            .iter()
            .position(|&holds| holds)
    };
    let mut ranked = Vec::new();
    for menu in MENUS {
        for (title, binding) in
            menu.1.iter().flat_map(|group| group.1.iter().map(|it| (group.0, it)))
        {
            if has_all(&[binding.label, binding.hint, menu.0, title.unwrap_or_default()].join(" "))
            {
                let tag = widgets::keys_of(ui, app, binding.action).unwrap_or_default();
                let (name, hint) = (menus::label(binding, app), binding.hint.to_owned());
                ranked.push((
                    rank(binding.label),
                    Item { name, hint, tag, command: Command::Do(binding.action) },
                ));
            }
        }
    }
    if text.is_empty() {
        return in_order(ranked);
    }
    let mut add = |kind: &str, name: &str, hint: &str, is_named: bool, command| {
        let item =
            Item { name: name.to_owned(), hint: hint.to_owned(), tag: kind.to_owned(), command };
        ranked.push((if is_named { Some(0) } else { rank(name) }, item));
    };
    let (named_pattern, typed_rule) = (library::find(typed), typed.parse::<RuleAndGrid>().ok());
    for entry in library::search(typed) {
        let is_named = named_pattern.is_some_and(|it| std::ptr::eq(it, entry));
        add("Pattern", entry.name(), entry.description(), is_named, Command::Load(entry));
    }
    for named in NAMED_RULES.iter().filter(|named| named.matches(typed)) {
        let rule = RuleAndGrid { rule: named.rule.clone(), grid: None };
        add(
            "Rule",
            named.name,
            named.description,
            typed_rule.as_ref() == Some(&rule),
            Command::SetRule(rule),
        );
    }
    if let Some(rule) = typed_rule.filter(|it| it.rule.named().is_none() || it.grid.is_some()) {
        add("Rule", &rule.to_string(), "Switch to this rule", false, Command::SetRule(rule));
    }
    for ListedScript { program, description, .. } in scripts {
        if has_all(&format!("{} {description} script", program.name())) {
            add(
                "Script",
                &program.name(),
                description,
                false,
                ScriptCommand::Run(program.clone()).into(),
            );
        }
    }
    in_order(ranked)
}

fn in_order(mut ranked: Vec<(Option<usize>, Item)>) -> Vec<Item> {
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

fn row(ui: &mut Ui, item: &Item, app: &App, is_chosen: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, &item.name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, colours) = (ui.painter(), theme::of(ui));
    if is_chosen || response.hovered() {
        painter.rect_filled(
            rect,
            theme::RADIUS,
            if is_chosen { colours.selected } else { colours.control },
        );
    }
    let action = if let Command::Do(action) = item.command { Some(action) } else { None };
    if action.and_then(|it| app.is_on(it)) == Some(true) {
        menus::tick(ui, Rect::from_min_size(rect.min + vec2(8.0, 8.0), vec2(12.0, 12.0)));
    }
    let is_enabled = action.is_none_or(|it| app.is_enabled(it));
    let name_colour = if is_enabled { colours.bright_text } else { colours.dim_text };
    let hint_colour = if is_chosen { colours.text } else { colours.dim_text };
    let tag_colour = if action.is_some() { colours.accent } else { hint_colour };
    let corner = rect.right_top() + vec2(-10.0, 6.0);
    let tag =
        painter.text(corner, Align2::RIGHT_TOP, &item.tag, FontId::proportional(12.5), tag_colour);
    for (top, text, size, colour, end) in [
        (5.0, &item.name, 14.0, name_colour, tag.left() - 10.0),
        (23.0, &item.hint, 12.0, hint_colour, corner.x),
    ] {
        let mut job =
            LayoutJob::simple_singleline(text.clone(), FontId::proportional(size), colour);
        job.wrap = TextWrapping::truncate_at_width(end - rect.left() - INDENT);
        painter.galley(rect.min + vec2(INDENT, top), painter.layout_job(job), colour);
    }
    response
}
