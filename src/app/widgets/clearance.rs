//! What floats over the board finds its own place: clear of the action, of the selection, and of
//! whatever else floats.

use std::collections::HashMap;

use bevy_egui::egui::{Align2, Context, Id, Rect, Vec2, vec2};

/// Costs are in points of distance from where a thing would like to be.
const FORBIDDEN: f32 = 1e5;
const LABEL_ON_A_PIECE: f32 = 45.0;
const CARD_ON_A_PIECE: f32 = 650.0;
/// A card in the midst of the board is more in the way than one at its side.
const AWAY_FROM_THE_SIDES: f32 = 500.0;
/// What it takes to make a thing leave the place that it had, so that nothing hops about.
const LABEL_INERTIA: f32 = 20.0;
const CARD_INERTIA: f32 = 700.0;
/// How far from its place a label looks, and in how many directions.
const RINGS: [f32; 9] = [
    6.0,
    12.0,
    20.0,
    30.0,
    44.0,
    62.0,
    88.0,
    125.0,
    FARTHEST_RING,
];
const FARTHEST_RING: f32 = 180.0;
const DIRECTIONS: u8 = 12;
const TURN: f32 = std::f32::consts::TAU / DIRECTIONS as f32;
/// Places that a card tries along each side of the board.
const PLACES: u8 = 13;
const GAP: f32 = 2.0;
/// A card's size is remembered beside its shift, under this name.
const SIZE: &str = "size";

/// One frame's claims on the screen.
#[derive(Clone, Default)]
pub struct Clearance {
    pass: u64,
    /// The pieces of the beat that is on show. They are kept clear too.
    pub featured: Vec<Rect>,
    pub kept_clear: Vec<Rect>,
    /// Covered only if that saves a long way round.
    pub spared: Vec<Rect>,
    pub cards: Vec<Rect>,
    pub labels: Vec<Rect>,
    /// How far each thing is from where it would like to be, in this frame and in the last.
    shifts: HashMap<Id, Vec2>,
    last_shifts: HashMap<Id, Vec2>,
}

impl Clearance {
    pub fn with<R>(context: &Context, change: impl FnOnce(&mut Self) -> R) -> R {
        let pass = context.cumulative_pass_nr();
        context.data_mut(|data| {
            let clearance: &mut Self = data.get_temp_mut_or_default(Id::NULL);
            if clearance.pass != pass {
                *clearance = Self {
                    pass,
                    last_shifts: std::mem::take(&mut clearance.shifts),
                    ..Self::default()
                };
            }
            change(clearance)
        })
    }

    /// As the latest frame left it.
    pub fn latest(context: &Context) -> Self {
        let stored: Option<Self> = context.data(|data| data.get_temp(Id::NULL));
        let is_fresh = |stored: &Self| stored.pass + 1 >= context.cumulative_pass_nr();
        stored.filter(is_fresh).unwrap_or_default()
    }

    /// Books the free place nearest to `wanted`. `name` is what it is known by from frame to frame.
    pub fn place_label(&mut self, name: Id, wanted: Rect, room: Rect) -> Rect {
        let mut id = name;
        while self.shifts.contains_key(&id) {
            id = id.with("twin");
        }
        let round = |step: u8| Vec2::angled(f32::from(step) * TURN);
        let rings = RINGS.into_iter();
        let shifts = rings.flat_map(|far| (0..DIRECTIONS).map(move |step| round(step) * far));
        let last = self.last_shifts.get(&id).copied();
        let tries = [(Vec2::ZERO, 0.0)]
            .into_iter()
            .chain(last.map(|shift| (shift, (shift.length() - LABEL_INERTIA).max(1.0))))
            .chain(shifts.map(|shift| (shift, shift.length())));
        let tries = tries.map(|(shift, cost)| (inside(wanted.translate(shift), room), cost));
        let anywhere = grid(wanted.size(), room).map(|place| {
            (
                place,
                place.center().distance(wanted.center()).max(FARTHEST_RING),
            )
        });
        let place = self
            .cheapest(tries.chain(anywhere), LABEL_ON_A_PIECE)
            .unwrap_or(wanted);
        self.shifts.insert(id, place.min - wanted.min);
        self.labels.push(place);
        place
    }

    /// Books a place for a card, which grows from its `pivot` and would like to be at `wanted`.
    pub fn place_card(&mut self, id: Id, wanted: Rect, pivot: Align2, room: Rect) -> Rect {
        let grid = grid(wanted.size(), room).map(|card| {
            let is_aside = !room.shrink(GAP).contains_rect(card);
            let penalty = if is_aside { 0.0 } else { AWAY_FROM_THE_SIDES };
            let far = pivot
                .pos_in_rect(&card)
                .distance(pivot.pos_in_rect(&wanted));
            (card, CARD_INERTIA + penalty + far / 2.0)
        });
        // One that has shrunk has begun on something new, and may as well go home.
        let has_shrunk = (self.last_shifts.get(&id.with(SIZE)))
            .is_some_and(|size| wanted.height() < size.y - 1.0);
        let last = self.last_shifts.get(&id).filter(|_| !has_shrunk);
        let last = last.map(|&shift| (inside(wanted.translate(shift), room), 0.0));
        let tries = last.into_iter().chain([(wanted, CARD_INERTIA)]).chain(grid);
        let place = self.cheapest(tries, CARD_ON_A_PIECE).unwrap_or(wanted);
        self.book_card(id, wanted, place);
        place
    }

    pub fn book_card(&mut self, id: Id, wanted: Rect, place: Rect) {
        self.shifts.insert(id, place.min - wanted.min);
        self.shifts.insert(id.with(SIZE), wanted.size());
        self.cards.push(place);
    }

    /// Gives up the place of a card that covers a piece of the beat. Says whether it does.
    pub fn withdraw_if_in_the_way(&mut self, card: Rect) -> bool {
        let is_in_the_way = covered(card, &self.featured) > 0.0;
        self.cards
            .retain(|&booked| !is_in_the_way || booked != card);
        is_in_the_way
    }

    /// How far a card was from where it would like to be, if it showed in the last frame.
    pub fn last_shift(&self, id: Id) -> Option<Vec2> {
        self.last_shifts.get(&id).copied()
    }

    /// The place for a note that follows the pointer: as near to `wanted` as is free.
    pub fn place_note(&mut self, wanted: Rect, room: Rect) -> Rect {
        let tries =
            grid(wanted.size(), room).map(|note| (note, note.distance_to_pos(wanted.center())));
        let place = self.cheapest(tries, CARD_ON_A_PIECE).unwrap_or(wanted);
        self.cards.push(place);
        place
    }

    fn cheapest(&self, tries: impl Iterator<Item = (Rect, f32)>, on_a_piece: f32) -> Option<Rect> {
        let mut best: Option<(Rect, f32)> = None;
        for (place, cost) in tries {
            if best.is_some_and(|(_, least)| least <= cost) {
                continue;
            }
            let barred = [&self.featured, &self.kept_clear, &self.cards, &self.labels];
            let cost = cost
                + FORBIDDEN * covered(place.expand(GAP), barred.into_iter().flatten())
                + on_a_piece * covered(place, &self.spared);
            if best.is_none_or(|(_, least)| cost < least) {
                best = Some((place, cost));
            }
        }
        best.map(|(place, _)| place)
    }
}

/// Places of this size all over the room.
fn grid(size: Vec2, room: Rect) -> impl Iterator<Item = Rect> {
    let pitch = (room.size() - size).max(Vec2::ZERO) / f32::from(PLACES - 1);
    let cells =
        (0..PLACES * PLACES).map(|cell| vec2((cell % PLACES).into(), (cell / PLACES).into()));
    cells.map(move |cell| Rect::from_min_size((room.min + cell * pitch).round(), size))
}

/// Each thing counts by the share of it that is covered, so that a small model matters.
fn covered<'a>(place: Rect, things: impl IntoIterator<Item = &'a Rect>) -> f32 {
    let touched = things.into_iter().filter(|thing| thing.intersects(place));
    let shares = touched.map(|thing| 0.2 + thing.intersect(place).area() / thing.area().max(1.0));
    shares.sum()
}

fn inside(rect: Rect, room: Rect) -> Rect {
    let corner = rect.min.min(room.max - rect.size()).max(room.min);
    Rect::from_min_size(corner, rect.size())
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const ROOM: Rect = Rect::from_min_max(pos2(44.0, 40.0), pos2(1240.0, 668.0));

    #[test]
    fn cards_and_labels_keep_off_the_action_and_one_another() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..40 {
            let mut near = |at: bevy_egui::egui::Pos2, far: f32| {
                at + vec2(
                    random.random_range(-far..far),
                    random.random_range(-far..far),
                )
            };
            let middle = near(ROOM.center(), 220.0);
            let mut clearance = Clearance::default();
            let models =
                (0..20).map(|_| Rect::from_center_size(near(middle, 80.0), Vec2::splat(26.0)));
            clearance.featured.extend(models);
            for card in 0..2 {
                let wanted = Rect::from_center_size(middle, vec2(300.0, 130.0));
                clearance.place_card(Id::new(card), wanted, Align2::CENTER_CENTER, ROOM);
            }
            for _ in 0..8 {
                let wanted = Rect::from_center_size(near(middle, 80.0), vec2(90.0, 20.0));
                clearance.place_label(Id::new("same words"), wanted, ROOM);
            }
            let floating = [clearance.cards, clearance.labels].concat();
            for (index, &thing) in floating.iter().enumerate() {
                let mut others = clearance.featured.iter().chain(&floating[..index]);
                assert!(!others.any(|other| other.intersects(thing)));
                assert!(ROOM.expand(1.0).contains_rect(thing));
            }
        }
    }

    #[test]
    fn a_card_goes_where_it_likes_and_stays_where_it_had_to_go() {
        let (id, pivot) = (Id::new("tray"), Align2::LEFT_BOTTOM);
        let wanted = pivot.align_size_within_rect(vec2(300.0, 130.0), ROOM);
        let mut clearance = Clearance::default();
        assert_eq!(clearance.place_card(id, wanted, pivot, ROOM), wanted);
        clearance.cards.clear();
        clearance.kept_clear.push(wanted.shrink(40.0));
        let moved = clearance.place_card(id, wanted, pivot, ROOM);
        assert_ne!(moved, wanted);
        let mut next = Clearance {
            last_shifts: clearance.shifts,
            ..Clearance::default()
        };
        assert_eq!(next.place_card(id, wanted, pivot, ROOM), moved);
    }
}
