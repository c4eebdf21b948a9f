//! Scenes on the mission's table. The Marines never take their turn, and no wave comes unasked.

mod arriving;
mod cunning;
mod games;
mod hordes;
mod moving;
mod roles;
mod sly;
mod targets;
mod waves;

use std::sync::{Arc, LazyLock};

use super::*;
use crate::horde::army::Power;
use crate::horde::formation::{BERTH, coherent};
use crate::horde::ids::ModelId;
use crate::horde::level::{Level, LevelFile};
use crate::horde::rules;
use crate::horde::state::{
    Event, Events, Fight, Game, Model, Move, MoveKind, Notice, OrderRule, Reserve, Seat, Setup,
    Stage, WavePick,
};
use crate::horde::terrain::{Edge, Spot};
use crate::table::{Players, Rules, Vector};

static LAST_STAND: LazyLock<Arc<Level>> = LazyLock::new(|| Arc::new(Level::open_ruin()));

fn spot(x: f32, y: f32, floor: u8) -> Spot {
    Spot::new(Vector::new(x, y), floor)
}

struct Table {
    game: Game,
    /// What was told in the latest turn.
    heard: Vec<Event>,
    /// What comes in place of the next wave.
    due: Vec<Reserve>,
}

impl Table {
    fn new() -> Self {
        Self::on(LAST_STAND.clone())
    }

    fn on(level: Arc<Level>) -> Self {
        let game = Game::empty(
            level,
            Setup {
                defender: Seat::Hold,
                ..Setup::default()
            },
        );
        Self {
            game,
            heard: Vec::new(),
            due: Vec::new(),
        }
    }

    /// The mission's table with some changes.
    fn altered(change: impl FnOnce(&mut LevelFile)) -> Self {
        let mut file = LevelFile::open_ruin();
        change(&mut file);
        Self::on(Arc::new(Level::new(file).unwrap()))
    }

    fn profile(&self, id: &str) -> ProfileId {
        self.game.catalogue().find_profile("", id).unwrap()
    }

    fn put(&mut self, side: Side, id: &str, spots: impl IntoIterator<Item = Spot>) -> UnitId {
        let profile = self.profile(id);
        let members: Vec<_> = spots.into_iter().map(|spot| (profile, spot)).collect();
        let name = self.game[profile].name_for(members.len());
        rules::roster::enlist(&mut self.game, side, &name, &members)
    }

    fn muster(&mut self, side: Side, id: &str, count: usize, around: Spot) -> UnitId {
        let bases = self.game.newcomers(side, &vec![self.profile(id); count]);
        let placed = self
            .game
            .crowd()
            .arrange(&bases, around.at, 20.0, &[around.floor], |_| true);
        assert_eq!(placed.len(), count);
        self.put(side, id, placed.iter().map(|base| base.spot))
    }

    fn marines(&mut self, id: &str, count: usize, around: Spot) -> UnitId {
        self.muster(Side::Defender, id, count, around)
    }

    fn brood(&mut self, id: &str, count: usize, x: f32, y: f32) -> UnitId {
        self.muster(Side::Attacker, id, count, spot(x, y, 0))
    }

    /// Locks a lone model in a fight with as many of a species as fit round it.
    fn surround(&mut self, squad: UnitId, id: &str) -> UnitId {
        let (centre, radius) = (self.first(squad).spot, self.game[self.profile(id)].radius());
        let reach = self.first(squad).radius + radius;
        let count = (std::f32::consts::PI / (radius / reach).asin()) as u8;
        let way = |step| crate::table::shapes::toward(360.0 * f32::from(step) / f32::from(count));
        let spots = (0..count).map(|step| Spot::new(centre.at + way(step) * reach, centre.floor));
        let brood = self.put(Side::Attacker, id, spots);
        self.game.fights.push(Fight {
            units: [squad, brood].into_iter().collect(),
            ..Default::default()
        });
        for unit in [squad, brood] {
            self.game.unit_mut(unit).locked = true;
        }
        brood
    }

    /// Has the first unit of a cell arrive in the next turn, and gives the id that it will have.
    fn send(&mut self, worth: u8, row: u8, edge: Edge) -> UnitId {
        let id = UnitId(self.game.next_ids().0.0 + self.due.len() as u32);
        self.due.push(Reserve {
            pick: WavePick { worth, row },
            place: 0,
            ahead: 0,
            edge,
        });
        id
    }

    /// Plays a new Tyranid turn to the end of a phase.
    fn play_through(&mut self, last: Phase) {
        let game = &mut self.game;
        (game.side, game.phase, game.stage) = (Side::Defender, Phase::Assault, Stage::Closed);
        self.heard.clear();
        self.play_on(last);
    }

    fn play_on(&mut self, last: Phase) {
        let (game, mut events) = (&mut self.game, Events::recording());
        let end = (Side::Attacker, last, Stage::Closed, true);
        while (game.side, game.phase, game.stage, game.agenda.is_empty()) != end
            && let Some(command) = game.automatic()
        {
            if command == Command::CallWave {
                rules::arrivals::line_up(game, std::mem::take(&mut self.due), &mut events);
                rules::turn::work(game, &mut events);
            } else {
                game.apply(&command, &mut events).unwrap();
            }
        }
        self.heard.extend(events.take());
        assert_eq!(self.game.tally.refused, 0, "{:?}", self.heard);
    }

    fn consolidation(&self, unit: UnitId, inches: f32) -> Option<Command> {
        advance::consolidate(
            &self.game,
            unit,
            MoveKind::Consolidate,
            inches,
            &mut Reasons::muted(),
        )
    }

    fn play_turn(&mut self) {
        self.play_through(Phase::Assault);
    }

    fn orders(&self, of: UnitId) -> Vec<(OrderRule, Option<ModelId>)> {
        let order = |event: &Event| match *event {
            Event::Order {
                unit, rule, target, ..
            } if unit == of => Some((rule, target)),
            _ => None,
        };
        self.heard.iter().filter_map(order).collect()
    }

    fn rules(&self, unit: UnitId) -> Vec<OrderRule> {
        self.orders(unit).iter().map(|order| order.0).collect()
    }

    /// The squad that a unit's first order was aimed at.
    fn target(&self, unit: UnitId) -> Option<UnitId> {
        self.orders(unit)[0].1.map(|model| self.game[model].unit)
    }

    fn moves(&self, of: UnitId) -> Vec<MoveKind> {
        let kind = |event: &Event| match *event {
            Event::Moved { unit, kind, .. } if unit == of => Some(kind),
            _ => None,
        };
        self.heard.iter().filter_map(kind).collect()
    }

    fn has_charged(&self, charger: UnitId, squad: UnitId) -> bool {
        self.heard.iter().any(|event| {
            matches!(*event, Event::Notice { unit, notice: Notice::DeclaredCharge { target, .. } } if (unit, target) == (charger, squad))
        })
    }

    fn has_remarked(&self, words: &str) -> bool {
        self.heard
            .iter()
            .any(|event| matches!(event, Event::Remark(remark) if remark.contains(words)))
    }

    fn first(&self, unit: UnitId) -> &Model {
        &self.game[self.game[unit].models[0]]
    }

    /// No two bases overlap, units keep their distance, and each Tyranid unit is one chain.
    #[track_caller]
    fn assert_in_order(&self) {
        for unit in self.game.units(Side::Attacker).filter(|unit| !unit.locked) {
            let bases = self.game.bases(unit.id);
            assert_eq!(self.game.crowd().check_placing(&bases), Ok(()));
            assert!(coherent(&bases), "{} are scattered", unit.name);
        }
    }

    /// Fills a floor of the ruin with Marines, too close for any base to fit between.
    fn pack_floor(&mut self, floor: u8) -> UnitId {
        let place = |number: u8| f32::from(number) * 1.4 - 5.6;
        let spots = (0..81).map(|number| spot(place(number % 9), place(number / 9), floor));
        self.put(Side::Defender, "tactical", spots)
    }
}
