//! Motion on the board: pieces that glide, effects that play once, and words that rise.
//! None of it touches the game.

use std::f32::consts::PI;

use bevy::math::curve::{Curve, EaseFunction};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Color32};

use super::{Drawing, Overlay, heading, layer, placed};
use crate::app::cue::Cue;
use crate::app::preferences::Preferences;
use crate::table::{Vector, shapes};

/// With reduced motion, a shot is shown at rest this far along its way.
const RESTING: f32 = 0.75;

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
    /// How much larger the piece is halfway, where a leap is nearest the eye.
    swell: f32,
    clock: Clock,
}

impl Glide {
    pub fn walking(path: Vec<Vector>, seconds: f32) -> Self {
        Self {
            path,
            headings: None,
            swell: 0.0,
            clock: Clock::new(seconds),
        }
    }

    /// Through these positions and headings.
    pub fn flying(poses: impl IntoIterator<Item = (Vector, f32)>, seconds: f32) -> Self {
        let (path, headings) = poses.into_iter().unzip();
        Self {
            path,
            headings: Some(headings),
            swell: 0.0,
            clock: Clock::new(seconds),
        }
    }

    pub fn after(mut self, seconds: f32) -> Self {
        self.clock.elapsed = -seconds;
        self
    }

    pub fn hopping(mut self) -> Self {
        self.swell = 0.7;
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
    /// Its width and length, in sizes.
    stretch: Vec2,
    /// How much larger it is halfway, where a thrown thing is nearest the eye.
    swell: f32,
    /// How far it swings aside, and how many times.
    sway: (f32, f32),
    /// Degrees, over its whole life.
    turn: f32,
    /// Heard as it appears.
    cue: Option<Cue>,
    is_flourish: bool,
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
            stretch: Vec2::ONE,
            swell: 0.0,
            sway: (0.0, 0.0),
            turn: 0.0,
            cue: None,
            is_flourish: false,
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

    /// Is drawn out from where it is to a point.
    pub fn reaching(mut self, to: Vector) -> Self {
        let from = self.course.0;
        self.course = (from.midpoint(to), from.midpoint(to));
        self.stretch.y = from.distance(to) / self.size;
        self.facing(shapes::heading_of(to - from))
    }

    pub fn lobbed(mut self) -> Self {
        self.swell = 0.8;
        self
    }

    pub fn swaying(mut self, aside: f32, times: f32) -> Self {
        self.sway = (aside, times);
        self
    }

    pub fn turning(mut self, degrees: f32) -> Self {
        self.turn = degrees;
        self
    }

    /// A narrower copy, to lie on top.
    pub fn core(mut self) -> Self {
        self.stretch.x *= 0.4;
        self.layer += 0.5;
        self
    }

    pub fn sounding(mut self, cue: Cue) -> Self {
        self.cue = Some(cue);
        self
    }

    /// It tells nothing, so reduced motion leaves it out.
    pub fn flourish(mut self) -> Self {
        self.is_flourish = true;
        self
    }

    /// Where it is after this share of its life.
    pub fn place(&self, share: f32) -> Vector {
        let ((from, to), (aside, times)) = (self.course, self.sway);
        let across = (to - from).normalize_or_zero().perp();
        from.lerp(to, share) + across * aside * (PI * times * share).sin()
    }

    fn transform(&self, share: f32) -> Transform {
        let grown = EaseFunction::CubicOut.sample_clamped(share);
        let scale = self.growth.0.lerp(self.growth.1, grown) + self.swell * (PI * share).sin();
        let at = self.place(share);
        let heading = match self.sway.0 {
            0.0 => self.heading + self.turn * share,
            _ => shapes::heading_of(self.place(share + 0.02) - at),
        };
        placed(at, heading, self.layer).with_scale((self.stretch * scale).extend(1.0))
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

    pub fn spawn(mut self, commands: &mut Commands) {
        // Sprites of one drawing lie together, so that a volley is drawn in a few batches.
        self.layer += self.drawing.bytes().map(f32::from).sum::<f32>() * 1e-4;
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
    rises: bool,
}

impl Callout {
    pub fn new(at: Vector, text: impl Into<String>, colour: Color32) -> Self {
        Self {
            at,
            text: text.into(),
            colour,
            clock: Clock::new(1.6),
            rises: true,
        }
    }

    pub fn after(mut self, seconds: f32) -> Self {
        self.clock.elapsed = -seconds;
        self
    }

    pub fn clear_all(mut commands: Commands, callouts: Query<Entity, With<Self>>) {
        (callouts.iter()).for_each(|callout| commands.entity(callout).try_despawn());
    }

    /// Each newer one pushes those in its way upward. The same words in one place are counted.
    pub fn draw_all<'a>(callouts: impl Iterator<Item = &'a Self>, overlay: &Overlay) {
        const ROOM: egui::Vec2 = egui::vec2(70.0, 21.0);
        let mut callouts: Vec<&Self> = callouts.filter(|it| it.clock.elapsed >= 0.0).collect();
        callouts.sort_by(|a, b| a.clock.elapsed.total_cmp(&b.clock.elapsed));
        let mut taken: Vec<egui::Pos2> = Vec::new();
        while let Some(&callout) = callouts.first() {
            let (place, before) = (overlay.at(callout.at), callouts.len());
            callouts
                .retain(|it| it.text != callout.text || overlay.at(it.at).distance(place) > 12.0);
            let text = match before - callouts.len() {
                1 => callout.text.clone(),
                times => format!("{} ×{times}", callout.text),
            };
            let share = callout.clock.share();
            let mut at = place;
            let risen = if callout.rises { share } else { 1.0 };
            at.y -= 14.0 + 22.0 * EaseFunction::CubicOut.sample_clamped(risen);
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
            overlay.label_at(at, egui::Align2::CENTER_CENTER, &text, colour);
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
            *transform = placed.with_scale(match glide.swell {
                0.0 => transform.scale,
                swell => Vec2::splat(1.0 + swell * (PI * share).sin()).extend(1.0),
            });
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
    preferences: Res<Preferences>,
    mut cues: MessageWriter<Cue>,
    mut effects: Query<(
        Entity,
        &mut Effect,
        &mut Transform,
        &mut Sprite,
        &mut Visibility,
    )>,
) {
    for (entity, mut effect, mut transform, mut sprite, mut visibility) in &mut effects {
        let (share, is_still) = (effect.clock.advance(&time), preferences.reduced_motion);
        if effect.clock.elapsed < 0.0 {
            continue;
        }
        cues.write_batch(effect.cue.take());
        if share == 1.0 || (is_still && effect.is_flourish) {
            commands.entity(entity).try_despawn();
        } else {
            *transform = effect.transform(if is_still { RESTING } else { share });
            let left = ((1.0 - share) / (1.0 - effect.solid_for)).min(1.0);
            sprite.color = effect.colour.with_alpha(effect.colour.alpha() * left);
            visibility.set_if_neq(Visibility::Visible);
        }
    }
}

fn raise_callouts(
    mut commands: Commands,
    time: Res<AnimationTime>,
    preferences: Res<Preferences>,
    mut callouts: Query<(Entity, &mut Callout)>,
) {
    for (entity, mut callout) in &mut callouts {
        callout.rises = !preferences.reduced_motion;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the effects are after each of two frames, and the cues heard.
    fn watch(effect: Effect, reduced_motion: bool) -> ([Vec<Transform>; 2], usize) {
        let mut app = App::new();
        app.add_plugins(plugin)
            .add_message::<Cue>()
            .add_message::<RequestRedraw>()
            .init_resource::<Preferences>()
            .insert_resource(AnimationTime { seconds: 0.25 });
        let world = app.world_mut();
        world.resource_mut::<Preferences>().reduced_motion = reduced_motion;
        effect.spawn(&mut world.commands());
        world.flush();
        let frames = [(); 2].map(|()| {
            app.update();
            let mut query = app.world_mut().query_filtered::<&Transform, With<Effect>>();
            query.iter(app.world()).copied().collect()
        });
        (frames, app.world().resource::<Messages<Cue>>().len())
    }

    #[test]
    fn reduced_motion_holds_a_shot_still_and_drops_a_flourish_but_not_its_sound() {
        let effect = Effect::new("effects/grenade", Vector::ZERO, 1.0, 1.0);
        let shot = effect.flying_to(Vector::X).lobbed().sounding(Cue::Dice);
        let ([first, second], heard) = watch(shot.clone(), false);
        assert!(first != second && heard == 1);
        let ([first, second], heard) = watch(shot.clone(), true);
        assert!(first == second && first.len() == 1 && heard == 1);
        assert_eq!(watch(shot.flourish(), true), ([vec![], vec![]], 1));
    }
}
