//! Opens each beat: names it, points the camera at it, and gives it its time.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Animator;
use super::pacing::Pace;
use crate::app::board::{CAMERA_SECONDS, Shot};
use crate::app::horde::beats::{self, Beat, Kind};
use crate::app::horde::miniatures::Miniature;
use crate::app::horde::{HordeSession, headlines, takes_orders};
use crate::horde::{Event, Game, Phase, Side, UnitId};
use crate::table::Vector;

/// The least that a shot shows, across and down, in inches.
const WIDE: Vector = Vector::new(51.0, 0.0);
const NEAR: Vector = Vector::new(0.0, 18.0);
const CLOSE_UP: Vector = Vector::new(0.0, 12.0);
/// Inches round a beat's pieces.
const MARGIN: f32 = 1.0;
/// Beats that get less than this share of their time pass too quickly for the camera to visit each.
const TOO_QUICK_TO_VISIT: f32 = 0.3;

#[derive(Resource, Default)]
pub struct Director {
    /// The latest beat that took any time.
    pub beat: Beat,
    /// Where its pieces go, and where its blasts land.
    pub places: Vec<(Vector, f32)>,
    /// How long each of the beat's remaining events holds the screen.
    holds: VecDeque<f32>,
    /// How long its moves take, if they are made together.
    together: Option<f32>,
    /// The camera is on its way, and the beat waits for it.
    is_leading_in: bool,
    pub pace: Pace,
}

impl Director {
    pub fn features(&self, miniature: &Miniature) -> bool {
        self.beat.units.contains(&miniature.unit) || self.beat.models.contains(&miniature.id)
    }

    pub fn is_leading_in(&self) -> bool {
        self.is_leading_in
    }

    /// The camera is on its way to something that the dice on show have no part in.
    pub fn is_changing_the_subject(&self) -> bool {
        self.is_leading_in && !self.beat.kind.is_dramatic()
    }

    /// How long the next event's motion lasts, and how long it holds the screen.
    pub fn next_timing(&mut self) -> (f32, f32) {
        let hold = self.holds.pop_front().unwrap_or_default();
        (self.together.unwrap_or(hold), hold)
    }
}

impl Animator<'_, '_> {
    /// Call it when an event is due. Says whether that may be shown now.
    pub fn cue(&mut self, session: &mut HordeSession) -> bool {
        if let Some(Event::PhaseBegan {
            phase: Phase::Movement,
            ..
        }) = session.coming().next()
            && !session.is_studied()
        {
            self.viewport.release();
        }
        if std::mem::take(&mut self.director.is_leading_in) {
            self.viewport.arrive();
        } else if self.director.holds.is_empty() && self.open_beat(session) {
            self.director.is_leading_in = true;
            self.director.pace.spend(CAMERA_SECONDS);
            session.hold(CAMERA_SECONDS);
        }
        !self.director.is_leading_in
    }

    /// Says whether the beat must wait for the camera.
    fn open_beat(&mut self, session: &mut HordeSession) -> bool {
        let (game, coming) = (session.game(), Vec::from_iter(session.coming()));
        let beat = beats::first(game, &coming);
        let events = &coming[..beat.length];
        let (holds, share) = self.director.pace.allot(session, &beat, events);
        let seconds: f32 = holds.iter().sum();
        self.director.together = (beat.kind == Kind::March).then_some(seconds);
        self.director.holds = holds.into();
        if seconds == 0.0 {
            return false;
        }
        let caption = headlines::of_beat(game, &beat, events);
        self.animation.orders.clear();
        if !matches!(beat.kind, Kind::Other | Kind::Fall) {
            self.animation.marker = None;
        }
        if self.director.beat.kind != Kind::Wave || beat.kind != Kind::March {
            self.animation.wave = None;
        }
        if matches!(beat.kind, Kind::Fight | Kind::Duel | Kind::Fall) {
            let of_models = beat.models.iter().map(|&model| game[model].unit);
            let units = of_models.chain(beat.units.iter().copied());
            let is_followed =
                |&unit: &UnitId| beat.kind == Kind::Fall || game[unit].side == Side::Defender;
            self.animation.focus = units.filter(is_followed).collect();
        }
        (self.director.beat, self.director.places) = (beat, places(game, events));
        let is_the_players = session.is_live() && takes_orders(game);
        let must_wait = self.preferences.moves_camera() && !is_the_players && {
            let shot = self.shot(game, share);
            self.viewport.direct(&shot)
        };
        // What follows a great moment goes on under its name, but without its title card.
        session
            .caption
            .iter_mut()
            .for_each(|earlier| earlier.is_dramatic = false);
        session.caption = caption.or(session.caption.take());
        must_wait
    }

    fn shot(&self, game: &Game, share: f32) -> Shot {
        let director = &self.director;
        let mut subject = self
            .miniatures
            .discs(|miniature| director.features(miniature));
        subject.extend(&director.places);
        let least = match director.beat.kind {
            Kind::Fall | Kind::Duel => CLOSE_UP,
            Kind::LastStand => NEAR,
            Kind::March | Kind::Wave | Kind::Other => WIDE,
            _ if share < TOO_QUICK_TO_VISIT => WIDE,
            _ => NEAR,
        };
        let defenders = game.models_of(Side::Defender).map(|model| model.spot.at);
        let context = defenders.filter(|_| least == WIDE).collect();
        Shot {
            subject,
            context,
            margin: MARGIN,
            least,
        }
    }
}

fn places(game: &Game, events: &[&Event]) -> Vec<(Vector, f32)> {
    let mut places = Vec::new();
    for event in events {
        match event {
            Event::Moved { strides, .. } => places.extend(strides.iter().flat_map(|stride| {
                stride
                    .path
                    .iter()
                    .map(|spot| (spot.at, game[stride.model].radius))
            })),
            Event::Blast { landed, radius, .. } => places.push((landed.at, *radius)),
            _ => {}
        }
    }
    places
}
