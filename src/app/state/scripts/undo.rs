//! Undoing a script that worked in several tabs. Each session undoes its own part.

use crate::app::state::workbench::App;
use crate::app::state::{Tab, Tabs};
use crate::app::worker::{Order, TabId};
use crate::history::Place;
use crate::session::{Opening, Request, SCRIPT, Status, Stored};

/// The tabs as a script found them.
#[derive(Default)]
pub struct TabsBefore(Vec<(TabId, Status)>);

/// What a script did to the tabs.
pub struct TabChanges {
    /// Every tab that it left, with the moment that it left it at.
    left: Vec<(TabId, Place)>,
    changed: Vec<TabId>,
    added: Vec<TabId>,
    closed: Vec<Stored>,
    was_active: TabId,
}

fn moment(status: &Status) -> Place {
    status.work.history.bookmark.here.place()
}

impl TabsBefore {
    /// The active one is first.
    pub fn of(tabs: &Tabs) -> Self {
        let mut all = Vec::from_iter(tabs.open().map(|tab| (tab.id, tab.status().clone())));
        all.sort_by_key(|(id, _)| *id != tabs.active().id);
        Self(all)
    }

    /// None if the active tab's own undo takes it all back.
    pub fn changes(self, tabs: &Tabs) -> Option<TabChanges> {
        let old = |id: TabId| self.0.iter().find(|it| it.0 == id).map(|it| &it.1);
        let is_changed = |tab: &&Tab| {
            let new = tab.status();
            let differs = |old: &Status| moment(old) != moment(new) || old.state != new.state;
            new.undo_name == Some(SCRIPT) && old(tab.id).is_some_and(differs)
        };
        let closed = self.0.iter().filter(|(id, _)| tabs.open().all(|tab| tab.id != *id));
        let stored = |(_, status): &(TabId, Status)| Stored {
            bookmark: status.work.history.bookmark.clone(),
            notes: (*status.state.notes).clone(),
            origin: status.origin(),
            is_modified: status.work.is_modified(),
        };
        let changes = TabChanges {
            left: tabs.open().map(|tab| (tab.id, moment(tab.status()))).collect(),
            changed: tabs.open().filter(is_changed).map(|tab| tab.id).collect(),
            added: tabs.open().map(|tab| tab.id).filter(|&id| old(id).is_none()).collect(),
            closed: closed.map(stored).collect(),
            was_active: self.0.first()?.0,
        };
        let is_elsewhere = changes.changed.iter().any(|&id| id != tabs.active().id);
        (is_elsewhere || !changes.added.is_empty() || !changes.closed.is_empty()).then_some(changes)
    }
}

impl TabChanges {
    /// Whether the user has done nothing in a tab since, or has undone it.
    fn is_as_left(&self, tab: &Tab) -> bool {
        let status = tab.status();
        let is_its_own = self.changed.contains(&tab.id) || self.added.contains(&tab.id);
        self.left.contains(&(tab.id, moment(status)))
            && (!is_its_own || status.undo_name.is_none_or(|name| name == SCRIPT))
    }
}

impl App {
    pub(in crate::app::state) fn can_undo_script(&self) -> bool {
        self.scripts.changes.as_ref().is_some_and(|it| it.is_as_left(self.tabs.active()))
    }

    /// A tab that the user has worked in since is left alone. One that it added is put aside.
    pub(in crate::app::state) fn undo_script(&mut self) {
        let Some(changes) = self.scripts.changes.take() else { return };
        let untouched =
            Vec::from_iter(self.tabs.open().filter(|it| changes.is_as_left(it)).map(|it| it.id));
        for &id in changes.changed.iter().filter(|id| untouched.contains(id)) {
            let undone = Box::new(|_: &mut Self, _, outcome: Result<_, _>| Ok(outcome.map(drop)?));
            self.client.send(
                id,
                Order::Request(Request::Undo),
                Some("Replaying".to_owned()),
                undone,
            );
        }
        for stored in changes.closed {
            self.open_tab("a closed layer".to_owned(), Opening::Stored(stored.into()), |_, _| {
                Ok(())
            });
        }
        // This comes after those, so that there is a tab to go to.
        self.ask(Request::EndScript, move |app, _, _| {
            app.activate(changes.was_active);
            changes
                .added
                .into_iter()
                .filter(|id| untouched.contains(id))
                .for_each(|id| app.close_tab(id));
            Ok(())
        });
    }
}
