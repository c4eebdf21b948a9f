//! Where an errand takes a unit, and the sentence for it.

use super::errands::Brood;
use super::massing;
use super::matchup::{Matchup, Prize};
use crate::horde::ai::swarm::advance::Mind;
use crate::horde::ai::swarm::plan::{Intent, Plan, Scene};
use crate::horde::ai::swarm::target::Prey;
use crate::horde::ai::swarm::{lanes, shooter, why};
use crate::horde::rules::movement::MOVE;
use crate::horde::state::{Battle, Duty, Errand, Instinct};

impl Mind for Brood {
    fn plan(&self, scene: &Scene) -> Plan {
        let battle: &Battle = scene.battle;
        let is_lurking: bool = battle[self.unit].turn.instinct == Some(Instinct::Lurk);
        let prey: Option<Prey> = self.hunter.target(battle, scene.crowd);
        let (Some(prey), Some(duty), false) = (
            prey,
            self.duty(),
            is_lurking || self.hunter.brief.post.is_some(),
        ) else {
            return scene.plan();
        };
        let intent: Intent = match duty {
            Duty::Mass | Duty::Await(_) => {
                let reach: f32 = scene.allowance + self.troop.run() * f32::from(!scene.is_run);
                massing::hiding_place(battle, scene.crowd, self, battle[prey.model].spot, reach)
                    .map_or(Intent::KeepCover, Intent::Hide)
            }
            Duty::Shoot => match prey
                .by_gun
                .and_then(|gun| shooter::intent(scene, &prey, gun))
            {
                Some(Intent::InRange) => lanes::step_aside(scene, false).unwrap_or(Intent::InRange),
                intent => intent.unwrap_or(Intent::Close),
            },
            Duty::Kill | Duty::TieUp => Intent::Pounce,
        };
        Plan {
            intent,
            target: Some(prey.model),
        }
    }

    fn sentence(&self, scene: &Scene, plan: Plan) -> String {
        let (battle, going): (&Battle, &str) = (scene.battle, scene.going());
        let (Some(errand), Some(target)) = (self.errand, plan.target) else {
            return scene.sentence(plan);
        };
        let squad: String = why::squad(battle, target);
        let place: String = match plan.intent {
            Intent::Hide(spot) => format!(
                "{going} out of the line of fire, {}",
                why::cover(battle, spot.at)
            ),
            _ => "Lying low".to_owned(),
        };
        match (plan.intent, errand.duty) {
            (Intent::Hide(_) | Intent::KeepCover, Duty::Await(friend)) => {
                let friend: &str = battle
                    .living_unit(friend)
                    .map_or("others", |unit| &unit.name);
                format!("{place}: it waits for the {friend}, to reach {squad} together.")
            }
            (Intent::Hide(_) | Intent::KeepCover, Duty::Mass) => {
                format!("{place}: the swarm is massing, and is still too few to attack.")
            }
            (Intent::Pounce, Duty::TieUp) => {
                format!("{going} at {squad}, to tie up their guns in a fight.")
            }
            (Intent::Pounce, _) => format!(
                "{going} at {squad}{}: {}.",
                company(battle, errand),
                self.promise(battle, errand)
            ),
            (Intent::Close, _) => format!("{going} toward {squad}, the best mark for its guns."),
            _ => scene.sentence(plan),
        }
    }
}

/// Names another unit that is going in at the same squad, and is about as near.
fn company(battle: &Battle, own: Errand) -> String {
    let others = battle.march.errands.iter().filter(|other| {
        other.squad == own.squad
            && other.unit != own.unit
            && matches!(other.duty, Duty::Kill | Duty::TieUp)
    });
    let mut friends = others.filter_map(|other| battle.living_unit(other.unit).ok());
    let distance: f32 = battle.distance(own.unit, own.squad);
    friends
        .find(|friend| (battle.distance(friend.id, own.squad) - distance).abs() <= MOVE)
        .map_or_else(String::new, |friend| {
            format!(", along with the {}", friend.name)
        })
}

impl Brood {
    fn promise(&self, battle: &Battle, errand: Errand) -> String {
        let prize: Prize = Prize::of(battle, errand.squad);
        let blows: f64 = Matchup::of(battle, &self.troop, &prize)
            .blows
            .min(prize.wounds);
        format!(
            "it is of most use there, where its charge should take {:.0}% of their wounds",
            100.0 * blows / prize.wounds
        )
    }
}
