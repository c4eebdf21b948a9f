//! The dice of the volley or fight that is being shown, in a corner of the board.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, Pos2, Rect, Ui, Vec2, vec2};

use super::animation::Animation;
use super::rolls;
use crate::app::{theme, widgets};
use crate::horde::{Game, ModelId, Side, Waiting};

/// The tray shows the best of a larger roll.
const MOST_DICE: usize = 24;
/// About how much of the board it covers.
const SIZE: Vec2 = vec2(390.0, 190.0);
/// The same with the results alone.
const SUMMED_SIZE: Vec2 = vec2(220.0, 190.0);
/// How long dice that hide a model stay once the game waits for the player.
const GLANCE: f64 = 0.8;
/// How long it stays once the game waits for the player. The log keeps the dice.
const LINGER: f64 = 4.0;

#[derive(Default)]
pub struct Tray {
    is_left: bool,
    /// When the game last moved.
    stirred: f64,
}

impl Tray {
    /// Whether the latest dice, and their marker, are still on the table.
    pub fn lingers(&self, context: &egui::Context, game: &Game) -> bool {
        self.stirred_within(context, LINGER) || matches!(game.waiting(), Waiting::Answer(_))
    }

    /// If so, it asks for a frame when that time is up.
    fn stirred_within(&self, context: &egui::Context, seconds: f64) -> bool {
        let left = self.stirred + seconds - context.input(|input| input.time);
        if left > 0.0 {
            context.request_repaint_after(Duration::from_secs_f64(left));
        }
        left > 0.0
    }

    /// `models` are where the miniatures are on screen, which it keeps clear of if it can.
    pub fn show(
        &mut self,
        context: &egui::Context,
        board: Rect,
        (game, animation): (&Game, &Animation),
        models: impl Iterator<Item = Pos2> + Clone,
        is_still: bool,
    ) {
        if !is_still {
            self.stirred = context.input(|input| input.time);
        }
        if animation.tray.is_empty() || !self.lingers(context, game) {
            return;
        }
        let beside_tools = board.with_max_x(board.right() - 38.0);
        let corners = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM];
        let hidden_by = |size: Vec2| {
            corners.map(|corner| {
                let covered = corner.align_size_within_rect(size, beside_tools);
                models.clone().filter(|&at| covered.contains(at)).count()
            })
        };
        let has_dice = self.stirred_within(context, GLANCE) || hidden_by(SIZE).contains(&0);
        let hidden = hidden_by(if has_dice { SIZE } else { SUMMED_SIZE });
        // It moves only for a clear gain, so that it does not hop about.
        self.is_left ^= 2 * hidden[usize::from(!self.is_left)] < hidden[usize::from(self.is_left)];
        let corner = corners[usize::from(self.is_left)];
        widgets::caption(context, "tray", beside_tools, corner, |ui| {
            rows(ui, game, animation, has_dice)
        });
    }
}

fn rows(ui: &mut Ui, game: &Game, animation: &Animation, has_dice: bool) {
    const DIE: f32 = 18.0;
    const NAME: f32 = 118.0;
    const DICE: f32 = 8.0 * (DIE + 3.0);
    ui.set_width(NAME + 68.0 + if has_dice { DICE } else { 0.0 });
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = DIE;
    let column = |ui: &mut Ui, width: f32, body: &dyn Fn(&mut Ui)| {
        ui.vertical(|ui| {
            ui.set_width(width);
            body(ui);
        });
    };
    for roll in &animation.tray {
        let mut faces = rolls::faces(roll);
        faces.sort_unstable_by(|a, b| b.cmp(a));
        faces.truncate(MOST_DICE);
        ui.horizontal_top(|ui| {
            column(ui, NAME, &|ui| drop(widgets::note(ui, rolls::name(roll))));
            if has_dice {
                column(ui, DICE, &|ui| widgets::d6_row(ui, &faces, DIE));
            }
            widgets::strong(ui, rolls::result(game, roll), theme::TEXT);
        });
    }
    for side in Side::BOTH {
        if let Some(losses) = losses(game, &animation.losses, side) {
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
