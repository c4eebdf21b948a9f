//! Deployment: the default, placing by hand, and combat squads.

use super::{posts, refuse_if};
use crate::horde::catalogue::{ProfileId, Rule};
use crate::horde::formation::{Base, COHERENCY, Crowd, Stride, middle};
use crate::horde::terrain::Spot;
use crate::horde::turn::notify;
use crate::horde::{Events, Game, ModelId, Notice, Phase, Refusal, Side, UnitId};

const COMBAT_SQUAD: usize = 5;
/// How far from the pointer a squad spreads when it cannot keep its shape.
const SPREAD: f32 = 6.0;

/// Whether a base would lie neither over nor under another, seen from above.
fn is_in_view(crowd: &Crowd, base: &Base) -> bool {
    crowd
        .bases()
        .iter()
        .all(|other| other.id == base.id || other.gap(base) >= 0.0)
}

impl Game {
    /// Starts the force afresh in its default places. A model that fits nowhere on the board stays
    /// out of the game.
    pub(in crate::horde) fn deploy_default(&mut self) {
        (self.models, self.units, self.rosters, self.moving) = Default::default();
        let level = self.level.clone();
        for muster in &level.force {
            let armed = |&profile: &ProfileId| {
                self[profile]
                    .kit
                    .sniper
                    .filter(|_| self.setup.options.sniper_scouts)
                    .unwrap_or(profile)
            };
            let profiles: Vec<ProfileId> = muster.models.iter().map(armed).collect();
            let bases = self.find_room(&profiles);
            let members: Vec<_> = profiles
                .into_iter()
                .zip(bases.iter().map(|base| base.spot))
                .collect();
            if !members.is_empty() {
                self.enlist(Side::Marines, &muster.name, &members);
            }
        }
        for (character, unit) in posts::escorts(self) {
            if let Ok(spot) = self.plan_attach(character, unit) {
                self.attach(character, unit, spot, &mut Events::muted());
            }
        }
    }

    /// At the post that suits it, or else anywhere in the zone, or else as near to it as there is room.
    fn find_room(&self, profiles: &[ProfileId]) -> Vec<Base> {
        let (crowd, zone) = (self.crowd(), self.level.deployment);
        let newcomers = self.newcomers(Side::Marines, profiles);
        let post = posts::post(self, profiles);
        let in_zone = |base: &Base| zone.holds(base.spot.at, base.radius);
        let complete =
            |bases: Vec<Base>| Some(bases).filter(|bases| bases.len() == newcomers.len());
        let in_view = |base: &Base| in_zone(base) && is_in_view(&crowd, base);
        complete(crowd.arrange(&newcomers, post.at, SPREAD, &[post.floor], in_view))
            .or_else(|| {
                complete(crowd.arrange(
                    &newcomers,
                    zone.centre(),
                    zone.half().length(),
                    &[0, 1, 2],
                    in_zone,
                ))
            })
            .unwrap_or_else(|| {
                crowd.arrange(
                    &newcomers,
                    zone.centre(),
                    self.terrain().size().length(),
                    &[0],
                    |_| true,
                )
            })
    }

    fn check_deployed(&self, bases: &[Base]) -> Result<(), Refusal> {
        let outside = bases
            .iter()
            .any(|base| !self.level.deployment.holds(base.spot.at, base.radius));
        refuse_if([(outside, Refusal::OutsideZone)])?;
        Ok(self.crowd().check_placing(bases)?)
    }

    /// One model goes exactly there. A squad keeps its shape if it can, and otherwise gathers there.
    pub(super) fn plan_deployment(
        &self,
        grabbed: ModelId,
        to: Spot,
        alone: bool,
    ) -> Result<Vec<Stride>, Refusal> {
        let mut bases = self.bases(self[grabbed].unit);
        bases.sort_by_key(|base| base.id != grabbed);
        let shift = to.at - self[grabbed].spot.at;
        let moved = if alone { 1 } else { bases.len() };
        for base in &mut bases[..moved] {
            base.spot = Spot::new(base.spot.at + shift, to.floor);
        }
        if !alone && self.check_deployed(&bases).is_err() {
            let in_zone = |base: &Base| self.level.deployment.holds(base.spot.at, base.radius);
            bases = self
                .crowd()
                .arrange(&bases, to.at, SPREAD, &[to.floor], in_zone);
            if bases.len() < moved {
                return Err(if self.level.deployment.holds(to.at, 0.0) {
                    Refusal::NoRoom
                } else {
                    Refusal::OutsideZone
                });
            }
        }
        self.check_deployed(&bases)?;
        Ok(bases[..moved]
            .iter()
            .map(|base| Stride::placing(base.id, base.spot))
            .collect())
    }

    /// A free spot in the zone that is in coherency with a unit.
    pub(super) fn spot_beside(&self, character: ModelId, unit: UnitId) -> Option<Spot> {
        let mates = self.bases(unit);
        let centre = middle(&mates)?.spot;
        let crowd = self.crowd();
        let suits = |base: &Base| {
            self.level.deployment.holds(base.spot.at, base.radius)
                && mates.iter().any(|mate| mate.linked(base))
        };
        let place = |suits: &dyn Fn(&Base) -> bool| {
            crowd
                .arrange(
                    &[self.base(&self[character])],
                    centre.at,
                    SPREAD + COHERENCY,
                    &[centre.floor],
                    suits,
                )
                .pop()
        };
        place(&|base| suits(base) && is_in_view(&crowd, base))
            .or_else(|| place(&suits))
            .map(|base| base.spot)
    }

    /// The five who would leave a squad of ten, and where both halves would stand.
    pub(in crate::horde) fn plan_split(&self, unit: UnitId) -> Result<[Vec<Base>; 2], Refusal> {
        let squad = self.acting(unit, Phase::Deployment)?;
        let (mut own, guests): (Vec<Base>, Vec<Base>) = self
            .bases(unit)
            .into_iter()
            .partition(|base| self[base.id].home == unit);
        refuse_if([(
            own.len() != 2 * COMBAT_SQUAD || !squad.rules.has(Rule::CombatSquads),
            Refusal::CannotSplit,
        )])?;
        let centre = middle(&own).ok_or(Refusal::CannotSplit)?.spot;
        let new_unit = self.next_ids().0;
        let leaving = own
            .drain(..COMBAT_SQUAD)
            .map(|base| Base {
                unit: new_unit,
                ..base
            })
            .collect();
        own.extend(guests);
        let mut crowd = self.crowd();
        crowd.retain(|base| base.unit != unit);
        let mut halves = [own, leaving];
        for (half, aside) in halves.iter_mut().zip([-COHERENCY, COHERENCY]) {
            let in_zone = |base: &Base| self.level.deployment.holds(base.spot.at, base.radius);
            let around = centre.at.with_x(centre.at.x + aside);
            let placed = crowd.arrange(half, around, 2.0 * SPREAD, &[centre.floor, 0], in_zone);
            refuse_if([(placed.len() < half.len(), Refusal::NoRoom)])?;
            crowd.add(placed.iter().copied());
            *half = placed;
        }
        Ok(halves)
    }

    pub(in crate::horde) fn split(
        &mut self,
        unit: UnitId,
        halves: [Vec<Base>; 2],
        events: &mut Events,
    ) {
        let name = self[unit].name.clone();
        let other = self.add_unit(Side::Marines, format!("{name} B"), self[unit].profile);
        self.unit_mut(unit).name = format!("{name} A");
        for base in &halves[1] {
            self.transfer(base.id, other);
            self.model_mut(base.id).home = other;
        }
        notify(events, unit, Notice::Split { other });
        for (unit, half) in [unit, other].into_iter().zip(halves) {
            self.place(unit, half.iter().map(|base| (base.id, base.spot)), events);
        }
    }
}
