//! The special rules that act by themselves, outside any shot or blow.

use super::attack::{Attack, Origin, Wounds};
use super::catalogue::Rule;
use super::movement::refuse_if;
use super::rolls::{Test, total};
use super::turn::notify;
use super::{Events, Form, Game, ModelId, Models, Notice, Phase, Purpose, Refusal, Side, UnitId};

const LEADER_RANGE: f32 = 18.0;
const BACKLASH: Attack = Attack::automatic(3, 0);
/// A wound with no Strength, which armour may stop.
pub(super) const HAZARD: Attack = Attack::automatic(0, 0);

impl Game {
    pub(super) fn regenerate(&mut self, unit: UnitId, events: &mut Events) {
        for model in self[unit].models.clone() {
            let profile = self.profile(model);
            if profile.has(Rule::Regeneration) {
                let lost = profile.wounds.saturating_sub(self[model].wounds);
                let healed = self.roll_test(
                    Purpose::Regeneration,
                    unit,
                    lost.into(),
                    Test::on(6),
                    events,
                );
                self.heal(model, healed.count as u8, events);
            }
        }
    }

    /// A Swarm Leader's gift is Preferred Enemy or Furious Charge.
    pub(super) fn can_lead(&self, leader: UnitId, unit: UnitId, gift: Rule) -> Result<(), Refusal> {
        let (own, friend) = (self.living_unit(leader)?, self.living_unit(unit)?);
        let model = self
            .members(leader)
            .find(|model| self[model.profile].has(Rule::SwarmLeader))
            .ok_or(Refusal::Unable)?;
        refuse_if([
            (
                self.phase != Phase::Shooting || self.side != own.side,
                Refusal::NotNow,
            ),
            (friend.side != own.side, Refusal::NotYours),
            (
                own.turn.used.gift || !matches!(gift, Rule::PreferredEnemy | Rule::FuriousCharge),
                Refusal::Unable,
            ),
        ])?;
        self.nearest_in_sight(model, unit, LEADER_RANGE, false)
            .map(drop)
    }

    pub(super) fn lead(&mut self, leader: UnitId, unit: UnitId, gift: Rule, events: &mut Events) {
        self.unit_mut(leader).turn.used.gift = true;
        self.unit_mut(unit).turn.granted.add(gift);
        notify(events, unit, Notice::Granted(gift));
    }

    pub(super) fn alter_form(&mut self, unit: UnitId, form: Form, events: &mut Events) {
        self.unit_mut(unit).form = Some(form);
        notify(events, unit, Notice::Form(form));
    }

    pub(super) fn spread_miasma(&mut self, events: &mut Events) {
        let reeking = Side::BOTH
            .into_iter()
            .flat_map(|side| self.units(side))
            .filter(|unit| unit.locked && unit.rules.has(Rule::ToxicMiasma));
        let mut exposed: Vec<(ModelId, UnitId)> = Vec::new();
        for unit in reeking {
            let bearers: Models = unit
                .models
                .iter()
                .copied()
                .filter(|&model| self.profile(model).has(Rule::ToxicMiasma))
                .collect();
            let enemies = self
                .models_of(unit.side.enemy())
                .filter(|enemy| !self[enemy.profile].is_walker());
            let touching = enemies.filter(|enemy| {
                bearers
                    .iter()
                    .any(|&bearer| self.in_contact(bearer, enemy.id))
            });
            exposed.extend(touching.map(|enemy| (enemy.id, unit.id)));
        }
        exposed.sort_unstable();
        exposed.dedup_by_key(|victim| victim.0);
        let mut tasks = Vec::new();
        for (model, by) in exposed {
            let unit = self[model].unit;
            if !self.passes_characteristic(Purpose::Miasma, unit, self.toughness(model), events) {
                tasks.extend(
                    Wounds::new(unit, by, Origin::Only(model))
                        .with(1, HAZARD)
                        .into_task(),
                );
            }
        }
        self.follow_with_all(tasks);
    }

    /// A dead progenitor's broods feel its death.
    pub(super) fn backlash(&mut self, mother: ModelId, events: &mut Events) {
        let (by, spot) = (self[mother].unit, self[mother].spot);
        let mut tasks = Vec::new();
        for brood in self.roster(self[by].side).to_vec() {
            if self.is_brood_of(brood, &self[mother]) {
                notify(events, brood, Notice::Backlash);
                let hits = self.roll_for(Purpose::Hits, by, 3, total, events);
                tasks.extend(self.hits_from(
                    Wounds::new(brood, by, Origin::Marker(spot)),
                    BACKLASH,
                    hits.into(),
                    events,
                ));
            }
        }
        self.follow_with_all(tasks);
    }
}
