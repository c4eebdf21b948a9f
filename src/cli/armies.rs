//! `armies`, and the options that put a force or a horde into a level.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::Failure;
use super::arguments::Armies;
use crate::files::armies::{self, Duty, id_of};
use crate::files::{Fault, FileError, Level};
use crate::horde::muster::{self, Force};
use crate::table::Problem;

pub fn listing(json: bool) -> String {
    let (forces, hordes) = (Force::ready_made(), Force::hordes());
    if json {
        let entry = |force: &Force| json!({ "name": id_of(force), "title": force.name, "army": force.army, "points": force.points() });
        let forces: Vec<Value> = forces.iter().map(entry).collect();
        let hordes: Vec<String> = hordes.iter().map(id_of).collect();
        return format!("{:#}\n", json!({ "forces": forces, "hordes": hordes }));
    }
    let mut text: String = "Forces, for --force\n".into();
    for force in forces {
        let (id, points) = (id_of(force), force.points());
        writeln!(
            text,
            "  {id:20}{:9}{points:>5}  {}",
            force.army, force.blurb
        )
        .ok();
    }
    text += "\nHordes, for --horde\n";
    for horde in hordes {
        writeln!(text, "  {:20}{}", id_of(horde), horde.blurb).ok();
    }
    text
}

impl Armies {
    /// The files that they may name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.force.iter().chain(&self.horde)
    }

    /// The level, with whatever was asked for in place of its own.
    pub(super) fn field(&self, level: Level) -> Result<Level, Failure> {
        let own = match &level {
            _ if *self == Self::default() => return Ok(level),
            Level::Horde(own) => own,
            Level::Dogfight(_) => {
                let message: &str =
                    "--force and --horde are for a horde, and this level is a dogfight";
                return Err(Failure::Usage(message.to_owned()));
            }
        };
        let load = |asked: &Option<PathBuf>, duty: Duty| {
            asked
                .as_ref()
                .map(|name| armies::load(name, duty))
                .transpose()
        };
        let (force, horde) = (
            load(&self.force, Duty::Defend)?,
            load(&self.horde, Duty::Attack)?,
        );
        let refuse = |problems: Vec<Problem>| {
            let faults = problems
                .iter()
                .map(|problem| Fault::new(problem.to_string()));
            FileError::listing(format!("{} with these armies", own.id), faults.collect())
        };
        let fielded = muster::fielded(own, force.as_ref(), horde.as_ref()).map_err(refuse)?;
        Ok(Level::Horde(fielded.into()))
    }
}
