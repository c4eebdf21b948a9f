//! The player's units as tiles, in the panel or down its rail, each saying whether it has still to act.

use bevy_egui::egui::{
    self, Align2, Key, Modifiers, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::selection::Selection;
use crate::app::board;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::horde::{Game, Side, Unit, UnitId, preview};

const TILE: Vec2 = vec2(50.0, 56.0);
const RAIL_TILE: Vec2 = vec2(36.0, 46.0);
/// A force with more units than the first has small tiles, and with more than the second they scroll.
const MOST_LARGE: usize = 7;
const MOST_UNSCROLLED: usize = 14;

/// `unused` are the units that can still act in this phase. Says whether one was clicked.
pub fn show(
    ui: &mut Ui,
    (game, side): (&Game, Side),
    selection: &mut Selection,
    unused: &[UnitId],
    is_open: bool,
) -> bool {
    let (force, mut is_picked): (Vec<UnitId>, bool) = (preview::force(game, side), false);
    let size: Vec2 = if is_open && force.len() <= MOST_LARGE {
        TILE
    } else {
        RAIL_TILE
    };
    // A unit that is selected from elsewhere is brought into view, once.
    let memory: egui::Id = egui::Id::new("roster's selection");
    let is_new: bool = ui.data(|data| data.get_temp(memory)) != Some(selection.own);
    ui.data_mut(|data| data.insert_temp(memory, selection.own));
    let tiles = |ui: &mut Ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(if size == TILE { 4.0 } else { 2.0 });
            for &unit in &force {
                let is_selected: bool = selection.own == Some(unit);
                let response: egui::Response = tile(
                    ui,
                    size,
                    game,
                    &game[unit],
                    is_selected,
                    unused.contains(&unit),
                );
                if is_selected && is_new && force.len() > MOST_UNSCROLLED {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    selection.select(unit);
                    is_picked = true;
                }
            }
        });
    };
    if is_open && force.len() > MOST_UNSCROLLED {
        egui::ScrollArea::vertical()
            .id_salt("roster")
            .max_height(2.5 * RAIL_TILE.y)
            .show(ui, tiles);
    } else {
        ui.scope(tiles);
    }

    if widgets::pressed(ui, Modifiers::NONE, Key::Q) {
        let among = if unused.is_empty() { &force } else { unused };
        next(selection.own, among)
            .into_iter()
            .for_each(|unit| selection.select(unit));
    }
    is_picked
}

/// The unit after `current`, going round.
pub fn next(current: Option<UnitId>, among: &[UnitId]) -> Option<UnitId> {
    among
        .iter()
        .find(|&&unit| Some(unit) > current)
        .or(among.first())
        .copied()
}

fn tile(
    ui: &mut Ui,
    size: Vec2,
    game: &Game,
    unit: &Unit,
    selected: bool,
    unused: bool,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &unit.name));
    let (fill, edge) = match (selected, response.hovered()) {
        (true, _) => (theme::CHOSEN, theme::ACCENT),
        (_, true) => (theme::HOVERED, theme::MUTED),
        _ => (theme::RAISED, theme::EDGE),
    };
    let painter = ui.painter();
    painter.rect(
        rect,
        theme::ROUNDING,
        fill,
        (1.0, edge),
        egui::StrokeKind::Inside,
    );
    let picture = egui::Rect::from_min_size(rect.min - vec2(0.0, 1.0), Vec2::splat(size.x));
    board::portrait(ui.ctx(), &super::art(&game[unit.profile]), TILE.x).paint_at(ui, picture);
    let inside = rect.shrink2(vec2(4.0, 1.0));
    let mut whereabouts: String = String::new();
    if let Some(transport) = unit.aboard {
        whereabouts = format!(", aboard {}", game[transport].name);
        painter.rect_filled(rect.shrink(1.0), theme::ROUNDING, fill.gamma_multiply(0.45));
        painter.text(
            inside.right_top(),
            Align2::RIGHT_TOP,
            icon::TRUCK,
            theme::bold(theme::BODY),
            theme::TEXT,
        );
    } else if let Some(riders) = game.passengers(unit.id) {
        whereabouts = format!(", carrying {}", game[riders].name);
        painter.text(
            inside.right_top(),
            Align2::RIGHT_TOP,
            icon::USERS,
            theme::bold(theme::BODY),
            theme::TEXT,
        );
    }
    painter.text(
        inside.left_bottom(),
        Align2::LEFT_BOTTOM,
        unit.models.len(),
        theme::bold(theme::SMALL),
        theme::TEXT,
    );
    let (sign, colour, state) = match (unit.locked, unused) {
        (true, _) => (icon::SWORD, Tone::Bad.colour(), "Locked in a fight."),
        (_, true) => (
            icon::ARROW_FAT_RIGHT,
            theme::ACCENT,
            "It can still act in this phase.",
        ),
        _ if unit.orders.holds => (icon::PUSH_PIN, theme::TEXT, "It holds and fires."),
        _ => ("", theme::MUTED, "It has nothing to do now."),
    };
    painter.text(
        inside.right_bottom(),
        Align2::RIGHT_BOTTOM,
        sign,
        theme::bold(theme::SMALL),
        colour,
    );
    response.on_hover_text(format!(
        "{}{whereabouts}. {state} Q selects the next unit.",
        unit.name
    ))
}
