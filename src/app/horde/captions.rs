//! The card that announces a wave, with the dice that picked it.

use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::animation::Animation;
use super::rolls;
use crate::app::theme::{self, Tone};
use crate::app::{board, widgets};
use crate::horde::{Game, Purpose, Roll, WavePick};

const WIDTH: f32 = 330.0;
const PORTRAIT: f32 = 26.0;
/// A larger wave is summed up; the log has all of it.
const MOST_PICKS: usize = 4;

pub fn show(context: &egui::Context, board: egui::Rect, game: &Game, animation: &Animation) {
    if let Some((round, picks)) = &animation.wave {
        widgets::caption(context, "wave", board, Align2::LEFT_TOP, |ui| {
            wave(ui, game, *round, picks, &animation.wave_dice)
        });
    }
}

fn wave(ui: &mut Ui, game: &Game, round: u32, picks: &[WavePick], dice: &[Roll]) {
    ui.set_width(WIDTH.min(ui.ctx().viewport_rect().width() - 80.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(format!("Wave {round}"))
                .font(theme::bold(theme::HEADING))
                .color(Tone::Attacker.colour()),
        );
        for purpose in [Purpose::Worth, Purpose::Row] {
            let rolled = dice
                .iter()
                .filter(|roll| roll.purpose == purpose)
                .flat_map(rolls::faces);
            let faces = Vec::from_iter(rolled.take(MOST_PICKS));
            if !faces.is_empty() {
                ui.add_space(8.0);
                widgets::note(ui, purpose.name());
                widgets::d6_row(ui, &faces, 16.0);
            }
        }
    });
    for pick in picks.iter().take(MOST_PICKS) {
        let units = &game.level().waves[usize::from(pick.worth) - 1][usize::from(pick.row) - 1];
        ui.horizontal(|ui| {
            widgets::note(ui, format!("Worth {}, cell {}", pick.worth, pick.row));
            for unit in units {
                ui.add(board::portrait(
                    ui.ctx(),
                    &super::art(&game[unit.models[0]]),
                    PORTRAIT,
                ));
            }
            let names = units.iter().map(|unit| match unit.models.len() {
                1 => unit.name.clone(),
                count => format!("{count} {}", unit.name),
            });
            let names = Vec::from_iter(names);
            let alike = names
                .chunk_by(|a, b| a == b)
                .map(|alike| match alike.len() {
                    1 => alike[0].clone(),
                    count => format!("{count} × {}", alike[0]),
                });
            ui.add(egui::Label::new(Vec::from_iter(alike).join(" + ")).wrap());
        });
    }
    if picks.len() > MOST_PICKS {
        ui.weak(format!("and {} more", picks.len() - MOST_PICKS));
    }
}
