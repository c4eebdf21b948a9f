//! The cover that a model has from the ground that it stands on. A vehicle has none.

use crate::horde::army::Profile;
use crate::horde::terrain::{Feature, Spot, Terrain};

/// Each piece underfoot that gives a save, after that save.
pub fn ground_cover<'a>(
    terrain: &'a Terrain,
    spot: Spot,
    profile: &Profile,
) -> impl Iterator<Item = (u8, &'a Feature)> + use<'a> {
    let ground = (!profile.is_vehicle()).then(|| terrain.underfoot(spot));
    (ground.into_iter().flatten()).filter_map(|feature| Some((feature.save_inside()?, feature)))
}

/// The best of those saves.
pub fn ground_save(terrain: &Terrain, spot: Spot, profile: &Profile) -> Option<u8> {
    ground_cover(terrain, spot, profile)
        .map(|(save, _)| save)
        .min()
}
