//! What each species does or suffers in an average game, and what each edge sends.

use bevy_egui::egui::{ScrollArea, Ui};

use crate::app::dogfight::words::capitalised;
use crate::app::{charts, theme, widgets};
use crate::files::Level;
use crate::lab::Results;

#[derive(Clone, Copy, Default, PartialEq)]
enum Measure {
    #[default]
    Kills,
    Deaths,
    Edges,
}

pub struct Card {
    side: usize,
    measure: Measure,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            side: 1,
            measure: Measure::Kills,
        }
    }
}

impl Card {
    pub fn show(&mut self, ui: &mut Ui, results: &Results, other: Option<&Results>) {
        self.choices(ui, &results.level);
        let (mut rows, others) = (self.rows(results), other.map(|other| self.rows(other)));
        let missing = others
            .iter()
            .flatten()
            .filter(|row| rows.iter().all(|own| own.0 != row.0));
        rows.extend(Vec::from_iter(missing.map(|row| (row.0.clone(), 0.0))));
        let all = rows.iter().chain(others.iter().flatten());
        let largest = all.map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
        let colour = charts::side_colours(&results.level)[self.side];
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (name, value) in &rows {
                let was = (others.as_ref()).map(|all| {
                    all.iter()
                        .find(|row| row.0 == *name)
                        .map_or(0.0, |row| row.1)
                });
                let against = was
                    .map(|was| format!("  against {was:.2}"))
                    .unwrap_or_default();
                let figure = format!("{value:.2}{against}");
                let row = charts::meter(ui, name, &figure, (value / largest) as f32, colour).rect;
                if let Some(was) = was {
                    let span = row.left()..=row.left() + row.width() * (was / largest) as f32;
                    ui.painter()
                        .hline(span, row.bottom() - 1.5, (3.0, theme::MUTED));
                }
            }
            if self.measure == Measure::Edges {
                widgets::note(ui, "Defenders killed in an average game.");
                for (run, prefix) in [(Some(results), "This run"), (other, "The other")] {
                    let edges = run.and_then(|run| match &run.level {
                        Level::Horde(level) => run.edges.imbalance(&level.edges),
                        Level::Dogfight(_) => None,
                    });
                    if let Some(edges) = edges {
                        widgets::note(ui, format!("{prefix}: {edges}."));
                    }
                }
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui, level: &Level) {
        let [first, second] = level.side_names();
        let measures = [
            (
                Measure::Kills,
                "Kills",
                "Enemies that each kills in a game.",
            ),
            (Measure::Deaths, "Deaths", "How many of each die in a game."),
            (
                Measure::Edges,
                "Edges",
                "The defenders that each edge's attackers kill in a game.",
            ),
        ];
        let has_edges = matches!(level, Level::Horde(_)) && self.side == 1;
        if !has_edges && self.measure == Measure::Edges {
            self.measure = Measure::Kills;
        }
        ui.horizontal(|ui| {
            let tip = "Show this side's species.";
            widgets::choice(ui, &mut self.side, &[(1, second, tip), (0, first, tip)]);
            ui.add_space(4.0);
            widgets::choice(
                ui,
                &mut self.measure,
                &measures[..2 + usize::from(has_edges)],
            );
        });
    }

    fn rows(&self, results: &Results) -> Vec<(String, f64)> {
        if let (Measure::Edges, Level::Horde(level)) = (self.measure, &results.level) {
            let edges = level.edges.iter();
            return (edges.map(|&edge| (capitalised(edge.name()), results.edges.per_game(edge))))
                .collect();
        }
        let deaths = self.measure == Measure::Deaths;
        let tolls = results.deadliest(self.side).into_iter();
        let mut rows = Vec::from_iter(tolls.map(|(name, toll)| {
            (
                name.to_owned(),
                results.per_game(if deaths { toll.deaths } else { toll.kills }),
            )
        }));
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (victims, of) = if deaths {
            (self.side, "of them all: ")
        } else {
            (1 - self.side, "")
        };
        let causes = results.other_losses[victims].iter();
        rows.extend(
            causes.map(|(cause, &lost)| (format!("({of}{cause})"), results.per_game(lost))),
        );
        rows
    }
}
