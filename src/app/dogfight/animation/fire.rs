//! Dice, bolts, torpedoes, shield flashes and explosions.

use bevy::color::Color;

use super::Animator;
use crate::app::board::{Callout, Effect, layer};
use crate::app::cue::Cue;
use crate::app::dogfight::cards;
use crate::app::dogfight::tray::Tray;
use crate::app::impact::{LOOKS, Look};
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::{Card, DamageCard, Effect as CardEffect, Who};
use crate::dogfight::geometry::{Base, Pose, RANGE_BAND};
use crate::dogfight::rules::BARRAGE_REACH;
use crate::dogfight::rules::CardDice;
use crate::dogfight::rules::Declaration;
use crate::dogfight::state::{Arms, Bomb, Shot, Whereabouts};
use crate::dogfight::{Faction, Game, Ship, ShipId};
use crate::table::{Vector, shapes};

const SHOCK_WAVE: Color = Color::srgb(0.5, 0.8, 1.0);
/// However hurried a round is, a shot takes this long to be seen.
const SHORTEST: f32 = 0.3;
/// How far past its target a miss flies.
const OVERSHOOT: f32 = 110.0;

fn does(arms: Arms, is_such: fn(&CardEffect) -> bool) -> bool {
    arms.card()
        .is_some_and(|card| Card::Upgrade(card).effects().any(is_such))
}

fn look_of(ship: &Ship, arms: Arms) -> Look {
    // A turret is a freighter's gun without the freighter.
    let hull: &str = if ship.is_fixed() {
        "yt1300"
    } else {
        &ship.pilot.ship.id
    };
    let id = arms.card().map_or(hull, |_| arms.id());
    let mut look = LOOKS.ships.named(id);
    // In a mirror match, a laser's colour tells whose it is.
    if arms == Arms::Primary && ship.colours() != ship.pilot.faction {
        let usual = match ship.colours() {
            Faction::Rebel => "xwing",
            Faction::Imperial => "tiefighter",
            Faction::Scum => "firespray31",
        };
        look.colour = LOOKS.ships.named(usual).colour;
    }
    look
}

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

    /// One shot for each attack die. Those that did not get through fly wide.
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
        let (look, from) = (look_of(attacker, shot.arms), attacker.base());
        let way = (target.at() - from.at()).normalize_or_zero();
        let (muzzle, seconds) = (from.at() + way * from.size.half(), seconds.max(SHORTEST));
        let (commands, rounds) = (
            &mut self.starships.commands,
            shot.attack_dice.min(look.rounds),
        );
        // Ordnance is few, and slow.
        let flight = seconds * if rounds < shot.attack_dice { 0.8 } else { 0.45 };
        for round in 0..rounds {
            let aside = way.perp() * if round % 2 == 0 { 1.0 } else { -1.0 };
            let delay = (seconds - flight) * f32::from(round) / f32::from(rounds);
            let lands = rounds - round <= hits + crits;
            let end = match lands {
                true => target.at() + aside * 5.0,
                false => target.at() + aside * (target.extent() + 30.0) + way * OVERSHOOT,
            };
            look.report(commands, muzzle, way, delay);
            let arrival = look.fly(commands, [muzzle, end], delay, flight);
            if lands {
                let width = match shot.arms {
                    Arms::Primary => 34.0,
                    arms if does(arms, |effect| {
                        matches!(effect, CardEffect::To(Who::All(_), _))
                    }) =>
                    {
                        2.0 * (target.extent() + RANGE_BAND)
                    }
                    _ => 1.6 * target.size.width(),
                };
                look.burst(end, width, 0.25 + width / 300.0)
                    .after(arrival)
                    .spawn(commands);
            }
        }
        if hits + crits == 0 && seconds > SHORTEST {
            let above = target.at() + Vector::Y * target.extent();
            commands.spawn(Callout::new(above, "Missed", theme::MUTED).after(flight));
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
            self.cues.write(Cue::Hull);
            let spot = base.at() + shapes::toward(f32::from(hull) * 137.0) * base.size.half() * 0.4;
            self.burst(spot, if card.is_some() { 56.0 } else { 38.0 }, 0.0);
        }
    }

    pub(super) fn show_blast(&mut self, bomb: Bomb) {
        self.cues.write(Cue::Weapon(match bomb.kind.is_timed() {
            true => "seismic-charge",
            false => "proximity-mine",
        }));
        self.starships.lift_bombs(|laid| *laid == bomb);
        let wave = match bomb.kind.is_timed() {
            true => Effect::new(
                "effects/ring",
                bomb.at,
                bomb.width() + 2.0 * RANGE_BAND,
                1.1,
            )
            .tinted(SHOCK_WAVE),
            false => Effect::new("effects/shrapnel", bomb.at, 2.0 * bomb.width(), 0.7)
                .tinted(theme::tint(theme::ACCENT)),
        };
        wave.growing(0.1, 1.0).spawn(&mut self.starships.commands);
        self.burst(bomb.at, 90.0, 0.0);
    }

    pub(super) fn show_barrage(&mut self, at: Vector) {
        self.cues.write(Cue::Explosion);
        let wave: Effect =
            Effect::new("effects/ring", at, 2.0 * BARRAGE_REACH, 1.1).tinted(SHOCK_WAVE);
        wave.growing(0.1, 1.0).spawn(&mut self.starships.commands);
        for shell in (0..6_u8).map(f32::from) {
            let place: Vector = at + shapes::toward(shell * 137.5) * BARRAGE_REACH * shell / 7.0;
            self.burst(place, 70.0, 0.1 * shell);
        }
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
                .flourish()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::cards::{ShipCard, UpgradeCard};

    #[test]
    fn every_ship_and_secondary_weapon_has_a_look_of_its_own() {
        let weapons = UpgradeCard::all().filter(|card| card.weapon().is_some());
        let ids = weapons.map(|card| Arms::Secondary(card).id().to_owned());
        for id in ids.chain(ShipCard::all().map(|ship| ship.id.clone())) {
            assert!(LOOKS.ships.find(&id).is_some(), "{id}");
        }
    }
}
