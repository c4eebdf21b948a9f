//! The figures of the selected pieces.

use bevy_egui::egui::{Checkbox, Key, TextEdit, TextWrapMode, Ui, vec2};

use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::design::LevelDesign;
use crate::app::editor::document::Document;
use crate::app::editor::tools::{Tool, Toolbox};
use crate::app::editor::{building, fields, floor_name, grouping};
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::horde::describe_piece;
use crate::horde::level::blueprints::building_from;
use crate::horde::terrain::limits::{LONGEST_NAME, MOST_WALLS, PIECE_HEIGHT};
use crate::horde::terrain::{FLOOR_HEIGHT, Kind, Piece, Shape};
use crate::table::Vector;
use crate::table::shapes::tidy;

pub const LOCK_TIP: &str = "A locked piece is not moved by a drag, by a new table or by tuning.";

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, document: &mut Document) -> Result<(), String> {
    let (chosen, is_horde) = (toolbox.selection.clone(), document.design.is_horde());
    // A half-typed figure must not pass to the next piece selected.
    ui.push_id(&chosen, |ui| {
        ui.horizontal(|ui| title(ui, &mut document.design, &chosen));
        if document.design.is_any_locked(&chosen) {
            ui.disable();
        }
        match chosen[..] {
            [index] => {
                if is_horde {
                    edit_parts(ui, toolbox, &document.design.pieces[index]);
                }
                fields::grid(ui, "place", |ui| measures(ui, document, index));
                if is_horde {
                    nature(ui, &mut document.design.pieces[index]);
                }
            }
            _ => fields::grid(ui, "size", |ui| shared_measures(ui, document, &chosen)),
        }
    });
    let design = &mut document.design;
    let are_walls = chosen
        .iter()
        .all(|&index| building::is_loose_wall(&design.pieces[index]));
    if are_walls && !design.is_any_locked(&chosen) {
        walls(ui, toolbox, design)?;
    }
    super::arrange::show(ui, toolbox, design);
    if is_horde && !toolbox.selection.is_empty() {
        widgets::section(ui, "What it does");
        let is_free = !design.is_any_locked(&toolbox.selection);
        ui.add_enabled_ui(is_free, |ui| effects(ui, design, &toolbox.selection));
        if let [index] = toolbox.selection[..] {
            description(ui, &design.pieces[index]);
        }
    }
    Ok(())
}

pub fn description(ui: &mut Ui, piece: &Piece) {
    if piece.problems().next().is_none() {
        widgets::note(ui, describe_piece(piece).join("\n"));
    }
}

/// The name of the piece or the group, to be typed over, and its lock.
fn title(ui: &mut Ui, design: &mut LevelDesign, chosen: &[usize]) {
    let is_locked = design.is_any_locked(chosen);
    let (verb, sign) = match is_locked {
        true => ("Unlock", icon::LOCK_KEY),
        false => ("Lock", icon::LOCK_KEY_OPEN),
    };
    if Control::new(verb, LOCK_TIP)
        .icon_only(sign)
        .key(Key::L)
        .selected(is_locked)
        .show(ui)
    {
        chosen
            .iter()
            .for_each(|&index| design.pieces[index].locked = !is_locked);
    }
    let field = |ui: &mut Ui, label: &str, name: &mut String, hint: &str| {
        let field = TextEdit::singleline(name)
            .char_limit(LONGEST_NAME)
            .hint_text(hint);
        let field = field.font(theme::bold(theme::LARGE)).margin(vec2(6.0, 4.0));
        let response = ui.add(field.desired_width(ui.available_width() - 76.0));
        fields::named(response, label).on_hover_text("Type to rename it.")
    };
    if let [index] = *chosen {
        let kind = design.kind_of(&design.pieces[index]);
        field(ui, "Piece name", &mut design.pieces[index].name, kind);
        widgets::note(ui, format!("piece {}", index + 1));
    } else if let Some(old) = grouping::shared_name(&design.pieces, chosen).map(str::to_owned) {
        // What is typed waits here while it is empty, or is the name of another group.
        let id = ui.id().with("typed");
        let mut name = ui
            .data_mut(|data| data.remove_temp(id))
            .unwrap_or(old.clone());
        if field(ui, "Group name", &mut name, "Group").has_focus() {
            ui.data_mut(|data| data.insert_temp(id, name.clone()));
        }
        if !name.is_empty() && design.pieces.iter().all(|piece| piece.group != name) {
            let members = design.pieces.iter_mut().filter(|piece| piece.group == old);
            members.for_each(|piece| piece.group.clone_from(&name));
        }
        widgets::note(ui, format!("{} pieces", chosen.len()));
    } else {
        widgets::heading(ui, format!("{} pieces", chosen.len()));
    }
}

fn edit_parts(ui: &mut Ui, toolbox: &mut Toolbox, piece: &Piece) {
    let button = match piece.kind {
        _ if !building::can_be_edited(piece) => return,
        Kind::Plateau => Control::new("Edit ladders", "Stand ladders at its cliffs."),
        Kind::Ruin | Kind::Walkway => Control::new(
            "Edit walls and floors",
            "Floor by floor: walls, windows, doors, holes and ladders.",
        )
        .primary(),
        _ => Control::new(
            "Edit windows and doors",
            "Cut windows, doors and breaches in it.",
        ),
    };
    if button
        .icon(icon::HAMMER)
        .key(Key::B)
        .at_least(ui.available_width(), 0.0)
        .show(ui)
    {
        toolbox.choose(Tool::Build);
    }
}

/// Separate walls, such as an imported map's, become one building that can have floors.
fn walls(ui: &mut Ui, toolbox: &mut Toolbox, design: &mut LevelDesign) -> Result<(), String> {
    let joined = building::joined_walls(&design.pieces, &toolbox.selection);
    let mut chosen = match toolbox.selection.len() {
        1 => joined.clone(),
        _ => toolbox.selection.clone(),
    };
    if chosen.len() < 2 {
        return Ok(());
    }
    widgets::section(ui, "Give it floors");
    let (width, tip) = (
        ui.available_width(),
        "They become one ruin with the same windows and doors, which can have floors and a roof.",
    );
    let make = Control::new(format!("Make a building of {} walls", chosen.len()), tip)
        .icon(icon::BUILDINGS);
    let (is_made, response) = make.primary().at_least(width, 0.0).respond(ui);
    if response.hovered() {
        toolbox.pointed_out.clone_from(&chosen);
    }
    let more = Control::new(
        "Select joined walls",
        "Every wall that touches these, or stands in line across a doorway.",
    );
    let more = more
        .icon(icon::LINE_SEGMENTS)
        .key(Key::J)
        .at_least(width, 0.0);
    if more
        .only_if(
            joined.len() > toolbox.selection.len(),
            "They are all selected.",
        )
        .show(ui)
    {
        toolbox.select(joined);
    }
    if is_made {
        if chosen.len() > MOST_WALLS {
            return Err(format!(
                "A building holds {MOST_WALLS} walls at most. Drag a box around fewer."
            ));
        }
        let walls = Vec::from_iter(chosen.iter().map(|&index| design.pieces[index].clone()));
        let ruin = building_from(&walls)
            .ok_or("These walls enclose nothing. Select the walls around a room.")?;
        std::mem::swap(&mut toolbox.selection, &mut chosen);
        toolbox.delete(design);
        design.pieces.push(ruin);
        toolbox.select([design.pieces.len() - 1]);
        toolbox.news = Some("It is one building now. Choose its floors on the right.");
    }
    Ok(())
}

/// The width and depth of the selection.
fn size(ui: &mut Ui, document: &mut Document, chosen: &[usize]) {
    let (limits, pieces) = (document.design.limits(), &document.design.pieces);
    let Some(mut size) = Frame::around(pieces, chosen).map(|frame| 2.0 * frame.half) else {
        return;
    };
    let sides = limits.least..=*limits.board.end();
    let is_changed = fields::finished_number(ui, "Width", &mut size.x, sides.clone(), limits.unit)
        | fields::finished_number(ui, "Depth", &mut size.y, sides, limits.unit);
    ui.end_row();
    if !is_changed {
        return;
    }
    // A field that is dragged starts from the same pieces every frame, so nothing builds up error.
    if ui.input(|input| input.pointer.is_decidedly_dragging()) {
        document.revert();
    }
    let pieces = &mut document.design.pieces;
    match (chosen, Frame::around(pieces, chosen)) {
        (&[index], _) => arrange::resize(&mut pieces[index], size, Vector::ZERO),
        (_, Some(frame)) => {
            for &index in chosen {
                arrange::stretch(
                    &mut pieces[index],
                    frame.centre,
                    size / (2.0 * frame.half),
                    limits.least,
                );
            }
        }
        _ => {}
    }
}

fn measures(ui: &mut Ui, document: &mut Document, index: usize) {
    let design = &mut document.design;
    let (limits, is_horde, origin) = (design.limits(), design.is_horde(), design.origin());
    let (longest, unit, piece) = (*limits.board.end(), limits.unit, &mut design.pieces[index]);
    let mut at = piece.centre() - origin;
    if fields::number(ui, "East", &mut at.x, -longest..=longest, unit)
        | fields::number(ui, "North", &mut at.y, -longest..=longest, unit)
    {
        piece.at = (at + origin).map(tidy).into();
    }
    ui.end_row();
    size(ui, document, &[index]);
    let piece = &mut document.design.pieces[index];
    fields::number(ui, "Turn", &mut piece.turn, -360.0..=360.0, "°");
    if is_horde && has_height(piece) {
        let heights = piece.heights();
        fields::number(ui, "Height", &mut piece.height, heights, unit);
    }
    ui.end_row();
    if let Shape::Rectangle(width, _) = piece.shape
        && ((piece.kind == Kind::Wall && piece.openings.is_empty()) || piece.gap != 0.0)
    {
        let gaps = 0.0..=(width - limits.least).max(0.0);
        fields::number(ui, "Gap", &mut piece.gap, gaps, unit);
    }
}

/// A building is as high as its walls, and what lies flat has no height to set.
fn has_height(piece: &Piece) -> bool {
    !(piece.is_built() || piece.kind.is_flat())
        || piece.problems().any(|problem| problem.field == "height")
}

fn shared_measures(ui: &mut Ui, document: &mut Document, chosen: &[usize]) {
    size(ui, document, chosen);
    let (is_horde, pieces) = (document.design.is_horde(), &mut document.design.pieces);
    let tall = Vec::from_iter(
        chosen
            .iter()
            .copied()
            .filter(|&index| is_horde && has_height(&pieces[index])),
    );
    let heights = || tall.iter().map(|&index| pieces[index].height);
    let Some(mut height) = heights().reduce(f32::max) else {
        return;
    };
    let name = if heights().all(|other| other == height) {
        "Height"
    } else {
        "Tallest"
    };
    if fields::number(ui, name, &mut height, PIECE_HEIGHT, "\"") {
        for &index in &tall {
            pieces[index].height = height;
            building::mend(&mut pieces[index]);
        }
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
    ui.horizontal(|ui| {
        fields::label(ui, "Kind");
        let mut chosen = piece.kind;
        if kind(ui, &mut chosen) && chosen != piece.kind {
            building::set_kind(piece, chosen);
        }
    });
    storeys(ui, piece);
}

/// A ruin's floors or a walkway's level, and the roof.
pub fn storeys(ui: &mut Ui, piece: &mut Piece) {
    if !matches!(piece.kind, Kind::Ruin | Kind::Walkway) && piece.floors == 1 {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if piece.kind == Kind::Walkway {
            for floor in 1..=2 {
                let level = Control::new(floor_name(floor), "The floor that it is level with.");
                if level.selected(piece.levels().start == floor).show(ui) {
                    piece.height = f32::from(floor) * FLOOR_HEIGHT;
                    building::mend(piece);
                }
            }
        } else {
            fields::label(ui, "Floors");
            for floors in 1..=3 {
                let count = Control::new(
                    floors.to_string(),
                    "Counting the ground. Each is 3\" above the last.",
                );
                if count
                    .selected(piece.floors == floors)
                    .at_least(34.0, 0.0)
                    .show(ui)
                    && piece.floors != floors
                {
                    building::set_floors(piece, floors);
                }
            }
        }
        if building::takes_walls(piece) {
            ui.add_space(6.0);
            widgets::toggle(
                ui,
                &mut piece.roof,
                "Roof",
                "It covers the top floor, and nobody stands on it.",
            );
        }
    });
}

type Effect = (
    &'static str,
    &'static str,
    fn(&mut Piece) -> &mut bool,
    fn(&Piece) -> bool,
);

fn effects(ui: &mut Ui, design: &mut LevelDesign, chosen: &[usize]) {
    let is_ground = |piece: &Piece| !piece.blocks_movement && piece.kind != Kind::Walkway;
    let effects: [Effect; 5] = [
        (
            "Blocks movement",
            "Nobody can enter it, so a ruin loses its walls and upper floors.",
            |piece| &mut piece.blocks_movement,
            |piece| piece.kind != Kind::Walkway,
        ),
        (
            "Blocks sight",
            "Up to its height. Models inside it see out, and are seen.",
            |piece| &mut piece.blocks_sight,
            |piece| !(piece.is_built() || piece.kind.is_flat()),
        ),
        (
            "Gives cover",
            "5+ in area terrain; 4+ a quarter behind a wall or anything solid.",
            |piece| &mut piece.cover,
            |_| true,
        ),
        (
            "Difficult",
            "Its ground and floors slow a move. Its walls, and climbing it, always do.",
            |piece| &mut piece.difficult,
            is_ground,
        ),
        (
            "Dangerous",
            "Each model that moves in it is wounded on a 1.",
            |piece| &mut piece.dangerous,
            is_ground,
        ),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for (name, tip, flag, applies) in effects {
            let pieces = &mut design.pieces;
            let those = Vec::from_iter(
                chosen
                    .iter()
                    .copied()
                    .filter(|&index| applies(&pieces[index])),
            );
            let count = those
                .iter()
                .filter(|&&index| *flag(&mut pieces[index]))
                .count();
            let mut all = count == those.len();
            let is_mixed = !all && count > 0;
            if !those.is_empty()
                && ui
                    .add(Checkbox::new(&mut all, name).indeterminate(is_mixed))
                    .on_hover_text(tip)
                    .changed()
            {
                for index in those {
                    *flag(&mut pieces[index]) = all;
                    building::mend(&mut pieces[index]);
                }
            }
        }
    });
}
