//! Saves, wounds, casualties, and the words that rise from a unit when something befalls it.

use bevy::color::Color;

use super::{Animator, outcome, remains};
use crate::app::art;
use crate::app::board::{self, Effect, layer};
use crate::app::cue::Cue;
use crate::app::theme::Tone;
use crate::horde::{Damage, Event, Fate, Game, ModelId, Notice, Purpose, Roll, UnitId};
use crate::table::{Vector, shapes};

const HURT: Color = Color::srgb(1.0, 0.35, 0.3);
const FALL: f32 = 0.8;
const BOARDING: f32 = 0.6;
/// The seconds over which a row's saves appear, and those that each stays for.
const SAVES: f32 = 0.3;
const SAVE: f32 = 0.8;

impl Animator<'_, '_> {
    /// Puts a sign on the model for each save that it makes, which says of what kind.
    pub(super) fn show_saves<'a>(&mut self, roll: &Roll, coming: impl Iterator<Item = &'a Event>) {
        let (sign, colour) = match roll.purpose {
            Purpose::Save => ("effects/save-armour", Color::srgb(0.85, 0.93, 1.0)),
            Purpose::Cover => ("effects/save-cover", Color::srgb(1.0, 0.88, 0.6)),
            Purpose::Invulnerable => ("effects/save-ward", Color::srgb(0.5, 0.95, 1.0)),
            Purpose::FeelNoPain => ("effects/save-ward", Color::srgb(0.9, 0.65, 1.0)),
            _ => return,
        };
        let coming = Vec::from_iter(coming);
        let savers = outcome::savers(roll, coming.iter().copied());
        let survivor = roll
            .unit
            .and_then(|unit| self.nearest_survivor(unit, &coming));
        for (index, saver) in savers.iter().enumerate() {
            let at = saver.and_then(|model| self.miniatures.position(model));
            let Some(at) = at.or(survivor) else {
                continue;
            };
            // One model's saves fan out, so that they can be counted.
            let earlier = savers[..index]
                .iter()
                .filter(|other| *other == saver)
                .count();
            let aside = shapes::toward(earlier as f32 * 137.0) * (earlier as f32).sqrt() * 0.5;
            Effect::new(sign, at + aside, 0.95, SAVE)
                .growing(0.6, 1.0)
                .tinted(colour)
                .on_layer(layer::EFFECTS + 1.0)
                .sounding(Cue::Saved)
                .after(SAVES * index as f32 / savers.len() as f32)
                .spawn(&mut self.miniatures.commands);
        }
    }

    /// Where the model stands that is nearest the attack, of those that outlive these saves.
    fn nearest_survivor(&self, unit: UnitId, coming: &[&Event]) -> Option<Vector> {
        let dying = coming
            .iter()
            .take_while(|event| !matches!(event, Event::Fired { .. } | Event::Struck { .. }))
            .filter_map(|event| match event {
                Event::Casualty { model, .. } => self.miniatures.position(*model),
                _ => None,
            });
        let (dying, origin) = (Vec::from_iter(dying), self.animation.exchange.origin);
        let gap = |at: &Vector| origin.map_or(0.0, |from| from.distance(*at));
        let members = self.miniatures.positions(unit).into_iter();
        members.min_by(|a, b| {
            (dying.contains(a).cmp(&dying.contains(b))).then(gap(a).total_cmp(&gap(b)))
        })
    }

    /// A copy of a miniature, lying over it.
    fn likeness(&mut self, model: ModelId, seconds: f32) -> Option<(Effect, Vector, f32)> {
        let (miniature, transform) = self.miniatures.get(model)?;
        let (at, base) = (board::position(&transform), miniature.span());
        let likeness = Effect::new(&miniature.art, at, base / art::BASE_SHARE, seconds)
            .facing(board::heading(&transform))
            .on_layer(transform.translation.z + 0.01);
        Some((likeness, at, base))
    }

    /// Each model shrinks into the hull.
    pub(super) fn show_boarding(&mut self, transport: UnitId, models: &[ModelId]) {
        let hull: Option<Vector> = self.miniatures.middle(transport);
        for &model in models {
            if let Some(((likeness, ..), hull)) = self.likeness(model, BOARDING).zip(hull) {
                likeness
                    .flying_to(hull)
                    .growing(1.0, 0.6)
                    .flourish()
                    .spawn(&mut self.miniatures.commands);
            }
            self.miniatures.take_off(model);
        }
    }

    pub(super) fn show_wound(&mut self, model: ModelId, change: String, left: u8) {
        let before = self
            .miniatures
            .get(model)
            .map(|(mut it, _)| std::mem::replace(&mut it.wounds, left));
        if let Some((flinch, ..)) = self.likeness(model, 0.45).filter(|_| before > Some(left)) {
            let flinch = flinch.tinted(HURT).growing(1.15, 1.0).sounding(Cue::Wound);
            flinch.spawn(&mut self.miniatures.commands);
        }
        self.call_out(
            self.miniatures.position(model),
            change,
            Tone::Caution.colour(),
        );
    }

    pub(super) fn show_casualty(&mut self, game: &Game, model: ModelId, fate: Fate) {
        let Some((body, at, base)) = self.likeness(model, FALL) else {
            return;
        };
        self.miniatures.take_off(model);
        let (commands, profile) = (&mut self.miniatures.commands, game.profile(model));
        if matches!(fate, Fate::Fled | Fate::Vanished | Fate::Extracted) {
            return body.spawn(commands);
        }
        body.tinted(HURT)
            .growing(1.15, 0.85)
            .turning(if profile.has_hull() { 0.0 } else { 50.0 })
            .spawn(commands);
        let burst = match profile.is_vehicle() {
            true => Effect::new("effects/explosion", at, base * 2.5, FALL).sounding(Cue::Explosion),
            false => Effect::new("effects/splash", at, base * 2.0, FALL * 0.6)
                .tinted(remains::blood(profile))
                .sounding(Cue::Fall),
        };
        burst
            .facing(remains::sprawl(model))
            .growing(0.3, 1.0)
            .spawn(commands);
        if profile.is_monster() {
            self.cues.write(Cue::Screech);
        }
        if fate == Fate::InstantDeath {
            self.call_out(Some(at), "Instant death", Tone::Bad.colour());
        }
    }

    pub(super) fn show_notice(&mut self, unit: UnitId, notice: Notice) {
        let (words, tone) = match notice {
            Notice::WentToGround => ("Gone to ground", Tone::Caution),
            Notice::Pinned => ("Pinned", Tone::Caution),
            Notice::Broke { .. } => ("Falling back", Tone::Bad),
            Notice::Regrouped => ("Regrouped", Tone::Good),
            Notice::SteppedIn { .. } => ("Look out, sir!", Tone::Good),
            Notice::Damaged(Damage::Shaken) => ("Shaken", Tone::Caution),
            Notice::Damaged(Damage::Stunned) => ("Stunned", Tone::Caution),
            Notice::Damaged(Damage::WeaponDestroyed(_)) => ("Weapon destroyed", Tone::Bad),
            Notice::Damaged(Damage::Immobilised) => ("Immobilised", Tone::Bad),
            Notice::Grounded => ("Grounded", Tone::Good),
            Notice::Perils { .. } => ("Perils of the Warp", Tone::Caution),
            Notice::Denied => ("Denied", Tone::Good),
            Notice::Rampage => ("Blind Rampage", Tone::Bad),
            Notice::Backlash => ("Backlash", Tone::Good),
            Notice::Spent => ("Spent", Tone::Caution),
            Notice::DeclaredCharge { .. } => ("Charge!", Tone::Bad),
            Notice::ChargeFailed { .. } => ("Charge falls short", Tone::Caution),
            Notice::Duel {
                challenger,
                champion,
            } => {
                self.animation.duels.push([challenger, champion]);
                ("Challenge", Tone::Caution)
            }
            Notice::Smashes { .. } => ("Smash", Tone::Bad),
            Notice::Caught => ("Caught", Tone::Bad),
            Notice::Ordered { order, .. } => (order.name(), Tone::Defender),
            Notice::Disobeyed => ("Order not obeyed", Tone::Caution),
            Notice::Waaagh => ("Waaagh!", Tone::Caution),
            Notice::Smoke => ("Smoke", Tone::Good),
            Notice::Repaired => ("Repaired", Tone::Good),
            Notice::SecondChance(rule) => (rule.name(), Tone::Caution),
            Notice::Afraid => ("Afraid", Tone::Caution),
            Notice::Refused { .. } => ("Challenge refused", Tone::Caution),
            Notice::Stripped { .. } => ("Armour stripped", Tone::Bad),
            Notice::Overheats { .. } => ("Gets Hot", Tone::Caution),
            Notice::ForceWeapon { .. } => ("Force weapon", Tone::Good),
            Notice::Reanimated { .. } => ("Reanimated", Tone::Caution),
            Notice::Built { .. } => ("A new base", Tone::Caution),
            Notice::TankShock => ("Tank shock!", Tone::Bad),
            Notice::Stands { .. } => ("Stands in its way", Tone::Caution),
            Notice::Rams { .. } => ("Ram!", Tone::Bad),
            Notice::Stranded => ("Falls short", Tone::Caution),
            Notice::Granted(rule) => (rule.name(), Tone::Attacker),
            _ => return,
        };
        self.call_out(self.miniatures.middle(unit), words, tone.colour());
    }
}
