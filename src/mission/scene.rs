//! A mission and the pieces on its table, seen alike in both games.

use super::{
    Deed, Goal, Mission, News, Orders, Progress, Status, Team, Trigger, Unit, Who, is_same_name,
};
use crate::table::{Edge, Vector};

/// A model or a ship, whatever has become of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// The model's or the ship's. It means nothing for a piece that is still to come.
    pub id: u32,
    pub team: Team,
    /// That of its unit, squad or pilot.
    pub name: &'a str,
    /// Where it is, or last was.
    pub at: Vector,
    /// How far from its centre it can scan a marker, or pick one up.
    pub reach: f32,
    pub fate: Fate,
    /// A thing that never moves.
    pub is_fixed: bool,
    /// It can hold or contest a zone, and handle a marker. One that flees or rides cannot.
    pub is_able: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// A reserve that no event has called. It counts only toward what must be destroyed or arrive.
    Reserve,
    /// It is on its way: called and not yet on the board, or a wave to come.
    Coming,
    Present,
    Extracted,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerState {
    Lying(Vector),
    Carried(u32),
    Delivered,
}

/// Enemies that come in the next round.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    /// Such as "20 Termagants".
    pub what: String,
    /// Its edge, unless it is put straight on the board.
    pub edge: Option<Edge>,
    /// Where to mark it.
    pub at: Vector,
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub mission: &'a Mission,
    pub progress: &'a Progress,
    pub round: u32,
    pub pieces: Vec<Piece<'a>>,
}

impl Who {
    pub fn includes(&self, piece: &Piece) -> bool {
        match self {
            Self::Player => piece.team == Team::Player && !piece.is_fixed,
            Self::Enemy => piece.team == Team::Enemy,
            Self::Named(name) => is_same_name(name, piece.name),
        }
    }
}

impl<'a> Scene<'a> {
    /// The game may give an extracted piece as lost: the progress knows better.
    pub fn new(
        mission: &'a Mission,
        progress: &'a Progress,
        round: u32,
        mut pieces: Vec<Piece<'a>>,
    ) -> Self {
        for news in progress.news() {
            if let News::Extracted { piece: id, .. } = news {
                let left = |piece: &&mut Piece| {
                    piece.id == id && matches!(piece.fate, Fate::Present | Fate::Lost)
                };
                (pieces.iter_mut().filter(left)).for_each(|piece| piece.fate = Fate::Extracted);
            }
        }
        Self {
            mission,
            progress,
            round,
            pieces,
        }
    }

    pub fn status(&self, objective: usize) -> Status {
        self.progress.status(self.mission, objective)
    }

    /// The open objectives' indices and goals.
    pub fn open(&self) -> impl Iterator<Item = (usize, &'a Goal)> {
        let goals = self.mission.objectives.iter().map(|it| &it.goal);
        (goals.enumerate()).filter(|&(index, _)| self.status(index) == Status::Open)
    }

    pub fn present(&self, who: &Who) -> impl Iterator<Item = &Piece<'a>> + Clone {
        (self.pieces.iter()).filter(move |piece| piece.fate == Fate::Present && who.includes(piece))
    }

    pub fn piece(&self, id: u32) -> Option<&Piece<'a>> {
        let has_come = |piece: &&Piece| !matches!(piece.fate, Fate::Reserve | Fate::Coming);
        self.pieces.iter().filter(has_come).find(|it| it.id == id)
    }

    pub fn count(&self, who: &Who, fates: &[Fate]) -> u32 {
        let counts = |piece: &&Piece| fates.contains(&piece.fate) && who.includes(piece);
        self.pieces.iter().filter(counts).count() as u32
    }

    /// Those that are alive. A reserve counts only for those who ask for it by name.
    pub fn living(&self, who: &Who) -> u32 {
        let named: bool = matches!(who, Who::Named(_));
        self.count(who, &[Fate::Coming, Fate::Present, Fate::Extracted])
            + self.count(who, &[Fate::Reserve]) * u32::from(named)
    }

    pub fn inside(&self, who: &Who, zone: &str) -> impl Iterator<Item = &Piece<'a>> {
        let area = self.mission.zone(zone);
        (self.present(who)).filter(move |piece| area.is_some_and(|area| area.contains(piece.at)))
    }

    /// Who has able pieces in a zone: the player, and the enemy.
    pub fn claims(&self, zone: &str) -> [bool; 2] {
        [Who::Player, Who::Enemy].map(|who| self.inside(&who, zone).any(|piece| piece.is_able))
    }

    pub fn marker(&self, index: usize) -> MarkerState {
        let moved = self.progress.news().rev().find_map(|news| match news {
            News::Taken { marker, by } if marker == index => Some(MarkerState::Carried(by)),
            News::Fell { marker, at } if marker == index => Some(MarkerState::Lying(at)),
            News::Delivered { marker, .. } if marker == index => Some(MarkerState::Delivered),
            _ => None,
        });
        moved.unwrap_or(MarkerState::Lying(self.mission.markers[index].at.into()))
    }

    pub fn is_scanned(&self, index: usize) -> bool {
        (self.progress.news())
            .any(|it| matches!(it, News::Scanned { marker, .. } if marker == index))
    }

    /// How far an objective has come, and how far it must.
    pub fn tally(&self, objective: usize) -> (u32, u32) {
        let or_all = |count: u32, all: u32| if count == 0 { all.max(1) } else { count };
        let told = |is_it: &dyn Fn(News) -> bool| {
            self.progress.news().filter(|&it| is_it(it)).count() as u32
        };
        let of_markers = |name: &str, count: u32, is_done: &dyn Fn(usize) -> bool| {
            let named = || self.mission.markers_named(name);
            let done = named().filter(|&marker| is_done(marker)).count() as u32;
            (done, or_all(count, named().count() as u32))
        };
        let lost = |who: &Who| self.count(who, &[Fate::Lost]);
        match &self.mission.objectives[objective].goal {
            Goal::Survive { rounds } | Goal::Hold { rounds, .. } => {
                (told(&|news| news == News::Counted(objective)), *rounds)
            }
            Goal::Protect { who, count } => (
                self.living(who),
                or_all(*count, self.living(who) + lost(who)),
            ),
            Goal::Destroy { who, count } => {
                (lost(who), or_all(*count, self.living(who) + lost(who)))
            }
            Goal::Reach { who, zone, count } => {
                let left: u32 = self.living(who) - self.count(who, &[Fate::Extracted]);
                (self.inside(who, zone).count() as u32, or_all(*count, left))
            }
            Goal::Extract { who, count, .. } => {
                let is_own =
                    |news| matches!(news, News::Extracted { objective: it, .. } if it == objective);
                let left: u32 = self.living(who) - self.count(who, &[Fate::Extracted]);
                (told(&is_own), or_all(*count, told(&is_own) + left))
            }
            Goal::Escort { unit, zone } => {
                let who = Who::Named(unit.clone());
                (self.inside(&who, zone).take(1).count() as u32, 1)
            }
            Goal::Fetch { marker, count, .. } => of_markers(marker, *count, &|marker| {
                self.marker(marker) == MarkerState::Delivered
            }),
            Goal::Scan { marker, count } => {
                of_markers(marker, *count, &|marker| self.is_scanned(marker))
            }
        }
    }

    /// The latest orders that an event gave a piece, or else its unit's own.
    pub fn orders(&self, piece: &Piece) -> &'a Orders {
        let given = (self.progress.deeds(self.mission).rev()).find_map(|deed| match deed {
            Deed::Order { who, orders } if who.includes(piece) => Some(orders),
            _ => None,
        });
        let is_own = |unit: &&Unit| unit.side == piece.team && is_same_name(&unit.name, piece.name);
        let own = self.mission.units.iter().find(is_own);
        given
            .or(own.map(|unit| &unit.orders))
            .unwrap_or(&Orders::Free)
    }

    /// The enemy units that the next round's events bring, if the mission shows them early.
    pub fn foreseen(&self) -> impl Iterator<Item = &'a Unit> {
        let mission: &Mission = self.mission;
        let is_next = |&event: &usize| {
            mission.forewarned && mission.events[event].when == Trigger::Round(self.round + 1)
        };
        (0..mission.events.len())
            .filter(is_next)
            .flat_map(|event| self.progress.newly_called(mission, News::Happened(event)))
            .map(|unit| &mission.units[unit])
            .filter(|unit| unit.side == Team::Enemy)
            .collect::<Vec<&Unit>>()
            .into_iter()
    }
}
