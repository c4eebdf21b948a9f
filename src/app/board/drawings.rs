//! The SVG drawings as textures, drawn again in the background whenever the zoom outgrows them.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiPostUpdateSet, egui};
use serde::{Deserialize, Serialize};

use super::{Viewport, placed};
use crate::app::art::{self, Picture, Pixmap};
use crate::jobs::Job;
use crate::table::Vector;

const SMALLEST: u32 = 16;
const LARGEST: u32 = 1024;
/// A turned sprite stays crisp only with a few more texels than pixels.
const OVERSAMPLING: f32 = 1.15;

/// Makes an entity show one of the drawings.
#[derive(Component)]
#[require(Sprite)]
pub struct Drawing {
    name: String,
    /// The side of the drawing on the board.
    size: f32,
    /// The side of the texture that it has; 0 before it has one.
    pixels: u32,
}

impl Drawing {
    pub fn new(name: &str, size: f32) -> Self {
        Self {
            name: name.to_owned(),
            size,
            pixels: 0,
        }
    }

    /// A miniature or ship whose base is this wide.
    pub fn on_base(name: &str, base: f32) -> Self {
        Self::new(name, base / art::BASE_SHARE)
    }

    /// Becomes that drawing on that base, unless it is already.
    pub fn change(&mut self, name: &str, base: f32) {
        if self.name != name || self.size != base / art::BASE_SHARE {
            *self = Self::on_base(name, base);
        }
    }
}

enum Texture {
    Drawing(Job<Image>),
    Ready(Handle<Image>),
}

#[derive(Resource, Default)]
struct Textures(HashMap<(String, u32), Texture>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Textures>().add_systems(
        PostUpdate,
        sharpen
            .after(EguiPostUpdateSet::EndPass)
            .before(bevy::asset::AssetEventSystems)
            .before(TransformSystems::Propagate),
    );
}

fn sharpen(
    viewport: Res<Viewport>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(&mut Drawing, &mut Sprite)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for (mut drawing, mut sprite) in &mut sprites {
        let shown = drawing.size * viewport.pixels_per_unit() * OVERSAMPLING;
        let pixels = (shown as u32).clamp(SMALLEST, LARGEST).next_power_of_two();
        if drawing.pixels == pixels {
            continue;
        }
        let name = drawing.name.clone();
        let texture = textures.0.entry((name.clone(), pixels)).or_insert_with(|| {
            let draw = move || image(rasterise(&name, pixels));
            if drawing.pixels == 0 {
                // Nothing can stand in for it meanwhile.
                Texture::Ready(images.add(draw()))
            } else {
                Texture::Drawing(Job::short(draw))
            }
        });
        if let Texture::Drawing(job) = texture
            && let Some(drawn) = job.poll()
        {
            *texture = Texture::Ready(images.add(drawn));
        }
        if let Texture::Ready(handle) = texture {
            sprite.image = handle.clone();
            sprite.custom_size = Some(Vec2::splat(drawing.size));
            drawing.pixels = pixels;
        }
        redraw.write(RequestRedraw);
    }
}

/// A level's own profile may name art that does not exist.
pub(super) fn rasterise(name: &str, pixels: u32) -> Pixmap {
    art::drawing(name, pixels)
        .or_else(|| art::drawing("horde/unknown", pixels))
        .expect("the stand-in drawing is embedded")
}

fn image(pixmap: Pixmap) -> Image {
    plain_image(
        [pixmap.width(), pixmap.height()],
        pixmap.take_demultiplied(),
    )
}

fn plain_image([width, height]: [u32; 2], pixels: Vec<u8>) -> Image {
    let size = Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    let (format, usage) = (
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image::new(size, TextureDimension::D2, pixels, format, usage)
}

/// A painted part of the board, as a texture.
pub struct BoardTexture {
    image: Handle<Image>,
    low: Vector,
    high: Vector,
}

/// The same before it is handed to Bevy. Making one touches every pixel, so a job does it.
#[derive(Serialize, Deserialize)]
pub struct BoardImage {
    size: [u32; 2],
    #[serde(with = "serde_bytes")]
    pixels: Vec<u8>,
    corners: [Vector; 2],
}

impl From<Picture> for BoardImage {
    fn from(Picture { pixmap, low, high }: Picture) -> Self {
        Self {
            size: [pixmap.width(), pixmap.height()],
            pixels: pixmap.take_demultiplied(),
            corners: [low, high],
        }
    }
}

impl BoardTexture {
    pub fn new(picture: impl Into<BoardImage>, images: &mut Assets<Image>) -> Self {
        let BoardImage {
            size,
            pixels,
            corners: [low, high],
        } = picture.into();
        let image = images.add(plain_image(size, pixels));
        Self { image, low, high }
    }

    pub fn sprite(&self, shift: Vector, layer: f32) -> (Sprite, Transform) {
        let size = Vec2::from((self.high - self.low).to_array());
        let sprite = Sprite {
            custom_size: Some(size),
            ..Sprite::from_image(self.image.clone())
        };
        (
            sprite,
            placed(self.low.midpoint(self.high) + shift, 0.0, layer),
        )
    }
}

/// A picture for a panel, which lasts as long as its handle.
pub fn load(context: &egui::Context, pixmap: &Pixmap) -> egui::TextureHandle {
    let size = [pixmap.width() as usize, pixmap.height() as usize];
    let picture = egui::ColorImage::from_rgba_premultiplied(size, pixmap.data());
    context.load_texture("picture", picture, egui::TextureOptions::LINEAR)
}

/// A picture for a panel. It is painted once for each `key` and kept.
pub fn texture(
    context: &egui::Context,
    key: impl std::hash::Hash + std::fmt::Debug,
    paint: impl FnOnce() -> Pixmap,
) -> egui::TextureHandle {
    let id = egui::Id::new(key);
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let handle = load(context, &paint());
        context.data_mut(|data| data.insert_temp(id, handle.clone()));
        handle
    })
}

/// A drawing for a panel, this many points square.
pub fn portrait(context: &egui::Context, name: &str, points: f32) -> egui::Image<'static> {
    let pixels = (points * context.pixels_per_point()).ceil() as u32;
    let handle = texture(context, (name, pixels), || rasterise(name, pixels));
    egui::Image::new((handle.id(), egui::Vec2::splat(points)))
}

/// A drawing for the overlay, whose size changes with the zoom, at about this many points square.
pub fn texture_of(context: &egui::Context, name: &str, points: f32) -> egui::TextureHandle {
    let pixels = ((points * context.pixels_per_point()) as u32)
        .max(SMALLEST)
        .next_power_of_two();
    texture(context, (name, pixels), || rasterise(name, pixels))
}
