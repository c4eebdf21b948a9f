//! The probe's shading. A change is drafted within its own frame, over the ground that it can
//! affect, and the whole is shaded exactly in the background once it rests.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};

use crate::app::board::Overlay;
use crate::app::editor::design::LevelDesign;
use crate::app::theme::Tone;
use crate::clock;
use crate::horde::army::Profile;
use crate::horde::sight::Eye;
use crate::horde::survey::{BlindSpot, Exposure, Shading};
use crate::horde::terrain::{Piece, Spot, Terrain};
use crate::jobs::Job;
use crate::table::{Vector, shapes};

/// A draft takes this long, or up to the second figure if some ground has no shade yet.
const DRAFT: Duration = Duration::from_millis(5);
const LONGEST_DRAFT: Duration = Duration::from_millis(14);
/// A drag pauses for less than this between two steps of the grid.
const REST: Duration = Duration::from_millis(120);
/// How many squares are shaded to fill the gaps in a draft, before the exact shading starts.
const SQUARES_IN_A_DRAFT: usize = 1200;
/// Cells from one stripe to the next.
const STRIPES: usize = 5;
/// With more changed pieces than this, finding what they affect saves nothing.
const MOST_CHANGES: usize = 16;

pub struct Question {
    pub terrain: Terrain,
    pub eyes: Vec<Eye>,
    pub target: Profile,
    /// What those were made from: the pieces, sound or not, and each watcher's place and height.
    pieces: Vec<Piece>,
    watchers: Vec<(Spot, f32)>,
}

pub struct Reading {
    /// Open, covered and hidden.
    pub shares: [f32; 3],
    pub is_exact: bool,
    /// Looked for once it is exact.
    pub blind_spot: Option<BlindSpot>,
}

struct Shaded {
    question: Arc<Question>,
    shading: Shading,
    reading: Reading,
    texture: TextureHandle,
    /// The draft ran out of time before all the ground had a shade.
    has_gaps: bool,
    drafted: Duration,
    /// The work stops when the token beside it is dropped.
    refining: Option<(Job<(Shading, Option<BlindSpot>)>, Arc<()>)>,
}

#[derive(Default)]
pub struct Shader(Option<Shaded>);

/// Hidden ground is striped, so that it is told apart without its colour.
pub fn shade(exposure: Exposure, is_stripe: bool) -> Color32 {
    match exposure {
        Exposure::Open => Tone::Good.colour().gamma_multiply(0.14),
        Exposure::Covered(_) => Tone::Caution.colour().gamma_multiply(0.36),
        Exposure::Hidden if is_stripe => Color32::from_rgba_unmultiplied(255, 130, 235, 190),
        Exposure::Hidden => Color32::from_rgba_unmultiplied(196, 30, 170, 125),
        Exposure::NoRoom => Color32::from_rgba_unmultiplied(70, 74, 88, 110),
    }
}

fn picture(shading: &Shading) -> ColorImage {
    let size = [shading.grid.columns, shading.grid.rows];
    let kinds = [
        Exposure::NoRoom,
        Exposure::Hidden,
        Exposure::Covered(0),
        Exposure::Open,
    ];
    let [no_room, hidden, covered, open] = kinds.map(|kind| shade(kind, false));
    let (stripe, mut pixels) = (
        shade(Exposure::Hidden, true),
        Vec::with_capacity(shading.cells.len()),
    );
    for (row, cells) in shading.cells.chunks(size[0]).enumerate() {
        pixels.extend(cells.iter().enumerate().map(|(column, cell)| match cell {
            Exposure::NoRoom => no_room,
            Exposure::Hidden if (column + row).is_multiple_of(STRIPES) => stripe,
            Exposure::Hidden => hidden,
            Exposure::Covered(_) => covered,
            Exposure::Open => open,
        }));
    }
    ColorImage::new(size, pixels)
}

impl Question {
    /// The boxes around the pieces that differ, if nothing else does.
    fn changes_since(&self, old: &Self) -> Option<Vec<(Vector, Vector)>> {
        let (was, is) = (old.terrain.pieces(), self.terrain.pieces());
        let pairs = (0..was.len().max(is.len())).map(|index| [was.get(index), is.get(index)]);
        let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
        let boxes = Vec::from_iter(changed.map(|piece| shapes::bounds(piece.outline())));
        (boxes.len() <= MOST_CHANGES && (&self.eyes, &self.target) == (&old.eyes, &old.target))
            .then_some(boxes)
    }
}

impl Shader {
    pub fn question(&self) -> Option<&Question> {
        self.0.as_ref().map(|shaded| &*shaded.question)
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.0.as_ref().map(|shaded| &shaded.reading)
    }

    pub fn follow(
        &mut self,
        context: &egui::Context,
        design: &LevelDesign,
        watchers: Vec<(Spot, f32)>,
        target: &Profile,
    ) {
        self.0
            .take_if(|old| old.question.terrain.size() != design.board());
        if let Some(shaded) = &mut self.0 {
            let asked = &shaded.question;
            if (&asked.pieces, &asked.watchers, &asked.target)
                == (&design.pieces, &watchers, target)
            {
                return shaded.refine(context);
            }
        }
        let terrain = Terrain::new(design.board(), design.sound_pieces());
        let eye = |&(spot, height): &(Spot, f32)| Eye::of(&terrain, terrain.landing(spot), height);
        let question = Arc::new(Question {
            eyes: watchers.iter().map(eye).collect(),
            target: target.clone(),
            pieces: design.pieces.clone(),
            terrain,
            watchers,
        });
        let changed = self.question().and_then(|old| question.changes_since(old));
        let (mut shading, texture) = match self.0.take() {
            Some(old) => (old.shading, Some(old.texture)),
            None => (Shading::blank(design.board()), None),
        };
        let (start, mut has_gaps) = (clock::uptime(), false);
        let has_time = |is_covered: bool| {
            let has_time = clock::uptime() - start < if is_covered { DRAFT } else { LONGEST_DRAFT };
            has_gaps = !has_time && !is_covered;
            has_time
        };
        shading.shade(
            &question.terrain,
            &question.eyes,
            target,
            changed.as_deref(),
            has_time,
        );
        let texture = match texture {
            Some(mut texture) => {
                texture.set(picture(&shading), TextureOptions::LINEAR);
                texture
            }
            None => context.load_texture("probe", picture(&shading), TextureOptions::LINEAR),
        };
        self.0 = Some(Shaded {
            reading: Reading {
                shares: shading.shares(),
                is_exact: false,
                blind_spot: None,
            },
            has_gaps,
            drafted: start,
            refining: None,
            question,
            shading,
            texture,
        });
        context.request_repaint();
    }

    pub fn draw(&self, overlay: &Overlay) {
        let Some(shaded) = &self.0 else { return };
        let half = shaded.question.terrain.size() / 2.0;
        let board = Rect::from_two_pos(overlay.at(-half), overlay.at(half));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        overlay
            .painter
            .image(shaded.texture.id(), board, whole, Color32::WHITE);
    }
}

impl Shaded {
    fn refine(&mut self, context: &egui::Context) {
        if self.reading.is_exact {
            return;
        }
        let is_exact = !self.has_gaps;
        if is_exact && clock::uptime() - self.drafted < REST {
            return context.request_repaint();
        }
        let (job, _) = self.refining.get_or_insert_with(|| {
            let (question, token) = (self.question.clone(), Arc::new(()));
            let wanted = Arc::downgrade(&token);
            let job = Job::long(move || {
                let Question {
                    terrain,
                    eyes,
                    target,
                    ..
                } = &*question;
                let (mut shading, mut squares) = (Shading::blank(terrain.size()), 0);
                let is_done = shading.shade(terrain, eyes, target, None, |_| {
                    squares += 1;
                    wanted.strong_count() > 0 && (is_exact || squares <= SQUARES_IN_A_DRAFT)
                });
                let blind_spot = is_done.then(|| shading.blind_spot(terrain.size(), eyes));
                (shading, blind_spot.flatten())
            });
            (job, token)
        });
        if let Some((shading, blind_spot)) = job.poll() {
            self.texture.set(picture(&shading), TextureOptions::LINEAR);
            self.reading = Reading {
                shares: shading.shares(),
                is_exact,
                blind_spot,
            };
            (self.shading, self.has_gaps, self.refining) = (shading, false, None);
        }
        context.request_repaint();
    }
}
