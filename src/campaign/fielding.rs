//! A battle as an ordinary level: its mission, with the roster in the force and the enemy's answer.

use std::path::Path;

use super::casting::find_profile;
use super::file::{Rival, Threat};
use super::{CampaignFile, Mode, Run, Veteran};
use crate::dogfight::MOST_SKILL;
use crate::dogfight::cards::PilotCard;
use crate::dogfight::level::ShipEntry;
use crate::files::{Level, LevelFile, either};
use crate::horde;
use crate::horde::army::{Army, HIGHEST, Profile};
use crate::horde::level::Banner;
use crate::horde::level::limits::MOST_POINTS;
use crate::mission::{
    Deed, Event, Goal, Join, Mission, Objective, Orders, Place, Team, Trigger, Unit, Who,
};
use crate::table::{Edge, Problem};

/// Enemies that the campaign adds to a mission.
#[derive(Clone)]
pub struct Foe {
    name: String,
    what: String,
    round: u32,
    /// Said as they come.
    words: String,
    /// The name of a bonus objective to destroy them.
    bounty: Option<String>,
}

impl Rival {
    pub(super) fn objective(&self) -> String {
        format!("Bring down {}", self.name)
    }

    pub(super) fn foe(&self, form: &str, round: u32, words: &str) -> Foe {
        Foe {
            name: self.name.clone(),
            what: form.to_owned(),
            round,
            words: words.to_owned(),
            bounty: Some(self.objective()),
        }
    }
}

impl Threat {
    pub(super) fn foe(&self) -> Option<Foe> {
        (!self.what.is_empty()).then(|| Foe {
            name: self.name.clone(),
            what: self.what.clone(),
            round: self.round,
            words: "The enemy has taken your measure, and sends more.".into(),
            bounty: None,
        })
    }
}

impl Foe {
    fn join(&self, mission: &mut Mission, edge: Edge) {
        mission.units.push(Unit {
            name: self.name.clone(),
            side: Team::Enemy,
            what: self.what.clone(),
            place: Place::Edge(edge),
            facing: 0.0,
            floor: 0,
            orders: Orders::Free,
        });
        let mut deeds =
            Vec::from_iter((!self.words.is_empty()).then(|| Deed::Say(self.words.clone())));
        deeds.push(Deed::Reinforce(self.name.clone()));
        deeds.extend(self.bounty.clone().map(Deed::Add));
        mission.events.push(Event {
            when: Trigger::Round(self.round.min(mission.rounds)),
            deeds,
        });
        mission
            .objectives
            .extend(self.bounty.clone().map(|name| Objective {
                join: Join::Bonus,
                name,
                goal: Goal::Destroy {
                    who: Who::Named(self.name.clone()),
                    count: 0,
                },
                supply: 0,
            }));
    }
}

impl Run {
    /// The level of a battle, as the roster stands now.
    pub fn level(&self, battle: usize) -> Result<Level, Problem> {
        let file: &CampaignFile = self.file();
        let rival = file.rival.iter().zip(self.rival_words(battle));
        let rival = rival.filter_map(|(rival, words)| {
            let form: &String = rival
                .forms
                .get(self.meetings().count())
                .or(rival.forms.last())?;
            Some(rival.foe(form, file.battles[battle].rival, &words))
        });
        let threat: Option<&Threat> = self.threat(battle);
        let foes = Vec::from_iter(rival.chain(threat.and_then(Threat::foe)));
        self.level_with(battle, &foes, threat.map_or(0, |it| it.waves))
    }

    pub(super) fn level_with(
        &self,
        battle: usize,
        foes: &[Foe],
        more_waves: u32,
    ) -> Result<Level, Problem> {
        let file: &CampaignFile = self.file();
        let mut level: LevelFile = self.campaign.level(battle).clone();
        // Under a name of its own, no game of it is taken for one of the mission's.
        *level.name_mut() = format!("{}: {}", file.name, file.battles[battle].name);
        if let (LevelFile::Horde(level), 1..) = (&mut level, more_waves) {
            swell(level, more_waves);
        }
        let cast = self.cast(battle).into_iter().enumerate();
        for (place, veteran) in cast.filter_map(|(place, post)| Some((place, &self.roster[post?])))
        {
            match &mut level {
                LevelFile::Horde(level) => lead(level, place, veteran, file),
                LevelFile::Dogfight(level) => fly(&mut level.south[place], veteran, file),
            }
        }
        let edges: Vec<Edge> = match &level {
            LevelFile::Horde(level) => level.edges.clone(),
            LevelFile::Dogfight(_) => vec![Edge::North],
        };
        if let Some(mission) = either!(&mut level, level => level.mission.as_mut()) {
            for (foe, &edge) in foes.iter().zip(edges.iter().cycle()) {
                foe.join(mission, edge);
            }
        }
        let id = Path::new(&file.battles[battle].level)
            .file_stem()
            .unwrap_or_default();
        Level::new(level, &id.to_string_lossy()).map_err(|problems| {
            let first: Option<Problem> = problems.into_iter().find(Problem::is_error);
            first.unwrap_or_else(|| Problem::error("", "its level cannot be played"))
        })
    }
}

/// Waves grow as the force that they are meant for shrinks.
fn swell(level: &mut horde::LevelFile, per_cent: u32) {
    let groups = level.force.iter().flat_map(|squad| &squad.models.0);
    let costs = groups.filter_map(|it| {
        let each: u16 = find_profile(&level.profiles, &it.profile)?.points;
        Some(u64::from(it.count) * u64::from(each))
    });
    let usual: u64 = match level.waves_for {
        0 => costs.sum(),
        points => points.into(),
    };
    level.waves_for = (usual * 100 / (100 + u64::from(per_cent))).min(MOST_POINTS.into()) as u32;
}

/// A squad that differs from the usual gets profiles of its own.
fn lead(level: &mut horde::LevelFile, place: usize, veteran: &Veteran, file: &CampaignFile) {
    level.force[place].name = veteran.name.clone();
    let bonuses: Vec<(&str, i8)> = veteran.bonuses(Mode::Horde);
    let abilities = Vec::from_iter(veteran.awards(file).filter_map(|it| it.ability()));
    if abilities.is_empty() && bonuses.iter().all(|(_, by)| *by == 0) {
        return;
    }
    for group in &mut level.force[place].models.0 {
        let Some(usual) = find_profile(&level.profiles, &group.profile) else {
            continue;
        };
        // An army is known by its profiles' ids, which are about to change.
        if let Some(army) = Army::of(usual).filter(|_| level.force_army.name.is_empty()) {
            level.force_army = Banner {
                name: army.name.into(),
                member: army.member.into(),
            };
        }
        let mut own = Profile {
            id: format!("{}-of-post-{}", usual.id, veteran.post + 1),
            art: usual.art().to_owned(),
            abilities: [&usual.abilities[..], &abilities].concat(),
            ..usual.clone()
        };
        let figures = [
            &mut own.weapon_skill,
            &mut own.ballistic_skill,
            &mut own.initiative,
            &mut own.leadership,
        ];
        for (figure, (_, by)) in figures.into_iter().zip(&bonuses).filter(|(it, _)| **it > 0) {
            *figure = figure.saturating_add_signed(*by).clamp(1, HIGHEST);
        }
        group.profile = own.id.clone();
        level.profiles.retain(|it| it.id != own.id);
        level.profiles.push(own);
    }
}

fn fly(ship: &mut ShipEntry, veteran: &Veteran, file: &CampaignFile) {
    let Ok(pilot) = PilotCard::find(&ship.pilot, "") else {
        return;
    };
    ship.name = veteran.name.clone();
    ship.skill =
        (ship.skill.saturating_add(veteran.rank())).min(MOST_SKILL.saturating_sub(pilot.skill));
    let wounded: u8 = ship.damage.saturating_add(veteran.wounds);
    ship.damage = wounded.min(pilot.stats().hull - 1).max(ship.damage);
    let cards = veteran.awards(file).filter_map(|it| it.card());
    ship.earned.extend(cards.map(|card| card.id.clone()));
}
