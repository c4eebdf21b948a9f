//! The wave table, and the units of its chosen cell.

use bevy_egui::egui::{self, Ui};

use super::force::{cards, find, roster, strength};
use super::known_profiles;
use crate::app::armies::sides;
use crate::app::editor::fields;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::armies::Duty;
use crate::horde::LevelFile;
use crate::horde::army::{Profile, Rule};
use crate::horde::level::limits::{MOST_POINTS, MOST_ROWS, MOST_UNITS_IN_CELL, MOST_WORTHS};
use crate::horde::level::{Cell, Group, MISSION_POINTS, Roster};

const CELL_HEIGHT: f32 = 42.0;

pub fn show(ui: &mut Ui, file: &mut LevelFile, worth: &mut usize, row: &mut usize) {
    ui.horizontal_wrapped(|ui| {
        sides::replace(ui, Duty::Attack, file);
        scaling(ui, &mut file.waves_for);
    });
    let mut known = known_profiles(file);
    known.retain(|profile| !profile.has_hull());
    // Marines go last in the lists, since a wave rarely holds one.
    known.sort_by_key(|profile| profile.has(Rule::KnowNoFear) || profile.is_walker());
    let waves = &mut file.waves;
    ui.horizontal(|ui| {
        widgets::heading(ui, "Wave table");
        if fields::add(
            ui,
            "Add a worth",
            "One more line, for a larger wave.",
            waves.len(),
            MOST_WORTHS,
        ) {
            waves.push(waves.last().cloned().unwrap_or_else(|| vec![gaunts()]));
            *worth = waves.len() - 1;
        }
    });
    widgets::note(
        ui,
        "Round 3 sends a cell of Worth 3, and a die picks which. Once the worths run out, a round sends several waves whose worths add up to its number. Click a cell to change it.",
    );
    let mut removed = None;
    let count = waves.len();
    for (line, cells) in waves.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            if let Some(clicked) =
                worth_line(ui, line, cells, (line == *worth).then_some(*row), &known)
            {
                (*worth, *row) = (line, clicked);
            }
            removed = removed.or(fields::remove(ui, "Remove this worth", count).then_some(line));
        });
    }
    if let Some(line) = removed {
        waves.remove(line);
    }
    *worth = (*worth).min(waves.len().saturating_sub(1));
    if let Some(cells) = waves.get_mut(*worth).filter(|cells| !cells.is_empty()) {
        *row = (*row).min(cells.len() - 1);
        ui.add_space(6.0);
        ui.push_id((*worth, *row), |ui| {
            chosen_cell(ui, cells, *worth, *row, &known)
        });
    }
}

fn scaling(ui: &mut Ui, waves_for: &mut u32) {
    let mut scales: bool = *waves_for > 0;
    if widgets::toggle(
        ui,
        &mut scales,
        "Scale with the force",
        "A force of twice the points meets twice the waves.",
    ) {
        *waves_for = if scales { MISSION_POINTS } else { 0 };
    }
    if scales {
        fields::number(
            ui,
            "Points that the table is for",
            waves_for,
            1..=MOST_POINTS,
            "",
        );
    }
}

fn gaunts() -> Cell {
    Cell(vec![Roster::of(10, "termagant")])
}

/// Returns the cell that was clicked or added.
fn worth_line(
    ui: &mut Ui,
    line: usize,
    cells: &mut Vec<Cell>,
    chosen: Option<usize>,
    known: &[Profile],
) -> Option<usize> {
    const TITLE: f32 = 60.0;
    const BUTTONS: f32 = 90.0;
    let worth = egui::RichText::new(format!("Worth {}", line + 1)).font(theme::bold(theme::BODY));
    let (gap, padding) = (ui.spacing().item_spacing.x, ui.spacing().button_padding);
    let width = (ui.available_width() - TITLE - gap - BUTTONS) / cells.len().max(1) as f32 - gap;
    let needs = |cell: &Cell| {
        let (font, room) = (theme::plain(theme::BODY), width - 2.0 * padding.x);
        let text = ui
            .painter()
            .layout(words(cell, known), font, theme::TEXT, room);
        text.size().y + 2.0 * padding.y + 2.0
    };
    // The tallest sets the line's height first, or the cells after it would step down.
    let height = cells.iter().map(needs).fold(CELL_HEIGHT, f32::max);
    ui.add_sized([TITLE, height], egui::Label::new(worth));
    let mut clicked = None;
    for (row, cell) in cells.iter().enumerate() {
        let button = egui::Button::new(words(cell, known))
            .wrap()
            .selected(chosen == Some(row));
        if ui
            .add_sized([width, height], button)
            .on_hover_text(strength(cell.0.iter(), known))
            .clicked()
        {
            clicked = Some(row);
        }
    }
    let add =
        Control::new("Add a cell", "One more result for this worth's die.").icon_only(icon::PLUS);
    if add
        .only_if(cells.len() < MOST_ROWS, "A die has six sides.")
        .show(ui)
    {
        cells.push(cells.last().cloned().unwrap_or_else(gaunts));
        clicked = Some(cells.len() - 1);
    }
    clicked
}

fn words(cell: &Cell, known: &[Profile]) -> String {
    let group = |group: &Group| {
        let name = find(known, &group.profile).map(|profile| profile.name_for(group.count.into()));
        format!(
            "{} {}",
            group.count,
            name.as_ref().unwrap_or(&group.profile)
        )
    };
    let unit = |unit: &Roster| unit.0.iter().map(group).collect::<Vec<_>>().join(" with ");
    let alike = |units: &[Roster]| match units.len() {
        1 => unit(&units[0]),
        count => format!("{count} × ({})", unit(&units[0])),
    };
    let runs = cell.0.chunk_by(|first, second| first == second);
    runs.map(alike).collect::<Vec<_>>().join(" + ")
}

fn chosen_cell(ui: &mut Ui, cells: &mut Vec<Cell>, worth: usize, row: usize, known: &[Profile]) {
    let (rows, units) = (cells.len(), &mut cells[row].0);
    let removed = ui.horizontal(|ui| {
        widgets::strong(
            ui,
            format!("Worth {}, cell {}", worth + 1, row + 1),
            theme::ACCENT,
        );
        widgets::note(ui, strength(units.iter(), known));
        if fields::add(
            ui,
            "Add a unit",
            "It rolls for an edge of its own.",
            units.len(),
            MOST_UNITS_IN_CELL,
        ) {
            units.extend(gaunts().0);
        }
        let remove = Control::new("Remove the cell", "Undo brings it back.").icon(icon::TRASH);
        remove.only_if(rows > 1, "A worth needs a cell.").show(ui)
    });
    let count = units.len();
    cards(ui, units, |ui, unit| {
        roster(ui, unit, known);
        count > 1
            && Control::new("Remove the unit", "Undo brings it back.")
                .icon(icon::TRASH)
                .show(ui)
    });
    if removed.inner {
        cells.remove(row);
    }
}
