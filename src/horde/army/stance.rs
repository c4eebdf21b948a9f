//! What a model strikes with in a fight, and how often.

use super::{Attack, Catalogue, Fighter, Profile, Rule, RuleSet, Weapon};

const CUTTING_AP: u8 = 3;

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
    /// Its unit has fired in this turn.
    pub has_fired: bool,
}

impl Stance {
    /// A model's number of attacks, and each of them.
    pub fn blows(self, catalogue: &Catalogue, profile: &Profile, enemy_skill: u8) -> (u8, Attack) {
        let rules = profile.kit.rules | self.borrowed;
        let furious =
            self.charged && (rules.has(Rule::FuriousCharge) || rules.has(Rule::AdrenalGlands));
        let weapon: Option<&Weapon> = profile
            .kit
            .melee
            .filter(|_| !self.disarmed)
            .map(|weapon| &catalogue[weapon]);
        let attacks: u8 = if self.smashes {
            profile.attacks.div_ceil(2)
        } else {
            profile.attacks
        };
        let doubles: bool = self.smashes || weapon.is_some_and(|weapon| weapon.doubles);
        let strength: u8 =
            profile.strength * (1 + u8::from(doubles)) + weapon.map_or(0, |weapon| weapon.adds);
        let fighter = Fighter {
            weapon_skill: self.weapon_skill,
            strength: strength + self.extra_strength + u8::from(furious),
            rules,
            weapon,
        };

        let charge =
            u8::from(self.charged && !self.smothered) * (1 + u8::from(rules.has(Rule::Rage)));
        let count = (attacks + charge + profile.kit.extra_attacks)
            .saturating_add_signed(self.extra_attacks);
        let mut attack: Attack = Attack {
            persistent: self.smashes,
            ..Attack::blow(fighter, enemy_skill)
        };
        if rules.has(Rule::Cutting) && !self.has_fired && !(1..CUTTING_AP).contains(&attack.ap) {
            attack.ap = CUTTING_AP;
        }
        (count.max(attacks.min(1)), attack)
    }
}
