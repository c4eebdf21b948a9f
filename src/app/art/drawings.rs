//! The drawings in `assets/art`, by name.

use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::fallen;

/// The share of a miniature's or a ship's picture that its base spans. The rest is overhang.
pub const BASE_SHARE: f32 = 2.0 / 3.0;
/// A picture up to this many pixels wide is drawn `FINENESS` times as large, and then reduced.
const SMALL: u32 = 64;
const FINENESS: u32 = 3;
/// Reducing muddies a picture, so its values are spread this much further from the middle.
const CONTRAST: f32 = 1.25;
const MIDDLE_GREY: f32 = 105.0;

macro_rules! embed {
    ($($folder:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($((
            concat!($folder, "/", $name),
            include_str!(concat!("../../../assets/art/", $folder, "/", $name, ".svg")),
        ),)*)*]
    };
}

const DRAWINGS: &[(&str, &str)] = embed! {
    "horde": [
        "captain", "tactical", "sergeant", "scout", "scout-sergeant", "terminator",
        "terminator-sergeant", "dreadnought", "termagant", "hormagaunt", "genestealer", "ymgarl",
        "hive-guard", "biovore", "spore-mine", "lictor", "warrior", "prime", "venomthrope",
        "zoanthrope", "tyrant-guard", "carnifex", "harpy", "tervigon", "tyrant", "swarmlord",
        "trygon", "trygon-prime", "ork-boy", "unknown",
    ],
    "dogfight": [
        "aggressor", "alphaclassstarwing", "arc-bullseye", "arc-rear", "arc-turret", "arc-wide",
        "arc170", "attackshuttle", "auzituckgunship", "awing", "base-large", "base-small",
        "bomblet", "bsf17bomber", "bwing", "cluster-mine", "conner-net", "ewing", "firespray31",
        "g1astarfighter", "hwk290", "ion-bomb", "jumpmaster5000", "kihraxzfighter", "kwing",
        "lambdaclassshuttle", "lancerclasspursuitcraft", "m12lkimogilafighter", "m3ainterceptor",
        "protectoratestarfighter", "proton-bomb", "proximity-mine", "quadjumper", "scurrgh6bomber",
        "seismic-charge", "sheathipedeclassshuttle", "starviper", "t70xwing", "thermal-detonator",
        "tieadvanced", "tieadvprototype", "tieaggressor", "tiebomber", "tiedefender", "tiefighter",
        "tiefofighter", "tieinterceptor", "tiephantom", "tiepunisher", "tiereaper", "tiesffighter",
        "tiesilencer", "tiestriker", "upsilonclassshuttle", "uwing", "vcx100", "vt49decimator",
        "xwing", "yt1300", "yt2400", "yv666", "ywing", "z95headhunter",
    ],
    "effects": [
        "tracer", "bolt", "torpedo", "muzzle-flash", "flame", "blast", "explosion", "smoke",
        "splat", "scorch", "slash", "shield-flash", "psychic", "glow", "ring", "outline",
        "outline-large", "shell", "slug", "beam", "grenade", "canister", "beetle", "worms", "glob",
        "spike", "spore", "hook", "pod", "stingers", "lightning", "orb", "missile", "ion", "blade",
        "saw", "cleaver", "fist", "pincer", "talons", "scythes", "whip", "bonesword", "sabres",
        "tendrils", "shock", "knock", "spark", "splash", "shrapnel", "thorns", "spores",
        "discharge", "save-armour", "save-cover", "save-ward", "burn", "debris",
    ],
    "tokens": [
        "focus", "evade", "stress", "lock", "ion", "shield", "hull", "crit", "card", "cloak",
        "disabled", "tractor", "jam", "reinforce-fore", "reinforce-aft", "condition",
    ],
    "dice": [
        "attack-hit", "attack-crit", "attack-focus", "attack-blank", "defence-evade",
        "defence-focus", "defence-blank", "blue-evade", "blue-focus", "blue-blank",
    ],
    "terrain": ["tank", "scrap"],
    "menu": ["emblem"],
};

pub fn names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().map(|&(name, _)| name)
}

/// A drawing such as `horde/termagant`, in a square of premultiplied pixels, facing north.
/// `fallen/` before a miniature's name gives its body, and `wrecked/` before a ship's its wreck.
pub fn drawing(name: &str, pixels: u32) -> Option<Pixmap> {
    match name.split_once('/') {
        Some(("fallen", miniature)) => return fallen::body(miniature, pixels),
        Some(("wrecked", ship)) => return fallen::wreck(ship, pixels),
        _ => {}
    }
    let side = if pixels <= SMALL {
        pixels * FINENESS
    } else {
        pixels
    };
    let mut pixmap = Pixmap::new(side, side)?;
    render(
        name,
        Transform::from_scale(side as f32, side as f32),
        &mut pixmap,
    )?;
    if side == pixels {
        Some(pixmap)
    } else {
        reduced(&pixmap)
    }
}

/// Averages light rather than stored values, which would let outlines swamp the thin, pale limbs
/// that a distant miniature is known by. Light goes nearly as the square of a value.
fn reduced(fine: &Pixmap) -> Option<Pixmap> {
    let side = fine.width() / FINENESS;
    let mut small = Pixmap::new(side, side)?;
    for (index, pixel) in (0..).zip(small.pixels_mut()) {
        let (left, top) = (index % side * FINENESS, index / side * FINENESS);
        let (mut light, mut cover) = ([0.0; 3], 0.0);
        for part in 0..FINENESS * FINENESS {
            let colour = fine
                .pixel(left + part % FINENESS, top + part / FINENESS)?
                .demultiply();
            let opacity = f32::from(colour.alpha());
            for (sum, value) in light
                .iter_mut()
                .zip([colour.red(), colour.green(), colour.blue()])
            {
                *sum += f32::from(value) * f32::from(value) * opacity;
            }
            cover += opacity;
        }
        let [red, green, blue] = light.map(|sum| {
            let value = (sum / cover.max(1.0)).sqrt();
            (MIDDLE_GREY + (value - MIDDLE_GREY) * CONTRAST) as u8
        });
        let opacity = (cover / (FINENESS * FINENESS) as f32) as u8;
        *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
    }
    Some(small)
}

/// Paints a drawing where `place` puts the unit square.
pub(super) fn render(name: &str, place: Transform, target: &mut Pixmap) -> Option<()> {
    render_source(source(name)?, place, target)
}

pub(super) fn source(name: &str) -> Option<&'static str> {
    let found = DRAWINGS.iter().find(|&&(known, _)| known == name);
    found.map(|&(_, source)| source)
}

pub(super) fn render_source(source: &str, place: Transform, target: &mut Pixmap) -> Option<()> {
    let tree = Tree::from_str(source, &Options::default(), &Resolvers::default()).ok()?;
    let place = place.pre_scale(1.0 / tree.size().width(), 1.0 / tree.size().height());
    resvg::render(&tree, place, &mut target.as_mut());
    Some(())
}
