//! What a level gives a mission to work with, alike for both games: its table and its figures.

use std::f32::consts::SQRT_2;

use super::Role;
use crate::dogfight::cards::{PilotCard, UpgradeCard};
use crate::dogfight::level::ShipEntry;
use crate::files::LevelFile;
use crate::horde::army::{Catalogue, Profile, Rule};
use crate::horde::level::limits::{MOST_GROUPS_IN_UNIT, MOST_MODELS_IN_UNIT};
use crate::horde::level::{Roster, Squad};
use crate::horde::terrain::{Kind, Piece};
use crate::mission::{Mission, Place, Team, Unit, is_same_name};
use crate::table::{Area, Edge, Vector, shapes};
use crate::{dogfight, horde};

/// So many of one figure, in a unit.
pub use crate::horde::level::Group as Part;

const WITH: &str = " with ";

/// A model, a ship or a thing.
pub struct Figure {
    pub id: String,
    pub name: String,
    pub art: String,
    /// Its base's width and length.
    pub size: Vector,
    pub is_round: bool,
    pub is_fixed: bool,
}

pub struct Stock {
    pub is_horde: bool,
    pub has_waves: bool,
    pub board: Vector,
    /// An inch, or what stands for one in a dogfight.
    pub pace: f32,
    /// The fixed things come first.
    pub figures: Vec<Figure>,
    /// The names of the level's own squads or pilots.
    pub own: Vec<(String, Team)>,
    /// The player's own models or ships.
    pub force: u32,
    /// Of one unit.
    pub most_models: u16,
    pub obstacles: Vec<Vec<Vector>>,
    /// The edge that a mission leads toward, and the two ends of the way there.
    pub ahead: Edge,
    way: [Vector; 2],
    /// A plain unit for each side.
    troops: [String; 2],
    /// The mission's units that come by an edge.
    arriving: Vec<(String, Edge)>,
}

impl Figure {
    pub fn outline(&self, at: Vector, heading: f32) -> Vec<Vector> {
        let (centre, size, radius) = ((0.0, 0.0), self.size.into(), self.size.x / 2.0);
        let base: Area = match self.is_round {
            true => Area::Circle { at: centre, radius },
            false => Area::Rectangle { at: centre, size },
        };
        let corners = base.outline().into_iter();
        corners.map(|it| at + shapes::turned(it, heading)).collect()
    }

    fn radius(&self) -> f32 {
        match self.is_round {
            true => self.size.x / 2.0,
            false => self.size.length() / 2.0,
        }
    }
}

impl Stock {
    pub fn of(file: &LevelFile) -> Self {
        let mut stock: Self = match file {
            LevelFile::Horde(file) => Self::of_horde(file),
            LevelFile::Dogfight(file) => Self::of_dogfight(file),
        };
        stock.own = own(file);
        for unit in file.mission().into_iter().flat_map(|it| &it.units) {
            if let Place::Edge(edge) = unit.place {
                stock.arriving.push((unit.name.clone(), edge));
            }
        }
        stock.figures.sort_by_key(|figure| !figure.is_fixed);
        stock
    }

    fn of_horde(file: &horde::LevelFile) -> Self {
        /// How far a mission leads from the middle of the deployment zone, and starts behind it.
        const OUT: f32 = 24.0;
        const BACK: f32 = 9.0;
        let (board, home): (Vector, Vector) = (file.board.into(), file.deployment.centre());
        let room = |edge: &Edge| edge.inset_of(board, home);
        let edges = Edge::ALL
            .into_iter()
            .rev()
            .filter(|it| file.edges.contains(it));
        let ahead: Edge = (edges.max_by(|a, b| room(a).total_cmp(&room(b)))).unwrap_or(Edge::North);
        let back: f32 = BACK.min(file.deployment.half().dot(ahead.inward().abs()));
        let figure = |profile: &Profile| {
            let width: f32 = profile.radius().clamp(0.1, 12.0) * 2.0;
            Figure {
                id: profile.id.clone(),
                name: profile.name.clone(),
                art: format!("horde/{}", profile.art()),
                size: Vector::new(width, width.max(profile.half_length().min(12.0) * 2.0)),
                is_round: !profile.has_hull(),
                is_fixed: profile.has(Rule::Fixed),
            }
        };
        let troops =
            |like: Option<&Roster>, most: u16, or: &str| match like.and_then(|it| it.0.first()) {
                Some(group) => format!("{} {}", group.count.min(most), group.profile),
                None => format!("{most} {or}"),
            };
        let solid = file.terrain.iter().filter(|piece| is_obstacle(piece));
        Self {
            is_horde: true,
            has_waves: !file.waves.is_empty(),
            board,
            pace: 1.0,
            figures: profiles(file)
                .filter(|it| !it.is_mine())
                .map(figure)
                .collect(),
            own: Vec::new(),
            force: file.force.iter().map(|it| it.models.models() as u32).sum(),

            most_models: MOST_MODELS_IN_UNIT as u16,
            obstacles: solid.map(Piece::outline).collect(),
            ahead,
            way: [back, -OUT.min(room(&ahead) - 5.0)].map(|it| home + ahead.inward() * it),
            troops: [
                troops(
                    file.force
                        .iter()
                        .map(|it| &it.models)
                        .max_by_key(|it| it.models()),
                    5,
                    "tactical",
                ),
                troops(
                    file.waves.iter().flatten().flat_map(|it| &it.0).next(),
                    10,
                    "termagant",
                ),
            ],
            arriving: Vec::new(),
        }
    }

    fn of_dogfight(file: &dogfight::LevelFile) -> Self {
        let figure = |pilot: PilotCard| Figure {
            id: pilot.id.clone(),
            name: match pilot.ship.is_thing() {
                true => pilot.name.clone(),
                false => format!("{} ({}, {})", pilot.name, pilot.ship.name, pilot.faction),
            },
            art: format!("dogfight/{}", pilot.ship.id),
            size: Vector::splat(pilot.ship.size.width()),
            is_round: false,
            is_fixed: pilot.ship.is_fixed(),
        };
        let mut pilots = Vec::from_iter(PilotCard::with_things().filter(|it| !it.carried));
        pilots.sort_by_key(|it| !it.ship.is_thing());
        let troops = |side: dogfight::Side| {
            let faction: dogfight::Faction = file.factions()[side];
            let plain =
                PilotCard::all().filter(|it| it.faction == faction && !it.unique && !it.carried);
            let cheapest: Option<PilotCard> = plain.min_by_key(|it| it.points);
            let count: usize = 1 + file.south.len() / 4;
            String::from_iter(cheapest.map(|it| format!("{count} {}", it.id)))
        };
        let edge: f32 = file.board.1 / 2.0;
        Self {
            is_horde: false,
            has_waves: false,
            board: file.board.into(),
            pace: 20.0,
            figures: pilots.into_iter().map(figure).collect(),
            own: Vec::new(),
            force: file.south.len() as u32,

            most_models: dogfight::MOST_RECRUITS as u16,
            obstacles: file.asteroids.iter().map(|it| it.corners()).collect(),
            ahead: Edge::North,
            way: [file.deployment - edge, edge - file.deployment - 50.0].map(|y| Vector::Y * y),
            troops: dogfight::Side::BOTH.map(troops),
            arriving: Vec::new(),
        }
    }

    /// The name and the figures of a new unit.
    pub(super) fn usual(&self, role: Role) -> (&'static str, &str) {
        match role {
            Role::Traveller if self.is_horde => ("Crawler", "1 crawler"),
            Role::Traveller => ("Shuttle", "1 shuttle"),
            Role::Ward => ("Beacon", "1 beacon"),
            Role::Target => ("Turret", "1 turret"),
            Role::Reinforcement => ("Raiders", &self.troops[1]),
            Role::Relief => ("Relief", &self.troops[0]),
        }
    }

    /// So far along the way from the player's end, and so many paces to its right.
    pub(super) fn along(&self, share: f32, aside: f32) -> Vector {
        let at: Vector = self.way[0].lerp(self.way[1], share);
        let most: Vector = self.board / 2.0 - 3.0 * self.pace;
        (at + self.ahead.inward().perp() * aside * self.pace)
            .min(most)
            .max(-most)
    }

    pub fn figure(&self, id: &str) -> Option<&Figure> {
        let exact: Option<&Figure> = self.figures.iter().find(|it| it.id == id);
        exact.or_else(|| self.figures.iter().find(|it| is_same_name(&it.id, id)))
    }

    /// What a unit is made of, and what a dogfight's has after "with": upgrades, skill and damage.
    /// Words that cannot be read are one part, which names no figure.
    pub fn parts<'a>(&self, what: &'a str) -> (Vec<Part>, Vec<&'a str>) {
        let split: Option<(&str, &str)> = what.split_once(WITH).filter(|_| !self.is_horde);
        let (figures, extras): (&str, &str) = split.unwrap_or((what, ""));
        let mut roster: Roster = figures.parse().unwrap_or_else(|_| Roster::of(1, figures));
        roster.0.truncate(MOST_GROUPS_IN_UNIT);
        let extras = extras.split(',').map(str::trim).filter(|it| !it.is_empty());
        (roster.0, extras.collect())
    }

    pub fn what(parts: &[Part], extras: &[String]) -> String {
        let with: &str = if extras.is_empty() { "" } else { WITH };
        format!("{}{with}{}", Roster(parts.to_vec()), extras.join(", "))
    }

    /// Such as "4 × Scout, 1 × Scout Sergeant".
    pub fn words(&self, what: &str) -> String {
        let words = |part: Part| {
            let name: &str = self
                .figure(&part.profile)
                .map_or(&part.profile, |it| &it.name);
            format!("{} × {name}", part.count)
        };
        let (parts, extras) = self.parts(what);
        let extra =
            |id: &str| UpgradeCard::find(id, "").map_or(id.to_owned(), |it| it.name.clone());
        Vec::from_iter(
            parts
                .into_iter()
                .map(words)
                .chain(extras.into_iter().map(extra)),
        )
        .join(", ")
    }

    fn models(&self, unit: &Unit) -> impl Iterator<Item = &Figure> {
        let parts = self.parts(&unit.what).0.into_iter();
        let all = parts.filter_map(|it| {
            Some(std::iter::repeat_n(
                self.figure(&it.profile)?,
                it.count.into(),
            ))
        });
        all.flatten().take(self.most_models.into())
    }

    pub fn moves(&self, unit: &Unit) -> bool {
        !self.models(unit).any(|figure| figure.is_fixed)
    }

    pub fn heading(&self, unit: &Unit) -> f32 {
        match unit.place {
            Place::At(_) => unit.facing,
            Place::Edge(edge) => shapes::heading_of(edge.inward()).rem_euclid(360.0).round() + 0.0,
        }
    }

    /// Its first point, or one just inside its edge.
    pub fn anchor(&self, unit: &Unit) -> Vector {
        match &unit.place {
            Place::At(points) => points.first().map_or(Vector::ZERO, |&at| at.into()),
            Place::Edge(edge) => {
                // Units of one edge are shown side by side.
                let mut mates = self.arriving.iter().filter(|it| it.1 == *edge);
                let lane: usize = mates.position(|it| it.0 == unit.name).unwrap_or(0) % 5;
                let offset: f32 = abreast(lane) * edge.length(self.board) / 5.5;
                edge.point(self.board, offset, 2.0 * self.pace)
            }
        }
    }

    /// Where each of a unit's figures stands. Those without a point are gathered round the last,
    /// as on open ground: the game itself fits them to the terrain.
    pub fn stands(&self, unit: &Unit) -> Vec<(Vector, &Figure)> {
        let points: Vec<Vector> = match &unit.place {
            Place::At(points) if !points.is_empty() => points.iter().map(|&at| at.into()).collect(),
            _ => vec![self.anchor(unit)],
        };
        let widest: f32 = self.models(unit).map(Figure::radius).fold(0.0, f32::max);
        let (last, apart) = (points[points.len() - 1], 2.0 * widest + 0.25 * self.pace);
        let wing: Vector =
            shapes::toward(self.heading(unit) + 90.0) * (widest * SQRT_2 + dogfight::WING_GAP);
        let steps = rings(8)
            .enumerate()
            .map(|(index, step)| match self.is_horde {
                true => step * apart,
                false => wing * abreast(index),
            });
        let gathered = steps.map(|step| (last + step).map(shapes::tidy));
        let gathered =
            gathered.filter(|at| points.iter().all(|it| it.distance(*at) > 2.0 * widest));
        (points.iter().copied().chain(gathered))
            .zip(self.models(unit))
            .collect()
    }

    /// How far a unit reaches from its first point.
    pub(super) fn radius(&self, unit: &Unit) -> f32 {
        let (first, stands) = (self.anchor(unit), self.stands(unit).into_iter());
        (stands.map(|(at, figure)| at.distance(first) + figure.radius())).fold(0.0, f32::max)
    }

    /// The ground that a mission's markers and placed units take, as discs.
    pub(super) fn taken(&self, mission: &Mission) -> Vec<(Vector, f32)> {
        let placed = (mission.units.iter()).filter(|it| matches!(it.place, Place::At(_)));
        (placed.flat_map(|unit| self.stands(unit)))
            .map(|(at, figure)| (at, figure.radius()))
            .chain(mission.markers.iter().map(|it| (it.at.into(), self.pace)))
            .collect()
    }
}

/// 0, -1, 1, -2, 2 and so on.
fn abreast(index: usize) -> f32 {
    index.div_ceil(2) as f32 * [1.0, -1.0][index % 2]
}

/// The origin, and then points a step apart on ever wider circles.
pub(super) fn rings(count: u8) -> impl Iterator<Item = Vector> {
    let ring = |ring: u8| {
        let (radius, points): (f32, u16) = (ring.into(), (6 * u16::from(ring)).max(1));
        let heading = move |point: u16| 90.0 + 360.0 * f32::from(point) / f32::from(points);
        (0..points).map(move |point| shapes::toward(heading(point)) * radius)
    };
    (0..=count).flat_map(ring)
}

pub(super) fn is_obstacle(piece: &Piece) -> bool {
    piece.blocks_movement || piece.dangerous || matches!(piece.kind, Kind::Ruin | Kind::Plateau)
}

/// The level's own first, and then the built-in ones that they do not replace.
fn profiles(file: &horde::LevelFile) -> impl Iterator<Item = &Profile> {
    let is_kept = |it: &&Profile| {
        !file
            .profiles
            .iter()
            .any(|own| is_same_name(&own.id, &it.id))
    };
    (file.profiles.iter()).chain(Catalogue::built_in().profiles().iter().filter(is_kept))
}

pub(super) fn own(file: &LevelFile) -> Vec<(String, Team)> {
    match file {
        LevelFile::Horde(file) => {
            let name = |squad: &Squad| match (squad.name.trim(), squad.models.0.first()) {
                ("", Some(first)) => (profiles(file)
                    .find(|it| is_same_name(&it.id, &first.profile)))
                .map_or(String::new(), |it| it.name_for(first.count.into())),
                (name, _) => name.to_owned(),
            };
            file.force
                .iter()
                .map(|it| (name(it), Team::Player))
                .collect()
        }
        LevelFile::Dogfight(file) => {
            let sides = [(&file.south, Team::Player), (&file.north, Team::Enemy)].into_iter();
            let ships = sides.flat_map(|(ships, team)| ships.iter().map(move |it| (it, team)));
            let name = |ship: &ShipEntry| match PilotCard::find(&ship.pilot, "") {
                Ok(pilot) if ship.name.trim().is_empty() => pilot.name.clone(),
                _ => ship.name.trim().to_owned(),
            };
            ships.map(|(ship, team)| (name(ship), team)).collect()
        }
    }
}
