//! A set-up sheet: one HTML page from which a level can be laid out on a real table.

mod entry;
mod mission;
mod pen;
mod plan;
mod tape;
#[cfg(test)]
mod tests;

use html_escape::encode_text;

use self::entry::Entry;
use self::tape::{Tape, Units};
use super::drafting::Stock;
use super::{Level, LevelFile};
use crate::horde::level::Zone;
use crate::horde::terrain::{Edge, Kind, Piece};
use crate::table::Vector;
use crate::{dogfight, horde};

struct Sheet {
    tape: Tape,
    entries: Vec<Entry>,
    zones: Vec<Vec<Vector>>,
    /// What follows each edge's name, clockwise from north.
    edges: [String; 4],
    /// Where the forces start and come on.
    deployment: String,
}

pub fn html(level: &Level) -> String {
    let sheet = match level {
        Level::Horde(level) => Sheet::of_horde(level),
        Level::Dogfight(level) => Sheet::of_dogfight(level),
    };
    let file: LevelFile = level.to_file();
    let stock = Stock::of(&file);
    let [name, blurb, deployment] =
        [level.name(), level.blurb(), &sheet.deployment].map(encode_text);
    format!(
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width'>\n\
         <title>{name}: set-up sheet</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <h1>{name}</h1>\n<p>{blurb}</p>\n<p><b>The board is {board}.</b> {deployment}</p>\n\
         {plan}\n{key}{mission}{list}{buildings}</body>\n</html>\n",
        style = include_str!("sheet.css"),
        board = sheet.tape.size(sheet.tape.board),
        plan = plan::table(&sheet, file.mission().zip(Some(&stock))),
        mission = String::from_iter(
            file.mission()
                .map(|it| mission::html(it, &stock, sheet.tape))
        ),
        key = sheet.key(),
        list = sheet.list(),
        buildings = sheet.buildings(),
    )
}

impl Sheet {
    fn of_horde(level: &horde::Level) -> Self {
        let tape = Tape {
            board: level.terrain.size(),
            units: Units::Inches,
        };
        let (centre, half) = (level.deployment.centre(), level.deployment.half());
        let words: String = match level.deployment {
            Zone::Circle { radius, .. } => format!("within {} of", tape.length(radius)),
            Zone::Rectangle { .. } => format!(
                "in a rectangle {} with its centre at",
                tape.size(half * 2.0)
            ),
        };
        let edges = Vec::from_iter(level.edges.iter().map(|edge| edge.name())).join(", ");
        let pieces = level.terrain.pieces().iter();
        Self {
            entries: pieces.map(|piece| Entry::of_piece(piece, tape)).collect(),
            zones: vec![level.deployment.outline()],
            edges: Edge::ALL.map(|edge| match level.edges.contains(&edge) {
                true => " · waves enter".into(),
                false => String::new(),
            }),
            deployment: format!(
                "The defenders deploy inside the dashed line, {words} {}. Waves enter from: {edges}.",
                tape.place(centre)
            ),
            tape,
        }
    }

    fn of_dogfight(level: &dogfight::Level) -> Self {
        let tape = Tape {
            board: level.board(),
            units: Units::Millimetres,
        };
        let zone = |side| {
            let (min, max) = level.zone(side);
            vec![min, min.with_x(max.x), max, min.with_y(max.y)]
        };
        let [south, north] =
            dogfight::Side::BOTH.map(|side| format!(" · {}", level.factions().name(side)));
        Self {
            entries: level
                .file()
                .asteroids
                .iter()
                .map(Entry::of_asteroid)
                .collect(),
            zones: dogfight::Side::BOTH.map(zone).to_vec(),
            edges: [north, String::new(), south, String::new()],
            deployment: format!(
                "Each squad deploys inside its dashed line, within {} of its own edge.{}",
                tape.length(level.file().deployment),
                match level.scatters() {
                    true =>
                        " First scatter six asteroids, beyond range 1 of one another and range 2 of every edge.",
                    false => "",
                }
            ),
            tape,
        }
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.entries.iter().flat_map(|entry| &entry.piece)
    }

    fn key(&self) -> String {
        let kinds = Kind::ALL.into_iter();
        let used = kinds.filter(|&kind| self.pieces().any(|piece| piece.kind == kind));
        let swatch = |kind: Kind| format!("<span>{} {}</span>", plan::swatch(kind), kind.title());
        format!(
            "<p class='key'>{}</p>\n",
            String::from_iter(used.map(swatch))
        )
    }

    fn list(&self) -> String {
        if self.entries.is_empty() {
            return "<p>The table is bare.</p>\n".into();
        }
        let figures = match self.tape.units {
            Units::Inches => "<th>Height</th><th>Floors</th><th>Turn</th>",
            Units::Millimetres => "",
        };
        let rows = self.entries.iter().zip(1..);
        format!(
            "<h2>Pieces</h2>\n<p>Each place is measured from its two nearest edges: “{}” is that \
             far from the west edge and from the north. Put point A down, and swing the piece until \
             B meets its measurements.</p>\n<table>\n<thead><tr><th>No.</th><th>Piece</th>\
             <th>Size</th>{figures}<th>Centre</th><th>Points on the plan</th></tr></thead>\n{}</table>\n",
            self.tape.place(self.tape.board * Vector::new(-0.25, 0.375)),
            String::from_iter(rows.map(|(entry, number)| self.row(entry, number))),
        )
    }

    fn row(&self, entry: &Entry, number: usize) -> String {
        let tape = self.tape;
        let figures = entry.piece.iter().map(|piece| {
            let or_dash = |is_told: bool, words: String| if is_told { words } else { "–".into() };
            let turn = piece.turn.round().rem_euclid(360.0) + 0.0;
            format!(
                "<td>{}</td><td>{}</td><td>{}</td>",
                or_dash(!piece.kind.is_flat(), tape.length(piece.height)),
                or_dash(piece.kind == Kind::Ruin, piece.floors.to_string()),
                or_dash(turn != 0.0, format!("{turn}° cw")),
            )
        });
        let mark = |(letter, at)| format!("<b>{letter}</b> {}", tape.place(at));
        format!(
            "<tr><td><b>{number}</b></td><td class='words'>{}<small>{}</small></td><td>{}</td>{}\
             <td>{}</td><td>{}</td></tr>\n",
            encode_text(&entry.title),
            entry.notes.join(", "),
            tape.size(entry.size),
            String::from_iter(figures),
            tape.place(entry.centre),
            Vec::from_iter(entry.lettered().map(mark)).join("<br>"),
        )
    }

    fn buildings(&self) -> String {
        let figure = |(entry, number): (&Entry, usize)| {
            let piece = entry.piece.as_ref();
            let piece = piece.filter(|piece| piece.kind == Kind::Ruin && piece.is_built())?;
            let floors = piece.levels().map(|floor| plan::floor(entry, piece, floor));
            Some(format!(
                "<figure>{}<figcaption><b>{number}</b> {}</figcaption></figure>\n",
                String::from_iter(floors),
                encode_text(&entry.title)
            ))
        };
        match String::from_iter(self.entries.iter().zip(1..).filter_map(figure)).as_str() {
            "" => String::new(),
            figures => format!(
                "<h2>Buildings</h2>\n<p>Floor by floor from the ground up, with north at the top. \
                 A grey wall is lower than a Marine, a white bar is a window, and a gap is a door \
                 or a breach.</p>\n{figures}"
            ),
        }
    }
}
