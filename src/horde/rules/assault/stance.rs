//! What a model strikes with in a fight, how often, and whom that can hurt.

use crate::horde::army::{Attack, Defence, Fighter, ProfileId, Rule, RuleSet, Stance, WeaponId};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::abilities::{self, Lent};
use crate::horde::rules::{conditions, damage, questions};
use crate::horde::state::{Answer, Battle, Form, Game, Model, Question, Standing, Task, Topic};

pub fn stance(battle: &Battle, model: ModelId, borrowed: RuleSet) -> Stance {
    let unit = &battle[battle[model].unit];
    let lent: Lent = abilities::lent(battle, unit.id);
    let extra = lent.attacks
        + conditions::form_bonus(battle, unit.id, Form::Attacks)
        + u8::from(unit.turn.used.counter_attack);
    Stance {
        weapon_skill: conditions::skills(battle, model).0,
        borrowed,
        charged: unit.turn.charged().is_some(),
        smothered: unit
            .turn
            .charged()
            .is_some_and(|target| battle[battle[target].profile].has(Rule::SporeCloud)),
        extra_strength: lent.strength + conditions::form_bonus(battle, unit.id, Form::Strength),
        extra_attacks: extra as i8 - i8::from(!conditions::can_turn(battle, unit.id)),
        disarmed: battle
            .profile(model)
            .kit
            .melee
            .is_some_and(|melee| battle.weapons(model).all(|weapon| weapon != melee)),
        smashes: false,
        has_fired: unit.turn.shot_at().is_some() || unit.turn.used.overwatch,
    }
}

/// A model as blows find it.
fn melee_defence(battle: &Battle, model: ModelId) -> Defence {
    let blow = Attack {
        melee: true,
        ..Attack::automatic(0, 0)
    };
    Defence {
        armour: damage::armour_against(battle, model, &blow, battle[model].spot.at),
        ..damage::defence(battle, model)
    }
}

/// The same, with the Weapon Skill that the blows are compared with.
pub fn guard(battle: &Battle, model: ModelId) -> (Defence, u8) {
    let skill = conditions::majority(battle, battle[model].unit, |other| {
        conditions::skills(battle, other).0
    });
    (melee_defence(battle, model), skill)
}

/// The better of a model's usual blows, a Smash at a vehicle and a grenade on a monster.
pub fn best_blows(
    battle: &Battle,
    model: ModelId,
    stance: Stance,
    enemy: ModelId,
    (defence, skill): (Defence, u8),
) -> (u8, Attack) {
    let (profile, enemy) = (battle.profile(model), battle.profile(enemy));
    let has_grenades: bool = !battle[battle[model].unit].turn.used.spares_grenades
        && battle
            .rival(model)
            .is_none_or(|rival| battle.profile(rival).is_monster());
    let usual = stance.blows(battle.catalogue(), profile, skill);
    let other = if enemy.is_vehicle() && profile.has(Rule::Smash) {
        Stance {
            smashes: true,
            ..stance
        }
        .blows(battle.catalogue(), profile, skill)
    } else if let Some(grenade) = profile
        .kit
        .clamped
        .filter(|_| has_grenades && (enemy.is_monster() || enemy.is_vehicle()))
    {
        let fighter = Fighter {
            weapon_skill: stance.weapon_skill,
            strength: profile.strength,
            rules: RuleSet::NONE,
            weapon: Some(&battle[grenade]),
        };
        (1, Attack::blow(fighter, skill))
    } else {
        return usual;
    };
    let mean = |(count, attack): (u8, Attack)| f64::from(count) * attack.chance(&defence);
    if mean(other) > mean(usual) {
        other
    } else {
        usual
    }
}

/// The grenade that a model of the fight being resolved would use, if any.
fn grenade_of(battle: &Battle, model: &Model) -> Option<WeaponId> {
    let grenade: WeaponId = battle[model.profile].kit.clamped?;
    let &(_, enemy) = super::engaged(battle, model.unit)
        .iter()
        .find(|pair| pair.0 == model.id)?;
    let stance: Stance = stance(
        battle,
        model.id,
        conditions::borrowed_rules(battle, model.unit),
    );
    best_blows(battle, model.id, stance, enemy, guard(battle, enemy))
        .1
        .rules
        .has(Rule::Clamped)
        .then_some(grenade)
}

/// Whether it would use a grenade that strikes last.
pub(super) fn clamps_a_bomb(battle: &Battle, model: &Model) -> bool {
    battle[model.profile]
        .kit
        .clamped
        .is_some_and(|grenade| battle[grenade].has(Rule::Unwieldy))
        && grenade_of(battle, model).is_some()
}

/// Asks a defending unit whether to use its grenades, if any of its models would.
pub fn choose_grenades(game: &mut Game, unit: UnitId) {
    if questions::standing_order(game, unit, Topic::Grenades) == Standing::Always {
        return;
    }
    let users = game
        .members(unit)
        .filter(|model| grenade_of(game, model).is_some());
    let question: Question = Question {
        number: users.count() as u16,
        ..Question::new(Topic::Grenades, unit, None)
    };
    match (question.number > 0).then(|| questions::decide(game, &question)) {
        Some(Some(answer)) => game.unit_mut(unit).turn.used.spares_grenades = answer == Answer::No,
        Some(None) => game.follow_with(Task::Grenades(unit)),
        None => {}
    }
}

/// Each model's blows at an enemy, as they would be on the charge or not.
pub fn blows_at(
    battle: &Battle,
    unit: UnitId,
    enemy: ModelId,
    charged: bool,
) -> impl Iterator<Item = (u8, Attack, Defence)> {
    let (borrowed, guard) = (
        conditions::borrowed_if(battle, unit, charged),
        guard(battle, enemy),
    );
    let alike = battle[unit]
        .models
        .chunk_by(|a, b| battle[*a].profile == battle[*b].profile);
    alike.flat_map(move |models| {
        let stance = Stance {
            charged,
            ..stance(battle, models[0], borrowed)
        };
        let (count, attack) = best_blows(battle, models[0], stance, enemy, guard);
        std::iter::repeat_n((count, attack, guard.0), models.len())
    })
}

/// Whether any of a unit's models could harm this enemy, counting Rending, Smash and a charge.
pub fn can_hurt_in_melee(battle: &Battle, unit: UnitId, enemy: ModelId) -> bool {
    blows_at(battle, unit, enemy, !battle[unit].locked)
        .any(|(count, attack, defence)| count > 0 && attack.can_hurt(&defence))
}

/// The same for a species on the charge, whether or not it is on the board yet.
pub fn species_can_hurt(
    battle: &Battle,
    profile: ProfileId,
    borrowed: RuleSet,
    enemy: ModelId,
) -> bool {
    let profile = &battle[profile];
    let defence = melee_defence(battle, enemy);
    let smashes = defence.armour.is_some() && profile.has(Rule::Smash);
    let stance = Stance {
        borrowed,
        charged: true,
        smashes,
        ..Stance::default()
    };
    let (count, attack) = stance.blows(battle.catalogue(), profile, 0);
    count > 0 && attack.can_hurt(&defence)
}

/// The unsaved wounds that all of a unit's blows would cause on another's rank and file.
pub fn melee_mean(battle: &Battle, unit: UnitId, target: UnitId, charged: bool) -> f64 {
    let usual = battle
        .members(target)
        .find(|model| model.profile == battle[target].profile);
    let Some(enemy) = usual.or_else(|| battle.members(target).next()) else {
        return 0.0;
    };
    blows_at(battle, unit, enemy.id, charged)
        .map(|(count, attack, defence)| f64::from(count) * attack.chance(&defence))
        .sum()
}
