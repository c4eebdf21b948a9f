//! The game as a mission sees it.

use super::boons::{BARRAGE_RADIUS, barricade_at};
use crate::horde::army::{ProfileId, Rule};
use crate::horde::ids::Side;
use crate::horde::level::Level;
use crate::horde::level::survey::MARKER_REACH;
use crate::horde::rules::arrivals::{self, waves};
use crate::horde::rules::{reanimation, turn};
use crate::horde::state::{Battle, Command, Event, Game, Model, Phase, Reserve, Unit, Waiting};
use crate::horde::terrain::{self, Kind, Shape};
use crate::mission::{
    self, Activity, Arrival, Boon, Fate, Mission, News, OnMission, Pick, Piece, Place, Scene, Team,
};
use crate::table::Vector;

impl Battle {
    /// How the mission stands, if there is one. Mines are no pieces of it.
    pub fn scene(&self) -> Option<Scene<'_>> {
        let mission: &Mission = self.level.mission()?;
        let models = self.models.iter().filter(|it| !self[it.profile].is_mine());
        let mut pieces: Vec<Piece> = models.map(|model| self.piece(model)).collect();
        for (index, unit) in mission.units.iter().enumerate() {
            let is_expected: bool = self.expected.contains(&index);
            let fate: Fate = match is_expected {
                false if self.progress.is_called(mission, unit) => continue,
                // Help that finds no room cannot save a force that is gone.
                true if unit.side == Team::Enemy || !turn::is_wiped_out(self) => Fate::Coming,
                _ => Fate::Reserve,
            };
            pieces.extend(self.level.cast[index].models.iter().map(|&profile| Piece {
                at: self.level.point_of(unit),
                is_fixed: self[profile].has(Rule::Fixed),
                ..awaited(unit.side, &unit.name, fate)
            }));
        }
        let mut later = self.reserves.called + 1..=mission.rounds;
        if !self.reserves.waiting.is_empty()
            || !self.reserves.due.is_empty()
            || later.any(|round| self.level.worth_of(round) > 0)
        {
            pieces.push(awaited(Team::Enemy, "", Fate::Coming));
        }
        Some(Scene::new(mission, &self.progress, self.round, pieces))
    }

    pub fn piece(&self, model: &Model) -> Piece<'_> {
        let unit: &Unit = &self[model.unit];
        let muster = model.muster.and_then(|number| self.level.muster(number));
        let may_rise = || reanimation::may_rise(self, unit.side).any(|it| it == model.id);
        Piece {
            id: model.id.0,
            team: [Team::Player, Team::Enemy][unit.side as usize],
            name: muster.map_or(&self[model.home].name, |muster| &muster.name),
            at: model.spot.at,
            // Markers lie on the ground.
            reach: if model.spot.floor == 0 {
                model.radius + MARKER_REACH
            } else {
                -1.0
            },
            fate: if model.is_alive() || may_rise() {
                Fate::Present
            } else {
                Fate::Lost
            },
            is_fixed: self[model.profile].has(Rule::Fixed),
            is_able: model.is_alive()
                && !unit.falling_back
                && !unit.swooping
                && unit.aboard.is_none(),
        }
    }
}

fn awaited(team: Team, name: &str, fate: Fate) -> Piece<'_> {
    Piece {
        id: u32::MAX,
        team,
        name,
        at: Vector::ZERO,
        reach: 0.0,
        fate,
        is_fixed: false,
        is_able: false,
    }
}

/// Such as "5 Warriors and 1 Tyranid Prime".
pub fn listed(level: &Level, models: &[ProfileId]) -> String {
    let groups = models.chunk_by(|a, b| a == b).map(|alike| {
        format!(
            "{} {}",
            alike.len(),
            level.catalogue[alike[0]].name_for(alike.len())
        )
    });
    Vec::from_iter(groups).join(" and ")
}

impl OnMission for Game {
    fn scene(&self) -> Option<Scene<'_>> {
        self.battle.scene()
    }

    fn news(event: &Event) -> Option<News> {
        match *event {
            Event::Mission(news) => Some(news),
            _ => None,
        }
    }

    fn pick(pick: Pick) -> Command {
        Command::Pick(pick)
    }

    fn footprint(&self, boon: &Boon, at: Vector) -> Vec<Vector> {
        let round: Shape = Shape::Oval(2.0 * BARRAGE_RADIUS, 2.0 * BARRAGE_RADIUS);
        match boon {
            Boon::Squad(_) => Vec::new(),
            Boon::Barricade => barricade_at(self, at).outline(),
            Boon::Barrage => terrain::Piece::new(Kind::Crater, at, round).outline(),
        }
    }

    fn coming(&self) -> Vec<Arrival> {
        let is_shown = |scene: &Scene| {
            scene.mission.forewarned && self.outcome.is_none() && self.round < scene.mission.rounds
        };
        let Some(scene) = self.battle.scene().filter(is_shown) else {
            return Vec::new();
        };
        let level: &Level = &self.level;
        let wave = self
            .reserves
            .waiting
            .iter()
            .copied()
            .chain(waves::foretell(self));
        let broods = wave.map(|reserve: Reserve| {
            let (models, edge) = (reserve.models(level), reserve.edge);
            match arrivals::lies_hidden(self, models) {
                true => Arrival {
                    what: format!("{}, from hiding", listed(level, models)),
                    edge: None,
                    at: level.deployment.centre(),
                },
                false => Arrival {
                    what: listed(level, models),
                    edge: Some(edge),
                    at: edge.point(level.terrain.size(), 0.0, 0.0),
                },
            }
        });
        let units = scene.foreseen().filter_map(|unit: &mission::Unit| {
            let index: usize = scene
                .mission
                .units
                .iter()
                .position(|it| std::ptr::eq(it, unit))?;
            Some(Arrival {
                what: listed(level, &level.cast[index].models),
                edge: if let Place::Edge(edge) = unit.place {
                    Some(edge)
                } else {
                    None
                },
                at: level.point_of(unit),
            })
        });
        broods.chain(units).collect()
    }

    fn activity(&self) -> Option<Activity> {
        Some(match (self.waiting(), self.side, self.phase) {
            (Waiting::Over(_) | Waiting::Pick, ..) => return None,
            // The player is asked something in the enemy's turn.
            (_, Side::Attacker, _) if self.commander() == Side::Defender => return None,
            (_, Side::Attacker, _) => Activity::Watching,
            (.., Phase::Deployment) => Activity::Deploying,
            (.., Phase::Movement) => Activity::Moving,
            (.., Phase::Shooting) => Activity::Shooting,
            (.., Phase::Assault) => Activity::Charging,
        })
    }
}
