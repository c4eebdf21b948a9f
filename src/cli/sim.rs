//! `sim`: many games without a window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::arguments::Swarm;
use super::arguments::{DogfightSim, HordeSim, Marines, Pilot, Sim};
use super::output::{Kind, Output, keep_apart};
use super::{Failure, INTERRUPTED, report, summary};
use crate::campaign::Campaign;
use crate::dogfight::{BySide, Faction, PilotLevel, Side, Squad};
use crate::files::{FileError, Level, Limit, Text, xws};
use crate::lab::{Batch, Progress, Results, Trial};
use crate::storage::is_standard_output;
use crate::table::plain_id;
use crate::{dogfight, horde};

pub fn run(sim: &Sim, overwrite: bool) -> Result<(), Failure> {
    let squads = [&sim.dogfight.rebel, &sim.dogfight.imperial].into_iter();
    let inputs = Vec::from_iter(
        squads
            .flatten()
            .chain([&sim.level])
            .chain(sim.horde.armies.paths()),
    );
    let json = sim.json.then(|| PathBuf::from("-"));
    keep_apart(&inputs, &[sim.outputs(), Vec::from_iter(&json)].concat())?;
    if let Some(found) = Campaign::find(&sim.level) {
        return super::campaign::sim(found?, sim, overwrite);
    }
    let trial: Trial = trial_of(&sim.horde.armies.field(Level::load(&sim.level)?)?, sim)?;
    if !sim.prefer.is_empty() {
        let message = "--prefer is for a campaign, and this is a level";
        return Err(Failure::Usage(message.to_owned()));
    }
    let (mut sinks, mut results) = (Sinks::open(sim, overwrite)?, Results::new(&trial, sim.seed));
    sinks.write(&[], || results.csv_heading())?;
    let progress: Arc<Progress> = sinks.progress.clone();
    trial.run(sim.batch(), sim.log.is_some(), &progress, |mut played| {
        let log: Vec<u8> = std::mem::take(&mut played.log);
        let row = results.add(played);
        Ok(sinks.write(&log, || results.csv_row(&row))?)
    })?;
    let first_game = |path: &Path| Ok(trial.save(sim.seed)?.stored(path)?);
    sinks.finish(first_game, || match sim.json {
        true => results.to_json(),
        false => summary::describe(&results),
    })
}

pub fn trial_of(level: &Level, sim: &Sim) -> Result<Trial, Failure> {
    match level {
        Level::Horde(level) => horde_trial(level, sim),
        Level::Dogfight(level) => dogfight_trial(level, sim),
    }
}

impl Sim {
    fn outputs(&self) -> Vec<&PathBuf> {
        Vec::from_iter([&self.csv, &self.log, &self.save].into_iter().flatten())
    }

    pub fn batch(&self) -> Batch {
        Batch {
            games: self.games,
            first_seed: self.seed,
            jobs: self.jobs,
        }
    }
}

/// Where the results go as they come.
pub struct Sinks<'a> {
    sim: &'a Sim,
    csv: Option<Output>,
    log: Option<Output>,
    save: Option<Output>,
    pub progress: Arc<Progress>,
    /// There is none while a file goes to standard output.
    bar: Option<ProgressBar>,
}

impl<'a> Sinks<'a> {
    /// Opened first, so that a bad path is found before the games are played.
    pub fn open(sim: &'a Sim, overwrite: bool) -> Result<Self, FileError> {
        let open = |path: &Option<PathBuf>, kind: Kind| {
            let output = path
                .as_ref()
                .map(|path| Output::open(path, kind, overwrite));
            output.transpose()
        };
        let progress = Arc::new(Progress::default());
        cancel_on_interrupt(progress.clone());
        let is_piped: bool = sim.outputs().iter().any(|path| is_standard_output(path));
        Ok(Self {
            sim,
            csv: open(&sim.csv, Kind::Table)?,
            log: open(&sim.log, Kind::Log)?,
            save: open(&sim.save, Kind::Save)?,
            bar: (!is_piped).then(|| progress_bar(sim.games, progress.clone())),
            progress,
        })
    }

    pub fn write(&mut self, log: &[u8], row: impl FnOnce() -> Vec<u8>) -> Result<(), FileError> {
        self.log.iter_mut().try_for_each(|file| file.append(log))?;
        (self.csv.as_mut()).map_or(Ok(()), |file| file.append(&row()))?;
        if self.is_unread() {
            self.progress.cancel();
        }
        Ok(())
    }

    fn is_unread(&self) -> bool {
        let mut all = [&self.csv, &self.log, &self.save].into_iter().flatten();
        self.bar.is_none() && all.all(Output::is_closed)
    }

    pub fn finish(
        mut self,
        first_game: impl FnOnce(&Path) -> Result<Vec<u8>, Failure>,
        words: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if self.is_unread() {
            return Ok(());
        } else if self.progress.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        if let Some((output, path)) = self.save.as_mut().zip(self.sim.save.as_ref()) {
            output.append(&first_game(path)?)?;
        }
        drop(self.bar);
        let mut all = [self.csv, self.log, self.save].into_iter().flatten();
        all.try_for_each(Output::commit)?;
        report(words(), &self.sim.outputs())
    }
}

/// Ctrl+C ends the run in good order, so that it leaves no unfinished file. A second one does not wait.
pub fn cancel_on_interrupt(progress: Arc<Progress>) {
    let handler = move || match progress.is_cancelled() {
        true => std::process::exit(INTERRUPTED.into()),
        false => progress.cancel(),
    };
    // Without a handler the games still run.
    ctrlc::set_handler(handler).ok();
}

/// It shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(games: u64, progress: Arc<Progress>) -> ProgressBar {
    const WIDTH: u64 = 30;
    let draw = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        let played = progress.played().min(games);
        let filled = "#".repeat((played * WIDTH / games) as usize);
        write!(out, "[{filled:0$}] {played}/{games} games", WIDTH as usize).ok();
    };
    let style = ProgressStyle::with_template("{games} {elapsed}").expect("the template is sound");
    let bar = ProgressBar::no_length()
        .with_style(style.with_key("games", draw))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

fn horde_options(names: &[String]) -> Result<horde::Options, Failure> {
    let mut options = horde::Options::default();
    let switches = options.switches();
    let known = switches
        .each_ref()
        .map(|switch| switch.name.to_lowercase().replace(' ', "-"));
    for name in names {
        let found = known.iter().position(|id| plain_id(id) == plain_id(name));
        let unknown = || {
            Failure::Usage(format!(
                "--option {name:?} is not one of {}",
                known.join(", ")
            ))
        };
        *switches[found.ok_or_else(unknown)?].on = true;
    }
    Ok(options)
}

pub fn horde_setup(asked: &HordeSim) -> Result<horde::Setup, Failure> {
    Ok(horde::Setup {
        defender: match asked.marines {
            None | Some(Marines::Hold) => horde::Seat::Hold,
            Some(Marines::Tactician) => horde::Seat::Tactician,
            Some(Marines::Expert) => horde::Seat::Expert,
        },
        attacker: match asked.swarm {
            None | Some(Swarm::Script) => horde::Swarm::Script,
            Some(Swarm::Cunning) => horde::Swarm::Cunning,
        },
        start_round: asked.start_round.unwrap_or(1),
        options: horde_options(&asked.options)?,
        ..horde::Setup::default()
    })
}

fn horde_trial(level: &Arc<horde::Level>, sim: &Sim) -> Result<Trial, Failure> {
    if sim.dogfight != DogfightSim::default() {
        let message = "--rebel, --imperial and their -ai options are for a dogfight, and this level is a horde";
        return Err(Failure::Usage(message.to_owned()));
    }
    let start_round = sim.horde.start_round.unwrap_or(1);
    if start_round > 1 && level.mission().is_some() {
        let message = "--start-round is not for a mission, which is played from its first round";
        return Err(Failure::Usage(message.to_owned()));
    }
    if let Some(last) = sim.max_rounds.filter(|last| *last < start_round) {
        let message = format!(
            "--max-rounds {last} comes before --start-round {start_round}; it is the number of the last round"
        );
        return Err(Failure::Usage(message));
    }
    let setup = horde::Setup {
        max_rounds: sim.max_rounds,
        ..horde_setup(&sim.horde)?
    };
    Ok(Trial::horde(level.clone(), setup))
}

fn dogfight_trial(level: &Arc<dogfight::Level>, sim: &Sim) -> Result<Trial, Failure> {
    if sim.horde != HordeSim::default() {
        let message = "--marines, --swarm, --start-round and --option are for a horde, and this level is a dogfight";
        return Err(Failure::Usage(message.to_owned()));
    }
    let seat = |pilot| {
        dogfight::Seat::Computer(match pilot {
            None | Some(Pilot::Chart) => PilotLevel::Chart,
            Some(Pilot::Veteran) => PilotLevel::Veteran,
            Some(Pilot::Ace) => PilotLevel::Ace,
            Some(Pilot::Jouster) => PilotLevel::Jouster,
            Some(Pilot::Flanker) => PilotLevel::Flanker,
            Some(Pilot::Blocker) => PilotLevel::Blocker,
            Some(Pilot::Sniper) => PilotLevel::Sniper,
        })
    };
    let mut setup = dogfight::Setup {
        seats: BySide {
            south: seat(sim.dogfight.rebel_ai),
            north: seat(sim.dogfight.imperial_ai),
        },
        max_rounds: sim.max_rounds,
        ..dogfight::Setup::default()
    };
    for (side, asked) in [
        (Side::South, &sim.dogfight.rebel),
        (Side::North, &sim.dogfight.imperial),
    ] {
        asked
            .iter()
            .try_for_each(|asked| give_squad(&mut setup, side, asked, level.file().points))?;
    }
    Ok(Trial::dogfight(level.clone(), setup))
}

/// A file of that name comes before a random or ready-made squad.
fn give_squad(
    setup: &mut dogfight::Setup,
    side: Side,
    asked: &Path,
    limit: u32,
) -> Result<(), FileError> {
    let name = asked
        .to_str()
        .filter(|_| !crate::storage::exists(asked))
        .unwrap_or_default();
    let faction = Faction::ALL
        .into_iter()
        .find(|faction| name.strip_prefix("random-") == Some(faction.id()));
    if name == "random" || faction.is_some() {
        (setup.drawn[side], setup.factions[side]) = (Some(dogfight::Draw::Random), faction);
        return Ok(());
    }
    let text = match Squad::named(name) {
        Some(squad) => Text::new(name, xws::write(squad).as_str(), Limit::SMALL)?,
        None => Text::read(asked, Limit::SMALL)?,
    };
    setup.squads[side] = Some(xws::read_legal(&text, limit)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_found_by_its_name_and_an_unknown_one_is_refused() {
        let on = horde_options(&["Harder-Opening".to_owned()]).ok();
        assert_eq!(
            on.map(horde::Options::changes),
            Some(vec!["Harder opening".to_owned()])
        );
        assert!(matches!(
            horde_options(&["easier".to_owned()]),
            Err(Failure::Usage(_))
        ));
    }
}
