//! Works through the agenda, and hands each answer to the rule that asked for it.

use super::agenda::{Step, Task};
use super::{Command, Game, Secrets};
use crate::dogfight::cards::Card;
use crate::dogfight::rules::{Event, Happening};
use crate::dogfight::state::{
    Battle, Choice, Ending, Outcome, Phase, Question, Seat, Setup, ShipId, Side, Tally,
};
use crate::table::Events;

/// A game while it carries out one command.
pub(super) struct Engine<'a> {
    pub setup: &'a mut Setup,
    pub battle: &'a mut Battle,
    pub secrets: &'a mut Secrets,
    pub agenda: &'a mut Vec<Task>,
    pub tally: &'a mut Tally,
    pub outcome: &'a mut Option<Outcome>,
    events: &'a mut Events<Event>,
}

impl<'a> Engine<'a> {
    pub fn new(game: &'a mut Game, events: &'a mut Events<Event>) -> Self {
        Self {
            setup: &mut game.setup,
            battle: &mut game.battle,
            secrets: &mut game.secrets,
            agenda: &mut game.agenda,
            tally: &mut game.tally,
            outcome: &mut game.outcome,
            events,
        }
    }

    pub fn tell(&mut self, what: impl FnOnce(&Battle) -> Happening) {
        let battle = &*self.battle;
        self.events.tell(|| Event {
            round: battle.round,
            what: what(battle),
        });
    }

    /// Tells why a ship will not fire, which is worked out only if anyone listens.
    pub fn tell_no_shot(&mut self, ship: ShipId) {
        if self.events.is_recording()
            && let Some(cause) = self.battle.hindrance(&self.battle[ship])
        {
            self.tell(|_| Happening::NoShot { ship, cause });
        }
    }

    /// Puts a step before everything else on the agenda.
    pub fn next(&mut self, ship: ShipId, step: Step) {
        self.agenda.push(Task::Ship(ship, step));
    }

    pub fn ask(&mut self, ship: ShipId, question: Question) {
        self.next(ship, Step::Ask(question));
    }

    /// Carries out a command that has been checked.
    pub fn execute(&mut self, command: &Command) {
        match *command {
            Command::Step => self.run_next(),
            Command::Deploy { ship, pose } => self.deploy(ship, pose),
            Command::Place { token, pose } => self.place_obstacle(token, pose),
            Command::SetDials(ref dials) => {
                self.agenda.pop();
                dials
                    .iter()
                    .for_each(|dial| self.battle[dial.ship].round.has_dial = true);
                self.secrets.dials.extend(dials);
            }
            Command::Choose(choice) => self.answer(choice),
            Command::Decide(choice, reason) => {
                if let Some(&Task::Ship(ship, _)) = self.agenda.last() {
                    self.tell(|_| Happening::Decided {
                        ship,
                        choice,
                        reason,
                    });
                }
                self.answer(choice);
            }
            Command::Pick(pick) => self.pick(pick),
            Command::Buy(pick, reason) => {
                self.tell(|_| Happening::Picking(reason));
                self.pick(pick);
            }
            Command::Resign(side) => self.finish(Some(side.other()), Ending::Resigned),
            Command::Sit { side, seat } => {
                self.setup.seats[side] = seat;
                self.tell(|_| Happening::Seated { side, seat });
            }
            Command::ChooseForEnemy(chooses) => self.setup.options.choose_for_enemy = chooses,
        }
    }

    /// Works through the agenda until it needs a command. Gives the options, if that is a choice.
    pub fn settle(&mut self) -> Option<Vec<Choice>> {
        loop {
            match *self.agenda.last()? {
                Task::Ship(ship, _) if !self.battle[ship].is_alive() => drop(self.agenda.pop()),
                Task::Ship(ship, Step::Ask(_)) => {
                    let question = self.question()?;
                    let (mut options, may_pass) = self.battle.answers(&self.battle[ship], question);
                    options.extend((may_pass && !options.is_empty()).then_some(Choice::Pass));
                    match options[..] {
                        [] if may_pass => self.answer(Choice::Pass),
                        [] => drop(self.agenda.pop()),
                        // One listed barrel roll may stand for a choice of slides.
                        [only] if only.shift().is_none_or(|shift| shift.hand.is_none()) => {
                            self.answer(only)
                        }
                        _ => return Some(options),
                    }
                }
                Task::Obstacles if self.battle.has_room_for_obstacles() => return None,
                Task::Deploy if self.can_deploy() => return None,
                Task::Plan(side) if self.sets_dials(side) => return None,
                Task::Open
                | Task::Pick
                | Task::Begin(Phase::Planning)
                | Task::Ship(_, Step::Activate) => {
                    return None;
                }
                _ => self.run_next(),
            }
        }
    }

    fn sets_dials(&self, side: Side) -> bool {
        self.setup.seats[side] != Seat::CHART && self.battle.dialled(side).next().is_some()
    }

    fn run_next(&mut self) {
        match self.agenda.pop() {
            None | Some(Task::Plan(_) | Task::Pick) => {}
            Some(Task::Judge(moment)) => self.judge(moment),
            Some(Task::Open) => self.roll_off(),
            Some(Task::Deploy) => self.go_on_deploying(),
            Some(Task::Begin(phase)) => self.begin(phase),
            Some(Task::NextTurn) => self.next_turn(),
            Some(Task::Obstacles) => self.offer_edges(),
            Some(Task::Window(window, occasion)) => self.open(window, occasion),
            Some(Task::Everyone(window)) => self.open_for_all(window),
            Some(Task::Decloaks) => self.offer_decloaks(),
            Some(Task::DetonateCharges) => self.detonate_charges(),
            Some(Task::Fuse(bomb, victim)) => self.light(bomb, victim),
            Some(Task::Explode(bomb, victim)) => self.explode(bomb, victim),
            Some(Task::Casualties) => self.casualties(),
            Some(Task::EndRound) => self.end_round(),
            Some(Task::Ship(ship, step)) => self.run_step(ship, step),
        }
    }

    fn run_step(&mut self, ship: ShipId, step: Step) {
        match step {
            Step::Ask(_) => {}
            Step::Do(deed, choice) => self.take_effect(ship, &deed, choice),
            Step::Results(deed) => self.follow_roll(ship, &deed),
            Step::Receive(token, by) => self.receive(ship, token, by),
            Step::Activate => self.activate(ship),
            Step::Reveal => self.reveal(ship),
            Step::Fly(cause) => self.fly_revealed(ship, cause),
            Step::CheckStress(flown) => self.check_stress(ship, flown),
            Step::ShedIon => self.shed_ion(ship),
            Step::ActionStep => self.action_step(ship),
            Step::Blast(bomb) => self.blast(ship, bomb),
            Step::RollDamage(hazard, dice, by) => self.roll_damage(ship, hazard, dice, by),
            Step::Throw(hazard, colour, dice, by) => self.throw(ship, hazard, colour, dice, by),
            Step::TakeRoll(hazard, by) => self.take_roll(ship, hazard, by),
            Step::Suffer { hits, crits, blame } => self.suffer(ship, hits, crits, blame),
            Step::TakeCard => self.take_card(ship),
            Step::RollPool(colour) => self.roll_pool(ship, colour),
            Step::Reinforce => self.reinforce(),
            Step::Compare => self.compare(),
            Step::Strike => self.strike(),
            Step::EndAttack => self.end_attack(),
            Step::Repeat(shot) => self.repeat(&shot),
            Step::FinishAttack => self.finish_attack(),
            Step::EndTurn => self.end_turn(ship),
        }
    }

    fn answer(&mut self, choice: Choice) {
        let Some(Task::Ship(ship, Step::Ask(question))) = self.agenda.pop() else {
            return;
        };
        match (question, choice) {
            // A ship that passes one of its actions passes the rest.
            (Question::Action(_), Choice::Pass) => {
                self.agenda
                    .pop_if(|next| *next == Task::Ship(ship, Step::Ask(question)));
            }
            (Question::Ability { deed, .. }, Choice::Pass) if deed.part.effect.is_none() => {
                self.decline(ship, &deed)
            }
            (_, Choice::Pass) => {}
            (Question::Ability { others, .. }, Choice::Later) => {
                self.put_off(ship, question, others)
            }
            (Question::Ability { deed, .. }, _) => self.agree(ship, &deed, choice),
            (Question::Order, Choice::Ship(chosen)) => self.start_turn(chosen),
            (Question::Action(_), Choice::Act(action)) => self.act(ship, action),
            (Question::Lock { besides }, Choice::Ship(target)) => {
                self.lock(ship, target, besides.is_none())
            }
            (Question::Attack, Choice::Attack { target, arms, arc }) => {
                self.declare(ship, target, (arms, arc), None)
            }
            (Question::Dice(stage), Choice::Modify { modifier, dice }) => {
                self.modify(ship, stage, modifier, dice)
            }
            (Question::Critical(drawn), Choice::Card(Card::Damage(card))) => {
                if let Some(shot) = self.battle.shot() {
                    self.pick_critical(shot.defender, &drawn, card);
                }
            }
            (Question::OwnCritical(drawn), Choice::Card(Card::Damage(card))) => {
                self.pick_critical(ship, &drawn, card)
            }
            (Question::Victim(mine), Choice::Ship(victim)) => {
                self.agenda.push(Task::Fuse(mine, Some(victim)))
            }
            (Question::Initiative, _) => self.battle.initiative = self.battle[ship].side,
            (Question::Slide, Choice::Slide(slide)) => self.battle[ship].round.slide = Some(slide),
            (Question::Decloak, Choice::Shift(shift)) => self.decloak(ship, shift),
            (Question::Tug(other), Choice::Shift(shift)) => self.tug(other, shift),
            (Question::Jammed, _) => self.give_up_to_jam(ship, choice),
            (Question::Arc, Choice::Arc(arc)) => self.turn_arc(ship, arc),
            (Question::Launch(carrier), Choice::Fly(maneuver)) => {
                self.launch(ship, carrier, maneuver, false)
            }
            (Question::Launch(carrier), Choice::FlyAhead(maneuver)) => {
                self.launch(ship, carrier, maneuver, true)
            }
            (Question::Drop(kind, how), Choice::Place(point)) => {
                self.drop_bomb(ship, kind, how, point)
            }
            (Question::Edge, Choice::Number(edge)) => self.take_edge(self.battle[ship].side, edge),
            (Question::Fix(naming), Choice::Face(shown)) => self.fix_die(ship, naming, shown),
            // No question offers any other kind of answer.
            _ => {}
        }
    }
}
