//! What a mission asks of an attacking unit: its own orders, or else to spoil the player's aims.

use smallvec::SmallVec;

use super::target::Hunter;
use crate::horde::ai::mission::{gap, units_of};
use crate::horde::formation::{middle, shortest};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::Battle;
use crate::mission::{Aim, Orders, Piece, Scene, Task, Who};
use crate::table::Area;

/// A squad this near cannot be ignored: by a unit under orders, and by a free one.
const IN_THE_WAY: f32 = 3.0;
const TEMPTING: f32 = 7.0;
/// A guard goes for squads that are this near to its zone.
const WATCH: f32 = 9.0;

type Squads = SmallVec<[UnitId; 6]>;

#[derive(Default)]
pub struct Brief {
    /// The only squads that it goes for, if not all.
    squads: Option<Squads>,
    /// It makes for this, and stays there, rather than go to any of them.
    pub post: Option<Area>,
}

enum Cause<'a> {
    Orders(&'a Orders),
    Spoiling(&'a str),
}

impl Brief {
    pub fn of(battle: &Battle, hunter: &Hunter) -> Self {
        read(battle, hunter).map(|it| it.0).unwrap_or_default()
    }

    pub fn wants(&self, squad: UnitId) -> bool {
        self.squads.as_ref().is_none_or(|it| it.contains(&squad))
    }
}

/// The words that follow a unit's reason, in a mission.
pub fn sentence(battle: &Battle, unit: UnitId) -> Option<String> {
    battle
        .level()
        .mission()
        .and(battle.living_unit(unit).ok())?;
    Some(match read(battle, &Hunter::of(battle, unit))?.1 {
        Cause::Orders(orders) => format!(" Its orders are to {}.", orders.words()),
        Cause::Spoiling(name) if battle.level().mission()?.objective(name).is_some() => {
            format!(" It means to spoil \"{name}\".")
        }
        Cause::Spoiling(_) => " The mission turns on it.".into(),
    })
}

fn read<'a>(battle: &'a Battle, hunter: &Hunter) -> Option<(Brief, Cause<'a>)> {
    let scene: Scene = battle.scene()?;
    let lead = middle(&hunter.bases)?;
    let piece: Piece = battle.piece(&battle[lead.id]);
    let view = View {
        battle,
        scene: &scene,
        hunter,
        unit: lead.unit,
        piece,
    };
    let orders: &Orders = scene.orders(&piece);
    let brief: Brief = match orders {
        Orders::Free => return view.spoil(),
        Orders::Hunt(who) => match view.hunt(units_of(battle, &scene, who), IN_THE_WAY) {
            Some(brief) => brief,
            None => return view.spoil(),
        },
        Orders::Guard(zone) => view.guard(scene.mission.zone(zone)?),
        Orders::GoTo(zone) => view.go_to(scene.mission.zone(zone)?),
    };
    Some((brief, Cause::Orders(orders)))
}

struct View<'a, 'b> {
    battle: &'a Battle,
    scene: &'b Scene<'a>,
    hunter: &'b Hunter,
    unit: UnitId,
    piece: Piece<'a>,
}

impl<'a> View<'a, '_> {
    /// The squads that pass a test, and that it can hurt.
    fn squads(&self, suits: impl Fn(UnitId) -> bool) -> Squads {
        let battle: &Battle = self.battle;
        let hurts = |squad: UnitId| {
            self.hunter
                .closest(battle, &battle[squad], |_| true)
                .is_some()
        };
        let all = battle.roster(Side::Defender).iter().copied();
        all.filter(|&squad| suits(squad) && hurts(squad)).collect()
    }

    fn distance(&self, squad: UnitId) -> f32 {
        self.battle.distance(self.unit, squad)
    }

    /// Its marks, and any squad that stands before them within `near`.
    fn hunt(&self, marks: Vec<UnitId>, near: f32) -> Option<Brief> {
        let carried = |mark: &UnitId| self.battle[*mark].aboard.unwrap_or(*mark);
        let mut squads: Squads = self.squads(|squad| marks.iter().any(|it| carried(it) == squad));
        let way: f32 = squads
            .iter()
            .map(|&it| self.distance(it))
            .reduce(f32::min)?;
        squads.extend(self.squads(|squad| self.distance(squad) < near.min(way - IN_THE_WAY)));
        Some(Brief {
            squads: Some(squads),
            post: None,
        })
    }

    fn guard(&self, zone: Area) -> Brief {
        let intruders: Squads = self.squads(|squad| gap(self.battle, squad, zone) <= WATCH);
        match intruders.is_empty() {
            true => Brief {
                squads: None,
                post: Some(zone),
            },
            false => Brief {
                squads: Some(intruders),
                post: None,
            },
        }
    }

    fn go_to(&self, zone: Area) -> Brief {
        if zone.contains(self.piece.at) {
            return self.guard(zone);
        }
        let squads: Squads = self.squads(|squad| self.distance(squad) <= IN_THE_WAY);
        Brief {
            squads: Some(squads),
            post: Some(zone),
        }
    }

    /// What decides the mission comes before a bonus, a piece before a place, and then the nearest.
    fn spoil(&self) -> Option<(Brief, Cause<'a>)> {
        let (battle, scene): (&Battle, &Scene) = (self.battle, self.scene);
        let ranked = scene.aims().into_iter().filter_map(|aim: Aim| {
            let (rank, marks, place): (u8, Vec<UnitId>, Option<Area>) = match &aim.task {
                Task::Stop { who, before } if who.includes(&self.piece) => {
                    (0, Vec::new(), Some(*before))
                }
                Task::Carry { piece, .. } => (1, vec![battle[ModelId(*piece)].unit], None),
                Task::Protect(who)
                | Task::Bring {
                    who: who @ Who::Named(_),
                    ..
                } => (1, units_of(battle, scene, who), None),
                Task::Hold(zone) => (2, Vec::new(), Some(*zone)),
                // Whoever comes nearest to it is met, which is the usual rule.
                _ if !aim.is_bonus => (3, Vec::new(), None),
                _ => return None,
            };
            let ways = marks.iter().map(|&mark| self.distance(mark));
            let way: f32 = ways
                .chain(place.map(|it| it.distance(self.piece.at)))
                .fold(f32::MAX, f32::min);
            let rank: u8 = if aim.is_bonus && rank < 3 { 2 } else { rank };
            Some(((rank, aim.is_bonus, way.to_bits()), aim, marks, place))
        });
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|it| it.0);
        ranked
            .into_iter()
            .find_map(|((rank, ..), aim, marks, place)| {
                let brief: Brief = match place {
                    Some(zone) if rank == 0 => self.go_to(zone),
                    Some(zone) => self.contest(zone),
                    None if rank == 3 => Brief::default(),
                    None => self.hunt(marks, TEMPTING)?,
                };
                Some((brief, Cause::Spoiling(aim.objective)))
            })
    }

    /// It goes for whoever is nearest to the zone, or takes the zone if nobody is near it.
    fn contest(&self, zone: Area) -> Brief {
        let from_zone = |squad: &UnitId| gap(self.battle, *squad, zone);
        let holder = shortest(self.squads(|_| true), from_zone).filter(|it| from_zone(it) <= WATCH);
        (holder.and_then(|squad| self.hunt(vec![squad], TEMPTING))).unwrap_or(Brief {
            squads: None,
            post: Some(zone),
        })
    }
}
