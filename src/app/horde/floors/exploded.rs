//! The exploded view: a panel beside the board with a pane for each floor of one building.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align2, Color32, PointerButton, Pos2, Rect, Sense, Ui, vec2};

use super::Floors;
use super::cutaway::{self, Standing};
use crate::app::art::{self, Pixmap};
use crate::app::board::{self, BoardView, Overlay, Viewport};
use crate::app::horde::marks::MiniatureQuery;
use crate::app::horde::miniatures::Miniature;
use crate::app::theme;
use crate::horde::terrain::Terrain;
use crate::horde::{Game, LevelFile, UnitId};
use crate::jobs::Job;
use crate::table::{Vector, shapes};

/// Inches of table that a pane shows round its building.
const MARGIN: f32 = 1.0;
const GAP: f32 = 3.0;

/// A building, how many pieces the table has, and a pane's size in pixels.
type Wanted = (usize, usize, [u32; 2]);

#[derive(Default)]
pub struct Exploded {
    /// `None` until the player says. Till then it is open while it is needed, once a building has
    /// been crowded.
    pub is_open: Option<bool>,
    /// It is the player's turn.
    pub is_needed: bool,
    was_crowded: bool,
    /// The index of the piece that it shows.
    building: Option<usize>,
    /// The building that the action was last in. The player may have chosen another since.
    followed: Option<usize>,
    plans: Option<(Wanted, Vec<egui::TextureHandle>)>,
    painting: Option<(Wanted, Job<Vec<Pixmap>>)>,
}

/// The panel as it has been laid out in this frame.
pub struct Panes {
    response: egui::Response,
    /// From the ground up.
    pub overlays: Vec<Overlay>,
}

/// The floor of the pane that the pointer is over, and of the one in which a drag began.
#[derive(Clone, Copy, Default)]
pub struct PointedFloors {
    pub now: Option<u8>,
    pub at_start: Option<u8>,
}

fn has_floors(terrain: &Terrain, piece: usize) -> bool {
    (terrain.pieces().get(piece)).is_some_and(|piece| piece.levels().end > 1)
}

impl Exploded {
    /// The building that it shows, if it is open.
    pub fn shown(&self) -> Option<usize> {
        let is_open = self.is_open.unwrap_or(self.is_needed && self.was_crowded);
        self.building.filter(|_| is_open)
    }

    /// Notices when a building has models on two floors, and turns to the one that the action enters.
    pub fn follow(&mut self, terrain: &Terrain, models: &[Standing], action: &[UnitId]) {
        let mut occupants = cutaway::occupants(terrain, models);
        occupants.retain(|&piece, _| has_floors(terrain, piece));
        let is_crowded = |inside: &Vec<Standing>| {
            BTreeSet::from_iter(inside.iter().map(|model| model.spot.floor)).len() > 1
        };
        self.was_crowded |= occupants.values().any(is_crowded);
        let fullest = |unit: Option<UnitId>| {
            let counts = occupants.iter().map(|(&piece, inside)| {
                let of_unit = |model: &&Standing| unit.is_none_or(|unit| unit == model.unit);
                (inside.iter().filter(of_unit).count(), piece)
            });
            Some(counts.filter(|&(count, _)| count > 0).max()?.1)
        };
        let followed = action.iter().find_map(|&unit| fullest(Some(unit)));
        let changed = followed.filter(|_| followed != self.followed);
        let any = || (0..terrain.pieces().len()).find(|&piece| has_floors(terrain, piece));
        self.building = changed
            .or(self.building)
            .or_else(|| fullest(None))
            .or_else(any);
        self.followed = followed;
    }

    /// Turns to the building at a point, if there is one.
    pub fn choose(&mut self, terrain: &Terrain, at: Vector) {
        let mut pieces = cutaway::buildings(terrain, at).into_iter();
        self.building = pieces
            .find(|&piece| has_floors(terrain, piece))
            .or(self.building);
    }

    /// The pictures of a building's floors, once they have been painted.
    fn plans(
        &mut self,
        context: &egui::Context,
        game: &Game,
        building: usize,
        pane: &Viewport,
    ) -> &[egui::TextureHandle] {
        let (pieces, per_point) = (game.terrain().pieces(), context.pixels_per_point());
        let pixels = pane.rect().size() * per_point;
        let wanted = (building, pieces.len(), [pixels.x as u32, pixels.y as u32]);
        if let Some((painted, job)) = &mut self.painting
            && let Some(pixmaps) = job.poll()
        {
            let textures = pixmaps.iter().map(|pixmap| board::load(context, pixmap));
            (self.plans, self.painting) = (Some((*painted, textures.collect())), None);
        }
        if self.painting.is_none() && self.plans.as_ref().is_none_or(|plans| plans.0 != wanted) {
            let level = LevelFile {
                terrain: pieces.to_vec(),
                ..game.level().file.clone()
            };
            let (part, scale) = (pane.window(), pane.scale() * per_point);
            let floors = pieces[building].levels().end;
            let job = Job::short(move || art::floor_plan(&level, part, floors, scale));
            self.painting = Some((wanted, job));
        }
        if self.painting.is_some() {
            context.request_repaint();
        }
        match &self.plans {
            Some((painted, plans)) if painted.0 == building => plans,
            _ => &[],
        }
    }
}

/// Takes its room from the right of the board's, if it is open.
pub fn show(
    ui: &mut Ui,
    floors: &mut Floors,
    game: &Game,
    miniatures: &MiniatureQuery,
) -> Option<Panes> {
    let building = floors.exploded.shown()?;
    let piece = game.terrain().pieces().get(building)?;
    let room = ui.available_size();
    let panel = egui::Panel::right("exploded")
        .frame(egui::Frame::new().inner_margin(GAP))
        .resizable(false)
        .exact_size((room.y / 3.1).min(room.x * 0.3).round());
    let shown = panel.show(ui, |ui| {
        let (whole, count) = (ui.available_rect_before_wrap(), piece.levels().end);
        let response = ui.interact(whole, "panes".into(), Sense::CLICK | Sense::DRAG);
        let (low, high) = shapes::bounds(piece.outline());
        let height = ((whole.height() + GAP) / f32::from(count)).floor();
        let pane = |floor: u8| {
            let top = whole.top() + height * f32::from(count - 1 - floor);
            let rect = Rect::from_x_y_ranges(whole.x_range(), top..=top + height - GAP);
            Viewport::onto(rect, (low - MARGIN, high + MARGIN))
        };
        let plans = floors.exploded.plans(ui.ctx(), game, building, &pane(0));
        let overlay = |floor: u8| {
            let overlay = Overlay::new(ui.painter_at(pane(floor).rect()), pane(floor));
            draw(&overlay, plans.get(usize::from(floor)), floor, miniatures);
            overlay
        };
        let overlays = (0..count).map(overlay).collect();
        Panes { response, overlays }
    });
    Some(shown.inner)
}

fn draw(
    overlay: &Overlay,
    plan: Option<&egui::TextureHandle>,
    floor: u8,
    miniatures: &MiniatureQuery,
) {
    let (painter, rect) = (&overlay.painter, overlay.rect());
    if let Some(plan) = plan {
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(plan.id(), rect, whole, Color32::WHITE);
    }
    let font = theme::bold(11.0);
    let corner = rect.left_top() + vec2(3.0, 0.0);
    let title = painter.layout_no_wrap(super::name(floor).into(), font, theme::TEXT);
    let lozenge = Align2::LEFT_TOP.anchor_size(corner, title.size());
    painter.rect_filled(lozenge.expand2(vec2(3.0, 0.0)), 0.0, theme::PANEL);
    painter.galley(corner, title, theme::TEXT);
    overlay.name_at(rect.center(), || format!("Pane: {}", super::name(floor)));
    let is_here = |miniature: &Miniature, at: Vector| {
        miniature.floor == floor && overlay.around(at, miniature.radius).intersects(rect)
    };
    let mut here = Vec::from_iter(miniatures);
    here.retain(|(miniature, transform)| is_here(miniature, board::position(transform)));
    here.sort_by(|a, b| b.0.radius.total_cmp(&a.0.radius).then(a.0.id.cmp(&b.0.id)));
    for (miniature, transform) in here {
        let (at, heading) = (board::position(transform), board::heading(transform));
        let size = miniature.span() / art::BASE_SHARE;
        overlay.drawing(&miniature.art, at, heading, size, Color32::WHITE);
        overlay.name(at, || format!("Pane: {} {}", miniature.art, miniature.id.0));
    }
}

impl Panes {
    pub fn has_pointer(&self) -> bool {
        self.response.contains_pointer()
    }

    /// Makes what the pointer does in a pane count as done on the board, so that a drag can run
    /// from any of them to any other.
    pub fn lend_pointer(&self, view: &mut BoardView) -> PointedFloors {
        let in_pane = |position: Option<Pos2>| {
            let mut panes = (0..).zip(self.overlays.iter());
            panes.find_map(|(floor, pane)| Some((floor, pane.point_at(position?)?)))
        };
        let (response, button) = (&self.response, PointerButton::Primary);
        let (position, origin) = (response.ctx)
            .input(|input| (input.pointer.interact_pos(), input.pointer.press_origin()));
        view.dragging |= response.dragged_by(button);
        view.drag_stopped |= response.drag_stopped_by(button);
        let is_held = view.dragging || view.drag_stopped;
        let now = in_pane(position).filter(|_| is_held || response.hovered());
        if position.is_some_and(|position| response.rect.contains(position)) {
            view.pointer = now.map(|(_, at)| at);
        } else if is_held {
            view.pointer = view.pointer.or(view.overlay.pointer());
        }
        view.clicked = view.clicked.or(view.pointer.filter(|_| response.clicked()));
        let start = in_pane(origin).filter(|_| response.drag_started_by(button));
        view.drag_started = view.drag_started.or(start.map(|(_, at)| at));
        PointedFloors {
            now: now.map(|(floor, _)| floor),
            at_start: start.map(|(floor, _)| floor),
        }
    }
}

/// The board, and the panes if they are open.
pub struct Surfaces {
    pub board: Overlay,
    pub panes: Vec<Overlay>,
}

impl Surfaces {
    /// Those that show what is on a floor.
    pub fn of(&self, floor: u8) -> impl Iterator<Item = &Overlay> {
        std::iter::once(&self.board).chain(self.panes.get(usize::from(floor)))
    }
}
