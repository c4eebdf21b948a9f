//! Articles on the dogfight's ships, pilots, upgrades and damage cards, made from the cards.

use super::article::{Article, Block};
use crate::app::dogfight::look::{art, bomb_art};
use crate::dogfight::cards::{
    Card, ConditionCard, DamageCard, DamageTrait, Faction, PilotCard, ShipCard, Slot, SpecialArc,
    Stats, UpgradeCard,
};
use crate::dogfight::geometry::{FiringArc, Size};

pub fn articles() -> impl Iterator<Item = Article> {
    let mut upgrades: Vec<UpgradeCard> = UpgradeCard::all().collect();
    upgrades.sort_by_key(|card| (card.slot, &card.get().name));
    (ShipCard::all().map(ship))
        .chain(PilotCard::all().map(pilot))
        .chain(upgrades.into_iter().map(upgrade))
        .chain(DamageCard::all().map(damage))
        .chain(ConditionCard::all().map(condition))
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
        _ if ship.special == Some(SpecialArc::Mobile) => "into its front or mobile [arc]",
        _ if ship.special == Some(SpecialArc::Bullseye) => {
            "into its front [arc], which has a bullseye"
        }
        _ if ship.special == Some(SpecialArc::Tubes) => {
            "into its front [arc], and its torpedoes astern too"
        }
        _ if ship.arcs.contains(&FiringArc::Wide) => "anywhere ahead of its middle: see [arc]",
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
            Card::Pilot(pilot).title(),
            format!("Skill {}, {} points", pilot.skill, pilot.points),
        )
    });
    let body = [
        Block::Figures(figures(ship.stats).into()),
        Block::Text(format!(
            "A {size} {} ship of wave {} that fires {arcs}. Its actions: {}.",
            Vec::from_iter(
                Faction::ALL
                    .into_iter()
                    .filter(|&faction| ship.serves(faction))
                    .map(Faction::name)
            )
            .join(" and "),
            ship.wave,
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
    Article::new(
        "Pilots",
        &Card::Pilot(pilot).title(),
        &art(pilot.ship),
        body,
    )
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
    notes.extend(card.only.iter().map(|only| format!("For {}.", only.text())));
    notes.extend(card.unique.then(|| "It is [unique].".to_owned()));
    let art = match card.slot {
        Slot::Torpedo | Slot::Missile => "effects/torpedo",
        Slot::Turret | Slot::Cannon => "effects/muzzle-flash",
        _ if let Some(kind) = Card::Upgrade(card).bomb() => bomb_art(kind),
        _ => "",
    };
    let body = [
        Block::Figures(figures),
        Block::Quote(card.text.clone()),
        Block::Text(notes.join(" ")),
    ];
    Article::new("Upgrades", &Card::Upgrade(card).title(), art, body)
}

fn condition(card: ConditionCard) -> Article {
    let body = [
        Block::Quote(card.text.clone()),
        Block::Text("A [condition] that another card gives.".into()),
    ];
    Article::new(
        "Conditions",
        &Card::Condition(card).title(),
        "tokens/condition",
        body,
    )
}

fn damage(card: DamageCard) -> Article {
    let kind = match card.kind {
        DamageTrait::Ship => "Ship",
        DamageTrait::Pilot => "Pilot",
    };
    let body = [
        Block::Figures(vec![
            ("Kind", kind.into()),
            ("First deck", card.copies.to_string()),
            ("Second deck", card.copies2.to_string()),
        ]),
        Block::Quote(card.text.clone()),
        Block::Text("It acts only while it is face up: see [damage].".into()),
    ];
    Article::new(
        "Damage cards",
        &Card::Damage(card).title(),
        "tokens/crit",
        body,
    )
}
