//! `sight`: what one model sees of another, with no others on the board.

use std::str::FromStr;

use serde_json::json;

use super::arguments::Sight;
use super::{Failure, print};
use crate::files::Level;
use crate::horde::army::Profile;
use crate::horde::formation::Obstruction;
use crate::horde::level::ground_save;
use crate::horde::sight::{self, Body, Eye};
use crate::horde::terrain::Spot;
use crate::horde::{self, blocker_name};
use crate::table::{Vector, percent_to};

/// A profile at a spot, as `tactical@0,5.5,2`.
#[derive(Clone, Debug)]
pub struct Standing {
    profile: String,
    spot: Spot,
}

impl FromStr for Standing {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "it must be PROFILE@X,Y,FLOOR, such as tactical@0,5.5,2";
        let (profile, place) = typed.rsplit_once('@').ok_or(FORM)?;
        let parts: Vec<&str> = place.split(',').map(str::trim).collect();
        let [x, y, floor] = parts[..] else {
            return Err(FORM);
        };
        let inches = |typed: &str| typed.parse().ok().filter(|inches: &f32| inches.is_finite());
        let at = inches(x)
            .zip(inches(y))
            .ok_or("X and Y must be inches from the board's centre")?;
        let floor = floor.parse().or(Err(
            "FLOOR must be a whole number: 0 is the ground, on a hill too",
        ))?;
        Ok(Self {
            profile: profile.into(),
            spot: Spot::new(Vector::from(at), floor),
        })
    }
}

impl Standing {
    fn on<'a>(&self, level: &'a horde::Level, option: &str) -> Result<&'a Profile, Failure> {
        let id = level.catalogue.find_profile(option, &self.profile);
        let profile =
            &level.catalogue[id.map_err(|problem| Failure::Input(problem.to_string()))?];
        let (terrain, Spot { at, floor }) = (&level.terrain, self.spot);
        let obstruction = if !terrain.on_board(at, 0.0) {
            Obstruction::OffBoard
        } else if !terrain.has_floor(self.spot) {
            Obstruction::NoFloor
        } else if terrain.obstacle_at(at, 0.0).is_some() {
            Obstruction::Impassable
        } else {
            return Ok(profile);
        };
        let (name, x, y) = (&profile.name, at.x, at.y);
        Err(Failure::Input(format!(
            "{option}: the {name} cannot stand at {x}, {y} on floor {floor}. {obstruction}"
        )))
    }
}

pub fn run(question: &Sight) -> Result<(), Failure> {
    let Level::Horde(level) = Level::load(&question.level)? else {
        let name = question.level.display();
        return Err(Failure::Input(format!(
            "{name} is a dogfight, and sight is for horde levels"
        )));
    };
    let (from, to, terrain) = (&question.from, &question.to, &level.terrain);
    let (watcher, target) = (from.on(&level, "--from")?, to.on(&level, "--to")?);
    let body = Body::new(terrain, to.spot, target.radius(), target.height);
    let trace = sight::trace(
        terrain,
        &[],
        Eye::of(terrain, from.spot, watcher.height),
        body,
    );
    let (visible, hidden) = (trace.view.is_visible(), trace.view.hidden_fraction());
    let underfoot = ground_save(terrain, to.spot, target);
    let cover = trace.view.cover_save().into_iter().chain(underfoot).min();
    let behind = trace.stop.map(|stop| blocker_name(terrain, None, stop.by));
    if question.json {
        let answer =
            json!({ "visible": visible, "hidden": hidden, "cover": cover, "behind": behind });
        return print(format_args!("{answer:#}\n"));
    }
    let (watcher, target) = (&watcher.name, &target.name);
    let behind = behind.map_or_else(String::new, |name| format!(" behind {name}"));
    let cover = cover.map_or("no".to_owned(), |save| format!("{save}+"));
    print(match visible {
        true => format!(
            "The {watcher} sees the {target}, which is {} hidden{behind} and has {cover} cover.\n",
            percent_to(hidden.into(), 0)
        ),
        false => format!("The {watcher} cannot see the {target}{behind}.\n"),
    })
}
