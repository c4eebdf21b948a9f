//! Lays the screen out, and turns the player's decisions into commands.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::Ui;

use super::animation::Animation;
use super::coach::Reviews;
use super::decision::{self, Decision, DecisionContext};
use super::routine::Routine;
use super::starships::{Starship, Starships};
use super::suggestion::Suggestion;
use super::{DogfightSession, banner, console, look, marks, roster, tags, tips, tray, words};
use crate::app::board::BoardView;
use crate::app::play::Frame;
use crate::app::theme::{self, Tone};
use crate::app::{screen, widgets};
use crate::dogfight::geometry::{RANGE_BAND, band};
use crate::dogfight::state::Whereabouts;
use crate::dogfight::{Command, DialSetting, Game, Phase, Ship, ShipId, Waiting};
use crate::files::Settings;
use crate::table::Rules;

/// What the player is deciding or looking at, none of which the game knows yet.
#[derive(Resource, Default)]
pub struct ScreenState {
    /// With the session's revision that it was made for.
    decision: Option<(u64, Box<dyn Decision>)>,
    pub inspected: Option<ShipId>,
    /// What the player is being warned of.
    warning: Option<String>,
    /// The dials last set and their round, so that they outlast an undo or a look back.
    dials: (u32, Vec<DialSetting>),
    pub reviews: Reviews,
    /// For the decision that is due.
    suggestion: Suggestion,
}

impl ScreenState {
    pub fn decision(&mut self) -> Option<&mut dyn Decision> {
        Some(self.decision.as_mut()?.1.as_mut())
    }

    fn catch_up(
        &mut self,
        session: &mut DogfightSession,
        routine: &mut Routine,
        settings: &Settings,
    ) {
        if session.is_live() {
            routine.follow(session.history().steps().len());
        }
        if let Some(dials) = self.decision().and_then(|decision| decision.dials()) {
            self.dials.1 = dials;
        }
        self.decision
            .take_if(|(revision, _)| *revision != session.revision() || !session.awaits_player());
        if self.decision.is_some() || !session.awaits_player() {
            return;
        }
        let game = session.game();
        if let Some(answer) = routine.answer(game, settings, session.is_studied()) {
            return session.go_on_with(answer);
        }
        if let Waiting::Dials(_) = game.waiting() {
            self.reviews.begin(game);
        }
        if self.dials.0 != game.round() {
            self.dials = (game.round(), Vec::new());
        }
        self.suggestion = Suggestion::Unasked;
        let earlier = &self.dials.1;
        self.decision = decision::due(game, earlier).map(|decision| (session.revision(), decision));
        self.inspected = None;
    }

    /// Says whether the prominent button's orders are to be given now. It asks first if they are fatal.
    fn confirm(&mut self, ui: &Ui, game: &Game, pressed: bool) -> bool {
        if pressed {
            self.warning = self.decision().and_then(|decision| decision.warning(game));
        }
        let Some(warning) = &self.warning else {
            return pressed;
        };
        let answer = widgets::confirm(ui.ctx(), "Fly off the board?", warning, "Fly anyway");
        self.warning.take_if(|_| answer.is_some());
        answer == Some(true)
    }

    pub fn inspect(&mut self, ship: Option<ShipId>) {
        self.inspected = ship.filter(|_| self.inspected != ship);
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut frame: Frame<Game>,
    mut state: ResMut<ScreenState>,
    mut routine: ResMut<Routine>,
    animation: Res<Animation>,
    mut starships: Starships,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    if frame.preferences.coach && frame.session.game().round() > 0 {
        frame.session.mark_assisted();
    }
    routine.habits.clone_from(&frame.preferences.habits);
    state.catch_up(&mut frame.session, &mut routine, &frame.preferences);
    for &(ship, pose) in state
        .decision()
        .map_or(&[][..], |decision| decision.drafts())
    {
        starships.put(ship, pose, Whereabouts::Flying);
    }
    // The frame's panels borrow the session, and a game is cheap to copy.
    let (game, ships) = (frame.session.game().clone(), starships.shown());
    let mut cx = DecisionContext {
        game: &game,
        animation: &animation,
        ships: &ships,
        routine: &mut routine,
        coached: frame.preferences.coach,
        reduced_motion: frame.preferences.reduced_motion,
        orders: Vec::new(),
        refusal: None,
    };
    let next = state
        .decision()
        .map(|decision| (decision.hint(&game), decision.next(&game)));
    let (asked, orders) = next
        .map(|(hint, (control, orders))| ((hint, control), orders))
        .unzip();
    let pressed = frame.bars(&mut ui, banner::banner(&game, &animation, asked));
    if state.confirm(&ui, &game, pressed) {
        cx.orders.extend(orders.into_iter().flatten());
    }
    let needed = frame.session.is_played() && is_setting_up(&game, &animation);
    let is_open = frame.card_panel(&mut ui, needed, |ui, frame, is_open| {
        // The squads would give the roll away.
        if animation.is_rolling_off() {
            return;
        }
        if is_open {
            console::panel(ui, &mut state, &mut cx, &mut frame.preferences);
        } else if let Some(ship) =
            roster::rail(ui, &game, &ships, [state.inspected, animation.actor])
        {
            state.inspect(Some(ship));
        }
    });
    let tips = state.decision().map_or(&[][..], |decision| decision.tips());
    frame.log_panel(&mut ui, tips::GUIDE, tips, |_, _| {});
    let view = frame.board(&mut ui, |length| {
        format!("{length:.0} mm, range {}", band(length))
    });
    if !frame.session.is_still() && !animation.is_leading_in {
        let featured = animation.featured.iter().map(|ship| &ships[ship.index()]);
        for ship in featured.filter(|ship| ship.is_flying()) {
            view.overlay
                .feature(marks::footprint(&view.overlay, &ship.base()));
        }
    }
    keep_clear(&view, &cx, &mut state);
    frame.mark_mission(&view.overlay, false, |piece| {
        let ship: &Starship = ships.get(piece as usize).filter(|it| it.is_flying())?;
        Some(marks::footprint(&view.overlay, &ship.base()))
    });
    if cx.coached && state.decision.is_some() {
        cx.orders
            .extend((state.suggestion).show(&ui, &view.overlay, &mut frame.session));
    }
    console::cards(&ui, &view, &mut state, &mut cx, !is_open);
    mark(&view, &cx, &state, frame.session.highlighted());
    point(&ui, &view, &mut state, &mut cx);
    for ship in ships.iter().filter(|ship| ship.is_flying()) {
        marks::nose(&view.overlay, ship);
    }
    let acting = state
        .decision()
        .map(|decision| decision.ship())
        .or(animation.actor);
    let pointed_at = hovered(&view, &ships).map(|ship| ship.id);
    tags::show(&view.overlay, &ships, &[acting, pointed_at]);
    if !state
        .decision()
        .is_some_and(|decision| decision.is_dragging())
    {
        view.pan_with_drag(&mut frame.viewport);
    }
    if state.inspected.is_some() && widgets::escape(&ui) {
        state.inspected = None;
    }
    give_orders(&ui, &mut frame, &mut state, cx);
    if routine.habits != frame.preferences.habits {
        frame.preferences.habits.clone_from(&routine.habits);
    }
    frame.look_at_picked(RANGE_BAND, |_, piece| {
        let ship = ships.get(piece as usize).filter(|ship| ship.is_flying());
        ship.map(|ship| ship.pose.at())
    });
    frame.close(&ui, &view);
    Ok(())
}

/// Whether the phase on show is one in which the player places ships or sets dials. It goes by the
/// phase and not by the decision, so that the panel opens and shuts once in a round.
fn is_setting_up(game: &Game, animation: &Animation) -> bool {
    let has_dials = |side| game.battle().dialled(side).next().is_some();
    match animation.phase.unwrap_or(game.battle().phase) {
        Phase::Deployment => true,
        Phase::Planning => game.is_hot_seat() || game.player().is_some_and(has_dials),
        Phase::Activation | Phase::Combat | Phase::End => false,
    }
}

/// Keeps cards and labels off every base, and off the template or the line of fire on show.
fn keep_clear(view: &BoardView, cx: &DecisionContext, state: &mut ScreenState) {
    let (overlay, animation) = (&view.overlay, cx.animation);
    for ship in cx
        .ships
        .iter()
        .filter(|ship| ship.is_flying() || ship.whereabouts == Whereabouts::Away)
    {
        overlay.keep_clear(marks::footprint(overlay, &ship.base()));
    }
    if let Some(flown) = animation.moves.last().filter(|flown| flown.is_under_way) {
        marks::keep_way_clear(overlay, &flown.flight);
    }
    if let Some(line) = animation
        .tray
        .as_ref()
        .and_then(|tray| Some(tray.shot()?.line))
    {
        for step in 1..6_u8 {
            overlay.spare(overlay.around(
                line.from.lerp(line.to, f32::from(step) / 6.0),
                overlay.units(6.0),
            ));
        }
    }
    for end in state
        .decision()
        .map(|decision| decision.reach(cx.game))
        .unwrap_or_default()
    {
        overlay.spare(overlay.around(end.at(), end.size.half() / 2.0));
    }
}

fn hovered<'a>(view: &BoardView, ships: &'a [Starship]) -> Option<&'a Ship> {
    marks::ship_at(
        &view.overlay,
        ships.iter().map(|shown| &shown.ship),
        view.pointer?,
    )
}

fn mark(view: &BoardView, cx: &DecisionContext, state: &ScreenState, highlighted: &[u32]) {
    let (overlay, animation, ships) = (&view.overlay, cx.animation, cx.ships);
    let pointed_at = hovered(view, ships).map(|ship| ship.id);
    for flown in animation.moves.iter().filter(|flown| !flown.is_under_way) {
        marks::trail(
            overlay,
            &flown.flight,
            look::side_colour(flown.ship.colours()),
        );
    }
    cx.game
        .battle()
        .bombs
        .iter()
        .for_each(|bomb| marks::bomb(overlay, bomb));
    for ship in ships {
        let (base, colour) = (ship.base(), look::side_colour(ship.colours()));
        if ship.whereabouts == Whereabouts::Away {
            marks::ghost(overlay, ship, &base, colour.gamma_multiply(0.6));
            marks::caption(
                overlay,
                &base,
                format!("{} returns here", ship.short_name()),
                colour,
            );
        } else if ship.is_flying() {
            marks::locks(overlay, ship, ships, pointed_at.or(state.inspected));
            if let Some(set) = ship
                .round
                .known_dial
                .filter(|_| !ship.round.moved && ship.round.revealed.is_none())
            {
                marks::flight(overlay, ship, &cx.game.battle().flight(ship, set), 0.45);
            }
        }
        if highlighted.contains(&ship.id.0.into())
            || (state.inspected == Some(ship.id) && ship.is_flying())
        {
            marks::brackets(overlay, &base, theme::TEXT);
        } else if animation.actor == Some(ship.id) && state.decision.is_none() && ship.is_flying() {
            marks::brackets(overlay, &base, colour);
        }
    }
    if let Some(flown) = animation
        .moves
        .last()
        .filter(|flown| flown.is_under_way && (flown.lead_in..1.0).contains(&animation.share()))
    {
        let mishap = marks::mishap(&flown.flight).filter(|_| animation.share() > 0.8);
        let name = words::capitalised(flown.flight.maneuver);
        match mishap {
            Some((words, tone)) => marks::caption(overlay, &flown.flight.end, words, tone.colour()),
            None => marks::caption(overlay, &flown.flight.end, name, theme::TEXT),
        }
    }
    if let Some(shot) = animation
        .tray
        .as_ref()
        .filter(|tray| !tray.is_resolved())
        .and_then(tray::Tray::shot)
    {
        let attacker = &ships[shot.attacker.index()];
        marks::arcs(
            overlay,
            attacker,
            &attacker.base(),
            look::side_colour(attacker.colours()),
        );
        marks::brackets(
            overlay,
            &ships[shot.defender.index()].base(),
            Tone::Bad.colour(),
        );
        marks::range_line(overlay, shot, theme::ACCENT);
    }
}

/// Lets the decision use the pointer. Beyond that, pointing at a ship shows its arcs.
fn point(ui: &Ui, view: &BoardView, state: &mut ScreenState, cx: &mut DecisionContext) {
    let ships = cx.ships;
    let before = state.decision().map(|decision| decision.ship());
    state
        .decision()
        .into_iter()
        .for_each(|decision| decision.board(ui, view, cx));
    let hovered = hovered(view, ships);
    let inspected = state
        .inspected
        .map(|ship| &ships[ship.index()].ship)
        .filter(|ship| ship.is_flying());
    if let Some(ship) = hovered.or(inspected).filter(|ship| Some(ship.id) != before) {
        marks::arcs(
            &view.overlay,
            ship,
            &ship.base(),
            look::side_colour(ship.colours()),
        );
    }
    let is_own = hovered.is_some_and(|ship| {
        before.is_some_and(|deciding| ships[deciding.index()].side == ship.side)
    });
    if view.clicked.is_some() && !is_own {
        state.inspect(hovered.map(|ship| ship.id));
    }
}

fn give_orders(ui: &Ui, frame: &mut Frame<Game>, state: &mut ScreenState, cx: DecisionContext) {
    cx.refusal
        .into_iter()
        .for_each(|refusal| frame.notices.refuse(words::capitalised(refusal)));
    for order in cx.orders {
        ui.request_repaint();
        if let Command::SetDials(dials) = &order {
            state.reviews.fly(dials);
        }
        if !frame.order(order) {
            break;
        }
    }
}
