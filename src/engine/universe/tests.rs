use proptest::prelude::*;

use super::*;
use crate::engine::{Advance, BitmapStepper, Engine, MemoryLimit, ReferenceEngine};
use crate::grid::{Bitmap, Cells, Grid, Soup, States};
use crate::rule::Rule;

const RULES: [&str; 8] =
    ["B3/S23", "B3/S23", "B36/S23", "B34/S35", "B2-a/S12", "B2/S34H", "B013/S0123V", "B0136/S123"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::seeded_cases() })]

    /// The second soup finds what the first has left in the universe.
    #[test]
    fn both_small_steppers_match_the_reference(
        rule in 0..RULES.len(),
        (x, y) in (-300..300i64, -300..300i64),
        (seed, from, passes) in (0..1000u64, 0..2u64, 1..12u64),
        has_vectors: bool,
    ) {
        let rule: Rule = RULES[rule].parse().unwrap();
        let (table, level) = (rule.table().unwrap(), if has_vectors { Level::new() } else { Level::baseline() });
        let (mut universe, mut stepper) = (Universe::with_vectors(level, table, from), BitmapStepper::new(table));
        for seed in [seed, seed + 1] {
            let area = Rect { top_left: Point::new(x, y), size: Size::new(60, 30) };
            let start = Soup { density: 0.1 + 0.1 * (seed % 7) as f64, seed }.under(&Cells::filling(area));
            let mut reference = ReferenceEngine::new(MemoryLimit::default());
            reference.load(Grid::OPEN, States::TWO, &start).unwrap();
            let (mut bitmap, mut envelope) = (Bitmap::of_cells(&start), Cells::default());
            for done in 0..4 * passes {
                reference.advance(Advance { rule: rule.clone(), from: from + done, generations: 1 }, None).unwrap();
                bitmap = stepper.step(&bitmap, from + done);
                if done + 1 >= 2 * passes {
                    envelope = envelope.overlaid(&reference.cells().unwrap());
                }
            }
            universe.load(start.words());
            universe.step(2 * passes);
            let traced = universe.trace(2 * passes);
            let end = reference.cells().unwrap();
            prop_assert_eq!(&bitmap.cells(), &end);
            prop_assert_eq!(&Cells::of_words(universe.words()), &end);
            prop_assert_eq!(Cells::of_words(traced.iter().map(|it| (it.start, it.envelope))), envelope);
            prop_assert!(universe.bounds().zip(end.bounds()).is_none_or(|(ours, exact)| ours.encloses(exact)));
        }
    }
}
