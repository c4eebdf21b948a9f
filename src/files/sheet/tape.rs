//! Lengths and places as a tape measure gives them.

use crate::table::Vector;

#[derive(Clone, Copy, PartialEq)]
pub enum Units {
    /// To an eighth.
    Inches,
    Millimetres,
}

#[derive(Clone, Copy)]
pub struct Tape {
    pub board: Vector,
    pub units: Units,
}

impl Tape {
    pub fn length(self, length: f32) -> String {
        if self.units == Units::Millimetres {
            return format!("{:.0} mm", length.round() + 0.0);
        }
        let eighths = (length.abs() * 8.0).round() as usize;
        let sign = if length < 0.0 && eighths > 0 {
            "−"
        } else {
            ""
        };
        match (
            eighths / 8,
            ["", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"][eighths % 8],
        ) {
            (0, fraction) if eighths > 0 => format!("{sign}{fraction}″"),
            (whole, fraction) => format!("{sign}{whole}{fraction}″"),
        }
    }

    pub fn size(self, size: Vector) -> String {
        format!("{} × {}", self.length(size.x), self.length(size.y))
    }

    /// How far a point is from the nearer of the west and east edges, and of the south and north.
    pub fn insets(self, at: Vector) -> Vector {
        self.board / 2.0 - at.abs()
    }

    /// "W 12½″, N 3″". A point off the board has a length below zero.
    pub fn place(self, at: Vector) -> String {
        let across = if at.x > 0.0 { 'E' } else { 'W' };
        let down = if at.y > 0.0 { 'N' } else { 'S' };
        let [x, y] = self.insets(at).to_array().map(|inset| self.length(inset));
        format!("{across} {x}, {down} {y}")
    }
}
