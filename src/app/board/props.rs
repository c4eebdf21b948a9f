//! Terrain and asteroids as entities: one for each floor of each piece.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::drawings::BoardTexture;
use super::scenery::{Prop, Scenery};
use super::{Viewport, layer};
use crate::app::art::{self, Picture};
use crate::jobs::Job;
use crate::table::Vector;

const LARGEST_PICTURE: f32 = 1800.0;
/// This few new pieces are painted within the frame, so that a gesture in the editor is followed.
const PAINTED_AT_ONCE: usize = 2;

#[derive(Component)]
pub(super) struct TerrainFloor;

pub(super) struct Painting {
    prop: Prop,
    /// How far it reaches from its centre.
    reach: f32,
    pixels_per_unit: f32,
    floors: Vec<BoardTexture>,
    job: Option<Job<Vec<Picture>>>,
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
        let mut old = std::mem::take(&mut *paintings);
        for (prop, _) in &scenery.props {
            let kept = old.iter().position(|painting| painting.prop == *prop);
            paintings.push(kept.map_or_else(|| Painting::new(prop), |index| old.remove(index)));
        }
    }
    let at_once = paintings
        .iter()
        .filter(|painting| painting.floors.is_empty())
        .count()
        <= PAINTED_AT_ONCE;
    let (low, high) = viewport.window();
    for (painting, &(_, at)) in paintings.iter_mut().zip(&scenery.props) {
        let in_view =
            (at + painting.reach).cmpge(low).all() && (at - painting.reach).cmple(high).all();
        let wanted = painting.resolution(&viewport);
        let stale = painting.floors.is_empty()
            || (in_view && !viewport.is_moving() && painting.pixels_per_unit != wanted);
        let mut painted = None;
        if stale && painting.job.is_none() {
            painting.pixels_per_unit = wanted;
            let prop = painting.prop.clone();
            if painting.floors.is_empty() && at_once {
                painted = Some(paint(&prop, wanted));
            } else {
                painting.job = Some(Job::short(move || paint(&prop, wanted)));
            }
        }
        if let Some(job) = &mut painting.job {
            painted = job.poll();
            redraw.write(RequestRedraw);
        }
        if let Some(pictures) = painted {
            painting.floors = pictures
                .into_iter()
                .map(|picture| BoardTexture::new(picture, &mut images))
                .collect();
            painting.job = None;
            changed = true;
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

fn stand(commands: &mut Commands, scenery: &Scenery, paintings: &[Painting]) {
    let shown = scenery
        .floor
        .map_or(usize::MAX, |floor| usize::from(floor) + 1);
    for (index, (painting, (prop, at))) in paintings.iter().zip(&scenery.props).enumerate() {
        for (floor, picture) in painting.floors.iter().enumerate().take(shown) {
            let elevation = match prop {
                Prop::Terrain(piece) => art::elevation(piece, floor),
                Prop::Asteroid(_) => 0.0,
            };
            let depth = layer::TERRAIN + elevation + index as f32 * 1e-5;
            commands.spawn((TerrainFloor, picture.sprite(*at, depth)));
        }
    }
}

fn paint(prop: &Prop, pixels_per_unit: f32) -> Vec<Picture> {
    match prop {
        Prop::Terrain(piece) => art::piece(piece, pixels_per_unit),
        Prop::Asteroid(outline) => vec![art::asteroid(outline, pixels_per_unit)],
    }
}

impl Painting {
    fn new(prop: &Prop) -> Self {
        let farthest = |corners: &[Vector]| {
            corners
                .iter()
                .map(|corner| corner.length())
                .fold(0.1, f32::max)
        };
        let reach = match prop {
            Prop::Terrain(piece) => farthest(&piece.outline()),
            Prop::Asteroid(outline) => farthest(outline),
        };
        Self {
            prop: prop.clone(),
            reach,
            pixels_per_unit: 0.0,
            floors: Vec::new(),
            job: None,
        }
    }

    /// The zoom, rounded up to a step so that a small change needs no new picture.
    fn resolution(&self, viewport: &Viewport) -> f32 {
        let stepped = ((viewport.pixels_per_unit().log2() * 2.0).ceil() / 2.0).exp2();
        stepped.min(LARGEST_PICTURE / (2.0 * self.reach))
    }
}
