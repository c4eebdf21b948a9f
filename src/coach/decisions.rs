//! Finding one side's decisions in a finished game.

use super::Coached;
use crate::table::{Events, History};

pub struct Decision<G: Coached> {
    /// How many steps come before it.
    pub step: usize,
    pub name: &'static str,
    /// As it stood then.
    pub game: G,
    /// What the player did.
    pub orders: Vec<G::Command>,
}

/// The part of a game that can be reviewed.
pub struct Played<G: Coached> {
    pub decisions: Vec<Decision<G>>,
    /// The end, or else the last position before a resignation or a change of rules.
    pub last: G,
    pub steps: usize,
    /// The rest was played under other rules, or was not kept.
    pub is_partial: bool,
}

impl<G: Coached> Played<G> {
    pub fn of(history: &History<G>, side: usize) -> Self {
        let all: usize = history.steps().len();
        let is_partial: bool = history.marks.cut || history.drift().is_some();
        let sound: usize = match history.drift() {
            Some(drift) => drift.step.saturating_sub(1).min(all),
            None if !is_partial && history.game().story().ending == "resigned" => {
                all.saturating_sub(1)
            }
            None => all,
        };
        let mut played: Self = Self {
            decisions: Vec::new(),
            last: history.opening().clone(),
            steps: 0,
            is_partial,
        };
        let mut open: Option<Decision<G>> = None;
        for step in &history.steps()[..sound] {
            if let Some(name) = played.last.decides(side) {
                let decision: &mut Decision<G> = open.get_or_insert_with(|| Decision {
                    step: played.steps,
                    name,
                    game: played.last.clone(),
                    orders: Vec::new(),
                });
                decision.orders.extend(G::as_order(&step.command));
            }
            if (played.last.apply(&step.command, &mut Events::muted())).is_err() {
                played.is_partial = true;
                break;
            }
            played.steps += 1;
            let settled = open.take_if(|decision| played.last.has_settled(decision));
            played.decisions.extend(settled);
        }
        played
    }
}

impl<G: Coached> Decision<G> {
    /// A new, assisted game that waits for a person to make this decision. The error says why not.
    pub fn again(&self, history: &History<G>, side: usize) -> Result<History<G>, String> {
        let mut again: History<G> = history.clone();
        again.rewind(self.step).map_err(|drift| drift.to_string())?;
        again.mark_assisted();
        if let Some(seat) = again.game().seat(side) {
            let seated = again.step(seat, &mut Events::muted());
            seated.map_err(|refusal| refusal.to_string())?;
        }
        Ok(again)
    }
}
