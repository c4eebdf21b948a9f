//! Who of the roster takes each place in a level's own force. A place keeps its models or its
//! ship, so a mission is fought with the force that it was made for.

use super::file::Perk;
use super::{Award, Campaign, Mode, Run, Veteran};
use crate::dogfight::cards::{PilotCard, ShipCard};
use crate::files::LevelFile;
use crate::horde::army::{Army, Catalogue, Profile, Rule};
use crate::horde::level::Squad;
use crate::mission::{Deed, Mission, Orders, Trigger, Who, is_same_name};
use crate::table::Problem;

/// What a squad or a ship is, as far as casting cares.
#[derive(Clone, Debug, PartialEq)]
pub struct Sort {
    /// The picture of its commonest model, without arms or colour, or its ship's id.
    kind: String,
    /// Those of one family can stand in for each other. All pilots are of one.
    family: Option<(Option<Army>, Build)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Build {
    Leader,
    Squad,
    Vehicle,
}

impl Sort {
    fn of_profile(profile: &Profile) -> Self {
        let kind: &str = profile.art().split(['+', '#']).next().unwrap_or_default();
        let all: &Catalogue = Catalogue::built_in();
        let army = (all.profile_id(kind)).and_then(|id| Army::of(&all[id]));
        let build: Build = match () {
            () if profile.is_vehicle() => Build::Vehicle,
            () if profile.has(Rule::IndependentCharacter) => Build::Leader,
            () => Build::Squad,
        };
        Self {
            kind: kind.to_owned(),
            family: Some((army, build)),
        }
    }

    fn of_ship(ship: ShipCard) -> Self {
        Self {
            kind: ship.id.clone(),
            family: None,
        }
    }
}

/// One squad or ship of a level's own force.
pub struct Place {
    pub name: String,
    /// `None` if the mission calls it by its name, so that it is one of the story's own people.
    sort: Option<Sort>,
}

impl Place {
    /// How badly someone fits it, from 0, if they can take it at all.
    pub fn misfit(&self, name: &str, sort: &Sort) -> Option<u8> {
        match &self.sort {
            _ if is_same_name(&self.name, name) => Some(0),
            Some(own) if own == sort => Some(1),
            Some(own) if own.family == sort.family => Some(2),
            _ => None,
        }
    }
}

/// In the file's order.
pub fn places(level: &LevelFile) -> Vec<Place> {
    let all: Vec<(String, Option<Sort>)> = match level {
        LevelFile::Horde(file) => {
            let place = |squad: &Squad| {
                let profile = |id: &str| find_profile(&file.profiles, id);
                let first = (squad.models.0.first())
                    .and_then(|it| Some(profile(&it.profile)?.name_for(it.count.into())));
                let most = squad.models.0.iter().rev().max_by_key(|it| it.count);
                let sort = most
                    .and_then(|it| profile(&it.profile))
                    .map(Sort::of_profile);
                (own_or(&squad.name, first), sort)
            };
            file.force.iter().map(place).collect()
        }
        LevelFile::Dogfight(file) => Vec::from_iter(file.south.iter().map(|ship| {
            let pilot: Option<PilotCard> = PilotCard::find(&ship.pilot, "").ok();
            let name: String = own_or(&ship.name, pilot.map(|it| it.name.clone()));
            (name, pilot.map(|it| Sort::of_ship(it.ship)))
        })),
    };
    let called: Vec<String> = level.mission().map(called).unwrap_or_default();
    let place = |(name, sort): (String, Option<Sort>)| Place {
        sort: sort.filter(|_| !called.iter().any(|it| is_same_name(it, &name))),
        name,
    };
    all.into_iter().map(place).collect()
}

fn own_or(own: &str, usual: Option<String>) -> String {
    match own.trim() {
        "" => usual.unwrap_or_default(),
        own => own.to_owned(),
    }
}

/// A level's own profile of this id, or else the built-in one.
pub(super) fn find_profile<'a>(own: &'a [Profile], id: &str) -> Option<&'a Profile> {
    let all: &Catalogue = Catalogue::built_in();
    let built_in = || all.profile_id(id).map(|id| &all[id]);
    own.iter()
        .find(|it| is_same_name(&it.id, id))
        .or_else(built_in)
}

/// The names that a mission's objectives, events and orders use.
fn called(mission: &Mission) -> Vec<String> {
    let hunted = |orders: &Orders| match orders {
        Orders::Hunt(who) => Some(who.clone()),
        _ => None,
    };
    let subjects = mission.objectives.iter().filter_map(|it| it.goal.subject());
    let mut all: Vec<Who> = subjects.map(|(who, _)| who).collect();
    all.extend(mission.units.iter().filter_map(|unit| hunted(&unit.orders)));
    for event in &mission.events {
        if let Trigger::Entered { who, .. } | Trigger::Lost { who, .. } = &event.when {
            all.push(who.clone());
        }
    }
    for deed in mission.deeds() {
        if let Deed::Order { who, orders } = deed {
            all.extend(hunted(orders).into_iter().chain([who.clone()]));
        }
    }
    let names = all.into_iter().filter_map(|who| match who {
        Who::Named(name) => Some(name),
        Who::Player | Who::Enemy => None,
    });
    names.collect()
}

impl Campaign {
    fn profile(&self, post: usize) -> Option<&Profile> {
        let kind: &str = &self.file.roster[post].kind;
        self.levels.values().find_map(|level| match level {
            LevelFile::Horde(file) => find_profile(&file.profiles, kind),
            LevelFile::Dogfight(_) => None,
        })
    }

    pub(super) fn sort(&self, post: usize) -> Result<Sort, Problem> {
        let (kind, field) = (&self.file.roster[post].kind, format!("roster[{post}].kind"));
        let all: &Catalogue = Catalogue::built_in();
        match (self.file.game, self.profile(post)) {
            (Mode::Dogfight, _) => ShipCard::find(kind, &field).map(Sort::of_ship),
            (Mode::Horde, Some(profile)) => Ok(Sort::of_profile(profile)),
            (Mode::Horde, None) => {
                (all.find_profile(&field, kind)).map(|id| Sort::of_profile(&all[id]))
            }
        }
    }

    /// The name of the drawing that stands for a post.
    pub fn picture(&self, post: usize) -> String {
        let kind: String = self.sort(post).map(|it| it.kind).unwrap_or_default();
        format!("{}/{kind}", self.file.game.id())
    }

    /// A vehicle takes no wound that it could shrug off, and never tests its nerve.
    pub(super) fn suits(&self, award: &Award, post: usize) -> bool {
        let is_for_guns: bool = matches!(
            award.gives,
            Perk::Rule(Rule::TwinLinked | Rule::PreferredEnemy | Rule::IgnoresCover)
        );
        is_for_guns || !self.profile(post).is_some_and(Profile::is_vehicle)
    }

    /// Those of the missions' units, and of the enemy's own ships.
    pub(super) fn unit_names(&self) -> impl Iterator<Item = &str> {
        let units = self.levels.values().filter_map(LevelFile::mission);
        let ships = self.levels.values().flat_map(|level| match level {
            LevelFile::Horde(_) => &[][..],
            LevelFile::Dogfight(file) => &file.north,
        });
        let units = units.flat_map(|it| &it.units).map(|it| it.name.as_str());
        units.chain(ships.map(|it| it.name.as_str()))
    }

    /// The same, with the rival's and the threats'.
    pub(super) fn other_names(&self) -> impl Iterator<Item = &str> {
        let rival = self.file.rival.iter().map(|it| it.name.as_str());
        let threats = self.file.threats.iter().map(|it| it.name.as_str());
        self.unit_names().chain(rival).chain(threats)
    }
}

impl Run {
    /// For each place in a battle's force, the post of whoever takes it. A place goes to its
    /// namesake, and then to those not held back, of its own kind, unhurt, and longest idle.
    pub fn cast(&self, battle: usize) -> Vec<Option<usize>> {
        let places: Vec<Place> = places(self.campaign.level(battle));
        let chosen = self.fill(&places, |it, misfit| {
            Some((misfit > 0, it.is_held_back, misfit, it.wounds, it.battles))
        });
        // In the roster's order, so that a newcomer does not push a leader into a lesser ship.
        self.fill(&places, |it, misfit| {
            chosen.contains(&Some(it.post)).then_some(misfit)
        })
    }

    /// Gives each place to the lowest bid for it, and of equal bids to the earliest post.
    fn fill<Bid: Ord>(
        &self,
        places: &[Place],
        bid: impl Fn(&Veteran, u8) -> Option<Bid>,
    ) -> Vec<Option<usize>> {
        let bids = |veteran: &Veteran| {
            let sort: Option<Sort> = self.campaign.sort(veteran.post).ok();
            let each = places.iter().enumerate().filter_map(|(index, place)| {
                let misfit: u8 = place.misfit(&veteran.name, sort.as_ref()?)?;
                Some((bid(veteran, misfit)?, veteran.post, index))
            });
            Vec::from_iter(each)
        };
        let mut bids = Vec::from_iter(self.roster.iter().flat_map(bids));
        bids.sort();
        let mut cast: Vec<Option<usize>> = vec![None; places.len()];
        for (_, post, place) in bids {
            if cast[place].is_none() && !cast.contains(&Some(post)) {
                cast[place] = Some(post);
            }
        }
        cast
    }
}
