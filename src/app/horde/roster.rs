//! The player's units as tiles, in the panel or down its rail, each saying whether it has still to act.

use bevy_egui::egui::{
    self, Align2, Key, Modifiers, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::selection::Selection;
use crate::app::board;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::horde::{Game, Side, Unit, UnitId};

const TILE: Vec2 = vec2(50.0, 56.0);
const RAIL_TILE: Vec2 = vec2(36.0, 46.0);

/// `unused` are the units that can still act in this phase. Says whether one was clicked.
pub fn show(
    ui: &mut Ui,
    game: &Game,
    selection: &mut Selection,
    unused: &[UnitId],
    is_open: bool,
) -> bool {
    let (size, mut is_picked) = (if is_open { TILE } else { RAIL_TILE }, false);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for unit in game.units(Side::Defender) {
            if tile(
                ui,
                size,
                game,
                unit,
                selection.own == Some(unit.id),
                unused.contains(&unit.id),
            ) {
                selection.select(unit.id);
                is_picked = true;
            }
        }
    });
    if widgets::pressed(ui, Modifiers::NONE, Key::Q) {
        let among = if unused.is_empty() {
            game.roster(Side::Defender)
        } else {
            unused
        };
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

fn tile(ui: &mut Ui, size: Vec2, game: &Game, unit: &Unit, selected: bool, unused: bool) -> bool {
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
    response
        .on_hover_text(format!("{}. {state} Q selects the next unit.", unit.name))
        .clicked()
}
