//! The figures of the level as a whole: its name, board, zone, edges and mat.

use bevy_egui::egui::{self, Ui};

use crate::app::editor::design::Limits;
use crate::app::editor::filing::{EditorContext, Purpose};
use crate::app::editor::{fields, tables};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::level::DEPLOYMENT_DEPTHS;
use crate::files::LevelFile;
use crate::horde::level::Zone;
use crate::horde::level::limits::{LONGEST_BLURB, LONGEST_NAME};
use crate::horde::terrain::Edge;
use crate::horde::terrain::limits::{COORDINATE, PIECE_SIDE};

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    let design = &mut cx.editor.document.design;
    let limits = design.limits();
    match &mut design.mission {
        LevelFile::Horde(file) => {
            let board = file.board;
            heading(ui, &mut file.name, &mut file.blurb, &mut file.board, limits);
            if let Some(mat) = file.mat.as_mut().filter(|_| file.board != board) {
                mat.keep_scale(board, file.board);
            }
            zone(ui, &mut file.deployment);
            edges(ui, &mut file.edges);
            widgets::section(ui, "Mat");
            let wants_picture = ui.horizontal(|ui| {
                let wanted = Control::new(
                    "Use a picture",
                    "Cover the board with a picture, cropped to its shape.",
                )
                .icon(icon::IMAGE)
                .show(ui);
                if file.mat.is_some()
                    && Control::new("Remove", "Go back to the usual mat.").show(ui)
                {
                    file.mat = None;
                }
                wanted
            });
            if let Some(mat) = file.mat.as_mut().filter(|mat| mat.leaves_a_margin()) {
                let tip = "Enlarge the picture until it covers the board, keeping its shape.";
                if Control::new("Fill the board", tip)
                    .icon(icon::ARROWS_OUT)
                    .show(ui)
                {
                    mat.fill_board();
                }
            }
            if wants_picture.inner {
                cx.choose(Purpose::Mat);
            }
        }
        LevelFile::Dogfight(file) => {
            heading(ui, &mut file.name, &mut file.blurb, &mut file.board, limits);
            widgets::section(ui, "Deployment");
            ui.horizontal(|ui| {
                fields::number(
                    ui,
                    "Depth of each zone",
                    &mut file.deployment,
                    DEPLOYMENT_DEPTHS,
                    limits.unit,
                )
            });
            let tip = "Each game scatters six from its seed, as long as you place none yourself.";
            widgets::toggle(ui, &mut file.scatter, "New asteroids every game", tip);
        }
    }
    tables::share_buttons(ui, &mut cx.editor, &mut cx.notices);
}

fn heading(
    ui: &mut Ui,
    name: &mut String,
    blurb: &mut String,
    board: &mut (f32, f32),
    limits: &Limits,
) {
    widgets::section(ui, "Level");
    fields::text(ui, "Name", name, LONGEST_NAME, f32::INFINITY);
    let field = egui::TextEdit::multiline(blurb)
        .char_limit(LONGEST_BLURB)
        .hint_text("A line about it, for the menu");
    fields::named(
        ui.add(
            field
                .desired_rows(2)
                .desired_width(f32::INFINITY)
                .margin(egui::vec2(6.0, 4.0)),
        ),
        "Blurb",
    );
    widgets::section(ui, "Board");
    fields::grid(ui, "board", |ui| {
        fields::number(ui, "Width", &mut board.0, limits.board.clone(), limits.unit);
        fields::number(ui, "Depth", &mut board.1, limits.board.clone(), limits.unit);
    });
}

fn zone(ui: &mut Ui, zone: &mut Zone) {
    widgets::section(ui, "Deployment zone");
    let (at, half) = (zone.centre().into(), zone.half());
    let mut is_round = matches!(zone, Zone::Circle { .. });
    let tip = "The Zone tool moves and resizes it on the board.";
    if widgets::choice(
        ui,
        &mut is_round,
        &[(true, "Circle", tip), (false, "Rectangle", tip)],
    ) {
        *zone = match is_round {
            true => Zone::Circle {
                at,
                radius: half.min_element(),
            },
            false => Zone::Rectangle {
                at,
                size: (half * 2.0).into(),
            },
        };
    }
    fields::grid(ui, "zone", |ui| {
        let (Zone::Circle { at, .. } | Zone::Rectangle { at, .. }) = zone;
        fields::number(ui, "East", &mut at.0, COORDINATE, "\"");
        fields::number(ui, "North", &mut at.1, COORDINATE, "\"");
        ui.end_row();
        match zone {
            Zone::Circle { radius, .. } => fields::number(ui, "Radius", radius, PIECE_SIDE, "\""),
            Zone::Rectangle { size, .. } => {
                fields::number(ui, "Across", &mut size.0, PIECE_SIDE, "\"")
                    | fields::number(ui, "Deep", &mut size.1, PIECE_SIDE, "\"")
            }
        };
    });
}

fn edges(ui: &mut Ui, edges: &mut Vec<Edge>) {
    widgets::section(ui, "Waves come from");
    fields::grid(ui, "edges", |ui| {
        for (edge, name) in
            Edge::ALL
                .into_iter()
                .zip(["North edge", "East edge", "South edge", "West edge"])
        {
            let mut spawns = edges.contains(&edge);
            if widgets::toggle(
                ui,
                &mut spawns,
                name,
                "Each arriving unit rolls for one of these edges.",
            ) {
                edges.retain(|other| *other != edge);
                edges.extend(spawns.then_some(edge));
                edges.sort();
            }
            if edge == Edge::East {
                ui.end_row();
            }
        }
    });
}
