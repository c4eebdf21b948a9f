//! Taking in a layout from the lab, as one step to undo.

use bevy::prelude::*;

use super::design::LevelDesign;
use super::document::Document;
use super::filing::EditorContext;
use crate::app::launch::Launch;
use crate::app::screen::Screen;
use crate::files::levels::{EDITED, is_same_level};
use crate::files::{Level, LevelFile};

pub(super) fn launch(mut launches: MessageReader<Launch>, mut cx: EditorContext) {
    for launch in launches.read() {
        let Launch::Adopt { before, after } = launch else {
            continue;
        };
        cx.navigator.go(Screen::Editor);
        let document = &mut cx.editor.document;
        let open = &document.design.mission;
        let is_open =
            matches!(
                (open, after),
                (LevelFile::Horde(_), Level::Horde(_))
                    | (LevelFile::Dogfight(_), Level::Dogfight(_))
            ) && is_same_level([open.name(), &document.stem()], [after.name(), after.id()]);
        if is_open {
            match adopt(document, after) {
                Ok(()) => cx.editor.toolbox.selection.clear(),
                Err(cause) => return cx.notices.error("The layout could not be opened", cause),
            }
        } else {
            // Another level's file must not be saved over with this one.
            let opened = design(before).and_then(|design| {
                let mut document = Document::new(design, None);
                adopt(&mut document, after).map(|()| document)
            });
            cx.open(opened);
        }
        if is_open || before != after {
            cx.notices.done("The lab's layout is one step to undo.");
        }
    }
}

fn design(level: &Level) -> Result<LevelDesign, String> {
    let mut file = level.to_file();
    *file.name_mut() = level.name().trim_end_matches(EDITED).to_owned();
    LevelDesign::new(file)
}

/// The document keeps its name and its file.
fn adopt(document: &mut Document, level: &Level) -> Result<(), String> {
    let mut design = design(level)?;
    *design.mission.name_mut() = document.design.mission.name().to_owned();
    document.commit();
    document.design = design;
    document.commit();
    Ok(())
}
