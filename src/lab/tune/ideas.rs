//! Layouts worth trying next.
//!
//! One piece moved a few inches changes a game by less than its luck, so most ideas do the same to
//! all the pieces of a sort, which also keeps a table's symmetry. Some changes count only together,
//! as when a wall is long, low and near, and those are tried together.

use super::freedom::is_barrier;
use super::layout::{Form, Layout, Pose, Table, can_stretch};
use crate::horde::terrain::{Kind, MOST_FLOORS, Piece};
use crate::table::{Dice, Vector, shapes};

/// The most clumps of one sort that an idea changes.
const MOST_AT_ONCE: usize = 6;
/// Inches. A Marine sees over it.
const LOW: f32 = 1.0;
/// The most that a piece's longer and shorter sides are multiplied by, and the least.
const MOST_STRETCH: Vector = Vector::new(5.0, 3.0);
const LEAST_STRETCH: Vector = Vector::splat(0.5);

/// What the search wants of its next layouts.
#[derive(Clone, Copy)]
pub struct Wish {
    /// How many more rounds the defenders should last.
    pub rounds: f64,
    pub may_resize: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Barrier,
    /// Woods, rubble, water and the like.
    Ground,
    /// What the defenders can stand on.
    Height,
}

impl Sort {
    fn of(piece: &Piece) -> Self {
        match piece.kind {
            _ if is_barrier(piece) => Self::Barrier,
            Kind::Ruin | Kind::Walkway | Kind::Hill | Kind::Plateau => Self::Height,
            _ => Self::Ground,
        }
    }
}

pub fn next(table: &Table, from: &Layout, wish: Wish, dice: &mut Dice) -> Layout {
    let mut draft = Draft {
        table,
        layout: from.clone(),
        pieces: table.pieces(from),
        dice,
    };
    let is_far = wish.rounds.abs() > 0.25;
    match draft.dice.pick(10) {
        0..=3 if is_far && wish.rounds > 0.0 => draft.fortify(wish.may_resize),
        0..=3 if is_far => draft.expose(wish.may_resize),
        0..=2 if *from != table.original => draft.relent(),
        _ => {
            for _ in 0..=draft.dice.pick(2) {
                let clumps = draft.some();
                match wish.may_resize && draft.dice.pick(2) == 0 {
                    true => draft.resize(&clumps),
                    false => draft.shift(&clumps),
                }
            }
        }
    }
    draft.layout
}

struct Draft<'a> {
    table: &'a Table<'a>,
    layout: Layout,
    pieces: Vec<Piece>,
    dice: &'a mut Dice,
}

impl Draft<'_> {
    fn centre(&self) -> Vector {
        self.table.file.deployment.centre()
    }

    /// From the deployment zone's centre to well into a corner.
    fn furthest(&self) -> f32 {
        Vector::from(self.table.file.board).length() / 2.0
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.pick(choices.len())]
    }

    /// On a crowded table, a few of them.
    fn all(&mut self, sort: Sort) -> Vec<usize> {
        let clumps = 0..self.layout.len();
        let mut clumps =
            Vec::from_iter(clumps.filter(|&it| Sort::of(self.table.leader(it)) == sort));
        self.dice.shuffle(&mut clumps);
        clumps.truncate(MOST_AT_ONCE);
        clumps
    }

    /// One clump, or all of its sort.
    fn some(&mut self) -> Vec<usize> {
        let one = self.dice.pick(self.layout.len());
        match self.dice.pick(3) {
            0 => vec![one],
            _ => self.all(Sort::of(self.table.leader(one))),
        }
    }

    /// Long, low barriers near the defenders, which the swarm must go round under fire, and a belt
    /// of slow ground where it comes on.
    fn fortify(&mut self, may_resize: bool) {
        let zone = self.table.file.deployment.half().max_element();
        if self.dice.pick(3) > 0 {
            let stretch = Vector::new(self.dice.between(2.5, 5.0), self.one_of(&[1.0, 1.5, 2.0]));
            for clump in self.all(Sort::Ground) {
                let form = Form {
                    stretch,
                    ..self.layout[clump].form
                };
                self.stand(clump, self.furthest(), may_resize.then_some(form));
            }
        }
        if self.dice.pick(4) > 0 {
            let (reach, length) = (
                zone * self.dice.between(0.4, 1.2),
                self.dice.between(2.0, 3.6),
            );
            for clump in self.all(Sort::Barrier) {
                let (old, stretch) = (self.layout[clump].form, Vector::new(length, 1.0));
                let form = Form {
                    stretch,
                    height: old.height.min(LOW),
                    has_gap: false,
                    ..old
                };
                self.stand(clump, reach, may_resize.then_some(form));
            }
        }
        if self.dice.pick(3) == 0 {
            for clump in self.all(Sort::Height) {
                let form = Form {
                    has_parapets: true,
                    ..self.table.original[clump].form
                };
                let form = may_resize
                    .then_some(form)
                    .filter(|_| !self.table.leader(clump).walls.is_empty());
                self.slide(
                    clump,
                    Pose {
                        form: form.unwrap_or(self.layout[clump].form),
                        ..self.layout[clump]
                    },
                    0.0,
                );
            }
        }
    }

    /// Less height for the defenders, and more to hide what comes at them.
    fn expose(&mut self, may_resize: bool) {
        let zone = self.table.file.deployment.half().max_element();
        if self.dice.pick(4) > 0 {
            let (is_razed, reach) = (
                may_resize && self.dice.pick(2) == 0,
                zone * self.dice.between(0.6, 2.0),
            );
            for clump in self.all(Sort::Height) {
                let mut pose = self.layout[clump];
                let now = pose.at.distance(self.centre());
                if is_razed && pose.form.floors > 1 {
                    pose.form.floors = self.dice.roll(pose.form.floors - 1);
                }
                self.slide(clump, pose, if is_razed { now } else { reach.max(now) });
            }
        }
        for sort in [Sort::Barrier, Sort::Ground] {
            let (is_changed, reach) = (self.dice.pick(2) == 0, zone * self.dice.between(0.0, 0.8));
            let stretch = Vector::new(self.one_of(&[1.0, 1.5, 2.0]), self.one_of(&[1.0, 2.0]));
            for clump in self.all(sort).into_iter().filter(|_| is_changed) {
                let old = self.table.original[clump].form;
                let form = Form { stretch, ..old };
                self.stand(clump, reach, may_resize.then_some(form));
            }
        }
    }

    /// Takes a change back, wholly or in part.
    fn relent(&mut self) {
        let kept = self.one_of(&[0.0, 0.0, 0.5, 0.75, 0.9]);
        for clump in self.some() {
            let (old, now) = (self.table.original[clump], self.layout[clump]);
            let stretch = old.form.stretch.lerp(now.form.stretch, kept);
            let between = Pose {
                at: old.at.lerp(now.at, kept),
                turn: now.turn,
                form: Form {
                    stretch,
                    ..now.form
                },
            };
            if kept == 0.0 {
                self.put(clump, old);
            } else if now != old {
                self.slide(clump, between, between.at.distance(self.centre()));
            }
        }
    }

    fn shift(&mut self, clumps: &[usize]) {
        let (kind, centre) = (self.dice.pick(5), self.centre());
        let reach = self.dice.between(0.0, 0.8) * self.furthest();
        let angle = self.one_of(&[15.0, 30.0, 45.0, 90.0, 90.0, 180.0]) * self.one_of(&[-1.0, 1.0]);
        let step = self.dice.between(-6.0, 6.0);
        for &clump in clumps {
            let mut pose = self.layout[clump];
            let offset = pose.at - centre;
            let reach = match kind {
                0 => reach,
                1 => offset.length() + step,
                2 => {
                    (pose.at, pose.turn) =
                        (centre + shapes::turned(offset, angle), pose.turn + angle);
                    offset.length()
                }
                3 => {
                    pose.turn += angle;
                    offset.length()
                }
                _ => {
                    pose.at += shapes::turned(Vector::X * step, shapes::heading_of(offset));
                    pose.at.distance(centre)
                }
            };
            self.slide(clump, pose, reach.max(0.0));
        }
    }

    fn resize(&mut self, clumps: &[usize]) {
        let (kind, factor) = (self.dice.pick(4), self.one_of(&[0.6, 0.8, 1.2, 1.5, 2.0]));
        let height = self.one_of(&[LOW, 2.0, 3.0, 6.0]);
        for &clump in clumps {
            let (mut pose, piece) = (self.layout[clump], self.table.leader(clump));
            let form = &mut pose.form;
            match kind {
                0 | 1 if piece.kind == Kind::Ruin && !piece.blocks_movement => {
                    let most = if piece.is_built() {
                        piece.floors
                    } else {
                        MOST_FLOORS
                    };
                    form.floors = self.dice.roll(most);
                }
                _ if !piece.walls.is_empty() => form.has_parapets ^= true,
                0 if piece.blocks_movement || piece.kind.is_raised() => {
                    form.height = height.min(*piece.heights().end())
                }
                1 if piece.gap > 0.0 => form.has_gap ^= true,
                2 if !is_barrier(piece) => form.stretch.y *= factor,
                _ => form.stretch.x *= factor,
            }
            self.slide(clump, pose, pose.at.distance(self.centre()));
        }
    }

    /// Broadside to the defenders, about this far from them.
    fn stand(&mut self, clump: usize, reach: f32, form: Option<Form>) {
        let (mut pose, piece) = (self.layout[clump], self.table.leader(clump));
        let size = piece.shape.size();
        let lengthwise = piece.turn + if size.x >= size.y { 0.0 } else { 90.0 };
        let facing = shapes::heading_of(pose.at - self.centre()) - lengthwise;
        pose.turn = (facing + 90.0).rem_euclid(180.0) - 90.0;
        pose.form = form.unwrap_or(pose.form);
        self.slide(clump, pose, reach);
    }

    /// Puts a clump on its bearing from the defenders, as near to `reach` from them as it fits,
    /// and shorter if it must be. Where it fits nowhere, it stays as it is.
    fn slide(&mut self, clump: usize, mut pose: Pose, reach: f32) {
        let (original, centre) = (self.table.original[clump], self.centre());
        pose.form.stretch = pose.form.stretch.clamp(LEAST_STRETCH, MOST_STRETCH);
        if !self.table.is_alone(clump) {
            pose.form = original.form;
        } else if !can_stretch(self.table.leader(clump)) {
            pose.form.stretch = Vector::ONE;
        }
        let any_way = shapes::toward(45.0 * self.dice.pick(8) as f32);
        let way = (pose.at - centre).normalize_or(any_way);
        let mut reaches =
            Vec::from_iter((0..=2 * self.furthest() as u16).map(|step| f32::from(step) / 2.0));
        reaches.sort_by_key(|other| (other - reach).abs().to_bits());
        loop {
            for &other in &reaches {
                if self.put(
                    clump,
                    self.table.squared(Pose {
                        at: centre + way * other,
                        ..pose
                    }),
                ) {
                    return;
                }
            }
            if pose.form.stretch.x <= 1.0 {
                return;
            }
            pose.form.stretch.x = (pose.form.stretch.x * 0.85).max(1.0);
        }
    }

    /// Says whether it fits.
    fn put(&mut self, clump: usize, pose: Pose) -> bool {
        self.table.set(&mut self.pieces, clump, pose);
        let fits = self.table.fits(&self.pieces, clump);
        match fits {
            true => self.layout[clump] = pose,
            false => self.table.set(&mut self.pieces, clump, self.layout[clump]),
        }
        fits
    }
}
