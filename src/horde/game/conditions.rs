//! What is true of a unit right now: its auras, its figures and the state that it is in.

use super::{Form, Game, Instinct, Model, Unit, Until};
use crate::horde::catalogue::{Power, Profile, Rule, RuleSet};
use crate::horde::terrain::TOLERANCE;
use crate::horde::{ModelId, Phase, Side, UnitId, most_common};

/// How far Old Adversary, Spore Cloud and Brood Progenitor reach.
pub const AURA: f32 = 6.0;
const DOMINION_RANGE: f32 = 18.0;

/// A state worth a badge on the board and a line on the unit's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub name: &'static str,
    pub explanation: &'static str,
}

impl Game {
    /// Player turns, counted so that the Tyranids' are even.
    pub(in crate::horde) fn turn(&self) -> u32 {
        2 * self.round + u32::from(self.side == Side::Marines)
    }

    pub fn lasts(&self, effect: Until) -> bool {
        self.turn() < effect.0
    }

    /// Until this side's next turn begins.
    pub(in crate::horde) fn for_a_round(&self) -> Until {
        Until(self.turn() + 2)
    }

    pub(in crate::horde) fn through_next_turn_of(&self, unit: UnitId) -> Until {
        Until(self.turn() + 2 + u32::from(self[unit].side == self.side))
    }

    /// The models on a unit's side that have a rule.
    fn bearers(&self, unit: UnitId, rule: Rule) -> impl Iterator<Item = &Model> {
        self.units(self[unit].side)
            .filter(move |other| other.rules.has(rule))
            .flat_map(|other| self.members(other.id))
            .filter(move |model| self[model.profile].has(rule))
    }

    pub(in crate::horde) fn is_within(&self, model: &Model, reach: f32, unit: UnitId) -> bool {
        self.members(unit)
            .any(|other| model.distance_to(other) <= reach + TOLERANCE)
    }

    pub(in crate::horde) fn in_aura(&self, unit: UnitId, rule: Rule) -> bool {
        self.bearers(unit, rule)
            .any(|model| self.is_within(model, AURA, unit))
    }

    /// Whether a unit is of the kind that this model gives birth to, and near it.
    pub(in crate::horde) fn is_brood_of(&self, unit: UnitId, mother: &Model) -> bool {
        self[mother.profile].kit.spawns == Some(self[unit].profile)
            && self.is_within(mother, AURA, unit)
    }

    fn progenitor(&self, unit: UnitId) -> Option<&Model> {
        self.bearers(unit, Rule::BroodProgenitor)
            .find(|mother| self.is_brood_of(unit, mother))
    }

    pub fn in_synapse(&self, unit: UnitId) -> bool {
        self.bearers(unit, Rule::Synapse).any(|model| {
            let mut reach = self[model.profile].synapse;
            if self.lasts(self[model.unit].dominion) {
                reach = reach.max(DOMINION_RANGE);
            }
            self.is_within(model, reach, unit)
        })
    }

    pub fn is_fearless(&self, unit: UnitId) -> bool {
        self[unit].rules.has(Rule::Fearless) || self.is_walker(unit) || self.in_synapse(unit)
    }

    pub fn is_walker(&self, unit: UnitId) -> bool {
        self[self[unit].profile].is_walker()
    }

    /// Only a unit whose every model has wings leaves the ground.
    pub fn flies(&self, unit: UnitId) -> bool {
        self.members(unit).all(|model| self[model.profile].flies())
    }

    pub fn is_mine(&self, unit: UnitId) -> bool {
        self[self[unit].profile].is_mine()
    }

    pub fn all_have(&self, unit: UnitId, rule: Rule) -> bool {
        self[unit].rules.has(rule)
            && self
                .members(unit)
                .all(|model| self[model.profile].has(rule))
    }

    /// The rules that a unit has for now, on top of its models' own.
    pub fn borrowed_rules(&self, id: UnitId) -> RuleSet {
        let unit = &self[id];
        let mut rules = unit.turn.granted;
        if self.in_aura(id, Rule::OldAdversary) {
            rules.add(Rule::PreferredEnemy);
        }
        if let Some(mother) = self.progenitor(id) {
            let shared = RuleSet::NONE
                .with(Rule::ToxinSacs)
                .with(Rule::AdrenalGlands);
            rules = rules.with(Rule::CounterAttack) | (self[mother.profile].kit.rules & shared);
        }
        if unit.rampaging {
            rules = rules.with(Rule::FuriousCharge).with(Rule::Rage);
        }
        if unit.turn.instinct == Some(Instinct::Feed) {
            rules.add(Rule::Rage);
        }
        rules
    }

    pub fn leadership(&self, unit: UnitId) -> u8 {
        let leaders = self.members(unit).chain(self.progenitor(unit));
        leaders
            .map(|model| self[model.profile].leadership)
            .max()
            .unwrap_or(0)
    }

    /// A model's Weapon Skill and Ballistic Skill.
    pub(in crate::horde) fn skills(&self, model: ModelId) -> (u8, u8) {
        let unit = &self[self[model].unit];
        let mut profile = self.profile(model);
        if unit.rules.has(Rule::AlphaWarrior) {
            let mut members = unit.models.iter().map(|&other| self.profile(other));
            profile = members
                .find(|other| other.has(Rule::AlphaWarrior))
                .unwrap_or(profile);
        }
        let most = if self.lasts(unit.paroxysm.max(self[self[model].home].paroxysm)) {
            1
        } else {
            u8::MAX
        };
        (
            profile.weapon_skill.min(most),
            profile.ballistic_skill.min(most),
        )
    }

    /// 1 if Alter Form raises this characteristic of the unit now.
    pub(in crate::horde) fn form_bonus(&self, unit: UnitId, form: Form) -> u8 {
        u8::from(self.phase == Phase::Assault && self[unit].form == Some(form))
    }

    /// The value that most of a unit's models have; the higher on a tie.
    pub(in crate::horde) fn majority(&self, unit: UnitId, value: impl Fn(ModelId) -> u8) -> u8 {
        most_common(self[unit].models.iter().copied().map(value)).unwrap_or(0)
    }

    pub(in crate::horde) fn toughness(&self, model: ModelId) -> u8 {
        self.profile(model).toughness + self.form_bonus(self[model].unit, Form::Toughness)
    }

    /// A model's profile with what raises or lowers its characteristics now.
    pub fn present_profile(&self, model: ModelId) -> Profile {
        let (usual, unit) = (self.profile(model), self[model].unit);
        let (weapon_skill, ballistic_skill) = self.skills(model);
        let mother = self.progenitor(unit).map(|mother| &self[mother.profile]);
        let lamed = u8::from(!self.can_turn(unit) && usual.attacks > 1);
        Profile {
            weapon_skill,
            ballistic_skill,
            strength: usual.strength + self.form_bonus(unit, Form::Strength),
            toughness: self.toughness(model),
            attacks: usual.attacks + self.form_bonus(unit, Form::Attacks) - lamed,
            leadership: (usual.leadership).max(mother.map_or(0, |mother| mother.leadership)),
            ..usual.clone()
        }
    }

    /// A monster behind a Shieldwall counts as one.
    pub(in crate::horde) fn is_independent(&self, model: ModelId) -> bool {
        let profile = self.profile(model);
        profile.has(Rule::IndependentCharacter)
            || (profile.is_monster() && self[self[model].unit].rules.has(Rule::Shieldwall))
    }

    pub fn conditions(&self, id: UnitId) -> Vec<Condition> {
        let unit: &Unit = &self[id];
        let power = |until, power: Power| (self.lasts(until), power.name(), power.explanation());
        let states = [
            (
                unit.locked,
                "Locked",
                "In a fight: it can neither move nor shoot, nor be shot at.",
            ),
            (
                unit.falling_back,
                "Falling back",
                "Flees for the nearest edge until it regroups, and only snap fires.",
            ),
            (
                self.lasts(unit.gone_to_ground),
                "Gone to ground",
                "Better cover, but no move, run or charge, and only snap shots.",
            ),
            (
                unit.swooping,
                "Swooping",
                "Hit only by snap shots, and cannot be charged. Any hit may ground it.",
            ),
            (
                unit.immobilised,
                "Immobilised",
                "Cannot move or turn, has one attack fewer, and is struck on its rear armour.",
            ),
            (
                self.lasts(unit.stunned),
                "Stunned",
                "Cannot move, and has one attack fewer.",
            ),
            (self.lasts(unit.shaken), "Shaken", "Only snap fires."),
            (
                self.must_close_up(id),
                "Straggling",
                "Its move left it out of coherency: it may run, but neither shoot nor charge.",
            ),
            (unit.spent, "Spent", "Gives birth no more."),
            (
                unit.turn.instinct == Some(Instinct::Lurk),
                "Lurking",
                Rule::Lurk.explanation(),
            ),
            (
                unit.turn.instinct == Some(Instinct::Feed),
                "Feeding",
                Rule::Feed.explanation(),
            ),
            (
                self.in_synapse(id),
                "In synapse",
                "Fearless while a synapse creature is near.",
            ),
            (
                self.in_aura(id, Rule::SporeCloud),
                "In a spore cloud",
                "Has 5+ cover, and is dangerous to charge.",
            ),
            (
                self.form_bonus(id, Form::Strength) > 0,
                "Slashing form",
                "+1 Strength in this phase.",
            ),
            (
                self.form_bonus(id, Form::Attacks) > 0,
                "Tentacled form",
                "+1 Attack in this phase.",
            ),
            (
                self.form_bonus(id, Form::Toughness) > 0,
                "Armoured form",
                "+1 Toughness in this phase.",
            ),
            power(unit.paroxysm, Power::Paroxysm),
            power(unit.catalyst, Power::Catalyst),
            power(unit.dominion, Power::Dominion),
        ];
        let borrowed = self
            .borrowed_rules(id)
            .iter()
            .map(|rule| (true, rule.name(), rule.explanation()));
        (states.into_iter().chain(borrowed))
            .filter(|state| state.0)
            .map(|(_, name, explanation)| Condition { name, explanation })
            .collect()
    }
}
