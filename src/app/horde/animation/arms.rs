//! The look of each model's guns and blows. A level's own weapon gets the one that its profile
//! comes nearest to.

use crate::app::art;
use crate::app::impact::{Flight, LOOKS, Look};
use crate::horde::army::{Area, Army, Catalogue, Profile, Rule, Weapon, WeaponKind};

/// The biomorphs that a model is seen to fight with, the most striking first.
const CLAWS: [(Rule, &str); 7] = [
    (Rule::BoneSabres, "bone-sabres"),
    (Rule::Bonesword, "bonesword"),
    (Rule::ToxicTouch, "toxic-touch"),
    (Rule::LashWhip, "lash-whip"),
    (Rule::TwinTalons, "twin-talons"),
    (Rule::RendingClaws, "rending-claws"),
    (Rule::ScythingTalons, "scything-talons"),
];

/// It has one of the swarm's miniatures, so its guns are grown and its blood is ichor.
pub fn is_creature(profile: &Profile) -> bool {
    let catalogue = Catalogue::built_in();
    let drawn_as = catalogue.profile_id(art::body_of(profile.art()));
    drawn_as.and_then(|id| Army::of(&catalogue[id])) == Some(Army::usual()[1])
}

pub fn gun(weapon: &Weapon, bearer: &Profile) -> Look {
    // A level may give a known name to quite another weapon.
    let suits = |look: &Look| (look.flight == Flight::Jet) == (weapon.area == Area::Template);
    let own = LOOKS.guns.find(&weapon.id).filter(suits);
    own.unwrap_or_else(|| {
        let [made, grown] = nearest_guns(weapon);
        LOOKS
            .guns
            .named(if is_creature(bearer) { grown } else { made })
    })
}

/// One that is made, and one that is grown.
fn nearest_guns(weapon: &Weapon) -> [&'static str; 2] {
    let (is_blast, pierces) = (weapon.area != Area::Single, (1..=2).contains(&weapon.ap));
    match weapon.kind {
        _ if weapon.area == Area::Template => ["heavy-flamer", "acid-spray"],
        _ if weapon.has(Rule::Psychic) && is_blast => ["warp-blast"; 2],
        _ if weapon.has(Rule::Psychic) => ["warp-lance"; 2],
        WeaponKind::Grenade if is_blast => ["frag-grenade", "spore-mine-launcher"],
        WeaponKind::Grenade => ["krak-grenade", "deathspitter"],
        WeaponKind::Bomb => ["mortar", "spore-mine-cysts"],
        _ if weapon.has(Rule::Barrage) => ["mortar", "spore-mine-launcher"],
        _ if is_blast && pierces => ["plasma", "warp-blast"],
        _ if is_blast => ["rocket", "stranglethorn-cannon"],
        _ if weapon.has(Rule::Sniper) => ["sniper-rifle", "impaler-cannon"],
        _ if weapon.has(Rule::Homing) => ["rocket", "impaler-cannon"],
        _ if pierces && weapon.strength >= 8 => ["heavy-beam", "warp-lance"],
        _ if pierces => ["plasma", "bio-electric-pulse"],
        _ if weapon.strength >= 7 => ["cannon", "impaler-cannon"],
        _ if weapon.shots >= 3 => ["machine-gun", "devourer"],
        WeaponKind::Pistol => ["slugga", "fleshborer"],
        _ if weapon.strength >= 5 => ["bolter", "deathspitter"],
        _ => ["rifle", "fleshborer"],
    }
}

pub fn blade(catalogue: &Catalogue, bearer: &Profile) -> Look {
    let held = bearer.kit.melee.map(|weapon| &catalogue[weapon]);
    let claws = CLAWS.iter().find(|(rule, _)| bearer.has(*rule));
    let name = match (held, claws) {
        (Some(weapon), _) if let Some(own) = LOOKS.blades.find(&weapon.id) => return own,
        (Some(weapon), _) => {
            let [made, grown] = nearest_blades(weapon, bearer);
            if is_creature(bearer) { grown } else { made }
        }
        (None, Some((_, claws))) => claws,
        (None, None) if bearer.is_monster() || bearer.is_walker() => "ram",
        (None, None) => "bare-hands",
    };
    LOOKS.blades.named(name)
}

fn nearest_blades(weapon: &Weapon, bearer: &Profile) -> [&'static str; 2] {
    match weapon.ap {
        _ if bearer.is_walker() => ["dreadnought-fist", "twin-talons"],
        _ if weapon.has(Rule::Unwieldy) || weapon.strength >= 8 => ["power-fist", "twin-talons"],
        _ if weapon.has(Rule::Rending) => ["rending-claws"; 2],
        1..=3 => ["power-sword", "bonesword"],
        _ => ["choppa", "scything-talons"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Level;

    #[test]
    fn every_shipped_weapon_and_claw_has_a_look_of_its_own() {
        let Ok(Level::Horde(level)) = Level::load("green-tide") else {
            panic!("Green Tide is built in");
        };
        let catalogue = &level.catalogue;
        for bearer in catalogue.profiles() {
            let guns = bearer.kit.guns.iter().map(|&gun| &catalogue[gun]);
            // A bomb that is only clamped on is never seen in flight.
            for weapon in guns.filter(|gun| gun.reach() > 0.0 || !gun.has(Rule::Clamped)) {
                let look: Look = gun(weapon, bearer);
                assert_eq!(
                    look.name.trim_start_matches("twin-"),
                    weapon
                        .id
                        .trim_start_matches("twin-")
                        .trim_start_matches("single-")
                );
            }
            if let Some(weapon) = bearer.kit.melee {
                let id = catalogue[weapon]
                    .id
                    .replace("dread-klaw", "dreadnought-fist");
                assert_eq!(blade(catalogue, bearer).name, id);
            }
        }
        for (_, claws) in CLAWS {
            let mut profiles = catalogue.profiles().iter();
            assert!(profiles.any(|bearer| blade(catalogue, bearer).name == claws));
        }
    }

    #[test]
    fn a_new_weapon_looks_like_its_profile_and_its_bearer() {
        let catalogue = Catalogue::built_in();
        let bearers =
            ["tactical", "warrior"].map(|id| &catalogue[catalogue.profile_id(id).unwrap()]);
        for (fields, wanted) in [
            (
                r#"id: "x", kind: Heavy, s: 9, ap: 2"#,
                ["heavy-beam", "warp-lance"],
            ),
            (
                r#"id: "x", kind: Heavy, s: 4, shots: 4"#,
                ["machine-gun", "devourer"],
            ),
            (
                r#"id: "xwing", kind: Assault, s: 3"#,
                ["rifle", "fleshborer"],
            ),
            (
                r#"id: "bolter", kind: Assault, area: Template"#,
                ["heavy-flamer", "acid-spray"],
            ),
        ] {
            let weapon: Weapon = ron::from_str(&format!(r#"(name: "New", {fields})"#)).unwrap();
            assert_eq!(bearers.map(|bearer| gun(&weapon, bearer).name), wanted);
        }
        // The shipped profiles reach most of the choices, and each choice must exist.
        for weapon in catalogue.weapons() {
            assert!(
                nearest_guns(weapon)
                    .iter()
                    .all(|name| LOOKS.guns.find(name).is_some())
            );
            let blades = nearest_blades(weapon, bearers[0]);
            assert!(blades.iter().all(|name| LOOKS.blades.find(name).is_some()));
        }
    }
}
