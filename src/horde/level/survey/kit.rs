//! Abilities that a level's models could never use, and squads that its waves could never hurt.

use crate::horde::army::{Profile, Rule};
use crate::horde::level::{Level, harm};
use crate::table::Problem;

/// Only the swarm's script calls on these.
const SCRIPTED: [Rule; 4] = [
    Rule::SwarmLeader,
    Rule::ChameleonicSkin,
    Rule::Dormant,
    Rule::IgnoresWalkers,
];

pub fn problems(level: &Level) -> Vec<Problem> {
    let profiles = level.file.profiles.iter().enumerate();
    let untrained = profiles
        .filter(|(_, profile)| !profile.powers.is_empty() && profile.mastery == 0)
        .map(|(index, profile)| {
            let cause = format!("{} has powers, but no mastery to cast them", profile.name);
            Problem::warning(format!("profiles[{index}].mastery"), cause)
        });
    let idle = level.force.iter().enumerate().filter_map(|(index, squad)| {
        let ability = squad.models.iter().find_map(|&profile| {
            let profile = &level.catalogue[profile];
            let rule = SCRIPTED.into_iter().find(|&rule| profile.has(rule));
            (profile.powers.first().map(|power| power.name())).or(rule.map(Rule::name))
        })?;
        let cause = format!("only the swarm uses {ability}, so {} will not", squad.name);
        Some(Problem::warning(format!("force[{index}].models"), cause))
    });
    let swarm = harm::swarm_of(level);
    let safe = level.force.iter().enumerate().filter_map(|(index, squad)| {
        let cause = format!("nothing in the waves can hurt {}", squad.name);
        let is_safe = !swarm.is_empty()
            && !squad
                .models
                .iter()
                .any(|&model| can_hurt(level, &swarm, &level.catalogue[model]));
        is_safe.then(|| Problem::warning(format!("force[{index}].models"), cause))
    });
    untrained.chain(idle).chain(safe).collect()
}

fn can_hurt(level: &Level, swarm: &[&Profile], victim: &Profile) -> bool {
    let is_willing =
        |profile: &&Profile| !(victim.is_walker() && profile.has(Rule::IgnoresWalkers));
    let willing: Vec<&Profile> = swarm.iter().copied().filter(is_willing).collect();
    let shoots = |firer: &&Profile| {
        let mut guns = firer.kit.guns.iter().map(|&gun| &level.catalogue[gun]);
        guns.any(|gun| harm::by_gun(firer, gun, victim))
            || !(firer.powers.is_empty() || victim.is_walker())
    };
    harm::by_blows(&level.catalogue, &willing, victim) || willing.iter().any(shoots)
}
