//! The tools, and the pieces that can be placed.

use bevy_egui::egui::{
    self, Align2, Color32, Key, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::editor::Editor;
use crate::app::editor::fields;
use crate::app::editor::presets::{Preset, shelves};
use crate::app::editor::tables;
use crate::app::editor::tools::Tool;
use crate::app::widgets::{Control, icon};
use crate::app::{art, board, theme};
use crate::table::Vector;

const TILE: egui::Vec2 = vec2(61.0, 64.0);
const PICTURE: f32 = 43.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    tools(ui, editor);
    ui.add_space(2.0);
    let (design, toolbox) = (&editor.document.design, &mut editor.toolbox);
    let shelves = shelves(design);
    if shelves.len() > 1 {
        ui.horizontal(|ui| {
            let width = fields::share_of_row(ui, shelves.len());
            for (index, shelf) in shelves.iter().enumerate() {
                let names = Vec::from_iter(shelf.presets.iter().map(|preset| preset.name));
                let tab = Control::new(shelf.name, names.join(", ") + ".").quiet();
                if tab
                    .selected(editor.shelf == index)
                    .at_least(width, 0.0)
                    .show(ui)
                {
                    editor.shelf = index;
                }
            }
        });
    }
    for row in shelves[editor.shelf.min(shelves.len() - 1)]
        .presets
        .chunks(4)
    {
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
    ui.horizontal(|ui| tables::controls(ui, editor));
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    let is_horde = editor.document.design.is_horde();
    let choose = |ui: &mut Ui, editor: &mut Editor, tool: Tool, button: Control| {
        let is_chosen = editor.toolbox.tool().is(tool);
        if button.selected(is_chosen).show(ui) {
            editor
                .toolbox
                .choose(if is_chosen { Tool::Select } else { tool });
        }
    };
    let width = fields::share_of_row(ui, if is_horde { 3 } else { 2 });
    let button = |name: &str, sign: &'static str, key: Key, tip: &str| {
        Control::new(name, tip)
            .icon(sign)
            .key(key)
            .at_least(width, 0.0)
    };
    ui.horizontal(|ui| {
        fields::tighten(ui);
        let select = button(
            "Select",
            icon::CURSOR,
            Key::V,
            "Select, move, resize and turn pieces.",
        );
        choose(ui, editor, Tool::Select, select);
        let draw = button(
            "Draw",
            icon::POLYGON,
            Key::P,
            "Draw a piece of any shape, corner by corner.",
        );
        choose(ui, editor, Tool::Polygon, draw);
        if is_horde {
            let zone = button(
                "Zone",
                icon::CIRCLE_DASHED,
                Key::Z,
                "Move and resize the deployment zone.",
            );
            choose(ui, editor, Tool::Zone, zone);
        }
    });
    if !is_horde {
        return;
    }
    ui.horizontal(|ui| {
        fields::tighten(ui);
        let deploy = button("Deploy", icon::USERS_THREE, Key::D, "Put the defenders where every game will start them.");
        choose(ui, editor, Tool::Deploy, deploy);
        let tip = "Find the blind spots: shade the ground that is open, covered and hidden. It stays on while you build.";
        if button("Sight", icon::EYE, Key::S, tip).selected(editor.probe.is_on).show(ui) {
            editor.probe.is_on ^= true;
            match editor.toolbox.tool() {
                Tool::Probe => editor.toolbox.choose(Tool::Select),
                Tool::Build | Tool::Deploy => {}
                _ if editor.probe.is_on => editor.toolbox.choose(Tool::Probe),
                _ => {}
            }
        }
        let tip = "Show how an attacker would come in from each edge, and when it would attack.";
        editor.shows_routes ^= button("Routes", icon::PATH, Key::W, tip).selected(editor.shows_routes).show(ui);
    });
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
        theme::plain(theme::SMALL - if preset.name.len() > 9 { 1.5 } else { 0.0 }),
        look.text_color(),
    );
    response.on_hover_ui(|ui| {
        ui.label(preset.tip);
        if is_horde {
            super::description(ui, &preset.piece);
        }
    })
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
        false => vec![art::asteroid(
            &piece.outline(),
            piece.kind == crate::app::editor::design::DEBRIS,
            scale,
        )],
    };
    art::swatch(Vector::splat(span / 2.0), scale, layers)
}
