//! A maneuver dial as a grid: a row for each speed and a column for each bearing.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::dogfight::cards::{Dial, Difficulty};
use crate::dogfight::geometry::{Bearing, Course, Hand, Maneuver};

/// The share of a cell's width that the column of speeds takes.
const MARGIN: f32 = 0.6;
/// From the left turn to the Koiogran turn.
const PLAIN_COLUMNS: u8 = 6;

pub fn colour(difficulty: Difficulty) -> Color32 {
    match difficulty {
        Difficulty::Green => Tone::Good.colour(),
        Difficulty::White => theme::TEXT,
        Difficulty::Red => Tone::Bad.colour(),
    }
}

/// Where the cells of a dial lie on screen.
pub struct Grid {
    rect: Rect,
    cell: f32,
    top_speed: u8,
}

impl Grid {
    /// Takes room for the plain bearings at speeds up to `top_speed`, and numbers the rows.
    pub fn allocate(ui: &mut Ui, top_speed: u8, cell: f32) -> Self {
        Self::sized(ui, top_speed, PLAIN_COLUMNS, None, cell)
    }

    /// The same for a whole dial, which shrinks to fit.
    fn of(ui: &mut Ui, dial: &Dial, cell: f32) -> Self {
        let all = || dial.maneuvers().map(|(maneuver, _)| maneuver);
        let columns = all()
            .map(|maneuver| column(maneuver.bearing) + 1)
            .fold(PLAIN_COLUMNS, u8::max);
        let foot = all()
            .find(|&maneuver| level(maneuver) == 0)
            .map(|slow| if slow.speed == 0 { "0" } else { "R" });
        let cell = cell.min(ui.available_width() / (f32::from(columns) + MARGIN));
        Self::sized(ui, top_speed(dial), columns, foot, cell)
    }

    /// `foot` names a row under speed 1, for a stop or for reverse maneuvers.
    fn sized(ui: &mut Ui, top_speed: u8, columns: u8, foot: Option<&str>, cell: f32) -> Self {
        let cells = vec2(
            f32::from(columns) + MARGIN,
            f32::from(top_speed) + f32::from(foot.is_some()),
        );
        let (rect, _) = ui.allocate_exact_size(cells * cell, Sense::hover());
        let grid = Self {
            rect,
            cell,
            top_speed,
        };
        let names = (1..=top_speed).map(|speed| (speed, speed.to_string()));
        for (speed, name) in names.chain(foot.map(|name| (0, name.to_owned()))) {
            let at = grid.row(speed).left_center() + vec2(cell * MARGIN / 2.0, 0.0);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                name,
                theme::bold(theme::SMALL),
                theme::MUTED,
            );
        }
        grid
    }

    pub fn row(&self, speed: u8) -> Rect {
        let down = f32::from(self.top_speed.saturating_sub(speed)) * self.cell;
        Rect::from_min_size(
            self.rect.min + vec2(0.0, down),
            vec2(self.rect.width(), self.cell),
        )
    }

    pub fn cell(&self, maneuver: Maneuver) -> Rect {
        let across = (MARGIN + f32::from(column(maneuver.bearing))) * self.cell;
        let corner = self.row(level(maneuver)).min + vec2(across, 0.0);
        Rect::from_min_size(corner, Vec2::splat(self.cell)).shrink(1.5)
    }
}

/// No dial has both loops and Tallon rolls, or both a stop and a reverse, so those share cells.
fn column(bearing: Bearing) -> u8 {
    match bearing {
        Bearing::ReverseBankLeft => 1,
        Bearing::Stop | Bearing::ReverseStraight => 2,
        Bearing::ReverseBankRight => 3,
        Bearing::TallonLeft => Bearing::SegnorLeft as u8,
        Bearing::TallonRight => Bearing::SegnorRight as u8,
        _ => bearing as u8,
    }
}

fn level(maneuver: Maneuver) -> u8 {
    if maneuver.bearing.course() == Course::Reverse {
        0
    } else {
        maneuver.speed
    }
}

pub fn top_speed(dial: &Dial) -> u8 {
    dial.maneuvers()
        .map(|(maneuver, _)| maneuver.speed)
        .max()
        .unwrap_or(1)
}

/// A dial to read.
pub fn printed(ui: &mut Ui, dial: &Dial, cell: f32) -> Grid {
    let grid = Grid::of(ui, dial, cell);
    for (maneuver, difficulty) in dial.maneuvers() {
        tile(
            ui.painter(),
            grid.cell(maneuver),
            maneuver.bearing,
            difficulty,
            Look::Plain,
        );
    }
    grid
}

#[derive(Default)]
pub struct DialResponse {
    pub hovered: Option<Maneuver>,
    pub clicked: Option<Maneuver>,
}

/// A dial to set. `warning` says what is wrong with a maneuver, which marks its cell.
pub fn settable(
    ui: &mut Ui,
    dial: &Dial,
    cell: f32,
    set: Option<Maneuver>,
    warning: impl Fn(Maneuver) -> Option<Warning>,
) -> DialResponse {
    let (grid, mut pointed) = (Grid::of(ui, dial, cell), DialResponse::default());
    for (maneuver, difficulty) in dial.maneuvers() {
        let (rect, warning) = (grid.cell(maneuver), warning(maneuver));
        let allowed = !matches!(warning, Some(Warning::Barred));
        let id = ui.id().with((maneuver.speed, maneuver.bearing as u8));
        let response = ui.interact(rect.expand(1.5), id, Sense::click());
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, allowed, maneuver.to_string()));
        let look = match () {
            () if set == Some(maneuver) => Look::Set,
            () if !allowed => Look::Barred,
            () if response.hovered() => Look::Hovered,
            () => Look::Plain,
        };
        tile(ui.painter(), rect, maneuver.bearing, difficulty, look);
        if let Some(Warning::Hazard(tone)) = warning {
            hazard(ui.painter(), rect, tone);
        }
        if response.hovered() || response.has_focus() {
            pointed.hovered = Some(maneuver);
        }
        if response.clicked() {
            pointed.clicked = Some(maneuver);
        }
    }
    pointed
}

#[derive(Clone, Copy)]
pub enum Warning {
    Barred,
    Hazard(Tone),
}

/// An exclamation mark on a cell's corner.
pub fn hazard(painter: &Painter, cell: Rect, tone: Tone) {
    let badge = cell.right_top() + vec2(-3.0, 3.0);
    painter.circle(badge, 6.0, tone.colour(), (1.5, theme::PANEL));
    painter.text(
        badge,
        Align2::CENTER_CENTER,
        "!",
        theme::bold(theme::SMALL),
        theme::ROOM,
    );
}

/// What each shape of cell means.
pub fn legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (difficulty, meaning) in [
            (Difficulty::Green, "sheds stress"),
            (Difficulty::White, "plain"),
            (Difficulty::Red, "gives stress"),
        ] {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
            plate(
                ui.painter(),
                rect,
                difficulty,
                theme::RAISED,
                Stroke::new(1.2, colour(difficulty)),
            );
            widgets::note(ui, meaning);
            ui.add_space(4.0);
        }
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Hovered,
    Set,
    Barred,
}

pub fn tile(painter: &Painter, rect: Rect, bearing: Bearing, difficulty: Difficulty, look: Look) {
    let own = colour(difficulty);
    let faded = |share: f32| theme::PANEL.lerp_to_gamma(own, share);
    let (fill, edge, ink) = match look {
        Look::Plain => (faded(0.1), faded(0.4), own),
        Look::Hovered => (faded(0.28), own, own),
        Look::Set => (own, own, theme::ROOM),
        Look::Barred => (theme::PANEL, faded(0.2), faded(0.3)),
    };
    plate(painter, rect, difficulty, fill, Stroke::new(1.0, edge));
    arrow(painter, rect, bearing, ink);
}

/// Green is round, white is square and red is pointed, so that the colour is not the only signal.
fn plate(painter: &Painter, rect: Rect, difficulty: Difficulty, fill: Color32, edge: Stroke) {
    let half = rect.width() / 2.0;
    match difficulty {
        Difficulty::Green => painter.circle(rect.center(), half, fill, edge),
        Difficulty::White => painter.rect(rect, half * 0.2, fill, edge, StrokeKind::Inside),
        Difficulty::Red => {
            let corners = [
                vec2(0.0, -1.1),
                vec2(1.1, 0.0),
                vec2(0.0, 1.1),
                vec2(-1.1, 0.0),
            ];
            let corners = corners.map(|corner| rect.center() + corner * half);
            painter.add(Shape::convex_polygon(corners.into(), fill, edge))
        }
    };
}

fn arrow(painter: &Painter, rect: Rect, bearing: Bearing, ink: Color32) {
    let shaft: &[(f32, f32)] = match bearing.course() {
        Course::Stop => {
            painter.rect_filled(rect.shrink(rect.width() * 0.34), 1, ink);
            return;
        }
        Course::Reverse if bearing.hand().is_none() => &[(0.0, -1.0), (0.0, 0.3)],
        Course::Reverse => &[
            (-0.4, -1.0),
            (-0.38, -0.6),
            (-0.25, -0.2),
            (-0.05, 0.1),
            (0.2, 0.35),
        ],
        Course::Segnor => &[
            (-0.75, 0.8),
            (-0.65, 0.1),
            (-0.25, -0.55),
            (0.2, -0.75),
            (0.55, -0.5),
            (0.55, -0.15),
            (0.35, 0.15),
        ],
        Course::Tallon => &[(-0.65, 0.8), (-0.65, -0.55), (0.45, -0.55), (0.45, 0.1)],
        Course::Straight => &[(0.0, 1.0), (0.0, -0.3)],
        Course::Bank => &[
            (-0.4, 1.0),
            (-0.38, 0.6),
            (-0.25, 0.2),
            (-0.05, -0.1),
            (0.2, -0.35),
        ],
        Course::Turn => &[
            (-0.6, 1.0),
            (-0.6, -0.1),
            (-0.52, -0.32),
            (-0.3, -0.4),
            (0.3, -0.4),
        ],
        Course::Koiogran => &[
            (-0.5, 0.7),
            (-0.5, -0.35),
            (-0.38, -0.66),
            (-0.08, -0.8),
            (0.22, -0.66),
            (0.34, -0.35),
            (0.34, 0.1),
        ],
    };
    let mirror = bearing.hand().map_or(1.0, Hand::sign);
    let scale = rect.width() * 0.27;
    let place = |&(x, y): &(f32, f32)| rect.center() + vec2(x * mirror, y) * scale;
    let points: Vec<Pos2> = shaft.iter().map(place).collect();
    let (before, neck) = (points[points.len() - 2], points[points.len() - 1]);
    let ahead = (neck - before).normalized() * scale;
    let (base, wing) = (neck - ahead * 0.1, ahead.rot90() * 0.52);
    painter.line(points, Stroke::new(scale * 0.34, ink));
    let head = vec![neck + ahead * 0.75, base + wing, base - wing];
    painter.add(Shape::convex_polygon(head, ink, Stroke::NONE));
}

/// A maneuver's colour and shape, as a small mark on the board.
pub fn dot(painter: &Painter, at: Pos2, difficulty: Difficulty) {
    let rect = Rect::from_center_size(at, Vec2::splat(7.0));
    plate(
        painter,
        rect,
        difficulty,
        colour(difficulty).gamma_multiply(0.75),
        Stroke::new(1.0, theme::ROOM),
    );
}

/// In place of a dot, where a maneuver would end off the board.
pub fn cross(painter: &Painter, at: Pos2) {
    for arm in [Vec2::new(3.5, 3.5), Vec2::new(3.5, -3.5)] {
        painter.line_segment([at - arm, at + arm], (2.0, Tone::Bad.colour()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::cards::ShipCard;

    #[test]
    fn no_two_maneuvers_of_a_dial_share_a_cell() {
        for ship in ShipCard::all() {
            let mut cells = std::collections::BTreeSet::new();
            assert!(
                ship.dial
                    .maneuvers()
                    .all(|(maneuver, _)| cells.insert((level(maneuver), column(maneuver.bearing)))),
                "{ship:?}"
            );
        }
    }
}
