//! The expert's volleys, charges and answers.

use super::ground::Survey;
use super::judgement::{Judge, Merit, Merits, Scales};
use super::moves;
use super::why::{self, Order};
use crate::horde::ai::charging::light_fire;
use crate::horde::ai::stand_ins::{self, arms, brawlers, fire, footing, officers, tactician};
use crate::horde::ai::{swarm, waaagh};
use crate::horde::army::Rule;
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, movement, shooting};
use crate::horde::state::{Answer, Battle, Command, Idea, Question, Seat, Topic};

/// How many targets a unit works out its volley or its charge for.
const MOST_TARGETS: usize = 3;
const USUAL_RUN: f32 = 3.5;
/// A charge that is longer than this is not thought of.
const LONGEST_CHARGE: f32 = 10.0;
/// The share of a unit whose loss makes it test its morale.
const BREAKING: f64 = 0.25;

pub fn next_volley(battle: &Battle, idea: Idea, judge: &mut impl Judge) -> Option<Order> {
    if let Some(command) = officers::order(battle) {
        return Some(command.into());
    }
    let unit: UnitId = tactician::next_to_fire(battle)?;
    let is_bound: bool = battle.is_vehicle(unit) && !battle.is_walker(unit)
        || battle[unit].aboard.is_some()
        || movement::must_close_up(battle, unit);
    let planned: Option<Command> = match idea {
        _ if battle[unit].turn.run_roll().is_some() => {
            return Some(moves::walk(battle, unit, judge));
        }
        _ if is_bound || shooting::can_shoot(battle, unit).is_err() => None,
        Idea::Charge { unit: own, target }
            if own == unit && battle.distance(unit, target) <= LONGEST_CHARGE =>
        {
            Some(light_fire(battle, unit, target))
        }
        Idea::Focus(enemy) => {
            fire::best_volley(battle, unit, |target| f64::from(target == enemy)).map(Command::Shoot)
        }
        _ => None,
    };
    Some(match planned {
        Some(command) => Order {
            command,
            why: Some((unit, why::planned(idea))),
        },
        None if is_bound => tactician::shoot_or_run(battle, unit)
            .unwrap_or(Command::Pass { unit })
            .into(),
        None => shoot_or_run(battle, unit, idea != Idea::StandFast, judge),
    })
}

fn shoot_or_run(battle: &Battle, unit: UnitId, may_run: bool, judge: &mut impl Judge) -> Order {
    let scales: Scales = judge.scales(battle, unit);
    let mut options: Vec<(Command, Merits)> = volleys(battle, unit, &scales);
    if may_run
        && movement::can_run(battle, unit).is_ok()
        && let Some(survey) = Survey::new(battle, unit)
    {
        let reach: f32 = movement::boost(battle, unit).map_or(USUAL_RUN, f32::from);
        let weigh = |spot| scales.weigh(&survey.merits(spot));
        let best: f32 = footing::spots_within(battle, unit, survey.here, reach)
            .map(weigh)
            .fold(f32::NEG_INFINITY, f32::max);
        let gain: f32 = best - weigh(survey.here);
        if gain > 0.0 || (options.is_empty() && brawlers::mark(battle, unit, 0.0).is_some()) {
            options.push((
                Command::Run { unit },
                Merits::default()
                    .with(Merit::Runs, 1.0_f32)
                    .with(Merit::RunGain, libm::log1pf(gain.max(0.0))),
            ));
        }
    }
    if assault::check_charger(battle, unit).is_ok()
        && let Some(target) = brawlers::quarry(battle, unit)
    {
        options.push((
            light_fire(battle, unit, target),
            Merits::default().with(Merit::HoldsForCharge, 1.0_f32),
        ));
    }
    match judge.rank(&scales, &options).first() {
        Some(&place) => {
            let (command, merits) = options.swap_remove(place);
            Order {
                command,
                why: Some((unit, why::attack(&scales, &merits))),
            }
        }
        None => Command::Pass { unit }.into(),
    }
}

/// The likeliest few. Sight and cover, which are costly, are worked out only for those.
fn volleys(battle: &Battle, unit: UnitId, scales: &Scales) -> Vec<(Command, Merits)> {
    let hopes = arms::targets(battle)
        .filter(|_| shooting::can_shoot(battle, unit).is_ok())
        .filter_map(|enemy| {
            let distance: f32 = battle.distance(unit, enemy.id);
            let wounds: f64 = fire::most_wounds(battle, unit, enemy.id, distance);
            (wounds > 0.0).then(|| {
                let threat: f64 = tactician::threat(battle, enemy.id);
                (
                    enemy.id,
                    distance,
                    threat,
                    scales.weigh(&volley_merits(battle, enemy.id, distance, threat, wounds)),
                )
            })
        });
    let mut hopes: Vec<(UnitId, f32, f64, f32)> = hopes.collect();
    hopes.sort_by(|a, b| b.3.total_cmp(&a.3));
    let real = hopes
        .into_iter()
        .filter_map(|(target, distance, threat, _)| {
            let (volley, wounds) = fire::best_at(battle, unit, target, distance)?;
            Some((
                Command::Shoot(volley),
                volley_merits(battle, target, distance, threat, wounds),
            ))
        });
    real.take(MOST_TARGETS).collect()
}

fn volley_merits(
    battle: &Battle,
    target: UnitId,
    distance: f32,
    threat: f64,
    wounds: f64,
) -> Merits {
    let share: f64 = wounds / battle.wounds_left(target);
    let breaks: bool = share >= BREAKING
        && !battle[target].falling_back
        && !battle[target]
            .rules
            .has_any(&[Rule::Fearless, Rule::Synapse]);
    let root = |amount: f64| amount.sqrt() as f32;
    Merits::default()
        .with(Merit::Fires, 1.0_f32)
        .with(Merit::Threat, root(share * threat))
        .with(
            Merit::Points,
            root(wounds * fire::points_per_wound(battle, target) / 25.0),
        )
        .with(Merit::Finishes, share as f32)
        .with(
            Merit::Silences,
            root(share)
                * f32::from(!swarm::is_charger(battle, target) && !battle[target].falling_back),
        )
        .with(Merit::Breaks, breaks)
        .with(Merit::Nearness, root(share) * 12.0 / (12.0 + distance))
}

/// The nearest few enemies within `reach` of a unit.
pub fn near_enemies(battle: &Battle, unit: UnitId, reach: f32) -> Vec<UnitId> {
    let gaps =
        brawlers::on_the_ground(battle).map(|enemy| (enemy.id, battle.distance(unit, enemy.id)));
    let mut near: Vec<(UnitId, f32)> = gaps.filter(|gap| gap.1 <= reach).collect();
    sort_by_length(&mut near, |gap| gap.1);
    near.into_iter()
        .take(MOST_TARGETS)
        .map(|gap| gap.0)
        .collect()
}

pub fn next_charge(battle: &Battle, idea: Idea, judge: &mut impl Judge) -> Option<Order> {
    let able = battle
        .roster(Side::Defender)
        .iter()
        .copied()
        .filter(|&unit| assault::can_assault(battle, unit).is_ok() && !battle[unit].turn.passed);
    let quarry = |unit: UnitId| {
        brawlers::quarry(battle, unit)
            .filter(|&target| assault::can_charge(battle, unit, target).is_ok())
    };
    if let Some(call) = waaagh::call(battle, quarry) {
        return Some(call.into());
    }
    { able }.find_map(|unit| {
        if let Idea::Charge { unit: own, target } = idea
            && own == unit
            && assault::can_charge(battle, unit, target).is_ok()
        {
            return Some(Order {
                command: Command::Charge { unit, target },
                why: Some((unit, why::planned(idea))),
            });
        }
        let charges = near_enemies(battle, unit, LONGEST_CHARGE)
            .into_iter()
            .filter_map(|target| {
                let chance: f32 = assault::can_charge(battle, unit, target).ok()?.chance() as f32;
                let taken: f64 =
                    assault::melee_mean(battle, target, unit, false) / battle.wounds_left(unit);
                let merits: Merits = Merits::default()
                    .with(Merit::Charges, 1.0_f32)
                    .with(
                        Merit::ChargeByTheBook,
                        brawlers::quarry(battle, unit) == Some(target),
                    )
                    .with(
                        Merit::ChargeMargin,
                        chance
                            * brawlers::margin(battle, unit, &battle[target]).clamp(-1.0, 1.0)
                                as f32,
                    )
                    .with(Merit::ChargeChance, chance)
                    .with(Merit::ChargeSafe, chance / (1.0 + 10.0 * taken as f32))
                    .with(
                        Merit::ChargeGuns,
                        chance * f32::from(!swarm::is_charger(battle, target)),
                    );
                Some((Command::Charge { unit, target }, merits))
            });
        let mut options: Vec<(Command, Merits)> = charges.collect();
        options.first()?;
        options.push((Command::Pass { unit }, Merits::default()));
        let scales: Scales = judge.scales(battle, unit);
        let (command, merits) = options.swap_remove(judge.rank(&scales, &options)[0]);
        Some(Order {
            why: (command != Command::Pass { unit }).then(|| (unit, why::attack(&scales, &merits))),
            command,
        })
    })
}

/// The tactician's answer, unless experience says otherwise.
pub fn answer(battle: &Battle, question: &Question, judge: &mut impl Judge) -> Answer {
    let usual: Answer = stand_ins::answer(battle, Seat::Tactician, question);
    let (does, by_the_book) = match question.topic {
        Topic::GoToGround => (Merit::Ducks, Merit::DucksByTheBook),
        Topic::CombatTactics => (Merit::Flees, Merit::FleesByTheBook),
        Topic::Challenge => (Merit::Challenges, Merit::ChallengesByTheBook),
        _ => return usual,
    };
    let agreed: Answer = if usual == Answer::No {
        Answer::Yes
    } else {
        usual
    };
    let options: [(Answer, Merits); 2] = [
        (Answer::No, Merits::default()),
        (
            agreed,
            Merits::default()
                .with(does, 1.0_f32)
                .with(by_the_book, usual != Answer::No),
        ),
    ];
    let scales: Scales = judge.scales(battle, question.unit);
    options[judge.rank(&scales, &options)[0]].0
}
