//! What a model strikes with in a fight, and how often.

use super::{Attack, Catalogue, Fighter, Profile, Rule, RuleSet};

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
