//! Motion on the board: pieces that glide, effects that play once, and words that rise.
//! None of it touches the game.

use bevy::math::curve::{Curve, EaseFunction};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Color32};

use super::{Drawing, Overlay, heading, layer, placed};
use crate::table::{Vector, shapes};

/// How fast animations run.
#[derive(Resource, Default)]
pub struct AnimationTime {
    /// Animation time that passes this frame.
    pub seconds: f32,
}

/// Carries a piece along a path, eased, and then removes itself.
#[derive(Component)]
pub struct Glide {
    path: Vec<Vector>,
    /// One for each point of the path. Without them the piece turns to face its way.
    headings: Option<Vec<f32>>,
    clock: Clock,
}

impl Glide {
    pub fn walking(path: Vec<Vector>, seconds: f32) -> Self {
        Self {
            path,
            headings: None,
            clock: Clock::new(seconds),
        }
    }

    /// Through these positions and headings.
    pub fn flying(poses: impl IntoIterator<Item = (Vector, f32)>, seconds: f32) -> Self {
        let (path, headings) = poses.into_iter().unzip();
        Self {
            path,
            headings: Some(headings),
            clock: Clock::new(seconds),
        }
    }

    pub fn after(mut self, seconds: f32) -> Self {
        self.clock.elapsed = -seconds;
        self
    }

    /// The leg that `share` of the way lies on, and how far along it. A flight's poses are evenly
    /// spaced in time, so that it can turn on the spot.
    fn leg(&self, share: f32) -> (usize, f32) {
        let lengths = self.path.windows(2).map(|leg| match self.headings {
            Some(_) => 1.0,
            None => leg[0].distance(leg[1]),
        });
        let mut left = lengths.clone().sum::<f32>() * share;
        for (index, length) in lengths.enumerate() {
            if left < length {
                return (index, left / length);
            }
            left -= length;
        }
        (self.path.len().saturating_sub(2), 1.0)
    }
}

/// A sprite that flies, grows or fades once and is then gone.
#[derive(Component, Clone)]
pub struct Effect {
    drawing: String,
    course: (Vector, Vector),
    heading: f32,
    size: f32,
    growth: (f32, f32),
    colour: Color,
    layer: f32,
    /// The share of its life after which it starts to fade.
    solid_for: f32,
    clock: Clock,
}

impl Effect {
    /// `size` is the side of the drawing on the board.
    pub fn new(drawing: impl Into<String>, at: Vector, size: f32, seconds: f32) -> Self {
        Self {
            drawing: drawing.into(),
            course: (at, at),
            heading: 0.0,
            size,
            growth: (1.0, 1.0),
            colour: Color::WHITE,
            layer: layer::EFFECTS,
            solid_for: 0.4,
            clock: Clock::new(seconds),
        }
    }

    /// Travels to a point, facing it, and stays solid until it is there.
    pub fn flying_to(mut self, to: Vector) -> Self {
        self.course.1 = to;
        self.solid_for = 0.95;
        let direction = to - self.course.0;
        self.facing(shapes::heading_of(direction))
    }

    pub fn facing(mut self, heading: f32) -> Self {
        self.heading = heading;
        self
    }

    pub fn growing(mut self, from: f32, to: f32) -> Self {
        self.growth = (from, to);
        self
    }

    pub fn tinted(mut self, colour: Color) -> Self {
        self.colour = colour;
        self
    }

    pub fn on_layer(mut self, layer: f32) -> Self {
        self.layer = layer;
        self
    }

    pub fn after(mut self, seconds: f32) -> Self {
        self.clock.elapsed = -seconds;
        self
    }

    pub fn spawn(self, commands: &mut Commands) {
        let drawing = Drawing::new(&self.drawing, self.size);
        commands.spawn((drawing, Visibility::Hidden, self));
    }
}

/// Words that rise from a point and fade, such as "-1" or "Pinned".
#[derive(Component)]
pub struct Callout {
    at: Vector,
    text: String,
    colour: Color32,
    clock: Clock,
}

impl Callout {
    pub fn new(at: Vector, text: impl Into<String>, colour: Color32) -> Self {
        Self {
            at,
            text: text.into(),
            colour,
            clock: Clock::new(1.6),
        }
    }

    /// Each newer one pushes those in its way upward.
    pub fn draw_all<'a>(callouts: impl Iterator<Item = &'a Self>, overlay: &Overlay) {
        const ROOM: egui::Vec2 = egui::vec2(70.0, 21.0);
        let mut callouts: Vec<&Self> = callouts.collect();
        callouts.sort_by(|a, b| a.clock.elapsed.total_cmp(&b.clock.elapsed));
        let mut taken: Vec<egui::Pos2> = Vec::new();
        for callout in callouts {
            let share = callout.clock.share();
            let mut at = overlay.at(callout.at);
            at.y -= 14.0 + 22.0 * EaseFunction::CubicOut.sample_clamped(share);
            taken.sort_by(|a, b| b.y.total_cmp(&a.y));
            for other in &taken {
                if (at.x - other.x).abs() < ROOM.x && (at.y - other.y).abs() < ROOM.y {
                    at.y = other.y - ROOM.y;
                }
            }
            taken.push(at);
            let colour = callout
                .colour
                .gamma_multiply(((1.0 - share) * 4.0).min(1.0));
            overlay.label_at(at, egui::Align2::CENTER_CENTER, &callout.text, colour);
        }
    }
}

#[derive(Clone)]
struct Clock {
    /// Negative while it waits to start.
    elapsed: f32,
    length: f32,
}

impl Clock {
    fn new(length: f32) -> Self {
        Self {
            elapsed: 0.0,
            length: length.max(f32::EPSILON),
        }
    }

    fn share(&self) -> f32 {
        (self.elapsed / self.length).clamp(0.0, 1.0)
    }

    fn advance(&mut self, time: &AnimationTime) -> f32 {
        self.elapsed += time.seconds;
        self.share()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<AnimationTime>()
        .add_systems(Update, (glide, play_effects, raise_callouts, keep_drawing));
}

fn glide(
    mut commands: Commands,
    time: Res<AnimationTime>,
    mut gliding: Query<(Entity, &mut Glide, &mut Transform)>,
) {
    for (entity, mut glide, mut transform) in &mut gliding {
        let share = glide.clock.advance(&time);
        let (index, along) = glide.leg(EaseFunction::SineInOut.sample_clamped(share));
        if let (Some(&[from, to]), true) = (glide.path.get(index..index + 2), share > 0.0) {
            let facing = match &glide.headings {
                Some(headings) => turn(headings[index], headings[index + 1], along),
                None if from == to => heading(&transform),
                None => turn(
                    heading(&transform),
                    shapes::heading_of(to - from),
                    (time.seconds * 14.0).min(1.0),
                ),
            };
            let placed = placed(from.lerp(to, along), facing, transform.translation.z);
            *transform = placed.with_scale(transform.scale);
        }
        if share == 1.0 {
            commands.entity(entity).try_remove::<Glide>();
        }
    }
}

/// Part of the shorter way from one heading to another.
fn turn(from: f32, to: f32, share: f32) -> f32 {
    from + ((to - from + 180.0).rem_euclid(360.0) - 180.0) * share
}

fn play_effects(
    mut commands: Commands,
    time: Res<AnimationTime>,
    mut effects: Query<(
        Entity,
        &mut Effect,
        &mut Transform,
        &mut Sprite,
        &mut Visibility,
    )>,
) {
    for (entity, mut effect, mut transform, mut sprite, mut visibility) in &mut effects {
        let share = effect.clock.advance(&time);
        if share == 1.0 {
            commands.entity(entity).try_despawn();
        } else if effect.clock.elapsed >= 0.0 {
            let grown = EaseFunction::CubicOut.sample_clamped(share);
            let scale = effect.growth.0.lerp(effect.growth.1, grown);
            let at = effect.course.0.lerp(effect.course.1, share);
            *transform = placed(at, effect.heading, effect.layer).with_scale(Vec3::splat(scale));
            let left = ((1.0 - share) / (1.0 - effect.solid_for)).min(1.0);
            sprite.color = effect.colour.with_alpha(effect.colour.alpha() * left);
            visibility.set_if_neq(Visibility::Visible);
        }
    }
}

fn raise_callouts(
    mut commands: Commands,
    time: Res<AnimationTime>,
    mut callouts: Query<(Entity, &mut Callout)>,
) {
    for (entity, mut callout) in &mut callouts {
        if callout.clock.advance(&time) == 1.0 {
            commands.entity(entity).try_despawn();
        }
    }
}

/// The window draws only on demand, and anything in motion is a demand.
fn keep_drawing(
    moving: Query<(), Or<(With<Glide>, With<Effect>, With<Callout>)>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !moving.is_empty() {
        redraw.write(RequestRedraw);
    }
}
