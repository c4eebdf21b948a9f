//! What the player is told when the program panics.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::preflight;

/// Until the first frame, a panic is the display or the graphics driver failing to start.
static STARTED: AtomicBool = AtomicBool::new(false);

pub fn install(saves: PathBuf) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let in_a_driver = panic.location().is_some_and(|place| {
            ["winit", "xkbcommon", "wgpu", "bevy_render"]
                .iter()
                .any(|name| place.file().contains(name))
        });
        if in_a_driver && !STARTED.load(Ordering::Relaxed) {
            let cause = panic.payload_as_str().unwrap_or_default();
            eprintln!("error: {}", preflight::unusable_display(cause));
            std::process::exit(1);
        }
        report(panic);
        eprintln!(
            "Empty Chair has crashed. Your game is safe in {}, and Continue will open it.",
            saves.display()
        );
    }));
}

pub fn note_start() {
    STARTED.store(true, Ordering::Relaxed);
}
