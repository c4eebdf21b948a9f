//! A card that is one large button.

use bevy_egui::egui::{Sense, Ui, UiBuilder, WidgetInfo, WidgetType};

use crate::app::theme;

/// Takes the full width, and says whether it was clicked. A disabled one should say why in `body`.
pub fn tile(
    ui: &mut Ui,
    label: &str,
    selected: bool,
    enabled: bool,
    body: impl FnOnce(&mut Ui),
) -> bool {
    let tile = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let (fill, edge) = match (selected, enabled && ui.response().contains_pointer()) {
            (true, _) => (theme::RAISED, theme::ACCENT),
            (false, true) => (theme::HOVERED, theme::MUTED),
            (false, false) => (theme::RAISED, theme::RAISED),
        };
        ui.multiply_opacity(if enabled { 1.0 } else { 0.6 });
        theme::card()
            .fill(fill)
            .stroke((1.0, edge))
            .inner_margin(7)
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().interact_size.y = 0.0;
                ui.spacing_mut().item_spacing.y = 3.0;
                body(ui);
            });
    });
    tile.response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, label));
    enabled && tile.response.clicked()
}
