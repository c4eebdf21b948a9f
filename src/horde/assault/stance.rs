//! What a model strikes with in a fight, how often, and whom that can hurt.

use crate::horde::attack::{Attack, Defence, Fighter};
use crate::horde::catalogue::{Catalogue, Profile, ProfileId, Rule, RuleSet};
use crate::horde::{Form, Game, ModelId, UnitId};

/// What changes a model's blows from those of its profile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub weapon_skill: u8,
    pub borrowed: RuleSet,
    pub charged: bool,
    /// Its charge gives no extra attack.
    pub smothered: bool,
    pub extra_strength: u8,
    pub extra_attacks: i8,
    pub disarmed: bool,
    pub smashes: bool,
}

impl Stance {
    /// A model's number of attacks, and each of them.
    pub fn blows(self, catalogue: &Catalogue, profile: &Profile, enemy_skill: u8) -> (u8, Attack) {
        let rules = profile.kit.rules | self.borrowed;
        let furious =
            self.charged && (rules.has(Rule::FuriousCharge) || rules.has(Rule::AdrenalGlands));
        let (attacks, strength) = if self.smashes {
            (profile.attacks.div_ceil(2), 2 * profile.strength)
        } else {
            (profile.attacks, profile.strength)
        };
        let fighter = Fighter {
            weapon_skill: self.weapon_skill,
            strength: strength + self.extra_strength + u8::from(furious),
            rules,
            weapon: profile
                .kit
                .melee
                .filter(|_| !self.disarmed)
                .map(|weapon| &catalogue[weapon]),
        };
        let charge =
            u8::from(self.charged && !self.smothered) * (1 + u8::from(rules.has(Rule::Rage)));
        let count = (attacks + charge + u8::from(profile.kit.two_weapons))
            .saturating_add_signed(self.extra_attacks);
        let attack = Attack {
            persistent: self.smashes,
            ..Attack::blow(fighter, enemy_skill)
        };
        (count.max(attacks.min(1)), attack)
    }
}

impl Game {
    pub(super) fn stance(&self, model: ModelId, borrowed: RuleSet) -> Stance {
        let unit = &self[self[model].unit];
        let extra =
            self.form_bonus(unit.id, Form::Attacks) + u8::from(unit.turn.used.counter_attack);
        Stance {
            weapon_skill: self.skills(model).0,
            borrowed,
            charged: unit.turn.charged().is_some(),
            smothered: unit
                .turn
                .charged()
                .is_some_and(|target| self[self[target].profile].has(Rule::SporeCloud)),
            extra_strength: self.form_bonus(unit.id, Form::Strength),
            extra_attacks: extra as i8 - i8::from(!self.can_turn(unit.id)),
            disarmed: self
                .profile(model)
                .kit
                .melee
                .is_some_and(|melee| self.weapons(model).all(|weapon| weapon != melee)),
            smashes: false,
        }
    }

    /// A model as blows find it.
    fn melee_defence(&self, model: ModelId) -> Defence {
        let blow = Attack {
            melee: true,
            ..Attack::automatic(0, 0)
        };
        Defence {
            armour: self.armour_against(model, &blow, self[model].spot.at),
            ..self.defence(model)
        }
    }

    /// The same, with the Weapon Skill that the blows are compared with.
    pub(super) fn guard(&self, model: ModelId) -> (Defence, u8) {
        let skill = self.majority(self[model].unit, |other| self.skills(other).0);
        (self.melee_defence(model), skill)
    }

    /// The better of a model's usual blows, a Smash at a vehicle and a grenade on a monster.
    pub(super) fn best_blows(
        &self,
        model: ModelId,
        stance: Stance,
        enemy: ModelId,
        (defence, skill): (Defence, u8),
    ) -> (u8, Attack) {
        let (profile, enemy) = (self.profile(model), self.profile(enemy));
        let usual = stance.blows(self.catalogue(), profile, skill);
        let other = if enemy.is_walker() && profile.has(Rule::Smash) {
            Stance {
                smashes: true,
                ..stance
            }
            .blows(self.catalogue(), profile, skill)
        } else if let Some(grenade) = profile
            .kit
            .clamped
            .filter(|_| enemy.is_monster() || enemy.is_walker())
        {
            let fighter = Fighter {
                weapon_skill: stance.weapon_skill,
                strength: profile.strength,
                rules: RuleSet::NONE,
                weapon: Some(&self[grenade]),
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

    /// Each model's blows at an enemy, as they would be on the charge or not.
    pub(in crate::horde) fn blows_at(
        &self,
        unit: UnitId,
        enemy: ModelId,
        charged: bool,
    ) -> impl Iterator<Item = (u8, Attack, Defence)> {
        let (borrowed, guard) = (self.borrowed_rules(unit), self.guard(enemy));
        let alike = self[unit]
            .models
            .chunk_by(|a, b| self[*a].profile == self[*b].profile);
        alike.flat_map(move |models| {
            let stance = Stance {
                charged,
                ..self.stance(models[0], borrowed)
            };
            let (count, attack) = self.best_blows(models[0], stance, enemy, guard);
            std::iter::repeat_n((count, attack, guard.0), models.len())
        })
    }

    /// Whether any of a unit's models could harm this enemy, counting Rending, Smash and a charge.
    pub fn can_hurt_in_melee(&self, unit: UnitId, enemy: ModelId) -> bool {
        self.blows_at(unit, enemy, !self[unit].locked)
            .any(|(count, attack, defence)| count > 0 && attack.can_hurt(&defence))
    }

    /// The same for a species on the charge, whether or not it is on the board yet.
    pub(in crate::horde) fn species_can_hurt(
        &self,
        profile: ProfileId,
        borrowed: RuleSet,
        enemy: ModelId,
    ) -> bool {
        let profile = &self[profile];
        let defence = self.melee_defence(enemy);
        let smashes = defence.armour.is_some() && profile.has(Rule::Smash);
        let stance = Stance {
            borrowed,
            charged: true,
            smashes,
            ..Stance::default()
        };
        let (count, attack) = stance.blows(self.catalogue(), profile, 0);
        count > 0 && attack.can_hurt(&defence)
    }
}
