//! A level's mission in play: asking its judge, and doing what the news asks.

mod boons;
mod scene;
mod units;

pub use boons::{
    BARRAGE_HITS, BARRAGE_RADIUS, SHELL, barricade_at, check_pick, pick, under_barrage,
};
pub use scene::listed;
pub use units::{recognise, set_out};

use super::arrivals::waves;
use super::{assault, roster, turn, vehicles};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::level::limits::MOST_SUPPLY;
use crate::horde::state::{Battle, Ending, Event, Events, Fate, Game, Stage};
use crate::mission::{Boon, Moment, News, Verdict};
use crate::table::Vector;

/// Opens the first objectives, before deployment.
pub fn open(game: &mut Game) {
    if game.level.mission().is_some() {
        game.reserves.foretold = waves::foretell(game);
        judge(game, Moment::PhaseEnds, &mut Events::muted());
    }
}

pub fn judge(game: &mut Game, moment: Moment, events: &mut Events) {
    units::bring_on(game, events);
    let Some(all) = game.battle.scene().map(|scene| scene.judge(moment)) else {
        return;
    };
    let mut has_extracted: bool = false;
    for news in all {
        tell(game, news, events);
        if let News::Extracted { piece, .. } = news {
            roster::remove(game, ModelId(piece), Fate::Extracted, None, events);
            has_extracted = true;
        }
    }
    if has_extracted {
        let is_stranded = |unit: &UnitId| game[*unit].aboard.is_some_and(|it| !game[it].is_alive());
        for unit in Vec::from_iter(game.riders.iter().copied().filter(is_stranded)) {
            vehicles::set_down(game, unit, events);
        }
        assault::release_idle_fights(game);
    }
}

/// The last loss is judged at once, since an event may still send help or give the win.
pub fn judge_if_wiped_out(game: &mut Game, events: &mut Events) {
    let mut known: Option<usize> = None;
    while game.level.mission().is_some() && turn::is_wiped_out(game) {
        let told: usize = game.progress.dated().len();
        if known.replace(told) == Some(told) {
            return;
        }
        judge(game, Moment::PhaseEnds, events);
    }
}

fn tell(game: &mut Game, news: News, events: &mut Events) {
    note(game, news);
    events.tell(|| Event::Mission(news));
    if !game.expected.is_empty() && matches!(news, News::Happened(_) | News::Picked(_)) {
        units::bring_on(game, events);
    }
}

/// What news changes that no other event tells, so a replay does this too.
pub fn note(game: &mut Game, news: News) {
    let battle: &mut Battle = &mut game.battle;
    let Some(mission) = battle.level.mission() else {
        return;
    };
    battle
        .expected
        .extend(battle.progress.newly_called(mission, news));
    if let Some((Boon::Barricade, at)) = news.boon(mission) {
        battle.barricades.push((at, barricade_at(battle, at).turn));
        battle.wrecked.take();
    }
    battle.progress.note(battle.round, news);
}

pub fn ending(battle: &Battle, verdict: Verdict) -> Ending {
    let has_escaped = |news: News| matches!(news, News::Extracted { .. });
    match verdict.is_win() {
        true => Ending::Objective,
        false if turn::is_wiped_out(battle) && !battle.progress.news().any(has_escaped) => {
            Ending::WipedOut
        }
        false => Ending::Failed,
    }
}

fn is_on_board(battle: &Battle, at: Vector) -> bool {
    battle.level.terrain.on_board(at, 0.0)
}

/// Whether news that was read from a file can be of this game.
pub fn fits(battle: &Battle, news: News) -> bool {
    battle
        .level
        .mission()
        .is_some_and(|mission| news.fits(mission))
        && match news {
            News::Scanned { by: piece, .. }
            | News::Taken { by: piece, .. }
            | News::Delivered { by: piece, .. }
            | News::Extracted { piece, .. } => battle.has_model(ModelId(piece)),
            News::Fell { at, .. } => is_on_board(battle, at),
            News::Picked(pick) => {
                is_on_board(battle, pick.at) && battle.barricades.len() <= MOST_SUPPLY
            }
            _ => true,
        }
}

pub fn is_sound(battle: &Battle) -> bool {
    let mut musters = battle.models.iter().filter_map(|model| model.muster);
    battle.progress.news().all(|news| fits(battle, news))
        && (!battle.progress.is_choosing() || battle.stage == Stage::Closed)
        && battle.expected.len() <= battle.level.cast.len()
        && battle
            .expected
            .iter()
            .all(|&unit| unit < battle.level.cast.len())
        && musters.all(|number| battle.level.muster(number).is_some())
        && battle.barricades.len() <= MOST_SUPPLY
        && (battle.barricades.iter())
            .all(|&(at, turn)| is_on_board(battle, at) && turn.abs() <= 360.0)
}
