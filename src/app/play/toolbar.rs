//! The controls for time: undo and redo, pause, step, speed, skip and looking back.

use bevy_egui::egui::{Key, Modifiers, Ui};

use super::{Played, Session};
use crate::app::widgets::{Control, icon};

const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

/// For a right-to-left layout.
pub fn undo<G: Played>(ui: &mut Ui, session: &mut Session<G>) {
    let waiting = session.awaits_player();
    let redo = Control::new("Redo", "Give the order again.")
        .icon_only(icon::ARROW_U_UP_RIGHT)
        .chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        .only_if(
            waiting && session.history().can_redo(),
            "Nothing has been undone.",
        );
    if redo.show(ui) {
        session.redo();
    }
    let undo = Control::new("Undo", "Take your last order back.")
        .icon_only(icon::ARROW_U_UP_LEFT)
        .chord(Modifiers::COMMAND, Key::Z)
        .only_if(
            waiting && session.history().can_undo(),
            "Undo stops at the last roll or reveal. To go further, pick a line of the log and rewind.",
        );
    if undo.show(ui) {
        session.undo();
    }
}

/// For a right-to-left layout.
pub fn playback<G: Played>(ui: &mut Ui, session: &mut Session<G>, speed: &mut f32) {
    let running = !session.awaits_player() && !session.is_finished();
    let idle = "The computer has nothing to do.";
    let tip = "Click to change how fast turns play. Hold Shift to hurry for a moment.";
    if Control::new(format!("{speed}×"), tip)
        .at_least(44.0, 0.0)
        .show(ui)
    {
        *speed = SPEEDS
            .into_iter()
            .find(|faster| faster > speed)
            .unwrap_or(SPEEDS[0]);
    }
    let skip = Control::new(
        "Skip",
        "Jump to your next decision or, when watching, to the next round.",
    );
    if skip
        .icon_only(icon::FAST_FORWARD)
        .key(Key::End)
        .only_if(running, idle)
        .show(ui)
    {
        session.skip();
    }
    let step = Control::new("Step", "Play the next beat, then pause.");
    if step
        .icon_only(icon::SKIP_FORWARD)
        .key(Key::Period)
        .only_if(running, idle)
        .show(ui)
    {
        session.stepping = session.paused;
        session.paused = true;
    }
    let pause = if session.paused {
        Control::new("Resume", "Let the computer play on.").icon_only(icon::PLAY)
    } else {
        Control::new("Pause", "Stop after the beat that is playing.").icon_only(icon::PAUSE)
    };
    session.paused ^= pause.key(Key::Space).selected(session.paused).show(ui);
    look_back(ui, session);
}

fn look_back<G: Played>(ui: &mut Ui, session: &mut Session<G>) {
    let latest = session.timeline().beat_at(session.history().steps().len());
    let again = Control::new(
        "Again",
        "See the latest beat again, unhurried. The game is not changed.",
    );
    let back = Control::new(
        "Step back",
        "See the beat before this one. The game is not changed.",
    );
    let before = latest.and_then(|latest| latest.checked_sub(1));
    for (control, beat) in [
        (again.icon_only(icon::REPEAT_ONCE).key(Key::Slash), latest),
        (back.icon_only(icon::SKIP_BACK).key(Key::Comma), before),
    ] {
        if control
            .only_if(beat.is_some(), "This is the start.")
            .show(ui)
        {
            beat.into_iter().for_each(|beat| session.see_again(beat));
        }
    }
}
