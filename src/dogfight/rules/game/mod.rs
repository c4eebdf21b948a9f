//! The game: the battle, its secrets, and the agenda of what happens next.

mod abilities;
mod actions;
mod activation;
mod agenda;
mod bombs;
mod casualties;
mod combat;
mod command;
mod damage;
mod deck;
mod effects;
mod engine;
mod format_1;
mod imagining;
mod mission;
mod replay;
mod rolling;
mod round;
#[cfg(test)]
mod staging;
mod tokens;
mod validate;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use agenda::{Step, Task};
pub use command::{Command, DialSetting, Refusal};
use deck::Deck;
use engine::Engine;

use super::Happening;
use crate::dogfight::geometry::Maneuver;
use crate::dogfight::rules::Event;
use crate::dogfight::state::{
    Battle, BySide, Choice, Dossier, Draw, Level, Outcome, Phase, Prompt, Seat, Setup, Ship,
    ShipId, Shot, Side, Tally, Whereabouts,
};
use crate::table::{Dice, Events, Rules};

/// What a game needs before it can go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting<'a> {
    /// `Command::Step`: the roll-off, a new round, or this ship's activation.
    Step(Option<ShipId>),
    /// `Command::Place`, for any of `Battle::unplaced`.
    Obstacle(Side),
    /// `Command::Deploy`, for this ship or another of `Battle::next_up`.
    Deploy(ShipId),
    /// `Command::SetDials`, for every ship of `Battle::dialled`.
    Dials(Side),
    /// `Command::Choose`.
    Choice(Prompt<'a>),
    /// `Command::Pick`, from the south.
    Pick,
    Over,
}

/// What one side knows.
#[derive(Clone, Debug)]
pub struct View<'a> {
    pub battle: &'a Battle,
    pub side: Side,
    /// Its own dials that are still facedown.
    pub dials: SmallVec<[(ShipId, Maneuver); 8]>,
    /// The other side rolls its moves on the chart.
    pub against_chart: bool,
    /// What a rival in this seat knows of the other side from earlier games.
    pub dossier: &'a Dossier,
}

/// What no pilot may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Secrets {
    dice: Dice,
    deck: Deck,
    /// The north's, if each side has its own.
    #[serde(default)]
    north_deck: Option<Deck>,
    dials: Vec<DialSetting>,
    /// How many of the computer's placements and dials have been shown.
    dials_shown: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    setup: Setup,
    battle: Battle,
    secrets: Secrets,
    /// A stack: the last task is the next. Between commands it is one that waits for a command.
    agenda: Vec<Task>,
    /// Commands played, which keys the pilots' own randomness.
    commands: u32,
    tally: Tally,
    outcome: Option<Outcome>,
    #[serde(skip)]
    options: OnceLock<Vec<Choice>>,
}

impl Game {
    pub fn new(level: Arc<Level>, mut setup: Setup) -> Self {
        // A mission says who flies which side, and when it ends.
        if level.mission().is_some() {
            (setup.roll_off, setup.options.bid, setup.options.round_limit) = (false, false, None);
        }
        let squads = BySide::from_fn(|side| setup.squad(&level, side));
        let squads = BySide::from_fn(|side| &squads[side]);
        let mut battle = Battle::new(level.clone(), squads, setup.asteroids(&level).into());
        if setup.places_obstacles(&level) {
            battle.unplaced = setup.obstacles(&level);
        }
        Self::at(battle, setup, vec![Task::Open])
    }

    /// A game in which a ship is about to make an attack, and that stops once all that follows
    /// from that is done. It knows nothing but the table, and has dice of its own.
    pub fn rehearsal(
        battle: Battle,
        shot: &Shot,
        setup: Setup,
        events: &mut Events<Event>,
    ) -> Self {
        let mut game = Self::at(battle, setup, vec![Task::Begin(Phase::Planning)]);
        let mut engine = Engine::new(&mut game, events);
        engine.battle.attack = None;
        engine.declare(
            shot.attacker,
            shot.defender,
            (shot.arms, shot.picked_arc()),
            shot.granted_by,
        );
        engine.battle[shot.attacker].round.attacks_over |= shot.granted_by.is_some();
        game.options = engine.settle().map_or_else(OnceLock::new, OnceLock::from);
        game
    }

    fn at(battle: Battle, setup: Setup, agenda: Vec<Task>) -> Self {
        let strength = vec![BySide::from_fn(|side| battle.strength(side))];
        let dice = Dice::new(setup.seed);
        Self {
            secrets: Secrets {
                dice,
                deck: Deck::new(battle.deck_of(Side::South)),
                north_deck: battle.decks.map(|decks| Deck::new(decks.north)),
                dials: Vec::new(),
                dials_shown: 0,
            },
            setup,
            battle,
            agenda,
            commands: 0,
            tally: Tally {
                strength,
                ..Tally::default()
            },
            outcome: None,
            options: OnceLock::new(),
        }
    }

    /// Gives a game that has just been read its level.
    pub fn with_level(mut self, level: Arc<Level>) -> Self {
        self.battle.level = level;
        self
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.battle.level
    }

    /// The setup, with the seats and options as they are now.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The side that a person flies, if exactly one is.
    pub fn player(&self) -> Option<Side> {
        self.setup.player()
    }

    /// Whether the player may not yet be shown a ship, given as it now is on their table.
    pub fn conceals(&self, ship: &Ship) -> bool {
        // Until the first step has rolled for sides, nobody knows which they fly.
        let is_own = self.setup.seats[ship.side] == Seat::Person && self.commands > 0;
        self.setup.drawn[ship.side] == Some(Draw::Hidden)
            && ship.whereabouts == Whereabouts::Undeployed
            && !is_own
    }

    /// The dial of a ship that a person flies, until it is revealed.
    pub fn own_dial(&self, ship: ShipId) -> Option<&DialSetting> {
        let is_own = self.setup.seats[self.battle[ship].side] == Seat::Person;
        self.secrets
            .dials
            .iter()
            .find(|dial| is_own && dial.ship == ship)
    }

    pub fn waiting(&self) -> Waiting<'_> {
        match self.agenda.last() {
            None => Waiting::Over,
            Some(Task::Deploy) => self
                .battle
                .next_up()
                .first()
                .map_or(Waiting::Step(None), |&ship| Waiting::Deploy(ship)),
            Some(Task::Obstacles) => Waiting::Obstacle(self.battle.placer()),
            Some(&Task::Plan(side)) => Waiting::Dials(side),
            Some(Task::Pick) => Waiting::Pick,
            Some(&Task::Ship(ship, Step::Ask(question))) => {
                let options = self
                    .options
                    .get_or_init(|| self.battle.options(&self.battle[ship], question));
                Waiting::Choice(Prompt {
                    ship,
                    question,
                    options,
                })
            }
            Some(&Task::Ship(ship, _)) => Waiting::Step(Some(ship)),
            Some(_) => Waiting::Step(None),
        }
    }

    /// The side whose decision the game waits for.
    pub fn deciding_side(&self) -> Option<Side> {
        match *self.agenda.last()? {
            Task::Ship(ship, Step::Ask(_)) => Some(self.battle[ship].side),
            Task::Deploy => Some(self.battle[*self.battle.next_up().first()?].side),
            Task::Obstacles => Some(self.battle.placer()),
            Task::Plan(side) => Some(side),
            Task::Pick => Some(Side::South),
            _ => None,
        }
    }

    /// Whether the game waits for a person. Unlike `automatic`, this never runs a search.
    pub fn waits_for_person(&self) -> bool {
        let is_handed_over =
            self.setup.player_chooses_for_enemy() && matches!(self.waiting(), Waiting::Choice(_));
        is_handed_over
            || self
                .deciding_side()
                .is_some_and(|side| self.setup.seats[side] == Seat::Person)
    }

    /// What a side's pilot knows.
    pub fn view(&self, side: Side) -> View<'_> {
        let is_own =
            |id: ShipId| self.battle.ships.get(id.index()).map(|ship| ship.side) == Some(side);
        let own = self.secrets.dials.iter().filter(|dial| is_own(dial.ship));
        View {
            battle: &self.battle,
            side,
            dials: own.map(|dial| (dial.ship, dial.maneuver)).collect(),
            against_chart: self.setup.seats[side.other()] == Seat::CHART,
            dossier: &self.setup.dossier,
        }
    }

    /// Dice for whoever makes the next decision, which tell nothing of the game's own.
    pub fn pilot_dice(&self) -> Dice {
        Dice::stream(self.setup.seed, "pilot", self.commands.into())
    }
}

impl Rules for Game {
    type Command = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.check_command(command)
    }

    fn apply(&mut self, command: &Command, events: &mut Events<Event>) -> Result<(), Refusal> {
        self.check(command)?;
        self.commands = self.commands.wrapping_add(1);
        let mut engine = Engine::new(self, events);
        engine.execute(command);
        self.options = engine.settle().map_or_else(OnceLock::new, OnceLock::from);
        Ok(())
    }

    fn show(&mut self, event: &Event) -> bool {
        self.show_event(event)
    }

    fn kept(event: &Event) -> Event {
        let mut event = event.clone();
        if let Happening::Declared(.., table) = &mut event.what {
            *table = None;
        }
        event
    }

    fn reveals(&self) -> u64 {
        self.secrets
            .dice
            .rolled()
            .wrapping_add(self.secrets.dials_shown.into())
    }

    fn round(&self) -> u32 {
        self.battle.round
    }

    fn is_over(&self) -> bool {
        self.agenda.is_empty()
    }
}
