//! The sentence that explains each decision.

use super::plan::{Intent, Plan, Scene};
use super::shooter;
use crate::horde::army::Rule;
use crate::horde::formation::{middle, shortest};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::movement;
use crate::horde::state::{Battle, OrderRule, Reason};
use crate::horde::terrain::{Feature, Spot};
use crate::table::{Events, Vector};

/// Farther from its screen than this, a unit is not said to be behind it.
const HUGGING: f32 = 3.0;

/// Where the script says why it chose a command.
pub type Reasons = Events<Reason>;

/// Tells a decision. `explain` gives its sentence and its route, and runs only if anyone listens.
pub fn order(
    reasons: &mut Reasons,
    unit: UnitId,
    rule: OrderRule,
    target: Option<ModelId>,
    explain: impl FnOnce() -> (String, Vec<Spot>),
) {
    reasons.tell(|| {
        let (why, route) = explain();
        Reason::Order {
            unit,
            rule,
            target,
            why,
            route,
        }
    });
}

/// Tells a choice that is no order. `explain` gives the words after the unit's name.
pub fn remark(
    reasons: &mut Reasons,
    battle: &Battle,
    unit: UnitId,
    explain: impl FnOnce() -> String,
) {
    reasons.tell(|| Reason::Remark(format!("{}: {}.", battle[unit].name, explain())));
}

/// A defender's squad, as a sentence names it.
pub fn squad(battle: &Battle, defender: ModelId) -> String {
    format!("the {}", battle[battle[defender].unit].name)
}

/// The same for a unit's target, if it has one.
pub fn aim(battle: &Battle, target: Option<ModelId>) -> String {
    target.map_or_else(
        || "the centre".to_owned(),
        |defender| squad(battle, defender),
    )
}

/// The cover that a spot has, as "in the woods" or "behind the wall".
pub fn cover(battle: &Battle, at: Vector) -> String {
    let terrain = battle.terrain();
    let around = terrain
        .underfoot(Spot::ground(at))
        .find(|feature| feature.is_ruin() || feature.is_area());
    let screens = terrain
        .features()
        .iter()
        .filter(|feature| feature.blocks_sight || feature.is_built);
    let screen = shortest(screens, |feature| feature.distance_to(at));
    let phrase = |word: &str, feature: &Feature| format!("{word} the {}", feature.kind.name());
    let phrase = around
        .map(|feature| phrase("in", feature))
        .or(
            screen.map(|feature| match feature.distance_to(at) < HUGGING {
                true => phrase("behind", feature),
                false => phrase("in the lee of", feature),
            }),
        );
    phrase.unwrap_or_else(|| "where it is".to_owned())
}

impl Scene<'_> {
    pub fn rule(&self, plan: Plan) -> OrderRule {
        match plan.intent {
            Intent::TakeCover(_) | Intent::Stalk(_) | Intent::Hide(_) | Intent::KeepCover => {
                OrderRule::SeekCover
            }
            Intent::InRange => OrderRule::HoldToShoot,
            Intent::Shelter(_) | Intent::Creep(_) | Intent::Lurk => OrderRule::Lurk,
            Intent::StepAside { .. } | Intent::Barred | Intent::OnPost => OrderRule::Wait,
            _ if self.is_run => OrderRule::Run,
            _ => OrderRule::Advance,
        }
    }

    /// The way from the middle of the unit to where a plan leads.
    pub fn route(&self, plan: Plan) -> Vec<Spot> {
        let route = middle(&self.hunter.bases).and_then(|base| {
            let goal = match plan.intent {
                Intent::StepAside { by, .. } => Spot::new(base.spot.at + by, base.spot.floor),
                _ => self.goal(plan)?,
            };
            let paths = self.easier_way(goal).unwrap_or(self.battle.level().paths());
            paths.field(base.radius, &[goal]).route(base.spot)
        });
        route.map_or_else(Vec::new, |route| route.to_vec())
    }

    pub fn sentence(&self, plan: Plan) -> String {
        match self.goal(plan).and_then(|goal| self.easier_way(goal)) {
            Some(_) => format!(
                "{} It keeps to doorways and clear ground.",
                self.purpose(plan)
            ),
            None => self.purpose(plan),
        }
    }

    pub fn going(&self) -> &'static str {
        match (self.is_run, movement::boost(self.battle, self.unit)) {
            (false, _) => "Moving",
            (true, None) => "Running",
            (true, Some(_)) => "Boosting",
        }
    }

    fn purpose(&self, plan: Plan) -> String {
        let battle = self.battle;
        let prey = aim(battle, plan.target);
        let going: &str = self.going();
        let here = || {
            let toward = plan
                .target
                .map_or(Vector::ZERO, |defender| battle[defender].spot.at);
            let lead = shortest(&self.hunter.bases, |base| base.spot.at.distance(toward));
            cover(battle, lead.map_or(toward, |base| base.spot.at))
        };
        match plan.intent {
            Intent::Pounce
                if battle.all_have(self.unit, Rule::Jump) && !battle[self.unit].turn.used.jump =>
            {
                format!("Going for {prey} on foot, and keeping its jump for the charge.")
            }
            Intent::Follow(model) => format!(
                "{going} after {}: it adds to them while it is near.",
                squad(battle, model)
            ),
            Intent::Pounce => {
                format!("Going straight for {prey}: a full move brings a charge within reach.")
            }
            Intent::Stalk(spot) => format!(
                "Moving to cover {}: from there it can charge {prey}.",
                cover(battle, spot.at)
            ),
            Intent::Close => format!("{going} at {prey} in the open: no covered spot is closer."),
            Intent::Barred => format!("Waiting: it has no way nearer to {prey}."),
            Intent::Queue => format!("Closing on {prey}: there is no room to join that fight yet."),
            Intent::TakeCover(spot) => format!(
                "{going} to cover {}: it is the covered spot nearest {prey}.",
                cover(battle, spot.at)
            ),
            Intent::KeepCover => {
                format!("Staying {}: no covered spot is closer to {prey}.", here())
            }
            Intent::IntoRange(gun) => format!(
                "{going} up: each model halts once it has most of {prey} within {}\".",
                shooter::halting_range(&battle[gun])
            ),
            Intent::Vantage(_, spot) => {
                let is_up = battle.terrain().elevation(spot) > 0.0;
                let place = if is_up { "higher ground" } else { "one side" };
                format!("{going} to {place} for a sight of {prey}: straight ahead it has none.")
            }
            Intent::InRange
                if plan
                    .target
                    .is_some_and(|defender| battle[battle[defender].unit].locked) =>
            {
                format!("Holding its fire: it has {prey} in range, but in a fight.")
            }
            Intent::InRange => format!("Holding to shoot: it has most of {prey} in range."),
            Intent::Shelter(spot) => format!(
                "Making for shelter {}, to give birth in safety.",
                cover(battle, spot.at)
            ),
            Intent::Creep(_) => format!("Creeping toward {prey}, without showing more of itself."),
            Intent::Lurk => format!(
                "Lurking {}: any step toward {prey} would leave it less sheltered.",
                here()
            ),
            Intent::Wander => {
                "Making for the centre, at a safe distance: there is nothing that it can hurt."
                    .to_owned()
            }
            Intent::StepAside { from, .. } => {
                let name = battle.living_unit(from).map_or("others", |unit| &unit.name);
                format!("Stepping aside: it stands in the way of the {name}.")
            }
            Intent::Post(_) => format!("{going} toward its zone by the shortest way."),
            Intent::OnPost => "Standing in its zone.".to_owned(),
            Intent::Hide(spot) => format!("{going} to hide {}.", cover(battle, spot.at)),
            Intent::Bolt(spot) => {
                format!("Bolting on instinct, to hide {}.", cover(battle, spot.at))
            }
        }
    }
}
