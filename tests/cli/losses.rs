//! What would be misread, lost or destroyed is refused.

use std::fs;

use crate::shell::{Shell, parse};

const STAR_WARS: &str = "x = 3, y = 1, rule = 345/2/4\nABC!";
const ODD_B0: &str = "#CXRLE Gen=3\nx = 3, y = 1, rule = B03/S23\n3o!";

#[test]
fn a_write_that_loses_cells_or_their_future_needs_lossy() {
    for (line, input, cause) in [
        ("convert - out.cells", STAR_WARS, "dying cells"),
        ("convert - out.lif.gz", STAR_WARS, "dying cells"),
        ("convert - out.lif", ODD_B0, "odd generation"),
        ("run glider --rule /2/3 --generations 2 --output out.cells", "", "dying cells"),
        ("run - --generations 0 --output out.cells", STAR_WARS, "dying cells"),
        ("run - --generations 2 --output out.cells", ODD_B0, "odd generation"),
        ("predecessor block --rule B03/S23:T6,6 --output out.lif", "", "odd generation"),
    ] {
        let (shell, name) = (Shell::new(), line.rsplit(' ').next().unwrap());
        shell.write(name, "precious");
        let refused = shell.zivot(line, input);
        assert_eq!((refused.code, shell.read(name).as_str()), (Some(1), "precious"), "{line}");
        assert!(refused.stderr.contains(cause) && refused.stderr.contains("--lossy"), "{line}");
        assert_eq!(shell.zivot(&format!("{line} --lossy"), input).code, Some(0), "{line}");
    }
}

#[test]
fn the_refusal_comes_before_a_long_run() {
    let line = "run --size 40 --rule 345/2/4 --generations 99999999999999 --output out.cells";
    assert_eq!(Shell::new().zivot(line, "").code, Some(1));
}

#[test]
fn the_position_and_an_even_generation_are_no_loss() {
    for (line, input) in [
        ("run glider --generations 41 --output out.cells", ""),
        ("run - --generations 1 --output out.lif", ODD_B0),
        ("convert - out.cells", "x = 2, y = 1, rule = 345/2/4\n2A!"),
    ] {
        assert_eq!(Shell::new().zivot(line, input).code, Some(0), "{line}");
    }
}

#[test]
fn a_file_that_was_loaded_in_part_is_not_written_over() {
    let (shell, text) = (Shell::new(), "x = 3, y = 1\n3o!\nx = 1, y = 1\no!");
    shell.write("a.rle", text);
    for line in ["convert a.rle ./a.rle", "run a.rle --generations 1 --output a.rle"] {
        assert!(
            shell.zivot(line, "").stderr.contains("--lossy") && shell.read("a.rle") == text,
            "{line}"
        );
    }
    assert_eq!(shell.zivot("convert a.rle a.rle --lossy", "").code, Some(0));
    assert_eq!(shell.zivot("run a.rle --generations 1 --output a.rle", "").code, Some(0));
}

#[cfg(unix)]
#[test]
fn no_path_or_link_lets_one_file_take_anothers_place() {
    let shell = Shell::new();
    let path = |name| shell.0.path().join(name);
    shell.write("a.rle", "3o!");
    shell.write("a.png", "precious");
    fs::create_dir(path("sub")).unwrap();
    for (link, target) in [("to-a", "a.rle"), ("to-o", "o.rle"), ("to-link", "to-o"), ("here", ".")]
    {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    for line in [
        "run a.rle --csv a.rle",
        "run a.rle --csv to-a",
        "run to-a --csv sub/../a.rle",
        "run glider --output o.rle --csv sub/../o.rle",
        "run glider --output o.rle --csv to-link",
        "run glider --output here/o.rle --csv o.rle",
        "run glider --output - --csv /dev/stdout",
        "render a.png --output here/a.png",
    ] {
        assert_eq!(shell.zivot(&format!("{line} --generations 1"), "").code, Some(2), "{line}");
    }
    assert!(
        shell.read("a.rle") == "3o!"
            && shell.read("a.png") == "precious"
            && !path("o.rle").exists()
    );
    shell.run("glider --generations 0 --csv to-link", "");
    assert!(path("to-link").is_symlink() && shell.read("o.rle").starts_with("generation"));
}

#[test]
fn every_command_takes_the_live_colour_of_a_picture() {
    let shell = Shell::new();
    let mut encoder =
        png::Encoder::new(fs::File::create(shell.0.path().join("g.png")).unwrap(), 3, 3);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 255, 255, 255, 0, 0, 0, 0]).unwrap();
    for line in [
        "info g.png",
        "convert g.png -",
        "run g.png --generations 1",
        "identify g.png",
        "predecessor g.png",
    ] {
        let refused = shell.zivot(line, "");
        assert!(refused.code == Some(1) && refused.stderr.contains("--alive dark"), "{line}");
        assert_eq!(shell.zivot(&format!("{line} --alive dark"), "").code, Some(0), "{line}");
    }
    let population = |alive| {
        parse(&shell.zivot(&format!("info g.png --json --alive {alive}"), "").stdout)["population"]
            .clone()
    };
    assert_eq!(["dark", "light"].map(population), [5, 4]);
    let picture = fs::read(shell.0.path().join("g.png")).unwrap();
    let pattern = zivot::Pattern::read_picture(&picture[..], zivot::Alive::Dark).unwrap();
    assert_eq!(zivot::World::new(&pattern, &pattern.rule()).unwrap().cells().unwrap().len(), 5);
}
