//! Where a maneuver ends, and what it meets on the way. Previews and moves both use this.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Battle, Ship, ShipIds};
use crate::dogfight::cards::{BombKind, Difficulty};
use crate::dogfight::geometry::{Base, Maneuver, Pose, TOLERANCE, Template, UNIT, band};
use crate::table::{Vector, shapes};

/// A bumped ship ends against whatever it would overlap this much further on.
const NUDGE: f32 = 0.05;

/// A bomb's token, which is a disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bomb {
    pub kind: BombKind,
    pub at: Vector,
}

impl Bomb {
    /// The token at the far end of a straight 1 laid against the rear of `base`.
    pub fn behind(base: &Base, kind: BombKind) -> Self {
        let mut bomb = Self {
            kind,
            at: base.at(),
        };
        bomb.at -= base.pose.ahead() * (base.size.half() + UNIT + bomb.radius());
        bomb
    }

    pub fn radius(&self) -> f32 {
        match self.kind {
            BombKind::Charge => 18.0,
            BombKind::Mine => 40.0,
        }
    }

    /// Whether a base is at range 1 of the token.
    pub fn is_near(&self, base: &Base) -> bool {
        band(base.distance_to(self.at) - self.radius()) == 1
    }

    /// Whether this is a mine with the base, or the template's outline, on it.
    pub fn is_set_off_by(&self, base: &Base, template: &[Vector]) -> bool {
        let by_template =
            || !template.is_empty() && shapes::distance_to(template, self.at) < self.radius();
        self.kind == BombKind::Mine && (base.distance_to(self.at) < self.radius() || by_template())
    }
}

#[derive(Clone, Debug, PartialEq)]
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
    pub fn saved_by_a_bump(&self, ship: &Ship, flight: &Flight) -> Option<super::ShipId> {
        let overshoots = !flight.off_board && !flight.template.landing().is_on(self.board());
        let moves_first =
            |&other: &super::ShipId| self.moving_rank(&self[other]) <= self.moving_rank(ship);
        let blocker = flight.touching.iter().copied().find(moves_first);
        blocker.filter(|_| overshoots)
    }

    /// The same as `flight`, for a maneuver that an effect makes white, so that a card can only make it harder.
    pub fn forced_flight(&self, ship: &Ship, maneuver: Maneuver) -> Flight {
        let difficulty = ship
            .recoloured(maneuver, Difficulty::White)
            .max(Difficulty::White);
        Flight {
            difficulty,
            ..self.flight(ship, maneuver)
        }
    }

    /// A maneuver from any start, among ships that stand anywhere.
    pub fn flight_among(
        &self,
        start: Base,
        maneuver: Maneuver,
        difficulty: Difficulty,
        others: impl Iterator<Item = (super::ShipId, Base)> + Clone,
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
