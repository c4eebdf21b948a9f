//! Shots, flame, blasts, psychic powers and blows.

use bevy::color::Color;

use super::outcome::{self, Landing, Outcome};
use super::{Animator, Marker, arms, remains};
use crate::app::board::{Callout, Effect, Glide};
use crate::app::cue::Cue;
use crate::app::impact::{LOOKS, Look};
use crate::app::theme::{self, Tone};
use crate::horde::army::{Area, Power, ProfileId, Rule, TEMPLATE_LENGTH, WeaponId};
use crate::horde::rules::cover;
use crate::horde::sight::Trace;
use crate::horde::{Event, Game, ModelId, Notice, Side, UnitId, describe_trace};
use crate::table::{Vector, shapes};

const DUST: Color = Color::srgba(0.8, 0.74, 0.64, 0.55);
/// More shots or blows than this in one attack would only be a blur.
const MOST_SHOTS: usize = 40;
/// However hurried a turn is, an attack takes this long to be seen. Its end overlaps what follows.
const SHORTEST: f32 = 0.3;

/// The attack that is being shown.
#[derive(Default)]
pub struct Exchange {
    outcome: Outcome,
    /// The gun, and whose it is.
    fired: Option<(UnitId, WeaponId)>,
    /// The look of the next template or blast, and the models under it.
    marker: Option<(Look, Vec<ModelId>)>,
    /// A template follows. In overwatch a flamer lays none.
    lays_template: bool,
    /// Those who fight with a grenade.
    clamping: Vec<(ProfileId, WeaponId)>,
    /// Where it comes from.
    pub(super) origin: Option<Vector>,
}

struct Aim {
    model: ModelId,
    from: Vector,
    to: Vector,
    way: Vector,
    /// The target's.
    radius: f32,
}

impl Aim {
    /// Where the shot of this number ends: somewhere on the target, or on the ground beside it.
    fn end(&self, shot: usize, landing: Landing) -> Vector {
        let (aside, beyond) = (shot as f32 * 2.4 + 0.7).sin_cos();
        match landing {
            Landing::Miss => {
                let wide = aside.signum() * (self.radius + 0.4) + aside * 0.6;
                self.to + self.way.perp() * wide + self.way * (1.2 + beyond)
            }
            _ => {
                self.to
                    + (self.way.perp() * aside + self.way * (beyond - 0.5) * 0.6)
                        * self.radius
                        * 0.6
            }
        }
    }
}

impl Animator<'_, '_> {
    /// Reads ahead to what an event leads to. It is called before that event is shown.
    pub fn foresee<'a>(
        &mut self,
        game: &Game,
        event: &Event,
        coming: impl Iterator<Item = &'a Event>,
    ) {
        let exchange = &mut self.animation.exchange;
        match *event {
            Event::Fired { unit, weapon, .. } => {
                let mut coming = coming.peekable();
                *exchange = Exchange {
                    fired: Some((unit, weapon)),
                    lays_template: matches!(coming.peek(), Some(Event::Template { .. })),
                    outcome: Outcome::of(coming),
                    ..Exchange::default()
                };
            }
            Event::Struck { .. } => {
                let rolls = Vec::from_iter(outcome::rolls_of(coming));
                let grenade = |event: &&Event| match **event {
                    Event::Notice {
                        notice: Notice::Strikes { profile, weapon },
                        ..
                    } => Some((profile, weapon.filter(|&it| game[it].has(Rule::Clamped))?)),
                    _ => None,
                };
                *exchange = Exchange {
                    clamping: rolls.iter().filter_map(grenade).collect(),
                    outcome: Outcome::of(rolls.into_iter()),
                    ..Exchange::default()
                };
            }
            Event::Template { model, ref hit, .. } => {
                let look =
                    |(_, gun): (UnitId, WeaponId)| arms::gun(&game[gun], game.profile(model));
                exchange.marker = exchange.fired.map(|fired| (look(fired), hit.clone()));
            }
            Event::Blast {
                unit,
                aimed,
                ref hit,
                ..
            } => {
                exchange.fired.take_if(|(by, _)| *by != unit);
                if exchange.fired.is_none() {
                    exchange.origin = Some(aimed);
                }
                let look = remains::blast_look(game, unit, exchange.fired);
                exchange.marker = Some((look, hit.clone()));
            }
            Event::Roll(ref roll) => self.show_saves(roll, coming),
            _ => {}
        }
    }

    /// Each line as it lies on the table, with the first model turned to face the second.
    fn take_aim(&mut self, game: &Game, lines: &[(ModelId, ModelId)]) -> Vec<Aim> {
        let placed = |&(model, target): &(ModelId, ModelId)| {
            let (from, to) = (
                self.miniatures
                    .position(game.vantage(model).id)
                    .or(self.miniatures.position(model))?,
                self.miniatures.position(target)?,
            );
            let (way, radius) = ((to - from).normalize_or_zero(), game[target].radius);
            Some(Aim {
                model,
                from,
                to,
                way,
                radius,
            })
        };
        let aimed: Vec<Aim> = lines.iter().filter_map(placed).collect();
        for aim in aimed
            .iter()
            .filter(|aim| !game.profile(aim.model).is_vehicle())
        {
            self.miniatures.face(aim.model, shapes::heading_of(aim.way));
        }
        self.animation.exchange.origin = aimed.first().map(|aim| aim.from);
        if let Some(&(from, to)) = lines.first() {
            self.animation.focus = vec![game[to].unit, game[from].unit];
        }
        aimed
    }

    pub(super) fn show_volley(
        &mut self,
        game: &Game,
        weapon: WeaponId,
        lines: &[(ModelId, ModelId)],
        seconds: f32,
    ) {
        let aimed = self.take_aim(game, lines);
        let weapon = &game.level().catalogue[weapon];
        if self.animation.exchange.lays_template {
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
        let seconds = seconds.max(SHORTEST);
        let shots = self.share_out(&aimed);
        for (index, &(aim, landing)) in shots.iter().enumerate() {
            let look = arms::gun(weapon, game.profile(aim.model));
            let muzzle = aim.from + aim.way * (game.vantage(aim.model).radius + 0.4);
            // Unevenly, as a squad fires.
            let order = (index as f32 + (index as f32 * 0.618).fract() * 0.8) / shots.len() as f32;
            let (commands, delay) = (&mut self.miniatures.commands, seconds * 0.55 * order);
            look.report(commands, muzzle, aim.way, delay);
            // A shell flies once its scatter is known.
            if matches!(weapon.area, Area::Single | Area::Template) {
                let end = aim.end(index, landing);
                let arrival = look.fly(commands, [muzzle, end], delay, seconds * 0.4);
                self.land(&look, end, landing, arrival);
            }
        }
        self.tell_failure(&aimed, seconds);
    }

    /// A shot or a blow for each die, dealt round those who attack.
    fn share_out<'a>(&self, aimed: &'a [Aim]) -> Vec<(&'a Aim, Landing)> {
        let outcome = self.animation.exchange.outcome;
        let count = outcome.dice.min(MOST_SHOTS).max(aimed.len());
        aimed.iter().cycle().zip(outcome.landings(count)).collect()
    }

    fn land(&mut self, look: &Look, at: Vector, landing: Landing, delay: f32) {
        let effect = match landing {
            Landing::Miss => Effect::new("effects/smoke", at, 0.9, 0.45)
                .growing(0.4, 1.0)
                .tinted(DUST),
            Landing::Glance => Effect::new("effects/spark", at, 0.7, 0.2),
            Landing::Wound => look.burst(at, 0.9 + look.size * 0.3, 0.35),
        };
        effect.after(delay).spawn(&mut self.miniatures.commands);
    }

    fn tell_failure(&mut self, aimed: &[Aim], seconds: f32) {
        let failure = self.animation.exchange.outcome.failure();
        if let Some((aim, words)) = aimed.first().zip(failure).filter(|_| seconds > SHORTEST) {
            let callout = Callout::new(aim.to, words, theme::MUTED).after(seconds * 0.6);
            self.miniatures.commands.spawn(callout);
        }
    }

    /// Each model under a template or a blast is hit.
    fn hit_all(&mut self, look: &Look, models: &[ModelId], delay: f32) {
        for &model in models {
            if let Some(at) = self.miniatures.position(model) {
                self.land(look, at, Landing::Wound, delay);
            }
        }
    }

    pub(super) fn show_template(&mut self, tip: Vector, direction: Vector, seconds: f32) {
        self.animation.marker = Some(Marker::Template { tip, direction });
        let Some((look, under)) = self.animation.exchange.marker.take() else {
            return;
        };
        let (commands, seconds) = (&mut self.miniatures.commands, seconds.max(SHORTEST));
        let end = tip + direction * TEMPLATE_LENGTH;
        look.report(commands, tip, direction, 0.0);
        if !look.stains {
            Effect::new(
                "effects/flame",
                tip.midpoint(end),
                TEMPLATE_LENGTH,
                seconds * 1.3,
            )
            .facing(shapes::heading_of(direction))
            .growing(0.85, 1.0)
            .spawn(commands);
        }
        let arrival = look.fly(commands, [tip, end], 0.0, seconds * 0.55);
        self.hit_all(&look, &under, arrival);
    }

    pub(super) fn show_blast(&mut self, aimed: Vector, landed: Vector, radius: f32, seconds: f32) {
        self.animation.marker = Some(Marker::Blast {
            aimed,
            landed,
            radius,
        });
        let exchange = &mut self.animation.exchange;
        let Some((look, under)) = exchange.marker.take() else {
            return;
        };
        let (commands, seconds) = (&mut self.miniatures.commands, seconds.max(SHORTEST));
        let gun = exchange.origin.filter(|_| exchange.fired.is_some());
        let arrival = gun.map_or(0.0, |gun| {
            look.fly(commands, [gun, landed], 0.0, seconds * 0.4)
        });
        // A shell that sows mines does not burst.
        if radius == 0.0 {
            return;
        }
        Effect::new("effects/blast", aimed, 2.0 * radius, arrival)
            .flying_to(landed)
            .flourish()
            .spawn(commands);
        look.burst(landed, 2.3 * radius, seconds)
            .sounding(Cue::Weapon(look.lands))
            .after(arrival)
            .spawn(commands);
        Effect::new("effects/ring", landed, 2.2 * radius, seconds * 0.6)
            .growing(0.2, 1.0)
            .tinted(look.tint())
            .flourish()
            .after(arrival)
            .spawn(commands);
        self.hit_all(&look, &under, arrival + seconds * 0.15);
    }

    pub(super) fn show_power(
        &mut self,
        caster: ModelId,
        power: Power,
        target: UnitId,
        seconds: f32,
    ) {
        self.cues.write(Cue::Psychic);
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
        let aimed = self.take_aim(game, lines);
        // A fight may span floors, and the defenders' is the one to see.
        (self.animation.focus).retain(|&unit| game[unit].side == Side::Defender);
        let seconds = seconds.max(SHORTEST);
        let blows = self.share_out(&aimed);
        for (index, &(aim, landing)) in blows.iter().enumerate() {
            let look = self.blade(game, aim.model);
            let delay = seconds * 0.5 * index as f32 / blows.len() as f32;
            // Each model swings once, and each of its dice lands.
            if index < aimed.len() {
                let at = aim.to - aim.way * (aim.radius - 0.5);
                look.strike(
                    &mut self.miniatures.commands,
                    at,
                    aim.way,
                    delay,
                    seconds * 0.8,
                );
                self.lunge(aim, delay, seconds * 0.55);
            }
            if landing != Landing::Miss {
                self.land(
                    &look,
                    aim.end(index, landing),
                    landing,
                    delay + seconds * 0.3,
                );
            }
        }
        self.tell_failure(&aimed, seconds);
    }

    fn blade(&self, game: &Game, model: ModelId) -> Look {
        let (exchange, profile) = (&self.animation.exchange, game[model].profile);
        match exchange.clamping.iter().find(|(who, _)| *who == profile) {
            Some(&(_, grenade)) => arms::gun(&game[grenade], &game[profile]),
            // Hammer of Wrath rolls no dice to hit.
            None if exchange.outcome.dice == 0 => LOOKS.blades.named("ram"),
            None => arms::blade(game.catalogue(), &game[profile]),
        }
    }

    fn lunge(&mut self, aim: &Aim, delay: f32, seconds: f32) {
        let floor = self.miniatures.get(aim.model).map(|(it, _)| it.floor);
        if let Some(floor) = floor.filter(|_| !self.preferences.reduced_motion) {
            let way = [aim.from, aim.from + aim.way * 0.35, aim.from];
            let glide = Glide::flying(way.map(|at| (at, shapes::heading_of(aim.way))), seconds);
            self.miniatures.send(aim.model, glide.after(delay), floor);
        }
    }
}
