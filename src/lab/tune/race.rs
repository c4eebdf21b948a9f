//! The search itself. Each generation races new layouts on the same seeds, dropping the worse as
//! the games add up, so that most games go to the layouts that may be the best.

use std::sync::Arc;

use super::ideas::{self, Wish};
use super::layout::{Layout, Table};
use super::{Measure, Report, Search, Verdict};
use crate::files::Level;
use crate::horde::{self, survey};
use crate::jobs::Cores;
use crate::lab::{LabError, Progress, Trial, changes};
use crate::table::{Dice, Problem};

/// Each heat of a generation: how many layouts run, and the lots of games that each has by its end.
const HEATS: [(usize, u64); 4] = [(14, 1), (7, 2), (3, 4), (2, FINAL)];
const FINAL: u64 = 8;
/// The lots that a layout has played before it is believed, and those that then confirm it.
const PROOF: u64 = 28;
const CONFIRMATION: u64 = 17;
/// The search aims this near, in rounds, which leaves the rest of the tolerance to luck.
const AIM: f64 = 0.1;
/// It aims for this share of the imbalance that is allowed.
const EDGE_AIM: f64 = 0.75;
/// In rounds. A change that gains less than this is not worth the disturbance.
const COST_OF_CHANGE: f64 = 0.03;
/// Moves fall short once this many generations have each come less than a third of the way.
const SLOW_GENERATIONS: u32 = 2;
/// Generations in a row that find no new layout which fits.
const MOST_BARREN: u32 = 8;

/// One game's rounds, and then its losses by edge.
type Figures = [f64; 5];

#[derive(Clone)]
struct Runner {
    layout: Layout,
    level: Arc<horde::Level>,
    games: Vec<Figures>,
    measure: Measure,
}

enum Stop {
    Cancelled,
    Failed(LabError),
}

struct Race<'a> {
    search: &'a Search,
    table: Table<'a>,
    progress: &'a Progress,
    cores: Cores,
    /// What `check` says of the level as it is.
    warnings: Vec<Problem>,
    tried: Vec<Layout>,
    spent: u64,
    /// For each of the first seeds, how far above its mean each finalist came, and how many did.
    luck: (Vec<Figures>, f64),
}

pub fn run(
    search: &Search,
    progress: &Progress,
    tell: &mut dyn FnMut(&Report),
) -> Result<Option<Report>, LabError> {
    let mut race = Race {
        search,
        table: Table::new(&search.level.file, &search.freedom),
        progress,
        cores: Cores::new(search.jobs).map_err(LabError::Threads)?,
        warnings: survey::problems(&search.level),
        tried: Vec::new(),
        spent: 0,
        luck: (Vec::new(), 0.0),
    };
    match race.run(tell) {
        Ok(report) => Ok(Some(report)),
        Err(Stop::Cancelled) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Race<'_> {
    fn run(&mut self, tell: &mut dyn FnMut(&Report)) -> Result<Report, Stop> {
        let mut dice = Dice::stream(self.search.seed, "tune", 0);
        let mut best = [self.runner(self.table.original.clone(), self.search.level.clone())];
        self.tried.push(self.table.original.clone());
        self.play(&mut best, FINAL)?;
        self.learn_luck(&best[0]);
        let mut before = best[0].measure.clone();
        let (mut slow, mut barren) = (0, 0);
        let per_generation: u64 = (HEATS
            .iter()
            .zip([0].into_iter().chain(HEATS.map(|heat| heat.1))))
        .map(|((runners, lots), done)| *runners as u64 * (lots - done))
        .sum();
        loop {
            if self.is_near(&best[0]) && self.can_afford(PROOF - FINAL) {
                self.play(&mut best, PROOF)?;
            }
            if best[0].layout == self.table.original {
                before = best[0].measure.clone();
            }
            tell(&self.report(&best[0], &before, None));
            if self.is_near(&best[0]) || !self.can_afford(per_generation) || barren == MOST_BARREN {
                break;
            }
            let wish = Wish {
                rounds: (self.search.goal.rounds)
                    .map_or(0.0, |goal| goal - self.means(&best[0])[0]),
                may_resize: self.search.may_resize && slow >= SLOW_GENERATIONS,
            };
            let winner = self.generation(&best[0].layout, wish, &mut dice)?;
            barren = if winner.is_some() { 0 } else { barren + 1 };
            let was = self.miss(&best[0]);
            if let Some(winner) = winner.filter(|winner| self.cost(winner) < self.cost(&best[0])) {
                best = [winner];
            }
            slow += u32::from(self.miss(&best[0]) > (was * 2.0 / 3.0).max(2.0 * AIM));
        }
        // One look at seeds that had no part in the choice, reported whatever it shows.
        let [best] = best;
        let mut fresh = [self.runner(best.layout, best.level)];
        fresh[0].measure.first_seed += self.lot() * PROOF;
        self.play(&mut fresh, CONFIRMATION)?;
        let verdict = match self
            .search
            .goal
            .is_met(&fresh[0].measure, &self.search.level)
        {
            true => Verdict::Reached,
            false => Verdict::Missed,
        };
        let report = self.report(&fresh[0], &before, Some(verdict));
        tell(&report);
        Ok(report)
    }

    /// The best of some new layouts, if any fits.
    fn generation(
        &mut self,
        from: &Layout,
        wish: Wish,
        dice: &mut Dice,
    ) -> Result<Option<Runner>, Stop> {
        let (wanted, mut runners) = (HEATS[0].0, Vec::new());
        for _ in 0..4 {
            let first = self.tried.len();
            for _ in runners.len()..wanted {
                let layout = ideas::next(&self.table, from, wish, dice);
                if !self.tried.contains(&layout) {
                    self.tried.push(layout);
                }
            }
            let new = &self.tried[first..];
            let (sound, ()) = self
                .cores
                .map(new.len(), |index| self.build(&new[index]), || ());
            runners.extend(sound.into_iter().flatten());
        }
        for (room, lots) in HEATS {
            runners.truncate(room);
            self.play(&mut runners, lots)?;
            runners.sort_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
        }
        runners.iter().for_each(|runner| self.learn_luck(runner));
        Ok(runners.into_iter().next())
    }

    /// `None` if `check` would have anything new to say of it.
    fn build(&self, layout: &Layout) -> Option<Runner> {
        if self.progress.is_cancelled() {
            return None;
        }
        let file = horde::LevelFile {
            terrain: self.table.pieces(layout),
            ..self.table.file.clone()
        };
        let level = horde::Level::assemble(file)
            .ok()?
            .with_id(&self.search.level.id);
        let is_old = |found: &Problem| {
            (self.warnings.iter())
                .any(|old| (&old.field, &old.cause) == (&found.field, &found.cause))
        };
        (survey::problems(&level).iter().all(is_old))
            .then(|| self.runner(layout.clone(), level.into()))
    }

    fn runner(&self, layout: Layout, level: Arc<horde::Level>) -> Runner {
        // Far from the seeds that people type, so that theirs are fresh too.
        let first_seed = 1_000_000_000 + self.search.seed % 1_000_000 * 100_000;
        let measure = Measure {
            first_seed,
            ..Measure::default()
        };
        Runner {
            layout,
            level,
            games: Vec::new(),
            measure,
        }
    }

    /// The games in a lot: 24, unless the budget is very small or very large.
    fn lot(&self) -> u64 {
        let budget = self.search.budget;
        (budget / 100).min(24).max(budget / 1000)
    }

    fn can_afford(&self, lots: u64) -> bool {
        self.spent + (lots + CONFIRMATION) * self.lot() <= self.search.budget
    }

    /// Brings each runner's games up to this many lots.
    fn play(&mut self, runners: &mut [Runner], lots: u64) -> Result<(), Stop> {
        let trial = |runner: &Runner| Trial::horde(runner.level.clone(), self.search.setup.clone());
        let trials = Vec::from_iter(runners.iter().map(trial));
        let due = runners.iter().enumerate().flat_map(|(index, runner)| {
            let games = runner.games.len() as u64..lots * self.lot();
            games.map(move |game| (index, runner.measure.first_seed + game))
        });
        let due = Vec::from_iter(due);
        let play = |game: usize| {
            let played = trials[due[game].0].play(due[game].1, false, self.progress)?;
            self.progress.count_game();
            Ok(played.map(|played| (played.story.rounds, played.by_edge)))
        };
        let (results, ()) = self.cores.map(due.len(), play, || ());
        for (&(index, seed), result) in due.iter().zip(results) {
            let (rounds, edges) = result.map_err(Stop::Failed)?.ok_or(Stop::Cancelled)?;
            let ([north, east, south, west], runner) = (edges, &mut runners[index]);
            runner
                .games
                .push([rounds, north, east, south, west].map(f64::from));
            runner.measure.rounds.add(rounds, seed);
            runner.measure.edges.add(edges);
        }
        self.spent += due.len() as u64;
        Ok(())
    }

    fn learn_luck(&mut self, finalist: &Runner) {
        let mean = mean(&finalist.games);
        self.luck.0.resize(finalist.games.len(), Figures::default());
        for (luck, game) in self.luck.0.iter_mut().zip(&finalist.games) {
            *luck = std::array::from_fn(|part| luck[part] + game[part] - mean[part]);
        }
        self.luck.1 += 1.0;
    }

    /// A few seeds may all send mild waves, or most of them from one edge. What those seeds did
    /// to the finalists is taken out.
    fn means(&self, runner: &Runner) -> Figures {
        let (own, luck) = (
            mean(&runner.games),
            mean(self.luck.0.get(..runner.games.len()).unwrap_or_default()),
        );
        std::array::from_fn(|part| own[part] - luck[part] / self.luck.1)
    }

    /// How far it is from each part of the goal, in rounds or their equal.
    fn misses(&self, runner: &Runner) -> [f64; 2] {
        let (means, goal) = (self.means(runner), self.search.goal);
        let losses = || {
            runner
                .level
                .edges
                .iter()
                .map(|&edge| means[1 + edge as usize].max(0.05))
        };
        let ratio = losses().fold(0.0, f64::max) / losses().fold(f64::MAX, f64::min);
        let excess = |most: f64| libm::log(ratio / (1.0 + (most - 1.0) * EDGE_AIM)).max(0.0);
        [
            goal.rounds.map_or(0.0, |rounds| (means[0] - rounds).abs()),
            goal.edge_ratio.map_or(0.0, |most| 2.0 * excess(most)),
        ]
    }

    fn miss(&self, runner: &Runner) -> f64 {
        self.misses(runner).iter().sum()
    }

    fn is_near(&self, runner: &Runner) -> bool {
        let [rounds, edges] = self.misses(runner);
        rounds <= AIM && edges == 0.0
    }

    fn cost(&self, runner: &Runner) -> f64 {
        let poses = runner.layout.iter().zip(&self.table.original);
        let changes: u32 =
            (poses.map(|(now, old)| u32::from(now != old) + u32::from(now.form != old.form))).sum();
        // A layout that meets the goal beats any that does not, however little that one changes.
        let shortfall = if self.is_near(runner) { 0.0 } else { AIM };
        self.miss(runner) + shortfall + COST_OF_CHANGE * f64::from(changes).sqrt()
    }

    fn report(&self, best: &Runner, before: &Measure, verdict: Option<Verdict>) -> Report {
        let [old, new] = [&self.search.level, &best.level].map(|level| Level::Horde(level.clone()));
        let mut poses = best.layout.iter().zip(&self.table.original);
        Report {
            goal: self.search.goal,
            player: self.search.setup.defender,
            level: best.level.clone(),
            before: before.clone(),
            after: best.measure.clone(),
            changes: (changes::of_layout(&old, &new)
                .into_iter()
                .map(|change| change.words))
            .collect(),
            is_resized: poses.any(|(now, old)| now.form != old.form),
            games: self.spent,
            layouts: self.tried.len(),
            verdict,
        }
    }
}

fn mean(games: &[Figures]) -> Figures {
    let total = |part: usize| games.iter().map(|game| game[part]).sum::<f64>();
    std::array::from_fn(|part| total(part) / games.len().max(1) as f64)
}
