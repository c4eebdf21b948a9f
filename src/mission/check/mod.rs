//! What a mission refers to that is not there, or that is past a limit.

mod possible;

use std::ops::RangeInclusive;

use super::{Boon, Deed, Goal, Join, Mission, Orders, Place, Team, Trigger, Who, is_same_name};
use crate::table::{Area, Problem, Vector};

pub const LAST_ROUNDS: RangeInclusive<u32> = 1..=50;
/// Of each of a mission's lists, and of an event's deeds.
pub const MOST_ENTRIES: usize = 40;
pub const MOST_OFFERS: usize = 3;
pub const MOST_LETTERS: usize = 4000;

/// What a game knows of a level's pieces.
#[derive(Clone, Debug)]
pub struct Cast {
    pub board: Vector,
    /// The level's own squads or ships, and the mission's units.
    pub groups: Vec<Group>,
    /// Waves bring enemies without number.
    pub has_waves: bool,
    /// How far from a piece's centre it can handle a marker, at most.
    pub reach: f32,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub team: Team,
    pub count: u32,
    /// The furthest that it can go in a round. It is 0 for a fixed thing.
    pub speed: f32,
    /// Where it may start.
    pub start: Area,
}

impl Who {
    fn covers(&self, group: &Group) -> bool {
        match self {
            Self::Player => group.team == Team::Player && group.speed > 0.0,
            Self::Enemy => group.team == Team::Enemy,
            Self::Named(name) => is_same_name(name, &group.name),
        }
    }
}

impl Mission {
    /// What is past a limit. A game asks this first, and reads no further if there is any.
    pub fn excesses(&self) -> Vec<Problem> {
        let deeds = self.events.iter().map(|event| event.deeds.len()).max();
        let lists: [(&str, usize, usize); 9] = [
            ("objectives", self.objectives.len(), MOST_ENTRIES),
            ("zones", self.zones.len(), MOST_ENTRIES),
            ("markers", self.markers.len(), MOST_ENTRIES),
            ("units", self.units.len(), MOST_ENTRIES),
            ("waves", self.waves.len(), MOST_ENTRIES),
            (
                "events",
                self.events.len().max(deeds.unwrap_or(0)),
                MOST_ENTRIES,
            ),
            ("tips", self.tips.len(), MOST_ENTRIES),
            ("offers", self.offers.len(), MOST_OFFERS),
            ("briefing", self.briefing.chars().count(), MOST_LETTERS),
        ];
        let long = lists.into_iter().filter(|(_, count, most)| count > most);
        let mut problems = Vec::from_iter(long.map(|(field, count, most)| {
            Problem::error(
                format!("mission.{field}"),
                format!("{count} is more than the limit of {most}"),
            )
        }));
        if !LAST_ROUNDS.contains(&self.rounds) {
            let (least, most): (u32, u32) = LAST_ROUNDS.into_inner();
            let cause = format!("{} is not from {least} to {most}", self.rounds);
            problems.push(Problem::error("mission.rounds", cause));
        }
        problems
    }

    /// Errors and warnings, for a mission without excesses.
    pub fn problems(&self, cast: &Cast) -> Vec<Problem> {
        let mut check = Check {
            mission: self,
            cast,
            problems: Vec::new(),
        };
        check.places();
        check.objectives();
        check.events();
        check.extras();
        if !check.problems.iter().any(Problem::is_error) {
            check.order();
            check.time();
        }
        check.problems
    }
}

struct Check<'a> {
    mission: &'a Mission,
    cast: &'a Cast,
    problems: Vec<Problem>,
}

impl<'a> Check<'a> {
    fn require(&mut self, holds: bool, field: &str, cause: impl Into<String>) {
        (self.problems).extend((!holds).then(|| Problem::error(format!("mission.{field}"), cause)));
    }

    fn advise(&mut self, holds: bool, field: &str, cause: impl Into<String>) {
        (self.problems)
            .extend((!holds).then(|| Problem::warning(format!("mission.{field}"), cause)));
    }

    fn known(&mut self, field: &str, kind: &str, name: &str, all: Vec<&str>) -> bool {
        let is_known: bool = all.iter().any(|it| is_same_name(it, name));
        if !is_known {
            (self.problems).push(Problem::unknown(
                format!("mission.{field}"),
                kind,
                name,
                all,
            ));
        }
        is_known
    }

    fn zone(&mut self, field: &str, name: &str) {
        let all = self.mission.zones.iter().map(|it| it.name.as_str());
        self.known(field, "zone", name, all.collect());
    }

    fn objective(&mut self, field: &str, name: &str) {
        let all = self.mission.objectives.iter().map(|it| it.name.as_str());
        self.known(field, "objective", name, all.collect());
    }

    fn unit(&mut self, field: &str, name: &str) {
        let all = self.mission.units.iter().map(|it| it.name.as_str());
        self.known(field, "unit", name, all.collect());
    }

    fn groups(&self, who: &Who) -> Vec<&'a Group> {
        self.cast
            .groups
            .iter()
            .filter(|it| who.covers(it))
            .collect()
    }

    fn who(&mut self, field: &str, who: &Who, count: u32) {
        if let Who::Named(name) = who {
            let all = self.cast.groups.iter().map(|it| it.name.as_str());
            if !self.known(field, "unit", name, all.collect()) {
                return;
            }
        }
        let all: u32 = self.groups(who).iter().map(|group| group.count).sum();
        let is_endless: bool = *who == Who::Enemy && self.cast.has_waves;
        let cause = format!(
            "it needs {} of {}, and there are {all}",
            count.max(1),
            who.words()
        );
        self.require(is_endless || count.max(1) <= all, field, cause);
    }

    fn orders(&mut self, field: &str, orders: &Orders) {
        match orders {
            Orders::Free => {}
            Orders::Hunt(who) => self.who(field, who, 0),
            Orders::Guard(zone) | Orders::GoTo(zone) => self.zone(field, zone),
        }
    }

    fn point(&mut self, field: &str, at: Vector) {
        if !at.abs().cmple(self.cast.board / 2.0).all() {
            let problem = Problem::error(format!("mission.{field}"), "it is off the board");
            (self.problems).push(if at.is_finite() {
                problem.at(at)
            } else {
                problem
            });
        }
    }

    fn name(&mut self, field: &str, name: &str, mut earlier: impl Iterator<Item = &'a String>) {
        let field = format!("{field}.name");
        self.require(!name.trim().is_empty(), &field, "it needs a name");
        let is_taken: bool = earlier.any(|it| is_same_name(it, name));
        self.require(
            !is_taken,
            &field,
            format!("another is called \"{name}\" too"),
        );
    }

    fn places(&mut self) {
        let mission: &Mission = self.mission;
        for (index, zone) in mission.zones.iter().enumerate() {
            let field = format!("zones[{index}]");
            self.name(
                &field,
                &zone.name,
                mission.zones[..index].iter().map(|it| &it.name),
            );
            self.point(&format!("{field}.shape"), zone.shape.centre());
            let half: Vector = zone.shape.half();
            let fits: bool = half.cmpgt(Vector::ZERO).all() && half.cmple(self.cast.board).all();
            let cause: &str = "its size must be above 0, and at most twice the board's";
            self.require(fits, &format!("{field}.shape"), cause);
        }
        for (index, marker) in mission.markers.iter().enumerate() {
            self.name(
                &format!("markers[{index}]"),
                &marker.name,
                std::iter::empty(),
            );
            self.point(&format!("markers[{index}].at"), marker.at.into());
        }
        for (index, unit) in mission.units.iter().enumerate() {
            let field = format!("units[{index}]");
            let rivals = (self.cast.groups.iter()).filter(|group| group.team != unit.side);
            self.name(&field, &unit.name, rivals.map(|group| &group.name));
            self.orders(&format!("{field}.orders"), &unit.orders);
            let first = mission
                .units
                .iter()
                .find(|it| is_same_name(&it.name, &unit.name));
            let cause: &str = "units that share a name must share their orders";
            self.require(
                first.is_none_or(|it| it.orders == unit.orders),
                &format!("{field}.orders"),
                cause,
            );
            self.require(
                unit.facing.is_finite(),
                &format!("{field}.facing"),
                "it is not a number",
            );
            if let Place::At(points) = &unit.place {
                let field = format!("{field}.place");
                self.require(!points.is_empty(), &field, "it needs a point");
                points.iter().for_each(|&at| self.point(&field, at.into()));
            }
        }
    }

    fn objectives(&mut self) {
        let mission: &Mission = self.mission;
        let wins = |deed: &Deed| matches!(deed, Deed::Win(_));
        let can_win: bool = mission.deeds().any(wins)
            || (mission.objectives.iter())
                .any(|it| it.join != Join::Bonus && !it.goal.is_protect());
        let cause: &str =
            "nothing wins it: it needs an objective that is neither a bonus nor only to protect";
        self.require(can_win, "objectives", cause);
        for (index, objective) in mission.objectives.iter().enumerate() {
            let earlier = mission.objectives[..index].iter().map(|it| &it.name);
            self.name(&format!("objectives[{index}]"), &objective.name, earlier);
            self.goal(&format!("objectives[{index}].goal"), &objective.goal);
        }
    }

    fn goal(&mut self, field: &str, goal: &Goal) {
        goal.zone()
            .into_iter()
            .for_each(|zone| self.zone(field, zone));
        if let Goal::Survive { rounds } | Goal::Hold { rounds, .. } = goal {
            self.require(*rounds > 0, field, "it needs at least 1 round");
        }
        if let Goal::Fetch { marker, count, .. } | Goal::Scan { marker, count } = goal {
            let names = self.mission.markers.iter().map(|it| it.name.as_str());
            if self.known(field, "marker", marker, names.collect()) {
                let all: usize = self.mission.markers_named(marker).count();
                let cause =
                    format!("it needs {count} markers called \"{marker}\", and there are {all}");
                self.require(*count as usize <= all, field, cause);
            }
        }
        let Some((who, count)) = goal.subject() else {
            return;
        };
        self.who(field, &who, count);
        let groups: Vec<&Group> = self.groups(&who);
        let has = |team: Team| groups.iter().any(|group| group.team == team);
        if matches!(goal, Goal::Destroy { .. }) {
            self.require(
                !has(Team::Player),
                field,
                "the player cannot attack their own side",
            );
        } else {
            let cause = format!("{} is not on the player's side", who.words());
            self.require(!has(Team::Enemy) && who != Who::Enemy, field, cause);
        }
        let is_stuck: bool = goal.zone().is_some() && groups.iter().any(|it| it.speed == 0.0);
        self.require(!is_stuck, field, format!("{} cannot move", who.words()));
    }

    fn events(&mut self) {
        let mission: &Mission = self.mission;
        for (index, event) in mission.events.iter().enumerate() {
            let field = format!("events[{index}].when");
            match &event.when {
                Trigger::Round(round) => {
                    let cause = format!(
                        "the mission has rounds 1 to {}, and no round {round}",
                        mission.rounds
                    );
                    self.require((1..=mission.rounds).contains(round), &field, cause);
                }
                Trigger::Entered { who, zone } => {
                    self.who(&field, who, 0);
                    self.zone(&field, zone);
                }
                Trigger::Lost { who, count } => self.who(&field, who, *count),
                Trigger::Met(name) | Trigger::Failed(name) => self.objective(&field, name),
            }
            self.advise(
                !event.deeds.is_empty(),
                &format!("events[{index}].do"),
                "it does nothing",
            );
            for (place, deed) in event.deeds.iter().enumerate() {
                let field = format!("events[{index}].do[{place}]");
                match deed {
                    Deed::Reinforce(name) => self.unit(&field, name),
                    Deed::Order { who, orders } => {
                        self.who(&field, who, 0);
                        self.orders(&field, orders);
                    }
                    Deed::Add(name) | Deed::Drop(name) => self.objective(&field, name),
                    Deed::Say(text) | Deed::Win(text) | Deed::Lose(text) => {
                        self.require(!text.trim().is_empty(), &field, "it needs some words");
                    }
                }
            }
        }
    }

    fn extras(&mut self) {
        let mission: &Mission = self.mission;
        for (index, offer) in mission.offers.iter().enumerate() {
            let earlier = mission.offers[..index].iter().map(|it| &it.name);
            self.name(&format!("offers[{index}]"), &offer.name, earlier);
            if let Boon::Squad(name) = &offer.boon {
                let field = format!("offers[{index}].boon");
                self.unit(&field, name);
                let is_enemy: bool = (mission.units.iter())
                    .any(|unit| unit.side == Team::Enemy && is_same_name(&unit.name, name));
                self.require(
                    !is_enemy,
                    &field,
                    format!("{name} is not on the player's side"),
                );
            }
        }
        let is_paid: bool = mission.objectives.iter().any(|it| it.supply > 0);
        let has_offers: bool = !mission.offers.is_empty();
        self.advise(
            is_paid || !has_offers,
            "offers",
            "no objective pays the supply to buy them",
        );
        self.advise(
            has_offers || !is_paid,
            "offers",
            "there is nothing to spend the supply on",
        );
        for (index, wave) in mission.waves.iter().enumerate() {
            let field = format!("waves[{index}].round");
            let is_repeated: bool = mission.waves[..index]
                .iter()
                .any(|it| it.round == wave.round);
            self.require(!is_repeated, &field, "another entry has the same round");
            let cause = format!("the mission has rounds 1 to {}", mission.rounds);
            self.require((1..=mission.rounds).contains(&wave.round), &field, cause);
        }
        for (index, tip) in mission.tips.iter().enumerate() {
            if !tip.objective.is_empty() {
                self.objective(&format!("tips[{index}].objective"), &tip.objective);
            }
        }
    }
}
