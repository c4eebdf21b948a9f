//! The game as a mission sees it.

use super::{Command, Event, Game, Happening, Waiting};
use crate::dogfight::geometry::{Asteroid, RANGE_BAND};
use crate::dogfight::state::{Battle, MARKER_REACH, Question, Ship, Side, Whereabouts};
use crate::mission::{
    Activity, Arrival, Boon, Fate, News, OnMission, Pick, Piece, Place, Scene, Team, Unit,
};
use crate::table::{Vector, shapes};

/// A barrage rolls this many attack dice against each enemy whose base is within its reach.
pub const BARRAGE_DICE: u8 = 3;
pub const BARRAGE_REACH: f32 = RANGE_BAND;
/// From the middle of a barricade's cloud to its tips, and to the hollows between them.
const CLOUD: [f32; 2] = [85.0, 66.0];
/// A flight names the obstacles that it meets by a byte.
const MOST_OBSTACLES: usize = u8::MAX as usize;

fn ring(at: Vector, corners: u8, radii: [f32; 2]) -> Vec<Vector> {
    let corner = |step: u8| {
        let way: Vector = shapes::toward(360.0 * f32::from(step) / f32::from(corners));
        at + way * radii[usize::from(step % 2)]
    };
    (0..corners).map(corner).collect()
}

impl Battle {
    pub fn scene(&self) -> Option<Scene<'_>> {
        let mission = self.level.mission()?;
        let pieces: Vec<Piece> = self.ships.iter().map(|ship| self.piece(ship)).collect();
        Some(Scene::new(mission, &self.progress, self.round, pieces))
    }

    pub(super) fn piece<'a>(&self, ship: &'a Ship) -> Piece<'a> {
        let carrier: Option<&Ship> = self.ships.iter().find(|it| it.carries == Some(ship.id));
        Piece {
            id: ship.id.0.into(),
            team: ship.side.team(),
            name: ship.plain_name(),
            at: carrier.unwrap_or(ship).pose.at(),
            reach: MARKER_REACH,
            fate: match ship.whereabouts {
                Whereabouts::Reserve if !self.is_due(ship) => Fate::Reserve,
                Whereabouts::Reserve | Whereabouts::Undeployed => Fate::Coming,
                Whereabouts::Flying | Whereabouts::Away | Whereabouts::Docked => Fate::Present,
                Whereabouts::Extracted => Fate::Extracted,
                Whereabouts::Gone => Fate::Lost,
            },
            is_fixed: ship.is_fixed(),
            is_able: ship.is_flying() && !ship.is_fixed(),
        }
    }

    pub fn unit_of(&self, ship: &Ship) -> Option<&Unit> {
        self.level.mission()?.units.get(usize::from(ship.unit?))
    }

    /// Whether a reserve has been sent for.
    pub fn is_due(&self, ship: &Ship) -> bool {
        ship.whereabouts == Whereabouts::Reserve
            && (self.level.mission().zip(self.unit_of(ship)))
                .is_some_and(|(mission, unit)| self.progress.is_called(mission, unit))
    }

    /// What a pick buys.
    pub fn boon(&self, pick: Pick) -> Option<&Boon> {
        Some(&self.level.mission()?.offers.get(pick.offer?)?.boon)
    }

    /// Why a pick cannot be made, if it cannot.
    pub fn refuses(&self, pick: Pick) -> Option<&'static str> {
        let is_full: bool =
            self.boon(pick) == Some(&Boon::Barricade) && self.asteroids.len() >= MOST_OBSTACLES;
        (self
            .progress
            .refuses(self.level.mission()?, pick, self.board()))
        .or(is_full.then_some("the table has no room for another obstacle"))
    }

    /// The debris of a barricade, which is moved in from the edge until it is all on the board.
    pub fn cloud(&self, at: Vector) -> Asteroid {
        let room: Vector = self.board() / 2.0 - CLOUD[0];
        Asteroid::new(ring(at.clamp(-room, room), 14, CLOUD)).of_debris(true)
    }

    pub fn under_barrage(&self, at: Vector) -> impl Iterator<Item = &Ship> {
        let is_near = move |ship: &Ship| ship.base().distance_to(at) <= BARRAGE_REACH;
        self.flying()
            .filter(move |ship| ship.side == Side::North && is_near(ship))
    }
}

impl OnMission for Game {
    fn scene(&self) -> Option<Scene<'_>> {
        self.battle().scene()
    }

    fn news(event: &Event) -> Option<News> {
        match event.what {
            Happening::Mission(news) => Some(news),
            _ => None,
        }
    }

    fn pick(pick: Pick) -> Command {
        Command::Pick(pick)
    }

    fn footprint(&self, boon: &Boon, at: Vector) -> Vec<Vector> {
        match boon {
            Boon::Squad(_) => Vec::new(),
            Boon::Barricade => self.battle().cloud(at).outline().into(),
            Boon::Barrage => ring(at, 36, [BARRAGE_REACH; 2]),
        }
    }

    fn coming(&self) -> Vec<Arrival> {
        let battle: &Battle = self.battle();
        let Some(scene) = battle.scene().filter(|scene| scene.mission.forewarned) else {
            return Vec::new();
        };
        let foreseen: Vec<&Unit> = scene.foreseen().collect();
        let arrival = |ships: &[Ship]| {
            let (first, unit): (&Ship, &Unit) = (&ships[0], battle.unit_of(&ships[0])?);
            let is_next: bool = battle.is_due(first) || foreseen.contains(&unit);
            let kind: &str = &first.pilot.ship.name;
            (is_next && unit.side == Team::Enemy).then(|| Arrival {
                what: match ships.len() {
                    1 => format!("{} ({kind})", unit.name),
                    count => format!("{count} {kind}s"),
                },
                edge: if let Place::Edge(edge) = unit.place {
                    Some(edge)
                } else {
                    None
                },
                at: first.pose.at(),
            })
        };
        battle
            .ships
            .chunk_by(|a, b| a.unit == b.unit)
            .filter_map(arrival)
            .collect()
    }

    fn activity(&self) -> Option<Activity> {
        match self.waiting() {
            Waiting::Over => None,
            _ if !self.waits_for_person() => Some(Activity::Watching),
            Waiting::Deploy(_) | Waiting::Obstacle(_) => Some(Activity::Deploying),
            Waiting::Dials(_) => Some(Activity::Moving),
            Waiting::Choice(prompt) => match prompt.question {
                Question::Action(_) => Some(Activity::Acting),
                Question::Attack => Some(Activity::Shooting),
                Question::Dice(_) => Some(Activity::Rolling),
                _ => None,
            },
            Waiting::Step(_) | Waiting::Pick => None,
        }
    }
}
