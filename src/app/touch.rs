//! Fingers as a mouse. A tap clicks, a drag drags, a long press only points, and two fingers zoom
//! and pan.

use std::collections::{BTreeMap, VecDeque};

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Align2, Event, Key, Modifiers, Pos2};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiContexts, EguiInput, EguiPreUpdateSet,
    EguiPrimaryContextPass,
};

use super::board::Viewport;
use super::idle;
use super::notices::Notices;
use super::screen::{Panels, Screen};
use super::widgets::{self, Control};

/// A finger that moves less than this, in points, has not moved.
const SLOP: f32 = 9.0;
const LONG_PRESS_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, Default)]
enum Gesture {
    #[default]
    None,
    /// Where and when it began.
    Undecided(Pos2, f32),
    Dragging(Pos2),
    Pointing,
    /// It lasts until every finger is up.
    Pinching,
}

#[derive(Resource, Default)]
struct Fingers {
    down: BTreeMap<u64, Pos2>,
    gesture: Gesture,
    /// A frame's events each. egui finds what is pressed by where the pointer ends a frame.
    frames: VecDeque<Vec<Event>>,
    has_touched: bool,
    /// As the keys on screen have them.
    modifiers: Modifiers,
}

impl Fingers {
    fn button(&self, pos: Pos2, pressed: bool) -> Event {
        let (button, modifiers) = (egui::PointerButton::Primary, self.modifiers);
        Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }
    }

    /// Joins the last frame, unless that presses or lets go.
    fn glide(&mut self, events: Vec<Event>) {
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        match self.frames.back_mut() {
            Some(last) if !last.iter().any(is_button) => last.extend(events),
            _ => self.frames.push_back(events),
        }
    }

    /// The middle of the first two fingers, and how far apart they are.
    fn span(&self) -> Option<(Pos2, f32)> {
        let mut places = self.down.values();
        let (one, other) = (*places.next()?, *places.next()?);
        Some((one.lerp(other, 0.5), one.distance(other).max(1.0)))
    }

    fn feel(&mut self, id: u64, phase: TouchPhase, at: Pos2, now: f32) {
        let before = self.span();
        match phase {
            TouchPhase::Started | TouchPhase::Moved => self.down.insert(id, at),
            TouchPhase::Ended | TouchPhase::Canceled => self.down.remove(&id),
        };
        match (phase, self.gesture) {
            (TouchPhase::Started, Gesture::None) => {
                self.gesture = Gesture::Undecided(at, now);
                self.glide(vec![Event::PointerMoved(at)]);
            }
            // What was picked up is put back.
            (TouchPhase::Started | TouchPhase::Canceled, Gesture::Dragging(from)) => {
                self.glide(vec![Event::PointerMoved(from)]);
                self.frames.push_back(vec![self.button(from, false)]);
                self.gesture = Gesture::Pinching;
            }
            (TouchPhase::Started, _) => self.gesture = Gesture::Pinching,
            (TouchPhase::Moved, Gesture::Undecided(from, _)) if from.distance(at) > SLOP => {
                self.frames.push_back(vec![self.button(from, true)]);
                self.glide(vec![Event::PointerMoved(at)]);
                self.gesture = Gesture::Dragging(from);
            }
            (TouchPhase::Moved, Gesture::Dragging(_) | Gesture::Pointing) => {
                self.glide(vec![Event::PointerMoved(at)])
            }
            (TouchPhase::Moved, Gesture::Pinching) => {
                if let Some((old, new)) = before.zip(self.span()) {
                    let slide = Event::MouseWheel {
                        unit: egui::MouseWheelUnit::Point,
                        delta: new.0 - old.0,
                        phase: egui::TouchPhase::Move,
                        modifiers: Modifiers::NONE,
                    };
                    self.glide(vec![
                        Event::PointerMoved(new.0),
                        slide,
                        Event::Zoom(new.1 / old.1),
                    ]);
                }
            }
            (TouchPhase::Ended, Gesture::Undecided(from, _)) => self
                .frames
                .push_back(vec![self.button(from, true), self.button(from, false)]),
            (TouchPhase::Ended, Gesture::Dragging(_)) => {
                self.frames.push_back(vec![self.button(at, false)])
            }
            _ => {}
        }
        if self.down.is_empty() {
            self.gesture = Gesture::None;
        }
    }

    /// Call it once in a frame, after that frame's touches.
    fn next(&mut self, now: f32) -> Vec<Event> {
        if matches!(self.gesture, Gesture::Undecided(_, since) if now - since > LONG_PRESS_SECONDS)
        {
            self.gesture = Gesture::Pointing;
        }
        self.frames.pop_front().unwrap_or_default()
    }
}

pub(super) fn plugin(app: &mut App) {
    let between = translate
        .after(EguiPreUpdateSet::ProcessInput)
        .before(idle::rest);
    app.init_resource::<Fingers>()
        .add_systems(PreUpdate, between)
        .add_systems(EguiPrimaryContextPass, keys.in_set(Panels::Over));
}

fn translate(
    mut touches: MessageReader<TouchInput>,
    mut fingers: ResMut<Fingers>,
    egui: Single<(&mut EguiContext, &mut EguiContextSettings, &mut EguiInput)>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let ((mut context, mut settings, mut input), now) = (egui.into_inner(), time.elapsed_secs());
    settings
        .input_system_settings
        .run_write_window_touch_messages_system = false;
    for touch in touches.read() {
        let pos = Pos2::from(touch.position.to_array()) / context.get_mut().zoom_factor();
        if !std::mem::replace(&mut fingers.has_touched, true) {
            // Once egui has seen a touch, it lets a drag scroll a list.
            let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
            let felt = |phase| Event::Touch {
                device_id,
                id,
                phase,
                pos,
                force: None,
            };
            input
                .events
                .extend([egui::TouchPhase::Start, egui::TouchPhase::End].map(felt));
        }
        fingers.feel(touch.id, touch.phase, pos, now);
    }
    input.events.extend(fingers.next(now));
    if fingers.modifiers.any() {
        input
            .events
            .retain(|event| !matches!(event, Event::ModifiersChanged(_)));
        input
            .events
            .push(Event::ModifiersChanged(fingers.modifiers));
    }
    if !fingers.frames.is_empty() || matches!(fingers.gesture, Gesture::Undecided(..)) {
        redraw.write(RequestRedraw);
    }
}

/// The keys that nothing else on screen stands in for.
fn keys(
    mut contexts: EguiContexts,
    mut fingers: ResMut<Fingers>,
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
    mut notices: ResMut<Notices>,
    mut has_told: Local<bool>,
) -> Result {
    let is_editing = **screen == Screen::Editor;
    fingers.modifiers.shift &= is_editing;
    if !fingers.has_touched || !(is_editing || matches!(**screen, Screen::Horde | Screen::Dogfight))
    {
        return Ok(());
    }
    if !std::mem::replace(&mut *has_told, true) {
        notices.done("To point at something, press and hold. Two fingers zoom and pan.");
    }
    widgets::corner(
        contexts.ctx_mut()?,
        "keys",
        viewport.rect(),
        Align2::LEFT_BOTTOM,
        |ui| {
            ui.horizontal(|ui| {
                let button = |label: &str, tip: &str| Control::new(label, tip).at_least(46.0, 34.0);
                let mut key = button("Esc", "Back out: of an aim, a selection or a tool.")
                    .show(ui)
                    .then_some(Key::Escape);
                if is_editing {
                    key = key.or(button("Enter", "Finish what is being drawn.")
                        .show(ui)
                        .then_some(Key::Enter));
                    let shift = button("Shift", "Stays down until it is tapped again.");
                    fingers.modifiers.shift ^= shift.selected(fingers.modifiers.shift).show(ui);
                }
                fingers.frames.extend(key.map(widgets::keystroke));
            });
        },
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};

    use super::*;

    /// Each touch is a finger, its phase, its x and its time. Gives the frames, in short.
    fn felt(touches: &[(u64, TouchPhase, f32, f32)]) -> String {
        let (mut fingers, mut frames) = (Fingers::default(), Vec::new());
        for &(id, phase, x, now) in touches {
            fingers.feel(id, phase, egui::pos2(x, 0.0), now);
            frames.push(fingers.next(now));
        }
        let word = |event: &Event| match *event {
            Event::PointerMoved(at) => format!("at {}", at.x),
            Event::PointerButton { pos, pressed, .. } => {
                format!("{} {}", ["up", "down"][usize::from(pressed)], pos.x)
            }
            Event::MouseWheel { delta, .. } => format!("pan {}", delta.x),
            Event::Zoom(factor) => format!("zoom {factor}"),
            _ => unreachable!(),
        };
        let frames = frames
            .into_iter()
            .chain(fingers.frames)
            .filter(|frame| !frame.is_empty());
        Vec::from_iter(frames.map(|frame| Vec::from_iter(frame.iter().map(word)).join(", ")))
            .join("; ")
    }

    #[test]
    fn a_tap_clicks_where_it_began_however_slow_the_frame() {
        let tap = [
            (1, Started, 10.0, 0.0),
            (1, Moved, 14.0, 0.1),
            (1, Ended, 14.0, 2.0),
        ];
        assert_eq!(felt(&tap), "at 10; down 10, up 10");
    }

    #[test]
    fn a_drag_takes_hold_where_it_began() {
        let drag = [
            (1, Started, 10.0, 0.0),
            (1, Moved, 50.0, 0.1),
            (1, Ended, 50.0, 0.2),
        ];
        assert_eq!(felt(&drag), "at 10; down 10; at 50; up 50");
    }

    #[test]
    fn a_long_press_points_and_never_clicks() {
        let press = [
            (1, Started, 10.0, 0.0),
            (1, Moved, 11.0, 0.6),
            (1, Moved, 50.0, 0.7),
            (1, Ended, 50.0, 0.8),
        ];
        assert_eq!(felt(&press), "at 10; at 50");
    }

    #[test]
    fn a_second_finger_puts_back_what_was_held_and_pinches() {
        let pinch = [
            (1, Started, 10.0, 0.0),
            (1, Moved, 20.0, 0.1),
            (2, Started, 40.0, 0.1),
            (2, Moved, 60.0, 0.2),
            (2, Ended, 60.0, 0.3),
            (1, Ended, 20.0, 0.3),
        ];
        assert_eq!(
            felt(&pinch),
            "at 10; down 10; at 20, at 10; up 10; at 40, pan 10, zoom 2"
        );
    }
}
