//! Articles on the dogfight's ships, pilots, upgrades and damage cards, made from the cards.

use super::article::{Article, Block};
use crate::dogfight::cards::{
    DamageCard, DamageTrait, PilotCard, ShipCard, Slot, Stats, UpgradeCard,
};
use crate::dogfight::geometry::{FiringArc, Size};

pub fn articles() -> impl Iterator<Item = Article> {
    let mut upgrades: Vec<UpgradeCard> = UpgradeCard::all().collect();
    upgrades.sort_by_key(|card| (card.slot, &card.get().name));
    (ShipCard::all().map(ship))
        .chain(PilotCard::all().map(pilot))
        .chain(upgrades.into_iter().map(upgrade))
        .chain(DamageCard::all().map(damage))
}

fn art(ship: ShipCard) -> String {
    format!("dogfight/{}", ship.id)
}

fn figures(stats: Stats) -> [(&'static str, String); 4] {
    [
        ("Attack", stats.attack),
        ("Agility", stats.agility),
        ("Hull", stats.hull),
        ("Shields", stats.shields),
    ]
    .map(|(name, value)| (name, value.to_string()))
}

fn ship(ship: ShipCard) -> Article {
    let size = if ship.size == Size::Small {
        "small"
    } else {
        "large"
    };
    let arcs = match ship.arcs[..] {
        [FiringArc::Front] => "into its front [arc]",
        _ if ship.arcs.contains(&FiringArc::Rear) => "into its front or rear [arc]",
        _ => "from a [turret]",
    };
    let actions: Vec<String> = ship
        .actions
        .iter()
        .map(|action| format!("[{}]", action.name().to_lowercase()))
        .collect();
    let pilots = PilotCard::all().filter(|pilot| pilot.ship == ship);
    let pilots = pilots.map(|pilot| {
        (
            pilot.name.clone(),
            format!("Skill {}, {} points", pilot.skill, pilot.points),
        )
    });
    let body = [
        Block::Figures(figures(ship.stats).into()),
        Block::Text(format!(
            "A {size} {} ship that fires {arcs}. Its actions: {}.",
            ship.faction,
            actions.join(", ")
        )),
        Block::Dial(ship.dial.clone()),
        Block::Related("Pilots".into(), pilots.collect()),
    ];
    Article::new("Ships", &ship.name, &art(ship), body)
}

fn pilot(pilot: PilotCard) -> Article {
    let own = [
        ("Skill", pilot.skill.to_string()),
        ("Points", pilot.points.to_string()),
    ];
    let slots: Vec<String> = pilot
        .slots()
        .iter()
        .map(|slot| slot.name().to_lowercase())
        .collect();
    let who = if pilot.unique {
        "A [unique] pilot"
    } else {
        "A pilot"
    };
    let body = [
        Block::Figures(own.into_iter().chain(figures(pilot.stats())).collect()),
        Block::Quote(pilot.text.clone()),
        Block::Text(format!(
            "{who} of the [{}]. Slots: {}.",
            pilot.ship.name,
            slots.join(", ")
        )),
        Block::Dial(pilot.ship.dial.clone()),
    ];
    Article::new("Pilots", &pilot.name, &art(pilot.ship), body)
}

fn upgrade(card: UpgradeCard) -> Article {
    let mut figures = vec![
        ("Slot", card.slot.name().to_owned()),
        ("Points", card.points.to_string()),
    ];
    let mut notes = Vec::new();
    if let Some(weapon) = card.weapon() {
        let (near, far) = weapon.range;
        figures.extend([
            ("Attack", weapon.dice.to_string()),
            ("Range", format!("{near}-{far}")),
        ]);
        notes.push("A [secondary weapon].".to_owned());
    }
    notes.extend(card.only.map(|only| format!("For {}.", only.text())));
    notes.extend(card.unique.then(|| "It is [unique].".to_owned()));
    let art = match card.slot {
        Slot::Torpedo | Slot::Missile => "effects/torpedo",
        Slot::Turret | Slot::Cannon => "effects/muzzle-flash",
        Slot::Bomb if card.id.contains("mine") => "dogfight/proximity-mine",
        Slot::Bomb => "dogfight/seismic-charge",
        _ => "",
    };
    let body = [
        Block::Figures(figures),
        Block::Quote(card.text.clone()),
        Block::Text(notes.join(" ")),
    ];
    // A pilot who can also ride as crew has two cards.
    let title = if PilotCard::all().any(|pilot| pilot.name == card.name) {
        format!("{} ({})", card.name, card.slot.name().to_lowercase())
    } else {
        card.name.clone()
    };
    Article::new("Upgrades", &title, art, body)
}

fn damage(card: DamageCard) -> Article {
    let kind = match card.kind {
        DamageTrait::Ship => "Ship",
        DamageTrait::Pilot => "Pilot",
    };
    let body = [
        Block::Figures(vec![
            ("Kind", kind.into()),
            ("Copies", card.copies.to_string()),
        ]),
        Block::Quote(card.text.clone()),
        Block::Text("It acts only while it is face up: see [damage].".into()),
    ];
    Article::new("Damage cards", &card.name, "tokens/crit", body)
}
