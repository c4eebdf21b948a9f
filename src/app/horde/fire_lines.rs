//! A volley on the board before it is fired: its lines, what is in their way, and its markers.

use super::floors::exploded::Surfaces;
use super::footprint::Footprint;
use crate::app::board::{Note, Overlay, trace};
use crate::app::theme::{self, Tone};
use crate::horde::level::ground_cover;
use crate::horde::sight::Blocker;
use crate::horde::{
    FireLine, Game, Marker, Shot, Volley, VolleyPreview, blocker_name, describe_trace,
    template_outline,
};
use crate::table::Vector;

const MOST_CAUSES: usize = 3;

pub fn draw(surfaces: &Surfaces, game: &Game, volley: &Volley, preview: &VolleyPreview) {
    for line in &preview.lines {
        for overlay in surfaces.of(game.vantage(line.from).spot.floor) {
            draw_line(overlay, game, line);
        }
    }
    for shot in preview.shots.iter().flatten() {
        draw_marker(surfaces, game, shot);
    }
    let touched = preview.under_markers.iter();
    let touched = touched.map(|&model| (model, Tone::Caution.colour()));
    let focused = preview.victims.iter().filter(|_| volley.focus.is_some());
    for (model, colour) in touched.chain(focused.map(|&(model, _)| (model, theme::ACCENT))) {
        for overlay in surfaces.of(game[model].spot.floor) {
            Footprint::of(&game[model]).outline(overlay, 0.0, (2.5, colour));
        }
    }
    explain(&surfaces.board, game, volley, &preview.lines);
}

/// Whether what is in the way decides anything. A weapon may need no sight, or lack the range.
fn is_hindered(line: &FireLine) -> bool {
    line.trace.stop.is_some() && line.fires == line.trace.view.is_visible()
}

fn draw_line(overlay: &Overlay, game: &Game, line: &FireLine) {
    let (from, to) = (game.vantage(line.from).spot.at, game[line.to].spot.at);
    if is_hindered(line) {
        trace::line(overlay, &line.trace);
    } else if line.fires {
        overlay.line(from, to, (1.4, Tone::Good.colour().gamma_multiply(0.8)));
    } else {
        overlay.dashed(&[from, to], (1.0, theme::MUTED.gamma_multiply(0.7)));
    }
}

/// What blocks a line or gives cover from it, or else the ground that shelters its target.
fn cause(game: &Game, line: &FireLine) -> Option<String> {
    let terrain = game.terrain();
    if is_hindered(line) {
        return describe_trace(terrain, Some(game), &line.trace);
    }
    let ground = ground_cover(terrain, game[line.to].spot, game.profile(line.to));
    let saves = ground.map(|(save, part)| (save, part.piece));
    let (save, piece) = saves.min().filter(|_| line.fires)?;
    let name = blocker_name(terrain, None, Blocker::Piece { piece });
    Some(format!("{save}+ cover in {name}"))
}

/// Names the commonest things in the way, and shows from the side the first that height decided.
fn explain(overlay: &Overlay, game: &Game, volley: &Volley, lines: &[FireLine]) {
    let mut causes: Vec<(String, Vec<&FireLine>)> = Vec::new();
    for (words, line) in lines
        .iter()
        .filter_map(|line| Some((cause(game, line)?, line)))
    {
        match causes.iter_mut().find(|cause| cause.0 == words) {
            Some((_, alike)) => alike.push(line),
            None => causes.push((words, vec![line])),
        }
    }
    causes.sort_by_key(|(_, alike)| std::cmp::Reverse(alike.len()));
    causes.truncate(MOST_CAUSES);
    let mut note = Note::default();
    for (words, alike) in &causes {
        let share = match lines.len() {
            1 => String::new(),
            all => format!(" ({}\u{a0}of\u{a0}{all}\u{a0}firers)", alike.len()),
        };
        let tone = if alike[0].fires {
            Tone::Caution
        } else {
            Tone::Bad
        };
        note.heading(format!("{words}{share}"), tone.colour());
    }
    let is_by_height = |line: &&FireLine| {
        is_hindered(line) && line.trace.stop.is_some_and(|stop| stop.is_by_height)
    };
    let all = || causes.iter().flat_map(|(_, alike)| alike.iter().copied());
    let Some(line) = all().find(is_by_height).or(all().next()) else {
        return;
    };
    let parties = [volley.unit, volley.target];
    // Any model is better left in view, and those concerned all the more.
    let concerned = parties.iter().flat_map(|&unit| game.members(unit));
    let concerned = concerned.flat_map(|model| [model; 4]);
    let models = game.models().chain(concerned);
    let clear = Vec::from_iter(
        models.map(|model| Footprint::of(game.vantage(model.id)).on_screen(overlay)),
    );
    let giants = game.giants(line.trace.eye.at, line.to, parties);
    trace::explain(
        overlay,
        (game.terrain(), &giants),
        &line.trace,
        note,
        &clear,
    );
}

fn draw_marker(surfaces: &Surfaces, game: &Game, shot: &Shot) {
    let colour = Tone::Caution.colour();
    let (edge, wash) = ((2.0, colour), colour.gamma_multiply(0.22));
    match shot.marker {
        Some(Marker::Template { tip, direction }) => {
            let outline: Vec<Vector> = template_outline(tip.at, direction);
            for overlay in surfaces.of(game[shot.at].spot.floor) {
                overlay.fill(&outline, wash);
                overlay.outline(&outline, edge);
            }
        }
        Some(Marker::Blast { centre, .. }) => {
            let radius = game[shot.weapon].area.blast_radius().unwrap_or_default();
            for overlay in surfaces.of(centre.floor) {
                overlay.disc(centre.at, radius, wash);
                overlay.ring(centre.at, radius, edge);
            }
        }
        Some(Marker::WallOfDeath) | None => {}
    }
}
