//! The core rules, each in a small scene with scripted dice.

mod armies;
mod army_odds;
mod attackers;
mod buildings;
mod challenges;
mod charges;
mod deployments;
mod errands;
mod expert;
mod fights;
mod ground;
mod limits;
mod markers;
mod missions;
mod monsters;
mod morale;
mod moves;
mod odds;
mod orders;
mod outlooks;
mod pile_ins;
mod previews;
mod properties;
mod psychic;
mod seats;
mod shooting;
mod speed;
mod stand_ins;
mod suggestions;
mod transports;
mod vehicles;
mod walkers;
mod wargear;

use std::sync::{Arc, LazyLock};

use Side::{Attacker, Defender};

use super::*;
use crate::files::from_ron;
use crate::horde::army::{ProfileId, Rule, WeaponId};
use crate::horde::level::Roster;
use crate::horde::rules::assault::ChargeRoll;
use crate::horde::terrain::Spot;
use crate::table::{Players, Rules, Vector};

static MISSION: LazyLock<Arc<Level>> = LazyLock::new(|| Arc::new(Level::open_ruin()));

static BARE: LazyLock<Arc<Level>> =
    LazyLock::new(|| Arc::new(Level::new(LevelFile::bare_table()).unwrap()));

fn profile(id: &str) -> ProfileId {
    BARE.catalogue.profile_id(id).unwrap()
}

fn weapon(id: &str) -> WeaponId {
    BARE.catalogue.weapon_id(id).unwrap()
}

fn spot(x: f32, y: f32, floor: u8) -> Spot {
    Spot::new(Vector::new(x, y), floor)
}

fn profiles(roster: &str) -> Vec<ProfileId> {
    profiles_on(&BARE, roster)
}

fn profiles_on(level: &Level, roster: &str) -> Vec<ProfileId> {
    let groups = roster.parse::<Roster>().unwrap().0;
    groups
        .iter()
        .flat_map(|group| {
            vec![level.catalogue.profile_id(&group.profile).unwrap(); group.count.into()]
        })
        .collect()
}

/// A table in round 1, where the Marines make no optional choice unless a test says so.
#[derive(Clone)]
struct Scene {
    game: Game,
    /// What the last action told.
    told: Vec<Event>,
}

impl Scene {
    fn on(level: &Arc<Level>, side: Side, phase: Phase) -> Self {
        let mut game = Game::empty(level.clone(), Setup::default());
        (game.round, game.side, game.phase) = (1, side, phase);
        for topic in Topic::ALL
            .into_iter()
            .filter(|&topic| topic != Topic::Grenades)
        {
            game.standing.set(topic, Standing::Never);
        }
        Self {
            game,
            told: Vec::new(),
        }
    }

    fn bare(side: Side, phase: Phase) -> Self {
        Self::on(&BARE, side, phase)
    }

    /// Two units in files on a bare table, their first models `gap` apart.
    fn facing(
        side: Side,
        phase: Phase,
        marines: &str,
        swarm: &str,
        gap: f32,
    ) -> (Self, UnitId, UnitId) {
        let mut scene = Self::bare(side, phase);
        let squad = scene.file(Defender, marines, 0.0, 0.0);
        let brood = scene.file(Attacker, swarm, 0.0, gap);
        (scene, squad, brood)
    }

    /// Two units in ranks, locked model against model, in the Tyranids' Assault phase.
    fn brawl(marines: &str, swarm: &str) -> (Self, UnitId, UnitId) {
        let mut scene = Self::bare(Attacker, Phase::Assault);
        let widest = profiles(marines)
            .into_iter()
            .chain(profiles(swarm))
            .map(|id| scene.game[id].radius());
        let pitch = 2.0 * widest.fold(0.0, f32::max) + 0.2;
        let [squad, brood] =
            [(Defender, marines, -1.0), (Attacker, swarm, 1.0)].map(|(side, roster, way)| {
                let radii: Vec<f32> = profiles(roster)
                    .iter()
                    .map(|&id| scene.game[id].radius())
                    .collect();
                let spots: Vec<Spot> = radii
                    .iter()
                    .zip(0_u8..)
                    .map(|(radius, index)| spot(f32::from(index) * pitch, way * radius, 0))
                    .collect();
                let unit = scene.put(side, roster, &spots);
                scene.unit(unit).locked = true;
                unit
            });
        scene.game.fights.push(Fight {
            units: [squad, brood].into_iter().collect(),
            ..Fight::default()
        });
        (scene, squad, brood)
    }

    fn put(&mut self, side: Side, roster: &str, spots: &[Spot]) -> UnitId {
        let members: Vec<_> = profiles_on(self.game.level(), roster)
            .into_iter()
            .zip(spots.iter().copied())
            .collect();
        let unit = rules::roster::enlist(&mut self.game, side, roster, &members);
        for model in self.game[unit].models.clone() {
            self.game.model_mut(model).facing = 0.0;
        }
        unit
    }

    /// A file whose front edge is at a point: Marines stretch south from it, and the swarm north.
    fn file(&mut self, side: Side, roster: &str, x: f32, mut y: f32) -> UnitId {
        let way = if side == Defender { -1.0 } else { 1.0 };
        let place = |&id: &ProfileId| {
            let radius = self.game[id].radius();
            let centre = y + way * radius;
            y += way * (2.0 * radius + 0.1);
            spot(x, centre, 0)
        };
        let spots: Vec<Spot> = profiles_on(self.game.level(), roster)
            .iter()
            .map(place)
            .collect();
        self.put(side, roster, &spots)
    }

    fn unit(&mut self, unit: UnitId) -> &mut Unit {
        self.game.unit_mut(unit)
    }

    fn first(&self, unit: UnitId) -> ModelId {
        self.game[unit].models[0]
    }

    fn size(&self, unit: UnitId) -> usize {
        self.game[unit].models.len()
    }

    fn wounds(&self, unit: UnitId) -> Vec<u8> {
        self.game.members(unit).map(|model| model.wounds).collect()
    }

    fn order(&mut self, topic: Topic, standing: Standing) {
        self.game.standing.set(topic, standing);
    }

    /// Does something that must roll exactly these dice.
    #[track_caller]
    fn play(&mut self, dice: &[u8], action: impl FnOnce(&mut Game, &mut Events)) {
        let mut events = Events::recording();
        self.game.dice.script(dice.iter().copied());
        action(&mut self.game, &mut events);
        rules::turn::work(&mut self.game, &mut events);
        while let Waiting::Attacker(
            Choice::FreeMove { .. } | Choice::Dominion(_) | Choice::Form(_),
        ) = self.game.waiting()
        {
            let choice = self.game.automatic().unwrap();
            self.game.apply(&choice, &mut events).unwrap();
        }
        self.told = events.take();
        assert_eq!(self.game.tally.refused, 0, "{:?}", self.told);
        let story: Vec<String> = self
            .told
            .iter()
            .filter_map(|event| Some(narrate(&self.game, event)?.text))
            .collect();
        let rolled: Vec<u8> = self.rolls().flat_map(|roll| roll.dice.clone()).collect();
        assert!(
            rolled.len() == dice.len() && self.game.dice.script_left() == 0,
            "scripted {dice:?}, rolled {rolled:?}: {story:#?}"
        );
    }

    #[track_caller]
    fn command(&mut self, command: Command, dice: &[u8]) {
        self.play(dice, |game, events| game.apply(&command, events).unwrap());
    }

    #[track_caller]
    fn fire(&mut self, volley: Volley, dice: &[u8]) {
        self.play(dice, |game, _| declare(game, volley));
    }

    #[track_caller]
    fn shoot(&mut self, unit: UnitId, target: UnitId, dice: &[u8]) {
        self.fire(Volley::new(unit, target), dice);
    }

    #[track_caller]
    fn charge(&mut self, unit: UnitId, target: UnitId, dice: &[u8]) {
        self.play(dice, |game, events| {
            let roll = rules::assault::can_charge(game, unit, target).unwrap();
            rules::assault::declare_charge(game, unit, target, roll, events)
        });
    }

    #[track_caller]
    fn fight(&mut self, dice: &[u8]) {
        self.play(dice, |game, _| rules::assault::begin_fight(game, 0));
    }

    #[track_caller]
    fn end_phase(&mut self, dice: &[u8]) {
        self.game.stage = Stage::Closing;
        self.command(Command::Step, dice);
    }

    /// Skips to the start of the other side's turn, with its upkeep.
    #[track_caller]
    fn next_turn(&mut self, dice: &[u8]) {
        (self.game.phase, self.game.stage) = (Phase::Assault, Stage::Closed);
        self.command(Command::Step, dice);
    }

    fn rolls(&self) -> impl Iterator<Item = &Roll> {
        self.told.iter().filter_map(|event| match event {
            Event::Roll(roll) => Some(roll),
            _ => None,
        })
    }

    /// What gave each re-roll, and how many dice it took.
    fn rerolls(&self) -> Vec<(Reroll, usize)> {
        self.rolls()
            .filter_map(|roll| Some((roll.again?, roll.dice.len())))
            .collect()
    }

    /// What each roll of this kind had to reach, re-rolls aside.
    fn needed(&self, purpose: Purpose) -> Vec<u8> {
        self.rolls()
            .filter(|roll| roll.purpose == purpose && roll.again.is_none())
            .filter_map(|roll| roll.goal.needs())
            .collect()
    }

    /// Each unit's blows in order, as their Initiative and their number.
    fn blows(&self) -> Vec<(UnitId, u8, u16)> {
        let blow = |event: &Event| match *event {
            Event::Struck {
                unit,
                initiative,
                attacks,
                ..
            } => Some((unit, initiative, attacks)),
            _ => None,
        };
        self.told.iter().filter_map(blow).collect()
    }

    fn noticed(&self, wanted: Notice) -> bool {
        self.told
            .iter()
            .any(|event| matches!(event, Event::Notice { notice, .. } if *notice == wanted))
    }

    fn fates(&self) -> Vec<Fate> {
        let fate = |event: &Event| match event {
            Event::Casualty { fate, .. } => Some(*fate),
            _ => None,
        };
        self.told.iter().filter_map(fate).collect()
    }

    fn refusal(&self, command: Command) -> Refusal {
        self.game.check(&command).unwrap_err()
    }

    fn shots(&self, volley: &Volley) -> Vec<(WeaponId, u8, u8)> {
        let shots = rules::shooting::plan_volley(&self.game, volley).unwrap();
        shots
            .iter()
            .map(|shot| (shot.weapon, shot.count, shot.attack.hit.needs))
            .collect()
    }

    fn asked(&self) -> Option<Topic> {
        self.game.question.as_ref().map(|question| question.topic)
    }
}

/// Declares a volley, which the next `work` fires.
#[track_caller]
fn declare(game: &mut Game, volley: Volley) {
    rules::shooting::check_volley(game, &volley).unwrap();
    rules::shooting::declare_volley(game, volley);
}

/// Losses that a test sets up, of which nothing is told.
impl Game {
    pub(in crate::horde) fn slay(&mut self, model: ModelId) {
        rules::roster::remove(self, model, Fate::Slain, None, &mut Events::muted());
    }

    pub(in crate::horde) fn wipe_out(&mut self, unit: UnitId) {
        rules::roster::destroy(self, unit, Fate::Slain, None, &mut Events::muted());
    }
}

fn reloaded(game: &Game) -> Game {
    let read: Game = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
    read.with_level(game.level().clone())
}

/// A bare table with some pieces, written as in a level.
fn table_with(pieces: &str) -> Arc<Level> {
    let terrain = ron::from_str(&format!("[{pieces}]")).unwrap();
    Arc::new(
        Level::new(LevelFile {
            terrain,
            ..LevelFile::bare_table()
        })
        .unwrap(),
    )
}

/// A bare table on which these models, each a built-in one with other weapons and more rules, can be named.
fn table_for(models: &[(&str, &str, &[&str], &[Rule])]) -> Arc<Level> {
    let profiles = models.iter().map(|&(id, like, weapons, rules)| {
        let usual = BARE.catalogue[profile(like)].clone();
        super::army::Profile {
            id: id.into(),
            weapons: weapons.iter().map(|&id| id.into()).collect(),
            rules: usual.rules | rules.to_vec().into(),
            ..usual
        }
    });
    Arc::new(
        Level::new(LevelFile {
            profiles: profiles.collect(),
            ..LevelFile::bare_table()
        })
        .unwrap(),
    )
}

/// The expert's next order without its search, which is too slow to ask for at every step.
fn judged(game: &Game) -> Option<Command> {
    let mut game = game.clone();
    game.plan = TurnPlan {
        round: game.round,
        idea: Idea::None,
    };
    ai::suggest(&game).map(|command| command.bare().clone())
}

/// Every horde level that is shipped, but for the missions.
pub(super) fn horde_levels() -> Vec<Arc<Level>> {
    shipped(false)
}

fn missions() -> Vec<Arc<Level>> {
    shipped(true)
}

fn shipped(has_mission: bool) -> Vec<Arc<Level>> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let mut texts: Vec<String> = files
        .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok())
        .collect();
    texts.retain(|text| text.contains("Horde("));
    texts.sort();
    texts
        .iter()
        .map(|text| from_ron::<LevelFile>(text))
        .filter(|file| file.mission.is_some() == has_mission)
        .map(|file| Arc::new(Level::new(file).unwrap()))
        .collect()
}

/// The mean of a measure over games that differ only in their dice, and four standard errors of it.
fn sample(
    scene: &Scene,
    games: u32,
    measure: impl Fn(&mut Game, &mut Events) -> f64,
) -> (f64, f64) {
    let (mut sum, mut squares) = (0.0, 0.0);
    for seed in 0..games {
        let mut game = Game {
            dice: crate::table::Dice::new(seed.into()),
            ..scene.game.clone()
        };
        let value = measure(&mut game, &mut Events::muted());
        (sum, squares) = (sum + value, squares + value * value);
    }
    let (mean, games) = (sum / f64::from(games), f64::from(games));
    (mean, 4.0 * ((squares / games - mean * mean) / games).sqrt())
}

#[track_caller]
fn assert_sampled(scene: &Scene, expected: f64, measure: impl Fn(&mut Game, &mut Events) -> f64) {
    let (mean, margin) = sample(scene, 6000, measure);
    assert!(
        (mean - expected).abs() <= margin + 1e-9,
        "play gives {mean:.4} ± {margin:.4}, not {expected:.4}"
    );
}

/// The wounds that a unit loses while the agenda is worked through.
fn wounds_lost(game: &mut Game, unit: UnitId, events: &mut Events) -> f64 {
    let wounds = |game: &Game| {
        game.members(unit)
            .map(|model| f64::from(model.wounds))
            .sum::<f64>()
    };
    let before = wounds(game);
    rules::turn::work(game, events);
    before - wounds(game)
}
