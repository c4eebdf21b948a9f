//! Whether a unit shoots or runs, and at whom.

use super::charges::{self, Onset};
use super::errands::{Brood, Claim};
use super::matchup::{Matchup, Prize};
use crate::horde::ai::stand_ins::fire::mean_wounds;
use crate::horde::ai::swarm::why::{self, order};
use crate::horde::ai::swarm::{Reasons, advance, attack};
use crate::horde::army::Role;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::movement;
use crate::horde::state::{Battle, Command, Duty, Errand, Instinct, OrderRule, Volley};

/// What a run is worth, as a share of the fight or the volleys that it brings nearer.
const RUN_TO_FIGHT: f64 = 0.2;
const RUN_TO_SHOOT: f64 = 0.15;
/// The share of a squad that a psyker's powers count for.
const POWER: f64 = 0.2;
/// The share of a charge that is lost when a volley kills the nearest model of its target.
const SPOILT: f64 = 0.15;
/// A charge this likely can bear that.
const SURE: f64 = 0.9;
/// A volley lands before the fights, so it heeds only this share of what others have undertaken.
const FIRE_CLAIM: f64 = 0.5;

struct Shot {
    volley: Volley,
    wounds: f64,
    worth: f64,
}

fn shot(battle: &Battle, unit: UnitId, squad: UnitId, will_charge: bool) -> Option<Shot> {
    let volley: Volley = attack::volley(battle, unit, battle[squad].models[0], will_charge)?;
    let (prize, wounds): (Prize, f64) = (Prize::of(battle, squad), mean_wounds(battle, &volley));
    let claim: Claim = Claim::on(battle, &battle.march.errands, squad, unit);
    let share: f64 = wounds / prize.wounds + POWER * volley.powers.len() as f64;
    Some(Shot {
        volley,
        wounds,
        worth: prize.gain(FIRE_CLAIM * claim.share, share),
    })
}

/// What a run would add to a unit's errand.
fn haste(battle: &Battle, brood: &Brood) -> Option<f64> {
    let errand: Errand = brood.errand?;
    let prize: Prize = Prize::of(battle, errand.squad);
    let matchup: Matchup = Matchup::of(battle, &brood.troop, &prize);
    let claim: Claim = Claim::on(battle, &battle.march.errands, errand.squad, brood.unit);
    Some(match errand.duty {
        Duty::Shoot => RUN_TO_SHOOT * prize.gain(FIRE_CLAIM * claim.share, matchup.by_guns),
        _ => RUN_TO_FIGHT * prize.gain(claim.share, matchup.by_blows),
    })
}

pub fn shoot_or_run(battle: &Battle, brood: &Brood, reasons: &mut Reasons) -> Command {
    let unit: UnitId = brood.unit;
    if battle[unit].turn.instinct == Some(Instinct::Lurk) || brood.hunter.brief.post.is_some() {
        return attack::shoot_or_run(battle, unit, reasons);
    }
    let may_run: bool = brood.hunter.role != Role::Flyer && movement::can_run(battle, unit).is_ok();
    let haste: f64 = haste(battle, brood).filter(|_| may_run).unwrap_or(0.0);
    let is_armed: bool = battle.members(unit).any(|model| {
        !battle[model.profile].kit.guns.is_empty() || !battle[model.profile].powers.is_empty()
    });
    let marks = battle
        .units(Side::Defender)
        .filter(|squad| is_armed && !squad.locked);
    let shots = marks.filter_map(|squad| shot(battle, unit, squad.id, false));
    let best: Option<Shot> = shots.max_by(|a, b| a.worth.total_cmp(&b.worth));
    let onset: Option<Onset> = charges::best(battle, brood);
    let opening: Option<Shot> = onset.filter(|_| is_armed).and_then(|onset| {
        let shot: Shot = shot(battle, unit, onset.squad, true)?;
        let risk: f64 =
            SPOILT * onset.worth * shot.wounds.min(1.0) * f64::from(onset.chance < SURE);
        (shot.worth > risk).then_some(shot)
    });
    let by_charge: f64 =
        onset.map_or(-1.0, |onset| onset.worth) + opening.as_ref().map_or(0.0, |shot| shot.worth);
    let by_fire: f64 = best.as_ref().map_or(-1.0, |shot| shot.worth);
    let (shot, will_charge): (Option<Shot>, bool) = if by_charge >= by_fire.max(haste) {
        (opening, true)
    } else if by_fire >= haste {
        (best, false)
    } else if may_run {
        // A unit that is in place stays, and may as well fire.
        match (
            advance::start_run(battle, &brood.hunter, brood, &mut Reasons::muted()),
            best,
        ) {
            (Command::Pass { .. }, Some(best)) => (Some(best), false),
            _ => return advance::start_run(battle, &brood.hunter, brood, reasons),
        }
    } else {
        (None, false)
    };
    let Some(Shot { volley, wounds, .. }) = shot else {
        return Command::Pass { unit };
    };
    let defender: ModelId = battle[volley.target].models[0];
    order(reasons, unit, OrderRule::Shoot, Some(defender), || {
        let squad: String = why::squad(battle, defender);
        let why: String = match will_charge {
            true => format!("Firing at {squad} before it charges them."),
            false => format!(
                "Firing at {squad}, where its guns are of most use: they should take {wounds:.1} wounds."
            ),
        };
        (why, Vec::new())
    });
    Command::Shoot(volley)
}
