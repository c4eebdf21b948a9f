//! Ships that are destroyed or have fled leave the board.

use super::agenda::Task;
use super::engine::Engine;
use crate::dogfight::cards::Window;
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{Blame, Fate, Loss, Occasion, Phase, ShipId, Whereabouts};

impl Engine<'_> {
    pub(super) fn casualties(&mut self) {
        let is_combat_over = self.battle.phase == Phase::End;
        for id in self.battle.ids() {
            if !self.battle[id].is_alive() || self.battle[id].hull() > 0 {
                continue;
            }
            // A wreck stays for an attack of its own that is queued.
            let avenges = self
                .agenda
                .iter()
                .filter_map(Task::deed)
                .any(|deed| deed.is_queued && deed.owner == id);
            let ship = &mut self.battle[id];
            let is_news = !std::mem::replace(&mut ship.round.is_wreck, true);
            if avenges || (!is_combat_over && ship.lingers()) {
                if is_news {
                    self.tell(|_| Happening::Lingers { ship: id });
                }
            } else if ship.reacts_to(Window::Destroyed)
                && !std::mem::replace(&mut ship.round.is_finished, true)
            {
                self.agenda.push(Task::Casualties);
                return self.open(Window::Destroyed, Occasion::of(id));
            } else if !self.agenda.iter().any(|task| is_last_word(task, id)) {
                let ship = &self.battle[id];
                self.remove(id, Blame::on(ship.hurt_with, ship.hurt_by));
            }
        }
    }

    pub(super) fn break_locks(&mut self, id: ShipId) {
        for other in self.battle.ids() {
            while self.battle[id].locks.contains(&other) || self.battle[other].locks.contains(&id) {
                self.unlock(id, other);
                self.unlock(other, id);
            }
        }
    }

    pub(super) fn remove(&mut self, id: ShipId, blame: Blame) {
        let ship = &mut self.battle[id];
        let (pose, side, docked) = (ship.pose, ship.side, ship.carries.take());
        let was_there =
            std::mem::replace(&mut ship.whereabouts, Whereabouts::Gone) == Whereabouts::Flying;
        (ship.focus, ship.evade, ship.stress, ship.ion) = (0, 0, 0, 0);
        let faceup = Vec::from_iter(ship.faceup());
        self.deck(id).0.discard_facedown(id, u8::MAX);
        for card in faceup {
            self.battle[id].remove_critical(card);
            self.battle[id].facedown = self.battle[id].facedown.saturating_add(1);
            self.deck(id).0.discard(card);
        }
        self.place(id, pose);
        let fled = blame.fate.leaves_the_board();
        self.tally.losses.push(Loss {
            ship: id,
            side,
            round: self.battle.round,
            at: pose.at(),
            by: blame.by,
            fled,
            fate: blame.fate,
        });
        self.tell(|_| Happening::Removed {
            ship: id,
            pose,
            blame,
        });
        self.break_locks(id);
        self.battle.share_abilities();
        if let Some(docked) = docked {
            self.battle[docked].pose = pose;
            self.remove(docked, Blame::on(Fate::Carrier, blame.by));
        }
        if was_there && !fled {
            self.then_open(Window::Gone, Occasion::of(id));
        }
        // An attack ends with its attacker, as when a card flies it off the board.
        if self.battle.shot().is_some_and(|shot| shot.attacker == id) {
            self.finish_attack();
        }
    }
}

/// Whether a task is a card that has yet to act as this ship is destroyed.
fn is_last_word(task: &Task, ship: ShipId) -> bool {
    task.deed()
        .is_some_and(|deed| deed.owner == ship && deed.part.sentence.at == Some(Window::Destroyed))
}
