//! A level of either game as the editor holds it. An asteroid is held as a piece of terrain, so
//! that one set of tools serves both games.

use std::ops::RangeInclusive;

use crate::app::board::Scenery;
use crate::dogfight::level::{AsteroidEntry, BOARD_SIDES, MAX_ASTEROIDS, MAX_CORNERS};
use crate::files::LevelFile;
use crate::horde;
use crate::horde::terrain::{Kind, Piece, Shape, limits};
use crate::mission::{MOST_ENTRIES, Mission, Place, Unit};
use crate::table::shapes::{self, tidy};
use crate::table::{Problem, Vector};

/// How many of the largest boards away a corner may be, and still be shown and mended.
const FURTHEST: f32 = 4.0;
/// Of one of a mission's units.
const MOST_POINTS: usize = 400;

/// The lengths and limits of one game.
pub struct Limits {
    pub unit: &'static str,
    pub snap: f32,
    /// The thinnest that a piece can be made.
    pub least: f32,
    pub board: RangeInclusive<f32>,
    pub most_pieces: usize,
    pub most_corners: usize,
    pub measure: fn(f32) -> String,
}

static INCHES: Limits = Limits {
    unit: "\"",
    snap: 0.5,
    least: 0.1,
    board: limits::BOARD_SIDE,
    most_pieces: limits::MOST_PIECES,
    most_corners: limits::MOST_CORNERS,
    measure: |inches| format!("{inches:.1}\""),
};

static MILLIMETRES: Limits = Limits {
    unit: " mm",
    snap: 5.0,
    least: 10.0,
    board: BOARD_SIDES,
    most_pieces: MAX_ASTEROIDS,
    most_corners: MAX_CORNERS,
    measure: |millimetres| format!("{millimetres:.0} mm"),
};

#[derive(Clone, Debug, PartialEq)]
pub struct LevelDesign {
    /// All of the level but its terrain or asteroids.
    pub mission: LevelFile,
    pub pieces: Vec<Piece>,
}

impl LevelDesign {
    /// A level with faults opens so that they can be mended, unless it cannot even be drawn.
    pub fn new(file: LevelFile) -> Result<Self, String> {
        let design = Self::split(file.clone());
        if design.can_be_shown() {
            return Ok(design);
        }
        let problems = file.problems().into_iter().take(8);
        let lines: Vec<String> = problems.map(|problem| problem.to_string()).collect();
        Err(lines.join("\n"))
    }

    pub fn blank_horde() -> Self {
        Self::split(LevelFile::Horde(horde::LevelFile::bare_table().into()))
    }

    pub fn blank_dogfight() -> Self {
        Self::split(LevelFile::Dogfight(Box::default()))
    }

    fn split(mut mission: LevelFile) -> Self {
        let pieces = match &mut mission {
            LevelFile::Horde(file) => std::mem::take(&mut file.terrain),
            LevelFile::Dogfight(file) => {
                let piece = |rock: AsteroidEntry| Piece {
                    name: rock.name.clone(),
                    group: rock.group.clone(),
                    locked: rock.locked,
                    ..polygon(
                        if rock.debris { DEBRIS } else { Kind::Rock },
                        &rock.corners(),
                    )
                };
                file.asteroids.drain(..).map(piece).collect()
            }
        };
        Self { mission, pieces }
    }

    pub fn can_be_shown(&self) -> bool {
        let limits = self.limits();
        let near = |point: Vector| point.length() < FURTHEST * limits.board.end();
        let piece_shows = |piece: &Piece| {
            let outline = piece.outline();
            (1..=limits.most_corners).contains(&outline.len()) && outline.into_iter().all(near)
        };
        let zone_shows = match &self.mission {
            LevelFile::Horde(file) => {
                near(file.deployment.centre()) && near(file.deployment.half())
            }
            LevelFile::Dogfight(file) => near(Vector::splat(file.deployment)),
        };
        let mission_shows = |mission: &Mission| {
            let unit_shows = |unit: &Unit| match &unit.place {
                Place::At(points) => {
                    points.len() <= MOST_POINTS && points.iter().all(|&at| near(at.into()))
                }
                Place::Edge(_) => true,
            };
            let is_vast = |excess: &Problem| match &*excess.field {
                "mission.rounds" | "mission.briefing" => false,
                "mission.offers" => mission.offers.len() > MOST_ENTRIES,
                _ => true,
            };
            !mission.excesses().iter().any(is_vast)
                && (mission.zones.iter()).all(|it| near(it.shape.centre()) && near(it.shape.half()))
                && mission.markers.iter().all(|it| near(it.at.into()))
                && (mission.units.iter()).all(|it| it.facing.is_finite() && unit_shows(it))
        };
        // NaN equals nothing, so a design that held one would always seem to have changed.
        *self == self.clone()
            && zone_shows
            && self.mission.mission().is_none_or(mission_shows)
            && self
                .board()
                .to_array()
                .iter()
                .all(|side| limits.board.contains(side))
            && self.pieces.len() <= limits.most_pieces
            && self.pieces.iter().all(piece_shows)
    }

    pub fn file(&self) -> LevelFile {
        let mut whole = self.mission.clone();
        match &mut whole {
            LevelFile::Horde(file) => file.terrain.clone_from(&self.pieces),
            LevelFile::Dogfight(file) => {
                file.asteroids = self.pieces.iter().map(asteroid).collect()
            }
        }
        whole
    }

    pub fn horde(&self) -> Option<&horde::LevelFile> {
        match &self.mission {
            LevelFile::Horde(file) => Some(file),
            LevelFile::Dogfight(_) => None,
        }
    }

    pub fn is_horde(&self) -> bool {
        self.horde().is_some()
    }

    pub fn limits(&self) -> &'static Limits {
        if self.is_horde() {
            &INCHES
        } else {
            &MILLIMETRES
        }
    }

    pub fn board(&self) -> Vector {
        match &self.mission {
            LevelFile::Horde(file) => file.board.into(),
            LevelFile::Dogfight(file) => file.board.into(),
        }
    }

    /// Why `count` more pieces cannot be added, if they cannot.
    pub fn refuses_more(&self, count: usize) -> Option<String> {
        let most = self.limits().most_pieces;
        (self.pieces.len() + count > most).then(|| format!("A level holds {most} pieces at most."))
    }

    /// The pieces that can be painted and played on. The rest are only outlined.
    pub fn sound_pieces(&self) -> Vec<Piece> {
        let is_sound = |piece: &&Piece| !self.is_horde() || piece.problems().next().is_none();
        self.pieces.iter().filter(is_sound).cloned().collect()
    }

    pub fn scenery(&self) -> Scenery {
        match self.horde() {
            Some(file) => Scenery::horde(self.board(), file.mat.as_ref(), &self.sound_pieces()),
            None => Scenery::dogfight(
                self.board(),
                self.pieces
                    .iter()
                    .map(|piece| (piece.outline(), piece.kind == DEBRIS)),
            ),
        }
    }

    /// What a piece without a name is called.
    pub fn kind_of(&self, piece: &Piece) -> &'static str {
        if self.is_horde() {
            piece.kind.title()
        } else if piece.kind == DEBRIS {
            "Debris"
        } else {
            "Asteroid"
        }
    }

    /// A piece's name and its number.
    pub fn label_of(&self, index: usize) -> String {
        let piece = &self.pieces[index];
        let name = Some(piece.name.trim()).filter(|name| !name.is_empty());
        format!("{} {}", name.unwrap_or(self.kind_of(piece)), index + 1)
    }

    pub fn is_any_locked(&self, chosen: &[usize]) -> bool {
        chosen.iter().any(|&index| self.pieces[index].locked)
    }

    /// Where the rim's rules, the grid and the fields all count from: the middle of a horde's
    /// board, and the south-west corner of a dogfight's.
    pub fn origin(&self) -> Vector {
        match self.is_horde() {
            true => Vector::ZERO,
            false => -self.board() / 2.0,
        }
    }

    /// Replaces the layout with a generated one.
    #[cfg(test)]
    pub fn surprise(&mut self, seed: u64) {
        use crate::files::themes::Theme;
        let theme = match self.is_horde() {
            true => Theme::Horde(horde::generator::Theme::Mission),
            false => Theme::Asteroids,
        };
        *self = Self::split(theme.generate(&self.file(), seed).unwrap());
    }
}

/// The kind of piece that stands for a debris cloud.
pub const DEBRIS: Kind = Kind::Rubble;

/// A piece with these corners on the board.
pub fn polygon(kind: Kind, outline: &[Vector]) -> Piece {
    let (min, max) = shapes::bounds(outline.iter().copied());
    let centre = min.midpoint(max).map(tidy);
    let corners = outline
        .iter()
        .map(|&corner| (corner - centre).map(tidy).into());
    Piece::new(kind, centre, Shape::Polygon(corners.collect()))
}

fn asteroid(piece: &Piece) -> AsteroidEntry {
    let corners = piece.outline().into_iter();
    let outline = corners.map(|corner| corner.map(tidy).into()).collect();
    AsteroidEntry {
        name: piece.name.clone(),
        group: piece.group.clone(),
        locked: piece.locked,
        debris: piece.kind == DEBRIS,
        outline,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::drafting::{Idea, Stock};
    use crate::files::levels::built_in;

    #[test]
    fn every_shipped_level_comes_out_as_it_went_in() {
        for level in built_in() {
            assert_eq!(
                LevelDesign::new(level.to_file()).unwrap().file(),
                level.to_file()
            );
        }
    }

    #[test]
    fn a_level_opens_with_faults_unless_it_cannot_be_drawn() {
        let opened = |change: fn(&mut Piece)| {
            let mut file = horde::LevelFile::last_stand();
            change(&mut file.terrain[1]);
            LevelDesign::new(LevelFile::Horde(file.into()))
        };
        assert_eq!(
            opened(|wall| wall.height = -1.0)
                .unwrap()
                .sound_pieces()
                .len(),
            4
        );
        assert!(
            opened(|wall| wall.height = f32::NAN)
                .unwrap_err()
                .starts_with("terrain[1].height")
        );
        assert!(
            opened(|wall| wall.at.0 = 1e9)
                .unwrap_err()
                .starts_with("terrain[1].at")
        );
    }

    #[test]
    fn a_mission_that_cannot_be_drawn_is_refused_with_its_field() {
        for number in [f32::NAN, f32::INFINITY, 1e30] {
            for mut file in [
                LevelDesign::blank_horde().file(),
                LevelDesign::blank_dogfight().file(),
            ] {
                let mut mission = Idea::Scan.start(&Stock::of(&file));
                mission.markers[1].at.0 = number;
                *file.mission_mut() = Some(mission);
                let refusal = LevelDesign::new(file).unwrap_err();
                assert!(refusal.starts_with("mission.markers[1].at"), "{refusal}");
            }
        }
    }

    #[test]
    fn a_surprise_is_sound_in_both_games() {
        for mut design in [LevelDesign::blank_horde(), LevelDesign::blank_dogfight()] {
            design.surprise(5);
            assert!(design.pieces.len() >= 5);
            assert_eq!(design.file().problems(), []);
        }
    }
}
