//! A maneuver dial as a grid: a row for each speed and a column for each bearing.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::dogfight::cards::{Dial, Difficulty};
use crate::dogfight::geometry::{Bearing, Maneuver};

/// The share of a cell's width that the column of speeds takes.
const MARGIN: f32 = 0.6;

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
    /// Takes room for speeds up to `top_speed`, and numbers the rows.
    pub fn allocate(ui: &mut Ui, top_speed: u8, cell: f32) -> Self {
        let cells = vec2(Bearing::ALL.len() as f32 + MARGIN, f32::from(top_speed));
        let (rect, _) = ui.allocate_exact_size(cells * cell, Sense::hover());
        let grid = Self {
            rect,
            cell,
            top_speed,
        };
        for speed in 1..=top_speed {
            let at = grid.row(speed).left_center() + vec2(cell * MARGIN / 2.0, 0.0);
            let font = theme::bold(theme::SMALL);
            ui.painter()
                .text(at, Align2::CENTER_CENTER, speed, font, theme::MUTED);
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
        let across = (MARGIN + f32::from(maneuver.bearing as u8)) * self.cell;
        let corner = self.row(maneuver.speed).min + vec2(across, 0.0);
        Rect::from_min_size(corner, Vec2::splat(self.cell)).shrink(1.5)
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
    let grid = Grid::allocate(ui, top_speed(dial), cell);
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
    let (grid, mut pointed) = (
        Grid::allocate(ui, top_speed(dial), cell),
        DialResponse::default(),
    );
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
    let shaft: &[(f32, f32)] = match bearing {
        Bearing::Straight => &[(0.0, 1.0), (0.0, -0.3)],
        Bearing::BankLeft | Bearing::BankRight => &[
            (-0.4, 1.0),
            (-0.38, 0.6),
            (-0.25, 0.2),
            (-0.05, -0.1),
            (0.2, -0.35),
        ],
        Bearing::TurnLeft | Bearing::TurnRight => &[
            (-0.6, 1.0),
            (-0.6, -0.1),
            (-0.52, -0.32),
            (-0.3, -0.4),
            (0.3, -0.4),
        ],
        Bearing::Koiogran => &[
            (-0.5, 0.7),
            (-0.5, -0.35),
            (-0.38, -0.66),
            (-0.08, -0.8),
            (0.22, -0.66),
            (0.34, -0.35),
            (0.34, 0.1),
        ],
    };
    let mirror = if matches!(bearing, Bearing::BankLeft | Bearing::TurnLeft) {
        -1.0
    } else {
        1.0
    };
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
