//! What the game waits for, and the tasks that one command sets off.
//!
//! A task that needs an answer goes back on the agenda, so a game can be saved at any prompt.

use serde::{Deserialize, Serialize};

use super::{Battle, Choice, MoveKind, Until, Volley, Waiting, Wounds};
use crate::horde::army::Power;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The side whose turn it is acts.
    Orders,
    Fights,
    Closing,
    /// The next step begins the next phase.
    Closed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    OpenPhase,
    ClosePhase,
    /// It stays first until the attacker has chosen.
    Choose(Choice),
    EndSwoops,
    Regroup(UnitId),
    Instinct(UnitId),
    Drift(UnitId),
    FreeMove {
        unit: UnitId,
        kind: MoveKind,
        allowance: u8,
    },
    Fire(Volley),
    Cast {
        model: ModelId,
        power: Power,
        target: UnitId,
    },
    Bomb {
        model: ModelId,
        target: UnitId,
    },
    Wounds(Box<Wounds>),
    Pinning(UnitId),
    Grounding {
        unit: UnitId,
        by: UnitId,
    },
    Burst(ModelId),
    Explosion(ModelId),
    Backlash(ModelId),
    /// The tests for a phase's losses.
    CountLosses,
    Morale {
        unit: UnitId,
        penalty: u8,
    },
    Overwatch {
        unit: UnitId,
        target: UnitId,
    },
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Challenge,
    /// The next blows, at this Initiative or lower.
    Strike(u8),
    FightResult,
    Pursue,
    HitAndRun(UnitId),
    Settle,
    /// The tests for Fear, at the start of a fight.
    Fear,
    /// A defending unit chooses whether to fight with its grenades.
    Grenades(UnitId),
    /// The passengers of a destroyed transport get out.
    BailOut(ModelId),
    Shock(Box<Shock>),
    /// A mission is judged again after a pick, and may offer another.
    Judge,
}

/// A tank shock under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shock {
    pub tank: ModelId,
    pub from: Vector,
    pub to: Vector,
    /// The units that have tested, in order.
    pub met: Vec<UnitId>,
    /// The last of those has held, and may choose a model to stand in the way.
    pub is_held: bool,
    /// The model that has stood, and struck.
    pub hero: Option<ModelId>,
}

impl Battle {
    /// Player turns, counted so that the attackers' are even.
    pub fn turn(&self) -> u32 {
        2 * self.round + u32::from(self.side == Side::Defender)
    }

    pub fn lasts(&self, effect: Until) -> bool {
        self.turn() < effect.0
    }

    pub fn waiting(&self) -> Waiting<'_> {
        if let Some(outcome) = self.outcome {
            return Waiting::Over(outcome);
        }
        if let Some(question) = &self.question {
            return Waiting::Answer(question);
        }
        if self.progress.is_choosing() {
            return Waiting::Pick;
        }
        if let Some(free_move) = self.free_move() {
            return free_move;
        }
        if let Some(&Task::Choose(choice)) = self.agenda.front() {
            return Waiting::Attacker(choice);
        }
        match (self.stage, self.side, self.reserves.due.front()) {
            (Stage::Orders, Side::Defender, _) => Waiting::Orders(self.phase),
            (Stage::Orders, _, Some(&next)) => Waiting::Attacker(Choice::Arrival(next)),
            (Stage::Orders, _, None) => Waiting::Attacker(Choice::Orders),
            _ => Waiting::Step,
        }
    }

    /// Puts a task before all others.
    pub(in crate::horde) fn follow_with(&mut self, task: Task) {
        self.agenda.push_front(task);
    }

    /// Puts tasks before all others, in this order.
    pub(in crate::horde) fn follow_with_all(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        for task in tasks.into_iter().rev() {
            self.follow_with(task);
        }
    }
}
