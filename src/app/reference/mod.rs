//! The searchable rules reference, which opens over any screen.

mod article;
mod book;
mod cards;
mod page;
mod reader;
#[cfg(test)]
mod tests;
mod units;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::play::Session;
use super::screen::{Panels, Screen};
use super::topic;
use crate::horde;
use article::Game;
use book::Book;
use reader::Reader;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Panels::Over));
}

fn show(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    horde: Option<Res<Session<horde::Game>>>,
    mut reader: Local<Option<Reader>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(topic) = topic::take(context) {
        let game = match screen.get() {
            Screen::Dogfight | Screen::Squads => Game::Dogfight,
            _ => Game::Horde,
        };
        let in_play = horde.as_ref().filter(|_| *screen.get() == Screen::Horde);
        let book = Book::new(in_play.map(|session| &**session.game().level()));
        *reader = Some(Reader::open(book, game, &topic));
    }
    reader.take_if(|reader| !reader.show(context));
    Ok(())
}
