//! The live list of problems and of Last Stand's terms. A click goes to the thing at fault.

use bevy_egui::egui::{self, Color32, RichText, Sense, Ui};

use crate::app::board::Viewport;
use crate::app::editor::Editor;
use crate::app::editor::mission::Page;
use crate::app::editor::props::Prop;
use crate::app::editor::tools::Tool;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::horde::survey::Term;
use crate::mission::Noun;
use crate::table::Problem;

const MOST_LISTED: usize = 30;
/// How much of the board shows around a problem.
const CLOSE_UP: f32 = 0.7;

pub fn problem_sign(problem: &Problem) -> (&'static str, Color32) {
    match problem.is_error() {
        true => (icon::X_CIRCLE, Tone::Bad.colour()),
        false => (icon::WARNING, Tone::Caution.colour()),
    }
}

/// The name that a field's path starts with, and the indices that follow it.
fn steps(field: &str) -> (&str, Vec<usize>) {
    let mut steps = field.split(['[', ']', '.']);
    let name = steps.next().unwrap_or_default();
    (name, steps.filter_map(|step| step.parse().ok()).collect())
}

pub fn piece_at_fault(problem: &Problem) -> Option<usize> {
    match steps(&problem.field) {
        ("terrain" | "asteroids", indices) => indices.first().copied(),
        _ => None,
    }
}

/// A problem in the editor's words, which count from 1 and have no paths.
pub fn sentence(problem: &Problem) -> String {
    let of_mission: Option<&str> = problem.field.strip_prefix("mission.");
    let field: &str = of_mission.unwrap_or(&problem.field);
    let (name, indices) = steps(field);
    let detail = field
        .split_once('.')
        .filter(|_| name != "asteroids")
        .map(|(_, detail)| format!(", {}", steps(detail).0));
    let subject = match (name, &indices[..]) {
        _ if problem.field.ends_with(".places") => String::new(),
        ("waves", [worth, row]) => format!("worth {}, cell {}: ", worth + 1, row + 1),
        (_, [index, ..]) => {
            let thing = match name {
                "terrain" | "asteroids" => "piece",
                "force" => "squad",
                "waves" if of_mission.is_some() => "wave entry",
                "waves" => "worth",
                "rebel" => "Rebel ship",
                "imperial" => "Imperial ship",
                other => other.trim_end_matches('s'),
            };
            format!("{thing} {}{}: ", index + 1, detail.unwrap_or_default())
        }
        _ if problem.at.is_some() || problem.cause.starts_with("the") => String::new(),
        _ => format!("{name}: "),
    };
    let words = format!("{subject}{}", problem.cause);
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first
        .chain(letters)
        .chain((!words.ends_with('?')).then_some('.'))
        .collect()
}

pub fn show(ui: &mut Ui, editor: &mut Editor, viewport: &mut Viewport) {
    let Some(findings) = editor.findings.answer() else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut chosen = None;
    if findings.problems.is_empty() {
        line(
            ui,
            (icon::CHECK_CIRCLE, Tone::Good.colour()),
            "No problems: ready to play.",
            None,
            false,
        );
    } else {
        widgets::section(ui, &format!("Problems: {}", findings.problems.len()));
    }
    for problem in findings.problems.iter().take(MOST_LISTED) {
        if line(ui, problem_sign(problem), &sentence(problem), None, true) {
            chosen = Some(problem.clone());
        }
    }
    if editor.page.is_none() && editor.document.design.mission.mission().is_none() {
        chosen = chosen.or(terms(ui, &findings.terms));
    }
    if let Some(problem) = chosen {
        go_to(&problem, editor, viewport);
    }
}

/// Returns the shortfall that was clicked.
fn terms(ui: &mut Ui, terms: &[Term]) -> Option<Problem> {
    terms.first()?;
    let met = terms.iter().filter(|term| term.shortfall.is_none()).count();
    widgets::section(ui, &format!("Last Stand's terms: {met} of {}", terms.len()));
    if met < terms.len() {
        widgets::note(
            ui,
            "What Last Stand asks of a table. A level plays without them.",
        );
    }
    let mut chosen = None;
    let mut explained = false;
    for term in terms {
        let Some(shortfall) = &term.shortfall else {
            line(
                ui,
                (icon::CHECK, Tone::Good.colour()),
                term.demand,
                None,
                false,
            );
            continue;
        };
        // One next step is easier to follow than a list of them.
        let cause = (!std::mem::replace(&mut explained, true)).then_some(shortfall.cause.as_str());
        if line(
            ui,
            (icon::CIRCLE_DASHED, theme::MUTED),
            term.demand,
            cause,
            true,
        ) {
            chosen = Some(Problem::warning("", "").at(shortfall.at));
        }
    }
    chosen
}

/// Says whether it was clicked.
fn line(
    ui: &mut Ui,
    (sign, colour): (&str, Color32),
    words: &str,
    detail: Option<&str>,
    leads: bool,
) -> bool {
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let sense = if leads { Sense::CLICK } else { Sense::hover() };
    let row = ui.scope_builder(egui::UiBuilder::new().sense(sense), |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().interact_size.y = 0.0;
        egui::Frame::new().inner_margin(2).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.colored_label(colour, sign);
                ui.vertical(|ui| {
                    ui.label(RichText::new(words).small());
                    detail.map(|detail| widgets::note(ui, detail));
                });
            });
        });
    });
    if leads && row.response.hovered() {
        ui.painter().set(
            backdrop,
            egui::Shape::rect_filled(row.response.rect, theme::ROUNDING, theme::HOVERED),
        );
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    row.response.clicked()
}

/// To the board for a problem that has a place there, and otherwise to its card.
fn go_to_mission(problem: &Problem, field: &str, editor: &mut Editor) {
    let (list, indices) = steps(field);
    let (page, noun): (Page, Option<Noun>) = match list {
        "zones" => (Page::Places, Some(Noun::Zone)),
        "markers" => (Page::Places, Some(Noun::Marker)),
        "units" => (Page::Units, Some(Noun::Unit)),
        "events" => (Page::Events, None),
        "waves" | "offers" => (Page::BetweenRounds, None),
        "tips" => (Page::Tips, None),
        "briefing" | "victory" | "defeat" => (Page::Story, None),
        _ => (Page::Objectives, None),
    };
    match (noun, indices.first(), problem.at) {
        (Some(noun), Some(&index), Some(_)) => editor.show_on_board(Prop(noun, index)),
        _ => (editor.page, editor.sought) = (Some(page), Some(problem.field.clone())),
    }
}

fn go_to(problem: &Problem, editor: &mut Editor, viewport: &mut Viewport) {
    match problem.field.strip_prefix("mission.") {
        Some(field) => go_to_mission(problem, field, editor),
        None => go_to_level(problem, editor),
    }
    editor.toolbox.keep_to(&editor.document.design);
    if let Some(at) = problem.at {
        viewport.look_at(at, editor.document.design.board() * CLOSE_UP);
    }
}

fn go_to_level(problem: &Problem, editor: &mut Editor) {
    let (name, indices) = match steps(&problem.field) {
        _ if problem.field.ends_with(".places") => ("places", Vec::new()),
        steps => steps,
    };
    let index = |depth: usize| indices.get(depth).copied().unwrap_or(0);
    editor.page = match name {
        "objective" => Some(Page::Objectives),
        "force" | "rebel" | "imperial" | "points" => Some(Page::Force),
        "waves" => Some(Page::Waves {
            worth: index(0),
            row: index(1),
        }),
        "profiles" => Some(Page::Profiles(index(0))),
        "weapons" => Some(Page::Weapons(index(0))),
        _ => None,
    };
    match name {
        "terrain" | "asteroids" => editor.toolbox.select(indices.first().copied()),
        "places" => editor.toolbox.choose(Tool::Deploy),
        "deployment" => editor.toolbox.choose(Tool::Zone),
        _ => editor.toolbox.select(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_put_into_words() {
        let words = |field| sentence(&Problem::error(field, "is wrong"));
        assert_eq!(
            [
                "terrain[0].height",
                "waves[1][2]",
                "profiles[0].weapons[3]",
                "points",
                "mission.objectives[1].goal",
                "mission.waves[0].round"
            ]
            .map(words),
            [
                "Piece 1, height: is wrong.",
                "Worth 2, cell 3: is wrong.",
                "Profile 1, weapons: is wrong.",
                "Points: is wrong.",
                "Objective 2, goal: is wrong.",
                "Wave entry 1, round: is wrong."
            ]
        );
    }
}
