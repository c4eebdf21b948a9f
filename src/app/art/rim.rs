//! The table's frame, with a rule along each side, and the dark room beyond it.

use super::canvas::Canvas;
use super::figures::rectangle;
use super::ink::Ink;
use super::light;
use crate::table::Vector;
use crate::table::shapes::edges;

/// The colour of the room, in which every picture of a table ends.
pub const ROOM: [u8; 3] = [0x0b, 0x0b, 0x0e];

/// Each digit as a line through points of a grid 4 wide and 6 high, two figures to a point.
const DIGITS: [&str; 10] = [
    "100105163645413010",
    "152620",
    "05163645443313020040",
    "05163645443323334241301001",
    "30360242",
    "4606043443413000",
    "36160501103041423303",
    "064610",
    "13040516364544331302011030414233",
    "10304145361605041343",
];
const MINUS: &str = "1343";

pub struct Rim {
    pub width: f32,
    pub frame: Ink,
    pub marks: Ink,
    /// The distance between marks, and how many of them lead to a numbered one.
    pub step: f32,
    pub steps_to_a_number: i32,
    /// The number at the first numbered mark.
    pub first_number: i32,
    /// The marks count from the middle of each side, as places do in the editor, or else from its end.
    pub from_middle: bool,
}

impl Rim {
    pub fn paint(&self, canvas: &mut Canvas, size: Vector) {
        let ring = |out: f32| {
            rectangle(
                -size / 2.0 - out * self.width,
                size / 2.0 + out * self.width,
            )
        };
        let hole = |out: f32| ring(out).into_iter().rev().collect::<Vec<_>>();
        let (low, high) = (canvas.picture.low, canvas.picture.high);
        let room = Ink::hex(u32::from_be_bytes([0, ROOM[0], ROOM[1], ROOM[2]]));
        let everything = rectangle(low.min(-size) - self.width, high.max(size) + self.width);
        canvas.fill_all(&[everything, hole(0.5)], room);
        light::gloom(canvas, &ring(0.0), self.width * 0.35);
        canvas.fill_all(&[ring(1.0), hole(0.0)], self.frame);
        light::slopes(canvas, &ring(1.0), &ring(0.9), 0.4);
        light::slopes(canvas, &ring(0.08), &ring(0.0), -0.5);
        canvas.outline(&ring(0.08), self.width * 0.03, self.marks.opacity(0.6));
        for side in edges(&ring(0.0)) {
            // Opposite rules run the same way, so that a place can be read from either.
            let outward = -(side.b - side.a).normalize_or_zero().perp();
            self.rule(canvas, side.a.min(side.b), side.a.max(side.b), outward);
        }
        for corner in ring(0.5) {
            canvas.disc(
                corner + light::fall(self.width * 0.05),
                self.width * 0.17,
                Ink::BLACK,
            );
            canvas.disc(corner, self.width * 0.15, self.marks.lit(0.7));
            canvas.haze(
                corner - light::fall(self.width * 0.05),
                self.width * 0.1,
                Ink::WHITE.opacity(0.7),
            );
        }
    }

    fn rule(&self, canvas: &mut Canvas, from: Vector, to: Vector, outward: Vector) {
        let along = (to - from).normalize_or_zero();
        let zero = if self.from_middle {
            from.midpoint(to)
        } else {
            from
        };
        let last = (zero.distance(to) / self.step - 0.01).ceil() as i32 - 1;
        for index in if self.from_middle { -last } else { 1 }..=last {
            let out =
                |share: f32| zero + along * self.step * index as f32 + outward * self.width * share;
            if index % self.steps_to_a_number == 0 {
                // A dash beside a number would read as a minus.
                canvas.disc(out(0.08), self.width * 0.08, self.marks);
                self.number(
                    canvas,
                    index / self.steps_to_a_number * self.first_number,
                    out(0.56),
                );
            } else {
                canvas.line(
                    &[out(0.08), out(0.32)],
                    self.width * 0.035,
                    self.marks.opacity(0.65),
                );
            }
        }
    }

    fn number(&self, canvas: &mut Canvas, number: i32, centre: Vector) {
        const PITCH: f32 = 6.0;
        let digits = number.to_string();
        let unit = self.width * 0.055_f32.min(0.14 / digits.len() as f32);
        let start = centre - Vector::new(digits.len() as f32 * PITCH / 2.0 - 1.0, 3.0) * unit;
        for (index, digit) in digits.bytes().enumerate() {
            let figure = |figure: u8| f32::from(figure - b'0');
            let strokes = match digit {
                b'-' => MINUS,
                _ => DIGITS[usize::from(digit - b'0')],
            };
            let (pairs, _) = strokes.as_bytes().as_chunks();
            let point =
                |&[x, y]: &[u8; 2]| Vector::new(figure(x) + index as f32 * PITCH, figure(y));
            let points: Vec<Vector> = pairs
                .iter()
                .map(|pair| start + point(pair) * unit)
                .collect();
            canvas.line(&points, unit * 0.85, self.marks);
        }
    }
}
