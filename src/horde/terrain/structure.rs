//! A piece as it stands on the board: the one set of shapes that is drawn, seen past and walked on.

use super::shape::rectangle;
use super::{Deck, FLOOR_HEIGHT, Feature, Kind, Panel, Piece, Shape};
use crate::table::{Vector, shapes};

/// The most that one step of a hill rises, unless that would make more than `MOST_STEPS`.
const STEP_HEIGHT: f32 = 0.5;
const MOST_STEPS: f32 = 12.0;
/// The width of a hill's top, as a share of its foot's.
const HILLTOP: f32 = 0.4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Structure {
    /// A hill's run from the lowest up.
    pub features: Vec<Feature>,
    pub panels: Vec<Panel>,
    /// From the lowest up.
    pub decks: Vec<Deck>,
    pub ladders: Vec<Vector>,
}

impl Piece {
    /// Its shapes, where it is piece number `index` and stands on ground `foot` above the table.
    pub fn structure(&self, index: usize, foot: f32) -> Structure {
        let panels = self.walls.iter();
        Structure {
            features: self.features(index, foot),
            panels: panels
                .map(|wall| Panel::new(index, self, wall, foot))
                .collect(),
            decks: self.decks(index, foot),
            ladders: self.ladders.iter().map(|&at| self.place(at)).collect(),
        }
    }

    fn features(&self, index: usize, foot: f32) -> Vec<Feature> {
        let block = |outline: Vec<Vector>| Feature::new(index, self, outline, foot);
        match (self.kind, &self.shape) {
            (Kind::Hill, _) => self
                .parts()
                .into_iter()
                .map(block)
                .flat_map(|hill| self.steps(hill))
                .collect(),
            (_, &Shape::Rectangle(width, depth)) if !self.openings.is_empty() => {
                self.pierced(width, foot, |start, end| {
                    block(self.placed(rectangle(start - width / 2.0, end - width / 2.0, depth)))
                })
            }
            _ => self.parts().into_iter().map(block).collect(),
        }
    }

    /// A hill's steps, each its outline drawn in toward the middle. Where that would leave the
    /// outline, as in a crescent, it is one step.
    fn steps(&self, hill: Feature) -> Vec<Feature> {
        let count = (self.height / STEP_HEIGHT).ceil().clamp(1.0, MOST_STEPS);
        let middle = hill.centre();
        let faces_in =
            |edge: parry2d::shape::Segment| (edge.b - edge.a).perp_dot(middle - edge.a) >= 0.0;
        if !shapes::edges(&hill.outline).all(faces_in) {
            return vec![hill];
        }
        let step = |step: u8| {
            let share = 1.0 - (1.0 - HILLTOP) * f32::from(step) / (count - 1.0).max(1.0);
            let outline = hill
                .outline
                .iter()
                .map(|&corner| middle.lerp(corner, share));
            let mut feature = Feature::new(hill.piece, self, outline.collect(), 0.0);
            feature.height = self.height * f32::from(step + 1) / count;
            feature
        };
        (0..count as u8).map(step).collect()
    }

    /// A solid wall as the stretches between its openings, and the sill and lintel of each.
    fn pierced(
        &self,
        width: f32,
        foot: f32,
        stretch: impl Fn(f32, f32) -> Feature,
    ) -> Vec<Feature> {
        let mut openings = self.openings.clone();
        openings.sort_by(|first, second| first.at.total_cmp(&second.at));
        let (mut features, mut reached) = (Vec::new(), 0.0);
        for opening in openings {
            let (start, end) = opening.span();
            let (start, end) = (start.max(reached), end.min(width));
            let (sill, lintel) = opening.kind.heights();
            if start > reached {
                features.push(stretch(reached, start));
            }
            if sill > 0.0 {
                let mut low = stretch(start, end);
                low.height = foot + sill.min(self.height);
                features.push(low);
            }
            if lintel < self.height {
                let mut high = stretch(start, end);
                (high.bottom, high.blocks_movement) = (foot + lintel, false);
                features.push(high);
            }
            reached = end;
        }
        features.extend((reached < width).then(|| stretch(reached, width)));
        features
    }

    fn decks(&self, index: usize, foot: f32) -> Vec<Deck> {
        let placed = |corners: &Vec<(f32, f32)>| -> Vec<Vector> {
            corners.iter().map(|&at| self.place(at)).collect()
        };
        let slab = |floor: u8| self.slabs.iter().find(|slab| slab.floor == floor);
        let outlines = |floor: u8| match slab(floor) {
            Some(slab) if !slab.outline.is_empty() => vec![placed(&slab.outline)],
            _ => self.parts(),
        };
        let mut decks = Vec::new();
        let mut add = |floor: u8, like: u8| {
            let holes =
                slab(floor).map_or_else(Vec::new, |slab| slab.holes.iter().map(placed).collect());
            let height = foot + f32::from(floor) * FLOOR_HEIGHT;
            let deck = |outline: Vec<Vector>| {
                Deck::new(index, self, floor, height, outline, holes.clone())
            };
            decks.extend(outlines(like).into_iter().map(deck));
        };
        self.levels()
            .filter(|&floor| floor > 0)
            .for_each(|floor| add(floor, floor));
        if self.roof {
            add(self.levels().end, self.levels().end - 1);
        }
        decks
    }
}
