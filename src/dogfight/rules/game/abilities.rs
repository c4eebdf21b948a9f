//! Windows: which cards they wake, in what order, and how a sentence is then worked through.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::{Card, Effect, Part, Window};
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{Choice, Deed, Occasion, Question, Ship, ShipId, Whereabouts};

fn is_listening(ship: &Ship) -> bool {
    matches!(
        ship.whereabouts,
        Whereabouts::Flying | Whereabouts::Undeployed
    )
}

impl Engine<'_> {
    fn listeners(&self) -> impl Iterator<Item = &Ship> {
        self.battle.ships.iter().filter(|ship| is_listening(ship))
    }

    #[inline]
    pub(super) fn is_heard(&self, window: Window) -> bool {
        let hears = |ship: &Ship| ship.reacts_to(window) && is_listening(ship);
        self.battle.ships.iter().any(hears)
    }

    /// Opens a window once the steps that are put on the agenda after this have been taken.
    #[inline]
    pub(super) fn then_open(&mut self, window: Window, occasion: Occasion) {
        if self.is_heard(window) {
            self.agenda.push(Task::Window(window, occasion));
        }
    }

    /// Lets cards act in a ship's window, before everything else on the agenda.
    #[inline]
    pub(super) fn open(&mut self, window: Window, occasion: Occasion) {
        if self.is_heard(window) {
            self.open_together(&[(window, occasion)]);
        }
    }

    pub(super) fn open_together(&mut self, windows: &[(Window, Occasion)]) {
        let mut woken = Vec::new();
        for ship in self.listeners() {
            for &(window, occasion) in windows {
                for (card, sentence, optional) in ship.triggers(window) {
                    let deed = Deed::new(Part::whole(card, sentence), ship.id, occasion);
                    if self
                        .battle
                        .now()
                        .read(&deed)
                        .all(&sentence.of, occasion.actor)
                    {
                        woken.push((deed, optional));
                    }
                }
            }
        }
        self.offer(woken);
    }

    pub(super) fn open_for_all(&mut self, window: Window) {
        if !self.is_heard(window) {
            return;
        }
        let mut woken = Vec::new();
        for ship in self.listeners() {
            let deed = |(card, sentence, optional)| {
                (
                    Deed::new(Part::whole(card, sentence), ship.id, Occasion::of(ship.id)),
                    optional,
                )
            };
            woken.extend(ship.triggers(window).map(deed));
        }
        self.offer(woken);
    }

    /// Opens the window of a card that has just come to a ship.
    pub(super) fn reveal_card(&mut self, ship: ShipId, card: Card) {
        let sentences = card
            .sentences()
            .into_iter()
            .filter(|sentence| sentence.at == Some(Window::Revealed));
        let deeds = sentences.map(|sentence| {
            (
                Deed::new(Part::whole(card, sentence), ship, Occasion::of(ship)),
                false,
            )
        });
        self.offer(deeds.collect());
    }

    /// The side with the initiative goes first, and each side's best pilot, so that a skill that
    /// is lent can be lent on. An attack waits for the one in progress to end.
    pub(super) fn offer(&mut self, mut woken: Vec<(Deed, bool)>) {
        if woken.is_empty() {
            return;
        }
        if self.battle.attack.is_some() {
            let attacks = woken.extract_if(.., |(deed, _)| deed.part.sentence.is_attack());
            let ready = attacks.filter(|(deed, _)| self.battle.now().is_ready(deed));
            let queued = Vec::from_iter(ready.map(|(deed, _)| Deed {
                is_queued: true,
                ..deed
            }));
            self.battle
                .attack
                .iter_mut()
                .for_each(|attack| attack.queued.extend(&queued));
        }
        let battle = &*self.battle;
        let side = |deed: &Deed| battle[deed.owner].side;
        woken.sort_by_key(|(deed, _)| {
            (
                side(deed) != battle.initiative,
                battle.firing_rank(&battle[deed.owner]),
            )
        });
        for (index, &(deed, optional)) in woken.iter().enumerate().rev() {
            let others = woken[index + 1..]
                .iter()
                .filter(|(other, _)| side(other) == side(&deed))
                .count() as u8;
            self.agenda.push(Task::Ship(
                deed.owner,
                Step::Ask(Question::Ability {
                    deed,
                    optional,
                    others,
                    can_wait: false,
                }),
            ));
        }
    }

    /// The question that is next, once it has been seen whether another ability could go first.
    pub(super) fn question(&mut self) -> Option<Question> {
        let (Task::Ship(_, Step::Ask(question)), rest) = self.agenda.split_last_mut()? else {
            return None;
        };
        if let Question::Ability {
            deed,
            optional,
            others,
            can_wait,
        } = question
        {
            let competes = |task: &Task| match *task {
                Task::Ship(
                    _,
                    Step::Ask(Question::Ability {
                        deed: other,
                        optional: is_optional,
                        ..
                    }),
                ) => {
                    (*optional || is_optional)
                        && (other.part, other.owner) != (deed.part, deed.owner)
                        && !self.battle.now().ways(&other).is_empty()
                }
                _ => false,
            };
            *can_wait = rest.iter().rev().take((*others).into()).any(competes);
        }
        Some(*question)
    }

    /// Moves an ability behind the others of its side in its window.
    pub(super) fn put_off(&mut self, ship: ShipId, question: Question, others: u8) {
        let last = self.agenda.len().saturating_sub(others.into());
        self.agenda
            .insert(last, Task::Ship(ship, Step::Ask(question)));
        for (behind, task) in (0..).zip(&mut self.agenda[last..]) {
            if let Task::Ship(_, Step::Ask(Question::Ability { others, .. })) = task {
                *others = behind;
            }
        }
    }

    /// Carries out a deed to which `by` has agreed.
    pub(super) fn agree(&mut self, by: ShipId, deed: &Deed, choice: Choice) {
        let (card, ship, on) = (deed.card(), deed.owner, choice.target());
        let on =
            on.filter(|_| matches!(deed.lead(), Some(Effect::Pick(..) | Effect::PickUpTo(..))));
        let is_whole = deed.part.effect.is_none();
        // A damage card announced itself when it was dealt, and an action when it was taken.
        let is_told = deed
            .part
            .sentence
            .at
            .is_none_or(|window| window == Window::Revealed);
        if on.is_some() || (is_whole && !is_told) {
            self.tell(|_| Happening::Used { ship, card, on });
        }
        if is_whole {
            self.battle[ship].count_use(deed.part);
            // Only one attack follows another.
            while deed.is_queued
                && self
                    .agenda
                    .pop_if(|task| task.deed().is_some_and(|other| other.is_queued))
                    .is_some()
            {}
            self.then_casualties();
        }
        let (pay, then) = deed.terms();
        match deed.lead() {
            Some(lead) => {
                self.run(by, deed, &then[1..]);
                self.next(by, Step::Do(deed.at(lead).into(), choice));
            }
            None => self.run(by, deed, then),
        }
        self.run(by, deed, pay);
    }

    /// A sentence that was not on offer has not been declined.
    pub(super) fn decline(&mut self, by: ShipId, deed: &Deed) {
        let otherwise = &deed.part.sentence.otherwise;
        if !otherwise.is_empty() && self.battle.now().is_ready(deed) {
            self.run(by, deed, otherwise);
        }
    }

    /// Puts effects on the agenda, with `by` to make any choice that is not their subject's own.
    pub(super) fn run(&mut self, by: ShipId, deed: &Deed, effects: &'static [Effect]) {
        for effect in effects.iter().rev() {
            let (deed, is_theirs) = (deed.at(effect), effect.is_the_subjects());
            if effect.is_choice() {
                let is_granted =
                    is_theirs && deed.subject != deed.owner && *effect != Effect::Nudge;
                let optional =
                    is_granted || matches!(effect, Effect::Maybe(_) | Effect::PickUpTo(..));
                self.ask(
                    if is_theirs { deed.subject } else { by },
                    Question::ability(deed, optional),
                );
            } else {
                self.next(by, Step::Do(deed.into(), Choice::Accept));
            }
        }
    }

    /// Takes what a window announced off the agenda, and the other cards that wait to act on it.
    pub(super) fn prevent(&mut self, deed: &Deed) {
        let (window, actor) = (deed.part.sentence.at, deed.occasion.actor);
        let is_announced = |task: &Task| match (task, window) {
            (Task::Ship(ship, Step::Receive(token, _)), Some(Window::Receiving(meant))) => {
                *ship == actor && *token == meant
            }
            (Task::Ship(ship, Step::Blast(_)), Some(Window::Blasted)) => *ship == actor,
            (Task::Explode(..), Some(Window::Detonating)) => true,
            _ => false,
        };
        if let Some(index) = self.agenda.iter().rposition(is_announced) {
            let later = self.agenda.split_off(index).into_iter().skip(1);
            let is_rival =
                |other: &Deed| other.part.effect.is_none() && other.part.sentence.at == window;
            self.agenda
                .extend(later.filter(|task| !task.deed().is_some_and(is_rival)));
        }
    }
}
