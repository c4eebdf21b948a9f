//! What an attack will come to, read from the events that follow it, so that its shots can be seen
//! to land as its dice did.

use crate::horde::{Event, ModelId, Notice, Purpose, Roll};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    Miss,
    /// It hits, and does not wound.
    Glance,
    Wound,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The dice rolled to hit; 0 where hits need none.
    pub dice: usize,
    pub hits: usize,
    pub wounds: usize,
}

fn passed(roll: &Roll) -> usize {
    let passes = |face: &&u8| roll.passes(**face) == Some(true);
    roll.dice.iter().filter(passes).count()
}

/// The events that tell how one attack hit and wounded.
pub fn rolls_of<'a>(coming: impl Iterator<Item = &'a Event>) -> impl Iterator<Item = &'a Event> {
    use Purpose::{Hit, Hits, Penetration, Rending, Wound};
    coming.take_while(|event| match event {
        Event::Roll(roll) => matches!(roll.purpose, Hit | Hits | Wound | Penetration | Rending),
        Event::Notice { .. } => true,
        _ => false,
    })
}

impl Outcome {
    pub fn of<'a>(coming: impl Iterator<Item = &'a Event>) -> Self {
        let mut outcome = Self::default();
        for event in rolls_of(coming) {
            match event {
                Event::Roll(roll) if roll.purpose == Purpose::Hit => {
                    outcome.dice += roll.again.map_or(roll.dice.len(), |_| 0);
                    outcome.hits += passed(roll);
                }
                Event::Roll(roll) if roll.purpose == Purpose::Wound => {
                    outcome.wounds += passed(roll)
                }
                Event::Notice {
                    notice:
                        Notice::Pierced {
                            glances,
                            penetrations,
                            ..
                        },
                    ..
                } => outcome.wounds += usize::from(*glances) + usize::from(*penetrations),
                _ => {}
            }
        }
        outcome
    }

    /// How each of so many shots lands, in the dice's proportions and with the misses spread out.
    pub fn landings(self, shots: usize) -> Vec<Landing> {
        let (hits, wounds) = match self.dice {
            0 => (shots, self.wounds),
            dice => (
                (self.hits * shots).div_ceil(dice),
                (self.wounds * shots).div_ceil(dice),
            ),
        };
        // Whether the one at `index` of `all` is among `some` that are evenly spaced.
        let is_among =
            |index: usize, some: usize, all: usize| (index + 1) * some / all > index * some / all;
        let landing = |shot: usize| match is_among(shot, hits, shots) {
            false => Landing::Miss,
            true if is_among(shot * hits / shots, wounds, hits) => Landing::Wound,
            true => Landing::Glance,
        };
        (0..shots).map(landing).collect()
    }

    /// The words for an attack that did nothing.
    pub fn failure(self) -> Option<&'static str> {
        match (self.dice, self.hits, self.wounds) {
            (1.., 0, _) => Some("Missed"),
            (1.., _, 0) => Some("No wound"),
            _ => None,
        }
    }
}

/// Who made each save that a row of dice passed. Wounds go to one model until it dies, so a save
/// is that of the next to be hurt. After the last of those it is `None`: the nearest survivor's.
pub fn savers<'a>(roll: &Roll, coming: impl Iterator<Item = &'a Event>) -> Vec<Option<ModelId>> {
    let mut coming = coming.peekable();
    let is_rolled_again = matches!(coming.peek(), Some(Event::Roll(next)) if next.again.is_some());
    let dice = &roll.dice[..roll.dice.len().saturating_sub(is_rolled_again.into())];
    // What came of each failure: a model was hurt, or felt no pain.
    let mut failures = Vec::new();
    for event in coming {
        match event {
            Event::Wounded { model, .. } | Event::Casualty { model, .. } => {
                failures.push(Some(*model))
            }
            Event::Roll(next) => match next.purpose {
                Purpose::FeelNoPain if passed(next) > 0 => failures.push(None),
                Purpose::FeelNoPain | Purpose::Bonesword | Purpose::Damage => {}
                _ => break,
            },
            Event::Notice { .. } | Event::Healed { .. } => {}
            _ => break,
        }
    }
    let (mut failures, mut savers) = (failures.into_iter(), Vec::new());
    for &face in dice {
        match roll.passes(face) {
            Some(true) => savers.push(failures.clone().flatten().next()),
            _ => drop(failures.next()),
        }
    }
    savers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::{Fate, Goal, Reroll};

    fn roll(purpose: Purpose, dice: &[u8], again: Option<Reroll>) -> Roll {
        Roll {
            purpose,
            unit: None,
            dice: dice.to_vec(),
            goal: Goal::AtLeast(4),
            again,
        }
    }

    #[test]
    fn an_attack_counts_its_own_dice_and_their_re_rolls() {
        let events = [
            roll(Purpose::Hit, &[1, 2, 4, 6], None),
            roll(Purpose::Hit, &[5, 3], Some(Reroll::Onlookers)),
            roll(Purpose::Wound, &[4, 1, 1], None),
            roll(Purpose::Save, &[6], None),
            roll(Purpose::Hit, &[6], None),
        ];
        let outcome = Outcome::of(events.map(Event::Roll).iter());
        assert_eq!((outcome.dice, outcome.hits, outcome.wounds), (4, 3, 1));
    }

    #[test]
    fn with_a_shot_for_each_die_just_as_many_miss_and_wound() {
        for dice in 1..=20 {
            for (hits, wounds) in
                (0..=dice).flat_map(|hits| (0..=hits).map(move |wounds| (hits, wounds)))
            {
                let landings = Outcome { dice, hits, wounds }.landings(dice);
                let count = |wanted| landings.iter().filter(|it| **it == wanted).count();
                assert_eq!(
                    [Landing::Miss, Landing::Wound].map(count),
                    [dice - hits, wounds]
                );
            }
        }
    }

    #[test]
    fn a_save_is_shown_on_the_model_that_made_it() {
        let slain = [7, 8].map(|id| Event::Casualty {
            model: ModelId(id),
            fate: Fate::Slain,
            by: None,
        });
        let saves = roll(Purpose::Save, &[5, 1, 4, 6, 2, 6], None);
        let wanted = [Some(7), Some(8), Some(8), None].map(|id| id.map(ModelId));
        assert_eq!(savers(&saves, slain.iter()), wanted);
        let again = Event::Roll(roll(Purpose::Invulnerable, &[1], Some(Reroll::Onlookers)));
        assert_eq!(
            savers(&roll(Purpose::Invulnerable, &[6], None), [again].iter()),
            []
        );
    }
}
