//! The tools, and the pieces that can be placed.

use bevy_egui::egui::{
    self, Align2, Color32, Key, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::editor::Editor;
use crate::app::editor::design::LevelDesign;
use crate::app::editor::fields;
use crate::app::editor::presets::{Preset, presets};
use crate::app::editor::tools::Tool;
use crate::app::launch::fresh_seed;
use crate::app::widgets::{self, Control, icon};
use crate::app::{art, board, theme};
use crate::table::Vector;

const TILE: egui::Vec2 = vec2(61.0, 68.0);
const PICTURE: f32 = 46.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.horizontal_wrapped(|ui| tools(ui, editor));
    ui.add_space(2.0);
    let (design, toolbox) = (&editor.document.design, &mut editor.toolbox);
    for row in presets(design).chunks(4) {
        ui.horizontal(|ui| {
            for preset in row {
                let tile = tile(
                    ui,
                    preset,
                    design.is_horde(),
                    toolbox.tool().is(Tool::Place(preset)),
                );
                if tile.clicked() || tile.drag_started() {
                    toolbox.choose(Tool::Place(preset));
                    toolbox.carrying = tile.drag_started();
                }
            }
        });
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| surprise(ui, editor));
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    let is_horde = editor.document.design.is_horde();
    let width = (ui.available_width() - 8.0) / 3.0;
    let all = [
        (
            Tool::Select,
            "Select",
            icon::CURSOR,
            Key::V,
            "Select, move, resize and turn pieces.",
        ),
        (
            Tool::Polygon,
            "Draw",
            icon::POLYGON,
            Key::P,
            "Draw a piece of any shape, corner by corner.",
        ),
        (
            Tool::Zone,
            "Zone",
            icon::CIRCLE_DASHED,
            Key::Z,
            "Move and resize the deployment zone.",
        ),
        (
            Tool::Probe,
            "Sight probe",
            icon::EYE,
            Key::S,
            "Shade the ground that is open, covered and hidden from an eye.",
        ),
    ];
    for (tool, name, sign, key, tip) in all.into_iter().take(if is_horde { 4 } else { 2 }) {
        let is_chosen = editor.toolbox.tool().is(tool);
        let width = if tool.is(Tool::Probe) || !is_horde {
            1.5 * width + 1.5
        } else {
            width - 0.5
        };
        if Control::new(name, tip)
            .icon(sign)
            .key(key)
            .selected(is_chosen)
            .at_least(width, 0.0)
            .show(ui)
        {
            editor
                .toolbox
                .choose(if is_chosen { Tool::Select } else { tool });
        }
    }
    if is_horde {
        let routes = Control::new(
            "Routes",
            "Show how a brood would come in from each edge, and when it would attack.",
        );
        let routes = routes
            .icon(icon::PATH)
            .key(Key::W)
            .at_least(1.5 * width + 1.5, 0.0);
        editor.shows_routes ^= routes.selected(editor.shows_routes).show(ui);
    }
}

fn tile(ui: &mut Ui, preset: &Preset, is_horde: bool, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, preset.name));
    let look = ui.style().interact_selectable(&response, is_chosen);
    let edge = if is_chosen {
        ui.visuals().selection.stroke
    } else {
        look.bg_stroke
    };
    ui.painter().rect(
        rect,
        theme::ROUNDING,
        look.weak_bg_fill,
        edge,
        StrokeKind::Inside,
    );
    let pixels = (PICTURE * ui.ctx().pixels_per_point() * 2.0) as u32;
    let texture = board::texture(ui.ctx(), (preset.name, pixels), || {
        preview(preset, is_horde, pixels)
    });
    let place = Rect::from_center_size(
        rect.center_top() + vec2(0.0, 4.0 + PICTURE / 2.0),
        egui::Vec2::splat(PICTURE),
    );
    ui.painter().image(
        texture.id(),
        place,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let foot = rect.center_bottom() - vec2(0.0, 3.0);
    ui.painter().text(
        foot,
        Align2::CENTER_BOTTOM,
        preset.name,
        theme::plain(theme::SMALL),
        look.text_color(),
    );
    response.on_hover_text(preset.tip)
}

/// The piece as the table will show it. Asteroids share one scale, since size is all they differ in.
fn preview(preset: &Preset, is_horde: bool, pixels: u32) -> art::Pixmap {
    const ASTEROID_SPAN: f32 = 105.0;
    let piece = &preset.piece;
    let span = if is_horde {
        piece.shape.size().max_element() * 1.1
    } else {
        ASTEROID_SPAN
    };
    let scale = pixels as f32 / span;
    let layers = match is_horde {
        true => art::piece(piece, scale),
        false => vec![art::asteroid(&piece.outline(), scale)],
    };
    art::swatch(Vector::splat(span / 2.0), scale, layers)
}

fn surprise(ui: &mut Ui, editor: &mut Editor) {
    let tip = "Replace the layout with one that meets the mission's terms, on the mission's own board. Undo brings yours back.";
    let mut chosen = Control::new("Surprise me", tip)
        .icon(icon::SHUFFLE)
        .show(ui)
        .then(fresh_seed);
    if let Some(mut seed) = editor.seed {
        ui.add_space(4.0);
        widgets::note(ui, "Seed");
        chosen = chosen.or(fields::count(ui, "Seed", &mut seed, 0..=999_999_999).then_some(seed));
    }
    if let Some(seed) = chosen {
        editor.seed = Some(seed);
        let layout = |design: &LevelDesign| {
            design
                .horde()
                .map(|file| (file.board, file.deployment, file.edges.clone()))
        };
        let before = layout(&editor.document.design);
        editor.document.design.surprise(seed);
        editor.news = Some(if layout(&editor.document.design) == before {
            "All the terrain is new. Undo brings yours back."
        } else {
            "All the terrain is new, on Last Stand's board, zone and edges. Undo brings yours back."
        });
        editor.toolbox.selection.clear();
    }
}
