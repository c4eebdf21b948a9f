use bevy::prelude::*;

use super::remains::{MOST_MARKS, Mark, shown_so_far};
use crate::app::board::{Scenery, layer};
use crate::app::play::testing::{self, run_until, session};
use crate::app::play::{Played, Session};
use crate::table::{Events, History, Rules, Vector};
use crate::{app, dogfight, horde};

fn marks(app: &mut App, prefix: &str) -> Vec<Mark> {
    app.update();
    let mut query = app.world_mut().query::<&Mark>();
    let all = query
        .iter(app.world())
        .filter(|mark| mark.drawing.starts_with(prefix));
    let mut marks = Vec::from_iter(all.cloned());
    marks.sort_by_key(|mark| format!("{mark:?}"));
    marks
}

fn played_out<G: Played>(game: G) -> History<G> {
    let mut history = History::new(game);
    while let Some(command) = history.game().automatic() {
        history.step(command, &mut Events::muted()).unwrap();
    }
    history
}

fn open<G: Played>(app: &mut App, history: History<G>) {
    app.insert_resource(Session::resume(history));
}

#[test]
fn the_dead_lie_where_they_fell_whether_watched_or_opened_and_rise_when_it_is_taken_back() {
    let game = testing::last_stand(horde::Seat::Hold, 6);
    let mut app = testing::app(game, app::horde::turn::plugin);
    run_until::<horde::Game>(&mut app, |session| {
        session.game().tally().deaths.len() > 12 && session.is_still()
    });
    let (watched, bodies) = (marks(&mut app, ""), marks(&mut app, "fallen/"));
    let history = session::<horde::Game>(&app).history().clone();
    let game = history.game();
    let dead = game.tally().deaths.iter();
    let dead = Vec::from_iter(dead.filter(|death| !death.fled && !game[death.profile].is_walker()));
    for death in &dead {
        let floor = death.spot.floor;
        let layers = layer::lying_on(floor)..layer::lying_on(floor + 1);
        let mut there = bodies.iter().filter(|body| body.at == death.spot.at);
        let body = there.find(|body| layers.contains(&body.layer)).unwrap();
        assert_eq!(body.deck.map_or(0, |deck| deck.1), floor);
    }
    assert!((dead.len()..=dead.len() + 1).contains(&bodies.len()));
    let all = history.steps().len();
    app.world_mut()
        .resource_mut::<Session<horde::Game>>()
        .look_back(all / 2);
    assert!(marks(&mut app, "").len() < watched.len());
    app.world_mut()
        .resource_mut::<Session<horde::Game>>()
        .go_live();
    assert_eq!(marks(&mut app, ""), watched);
    open(&mut app, history.first(0));
    assert_eq!(marks(&mut app, ""), []);
    open(&mut app, history);
    assert_eq!(marks(&mut app, ""), watched);
}

#[test]
fn nobody_lies_dead_before_the_blow_is_shown() {
    let game = testing::last_stand(horde::Seat::Hold, 6);
    let mut app = testing::app(game, app::horde::turn::plugin);
    run_until::<horde::Game>(&mut app, |session| {
        !session.game().tally().deaths.is_empty()
    });
    assert!(!session::<horde::Game>(&app).is_still());
    assert_eq!(marks(&mut app, "fallen/"), []);
}

#[test]
fn marks_go_with_a_floor_that_is_cut_away() {
    let history = played_out(testing::last_stand(horde::Seat::Hold, 1));
    let mut app = testing::app(history.opening().clone(), app::horde::turn::plugin);
    open(&mut app, history);
    let all = marks(&mut app, "");
    assert!(all.iter().any(|mark| mark.deck.is_some()));
    app.world_mut().resource_mut::<Scenery>().floor = Some(0);
    app.update();
    let mut query = app.world_mut().query::<(&Mark, &Sprite)>();
    for (mark, sprite) in query.iter(app.world()) {
        assert_eq!(sprite.color.alpha() == 0.0, mark.deck.is_some());
    }
}

#[test]
fn only_the_newest_marks_are_kept() {
    let history = played_out(testing::training_sim(dogfight::PilotLevel::Veteran));
    let flood = |_: &dogfight::Game, _: &[dogfight::rules::Event]| {
        let mark = |index: usize| Mark {
            at: Vector::splat(index as f32),
            heading: 0.0,
            size: 1.0,
            layer: 0.0,
            colour: Color::WHITE,
            deck: None,
            drawing: String::new(),
        };
        Vec::from_iter((0..MOST_MARKS + 50).map(mark))
    };
    let kept = shown_so_far(&Session::resume(history), flood);
    assert_eq!((kept.len(), kept[MOST_MARKS - 1].at.x), (MOST_MARKS, 50.0));
}

#[test]
fn each_ship_that_is_destroyed_leaves_a_wreck() {
    let history = played_out(testing::training_sim(dogfight::PilotLevel::Veteran));
    let mut app = testing::app(history.opening().clone(), app::dogfight::turn::plugin);
    let losses = history.game().tally().losses.clone();
    assert!(history.game().is_over());
    open(&mut app, history);
    let wrecks = marks(&mut app, "wrecked/");
    assert_eq!(
        wrecks.len(),
        losses.iter().filter(|loss| !loss.fled).count()
    );
    assert!(!wrecks.is_empty());
}
