//! The bar along the top: files, undo, the two views, and trying the level out.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align, Key, Layout, Modifiers, Panel, Popup, RichText, Ui};

use crate::app::editor::Editor;
use crate::app::editor::design::LevelDesign;
use crate::app::editor::document::Document;
use crate::app::editor::fields;
use crate::app::editor::filing::{EditorContext, Intent, Purpose};
use crate::app::editor::mission::Page;
use crate::app::launch::Launch;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::levels::built_in;
use crate::files::{Draft, Level};
use crate::horde::LATEST_START_ROUND;

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ROOM_FOR_A_FILE_NAME: f32 = 50.0;

/// Returns the game or the lab that was asked for.
pub fn bar(ui: &mut Ui, cx: &mut EditorContext) -> Option<Launch> {
    let panel = Panel::top("editor bar").frame(theme::panel());
    let row = |ui: &mut Ui| {
        if Control::new("Back", "Leave the editor.")
            .icon_only(icon::ARROW_LEFT)
            .show(ui)
        {
            cx.intend(Intent::Leave);
        }
        files(ui, cx);
        ui.separator();
        history(ui, &mut cx.editor);
        ui.separator();
        views(ui, &mut cx.editor);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            cx.preferences.button(ui);
            let launch = trials(ui, cx);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                title(ui, &cx.editor.document)
            });
            launch
        })
        .inner
    };
    panel.show(ui, |ui| ui.horizontal(row).inner).inner
}

fn menu(ui: &mut Ui, button: Control, body: impl FnOnce(&mut Ui)) {
    Popup::menu(&button.respond(ui).1).show(|ui| {
        ui.set_min_width(190.0);
        ui.spacing_mut().button_padding = egui::vec2(8.0, 2.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        body(ui);
    });
}

fn files(ui: &mut Ui, cx: &mut EditorContext) {
    menu(
        ui,
        Control::new("New", "Start a level from an empty table.").icon(icon::FILE_PLUS),
        |ui| {
            for (name, tip, blank) in [
                (
                    "Horde level",
                    "An empty 48\" board with Last Stand's force and waves.",
                    LevelDesign::blank_horde as fn() -> LevelDesign,
                ),
                (
                    "Dogfight level",
                    "Empty space and two squads.",
                    LevelDesign::blank_dogfight,
                ),
            ] {
                if Control::new(name, tip).show(ui) {
                    cx.open(Ok(Document::new(blank(), None)));
                }
            }
            import(ui, cx);
        },
    );
    let open = Control::new(
        "Open",
        "A file, a recent level or a copy of a built-in one.",
    );
    menu(ui, open.icon(icon::FOLDER_OPEN), |ui| openings(ui, cx));
    if widgets::pressed(ui, Modifiers::COMMAND, Key::O) {
        cx.choose(Purpose::Open);
    }
    let save = Control::new("Save", "Write the level to its file.").icon(icon::FLOPPY_DISK);
    if save.chord(Modifiers::COMMAND, Key::S).show(ui) {
        cx.save(None);
    }
    if Control::new("Save as", "Write the level to another file.")
        .chord(COMMAND_SHIFT, Key::S)
        .show(ui)
    {
        cx.choose(Purpose::Save(None));
    }
}

fn import(ui: &mut Ui, cx: &mut EditorContext) {
    let tip = "Make a horde level from a Universal VTT map.";
    if Control::new("Import a map", tip).show(ui) {
        cx.choose(Purpose::Import);
    }
}

fn openings(ui: &mut Ui, cx: &mut EditorContext) {
    if Control::new("Choose a file", "Browse for a level.")
        .chord(Modifiers::COMMAND, Key::O)
        .show(ui)
    {
        cx.choose(Purpose::Open);
    }
    import(ui, cx);
    let recent = cx.preferences.recent_files.iter();
    let is_level = |path: &&PathBuf| {
        path.extension()
            .is_none_or(|kind| kind.eq_ignore_ascii_case("ron"))
    };
    let recent: Vec<PathBuf> = recent.filter(is_level).cloned().collect();
    egui::ScrollArea::vertical()
        .min_scrolled_height(520.0)
        .max_height(520.0)
        .show(ui, |ui| {
            if !recent.is_empty() {
                widgets::section(ui, "Recent");
            }
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if Control::new(name, path.display().to_string()).show(ui) {
                    cx.open(Document::load(&path));
                }
            }
            widgets::section(ui, "Start from");
            for level in built_in() {
                if Control::new(level.name(), level.blurb()).show(ui) {
                    cx.open(Document::of(Draft {
                        file: level.to_file(),
                        path: None,
                    }));
                }
            }
        });
}

fn history(ui: &mut Ui, editor: &mut Editor) {
    let undo = Control::new("Undo", "Take back the last change.").icon_only(icon::ARROW_U_UP_LEFT);
    if undo
        .chord(Modifiers::COMMAND, Key::Z)
        .only_if(editor.document.can_undo(), "Nothing has changed.")
        .show(ui)
    {
        editor.step(Document::undo);
    }
    let redo = Control::new("Redo", "Make that change again.").icon_only(icon::ARROW_U_UP_RIGHT);
    let redo = redo
        .chord(COMMAND_SHIFT, Key::Z)
        .only_if(editor.document.can_redo(), "Nothing has been undone.");
    if redo.show(ui) || widgets::pressed(ui, Modifiers::COMMAND, Key::Y) {
        editor.step(Document::redo);
    }
}

fn views(ui: &mut Ui, editor: &mut Editor) {
    let layout = Control::new("Layout", "The board and what stands on it.").icon(icon::MAP_TRIFOLD);
    if layout
        .key(Key::Num1)
        .selected(editor.page.is_none())
        .show(ui)
    {
        editor.page = None;
    }
    let mission = Control::new(
        "Mission",
        "Who fights, and for what: objectives, story and events.",
    )
    .icon(icon::FLAG);
    if mission
        .key(Key::Num2)
        .selected(editor.page.is_some())
        .show(ui)
    {
        editor.page.get_or_insert(Page::Objectives);
    }
}

fn title(ui: &mut Ui, document: &Document) {
    ui.add_space(8.0);
    if document.is_unsaved() {
        widgets::chip(ui, "Unsaved", theme::ACCENT)
            .on_hover_text("A copy is kept in case of a crash.");
    }
    let name = RichText::new(document.design.mission.name()).font(theme::bold(theme::LARGE));
    let place = document
        .path()
        .map_or("It has no file yet.".into(), |path| {
            path.display().to_string()
        });
    ui.add(egui::Label::new(name).truncate())
        .on_hover_text(&place);
    // Variants of a level often share its name.
    if let Some(file) = document.path().and_then(|path| path.file_name())
        && ui.available_width() > ROOM_FOR_A_FILE_NAME
    {
        let file = RichText::new(file.to_string_lossy()).color(theme::MUTED);
        ui.add(egui::Label::new(file).truncate())
            .on_hover_text(place);
    }
}

fn trials(ui: &mut Ui, cx: &mut EditorContext) -> Option<Launch> {
    let play =
        Control::new("Play", "Play this level now. The same key comes back here.").icon(icon::PLAY);
    let lab =
        Control::new("Lab", "Run this level many times, and see how hard it is.").icon(icon::FLASK);
    let design: &LevelDesign = &cx.editor.document.design;
    // A mission's events and its limit count from the first round.
    let may_start_late: bool = design.is_horde() && design.mission.mission().is_none();
    if may_start_late {
        let field = egui::DragValue::new(&mut cx.editor.start_round)
            .prefix("Round ")
            .speed(0.1);
        let field = widgets::number_field(ui, field, 1..=LATEST_START_ROUND, [72.0, 26.0]);
        fields::named(field, "First round")
            .on_hover_text("The round that Play starts from, with that round's wave.");
    }
    let (play, lab) = (
        play.key(Key::F5).primary().show(ui),
        lab.key(Key::F6).show(ui),
    );
    let tune = Control::new(
        "Tune",
        "Have the lab move the terrain until it plays as you ask.",
    );
    let tune =
        cx.editor.document.design.is_horde() && tune.icon(icon::CROSSHAIR).key(Key::F7).show(ui);
    let level: Level = match (play || lab || tune).then(|| cx.editor.document.level())? {
        Ok(level) => level,
        Err(problems) => {
            let first = problems.iter().find(|problem| problem.is_error())?;
            cx.notices.refuse(format!(
                "This cannot be played yet. {}",
                super::problems::sentence(first)
            ));
            return None;
        }
    };
    Some(match play {
        true => Launch::Play {
            level,
            seed: None,
            watch: false,
            start_round: if may_start_late {
                cx.editor.start_round
            } else {
                1
            },
        },
        false if tune => Launch::Tune(level),
        false => Launch::Lab(level),
    })
}
