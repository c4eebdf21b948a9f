//! What a rival has noted of its opponent: which dials they revealed, and in what straits.

use serde::{Deserialize, Serialize};

use super::{Battle, Ship};
use crate::dogfight::cards::Difficulty;
use crate::dogfight::geometry::{Hand, Maneuver, Pose};

/// Between centres. Ships that are further apart are not yet fighting.
const NEAR: f32 = 450.0;
/// The cosine of the widest angle at which a ship counts as pointing at another.
const POINTING: f32 = 0.5;
/// A reply is a habit once it has been seen this often, and in more than half of its chances.
const LEAST_SIGHTINGS: u32 = 3;

/// How a ship stands as its dial is set. The first that fits counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Stressed,
    Far,
    Chased,
    Passed,
    HeadOn,
    Chasing,
}

impl Cue {
    pub const ALL: [Self; 6] = [
        Self::Chased,
        Self::Passed,
        Self::Stressed,
        Self::HeadOn,
        Self::Chasing,
        Self::Far,
    ];

    /// It goes by the nearest enemy, and by where the ships stood before any of them moved.
    pub fn of(battle: &Battle, ship: &Ship) -> Self {
        let start = |ship: &Ship| ship.round.started_at.unwrap_or(ship.pose);
        let own: Pose = start(ship);
        let distance = |pose: &Pose| pose.at().distance(own.at());
        let enemies = battle.enemies_of(ship).map(start);
        let nearest: Option<Pose> = enemies.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        Self::between(own, ship.stress, nearest)
    }

    pub fn between(own: Pose, stress: u8, enemy: Option<Pose>) -> Self {
        let near: Option<Pose> = enemy.filter(|enemy| enemy.at().distance(own.at()) < NEAR);
        let stances: Option<(bool, bool)> = near.map(|enemy| {
            let is_ahead: bool = own.facing(enemy.at()) > 0.0;
            (is_ahead, enemy.facing(own.at()) > POINTING)
        });
        match stances {
            _ if stress > 0 => Self::Stressed,
            None => Self::Far,
            Some((false, true)) => Self::Chased,
            Some((false, false)) => Self::Passed,
            Some((true, true)) => Self::HeadOn,
            Some((true, false)) => Self::Chasing,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Stressed => "when stressed",
            Self::Far => "on the approach",
            Self::Chased => "when chased",
            Self::Passed => "after a pass",
            Self::HeadOn => "when head-on",
            Self::Chasing => "when chasing",
        }
    }
}

/// A kind of maneuver, broad enough to carry over from one ship's dial to another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Left,
    Right,
    Slow,
    Fast,
    TurnRound,
    KeepStress,
}

impl Reply {
    pub const ALL: [Self; 6] = [
        Self::Left,
        Self::Right,
        Self::Slow,
        Self::Fast,
        Self::TurnRound,
        Self::KeepStress,
    ];

    pub fn of(cue: Cue, dial: Maneuver, colour: Option<Difficulty>) -> Self {
        match dial.bearing.hand() {
            _ if cue == Cue::Stressed && colour != Some(Difficulty::Green) => Self::KeepStress,
            _ if dial.bearing.turns_round() => Self::TurnRound,
            Some(Hand::Left) => Self::Left,
            Some(Hand::Right) => Self::Right,
            None if dial.speed <= 2 => Self::Slow,
            None => Self::Fast,
        }
    }

    /// What follows "you".
    pub fn text(self, cue: Cue) -> &'static str {
        match (self, cue == Cue::Stressed) {
            (Self::Left, false) => "break left",
            (Self::Right, false) => "break right",
            (Self::Slow, false) => "go slow and straight",
            (Self::Fast, false) => "go fast and straight",
            (Self::Left, true) => "clear it to the left",
            (Self::Right, true) => "clear it to the right",
            (Self::Slow, true) => "clear it with a slow straight",
            (Self::Fast, true) => "clear it with a fast straight",
            (Self::TurnRound, _) => "K-turn",
            (Self::KeepStress, _) => "keep the stress",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub cue: Cue,
    pub reply: Reply,
    pub dial: Maneuver,
    pub times: u32,
}

/// The commonest reply to a cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaning {
    pub cue: Cue,
    pub reply: Reply,
    pub times: u32,
    pub out_of: u32,
}

impl Leaning {
    pub fn is_habit(&self) -> bool {
        self.times >= LEAST_SIGHTINGS && self.times > self.out_of / 2
    }

    /// Its share, marked down while there is little to go on.
    pub fn firmness(&self) -> f32 {
        self.times as f32 / (self.out_of as f32 + 2.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dossier {
    pub games: u32,
    pub sightings: Vec<Sighting>,
}

impl Dossier {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn note(&mut self, new: Sighting) {
        let kind = |seen: &Sighting| (seen.cue, seen.reply, seen.dial);
        let mut known = self.sightings.iter_mut();
        match known.find(|seen| kind(seen) == kind(&new)) {
            Some(seen) => seen.times = seen.times.saturating_add(new.times),
            None => self.sightings.push(new),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.games = self.games.saturating_add(other.games);
        other.sightings.iter().for_each(|seen| self.note(*seen));
    }

    /// How often it has seen something that `fits` on this cue.
    pub fn times(&self, cue: Cue, fits: impl Fn(&Sighting) -> bool) -> u32 {
        let found = (self.sightings.iter()).filter(|seen| seen.cue == cue && fits(seen));
        found.fold(0, |sum, seen| sum.saturating_add(seen.times))
    }

    pub fn leaning(&self, cue: Cue) -> Option<Leaning> {
        let out_of: u32 = self.times(cue, |_| true);
        let all = Reply::ALL.into_iter().map(|reply| Leaning {
            cue,
            reply,
            times: self.times(cue, |seen| seen.reply == reply),
            out_of,
        });
        all.max_by_key(|leaning| leaning.times)
            .filter(|_| out_of > 0)
    }

    /// The firmest first.
    pub fn habits(&self) -> Vec<Leaning> {
        let leanings = Cue::ALL.into_iter().filter_map(|cue| self.leaning(cue));
        let mut habits: Vec<Leaning> = leanings.filter(Leaning::is_habit).collect();
        habits.sort_by(|a, b| b.firmness().total_cmp(&a.firmness()));
        habits
    }
}
