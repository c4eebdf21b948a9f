//! Choosing a turn's plan by trying each on copies of the game, against the script.

use super::judgement::{Judge, Scales, Weights, by_weight};
use super::moves::{self, Step};
use super::{attacks, outlook, why};
use crate::horde::ai::mission;
use crate::horde::ai::stand_ins::{arms, brawlers, tactician};
use crate::horde::ai::swarm::{self, Reasons};
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::Objective;
use crate::horde::rules::assault;
use crate::horde::state::{Battle, Command, Events, Game, Idea, Phase, Seat, TurnPlan, Waiting};
use crate::horde::state::{Choice, Volley};
use crate::table::{Dice, Players};

/// A turn's budget, in the units of `effort`.
const WORK: usize = 2_400_000;
/// In a mission the errands decide most, and only a few plans are left to try.
const MISSION_WORK: usize = 120_000;

/// More trials than this teach little, however cheap they are.
const MOST_TRIALS: usize = 150;
const HEATS: usize = 3;

const MOST_IDEAS: usize = 12;
/// A plan is tried at least this often, so a crowded board has fewer plans.
const FEWEST_TRIALS: usize = 3;
/// A move and a likely charge.
const CHARGE_REACH: f32 = 13.0;
/// The standard errors by which an idea must beat the usual plan, since the best of many is often
/// only the luckiest.
const DOUBT: f32 = 0.5;

/// A copy of the game whose dice and waves owe nothing to the real ones.
pub fn imagine(battle: &Battle, purpose: &str, number: u32) -> Game {
    let mut dice: Dice = Dice::stream(number.into(), purpose, battle.round.into());
    let seed: u64 = u64::MAX - dice.pick(u32::MAX as usize) as u64;
    let mut game: Game = Game::imagined(battle.clone(), dice);
    game.setup.seed = seed;
    game
}

/// Plays on, without a search, to the start of the defenders' turn in a later round. It gives the
/// work that this took.
pub fn play_round(game: &mut Game, judge: &mut impl Judge) -> usize {
    let mut work: usize = 0;
    let is_turn_start = |game: &Game| matches!(game.waiting(), Waiting::Orders(Phase::Movement));
    let last: u32 = game.round - u32::from(game.side == Side::Attacker);
    while game.round == last || !is_turn_start(game) {
        let command: Command = match game.waiting() {
            Waiting::Over(_) => break,
            Waiting::Step => Command::Step,
            Waiting::Pick => mission::pick(game, Seat::Expert),
            Waiting::Attacker(choice) => swarm::command(game, choice, &mut Reasons::muted()),
            _ => super::order(game, judge).command,
        };
        if let Some(key) = luck_of(game, &command) {
            game.dice = Dice::stream(game.setup.seed, "", key);
        }
        if game
            .apply_or_forfeit(&command, &mut Events::muted())
            .is_err()
        {
            break;
        }
        work += effort(game);
    }
    work
}

/// What one command costs on this board. These figures follow the processor's time closely enough.
fn effort(battle: &Battle) -> usize {
    let models = |side: Side| {
        battle
            .units(side)
            .map(|unit| unit.models.len())
            .sum::<usize>()
    };
    40 + models(Side::Attacker) + 5 * models(Side::Defender)
}

/// Names the dice of an order. The same order then has the same luck in every plan of a trial, so
/// that what differs between them is the plan.
fn luck_of(battle: &Battle, command: &Command) -> Option<u64> {
    let (kind, unit): (u64, UnitId) = match *command.bare() {
        Command::RollTerrain { unit } => (0, unit),
        Command::Run { unit } => (1, unit),
        Command::Shoot(Volley { unit, .. }) => (2, unit),
        Command::Charge { unit, .. } => (3, unit),
        Command::CallWave => (4, UnitId(0)),
        Command::Done
            if matches!(
                battle.waiting(),
                Waiting::Orders(_) | Waiting::Attacker(Choice::Orders)
            ) =>
        {
            (5, UnitId(battle.phase as u32))
        }
        _ => return None,
    };
    Some(u64::from(battle.turn()) << 40 | kind << 32 | u64::from(unit.0))
}

struct Candidate {
    idea: Idea,
    scores: Vec<f32>,
}

impl Candidate {
    /// One more trial. It gives the work that this took.
    fn try_out(&mut self, battle: &Battle, mut weights: &Weights) -> usize {
        let mut game: Game = imagine(battle, "plan", self.scores.len() as u32);
        game.plan = TurnPlan {
            round: battle.round,
            idea: self.idea,
        };
        let work: usize = play_round(&mut game, &mut weights);
        self.scores.push(
            mission::gain(battle, &game).unwrap_or_else(|| outlook::final_score(&game, weights)),
        );
        work
    }

    fn mean(&self) -> f32 {
        self.scores.iter().sum::<f32>() / self.scores.len() as f32
    }

    /// How much better it did than another on the same waves, and the standard error of that.
    fn lead_over(&self, other: &Self) -> (f32, f32) {
        let leads: Vec<f32> = self
            .scores
            .iter()
            .zip(&other.scores)
            .map(|(own, other)| own - other)
            .collect();
        let count: f32 = leads.len() as f32;
        let mean: f32 = leads.iter().sum::<f32>() / count;
        let squares: f32 = leads.iter().map(|lead| (lead - mean).powi(2)).sum();
        (mean, (squares / (count * (count - 1.0))).sqrt())
    }
}

/// The plan for this turn. The ideas are tried in heats, and only the best third goes on from each.
pub fn plan(battle: &Battle, weights: &Weights) -> Command {
    let candidate = |idea: Idea| Candidate {
        idea,
        scores: Vec::new(),
    };
    let mut usual: Candidate = candidate(super::usual_idea(battle));
    let is_mission: bool = battle.level().mission().is_some();
    let (ideas, work, spare): (Vec<Idea>, usize, usize) = match is_mission {
        true => (mission::ideas(battle), MISSION_WORK, 1),
        false => (ideas(battle, weights), WORK, 2),
    };
    if is_mission && ideas.is_empty() {
        return Command::Plan(TurnPlan {
            round: battle.round,
            idea: usual.idea,
        });
    }
    let mut spent: usize = usual.try_out(battle, weights);
    let budget: usize = (work / spent.max(1)).min(MOST_TRIALS);
    let room: usize = (budget / (spare * FEWEST_TRIALS)).min(MOST_IDEAS);
    let mut rivals: Vec<Candidate> = ideas
        .into_iter()
        .filter(|&idea| idea != usual.idea)
        .take(room)
        .map(candidate)
        .collect();
    let tried: usize = rivals.len() + 1;
    let mut trials: usize = 0;
    for _ in 0..HEATS.min(rivals.len()) {
        trials += (budget / HEATS / (rivals.len() + 1)).max(2);
        // The first trial may have been cut short by a rout, so the rest may cost far more.
        while rivals[0].scores.len() < trials && (spent < work || rivals[0].scores.len() < 2) {
            let number: usize = rivals[0].scores.len();
            for candidate in rivals.iter_mut().chain([&mut usual]) {
                if candidate.scores.len() == number {
                    spent += candidate.try_out(battle, weights);
                }
            }
        }

        rivals.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
        rivals.truncate(rivals.len().div_ceil(3));
    }
    let is_better = |rival: &&Candidate| {
        let (lead, error) = rival.lead_over(&usual);
        lead > DOUBT * error
    };
    let best: &Candidate = rivals.first().filter(is_better).unwrap_or(&usual);
    let command: Command = Command::Plan(TurnPlan {
        round: battle.round,
        idea: best.idea,
    });
    if tried == 1 {
        return command;
    }
    if is_mission {
        return command.because(format!(
            "The best of {tried} plans tried for the objective: {}.",
            why::idea(battle, best.idea)
        ));
    }
    let score: &str = match battle.level().objective {
        Objective::Survive => "rounds",
        Objective::Kill(_) => "kills",
    };
    command.because(format!(
        "The best of {tried} plans tried: {}. Against the script it should end with about {:.1} {score}.",
        why::idea(battle, best.idea),
        best.mean()
    ))
}

/// What is worth trying, the likeliest first.
fn ideas(battle: &Battle, weights: &Weights) -> Vec<Idea> {
    if battle.roster(Side::Attacker).is_empty() {
        return Vec::new();
    }
    let units = battle
        .roster(Side::Defender)
        .iter()
        .copied()
        .filter(|&unit| moves::is_due(battle, unit) && !battle.has_hull(unit));
    let mut moves: Vec<(Idea, f32)> = units
        .clone()
        .flat_map(|unit| other_moves(battle, unit, &Judge::scales(&weights, battle, unit)))
        .collect();
    sort_by_length(&mut moves, |idea| idea.1);
    let charges = units
        .filter(|&unit| assault::check_charger(battle, unit).is_ok())
        .flat_map(|unit| {
            let near = attacks::near_enemies(battle, unit, CHARGE_REACH).into_iter();
            near.map(move |target| {
                (
                    Idea::Charge { unit, target },
                    brawlers::margin(battle, unit, &battle[target]),
                )
            })
        });
    let charge = charges
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|charge| charge.0);
    let worst = arms::targets(battle).map(|enemy| {
        (
            enemy.id,
            tactician::threat(battle, enemy.id) / battle.wounds_left(enemy.id),
        )
    });
    let focus = worst
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|enemy| Idea::Focus(enemy.0));
    let mut ideas: Vec<Idea> = vec![Idea::None, Idea::ByTheBook];
    let mut moves = moves.into_iter().map(|idea| idea.0);
    for other in [charge, Some(Idea::StandFast), focus] {
        ideas.extend(moves.by_ref().take(2).chain(other));
    }
    ideas.extend(moves);
    ideas
}

/// A unit's next best moves that are unlike each other, each with how much worse it seems.
fn other_moves(battle: &Battle, unit: UnitId, scales: &Scales) -> Vec<(Idea, f32)> {
    const UNLIKE: f32 = 4.0;
    let steps = moves::steps(battle, unit, scales).unwrap_or_default();
    let ranked: Vec<usize> = by_weight(scales, &steps);
    let (mut seen, mut ideas): (Vec<Step>, Vec<(Idea, f32)>) = Default::default();
    for &place in &ranked {
        let (step, merits) = &steps[place];
        let is_like = |other: &Step| matches!((step, other), (Step::Go(a), Step::Go(b)) if a.floor == b.floor && a.at.distance(b.at) < UNLIKE);
        let idea: Idea = match *step {
            _ if seen.iter().any(is_like) => continue,
            Step::Stay => Idea::Stay(unit),
            Step::Go(to) => Idea::Go { unit, to },
            Step::CloseIn | Step::Detach(_) => continue,
        };
        seen.push(*step);
        if place != ranked[0] {
            ideas.push((
                idea,
                scales.weigh(&steps[ranked[0]].1) - scales.weigh(merits),
            ));
        }
    }
    ideas
}
