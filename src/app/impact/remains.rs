//! The dead, the wrecks and the scorch marks. They are worked out afresh from the events shown so
//! far, so undo, skipping, looking back and opening a save need do nothing about them.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPostUpdateSet;

use crate::app::board::{self, AnimationTime, Drawing, Scenery};
use crate::app::play::{Played, Session};
use crate::table::Vector;

/// The oldest go when there are more. A body and its stain are two.
pub const MOST_MARKS: usize = 300;
/// A new mark waits for the blow that makes it, and then fades in.
const WAIT: f32 = 0.25;
const FADE_IN: f32 = 0.5;
const MOST_AT_ONCE: usize = 24;

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Mark {
    pub at: Vector,
    pub heading: f32,
    pub size: f32,
    pub layer: f32,
    pub colour: Color,
    /// The piece and the upper floor that it lies on, and is cut away with.
    pub deck: Option<(usize, u8)>,
    pub drawing: String,
}

/// The marks that one step's events leave, oldest first. The game is that of any later moment.
pub type Marker<G> = fn(&G, &[<G as crate::table::Rules>::Event]) -> Vec<Mark>;

/// How opaque a mark is. It counts up from below 0.
#[derive(Component)]
struct Presence(f32);

/// The revision, and the number of events to come, that the marks were last laid for.
#[derive(Resource, Default, PartialEq)]
struct Laid(Option<(u64, usize)>);

pub fn add_game<G: Played>(app: &mut App, marker: Marker<G>) {
    let systems = (
        (move || marker)
            .pipe(lay::<G>)
            .before(EguiPostUpdateSet::EndPass),
        reveal.after(EguiPostUpdateSet::EndPass),
    );
    app.init_resource::<Laid>()
        .add_observer(clear::<G>)
        .add_systems(PostUpdate, systems.run_if(resource_exists::<Session<G>>));
}

/// The newest first.
pub(super) fn shown_so_far<G: Played>(session: &Session<G>, marker: Marker<G>) -> Vec<Mark> {
    let (mut marks, mut unseen) = (Vec::new(), Vec::from_iter(session.coming().map(G::kept)));
    for step in session.history().steps().iter().rev() {
        let mut seen = Cow::from(&step.events);
        // Steps that are shown together may be shown in any order.
        for (index, event) in step.events.iter().enumerate().rev() {
            if let Some(coming) = unseen.iter().rposition(|coming| coming == event) {
                unseen.remove(coming);
                seen.to_mut().remove(index);
            }
        }
        for mark in marker(session.game(), &seen).into_iter().rev() {
            if marks.len() == MOST_MARKS {
                return marks;
            }
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
    }
    marks
}

fn lay<G: Played>(
    In(marker): In<Marker<G>>,
    mut commands: Commands,
    session: Res<Session<G>>,
    mut laid: ResMut<Laid>,
    lying: Query<(Entity, &Mark)>,
) {
    let moment = (session.revision(), session.coming().count());
    if session.is_gathering() || !laid.set_if_neq(Laid(Some(moment))) {
        return;
    }
    let mut wanted = shown_so_far(&session, marker);
    for (entity, mark) in &lying {
        match wanted.iter().position(|wanted| wanted == mark) {
            Some(index) => drop(wanted.remove(index)),
            None => commands.entity(entity).despawn(),
        }
    }
    // After a jump they are simply there.
    let is_fresh = !session.is_still() && wanted.len() < MOST_AT_ONCE;
    for mark in wanted {
        commands.spawn((
            Presence(if is_fresh { -WAIT / FADE_IN } else { 1.0 }),
            Drawing::new(&mark.drawing, mark.size),
            board::placed(mark.at, mark.heading, mark.layer),
            mark,
        ));
    }
}

fn reveal(
    time: Res<AnimationTime>,
    scenery: Res<Scenery>,
    mut marks: Query<(&Mark, &mut Presence, &mut Sprite)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for (mark, mut presence, mut sprite) in &mut marks {
        if presence.0 < 1.0 {
            presence.0 += time.seconds / FADE_IN;
            redraw.write(RequestRedraw);
        }
        let opacity = match mark.deck {
            Some((piece, floor)) if scenery.is_cut(piece, floor) => 0.0,
            _ => presence.0.clamp(0.0, 1.0),
        };
        let colour = mark.colour.with_alpha(mark.colour.alpha() * opacity);
        if sprite.color != colour {
            sprite.color = colour;
        }
    }
}

fn clear<G: Played>(
    _: On<Discard, Session<G>>,
    mut commands: Commands,
    mut laid: ResMut<Laid>,
    marks: Query<Entity, With<Mark>>,
) {
    laid.0 = None;
    for entity in &marks {
        commands.entity(entity).try_despawn();
    }
}
