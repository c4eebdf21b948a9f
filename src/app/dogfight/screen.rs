//! Lays the screen out, and turns the player's decisions into commands.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Pos2, Ui};

use super::animation::Animation;
use super::coach::Review;
use super::decision::{self, Decision, DecisionContext};
use super::starships::Starships;
use super::{DogfightSession, banner, look, marks, reveal, roster, tips, tray, words};
use crate::app::board::BoardView;
use crate::app::play::Frame;
use crate::app::theme::{self, Tone};
use crate::app::{screen, widgets};
use crate::dogfight::geometry::band;
use crate::dogfight::state::Whereabouts;
use crate::dogfight::{Command, DialSetting, Game, Question, ShipId, Waiting};
use crate::files::Settings;
use crate::table::Rules;

/// The console keeps this height, so that the cards under it stay where they are.
const CONSOLE_HEIGHT: f32 = 318.0;

/// What the player is deciding or looking at, none of which the game knows yet.
#[derive(Resource, Default)]
pub struct ScreenState {
    /// With the session's revision that it was made for.
    decision: Option<(u64, Box<dyn Decision>)>,
    inspected: Option<ShipId>,
    /// What the player is being warned of.
    warning: Option<String>,
    /// The dials last given and their round, so that undo brings them back.
    dials: (u32, Vec<DialSetting>),
    /// The coach's review of this round, and of the one before.
    review: Option<Review>,
    last_review: Option<Review>,
}

impl ScreenState {
    fn decision(&mut self) -> Option<&mut dyn Decision> {
        Some(self.decision.as_mut()?.1.as_mut())
    }

    fn catch_up(&mut self, session: &mut DogfightSession, settings: &Settings) {
        self.decision
            .take_if(|(revision, _)| *revision != session.revision() || !session.awaits_player());
        if self.decision.is_some() || !session.awaits_player() {
            return;
        }
        let game = session.game();
        match game.waiting() {
            Waiting::Choice(prompt)
                if prompt.question == Question::Order && !settings.orders_equal_ships =>
            {
                let choice = decision::natural_order(game, &prompt);
                return session.go_on_with(Command::Choose(choice));
            }
            Waiting::Dials(_)
                if self
                    .review
                    .as_ref()
                    .is_none_or(|review| review.round != game.round()) =>
            {
                self.last_review = self
                    .review
                    .take()
                    .filter(|review| review.round + 1 == game.round());
                self.review = settings.coach.then(|| Review::begin(game));
            }
            _ => {}
        }
        let earlier = if self.dials.0 == game.round() {
            &self.dials.1[..]
        } else {
            &[]
        };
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

    fn inspect(&mut self, ship: Option<ShipId>) {
        self.inspected = ship.filter(|_| self.inspected != ship);
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut frame: Frame<Game>,
    mut state: ResMut<ScreenState>,
    animation: Res<Animation>,
    mut starships: Starships,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    if frame.preferences.coach && frame.session.game().round() > 0 {
        frame.session.mark_assisted();
    }
    state.catch_up(&mut frame.session, &frame.preferences);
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
    let folded = !frame.card_panel(&mut ui, game.player().is_some(), |ui, frame, is_open| {
        // The squads would give the roll away.
        if !is_open || animation.is_rolling_off() {
            return;
        }
        side_panel(ui, &mut state, &mut cx, &mut frame.preferences);
    });
    let tips = state.decision().map_or(&[][..], |decision| decision.tips());
    frame.log_panel(&mut ui, tips::GUIDE, tips, |_, _| {});
    let view = frame.board(&mut ui, |length| {
        format!("{length:.0} mm, range {}", band(length))
    });
    if !frame.session.is_still() && !animation.is_leading_in {
        let featured = animation.featured.iter().map(|ship| &ships[ship.index()]);
        for ship in featured.filter(|ship| ship.is_flying()) {
            let base = ship.base();
            view.overlay
                .feature(view.overlay.around(base.at(), base.extent()));
        }
    }
    mark(&view, &cx, &state, frame.session.highlighted());
    point(&ui, &view, &mut state, &mut cx);
    for ship in ships.iter().filter(|ship| ship.is_flying()) {
        marks::status(&view.overlay, ship, &ships);
    }
    if !state
        .decision()
        .is_some_and(|decision| decision.is_dragging())
    {
        view.pan_with_drag(&mut frame.viewport);
    }
    over_the_board(&ui, &view, &mut state, &mut cx, folded);
    if state.inspected.is_some() && widgets::escape(&ui) {
        state.inspected = None;
    }
    give_orders(&ui, &mut frame, &mut state, cx);
    frame.close(&ui, &view);
    Ok(())
}

fn side_panel(
    ui: &mut Ui,
    state: &mut ScreenState,
    cx: &mut DecisionContext,
    settings: &mut Settings,
) {
    let ships = cx.ships;
    ui.scope(|ui| {
        ui.set_min_height(CONSOLE_HEIGHT);
        if !console(ui, state, cx) {
            let own = ships
                .iter()
                .find(|ship| ship.is_alive() && Some(ship.side) == cx.game.player());
            own.or(ships.first())
                .into_iter()
                .for_each(|ship| roster::sheet(ui, ship, ships));
        }
    });
    if let Some(clicked) = roster::show(ui, cx.game, ships, state.inspected) {
        state.inspect(Some(clicked));
    }
    if cx.game.player().is_some() {
        ui.add_space(4.0);
        ui.horizontal(|ui| super::options::aids(ui, settings));
    }
}

/// The player's decision, or else the dice or the move being shown. Says whether there is any.
fn console(ui: &mut Ui, state: &mut ScreenState, cx: &mut DecisionContext) -> bool {
    let animation = cx.animation;
    match (state.decision(), &animation.tray, animation.moves.last()) {
        (Some(decision), ..) => decision.console(ui, cx),
        (None, Some(tray), _) => tray.show(ui, cx.ships, cx.share(), None),
        (None, None, Some(flown)) => reveal::show(ui, flown, cx.share()),
        (None, None, None) => return false,
    }
    true
}

fn mark(view: &BoardView, cx: &DecisionContext, state: &ScreenState, highlighted: &[u32]) {
    let (overlay, animation, ships) = (&view.overlay, cx.animation, cx.ships);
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
                format!("{} returns here", ship.name()),
                colour,
            );
        } else if ship.is_flying() {
            marks::locks(overlay, ship, ships);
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
    let hovered = view.pointer.and_then(|point| {
        marks::ship_at(&view.overlay, ships.iter().map(|shown| &shown.ship), point)
    });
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
        marks::heading(
            &view.overlay,
            &ship.base(),
            ship.name(),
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

/// About how much of the board the coach's review covers, with room for a base beside it.
const REVIEW_ROOM: egui::Vec2 = egui::vec2(330.0, 170.0);

fn over_the_board(
    ui: &Ui,
    view: &BoardView,
    state: &mut ScreenState,
    cx: &mut DecisionContext,
    folded: bool,
) {
    let (context, board, animation) = (ui.ctx(), view.response.rect, cx.animation);
    if let Some((rolls, player)) = animation
        .roll_off
        .as_ref()
        .filter(|_| animation.is_rolling_off())
    {
        widgets::floating(context, "roll-off", board, Align2::CENTER_CENTER, |ui| {
            reveal::roll_off(ui, cx.game.battle().factions(), rolls, *player, cx.share())
        });
    } else if folded
        && (state.decision.is_some() || animation.tray.is_some() || !animation.moves.is_empty())
    {
        widgets::floating(context, "console", board, Align2::LEFT_TOP, |ui| {
            ui.set_width(tray::WIDTH);
            console(ui, state, cx);
        });
    }
    let ships = cx.ships;
    let is_planning = state.decision.is_some() && matches!(cx.game.waiting(), Waiting::Dials(_));
    if let Some(ship) = state.inspected {
        widgets::floating(context, "ship", board, Align2::RIGHT_TOP, |ui| {
            ui.set_width(tray::WIDTH);
            roster::sheet(ui, &ships[ship.index()], ships);
            if let Some(flown) = animation.moves.iter().rfind(|flown| flown.ship.id == ship) {
                widgets::note(
                    ui,
                    format!("It last flew a {}. {}", flown.flight.maneuver, flown.why),
                );
            }
        });
    } else if let Some(review) = state
        .last_review
        .as_mut()
        .filter(|_| is_planning && cx.coached)
    {
        let hidden = |corner: &Align2| {
            let covered = corner.align_size_within_rect(REVIEW_ROOM, board);
            let is_under = |at: &Pos2| covered.contains(*at);
            let places = ships.iter().map(|ship| view.overlay.at(ship.pose.at()));
            places.filter(is_under).count()
        };
        let corners = [Align2::RIGHT_TOP, Align2::LEFT_BOTTOM];
        let corner = corners.into_iter().min_by_key(hidden).unwrap_or(corners[0]);
        widgets::floating(context, "review", board, corner, |ui| {
            review.show(ui, &view.overlay)
        });
    }
}

fn give_orders(ui: &Ui, frame: &mut Frame<Game>, state: &mut ScreenState, cx: DecisionContext) {
    cx.refusal
        .into_iter()
        .for_each(|refusal| frame.notices.refuse(words::capitalised(refusal)));
    for order in cx.orders {
        ui.request_repaint();
        if let Command::SetDials(dials) = &order {
            state.dials = (cx.game.round(), dials.clone());
            state
                .review
                .iter_mut()
                .for_each(|review| review.flown.clone_from(dials));
        }
        if !frame.order(order) {
            break;
        }
    }
}
