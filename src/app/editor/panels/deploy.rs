//! The panel of the tool that places the defenders.

use bevy_egui::egui::Ui;

use super::floors;
use crate::app::editor::{Editor, lineup};
use crate::app::theme::Tone;
use crate::app::widgets::{self, Control, icon};
use crate::files::LevelFile;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (toolbox, design) = (&mut editor.toolbox, &mut editor.document.design);
    widgets::heading(ui, "Deployment");
    if editor.lineup.answer().is_some_and(Option::is_none) {
        let words = "The force cannot deploy until the problems on the left are mended.";
        ui.colored_label(Tone::Caution.colour(), words);
    }
    widgets::section(ui, "A drag moves");
    let tip = "Holding Ctrl does the other.";
    widgets::choice(
        ui,
        &mut toolbox.one_model,
        &[(false, "The squad", tip), (true, "One model", tip)],
    );
    let own = (
        "Its own",
        "A model keeps to its floor, or drops to the one beneath.",
    );
    floors::of_board(ui, "On to this floor", &mut toolbox.floor, design, own);
    let LevelFile::Horde(file) = &mut design.mission else {
        return;
    };
    let is_fixed = lineup::is_fixed(file);
    widgets::section(
        ui,
        if is_fixed {
            "Fixed by hand"
        } else {
            "The default"
        },
    );
    widgets::note(
        ui,
        match is_fixed {
            true => {
                "Every game and every run of the lab starts from these places, which are saved with the level."
            }
            false => {
                "The game chooses these places, and chooses again when the terrain changes. Move anyone to fix them all."
            }
        },
    );
    let reset = Control::new(
        "Back to the default",
        "Let the game choose the places again.",
    )
    .icon(icon::ARROW_COUNTER_CLOCKWISE);
    if reset
        .only_if(is_fixed, "Nobody has been placed by hand.")
        .show(ui)
    {
        file.force.iter_mut().for_each(|squad| squad.places.clear());
    }
}
