//! Dice, bolts, torpedoes, shield flashes and explosions.

use bevy::color::{Alpha, Color};

use super::Animator;
use crate::app::board::{Effect, layer};
use crate::app::cue::Cue;
use crate::app::dogfight::cards;
use crate::app::dogfight::tray::Tray;
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::{BombKind, DamageCard, Special};
use crate::dogfight::geometry::{Base, Pose, RANGE_BAND};
use crate::dogfight::rules::CardDice;
use crate::dogfight::rules::Declaration;
use crate::dogfight::state::{Bomb, Shot, Whereabouts};
use crate::dogfight::{Faction, Game, ShipId};
use crate::table::{Vector, shapes};

const REBEL_BOLT: Color = Color::srgb(1.0, 0.36, 0.26);
const IMPERIAL_BOLT: Color = Color::srgb(0.4, 1.0, 0.42);
const ION_BOLT: Color = Color::srgb(0.5, 0.8, 1.0);
const BOLT_LENGTH: f32 = 46.0;
/// How far past its target a miss flies.
const OVERSHOOT: f32 = 110.0;

impl Animator<'_, '_> {
    pub(super) fn take_aim(
        &mut self,
        game: &Game,
        shot: Shot,
        cards: Vec<CardDice>,
        declared: Option<&Declaration>,
    ) {
        self.animation.last_shot = Some(game.battle().round);
        (self.animation.actor, self.animation.tray) =
            (Some(shot.attacker), Some(Tray::aimed(shot, cards)));
        if let Some(tray) = self
            .animation
            .tray
            .as_mut()
            .filter(|_| self.preferences.coach)
        {
            tray.odds = declared.map(Declaration::forecast);
        }
    }

    pub(super) fn show_dice(&mut self, game: &Game, change: impl FnOnce(&mut Tray)) {
        self.cues.write(Cue::Dice);
        // A card may have rolled a die of its own in the middle of the attack.
        if self
            .animation
            .tray
            .as_ref()
            .is_none_or(|tray| tray.shot().is_none())
        {
            self.animation.tray = Tray::of(game.battle());
        }
        self.animation.tray.iter_mut().next().map(change);
    }

    /// One bolt for each attack die. Those that did not get through fly wide.
    pub(super) fn show_fire(&mut self, shot: &Shot, hits: u8, crits: u8, seconds: f32) {
        self.animation
            .tray
            .iter_mut()
            .for_each(|tray| tray.resolve(hits, crits));
        let (Some(attacker), Some(target)) = (
            self.starships.get(shot.attacker),
            self.starships.base(shot.defender),
        ) else {
            return;
        };
        let (colours, from) = (attacker.colours(), attacker.base());
        let way = (target.at() - from.at()).normalize_or_zero();
        let muzzle = from.at() + way * from.size.half();
        let aim = |lands: bool, hand: f32| match lands {
            true => target.at() + way.perp() * hand * 4.0,
            false => target.at() + way.perp() * hand * (target.extent() + 8.0) + way * OVERSHOOT,
        };
        let commands = &mut self.starships.commands;
        if shot
            .arms
            .weapon()
            .is_some_and(|weapon| weapon.ordnance.is_some())
        {
            self.cues.write(Cue::Torpedo);
            let to = aim(hits + crits > 0, 1.0);
            Effect::new("effects/torpedo", muzzle, BOLT_LENGTH, seconds)
                .flying_to(to)
                .spawn(commands);
            for puff in (1..10_u8).map(|puff| f32::from(puff) / 10.0) {
                let smoke = Effect::new("effects/smoke", muzzle.lerp(to, puff), 16.0, 0.7)
                    .growing(0.4, 1.2);
                smoke
                    .tinted(ION_BOLT.with_alpha(0.5))
                    .after(seconds * (puff + 0.08))
                    .spawn(commands);
            }
            return;
        }
        self.cues.write(Cue::Laser);
        let colour = match colours {
            _ if shot.arms.has(Special::Ion) => ION_BOLT,
            Faction::Rebel => REBEL_BOLT,
            Faction::Imperial => IMPERIAL_BOLT,
        };
        for bolt in 0..shot.attack_dice {
            let hand = if bolt % 2 == 0 { 1.0 } else { -1.0 };
            let (start, delay) = (
                muzzle + way.perp() * hand * 6.0,
                seconds * 0.6 * f32::from(bolt) / f32::from(shot.attack_dice),
            );
            let lands = shot.attack_dice - bolt <= hits + crits;
            let beam = Effect::new("effects/bolt", start, BOLT_LENGTH, seconds * 0.5)
                .flying_to(aim(lands, hand));
            beam.tinted(colour).after(delay).spawn(commands);
            Effect::new("effects/glow", start, 26.0, seconds * 0.2)
                .tinted(colour)
                .after(delay)
                .spawn(commands);
        }
    }

    pub(super) fn flash_shield(&mut self, ship: ShipId) {
        let Some(base) = self.starships.base(ship) else {
            return;
        };
        self.cues.write(Cue::Shield);
        let shot = self.animation.tray.as_ref().and_then(Tray::shot);
        let toward = shot.map_or(base.pose.heading(), |shot| {
            shapes::heading_of(shot.line.from - base.at())
        });
        let flash = Effect::new(
            "effects/shield-flash",
            base.at(),
            2.1 * base.size.width(),
            0.6,
        )
        .growing(0.85, 1.1);
        flash
            .facing(toward)
            .tinted(theme::tint(cards::shield_colour()))
            .spawn(&mut self.starships.commands);
        self.call_out(ship, "Shield lost", cards::shield_colour());
    }

    pub(super) fn show_damage(&mut self, ship: ShipId, card: Option<DamageCard>, hull: u8) {
        self.starships.change(ship, |shown| {
            card.into_iter().for_each(|card| shown.take_critical(card));
            shown.hull = hull;
        });
        match card {
            Some(card) => self.call_out(ship, &card.name, Tone::Bad.colour()),
            None => self.call_out(ship, "Hull hit", Tone::Caution.colour()),
        }
        self.animation
            .tray
            .iter_mut()
            .for_each(|tray| tray.criticals.extend(card));
        if let Some(base) = self.starships.base(ship) {
            self.cues.write(Cue::Melee);
            let spot = base.at() + shapes::toward(f32::from(hull) * 137.0) * base.size.half() * 0.4;
            self.burst(spot, if card.is_some() { 56.0 } else { 38.0 }, 0.0);
        }
    }

    pub(super) fn show_blast(&mut self, bomb: Bomb) {
        self.cues.write(Cue::Explosion);
        self.starships.lift_bombs(|laid| *laid == bomb);
        let reach = bomb.width() / 2.0
            + if bomb.kind == BombKind::Charge {
                RANGE_BAND
            } else {
                0.0
            };
        let wave = Effect::new("effects/ring", bomb.at, 2.0 * reach, 1.1).growing(0.1, 1.0);
        wave.tinted(ION_BOLT).spawn(&mut self.starships.commands);
        self.burst(bomb.at, 90.0, 0.0);
    }

    pub(super) fn show_loss(&mut self, ship: ShipId, pose: Pose, fled: bool) {
        self.starships.put(ship, pose, Whereabouts::Gone);
        self.call_out(
            ship,
            if fled { "Fled the battle" } else { "Destroyed" },
            Tone::Bad.colour(),
        );
        if let Some(base) = self.starships.base(ship).filter(|_| !fled) {
            self.cues.write(Cue::Explosion);
            self.wreck(&base);
        }
    }

    fn wreck(&mut self, base: &Base) {
        let width = base.size.width();
        self.burst(base.at(), 2.8 * width, 0.0);
        for piece in (0..5_u8).map(f32::from) {
            let way = shapes::toward(base.pose.heading() + piece * 77.0);
            self.burst(base.at() + way * width * 0.5, width, 0.1 + piece * 0.07);
            let spark = Effect::new("effects/glow", base.at(), 12.0, 0.7 + piece * 0.1)
                .flying_to(base.at() + way * 2.2 * width);
            spark
                .growing(1.0, 0.2)
                .tinted(theme::tint(theme::ACCENT))
                .spawn(&mut self.starships.commands);
        }
        let commands = &mut self.starships.commands;
        Effect::new("effects/ring", base.at(), 5.0 * width, 0.9)
            .growing(0.1, 1.0)
            .tinted(theme::tint(theme::ACCENT))
            .spawn(commands);
        let smoke = Effect::new("effects/smoke", base.at(), 2.2 * width, 2.4)
            .growing(0.5, 1.2)
            .on_layer(layer::MARKS);
        smoke
            .tinted(Color::srgba(0.6, 0.55, 0.5, 0.6))
            .spawn(commands);
    }

    fn burst(&mut self, at: Vector, size: f32, delay: f32) {
        let fire =
            Effect::new("effects/explosion", at, size, 0.5 + size / 200.0).growing(0.25, 1.0);
        fire.facing(size * 7.0 + delay * 900.0)
            .after(delay)
            .spawn(&mut self.starships.commands);
    }
}
