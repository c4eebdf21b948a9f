//! What floats over the board while a step plays: the wave, a brood's reason, and the dice.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::film::{Film, Order};
use crate::app::theme::{self, Tone};
use crate::app::{board, widgets};
use crate::horde::{Game, Goal, ModelId, Roll, Side, WavePick};

const WIDTH: f32 = 420.0;
/// A larger wave is summed up; the log has all of it.
const MOST_PICKS: usize = 6;
const MOST_DICE: usize = 42;

pub fn show(context: &egui::Context, board: egui::Rect, game: &Game, film: &Film, our_move: bool) {
    if !our_move {
        if let Some(order) = &film.order {
            widgets::caption(context, "order", board, Align2::CENTER_TOP, |ui| {
                reason(ui, game, order)
            });
        } else if let Some((round, picks)) = &film.wave {
            widgets::caption(context, "wave", board, Align2::CENTER_TOP, |ui| {
                wave(ui, game, *round, picks)
            });
        }
    }
    if !film.tray.is_empty() {
        let beside_tools = board.with_max_x(board.right() - 38.0);
        widgets::caption(context, "tray", beside_tools, Align2::RIGHT_BOTTOM, |ui| {
            tray(ui, game, film)
        });
    }
}

fn reason(ui: &mut Ui, game: &Game, order: &Order) {
    ui.set_width(WIDTH);
    ui.horizontal(|ui| {
        ui.add(board::portrait(
            ui.ctx(),
            &super::art(&game[game[order.unit].profile]),
            44.0,
        ));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::strong(ui, &game[order.unit].name, Tone::Tyranids.colour());
            ui.label(&order.why);
        });
    });
}

fn wave(ui: &mut Ui, game: &Game, round: u32, picks: &[WavePick]) {
    ui.set_width(WIDTH);
    ui.label(
        RichText::new(format!("Wave {round}"))
            .font(theme::bold(theme::HEADING))
            .color(Tone::Tyranids.colour()),
    );
    for pick in picks.iter().take(MOST_PICKS) {
        let units = &game.level().waves[usize::from(pick.worth) - 1][usize::from(pick.row) - 1];
        ui.horizontal(|ui| {
            ui.set_min_height(34.0);
            widgets::note(ui, format!("Worth {}, row {}", pick.worth, pick.row));
            for unit in units {
                ui.add(board::portrait(
                    ui.ctx(),
                    &super::art(&game[unit.models[0]]),
                    34.0,
                ));
            }
            let names = units.iter().map(|unit| match unit.models.len() {
                1 => unit.name.clone(),
                count => format!("{count} {}", unit.name),
            });
            ui.add(egui::Label::new(names.collect::<Vec<String>>().join(" + ")).wrap());
        });
    }
    if picks.len() > MOST_PICKS {
        ui.weak(format!("and {} more", picks.len() - MOST_PICKS));
    }
}

fn tray(ui: &mut Ui, game: &Game, film: &Film) {
    ui.set_width(296.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 0.0;
    for roll in &film.tray {
        ui.horizontal(|ui| {
            let again = if roll.again { " again" } else { "" };
            widgets::note(
                ui,
                format!("{}{again}{}", roll.purpose.name(), needed(roll.goal)),
            );
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                widgets::strong(ui, result(roll), theme::TEXT)
            });
        });
        let mut faces = roll.dice.clone();
        faces.sort_unstable_by(|a, b| b.cmp(a));
        if faces.len() <= MOST_DICE {
            widgets::d6_row(ui, &faces, 18.0, |face| roll.passes(face).unwrap_or(true));
        }
    }
    for side in Side::BOTH {
        if let Some(losses) = losses(game, &film.losses, side) {
            widgets::strong(ui, losses, super::tone(side).colour());
        }
    }
}

fn needed(goal: Goal) -> String {
    match goal {
        Goal::AtLeast(needs) => format!(", {needs}+"),
        Goal::AtMost(needs) | Goal::TotalAtMost(needs) => format!(", {needs} or less"),
        Goal::Gives(_) | Goal::Open => String::new(),
    }
}

fn result(roll: &Roll) -> String {
    let passed = roll
        .dice
        .iter()
        .filter(|&&face| roll.passes(face) == Some(true))
        .count();
    match roll.goal {
        Goal::AtLeast(_) | Goal::AtMost(_) => format!("{passed} of {}", roll.dice.len()),
        Goal::TotalAtMost(_) => if passed > 0 { "passed" } else { "failed" }.to_owned(),
        Goal::Gives(number) => number.to_string(),
        Goal::Open => String::new(),
    }
}

fn losses(game: &Game, fallen: &[ModelId], side: Side) -> Option<String> {
    let fallen: Vec<ModelId> = fallen
        .iter()
        .copied()
        .filter(|&model| game.side_of(model) == side)
        .collect();
    let first = game.profile(*fallen.first()?);
    let alike = fallen
        .iter()
        .all(|&model| game.profile(model).id == first.id);
    let name = if alike {
        first.name_for(fallen.len())
    } else {
        "models".to_owned()
    };
    Some(format!("{} {name} down", fallen.len()))
}
