//! Ids that older versions of XWS, or other programs, write in place of today's.

use crate::dogfight::cards::Slot;
use crate::table::plain_id;

const SLOTS: &[(&str, &str)] = &[
    ("astromech", "amd"),
    ("astromechdroid", "amd"),
    ("bombmine", "bomb"),
    ("bombs", "bomb"),
    ("droid", "amd"),
    ("elite", "ept"),
    ("elitepilottalent", "ept"),
    ("elitepilottalents", "ept"),
    ("missiles", "missile"),
    ("modification", "mod"),
    ("salvagedastromech", "samd"),
    ("salvagedastromechs", "samd"),
    ("systemupgrade", "system"),
    ("titles", "title"),
    ("torpedoes", "torpedo"),
    ("turrets", "turret"),
    ("turretweapon", "turret"),
];

const CARDS: &[(&str, &str)] = &[
    ("adaptativeailerons", "adaptiveailerons"),
    ("advancedhomingmissiles", "advhomingmissiles"),
    ("advancedprotontorpedoes", "advprotontorpedoes"),
    ("advancedtargetingcomputer", "advtargetingcomputer"),
    ("blackeightsquadronpilot", "blackeightsqpilot"),
    ("cavernangelzealot", "cavernangelszealot"),
    ("chewbacca2", "chewbacca-swx57"),
    ("chopper", "chopper-swx72"),
    ("ghost2", "ghost-swx72"),
    ("greysquadronpilot", "graysquadronpilot"),
    ("hansolo2", "hansolo-swx57"),
    ("m3ascykinterceptor", "m3ainterceptor"),
    ("maareksteleswx52", "maarekstele"),
    ("milleniumfalcon", "millenniumfalcon"),
    ("milleniumfalcon2", "millenniumfalcon-swx57"),
    ("nashtahpup", "nashtahpuppilot"),
    ("pivotwingattack", "pivotwing"),
    ("pivotwinglanding", "pivotwing"),
    ("poedameron2", "poedameron-swx57"),
    ("protonbomb", "protonbombs"),
    ("r2d2", "r2d2-swx22"),
    ("sabinestiefighter", "tiefighter"),
    ("sabinewrenswx56", "sabinewren"),
    ("sabinewrenswx59", "sabinewren"),
    ("sabinewrentf", "sabinewren"),
    ("senthictwotubes", "benthictwotubes"),
    ("servomotosfoils", "servomotorsfoils"),
    ("specialforcestie", "tiesffighter"),
    ("tetrancowell", "tetrancowall"),
    ("tieadv", "tieadvanced"),
    ("tieadvancedprototype", "tieadvprototype"),
    ("wullfwarro", "wullffwarro"),
    ("yt2400freighter", "yt2400"),
];

fn look_up(table: &[(&str, &'static str)], plain: &str) -> Option<&'static str> {
    table
        .iter()
        .find(|(alias, _)| *alias == plain)
        .map(|(_, id)| *id)
}

/// The id of a ship, a pilot or an upgrade that a plain id may stand for.
pub fn canonical(plain: &str) -> Option<&'static str> {
    look_up(CARDS, plain)
}

pub fn slot_of(key: &str) -> Option<Slot> {
    let plain = plain_id(key);
    let id = look_up(SLOTS, &plain).unwrap_or(&plain);
    Slot::ALL.into_iter().find(|slot| slot.id() == id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::cards::{Card, ShipCard};

    #[test]
    fn every_alias_leads_to_something() {
        for (alias, id) in CARDS {
            assert!(
                Card::all().any(|card| card.id() == *id)
                    || ShipCard::all().any(|ship| ship.id == *id),
                "{alias}"
            );
        }
        assert!(SLOTS.iter().all(|(alias, _)| slot_of(alias).is_some()));
    }
}
