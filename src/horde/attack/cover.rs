//! What a model sees, and what cover a model has.

use smallvec::SmallVec;

use super::{Attack, Defence, Origin};
use crate::horde::catalogue::Rule;
use crate::horde::rolls::NEVER;
use crate::horde::sight::{self, Body, COVER_FRACTION, Eye};
use crate::horde::terrain::{Feature, Spot};
use crate::horde::{Game, Model, ModelId, UnitId};

/// The save for being shot at through another unit, or in a spore cloud.
pub const SOFT_COVER: u8 = 5;
/// The best that being behind anything gives.
const HARD_COVER: u8 = 4;
const BEST_SAVE: u8 = 2;
/// The widest gap in a unit that still screens what is behind it.
const SCREEN_GAP: f32 = 2.0;
/// A base this near to terrain touches it.
const TOUCHING: f32 = 0.1;
/// A marker looks for cover as a model of this height would.
const MARKER_HEIGHT: f32 = 1.0;

/// A cover save with a bonus. In the open, the first point gives 6+.
pub fn improve_cover(cover: u8, bonus: u8) -> u8 {
    cover.saturating_sub(bonus).max(BEST_SAVE)
}

impl Game {
    pub fn eye(&self, model: ModelId) -> Eye {
        Eye::of(self[model].spot, self.profile(model).height)
    }

    pub fn body(&self, model: ModelId) -> Body {
        Body::new(
            self[model].spot,
            self[model].radius,
            self.profile(model).height,
        )
    }

    pub fn sees(&self, model: ModelId, other: ModelId) -> bool {
        sight::sees(self.terrain(), self.eye(model), self.body(other))
    }

    /// Whether any model of a unit sees any of another.
    pub fn unit_sees(&self, unit: UnitId, other: UnitId) -> bool {
        let seen = |&model: &ModelId| {
            self[other]
                .models
                .iter()
                .any(|&target| self.sees(model, target))
        };
        self[unit].models.iter().any(seen)
    }

    /// A model as this attack finds it. Cover that could not be its best save is not looked for.
    pub(in crate::horde) fn defence_against(
        &self,
        model: ModelId,
        attack: &Attack,
        origin: &Origin,
    ) -> Defence {
        let mut defence = self.own_defence(model);
        if attack.allows_cover {
            let ducks = self.lasts(self[self[model].unit].gone_to_ground);
            defence.cover = self.cover_from(model, attack, origin, ducks, &defence);
        }
        defence
    }

    pub(super) fn cover_from(
        &self,
        model: ModelId,
        attack: &Attack,
        origin: &Origin,
        ducks: bool,
        defence: &Defence,
    ) -> u8 {
        if attack.rules.has(Rule::Homing) {
            return self.cover_at_hand(model, origin, ducks);
        }
        let worst_case = if attack.rules.has(Rule::Rending) {
            attack.rent()
        } else {
            *attack
        };
        self.cover_save(model, origin, ducks, worst_case.save(defence).0.needs)
    }

    /// A model's cover from the terrain that it is in, or touches on the side of the shot.
    pub(in crate::horde) fn cover_at_hand(
        &self,
        model: ModelId,
        origin: &Origin,
        ducks: bool,
    ) -> u8 {
        let Model { spot, radius, .. } = self[model];
        let reach = radius + TOUCHING;
        let is_between =
            |feature: &Feature, from: Spot| feature.is_swept(from.at, spot.at, radius / 2.0);
        let shields = |feature: &&Feature| {
            feature.is_within(spot.at, reach)
                && !feature.contains(spot.at)
                && feature.height > spot.elevation()
                && match origin {
                    Origin::Firers(firers) => firers
                        .iter()
                        .any(|&firer| is_between(feature, self[firer].spot)),
                    Origin::Marker(marker) => is_between(feature, *marker),
                    Origin::Fighters(_) | Origin::Only(_) => false,
                }
        };
        let near = self
            .terrain()
            .obscuring_near(spot.at - reach, spot.at + reach);
        let behind = near.filter(shields).filter_map(Feature::cover_save).min();
        match behind.or(self.terrain().cover_at(spot.at)) {
            Some(_) => self.finish_cover(model, behind.unwrap_or(NEVER), ducks),
            None => NEVER,
        }
    }

    /// A model's cover save against fire from there; 7 for none. It is exact wherever it is better
    /// than `to_beat`.
    pub(in crate::horde) fn cover_save(
        &self,
        model: ModelId,
        origin: &Origin,
        ducks: bool,
        to_beat: u8,
    ) -> u8 {
        let mut best = self.finish_cover(model, NEVER, ducks);
        let worthwhile =
            |best: u8, behind: u8| self.improved(model, behind, ducks) < best.min(to_beat);
        if worthwhile(best, HARD_COVER) {
            best = best.min(self.improved(model, self.cover_behind_terrain(model, origin), ducks));
        }
        if worthwhile(best, SOFT_COVER) && self.has_soft_cover(model, origin) {
            best = self.improved(model, SOFT_COVER, ducks);
        }
        best
    }

    /// The better of `behind` and the ground that a model stands on, with its bonuses.
    fn finish_cover(&self, model: ModelId, behind: u8, ducks: bool) -> u8 {
        let ground = self.terrain().difficult_at(self[model].spot.at);
        let saves = ground.filter_map(|feature| {
            Some(feature.cover_save()? - u8::from(ducks && feature.is_area()))
        });
        let underfoot = saves.min().filter(|_| !self.profile(model).is_walker());
        self.improved(model, behind.min(underfoot.unwrap_or(NEVER)), ducks)
    }

    fn improved(&self, model: ModelId, cover: u8, ducks: bool) -> u8 {
        let stealth = self[self[model].unit].rules.has(Rule::Stealth);
        improve_cover(cover, u8::from(ducks) + u8::from(stealth))
    }

    fn cover_behind_terrain(&self, model: ModelId, origin: &Origin) -> u8 {
        let body = self.body(model);
        let from = |eye| sight::view(self.terrain(), eye, body).cover_save();
        let save = match origin {
            Origin::Firers(firers) => firers.iter().find_map(|&firer| from(self.eye(firer))),
            Origin::Marker(spot) => from(Eye::of(*spot, MARKER_HEIGHT)),
            Origin::Fighters(_) | Origin::Only(_) => None,
        };
        save.unwrap_or(NEVER)
    }

    fn has_soft_cover(&self, model: ModelId, origin: &Origin) -> bool {
        self.in_aura(self[model].unit, Rule::SporeCloud)
            || matches!(origin, Origin::Firers(firers) if self.is_screened(model, firers))
    }

    /// Whether any firer's line to a model runs through a third unit or its gaps, and not over it.
    fn is_screened(&self, model: ModelId, firers: &[ModelId]) -> bool {
        let Some(&first) = firers.first() else {
            return false;
        };
        let (at, parties) = (self[model].spot.at, [self[model].unit, self[first].unit]);
        let ends = firers.iter().map(|&firer| self[firer].spot.at);
        let (min, max) = ends.fold((at, at), |(min, max), end| (min.min(end), max.max(end)));
        let near = |other: &&Model| {
            let reach = other.radius + SCREEN_GAP;
            !parties.contains(&other.unit)
                && other.spot.at.cmpge(min - reach).all()
                && other.spot.at.cmple(max + reach).all()
        };
        let others: SmallVec<[&Model; 64]> = self
            .models()
            .filter(near)
            .filter(|other| !self[other.unit].swooping)
            .collect();
        let body = self.body(model);
        (others.chunk_by(|a, b| a.unit == b.unit)).any(|unit| {
            firers
                .iter()
                .any(|&firer| self.screens(unit, self.eye(firer), body))
        })
    }

    fn screens(&self, unit: &[&Model], eye: Eye, body: Body) -> bool {
        let line = body.at - eye.at;
        let length = line.length();
        let knee = body.bottom + COVER_FRACTION * body.height;
        let mut gaps = [f32::INFINITY; 2];
        for other in unit {
            let offset = other.spot.at - eye.at;
            let along = offset.dot(line) / (length * length);
            let height = eye.height + (knee - eye.height) * along - other.spot.elevation();
            if along > 0.0 && along < 1.0 && (0.0..self[other.profile].height).contains(&height) {
                let aside = line.perp_dot(offset) / length;
                let gap = &mut gaps[usize::from(aside > 0.0)];
                *gap = gap.min(aside.abs() - other.radius);
            }
        }
        gaps[0].min(gaps[1]) <= 0.0 || gaps[0] + gaps[1] <= SCREEN_GAP
    }
}
