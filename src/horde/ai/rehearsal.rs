//! One brood played in from one edge by the swarm's own script, against defenders who do nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::horde::army::{ProfileId, Role};
use crate::horde::ids::{ModelId, Side};
use crate::horde::level::limits::MOST_WORTHS;
use crate::horde::level::{Level, Muster};
use crate::horde::state::{Command, Event, Events, Game, OrderRule, Phase, Setup, Waiting};
use crate::horde::terrain::Edge;
use crate::table::{Players, Rules, Vector};

/// Millimetres of base in a brood: ten gaunts, six Warriors or one monster.
const BROOD_FRONTAGE: f32 = 250.0;

#[derive(Debug, Default)]
pub struct Rehearsal {
    /// Where each model of the brood went.
    pub trails: BTreeMap<ModelId, Vec<Vector>>,
    /// The middle of the brood as each round leaves it, from round 1.
    pub halts: Vec<Vector>,
    /// Whether it is out to shoot. Otherwise it is out to charge.
    pub shoots: bool,
    /// The round in which it first does so.
    pub attack: Option<u32>,
    /// The round of its first volley, even if it is out to charge.
    pub first_volley: Option<u32>,
    /// Where the defenders stand, and their bases' radii.
    pub defenders: Vec<(Vector, f32)>,
}

impl Rehearsal {
    /// It is played for this many rounds at most.
    pub const ROUNDS: u32 = MOST_WORTHS as u32;

    pub fn new(level: &Level, profile: ProfileId, edge: Edge) -> Self {
        let setup = Setup {
            max_rounds: Some(Self::ROUNDS),
            ..Setup::default()
        };
        let mut game = Game::new(Arc::new(with_one_brood(level, profile, edge)), setup);
        let mut rehearsal = Self {
            shoots: level.catalogue[profile].role == Role::Shooter,
            ..Self::default()
        };
        let mut events = Events::recording();
        while rehearsal.attack.is_none() && !game.is_over() {
            let answer = match game.waiting() {
                Waiting::Answer(question) => question.answers(&game).pop(),
                _ => None,
            };
            let declined = answer.map(|(answer, _)| Command::Answer(answer));
            let command = declined
                .or_else(|| game.automatic())
                .unwrap_or(Command::Done);
            if game.apply(&command, &mut events).is_err() {
                break;
            }
            events
                .take()
                .into_iter()
                .for_each(|event| rehearsal.note(&game, event));
        }
        rehearsal
    }

    fn note(&mut self, game: &Game, event: Event) {
        match event {
            _ if self.attack.is_some() => {}
            Event::PhaseEnded {
                phase: Phase::Deployment,
                models,
                ..
            } => {
                let bases = models
                    .iter()
                    .map(|model| (model.spot.at, game[model.profile].radius()));
                self.defenders = bases.collect();
            }
            Event::Moved { unit, strides, .. } if game[unit].side == Side::Attacker => {
                for stride in strides {
                    let trail = self.trails.entry(stride.model).or_default();
                    trail.extend(stride.path.iter().map(|spot| spot.at));
                    trail.dedup();
                }
            }
            Event::Order { rule, .. }
                if rule == OrderRule::Charge || (self.shoots && rule == OrderRule::Shoot) =>
            {
                self.attack = Some(game.round());
                self.halt();
            }
            Event::Fired { unit, .. } if game[unit].side == Side::Attacker => {
                self.first_volley.get_or_insert(game.round());
            }
            Event::PhaseEnded {
                side: Side::Attacker,
                phase: Phase::Assault,
                ..
            } => self.halt(),
            _ => {}
        }
    }

    fn halt(&mut self) {
        let ends = self.trails.values().filter_map(|trail| trail.last());
        if !self.trails.is_empty() {
            self.halts
                .push(ends.sum::<Vector>() / self.trails.len() as f32);
        }
    }
}

/// The level with a brood in round 1, and nothing after it.
fn with_one_brood(level: &Level, profile: ProfileId, edge: Edge) -> Level {
    let species = &level.catalogue[profile];
    let count = if species.is_monster() {
        1
    } else {
        (BROOD_FRONTAGE / species.base) as usize
    };
    let mut level = level.clone();
    (level.file.mission, level.cast) = (None, Vec::new());
    level.edges = vec![edge];
    level.waves = vec![vec![Vec::new()]; MOST_WORTHS];
    level.waves[0][0].push(Muster {
        name: species.name_for(count),
        models: vec![profile; count],
    });
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rehearse(id: &str, edge: Edge) -> Rehearsal {
        let level = Level::last_stand();
        Rehearsal::new(&level, level.catalogue.profile_id(id).unwrap(), edge)
    }

    #[test]
    fn a_brood_comes_from_its_edge_and_attacks() {
        for edge in Edge::ALL {
            let rehearsal = rehearse("hormagaunt", edge);
            assert_eq!(
                (rehearsal.trails.len(), rehearsal.defenders.len()),
                (10, 22)
            );
            let on_edge = |trail: &Vec<Vector>| edge.inset_of(Vector::splat(48.0), trail[0]) < 0.1;
            assert!(rehearsal.trails.values().all(on_edge));
            assert_eq!(rehearsal.attack, Some(rehearsal.halts.len() as u32));
        }
    }

    #[test]
    fn a_charger_that_only_ever_shoots_is_known_to_have_fired() {
        let mut file = crate::horde::LevelFile::last_stand();
        file.force.retain(|squad| squad.name == "Dreadnought");
        let level = Level::new(file).unwrap();
        let zoanthrope = level.catalogue.profile_id("zoanthrope").unwrap();
        let rehearsal = Rehearsal::new(&level, zoanthrope, Edge::East);
        assert_eq!(rehearsal.attack, None);
        assert!(rehearsal.first_volley.is_some());
    }

    #[test]
    fn a_biovore_fires_on_arrival_and_a_carnifex_has_to_walk() {
        assert_eq!(rehearse("biovore", Edge::East).attack, Some(1));
        for id in ["carnifex", "warrior"] {
            assert!(rehearse(id, Edge::East).attack > Some(1), "{id}");
        }
    }
}
