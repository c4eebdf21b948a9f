//! What each beat is called, in the bottom bar and on the timeline.

use super::beats::{self, Beat, Kind};
use crate::app::play::Caption;
use crate::horde::Purpose;
use crate::horde::{Event, Fate, Game, ModelId, MoveKind, Notice, OrderRule, Phase, Side, UnitId};
use crate::mission::{Boon, OnMission, Scene};
use crate::table::Vector;

/// For a whole step: its greatest moment, or else its first beat.
pub fn of_step(game: &Game, events: &[Event]) -> Option<Caption> {
    let events = Vec::from_iter(events);
    let told = beats::all(game, &events).filter_map(|(beat, events)| {
        let caption = of_beat(game, &beat, events)?;
        // Others may move with it.
        let is_swarming = beat.kind == Kind::March
            && game.side() == Side::Attacker
            && !game.is_persons(Side::Attacker)
            && game.phase() != Phase::Assault;
        Some(match is_swarming {
            true => Caption {
                title: "The enemy moves".to_owned(),
                why: String::new(),
                ..caption
            },
            false => caption,
        })
    });
    told.min_by_key(|caption| !caption.is_dramatic)
}

pub fn of_beat(game: &Game, beat: &Beat, events: &[&Event]) -> Option<Caption> {
    let actor =
        (beat.models.first().map(|&model| game[model].unit)).or(beat.units.first().copied());
    let (mut side, mut why) = (actor.map(|unit| game[unit].side), reasons(game, events));
    let name = |model: ModelId| &game.profile(model).name;
    let title = match (beat.kind, *events.last()?) {
        (Kind::Wave, Event::Wave { round, .. }) => {
            (side, why) = (
                Some(Side::Attacker),
                "The dice pick cells of the wave table, whose worths add up to the round's number."
                    .into(),
            );
            format!("Wave {round}")
        }
        (Kind::LastStand, _) => {
            let [own, enemies] = Side::BOTH.map(|side| game.models_of(side).count());
            format!("The last stand: {own} against {enemies}")
        }
        (Kind::Duel, _) => format!(
            "A duel: {} against {}",
            name(beat.models[0]),
            name(beat.models[1])
        ),
        (Kind::Fall, &Event::Casualty { model, fate, by }) => {
            let end = match fate {
                Fate::Wrecked => "is wrecked",
                Fate::Exploded => "explodes",
                Fate::SweptAway | Fate::Trapped | Fate::Crushed => "is run down",
                _ => "falls",
            };
            let by = by.filter(|&by| game.has_unit(by) && fate != Fate::Exploded);
            let by = by.map_or_else(String::new, |by| format!(" to {}", game[by].name));
            let by = if end == "falls" {
                by
            } else {
                by.replacen(" to ", " by ", 1)
            };
            match &game[game[model].unit] {
                unit if beats::is_great(game.profile(model))
                    || game[unit.profile].name == unit.name =>
                {
                    format!("The {} {end}{by}", name(model))
                }
                unit => format!("{}: the last {end}{by}", unit.name),
            }
        }
        (Kind::March, _) => march(game, &beat.units, events),
        (Kind::Fight, _) => {
            let [own, enemies] = Side::BOTH.map(|side| {
                let units = beat.units.iter().filter(|&&unit| game[unit].side == side);
                listed(Vec::from_iter(units.map(|&unit| game[unit].name.clone())))
            });
            side = Some(game.side());
            match own.is_empty() || enemies.is_empty() {
                true => format!("Close combat: {own}{enemies}"),
                false => format!("Close combat: {enemies} against {own}"),
            }
        }
        (Kind::Other, _) => return None,
        _ => events.iter().find_map(|event| deed(game, event))?,
    };
    Some(Caption {
        title,
        why,
        colour: super::tone(side?).colour(),
        is_dramatic: beat.kind.is_dramatic(),
    })
}

/// Units by name, or by their number if they are too many to read.
pub fn listed(names: Vec<String>) -> String {
    match names.len() {
        ..=2 => names.join(" and "),
        count => format!("{count} units"),
    }
}

/// A unit's name and a verb that agrees with it, such as "Termagants fire".
fn does(game: &Game, unit: UnitId, verb: &str) -> String {
    let unit = &game[unit];
    // A second brood of a kind is numbered, as "Termagants 2".
    let kind = unit.name.trim_end_matches(|c: char| c.is_ascii_digit());
    let kind = kind.trim_end();
    let is_plural = kind.ends_with(['s', 'z']) && kind != game[unit.profile].name;
    let (verb, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    format!(
        "{} {verb}{}{rest}",
        unit.name,
        if is_plural { "" } else { "s" }
    )
}

fn deed(game: &Game, event: &Event) -> Option<String> {
    let upon = |unit: UnitId, verb: &str, target: UnitId| {
        format!("{} {}", does(game, unit, verb), game[target].name)
    };
    Some(match *event {
        Event::Fired {
            unit,
            target,
            overwatch: true,
            ..
        } => upon(unit, "fire overwatch at", target),
        Event::Fired { unit, target, .. } => upon(unit, "fire at", target),
        Event::Cast {
            model,
            power,
            target,
        } => upon(
            game[model].unit,
            &format!("cast {} on", power.name()),
            target,
        ),
        Event::Blast { aimed, .. } if is_a_barrage(game, aimed) => "The barrage falls".to_owned(),
        Event::Blast { unit, .. } => format!("{}: a blast", game[unit].name),
        Event::Notice {
            unit,
            notice: Notice::DeclaredCharge { target, .. },
        } => upon(unit, "charge", target),
        Event::Notice {
            unit,
            notice: Notice::ChargeFailed { .. },
        } => does(game, unit, "fall short in the charge"),
        Event::Notice {
            unit,
            notice: Notice::TankShock,
        } => does(game, unit, "make a tank shock"),
        Event::Notice {
            unit,
            notice: Notice::BailsOut,
        } => does(game, unit, "bail out"),
        Event::Notice {
            unit,
            notice: Notice::Built { .. },
        } => does(game, unit, "gain a base"),
        Event::Roll(ref roll) if roll.purpose == Purpose::Reanimation => {
            does(game, roll.unit?, "get up")
        }
        Event::Moved {
            unit,
            kind: MoveKind::Run,
            ..
        } if game.has_hull(unit) => does(game, unit, "drive flat out"),
        Event::Moved { unit, kind, .. } => does(game, unit, way_of_moving(kind)),
        _ => return None,
    })
}

fn is_a_barrage(game: &Game, aimed: Vector) -> bool {
    let is_it = |scene: Scene| {
        scene
            .progress
            .news()
            .any(|it| it.boon(scene.mission) == Some((&Boon::Barrage, aimed)))
    };
    game.scene().is_some_and(is_it)
}

fn way_of_moving(kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::Enter => "arrive",
        MoveKind::Place => "appear",
        MoveKind::Move => "move",
        MoveKind::Run => "run",
        MoveKind::Charge => "charge home",
        MoveKind::PileIn => "pile in",
        MoveKind::Consolidate => "consolidate",
        MoveKind::FallBack => "fall back",
        MoveKind::Regroup => "regroup",
        MoveKind::HitAndRun => "break off",
        MoveKind::Swoop => "swoop",
        MoveKind::Glide => "glide",
        MoveKind::Drift => "drift",
        MoveKind::Jump => "jump",
        MoveKind::Disembark => "disembark",
        MoveKind::Swerve => "swerve",
    }
}

fn march(game: &Game, units: &[UnitId], events: &[&Event]) -> String {
    let has_arrived = |unit: &&UnitId| {
        (events.iter())
            .any(|event| matches!(event, Event::Arrived { unit: new, .. } if new == *unit))
    };
    let (all, new) = (units.len(), units.iter().filter(has_arrived).count());
    match game[units[0]].side {
        Side::Defender if game.phase() == Phase::Deployment => "The defenders deploy".to_owned(),
        _ if all == 1 => events
            .iter()
            .find_map(|event| deed(game, event))
            .unwrap_or_default(),
        Side::Defender => format!("{all} units move"),
        _ if game.is_persons(Side::Attacker) => {
            format!("{all} units {}", if new == all { "arrive" } else { "move" })
        }
        _ if new == all => format!("{all} enemy units arrive"),
        _ if new > 0 => format!("{all} enemy units advance, {new} of them new"),
        _ if game.phase() == Phase::Shooting => format!("{all} enemy units run"),
        _ => format!("{all} enemy units advance"),
    }
}

/// A few words to stand beside a brood that acts on this rule of the script.
pub fn intent(game: &Game, unit: UnitId, rule: OrderRule) -> Option<String> {
    let verb = match rule {
        OrderRule::Advance => "advance",
        OrderRule::SeekCover => "seek cover",
        OrderRule::Run => "run",
        OrderRule::HoldToShoot => "stand to shoot",
        OrderRule::Lurk => "lurk",
        OrderRule::Spawn => "spawn",
        OrderRule::Swoop => "swoop",
        OrderRule::Glide => "glide",
        OrderRule::Ambush => "spring an ambush",
        OrderRule::Enter => "arrive",
        OrderRule::Charge
        | OrderRule::Shoot
        | OrderRule::Consolidate
        | OrderRule::Cast
        | OrderRule::Wait => return None,
    };
    Some(does(game, unit, verb))
}

/// Why the computer did it: each brood's last reason, or a stand-in's remark.
fn reasons(game: &Game, events: &[&Event]) -> String {
    let mut given: Vec<(Option<UnitId>, &str)> = Vec::new();
    for event in events {
        match event {
            Event::Order { unit, why, .. } => {
                given.retain(|(earlier, _)| *earlier != Some(*unit));
                given.push((Some(*unit), why));
            }
            Event::Remark(remark) => given.push((None, remark)),
            _ => {}
        }
    }
    let told = given
        .iter()
        .map(|&(unit, why)| match unit.filter(|_| given.len() > 1) {
            Some(unit) => format!("{}: {why}", game[unit].name),
            None => why.to_owned(),
        });
    Vec::from_iter(told).join("   ")
}
