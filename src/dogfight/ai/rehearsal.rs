//! The odds on screen. Where a later card has a part in an attack, the rules themselves play it
//! out many times, so that no card is left out.

use super::choose;
use crate::dogfight::cards::{Ability, Card, DeckKind, Test, Token, Window};
use crate::dogfight::odds::Forecast;
use crate::dogfight::rules::{Command, Declaration, Game, Happening, Waiting};
use crate::dogfight::state::{Battle, BySide, Choice, PilotLevel, Question, Seat, Setup, Shot};
use crate::table::{Events, Rules};

/// A chance that is measured so often is within 3 points of the true one, 19 times in 20.
const TRIALS: u32 = 1000;
/// The last wave whose cards `Battle::work_out` follows through.
const WORKED_OUT_WAVES: u8 = 2;

impl Game {
    /// The odds of a shot against whoever makes its target's choices.
    pub fn forecast(&self, shot: &Shot) -> Forecast {
        let (battle, side) = (self.battle(), self.battle()[shot.defender].side);
        let is_chart = self.setup().chart_chooses_for(side);
        match is_worked_out(battle, shot) {
            true => battle.work_out(shot, is_chart),
            false => measure(battle, shot, is_chart, true),
        }
    }
}

impl Declaration {
    /// The odds of this attack alone, whatever may follow it.
    pub fn forecast(&self) -> Forecast {
        match is_worked_out(&self.battle, &self.shot) || self.shot.arms.attacks_twice() {
            true => self.worked_out(),
            false => measure(&self.battle, &self.shot, self.against_chart, false),
        }
    }
}

fn is_worked_out(battle: &Battle, shot: &Shot) -> bool {
    let is_later = |card: Card| match card {
        Card::Pilot(pilot) => pilot.wave > WORKED_OUT_WAVES,
        Card::Upgrade(upgrade) => upgrade.wave > WORKED_OUT_WAVES,
        Card::Damage(damage) => damage.copies == 0,
        Card::Condition(_) => true,
    };
    let takes_part = |ability: &Ability, is_party: bool| match ability.core() {
        Ability::Dice(sentence) | Ability::May(sentence) | Ability::Must(sentence) => {
            (is_party || sentence.of != [Test::Me])
                && !sentence.is_waiver()
                && sentence.at.is_none_or(Window::may_open_in_an_attack)
        }
        Ability::Rule(_) => is_party || matches!(ability, Ability::Aura(..)),
        _ => false,
    };
    battle.deck_of(battle[shot.defender].side) == DeckKind::Core
        && !shot
            .arms
            .card()
            .is_some_and(|card| is_later(Card::Upgrade(card)))
        && battle.flying().all(|ship| {
            let is_party = [shot.attacker, shot.defender].contains(&ship.id);
            !ship
                .abilities()
                .iter()
                .any(|&(card, ability)| is_later(card) && takes_part(ability, is_party))
        })
}

/// With `follows_up`, the attacker takes any further attack on the same target.
fn measure(battle: &Battle, shot: &Shot, is_chart: bool, follows_up: bool) -> Forecast {
    let target = &battle[shot.defender];
    let level = |side| {
        if is_chart && side == target.side {
            PilotLevel::Chart
        } else {
            PilotLevel::Veteran
        }
    };
    let seats = BySide::from_fn(|side| Seat::Computer(level(side)));
    let (mut forecast, share) = (
        Forecast {
            trials: Some(TRIALS),
            ..Forecast::default()
        },
        1.0 / f64::from(TRIALS),
    );
    for seed in 0..TRIALS {
        let (setup, mut events) = (
            Setup {
                seed: seed.into(),
                seats,
                ..Setup::default()
            },
            Events::recording(),
        );
        let mut game = Game::rehearsal(battle.clone(), shot, setup, &mut events);
        while let Waiting::Choice(prompt) = game.waiting() {
            let side = game.battle()[prompt.ship].side;
            let is_again = |choice: &&Choice| {
                follows_up
                    && prompt.ship == shot.attacker
                    && matches!(choice, Choice::Attack { target, .. } if *target == shot.defender)
            };
            // Other attacks and actions are no part of this shot.
            let is_beside = |choice: &Choice| {
                matches!(choice, Choice::Attack { .. } | Choice::Act(_))
                    || matches!(prompt.question, Question::Tug(_))
            };
            let choice = match prompt.options.iter().find(is_again) {
                Some(again) => {
                    forecast.follow_up = prompt.question.card();
                    *again
                }
                None if prompt.options.iter().any(is_beside)
                    && prompt.options.contains(&Choice::Pass) =>
                {
                    Choice::Pass
                }
                None => choose(level(side), &game.view(side), &prompt, || game.pilot_dice()).0,
            };
            if game.apply(&Command::Choose(choice), &mut events).is_err() {
                break;
            }
        }
        let (mut has_hit, after) = (false, &game.battle()[target.id]);
        let mut damage = usize::from(after.damage_cards().saturating_sub(target.damage_cards()));
        for event in events.take() {
            match event.what {
                Happening::Resolved {
                    shot, hits, crits, ..
                } if shot.defender == target.id => {
                    has_hit |= hits + crits > 0;
                    forecast.crits +=
                        share * f64::from(crits) * f64::from(shot.arms.fixed_damage().is_none());
                }
                Happening::Tokens {
                    ship,
                    token: Token::Shield,
                    before,
                    now,
                } if ship == target.id => damage += usize::from(now < before),
                _ => {}
            }
        }
        forecast
            .damage
            .resize(forecast.damage.len().max(damage + 1), 0.0);
        forecast.damage[damage] += share;
        forecast.hit += share * f64::from(has_hit || game.battle()[shot.attacker].round.has_hit);
        forecast.kill += share * f64::from(!after.is_alive() || after.hull() == 0);
    }
    forecast
}
