//! Where a roll, a boost, a decloak or a tractor beam may take a ship, and where a bomb may go.

use smallvec::SmallVec;

use crate::dogfight::cards::{Ability, BarAction, BombKind, Placement, Rule};
use crate::dogfight::geometry::{Base, Bearing, Hand, Maneuver, Pose, Reposition, Shift, band};
use crate::dogfight::state::{Action, Battle, Bomb, Dropping, Ship};
use crate::table::Vector;

/// When a barrel roll is blocked at both ends and in the middle, this many steps each way are tried.
const SLIDE_STEPS: i8 = 10;
/// Between the places that are listed for a mine that may lie anywhere.
const MINE_PITCH: f32 = 90.0;
/// A bomb that is no further than this from a base touches it.
const TOUCH: f32 = 0.5;

/// What forbids a barrel roll or a boost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the ship would leave the board")]
    Edge,
    #[error("the ship would overlap another")]
    Ship,
    #[error("an obstacle is in the way")]
    Asteroid,
}

impl Ship {
    /// The usual templates, unless a card forbids them, and those that cards add.
    fn templates(&self, placement: Placement) -> SmallVec<[Maneuver; 6]> {
        let usual: &[Bearing] = match placement {
            _ if self.has(Rule::NoPlain(placement)) => &[],
            Placement::Boost => &Bearing::BOOSTS,
            Placement::Roll | Placement::Decloak | Placement::Drop => &[Bearing::Straight],
            Placement::DropAhead | Placement::Launch => &[],
        };
        let speed = 1 + u8::from(placement == Placement::Decloak);
        let mut all =
            SmallVec::from_iter(usual.iter().map(|&bearing| Maneuver::new(speed, bearing)));
        for (_, ability) in self.standing() {
            if let Ability::Templates(given, speed, bearings) = ability
                && *given == placement
            {
                let added = bearings
                    .iter()
                    .map(|&bearing| Maneuver::new(*speed, bearing));
                all.extend(
                    added
                        .filter(|template| !all.contains(template))
                        .collect::<Vec<_>>(),
                );
            }
        }
        all
    }

    /// Each way to make such a move, without its slide, whatever may be in the way.
    pub fn level_shifts(&self, placement: Placement) -> impl Iterator<Item = Shift> + use<> {
        let sides: &[Option<Hand>] = match placement {
            Placement::Boost => &[None],
            Placement::Roll => &[Some(Hand::Left), Some(Hand::Right)],
            _ => &[Some(Hand::Left), None, Some(Hand::Right)],
        };
        let shifts = move |template| {
            sides.iter().map(move |&hand| Shift {
                hand,
                template,
                slide: 0.0,
            })
        };
        self.templates(placement).into_iter().flat_map(shifts)
    }

    /// The level barrel rolls and the boosts that are on its bar.
    pub fn plain_moves(&self) -> impl Iterator<Item = Action> {
        let kinds = [
            (BarAction::BarrelRoll, Placement::Roll),
            (BarAction::Boost, Placement::Boost),
        ];
        let on_bar = kinds
            .into_iter()
            .filter(|(action, _)| self.has_on_bar(*action));
        on_bar
            .flat_map(|(_, placement)| self.level_shifts(placement))
            .map(Action::from)
    }

    pub fn drops_alongside(&self, how: Dropping) -> bool {
        how == Dropping::WithDial && self.has(Rule::DropsAlongside)
    }

    /// Whether a bomb laid here touches its base, without lying under it.
    pub fn is_touched_by(&self, kind: BombKind, point: Pose) -> bool {
        let rim = self.base().corners();
        let inside = rim.map(|corner| corner.move_towards(self.pose.at(), 2.0 * TOUCH));
        let mut tokens = Bomb::laid(kind, point, self.id);
        point.is_finite()
            && tokens.clone().all(|bomb| bomb.gap_to(&inside) > 0.0)
            && tokens.any(|bomb| bomb.gap_to(&rim) <= TOUCH)
    }

    /// The place against its base for a bomb that lies toward a point outside it.
    pub fn alongside(&self, point: Vector) -> Option<Pose> {
        let contact = self.base().nearest_to(point);
        let inward = (contact - point).try_normalize()?;
        Some(Pose::new(
            contact,
            libm::atan2f(inward.x, inward.y).to_degrees(),
        ))
    }

    fn crosses_obstacles(&self) -> bool {
        self.has(Rule::IgnoresObstacles) || self.has(Rule::ShiftsOverObstacles)
    }
}

impl Battle {
    /// The indices of the obstacles that a move meets.
    pub fn obstacles_met<'a>(&'a self, step: &'a Reposition) -> impl Iterator<Item = usize> + 'a {
        let reach = step.start.at().distance(step.end.at());
        (0..self.asteroids.len()).filter(move |&index| {
            let rock = &self.asteroids[index];
            rock.centre().distance(step.end.at()) <= reach + rock.radius()
                && (rock.is_under(&step.end) || rock.meets(&step.outline()))
        })
    }

    /// The edge or the obstacle that forbids a move, wherever the ships stand.
    pub fn fixed_obstacle(&self, ship: &Ship, step: &Reposition) -> Option<Obstacle> {
        if !step.end.is_on(self.board()) {
            return Some(Obstacle::Edge);
        }
        self.obstacles_met(step)
            .next()
            .filter(|_| !ship.crosses_obstacles())
            .map(|_| Obstacle::Asteroid)
    }

    pub fn is_crowded(&self, ship: &Ship, base: &Base) -> bool {
        self.flying()
            .any(|other| other.id != ship.id && other.base().overlaps(base))
    }

    pub fn obstacle(&self, ship: &Ship, step: &Reposition) -> Option<Obstacle> {
        self.fixed_obstacle(ship, step)
            .or_else(|| self.is_crowded(ship, &step.end).then_some(Obstacle::Ship))
    }

    /// A tractor beam may drag a ship over obstacles.
    pub fn tug_obstacle(&self, ship: &Ship, step: &Reposition) -> Option<Obstacle> {
        let is_off = !step.end.is_on(self.board());
        is_off
            .then_some(Obstacle::Edge)
            .or_else(|| self.is_crowded(ship, &step.end).then_some(Obstacle::Ship))
    }

    /// The legal ways to roll, boost or decloak.
    pub fn shifts(&self, ship: &Ship, placement: Placement) -> Vec<Shift> {
        slid(ship, ship.level_shifts(placement), |step| {
            self.obstacle(ship, step)
        })
    }

    /// The ways in which a tractor beam may move a ship.
    pub fn tugs(&self, ship: &Ship) -> Vec<Shift> {
        let level = [
            Shift::roll(Hand::Left, 0.0),
            Shift::ahead(Maneuver::DRIFT),
            Shift::roll(Hand::Right, 0.0),
        ];
        slid(
            ship,
            level.into_iter().filter(|_| !ship.is_fixed()),
            |step| self.tug_obstacle(ship, step),
        )
    }

    /// Where a ship may put a bomb's near edge.
    pub fn drop_points(&self, ship: &Ship, kind: BombKind, how: Dropping) -> Vec<Pose> {
        let base = ship.base();
        let laid = |placement, is_ahead| {
            ship.templates(placement)
                .into_iter()
                .map(move |template| Bomb::drop_point(base, template, is_ahead))
        };
        match how {
            Dropping::Anywhere => {
                let steps = (self.board() / 2.0 / MINE_PITCH - 0.5).floor();
                let (across, along) = (steps.x as i16, steps.y as i16);
                let grid = (-across..=across)
                    .flat_map(|x| (-along..=along).map(move |y| Vector::new(x.into(), y.into())));
                let points = grid.map(|at| Pose::new(at * MINE_PITCH, ship.side.other().forward()));
                points
                    .filter(|&point| self.may_lay(ship, kind, point))
                    .collect()
            }
            Dropping::Ahead => laid(Placement::Drop, true).collect(),
            _ if kind == BombKind::Cargo => vec![Bomb::drop_point(base, Maneuver::DRIFT, false)],
            Dropping::Usual | Dropping::WithDial => {
                let mut points = Vec::from_iter(
                    laid(Placement::Drop, false).chain(laid(Placement::DropAhead, true)),
                );
                points.extend(laid(Placement::Launch, true).filter(|_| kind.is_timed()));
                if ship.drops_alongside(how) {
                    let half = base.size.half();
                    let sides = [0.0, 90.0, 180.0, 270.0]
                        .map(|turn| base.pose.advanced(Vector::ZERO, turn));
                    points.extend(sides.iter().flat_map(|side| {
                        [-half, 0.0, half].map(|x| side.advanced(Vector::new(x, -half), 0.0))
                    }));
                }
                points
            }
        }
    }

    /// Whether a bomb laid here is on the board, and beyond range 3 of every enemy.
    pub fn may_lay(&self, ship: &Ship, kind: BombKind, point: Pose) -> bool {
        point.is_finite()
            && Bomb::laid(kind, point, ship.id).all(|bomb| {
                let is_far = |enemy: &Ship| band(bomb.gap_to(&enemy.base().corners())) > 3;
                bomb.corners()
                    .iter()
                    .all(|corner| corner.abs().cmple(self.board() / 2.0).all())
                    && self.enemies_of(ship).all(is_far)
            })
    }
}

/// Each of the level moves that is clear, and a roll's two ends. A roll that is blocked at all
/// three is listed once, if it fits anywhere between.
fn slid(
    ship: &Ship,
    level: impl Iterator<Item = Shift>,
    obstacle: impl Fn(&Reposition) -> Option<Obstacle>,
) -> Vec<Shift> {
    let is_clear = |shift: &Shift| obstacle(&shift.from(ship.base())).is_none();
    let mut all = Vec::with_capacity(6);
    for shift in level {
        let roll = |share: f32| Shift {
            slide: share * ship.size().roll_play(),
            ..shift
        };
        let before = all.len();
        let shares: &[f32] = if shift.hand.is_some() {
            &[0.0, 1.0, -1.0]
        } else {
            &[0.0]
        };
        all.extend(shares.iter().copied().map(roll).filter(is_clear));
        if all.len() == before && shift.hand.is_some() {
            let shares =
                (-SLIDE_STEPS..SLIDE_STEPS).map(|step| f32::from(step) / f32::from(SLIDE_STEPS));
            all.extend(shares.map(roll).find(is_clear));
        }
    }
    all
}
