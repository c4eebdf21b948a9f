//! What a unit would do if its turn began now, by the code that will decide it.

use super::plan::Scene;
use super::target::Hunter;
use super::{flyer, lanes, spawner};
use crate::horde::catalogue::Role;
use crate::horde::formation::Stride;
use crate::horde::terrain::Spot;
use crate::horde::{CHARGE_RANGE, GLIDE, Game, MOVE, ModelId, MoveKind, OrderRule, UnitId};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub rule: OrderRule,
    pub target: Option<ModelId>,
    /// The whole way to where it is going; it may be empty.
    pub route: Vec<Spot>,
    /// Where each model that moves would end a move with the best dice.
    pub ends: Vec<(ModelId, Spot)>,
    /// How far from its bases its move and the longest charge reach; `None` if it will not charge.
    pub charge_reach: Option<f32>,
    pub why: String,
}

impl Forecast {
    fn stays(why: &str) -> Self {
        Self {
            rule: OrderRule::Wait,
            target: None,
            route: Vec::new(),
            ends: Vec::new(),
            charge_reach: None,
            why: why.to_owned(),
        }
    }
}

/// `unit` must be a Tyranid unit on the board.
pub fn forecast(game: &Game, unit: UnitId) -> Forecast {
    let hindrances = [
        (
            game.is_mine(unit),
            "Drifting where the dice take it, until it bursts.",
        ),
        (game[unit].locked, "Locked in a fight, and staying in it."),
        (
            game[unit].falling_back,
            "Fleeing for the nearest edge, unless it regroups.",
        ),
        (
            game.lasts(game[unit].gone_to_ground),
            "Pinned down, and unable to move.",
        ),
    ];
    if let Some((_, why)) = hindrances.into_iter().find(|hindrance| hindrance.0) {
        return Forecast::stays(why);
    }
    let (crowd, hunter) = (&game.crowd(), &Hunter::of(game, unit));
    let charges = hunter.target(game, crowd).is_some_and(|prey| prey.by_blows)
        && !spawner::is_fertile(game, unit);
    let ends = |strides: &[Stride]| {
        strides
            .iter()
            .map(|stride| (stride.model, stride.end()))
            .collect()
    };
    if hunter.role == Role::Flyer {
        let flight = flyer::plan(game, crowd, hunter);
        return Forecast {
            rule: flight.rule(),
            target: flight.prey.map(|prey| prey.model),
            route: flight.route(),
            ends: ends(&flight.strides),
            charge_reach: (charges && flight.kind == MoveKind::Glide)
                .then_some(GLIDE + CHARGE_RANGE),
            why: flight.sentence(game),
        };
    }
    let scene = Scene {
        game,
        crowd,
        lanes: &lanes::survey(game, crowd),
        unit,
        hunter,
        allowance: MOVE,
        is_run: false,
    };
    let (plan, strides) = scene.work_out(scene.plan());
    Forecast {
        rule: scene.rule(plan),
        target: plan.target,
        route: scene.route(plan),
        ends: ends(&strides),
        charge_reach: charges.then_some(MOVE + CHARGE_RANGE),
        why: scene.sentence(plan),
    }
}
