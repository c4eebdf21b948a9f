//! The panel of a piece whose parts are being edited.

use bevy_egui::egui::{Key, Label, Modifiers, RichText, Ui};

use super::floors;
use crate::app::editor::building::{self, Part, openings};
use crate::app::editor::design::LevelDesign;
use crate::app::editor::fields;
use crate::app::editor::tools::{Mode, Tool, Toolbox};
use crate::app::widgets::{self, Control, icon};
use crate::horde::terrain::limits::WALL_HEIGHT;
use crate::horde::terrain::{FLOOR_HEIGHT, Opening, OpeningKind, Piece, Wall};
use crate::table::Vector;

const THIRD: f32 = 82.5;

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) {
    let [index] = toolbox.selection[..] else {
        return;
    };
    let piece = &mut design.pieces[index];
    let is_done = ui.horizontal(|ui| {
        let done = Control::new("Done", "Go back to the whole table.").icon(icon::CHECK);
        let is_done = done.key(Key::B).primary().show(ui);
        ui.add(Label::new(RichText::new(piece.title()).heading()).truncate());
        is_done
    });
    if piece.levels().len() > 1 && floors::tabs(ui, &mut toolbox.floor, piece.levels(), None) {
        toolbox.work.let_go();
    }
    let floor = toolbox.floor.unwrap_or(0);
    modes(ui, toolbox, piece, floor);
    toolbox.work.keep_to(piece, floor);
    if toolbox.work.mode == Mode::Wall {
        widgets::section(ui, "New walls");
        height(ui, &mut toolbox.work.wall_height);
    } else if let Some(part) = toolbox.work.part {
        let figures = |ui: &mut Ui| building::edit(piece, |piece| figures(ui, piece, floor, part));
        if ui.push_id(format!("{part:?}"), figures).inner {
            toolbox.work.let_go();
        }
    }
    if building::takes_walls(piece) {
        widgets::section(ui, "The whole building");
        super::piece::storeys(ui, piece);
        let copy = Control::new(
            "Copy the walls below",
            "Replace this floor's walls with those under them, with windows for doors.",
        );
        if floor > piece.levels().start && copy.icon(icon::STACK).show(ui) {
            building::copy_walls_up(piece, floor);
            toolbox.work.let_go();
        }
        super::piece::description(ui, piece);
    }
    if is_done.inner {
        toolbox.choose(Tool::Select);
    }
}

fn modes(ui: &mut Ui, toolbox: &mut Toolbox, piece: &Piece, floor: u8) {
    use OpeningKind::{Breach, Door, Window};
    let all = [
        (
            Mode::Wall,
            "Wall",
            icon::WALL,
            Key::A,
            "It blocks sight, and is difficult to pass.",
        ),
        (
            Mode::Opening(Window),
            "Window",
            icon::GRID_FOUR,
            Key::N,
            "Seen and fired through, above a sill.",
        ),
        (
            Mode::Opening(Door),
            "Door",
            icon::DOOR,
            Key::O,
            "Walked and seen through, under a lintel.",
        ),
        (
            Mode::Opening(Breach),
            "Breach",
            icon::LINK_BREAK,
            Key::K,
            "The wall is gone from top to bottom.",
        ),
        (
            Mode::Hole,
            "Hole",
            icon::SUBTRACT_SQUARE,
            Key::H,
            "Nobody stands there, and sight passes through.",
        ),
        (
            Mode::Ladder,
            "Ladder",
            icon::LADDER_SIMPLE,
            Key::L,
            "A unit that starts within 1\" of it is not slowed by this piece.",
        ),
    ];
    widgets::section(ui, "Add");
    let work = &mut toolbox.work;
    for row in all.chunks(3) {
        ui.horizontal(|ui| {
            fields::tighten(ui);
            for &(mode, name, sign, key, tip) in row {
                let button = Control::new(name, tip)
                    .icon(sign)
                    .key(key)
                    .at_least(THIRD, 0.0);
                if button
                    .selected(work.mode == mode)
                    .refused(mode.refusal(piece, floor))
                    .show(ui)
                {
                    work.choose(if work.mode == mode { Mode::Pick } else { mode });
                }
            }
        });
    }
    ui.horizontal(|ui| {
        fields::tighten(ui);
        let (is_outline, half) = (work.part == Some(Part::Outline), 1.5 * THIRD + 2.0);
        let pick =
            Control::new("Pick a part", "Move, change or delete what is there.").icon(icon::CURSOR);
        if pick
            .selected(work.mode == Mode::Pick && !is_outline)
            .at_least(half, 0.0)
            .show(ui)
        {
            work.choose(Mode::Pick);
        }
        let edge = Control::new(
            "Floor's edge",
            "Drag the corners of what is left of this floor.",
        )
        .icon(icon::POLYGON);
        let edge = edge.key(Key::E).refused(Mode::Hole.refusal(piece, floor));
        if edge.selected(is_outline).at_least(half, 0.0).show(ui) {
            work.choose(Mode::Pick);
            work.part = Some(Part::Outline);
        }
    });
}

/// Says whether the part was removed.
fn figures(ui: &mut Ui, piece: &mut Piece, floor: u8, part: Part) -> bool {
    if building::takes_openings(piece) && part == Part::Wall(0) {
        return false;
    }
    widgets::section(ui, &format!("This {}", part.title(piece)));
    match part {
        Part::Wall(index) => wall(ui, piece, floor, index),
        Part::Opening(wall, index) => opening(ui, &mut piece.walls[wall], index),
        Part::Outline | Part::Hole(_) => {
            widgets::note(
                ui,
                "Drag a corner to move it, or a dot to add one. Double-click a corner to remove it.",
            );
        }
        Part::Ladder(_) => {}
    }
    let remove = match part {
        Part::Outline => Control::new(
            "Make it whole",
            "Give the floor the building's own outline.",
        ),
        _ => Control::new("Delete", "Take this part away.")
            .icon(icon::TRASH)
            .key(Key::Delete),
    };
    let is_removed = remove.show(ui)
        || (part != Part::Outline && widgets::pressed(ui, Modifiers::NONE, Key::Backspace));
    if is_removed {
        part.remove(piece, floor);
    }
    is_removed
}

fn height(ui: &mut Ui, height: &mut f32) {
    let usual = [
        (
            0.6,
            "Parapet",
            "0.6\": it covers a Marine, who fires over it.",
        ),
        (
            1.9,
            "Broken",
            "1.9\": it hides a Marine, but not a Warrior.",
        ),
        (FLOOR_HEIGHT, "Whole", "3\": up to the next floor."),
    ];
    widgets::choice(ui, height, &usual);
    ui.horizontal(|ui| fields::number(ui, "Height", height, WALL_HEIGHT, "\""));
}

fn wall(ui: &mut Ui, piece: &mut Piece, floor: u8, index: usize) {
    let wall = &mut piece.walls[index];
    height(ui, &mut wall.height);
    let (from, to, mut length) = (
        Vector::from(wall.from),
        Vector::from(wall.to),
        wall.length(),
    );
    let lengths = building::SHORTEST_WALL..=piece.shape.size().length();
    if ui
        .horizontal(|ui| fields::finished_number(ui, "Length", &mut length, lengths, "\""))
        .inner
    {
        let end = from + (to - from).normalize_or_zero() * length;
        Part::Wall(index).set_points(piece, floor, &[from, end]);
    }
}

fn opening(ui: &mut Ui, wall: &mut Wall, index: usize) {
    let (length, all) = (wall.length(), &mut wall.openings);
    let kinds = openings::KINDS.map(|kind| (kind, openings::title(kind)));
    fields::pick_value(ui, "Kind of opening", &mut all[index].kind, &kinds);
    let Opening {
        mut at, mut width, ..
    } = all[index];
    fields::grid(ui, "opening", |ui| {
        if fields::finished_number(ui, "Width", &mut width, openings::NARROWEST..=length, "\"") {
            openings::widen(all, index, length, (at - width / 2.0, at + width / 2.0));
        }
        if fields::finished_number(ui, "Along", &mut at, 0.0..=length, "\"") {
            openings::slide(all, index, length, at);
        }
    });
}
