//! Where every piece stood at the end of each round, found by playing the game again.

use crate::app::art::{BASE_SHARE, Layout, Picture};
use crate::dogfight::geometry::{Asteroid, Size};
use crate::dogfight::level::AsteroidEntry;
use crate::files::Save;
use crate::table::{Events, History, Rules, Vector};
use crate::{dogfight, horde};

/// One drawing on the table.
pub struct Figure {
    pub drawing: String,
    pub at: Vector,
    pub heading: f32,
    /// Of the whole square drawing, overhang included.
    pub size: f32,
    /// The side whose colour frames it, since every ship's base is grey.
    pub frame: Option<usize>,
}

pub struct Round {
    /// 0 is the deployment.
    pub number: u32,
    pub figures: Vec<Figure>,
}

pub fn of(save: &Save) -> Vec<Round> {
    match save {
        Save::Horde(history) => rounds(history, models),
        Save::Dogfight(history) => rounds(history, ships),
    }
}

/// The table, with any asteroids that were scattered for this game alone.
pub fn table(save: &Save, pixels: u32) -> Picture {
    match save {
        Save::Horde(history) => history.game().level().file.picture(pixels),
        Save::Dogfight(history) => {
            let entry = |rock: &Asteroid| {
                AsteroidEntry::new(
                    rock.outline()
                        .iter()
                        .map(|corner| (corner.x, corner.y))
                        .collect(),
                )
            };
            let asteroids = history
                .game()
                .battle()
                .asteroids
                .iter()
                .map(entry)
                .collect();
            dogfight::LevelFile {
                asteroids,
                ..history.game().level().file().clone()
            }
            .picture(pixels)
        }
    }
}

/// A game that is cut has the rounds that it still holds, and the last.
fn rounds<G: Rules>(history: &History<G>, figures: impl Fn(&G) -> Vec<Figure>) -> Vec<Round> {
    let round = |game: &G| Round {
        number: game.round(),
        figures: figures(game),
    };
    let mut rounds = Vec::new();
    let mut latest = round(history.opening());
    let watch = |_, game: &G, _| {
        let before = std::mem::replace(&mut latest, round(game));
        rounds.extend((before.number != game.round()).then_some(before));
    };
    history.replay(usize::MAX, &mut Events::muted(), watch);
    rounds.push(round(history.game()));
    rounds
}

fn models(game: &horde::Game) -> Vec<Figure> {
    let mut models = Vec::from_iter(game.models());
    // The smaller lie on top, so that no monster hides a model on another floor.
    models.sort_by_key(|model| (-(model.radius * 100.0) as i32, model.spot.floor));
    let figure = |model: &horde::Model| Figure {
        drawing: format!("horde/{}", game[model.profile].art()),
        at: model.spot.at,
        heading: model.facing,
        size: model.radius * 2.0 / BASE_SHARE,
        frame: None,
    };
    models.into_iter().map(figure).collect()
}

fn ships(game: &dogfight::Game) -> Vec<Figure> {
    let figures = |ship: &dogfight::Ship| {
        let base = match ship.size() {
            Size::Small => "base-small",
            Size::Large => "base-large",
        };
        [base, &ship.pilot.ship.id].map(|name| Figure {
            drawing: format!("dogfight/{name}"),
            at: ship.pose.at(),
            heading: ship.pose.heading(),
            size: ship.size().width() / BASE_SHARE,
            frame: (name == base).then_some(ship.side as usize),
        })
    };
    game.battle().flying().flat_map(figures).collect()
}
