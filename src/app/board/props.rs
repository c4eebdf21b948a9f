//! Terrain and asteroids as entities: one for each picture of each piece. They are painted in the
//! background, and a piece that is being changed keeps its last pictures meanwhile.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use serde::{Deserialize, Serialize};

use super::drawings::{BoardImage, BoardTexture};
use super::scenery::{Prop, Scenery};
use super::{Viewport, layer};
use crate::app::art::{self, Place};
use crate::horde::terrain::Kind;
use crate::jobs::{Job, Work};
use crate::table::Vector;

const LARGEST_PICTURE: f32 = 1800.0;
/// A piece that has just been changed is first painted no larger than this, which is quick.
const LARGEST_DRAFT: f32 = 500.0;
/// A walkway that is cut away still shows this faintly, since nothing else of it would.
const CUT_AWAY: Color = Color::srgba(1.0, 1.0, 1.0, 0.25);

#[derive(Component)]
pub(super) struct TerrainFloor;

/// An asteroid is one picture, which needs no place.
type Layers<T> = Vec<(Option<Place>, T)>;

pub(super) struct Painting {
    prop: Prop,
    at: Vector,
    /// How far it reaches from its centre.
    reach: f32,
    /// The resolution that was last asked for; `None` until this prop has been.
    pixels_per_unit: Option<f32>,
    layers: Layers<BoardTexture>,
    job: Option<Job<Layers<BoardImage>>>,
}

pub(super) fn lay(
    mut commands: Commands,
    scenery: Res<Scenery>,
    viewport: Res<Viewport>,
    mut paintings: Local<Vec<Painting>>,
    mut images: ResMut<Assets<Image>>,
    standing: Query<Entity, With<TerrainFloor>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut changed = scenery.is_changed();
    if changed {
        *paintings = carried_over(std::mem::take(&mut *paintings), &scenery);
    }
    let (low, high) = viewport.window();
    for painting in paintings.iter_mut() {
        if let Some(pictures) = painting.job.as_mut().and_then(Job::poll) {
            let texture = |(place, picture)| (place, BoardTexture::new(picture, &mut images));
            painting.layers = pictures.into_iter().map(texture).collect();
            (painting.job, changed) = (None, true);
        }
        let (at, reach) = (painting.at, painting.reach);
        let in_view = (at + reach).cmpge(low).all() && (at - reach).cmple(high).all();
        let wanted = painting.resolution(&viewport);
        let is_stale = (painting.pixels_per_unit)
            .is_none_or(|asked| in_view && !viewport.is_moving() && asked != wanted);
        if is_stale && painting.job.is_none() {
            let prop = painting.prop.clone();
            painting.pixels_per_unit = Some(wanted);
            painting.job = Some(Job::apart(PaintProp(prop, wanted)));
        }
        if painting.job.is_some() {
            redraw.write(RequestRedraw);
        }
    }
    if changed {
        standing
            .iter()
            .for_each(|entity| commands.entity(entity).despawn());
        stand(&mut commands, &scenery, &paintings);
        redraw.write(RequestRedraw);
    }
}

/// A painting for each prop. One that has changed takes over the pictures and the job of what it
/// was, so that a gesture in the editor is followed however fast it goes.
fn carried_over(mut old: Vec<Painting>, scenery: &Scenery) -> Vec<Painting> {
    let mut take = |wanted: &dyn Fn(&Painting) -> bool| {
        let found = old.iter().position(wanted);
        found.map(|index| old.remove(index))
    };
    let kept = scenery.props.iter();
    let kept = Vec::from_iter(kept.map(|(prop, _)| take(&|painting| painting.prop == *prop)));
    let painting = |(kept, &(ref prop, at)): (Option<Painting>, &(Prop, Vector))| {
        let was_it =
            |old: &Painting| kind(&old.prop) == kind(prop) && old.at.distance(at) < old.reach;
        if let Some(kept) = kept {
            return Painting { at, ..kept };
        }
        let mut fresh = Painting::new(prop, at);
        if let Some(before) = take(&was_it) {
            (fresh.layers, fresh.job) = (before.layers, before.job);
        }
        fresh
    };
    kept.into_iter().zip(&scenery.props).map(painting).collect()
}

fn kind(prop: &Prop) -> Option<Kind> {
    match prop {
        Prop::Terrain(piece) => Some(piece.kind),
        Prop::Asteroid(..) => None,
    }
}

fn stand(commands: &mut Commands, scenery: &Scenery, paintings: &[Painting]) {
    let mut shown = Vec::new();
    for (index, painting) in paintings.iter().enumerate() {
        let is_indoors = scenery.indoors.get(index) == Some(&true);
        for (place, picture) in &painting.layers {
            let colour = match place.is_some_and(|place| scenery.is_cut(index, place.floor)) {
                false => Color::WHITE,
                true if kind(&painting.prop) == Some(Kind::Walkway) => CUT_AWAY,
                true => continue,
            };
            let order = place.map(|place| (place.band(is_indoors), place.order(is_indoors)));
            shown.push((order, picture, painting.at, colour));
        }
    }
    shown.sort_by_key(|layer| layer.0);
    let step = 0.5 / shown.len().max(1) as f32;
    for (rank, (order, picture, at, color)) in shown.into_iter().enumerate() {
        let band = layer::TERRAIN + f32::from(order.map_or(1, |order| order.0));
        let (sprite, transform) = picture.sprite(at, band + rank as f32 * step);
        commands.spawn((TerrainFloor, Sprite { color, ..sprite }, transform));
    }
}

/// With its pixels to a unit.
#[derive(Serialize, Deserialize)]
pub struct PaintProp(Prop, f32);

impl Work for PaintProp {
    type Output = Layers<BoardImage>;

    fn run(self) -> Self::Output {
        let Self(ref prop, pixels_per_unit) = self;
        match prop {
            Prop::Terrain(piece) => (art::layers(piece, pixels_per_unit).into_iter())
                .map(|(place, picture)| (Some(place), picture.into()))
                .collect(),
            Prop::Asteroid(outline, is_debris) => vec![(
                None,
                art::asteroid(outline, *is_debris, pixels_per_unit).into(),
            )],
        }
    }
}

impl Painting {
    fn new(prop: &Prop, at: Vector) -> Self {
        let farthest = |corners: &[Vector]| {
            corners
                .iter()
                .map(|corner| corner.length())
                .fold(0.1, f32::max)
        };
        let reach = match prop {
            Prop::Terrain(piece) => farthest(&piece.outline()),
            Prop::Asteroid(outline, _) => farthest(outline),
        };
        Self {
            prop: prop.clone(),
            at,
            reach,
            pixels_per_unit: None,
            layers: Vec::new(),
            job: None,
        }
    }

    /// The zoom, rounded up to a step so that a small change needs no new picture.
    fn resolution(&self, viewport: &Viewport) -> f32 {
        let stepped = ((viewport.pixels_per_unit().log2() * 2.0).ceil() / 2.0).exp2();
        let is_draft = self.pixels_per_unit.is_none() && !self.layers.is_empty();
        let largest = if is_draft {
            LARGEST_DRAFT
        } else {
            LARGEST_PICTURE
        };
        stepped.min(largest / (2.0 * self.reach))
    }
}
