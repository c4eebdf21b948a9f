//! The figures of the selected pieces, and what can be done with them.

use bevy_egui::egui::{Checkbox, Key, Modifiers, Ui};

use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::design::{LevelDesign, Limits};
use crate::app::editor::fields;
use crate::app::editor::tools::{TURN_STEP, Tool, Toolbox};
use crate::app::widgets::{self, Control, icon};
use crate::horde::terrain::limits::PIECE_HEIGHT;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::Vector;

pub const ARROWS: [(Key, Vector); 4] = [
    (Key::ArrowUp, Vector::Y),
    (Key::ArrowRight, Vector::X),
    (Key::ArrowDown, Vector::NEG_Y),
    (Key::ArrowLeft, Vector::NEG_X),
];
/// A nudge in grid steps: plain, fine and long.
const NUDGES: [(Modifiers, f32); 3] = [
    (Modifiers::NONE, 1.0),
    (Modifiers::COMMAND, 0.2),
    (Modifiers::SHIFT, 6.0),
];

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) {
    let (limits, is_horde) = (design.limits(), design.is_horde());
    // A half-typed figure must not pass to the next piece selected.
    ui.push_id(
        toolbox.selection.clone(),
        |ui| match toolbox.selection[..] {
            [index] => {
                ui.horizontal(|ui| {
                    widgets::heading(ui, design.name_of(&design.pieces[index]));
                    widgets::note(ui, format!("piece {}", index + 1));
                });
                let piece = &mut design.pieces[index];
                fields::grid(ui, "place", |ui| measures(ui, piece, limits, is_horde));
                if is_horde {
                    nature(ui, piece);
                    effects(ui, design, &[index]);
                }
            }
            ref several => {
                widgets::heading(ui, format!("{} pieces", several.len()));
                if is_horde {
                    shared_height(ui, design, several);
                    effects(ui, design, several);
                }
            }
        },
    );
    widgets::section(ui, "Arrange");
    ui.horizontal(|ui| turns(ui, toolbox, design));
    nudge(ui, toolbox, design);
    ui.horizontal_wrapped(|ui| edits(ui, toolbox, design));
}

fn measures(ui: &mut Ui, piece: &mut Piece, limits: &Limits, is_horde: bool) {
    let (longest, unit) = (*limits.board.end(), limits.unit);
    fields::number(ui, "East", &mut piece.at.0, -longest..=longest, unit);
    fields::number(ui, "North", &mut piece.at.1, -longest..=longest, unit);
    ui.end_row();
    let mut size = piece.shape.size();
    let sides = limits.least..=longest;
    if fields::finished_number(ui, "Width", &mut size.x, sides.clone(), unit)
        | fields::finished_number(ui, "Depth", &mut size.y, sides, unit)
    {
        arrange::resize(piece, size, Vector::ZERO);
    }
    ui.end_row();
    fields::number(ui, "Turn", &mut piece.turn, -360.0..=360.0, "°");
    if is_horde {
        fields::number(ui, "Height", &mut piece.height, PIECE_HEIGHT, unit);
    }
    ui.end_row();
    if let Shape::Rectangle(width, _) = piece.shape
        && (piece.kind == Kind::Wall || piece.gap != 0.0)
    {
        fields::number(
            ui,
            "Gap",
            &mut piece.gap,
            0.0..=(width - limits.least).max(0.0),
            unit,
        );
    }
}

pub fn kind(ui: &mut Ui, kind: &mut Kind) -> bool {
    fields::pick_value(
        ui,
        "Kind",
        kind,
        &Kind::ALL.map(|kind| (kind, kind.title())),
    )
}

fn nature(ui: &mut Ui, piece: &mut Piece) {
    fields::grid(ui, "nature", |ui| {
        fields::label(ui, "Kind");
        let mut chosen = piece.kind;
        if kind(ui, &mut chosen) && chosen != piece.kind {
            let usual = Piece::new(chosen, piece.centre(), piece.shape.clone());
            *piece = Piece {
                turn: piece.turn,
                gap: piece.gap,
                ..usual
            };
        }
        ui.end_row();
        if piece.kind == Kind::Ruin || piece.floors != 1 {
            fields::label(ui, "Floors");
            let tip = "Counting the ground. Each is 3\" above the last.";
            if widgets::choice(
                ui,
                &mut piece.floors,
                &[(1, "1", tip), (2, "2", tip), (3, "3", tip)],
            ) {
                piece.height = piece.kind.usual_height(piece.floors);
                piece.blocks_movement &= piece.floors == 1;
            }
        }
    });
}

fn shared_height(ui: &mut Ui, design: &mut LevelDesign, chosen: &[usize]) {
    let mut height = chosen
        .iter()
        .map(|&index| design.pieces[index].height)
        .fold(0.0, f32::max);
    let is_mixed = chosen
        .iter()
        .any(|&index| design.pieces[index].height != height);
    let field = ui.horizontal(|ui| {
        let changed = fields::number(ui, "Height", &mut height, PIECE_HEIGHT, "\"");
        if is_mixed {
            widgets::note(ui, "at most; they differ");
        }
        changed
    });
    if field.inner {
        chosen
            .iter()
            .for_each(|&index| design.pieces[index].height = height);
    }
}

fn effects(ui: &mut Ui, design: &mut LevelDesign, chosen: &[usize]) {
    let effects: [(_, _, fn(&mut Piece) -> &mut bool); 3] = [
        (
            "Blocks movement",
            "Otherwise it is difficult ground. Nobody can enter it, so a ruin loses its upper floors.",
            |piece| &mut piece.blocks_movement,
        ),
        (
            "Blocks sight",
            "Up to its height. Models inside it see out, and are seen.",
            |piece| &mut piece.blocks_sight,
        ),
        (
            "Gives cover",
            "5+ in area terrain; 4+ in a ruin, or a quarter behind one or anything solid.",
            |piece| &mut piece.cover,
        ),
    ];
    for (name, tip, flag) in effects {
        let mut all = chosen.iter().all(|&index| *flag(&mut design.pieces[index]));
        let is_mixed = !all && chosen.iter().any(|&index| *flag(&mut design.pieces[index]));
        let toggle = Checkbox::new(&mut all, name).indeterminate(is_mixed);
        if ui.add(toggle).on_hover_text(tip).changed() {
            for &index in chosen {
                let piece = &mut design.pieces[index];
                *flag(piece) = all;
                if piece.blocks_movement {
                    piece.floors = 1;
                }
            }
        }
    }
}

fn change_each(toolbox: &Toolbox, design: &mut LevelDesign, change: impl Fn(&mut Piece, Vector)) {
    if let Some(frame) = Frame::around(&design.pieces, &toolbox.selection) {
        toolbox
            .selection
            .iter()
            .for_each(|&index| change(&mut design.pieces[index], frame.centre));
    }
}

fn turns(ui: &mut Ui, toolbox: &Toolbox, design: &mut LevelDesign) {
    for (name, sign, modifiers, key, degrees) in [
        (
            "Turn left",
            icon::ARROW_COUNTER_CLOCKWISE,
            Modifiers::SHIFT,
            Key::R,
            -TURN_STEP,
        ),
        (
            "Turn right",
            icon::ARROW_CLOCKWISE,
            Modifiers::NONE,
            Key::R,
            TURN_STEP,
        ),
        (
            "Quarter turn",
            icon::ARROW_ELBOW_RIGHT_DOWN,
            Modifiers::NONE,
            Key::Q,
            90.0,
        ),
    ] {
        if Control::new(name, format!("By {}°.", degrees.abs()))
            .icon_only(sign)
            .chord(modifiers, key)
            .show(ui)
        {
            change_each(toolbox, design, |piece, centre| {
                arrange::turn(piece, centre, degrees)
            });
        }
    }
    for (name, sign, key, signs) in [
        (
            "Mirror east to west",
            icon::FLIP_HORIZONTAL,
            Key::X,
            Vector::new(-1.0, 1.0),
        ),
        (
            "Mirror north to south",
            icon::FLIP_VERTICAL,
            Key::Y,
            Vector::new(1.0, -1.0),
        ),
    ] {
        if Control::new(name, "Flip the selection where it stands.")
            .icon_only(sign)
            .key(key)
            .show(ui)
        {
            change_each(toolbox, design, |piece, centre| {
                arrange::mirror(piece, centre, signs)
            });
        }
    }
}

fn nudge(ui: &Ui, toolbox: &Toolbox, design: &mut LevelDesign) {
    let step = design.limits().snap;
    for (key, way) in ARROWS {
        for (modifiers, steps) in NUDGES {
            while widgets::pressed(ui, modifiers, key) {
                change_each(toolbox, design, |piece, _| {
                    arrange::shift(piece, way * step * steps)
                });
            }
        }
    }
}

fn edits(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) {
    let (full, aside) = (
        design.refuses_more(toolbox.selection.len()),
        Vector::new(4.0, -4.0) * design.limits().snap,
    );
    let wide =
        |name: &str, tip: &str, sign| Control::new(name, tip).icon(sign).at_least(122.0, 0.0);
    let duplicate =
        wide("Duplicate", "Make a copy beside it.", icon::COPY).chord(Modifiers::COMMAND, Key::D);
    if duplicate.refused(full.as_ref()).show(ui) {
        copy(toolbox, design, |piece| arrange::shift(piece, aside));
    }
    let across = wide(
        "Copy across",
        "Make a copy on the opposite side of the board's centre.",
        icon::SWAP,
    );
    if across.key(Key::O).refused(full).show(ui) {
        copy(toolbox, design, |piece| {
            arrange::turn(piece, Vector::ZERO, 180.0)
        });
    }
    let editing = toolbox.tool().is(Tool::Corners);
    let corners = wide(
        "Edit corners",
        "Move, add and remove its corners. A wall loses its gap.",
        icon::BEZIER_CURVE,
    );
    if corners
        .key(Key::E)
        .selected(editing)
        .only_if(toolbox.selection.len() == 1, "Select one piece.")
        .show(ui)
    {
        toolbox.choose(if editing { Tool::Select } else { Tool::Corners });
    }
    let delete = wide("Delete", "Take it off the board.", icon::TRASH).key(Key::Delete);
    if delete.show(ui) || widgets::pressed(ui, Modifiers::NONE, Key::Backspace) {
        toolbox.delete(design);
    }
}

fn copy(toolbox: &mut Toolbox, design: &mut LevelDesign, change: impl Fn(&mut Piece)) {
    let first = design.pieces.len();
    for &index in &toolbox.selection {
        design.pieces.extend_from_within(index..=index);
    }
    design.pieces[first..].iter_mut().for_each(change);
    toolbox.select(first..design.pieces.len());
}
