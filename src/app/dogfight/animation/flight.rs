//! Maneuvers and actions: the template is laid, the ship flies along it, and the template lifts.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::Animator;
use crate::app::art;
use crate::app::board::{AnimationTime, BoardTexture, Effect, Glide, layer};
use crate::app::theme::{self, Tone};
use crate::dogfight::geometry::{Pose, Template};
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Action, Whereabouts};
use crate::dogfight::{Cause, Shifting, Ship, ShipId};
use crate::table::Vector;

/// Poses along a flight, and in the spin that ends a Koiogran turn.
const FLIGHT_POSES: u8 = 24;
const SPIN_POSES: u8 = 9;
/// The share of a template's time on the board that laying it takes, and lifting it again.
const HANDLING: f32 = 0.16;

pub struct Move {
    /// As it was when it activated.
    pub ship: Ship,
    pub flight: Flight,
    pub cause: Cause,
    pub why: String,
    /// The share of its time that passes before the template is laid.
    pub lead_in: f32,
    pub is_under_way: bool,
}

#[derive(Component)]
pub struct LaidTemplate {
    /// Negative until it is laid.
    age: f32,
    life: f32,
}

pub fn fade_templates(
    mut commands: Commands,
    time: Res<AnimationTime>,
    mut laid: Query<(Entity, &mut LaidTemplate, &mut Sprite)>,
) {
    for (entity, mut template, mut sprite) in &mut laid {
        template.age += time.seconds;
        let share = template.age / template.life;
        sprite
            .color
            .set_alpha((share.min(1.0 - share) / HANDLING).clamp(0.0, 1.0));
        if share >= 1.0 {
            commands.entity(entity).try_despawn();
        }
    }
}

/// The ship's poses along its template, and through the spin that ends a Koiogran turn.
pub fn poses(flight: &Flight) -> Vec<Pose> {
    let along =
        (0..=FLIGHT_POSES).map(|step| flight.pose_at(f32::from(step) / f32::from(FLIGHT_POSES)));
    let arrival = flight.pose_at(1.0);
    let spins = (arrival.heading() - flight.end.pose.heading()).rem_euclid(360.0);
    along
        .chain(between(arrival, flight.end.pose).filter(|_| (1.0..359.0).contains(&spins)))
        .collect()
}

/// The poses after `from` on the way to `to`, turning the shorter way.
fn between(from: Pose, to: Pose) -> impl Iterator<Item = Pose> {
    let turn = 180.0 - (from.heading() - to.heading() + 180.0).rem_euclid(360.0);
    (1..=SPIN_POSES).map(move |step| {
        let share = f32::from(step) / f32::from(SPIN_POSES);
        Pose::new(
            from.at().lerp(to.at(), share),
            from.heading() + turn * share,
        )
    })
}

impl Animator<'_, '_> {
    pub fn show_action(&mut self, ship: ShipId, action: Action, from: Pose, seconds: f32) {
        let Some(start) = self.starships.base(ship).map(|base| base.placed(from)) else {
            return;
        };
        let Some(step) = action.reposition(start) else {
            return;
        };
        let (name, poses) = if step.shift.hand.is_none() {
            let template = Template::new(start, step.shift.template);
            let pose = |step| {
                template.pose_toward(template.length(), f32::from(step) / f32::from(FLIGHT_POSES))
            };
            ("Boost", (0..=FLIGHT_POSES).map(pose).collect())
        } else {
            ("Barrel roll", vec![from, step.end.pose])
        };
        self.call_out(ship, name, theme::TEXT);
        self.fly_along(ship, &step.outline(), theme::TEXT, poses, 0.0, seconds);
    }

    pub(super) fn show_shift(
        &mut self,
        ship: ShipId,
        kind: Shifting,
        from: Pose,
        to: Pose,
        seconds: f32,
    ) {
        self.starships.put(ship, from, Whereabouts::Flying);
        let path = [from]
            .into_iter()
            .chain(between(from, to))
            .map(|pose| (pose.at(), pose.heading()));
        self.starships.send(ship, Glide::flying(path, seconds), to);
        let name = match kind {
            Shifting::Decloak => "Decloak",
            Shifting::Tractor => "Dragged",
            Shifting::Launch => "Launch",
            Shifting::Rotate => "Turns about",
            Shifting::Arrival => "Arrives",
        };
        self.call_out(ship, name, theme::TEXT);
    }

    /// Lays a template after `wait` seconds, and sends the ship through these poses.
    pub fn fly_along(
        &mut self,
        ship: ShipId,
        outline: &[Vector],
        colour: Color32,
        poses: Vec<Pose>,
        wait: f32,
        seconds: f32,
    ) {
        let picture = art::template(outline, self.viewport.pixels_per_unit() * 1.5);
        let (mut sprite, place) =
            BoardTexture::new(picture, &mut self.images).sprite(Vector::ZERO, layer::MARKS);
        sprite.color = theme::tint(colour).with_alpha(0.0);
        self.starships.commands.spawn((
            LaidTemplate {
                age: -wait,
                life: seconds,
            },
            sprite,
            place,
        ));
        let Some(&end) = poses.last() else { return };
        let path = poses.iter().map(|pose| (pose.at(), pose.heading()));
        let glide =
            Glide::flying(path, seconds * (1.0 - 2.0 * HANDLING)).after(wait + seconds * HANDLING);
        self.starships.send(ship, glide, end);
    }

    pub(super) fn show_lock(&mut self, ship: ShipId, target: ShipId) {
        self.starships
            .change(ship, |shown| shown.locks.push(target));
        self.call_out(ship, "Target lock", Tone::Caution.colour());
        if let Some(base) = self.starships.base(target) {
            let ring = Effect::new("effects/ring", base.at(), 2.0 * base.size.width(), 0.8)
                .growing(3.0, 0.9);
            ring.tinted(theme::tint(Tone::Bad.colour()))
                .spawn(&mut self.starships.commands);
        }
    }
}
