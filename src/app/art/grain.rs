//! Seamless textures, fixed to the board so that every zoom shows the same ground.

use std::sync::LazyLock;

use super::canvas::Canvas;
use crate::table::Dice;

const SIDE: usize = 512;

/// Soft billows, for stains and nebulae.
pub static CLOUD: LazyLock<Texture> = LazyLock::new(|| Texture::billows(1, 4, 0.62));
/// Bumps lit from the north-west, for earth and stone.
pub static RELIEF: LazyLock<Texture> = LazyLock::new(|| Texture::billows(2, 8, 0.62).embossed());

/// A square of values about zero, mostly between -1 and 1, whose opposite edges meet.
pub struct Texture(Vec<f32>);

impl Texture {
    /// Random lattices from `coarsest` cells a side upward, each `fading` as strong as the last.
    fn billows(seed: u64, coarsest: usize, fading: f32) -> Self {
        let mut dice = Dice::new(seed);
        let mut values = vec![0.0; SIDE * SIDE];
        let (mut cells, mut strength) = (coarsest, 1.0);
        while cells < SIDE {
            let lattice: Vec<f32> = (0..cells * cells)
                .map(|_| dice.between(-1.0, 1.0))
                .collect();
            // Sliding each lattice keeps their lines from piling up into a grid.
            let slide = dice.between(0.0, cells as f32);
            let places = (0..SIDE).map(|index| slide + (index * cells) as f32 / SIDE as f32);
            let mut scan = Scan::new(&lattice, cells, places.clone(), 1.0, eased);
            for (y, row) in places.zip(values.chunks_mut(SIDE)) {
                for (value, added) in row.iter_mut().zip(scan.row(y)) {
                    *value += added * strength;
                }
            }
            // An uneven step, for the same reason.
            cells = cells * 7 / 4;
            strength *= fading;
        }
        Self::normalised(values)
    }

    fn embossed(self) -> Self {
        let north = |index: usize| (index + SIDE) % (SIDE * SIDE);
        let west = |index: usize| index / SIDE * SIDE + (index + SIDE - 1) % SIDE;
        let slopes = (0..SIDE * SIDE).map(|index| self.0[index] - self.0[west(north(index))]);
        Self::normalised(slopes.collect())
    }

    fn normalised(values: Vec<f32>) -> Self {
        let count = values.len() as f32;
        let mean = values.iter().sum::<f32>() / count;
        let variance = values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f32>()
            / count;
        let spread = 2.0 * variance.sqrt();
        Self(values.iter().map(|value| (value - mean) / spread).collect())
    }

    /// Reads the texture at `columns`, repeating every `period` units.
    pub fn scan(&self, columns: &[f32], period: f32) -> Scan<'_> {
        let density = SIDE as f32 / period;
        Scan::new(&self.0, SIDE, columns.iter().copied(), density, |share| {
            share
        })
    }
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Interpolates a square of values a row at a time, which shares most of the work.
pub struct Scan<'a> {
    values: &'a [f32],
    side: usize,
    density: f32,
    ease: fn(f32) -> f32,
    columns: Vec<(usize, f32)>,
    blend: Vec<f32>,
    row: Vec<f32>,
}

impl<'a> Scan<'a> {
    fn new(
        values: &'a [f32],
        side: usize,
        columns: impl Iterator<Item = f32>,
        density: f32,
        ease: fn(f32) -> f32,
    ) -> Self {
        let (blend, row) = (vec![0.0; side + 1], Vec::new());
        let mut scan = Self {
            values,
            side,
            density,
            ease,
            columns: Vec::new(),
            blend,
            row,
        };
        scan.columns = columns.map(|x| scan.locate(x)).collect();
        scan.row = vec![0.0; scan.columns.len()];
        scan
    }

    fn locate(&self, place: f32) -> (usize, f32) {
        let place = place * self.density;
        let cell = place.floor();
        (
            (cell as i64).rem_euclid(self.side as i64) as usize,
            (self.ease)(place - cell),
        )
    }

    pub fn row(&mut self, y: f32) -> &[f32] {
        let (cell, share) = self.locate(y);
        let below = &self.values[cell * self.side..][..self.side];
        let above = &self.values[(cell + 1) % self.side * self.side..][..self.side];
        for (blend, (below, above)) in self.blend.iter_mut().zip(below.iter().zip(above)) {
            *blend = below + (above - below) * share;
        }
        self.blend[self.side] = self.blend[0];
        let blend = self.blend.as_slice();
        for (value, &(cell, share)) in self.row.iter_mut().zip(&self.columns) {
            *value = blend[cell] + (blend[cell + 1] - blend[cell]) * share;
        }
        &self.row
    }
}

/// How much of a texture of this `period` can show at `scale` without sparkling.
pub fn resolved(period: f32, scale: f32) -> f32 {
    (period * scale / SIDE as f32).min(1.0)
}

/// Stains and roughens what has been painted; `size` is the breadth of a stain.
pub fn weather(canvas: &mut Canvas, size: f32, strength: f32) {
    let columns = canvas.columns();
    let period = size * 7.0;
    let roughness = strength * resolved(period, canvas.scale);
    let mut stains = CLOUD.scan(&columns, size * 11.0);
    let mut bumps = RELIEF.scan(&columns, period);
    for (y, pixels) in canvas.rows() {
        for ((pixel, stain), bump) in pixels.iter_mut().zip(stains.row(y)).zip(bumps.row(y)) {
            let light = 1.0 + stain * strength + bump * roughness;
            let [red, green, blue, opacity] = *pixel;
            let lit = |channel: u8| ((f32::from(channel) * light) as u8).min(opacity);
            *pixel = [lit(red), lit(green), lit(blue), opacity];
        }
    }
}
