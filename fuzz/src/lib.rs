//! What the fuzz targets check. They take only the core of Zivot.

#[path = "../../tests/common/zips.rs"]
mod zips;

use std::io::Write;
use std::path::Path;

use zivot::analysis::Haul;
use zivot::format::viewer::{self, Change, LabelEdit, Viewer};
use zivot::format::{self, Alive, Output, ReadOptions, Snapshot};
use zivot::grid::{Cells, Point, Rect, States};
use zivot::number::BigCount;
use zivot::rule::multistate::is_rule_file;
use zivot::rule::{Rule, RuleAndGrid};

/// A file that loads must survive every format that can hold it.
pub fn check_file(bytes: &[u8]) {
    check_reading(&ReadOptions::default(), bytes);
}

fn check_reading(reading: &ReadOptions, bytes: &[u8]) {
    let Ok(pattern) = reading.read(bytes) else { return };
    let cells = pattern.cells.translated(pattern.position.unwrap_or_default());
    let rule = RuleAndGrid { rule: pattern.rule.unwrap_or(Rule::LIFE), grid: pattern.grid };
    let snapshot =
        Snapshot { cells: &cells, rule, generation: &pattern.generation, notes: &pattern.notes };
    let mut as_macrocell = Vec::new();
    if cells.is_tree() && Output::for_cells(&cells).write(&mut as_macrocell, &snapshot).is_ok() {
        return assert_eq!(format::read(&as_macrocell[..]).unwrap().cells, cells);
    }
    let is_small = cells.population() < 2000 && cells.is_near();
    let Some(bounds) = cells.bounds().filter(|_| is_small) else { return };
    // Between dead edges, a picture reaches as far beyond the origin as its cells lie from it.
    let with_origin = bounds.union(Rect::from_corners(Point::ORIGIN, Point::ORIGIN));
    let picture = (with_origin.size.area() < 100_000).then_some("a.cells");
    for name in ["a.rle", "a.mc", "a.lif"].into_iter().chain(picture) {
        let mut written = Vec::new();
        let output = Output::for_path(Path::new(name)).unwrap();
        let keeps_rule =
            snapshot.rule.rule.rule_table().is_none() || output.loss(&snapshot).is_none();
        if keeps_rule && output.write(&mut written, &snapshot).is_ok() {
            let again = format::read(&written[..]).unwrap();
            let keeps_states = matches!(name, "a.rle" | "a.mc");
            let kept = if keeps_states { cells.clone() } else { cells.within(States::TWO) };
            let corner = |cells: &Cells| cells.bounds().unwrap_or(bounds).top_left;
            let position = again.position.unwrap_or(corner(&kept) - corner(&again.cells));
            assert_eq!(again.cells.translated(position), kept, "{name}");
            assert_eq!(again.rule.unwrap_or(Rule::LIFE), snapshot.rule.rule);
        }
    }
}

/// Wraps a header and raw rows as a PNG, since chance would never make the compressed stream.
pub fn check_image(bytes: &[u8]) {
    let [width, height, depth, colour, interlace, palette, rows @ ..] = bytes else { return };
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(rows).unwrap();
    let header = [0, 0, 0, *width, 0, 0, 0, *height, *depth, *colour, 0, 0, *interlace];
    let palette = &rows[..rows.len().min((*palette).into())];
    let mut image = b"\x89PNG\r\n\x1a\n".to_vec();
    let chunks = [(b"IHDR", &header[..]), (b"PLTE", palette), (b"IDAT", &packer.finish().unwrap())];
    for (kind, data) in
        chunks.into_iter().filter(|(_, data)| !data.is_empty()).chain([(b"IEND", &[][..])])
    {
        let (chunk, mut sum) = ([kind, data].concat(), flate2::Crc::new());
        sum.update(&chunk);
        image.extend(
            [&(data.len() as u32).to_be_bytes(), &chunk[..], &sum.sum().to_be_bytes()].concat(),
        );
    }
    for alive in [None, Some(Alive::Dark), Some(Alive::Light)] {
        check_reading(&ReadOptions { alive, ..ReadOptions::default() }, &image);
    }
}

/// Overwrites some bytes of a sound bundle, each given by its place, since chance would never make one.
pub fn check_bundle(changes: &[u8]) {
    let mut bundle =
        zips::zipped(&[("a.rle", "x = 1, y = 1, rule = A\no!"), ("A.tree", "num_states=2")]);
    for &[high, low, byte] in changes.as_chunks().0 {
        let at = usize::from(u16::from_be_bytes([high, low])) % bundle.len();
        bundle[at] = byte;
    }
    check_file(&bundle);
}

/// A rule that parses must print in a spelling that means the same.
pub fn check_rule(text: &str) {
    if let Ok(parsed) = text.parse::<RuleAndGrid>()
        && !is_rule_file(text)
    {
        let again: RuleAndGrid = parsed.to_string().parse().unwrap();
        assert_eq!(again.rule, parsed.rule);
        assert_eq!(again.to_string(), parsed.to_string());
        assert_eq!(parsed.rule.to_string().parse(), Ok(parsed.rule));
    }
}

/// A rule file that parses must be carried in a form that means the same.
pub fn check_rule_file(text: &str) {
    if let Ok(rule) = text.parse::<Rule>() {
        let again: Rule = rule.definition().parse().unwrap();
        assert_eq!(again.rule_table().unwrap().tree(), rule.rule_table().unwrap().tree());
    }
}

/// A count that parses must print in spellings that mean the same.
pub fn check_count(text: &str) {
    if let Ok(count) = text.parse::<BigCount>() {
        for spelling in [count.to_string(), count.as_typed()] {
            assert_eq!(spelling.parse().as_ref(), Ok(&count));
        }
    }
}

/// A search's state that loads must survive being written.
pub fn check_search_state(bytes: &[u8]) {
    if let Ok(haul) = Haul::read(bytes) {
        let mut written = Vec::new();
        haul.clone().write(&mut written).unwrap();
        assert_eq!(Haul::read(&*written).unwrap(), haul);
    }
}

/// Whatever the comments hold, a label can be added to them and taken away, and their view replaced.
pub fn check_viewer(text: &str) {
    let comments =
        Vec::from_iter(text.lines().map(|line| format::printable(line).trim().to_owned()));
    let old = Viewer::of(&comments);
    let (text, velocity) = (text.to_owned(), old.track.unwrap_or_default());
    let added = LabelEdit::Add { text, cell: [3.0, -4.5], zoom: 8.0, velocity };
    let labelled = viewer::edit_labels(&comments, &added);
    let mut new = Viewer::of(&labelled);
    assert_eq!(new.labels.remove(0).cell, [3.0, -4.5]);
    assert_eq!(new, old);
    let removed = viewer::edit_labels(&labelled, &LabelEdit::Remove(0));
    assert_eq!(Viewer::of(&removed).labels, old.labels);

    let change = Change { generations: 8.0, shift: Point::new(1, 2), ..Change::default() };
    let view = Viewer { zoom: Some(0.25), ..Viewer::default() };
    let posted = Viewer::of(&viewer::with_view(&viewer::with_change(&comments, change), &view));
    assert_eq!((posted.zoom, posted.centre, posted.pace), (view.zoom, [None; 2], None));
}
