//! The answers that the rules allow to each question.

use super::ways::distinct;
use crate::dogfight::cards::{Card, DamageCard, Placement, Token};
use crate::dogfight::geometry::FiringArc;
use crate::dogfight::state::{Battle, Choice, Phase, Prompt, Question, Ship, ShipId, Shot};

impl Battle {
    pub fn options(&self, ship: &Ship, question: Question) -> Vec<Choice> {
        let (mut options, may_pass) = self.answers(ship, question);
        options.extend(may_pass.then_some(Choice::Pass));
        options
    }

    /// The same in two parts, since most questions turn out to have no answer but to pass.
    pub(super) fn answers(&self, ship: &Ship, question: Question) -> (Vec<Choice>, bool) {
        let cards = |drawn: &[Option<DamageCard>]| {
            distinct(
                drawn
                    .iter()
                    .flatten()
                    .map(|&card| Choice::Card(Card::Damage(card))),
            )
        };
        match question {
            Question::Order => (self.order_options(), false),
            Question::Victim(mine) => (
                distinct(self.ships_on(mine).map(|ship| Choice::Ship(ship.id))),
                false,
            ),
            Question::Critical(drawn) => (cards(&drawn), false),
            Question::OwnCritical(drawn) => (cards(&drawn), false),
            Question::Ability {
                deed,
                optional,
                can_wait,
                ..
            } => {
                let mut ways = self.now().ways(&deed);
                ways.extend((can_wait && !ways.is_empty()).then_some(Choice::Later));
                (ways, optional)
            }
            Question::Action(scope) => (self.actions(ship, scope), true),
            Question::Lock { besides } => {
                let others = self
                    .lockable(ship)
                    .into_iter()
                    .filter(|&id| Some(id) != besides);
                (others.map(Choice::Ship).collect(), true)
            }
            Question::Attack if ship.round.skips_attack => (Vec::new(), true),
            Question::Attack => (self.shots(ship).iter().map(Shot::choice).collect(), true),
            Question::Dice(stage) => (self.dice_options(ship, stage), false),
            Question::Edge => (self.edges().map(Choice::Number).collect(), false),
            Question::Fix(naming) => (
                distinct(naming.dice(self).into_iter().map(Choice::Face)),
                false,
            ),
            Question::Initiative => (vec![Choice::Accept], true),
            Question::Slide => (
                self.slides(ship).into_iter().map(Choice::Slide).collect(),
                false,
            ),
            Question::Decloak if ship.cloak == 0 || !ship.is_flying() => (Vec::new(), true),
            Question::Decloak => (
                self.shifts(ship, Placement::Decloak)
                    .into_iter()
                    .map(Choice::Shift)
                    .collect(),
                true,
            ),
            Question::Tug(other) if !self[other].is_flying() => (Vec::new(), true),
            Question::Tug(other) => (
                self.tugs(&self[other])
                    .into_iter()
                    .map(Choice::Shift)
                    .collect(),
                true,
            ),
            Question::Jammed if ship.jam == 0 => (Vec::new(), false),
            Question::Jammed => {
                let tokens = [Token::Focus, Token::Evade]
                    .into_iter()
                    .filter(|&token| ship.tokens(token) > 0);
                (
                    distinct(
                        tokens
                            .map(Choice::Token)
                            .chain(ship.locks.iter().copied().map(Choice::Ship)),
                    ),
                    false,
                )
            }
            Question::Arc => (FiringArc::QUADRANTS.map(Choice::Arc).into(), false),
            Question::Launch(carrier) => (self.launches(ship, &self[carrier]), false),
            Question::Drop(kind, how) => (
                self.drop_points(ship, kind, how)
                    .into_iter()
                    .map(Choice::Place)
                    .collect(),
                false,
            ),
        }
    }

    /// In Combat the order matters only among ships that have something to shoot at.
    fn order_options(&self) -> Vec<Choice> {
        let tied = self.next_up();
        let matters =
            |id: &ShipId| self.phase != Phase::Combat || !self.shots(&self[*id]).is_empty();
        let mut options = Vec::from_iter(tied.iter().copied().filter(matters).map(Choice::Ship));
        if options.is_empty() {
            options.extend(tied.first().copied().map(Choice::Ship));
        }
        options
    }

    /// The shots behind the attacks that a prompt offers.
    pub fn offered_shots(&self, prompt: &Prompt<'_>) -> Vec<Shot> {
        let mut shots = self.shots_in_reach(&self[prompt.ship], prompt.question.card());
        shots.retain(|shot| prompt.options.contains(&shot.choice()));
        shots
    }
}
