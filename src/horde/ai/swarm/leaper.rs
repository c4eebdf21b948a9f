//! Units that jump: straight over everything, unless a walk will do.

use super::plan::Scene;
use super::shooter;
use super::target::Prey;
use super::why::{self, Reasons, order};
use crate::horde::ai::jumps;
use crate::horde::army::WeaponId;
use crate::horde::formation::{COHERENCY, Stride};
use crate::horde::rules::movement;
use crate::horde::state::{Battle, Command, Move, MoveKind, OrderRule};
use crate::horde::terrain::Spot;
use crate::table::Vector;

/// The step at which a shooter tries its way for a place to fire from.
const STEP: f32 = 2.0;

pub struct Leap {
    pub prey: Prey,
    pub strides: Vec<Stride>,
}

/// `None` if the unit cannot jump, would rather walk or stay, or has nowhere to land.
pub fn plan(scene: &Scene, allowance: f32) -> Option<Leap> {
    let (battle, unit) = (scene.battle, scene.unit);
    if !movement::can_leap(battle, unit) || scene.hunter.brief.post.is_some() {
        return None;
    }
    let prey: Prey = scene.hunter.target(battle, scene.crowd)?;
    let short: f32 = match prey.by_gun.filter(|_| !prey.by_blows) {
        Some(gun) => firing_distance(battle, &prey, gun, allowance)?,
        None if jumps::keeps_packs(battle, unit, &battle[prey.model]) => return None,
        None => jumps::CLOSEST,
    };
    let strides: Vec<Stride> = jumps::toward(
        battle,
        scene.crowd,
        unit,
        &battle[prey.model],
        short,
        allowance,
    );
    (!strides.is_empty()).then_some(Leap { prey, strides })
}

/// How far from its prey a shooter lands: a rank beyond the first place that gives it a shot.
/// `None` if its front has one already, or none is to be had on its straight way.
fn firing_distance(battle: &Battle, prey: &Prey, gun: WeaponId, allowance: f32) -> Option<f32> {
    let way: Vector = (battle[prey.model].spot.at - prey.lead.spot.at).normalize_or(Vector::Y);
    let has_shot = |&inches: &f32| {
        let spot: Spot = Spot::ground(prey.lead.spot.at + way * inches);
        shooter::reaches(battle, &prey.lead.moved_to(spot), gun, prey.unit)
    };
    let steps = (0_u8..).map(|step| STEP * f32::from(step));
    let first: f32 = steps
        .take_while(|&inches| inches < prey.distance)
        .find(has_shot)?;
    (first > 0.0).then(|| (prey.distance - first.min(allowance) - COHERENCY).max(jumps::CLOSEST))
}

impl Leap {
    pub fn route(&self) -> Vec<Spot> {
        self.strides[0].path.to_vec()
    }

    pub fn sentence(&self, battle: &Battle) -> String {
        let prey: String = why::squad(battle, self.prey.model);
        match self.prey.by_blows {
            true => format!(
                "Jumping straight at {prey}: they are too far for a walk and a short charge."
            ),
            false => format!("Jumping toward {prey}, until its guns reach most of them."),
        }
    }

    /// `kind` is a jump, or a jetbike's boost.
    pub fn make(self, scene: &Scene, kind: MoveKind, reasons: &mut Reasons) -> Command {
        let (battle, unit) = (scene.battle, scene.unit);
        if kind == MoveKind::Jump && movement::must_fire_packs(battle, unit) {
            return Command::FirePacks { unit };
        }
        let rule: OrderRule = if kind == MoveKind::Run {
            OrderRule::Run
        } else {
            OrderRule::Advance
        };
        order(reasons, unit, rule, Some(self.prey.model), || {
            (self.sentence(battle), self.route())
        });
        Command::Move(Move {
            unit,
            kind,
            strides: self.strides,
            bombs: None,
        })
    }
}
