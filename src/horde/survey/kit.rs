//! Abilities that a level gives to a model that could never use them.

use crate::horde::Level;
use crate::horde::catalogue::Rule;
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
    untrained.chain(idle).collect()
}
