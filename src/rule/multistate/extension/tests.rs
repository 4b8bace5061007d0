use super::*;
use crate::rule::Rule;
use crate::rule::multistate::tree::Nearest;

/// Each is drawn from 0, 1 and three other states, so that rare meetings come up.
fn neighbourhoods(states: States) -> impl Iterator<Item = Nearest> {
    let mut seed = 1u64;
    let mut below = move |limit: u32| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((seed >> 33) % u64::from(limit)) as u8
    };
    (0..20_000).map(move |_| {
        let pool = [0, 1, below(states.count()), below(states.count()), below(states.count())];
        std::array::from_fn(|_| pool[usize::from(below(5))])
    })
}

/// The checksums are of what `bgolly` 5.1 makes of the same neighbourhoods with `-a Super`.
#[test]
fn every_extension_steps_as_in_golly() {
    let bases = ["B3/S23", "B2n3-q5a/S1e23-a4ik", "B245/S13H", "B13/S012V", "B0123478/S01234678"];
    for (extension, checksums) in [
        (Extension::History, [4076149105, 1454375391, 181358021, 3459576111, 4076149105]),
        (Extension::Super, [3565280761, 2367874776, 1165766714, 2013934008, 3565280761]),
        (Extension::Investigator, [1569233011, 754326843, 4245945289, 3187931484, 1569233011]),
    ] {
        for (base, expected) in bases.into_iter().zip(checksums) {
            let tree = extension.tree(&base.parse::<Rule>().unwrap().table().unwrap());
            let results = neighbourhoods(tree.states).map(|cells| tree.next_state(&cells));
            let checksum =
                results.fold(0u32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
            assert_eq!(checksum, expected, "{base}{extension:?}");
        }
    }
}

#[test]
fn converting_keeps_life_walls_and_what_marks_it_can() {
    use Extension::*;
    let all = |from: Extension, to| Vec::from_iter((0..=13).map(|state| from.converted(state, to)));
    assert_eq!(all(Super, None), [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(all(Super, Some(History)), [0, 1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2, 1]);
    assert_eq!(all(Super, Some(Investigator)), [0, 1, 0, 1, 0, 1, 3, 1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(all(Investigator, Some(History)), [0, 1, 1, 6, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
    assert!((0..7).all(|state| History.converted(state, Some(Super)) == state));
}
