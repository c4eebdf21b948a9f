//! The mat or starfield. One picture of the whole table shows while the camera moves; when it
//! rests, the part in view is painted pixel for pixel.

use std::sync::Mutex;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use serde::{Deserialize, Serialize};

use super::drawings::{BoardImage, BoardTexture};
use super::scenery::{Scenery, Surface};
use super::{Viewport, layer};
use crate::app::art::{self, Pixmap};
use crate::horde::level::Mat;
use crate::jobs::{Job, Work, lock};
use crate::table::Vector;

const OVERVIEW_PIXELS: f32 = 1024.0;
/// The frame and its shadow, as a multiple of the frame's width.
const SURROUND: f32 = 3.0;

/// A rectangle of the table at a resolution.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Region {
    low: Vector,
    high: Vector,
    pixels_per_unit: f32,
}

#[derive(Default)]
struct GroundPicture {
    picture: Option<BoardTexture>,
    shown: Option<Region>,
    painting: Option<(Region, Job<BoardImage>)>,
}

#[derive(Default)]
pub(super) struct Ground {
    table: Option<(Surface, Vector)>,
    entity: Option<Entity>,
    overview: GroundPicture,
    detail: GroundPicture,
    last_view: Option<Region>,
}

/// How far from its centre a table's picture goes.
pub(super) fn reach(surface: &Surface, size: Vector) -> Vector {
    size / 2.0 + surface.rim() * SURROUND
}

pub(super) fn lay(
    mut commands: Commands,
    scenery: Res<Scenery>,
    viewport: Res<Viewport>,
    mut ground: Local<Ground>,
    mut images: ResMut<Assets<Image>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if scenery.is_changed() && ground.table != scenery.table {
        ground.replace(&mut commands, &scenery);
    }
    let Some((surface, size)) = &scenery.table else {
        return;
    };
    let half = reach(surface, *size);
    let whole = Region {
        low: -half,
        high: half,
        pixels_per_unit: OVERVIEW_PIXELS / (2.0 * half.max_element()),
    };
    let (low, high) = viewport.window();
    let view = Region {
        low: low.max(-half),
        high: high.min(half),
        pixels_per_unit: viewport.pixels_per_unit(),
    };
    let resting = ground.last_view.replace(view) == Some(view) && !viewport.is_moving();
    let Ground {
        entity,
        overview,
        detail,
        ..
    } = &mut *ground;
    overview.want(whole, surface, *size);
    if resting && view.low.cmplt(view.high).all() {
        detail.want(view, surface, *size);
    }
    overview.collect(&mut images);
    detail.collect(&mut images);
    // Software rendering pays for every pixel, seen or not, so only one sheet is laid.
    let sheet = if detail.shown == Some(view) {
        &*detail
    } else {
        &*overview
    };
    if let Some(picture) = &sheet.picture {
        let entity = *entity.get_or_insert_with(|| commands.spawn_empty().id());
        commands
            .entity(entity)
            .insert(picture.sprite(Vector::ZERO, layer::GROUND));
    }
    if !resting || overview.painting.is_some() || detail.painting.is_some() {
        redraw.write(RequestRedraw);
    }
}

impl Ground {
    fn replace(&mut self, commands: &mut Commands, scenery: &Scenery) {
        if let Some(entity) = self.entity {
            commands.entity(entity).despawn();
        }
        *self = Self {
            table: scenery.table.clone(),
            ..Self::default()
        };
    }
}

impl GroundPicture {
    fn want(&mut self, region: Region, surface: &Surface, size: Vector) {
        if self.shown == Some(region) || self.painting.is_some() {
            return;
        }
        let job = Job::apart(PaintGround(surface.clone(), size, region));
        self.painting = Some((region, job));
    }

    fn collect(&mut self, images: &mut Assets<Image>) {
        if let Some(picture) = self.painting.as_mut().and_then(|(_, job)| job.poll()) {
            self.shown = self.painting.take().map(|(region, _)| region);
            self.picture = Some(BoardTexture::new(picture, images));
        }
    }
}

/// A region of a table of this size.
#[derive(Serialize, Deserialize)]
pub struct PaintGround(Surface, Vector, Region);

impl Work for PaintGround {
    type Output = BoardImage;

    fn run(self) -> BoardImage {
        /// The picture of the latest imported map, which is slow to decode.
        static MAP: Mutex<Option<(Mat, Option<Pixmap>)>> = Mutex::new(None);
        let Self(
            surface,
            size,
            Region {
                low,
                high,
                pixels_per_unit,
            },
        ) = self;
        let mut map = lock(&MAP);
        match surface {
            Surface::Starfield => return art::starfield(size, low, high, pixels_per_unit).into(),
            Surface::Mat(mat) if mat.as_ref() != map.as_ref().map(|(mat, _)| mat) => {
                *map = mat.map(|mat| (mat.clone(), art::map_picture(&mat)));
            }
            Surface::Mat(_) => {}
        }
        match &*map {
            Some((_, Some(map))) => art::map(map, size, low, high, pixels_per_unit).into(),
            _ => art::mat(size, low, high, pixels_per_unit).into(),
        }
    }
}
