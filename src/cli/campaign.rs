//! `play` and `sim` for a campaign.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::Failure;
use super::arguments::{Armies, Sim};
use super::sim::{Sinks, trial_of};
use super::window::{self, Launch};
use crate::campaign::sim::{Played, Trek};
use crate::campaign::store::Saved;
use crate::campaign::{Campaign, CampaignFile, Reward, Run, Seats};
use crate::files::records::counted;
use crate::lab::{Players, Trial, as_text, csv_line};
use crate::mission::is_same_name;
use crate::table::Problem;

pub const COLUMNS: &str = "campaign,seed,ending,battles,wins,fallen,path,results,rewards";
/// Runs that wait to be counted, each with its log.
const HELD: u64 = 32;

/// Each option with whether it was given.
fn refuse<const N: usize>(options: [(&str, bool); N], why: &str) -> Result<(), Failure> {
    match options.into_iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => Err(Failure::Usage(format!(
            "{name} is not for a campaign, {why}"
        ))),
        None => Ok(()),
    }
}

fn refuse_armies(armies: &Armies) -> Result<(), Failure> {
    let options = [
        ("--force", armies.force.is_some()),
        ("--horde", armies.horde.is_some()),
    ];
    refuse(options, "which has its own roster and enemies")
}

pub fn play(
    campaign: Arc<Campaign>,
    seed: Option<u64>,
    watch: bool,
    armies: &Armies,
) -> Result<(), Failure> {
    refuse_armies(armies)?;
    let saved = Saved {
        run: Run::new(campaign, seed.unwrap_or_else(crate::table::fresh_seed)),
        battle: None,
    };
    window::open(Launch::Campaign {
        saved: saved.into(),
        watch,
    })
}

pub fn sim(campaign: Arc<Campaign>, sim: &Sim, overwrite: bool) -> Result<(), Failure> {
    refuse_armies(&sim.horde.armies)?;
    let squads = [
        ("--rebel", sim.dogfight.rebel.is_some()),
        ("--imperial", sim.dogfight.imperial.is_some()),
    ];
    refuse(squads, "which has its own roster and enemies")?;
    let rules = [
        ("--start-round", sim.horde.start_round.is_some()),
        ("--option", !sim.horde.options.is_empty()),
    ];
    refuse(
        rules,
        "whose battles are played as their missions have them",
    )?;
    refuse(
        [("--save", sim.save.is_some())],
        "which is many games; --log tells them all",
    )?;
    check_preferences(&campaign.file, &sim.prefer)?;
    let first = Run::new(campaign.clone(), 0).level(0);
    let trial: Trial = trial_of(&first.map_err(|it| Failure::Input(it.to_string()))?, sim)?;
    let trek = Trek {
        seats: match &trial {
            Trial::Horde(game) => Seats::Horde(game.setup().clone()),
            Trial::Dogfight(game) => Seats::Dogfight(game.setup().clone()),
        },
        campaign,
        preferred: sim.prefer.clone(),
        with_log: sim.log.is_some(),
    };
    let (mut sinks, mut tally) = (
        Sinks::open(sim, overwrite)?,
        Tally::new(&trek.campaign.file),
    );
    sinks.write(&[], || format!("{COLUMNS}\n").into())?;
    let progress = sinks.progress.clone();
    let play = |seed: u64| trek.play(seed, &progress);
    sim.batch().run(HELD, &progress, play, |played: Played| {
        tally.add(&played);
        Ok(sinks.write(&played.log, || row(&played.run))?)
    })?;
    let (campaign, players): (&Campaign, Players) = (&trek.campaign, trial.players());
    sinks.finish(
        |_| Ok(Vec::new()),
        || match sim.json {
            true => tally.to_json(campaign, &players, trial.level().side_ids(), sim),
            false => tally.describe(&campaign.file, &players, sim.seed),
        },
    )
}

fn check_preferences(file: &CampaignFile, preferred: &[String]) -> Result<(), Failure> {
    let battles = file.battles.iter().map(|it| it.name.as_str());
    let known: Vec<&str> = battles.chain(Reward::ALL.map(Reward::name)).collect();
    match (preferred.iter()).find(|name| !known.iter().any(|it| is_same_name(it, name))) {
        Some(name) => Err(Failure::Usage(
            Problem::unknown("--prefer", "reward or battle", name, known).to_string(),
        )),
        None => Ok(()),
    }
}

fn row(run: &Run) -> Vec<u8> {
    let chapters = || run.chapters().iter();
    let listed = |words: Vec<&str>| as_text(&words.join("; ")).to_string();
    csv_line([
        &as_text(&run.file().name),
        &run.seed.to_string(),
        &as_text(&run.standing()),
        &run.chapters().len().to_string(),
        &run.wins().to_string(),
        &run.fallen().len().to_string(),
        &listed(
            chapters()
                .map(|it| run.file().stop_name(it.battle))
                .collect(),
        ),
        &listed(
            chapters()
                .map(|it| if it.is_won { "won" } else { "lost" })
                .collect(),
        ),
        &listed(
            chapters()
                .filter_map(|it| it.reward.map(Reward::name))
                .collect(),
        ),
    ])
}

#[derive(Default)]
struct Tally {
    games: u64,
    refused: u64,
    fallen: u64,
    /// The runs that reached each stop of the map, and those that won there.
    reached: Vec<u64>,
    won: Vec<u64>,
}

impl Tally {
    fn new(file: &CampaignFile) -> Self {
        Self {
            reached: vec![0; file.battles.len() + file.endings.len()],
            won: vec![0; file.battles.len()],
            ..Self::default()
        }
    }

    fn add(&mut self, Played { run, refused, .. }: &Played) {
        self.games += 1;
        self.refused += refused;
        self.fallen += run.fallen().len() as u64;
        run.path()
            .into_iter()
            .for_each(|stop| self.reached[stop] += 1);
        for chapter in run.chapters() {
            self.won[chapter.battle] += u64::from(chapter.is_won);
        }
    }

    fn to_json(
        &self,
        campaign: &Campaign,
        players: &Players,
        sides: [&str; 2],
        sim: &Sim,
    ) -> String {
        let (file, battles): (&CampaignFile, usize) = (&campaign.file, self.won.len());
        let by_name = |first: usize, counts: &[u64]| -> BTreeMap<&str, u64> {
            let each = (first..).zip(counts);
            each.map(|(stop, &count)| (file.stop_name(stop), count))
                .collect()
        };
        let whole = json!({
            "mode": file.game.id(),
            "campaign": campaign.id,
            "games": self.games,
            "seed": sim.seed,
            "players": { sides[0]: players.sides[0], sides[1]: players.sides[1] },
            "prefer": sim.prefer,
            "refused": self.refused,
            "missions": by_name(0, &self.reached[..battles]),
            "won": by_name(0, &self.won),
            "endings": by_name(battles, &self.reached[battles..]),
            "fallen": self.fallen,
        });
        format!("{whole:#}\n")
    }

    fn describe(&self, file: &CampaignFile, players: &Players, seed: u64) -> String {
        let names = Vec::from_iter((0..self.reached.len()).map(|stop| file.stop_name(stop)));
        let width: usize = names
            .iter()
            .map(|it| it.chars().count())
            .fold(6, usize::max);
        let runs: String = counted(self.games, "run");
        let mut out = format!("{}: {runs} from seed {seed}, {players}\n\n", file.name);
        out += &format!("{:width$}  Reached      Won\n", "Battle");
        for (stop, (name, reached)) in names.into_iter().zip(&self.reached).enumerate() {
            if stop == self.won.len() {
                out += &format!("\n{:width$}  Reached\n", "Ending");
            }
            out += &format!("{name:width$}{reached:9}");
            out.extend(self.won.get(stop).map(|won| format!("{won:9}")));
            out.push('\n');
        }
        let each = |count: u64| count as f64 / self.games.max(1) as f64;
        let (wins, fallen): (f64, f64) = (each(self.won.iter().sum()), each(self.fallen));
        out += &format!("\nIn a run, on average: {wins:.2} battles won, {fallen:.2} fallen\n");
        out.extend((self.refused > 0).then(|| format!("Orders refused: {}\n", self.refused)));
        out
    }
}
