//! The board, with heat where each side's losses fell.

use bevy_egui::egui::{Color32, Ui, Vec2};
use resvg::tiny_skia::{ColorU8, FilterQuality, PixmapPaint, Transform};

use super::picture::{self, Layer, Picture};
use crate::app::art::{self, Layout, Pixmap};
use crate::app::{charts, export, theme, widgets};
use crate::files::Level;
use crate::files::records::counted;
use crate::lab::{HeatMap, Results};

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

/// This run's board, and the other's.
pub struct Maps {
    pub shown: Shown,
    maps: [Map; 2],
}

#[derive(Default)]
struct Map {
    picture: Picture,
    heat: Layer,
    /// The level and the sides, and the counts of this map and of the one beside it.
    made_for: Option<(Level, Shown, Vec<[HeatMap; 2]>)>,
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            shown: [true; 2],
            maps: Default::default(),
        }
    }
}

impl Maps {
    pub fn show_bare(&mut self, ui: &mut Ui, level: &Level) {
        let map = &mut self.maps[0];
        (map.heat, map.made_for) = Default::default();
        map.picture
            .show(ui, level, Vec2::splat(ui.available_width()));
    }

    pub fn show(&mut self, ui: &mut Ui, results: &Results, other: Option<&Results>) {
        let [own_map, other_map] = &mut self.maps;
        match other {
            None => own_map.show(ui, results, None, self.shown),
            Some(other) => ui.columns_const(|[left, right]| {
                widgets::note(left, "The other run");
                other_map.show(left, other, Some(results), self.shown);
                widgets::note(right, "This run");
                own_map.show(right, results, Some(other), self.shown);
            }),
        }
        ui.horizontal(|ui| {
            for (side, colour) in charts::side_colours(&results.level).into_iter().enumerate() {
                ui.visuals_mut().override_text_color = Some(colour);
                let tip = "The brighter the ground, the more of them fell there in a game. Each side has its own scale, which two boards share.";
                widgets::toggle(ui, &mut self.shown[side], results.level.side_names()[side], tip);
            }
        });
    }
}

impl Map {
    fn show(&mut self, ui: &mut Ui, results: &Results, beside: Option<&Results>, shown: Shown) {
        let level = &results.level;
        let (overlay, _) = self
            .picture
            .show(ui, level, Vec2::splat(ui.available_width()));
        self.heat.paint(&overlay);
        let counts = || beside.into_iter().chain([results]).map(|run| &run.heat);
        let is_made = self.made_for.as_ref().is_some_and(|made| {
            picture::is_same(&made.0, level) && made.1 == shown && made.2.iter().eq(counts())
        });
        if !is_made {
            self.made_for = Some((level.clone(), shown, counts().cloned().collect()));
            self.heat
                .replace(ui, &heat(results, beside, shown), level.board());
        }
    }
}

pub fn to_png(results: &Results, shown: Shown) -> Result<Vec<u8>, String> {
    let art::Picture {
        mut pixmap,
        low,
        high,
    } = results.level.picture(EXPORT_PIXELS);
    let heat = heat(results, None, shown);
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

/// A translucent layer over the whole board, in the colour of the side that is hotter there.
fn heat(results: &Results, beside: Option<&Results>, shown: Shown) -> Pixmap {
    let [width, height] = results.heat[0].size().map(|cells| (cells * FINER) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a heat map has at least one cell");
    let [first_colour, second_colour] = charts::side_colours(&results.level);
    let [first, second] = [0, 1].map(|side| match shown[side] {
        true => warmth(results, beside, side),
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
/// losses all over the board do not hide it. Two runs that stand side by side share it.
fn warmth(results: &Results, beside: Option<&Results>, side: usize) -> Vec<f32> {
    let runs = || [results].into_iter().chain(beside);
    let busiest = runs()
        .filter_map(|run| run.heat[side].counts().iter().max())
        .min();
    // Where no cell has seen much, a wider blur shows the pattern and not the chance.
    let blur =
        (WIDEST_BLUR / (*busiest.unwrap_or(&1).max(&1) as f32).powf(0.25)).max(NARROWEST_BLUR);
    let mut maps = Vec::from_iter(runs().map(|run| {
        let ([columns, rows], counts) = (run.heat[side].size(), run.heat[side].counts());
        let counts = Vec::from_iter(counts.iter().map(|count| run.per_game(*count) as f32));
        spread(&spread(&counts, columns, blur), rows, blur)
    }));
    let all = || maps.iter().flatten().copied();
    let hottest = all().fold(f32::MIN_POSITIVE, f32::max);
    let mean = all().sum::<f32>() / all().count() as f32 / hottest;
    let sums = maps.swap_remove(0);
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
