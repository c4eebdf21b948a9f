//! Lays the screen out, and turns the player's clicks into commands.

mod commanding;
mod panel;
mod pointing;

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Rect, Ui};

use super::aiming::Aiming;
use super::animation::{Animation, Director};
use super::dragging::Dragging;
use super::errands::Errands;
use super::floors::exploded::{self, Panes, PointedFloors, Surfaces};
use super::footprint::Footprint;
use super::legend::Legend;
use super::marks::{self, MiniatureQuery};
use super::miniatures::Miniature;
use super::selection::Selection;
use super::tray::Tray;
use super::{Floors, HordeSession, advice, captions, inches, locks, own_side, tips};
use super::{facings, tokens, transport};
use crate::app::board::Overlay;
use crate::app::memo::Memo;
use crate::app::play::Frame;
use crate::app::theme::{self, Tone};
use crate::app::{screen, widgets};
use crate::horde::army::Rule;
use crate::horde::preview;
use crate::horde::rules::movement;
use crate::horde::swarm::Forecast;
use crate::horde::{Command, Game, ModelId, Phase, Side, UnitId, Waiting};

/// Inches of board round the pieces of a log line that is picked.
const PICKED_MARGIN: f32 = 3.0;

/// What is too costly to work out every frame. Each is keyed by the session's revision.
#[derive(Default)]
pub struct Previews {
    unused: Memo<u64, Vec<UnitId>>,
    forecast: Memo<(u64, UnitId), Forecast>,
    aiming: Aiming,
    dragging: Dragging,
    errands: Errands,
    tray: Tray,
    legend: Legend,
}

/// One frame of the screen.
struct HordeScreen<'a, 'w, 's> {
    frame: &'a mut Frame<'w, 's, Game>,
    selection: &'a mut Selection,
    floors: &'a mut Floors,
    previews: &'a mut Previews,
    /// The units that can still act, while the player is giving orders.
    unused: Vec<UnitId>,
    commands: Vec<Command>,
}

pub fn show(
    mut contexts: EguiContexts,
    mut frame: Frame<Game>,
    mut selection: ResMut<Selection>,
    mut floors: ResMut<Floors>,
    animation: Res<Animation>,
    director: Res<Director>,
    miniatures: MiniatureQuery,
    mut previews: Local<Previews>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    if frame.session.is_added() {
        *previews = default();
    }
    let mut screen = HordeScreen {
        frame: &mut frame,
        selection: &mut selection,
        floors: &mut floors,
        previews: &mut previews,
        unused: Vec::new(),
        commands: Vec::new(),
    };
    screen.catch_up();
    screen.take_counsel(&ui);
    screen.back_out(&ui);
    screen.bars(&mut ui, &animation);
    screen.left_panel(&mut ui, &animation);
    let guide: &str = tips::guide(screen.game());
    let tips = tips::for_now(screen.game(), screen.frame.session.awaits_player());
    screen.floors.exploded.is_needed = screen.frame.session.is_played()
        && screen.game().side() == own_side(screen.game())
        && !widgets::is_narrow(&ui);
    let tabs = |ui: &mut Ui, game: &Game| screen.floors.tabs(ui, game);
    screen.frame.log_panel(&mut ui, guide, tips, tabs);
    let game = screen.frame.session.game();
    let panes = exploded::show(&mut ui, screen.floors, game, &miniatures);
    let mut view = screen.frame.board(&mut ui, inches);
    // The miniatures and the animation may name units that have yet to arrive.
    if !screen.frame.session.has_jumped() {
        let session = &screen.frame.session;
        let selected = [screen.selection.own, screen.selection.enemy];
        let selected = selected.map(|unit| unit.filter(|_| is_our_move(session)));
        marks::claim_room(&view.overlay, session, &director, &miniatures, selected);
        screen.follow(&ui, panes.as_ref(), &miniatures, &animation);
        let lend = |panes: &Panes| panes.lend_pointer(&mut view);
        let pointed: PointedFloors = panes.as_ref().map(lend).unwrap_or_default();
        let surfaces = Surfaces {
            board: view.overlay.clone(),
            panes: panes.map_or_else(Vec::new, |panes| panes.overlays),
        };
        screen.mark_mission(&view.overlay, &miniatures);
        screen.mark(&surfaces, &miniatures, &animation);
        screen.point(&ui, (&view, pointed), &surfaces, &miniatures);
        if !director.is_changing_the_subject() {
            screen.over_the_board(&ui, &animation);
        }
    }
    screen.ask(&ui);
    screen.give_orders(&ui);
    frame.look_at_picked(PICKED_MARGIN, |game, piece| {
        game.has_model(ModelId(piece))
            .then(|| game[ModelId(piece)].spot.at)
    });
    frame.close(&ui, &view);
    Ok(())
}

/// The player need not wait for their last order to finish playing before they give the next.
fn is_our_move(session: &HordeSession) -> bool {
    session.awaits_player() || (session.is_live() && super::takes_orders(session.game()))
}

impl HordeScreen<'_, '_, '_> {
    fn game(&self) -> &Game {
        self.frame.session.game()
    }

    fn is_our_move(&self) -> bool {
        is_our_move(&self.frame.session)
    }

    /// Turns the cut and the exploded view to the units that the player is concerned with.
    fn follow(
        &mut self,
        ui: &Ui,
        panes: Option<&Panes>,
        miniatures: &MiniatureQuery,
        animation: &Animation,
    ) {
        let (session, selection) = (&self.frame.session, &self.selection);
        let chosen = [selection.enemy, selection.own].into_iter().flatten();
        self.floors.attention = chosen.filter(|_| session.awaits_player()).collect();
        self.floors.drop = None;
        let before = self.floors.exploded.shown();
        // Another building must not slide under the pointer.
        if selection.held.is_none() && !panes.is_some_and(Panes::has_pointer) {
            let models = miniatures.iter().map(|(model, at)| model.standing(at));
            let action = [&self.floors.attention[..], &animation.focus].concat();
            (self.floors.exploded).follow(
                session.game().terrain(),
                &Vec::from_iter(models),
                &action,
            );
        }
        if self.floors.exploded.shown() != before {
            ui.ctx().request_repaint();
        }
    }

    fn mark_mission(&mut self, overlay: &Overlay, miniatures: &MiniatureQuery) {
        let mut places: HashMap<u32, Rect> = HashMap::new();
        if self.game().level().mission().is_some() {
            let place = |(it, at): (&Miniature, _)| (it.id.0, it.footprint(at).on_screen(overlay));
            places.extend(miniatures.iter().map(place));
        }
        self.frame
            .mark_mission(overlay, true, |piece| places.get(&piece).copied());
    }

    fn mark(&mut self, surfaces: &Surfaces, miniatures: &MiniatureQuery, animation: &Animation) {
        let (overlay, session) = (&surfaces.board, &self.frame.session);
        let game = session.game();
        if game.phase() == Phase::Deployment {
            marks::zone(overlay, game.level().deployment, 0.0);
            if self.selection.own.is_some_and(|unit| {
                game[unit].rules.has(Rule::Scout) && !game.all_have(unit, Rule::Infiltrate)
            }) {
                marks::zone(overlay, game.level().deployment, movement::SCOUTING);
            }
        }
        if session.is_played() && (game.side() == own_side(game) || session.awaits_player()) {
            let own: Option<UnitId> = self
                .selection
                .own
                .map(|unit| game[unit].aboard.unwrap_or(unit));
            marks::ring(surfaces, miniatures, theme::ACCENT, 2.0, |miniature| {
                Some(miniature.unit) == own
            });
        }
        let enemy = match game.waiting() {
            Waiting::Answer(question) if session.awaits_player() => question.enemy,
            _ => self.selection.enemy,
        };
        marks::ring(surfaces, miniatures, Tone::Bad.colour(), 2.0, |miniature| {
            Some(miniature.unit) == enemy
        });
        for model in session
            .highlighted()
            .iter()
            .map(|&model| ModelId(model))
            .filter(|&model| game.has_model(model))
            .map(|model| &game[model])
        {
            Footprint::of(game.vantage(model.id)).outline(overlay, 4.0, (3.0, theme::TEXT));
        }
        marks::animation(surfaces, game, miniatures, animation);
        if !session.is_still() || self.previews.tray.lingers(overlay.painter.ctx(), game) {
            marks::marker(overlay, animation);
        }
        locks::show(surfaces, animation, miniatures);
        marks::duels(surfaces, animation, miniatures);
        marks::badges(surfaces, game, miniatures, self.floors);
        if session.is_still() {
            marks::states(overlay, game);
            tokens::show(overlay, game);
        }
        if session.awaits_player() {
            self.mark_vehicles(overlay);
        }
        if let (Waiting::Answer(question), true) = (game.waiting(), session.awaits_player()) {
            marks::ring(
                surfaces,
                miniatures,
                Tone::Caution.colour(),
                3.0,
                |miniature| question.models.contains(&miniature.id),
            );
        }

        if let Some(suggestion) = self
            .selection
            .counsel
            .shown()
            .filter(|_| self.selection.held.is_none())
        {
            advice::draw(overlay, game, suggestion);
            advice::draw_in_panes(surfaces, game, suggestion);
        }
        if let Some(brood) = self.selection.enemy.filter(|_| {
            session.awaits_player()
                && game.side() == Side::Defender
                && own_side(game) == Side::Defender
        }) {
            let forecast = self.previews.forecast.get((session.revision(), brood), || {
                preview::forecast(game, brood, game.setup().attacker)
            });
            marks::forecast(overlay, game, brood, forecast);
        }
    }

    /// The armour, arcs and doors that bear on the selected unit's next order.
    fn mark_vehicles(&self, overlay: &Overlay) {
        let (game, selection): (&Game, &Selection) = (self.game(), self.selection);
        if let Some(enemy) = selection.enemy {
            facings::armour(overlay, game, enemy);
        }
        let Some(unit) = selection.own.filter(|_| game.side() == own_side(game)) else {
            return;
        };
        let is_at_rest: bool =
            selection.held.is_none() && selection.errand.is_none() && selection.enemy.is_none();
        if is_at_rest && game.phase() != Phase::Assault {
            facings::arcs(overlay, game, unit);
        }
        if is_at_rest && movement::due_move(game, unit).is_ok() {
            facings::armour(overlay, game, unit);
        }
        if matches!(game.phase(), Phase::Deployment | Phase::Movement) {
            facings::doors(overlay, game, game[unit].aboard.unwrap_or(unit));
            for open in transport::open_to(game, unit) {
                facings::doors(overlay, game, open);
            }
        }
    }

    fn over_the_board(&mut self, ui: &Ui, animation: &Animation) {
        let (context, board, game) = (
            ui.ctx(),
            self.frame.viewport.rect(),
            self.frame.session.game(),
        );
        captions::show(context, board, game, animation);
        let is_still = self.frame.session.awaits_player() || self.frame.session.is_finished();
        self.previews
            .tray
            .show(context, board, game, &animation.tray, is_still);
    }
}
