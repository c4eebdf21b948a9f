//! The agenda: a stack of small tasks, each of which may put more on it.

use serde::{Deserialize, Serialize};

use super::{Command, Game, Secrets};
use crate::dogfight::cards::dice::Colour;
use crate::dogfight::cards::{Card, Effect, Window};
use crate::dogfight::rules::{Cause, Event, Happening, Hazard};
use crate::dogfight::state::{
    Action, Battle, Blame, Choice, Ending, Outcome, Phase, Question, Seat, Setup, ShipId, Shot,
    Side, Tally, Token,
};
use crate::table::Events;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Task {
    /// The roll-off, if there is one.
    Open,
    Deploy,
    Begin(Phase),
    Plan(Side),
    /// The next ship's turn in this phase, or else the next phase.
    NextTurn,
    DetonateCharges,
    /// Removes the ships that are destroyed.
    Casualties,
    EndRound,
    /// Dropped if the ship is gone.
    Ship(ShipId, Step),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Step {
    Ask(Question),
    Open(Window),
    Activate,
    /// Flies the revealed maneuver.
    Fly(Cause),
    /// Takes the hits and critical hits of so many attack dice, which may be a ship's doing.
    RollDamage(Hazard, u8, #[serde(default)] Option<ShipId>),
    Suffer {
        hits: u8,
        crits: u8,
        /// `None` is the attack in progress.
        #[serde(default)]
        blame: Option<Blame>,
    },
    /// The incoming damage card arrives.
    TakeCard,
    Stress,
    RollPool(Colour),
    Compare,
    Strike,
    Splash,
    EndAttack {
        hit: bool,
    },
    /// A weapon's second attack.
    Repeat(Shot),
    EndTurn,
}

impl Step {
    /// One point of damage.
    pub(super) fn damage(blame: Blame) -> Self {
        Self::Suffer {
            hits: 1,
            crits: 0,
            blame: Some(blame),
        }
    }

    pub(super) fn effect(card: Card, effect: Effect) -> Self {
        Self::ability((card, effect, false))
    }

    pub(super) fn ability((card, effect, optional): (Card, Effect, bool)) -> Self {
        Self::Ask(Question::Ability {
            card,
            effect,
            optional,
        })
    }
}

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

    /// Lets the ship's cards act in a window, before everything else on the agenda.
    pub fn open(&mut self, ship: ShipId, window: Window) {
        for trigger in self.battle[ship].triggers(window).rev() {
            self.agenda.push(Task::Ship(ship, Step::ability(trigger)));
        }
    }

    pub fn change_tokens(&mut self, ship: ShipId, token: Token, change: i8) {
        let tokens = self.battle[ship].tokens_mut(token);
        let (before, now) = (*tokens, tokens.saturating_add_signed(change));
        *tokens = now;
        if now != before {
            self.tell(|_| Happening::Tokens {
                ship,
                token,
                before,
                now,
            });
        }
        if token == Token::Stress && change > 0 {
            self.open(ship, Window::StressGained);
        }
    }

    /// Carries out a command that has been checked.
    pub fn execute(&mut self, command: &Command) {
        match *command {
            Command::Step => self.run_next(),
            Command::Deploy { ship, pose } => self.deploy(ship, pose),
            Command::SetDials(ref dials) => {
                self.agenda.pop();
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
                Task::Ship(ship, Step::Ask(question)) => {
                    let options = self.battle.options(&self.battle[ship], question);
                    match options[..] {
                        [] => drop(self.agenda.pop()),
                        // One listed barrel roll may stand for a choice of slides.
                        [only] if !matches!(only, Choice::Act(Action::Roll { .. })) => {
                            self.answer(only)
                        }
                        _ => return Some(options),
                    }
                }
                Task::Deploy if self.can_deploy() => return None,
                Task::Plan(side) if self.sets_dials(side) => return None,
                Task::Open | Task::Begin(Phase::Planning) | Task::Ship(_, Step::Activate) => {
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
            None | Some(Task::Plan(_)) => {}
            Some(Task::Open) => self.roll_off(),
            Some(Task::Deploy) => self.go_on_deploying(),
            Some(Task::Begin(phase)) => self.begin(phase),
            Some(Task::NextTurn) => self.next_turn(),
            Some(Task::DetonateCharges) => self.detonate_charges(),
            Some(Task::Casualties) => self.casualties(),
            Some(Task::EndRound) => self.end_round(),
            Some(Task::Ship(ship, step)) => self.run_step(ship, step),
        }
    }

    fn run_step(&mut self, ship: ShipId, step: Step) {
        match step {
            Step::Ask(_) => {}
            Step::Open(window) => self.open(ship, window),
            Step::Activate => self.activate(ship),
            Step::Fly(cause) => self.fly_revealed(ship, cause),
            Step::RollDamage(hazard, dice, by) => self.roll_damage(ship, hazard, dice, by),
            Step::Suffer { hits, crits, blame } => self.suffer(ship, hits, crits, blame),
            Step::TakeCard => self.take_card(ship),
            Step::Stress => self.change_tokens(ship, Token::Stress, 1),
            Step::RollPool(colour) => self.roll_pool(ship, colour),
            Step::Compare => self.compare(),
            Step::Strike => self.strike(),
            Step::Splash => self.splash(),
            Step::EndAttack { hit } => self.end_attack(ship, hit),
            Step::Repeat(shot) => self.repeat(&shot),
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
            (_, Choice::Pass) => {}
            (Question::Ability { card, effect, .. }, _) => {
                self.use_card(ship, card, effect, choice)
            }
            (Question::Order, Choice::Ship(chosen)) => self.start_turn(chosen),
            (Question::Action(_), Choice::Act(action)) => self.act(ship, action),
            (Question::Lock { besides }, Choice::Ship(target)) => {
                self.lock(ship, target, besides.is_none())
            }
            (Question::Attack, Choice::Attack { target, arms }) => {
                self.declare(ship, target, arms, None)
            }
            (Question::Dice(stage), Choice::Modify { modifier, dice }) => {
                self.modify(ship, stage, modifier, dice)
            }
            (Question::Critical(drawn), Choice::Card(Card::Damage(card))) => {
                self.pick_critical(drawn, card)
            }
            (Question::Victim(_), Choice::Ship(victim)) => self.set_off_mines(victim, &[]),
            // No question offers any other kind of answer.
            _ => {}
        }
    }
}
