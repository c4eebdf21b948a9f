//! A mission's units as ships: what they are, where they start, and what is wrong with them.

use super::level::ShipEntry;
use super::{LevelFile, Ship, ShipId, Side};
use crate::dogfight::cards::squad::{MAX_SHIPS, MAX_UPGRADES};
use crate::dogfight::cards::{Loadout, PilotCard, Squad, UpgradeCard};
use crate::dogfight::geometry::{Asteroid, Base, Pose, RANGE_BAND, UNIT};
use crate::mission::{Cast, Group, Mission, Place, Team, Unit};
use crate::table::{Area, Problem, Vector};

/// In all of a mission's units together.
pub const MOST_RECRUITS: usize = 30;
/// In a battle: both squads, a carried ship for each, and the mission's.
pub const MOST_SHIPS: usize = 2 * (MAX_SHIPS + 1) + MOST_RECRUITS;
/// How near to a ship's centre a marker must lie, to be scanned or picked up.
pub const MARKER_REACH: f32 = RANGE_BAND;
pub const MOST_SKILL: u8 = 12;
const LONGEST_NAME: usize = 40;
/// Between the bases of ships that form up abreast.
pub const WING_GAP: f32 = 30.0;
/// A ship that has no room looks this many places to each side, and as many ahead and behind.
const SEARCH: i8 = 16;

/// One ship or thing of a mission's unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Recruit {
    /// The index of its unit.
    pub unit: usize,
    pub side: Side,
    pub loadout: Loadout,
    /// Its name, skill and damage.
    pub entry: ShipEntry,
    /// Where it starts, or where it would like to arrive.
    pub base: Base,
    pub is_reserve: bool,
}

impl From<Team> for Side {
    fn from(team: Team) -> Self {
        Self::BOTH[team as usize]
    }
}

impl Side {
    pub fn team(self) -> Team {
        [Team::Player, Team::Enemy][self as usize]
    }
}

impl ShipEntry {
    /// Gives a new ship its pilot's own name, skill, damage and earned upgrades.
    pub(super) fn mark(&self, ship: &mut Ship) {
        ship.own_name = Some(self.name.trim())
            .filter(|name| !name.is_empty())
            .map(Into::into);
        ship.own_skill = (self.skill > 0).then(|| ship.pilot.skill.saturating_add(self.skill));
        ship.facedown = self.damage;
        let earned = self
            .earned
            .iter()
            .filter_map(|id| UpgradeCard::find(id, "").ok());
        for card in earned {
            if !ship.upgrades().contains(&card) {
                ship.restore(card);
                ship.shields = ship.full_shields();
            }
        }
    }

    fn flaw(&self, loadout: &Loadout) -> Option<String> {
        let hull: u8 = Ship::new(ShipId(0), Side::South, loadout, (0.0, 0.0, 0.0).into()).hull();
        if self.name.chars().count() > LONGEST_NAME {
            Some(format!("a name has at most {LONGEST_NAME} letters"))
        } else if self.skill > MOST_SKILL.saturating_sub(loadout.pilot.skill) {
            Some(format!(
                "{} more skill takes {} past {MOST_SKILL}",
                self.skill, loadout.pilot.name
            ))
        } else if self.earned.len() + loadout.upgrades.len() > MAX_UPGRADES {
            Some(format!("a ship has at most {MAX_UPGRADES} upgrades"))
        } else if let Some(unknown) = self
            .earned
            .iter()
            .find_map(|id| UpgradeCard::find(id, "").err())
        {
            Some(unknown.cause)
        } else if self.damage >= hull {
            Some(format!(
                "{} damage destroys a ship of hull {hull}",
                self.damage
            ))
        } else {
            None
        }
    }
}

/// Reads such as "2 academypilot" or "lukeskywalker with r2d2, skill 1, damage 1".
fn read(unit: &Unit, field: &str) -> Result<(usize, Loadout, ShipEntry), Problem> {
    let what: &str = unit.what.trim();
    let (ships, extras): (&str, &str) = what.split_once(" with ").unwrap_or((what, ""));
    let counted = |(count, pilot): (&str, _)| Some((count.parse().ok()?, pilot));
    let (count, pilot): (usize, &str) = ships
        .split_once(' ')
        .and_then(counted)
        .unwrap_or((1, ships));
    let mut loadout = Loadout::new(PilotCard::find(pilot, field)?);
    let mut entry = ShipEntry {
        name: unit.name.clone(),
        ..ShipEntry::default()
    };
    for extra in extras.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        match extra
            .split_once(' ')
            .map(|(word, number)| (word, number.trim().parse()))
        {
            Some(("skill", Ok(skill))) => entry.skill = skill,
            Some(("damage", Ok(damage))) => entry.damage = damage,
            _ if loadout.upgrades.len() == MAX_UPGRADES => {
                return Err(Problem::error(
                    field,
                    format!("a ship has at most {MAX_UPGRADES} upgrades"),
                ));
            }
            _ => loadout.upgrades.push(UpgradeCard::find(extra, field)?),
        }
    }
    let flaw: Option<String> = if !(1..=MOST_RECRUITS).contains(&count) {
        Some(format!(
            "a unit has 1 to {MOST_RECRUITS} ships, not {count}"
        ))
    } else {
        loadout.flaws().next().or_else(|| entry.flaw(&loadout))
    };
    flaw.map_or(Ok((count, loadout, entry)), |cause| {
        Err(Problem::error(field, cause))
    })
}

/// The place that is wanted, or else the nearest free one: abreast of it, if that can be.
pub fn free_place(wanted: Base, board: Vector, rocks: &[Asteroid], ships: &[Base]) -> Option<Base> {
    let is_free = |base: &Base| {
        base.is_on(board)
            && !ships.iter().any(|other| other.overlaps(base))
            && !rocks.iter().any(|rock| rock.is_under(base))
    };
    let row =
        |ahead: i8| (-SEARCH..=SEARCH).map(move |right| Vector::new(right.into(), ahead.into()));
    let mut steps: Vec<Vector> = (-SEARCH..=SEARCH).flat_map(row).collect();
    steps.sort_by_key(|step| (step.x.abs() + 3.0 * step.y.abs()) as u8);
    let gap: f32 = wanted.size.width() + WING_GAP;
    let place = |step: Vector| wanted.placed(wanted.pose.advanced(step * gap, 0.0));
    steps.into_iter().map(place).find(is_free)
}

/// The furthest that a ship could go in a round, with a boost or a second maneuver.
fn speed(pilot: PilotCard) -> f32 {
    let fastest: Option<u8> = pilot.ship.dial.maneuvers().map(|(it, _)| it.speed).max();
    let moves: f32 = if pilot.ship.is_thing() { 1.0 } else { 2.0 };
    fastest.map_or(0.0, |speed| {
        moves * (f32::from(speed + 1) * UNIT + pilot.ship.size.width())
    })
}

impl LevelFile {
    pub(super) fn entry_problems(&self, side: Side, squad: &Squad) -> Vec<Problem> {
        let ships = self.ships(side).iter().zip(&squad.ships).enumerate();
        let problem = |(index, (entry, loadout)): (usize, (&ShipEntry, &Loadout))| {
            Some(Problem::error(
                format!("{}[{index}]", side.id()),
                entry.flaw(loadout)?,
            ))
        };
        ships.filter_map(problem).collect()
    }

    pub(super) fn first_unit_pilot(&self, side: Side) -> Option<PilotCard> {
        let units = self.mission.iter().flat_map(|mission| &mission.units);
        (units.filter(|unit| unit.side == side.team()))
            .filter_map(|unit| Some(read(unit, "").ok()?.1.pilot))
            .find(|pilot| !pilot.ship.is_thing())
    }

    /// The ships of the mission's units, each at the place that it asks for.
    fn listed_recruits(&self, mission: &Mission) -> Result<Vec<(Recruit, bool)>, Vec<Problem>> {
        let (mut recruits, mut problems): (Vec<(Recruit, bool)>, Vec<Problem>) = Default::default();
        for (index, unit) in mission.units.iter().enumerate() {
            let read = read(unit, &format!("mission.units[{index}].what"));
            let Ok((count, loadout, entry)) = read.map_err(|problem| problems.push(problem)) else {
                continue;
            };
            let size = loadout.pilot.ship.size;
            recruits.extend((0..count).map(|number| {
                let (pose, is_exact): (Pose, bool) = match &unit.place {
                    Place::At(points) => {
                        let at = points
                            .get(number)
                            .or(points.last())
                            .copied()
                            .unwrap_or_default();
                        (Pose::new(at.into(), unit.facing), number < points.len())
                    }
                    Place::Edge(edge) => {
                        let at: Vector = edge.point(self.board.into(), 0.0, size.half() + 1.0);
                        (Pose::new(at, 180.0 + 90.0 * f32::from(*edge as u8)), false)
                    }
                };
                let recruit = Recruit {
                    unit: index,
                    side: unit.side.into(),
                    loadout: loadout.clone(),
                    entry: entry.clone(),
                    base: Base { pose, size },
                    is_reserve: mission.is_reserve(unit),
                };
                (recruit, is_exact)
            }));
        }
        if recruits.len() > MOST_RECRUITS {
            let cause = format!(
                "{} ships are more than the limit of {MOST_RECRUITS}",
                recruits.len()
            );
            problems.push(Problem::error("mission.units", cause));
        }
        if problems.is_empty() {
            Ok(recruits)
        } else {
            Err(problems)
        }
    }

    /// The same, once those that have no point of their own have formed up round the others.
    pub fn recruits(&self) -> Result<Vec<Recruit>, Vec<Problem>> {
        let Some(mission) = &self.mission else {
            return Ok(Vec::new());
        };
        let (board, rocks): (Vector, Vec<Asteroid>) = (self.board.into(), self.rocks());
        let mut recruits: Vec<(Recruit, bool)> = self.listed_recruits(mission)?;
        let mut order: Vec<&mut (Recruit, bool)> = recruits.iter_mut().collect();
        order.sort_by_key(|(_, is_exact)| !is_exact);
        let (mut taken, mut problems): (Vec<Base>, Vec<Problem>) = Default::default();
        for (recruit, is_exact) in order {
            let wanted: Base = recruit.base;
            let others: &[Base] = if recruit.is_reserve { &[] } else { &taken };
            let cause: &str = match free_place(wanted, board, &rocks, others) {
                _ if !wanted.pose.is_finite() => "its place or its facing is not a number",
                Some(base) if !*is_exact || base == wanted => {
                    recruit.base = base;
                    taken.extend((!recruit.is_reserve).then_some(base));
                    continue;
                }
                _ if !wanted.is_on(board) => "its base is not wholly on the board",
                _ if !*is_exact => "there is no room for all of its ships",
                _ if rocks.iter().any(|rock| rock.is_under(&wanted)) => {
                    "its base lies on an obstacle"
                }
                _ => "its base overlaps another ship's",
            };
            let mut problem =
                Problem::error(format!("mission.units[{}].place", recruit.unit), cause);
            problem.at = Some(wanted.at()).filter(|at| at.is_finite());
            problems.extend((!problems.contains(&problem)).then_some(problem));
        }
        match problems.is_empty() {
            true => Ok(recruits.into_iter().map(|(recruit, _)| recruit).collect()),
            false => Err(problems),
        }
    }

    /// For a level that is sound in all else.
    pub(super) fn mission_problems(&self) -> Vec<Problem> {
        let Some(mission) = &self.mission else {
            return Vec::new();
        };
        let mut problems: Vec<Problem> = mission.excesses();
        if !problems.is_empty() {
            return problems;
        }
        if !mission.waves.is_empty() {
            let cause: &str = "only a horde comes in waves; bring ships on with an event";
            problems.push(Problem::error("mission.waves", cause));
        }
        for (index, _) in mission
            .units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.floor > 0)
        {
            problems.push(Problem::error(
                format!("mission.units[{index}].floor"),
                "a dogfight has no floors",
            ));
        }
        match self.recruits() {
            Ok(recruits) => {
                let flies = |it: &Recruit| {
                    it.side == Side::South && !it.is_reserve && !it.loadout.pilot.ship.is_fixed()
                };
                if self.south.is_empty() && !recruits.iter().any(flies) {
                    problems.push(Problem::error(
                        Side::South.id(),
                        "the player needs a ship to start with",
                    ));
                }
                problems.extend(mission.problems(&self.cast(&recruits)));
            }
            Err(found) => problems.extend(found),
        }
        problems
    }

    fn cast(&self, recruits: &[Recruit]) -> Cast {
        let group = |side: Side, pilot: PilotCard, name: &str, start: Area| Group {
            name: if name.trim().is_empty() {
                &pilot.name
            } else {
                name
            }
            .into(),
            team: side.team(),
            count: 1,
            speed: speed(pilot),
            start,
        };
        let mut groups: Vec<Group> = Vec::new();
        for side in Side::BOTH {
            let y: f32 = side.edge_sign() * (self.board.1 - self.deployment) / 2.0;
            let zone = Area::Rectangle {
                at: (0.0, y),
                size: (self.board.0, self.deployment),
            };
            groups.extend(self.ships(side).iter().filter_map(|entry| {
                Some(group(
                    side,
                    PilotCard::find(&entry.pilot, "").ok()?,
                    &entry.name,
                    zone,
                ))
            }));
        }
        groups.extend(recruits.iter().map(|it| {
            let start = Area::Circle {
                at: it.base.at().into(),
                radius: it.base.size.half(),
            };
            group(it.side, it.loadout.pilot, &it.entry.name, start)
        }));
        Cast {
            board: self.board.into(),
            groups,
            has_waves: false,
            reach: MARKER_REACH,
        }
    }
}
