use std::io::Read;

use num_bigint::BigUint;

use super::*;

/// From a first leaf, with each further level made by `parts` of the one below.
fn macrocell(leaf: &str, top: u32, parts: fn(u32) -> [u32; 4]) -> String {
    let node =
        |level| format!("{level} {}\n", parts(level - 3).map(|part| part.to_string()).join(" "));
    format!("[M2]\n{leaf}\n{}", (4..=top).map(node).collect::<String>())
}

#[test]
fn a_macrocell_too_large_to_run_is_refused_and_still_described() {
    for level in [20, 63, 64, 100] {
        let full = macrocell(&"********$".repeat(8), level, |below| [below; 4]);
        assert!(refusal(&full).contains("too large"));
        let summary = ReadOptions::default().summarise(full.as_bytes()).unwrap();
        let side = BigUint::from(1u8) << level;
        assert_eq!((summary.population, summary.sides), (&side * &side, [side.clone(), side]));
    }
}

#[test]
fn a_small_pattern_far_out_in_a_macrocell_loads() {
    let at_the_origin =
        parse(macrocell("*$", 99, |below| [below, 0, 0, 0]) + "100 0 0 0 97").unwrap();
    assert!(placed(&at_the_origin) == cells(&[(0, 1)]) && at_the_origin.warnings.is_empty());
    let in_a_corner = parse(macrocell(".*$", 100, |below| [below, 0, 0, 0])).unwrap();
    assert!(placed(&in_a_corner) == cells(&[(0, 0)]) && in_a_corner.warnings[0].contains("moved"));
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
