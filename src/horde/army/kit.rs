//! What follows from a profile: its weapons looked up, and the rules that come with its own.

use super::{
    Ability, Body, Catalogue, Mount, Profile, ProfileId, Rule, RuleSet, Weapon, WeaponId,
    WeaponKind, ability,
};

/// The catalogue fills it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kit {
    /// Everything it can fire, throw or drop, with each way of firing it.
    pub guns: Vec<WeaponId>,
    /// For each of `guns`, where it sits.
    pub mounts: Vec<Mount>,
    /// For each of `guns`, the bits of all those that are the same weapon.
    pub siblings: Vec<u16>,
    /// The first melee weapon that it lists.
    pub melee: Option<WeaponId>,
    /// The strongest grenade that it may clamp to a monster or a vehicle.
    pub clamped: Option<WeaponId>,
    /// For a second weapon, or for each of a walker's after the first.
    pub extra_attacks: u8,
    /// Its own rules, and those that its body, biomorphs and weapons bring.
    pub rules: RuleSet,
    /// Its own, and those of its rules.
    pub abilities: Vec<Ability>,
    pub spawns: Option<ProfileId>,
    pub sniper: Option<ProfileId>,
}

impl Kit {
    pub(super) fn of(catalogue: &Catalogue, profile: &Profile) -> Self {
        let mut kit: Self = Self {
            rules: implied(profile),
            spawns: catalogue.profile_id(&profile.spawns),
            sniper: catalogue.profile_id(&profile.sniper),
            ..Self::default()
        };
        for entry in &profile.weapons {
            let (id, mount) = Mount::split(entry);
            let mut guns: Vec<WeaponId> = catalogue.ways_to_use(id);
            guns.retain(|&gun| catalogue[gun].kind != WeaponKind::Melee);
            let siblings: u16 = (kit.guns.len()..)
                .take(guns.len())
                .map(|slot| 1 << slot)
                .sum();
            for gun in guns {
                kit.guns.push(gun);
                kit.mounts.push(mount.unwrap_or_default());
                kit.siblings.push(siblings);
            }
        }
        let carried: Vec<WeaponId> = catalogue.carried_by(profile);
        let having = |rule: Rule| {
            carried
                .iter()
                .copied()
                .filter(move |&id| catalogue[id].has(rule))
        };
        for rule in [Rule::AssaultGrenades, Rule::Cutting] {
            if having(rule).next().is_some() {
                kit.rules.add(rule);
            }
        }
        kit.melee = carried
            .iter()
            .copied()
            .find(|&id| catalogue[id].kind == WeaponKind::Melee);
        kit.clamped = having(Rule::Clamped).max_by_key(|&id| catalogue[id].strength);
        kit.extra_attacks = extra_attacks(profile, carried.iter().map(|&id| &catalogue[id]));
        let named = ability::abilities_of(kit.rules).cloned();
        kit.abilities = named.chain(profile.abilities.iter().cloned()).collect();
        kit
    }
}

fn extra_attacks<'a>(profile: &Profile, carried: impl Iterator<Item = &'a Weapon>) -> u8 {
    let in_hand: Vec<&Weapon> = carried
        .filter(|weapon| matches!(weapon.kind, WeaponKind::Melee | WeaponKind::Pistol))
        .collect();
    if profile.is_walker() {
        return in_hand.len().saturating_sub(1) as u8;
    }
    let count = |rule: Rule| in_hand.iter().filter(|weapon| weapon.has(rule)).count();
    let is_hampered: bool = match count(Rule::Specialist) {
        0 => count(Rule::Unwieldy) > count(Rule::OneHanded),
        specialists => specialists == 1,
    };
    let is_busy: bool = count(Rule::TwoHanded) > 0 || profile.rules.has(Rule::StormShield);
    u8::from(in_hand.len() > 1 && !is_hampered && !is_busy)
}

/// A profile's rules with those that they and its body bring.
fn implied(profile: &Profile) -> RuleSet {
    let brought: &[Rule] = match profile.body {
        Body::Infantry => &[],
        Body::Walker { .. } | Body::Vehicle { .. } => &[Rule::Relentless],
        Body::Monster | Body::FlyingMonster => &[
            Rule::Fear,
            Rule::HammerOfWrath,
            Rule::MoveThroughCover,
            Rule::Relentless,
            Rule::Smash,
        ],
    };
    let mut rules: RuleSet = brought.iter().copied().fold(profile.rules, RuleSet::with);
    if profile.synapse > 0.0 {
        rules.add(Rule::Synapse);
    }
    if !profile.abilities.is_empty() {
        rules.add(Rule::OwnAbilities);
    }
    ability::completed(rules)
}
