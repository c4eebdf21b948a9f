//! A roll as a line of the log.

use super::{DISTANCE, FOLLOWS, ROLLED, Teller, WAVE, action, aside, got_through, hits};
use crate::app::horde::rolls::{self, is_rolled_singly};
use crate::app::play::log::{Die, Effect, Line, Phrase, Tie, Verb, Weight};
use crate::horde::{Goal, Phase, Purpose, Roll, UnitId};

impl Teller<'_> {
    pub(super) fn roll(self, roll: &Roll) -> Line {
        let game = self.0;
        let (text, effect) = match roll.purpose {
            purpose if is_rolled_singly(purpose) => (
                rolls::roller(game, roll) + &rolls::name(roll),
                Effect::Folds,
            ),
            Purpose::Explosion | Purpose::Grounding => {
                (rolls::sentence(game, roll), Effect::Digresses)
            }
            _ => (rolls::sentence(game, roll), Effect::None),
        };
        let begun = match roll.unit {
            _ if rolls::picks_a_place(roll) => Some(Line {
                tie: Tie::Of(WAVE),
                verb: Some(Verb::new(ROLLED, "The wave is rolled", "")),
                ..Line::default()
            }),
            Some(unit) => self.occasion(roll.purpose, unit),
            None => None,
        };
        let line = begun.unwrap_or_else(|| Line {
            tie: FOLLOWS,
            ..Line::default()
        });
        Line {
            text,
            effect,
            dice: rolls::faces(roll).into_iter().map(Die::D6).collect(),
            results: Vec::from_iter(self.upshot(roll)),
            weight: Weight::Quiet,
            ..line
        }
    }

    /// What a roll is part of, where it may be the first that is told of that.
    fn occasion(self, purpose: Purpose, unit: UnitId) -> Option<Line> {
        let is_mine = self.0.has_unit(unit) && self.0.is_mine(unit);
        let (tie, verb) = match purpose {
            Purpose::Miasma => (Tie::Of(("miasma", 0)), "breathed the Toxic Miasma"),
            Purpose::Reanimation => (aside("reanimation", unit), "tried to get up"),
            _ if self.is_assault() => return None,
            Purpose::Terrain if !self.0.has_unit(unit) => (action(unit), "A unit nears the edge"),
            Purpose::Terrain => (action(unit), "rolled for difficult terrain"),
            Purpose::Dangerous => (action(unit), "crossed dangerous terrain"),
            Purpose::Run => (action(unit), "rolled to run"),
            Purpose::Packs => (action(unit), "fired rokkit packs"),
            Purpose::Repair => (action(unit), "tried a repair"),
            Purpose::Scatter if is_mine => (action(unit), "drifted"),
            // A psychic weapon is tested before it is fired.
            Purpose::Psychic if self.0.phase() == Phase::Shooting => {
                (action(unit), "took a psychic test")
            }
            Purpose::Birth => (aside("birth", unit), "gave birth"),
            Purpose::Morale => return Some(self.morale(unit)),
            Purpose::Regroup => (aside("morale", unit), "tried to regroup"),
            Purpose::FallBack => (aside("morale", unit), "could not regroup"),
            Purpose::Instinct => (aside("instinct", unit), "tested for instinct"),
            Purpose::Regeneration => (aside("regeneration", unit), "tried to regenerate"),
            _ => return None,
        };
        Some(self.deed(tie, unit, Verb::new(ROLLED, verb, "")))
    }

    pub(super) fn morale(self, unit: UnitId) -> Line {
        let verb = Verb::new(ROLLED, "faced a Morale test", "");
        self.deed(aside("morale", unit), unit, verb)
    }

    /// What the sentence says of it. Most rolls are told by the events that they lead to.
    fn upshot(self, roll: &Roll) -> Option<Phrase> {
        let (passed, unit) = (rolls::passed(roll), roll.unit?);
        Some(match (roll.purpose, roll.goal) {
            (Purpose::Morale, _) if passed > 0 => Phrase::said("stood firm").of(self.name(unit)),
            (Purpose::Reanimation | Purpose::Repair, _) if passed == 0 => {
                Phrase::said("failed").keyed("attempt")
            }
            (Purpose::Order, _) if passed > 0 => Phrase::said("obeyed"),
            // Both sides roll in a fight, so a count would say nothing.
            _ if self.is_assault() => return None,
            (Purpose::Hit, _) => hits(passed),
            (Purpose::Hits, Goal::Gives(count)) => hits(count.into()),
            (Purpose::Penetration, _) => got_through(0),
            (Purpose::Wound, _) => Phrase::dice(passed, ["no wounds", "1 wound", "# wounds"]),
            (Purpose::Save | Purpose::Cover | Purpose::Invulnerable | Purpose::FeelNoPain, _) => {
                Phrase::dice(passed, ["", "1 saved", "# saved"])
            }
            (Purpose::Terrain | Purpose::Run, Goal::Gives(inches)) => {
                Phrase::said(format!("up to {inches}\"")).keyed(DISTANCE)
            }
            (Purpose::Psychic, _) if passed == 0 => Phrase::said("the psychic test failed"),
            (Purpose::Instinct, _) if passed > 0 => Phrase::said("passed"),
            (Purpose::Regroup | Purpose::Regeneration, _) if passed == 0 => Phrase::said("failed"),
            _ => return None,
        })
    }
}
