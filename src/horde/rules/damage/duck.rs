//! The offer to go to ground, and what it would do for each wound.

use super::allocate::Asked;
use super::victim;
use crate::horde::army::{NEVER, Purpose};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::{cover, morale, questions};
use crate::horde::state::{
    Answer, Battle, Events, Game, Notice, Pool, Question, Task, Topic, Wounds,
};

/// A model's save against one kind of wound.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Prospect {
    ap: u8,
    now: u8,
    kind: Purpose,
    /// Its cover save once it is down; 7 for none.
    down: u8,
}

impl Prospect {
    fn is_better(self) -> bool {
        self.down < self.now
    }

    fn sentence(self, wounds: &str) -> String {
        let Self { now, down, .. } = self;
        match (self.is_better(), now) {
            (true, NEVER..) => format!("Against {wounds} it gives a {down}+ save instead of none."),
            (true, _) => format!("Against {wounds} it gives a {down}+ save instead of {now}+."),
            _ if down >= NEVER => format!("Against {wounds} it gives no cover."),
            _ => format!(
                "Against {wounds} the {now}+ {} is as good or better.",
                self.kind.name().to_lowercase()
            ),
        }
    }
}

/// Offers the defenders to go to ground, if it would improve a save that they are about to roll.
pub fn offer_to_duck(
    game: &mut Game,
    wounds: &mut Wounds,
    events: &mut Events,
) -> Result<(), Asked> {
    let (target, by) = (wounds.target, wounds.by);
    if wounds.may_duck
        && game[target].side == Side::Defender
        && morale::can_go_to_ground(game, target)
    {
        let all = || std::iter::once(&*wounds).chain(wounds_to_duck(game, target, by));
        let number = all().map(Wounds::count).fold(0, u16::saturating_add);
        let helps = |wounds: &Wounds| {
            wounds.pools.iter().any(|pool| {
                let mut line = line_for(game, wounds, pool).take(number.into());
                line.any(|model| prospect(game, model, wounds, pool).is_better())
            })
        };
        if all().any(helps) {
            let question = Question {
                number,
                ..Question::new(Topic::GoToGround, target, Some(by))
            };
            if questions::decide(game, &question).ok_or(Asked)? != Answer::No {
                morale::go_to_ground(game, target, Notice::WentToGround, events);
            }
        }
        for task in &mut game.agenda {
            if let Task::Wounds(other) = task {
                other.may_duck &= (other.target, other.by) != (target, by);
            }
        }
    }
    wounds.may_duck = false;
    Ok(())
}

/// Each marker of a barrage has wounds of its own, but the choice is made once for all.
fn wounds_to_duck(battle: &Battle, target: UnitId, by: UnitId) -> impl Iterator<Item = &Wounds> {
    battle.agenda.iter().filter_map(move |task| match task {
        Task::Wounds(wounds) if wounds.may_duck && (wounds.target, wounds.by) == (target, by) => {
            Some(&**wounds)
        }
        _ => None,
    })
}

/// The models that a pool could reach, in order.
fn line_for(battle: &Battle, wounds: &Wounds, pool: &Pool) -> impl Iterator<Item = ModelId> {
    let queue = victim::queue(battle, wounds.target, wounds.by, &wounds.origin);
    let models = queue.into_iter().rev().map(|entry| entry.0);
    models.filter(|&model| {
        victim::is_exposed(battle, model, &wounds.origin, pool.blind, wounds.focus)
    })
}

fn prospect(battle: &Battle, model: ModelId, wounds: &Wounds, pool: &Pool) -> Prospect {
    let (attack, origin) = (&pool.attack, &wounds.origin);
    let standing = cover::defence_against(battle, model, attack, origin);
    let (save, kind) = attack.save(&standing);
    let down = match attack.allows_cover {
        true => cover::cover_from(battle, model, attack, origin, true, &standing),
        false => NEVER,
    };
    Prospect {
        ap: attack.ap,
        now: save.needs,
        kind,
        down,
    }
}

/// While the offer stands: what going to ground would do for the model first in line, against
/// each kind of wound.
pub fn ducking_prospects(battle: &Battle, target: UnitId, by: UnitId) -> String {
    let mut kinds: Vec<(Prospect, u32)> = Vec::new();
    for wounds in wounds_to_duck(battle, target, by) {
        for pool in wounds.pools.iter().rev() {
            let Some(first) = line_for(battle, wounds, pool).next() else {
                continue;
            };
            let prospect = prospect(battle, first, wounds, pool);
            match kinds.iter_mut().find(|kind| kind.0 == prospect) {
                Some(kind) => kind.1 += u32::from(pool.count),
                None => kinds.push((prospect, pool.count.into())),
            }
        }
    }
    if !kinds.iter().any(|kind| kind.0.is_better()) {
        return "It would help only models behind the first in line.".into();
    }
    let each = kinds.iter().map(|&(prospect, count)| match prospect.ap {
        0 => prospect.sentence(&format!("{count} at AP-")),
        ap => prospect.sentence(&format!("{count} at AP{ap}")),
    });
    Vec::from_iter(each).join(" ")
}
