//! The figures of the level as a whole: its name, board, zone, edges and mat.

use bevy_egui::egui::Ui;

use crate::app::editor::design::Limits;
use crate::app::editor::filing::{EditorContext, Purpose};
use crate::app::editor::{fields, tables};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::level::DEPLOYMENT_DEPTHS;
use crate::files::LevelFile;

use crate::horde::level::limits::{LONGEST_BLURB, LONGEST_NAME};
use crate::horde::terrain::Edge;
use crate::table::Vector;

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
            widgets::section(ui, "Deployment zone");
            let tip: &str = "The Zone tool moves and resizes it on the board.";
            fields::area(ui, &mut file.deployment, Vector::ZERO, limits, tip);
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
    let words = ["Blurb", "A line about it, for the menu"];
    fields::prose(ui, words, blurb, LONGEST_BLURB, 2);
    widgets::section(ui, "Board");
    fields::grid(ui, "board", |ui| {
        fields::number(ui, "Width", &mut board.0, limits.board.clone(), limits.unit);
        fields::number(ui, "Depth", &mut board.1, limits.board.clone(), limits.unit);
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
            let tip: &str = "Each arriving unit rolls for one of these edges.";
            fields::edge(ui, edges, edge, name, tip);
            if edge == Edge::East {
                ui.end_row();
            }
        }
    });
}
