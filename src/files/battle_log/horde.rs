//! A horde game's lines of the battle log.

use serde::Serialize;

use crate::horde::formation::Stride;
use crate::horde::rules::movement::FAST_MOVE;
use crate::horde::rules::stalemate;
use crate::horde::terrain::{FLOOR_HEIGHT, Spot};
use crate::horde::{
    Ending, Event, Fate, Figure, Game, MOVE, ModelId, MoveKind, OrderRule, Phase, Purpose, Side,
    UnitId, WavePick,
};
use crate::mission::News;
use crate::table::Rules;

#[derive(Serialize)]
struct Position(f32, f32, Floors);

/// A height in floors: a whole number, except on a hill.
#[derive(Serialize)]
#[serde(untagged)]
enum Floors {
    Whole(u8),
    Part(f64),
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Entry<'a> {
    Start {
        mode: &'a str,
        level: &'a str,
        seed: u64,
        board: [f32; 2],
        impassable: Vec<Vec<[f32; 2]>>,
        marines: &'a str,
        swarm: &'a str,
        #[serde(skip_serializing_if = "str::is_empty")]
        force: &'a str,
        #[serde(skip_serializing_if = "str::is_empty")]
        horde: &'a str,
    },
    Wave {
        picks: &'a [WavePick],
    },
    Order {
        unit: UnitId,
        rule: OrderRule,
        target: Option<ModelId>,
        why: &'a str,
    },
    Move {
        model: ModelId,
        kind: MoveKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        allowance: Option<f32>,
        path: Vec<Position>,
    },
    Roll {
        #[serde(rename = "for")]
        purpose: Purpose,
        unit: Option<UnitId>,
        dice: &'a [u8],
        #[serde(skip_serializing_if = "Option::is_none")]
        needs: Option<u8>,
        reroll: bool,
    },
    Casualty {
        model: ModelId,
        by: Option<UnitId>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        extracted: bool,
    },
    Embark {
        model: ModelId,
        transport: UnitId,
    },
    Board {
        side: &'a str,
        phase: Phase,
        models: Vec<Standing<'a>>,
    },
    Remark {
        text: &'a str,
    },
    Mission {
        news: News,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    End {
        rounds_survived: u32,
        reason: Ending,
        #[serde(skip_serializing_if = "Option::is_none")]
        why: Option<&'a str>,
        kills: u32,
    },
}

#[derive(Serialize)]
struct Standing<'a> {
    id: ModelId,
    unit: UnitId,
    side: &'a str,
    profile: &'a str,
    at: Position,
    base: f32,
    wounds: u8,
    locked: bool,
    flies: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fast: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    hull: Option<(f32, f32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<f32>,
}

pub fn start(game: &Game, out: &mut Vec<u8>) {
    let outlines = game.terrain().impassable().map(|feature| {
        feature
            .outline
            .iter()
            .map(|corner| corner.to_array())
            .collect()
    });
    let entry = Entry::Start {
        mode: "horde",
        level: &game.level().id,
        seed: game.setup().seed,
        board: game.terrain().size().to_array(),
        impassable: outlines.collect(),
        marines: game.setup().defender.name(),
        swarm: game.setup().attacker.name(),
        force: &game.level().file.force_name,
        horde: &game.level().file.horde_name,
    };
    write(&Line { entry, round: None }, out);
}

/// `game` is as the event's command left it.
pub fn lines(game: &Game, event: &Event, out: &mut Vec<u8>) {
    let round = Some(game.round()).filter(|_| !matches!(event, Event::Ended(_)));
    let mut put = |entry| write(&Line { entry, round }, out);
    match *event {
        Event::Wave { ref picks, .. } => put(Entry::Wave { picks }),
        Event::Order {
            unit,
            rule,
            target,
            ref why,
            ..
        } => put(Entry::Order {
            unit,
            rule,
            target,
            why,
        }),

        Event::Embarked {
            transport,
            ref models,
            ..
        } => models
            .iter()
            .for_each(|&model| put(Entry::Embark { model, transport })),
        Event::Moved {
            kind,
            allowance,
            ref strides,
            ..
        } => {
            let swoops = kind == MoveKind::Enter && allowance > MOVE;
            // The log has no kind for a jump, and its moves are 12" at most.
            let kind: MoveKind = match kind {
                MoveKind::Jump if allowance > FAST_MOVE => MoveKind::Run,
                MoveKind::Jump => MoveKind::Move,
                kind => kind,
            };
            let allowance = Some(allowance).filter(|_| kind != MoveKind::Place);
            for stride in strides {
                put(Entry::Move {
                    model: stride.model,
                    kind,
                    allowance,
                    path: path(game, stride, swoops),
                });
            }
        }
        Event::Roll(ref roll) => put(Entry::Roll {
            purpose: roll.purpose,
            unit: roll.unit,
            dice: &roll.dice,
            needs: roll.goal.needs(),
            reroll: roll.again.is_some(),
        }),
        Event::Casualty { model, by, fate } => put(Entry::Casualty {
            model,
            by,
            extracted: fate == Fate::Extracted,
        }),
        Event::Mission(news) => put(Entry::Mission {
            news,
            text: game.scene().and_then(|scene| scene.words(news)),
        }),
        Event::PhaseEnded {
            side,
            phase,
            ref models,
            ..
        } => put(Entry::Board {
            side: side_id(side),
            phase,
            models: models.iter().map(|figure| standing(game, figure)).collect(),
        }),
        Event::Remark(ref text) => put(Entry::Remark { text }),
        Event::Ended(outcome) => put(Entry::End {
            rounds_survived: outcome.rounds_survived,
            reason: outcome.reason,
            why: (outcome.reason == Ending::Stalemate)
                .then(|| stalemate::cause(game))
                .flatten(),
            kills: outcome.kills,
        }),
        _ => {}
    }
}

fn standing<'a>(game: &'a Game, figure: &Figure) -> Standing<'a> {
    let profile = &game[figure.profile];
    Standing {
        id: figure.id,
        unit: figure.unit,
        side: side_id(figure.side),
        profile: &profile.id,
        at: position(game, figure.spot),
        base: 2.0 * profile.radius(),
        wounds: figure.wounds,
        locked: figure.locked,
        flies: profile.flies() || profile.leaps(),
        fast: profile.is_fast(),
        hull: profile.has_hull().then_some(profile.hull),
        facing: profile.has_hull().then_some(figure.facing),
    }
}

fn side_id(side: Side) -> &'static str {
    ["marines", "tyranids"][side as usize]
}

/// A flyer comes on level with where it ends, since it climbs nothing.
fn path(game: &Game, stride: &Stride, swoops: bool) -> Vec<Position> {
    let level = |spot: Spot| if swoops { stride.end() } else { spot };
    let each = stride.path.iter();
    each.map(|&spot| Position(spot.at.x, spot.at.y, position(game, level(spot)).2))
        .collect()
}

fn position(game: &Game, spot: Spot) -> Position {
    let floors = game.terrain().elevation(spot) / FLOOR_HEIGHT;
    let is_whole = floors.fract() == 0.0;
    Position(
        spot.at.x,
        spot.at.y,
        if is_whole {
            Floors::Whole(floors as u8)
        } else {
            // In binary fractions, so that two floors on one hill are exactly 1 apart.
            Floors::Part((f64::from(floors) * 1024.0).round() / 1024.0)
        },
    )
}

fn write(line: &Line, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, line).expect("a line of numbers and text serialises");
    out.push(b'\n');
}
