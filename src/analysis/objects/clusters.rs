//! Cutting cells into parts that lie too far apart to affect each other.

use super::phases::{Groups, for_each_near_pair};
use crate::engine::TracedWord;
use crate::grid::{Bitmap, Point, Rect, Run};

/// The cells under one connected part of an envelope.
pub struct Cluster {
    pub cells: Bitmap,
    /// Of that part.
    pub bounds: Rect,
}

/// Parts are connected across `reach` cells. With 2, no cell is next to two of them. The words are in
/// reading order.
pub fn clusters(words: &[TracedWord], reach: i64) -> Vec<Cluster> {
    let (mut runs, mut cells) =
        (Vec::with_capacity(2 * words.len()), Vec::with_capacity(2 * words.len()));
    for word in words {
        for run in Run::in_word((word.start, word.envelope)) {
            cells.push(
                u64::from(word.cells) >> (run.start.x - word.start.x) & ((1 << run.length) - 1),
            );
            runs.push(run);
        }
    }
    let mut groups = Groups::default();
    groups.grow_to(runs.len());
    for_each_near_pair(&runs, &runs, reach, |one, other| groups.join(one, other));
    let mut members =
        Vec::from_iter((0..runs.len()).map(|run| (groups.leader(run) as u32, run as u32)));
    members.sort_by_key(|&(leader, _)| leader);
    let cluster = |members: &[(u32, u32)]| {
        let own = members.iter().map(|&(_, run)| (runs[run as usize], cells[run as usize]));
        let words = own.clone().map(|(run, cells)| -> (Point, u64) { (run.start, cells) });
        let bounds = own.map(|(run, _)| run.rect()).reduce(Rect::union)?;
        Some(Cluster { cells: Bitmap::of_words(words), bounds })
    };
    members.chunk_by(|one, next| one.0 == next.0).filter_map(cluster).collect()
}
