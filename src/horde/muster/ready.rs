//! The forces and hordes that come with the game.

use std::sync::LazyLock;

use super::{Force, List};
use crate::horde::level::LevelFile;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        [$(include_str!(concat!("../../../assets/horde/", $path, ".ron"))),*]
            .map(|text| ron::from_str::<Force>(text).expect("built-in armies parse"))
            .to_vec()
    };
}

static FORCES: LazyLock<Vec<Force>> = LazyLock::new(|| {
    embed![
        "forces/battle-company",
        "forces/armoured-spearhead",
        "forces/first-strike",
        "forces/line-platoon",
        "forces/steel-column",
        "forces/grand-regiment",
        "forces/big-mob",
        "forces/speed-gang",
        "forces/scrap-heap",
        "forces/silent-phalanx",
        "forces/tomb-keepers",
        "forces/reaping-host",
    ]
});

static HORDES: LazyLock<Vec<Force>> = LazyLock::new(|| {
    let tyranids: Force = Force {
        blurb: "The mission's own swarm.".into(),
        army: "Tyranids".into(),
        waves: LevelFile::last_stand().waves,
        ..Force::new("Tyranids", &List::built_in()[0])
    };
    [vec![tyranids], embed!["hordes/orks", "hordes/necrons"]].concat()
});

impl Force {
    pub fn ready_made() -> &'static [Self] {
        &FORCES
    }

    pub fn hordes() -> &'static [Self] {
        &HORDES
    }
}
