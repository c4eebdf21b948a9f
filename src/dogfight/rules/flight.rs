//! Where a maneuver ends, and what it meets on the way. Previews and moves both use this.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::dogfight::cards::{Ability, Card, Dial, Difficulty, Effect, Rule, Span, Who};
use crate::dogfight::geometry::{Base, Bearing, Course, Hand, Maneuver, Pose, TOLERANCE, Template};
use crate::dogfight::state::{Battle, Choice, Flown, Question, Ship, ShipId, ShipIds};
use crate::table::Vector;

/// A bumped ship ends against whatever it would overlap this much further on.
const NUDGE: f32 = 0.05;
/// How far a Tallon roll may end ahead of the template's middle, or behind it.
const TALLON_PLAY: i8 = 10;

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
    /// How many debris clouds it meets.
    #[serde(default)]
    pub debris: u8,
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

    /// The pose `share` of the way there, from 0 to 1. One that turns round spins only after that.
    pub fn pose_at(&self, share: f32) -> Pose {
        self.template.pose_toward(self.place, share)
    }

    pub fn keeps_action(&self) -> bool {
        !self.bumped && self.asteroids.is_empty()
    }

    /// As it is for a ship that may ignore obstacles.
    pub fn by(mut self, ship: &Ship) -> Self {
        if (self.debris > 0 || !self.asteroids.is_empty()) && ship.has(Rule::IgnoresObstacles) {
            self.asteroids.clear();
            self.debris = 0;
        }
        self
    }

    pub fn summary(&self, is_dialled: bool) -> Flown {
        Flown {
            maneuver: self.maneuver,
            colour: self.difficulty,
            is_dialled,
            bumped: self.bumped,
            asteroids: self.asteroids.len() as u8,
            debris: self.debris,
        }
    }
}

impl Ship {
    /// A maneuver's colour after cards. Where they disagree, the harder wins.
    fn recoloured(&self, maneuver: Maneuver, printed: Difficulty) -> Difficulty {
        let colours = self.standing().filter_map(|(_, ability)| match ability {
            Ability::Recolour(which, colour) if which.include(maneuver, printed) => Some(*colour),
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

    /// The colour in which it would fly a maneuver in place of the one that it revealed.
    pub fn revealed_colour(&self, maneuver: Maneuver) -> Difficulty {
        let own = || self.difficulty(maneuver).unwrap_or(Difficulty::White);
        self.round.colour.unwrap_or_else(own)
    }

    pub fn is_too_stressed_for(&self, colour: Difficulty) -> bool {
        colour == Difficulty::Red && self.stress > 0 && !self.has(Rule::RedUnderStress)
    }

    /// Whether a maneuver is on the dial, and neither stress nor a card bars it.
    pub fn can_fly(&self, maneuver: Maneuver) -> bool {
        self.difficulty(maneuver)
            .is_some_and(|colour| !self.is_too_stressed_for(colour))
            && !(maneuver.bearing == Bearing::Straight && self.has(Rule::NoStraights))
    }

    pub fn flyable(&self) -> Vec<Maneuver> {
        let printed = self
            .pilot
            .ship
            .dial
            .maneuvers()
            .map(|(maneuver, _)| maneuver);
        printed.filter(|&maneuver| self.can_fly(maneuver)).collect()
    }

    /// The way in which a maneuver's end may slide, as (right, ahead) before any spin. A bank
    /// with a quarter spin is a Tallon roll along that template.
    fn slide_way(&self, maneuver: Maneuver) -> Option<Vector> {
        match maneuver.bearing.course() {
            Course::Tallon => Some(Vector::Y),
            Course::Bank if self.round.spin.abs() == 90.0 => {
                Some(Vector::X * self.round.spin.signum())
            }
            _ => None,
        }
    }

    /// Where the Tallon roll that it has revealed would end, with this slide.
    pub fn slid_landing(&self, slide: f32) -> Option<Base> {
        let roll = self.round.revealed?;
        let offset = self.slide_way(roll)? * slide;
        let landing = Template::new(self.base(), roll).landing();
        Some(landing.placed(landing.pose.advanced(offset, self.round.spin)))
    }

    /// The dial as cards have left it. The pilots ask often, and few cards change it.
    pub fn dial(&self) -> Cow<'static, Dial> {
        let printed = &self.pilot.get().ship.get().dial;
        let changes = |(_, ability): (_, &Ability)| {
            matches!(
                ability,
                Ability::Recolour(..) | Ability::Rule(Rule::NoStraights)
            )
        };
        if !self.standing().any(changes) {
            return Cow::Borrowed(printed);
        }
        let is_barred = |maneuver: Maneuver| {
            maneuver.bearing == Bearing::Straight && self.has(Rule::NoStraights)
        };
        Cow::Owned(printed.changed(|maneuver, colour| {
            (!is_barred(maneuver)).then(|| self.recoloured(maneuver, colour))
        }))
    }
}

impl Battle {
    /// Whether a dial may be set to a maneuver. Under stress that may be a red one, if a card
    /// could yet let the ship fly it.
    pub fn may_dial(&self, ship: &Ship, maneuver: Maneuver) -> bool {
        let helps = |holder: &Ship| {
            holder.upgrades().iter().any(|&card| {
                let effects = || Card::Upgrade(card).effects();
                let lifts = |effect: &Effect| match effect {
                    Effect::Treat(colour) => *colour != Difficulty::Red,
                    Effect::Lasting(Span::Round, ability) => {
                        **ability == Ability::Rule(Rule::RedUnderStress)
                    }
                    _ => false,
                };
                let is_shared =
                    || effects().any(|effect| matches!(effect, Effect::To(Who::All(_), _)));
                effects().any(lifts) && (holder.id == ship.id || is_shared())
            })
        };
        ship.can_fly(maneuver)
            || (ship.dial().get(maneuver).is_some()
                && (helps(ship) || self.friends_of(ship).any(helps)))
    }

    /// What would happen if the ship flew a maneuver now, with every other ship where it stands.
    pub fn flight(&self, ship: &Ship, maneuver: Maneuver) -> Flight {
        let difficulty = ship.difficulty(maneuver).unwrap_or(Difficulty::White);
        self.flight_from(ship, ship.base(), maneuver, difficulty)
    }

    /// The same from any start, and in any colour.
    pub fn flight_from(
        &self,
        ship: &Ship,
        start: Base,
        maneuver: Maneuver,
        difficulty: Difficulty,
    ) -> Flight {
        let others = self.flying().filter(|other| other.id != ship.id);
        let others = others.map(|other| (other.id, other.base()));
        let slide = ship.slide_way(maneuver).map(|way| (way, ship.round.slide));
        self.flight_sliding(start, maneuver, difficulty, slide, others)
            .by(ship)
    }

    /// The clear ends of the Tallon roll that a ship has revealed.
    pub fn slides(&self, ship: &Ship) -> Vec<f32> {
        let is_flown = |&roll: &Maneuver| !ship.is_too_stressed_for(ship.revealed_colour(roll));
        let is_clear = |&slide: &f32| {
            let end = ship
                .slid_landing(slide)
                .filter(|_| ship.round.revealed.iter().all(is_flown));
            end.is_some_and(|end| !self.is_crowded(ship, &end))
        };
        [0, TALLON_PLAY, -TALLON_PLAY]
            .map(f32::from)
            .into_iter()
            .filter(is_clear)
            .collect()
    }

    /// The flight by which a docked ship would leave its carrier.
    pub fn launch(
        &self,
        ship: &Ship,
        carrier: &Ship,
        maneuver: Maneuver,
        is_ahead: bool,
    ) -> Flight {
        let out = carrier
            .pose
            .advanced(Vector::ZERO, if is_ahead { 0.0 } else { 180.0 });
        let start = out.advanced(
            Vector::Y * (carrier.size().half() - ship.size().half()),
            0.0,
        );
        self.flight_from(
            ship,
            ship.base().placed(start),
            maneuver,
            ship.revealed_colour(maneuver),
        )
    }

    /// The ways of leaving that end on the board and clear of every ship.
    pub fn launches(&self, ship: &Ship, carrier: &Ship) -> Vec<Choice> {
        let fits = |maneuver, is_ahead| {
            let flight = self.launch(ship, carrier, maneuver, is_ahead);
            !flight.off_board && !self.is_crowded(ship, &flight.end)
        };
        let dial = ship.flyable();
        let astern = dial
            .iter()
            .filter(|&&maneuver| fits(maneuver, false))
            .copied()
            .map(Choice::Fly);
        let ahead = dial
            .iter()
            .filter(|&&maneuver| ship.pilot.carried && fits(maneuver, true));
        astern.chain(ahead.copied().map(Choice::FlyAhead)).collect()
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
        let in_colour = |difficulty| Flight {
            difficulty,
            ..self.flight(ship, maneuver)
        };
        let mut flight = match (question, question.effect(), ship.round.revealed) {
            (Question::Launch(carrier), ..) => self.launch(ship, &self[carrier], maneuver, false),
            (_, Some(Effect::Fly(..)), _) => in_colour(Difficulty::White),
            (_, Some(Effect::Redial(..)), _) | (.., None) => self.flight(ship, maneuver),
            (.., Some(revealed)) => in_colour(ship.revealed_colour(revealed)),
        };
        for effect in question.deed().iter().flat_map(|deed| deed.terms().1) {
            match *effect {
                Effect::Treat(colour) => flight.difficulty = colour,
                Effect::Spin(degrees) if !flight.bumped => {
                    let turn = degrees * maneuver.bearing.hand().map_or(1.0, Hand::sign);
                    flight.end.pose = flight.end.pose.advanced(Vector::ZERO, turn);
                }
                _ => {}
            }
        }
        flight
    }

    /// A maneuver from any start, among ships that stand anywhere.
    pub fn flight_among(
        &self,
        start: Base,
        maneuver: Maneuver,
        difficulty: Difficulty,
        others: impl Iterator<Item = (ShipId, Base)> + Clone,
    ) -> Flight {
        let slide = (maneuver.bearing.course() == Course::Tallon).then_some((Vector::Y, None));
        self.flight_sliding(start, maneuver, difficulty, slide, others)
    }

    /// A Tallon roll has a way to `slide`. It goes as far as was picked if that is clear, or else
    /// ends as near the middle as it can.
    fn flight_sliding(
        &self,
        start: Base,
        maneuver: Maneuver,
        difficulty: Difficulty,
        slide: Option<(Vector, Option<f32>)>,
        others: impl Iterator<Item = (ShipId, Base)> + Clone,
    ) -> Flight {
        let template = Template::new(start, maneuver);
        let (mut place, mut end) = (template.length(), template.landing());
        let is_blocked = |base: &Base| {
            maneuver.bearing != Bearing::Stop
                && others.clone().any(|(_, other)| other.overlaps(base))
        };
        if let Some((way, picked)) = slide {
            let slides = picked
                .into_iter()
                .chain((0..=TALLON_PLAY).flat_map(|by| [by, -by]).map(f32::from));
            end = slides
                .map(|slide| end.placed(end.pose.advanced(way * slide, 0.0)))
                .find(|base| !is_blocked(base))
                .unwrap_or(end);
        }
        let bumped = is_blocked(&end);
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
        let (mut asteroids, mut ends_on_asteroid, mut debris) = (SmallVec::new(), false, 0);
        for (index, rock) in self.asteroids.iter().enumerate() {
            let is_under = rock.is_under(&end);
            ends_on_asteroid |= is_under && !rock.is_debris;
            match is_under || rock.is_under_template(&template, place) {
                true if rock.is_debris => debris += 1,
                true => asteroids.push(index as u8),
                false => {}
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
            debris,
            mines: mines.count() as u8,
        }
    }
}
