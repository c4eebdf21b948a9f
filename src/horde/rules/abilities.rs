//! What a unit is lent for now, by its own abilities and its neighbours'.

use crate::horde::army::{
    ABLE, Ability, FAR_REACHING, Gift, HIGHEST, NEVER, Profile, ProfileId, RuleSet, When, Whom,
};
use crate::horde::ids::UnitId;
use crate::horde::state::{Battle, Model, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lent {
    pub rules: RuleSet,
    /// The best of each save; 7 for none.
    pub cover: u8,
    pub invulnerable: u8,
    pub attacks: u8,
    pub strength: u8,
    /// 0 for none.
    pub leadership: u8,
}

impl Lent {
    const NOTHING: Self = Self {
        rules: RuleSet::NONE,
        cover: NEVER,
        invulnerable: NEVER,
        attacks: 0,
        strength: 0,
        leadership: 0,
    };

    /// What a model's own abilities give it, alone and at rest.
    pub fn alone(profile: &Profile, in_a_fight: bool) -> Self {
        let holds = |when: &When| match *when {
            When::Charging => false,
            When::InAFight => in_a_fight,
            When::Still => true,
            When::AtLeast(models) => models <= 1,
            When::AtMost(models) => models >= 1,
            When::Has(rule) => profile.has(rule),
        };
        let mut lent: Self = Self::NOTHING;
        for ability in profile
            .kit
            .abilities
            .iter()
            .filter(|ability| ability.when.iter().all(holds))
        {
            lent.take(ability, profile, 1);
        }
        lent
    }

    fn take(&mut self, ability: &Ability, bearer: &Profile, models: usize) {
        for gift in &ability.gives {
            match *gift {
                Gift::Rule(rule) => self.rules.add(rule),
                Gift::Cover(save) => self.cover = self.cover.min(save),
                Gift::Invulnerable(save) => self.invulnerable = self.invulnerable.min(save),
                Gift::Attacks(more) => self.attacks = self.attacks.max(more),
                Gift::Strength(more) => self.strength = self.strength.max(more),
                Gift::Leadership => self.leadership = self.leadership.max(bearer.leadership),
                Gift::StrengthInNumbers => {
                    self.leadership = self.leadership.max(models.min(HIGHEST.into()) as u8)
                }
            }
        }
    }
}

pub fn lent(battle: &Battle, unit: UnitId) -> Lent {
    lent_if(battle, unit, battle[unit].turn.charged().is_some())
}

/// The same, had it charged or not. Like gifts do not add up.
pub fn lent_if(battle: &Battle, id: UnitId, charging: bool) -> Lent {
    let mut lent: Lent = Lent::NOTHING;

    let (unit, able, far) = (&battle[id], *ABLE, *FAR_REACHING);
    let everyone = battle.roster(unit.side).iter().chain(battle.riders());
    let givers = everyone.filter(|&&other| {
        let wanted: RuleSet = if other == id { able } else { far };
        !(battle[other].rules & wanted).is_empty() && battle[other].side == unit.side
    });
    let mut last: Option<(UnitId, ProfileId)> = None;
    for bearer in givers.flat_map(|&other| battle.members(other)) {
        // A model like the one before adds nothing, unless it matters where it stands.
        let is_repeat: bool =
            last.replace((bearer.unit, bearer.profile)) == Some((bearer.unit, bearer.profile));
        if is_repeat && (battle[bearer.profile].kit.rules & far).is_empty() {
            continue;
        }
        let abilities = battle[bearer.profile].kit.abilities.iter();
        let acting = abilities.filter(|ability| reaches(battle, ability, bearer, unit, charging));
        for ability in acting {
            lent.take(ability, &battle[bearer.profile], unit.models.len());
        }
    }
    lent
}

fn reaches(
    battle: &Battle,
    ability: &Ability,
    bearer: &Model,
    unit: &Unit,
    charging: bool,
) -> bool {
    let holds = |when: &When| match *when {
        When::Charging => charging,
        When::InAFight => unit.locked,
        When::Still => !battle.members(unit.id).any(|model| model.moved),
        When::AtLeast(models) => unit.models.len() >= models.into(),
        When::AtMost(models) => unit.models.len() <= models.into(),
        When::Has(rule) => unit.rules.has(rule),
    };
    let is_near: bool = bearer.unit == unit.id
        || matches!(ability.whom, Whom::Within(inches) if battle.is_within(battle.vantage(bearer.id), inches, unit.id));
    is_near && ability.when.iter().all(holds)
}
