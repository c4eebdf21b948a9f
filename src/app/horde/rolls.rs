//! A roll in words, for the dice tray and the log, which draw its faces beside them.

use crate::app::widgets::Face;
use crate::horde::army::{ProfileId, Rule, WeaponId};
use crate::horde::{Game, Goal, ModelId, Purpose, Reroll, Roll};

/// What was rolled for, and the number needed.
pub fn name(roll: &Roll) -> String {
    let name = match roll.again {
        Some(Reroll::NoSuchPlace) => "Re-roll".to_owned(),
        Some(cause) => format!("Re-roll ({})", cause.name()),
        None => roll.purpose.name().to_owned(),
    };
    match roll.goal {
        Goal::Arrow(_) if roll.purpose == Purpose::Barrage => format!("{name}, beside the first"),
        Goal::Arrow(_) => "Scatter die".to_owned(),
        _ if picks_a_place(roll) => name,
        Goal::AtLeast(needs) => format!("{name}, {needs}+"),
        Goal::AtMost(needs) | Goal::TotalAtMost(needs) => format!("{name}, {needs} or less"),
        Goal::Gives(_) => name,
    }
}

/// The same where room is short.
pub fn short_name(roll: &Roll) -> String {
    match (roll.again, roll.goal, roll.purpose) {
        (Some(_), Goal::AtLeast(needs), _) => format!("Re-roll, {needs}+"),
        (None, Goal::AtLeast(needs), Purpose::Invulnerable) => format!("Invuln., {needs}+"),
        _ => name(roll).replace(" save", ""),
    }
}

pub fn passed(roll: &Roll) -> usize {
    let passes = |face: &&u8| roll.passes(**face) == Some(true);
    roll.dice.iter().filter(passes).count()
}

pub fn result(game: &Game, roll: &Roll) -> String {
    let passed = passed(roll);
    match (roll.goal, roll.purpose) {
        (Goal::Arrow(None), Purpose::Barrage) => "inward".to_owned(),
        (Goal::Arrow(None), _) => "a hit".to_owned(),
        (Goal::Arrow(Some(_)), _) => "an arrow".to_owned(),
        (Goal::Gives(row), Purpose::Row) => {
            match game.level().waves.iter().all(|rows| rows.len() == 3) {
                true => format!("cell {row} (D3)"),
                false => format!("cell {row}"),
            }
        }
        (
            Goal::Gives(number),
            Purpose::Hits | Purpose::Shots | Purpose::Blasts | Purpose::Rending,
        ) if roll.dice.len() == 1 => {
            format!("{number} (D3)")
        }
        (Goal::AtMost(_), _) if picks_a_place(roll) => "too high, roll again".to_owned(),
        (Goal::AtLeast(_) | Goal::AtMost(_), _) => format!("{passed} of {}", roll.dice.len()),
        (Goal::TotalAtMost(_), _) => if passed > 0 { "passed" } else { "failed" }.to_owned(),
        (Goal::Gives(number), Purpose::Edge) => {
            let edge = game
                .level()
                .edges
                .get(usize::from(number).saturating_sub(1));
            edge.map_or("again", |edge| edge.name()).to_owned()
        }
        (
            Goal::Gives(inches),
            Purpose::Terrain
            | Purpose::Run
            | Purpose::Charge
            | Purpose::FallBack
            | Purpose::Packs
            | Purpose::Swerve
            | Purpose::Scream
            | Purpose::Consolidate,
        ) => format!("{inches}\""),
        (Goal::Gives(inches), Purpose::Scatter) if inches < roll.dice.iter().sum() => {
            format!("{inches}\" after BS")
        }
        (Goal::Gives(inches), Purpose::Scatter) => format!("{inches}\" in full"),
        (Goal::Gives(number), Purpose::Damage) if roll.dice != [number] => {
            format!("{number} with AP")
        }
        (Goal::Gives(number), _) => number.to_string(),
    }
}

/// A die that picks a column, row or edge is rolled again if there is no such one.
pub fn picks_a_place(roll: &Roll) -> bool {
    matches!(roll.purpose, Purpose::Worth | Purpose::Row | Purpose::Edge)
}

pub fn sentence(game: &Game, roll: &Roll) -> String {
    // In a fight several units make these. The other rolls follow a line that names who makes them.
    let stands_alone = matches!(
        roll.purpose,
        Purpose::Morale
            | Purpose::Pinning
            | Purpose::Scream
            | Purpose::Sweep
            | Purpose::Consolidate
            | Purpose::Miasma
            | Purpose::Fear
    );
    let roller = if stands_alone {
        roller(game, roll)
    } else {
        String::new()
    };
    format!("{roller}{}: {}", name(roll), result(game, roll))
}

/// Who rolls, to go before the roll's name.
pub fn roller(game: &Game, roll: &Roll) -> String {
    let unit = roll
        .unit
        .filter(|&unit| roll.again.is_none() && game.has_unit(unit));
    unit.map_or_else(String::new, |unit| format!("{}. ", game[unit].name))
}

pub fn faces(roll: &Roll) -> Vec<Face> {
    let shown = |&face: &u8| match roll.goal {
        Goal::Arrow(degrees) => Face::Scatter(degrees),
        _ => Face::Pips(face, roll.passes(face).unwrap_or(true)),
    };
    roll.dice.iter().map(shown).collect()
}

/// These are rolled one wound at a time, and read best as one row.
pub fn is_rolled_singly(purpose: Purpose) -> bool {
    use Purpose::{Bonesword, Cover, FeelNoPain, Invulnerable, LookOutSir, Save};
    matches!(
        purpose,
        Save | Cover | Invulnerable | FeelNoPain | LookOutSir | Bonesword
    )
}

/// These are a weapon's dice, and the rest are a unit's.
pub fn is_of_a_weapon(purpose: Purpose) -> bool {
    use Purpose::{
        Barrage, Blasts, Damage, Hit, Hits, Penetration, Psychic, Rending, Scatter, Wound,
    };
    matches!(
        purpose,
        Hit | Hits | Blasts | Scatter | Barrage | Wound | Penetration | Rending | Damage | Psychic
    )
}

/// The models that fire or strike along these lines.
pub fn actors(lines: &[(ModelId, ModelId)]) -> Vec<ModelId> {
    let mut models = Vec::from_iter(lines.iter().map(|line| line.0));
    models.sort_unstable();
    models.dedup();
    models
}

/// Such as "Tactical Marines · Bolter".
pub fn armed(game: &Game, models: &[ModelId], weapon: &str) -> String {
    format!("{} · {weapon}", kinds(game, models))
}

/// Such as "Tactical Marines, Sergeant".
pub fn kinds(game: &Game, models: &[ModelId]) -> String {
    let mut profiles = Vec::from_iter(models.iter().map(|&model| game[model].profile));
    profiles.sort_unstable();
    let kinds = profiles.chunk_by(|a, b| a == b);
    let names = Vec::from_iter(kinds.map(|alike| game[alike[0]].name_for(alike.len())));
    names.join(", ")
}

/// The swarm's weapons are special rules. `None` for a plain close combat weapon.
pub fn melee_weapon(game: &Game, profile: ProfileId, chosen: Option<WeaponId>) -> Option<&str> {
    const GROWN: [Rule; 7] = [
        Rule::BoneSabres,
        Rule::Bonesword,
        Rule::RendingClaws,
        Rule::TwinTalons,
        Rule::ScythingTalons,
        Rule::ToxicTouch,
        Rule::LashWhip,
    ];
    let kit = &game[profile].kit;
    let carried = chosen.or(kit.melee).map(|weapon| &game[weapon].name[..]);
    carried.or(kit.rules.first_of(&GROWN).map(Rule::name))
}
