//! The board, with heat where each side's losses fell.

use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, vec2};
use resvg::tiny_skia::{ColorU8, FilterQuality, PixmapPaint, Transform};

use crate::app::art::{self, Layout, Picture, Pixmap};
use crate::app::{charts, export, theme, widgets};
use crate::files::Level;
use crate::files::records::counted;
use crate::lab::{HeatMap, Results};
use crate::table::Vector;

const SCREEN_PIXELS: u32 = 900;
const EXPORT_PIXELS: u32 = 1600;
/// Heat is drawn finer than it is counted, so that no cell shows as a square.
const FINER: usize = 3;
/// The reach of one loss, in cells.
const NARROWEST_BLUR: f32 = 0.8;
const WIDEST_BLUR: f32 = 2.6;
const DENSEST: f32 = 0.8;
const USUAL_WARMTH: f32 = 0.12;

/// For each side, whether its losses are shown.
pub type Shown = [bool; 2];

pub struct Map {
    pub shown: Shown,
    board: Option<(TextureHandle, Vector)>,
    heat: Option<TextureHandle>,
    /// A new texture cannot be drawn until the next frame, so the old one stays up till then.
    coming: Option<TextureHandle>,
    /// The games and the sides in the latest of the two.
    made_for: Option<(u64, Shown)>,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            shown: [true; 2],
            board: None,
            heat: None,
            coming: None,
            made_for: None,
        }
    }
}

impl Map {
    pub fn forget_heat(&mut self) {
        (self.heat, self.coming, self.made_for) = (None, None, None);
    }

    /// A square as wide as the space.
    pub fn show(&mut self, ui: &mut Ui, level: &Level, results: Option<&Results>) {
        let (board, extent) = self.board.get_or_insert_with(|| {
            let picture = level.picture(SCREEN_PIXELS);
            (texture(ui, &picture.pixmap), picture.high - picture.low)
        });
        let side = ui.available_width();
        let scale = side / extent.max_element();
        let (space, _) = ui.allocate_exact_size(vec2(side, extent.y * scale), egui::Sense::hover());
        let paint = |texture: &TextureHandle, size: Vector| {
            let size = vec2(size.x, size.y) * scale;
            egui::Image::new((texture.id(), size))
                .paint_at(ui, Rect::from_center_size(space.center(), size));
        };
        paint(board, *extent);
        let Some(results) = results else { return };
        let key = (results.games(), self.shown);
        self.heat = self.coming.take().or(self.heat.take());
        if self.made_for.replace(key) != Some(key) {
            self.coming = Some(texture(ui, &heat(results, self.shown)));
        }
        if let Some(heat) = &self.heat {
            paint(heat, level.board());
        }
        self.legend(ui, level);
    }

    fn legend(&mut self, ui: &mut Ui, level: &Level) {
        ui.horizontal(|ui| {
            for (side, colour) in charts::side_colours(level).into_iter().enumerate() {
                ui.visuals_mut().override_text_color = Some(colour);
                let tip = "The brighter the ground, the more of them fell there. Each side has its own scale.";
                widgets::toggle(ui, &mut self.shown[side], level.side_names()[side], tip);
            }
        });
    }
}

pub fn to_png(results: &Results, shown: Shown) -> Result<Vec<u8>, String> {
    let Picture {
        mut pixmap,
        low,
        high,
    } = results.level.picture(EXPORT_PIXELS);
    let heat = heat(results, shown);
    let scale = pixmap.width() as f32 / (high.x - low.x);
    let size = results.level.board() * scale;
    let (left, top) = (-low.x * scale - size.x / 2.0, high.y * scale - size.y / 2.0);
    let stretch = Transform::from_row(
        size.x / heat.width() as f32,
        0.0,
        0.0,
        size.y / heat.height() as f32,
        left,
        top,
    );
    let smooth = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    pixmap.draw_pixmap(0, 0, heat.as_ref(), &smooth, stretch, None);
    let title = format!(
        "{}: where they fell in {}",
        results.level.name(),
        counted(results.games(), "game")
    );
    let sides = results.level.side_names().map(str::to_owned).into_iter();
    let key = sides.zip(charts::side_colours(&results.level)).zip(shown);
    let runs = key
        .filter_map(|(run, is_shown)| is_shown.then_some(run))
        .chain([(title, theme::TEXT)]);
    let runs = Vec::from_iter(runs.map(|(words, ink)| (words, [ink.r(), ink.g(), ink.b()])));
    export::encode(&art::captioned(&pixmap, &runs), image::ImageFormat::Png)
}

fn texture(ui: &Ui, pixmap: &Pixmap) -> TextureHandle {
    let size = [pixmap.width() as usize, pixmap.height() as usize];
    let image = ColorImage::from_rgba_premultiplied(size, pixmap.data());
    ui.ctx().request_repaint();
    ui.ctx()
        .load_texture("lab map", image, TextureOptions::LINEAR)
}

/// A translucent layer over the whole board, in the colour of the side that is hotter there.
fn heat(results: &Results, shown: Shown) -> Pixmap {
    let [width, height] = results.heat[0].size().map(|cells| (cells * FINER) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a heat map has at least one cell");
    let [first_colour, second_colour] = charts::side_colours(&results.level);
    let [first, second] = [0, 1].map(|side| match shown[side] {
        true => warmth(&results.heat[side]),
        false => vec![0.0; pixmap.pixels().len()],
    });
    for ((pixel, first), second) in pixmap.pixels_mut().iter_mut().zip(first).zip(second) {
        let [first_pull, second_pull] =
            [first, second].map(|warmth| warmth.powi(4) + f32::MIN_POSITIVE);
        let hue =
            first_colour.lerp_to_gamma(second_colour, second_pull / (first_pull + second_pull));
        let warmth = first.max(second);
        let [red, green, blue, _] = hue
            .lerp_to_gamma(Color32::WHITE, warmth.powi(6) * 0.4)
            .to_array();
        *pixel =
            ColorU8::from_rgba(red, green, blue, (warmth * DENSEST * 255.0) as u8).premultiply();
    }
    pixmap
}

/// From 0 to 1 for each pixel. The scale bends, so that thin losses show beside one hot spot, and
/// losses all over the board do not hide it.
fn warmth(map: &HeatMap) -> Vec<f32> {
    let [columns, rows] = map.size();
    let busiest = map.counts().iter().copied().max().unwrap_or(0).max(1);
    // Where no cell has seen much, a wider blur shows the pattern and not the chance.
    let blur = (WIDEST_BLUR / (busiest as f32).powf(0.25)).max(NARROWEST_BLUR);
    let counts = Vec::from_iter(map.counts().iter().map(|count| *count as f32));
    let sums = spread(&spread(&counts, columns, blur), rows, blur);
    let hottest = sums.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let mean = sums.iter().sum::<f32>() / sums.len() as f32 / hottest;
    let contrast = USUAL_WARMTH.log(mean.clamp(0.01, 0.5)).max(0.5);
    sums.into_iter()
        .map(|sum| (sum / hottest).powf(contrast))
        .collect()
}

/// Blurs and stretches each row, and turns rows into columns, so that twice does both ways.
fn spread(grid: &[f32], columns: usize, blur: f32) -> Vec<f32> {
    let column = |pixel: usize| {
        let at = (pixel as f32 + 0.5) / FINER as f32 - 0.5;
        let weigh = |cell: usize| (-((cell as f32 - at) / blur).powi(2) / 2.0).exp();
        let weights: Vec<f32> = (0..columns).map(weigh).collect();
        grid.chunks(columns).map(move |row| {
            row.iter()
                .zip(&weights)
                .map(|(count, weight)| count * weight)
                .sum::<f32>()
        })
    };
    (0..columns * FINER).flat_map(column).collect()
}
