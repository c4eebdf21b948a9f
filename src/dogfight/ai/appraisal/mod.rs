//! What a card's effects are worth, judged by what they do: in points of a squad, to one side.

mod actions;
mod effects;
mod holdings;
mod ways;

use crate::dogfight::cards::Effect;
use crate::dogfight::rules::{Situation, View};
use crate::dogfight::state::{Choice, Deed, Ship};

const STRESS: f32 = 1.2;
const LOCK: f32 = 0.9;
/// The damage that one more attack die does, and that one more defence die saves.
const ATTACK_DIE: f32 = 0.55;
const DEFENCE_DIE: f32 = 0.4;
/// A critical hit, against a plain one.
const CRIT: f32 = 1.3;
/// What keeping a card is worth, for each point that it costs.
const CARD: f32 = 0.3;
/// Anything good that is not reckoned more closely.
const SOME: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Appraisal<'a> {
    pub view: &'a View<'a>,
    pub now: Situation<'a>,
}

impl<'a> Appraisal<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        Self {
            view,
            now: view.battle.now(),
        }
    }

    fn sign(&self, ship: &Ship) -> f32 {
        if ship.side == self.view.side {
            1.0
        } else {
            -1.0
        }
    }

    /// The worth of answering a question about a deed in one way, its price included.
    pub fn answer(&self, deed: &Deed, choice: Choice) -> f32 {
        let (pay, then) = deed.terms();
        let rest = match (choice, deed.lead()) {
            (Choice::Pass | Choice::Later, _) => return 0.0,
            (_, Some(lead)) => {
                self.way(&deed.at(lead), lead, choice) + self.effects(deed, &then[1..])
            }
            (_, None) => self.effects(deed, then),
        };
        let declined = deed
            .part
            .effect
            .map_or(&deed.part.sentence.otherwise[..], |_| &[]);
        rest + self.effects(deed, pay) - self.effects(deed, declined)
    }

    pub fn effects(&self, deed: &Deed, effects: &'static [Effect]) -> f32 {
        effects
            .iter()
            .map(|effect| self.effect(&deed.at(effect), effect))
            .sum()
    }
}
