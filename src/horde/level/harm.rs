//! Whether one kind of model could ever hurt another, with every bonus that a game might bring.
//! A no is certain, and a yes is not.

use super::Level;
use crate::mission::Team;

use crate::horde::army::{
    Attack, Catalogue, Defence, Profile, ProfileId, Rule, RuleSet, Stance, Weapon,
};

/// The profiles in a level's waves and its mission's enemies, and those that they spawn.
pub fn swarm_of(level: &Level) -> Vec<&Profile> {
    let enemies = super::mission::of_team(&level.file, &level.cast, Team::Enemy);
    let units = level.waves.iter().flatten().flatten().chain(enemies);
    let sent = units.flat_map(|unit| unit.models.chunk_by(|a, b| a == b).map(|alike| alike[0]));
    let mut ids: Vec<ProfileId> = sent
        .flat_map(|id| level.catalogue[id].kit.spawns.into_iter().chain([id]))
        .collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().map(|id| &level.catalogue[id]).collect()
}

/// Whether any of `attackers` could hurt a model in a fight, while it can still move.
pub fn by_blows(catalogue: &Catalogue, attackers: &[&Profile], victim: &Profile) -> bool {
    let all = attackers
        .iter()
        .fold(RuleSet::NONE, |all, profile| all | profile.kit.rules);
    let mut borrowed = RuleSet::NONE;
    if all.has(Rule::BroodProgenitor) {
        borrowed = all
            & RuleSet::NONE
                .with(Rule::ToxinSacs)
                .with(Rule::AdrenalGlands);
    }
    if all.has(Rule::BlindRampage) {
        borrowed.add(Rule::FuriousCharge);
    }
    let mut defence: Defence = Defence::of(victim);
    if victim.has_hull() {
        defence.armour = victim.armour().map(|[.., rear]| rear);
    }
    // An ability may lend it anything.
    if all.has(Rule::OwnAbilities) {
        return true;
    }
    let hurts = |attacker: &&Profile| {
        let stance = Stance {
            borrowed,
            charged: true,
            extra_strength: all.has(Rule::AlterForm).into(),
            smashes: victim.is_vehicle() && attacker.has(Rule::Smash),
            ..Stance::default()
        };
        let blows = [false, true].map(|disarmed| {
            Stance { disarmed, ..stance }
                .blows(catalogue, attacker, 0)
                .1
        });
        let grenade = attacker
            .kit
            .clamped
            .map(|grenade| Attack::shot(attacker, RuleSet::NONE, &catalogue[grenade], 0));
        blows
            .into_iter()
            .chain(grenade)
            .any(|attack| attack.can_hurt(&defence))
    };
    let reeks = all.has(Rule::ToxicMiasma) || all.has(Rule::SporeCloud);
    (reeks && !victim.is_vehicle()) || attackers.iter().any(hurts)
}

/// Whether a gun could hurt a model, from its weakest side.
pub fn by_gun(firer: &Profile, gun: &Weapon, victim: &Profile) -> bool {
    let mut defence = Defence::of(victim);
    defence.armour = victim.armour().and_then(|sides| sides.into_iter().min());
    let mut attack: Attack = Attack::shot(firer, RuleSet::NONE, gun, 0);
    if gun.has(Rule::Melta) {
        attack.rules.add(Rule::Armourbane);
    }
    attack.can_hurt(&defence)
}
