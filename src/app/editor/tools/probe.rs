//! The sight probe on the board: the eye, the shading and the target under the pointer.

use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2,
};

use crate::app::board::{BoardView, Overlay};
use crate::app::editor::design::LevelDesign;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::army::Profile;
use crate::horde::sight::{self, Body, Eye};
use crate::horde::survey::{self, Exposure, Shading};
use crate::horde::terrain::{MOST_FLOORS, Spot, Terrain};
use crate::table::Vector;

/// The height of the Marine whose eye it is.
const WATCHER: f32 = 1.4;
const EYE_RADIUS: f32 = 13.0;

pub struct Probe {
    /// None for the middle of the deployment zone.
    at: Option<Vector>,
    /// The floor asked for. The eye takes the highest that exists, up to this.
    pub floor: u8,
    shaded: Option<Shaded>,
}

struct Shaded {
    terrain: Terrain,
    spot: Spot,
    target: Profile,
    texture: TextureHandle,
    shares: [f32; 3],
}

impl Default for Probe {
    fn default() -> Self {
        Self {
            at: None,
            floor: MOST_FLOORS - 1,
            shaded: None,
        }
    }
}

/// The three differ in lightness as well as in hue.
pub fn shade(exposure: Exposure) -> Color32 {
    match exposure {
        Exposure::Open => Tone::Good.colour().gamma_multiply(0.16),
        Exposure::Covered(_) => Tone::Caution.colour().gamma_multiply(0.5),
        Exposure::Hidden => Color32::from_rgba_unmultiplied(10, 6, 34, 215),
        Exposure::NoRoom => Color32::from_rgba_unmultiplied(70, 74, 88, 130),
    }
}

impl Probe {
    /// Where the eye is, the top floor there, and the shares that are open, covered and hidden.
    pub fn reading(&self) -> Option<(Spot, u8, [f32; 3])> {
        let shaded = self.shaded.as_ref()?;
        Some((
            shaded.spot,
            shaded.terrain.top_floor(shaded.spot.at),
            shaded.shares,
        ))
    }

    pub fn design(&mut self, view: &BoardView, design: &LevelDesign, target: &Profile) {
        let Some(file) = design.horde() else { return };
        let terrain = Terrain::new(design.board(), design.sound_pieces());
        let put = view.clicked.or(view.pointer.filter(|_| view.dragging));
        if let Some(at) = put.filter(|&at| terrain.can_stand(Spot::ground(at), 0.0)) {
            self.at = Some(at);
        }
        let at = self.at.unwrap_or(file.deployment.centre());
        let spot = terrain.landing(Spot::new(at, self.floor));
        self.shaded
            .take_if(|old| (&old.terrain, old.spot, &old.target) != (&terrain, spot, target));
        let context = view.overlay.painter.ctx();
        let shaded = self
            .shaded
            .get_or_insert_with(|| Shaded::new(context, terrain, spot, target));
        shaded.draw(&view.overlay);
    }

    /// The eye and the target, which go over the board's other marks.
    pub fn draw_over(&self, view: &BoardView) {
        let Some(shaded) = &self.shaded else { return };
        let is_elsewhere =
            |at: &Vector| at.distance(shaded.spot.at) > view.overlay.units(EYE_RADIUS);
        if let Some(pointer) = view
            .pointer
            .filter(is_elsewhere)
            .filter(|&at| shaded.terrain.on_board(at, 0.0))
        {
            shaded.draw_target(&view.overlay, pointer);
        }
        shaded.draw_eye(&view.overlay);
    }
}

impl Shaded {
    fn new(context: &egui::Context, terrain: Terrain, spot: Spot, target: &Profile) -> Self {
        let shading = Shading::new(&terrain, Eye::of(&terrain, spot, WATCHER), target);
        let pixels = shading.cells.iter().copied().map(shade).collect();
        let picture = ColorImage::new([shading.grid.columns, shading.grid.rows], pixels);
        // The legend was laid out before this was known.
        context.request_repaint();
        Self {
            texture: context.load_texture("probe", picture, TextureOptions::LINEAR),
            shares: shading.shares(),
            target: target.clone(),
            terrain,
            spot,
        }
    }

    fn draw(&self, overlay: &Overlay) {
        let half = self.terrain.size() / 2.0;
        let board = Rect::from_two_pos(overlay.at(-half), overlay.at(half));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        overlay
            .painter
            .image(self.texture.id(), board, whole, Color32::WHITE);
    }

    fn draw_eye(&self, overlay: &Overlay) {
        let at = overlay.at(self.spot.at);
        overlay
            .painter
            .circle(at, EYE_RADIUS, Tone::Defender.colour(), (2.0, theme::ROOM));
        overlay.painter.text(
            at,
            Align2::CENTER_CENTER,
            icon::EYE,
            theme::plain(theme::LARGE),
            theme::ROOM,
        );
    }

    fn draw_target(&self, overlay: &Overlay, at: Vector) {
        let (eye, spot, radius) = (
            Eye::of(&self.terrain, self.spot, WATCHER),
            Spot::ground(at),
            self.target.radius(),
        );
        let blocker = sight::trace(
            &self.terrain,
            &[],
            eye,
            Body::new(&self.terrain, spot, radius, self.target.height),
        )
        .blocked();
        let verdict = match (
            survey::exposure(&self.terrain, eye, &self.target, spot),
            blocker,
        ) {
            (Exposure::NoRoom, _) => "no room".to_owned(),
            (_, Some(blocker)) => format!(
                "hidden by {}",
                crate::horde::blocker_name(&self.terrain, None, blocker.by)
            ),
            (Exposure::Covered(save), _) => format!("{save}+ cover"),
            _ => "in the open".to_owned(),
        };
        let end = blocker.map_or(at, |blocker| blocker.at);
        overlay.line(eye.at, end, (2.0, theme::TEXT));
        overlay.dashed(&[end, at], (1.0, theme::MUTED));
        overlay.disc(at, radius, Tone::Attacker.colour().gamma_multiply(0.6));
        overlay.ring(at, radius, (1.5, theme::TEXT));
        let above = overlay.at(at + Vector::Y * radius) - egui::vec2(0.0, 6.0);
        let words = format!(
            "{} at {:.1}\": {verdict}",
            self.target.name,
            at.distance(eye.at)
        );
        overlay.label_at(above, Align2::CENTER_BOTTOM, words, theme::TEXT);
    }
}
