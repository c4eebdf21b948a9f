//! The level editor, for both games.

mod arrange;
mod background;
mod clipboard;
mod design;
mod document;
mod fields;
mod filing;
mod findings;
mod marks;
mod mission;
mod panels;
mod presets;
mod tools;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::background::Background;
use self::design::LevelDesign;
use self::document::Document;
use self::filing::{EditorContext, Filing, Intent};
use self::findings::{CheckRequest, Findings};
use self::tools::{Probe, Tool, Toolbox};
use super::board::{self, Scenery, Viewport};
use super::launch::Launch;
use super::screen::{self, Panels, Screen};
use super::widgets;
use crate::horde::army::{Catalogue, Profile};

/// It outlives the screen, so that a playtest comes back to everything as it was.
#[derive(Resource)]
struct Editor {
    document: Document,
    toolbox: Toolbox,
    probe: Probe,
    /// The mission's pages, while they cover the board.
    page: Option<mission::Page>,
    /// The profile that the probe looks for and the routes are for.
    subject: String,
    shows_routes: bool,
    seed: Option<u64>,
    /// What a panel has to tell the designer.
    news: Option<&'static str>,
    findings: Background<CheckRequest, Findings>,
    /// What the scenery shows now.
    laid: Option<LevelDesign>,
    /// A field had the keyboard last frame, so an Escape now only takes back what was typed.
    typing: bool,
}

impl Editor {
    fn new(document: Document) -> Self {
        Self {
            document,
            toolbox: Toolbox::default(),
            probe: Probe::default(),
            page: None,
            subject: "warrior".into(),
            shows_routes: false,
            seed: None,
            news: None,
            findings: Background::default(),
            laid: None,
            typing: false,
        }
    }

    fn subject(&self) -> &Profile {
        let own = self
            .document
            .design
            .horde()
            .into_iter()
            .flat_map(|file| &file.profiles);
        let built_in = Catalogue::built_in().profiles();
        let mut known = own.chain(built_in);
        known
            .find(|profile| profile.id == self.subject)
            .unwrap_or(&built_in[0])
    }

    fn request_check(&mut self, context: &egui::Context) {
        let design = self.document.design.clone();
        let walker = self.shows_routes.then(|| self.subject().id.clone());
        self.findings
            .ask(context, CheckRequest { design, walker }, Findings::of);
    }

    fn update_scenery(
        &mut self,
        shown: LevelDesign,
        scenery: &mut ResMut<Scenery>,
        viewport: &mut Viewport,
    ) {
        if self.laid.as_ref().map(LevelDesign::board) != Some(shown.board()) {
            viewport.reset(shown.board());
        }
        if self.laid.as_ref() != Some(&shown) {
            scenery.set_if_neq(shown.scenery());
            self.laid = Some(shown);
        }
    }
}

impl Default for Editor {
    fn default() -> Self {
        Self::new(Document::new(LevelDesign::blank_horde(), None))
    }
}

pub(super) fn plugin(app: &mut App) {
    let screen = show.in_set(Panels::Screen).run_if(in_state(Screen::Editor));
    app.init_resource::<Editor>()
        .init_resource::<Filing>()
        .add_systems(Update, launch)
        .add_systems(OnEnter(Screen::Editor), |mut editor: ResMut<Editor>| {
            editor.laid = None
        })
        .add_systems(
            EguiPrimaryContextPass,
            (prompt.in_set(Panels::Dialogs), screen),
        );
}

fn launch(mut launches: MessageReader<Launch>, mut cx: EditorContext) {
    for launch in launches.read() {
        if let Launch::Edit(draft) = launch {
            cx.navigator.go(Screen::Editor);
            if let Some(draft) = draft {
                cx.open(Document::of(draft.clone()));
            }
            cx.offer_recovery();
        }
    }
}

fn prompt(mut contexts: EguiContexts, mut cx: EditorContext) -> Result {
    cx.show_prompt(contexts.ctx_mut()?);
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut cx: EditorContext,
    mut viewport: ResMut<Viewport>,
    mut scenery: ResMut<Scenery>,
    mut launches: MessageWriter<Launch>,
) -> Result {
    let ui = &mut screen::root(&mut contexts)?;
    begin(ui, &mut cx.editor);
    if let Some(launch) = panels::bar(ui, &mut cx) {
        cx.rest();
        launches.write(launch);
    }
    let editor = &mut *cx.editor;
    editor.toolbox.keep_to(&editor.document.design);
    panels::left(ui, editor, &mut viewport);
    let shown = match editor.page {
        Some(_) => {
            mission::show(ui, editor);
            editor.document.design.clone()
        }
        None => layout(ui, &mut cx, &mut viewport),
    };
    cx.editor.update_scenery(shown, &mut scenery, &mut viewport);
    if let Some(news) = cx.editor.news.take() {
        cx.notices.done(news);
    }
    let was_typing = std::mem::replace(&mut cx.editor.typing, ui.ctx().text_edit_focused());
    match widgets::escape(ui) {
        true if was_typing => cx.editor.document.abandon_gesture(),
        true => back_out(&mut cx),
        false => {}
    }
    cx.editor.request_check(ui.ctx());
    if !is_mid_gesture(ui) {
        cx.rest();
    }
    Ok(())
}

/// A press starts a new undo step, a drag takes no key but Escape, and undo while drawing is
/// for a corner.
fn begin(ui: &Ui, editor: &mut Editor) {
    if editor.toolbox.is_dragging() {
        // Before the board, which would take an Escape for the end of the drag.
        if widgets::escape(ui) {
            editor.toolbox.back_out(&mut editor.document.design);
        }
        widgets::drop_keys(ui.ctx());
    } else if editor.toolbox.is_drawing() && widgets::pressed(ui, Modifiers::COMMAND, Key::Z) {
        editor.toolbox.take_corner_back();
    } else if ui.input(|input| input.pointer.any_pressed()) {
        editor.document.commit();
    }
}

fn is_mid_gesture(ui: &Ui) -> bool {
    let nudging =
        |input: &egui::InputState| panels::ARROWS.iter().any(|(key, _)| input.key_down(*key));
    ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down() || nudging(input))
}

fn back_out(cx: &mut EditorContext) {
    let editor = &mut *cx.editor;
    if editor.page.take().is_none() && !editor.toolbox.back_out(&mut editor.document.design) {
        cx.intend(Intent::Leave);
    }
}

/// The board and its tools. Returns the design as it should look, with any piece about to be placed.
fn layout(ui: &mut Ui, cx: &mut EditorContext, viewport: &mut Viewport) -> LevelDesign {
    panels::right(ui, cx);
    let editor = &mut *cx.editor;
    panels::hints(ui, editor, viewport);
    let view = board::show(ui, viewport, editor.document.design.limits().measure);
    let (overlay, design) = (&view.overlay, &editor.document.design);
    let probing = editor.toolbox.tool().is(Tool::Probe);
    if probing {
        let subject = editor.subject().clone();
        editor.probe.design(&view, design, &subject);
    } else if editor.toolbox.snapping {
        marks::grid(overlay, design);
    }
    marks::mission(overlay, design);
    if let Some(findings) = editor.findings.answer() {
        marks::findings(overlay, design.board(), findings);
    }
    if probing {
        editor.probe.draw_over(&view);
    }
    if view.drag_started.is_some() {
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    let before = editor.document.design.pieces.len();
    if let Err(refusal) = clipboard::design(
        ui,
        view.pointer,
        &mut editor.toolbox,
        &mut editor.document.design,
    ) {
        cx.notices.refuse(refusal);
    }
    let gaps = |design: &LevelDesign| design.pieces.iter().filter(|piece| piece.gap > 0.0).count();
    let gaps_before = gaps(&editor.document.design);
    let outcome = editor
        .toolbox
        .design(ui, &view, &mut editor.document.design);
    if gaps(&editor.document.design) < gaps_before {
        editor.news = Some("With free corners, the wall has lost its gap. Undo brings it back.");
    }
    if view.clicked.is_some() || view.drag_stopped || before != editor.document.design.pieces.len()
    {
        // The panels were laid out before this.
        ui.ctx().request_repaint();
    }
    let mut shown = editor.document.design.clone();
    match outcome {
        Ok(ghost) => shown.pieces.extend(ghost),
        Err(refusal) => cx.notices.refuse(refusal),
    }
    shown
}
