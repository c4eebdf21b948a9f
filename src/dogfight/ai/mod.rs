//! The computer's pilots. Each is given a [`View`], which holds nothing that a player could not
//! know, and dice of its own.

mod ace;
mod appraisal;
mod bombing;
pub mod coach;
mod deployment;
mod errand;
mod formation;
mod priorities;
pub mod reading;
mod rehearsal;
pub mod routine;
mod safety;
mod small_choices;
mod steering;
mod supply;
mod targeting;
mod veteran;

use crate::dogfight::cards::Effect;
use crate::dogfight::rules::{Command, DialSetting, Game, View, Waiting};
use crate::dogfight::state::{Choice, PilotLevel, Prompt, Question, Reason, Seat};
use crate::table::{Dice, Players, Rules};

type Decision = (Choice, Reason);

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        match self.deciding_side() {
            None => (!self.is_over()).then_some(Command::Step),
            Some(_) if self.waits_for_person() => None,
            Some(side) => self.advice(self.setup().seats[side].pilot()?),
        }
    }
}

impl Game {
    /// Whether people fly both sides.
    pub fn is_hot_seat(&self) -> bool {
        [self.setup().seats.south, self.setup().seats.north] == [Seat::Person; 2]
    }

    /// What a pilot of this level would do now, whoever is in the seat. The chart sets no dials,
    /// so a veteran does that for it.
    pub fn advice(&self, level: PilotLevel) -> Option<Command> {
        let Some(side) = self.deciding_side() else {
            return (!self.is_over()).then_some(Command::Step);
        };
        let view = self.view(side);
        let dice = || self.pilot_dice();
        Some(match self.waiting() {
            Waiting::Deploy(ship) => Command::Deploy {
                ship,
                pose: deployment::deploy(level, &view, ship, &mut dice()),
            },
            Waiting::Obstacle(_) => deployment::place_obstacle(level, &view, &mut dice())?,
            Waiting::Pick => supply::spend(level, view.battle),
            Waiting::Choice(prompt) => {
                let (choice, reason) = choose(level, &view, &prompt, dice);
                Command::Decide(choice, reason)
            }
            _ => Command::SetDials(plan(level, &view, &mut dice())),
        })
    }
}

pub(super) fn plan(level: PilotLevel, view: &View<'_>, dice: &mut Dice) -> Vec<DialSetting> {
    match level {
        PilotLevel::Chart | PilotLevel::Veteran => veteran::plan(view, dice),
        _ => ace::plan(view, level.rival(), dice),
    }
}

/// Most answers need no dice, so those are made only when one does.
fn choose(
    level: PilotLevel,
    view: &View<'_>,
    prompt: &Prompt<'_>,
    dice: impl FnOnce() -> Dice,
) -> Decision {
    let (battle, options) = (view.battle, prompt.options);
    let ship = &battle[prompt.ship];
    let offers = |is_kind: fn(&Choice) -> bool| options.iter().any(is_kind);
    let is_guess = matches!(prompt.question.effect(), Some(Effect::Guess(_)));
    let steers = !is_guess
        && offers(|choice| {
            matches!(
                choice,
                Choice::Fly(_) | Choice::FlyAhead(_) | Choice::Shift(_)
            )
        });
    let decision = match prompt.question {
        Question::Dice(stage) => small_choices::dice(level, battle, stage)
            .or_else(|| small_choices::forced(prompt))
            .or_else(|| small_choices::side_effect(view, stage)),
        Question::Victim(mine) => bombing::victim(battle, ship, mine),
        Question::Critical(drawn) => battle
            .shot()
            .and_then(|shot| small_choices::critical(&battle[shot.defender], &drawn, true)),
        Question::OwnCritical(drawn) => small_choices::critical(ship, &drawn, false),
        Question::Tug(other) => veteran::tug(view, prompt, &battle[other]),
        _ if offers(|choice| matches!(choice, Choice::Attack { .. })) => match level {
            PilotLevel::Chart => priorities::attack(battle, prompt, &mut dice()),
            _ => targeting::attack(view, prompt),
        },
        _ if steers || offers(|choice| matches!(choice, Choice::Act(_))) => match level {
            _ if level.searches() && ship.is_flying() => {
                ace::act(view, level.rival(), prompt, &mut dice())
            }
            _ if steers || !options.contains(&Choice::Pass) => veteran::steer(view, prompt),
            PilotLevel::Chart if prompt.costs_stress() => Some((Choice::Pass, Reason::NotWorthIt)),
            PilotLevel::Chart => priorities::action(battle, ship, options),
            _ => veteran::act(view, prompt),
        },
        _ => small_choices::card(view, prompt),
    };
    // A pilot with no answer passes. Where it may not, the game refuses that, for all to see.
    decision.unwrap_or((Choice::Pass, Reason::NotWorthIt))
}

/// The item with the highest score, and among equals the first.
fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, item)| item)
}
