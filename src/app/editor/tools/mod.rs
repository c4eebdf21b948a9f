//! What the pointer does on the board.

mod corners;
mod place;
mod probe;
mod select;
mod zone;

use bevy_egui::egui::{self, Color32, CursorIcon, Modifiers, Stroke, StrokeKind, Ui};

pub use probe::{Probe, shade};

use super::design::LevelDesign;
use super::presets::Preset;
use crate::app::board::{BoardView, Overlay};
use crate::app::theme;
use crate::horde::terrain::{Kind, Piece};
use crate::table::Vector;
use crate::table::shapes::tidy;

/// How near the pointer must be to a handle or an outline, in interface points.
const SLOP: f32 = 6.0;
pub const TURN_STEP: f32 = 15.0;

#[derive(Clone, Copy, Default)]
pub enum Tool {
    #[default]
    Select,
    Corners,
    Place(&'static Preset),
    Polygon,
    Zone,
    Probe,
}

impl Tool {
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Place(this), Self::Place(that)) => this.name == that.name,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    pub fn hint(self, has_selection: bool) -> &'static str {
        match self {
            Self::Select if has_selection => {
                "Drag to move; the handles resize and turn. Arrow keys nudge. Double-click to edit corners."
            }
            Self::Select => {
                "Pick a piece from the palette, or click one on the board. Drag a box to select several."
            }
            Self::Corners => {
                "Drag a corner to move it, or a dot to add one. Double-click a corner to remove it."
            }
            Self::Place(_) => {
                "Click to place it, or drag to draw it to size. R turns it. Hold Shift to place several."
            }
            Self::Polygon => {
                "Click each corner, then the first again, or press Enter. Backspace takes one back."
            }
            Self::Zone => "Drag the deployment zone to move it, or a handle to resize it.",
            Self::Probe => {
                "Click or drag to put the eye. Point anywhere to see what it makes of the target there."
            }
        }
    }
}

/// The chosen tool, and what it holds.
pub struct Toolbox {
    tool: Tool,
    /// Indices of pieces.
    pub selection: Vec<usize>,
    pub snapping: bool,
    /// What the polygon tool makes.
    pub kind: Kind,
    /// A piece is being dragged off the palette.
    pub carrying: bool,
    drag: Option<Drag>,
    ghost_turn: f32,
    /// The polygon being drawn. It waits while another tool is chosen.
    drawn: Vec<Vector>,
}

/// Every frame of a drag starts again from the design as it was, so nothing builds up error.
struct Drag {
    from: Vector,
    before: LevelDesign,
    grip: Grip,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// The piece that was grabbed, which is the one that snaps.
    Piece(usize),
    /// A side or corner of a frame, as its direction from the centre.
    Side(Vector),
    Knob,
    Corner(usize),
    /// The middle of the edge that follows this corner.
    Split(usize),
    Nothing,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            selection: Vec::new(),
            snapping: true,
            kind: Kind::Rock,
            carrying: false,
            drag: None,
            ghost_turn: 0.0,
            drawn: Vec::new(),
        }
    }
}

/// The board, and how the pointer is to be read on it this frame.
struct ToolContext<'a> {
    ui: &'a Ui,
    view: &'a BoardView,
    overlay: &'a Overlay,
    keys: Modifiers,
    /// The grid's step, while snapping.
    step: Option<f32>,
}

impl ToolContext<'_> {
    fn snap(&self, length: f32) -> f32 {
        tidy(
            self.step
                .map_or(length, |step| (length / step).round() * step),
        )
    }

    fn snap_point(&self, point: Vector) -> Vector {
        point.map(|length| self.snap(length))
    }

    fn slop(&self) -> f32 {
        self.overlay.units(SLOP)
    }

    fn cursor(&self, icon: CursorIcon) {
        self.ui.ctx().set_cursor_icon(icon);
    }

    /// The nearest of some handles, if the point is on one.
    fn grip_at(&self, handles: &[(Grip, Vector)], point: Vector) -> Option<Grip> {
        let near = handles
            .iter()
            .filter(|(_, at)| at.distance(point) <= self.slop() * 1.2);
        near.min_by_key(|(_, at)| at.distance(point).to_bits())
            .map(|(grip, _)| *grip)
    }

    fn draw_handles(&self, handles: &[(Grip, Vector)]) {
        let hovered = self.view.pointer.and_then(|at| self.grip_at(handles, at));
        let (painter, edge) = (&self.overlay.painter, Stroke::new(1.5, theme::ROOM));
        for &(grip, at) in handles {
            let fill = if hovered == Some(grip) {
                Color32::WHITE
            } else {
                theme::ACCENT
            };
            let at = self.overlay.at(at);
            match grip {
                Grip::Knob => painter.circle(at, 6.0, fill, edge),
                Grip::Split(_) => painter.circle(at, 3.0, fill, edge),
                _ => painter.rect(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(7.0)),
                    1,
                    fill,
                    edge,
                    StrokeKind::Outside,
                ),
            };
        }
    }

    /// A figure beside the pointer.
    fn readout(&self, text: String) {
        if let Some(at) = self.view.pointer {
            let beside = self.overlay.at(at) + egui::vec2(16.0, 16.0);
            self.overlay
                .label_at(beside, egui::Align2::LEFT_TOP, text, theme::TEXT);
        }
    }
}

impl Toolbox {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn choose(&mut self, tool: Tool) {
        if !matches!(tool, Tool::Select | Tool::Corners) {
            self.selection.clear();
        }
        (self.tool, self.drag) = (tool, None);
    }

    pub fn select(&mut self, pieces: impl IntoIterator<Item = usize>) {
        self.choose(Tool::Select);
        self.selection = pieces.into_iter().collect();
    }

    pub fn delete(&mut self, design: &mut LevelDesign) {
        self.selection.sort_unstable();
        for &index in self.selection.iter().rev() {
            design.pieces.remove(index);
        }
        self.select(None);
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        self.tool.is(Tool::Polygon) && !self.drawn.is_empty()
    }

    pub fn take_corner_back(&mut self) {
        self.drawn.pop();
    }

    /// Lets go of what an undo or another level has taken away.
    pub fn keep_to(&mut self, design: &LevelDesign) {
        self.selection.retain(|&index| index < design.pieces.len());
        let stranded = match self.tool {
            Tool::Corners => self.selection.len() != 1,
            Tool::Zone | Tool::Probe => !design.is_horde(),
            Tool::Place(preset) => !super::presets::presets(design)
                .iter()
                .any(|known| known.name == preset.name),
            Tool::Select | Tool::Polygon => false,
        };
        if stranded {
            self.choose(Tool::Select);
        }
    }

    /// Backs out of the gesture, else the tool, else the selection. Says whether there was any.
    pub fn back_out(&mut self, design: &mut LevelDesign) -> bool {
        if let Some(drag) = self.drag.take() {
            *design = drag.before;
        } else if self.is_drawing() {
            self.drawn.clear();
        } else if !self.tool.is(Tool::Select) {
            self.choose(Tool::Select);
        } else {
            return !std::mem::take(&mut self.selection).is_empty();
        }
        true
    }

    /// Works the tool for a frame. Returns the piece that it is about to place, or its refusal.
    pub fn design(
        &mut self,
        ui: &Ui,
        view: &BoardView,
        design: &mut LevelDesign,
    ) -> Result<Option<Piece>, String> {
        let keys = ui.input(|input| input.modifiers);
        let step = (self.snapping != keys.command).then_some(design.limits().snap);
        let cx = ToolContext {
            ui,
            view,
            overlay: &view.overlay,
            keys,
            step,
        };
        if let Some(&last) = self.drawn.last().filter(|_| !self.is_drawing()) {
            view.overlay.dashed(&self.drawn, (1.5, theme::ACCENT));
            let at = view.overlay.at(last) + egui::vec2(8.0, 8.0);
            let words = "Unfinished: Draw (P) goes on";
            view.overlay
                .label_at(at, egui::Align2::LEFT_TOP, words, theme::ACCENT);
        }
        let outcome = match self.tool {
            Tool::Place(preset) => self.place(&cx, design, preset),
            Tool::Polygon => self.draw_polygon(&cx, design).map(|()| None),
            Tool::Corners => self.edit_corners(&cx, design).map(|()| None),
            Tool::Select => {
                self.arrange(&cx, design);
                Ok(None)
            }
            Tool::Zone => {
                self.edit_zone(&cx, design);
                Ok(None)
            }
            Tool::Probe => Ok(None),
        };
        if !view.dragging {
            self.drag = None;
        }
        self.carrying &= ui.input(|input| input.pointer.any_down());
        outcome
    }

    fn grab(&mut self, from: Vector, design: &LevelDesign, grip: Grip) {
        let before = design.clone();
        self.drag = Some(Drag { from, before, grip });
    }

    /// Puts the design back as the drag found it, and gives its grip, its start and the pointer.
    fn dragged(
        &self,
        cx: &ToolContext,
        design: &mut LevelDesign,
    ) -> Option<(Grip, Vector, Vector)> {
        let (drag, to) = (self.drag.as_ref()?, cx.view.pointer?);
        design.clone_from(&drag.before);
        Some((drag.grip, drag.from, to))
    }
}
