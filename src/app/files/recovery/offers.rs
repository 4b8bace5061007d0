//! The list of work that can be restored, with a name and a thumbnail for each.

use std::cmp::Reverse;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::SystemTime;

use super::file::StoredDocument;
use super::unsaved::{Location, Recoverable};
use crate::format::printable;
use crate::grid::{Cells, Grid, Rect, Size};
use crate::history::Sketch;
use crate::library::Thumbnail;
use crate::task::Task;
use crate::world::Origin;

/// A thumbnail has at most this many dots a side.
const THUMBNAIL_DOTS: u16 = 66;
/// A pattern of up to this side is shown whole.
const WHOLE_SIDE: u64 = 128;
/// In a larger pattern, the thumbnail is of the edits and so many cells around them.
const MARGIN_ROUND_EDITS: u64 = 16;

/// One piece of work that can be restored.
pub struct Offer {
    pub source: Recoverable,
    pub time: SystemTime,
    /// None until it has been read.
    pub preview: Option<Preview>,
}

/// What a user can know some work by.
pub struct Preview {
    pub name: String,
    /// Its rule and its generation.
    pub description: String,
    pub thumbnail: Thumbnail,
}

type Previews = Receiver<(Recoverable, Preview)>;

/// Every [`Offer`], newest first. The previews come from another thread.
#[derive(Default)]
pub struct Offers {
    pub list: Vec<Offer>,
    previews: Option<(Previews, Task<bool>)>,
}

impl Offers {
    pub(super) fn new(mut found: Vec<(Location, Recoverable, SystemTime)>) -> Self {
        found.sort_by_key(|&(.., time)| Reverse(time));
        let offer = |(_, source, time): &(_, Recoverable, _)| Offer {
            source: source.clone(),
            time: *time,
            preview: None,
        };
        let list: Vec<_> = found.iter().map(offer).collect();
        if list.is_empty() {
            return Self::default();
        }
        let (sender, previews) = mpsc::channel();
        // It ends early once the list has been closed.
        let task = Task::spawn("previews", move |_| {
            found.into_iter().all(|(location, source, _)| {
                sender
                    .send((source, Preview::of(&location).unwrap_or_else(Preview::unreadable)))
                    .is_ok()
            })
        });
        Self { list, previews: Some((previews, task)) }
    }

    /// How many previews are in; none once all are.
    pub fn progress(&self) -> Option<usize> {
        self.previews.as_ref().map(|_| self.list.iter().filter(|it| it.preview.is_some()).count())
    }

    pub fn take_previews(&mut self) {
        while let Some((previews, _)) = &self.previews {
            match previews.try_recv() {
                Ok((source, preview)) => {
                    if let Some(offer) = self.list.iter_mut().find(|it| it.source == source) {
                        offer.preview = Some(preview);
                    }
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.previews = None,
            }
        }
    }
}

impl Preview {
    fn of(location: &Location) -> Option<Self> {
        let (bookmark, name, origin) = match location {
            Location::Memory(unsaved) => {
                let name = unsaved.contents.notes.name.clone();
                (unsaved.history.bookmark.clone(), name, unsaved.document.origin())
            }
            Location::File(path) => {
                let stored = StoredDocument::peek(path)?.decode(true).ok()?;
                (stored.bookmark, stored.notes.name, stored.origin)
            }
        };
        let sketch = Sketch::of(&bookmark);
        let unnamed = if sketch.soup.is_some() { "Soup" } else { "Untitled" };
        let name = origin.as_ref().map(Origin::file_name).or(name.filter(|it| !it.is_empty()));
        let generation = bookmark.opening_generation().in_brief();
        Some(Self {
            name: printable(name.as_deref().unwrap_or(unnamed)),
            description: format!("{}, generation {generation}", sketch.rule.title()),
            thumbnail: thumbnail(&sketch),
        })
    }

    fn unreadable() -> Self {
        Self {
            name: "Unreadable".to_owned(),
            description: "Damaged, or from a later release".to_owned(),
            thumbnail: Thumbnail::default(),
        }
    }
}

fn thumbnail(sketch: &Sketch) -> Thumbnail {
    let most = Size::new(WHOLE_SIDE, WHOLE_SIDE);
    let cells = match (sketch.cells.bounds(), sketch.edited, sketch.soup) {
        (Some(whole), Some(edited), _) if !most.holds(whole.size) => {
            sketch.cells.inside(Grid::OPEN.widened(edited, MARGIN_ROUND_EDITS))
        }
        (None, _, Some(soup)) => soup.under(&Cells::filling(Rect::centred(Size::new(24, 24)))),
        _ => sketch.cells.clone(),
    };
    Thumbnail::of(&cells, THUMBNAIL_DOTS)
}
