//! Asking a mission's judge, and doing what its news asks of the ships.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::geometry::Base;
use crate::dogfight::rules::{BARRAGE_DICE, Happening, Shifting};
use crate::dogfight::state::{
    BySide, Ending, Hazard, Phase, Ship, ShipId, Side, Whereabouts, free_place,
};
use crate::mission::{Boon, Moment, News, Pick};

impl Engine<'_> {
    pub(super) fn then_judge(&mut self, moment: Moment) {
        if self.battle.level.mission().is_some() {
            self.agenda.push(Task::Judge(moment));
        }
    }

    pub(super) fn judge(&mut self, moment: Moment) {
        let all: Option<Vec<News>> = self.battle.scene().map(|scene| scene.judge(moment));
        for news in all.unwrap_or_default() {
            self.note(news);
            match news {
                News::Extracted { piece, .. } => self.extract(ShipId(piece as u8)),
                News::Offered => self.agenda.push(Task::Pick),
                News::Decided(verdict) => self.conclude(verdict.is_win()),
                _ => {}
            }
        }
        self.battle.brief();
    }

    fn note(&mut self, news: News) {
        self.battle.progress.note(self.battle.round, news);
        self.tell(|_| Happening::Mission(news));
    }

    /// The units that start on the board stand there already.
    pub(super) fn open_mission(&mut self) {
        let placed: Vec<ShipId> = self.battle.flying().map(|ship| ship.id).collect();
        placed.into_iter().for_each(|ship| self.welcome(ship));
        self.judge(Moment::PhaseEnds);
    }

    /// Whoever has been sent for comes on now, in time to set a dial.
    pub(super) fn open_round(&mut self) {
        self.judge(Moment::RoundBegins);
        for ship in self.battle.ids() {
            if self.outcome.is_none() && self.battle.is_due(&self.battle[ship]) {
                self.arrive(ship);
            }
        }
        self.battle.brief();
    }

    fn arrive(&mut self, ship: ShipId) {
        let others: Vec<Base> = self.battle.flying().map(Ship::base).collect();
        let (wanted, board) = (self.battle[ship].base(), self.battle.board());
        let Some(Base { pose, .. }) = free_place(wanted, board, &self.battle.asteroids, &others)
        else {
            return;
        };
        (self.battle[ship].pose, self.battle[ship].whereabouts) = (pose, Whereabouts::Flying);
        self.battle.share_abilities();
        self.tell(|_| Happening::Shifted {
            ship,
            kind: Shifting::Arrival,
            from: pose,
            to: pose,
        });
        self.welcome(ship);
    }

    pub(super) fn close_round(&mut self) {
        self.agenda.extend([
            Task::Begin(Phase::Planning),
            Task::Judge(Moment::BetweenRounds),
        ]);
        self.judge(Moment::RoundEnds);
        let is_last: bool = (self.setup.max_rounds).is_some_and(|cap| self.battle.round >= cap);
        if is_last && self.outcome.is_none() {
            self.finish(None, Ending::RoundCap);
        }
    }

    fn extract(&mut self, id: ShipId) {
        self.battle[id].whereabouts = Whereabouts::Extracted;
        self.place(id, self.battle[id].pose);
        self.break_locks(id);
        for carrier in &mut self.battle.ships {
            carrier.carries.take_if(|docked| *docked == id);
        }
    }

    fn conclude(&mut self, is_won: bool) {
        // Even a mission that is decided as it opens has a start to its log.
        if self.agenda.contains(&Task::Deploy) {
            self.tell_launch();
        }
        if self.tally.strength.len() <= self.battle.round as usize {
            self.tally
                .strength
                .push(BySide::from_fn(|side| self.battle.strength(side)));
        }
        self.finish(
            Some(if is_won { Side::South } else { Side::North }),
            Ending::Objective,
        );
    }

    /// After a purchase the choice comes again, while there is supply left.
    pub(super) fn pick(&mut self, pick: Pick) {
        self.agenda.pop();
        self.note(News::Picked(pick));
        let Some(boon) = self.battle.boon(pick).cloned() else {
            return;
        };
        self.then_judge(Moment::BetweenRounds);
        match boon {
            Boon::Squad(_) => {}
            Boon::Barricade => {
                let rocks = self.battle.asteroids.iter().cloned();
                self.set_obstacles(rocks.chain([self.battle.cloud(pick.at)]).collect());
            }
            Boon::Barrage => {
                let caught: Vec<ShipId> =
                    self.battle.under_barrage(pick.at).map(|it| it.id).collect();
                for ship in caught.into_iter().rev() {
                    self.next(ship, Step::RollDamage(Hazard::Barrage, BARRAGE_DICE, None));
                }
            }
        }
    }
}
