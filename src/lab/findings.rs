//! A run with a row for each game, and its page in the notebook.

use jiff::Timestamp;

use super::results::Toll;
use super::{EdgeLosses, Played, Results, Row, Trial};
use crate::dogfight::{self, BySide};
use crate::files::Level;
use crate::files::notebook::{ENDINGS, Games, Page, Seating, Totals};
use crate::horde;
use crate::table::RULES_VERSION;

#[derive(Clone)]
pub struct Findings {
    pub seating: Seating,
    /// The `RULES_VERSION` that it was played under.
    pub rules: u32,
    pub results: Results,
    pub rows: Vec<Row>,
}

impl Trial {
    /// A seating for the other game gives this one's usual players.
    pub fn seated(level: &Level, seating: Seating) -> Self {
        match level {
            Level::Horde(level) => Self::horde(level.clone(), seating.horde_setup()),
            Level::Dogfight(level) => {
                let mut setup = dogfight::Setup::default();
                if let Seating::Dogfight { pilots } = seating {
                    setup.seats =
                        BySide::from_fn(|side| dogfight::Seat::Computer(pilots[side as usize]));
                }
                Self::dogfight(level.clone(), setup)
            }
        }
    }
}

impl Seating {
    pub fn horde_setup(self) -> horde::Setup {
        let mut setup = horde::Setup {
            defender: horde::Seat::Hold,
            ..Default::default()
        };
        if let Self::Horde {
            marines,
            swarm,
            options,
            start_round,
        } = self
        {
            (setup.defender, setup.options, setup.start_round) = (marines, options, start_round);
            setup.attacker = swarm;
        }
        setup
    }
}

impl Findings {
    pub fn new(level: &Level, seating: Seating, first_seed: u64) -> Self {
        Self {
            seating,
            rules: RULES_VERSION,
            results: Results::new(&Trial::seated(level, seating), first_seed),
            rows: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.results.level
    }

    pub fn add(&mut self, played: Played) {
        self.rows.push(self.results.add(played));
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let rows = self.rows.iter().flat_map(|row| self.results.csv_row(row));
        self.results.csv_heading().into_iter().chain(rows).collect()
    }

    pub fn to_page(&self, time: Timestamp) -> Page {
        let (results, rows) = (&self.results, || self.rows.iter());
        let ending = |row: &Row| ENDINGS.iter().position(|known| *known == row.ending);
        let species = |side: usize| {
            let tolls = results.species[side].iter();
            (tolls.map(|(name, toll)| (name.clone(), [toll.kills, toll.deaths]))).collect()
        };
        Page {
            name: String::new(),
            time,
            rules: self.rules,
            seating: self.seating,
            first_seed: results.first_seed,
            games: Games {
                rounds: rows().map(|row| row.rounds).collect(),
                kills: rows().map(|row| row.kills).collect(),
                losses: rows().map(|row| row.losses).collect(),
                endings: (rows().map(|row| ending(row).expect("every ending is listed"))).collect(),
                winners: (rows().map(|row| row.winner.map_or(0, |side| side + 1))).collect(),
                cut_short: (0..self.rows.len())
                    .filter(|&game| self.rows[game].is_cut_short)
                    .collect(),
            },
            totals: Totals {
                species: [0, 1].map(species),
                other_losses: results.other_losses.clone(),
                refused: results.refused,
                heat: results.heat.each_ref().map(|map| map.counts().to_vec()),
                edges: (results.edges.sums, results.edges.products),
            },
        }
    }

    /// The page must be one that the notebook has read with this level.
    pub fn of_page(level: &Level, page: Page) -> Self {
        let Page { games, totals, .. } = page;
        let mut findings = Self::new(level, page.seating, page.first_seed);
        let results = &mut findings.results;
        let row = |game: usize| Row {
            seed: page.first_seed.wrapping_add(game as u64),
            rounds: games.rounds[game],
            is_cut_short: games.cut_short.binary_search(&game).is_ok(),
            kills: games.kills[game],
            losses: games.losses[game],
            ending: ENDINGS[games.endings[game]],
            winner: games.winners[game].checked_sub(1),
        };
        findings.rows = (0..games.rounds.len()).map(row).collect();
        findings.rows.iter().for_each(|row| results.count(row));
        results.species = totals.species.map(|side| {
            let tolls = side.into_iter();
            (tolls.map(|(name, [kills, deaths])| (name, Toll { kills, deaths }))).collect()
        });
        (results.other_losses, results.refused) = (totals.other_losses, totals.refused);
        for (map, counts) in results.heat.iter_mut().zip(totals.heat) {
            map.restore(counts);
        }
        results.edges = EdgeLosses {
            games: results.games(),
            sums: totals.edges.0,
            products: totals.edges.1,
        };
        findings.rules = page.rules;
        findings
    }
}
