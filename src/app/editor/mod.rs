//! The level editor, for both games.

mod arrange;
mod background;
mod clipboard;
mod document;
mod filing;
mod findings;
mod marks;
mod mission;
mod panels;
mod presets;
mod tools;
mod work;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::background::Background;
use self::document::Document;
use self::filing::{Desk, Filing, Intent};
use self::findings::{Enquiry, Findings};
use self::tools::{Hands, Probe, Tool};
use self::work::Work;
use super::board::{self, Lens, Scenery};
use super::launch::Launch;
use super::screen::{self, Panels, Screen};
use super::widgets;
use crate::horde::catalogue::{Catalogue, Profile};

/// It outlives the screen, so that a playtest comes back to everything as it was.
#[derive(Resource)]
struct Editor {
    document: Document,
    hands: Hands,
    probe: Probe,
    /// The mission's pages, while they cover the board.
    page: Option<mission::Page>,
    /// The profile that the probe looks for and the routes are for.
    subject: String,
    shows_routes: bool,
    seed: Option<u64>,
    /// What a panel has to tell the designer.
    news: Option<&'static str>,
    findings: Background<Enquiry, Findings>,
    /// What the table is laid with now.
    laid: Option<Work>,
    /// A field had the keyboard last frame, so an Escape now only takes back what was typed.
    typing: bool,
}

impl Editor {
    fn new(document: Document) -> Self {
        Self {
            document,
            hands: Hands::default(),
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
            .work
            .horde()
            .into_iter()
            .flat_map(|file| &file.profiles);
        let built_in = Catalogue::built_in().profiles();
        let mut known = own.chain(built_in);
        known
            .find(|profile| profile.id == self.subject)
            .unwrap_or(&built_in[0])
    }

    fn enquire(&mut self, context: &egui::Context) {
        let work = self.document.work.clone();
        let walker = self.shows_routes.then(|| self.subject().id.clone());
        self.findings
            .ask(context, Enquiry { work, walker }, Findings::of);
    }

    fn lay_table(&mut self, shown: Work, scenery: &mut ResMut<Scenery>, lens: &mut Lens) {
        if self.laid.as_ref().map(Work::board) != Some(shown.board()) {
            lens.reset(shown.board());
        }
        if self.laid.as_ref() != Some(&shown) {
            scenery.set_if_neq(shown.scenery());
            self.laid = Some(shown);
        }
    }
}

impl Default for Editor {
    fn default() -> Self {
        Self::new(Document::new(Work::blank_horde(), None))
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

fn launch(mut launches: MessageReader<Launch>, mut desk: Desk) {
    for launch in launches.read() {
        if let Launch::Edit(draft) = launch {
            desk.navigator.go(Screen::Editor);
            if let Some(draft) = draft {
                desk.open(Document::of(draft.clone()));
            }
            desk.offer_recovery();
        }
    }
}

fn prompt(mut contexts: EguiContexts, mut desk: Desk) -> Result {
    desk.show_prompt(contexts.ctx_mut()?);
    Ok(())
}

fn show(
    mut contexts: EguiContexts,
    mut desk: Desk,
    mut lens: ResMut<Lens>,
    mut scenery: ResMut<Scenery>,
    mut launches: MessageWriter<Launch>,
) -> Result {
    let ui = &mut screen::root(&mut contexts)?;
    begin(ui, &mut desk.editor);
    if let Some(launch) = panels::bar(ui, &mut desk) {
        desk.rest();
        launches.write(launch);
    }
    let editor = &mut *desk.editor;
    editor.hands.keep_to(&editor.document.work);
    panels::left(ui, editor, &mut lens);
    let shown = match editor.page {
        Some(_) => {
            mission::show(ui, editor);
            editor.document.work.clone()
        }
        None => layout(ui, &mut desk, &mut lens),
    };
    desk.editor.lay_table(shown, &mut scenery, &mut lens);
    if let Some(news) = desk.editor.news.take() {
        desk.notices.done(news);
    }
    let was_typing = std::mem::replace(&mut desk.editor.typing, ui.ctx().text_edit_focused());
    match widgets::escape(ui) {
        true if was_typing => desk.editor.document.abandon_gesture(),
        true => back_out(&mut desk),
        false => {}
    }
    desk.editor.enquire(ui.ctx());
    if !is_mid_gesture(ui) {
        desk.rest();
    }
    Ok(())
}

/// A press starts a new undo step, a drag takes no key but Escape, and undo while drawing is
/// for a corner.
fn begin(ui: &Ui, editor: &mut Editor) {
    if editor.hands.is_dragging() {
        // Before the board, which would take an Escape for the end of the drag.
        if widgets::escape(ui) {
            editor.hands.back_out(&mut editor.document.work);
        }
        widgets::drop_keys(ui.ctx());
    } else if editor.hands.is_drawing() && widgets::pressed(ui, Modifiers::COMMAND, Key::Z) {
        editor.hands.take_corner_back();
    } else if ui.input(|input| input.pointer.any_pressed()) {
        editor.document.commit();
    }
}

fn is_mid_gesture(ui: &Ui) -> bool {
    let nudging =
        |input: &egui::InputState| panels::ARROWS.iter().any(|(key, _)| input.key_down(*key));
    ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down() || nudging(input))
}

fn back_out(desk: &mut Desk) {
    let editor = &mut *desk.editor;
    if editor.page.take().is_none() && !editor.hands.back_out(&mut editor.document.work) {
        desk.intend(Intent::Leave);
    }
}

/// The board and its tools. Returns the work as it should look, with any piece about to be placed.
fn layout(ui: &mut Ui, desk: &mut Desk, lens: &mut Lens) -> Work {
    panels::right(ui, desk);
    let editor = &mut *desk.editor;
    panels::hints(ui, editor, lens);
    let view = board::show(ui, lens, editor.document.work.gauge().measure);
    let (chalk, work) = (&view.chalk, &editor.document.work);
    let probing = editor.hands.tool().is(Tool::Probe);
    if probing {
        let subject = editor.subject().clone();
        editor.probe.work(&view, work, &subject);
    } else if editor.hands.snapping {
        marks::grid(chalk, work);
    }
    marks::mission(chalk, work);
    if let Some(findings) = editor.findings.answer() {
        marks::findings(chalk, work.board(), findings);
    }
    if probing {
        editor.probe.draw_over(&view);
    }
    if view.drag_started.is_some() {
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    let before = editor.document.work.pieces.len();
    if let Err(refusal) = clipboard::work(
        ui,
        view.pointer,
        &mut editor.hands,
        &mut editor.document.work,
    ) {
        desk.notices.refuse(refusal);
    }
    let gaps = |work: &Work| work.pieces.iter().filter(|piece| piece.gap > 0.0).count();
    let gaps_before = gaps(&editor.document.work);
    let outcome = editor.hands.work(ui, &view, &mut editor.document.work);
    if gaps(&editor.document.work) < gaps_before {
        editor.news = Some("With free corners, the wall has lost its gap. Undo brings it back.");
    }
    if view.clicked.is_some() || view.drag_stopped || before != editor.document.work.pieces.len() {
        // The panels were laid out before this.
        ui.ctx().request_repaint();
    }
    let mut shown = editor.document.work.clone();
    match outcome {
        Ok(ghost) => shown.pieces.extend(ghost),
        Err(refusal) => desk.notices.refuse(refusal),
    }
    shown
}
