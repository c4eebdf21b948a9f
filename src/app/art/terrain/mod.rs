//! Terrain, painted from the shapes that the rules use.

mod flat;
mod hills;
mod masonry;
mod order;
mod rock;
mod rough;
mod ruin;
mod signs;
mod walls;
mod works;

pub use order::{Place, indoors};

use super::canvas::{Canvas, Picture};
use super::figures::{anticlockwise, bounds, middle, shifted};
use super::grain::weather;
use super::light;
use crate::horde::terrain::{Feature, Kind, Piece, Structure};
use crate::table::shapes::{edges, heading_of, signed_area, turned};
use crate::table::{Dice, Vector};
use order::Tier;

/// Room around a footprint for branches and spilt stones, in inches.
const OVERHANG: f32 = 1.0;
/// A taller piece casts the shadow of one this tall.
const LONGEST_SHADOW: f32 = 10.0;

/// A piece's pictures, from the bottom up, each with its place among those of other pieces.
pub fn layers(piece: &Piece, pixels_per_inch: f32) -> Vec<(Place, Picture)> {
    // Painted about its own centre, a piece looks the same wherever it stands.
    let centred = Piece {
        at: (0.0, 0.0),
        ..piece.clone()
    };
    if centred.outline().len() < 3 {
        return Vec::new();
    }
    let mut easel = Easel {
        piece: &centred,
        structure: &centred.structure(0, 0.0),
        scale: pixels_per_inch,
        layers: Vec::new(),
    };
    match piece.kind {
        Kind::Ruin if !piece.blocks_movement => ruin::paint(&mut easel),
        Kind::Walkway => works::walkway(&mut easel),
        Kind::Hill | Kind::Plateau => hills::paint(&mut easel),
        Kind::Water | Kind::Hazard => flat::pool(&mut easel),
        Kind::Road => flat::road(&mut easel),
        _ => blocks(&mut easel),
    }
    signs::warn(&mut easel);
    let layers = easel.layers.into_iter();
    layers
        .map(|(place, picture)| (place, picture.moved(piece.centre())))
        .collect()
}

/// The same pictures, for a piece that is shown alone.
pub fn piece(piece: &Piece, pixels_per_inch: f32) -> Vec<Picture> {
    let layers = layers(piece, pixels_per_inch).into_iter();
    layers.map(|(_, picture)| picture).collect()
}

/// A piece that is being painted, and the shapes that the rules know it by.
struct Easel<'a> {
    piece: &'a Piece,
    structure: &'a Structure,
    scale: f32,
    layers: Vec<(Place, Picture)>,
}

impl Easel<'_> {
    /// A clear canvas round some points, with room for the shadow of something this tall.
    fn canvas(&self, points: &[Vector], height: f32) -> Canvas {
        let ((low, high), height) = (bounds(points), height.min(LONGEST_SHADOW));
        let (fall, margin) = (light::fall(height), OVERHANG + height * 0.12);
        let (low, high) = (low.min(low + fall), high.max(high + fall));
        Canvas::new(low - margin, high + margin, self.scale)
    }

    /// Every corner of the piece: its walls and floors may reach beyond its footprint.
    fn corners(&self) -> Vec<Vector> {
        let Structure {
            panels,
            decks,
            ladders,
            ..
        } = self.structure;
        let mut corners = self.piece.outline();
        corners.extend(panels.iter().flat_map(|panel| [panel.from, panel.to]));
        corners.extend(decks.iter().flat_map(|deck| &deck.outline).chain(ladders));
        corners
    }

    fn footprints(&self) -> Vec<Footprint> {
        let (parts, height) = (self.piece.parts(), self.piece.height.min(LONGEST_SHADOW));
        let footprint = |(part, outline): (u64, Vec<Vector>)| Footprint::new(outline, height, part);
        (0..).zip(parts).map(footprint).collect()
    }

    /// Weathers a picture, and adds it to the piece's.
    fn add(&mut self, floor: u8, tier: Tier, mut canvas: Canvas) {
        weather(&mut canvas, 1.0, 0.1);
        let place = Place::new(floor, tier, self.piece.height);
        self.layers.push((place, canvas.picture));
    }
}

/// A piece that is one picture: its blocks, and any sills and lintels between them.
fn blocks(easel: &mut Easel) {
    let (piece, features) = (easel.piece, &easel.structure.features);
    let mut canvas = easel.canvas(&piece.outline(), piece.height);
    let is_pierced = !piece.openings.is_empty();
    let is_whole = |block: &&Feature| block.bottom == 0.0 && block.height == piece.height;
    let top = |block: &Feature| block.height.min(LONGEST_SHADOW);
    if is_pierced {
        let prism = |block: &Feature| (block.outline.clone(), block.bottom, top(block));
        light::cast_aloft(&mut canvas, &Vec::from_iter(features.iter().map(prism)));
    }
    for (part, block) in (0..).zip(features.iter().filter(is_whole)) {
        let height = if is_pierced { 0.0 } else { top(block) };
        let footprint = &mut Footprint::new(block.outline.clone(), height, part);
        match piece.kind {
            Kind::Ruin => ruin::collapsed(&mut canvas, footprint),
            Kind::Barricade => works::barricade(&mut canvas, footprint),
            Kind::Tower => masonry::tower(&mut canvas, footprint),
            Kind::Rock => rock::outcrop(&mut canvas, footprint),
            Kind::Wreck => rough::wreck(&mut canvas, footprint, piece.blocks_movement),
            Kind::Rubble => rough::rubble(&mut canvas, footprint),
            Kind::Woods => rough::woods(&mut canvas, footprint),
            Kind::Crater => rough::crater(&mut canvas, footprint),
            _ => masonry::wall(&mut canvas, footprint, !is_pierced),
        }
    }
    walls::sills_and_lintels(&mut canvas, features, piece.height);
    let tier = match piece.kind {
        _ if piece.blocks_movement => Tier::Solid,
        Kind::Barricade => Tier::Walls,
        _ => Tier::Area,
    };
    easel.add(0, tier, canvas);
}

pub fn asteroid(outline: &[Vector], is_debris: bool, pixels_per_millimetre: f32) -> Picture {
    const MARGIN: f32 = 5.0;
    let centre = middle(outline);
    let mut footprint = Footprint::new(anticlockwise(shifted(outline, -centre)), 0.0, 0);
    let (low, high) = bounds(&footprint.outline);
    let mut canvas = Canvas::new(low - MARGIN, high + MARGIN, pixels_per_millimetre);
    match is_debris {
        true => rock::debris(&mut canvas, &mut footprint),
        false => rock::asteroid(&mut canvas, &mut footprint),
    }
    weather(&mut canvas, 22.0, 0.16);
    canvas.picture.moved(centre)
}

/// An anticlockwise footprint, with dice seeded by its shape.
struct Footprint {
    outline: Vec<Vector>,
    height: f32,
    dice: Dice,
    /// The box about the footprint that lies along its longest side: `size` is (across, along).
    centre: Vector,
    size: Vector,
    heading: f32,
}

impl Footprint {
    fn new(outline: Vec<Vector>, height: f32, part: u64) -> Self {
        let sides = edges(&outline).map(|edge| edge.b - edge.a);
        let longest = sides.fold(Vector::ZERO, |best, side| {
            if side.length() > best.length() + 0.01 {
                side
            } else {
                best
            }
        });
        Self::along(heading_of(longest), outline, height, part)
    }

    /// With its box along `heading`.
    fn along(heading: f32, outline: Vec<Vector>, height: f32, part: u64) -> Self {
        let upright: Vec<Vector> = outline
            .iter()
            .map(|&corner| turned(corner, -heading))
            .collect();
        let (low, high) = bounds(&upright);
        // Round areas are common, so the seed changes away from them.
        let seed = (signed_area(&outline).abs().sqrt() * 8.0 + 0.37) as u64;
        Self {
            dice: Dice::stream(seed, "terrain", outline.len() as u64 * 2 + part),
            centre: turned((low + high) / 2.0, heading),
            size: high - low,
            heading,
            height,
            outline,
        }
    }

    /// The point at an offset of (across, along) from the middle of the box.
    fn place(&self, across: f32, along: f32) -> Vector {
        self.centre + turned(Vector::new(across, along), self.heading)
    }

    fn breadth(&self) -> f32 {
        self.size.min_element()
    }

    /// The box as slabs of about `side`: the middle of each, and their size.
    fn slabs(&self, side: f32) -> (Vec<Vector>, Vector) {
        const MOST_IN_A_ROW: f32 = 48.0;
        let counts = (self.size / side + 0.37)
            .floor()
            .clamp(Vector::ONE, Vector::splat(MOST_IN_A_ROW));
        let (across, size) = (counts.x as usize, self.size / counts);
        let slab = |index: usize| {
            let cell = Vector::new((index % across) as f32, (index / across) as f32);
            let offset = (cell + 0.5) * size - self.size / 2.0;
            self.place(offset.x, offset.y)
        };
        ((0..across * counts.y as usize).map(slab).collect(), size)
    }

    fn cast_shadow(&self, canvas: &mut Canvas) {
        light::cast(canvas, &[(self.outline.clone(), self.height)]);
        light::gloom(canvas, &self.outline, 0.25);
    }
}
