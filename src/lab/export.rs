//! Results as JSON and CSV. Neither holds a timing, so a seed always gives the same bytes.

use serde_json::{Map, Value, json};

use super::{Histogram, Results, Row};
use crate::files::Level;
use crate::files::levels::Scoring;

const HORDE_COLUMNS: &str =
    "level,seed,rounds_survived,kills,losses,reason,marines_ai,tyranids_ai,options";
const DOGFIGHT_COLUMNS: &str =
    "level,seed,rounds,imperial_losses,rebel_losses,winner,rebel_ai,imperial_ai,options";

/// Whether a table with this first line has our columns, and none that a person added.
pub fn is_csv_heading(line: &str) -> bool {
    line.split(',').count() >= 6
        && [HORDE_COLUMNS, DOGFIGHT_COLUMNS]
            .iter()
            .any(|columns| columns.starts_with(line))
}

impl Results {
    pub fn csv_heading(&self) -> Vec<u8> {
        let columns = match self.level {
            Level::Horde(_) => HORDE_COLUMNS,
            Level::Dogfight(_) => DOGFIGHT_COLUMNS,
        };
        format!("{columns}\n").into()
    }

    pub fn csv_row(&self, row: &Row) -> Vec<u8> {
        let result = match self.level {
            Level::Horde(_) => row.ending,
            Level::Dogfight(_) => (row.winner).map_or("draw", |side| self.level.side_ids()[side]),
        };
        csv_line([
            &as_text(self.level.name()),
            &row.seed.to_string(),
            &row.rounds_survived().to_string(),
            &row.kills.to_string(),
            &row.losses.to_string(),
            result,
            self.players.sides[0],
            self.players.sides[1],
            &as_text(&self.players.options.join("; ")),
        ])
    }

    pub fn to_json(&self) -> String {
        let sides = self.level.side_ids();
        let by_side = |of: &dyn Fn(usize) -> Value| json!({ sides[0]: of(0), sides[1]: of(1) });
        let landmarks = self.landmarks().into_iter();
        let mut whole = json!({
            "mode": self.level.mode(),
            "level": self.level.id(),
            "games": self.games(),
            "seed": self.first_seed,
            "players": by_side(&|side| json!(self.players.sides[side])),
            "options": self.players.options,
            "refused": self.refused,
            "other_losses": by_side(&|side| json!(self.other_losses[side])),
            "endings": self.endings,
            "seeds": Map::from_iter(landmarks.map(|game| (game.name.to_owned(), json!(game.seed)))),
            "species": by_side(&|side| self.species_json(side)),
        });
        if let Level::Horde(_) = self.level {
            whole["rounds_survived"] = spread(&self.rounds_survived);
            whole["kills"] = spread(&self.kills);
            whole["survival"] = self.survival_json();
        }
        if self.level.scoring() == Scoring::Wins {
            let by_verdict = |[first, second, draw]: [Value; 3]| json!({ sides[0]: first, sides[1]: second, "draw": draw });
            whole["wins"] = by_verdict(self.verdicts().map(Value::from));
            whole["win_rates"] = by_verdict(self.verdict_shares().map(|share| json!(share)));
            whole["rounds"] = spread(&self.rounds);
        }
        format!("{whole:#}\n")
    }

    fn species_json(&self, side: usize) -> Value {
        let entries = self.deadliest(side).into_iter();
        entries
            .map(|(name, toll)| json!({ "name": name, "kills": toll.kills, "deaths": toll.deaths }))
            .collect()
    }

    fn survival_json(&self) -> Value {
        let step = |round| {
            let share = self.rounds_survived.at_least(round);
            json!({ "round": round, "share": share.value, "low": share.low, "high": share.high })
        };
        (self.rounds_survived.min().max(1)..=self.rounds_survived.max())
            .map(step)
            .collect()
    }
}

fn spread(histogram: &Histogram) -> Value {
    let mean = histogram.mean();
    let counts = histogram
        .counts()
        .map(|(value, games)| (value.to_string(), json!(games)));
    json!({
        "mean": mean.value,
        "mean_interval": [mean.low, mean.high],
        "median": histogram.median(),
        "min": histogram.min(),
        "max": histogram.max(),
        "histogram": Map::from_iter(counts),
    })
}

/// A spreadsheet would run a name such as `=1+1` as a formula, unless an apostrophe comes first.
pub fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

pub fn csv_line<const N: usize>(cells: [&str; N]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .buffer_capacity(128)
        .from_writer(Vec::new());
    writer
        .write_record(cells)
        .expect("memory can be written to");
    writer.into_inner().expect("memory can be written to")
}
