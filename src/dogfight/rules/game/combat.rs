//! The steps of an attack, in the order of the timing chart.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::dice::{Colour, Cost, Face, Stage, landed};
use crate::dogfight::cards::{Ability, Card, Rolling, Rule, Span, Token, Window};
use crate::dogfight::geometry::FiringArc;
use crate::dogfight::rules::{Declaration, Happening};
use crate::dogfight::state::{Arms, Attack, Detail, Occasion, Phase, Question, ShipId, Shot};

/// The attacker's side of an attack, and the defender's.
fn occasions(shot: &Shot) -> [Occasion; 2] {
    let both = [
        (shot.attacker, shot.defender),
        (shot.defender, shot.attacker),
    ];
    both.map(|(ship, foe)| Occasion::of(ship).with(foe).about(Detail::Arms(shot.arms)))
}

impl Engine<'_> {
    pub(super) fn declare(
        &mut self,
        ship: ShipId,
        target: ShipId,
        (arms, arc): (Arms, Option<FiringArc>),
        granted_by: Option<Card>,
    ) {
        let (attacker, defender) = (&self.battle[ship], &self.battle[target]);
        let Some(shot) = self.battle.aim_from(
            (attacker, &attacker.base()),
            (defender, &defender.base()),
            arms,
            arc,
        ) else {
            return;
        };
        let shot = Shot { granted_by, ..shot };
        if arms.attacks_twice() {
            self.next(ship, Step::Repeat(shot));
        }
        self.start_attack(shot, arms.cost());
        let round = &mut self.battle[ship].round;
        (round.attacks, round.has_hit) = (round.attacks.saturating_add(1), false);
        self.battle[target].round.defences = self.battle[target].round.defences.saturating_add(1);
        self.battle[ship].set_firing(arms.card());
        let [attacking, defending] = occasions(&shot);
        self.then_open(Window::Targeted, defending);
        if let Some(card) = arms
            .card()
            .filter(|card| card.is_ordnance() && !self.battle[ship].has(Rule::KeepsWeaponOnMiss))
        {
            self.discard(ship, card);
        }
        if let Some(cost) = arms.cost() {
            self.tell(|_| Happening::Paid { ship, cost });
            self.pay(ship, cost, target);
        }
        self.open(Window::Declared, attacking);
    }

    pub(super) fn pay(&mut self, ship: ShipId, cost: Cost, target: ShipId) {
        match cost {
            Cost::Focus => self.spend(ship, Token::Focus),
            Cost::Evade => self.spend(ship, Token::Evade),
            Cost::Lock => self.spend_lock(ship, target),
            _ => {}
        }
    }

    /// Nothing is declared or paid again.
    pub(super) fn repeat(&mut self, first: &Shot) {
        if !self.battle[first.defender].is_flying() {
            return self.finish_attack();
        }
        self.end_span(Span::Attack);
        let (attack_dice, defence_dice) = self.battle.dice_now(first);
        let earlier = self.battle.attack.take();
        self.start_attack(
            Shot {
                attack_dice,
                defence_dice,
                ..*first
            },
            None,
        );
        if let (Some(attack), Some(earlier)) = (&mut self.battle.attack, earlier) {
            (attack.toll, attack.queued) = (earlier.toll, earlier.queued);
        }
    }

    fn start_attack(&mut self, shot: Shot, cost: Option<Cost>) {
        let against_chart = self
            .setup
            .chart_chooses_for(self.battle[shot.defender].side);
        self.tell(|battle| {
            let declaration = Declaration {
                battle: battle.clone(),
                shot,
                cost,
                against_chart,
            };
            Happening::Declared(shot, battle.card_dice(&shot), Some(declaration.into()))
        });
        self.battle.attack = Some(Attack::new(shot));
        let [attacking, defending] = occasions(&shot);
        self.next(shot.attacker, Step::Compare);
        self.then_open(Window::Comparing, attacking);
        self.ask(shot.defender, Question::Dice(Stage::Defend));
        self.next(shot.defender, Step::Reinforce);
        self.offer_meddling(&shot, Stage::Spoil);
        self.next(shot.defender, Step::RollPool(Colour::Green));
        self.then_open(
            Window::BeforeRoll,
            defending.about(Detail::Roll(Rolling::Defence, Colour::Green, None)),
        );
        self.ask(shot.attacker, Question::Dice(Stage::Attack));
        self.offer_meddling(&shot, Stage::Hinder);
        self.next(shot.attacker, Step::RollPool(Colour::Red));
        self.then_open(
            Window::BeforeRoll,
            attacking.about(Detail::Roll(Rolling::Attack, Colour::Red, None)),
        );
    }

    /// Only a card changes the other ship's dice.
    fn offer_meddling(&mut self, shot: &Shot, stage: Stage) {
        let meddles = |ability: &Ability| matches!(ability, Ability::Dice(sentence) if sentence.stage == Some(stage));
        if self
            .battle
            .flying()
            .flat_map(|ship| ship.abilities())
            .any(|(_, ability)| meddles(ability))
        {
            self.ask(shot.changer(stage), Question::Dice(stage));
        }
    }

    pub(super) fn compare(&mut self) {
        let Some(shot) = self.battle.shot() else {
            return;
        };
        let (cancelling, always) = (
            self.battle.now().cancelling(&shot),
            self.battle[shot.attacker].has(Rule::AlwaysHits),
        );
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let rolled_crits = attack.red.count(Face::Crit);
        let (hits, crits) = cancelling.left(
            attack.red.count(Face::Hit),
            rolled_crits,
            attack.green.count(Face::Evade),
        );
        let hit = hits + crits > 0 || always;
        attack.uncancelled = landed(
            hits.max((always && shot.arms.fixed_damage().is_some()).into()),
            crits,
            shot.arms.fixed_damage(),
        );
        let (red, green) = attack.first.clone();
        self.tell(|_| Happening::Resolved {
            shot,
            attack_dice: red.faces.to_vec(),
            defence_dice: green.faces.to_vec(),
            hits,
            crits,
        });
        self.battle[shot.attacker].round.has_hit |= hit;
        self.next(shot.attacker, Step::EndAttack);
        let [attacking, defending] = occasions(&shot);
        if hit {
            self.then_open(Window::Struck, attacking);
            self.next(shot.attacker, Step::Strike);
            self.then_open(Window::WhenHit, defending);
            self.open(Window::Hits, attacking);
        }
        if crits < rolled_crits {
            self.open(Window::CritCancelled, attacking);
        }
    }

    pub(super) fn strike(&mut self) {
        if let Some(Attack {
            shot,
            uncancelled: (hits, crits),
            ..
        }) = self.battle.attack
        {
            self.next(
                shot.defender,
                Step::Suffer {
                    hits,
                    crits,
                    blame: None,
                },
            );
        }
    }

    pub(super) fn end_attack(&mut self) {
        let Some(shot) = self.battle.shot() else {
            return;
        };
        self.mark_simultaneous(&shot);
        let defender = &self.battle[shot.defender];
        let is_repeat = |task: &Task| matches!(task, Task::Ship(_, Step::Repeat(_)));
        if self.agenda.last().is_some_and(is_repeat)
            && defender.is_flying()
            && (defender.hull() > 0 || defender.lingers())
        {
            return;
        }
        self.agenda.pop_if(|task| is_repeat(task));
        self.next(shot.attacker, Step::FinishAttack);
        let [attacking, defending] = occasions(&shot);
        self.open_together(&[
            (Window::AfterAttack, attacking),
            (Window::AfterDefending, defending),
        ]);
    }

    /// A ship that is destroyed at its own skill is owed its attack.
    fn mark_simultaneous(&mut self, shot: &Shot) {
        let (skill, is_combat) = (
            self.battle[shot.attacker].skill(),
            self.battle.phase == Phase::Combat,
        );
        for ship in self
            .battle
            .ships
            .iter_mut()
            .filter(|ship| is_combat && ship.is_flying() && ship.hull() == 0)
        {
            ship.round.fires_back |= ship.skill() == skill && ship.id != shot.attacker;
        }
    }

    pub(super) fn finish_attack(&mut self) {
        let Some(Attack { shot, queued, .. }) = self.battle.attack.take() else {
            return;
        };
        self.mark_simultaneous(&shot);
        self.end_span(Span::Attack);
        if !queued.is_empty() {
            self.agenda.push(Task::Casualties);
            self.offer(queued.into_iter().map(|deed| (deed, true)).collect());
        }
        self.agenda.push(Task::Casualties);
        let attacker = &mut self.battle[shot.attacker];
        attacker.set_firing(None);
        let is_due = attacker.round.has_hit && attacker.has(Rule::KeepsWeaponOnMiss);
        if let Some(card) = shot.arms.card().filter(|card| is_due && card.is_ordnance()) {
            self.discard(shot.attacker, card);
        }
    }

    pub(super) fn end_span(&mut self, span: Span) {
        self.battle
            .ships
            .iter_mut()
            .for_each(|ship| ship.end_span(span));
    }
}
