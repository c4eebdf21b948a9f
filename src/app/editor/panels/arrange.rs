//! What can be done with the selected pieces.

use bevy_egui::egui::{Key, Modifiers, Ui};

use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::design::LevelDesign;
use crate::app::editor::tools::{TURN_STEP, Tool, Toolbox};
use crate::app::editor::{fields, grouping};
use crate::app::widgets::{self, Control, icon};
use crate::horde::terrain::Piece;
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

const LOCKED: &str = "Unlock it first.";

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) {
    widgets::section(ui, "Arrange");
    if !design.is_any_locked(&toolbox.selection) {
        ui.horizontal(|ui| turns(ui, toolbox, design));
        if toolbox.selection.len() > 1 {
            ui.horizontal(|ui| lines(ui, &toolbox.selection, &mut design.pieces));
        }
        let by: Vector = nudge(ui, design);
        if by != Vector::ZERO {
            change_each(toolbox, design, |piece, _| arrange::shift(piece, by));
        }
    }
    ui.horizontal_wrapped(|ui| edits(ui, toolbox, design));
}

fn lines(ui: &mut Ui, chosen: &[usize], pieces: &mut [Piece]) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.button_padding.x) = (3.0, 2.0);
    let width = fields::share_of_row(ui, 8);
    for (name, sign, axis, share) in [
        ("Align west", icon::ALIGN_LEFT, Vector::X, 0.0),
        (
            "Align in a column",
            icon::ALIGN_CENTER_HORIZONTAL,
            Vector::X,
            0.5,
        ),
        ("Align east", icon::ALIGN_RIGHT, Vector::X, 1.0),
        ("Align north", icon::ALIGN_TOP, Vector::Y, 1.0),
        (
            "Align in a row",
            icon::ALIGN_CENTER_VERTICAL,
            Vector::Y,
            0.5,
        ),
        ("Align south", icon::ALIGN_BOTTOM, Vector::Y, 0.0),
    ] {
        let button = Control::new(name, "Line them up. A group moves as one.").icon_only(sign);
        if button.at_least(width, 0.0).show(ui) {
            grouping::align(pieces, chosen, axis, share);
        }
    }
    let are_enough = grouping::blocks(pieces, chosen).len() > 2;
    for (name, sign, axis) in [
        (
            "Space east to west",
            icon::ARROWS_OUT_LINE_HORIZONTAL,
            Vector::X,
        ),
        (
            "Space north to south",
            icon::ARROWS_OUT_LINE_VERTICAL,
            Vector::Y,
        ),
    ] {
        let button = Control::new(name, "Make the gaps between them equal.").icon_only(sign);
        if button
            .at_least(width, 0.0)
            .only_if(are_enough, "Select three or more.")
            .show(ui)
        {
            grouping::distribute(pieces, chosen, axis);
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

/// How far the arrow keys have moved the selection.
pub fn nudge(ui: &Ui, design: &LevelDesign) -> Vector {
    let mut by: Vector = Vector::ZERO;
    for (key, way) in ARROWS {
        for (modifiers, steps) in NUDGES {
            while widgets::pressed(ui, modifiers, key) {
                by += way * design.limits().snap * steps;
            }
        }
    }
    by
}

fn wide(name: &str, tip: &str, sign: &'static str) -> Control {
    Control::new(name, tip).icon(sign).at_least(122.0, 0.0)
}

pub fn duplicate() -> Control {
    wide("Duplicate", "Make a copy beside it.", icon::COPY).chord(Modifiers::COMMAND, Key::D)
}

/// Says whether to delete the selection.
pub fn delete(ui: &mut Ui, is_free: bool) -> bool {
    let delete = wide("Delete", "Take it off the board.", icon::TRASH).key(Key::Delete);
    delete.only_if(is_free, LOCKED).show(ui)
        || (is_free && widgets::pressed(ui, Modifiers::NONE, Key::Backspace))
}

fn edits(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) {
    let (full, aside) = (
        design.refuses_more(toolbox.selection.len()),
        Vector::new(4.0, -4.0) * design.limits().snap,
    );
    if duplicate().refused(full.as_ref()).show(ui) {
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
    let is_free = !design.is_any_locked(&toolbox.selection);
    let editing = toolbox.tool().is(Tool::Corners);
    let corners = wide(
        "Edit corners",
        "Move, add and remove its corners. A wall loses its gap.",
        icon::BEZIER_CURVE,
    );
    if toolbox.selection.len() > 1 {
        group(ui, &toolbox.selection, &mut design.pieces);
    } else if corners
        .key(Key::E)
        .selected(editing)
        .only_if(is_free, LOCKED)
        .show(ui)
    {
        toolbox.choose(if editing { Tool::Select } else { Tool::Corners });
    }
    if delete(ui, is_free) {
        toolbox.delete(design);
    }
}

fn group(ui: &mut Ui, chosen: &[usize], pieces: &mut [Piece]) {
    let (button, name) = match grouping::shared_name(pieces, chosen) {
        Some(_) => (
            wide("Ungroup", "Part them again.", icon::LINK_BREAK),
            String::new(),
        ),
        None => {
            let tip = "Select and move them as one. Double-click a piece to pick it alone.";
            (
                wide("Group", tip, icon::LINK),
                grouping::free_name(pieces, "Group"),
            )
        }
    };
    if button.chord(Modifiers::COMMAND, Key::G).show(ui) {
        chosen
            .iter()
            .for_each(|&index| pieces[index].group.clone_from(&name));
    }
}

fn copy(toolbox: &mut Toolbox, design: &mut LevelDesign, change: impl Fn(&mut Piece)) {
    let first = design.pieces.len();
    let copies = toolbox
        .selection
        .iter()
        .map(|&index| design.pieces[index].clone())
        .collect();
    grouping::add_copies(&mut design.pieces, copies);
    design.pieces[first..].iter_mut().for_each(change);
    toolbox.select(first..design.pieces.len());
}
