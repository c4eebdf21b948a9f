//! What floats over the board while a step plays: the wave, a brood's reason, and the dice.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::film::{Film, Order};
use super::rolls;
use crate::app::theme::{self, Tone};
use crate::app::{board, widgets};
use crate::horde::{Game, ModelId, Purpose, Roll, Side, WavePick};

const WIDTH: f32 = 420.0;
/// A larger wave is summed up; the log has all of it.
const MOST_PICKS: usize = 6;
/// The tray shows the best of a larger roll.
const MOST_DICE: usize = 24;

pub fn show(context: &egui::Context, board: egui::Rect, game: &Game, film: &Film, our_move: bool) {
    if !our_move {
        if let Some(order) = &film.order {
            widgets::caption(context, "order", board, Align2::CENTER_TOP, |ui| {
                reason(ui, game, order)
            });
        } else if let Some((round, picks)) = &film.wave {
            widgets::caption(context, "wave", board, Align2::CENTER_TOP, |ui| {
                wave(ui, game, *round, picks, &film.wave_dice)
            });
        }
    }
}

pub fn dice(context: &egui::Context, board: egui::Rect, game: &Game, film: &Film) {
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

fn wave(ui: &mut Ui, game: &Game, round: u32, picks: &[WavePick], dice: &[Roll]) {
    ui.set_width(WIDTH);
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(format!("Wave {round}"))
                .font(theme::bold(theme::HEADING))
                .color(Tone::Tyranids.colour()),
        );
        for purpose in [Purpose::Worth, Purpose::Row] {
            let rolled = dice
                .iter()
                .filter(|roll| roll.purpose == purpose)
                .flat_map(rolls::faces);
            let faces: Vec<u8> = rolled.map(|(face, _)| face).take(MOST_PICKS).collect();
            if !faces.is_empty() {
                ui.add_space(8.0);
                widgets::note(ui, purpose.name());
                widgets::d6_row(ui, &faces, 20.0, |_| true);
            }
        }
    });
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
    const DIE: f32 = 18.0;
    const NAME: f32 = 118.0;
    const DICE: f32 = 8.0 * (DIE + 3.0);
    ui.set_width(NAME + DICE + 68.0);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = DIE;
    let column = |ui: &mut Ui, width: f32, body: &dyn Fn(&mut Ui)| {
        ui.vertical(|ui| {
            ui.set_width(width);
            body(ui);
        });
    };
    for roll in &film.tray {
        let mut faces = roll.dice.clone();
        faces.sort_unstable_by(|a, b| b.cmp(a));
        faces.truncate(MOST_DICE);
        ui.horizontal_top(|ui| {
            column(ui, NAME, &|ui| drop(widgets::note(ui, rolls::name(roll))));
            column(ui, DICE, &|ui| {
                widgets::d6_row(ui, &faces, DIE, |face| roll.passes(face).unwrap_or(true))
            });
            widgets::strong(ui, rolls::result(game, roll), theme::TEXT);
        });
    }
    for side in Side::BOTH {
        if let Some(losses) = losses(game, &film.losses, side) {
            widgets::strong(ui, losses, super::tone(side).colour());
        }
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
