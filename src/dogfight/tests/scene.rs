//! A staged table, with people in both seats unless a test says otherwise.

use std::ops::{Index, IndexMut};

use super::*;
use crate::dogfight::geometry::Asteroid;
use crate::dogfight::state::{Shot, Whereabouts};
use crate::table::shapes;

/// Half the standard board.
pub const EDGE: f32 = 457.2;
/// Facing a ship at the origin that heads north, at ranges 1, 2 and 3.
pub const NEAR: Spot = (0.0, 100.0, 180.0);
pub const MID: Spot = (0.0, 200.0, 180.0);
pub const FAR: Spot = (0.0, 300.0, 180.0);
pub const ORIGIN: Spot = (0.0, 0.0, 0.0);
/// Beside the origin, at range 1.
pub const WING: Spot = (80.0, 0.0, 0.0);
/// Out of everyone's way.
pub const CORNER: Spot = (-400.0, -400.0, 225.0);

pub type Spot = (f32, f32, f32);

pub fn upgrade(id: &str) -> UpgradeCard {
    UpgradeCard::find(id, "").unwrap()
}

pub fn critical(id: &str) -> DamageCard {
    DamageCard::find(id, "").unwrap()
}

/// A pilot's id and then its upgrades', with spaces between.
pub fn loadout(cards: &str) -> Loadout {
    let mut ids = cards.split(' ');
    Loadout {
        pilot: PilotCard::find(ids.next().unwrap(), "").unwrap(),
        upgrades: ids.map(upgrade).collect(),
    }
}

pub fn squad(faction: Faction, ships: &[&str]) -> Squad {
    Squad {
        ships: ships.iter().map(|cards| loadout(cards)).collect(),
        ..Squad::new("Test", faction)
    }
}

pub fn faction(cards: &str) -> Faction {
    loadout(cards).pilot.faction
}

pub fn roll(hand: Hand, slide: f32) -> Action {
    Action::Roll { hand, slide }
}

/// A duel in which the first ship has locked the second.
pub fn locked(pilot: &str, enemy: &str, spot: Spot) -> Scene {
    let mut scene = Scene::duel(pilot, enemy, spot);
    scene.lock(0, 1);
    scene
}

/// Ships are indexed in the order in which the test lists them.
pub struct Scene {
    pub game: Game,
    ids: Vec<ShipId>,
    events: Events<Event>,
    heard: Vec<Happening>,
}

impl Scene {
    pub fn new(ships: &[(&str, Spot)]) -> Self {
        let side = |cards| {
            if faction(cards) == Faction::Imperial {
                Side::North
            } else {
                Side::South
            }
        };
        Self::sided(&Vec::from_iter(
            ships
                .iter()
                .map(|&(cards, spot)| (cards, spot, side(cards))),
        ))
    }

    /// Any pilot may fly for either side. A ship that starts docked stays so.
    pub fn sided(ships: &[(&str, Spot, Side)]) -> Self {
        let squad = |side: Side| {
            let own = ships
                .iter()
                .filter(|ship| ship.2 == side)
                .map(|ship| ship.0);
            Some(squad(side.default_faction(), &Vec::from_iter(own)))
        };
        let setup = Setup {
            seats: BySide::from_fn(|_| Seat::Person),
            squads: BySide::from_fn(squad),
            ..Setup::default()
        };
        let mut game = Game::new(training_sim(), setup);
        let battle = game.battle_mut();
        battle.round = 1;
        let ids = ships.iter().map(|(cards, spot, side)| {
            let is_next = |ship: &&mut Ship| {
                (ship.pilot, ship.side) == (loadout(cards).pilot, *side) && !ship.is_flying()
            };
            let ship = battle.ships.iter_mut().find(is_next).unwrap();
            if ship.whereabouts != Whereabouts::Docked {
                (ship.pose, ship.whereabouts) = ((*spot).into(), Whereabouts::Flying);
            }
            ship.id
        });
        Self {
            ids: ids.collect(),
            game,
            events: Events::recording(),
            heard: Vec::new(),
        }
    }

    /// The first ship at the origin, and the second at `spot`.
    pub fn duel(first: &str, second: &str, spot: Spot) -> Self {
        Self::new(&[(first, ORIGIN), (second, spot)])
    }

    pub fn id(&self, ship: usize) -> ShipId {
        self.ids[ship]
    }

    pub fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// Puts the chart pilot in a ship's seat.
    pub fn chart(&mut self, ship: usize) -> &mut Self {
        let sit = Command::Sit {
            side: self[ship].side,
            seat: Seat::CHART,
        };
        self.game.apply(&sit, &mut Events::muted()).unwrap();
        self
    }

    /// Adds a round asteroid.
    pub fn rock(&mut self, x: f32, y: f32, radius: f32) -> &mut Self {
        let outline = (0..24_u8)
            .map(|step| Vector::new(x, y) + shapes::toward(15.0 * f32::from(step)) * radius);
        let rocks = self
            .battle()
            .asteroids
            .iter()
            .cloned()
            .chain([Asteroid::new(outline.collect())])
            .collect();
        self.game.battle_mut().asteroids = rocks;
        self
    }

    pub fn lock(&mut self, ship: usize, target: usize) -> &mut Self {
        let target = self.id(target);
        self[ship].locks.push(target);
        self
    }

    pub fn d6(&mut self, faces: &[u8]) -> &mut Self {
        self.game.dice_mut().script(faces.iter().copied());
        self
    }

    fn script(&mut self, colour: Colour, faces: &[Face]) -> &mut Self {
        let side = |face| {
            colour
                .faces()
                .iter()
                .position(|shown| shown == face)
                .unwrap() as u8
                + 1
        };
        self.game.dice_mut().script(faces.iter().map(side));
        self
    }

    pub fn red(&mut self, faces: &[Face]) -> &mut Self {
        self.script(Colour::Red, faces)
    }

    pub fn green(&mut self, faces: &[Face]) -> &mut Self {
        self.script(Colour::Green, faces)
    }

    pub fn deck(&mut self, cards: &[&str]) -> &mut Self {
        self.game.stack_deck(cards.iter().map(|id| critical(id)));
        self
    }

    /// Lets a computer seat answer its prompts.
    fn run(&mut self) -> &mut Self {
        while let (Waiting::Choice(_), Some(command)) = (self.game.waiting(), self.game.automatic())
        {
            self.game.apply(&command, &mut self.events).unwrap();
        }
        for event in self.events.take() {
            assert!(
                narrate(&event, self.battle()).is_none_or(|line| line.text.ends_with('.')),
                "{event:?}"
            );
            self.heard.push(event.what);
        }
        self
    }

    /// Does anything to the game, and hears what comes of it.
    pub fn stage(&mut self, act: impl FnOnce(&mut Game, &mut Events<Event>)) -> &mut Self {
        act(&mut self.game, &mut self.events);
        self.run()
    }

    pub fn fly(&mut self, ship: usize, speed: u8, bearing: Bearing) -> &mut Self {
        let dial = DialSetting::new(self.id(ship), Maneuver::new(speed, bearing));
        self.game
            .stage_activation(dial.ship, Some(dial), &mut self.events);
        self.run()
    }

    /// Activates a ship that has no dial.
    pub fn activate(&mut self, ship: usize) -> &mut Self {
        self.game
            .stage_activation(self.id(ship), None, &mut self.events);
        self.run()
    }

    /// Flies a white straight 3 that ends where the ship stands now, to reach its action step.
    pub fn arrive(&mut self, ship: usize) -> &mut Self {
        let back = Vector::new(0.0, -120.0 - self[ship].size().width());
        self[ship].pose = self[ship].pose.advanced(back, 0.0);
        self.fly(ship, 3, Straight)
    }

    pub fn turn(&mut self, ship: usize) -> &mut Self {
        self.game.stage_attack(self.id(ship), &mut self.events);
        self.run()
    }

    /// Plays the rest of the round from the end of the Activation phase.
    pub fn combat(&mut self) -> &mut Self {
        self.game.stage_combat(&mut self.events);
        self.run()
    }

    /// Ends the round, declining everything.
    pub fn next_round(&mut self) -> &mut Self {
        self.combat();
        while self.asked().is_some() {
            self.choose(*self.options().last().unwrap());
        }
        self
    }

    pub fn options(&self) -> Vec<Choice> {
        match self.game.waiting() {
            Waiting::Choice(prompt) => prompt.options.to_vec(),
            _ => Vec::new(),
        }
    }

    /// The ship that is being asked something.
    pub fn asked(&self) -> Option<usize> {
        let Waiting::Choice(prompt) = self.game.waiting() else {
            return None;
        };
        self.ids.iter().position(|id| *id == prompt.ship)
    }

    pub fn check(&self, choice: Choice) -> Result<(), Refusal> {
        self.game.check(&Command::Choose(choice))
    }

    pub fn can(&self, action: Action) -> bool {
        self.check(Choice::Act(action)).is_ok()
    }

    #[track_caller]
    pub fn choose(&mut self, choice: Choice) -> &mut Self {
        let options = self.options();
        if let Err(refusal) = self.game.apply(&Command::Choose(choice), &mut self.events) {
            panic!("{choice:?}: {refusal}; the options are {options:?}");
        }
        self.run()
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.choose(Choice::Pass)
    }

    #[track_caller]
    pub fn accept(&mut self) -> &mut Self {
        self.choose(Choice::Accept)
    }

    #[track_caller]
    pub fn pick(&mut self, ship: usize) -> &mut Self {
        self.choose(Choice::Ship(self.id(ship)))
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> &mut Self {
        self.choose(Choice::Act(action))
    }

    #[track_caller]
    pub fn act_lock(&mut self, target: usize) -> &mut Self {
        self.act(Action::Lock(self.id(target)))
    }

    #[track_caller]
    pub fn act_card(&mut self, id: &str) -> &mut Self {
        let card =
            UpgradeCard::find(id, "").map_or_else(|_| Card::Damage(critical(id)), Card::Upgrade);
        self.act(Action::Card(card))
    }

    #[track_caller]
    pub fn fire(&mut self, target: usize, arms: Arms) -> &mut Self {
        self.choose(Choice::attack(self.id(target), arms))
    }

    /// Ship 0 attacks ship 1 with its primary weapon.
    #[track_caller]
    pub fn attack(&mut self) -> &mut Self {
        self.turn(0).fire(1, Arms::Primary)
    }

    /// Ship 0 attacks ship 1 with a card.
    #[track_caller]
    pub fn launch(&mut self, weapon: &str) -> &mut Self {
        self.turn(0).fire(1, Arms::Secondary(upgrade(weapon)))
    }

    /// The first option that changes dice by a token (`focus`, `evade`, `lock`) or a card.
    pub fn change(&self, by: &str) -> Option<Choice> {
        self.options().into_iter().find(|choice| {
            let Choice::Modify { modifier, .. } = choice else {
                return false;
            };
            by == match modifier.cost {
                Cost::Focus => "focus",
                Cost::Evade => "evade",
                Cost::Lock => "lock",
                Cost::Reinforce => "reinforce",
                Cost::Card(card) | Cost::Stress(card) | Cost::Paid(card, _) => card.id(),
            }
        })
    }

    #[track_caller]
    pub fn spend(&mut self, by: &str) -> &mut Self {
        self.choose(self.change(by).expect("the change is on offer"))
    }

    pub fn shots(&self, ship: usize) -> Vec<Shot> {
        self.battle().shots(&self[ship])
    }

    pub fn targets(&self, ship: usize) -> Vec<usize> {
        let shots = self.shots(ship);
        (0..self.ids.len())
            .filter(|&other| shots.iter().any(|shot| shot.defender == self.id(other)))
            .collect()
    }

    /// The attack and defence dice of a ship's first shot.
    pub fn dice(&self, ship: usize) -> (u8, u8) {
        let shot = self.shots(ship)[0];
        (shot.attack_dice, shot.defence_dice)
    }

    pub fn heard(&self) -> &[Happening] {
        &self.heard
    }

    /// The hits and critical hits that got through in each attack, once every scripted die is used.
    #[track_caller]
    pub fn landed(&mut self) -> Vec<(u8, u8)> {
        assert_eq!(
            self.game.dice_mut().script_left(),
            0,
            "scripted dice are left over"
        );
        let all = self.heard.iter().filter_map(|what| match what {
            Happening::Resolved { hits, crits, .. } => Some((*hits, *crits)),
            _ => None,
        });
        all.collect()
    }

    /// How many dice have been rolled outside attacks.
    pub fn hazard_dice(&self) -> usize {
        let count = |what: &Happening| match what {
            Happening::Rolled { faces, .. } => faces.len(),
            _ => 0,
        };
        self.heard.iter().map(count).sum()
    }

    /// The last maneuver that was flown.
    pub fn flown(&self) -> (&rules::Flight, &Cause) {
        let last = self.heard.iter().rev().find_map(|what| match what {
            Happening::Flew { flight, cause, .. } => Some((flight, cause)),
            _ => None,
        });
        last.unwrap()
    }
}

impl Index<usize> for Scene {
    type Output = Ship;

    fn index(&self, ship: usize) -> &Ship {
        &self.battle()[self.ids[ship]]
    }
}

impl IndexMut<usize> for Scene {
    fn index_mut(&mut self, ship: usize) -> &mut Ship {
        &mut self.game.battle_mut()[self.ids[ship]]
    }
}
