//! Shots, flame, blasts, psychic powers and blows.

use bevy::color::Color;

use super::{Animator, Marker};
use crate::app::board::{Effect, Glide, layer};
use crate::app::cue::Cue;
use crate::app::theme::{self, Tone};
use crate::horde::army::{Area, Power, WeaponId};
use crate::horde::rules::cover;
use crate::horde::sight::Trace;
use crate::horde::{Game, ModelId, Side, UnitId, describe_trace};
use crate::table::{Vector, shapes};

const BOLT: Color = Color::srgb(1.0, 0.86, 0.45);
const BIO_SHOT: Color = Color::srgb(0.66, 1.0, 0.36);
const FLAME_LENGTH: f32 = 8.25;
/// More shots than this from one model would only be a blur.
const MOST_TRACERS: u8 = 4;

impl Animator<'_, '_> {
    /// Each line as two places, with the first model turned to face the second.
    fn take_aim(
        &mut self,
        game: &Game,
        lines: &[(ModelId, ModelId)],
    ) -> Vec<(ModelId, Vector, Vector)> {
        let placed = |&(from, to): &(ModelId, ModelId)| {
            Some((
                from,
                self.miniatures.position(from)?,
                self.miniatures.position(to)?,
            ))
        };
        let aimed: Vec<(ModelId, Vector, Vector)> = lines.iter().filter_map(placed).collect();
        for &(model, from, to) in aimed
            .iter()
            .filter(|(model, ..)| !game.profile(*model).is_walker())
        {
            self.miniatures.face(model, shapes::heading_of(to - from));
        }
        if let Some(&(from, to)) = lines.first() {
            self.animation.focus = vec![game[to].unit, game[from].unit];
        }
        aimed
    }

    pub(super) fn show_volley(
        &mut self,
        game: &Game,
        unit: UnitId,
        weapon: WeaponId,
        lines: &[(ModelId, ModelId)],
        seconds: f32,
    ) {
        let aimed = self.take_aim(game, lines);
        let weapon = &game.level().catalogue[weapon];
        if weapon.area == Area::Template {
            return;
        }
        let traces = lines.iter().map(|&(from, to)| cover::trace(game, from, to));
        let covered: Vec<Trace> = traces
            .filter(|trace| trace.stop.is_some() && trace.view.is_visible())
            .collect();
        let words = covered
            .first()
            .and_then(|trace| describe_trace(game.terrain(), Some(game), trace));
        self.animation.marker = words.map(|words| Marker::Cover(covered, words));
        let (colour, cue) = match game[unit].side {
            Side::Defender => (BOLT, Cue::Bolter),
            Side::Attacker => (BIO_SHOT, Cue::BioShot),
        };
        self.cues.write(cue);
        let shots = weapon.shots.clamp(2, MOST_TRACERS);
        for (index, &(model, from, to)) in aimed.iter().enumerate() {
            let direction = (to - from).normalize_or_zero();
            let muzzle = from + direction * (game[model].radius + 0.4);
            for shot in 0..shots {
                let order =
                    (f32::from(shot) + index as f32 / aimed.len() as f32) / f32::from(shots);
                let (delay, spread) = (
                    seconds * 0.55 * order,
                    direction.perp() * (order * 37.0).sin() * 0.45,
                );
                let tracer = Effect::new("effects/tracer", muzzle, 2.2, seconds * 0.4)
                    .flying_to(to + spread);
                tracer
                    .tinted(colour)
                    .after(delay)
                    .spawn(&mut self.miniatures.commands);
                let flash = Effect::new("effects/muzzle-flash", muzzle, 1.1, seconds * 0.18);
                flash
                    .facing(shapes::heading_of(direction))
                    .tinted(colour)
                    .after(delay)
                    .spawn(&mut self.miniatures.commands);
            }
        }
    }

    pub(super) fn show_template(&mut self, tip: Vector, direction: Vector, seconds: f32) {
        self.cues.write(Cue::Flame);
        self.animation.marker = Some(Marker::Template { tip, direction });
        let flame = Effect::new(
            "effects/flame",
            tip + direction * FLAME_LENGTH / 2.0,
            FLAME_LENGTH,
            seconds * 1.3,
        );
        flame
            .facing(shapes::heading_of(direction))
            .growing(0.85, 1.0)
            .spawn(&mut self.miniatures.commands);
    }

    pub(super) fn show_blast(&mut self, aimed: Vector, landed: Vector, radius: f32, seconds: f32) {
        self.cues.write(Cue::Explosion);
        self.animation.marker = Some(Marker::Blast {
            aimed,
            landed,
            radius,
        });
        let (commands, scatter) = (&mut self.miniatures.commands, seconds * 0.4);
        Effect::new("effects/blast", aimed, 2.0 * radius, scatter)
            .flying_to(landed)
            .spawn(commands);
        Effect::new("effects/explosion", landed, 2.4 * radius, seconds)
            .growing(0.3, 1.0)
            .after(scatter)
            .spawn(commands);
        Effect::new("effects/scorch", landed, 1.6 * radius, 6.0)
            .on_layer(layer::MARKS)
            .after(scatter)
            .spawn(commands);
    }

    pub(super) fn show_power(
        &mut self,
        caster: ModelId,
        power: Power,
        target: UnitId,
        seconds: f32,
    ) {
        self.cues.write(Cue::Shield);
        let (from, colour) = (self.miniatures.position(caster), Tone::Attacker.colour());
        self.call_out(from, power.name(), colour);
        for (at, size) in [(from, 5.0), (self.miniatures.middle(target), 7.0)] {
            let aura = at.map(|at| {
                Effect::new("effects/psychic", at, size, seconds * 1.4).growing(0.2, 1.0)
            });
            aura.into_iter().for_each(|aura| {
                aura.tinted(theme::tint(colour))
                    .spawn(&mut self.miniatures.commands)
            });
        }
    }

    pub(super) fn show_blows(&mut self, game: &Game, lines: &[(ModelId, ModelId)], seconds: f32) {
        self.cues.write(Cue::Melee);
        let aimed = self.take_aim(game, lines);
        for (index, &(model, from, to)) in aimed.iter().enumerate() {
            let delay = seconds * 0.4 * index as f32 / aimed.len() as f32;
            let (direction, heading) = (
                (to - from).normalize_or_zero(),
                shapes::heading_of(to - from),
            );
            let lunge = [from, from + direction * 0.35, from].map(|at| (at, heading));
            if let Some(floor) = self
                .miniatures
                .get(model)
                .map(|(miniature, _)| miniature.floor)
            {
                self.miniatures.send(
                    model,
                    Glide::flying(lunge, seconds * 0.55).after(delay),
                    floor,
                );
            }
            let slash = Effect::new("effects/slash", to - direction * 0.3, 1.6, seconds * 0.7)
                .growing(0.6, 1.1);
            slash
                .facing(heading)
                .after(delay)
                .spawn(&mut self.miniatures.commands);
        }
    }
}
