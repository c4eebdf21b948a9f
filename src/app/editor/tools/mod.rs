//! What the pointer does on the board.

mod build;
mod corners;
mod deploy;
mod place;
mod plan;
mod props;
mod select;
mod zone;

use bevy_egui::egui::{self, Color32, CursorIcon, Modifiers, Stroke, StrokeKind, Ui};

pub use build::Mode;
pub use deploy::draw_force;

use self::build::Work;
use super::design::LevelDesign;
use super::lineup::Lineup;
use super::presets::{Preset, shelves};
use super::props::Prop;
use super::{arrange, building};
use crate::app::board::{BoardView, Overlay};
use crate::app::theme::{self, Tone};
use crate::files::drafting::Stock;
use crate::horde::ModelId;
use crate::horde::terrain::{Kind, Piece, Spot};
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
    /// The walls, floors and ladders of the one selected piece.
    Build,
    Place(&'static Preset),
    Polygon,
    Zone,
    Deploy,
    Probe,
}

impl Tool {
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Place(this), Self::Place(that)) => this.name == that.name,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

/// The chosen tool, and what it holds.
pub struct Toolbox {
    tool: Tool,
    /// Indices of pieces.
    pub selection: Vec<usize>,
    /// What is selected of the mission, while no piece is.
    pub held: Option<Prop>,
    pub snapping: bool,
    /// What the polygon tool makes.
    pub kind: Kind,
    /// A piece is being dragged off the palette.
    pub carrying: bool,
    /// The floor that is worked on, with what is above it cut away.
    pub floor: Option<u8>,
    pub work: Work,
    /// A drag moves one defender, not its squad.
    pub one_model: bool,
    /// Where the defenders would stand if the drag ended now.
    pub deploying: Option<Vec<Spot>>,
    /// Pieces that a panel wants outlined in this frame.
    pub pointed_out: Vec<usize>,
    /// What the tool has to tell the designer.
    pub news: Option<&'static str>,
    drag: Option<Drag>,
    ghost_turn: f32,
    /// The polygon being drawn. It waits while another tool is chosen.
    drawn: Vec<Vector>,
    /// The bends of the road being laid, and its group.
    road: (Vec<Vector>, String),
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
    /// The whole of the chosen part of a building.
    Part,
    Model(ModelId),
    /// What is held of the mission, and which of a unit's models.
    Prop(usize),
    Nothing,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            selection: Vec::new(),
            held: None,
            snapping: true,
            kind: Kind::Rock,
            carrying: false,
            floor: None,
            work: Work::default(),
            one_model: false,
            deploying: None,
            pointed_out: Vec::new(),
            news: None,
            road: Default::default(),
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
    /// Where the grid counts from.
    origin: Vector,
}

impl ToolContext<'_> {
    fn snap(&self, length: f32) -> f32 {
        tidy(
            self.step
                .map_or(length, |step| (length / step).round() * step),
        )
    }

    fn snap_point(&self, point: Vector) -> Vector {
        ((point - self.origin).map(|length| self.snap(length)) + self.origin).map(tidy)
    }

    fn snap_turn(&self, degrees: f32) -> f32 {
        let step: f32 = if self.step.is_some() { TURN_STEP } else { 1.0 };
        (degrees / step).round() * step
    }

    /// With Shift, a drag keeps to one axis.
    fn straightened(&self, by: Vector) -> Vector {
        match self.keys.shift {
            true if by.x.abs() > by.y.abs() => by * Vector::X,
            true => by * Vector::Y,
            false => by,
        }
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
        self.say(text, theme::TEXT);
    }

    fn warn(&self, text: String) {
        self.say(text, Tone::Bad.colour());
    }

    fn say(&self, text: String, colour: Color32) {
        if let Some(at) = self.view.pointer {
            let beside = self.overlay.at(at) + egui::vec2(16.0, 16.0);
            let over = self.overlay.on_layer(egui::LayerId::new(
                egui::Order::Foreground,
                "readout".into(),
            ));
            over.label_at(beside, egui::Align2::LEFT_TOP, text, colour);
        }
    }
}

impl Toolbox {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn hint(&self, design: &LevelDesign) -> &'static str {
        match self.tool {
            Tool::Select if design.is_any_locked(&self.selection) => {
                "A locked piece stays as it is. L unlocks it."
            }
            Tool::Select if self.held.is_some() => {
                "Drag to move it. A zone's handles resize it, and a unit's knob turns it. Arrow keys nudge."
            }
            Tool::Select if !self.selection.is_empty() => {
                "Drag to move; the handles resize and turn. Arrow keys nudge. Double-click to edit walls or corners."
            }
            Tool::Select => {
                "Pick a piece from the palette, or click one on the board. Drag a box to select several."
            }
            Tool::Corners => {
                "Drag a corner to move it, or a dot to add one. Double-click a corner to remove it."
            }
            Tool::Build => self.work.mode.hint(),
            Tool::Place(preset) => match preset.piece.kind {
                Kind::Road => {
                    "Drag one stretch of road, or click from bend to bend and press Escape to stop."
                }
                Kind::Walkway => {
                    "Drag from one building to another. The ends find their floors, and doors are cut for them."
                }
                Kind::Wall | Kind::Barricade => {
                    "Drag from end to end, or click to place it. Hold Shift to place several."
                }
                _ => {
                    "Click to place it, or drag to draw it to size. R and Q turn it. Hold Shift to place several."
                }
            },
            Tool::Polygon => {
                "Click each corner, then the first again, or press Enter. Backspace takes one back."
            }
            Tool::Zone => "Drag the deployment zone to move it, or a handle to resize it.",
            Tool::Deploy => {
                "Drag a squad, or one model with Ctrl. To change its floor, choose that on the right first."
            }
            Tool::Probe => {
                "Striped ground is hidden. Point to see why, click to look from one spot, or drag a piece."
            }
        }
    }

    pub fn choose(&mut self, tool: Tool) {
        if !matches!(tool, Tool::Select | Tool::Corners | Tool::Build) {
            self.selection.clear();
        }
        (self.tool, self.drag, self.floor, self.held) = (tool, None, None, None);
        self.road.0.clear();
        self.work.choose(Mode::Pick);
    }

    pub fn select(&mut self, pieces: impl IntoIterator<Item = usize>) {
        self.choose(Tool::Select);
        self.selection = pieces.into_iter().collect();
    }

    pub fn hold(&mut self, prop: Prop) {
        self.select(None);
        self.held = Some(prop);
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
        let mission = design.mission.mission();
        self.held
            .take_if(|held| !mission.is_some_and(|it| held.is_in(it)));
        let only = match self.selection[..] {
            [index] => Some(&design.pieces[index]).filter(|piece| !piece.locked),
            _ => None,
        };
        let stranded = match self.tool {
            Tool::Corners => only.is_none(),
            Tool::Build => {
                !only.is_some_and(|piece| design.is_horde() && building::can_be_edited(piece))
            }
            Tool::Zone | Tool::Deploy | Tool::Probe => !design.is_horde(),
            Tool::Place(preset) => !shelves(design)
                .iter()
                .flat_map(|shelf| &shelf.presets)
                .any(|known| known.name == preset.name),
            Tool::Select | Tool::Polygon => false,
        };
        if stranded {
            self.choose(Tool::Select);
        } else if let (Tool::Build, Some(piece)) = (self.tool, only) {
            let floors = piece.levels();
            let floor = self.floor.unwrap_or(0).clamp(floors.start, floors.end - 1);
            self.floor = Some(floor);
            self.work.keep_to(piece, floor);
        }
    }

    /// Backs out of the gesture, else the tool, else the selection. Says whether there was any.
    pub fn back_out(&mut self, design: &mut LevelDesign) -> bool {
        if let Some(drag) = self.drag.take() {
            *design = drag.before;
        } else if self.is_drawing() {
            self.drawn.clear();
        } else if self.tool.is(Tool::Build) && self.work.back_out() {
        } else if !self.tool.is(Tool::Select) {
            self.choose(Tool::Select);
        } else if self.held.take().is_none() {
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
        lineup: Option<&Lineup>,
        stock: Option<&Stock>,
    ) -> Result<Option<Piece>, String> {
        let keys = ui.input(|input| input.modifiers);
        let step = (self.snapping != keys.command).then_some(design.limits().snap);
        let cx = ToolContext {
            ui,
            view,
            overlay: &view.overlay,
            keys,
            step,
            origin: design.origin(),
        };
        self.deploying = None;
        for piece in self
            .pointed_out
            .drain(..)
            .filter_map(|index| design.pieces.get(index))
        {
            view.overlay
                .outline(&piece.outline(), (2.5, Color32::WHITE));
        }
        if let Some(&last) = self.drawn.last().filter(|_| !self.is_drawing()) {
            view.overlay.dashed(&self.drawn, (1.5, theme::ACCENT));
            let at = view.overlay.at(last) + egui::vec2(8.0, 8.0);
            let words = "Unfinished: Draw (P) goes on";
            view.overlay
                .label_at(at, egui::Align2::LEFT_TOP, words, theme::ACCENT);
        }
        // The shading stays on, so a piece can be dragged from under the probe.
        let grabs = |at: Vector| !arrange::under(&design.pieces, at, cx.slop()).is_empty();
        if self.tool.is(Tool::Probe) && view.drag_started.is_some_and(grabs) {
            self.choose(Tool::Select);
        }
        let outcome = match self.tool {
            Tool::Place(preset) => self.place(&cx, design, preset),
            Tool::Polygon => self.draw_polygon(&cx, design).map(|()| None),
            Tool::Corners => self.edit_corners(&cx, design).map(|()| None),
            Tool::Build => self.build(&cx, design).map(|()| None),
            Tool::Deploy => lineup
                .filter(|lineup| lineup.is_of(design))
                .map_or(Ok(None), |lineup| {
                    self.deploy(&cx, design, lineup).map(|()| None)
                }),
            Tool::Select => {
                self.arrange(&cx, design, stock);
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
