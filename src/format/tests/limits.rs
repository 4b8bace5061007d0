use std::io::Read;

use super::*;
use crate::number::BigCount;

/// From a first leaf, with each further level made by `parts` of the one below.
fn macrocell(leaf: &str, top: u32, parts: fn(u32) -> [u32; 4]) -> String {
    let node =
        |level| format!("{level} {}\n", parts(level - 3).map(|part| part.to_string()).join(" "));
    format!("[M2]\n{leaf}\n{}", (4..=top).map(node).collect::<String>())
}

fn rewritten(name: &str, pattern: &Pattern) -> (std::io::Result<Vec<u8>>, Option<String>) {
    let (rule, output) = ("Life".parse().unwrap(), Output::for_path(name.as_ref()).unwrap());
    let snapshot = Snapshot {
        cells: &pattern.cells,
        rule,
        generation: &pattern.generation,
        notes: &pattern.notes,
    };
    let mut bytes = Vec::new();
    (output.write(&mut bytes, &snapshot).map(|()| bytes), output.warning(&snapshot))
}

#[test]
fn a_vast_macrocell_stays_a_tree_which_only_that_format_holds() {
    for level in [20, 63, 64, 100, 1000] {
        let full = parse(macrocell(&"********$".repeat(8), level, |below| [below; 4])).unwrap();
        let side = BigCount::power_of_two(level.into());
        assert_eq!(full.cells.exact_population(), &side * &side);
        assert_eq!(full.cells.exact_bounds().unwrap().sides(), [side.clone(), side]);
        assert!(rewritten("a.rle", &full).0.unwrap_err().to_string().contains(".mc holds it"));
        assert_eq!(parse(rewritten("a.mc", &full).0.unwrap()).unwrap().cells, full.cells);
    }
}

#[test]
fn a_small_pattern_far_out_keeps_its_place_in_a_macrocell_and_its_shape_in_rle() {
    let at_the_origin =
        parse(macrocell("*$", 99, |below| [below, 0, 0, 0]) + "100 0 0 0 97").unwrap();
    assert!(placed(&at_the_origin) == cells(&[(0, 1)]) && at_the_origin.warnings.is_empty());

    let in_a_corner =
        parse(macrocell(".*$", 100, |below| [below, 0, 0, 0]) + "#G 10000000000000000000001")
            .unwrap();
    let place = 1u8 - BigCount::power_of_two(99).signed();
    assert_eq!(in_a_corner.cells.exact_bounds().unwrap().first.0, [place.clone(), place]);
    let (text, warning) = rewritten("a.rle", &in_a_corner);
    let moved = parse(text.unwrap()).unwrap();
    assert!(placed(&moved) == cells(&[(0, 0)]) && warning.unwrap().contains("at the origin"));
    assert_eq!(moved.generation.to_string(), "10000000000000000000001");
}

#[test]
fn streams_without_end_are_refused() {
    struct Endless(Vec<u8>, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let count = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + count) % self.0.len();
            Ok(count)
        }
    }
    let bomb = Endless(packed(vec![b'b'; 1 << 20]), 0);
    assert!(matches!(read(bomb), Err(FormatError::UnpacksTooLarge)));
    assert!(matches!(read(std::io::repeat(0)), Err(FormatError::OtherFormat(_))));
}

#[test]
fn a_read_reports_its_progress_and_can_be_cancelled() {
    let (reading, text) =
        (ReadOptions::default(), "x = 1, y = 1\n".to_owned() + &"o$\n".repeat(99));
    reading.read(text.as_bytes()).unwrap();
    let [done, total] = reading.progress.counts();
    assert!(done > total / 10 * 9);
    reading.progress.cancel();
    assert!(matches!(reading.read(text.as_bytes()), Err(FormatError::Whole(Cause::Cancelled(_)))));
}
