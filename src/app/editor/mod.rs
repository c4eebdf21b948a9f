//! The level editor, for both games.

mod adopt;
mod arrange;
mod background;
mod building;
mod clipboard;
mod design;
mod document;
mod fields;
mod filing;
mod findings;
mod grouping;
mod lineup;
mod marks;
mod mission;
mod panels;
mod presets;
mod probe;
mod props;
mod reveal;
mod spans;
mod tables;
mod tools;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::background::Background;
use self::design::LevelDesign;
use self::document::Document;
use self::filing::{EditorContext, Filing, Intent};
use self::findings::{CheckRequest, Findings};
use self::lineup::Lineup;
use self::probe::{Probe, Watchers};
use self::props::Prop;
use self::tools::{Tool, Toolbox};
use super::board::{self, BoardView, Scenery, Viewport};
use super::launch::Launch;
use super::screen::{self, Panels, Screen};
use super::theme::Tone;
use super::widgets;
use crate::files::drafting::Stock;
use crate::horde::army::{Catalogue, Profile};
use crate::table::{Vector, shapes};

/// It outlives the screen, so that a playtest comes back to everything as it was.
#[derive(Resource)]
struct Editor {
    document: Document,
    toolbox: Toolbox,
    probe: Probe,
    /// The mission's pages, while they cover the board.
    page: Option<mission::Page>,
    /// The field of the mission whose card is to be scrolled to.
    sought: Option<String>,
    /// The profile that the probe looks for and the routes are for.
    subject: String,
    shows_routes: bool,
    /// The palette's tab.
    shelf: usize,
    /// The list of pieces shows in place of the checks.
    lists_pieces: bool,
    start_round: u32,
    /// Where the defenders start. None inside if they cannot.
    lineup: Background<LevelDesign, Option<Lineup>>,
    /// The tool that the camera closed in for, and the corners of what it showed before.
    wider_view: Option<(Tool, (Vector, Vector))>,
    tables: tables::Tables,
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
            sought: None,
            subject: "termagant".into(),
            shows_routes: false,
            shelf: 0,
            lists_pieces: false,
            start_round: 1,
            lineup: Background::default(),
            wider_view: None,
            tables: tables::Tables::default(),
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

    fn show_on_board(&mut self, prop: Prop) {
        self.page = None;
        self.toolbox.hold(prop);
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
        if scenery.floor != self.toolbox.floor {
            scenery.floor = self.toolbox.floor;
        }
    }

    /// Says whether the defenders are shown. While a piece is dragged they stay where they were.
    fn update_lineup(&mut self, context: &egui::Context) -> bool {
        let design = &self.document.design;
        let is_watching = self.probe.is_on && self.probe.watchers == Watchers::Force;
        let is_fixed = design.horde().is_some_and(lineup::is_fixed);
        let is_deploying = self.toolbox.tool().is(Tool::Deploy);
        let is_shown = is_watching || is_fixed || is_deploying;
        // Fixed places take no search, and one drag may follow another at once.
        if is_deploying && is_fixed {
            self.lineup.insist(design.clone(), Lineup::of);
        } else if is_shown && !self.toolbox.is_dragging() {
            self.lineup.ask(context, design.clone(), Lineup::of);
        }
        is_shown
    }

    /// Closes in on a building or the zone while it is worked on, and draws back afterwards.
    fn close_in(&mut self, viewport: &mut Viewport) {
        const MARGIN: f32 = 3.0;
        let design = &self.document.design;
        let subject = match (
            self.toolbox.tool(),
            &self.toolbox.selection[..],
            design.horde(),
        ) {
            (Tool::Build, &[index], _) => Some(shapes::bounds(design.pieces[index].outline())),
            (Tool::Deploy, _, Some(file)) => {
                let (centre, half) = (file.deployment.centre(), file.deployment.half());
                Some((centre - half, centre + half))
            }
            _ => None,
        };
        let tool = self.toolbox.tool();
        match subject {
            Some(_)
                if self
                    .wider_view
                    .is_some_and(|(closed_for, _)| closed_for.is(tool)) => {}
            Some((min, max)) => {
                let wider = self.wider_view.map_or(viewport.window(), |(_, view)| view);
                self.wider_view = Some((tool, wider));
                viewport.look_at(min.midpoint(max), max - min + 2.0 * MARGIN);
            }
            None => {
                if let Some((_, (low, high))) = self.wider_view.take() {
                    viewport.look_at(low.midpoint(high), high - low);
                }
            }
        }
    }
}

impl Default for Editor {
    fn default() -> Self {
        Self::new(Document::new(LevelDesign::blank_horde(), None))
    }
}

fn floor_name(floor: u8) -> &'static str {
    ["Ground", "Floor 2", "Floor 3"][usize::from(floor.min(2))]
}

pub(super) fn plugin(app: &mut App) {
    let screen = show.in_set(Panels::Screen).run_if(in_state(Screen::Editor));
    let tables = (tables::update.in_set(Panels::Dialogs)).run_if(in_state(Screen::Editor));
    app.init_resource::<Editor>()
        .init_resource::<Filing>()
        .add_systems(Update, (launch, adopt::launch))
        .add_systems(OnEnter(Screen::Editor), |mut editor: ResMut<Editor>| {
            editor.laid = None
        })
        .add_systems(
            EguiPrimaryContextPass,
            (prompt.in_set(Panels::Dialogs), tables, screen),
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
        } else if let Launch::ImportMap(path) = launch {
            cx.navigator.go(Screen::Editor);
            cx.chosen(filing::Purpose::Import, path.clone());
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
    let editor = &mut *cx.editor;
    if let Some(news) = editor.news.take().or(editor.toolbox.news.take()) {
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
    let before = cx.editor.document.design.pieces.clone();
    let design: &LevelDesign = &cx.editor.document.design;
    let stock: Option<Stock> = design.mission.mission().map(|_| Stock::of(&design.file()));
    panels::right(ui, cx, stock.as_ref());
    let editor = &mut *cx.editor;
    editor.toolbox.keep_to(&editor.document.design);
    editor.close_in(viewport);
    panels::hints(ui, editor, viewport);
    let view = board::show(ui, viewport, editor.document.design.limits().measure);
    let shows_force = editor.update_lineup(ui.ctx());
    draw_marks(ui, &view, editor, shows_force, stock.as_ref());
    if view.drag_started.is_some() {
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    let (toolbox, design) = (&mut editor.toolbox, &mut editor.document.design);
    let lineup = editor.lineup.answer().and_then(Option::as_ref);
    let pasted = clipboard::design(ui, view.pointer, toolbox, design);
    let mut outcome = pasted.and(toolbox.design(ui, &view, design, lineup, stock.as_ref()));
    if design.is_horde() {
        match (building::review(&before, &mut design.pieces), view.pointer) {
            (Ok(loss), _) => editor.news = editor.news.or(loss),
            (Err(refusal), Some(at)) if view.dragging => {
                let above = view.overlay.at(at) - egui::vec2(0.0, 14.0);
                view.overlay.label_at(
                    above,
                    egui::Align2::CENTER_BOTTOM,
                    refusal,
                    Tone::Bad.colour(),
                );
            }
            (Err(refusal), _) => outcome = Err(refusal),
        }
    }
    if view.clicked.is_some() || view.drag_stopped || before != design.pieces {
        // The panels were laid out before this.
        ui.ctx().request_repaint();
    }
    let mut shown = design.clone();
    match outcome {
        Ok(ghost) => shown.pieces.extend(ghost),
        Err(refusal) => cx.notices.refuse(refusal),
    }
    if editor.probe.is_on {
        let is_in_hand = toolbox.tool().is(Tool::Probe);
        if is_in_hand {
            editor.probe.steer(&view, toolbox.floor);
        }
        let spots = toolbox.deploying.clone().or(lineup.map(Lineup::spots));
        let subject = editor.subject().clone();
        editor
            .probe
            .follow(ui.ctx(), &shown, &subject, lineup.zip(spots.as_deref()));
        editor
            .probe
            .draw_over(&view.overlay, view.pointer.filter(|_| is_in_hand));
    }
    shown
}

/// What lies on the board under the tool's own marks.
fn draw_marks(
    ui: &Ui,
    view: &BoardView,
    editor: &Editor,
    shows_force: bool,
    stock: Option<&Stock>,
) {
    let (overlay, design, tool) = (
        &view.overlay,
        &editor.document.design,
        editor.toolbox.tool(),
    );
    if editor.probe.is_on {
        editor.probe.draw(overlay);
    }
    if editor.toolbox.snapping && !matches!(tool, Tool::Probe | Tool::Deploy) {
        marks::grid(overlay, design);
    }
    marks::mission(overlay, design);
    if let Some(stock) = stock {
        props::draw(overlay, &design.mission, stock);
    }
    if let Some(Some(lineup)) = editor
        .lineup
        .answer()
        .filter(|_| shows_force && !tool.is(Tool::Deploy))
    {
        tools::draw_force(
            overlay,
            lineup,
            &lineup.spots(),
            editor.toolbox.floor,
            !tool.is(Tool::Build),
        );
    }
    if let Some(findings) = editor.findings.answer() {
        marks::findings(overlay, design.board(), findings);
    }
    if design.is_horde() && design.pieces.is_empty() && stock.is_none() && tool.is(Tool::Select) {
        panels::welcome(ui, view.response.rect);
    }
}
