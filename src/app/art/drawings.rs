//! The drawings in `assets/art`, by name.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

/// The share of a miniature's or a ship's picture that its base spans. The rest is overhang.
pub const BASE_SHARE: f32 = 2.0 / 3.0;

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
        "xwing", "ywing", "awing", "yt1300", "tiefighter", "tieadvanced", "tieinterceptor",
        "firespray31", "base-small", "base-large", "arc-rear", "arc-turret", "seismic-charge",
        "proximity-mine",
    ],
    "effects": [
        "tracer", "bolt", "torpedo", "muzzle-flash", "flame", "blast", "explosion", "smoke",
        "splat", "scorch", "slash", "shield-flash", "psychic", "glow", "ring",
    ],
    "tokens": ["focus", "evade", "stress", "lock", "ion", "shield", "hull", "crit"],
    "dice": [
        "attack-hit", "attack-crit", "attack-focus", "attack-blank", "defence-evade",
        "defence-focus", "defence-blank",
    ],
    "terrain": ["tank", "scrap"],
    "menu": ["emblem"],
};

pub fn names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().map(|&(name, _)| name)
}

/// A drawing such as `horde/termagant`, in a square of premultiplied pixels, facing north.
pub fn drawing(name: &str, pixels: u32) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(pixels, pixels)?;
    render(
        name,
        Transform::from_scale(pixels as f32, pixels as f32),
        &mut pixmap,
    )?;
    Some(pixmap)
}

/// Paints a drawing where `place` puts the unit square.
pub(super) fn render(name: &str, place: Transform, target: &mut Pixmap) -> Option<()> {
    let (_, source) = DRAWINGS.iter().find(|&&(known, _)| known == name)?;
    let tree = Tree::from_str(source, &Options::default(), &Resolvers::default()).ok()?;
    let place = place.pre_scale(1.0 / tree.size().width(), 1.0 / tree.size().height());
    resvg::render(&tree, place, &mut target.as_mut());
    Some(())
}
