//! Shares a mission's aims and orders out among the ships. The chart obeys its errand, so this is
//! a rule; the other pilots weigh theirs against the fight.

use crate::dogfight::state::{
    Battle, Errand, Job, Motive, Reason, Ship, ShipId, Side, Whereabouts,
};
use crate::mission::{Aim, Deed, MarkerState, Orders, Scene, Status, Task, Trigger, Who};
use crate::table::{Area, Vector};

// Stakes, in points of a squad. Ships that share an aim share its stake, down to that of a bonus.
const VITAL: u8 = 70;
const CARRIER: u8 = 25;
const BONUS: u8 = 10;
const NUISANCE: u8 = 6;
/// A guard fights an enemy while both are this near to its zone.
const BEAT: f32 = 220.0;

struct Briefing<'a> {
    battle: &'a Battle,
    scene: Scene<'a>,
    /// For each ship.
    errands: Vec<Option<Errand>>,
    stakes: Vec<u8>,
}

impl Battle {
    /// Gives every ship its errand and its stake, as the mission now stands.
    pub fn brief(&mut self) {
        let Some(scene) = self.scene() else {
            return;
        };
        let mut aims: Vec<Aim> = scene.aims();
        let mut briefing = Briefing {
            battle: self,
            scene,
            errands: vec![None; self.ships.len()],
            stakes: vec![0; self.ships.len()],
        };
        aims.sort_by_key(urgency);
        briefing.obey();
        briefing.pursue(&aims);
        aims.sort_by_key(|aim| (aim.is_bonus, provocation(&aim.task)));
        aims.iter().for_each(|aim| briefing.foil(aim));
        briefing.fight_on();
        aims.iter().for_each(|aim| briefing.weigh(aim));
        let Briefing {
            errands, stakes, ..
        } = briefing;
        for (ship, brief) in self.ships.iter_mut().zip(errands.into_iter().zip(stakes)) {
            (ship.round.errand, ship.round.stake) = brief;
        }
    }

    /// The nearest zone that would lose its side the game, if the ship entered it.
    pub fn forbidden(&self, ship: &Ship) -> Option<Area> {
        let mission = self.level.mission()?;
        let loses = |deed: &Deed| {
            matches!(
                (deed, ship.side),
                (Deed::Lose(_), Side::South) | (Deed::Win(_), Side::North)
            )
        };
        let zones = mission.events.iter().filter_map(|event| match &event.when {
            Trigger::Entered { who, zone }
                if event.deeds.iter().any(loses) && who.includes(&self.piece(ship)) =>
            {
                mission.zone(zone)
            }
            _ => None,
        });
        zones.min_by_key(|zone| zone.distance(ship.pose.at()) as u32)
    }

    /// Why the mission would have a ship attack this target, if it would.
    pub fn call_to_attack(&self, ship: &Ship, target: &Ship) -> Option<Reason> {
        let is_quarry: bool = self.quarry(ship).is_some_and(|it| it.id == target.id);
        match ship.round.errand {
            Some(Errand {
                motive: Motive::Orders,
                ..
            }) if is_quarry => Some(Reason::Ordered),
            _ if target.round.stake >= BONUS => Some(Reason::MissionTarget),
            _ => (is_quarry || target.round.stake > 0).then_some(Reason::MissionThreat),
        }
    }
}

/// The order in which the player's aims take their ships. The whole force leaves last.
fn urgency(aim: &Aim) -> u8 {
    match (&aim.task, aim.is_bonus) {
        (
            Task::Carry { .. }
            | Task::Bring {
                who: Who::Named(_), ..
            },
            false,
        ) => 0,
        (Task::Visit(_) | Task::Hold(_), false) => 1,
        (Task::Destroy(_) | Task::Stop { .. }, false) => 3,
        (Task::Bring { .. }, false) => 4,
        (Task::Protect(_), false) => 5,
        (Task::Destroy(_) | Task::Protect(_), true) => 6,
        (_, true) => 2,
    }
}

/// The order in which the enemy answers them.
fn provocation(task: &Task) -> u8 {
    match task {
        Task::Stop { .. } => 0,
        Task::Carry { .. } | Task::Protect(_) => 1,
        _ => 2,
    }
}

fn nearest<'a>(ships: impl IntoIterator<Item = &'a Ship>, to: Vector) -> Option<&'a Ship> {
    let distance = |ship: &Ship| ship.pose.at().distance_squared(to);
    ships
        .into_iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl<'a> Briefing<'a> {
    /// Those that are on the board, or about to be.
    fn ships(&self, who: &Who) -> Vec<&'a Ship> {
        let is_about =
            |ship: &Ship| ship.is_in_play() || ship.whereabouts == Whereabouts::Undeployed;
        let all = self.battle.ships.iter().zip(&self.scene.pieces);
        all.filter(|(ship, piece)| is_about(ship) && who.includes(piece))
            .map(|(ship, _)| ship)
            .collect()
    }

    /// Those that have no errand yet.
    fn idle(&self, who: &Who, side: Side) -> Vec<&'a Ship> {
        let mut ships: Vec<&Ship> = self.ships(who);
        ships.retain(|ship| ship.side == side && self.errands[ship.id.index()].is_none());
        ships
    }

    fn zone(&self, area: Area) -> u8 {
        let mut zones = self.scene.mission.zones.iter();
        zones.position(|zone| zone.shape == area).unwrap_or(0) as u8
    }

    fn motive(&self, aim: &Aim, kind: fn(u8) -> Motive) -> Motive {
        let index: Option<usize> = self.scene.mission.objective(aim.objective);
        index.map_or(Motive::Decide, |index| kind(index as u8))
    }

    /// A fixed thing can only pick its target, and an unarmed one only go somewhere.
    fn send(&mut self, ship: &Ship, job: Job, motive: Motive) {
        let is_fit: bool = match job {
            Job::Hunt(_) => ship.is_armed(),
            Job::Cover(ward) => ship.is_armed() && !ship.is_fixed() && ward != ship.id,
            _ => !ship.is_fixed(),
        };
        if is_fit {
            self.errands[ship.id.index()] = Some(Errand { job, motive });
        }
    }

    fn send_all(&mut self, ships: Vec<&Ship>, job: Job, motive: Motive) {
        ships
            .into_iter()
            .for_each(|ship| self.send(ship, job, motive));
    }

    /// Sets each ship on the nearest of some others.
    fn pair(
        &mut self,
        ships: Vec<&Ship>,
        others: &[&Ship],
        job: fn(ShipId) -> Job,
        motive: Motive,
    ) {
        for ship in ships {
            let is_hunt: bool = matches!(job(ship.id), Job::Hunt(_));
            let fitting = others
                .iter()
                .copied()
                .filter(|it| (it.side != ship.side) == is_hunt);
            if let Some(other) = nearest(fitting, ship.pose.at()) {
                self.send(ship, job(other.id), motive);
            }
        }
    }

    fn obey(&mut self) {
        for ship in &self.battle.ships {
            let zone = |name: &str| self.scene.mission.zone(name);
            match self.scene.orders(&self.scene.pieces[ship.id.index()]) {
                Orders::Hunt(who) => {
                    self.pair(vec![ship], &self.ships(who), Job::Hunt, Motive::Orders)
                }
                Orders::GoTo(name) if let Some(area) = zone(name) => {
                    self.send(ship, Job::Reach(self.zone(area)), Motive::Orders)
                }
                Orders::Guard(name) if let Some(area) = zone(name) => {
                    let is_near = |it: &&Ship| area.distance(it.pose.at()) < BEAT;
                    let intruder: Option<&Ship> =
                        nearest(self.battle.enemies_of(ship), area.centre())
                            .filter(|it| is_near(it) && is_near(&ship) && ship.is_armed());
                    let job: Job =
                        intruder.map_or(Job::Stay(self.zone(area)), |it| Job::Hunt(it.id));
                    self.send(ship, job, Motive::Orders);
                }
                _ => {}
            }
        }
    }

    /// The player's side. Whoever is left over covers the ships that run errands.
    fn pursue(&mut self, aims: &[Aim]) {
        for aim in aims {
            let motive: Motive = self.motive(aim, Motive::Meet);
            let mut idle: Vec<&Ship> = self.idle(&Who::Player, Side::South);
            // A bonus never takes the last ship.
            let spare: usize = idle.len().saturating_sub(aim.is_bonus.into());
            match aim.task {
                Task::Carry { piece, to } => {
                    let carrier: &Ship = &self.battle.ships[piece as usize];
                    if !aim.is_bonus || idle.iter().any(|ship| ship.id == carrier.id) {
                        self.send(carrier, Job::Reach(self.zone(to)), motive);
                    }
                }
                Task::Bring { ref who, to, count } => {
                    let mut ships: Vec<&Ship> = self.idle(who, Side::South);
                    ships.sort_by_key(|ship| to.distance(ship.pose.at()) as u32);
                    if aim.is_bonus {
                        ships.truncate(if count as usize <= spare {
                            count as usize
                        } else {
                            0
                        });
                    }
                    self.send_all(ships, Job::Reach(self.zone(to)), motive);
                }
                Task::Visit(_) if spare > 0 => self.visit(aims, aim, &idle, motive),
                Task::Hold(area) => {
                    idle.sort_by_key(|ship| area.distance(ship.pose.at()) as u32);
                    idle.truncate(spare.div_ceil(2));
                    self.send_all(idle, Job::Stay(self.zone(area)), motive);
                }
                Task::Destroy(ref who) | Task::Stop { ref who, .. } => {
                    self.pair(idle, &self.ships(who), Job::Hunt, motive)
                }
                Task::Protect(ref who @ Who::Named(_)) => {
                    self.pair(idle, &self.ships(who), Job::Cover, motive)
                }
                _ => {}
            }
        }
        for runner in self.ships(&Who::Player) {
            if let Some(Errand {
                job: Job::Reach(_) | Job::Stay(_) | Job::Visit(_),
                motive,
            }) = self.errands[runner.id.index()]
            {
                self.send_all(
                    self.idle(&Who::Player, Side::South),
                    Job::Cover(runner.id),
                    motive,
                );
            }
        }
    }

    /// Of an objective's markers that nobody is going to, the one that is nearest to a ship gets it.
    fn visit(&mut self, aims: &[Aim], aim: &Aim, idle: &[&Ship], motive: Motive) {
        let open = (0..self.scene.mission.markers.len()).filter_map(|marker| {
            let MarkerState::Lying(at) = self.scene.marker(marker) else {
                return None;
            };
            let job = Job::Visit(marker as u8);
            let is_wanted: bool = aims
                .iter()
                .any(|it| it.objective == aim.objective && it.task == Task::Visit(at));
            let is_taken: bool = self.errands.iter().flatten().any(|it| it.job == job);
            let ship: &Ship =
                nearest(idle.iter().copied(), at).filter(|_| is_wanted && !is_taken)?;
            Some((ship.pose.at().distance(at), ship, job))
        });
        if let Some((_, ship, job)) = open.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.send(ship, job, motive);
        }
    }

    /// The enemy's ships that have no orders.
    fn foil(&mut self, aim: &Aim) {
        let motive: Motive = self.motive(aim, Motive::Foil);
        let idle: Vec<&Ship> = self.idle(&Who::Enemy, Side::North);
        let targets: Vec<&Ship> = match aim.task {
            Task::Stop { ref who, before } => {
                return self.send_all(
                    self.idle(who, Side::North),
                    Job::Reach(self.zone(before)),
                    motive,
                );
            }
            Task::Hold(area) => return self.send_all(idle, Job::Stay(self.zone(area)), motive),
            Task::Carry { piece, .. } => vec![&self.battle.ships[piece as usize]],
            Task::Protect(ref who) | Task::Bring { ref who, .. } => self.ships(who),
            Task::Visit(_) => {
                let mut ships: Vec<&Ship> = self.ships(&Who::Player);
                ships.retain(|it| {
                    matches!(
                        self.errands[it.id.index()],
                        Some(Errand {
                            job: Job::Visit(_),
                            ..
                        })
                    )
                });
                ships
            }
            Task::Destroy(ref who @ Who::Named(_)) => {
                let wards: Vec<&Ship> = self.ships(who);
                let mut escorts: Vec<&Ship> = idle;
                escorts.retain(|ship| wards.iter().all(|ward| ward.id != ship.id));
                return self.pair(escorts, &wards, Job::Cover, motive);
            }
            Task::Destroy(_) => return,
        };
        self.pair(idle, &targets, Job::Hunt, motive);
    }

    /// Any ship that still has nothing to do fights the nearest enemy, for the first open objective.
    fn fight_on(&mut self) {
        let count: usize = self.scene.mission.objectives.len();
        let Some(first) = (0..count).find(|&it| self.scene.status(it) == Status::Open) else {
            return;
        };
        let (own, enemies): (Vec<&Ship>, Vec<&Ship>) =
            (self.ships(&Who::Player), self.ships(&Who::Enemy));
        self.pair(
            self.idle(&Who::Player, Side::South),
            &enemies,
            Job::Hunt,
            Motive::Meet(first as u8),
        );
        self.pair(
            self.idle(&Who::Enemy, Side::North),
            &own,
            Job::Hunt,
            Motive::Foil(first as u8),
        );
    }

    fn weigh(&mut self, aim: &Aim) {
        let (ships, stake): (Vec<&Ship>, u8) = match aim.task {
            Task::Protect(ref who @ Who::Named(_))
            | Task::Destroy(ref who @ Who::Named(_))
            | Task::Bring {
                who: ref who @ Who::Named(_),
                ..
            }
            | Task::Stop { ref who, .. } => (self.ships(who), VITAL),
            Task::Carry { piece, .. } => (vec![&self.battle.ships[piece as usize]], CARRIER),
            Task::Hold(area) => {
                let inside = self
                    .battle
                    .flying()
                    .filter(|ship| area.contains(ship.pose.at()));
                return inside.for_each(|ship| self.raise(ship, NUISANCE));
            }
            _ => return,
        };
        for ship in &ships {
            let share: u8 = if aim.is_bonus {
                0
            } else {
                stake / ships.len() as u8
            };
            self.raise(ship, share.max(BONUS));
            for hunter in self.battle.enemies_of(ship) {
                if self.errands[hunter.id.index()].is_some_and(|it| it.job == Job::Hunt(ship.id)) {
                    self.raise(hunter, NUISANCE);
                }
            }
        }
    }

    fn raise(&mut self, ship: &Ship, stake: u8) {
        let own: &mut u8 = &mut self.stakes[ship.id.index()];
        *own = stake.max(*own);
    }
}
