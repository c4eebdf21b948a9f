//! SVG in black, white and grey, on a board's own axes.

use html_escape::encode_text;

use crate::horde::terrain::{Kind, OpeningKind, Panel, Piece};
use crate::table::Vector;

/// Every kind can be told from every other without colour.
pub fn fill(kind: Kind) -> &'static str {
    match kind {
        Kind::Ruin | Kind::Hill | Kind::Plateau => "#fff",
        Kind::Wall => "#000",
        Kind::Tower => "#555",
        Kind::Rock => "#999",
        Kind::Road => "#e2e2e2",
        Kind::Wreck => "url(#wreck)",
        Kind::Rubble => "url(#rubble)",
        Kind::Woods => "url(#woods)",
        Kind::Crater => "url(#crater)",
        Kind::Barricade => "url(#barricade)",
        Kind::Walkway => "url(#walkway)",
        Kind::Water => "url(#water)",
        Kind::Hazard => "url(#hazard)",
    }
}

/// Each pattern's ground, and its lines in a tile 20 wide.
const PATTERNS: [(&str, &str, &str); 8] = [
    ("wreck", "#bbb", "M0 20L20 0M0 10L10 0M10 20L20 10"),
    ("rubble", "#fff", "M3 7l3-4 2 5zM12 16l4-3 1 5z"),
    (
        "woods",
        "#fff",
        "M5 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0M9 10h2",
    ),
    (
        "crater",
        "#fff",
        "M4 5h1.5M14 7h1.5M8 13h1.5M17 17h1.5M2 17h1.5",
    ),
    ("barricade", "#777", "M0 0L20 20M0 10L10 20M10 0L20 10"),
    ("walkway", "#ddd", "M0 5h20M0 15h20M5 0v20M15 0v20"),
    ("water", "#fff", "M0 10q5-6 10 0t10 0"),
    ("hazard", "#fff", "M0 0L20 20M20 0L0 20"),
];

pub struct Pen {
    pub svg: String,
    /// Drawing units to one of the board's.
    scale: f32,
}

impl Pen {
    pub fn new(scale: f32) -> Self {
        Self {
            svg: String::new(),
            scale,
        }
    }

    /// The length on the board of some drawing units.
    pub fn span(&self, units: f32) -> f32 {
        units / self.scale
    }

    pub fn patterns() -> String {
        let pattern = |(id, ground, lines): &(&str, &str, &str)| {
            format!(
                "<pattern id='{id}' width='20' height='20' patternUnits='userSpaceOnUse'>\
                 <rect width='20' height='20' fill='{ground}'/>\
                 <path d='{lines}' fill='none' stroke='#333' stroke-width='1.2'/></pattern>"
            )
        };
        format!(
            "<defs>{}</defs>",
            String::from_iter(PATTERNS.iter().map(pattern))
        )
    }

    fn spot(&self, at: Vector) -> Vector {
        (at * Vector::new(1.0, -1.0) * self.scale * 10.0).round() / 10.0 + 0.0
    }

    fn path(&mut self, points: &[Vector], end: &str, style: &str) {
        let spots = points.iter().map(|&at| self.spot(at));
        let spots = Vec::from_iter(spots.map(|at| format!("{} {}", at.x, at.y)));
        self.svg += &format!("<path d='M{}{end}' {style}/>\n", spots.join("L"));
    }

    pub fn shape(&mut self, outline: &[Vector], fill: &str, width: f32) {
        let style = format!("fill='{fill}' stroke='#000' stroke-width='{width}'");
        self.path(outline, "Z", &style);
    }

    pub fn line(&mut self, points: &[Vector], ink: &str, width: f32) {
        let style = format!("fill='none' stroke='{ink}' stroke-width='{width}'");
        self.path(points, "", &style);
    }

    pub fn dashes(&mut self, outline: &[Vector]) {
        let style = "fill='none' stroke='#000' stroke-width='2.5' stroke-dasharray='14 9'";
        self.path(outline, "Z", style);
    }

    pub fn dots(&mut self, outline: &[Vector]) {
        let style = "fill='none' stroke='#000' stroke-width='4' stroke-dasharray='4 6'";
        self.path(outline, "Z", style);
    }

    pub fn disc(&mut self, at: Vector, radius: f32, fill: &str) {
        let Vector { x, y } = self.spot(at);
        self.svg += &format!(
            "<circle cx='{x}' cy='{y}' r='{radius}' fill='{fill}' stroke='#000' stroke-width='1.5'/>\n"
        );
    }

    /// Centred on a point, and edged with white so that it reads over any pattern.
    pub fn text(&mut self, at: Vector, size: f32, turn: f32, words: &str) {
        let (Vector { x, y }, words) = (self.spot(at), encode_text(words));
        for ink in [
            "stroke='#fff' stroke-width='4' stroke-linejoin='round'",
            "fill='#000'",
        ] {
            self.svg += &format!(
                "<text transform='translate({x} {y}) rotate({turn})' y='{:.1}' font-size='{size}' \
                 text-anchor='middle' {ink}>{words}</text>\n",
                size * 0.35
            );
        }
    }

    /// As it is on one floor.
    pub fn piece(&mut self, piece: &Piece, floor: u8) {
        let structure = piece.structure(0, 0.0);
        let blocks = structure.features.iter();
        for block in blocks.filter(|block| floor == 0 && block.bottom == 0.0) {
            let is_sill = block.height < piece.height && piece.kind != Kind::Hill;
            let width = match piece.kind {
                Kind::Plateau => 5.0,
                Kind::Road | Kind::Hill => 1.0,
                Kind::Ruin if piece.is_built() => 0.7,
                _ => 1.8,
            };
            self.shape(
                &block.outline,
                if is_sill { "#fff" } else { fill(piece.kind) },
                width,
            );
        }
        for deck in structure.decks.iter().filter(|deck| deck.floor == floor) {
            self.shape(&deck.outline, "#ddd", 1.0);
            deck.holes
                .iter()
                .for_each(|hole| self.shape(hole, "#fff", 1.0));
        }
        for wall in structure.panels.iter().filter(|wall| wall.floor == floor) {
            self.wall(wall);
        }
        for ladder in structure.ladders {
            let [right, up] = [Vector::X, Vector::Y].map(|way| way * self.span(4.5));
            for side in [-1.0, 1.0] {
                let (rail, rung) = (ladder + right * side, ladder + up * side * 0.8);
                self.line(&[rail - up * 2.0, rail + up * 2.0], "#000", 1.5);
                self.line(&[rung - right, rung + right], "#000", 1.5);
            }
        }
    }

    /// Black where it hides a Marine and grey where it is lower, with a white bar for a window.
    fn wall(&mut self, wall: &Panel) {
        let ink = if wall.top - wall.foot < 1.4 {
            "#888"
        } else {
            "#000"
        };
        let mut openings = wall.openings.clone();
        openings.sort_by(|first, second| first.at.total_cmp(&second.at));
        let mut reached = 0.0;
        for opening in openings {
            let (start, end) = opening.span();
            self.line(&[wall.point(reached), wall.point(start)], ink, 7.0);
            if opening.kind == OpeningKind::Window {
                let window = [wall.point(start), wall.point(end)];
                self.line(&window, ink, 7.0);
                self.line(&window, "#fff", 4.0);
            }
            reached = end;
        }
        self.line(&[wall.point(reached), wall.to], ink, 7.0);
    }

    /// The drawing, showing this much of the board about a point.
    pub fn finish(self, attributes: &str, centre: Vector, size: Vector) -> String {
        let Vector { x, y } = self.spot(centre + size * Vector::new(-0.5, 0.5));
        let [width, height] = (size * self.scale).round().to_array();
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' {attributes} viewBox='{x} {y} {width} {height}' \
             font-family='sans-serif'>\n{}</svg>",
            self.svg
        )
    }
}
