//! Wounds, casualties, and the words that rise from a unit when something befalls it.

use bevy::color::Color;

use super::Animator;
use crate::app::art;
use crate::app::board::{self, Effect, layer};
use crate::app::cue::Cue;
use crate::app::theme::Tone;
use crate::horde::{Damage, Fate, Game, ModelId, Notice, Side, UnitId};

const ICHOR: Color = Color::srgba(0.42, 0.16, 0.55, 0.8);
const BLOOD: Color = Color::srgba(0.55, 0.05, 0.05, 0.85);
const FADE: f32 = 1.0;
const STAIN: f32 = 3.0;

impl Animator<'_, '_> {
    pub(super) fn show_wound(&mut self, model: ModelId, change: String, left: u8) {
        if let Some((mut miniature, _)) = self.miniatures.get(model) {
            miniature.wounds = left;
        }
        self.call_out(
            self.miniatures.position(model),
            change,
            Tone::Caution.colour(),
        );
    }

    pub(super) fn show_casualty(&mut self, game: &Game, model: ModelId, fate: Fate) {
        let Some((miniature, transform)) = self.miniatures.get(model) else {
            return;
        };
        let (at, heading, base) = (
            board::position(&transform),
            board::heading(&transform),
            2.0 * miniature.radius,
        );
        let stain = if miniature.side == Side::Defender {
            BLOOD
        } else {
            ICHOR
        };
        let body = Effect::new(&miniature.art, at, base / art::BASE_SHARE, FADE)
            .facing(heading)
            .on_layer(layer::PIECES);
        self.miniatures.take_off(model);
        let commands = &mut self.miniatures.commands;
        if matches!(fate, Fate::Fled | Fate::Vanished) {
            return body.spawn(commands);
        }
        body.tinted(Color::srgb(1.0, 0.45, 0.4))
            .growing(1.15, 0.8)
            .spawn(commands);
        if game.profile(model).is_walker() {
            Effect::new("effects/explosion", at, base * 2.5, FADE)
                .growing(0.3, 1.0)
                .spawn(commands);
            self.cues.write(Cue::Explosion);
        } else {
            let splat = Effect::new("effects/splat", at, base * 1.9, STAIN)
                .facing(heading)
                .tinted(stain);
            splat
                .growing(0.7, 1.0)
                .on_layer(layer::MARKS)
                .spawn(commands);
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
            Notice::Granted(rule) => (rule.name(), Tone::Attacker),
            _ => return,
        };
        self.call_out(self.miniatures.middle(unit), words, tone.colour());
    }
}
