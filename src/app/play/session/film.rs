//! Setting a game aside, untouched, while part of it is played again for a clip.

use std::ops::Range;

use super::{Mode, Session};
use crate::app::play::Played;

impl<G: Played> Session<G> {
    pub fn is_filming(&self) -> bool {
        self.set_aside.is_some()
    }

    /// Becomes a replay of these steps, and gives those of them that the game has.
    pub(in crate::app::play) fn begin_filming(
        &mut self,
        steps: Range<usize>,
        is_unhurried: bool,
    ) -> Range<usize> {
        self.drain();
        let recorded = self.whole().first(steps.end);
        let start = recorded.first(steps.start);
        let steps = start.steps().len()..recorded.steps().len();
        let film = Self {
            // No preview of the one must be taken for the other's.
            revision: self.revision + (1 << 32),
            live_revision: self.live_revision,
            pause_at: is_unhurried.then_some(usize::MAX),
            ..Self::with_mode(start, Mode::Replay(recorded))
        };
        let game = std::mem::replace(self, film);
        self.set_aside = Some(game.into());
        steps
    }

    pub(in crate::app::play) fn end_filming(&mut self) {
        if let Some(game) = self.set_aside.take() {
            *self = Self {
                jumped: true,
                ..*game
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::app::horde::turn::plugin;
    use crate::app::play::Session;
    use crate::app::play::testing::{app, last_stand, run_until, session};
    use crate::horde::{Game, Seat};
    use crate::table::Rules;

    #[test]
    fn a_film_plays_just_its_steps_and_leaves_the_game_as_it_was() {
        let mut app = app(last_stand(Seat::Hold, 1), plugin);
        run_until::<Game>(&mut app, |session| session.game().round() == 2);
        let state = |session: &Session<Game>| {
            let game = serde_json::to_string(session.game()).unwrap();
            let counts = (
                session.revision(),
                session.live_revision,
                session.timeline().beats().len(),
            );
            (
                game,
                session.history().steps().len(),
                counts,
                session.is_live(),
            )
        };
        let mut live = app.world_mut().resource_mut::<Session<Game>>();
        let before = state(&live);
        live.begin_filming(3..9, false);
        assert_eq!(live.history().steps().len(), 3);
        run_until::<Game>(&mut app, |session| !session.is_running());
        let film = session::<Game>(&app);
        assert_eq!(film.history().steps().len(), 9);
        assert!(
            matches!(film.save(), crate::files::Save::Horde(it) if it.steps().len() == before.1)
        );
        app.world_mut()
            .resource_mut::<Session<Game>>()
            .end_filming();
        assert_eq!(state(session(&app)), before);
    }
}
