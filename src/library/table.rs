//! Every built-in pattern. Its name, discoverer, description, rule and grid are in its file.

use super::Category::{self, *};
use super::Claim::{self, *};

/// One row of the table of patterns.
pub struct PatternRow {
    pub file: &'static [u8],
    pub category: Category,
    pub claim: Claim,
    pub view: u64,
    pub speed: u32,
    pub other_names: &'static str,
}

macro_rules! row {
    ($file:literal, $category:expr, $claim:expr, $view:literal, $speed:literal $(, $other_names:literal)?) => {
        PatternRow {
            file: include_bytes!(concat!("../../assets/patterns/", $file, ".rle")),
            category: $category,
            claim: $claim,
            view: $view,
            speed: $speed,
            other_names: concat!($($other_names)?),
        }
    };
}

/// In the order shown, with each kind together. The figures are published ones.
#[rustfmt::skip]
pub const ROWS: &[PatternRow] = &[
    row!("block", StillLife, Plain, 24, 4, "blok"),
    row!("beehive", StillLife, Plain, 24, 4, "včelín"),
    row!("loaf", StillLife, Plain, 24, 4, "bochník"),
    row!("boat", StillLife, Plain, 24, 4, "loď"),
    row!("tub", StillLife, Plain, 24, 4),
    row!("ship", StillLife, Plain, 24, 4),
    row!("pond", StillLife, Plain, 24, 4),
    row!("barge", StillLife, Plain, 24, 4),
    row!("long-boat", StillLife, Plain, 24, 4),
    row!("snake", StillLife, Plain, 24, 4),
    row!("aircraft-carrier", StillLife, Plain, 24, 4, "carrier"),
    row!("mango", StillLife, Plain, 24, 4),
    row!("eater-1", StillLife, Plain, 24, 4, "eater, fishhook"),
    row!("spiral", StillLife, Plain, 24, 4),
    row!("bi-block", PseudoStillLife, Plain, 24, 4, "dvojblok"),

    row!("blinker", Oscillator, Period(2), 24, 3, "blikač"),
    row!("toad", Oscillator, Period(2), 24, 3, "ropucha"),
    row!("beacon", Oscillator, Period(2), 24, 3, "maják"),
    row!("clock", Oscillator, Period(2), 24, 3),
    row!("phoenix-1", Oscillator, Period(2), 24, 3),
    row!("pulsar", Oscillator, Period(3), 32, 4, "pulzar"),
    row!("caterer", Oscillator, Period(3), 24, 4),
    row!("mold", Oscillator, Period(4), 24, 4),
    row!("pinwheel", Oscillator, Period(4), 28, 4),
    row!("octagon-2", Oscillator, Period(5), 24, 5),
    row!("fumarole", Oscillator, Period(5), 24, 5),
    row!("unix", Oscillator, Period(6), 24, 6),
    row!("figure-eight", Oscillator, Period(8), 28, 6, "figure 8"),
    row!("koks-galaxy", Oscillator, Period(8), 28, 6, "galaxy"),
    row!("tumbler", Oscillator, Period(14), 24, 8),
    row!("pentadecathlon", Oscillator, Period(15), 32, 8, "PD"),
    row!("cribbage", Oscillator, Period(19), 48, 10),
    row!("david-hilbert", Oscillator, Period(23), 48, 10),
    row!("queen-bee-shuttle", Oscillator, Period(30), 36, 10, "QBS"),
    row!("74p34", Oscillator, Period(34), 48, 15),
    row!("rauccis-p38", Oscillator, Period(38), 60, 15),
    row!("204p41", Oscillator, Period(41), 90, 15),
    row!("p43-snark-loop", Oscillator, Period(43), 80, 20),
    row!("twin-bees-shuttle", Oscillator, Period(46), 44, 15),
    row!("p53-snark-loop", Oscillator, Period(53), 90, 20),
    row!("94p53", Oscillator, Period(53), 64, 20),

    row!("gosper-glider-gun", Gun, Period(30), 90, 20, "Gosper gun, glider gun, GGG, Gosperovo dělo, Gosperovo dělo na kluzáky, křídelné dělo"),
    row!("new-gun", Gun, Period(46), 110, 20),
    row!("ak94", Gun, Period(94), 120, 30),
    row!("b-52-bomber", Gun, Period(104), 120, 30),
    row!("simkin-glider-gun", Gun, Period(120), 110, 30, "Simkin gun"),

    row!("glider", Spaceship, Travels(4, "c/4 diagonal"), 40, 8, "křídlo, kluzák"),
    row!("lightweight-spaceship", Spaceship, Travels(4, "c/2 orthogonal"), 48, 8, "LWSS, lehká hvězdná loď"),
    row!("middleweight-spaceship", Spaceship, Travels(4, "c/2 orthogonal"), 48, 8, "MWSS, střední hvězdná loď"),
    row!("heavyweight-spaceship", Spaceship, Travels(4, "c/2 orthogonal"), 48, 8, "HWSS, těžká hvězdná loď"),
    row!("schick-engine", Spaceship, Travels(12, "c/2 orthogonal"), 64, 10),
    row!("coe-ship", Spaceship, Travels(16, "c/2 orthogonal"), 64, 10),
    row!("turtle", Spaceship, Travels(3, "c/3 orthogonal"), 48, 8),
    row!("dart", Spaceship, Travels(3, "c/3 orthogonal"), 48, 8),
    row!("weekender", Spaceship, Travels(7, "2c/7 orthogonal"), 48, 10),
    row!("snail", Spaceship, Travels(5, "c/5 orthogonal"), 72, 10),
    row!("spider", Spaceship, Travels(5, "c/5 orthogonal"), 64, 10),
    row!("loafer", Spaceship, Travels(7, "c/7 orthogonal"), 36, 10),
    row!("copperhead", Spaceship, Travels(10, "c/10 orthogonal"), 40, 15),
    row!("canada-goose", Spaceship, Travels(4, "c/4 diagonal"), 48, 8),
    row!("lobster", Spaceship, Travels(7, "c/7 diagonal"), 64, 15),
    row!("sir-robin", Spaceship, Travels(6, "(2,1)c/6"), 130, 15),
    row!("highlife-bomber", Spaceship, Travels(48, "c/6 diagonal"), 64, 20),
    row!("day-and-night-rocket", Spaceship, Travels(40, "c/2 orthogonal"), 110, 15),
    row!("day-and-night-c7-ship", Spaceship, Travels(14, "c/7 orthogonal"), 40, 10),
    row!("day-and-night-p32-ship", Spaceship, Travels(32, "c/2 orthogonal"), 64, 15),
    row!("move-jellyfish", Spaceship, Travels(7, "c/7 diagonal"), 32, 10),
    row!("2x2-glider", Spaceship, Travels(8, "c/8 diagonal"), 32, 10),

    row!("puffer-1", Puffer, Travels(128, "c/2 orthogonal"), 240, 20),
    row!("puffer-train", Puffer, Travels(140, "c/2 orthogonal"), 600, 120, "puffer 2, kouřící vlak"),
    row!("blinker-puffer-1", Puffer, Travels(8, "c/2 orthogonal"), 160, 15),
    row!("pufferfish", Puffer, Travels(12, "c/2 orthogonal"), 160, 20),
    row!("block-laying-switch-engine", Puffer, Travels(288, "c/12 diagonal"), 400, 120, "BLSE"),
    row!("space-rake", Rake, Travels(20, "c/2 orthogonal"), 200, 20, "vidle"),
    row!("backrake-1", Rake, Travels(8, "c/2 orthogonal"), 160, 20),

    row!("garden-of-eden-1", GardenOfEden, Plain, 48, 2),
    row!("garden-of-eden-2", GardenOfEden, Plain, 28, 2),
    row!("garden-of-eden-10x10", GardenOfEden, Plain, 24, 2),
    row!("garden-of-eden-12x8", GardenOfEden, Plain, 24, 2),

    row!("century", Methuselah, Lifespan(103), 64, 15),
    row!("herschel", Methuselah, Lifespan(128), 80, 15),
    row!("b-heptomino", Methuselah, Lifespan(148), 80, 15),
    row!("pi-heptomino", Methuselah, Lifespan(173), 80, 15),
    row!("thunderbird", Methuselah, Lifespan(243), 80, 20),
    row!("r-pentomino", Methuselah, Lifespan(1103), 160, 30, "F-pentomino"),
    row!("multum-in-parvo", Methuselah, Lifespan(3933), 280, 60),
    row!("acorn", Methuselah, Lifespan(5206), 280, 60, "žalud"),
    row!("rabbits", Methuselah, Lifespan(17_331), 400, 120, "králíci"),
    row!("bunnies", Methuselah, Lifespan(17_332), 400, 120),
    row!("diehard", Dies, Lifespan(130), 48, 10),

    row!("venetian-blinds", Agar, Period(2), 0, 2, "benátské rolety"),
    row!("chicken-wire", Agar, Period(1), 0, 6),
    row!("zebra-stripes", Agar, Period(1), 0, 6),
    row!("onion-rings", Agar, Period(1), 0, 6),
    row!("houndstooth", Agar, Period(2), 0, 2),
    row!("squaredance", Agar, Period(2), 0, 2),

    row!("sawtooth-1", Sawtooth, FallsTo(1209, [290, 2810]), 900, 2500),
    row!("sawtooth-201", Sawtooth, FallsTo(201, [0, 1840]), 400, 3000),
    row!("sawtooth-177", Sawtooth, FallsTo(177, [15, 6975]), 600, 30_000),
    row!("highlife-replicator", Sawtooth, FallsTo(22, [191, 383]), 200, 30, "replikátor"),

    row!("ants", Wick, Period(5), 0, 6),
    row!("barberpole", Wick, Period(2), 0, 3),
    row!("harvester", Fuse, Lifespan(102), 120, 15, "zápalná šňůra"),
    row!("washerwoman", Fuse, Lifespan(227), 160, 20),

    row!("breeder-1", Grows, Plain, 1400, 120),
    row!("rileys-breeder", Grows, Plain, 900, 250),
    row!("spacefiller", Grows, Plain, 240, 20),

    row!("not-gate", Machine, Plain, 170, 30, "inverter"),
    row!("and-gate", Machine, Plain, 200, 30),
    row!("or-gate", Machine, Plain, 200, 30),
    row!("gun-and-eater", Machine, Period(30), 70, 15),
    row!("snark", Machine, Plain, 90, 15, "reflector"),
    row!("lwss-synthesis", Machine, Plain, 70, 10),
    row!("pentadecathlon-synthesis", Machine, Plain, 50, 10),
    row!("gun-synthesis", Machine, Plain, 100, 15),
];
