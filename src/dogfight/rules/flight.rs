//! Where a maneuver ends, and what it meets on the way. Previews and moves both use this.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::dogfight::cards::{Ability, Dial, Difficulty, Effect};
use crate::dogfight::geometry::{Base, Maneuver, Pose, TOLERANCE, Template};
use crate::dogfight::state::{Battle, Question, Ship, ShipId, ShipIds};
use crate::table::Vector;

/// A bumped ship ends against whatever it would overlap this much further on.
const NUDGE: f32 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub maneuver: Maneuver,
    pub difficulty: Difficulty,
    pub template: Template,
    /// How far along the template the ship gets.
    pub place: f32,
    pub end: Base,
    pub bumped: bool,
    /// The ships that it ends against.
    pub touching: ShipIds,
    pub off_board: bool,
    /// The indices of the asteroids under the template or the final base.
    pub asteroids: SmallVec<[u8; 8]>,
    pub ends_on_asteroid: bool,
    /// How many mines it sets off.
    pub mines: u8,
}

impl Flight {
    pub fn start(&self) -> Base {
        self.template.start()
    }

    /// The outline of the whole template.
    pub fn outline(&self) -> Vec<Vector> {
        self.template.outline(self.template.length())
    }

    /// The pose `share` of the way there, from 0 to 1. A Koiogran turn spins only after that.
    pub fn pose_at(&self, share: f32) -> Pose {
        self.template.pose_toward(self.place, share)
    }

    pub fn keeps_action(&self) -> bool {
        !self.bumped && self.asteroids.is_empty()
    }
}

impl Ship {
    /// A maneuver's colour after cards. Where they disagree, the harder wins.
    fn recoloured(&self, maneuver: Maneuver, printed: Difficulty) -> Difficulty {
        let colours = self
            .abilities()
            .iter()
            .filter_map(|(_, ability)| match **ability {
                Ability::Recolour(which, colour) if which.include(maneuver) => Some(colour),
                _ => None,
            });
        colours.max().unwrap_or(printed)
    }

    /// An ion drift is white even on a dial that has it green, but cards recolour it.
    pub fn drift_colour(&self) -> Difficulty {
        self.recoloured(Maneuver::DRIFT, Difficulty::White)
    }

    /// The colour of a maneuver, if it is on the ship's dial.
    pub fn difficulty(&self, maneuver: Maneuver) -> Option<Difficulty> {
        Some(self.recoloured(maneuver, self.pilot.ship.dial.get(maneuver)?))
    }

    /// Whether a maneuver is on the dial, and not red while the ship is stressed.
    pub fn can_fly(&self, maneuver: Maneuver) -> bool {
        self.difficulty(maneuver)
            .is_some_and(|colour| self.stress == 0 || colour != Difficulty::Red)
    }

    /// The whole dial in its present colours. The pilots ask often, and few cards change it.
    pub fn dial(&self) -> Cow<'static, Dial> {
        let printed = &self.pilot.get().ship.get().dial;
        let recolours = |(_, ability): &(_, &Ability)| matches!(ability, Ability::Recolour(..));
        if self.abilities().iter().any(recolours) {
            Cow::Owned(printed.changed(|maneuver, colour| Some(self.recoloured(maneuver, colour))))
        } else {
            Cow::Borrowed(printed)
        }
    }
}

impl Battle {
    /// What would happen if the ship flew a maneuver now, with every other ship where it stands.
    pub fn flight(&self, ship: &Ship, maneuver: Maneuver) -> Flight {
        let difficulty = ship.difficulty(maneuver).unwrap_or(Difficulty::White);
        let others = self.flying().filter(|other| other.id != ship.id);
        self.flight_among(
            ship.base(),
            maneuver,
            difficulty,
            others.map(|other| (other.id, other.base())),
        )
    }

    /// The ship whose base alone keeps a planned flight on the board, if it may have moved by then.
    pub fn saved_by_a_bump(&self, ship: &Ship, flight: &Flight) -> Option<ShipId> {
        let overshoots = !flight.off_board && !flight.template.landing().is_on(self.board());
        let moves_first =
            |&other: &ShipId| self.moving_rank(&self[other]) <= self.moving_rank(ship);
        let blocker = flight.touching.iter().copied().find(moves_first);
        blocker.filter(|_| overshoots)
    }

    /// The same as `flight`, for a maneuver that is white whatever the ship's cards say.
    pub fn white_flight(&self, ship: &Ship, maneuver: Maneuver) -> Flight {
        Flight {
            difficulty: Difficulty::White,
            ..self.flight(ship, maneuver)
        }
    }

    /// The flight of an ionised ship.
    pub fn drift(&self, ship: &Ship) -> Flight {
        Flight {
            difficulty: ship.drift_colour(),
            ..self.flight(ship, Maneuver::DRIFT)
        }
    }

    /// The flight of a maneuver that a card offers in answer to a question.
    pub fn offered_flight(&self, ship: &Ship, question: Question, maneuver: Maneuver) -> Flight {
        match question {
            Question::Ability {
                effect: Effect::HardTurn,
                ..
            } => self.white_flight(ship, maneuver),
            _ => self.flight(ship, maneuver),
        }
    }

    /// A maneuver from any start, among ships that stand anywhere.
    pub fn flight_among(
        &self,
        start: Base,
        maneuver: Maneuver,
        difficulty: Difficulty,
        others: impl Iterator<Item = (ShipId, Base)> + Clone,
    ) -> Flight {
        let template = Template::new(start, maneuver);
        let (mut place, mut end) = (template.length(), template.landing());
        let bumped = others.clone().any(|(_, other)| other.overlaps(&end));
        let mut touching = ShipIds::new();
        if bumped {
            place = template.back_up(|base| {
                let near = others
                    .clone()
                    .filter(|(_, other)| other.may_be_within(base, 0.0));
                near.map(|(_, other)| other.depth_in(base))
                    .fold(0.0, f32::max)
            });
            end = template.base_at(place);
            let further = template.base_at(place + NUDGE);
            let against = others.filter(|(_, other)| other.depth_in(&further) > TOLERANCE / 2.0);
            touching.extend(against.map(|(id, _)| id));
        }
        let (mut asteroids, mut ends_on_asteroid) = (SmallVec::new(), false);
        for (index, rock) in self.asteroids.iter().enumerate() {
            let is_under = rock.is_under(&end);
            ends_on_asteroid |= is_under;
            if is_under || rock.is_under_template(&template, place) {
                asteroids.push(index as u8);
            }
        }
        let mines = self
            .bombs
            .iter()
            .filter(|bomb| bomb.is_set_off_by(&end, &template.outline(place)));
        Flight {
            maneuver,
            difficulty,
            template,
            place,
            end,
            bumped,
            touching,
            off_board: !end.is_on(self.board()),
            asteroids,
            ends_on_asteroid,
            mines: mines.count() as u8,
        }
    }
}
