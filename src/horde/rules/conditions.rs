//! What is true of a unit right now: its auras, its figures and the state that it is in.

use super::{abilities, movement, officers};
use crate::horde::army::{NEVER, Power, Profile, Rule, RuleSet};
use crate::horde::ids::{ModelId, UnitId, most_common};
use crate::horde::state::{
    Battle, Form, Instinct, Model, Pace, Phase, Refusal, Unit, Until, refuse_if,
};

/// How far Spore Cloud, Brood Progenitor and a psychic hood reach.
pub const AURA: f32 = 6.0;
const DOMINION_RANGE: f32 = 18.0;

/// A state worth a badge on the board and a line on the unit's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub name: &'static str,
    pub explanation: &'static str,
}

/// Until this side's next turn begins.
pub fn for_a_round(battle: &Battle) -> Until {
    Until(battle.turn() + 2)
}

pub fn through_next_turn_of(battle: &Battle, unit: UnitId) -> Until {
    Until(battle.turn() + 2 + u32::from(battle[unit].side == battle.side))
}

/// The models on a unit's side that have a rule.
fn bearers(battle: &Battle, unit: UnitId, rule: Rule) -> impl Iterator<Item = &Model> {
    battle
        .units(battle[unit].side)
        .filter(move |other| other.rules.has(rule))
        .flat_map(|other| battle.members(other.id))
        .filter(move |model| battle[model.profile].has(rule))
}

pub fn in_aura(battle: &Battle, unit: UnitId, rule: Rule) -> bool {
    bearers(battle, unit, rule).any(|model| battle.is_within(model, AURA, unit))
}

/// Whether a unit is of the kind that this model gives birth to, and near it.
pub fn is_brood_of(battle: &Battle, unit: UnitId, mother: &Model) -> bool {
    battle[mother.profile].kit.spawns == Some(battle[unit].profile)
        && battle.is_within(mother, AURA, unit)
}

fn progenitor(battle: &Battle, unit: UnitId) -> Option<&Model> {
    bearers(battle, unit, Rule::BroodProgenitor).find(|mother| is_brood_of(battle, unit, mother))
}

pub fn in_synapse(battle: &Battle, unit: UnitId) -> bool {
    bearers(battle, unit, Rule::Synapse).any(|model| {
        let mut reach = battle[model.profile].synapse;
        if battle.lasts(battle[model.unit].dominion) {
            reach = reach.max(DOMINION_RANGE);
        }
        battle.is_within(model, reach, unit)
    })
}

pub fn is_fearless(battle: &Battle, unit: UnitId) -> bool {
    battle.is_vehicle(unit) || in_synapse(battle, unit) || has(battle, unit, Rule::Fearless)
}

/// Whether any of a unit's models has a rule, or an ability lends it.
pub fn has(battle: &Battle, unit: UnitId, rule: Rule) -> bool {
    battle[unit].rules.has(rule) || abilities::lent(battle, unit).rules.has(rule)
}

pub fn is_fleet(battle: &Battle, unit: UnitId) -> bool {
    battle.all_have(unit, Rule::Fleet)
        || officers::is_in_waaagh(battle, unit)
        || abilities::lent(battle, unit).rules.has(Rule::Fleet)
}

/// The rules that a unit has for now, on top of its models' own.
pub fn borrowed_rules(battle: &Battle, id: UnitId) -> RuleSet {
    borrowed_if(battle, id, battle[id].turn.charged().is_some())
}

/// The same, had it charged or not.
pub fn borrowed_if(battle: &Battle, id: UnitId, charging: bool) -> RuleSet {
    let unit = &battle[id];
    let mut rules: RuleSet = unit.turn.granted | abilities::lent_if(battle, id, charging).rules;
    if let Some(mother) = progenitor(battle, id) {
        let shared = RuleSet::NONE
            .with(Rule::ToxinSacs)
            .with(Rule::AdrenalGlands);
        rules = rules.with(Rule::CounterAttack) | (battle[mother.profile].kit.rules & shared);
    }
    if unit.rampaging {
        rules = rules.with(Rule::FuriousCharge).with(Rule::Rage);
    }
    if unit.turn.instinct == Some(Instinct::Feed) {
        rules.add(Rule::Rage);
    }
    rules
}

pub fn leadership(battle: &Battle, unit: UnitId) -> u8 {
    let leaders = battle.members(unit).chain(progenitor(battle, unit));
    let heeded = leaders.filter(|model| battle.fight.parley.shamed != Some(model.id));
    heeded
        .map(|model| battle[model.profile].leadership)
        .fold(abilities::lent(battle, unit).leadership, u8::max)
}

/// A model's Weapon Skill and Ballistic Skill.
pub fn skills(battle: &Battle, model: ModelId) -> (u8, u8) {
    let unit = &battle[battle[model].unit];
    let mut profile = battle.profile(model);
    if unit.rules.has(Rule::AlphaWarrior) {
        let mut members = unit.models.iter().map(|&other| battle.profile(other));
        profile = members
            .find(|other| other.has(Rule::AlphaWarrior))
            .unwrap_or(profile);
    }
    let most = if battle.lasts(unit.paroxysm.max(battle[battle[model].home].paroxysm)) {
        1
    } else {
        u8::MAX
    };
    let weapon_skill: u8 = match profile.has_hull() {
        // A hull that stood still is hit without a roll.
        true => u8::from(unit.pace != Pace::Still && !unit.immobilised),
        false if unit.turn.shocks.fear => profile.weapon_skill.min(1),
        false => profile.weapon_skill.min(most),
    };
    (weapon_skill, profile.ballistic_skill.min(most))
}

/// 1 if Alter Form raises this characteristic of the unit now.
pub fn form_bonus(battle: &Battle, unit: UnitId, form: Form) -> u8 {
    u8::from(battle.phase == Phase::Assault && battle[unit].form == Some(form))
}

/// The value that most of a unit's models have; the higher on a tie.
pub fn majority(battle: &Battle, unit: UnitId, value: impl Fn(ModelId) -> u8) -> u8 {
    most_common(battle[unit].models.iter().copied().map(value)).unwrap_or(0)
}

pub fn toughness(battle: &Battle, model: ModelId) -> u8 {
    battle.profile(model).toughness + form_bonus(battle, battle[model].unit, Form::Toughness)
}

/// A model's profile with what raises or lowers its characteristics now.
pub fn present_profile(battle: &Battle, model: ModelId) -> Profile {
    let (usual, unit) = (battle.profile(model), battle[model].unit);
    let (weapon_skill, ballistic_skill) = skills(battle, model);
    let mother = progenitor(battle, unit).map(|mother| &battle[mother.profile]);
    let lamed = u8::from(!can_turn(battle, unit) && usual.attacks > 1);
    Profile {
        weapon_skill,
        ballistic_skill,
        strength: usual.strength + form_bonus(battle, unit, Form::Strength),
        toughness: toughness(battle, model),
        save: if battle[model].scars.stripped > 0 {
            0
        } else {
            usual.save
        },
        attacks: usual.attacks + form_bonus(battle, unit, Form::Attacks) - lamed,
        leadership: (usual.leadership).max(mother.map_or(0, |mother| mother.leadership)),
        ..usual.clone()
    }
}

/// A monster behind a Shieldwall counts as one.
pub fn is_independent(battle: &Battle, model: ModelId) -> bool {
    let profile = battle.profile(model);
    profile.has(Rule::IndependentCharacter)
        || (profile.is_monster() && battle[battle[model].unit].rules.has(Rule::Shieldwall))
}

pub fn badges(battle: &Battle, id: UnitId) -> Vec<Condition> {
    let unit: &Unit = &battle[id];
    let power = |until, power: Power| (battle.lasts(until), power.name(), power.explanation());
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
            battle.lasts(unit.gone_to_ground),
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
            battle.lasts(unit.stunned),
            "Stunned",
            "Cannot move, and has one attack fewer.",
        ),
        (battle.lasts(unit.shaken), "Shaken", "Only snap fires."),
        (
            movement::must_close_up(battle, id),
            "Straggling",
            "Its move left it out of coherency: it may run, but neither shoot nor charge.",
        ),
        (
            battle.passengers(id).is_some(),
            "Carrying",
            "A squad rides in it.",
        ),
        (
            unit.aboard.is_some(),
            "Aboard",
            "Rides in a transport, and fires only from its fire points.",
        ),
        (
            unit.smoke.is_some_and(|until| battle.lasts(until)),
            "In smoke",
            "Has 5+ cover.",
        ),
        (
            battle.has_hull(id) && unit.pace == Pace::Combat,
            "Combat speed",
            "It moved up to 6\", and is hit as Weapon Skill 1.",
        ),
        (
            battle.has_hull(id) && unit.pace >= Pace::Cruising,
            "Cruising",
            "It moved over 6\": nobody gets out, and its guns are unsteady.",
        ),
        (
            unit.rules.has(Rule::Bike) && unit.pace != Pace::Still,
            "Jinking",
            "Has 5+ cover, or 4+ after a boost.",
        ),
        (
            battle.lasts(unit.dug_in.min(unit.gone_to_ground)),
            "Dug in",
            "Went to ground on an order, for cover two better.",
        ),
        (
            officers::is_in_waaagh(battle, id),
            "Waaagh!",
            "Has Fleet for this turn.",
        ),
        (
            abilities::lent(battle, id).cover < NEVER,
            "Shielded",
            "Has a cover save wherever it stands.",
        ),
        (
            unit.turn.shocks.fear,
            "Afraid",
            "Fights at Weapon Skill 1 in this phase.",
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
            in_synapse(battle, id),
            "In synapse",
            "Fearless while a synapse creature is near.",
        ),
        (
            in_aura(battle, id, Rule::SporeCloud),
            "In a spore cloud",
            "Has 5+ cover, and is dangerous to charge.",
        ),
        (
            form_bonus(battle, id, Form::Strength) > 0,
            "Slashing form",
            "+1 Strength in this phase.",
        ),
        (
            form_bonus(battle, id, Form::Attacks) > 0,
            "Tentacled form",
            "+1 Attack in this phase.",
        ),
        (
            form_bonus(battle, id, Form::Toughness) > 0,
            "Armoured form",
            "+1 Toughness in this phase.",
        ),
        power(unit.paroxysm, Power::Paroxysm),
        power(unit.catalyst, Power::Catalyst),
        power(unit.dominion, Power::Dominion),
    ];
    let borrowed = borrowed_rules(battle, id)
        .iter()
        .map(|rule| (true, rule.name(), rule.explanation()));
    (states.into_iter().chain(borrowed))
        .filter(|state| state.0)
        .map(|(_, name, explanation)| Condition { name, explanation })
        .collect()
}

/// A unit that may be given an order in this phase.
pub fn acting(battle: &Battle, unit: UnitId, phase: Phase) -> Result<&Unit, Refusal> {
    acting_anywhere(battle, battle.living_unit(unit)?.id, phase)
}

/// The same, on the board or in a transport.
pub fn acting_anywhere(battle: &Battle, unit: UnitId, phase: Phase) -> Result<&Unit, Refusal> {
    let unit: &Unit = battle.unit_in_play(unit)?;
    refuse_if([
        (unit.side != battle.side, Refusal::NotYours),
        (battle.phase != phase, Refusal::WrongPhase(phase)),
        (battle.is_mine(unit.id), Refusal::Unable),
        (unit.locked, Refusal::Locked),
        (unit.turn.passed, Refusal::Passed),
        (battle.is_placed(unit.id), Refusal::Placed),
    ])?;
    Ok(unit)
}

/// Whether anything stops a unit from moving, running or charging of its own will.
pub fn check_mobile(battle: &Battle, unit: &Unit) -> Result<(), Refusal> {
    refuse_if([
        (battle.is_fixed(unit.id), Refusal::Fixed),
        (unit.falling_back, Refusal::FallingBack),
        (battle.lasts(unit.gone_to_ground), Refusal::GoneToGround),
        (unit.turn.has_regrouped(), Refusal::Regrouped),
        (unit.immobilised, Refusal::Immobilised),
        (battle.lasts(unit.stunned), Refusal::Stunned),
        (unit.turn.used.halt, Refusal::Halted),
    ])
}

pub fn can_turn(battle: &Battle, unit: UnitId) -> bool {
    !battle[unit].immobilised && !battle.lasts(battle[unit].stunned)
}
