//! What a mission's news looks like on the table.

use super::Animator;
use crate::app::board::Effect;
use crate::app::cue::Cue;
use crate::app::theme::Tone;
use crate::horde::rules::mission::BARRAGE_RADIUS;
use crate::horde::{Game, ModelId};
use crate::mission::{Boon, News};
use crate::table::{Vector, shapes};

const SHELLS: u8 = 7;
/// The turn between one shell and the next that spreads them most evenly.
const GOLDEN_ANGLE: f32 = 137.5;

impl Animator<'_, '_> {
    pub(super) fn show_news(&mut self, game: &Game, news: News) {
        if let News::Extracted { piece, .. } = news {
            let at: Option<Vector> = self.miniatures.position(ModelId(piece));
            self.call_out(at, "Got out", Tone::Good.colour());
        }
        let commands = &mut self.miniatures.commands;
        match game.level().mission().and_then(|it| news.boon(it)) {
            Some((Boon::Barricade, at)) => Effect::new("effects/smoke", at, 6.0, 0.9)
                .growing(0.4, 1.0)
                .flourish()
                .spawn(commands),
            Some((Boon::Barrage, at)) => {
                for shell in (0..SHELLS).map(f32::from) {
                    let out: f32 = 0.8 * BARRAGE_RADIUS * (shell / f32::from(SHELLS)).sqrt();
                    let place: Vector = at + shapes::toward(shell * GOLDEN_ANGLE) * out;
                    Effect::new("effects/explosion", place, 3.5, 0.6)
                        .growing(0.3, 1.0)
                        .facing(shell * 50.0)
                        .sounding(Cue::Explosion)
                        .after(0.3 + 0.09 * shell)
                        .spawn(commands);
                }
            }
            _ => {}
        }
    }
}
