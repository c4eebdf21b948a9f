//! The objectives as the player may see them, for the tracker, the briefing and the ending.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::mission::{Goal, Join, Scene, Status};

const BONUS: &str = "bonus";

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The word that joins it to the row before. The first has none.
    pub join: &'static str,
    pub name: String,
    /// Exactly what it asks, and what it pays.
    pub terms: String,
    pub status: Status,
    /// How far it has come, where that is worth a count.
    pub tally: String,
}

/// Those that decide the mission in their order, and then the bonus ones. Secret ones are left out.
pub fn rows(scene: &Scene) -> Vec<Row> {
    let is_known = |index: &usize| scene.status(*index) != Status::Secret;
    let mut rows: Vec<Row> = Vec::new();
    for step in scene.mission.steps() {
        // A hidden objective hands its join on to the next that shows.
        let mut join: &str = if rows.is_empty() { "" } else { "then" };
        for way in step {
            for index in way.into_iter().filter(is_known) {
                rows.push(Row::new(scene, index, join));
                join = "and";
            }
            if join == "and" {
                join = "or";
            }
        }
    }
    let objectives = &scene.mission.objectives;
    let bonuses = (0..objectives.len()).filter(|&index| objectives[index].join == Join::Bonus);
    rows.extend((bonuses.filter(is_known)).map(|index| Row::new(scene, index, BONUS)));
    rows
}

impl Row {
    fn new(scene: &Scene, index: usize, join: &'static str) -> Self {
        let (objective, status) = (&scene.mission.objectives[index], scene.status(index));
        let (done, needed): (u32, u32) = scene.tally(index);
        let mut terms: String = scene.mission.terms(index);
        if objective.supply > 0 && !scene.mission.offers.is_empty() {
            terms += &format!(" It pays {} supply.", objective.supply);
        }
        let tally: String = match objective.goal {
            _ if status != Status::Open => String::new(),
            Goal::Protect { .. } if done > needed => format!("{done} left, {needed} needed"),
            Goal::Protect { .. } => String::new(),
            _ if needed > 1 => format!("{}/{needed}", done.min(needed)),
            _ => String::new(),
        };
        Self {
            join,
            name: objective.name.clone(),
            terms,
            status,
            tally,
        }
    }

    pub fn is_bonus(&self) -> bool {
        self.join == BONUS
    }

    /// Its sign, the colour of that, and its status in a word.
    pub fn look(&self) -> (&'static str, Color32, &'static str) {
        match self.status {
            Status::Open if self.is_bonus() => (icon::STAR, theme::TEXT, "Open"),
            Status::Open => (icon::CIRCLE, theme::ACCENT, "Open"),
            Status::Later | Status::Secret => (icon::CIRCLE_DASHED, theme::MUTED, "Not met"),
            Status::Met => (icon::CHECK_CIRCLE, Tone::Good.colour(), "Met"),
            Status::Failed => (icon::X_CIRCLE, Tone::Bad.colour(), "Failed"),
            Status::Dropped => (icon::MINUS_CIRCLE, theme::MUTED, "No longer needed"),
        }
    }

    /// As a finished game leaves it: what was still to do is open no more.
    pub fn closed(mut self) -> Self {
        if self.status == Status::Open {
            self.status = Status::Later;
        }
        self
    }

    /// Its sign, name and tally.
    pub fn title(&self) -> String {
        let title: String = format!("{} {}  {}", self.look().0, self.name, self.tally);
        title.trim_end().to_owned()
    }

    /// One under another, each with its join in the margin.
    pub fn list(ui: &mut Ui, rows: &[Self], with_terms: bool) {
        const MARGIN: f32 = 44.0;
        let has_joins: bool = rows.iter().any(|row| !row.join.is_empty());
        for row in rows {
            ui.horizontal_top(|ui| {
                if has_joins {
                    ui.vertical(|ui| {
                        ui.set_width(MARGIN);
                        ui.add_space(1.0);
                        widgets::capitals(ui, row.join);
                    });
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let (_, colour, status) = row.look();
                    let title = RichText::new(row.title()).font(theme::bold(theme::BODY));
                    (ui.add(Label::new(title.color(colour)).wrap())).on_hover_text(status);
                    if with_terms {
                        ui.add(Label::new(&row.terms).wrap());
                    }
                });
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mission::{Mission, Progress};

    #[test]
    fn a_secret_objective_is_left_out_and_hands_on_its_join() {
        let mission: Mission = ron::from_str(
            r#"(objectives: [
                (name: "A", goal: Survive(rounds: 1)),
                (join: Bonus, name: "B", goal: Survive(rounds: 1)),
                (join: Or, name: "C", goal: Survive(rounds: 1)),
                (join: Then, name: "Secret", goal: Survive(rounds: 1)),
                (name: "D", goal: Survive(rounds: 1)),
                (name: "E", goal: Survive(rounds: 1)),
            ], events: [(when: Round(3), do: [Add("Secret")])])"#,
        )
        .unwrap();
        let progress = Progress::default();
        let rows = rows(&Scene::new(&mission, &progress, 0, Vec::new()));
        let told = Vec::from_iter(rows.iter().map(|row| format!("{} {}", row.join, row.name)));
        assert_eq!(told, [" A", "or C", "then D", "and E", "bonus B"]);
    }
}
