//! Challenges. The swarm never issues one and never refuses one.

use crate::horde::catalogue::Rule;
use crate::horde::turn::{Task, notify};
use crate::horde::{Events, Game, ModelId, Models, Notice, Question, Side, Topic, UnitId};

/// How many onlookers give their champion one re-roll.
const ONLOOKERS: usize = 5;

impl Game {
    /// A duellist's opponent. It stays so until the phase ends, even if it has died.
    pub(in crate::horde) fn rival(&self, model: ModelId) -> Option<ModelId> {
        let pair = self.fight.duel.filter(|pair| pair.contains(&model))?;
        Some(pair[usize::from(pair[0] == model)])
    }

    /// A side's engaged characters, the most valuable first.
    fn champions(&self, side: Side) -> Models {
        let led = self
            .fighting(side)
            .into_iter()
            .filter(|&unit| self[unit].rules.has(Rule::Character));
        let engaged = led.flat_map(|unit| self.engaged(unit)).map(|pair| pair.0);
        let mut champions: Models = engaged
            .filter(|&model| self.profile(model).has(Rule::Character))
            .collect();
        champions.sort_by_key(|&model| std::cmp::Reverse(self.profile(model).points));
        champions
    }

    /// If one enemy is alone in this fight: the share of its wounds that the Marines' blows should
    /// take, all of which a duel would shut out.
    pub(in crate::horde) fn blows_at_stake(&self) -> Option<f64> {
        let [enemy] = self.fighting(Side::Tyranids)[..] else {
            return None;
        };
        let [model] = self[enemy].models[..] else {
            return None;
        };
        let blows =
            |unit: UnitId| self.melee_mean(unit, enemy, self[unit].turn.charged().is_some());
        let wounds: f64 = self.fighting(Side::Marines).into_iter().map(blows).sum();
        Some(wounds / f64::from(self[model].wounds))
    }

    /// The start of a fight: any challenge, the order of blows, and Hammer of Wrath.
    pub(in crate::horde) fn challenge(&mut self, events: &mut Events) {
        if self.fight.duel.is_none()
            && let Some(&champion) = self.champions(Side::Tyranids).first()
            && let challengers = self.champions(Side::Marines)
            && let Some(&first) = challengers.first()
        {
            let mut question = Question::new(
                Topic::Challenge,
                self[first].unit,
                Some(self[champion].unit),
            );
            question.models.extend(challengers);
            let Some(answer) = self.decide(&question) else {
                return self.follow_with(Task::Challenge);
            };
            if let Some(challenger) = question.chosen(answer) {
                self.begin_duel(challenger, champion, events);
            }
        }
        self.count_onlookers();
        self.order_blows(events);
        self.hammer_of_wrath(events);
    }

    /// One of the pair changes places with a squadmate to meet the other. If neither can, they
    /// count as touching.
    fn begin_duel(&mut self, challenger: ModelId, champion: ModelId, events: &mut Events) {
        self.fight.duel = Some([challenger, champion]);
        notify(
            events,
            self[challenger].unit,
            Notice::Duel {
                challenger,
                champion,
            },
        );
        for (model, rival) in [(challenger, champion), (champion, challenger)] {
            let unit = self[model].unit;
            let mate = self
                .members(unit)
                .find(|mate| mate.radius == self[model].radius && self.in_contact(mate.id, rival));
            if let Some(mate) =
                mate.filter(|_| !self.base(&self[model]).touches(&self.base(&self[rival])))
            {
                let swapped = [(model, mate.spot), (mate.id, self[model].spot)];
                self.place(unit, swapped, events);
            }
        }
    }

    fn count_onlookers(&mut self) {
        for side in Side::BOTH {
            if self.fight.duel.is_some() && self.fighters(side.enemy()).count() == 1 {
                let onlookers = self.fighters(side).count().saturating_sub(1);
                self.fight.support[side as usize] =
                    (onlookers / ONLOOKERS).min(u8::MAX.into()) as u8;
            }
        }
    }

    /// Spends one of a duellist's re-rolls, if it has any left.
    pub(in crate::horde) fn spend_support(&mut self, model: ModelId) -> bool {
        let side = self.side_of(model) as usize;
        let has_one = self.fight.is_duelling(model) && self.fight.support[side] > 0;
        self.fight.support[side] -= u8::from(has_one);
        has_one
    }
}
