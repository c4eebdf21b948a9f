//! Games in which nobody can ever be hurt again. Any doubt lets a game go on.

use crate::horde::army::{Profile, Role, Rule, WeaponKind};
use crate::horde::ids::Side;
use crate::horde::level::harm;
use crate::horde::state::Battle;
use crate::horde::terrain::{Feature, Fence};

/// What it would take to keep the two sides from harming each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Barrier {
    Needless,
    ToMovement,
    /// Which stops a charge too.
    ToSight,
    Useless,
}

/// Why nothing more can come of this game, if that is so. A mission has an end of its own.
pub fn cause(battle: &Battle) -> Option<&'static str> {
    let mut units = battle.all_units();
    let has_just_lost = battle
        .tally
        .deaths
        .last()
        .is_some_and(|death| death.round == battle.round);
    if has_just_lost
        || battle.level.mission().is_some()
        || !battle.riders.is_empty()
        || units.any(|unit| unit.locked || unit.falling_back || unit.immobilised)
    {
        return None;
    }
    let swarm = harm::swarm_of(&battle.level);
    let mut force: Vec<&Profile> = battle
        .models_of(Side::Defender)
        .map(|model| &battle[model.profile])
        .collect();
    force.dedup_by_key(|profile| &profile.id);
    let needed = barrier(battle, &swarm, &force).max(barrier(battle, &force, &swarm));
    if needed == Barrier::Needless {
        return Some("Neither side has anything that can hurt the other");
    }
    let skips_walls = |profile: &&Profile| {
        profile.flies()
            || profile.leaps()
            || profile.kit.spawns.is_some()
            || matches!(profile.role, Role::Infiltrator | Role::Mine)
    };
    if needed == Barrier::Useless
        || swarm.iter().any(skips_walls)
        || force
            .iter()
            .any(|profile| profile.is_mine() || profile.leaps())
    {
        return None;
    }
    let terrain = battle.terrain();
    let top_floor = terrain.highest_floor();
    let floors = terrain.decks().iter().map(|deck| deck.height);
    let hills = terrain
        .features()
        .iter()
        .filter(|feature| feature.is_raised());
    let highest = floors
        .chain(hills.map(|hill| hill.height))
        .fold(0.0, f32::max);
    let tallest = swarm
        .iter()
        .chain(&force)
        .map(|profile| profile.height)
        .fold(0.0, f32::max);
    let head = tallest + highest;
    // From an upper floor, blows reach across a wall.
    let stops_blows = needed == Barrier::ToMovement && top_floor == 0;
    let bars = |wall: &Feature| stops_blows || (wall.blocks_sight && wall.height >= head);
    let fence = Fence::new(battle.terrain(), &battle.level.edges, bars);
    let is_safe = battle
        .models_of(Side::Defender)
        .all(|model| fence.encloses(model.spot.at));
    is_safe.then_some("Walls part the two sides, and neither can reach or shoot the other")
}

fn barrier(battle: &Battle, attackers: &[&Profile], victims: &[&Profile]) -> Barrier {
    let guns = attackers
        .iter()
        .flat_map(|firer| firer.kit.guns.iter().map(move |&gun| (firer, &battle[gun])));
    let each = guns.map(|(firer, gun)| {
        // A blast may stray onto friends, and a psychic gun may kill its firer.
        let is_risky =
            gun.area.blast_radius().is_some() || gun.rules.has_any(&[Rule::Psychic, Rule::GetsHot]);
        match is_risky
            || victims
                .iter()
                .any(|victim| harm::by_gun(firer, gun, victim))
        {
            true if gun.needs_sight() && gun.kind != WeaponKind::Bomb => Barrier::ToSight,
            true => Barrier::Useless,
            false => Barrier::Needless,
        }
    });
    let casts = attackers
        .iter()
        .any(|profile| !profile.powers.is_empty() || profile.has(Rule::Tank));
    let strikes = victims
        .iter()
        .any(|victim| harm::by_blows(battle.catalogue(), attackers, victim));
    let others = [(casts, Barrier::Useless), (strikes, Barrier::ToMovement)];
    let others = others
        .into_iter()
        .filter_map(|(applies, barrier)| applies.then_some(barrier));
    each.chain(others).max().unwrap_or(Barrier::Needless)
}
