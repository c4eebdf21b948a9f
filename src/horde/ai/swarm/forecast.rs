//! What a unit would do if its turn began now, by the code that will decide it.

use super::plan::Scene;
use super::target::Hunter;
use super::{flyer, lanes, leaper, orders, spawner};
use crate::horde::army::Role;
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::assault::CHARGE_RANGE;
use crate::horde::rules::movement::{self, FAST_MOVE, GLIDE};
use crate::horde::state::{Battle, MoveKind, OrderRule};
use crate::horde::terrain::Spot;

/// Whether a brood's script lets it charge at all.
pub fn is_charger(battle: &Battle, unit: UnitId) -> bool {
    match battle[battle[unit].profile].role {
        _ if battle.is_fixed(unit) => false,
        Role::Mine => false,
        // A character may outlive the shooters that he led.
        Role::Shooter => {
            battle[unit].is_alive()
                && super::role_of(battle, unit) != Role::Shooter
                && !battle[unit].falling_back
        }
        Role::Spawner => battle[unit].spent,
        Role::Rusher | Role::Flyer | Role::Infiltrator => !battle[unit].falling_back,
    }
}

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

/// `unit` must be an attacking unit on the board.
pub fn forecast(battle: &Battle, unit: UnitId) -> Forecast {
    let hindrances = [
        (
            battle.is_mine(unit),
            "Drifting where the dice take it, until it bursts.",
        ),
        (battle[unit].locked, "Locked in a fight, and staying in it."),
        (
            battle[unit].falling_back,
            "Fleeing for the nearest edge, unless it regroups.",
        ),
        (
            battle.lasts(battle[unit].gone_to_ground),
            "Pinned down, and unable to move.",
        ),
        (battle.is_fixed(unit), "Fixed where it stands."),
    ];
    if let Some((_, why)) = hindrances.into_iter().find(|hindrance| hindrance.0) {
        return Forecast::stays(why);
    }
    let (crowd, hunter) = (&battle.crowd(), &Hunter::of(battle, unit));
    let charges = hunter
        .target(battle, crowd)
        .is_some_and(|prey| prey.by_blows)
        && !spawner::is_fertile(battle, unit);
    let ends = |strides: &[Stride]| {
        strides
            .iter()
            .map(|stride| (stride.model, stride.end()))
            .collect()
    };
    if hunter.role == Role::Flyer {
        let flight = flyer::plan(battle, crowd, hunter);
        return Forecast {
            rule: flight.rule(),
            target: flight.prey.map(|prey| prey.model),
            route: flight.route(),
            ends: ends(&flight.strides),
            charge_reach: (charges && flight.kind == MoveKind::Glide)
                .then_some(GLIDE + CHARGE_RANGE),
            why: flight.sentence(battle),
        };
    }
    let scene = Scene {
        battle,
        crowd,
        lanes: &lanes::survey(battle, crowd, |unit| Hunter::of(battle, unit)),
        unit,
        hunter,
        allowance: movement::unit_speed(battle, unit),
        is_run: false,
    };
    if let Some(leap) = leaper::plan(&scene, FAST_MOVE) {
        return Forecast {
            rule: OrderRule::Advance,
            target: Some(leap.prey.model),
            route: leap.route(),
            ends: ends(&leap.strides),
            charge_reach: charges.then_some(FAST_MOVE + CHARGE_RANGE),
            why: leap.sentence(battle),
        };
    }
    let (plan, strides) = scene.work_out(scene.plan());
    Forecast {
        rule: scene.rule(plan),
        target: plan.target,
        route: scene.route(plan),
        ends: ends(&strides),
        charge_reach: charges.then_some(scene.allowance + CHARGE_RANGE),
        why: scene.sentence(plan) + &orders::sentence(battle, unit).unwrap_or_default(),
    }
}
