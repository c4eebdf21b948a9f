//! How the player likes to play one dogfight level.

use serde::{Deserialize, Serialize};

use crate::dogfight::{
    BySide, Dossier, Draw, Faction, Level, Options, PilotLevel, Seat, Setup, Side, Squad,
};

/// The level that is the mission itself, whose enemy is the chart.
const MISSION: &str = "training-sim";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DogfightSettings {
    /// The side to fly. Without one, a die decides.
    pub side: Option<Side>,
    /// In place of the level's own.
    pub squads: BySide<Option<Squad>>,
    /// In place of either.
    pub drawn: BySide<Option<Draw>>,
    /// That of a drawn squad, in place of the level's.
    #[serde(skip_serializing_if = "BySide::is_empty")]
    pub factions: BySide<Option<Faction>>,
    pub enemy: PilotLevel,
    /// A second person flies the other side, at the same screen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub two_players: bool,
    /// Who flies when the player only watches.
    pub watched: BySide<PilotLevel>,
    pub options: Options,
}

impl Default for DogfightSettings {
    fn default() -> Self {
        Self {
            side: None,
            squads: BySide::default(),
            drawn: BySide::default(),
            factions: BySide::default(),
            enemy: PilotLevel::Veteran,
            two_players: false,
            watched: BySide::from_fn(|_| PilotLevel::Ace),
            options: Options::default(),
        }
    }
}

impl DogfightSettings {
    pub fn usual_for(level: &Level) -> Self {
        let usual = Self::default();
        Self {
            enemy: if level.id == MISSION || level.mission().is_some() {
                PilotLevel::Chart
            } else {
                usual.enemy
            },
            ..usual
        }
    }

    /// The choices that give a game like this one, with a person against its second pilot.
    pub fn of(setup: &Setup) -> Self {
        let mut pilots = Side::BOTH
            .into_iter()
            .filter_map(|side| setup.seats[side].pilot());
        Self {
            side: setup.player().filter(|_| !setup.roll_off),
            squads: setup.squads.clone(),
            drawn: setup.drawn,
            factions: setup.factions,
            two_players: setup.seats == BySide::from_fn(|_| Seat::Person),
            enemy: pilots.next_back().unwrap_or_default(),
            options: Options {
                bid: false,
                ..setup.options
            },
            ..Self::default()
        }
    }

    /// The squad chosen for a side, unless the level has since come to forbid it.
    pub fn squad(&self, level: &Level, side: Side) -> Option<&Squad> {
        let chosen = self.squads[side].as_ref();
        chosen.filter(|squad| self.drawn[side].is_none() && level.allows(squad))
    }

    /// The faction of the squad that each side will fly.
    pub fn sides(&self, level: &Level) -> BySide<Faction> {
        BySide::from_fn(|side| {
            let drawn = self.drawn[side].and(self.factions[side]);
            let chosen = self.squad(level, side).map(|squad| squad.faction);
            drawn.or(chosen).unwrap_or(level.factions()[side])
        })
    }

    pub fn setup(&self, level: &Level, seed: u64, watch: bool) -> Setup {
        match level.mission() {
            Some(_) => self.on_a_mission().as_chosen(level, seed, watch),
            None => self.as_chosen(level, seed, watch),
        }
    }

    /// A mission has its own seat, squads, obstacles and last round.
    fn on_a_mission(&self) -> Self {
        Self {
            side: Some(Side::South),
            enemy: self.enemy,
            two_players: self.two_players,
            watched: self.watched,
            options: Options {
                choose_for_enemy: self.options.choose_for_enemy,
                ..Options::default()
            },
            ..Self::default()
        }
    }

    fn as_chosen(&self, level: &Level, seed: u64, watch: bool) -> Setup {
        let seat = |side| match self.side.unwrap_or(Side::South) {
            _ if watch => Seat::Computer(self.watched[side]),
            own if own == side || self.two_players => Seat::Person,
            _ => Seat::Computer(self.enemy),
        };
        let is_chosen = |side| self.drawn[side].is_some() || self.squad(level, side).is_some();
        Setup {
            seed,
            seats: BySide::from_fn(seat),
            roll_off: self.side.is_none() && !watch && !self.two_players,
            squads: BySide::from_fn(|side| self.squad(level, side).cloned()),
            drawn: self.drawn,
            factions: self.factions,
            max_rounds: None,
            options: Options {
                // It would change nothing but the record that the game is ranked with.
                asteroids: self.options.asteroids && !level.scatters(),
                // A level's own squads were made for its own initiative.
                bid: level.id != MISSION && Side::BOTH.into_iter().any(is_chosen),
                ..self.options
            },
            // The window tells a rival what it knows, as the game opens.
            dossier: Dossier::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dogfight::{Game, LevelFile, Ship};
    use crate::files::Playable;
    use crate::table::{Events, Rules};

    #[test]
    fn the_mission_is_rolled_for_and_flown_against_the_chart() {
        let level = Level::new(LevelFile::default()).unwrap().with_id(MISSION);
        let setup = DogfightSettings::usual_for(&level).setup(&level, 1, false);
        assert!(setup.roll_off);
        assert_eq!(
            (setup.seats.south, setup.seats.north),
            (Seat::Person, Seat::CHART)
        );
    }

    fn built_in(id: &str) -> Arc<Level> {
        match crate::files::Level::load(id) {
            Ok(crate::files::Level::Dogfight(level)) => level,
            _ => panic!("{id} is built in"),
        }
    }

    #[test]
    fn a_drawn_squad_is_legal_matches_the_levels_points_and_follows_the_seed() {
        let mut choices = DogfightSettings::default();
        choices.drawn.north = Some(Draw::Random);
        for level in ["training-sim", "squadron-match"].map(built_in) {
            let points = level.squad(Side::South).points();
            let drawn = |seed| {
                choices
                    .setup(&level, seed, false)
                    .squad(&level, Side::North)
            };
            for seed in 0..20 {
                let squad = drawn(seed);
                assert!(level.allows(&squad));
                assert!(
                    (points * 2 / 3..=points).contains(&squad.points()),
                    "{squad:?}"
                );
                let game = Game::new(level.clone(), choices.setup(&level, 99, false));
                let game = game.restarted(seed);
                let flown = game
                    .battle()
                    .ships
                    .iter()
                    .filter(|ship| ship.side == Side::North);
                assert_eq!(Vec::from_iter(flown.map(Ship::loadout)), squad.ships);
            }
            assert_ne!(drawn(1), drawn(2));
        }
    }

    #[test]
    fn a_hidden_ship_is_concealed_from_the_other_side_until_it_is_deployed() {
        let choices = DogfightSettings {
            drawn: BySide::from_fn(|_| Some(Draw::Hidden)),
            ..DogfightSettings::default()
        };
        let level = built_in("squadron-match");
        let mut game = Game::new(level.clone(), choices.setup(&level, 5, false));
        assert!(game.battle().ships.iter().all(|ship| game.conceals(ship)));
        while game.round() == 0 {
            let command = game.advice(PilotLevel::Veteran).unwrap();
            game.apply(&command, &mut Events::muted()).unwrap();
            for ship in &game.battle().ships {
                let is_known = ship.is_flying() || Some(ship.side) == game.player();
                assert_eq!(game.conceals(ship), !is_known);
            }
        }
    }

    #[test]
    fn squadron_match_has_new_rocks_for_each_seed_unless_a_copy_is_given_its_own() {
        let rocks = |level: &Arc<Level>, seed| {
            let setup = DogfightSettings::default().setup(level, seed, false);
            Game::new(level.clone(), setup).battle().asteroids.to_vec()
        };
        let level = built_in("squadron-match");
        for seed in 0..200 {
            assert_eq!(rocks(&level, seed).len(), 6);
            assert_ne!(rocks(&level, seed), rocks(&level, seed + 1));
        }
        let simulated = Game::new(level.clone(), Setup::default()).restarted(7);
        assert_eq!(simulated.battle().asteroids.to_vec(), rocks(&level, 7));

        let mut file = level.file().clone();
        file.asteroids = built_in("asteroid-field").file().asteroids[..2].to_vec();
        let copy = Arc::new(Level::new(file).unwrap());
        assert_eq!(rocks(&copy, 7), copy.asteroids());
    }

    #[test]
    fn a_squad_that_is_not_legal_gives_way_to_the_levels_own() {
        let level = Level::new(LevelFile::default()).unwrap();
        let mut choices = DogfightSettings::default();
        choices.squads.south = Some(Squad::new("Nobody", Faction::Rebel));
        let mut dear = level.squad(Side::South).clone();
        dear.ships.extend(dear.ships.clone());
        choices.squads.north = Some(dear);
        assert_eq!(choices.setup(&level, 1, false).squads, BySide::default());
    }
}
