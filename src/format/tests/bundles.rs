use std::path::PathBuf;

use proptest::prelude::*;

use super::zips::zipped;
use super::*;

const RLE: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

#[test]
fn a_bundle_of_one_pattern_opens_as_that_pattern() {
    let extras = [("__MACOSX/._a.rle", "\0\u{5}"), ("README.txt", "o!"), ("in/A.RLE", RLE)];
    assert_eq!(parse(zipped(&extras)).unwrap(), parse(RLE).unwrap());
    assert_eq!(parse(packed(zipped(&[("a.rle.gz", packed(RLE))]))).unwrap(), parse(RLE).unwrap());
    let with_script = parse(zipped(&[("init.lua", "error()"), ("a.rle", RLE)])).unwrap();
    assert_eq!(with_script.warnings, ["the bundle's script init.lua was not run"]);
}

#[test]
fn a_path_leads_into_a_bundle_and_never_out_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("b.zip");
    let files = [("z.rle", "o!"), ("ships\\a.rle", RLE), ("../out.rle", "o!"), ("/top.rle", "o!")];
    std::fs::write(&bundle, zipped(&files)).unwrap();
    let read = |path: &PathBuf| ReadOptions::default().read_file(path);
    let Err(FormatError::ManyPatterns(members)) = read(&bundle) else { panic!("no choice") };
    assert_eq!(members, ["ships/a.rle", "z.rle"].map(PathBuf::from));
    assert_eq!(read(&bundle.join(&members[0])).unwrap(), parse(RLE).unwrap());
    assert!(matches!(read(&bundle.join("a.rle")), Err(FormatError::NoMember)));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn refusals_say_what_the_bundle_is() {
    let whole = zipped(&[("a.rle", RLE)]);
    for (bundle, cause) in [
        (zipped(&[("a.py", "import golly")]), "scripts"),
        (zipped(&[("word/document.xml", "<")]), "other files"),
        (zipped(&[("a.rle", &whole)]), "inside another"),
        (zipped(&[("a.rle", "x = 1, y = 1\n?")]), "line 2"),
        (zipped(&[("a.rle", RLE), ("b.rle", RLE)]), "2 patterns"),
        (whole[..whole.len() - 9].to_vec(), "zip data"),
    ] {
        assert!(refusal(&bundle).contains(cause), "{}", refusal(&bundle));
    }
}

#[test]
fn a_stated_size_is_neither_unpacked_past_the_limit_nor_trusted() {
    for (size, cause) in [(600u32 << 20, "more than the limit"), (5, "zip data"), (999, "zip data")]
    {
        let mut bundle = zipped(&[("a.rle", RLE)]);
        let directory = bundle.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bundle[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        assert!(refusal(&bundle).contains(cause), "{}", refusal(&bundle));
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases())]
    #[test]
    fn a_damaged_bundle_is_refused_or_gives_the_same_cells(at: prop::sample::Index, byte: u8) {
        let mut bundle = zipped(&[("a.rle", RLE)]);
        *at.get_mut(&mut bundle[4..]) = byte;
        if let Ok(pattern) = parse(bundle) {
            prop_assert_eq!(pattern.cells, cells(&GLIDER));
        }
    }
}

#[test]
fn a_bundle_brings_its_rule_with_or_without_a_pattern() {
    let table =
        ("rules/Mine.table", "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002");
    let with_cells = parse(zipped(&[table, ("a.rle", "x = 2, y = 1, rule = Mine\nAB!")])).unwrap();
    let alone = parse(zipped(&[table])).unwrap();
    assert_eq!((with_cells.cells.population(), &with_cells.rule), (2, &alone.rule));
    assert_eq!(alone.rule.unwrap().to_string(), "Mine");
}
