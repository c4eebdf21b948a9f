//! One shot or blow against one model: the numbers that the dice must reach, and their exact
//! chances. Play, previews and `odds` all read them from here.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Again, Area, NEVER, Profile, Purpose, Rule, RuleSet, Test, Weapon};

/// No characteristic goes above this.
pub const HIGHEST: u8 = 10;
const RENDING_AP: u8 = 2;
const SMASH_AP: u8 = 2;
const BLADE_PARRY: u8 = 4;
const HELP_GUNS: RuleSet = RuleSet::NONE
    .with(Rule::PreferredEnemy)
    .with(Rule::TwinLinked)
    .with(Rule::IgnoresCover)
    .with(Rule::Marking);
/// The hits that a Tesla weapon's 6 adds.
pub const TESLA_HITS: u16 = 2;
pub const FEEL_NO_PAIN: Test = Test::on(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub hit: Test,
    /// 0 for a wound that has no Strength.
    pub strength: u8,
    /// 0 for none.
    pub ap: u8,
    pub rules: RuleSet,
    pub melee: bool,
    pub allows_cover: bool,
    /// Failed rolls to pierce armour are rolled again, and so are a gun's failed rolls to wound.
    pub persistent: bool,
    /// It is a blast's or a template's.
    #[serde(default)]
    pub is_wide: bool,
}

/// A model as it is attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defence {
    /// Its unit's, by majority.
    pub toughness: u8,
    pub own_toughness: u8,
    /// A vehicle's armour on the side that is hit.
    pub armour: Option<u8>,
    pub save: u8,
    pub invulnerable: u8,
    pub cover: u8,
    pub rules: RuleSet,
}

/// A fighter's figures at the moment that it strikes.
#[derive(Clone, Copy)]
pub struct Fighter<'a> {
    pub weapon_skill: u8,
    pub strength: u8,
    pub rules: RuleSet,
    pub weapon: Option<&'a Weapon>,
}

impl Defence {
    /// In the open, from the front.
    pub fn of(profile: &Profile) -> Self {
        let or_never = |save| if save == 0 { NEVER } else { save };
        Self {
            toughness: profile.toughness,
            own_toughness: profile.toughness,
            armour: profile.armour().map(|[front, ..]| front),
            save: or_never(profile.save),
            invulnerable: or_never(profile.invulnerable),
            cover: NEVER,
            rules: profile.kit.rules,
        }
    }
}

impl Attack {
    /// A hit that needs no roll, and that cover does not stop.
    pub const fn automatic(strength: u8, ap: u8) -> Self {
        Self {
            hit: Test::CERTAIN,
            strength,
            ap,
            rules: RuleSet::NONE,
            melee: false,
            allows_cover: false,
            persistent: false,
            is_wide: false,
        }
    }

    /// `rules` are the firer's own, of which only a few help a gun.
    pub fn shot(firer: &Profile, rules: RuleSet, weapon: &Weapon, ballistic_skill: u8) -> Self {
        let rules = weapon.rules | (rules & HELP_GUNS);
        let hit = match weapon.area {
            Area::Single => Test {
                needs: NEVER.saturating_sub(ballistic_skill).max(2),
                again: Again::best_of(
                    rules.first_of(&[Rule::TwinLinked]),
                    rules.first_of(&[Rule::PreferredEnemy]),
                ),
            },
            _ => Test::CERTAIN,
        };
        let template = weapon.area == Area::Template;
        let strength = if weapon.strength == 0 {
            firer.strength
        } else {
            weapon.strength
        };
        Self {
            hit,
            rules,
            allows_cover: !template && !rules.has(Rule::IgnoresCover),
            is_wide: weapon.area != Area::Single,
            persistent: template && rules.has(Rule::TwinLinked),
            ..Self::automatic(strength, weapon.ap)
        }
    }

    pub fn blow(fighter: Fighter, enemy_skill: u8) -> Self {
        let mut rules = fighter.rules | fighter.weapon.map_or(RuleSet::NONE, |weapon| weapon.rules);
        if rules.has(Rule::RendingClaws) {
            rules.add(Rule::Rending);
        }
        let needs = match fighter.weapon_skill {
            _ if enemy_skill == 0 => 1,
            skill if skill > enemy_skill => 3,
            skill if enemy_skill > 2 * skill => 5,
            _ => 4,
        };
        let ones = rules.first_of(&[Rule::ScythingTalons, Rule::PreferredEnemy]);
        let (strength, mut ap) = fighter
            .weapon
            .map_or((0, 0), |weapon| (weapon.strength, weapon.ap));
        if rules.has(Rule::Smash) && ap != 1 {
            ap = SMASH_AP;
        }
        let strength = if strength == 0 {
            fighter.strength
        } else {
            strength
        };
        Self {
            hit: Test {
                needs,
                again: Again::best_of(rules.first_of(&[Rule::TwinTalons, Rule::Hatred]), ones),
            },
            rules,
            melee: true,
            ..Self::automatic(strength.min(HIGHEST), ap)
        }
    }

    /// The same attack within half of its range.
    pub fn at_close_range(mut self) -> Self {
        if self.rules.has(Rule::Melta) {
            self.rules.add(Rule::Armourbane);
        }
        self
    }

    /// The same attack, when its roll to wound is a Rending 6.
    pub fn rent(self) -> Self {
        Self {
            ap: if self.ap == 1 { 1 } else { RENDING_AP },
            ..self
        }
    }

    pub fn wound_test(&self, toughness: u8) -> Test {
        let by_strength = match i16::from(self.strength) - i16::from(toughness) {
            2.. => 2,
            1 => 3,
            0 => 4,
            -1 => 5,
            -3 | -2 => 6,
            _ => NEVER,
        };
        let toxin = self.rules.first_of(&[
            Rule::ToxicTouch,
            Rule::Virulent,
            Rule::ToxinSacs,
            Rule::Poisoned,
        ]);
        let poison = match toxin {
            Some(Rule::ToxicTouch | Rule::Virulent) => 2,
            Some(_) => 4,
            None => NEVER,
        };
        let rending = if self.rules.has(Rule::Rending) {
            6
        } else {
            NEVER
        };
        let needs = if self.rules.has(Rule::Sniper) {
            4
        } else {
            by_strength.min(poison).min(rending)
        };
        let failures = match self.melee {
            true => toxin.filter(|_| self.strength >= toughness),
            false => self.persists_by(),
        };
        let failures: Option<Rule> = failures.or(self.rules.first_of(&[Rule::Shred]));
        Test {
            needs,
            again: Again::best_of(failures, self.rules.first_of(&[Rule::PreferredEnemy])),
        }
    }

    /// The rule that makes it persistent, if it is.
    pub fn persists_by(&self) -> Option<Rule> {
        let rule = if self.melee {
            Rule::Smash
        } else {
            Rule::TwinLinked
        };
        self.persistent.then_some(rule)
    }

    /// The best save that a model has against it, and its kind.
    pub fn save(&self, defence: &Defence) -> (Test, Purpose) {
        let pierced = (1..=defence.save).contains(&self.ap)
            || self.rules.has(Rule::Bonesword)
            || self.rules.has(Rule::BoneSabres);
        let parry = self.melee && defence.rules.has(Rule::BladeParry);
        let saves = [
            (if pierced { NEVER } else { defence.save }, Purpose::Save),
            (
                if self.allows_cover {
                    defence.cover
                } else {
                    NEVER
                },
                Purpose::Cover,
            ),
            (
                defence
                    .invulnerable
                    .min(if parry { BLADE_PARRY } else { NEVER }),
                Purpose::Invulnerable,
            ),
        ];
        let (needs, kind) =
            saves.into_iter().fold(
                saves[0],
                |best, save| if save.0 < best.0 { save } else { best },
            );
        (Test::on(needs), kind)
    }

    /// The rule by which a passed save of this kind must be passed again, if any.
    pub fn repeats(&self, save: Purpose) -> Option<Rule> {
        match save {
            Purpose::Invulnerable => self.rules.first_of(&[Rule::BoneSabres]),
            Purpose::Cover => self.rules.first_of(&[Rule::Marking]),
            _ => None,
        }
    }

    /// The wounds that a model loses to one that is not saved, short of Instant Death.
    pub fn wounds_taken(&self, defence: &Defence) -> u8 {
        1 + u8::from(self.is_wide && defence.rules.has(Rule::Swarm))
    }

    pub fn is_instant_death(&self, defence: &Defence) -> bool {
        defence.armour.is_none()
            && (self.strength >= 2 * defence.own_toughness || self.rules.has(Rule::BoneSabres))
    }

    pub fn allows_feel_no_pain(&self, defence: &Defence) -> bool {
        defence.rules.has(Rule::FeelNoPain)
            && defence.armour.is_none()
            && !self.is_instant_death(defence)
    }

    /// How many dice it rolls against armour.
    pub fn armour_dice(&self) -> usize {
        1 + usize::from(self.rules.has_any(&[Rule::Armourbane, Rule::Ordnance]))
    }

    /// How those dice compare with armour: equal for a glance. `rend` gives a Rending 6's D3.
    pub fn against_armour(&self, armour: u8, dice: &[u8], rend: impl FnOnce() -> u8) -> Ordering {
        let best: u8 = dice.iter().copied().max().unwrap_or(0);
        let roll: u8 = if self.rules.has(Rule::Armourbane) {
            dice.iter().sum()
        } else {
            best
        };
        let extra: u8 = if best == 6 && self.rules.has(Rule::Rending) {
            rend()
        } else {
            0
        };
        match (self.strength + roll + extra).cmp(&armour) {
            Ordering::Less if best == 6 && self.rules.has(Rule::Gauss) => Ordering::Equal,
            result => result,
        }
    }

    /// The chances that a hit glances and that it penetrates.
    pub fn armour_chances(&self, armour: u8) -> (f64, f64) {
        let mut counts: [f64; 2] = [0.0; 2];
        let seconds: u8 = if self.armour_dice() > 1 { 6 } else { 1 };
        let ways: f64 = 18.0 * f64::from(seconds);
        for (face, extra) in (1..=6).flat_map(|face| (1..=3).map(move |extra| (face, extra))) {
            for second in 1..=seconds {
                let dice: &[u8] = &[face, second][..self.armour_dice()];
                let result: Ordering = self.against_armour(armour, dice, || extra);
                counts[0] += f64::from(result.is_eq());
                counts[1] += f64::from(result.is_gt());
            }
        }
        let [glances, penetrates] = counts.map(|count| count / ways);

        let tries = if self.persistent {
            2.0 - glances - penetrates
        } else {
            1.0
        };
        (glances * tries, penetrates * tries)
    }

    pub fn can_pierce(&self, armour: u8) -> bool {
        self.against_armour(armour, &[6, 6][..self.armour_dice()], || 3)
            .is_ge()
    }

    pub fn can_hurt(&self, defence: &Defence) -> bool {
        match defence.armour {
            Some(armour) => self.can_pierce(armour) || self.rules.has(Rule::Entropic),
            None => self.wound_test(defence.toughness).needs < NEVER,
        }
    }

    /// The chance that a hit wounds, glances or penetrates.
    pub fn wound_chance(&self, defence: &Defence) -> f64 {
        match defence.armour {
            Some(armour) => {
                let (glances, penetrates) = self.armour_chances(armour);
                glances + penetrates
            }
            None => self.wound_test(defence.toughness).chance(),
        }
    }

    /// The chance that a wound is neither saved nor shrugged off.
    fn unsaved_chance(&self, defence: &Defence) -> f64 {
        let (save, kind) = self.save(defence);
        let saved = save.chance()
            * if self.repeats(kind).is_some() {
                save.chance()
            } else {
                1.0
            };
        let shrugged = if self.allows_feel_no_pain(defence) {
            FEEL_NO_PAIN.chance()
        } else {
            0.0
        };
        (1.0 - saved) * (1.0 - shrugged)
    }

    /// The chance that a hit causes an unsaved wound, or takes a hull point.
    pub fn harm_chance(&self, defence: &Defence) -> f64 {
        let wounds = self.wound_chance(defence);
        if defence.armour.is_some() || !self.rules.has(Rule::Rending) {
            return wounds * self.unsaved_chance(defence);
        }
        let rends = self.wound_test(defence.toughness).chance_of_face();
        (wounds - rends) * self.unsaved_chance(defence)
            + rends * self.rent().unsaved_chance(defence)
    }

    /// The mean number of hits from one roll.
    pub fn mean_hits(&self) -> f64 {
        match self.rules.has(Rule::Tesla) {
            true => self.hit.chance() + f64::from(TESLA_HITS) * self.hit.chance_of_face(),
            false => self.hit.chance(),
        }
    }

    /// The chance that it hits and does harm; for a Tesla weapon, the mean number of times.
    pub fn chance(&self, defence: &Defence) -> f64 {
        self.mean_hits() * self.harm_chance(defence)
    }

    /// What its AP adds to a roll on the damage table.
    pub fn damage_bonus(&self) -> u8 {
        match self.ap {
            1 => 2,
            2 => 1,
            _ => 0,
        }
    }
}
