//! A mission's zones, markers and units as they lie on the board.

use bevy_egui::egui::{Align2, Color32, Stroke, vec2};

use crate::app::art;
use crate::app::board::Overlay;
use crate::app::dogfight::look::side_colour;
use crate::app::mission::marks;
use crate::app::theme::Tone;
use crate::dogfight::Side;
use crate::files::LevelFile;
use crate::files::drafting::{Figure, Stock};
use crate::mission::{Goal, MOST_ENTRIES, Mission, Noun, Place, Unit, Who, is_same_name};
use crate::table::{Vector, shapes};

/// A zone, a marker or a unit, by its index.
#[derive(Clone, Copy, PartialEq)]
pub struct Prop(pub Noun, pub usize);

impl Prop {
    /// What most needs placing, of all that a goal refers to.
    pub fn of_goal(mission: &Mission, goal: &Goal) -> Option<Self> {
        let named = |noun: Noun, name: Option<&str>| {
            let (name, mut names) = (name?, mission.names(noun).into_iter());
            Some(Self(noun, names.position(|it| is_same_name(it, name))?))
        };
        let unit: Option<String> = match goal.subject() {
            Some((Who::Named(name), _)) => Some(name),
            _ => None,
        };
        (named(Noun::Marker, goal.marker()))
            .or_else(|| named(Noun::Zone, goal.zone()))
            .or_else(|| named(Noun::Unit, unit.as_deref()))
    }

    pub fn is_in(self, mission: &Mission) -> bool {
        self.1 < mission.names(self.0).len()
    }

    pub fn refuses_another(self, mission: &Mission) -> Option<String> {
        (mission.names(self.0).len() >= MOST_ENTRIES)
            .then(|| format!("The limit is {MOST_ENTRIES}."))
    }

    pub fn remove(self, mission: &mut Mission) {
        match self {
            Self(Noun::Zone, index) => _ = mission.zones.remove(index),
            Self(Noun::Marker, index) => _ = mission.markers.remove(index),
            Self(Noun::Unit, index) => _ = mission.units.remove(index),
            Self(Noun::Objective, _) => {}
        }
    }
}

pub fn draw(overlay: &Overlay, file: &LevelFile, stock: &Stock) {
    let Some(mission) = file.mission() else {
        return;
    };
    let colours: [Color32; 2] = match file {
        LevelFile::Horde(_) => [Tone::Defender, Tone::Attacker].map(Tone::colour),
        LevelFile::Dogfight(file) => {
            Side::BOTH.map(|side| side_colour(file.factions().colours(side)))
        }
    };
    marks::plan(overlay, mission);
    for zone in &mission.zones {
        overlay.name(zone.shape.centre(), || format!("Zone: {}", zone.name));
    }
    for marker in &mission.markers {
        overlay.name(marker.at.into(), || format!("Marker: {}", marker.name));
    }
    for unit in &mission.units {
        draw_unit(overlay, unit, mission.is_reserve(unit), stock, colours);
    }
}

/// One that is not there at the start is faint.
fn draw_unit(
    overlay: &Overlay,
    unit: &Unit,
    is_reserve: bool,
    stock: &Stock,
    colours: [Color32; 2],
) {
    let strength: f32 = if is_reserve { 0.55 } else { 1.0 };
    let (heading, colour): (f32, Color32) = (stock.heading(unit), colours[unit.side as usize]);
    let stands: Vec<(Vector, &Figure)> = stock.stands(unit);
    for &(at, figure) in &stands {
        let side: f32 = figure.size.max_element() / art::BASE_SHARE;
        let tint: Color32 = Color32::WHITE.gamma_multiply(strength);
        overlay.drawing(&figure.art, at, heading, side, tint);
        let stroke = Stroke::new(1.2, colour.gamma_multiply(strength));
        overlay.outline(&figure.outline(at, heading), stroke);
        let ahead = |points: f32| figure.size.y / 2.0 + overlay.units(points);
        let [from, to] = [0.0, 5.0].map(|it| at + shapes::toward(heading) * ahead(it));
        overlay.line(from, to, (2.0, stroke.color));
    }
    let Some(&(first, _)) = stands.first() else {
        return;
    };
    overlay.name(first, || format!("Unit: {}", unit.name));
    let notes = [
        matches!(unit.place, Place::Edge(_)).then_some("by this edge"),
        (unit.floor > 0).then(|| super::floor_name(unit.floor)),
        is_reserve.then_some("later"),
    ];
    let words = Vec::from_iter(std::iter::once(&*unit.name).chain(notes.into_iter().flatten()));
    let corners = stands.iter().flat_map(|(at, it)| it.outline(*at, heading));
    let (low, high): (Vector, Vector) = shapes::bounds(corners);
    let below = overlay.at(low.with_x(low.midpoint(high).x)) + vec2(0.0, 7.0);
    overlay.label_at(below, Align2::CENTER_TOP, words.join(" · "), colour);
}
