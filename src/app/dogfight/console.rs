//! Where the player's decision, the dice and the revealed dial are shown: in the left panel while
//! that is open, and otherwise on a small card over the board.

use bevy_egui::egui::{self, Align2, Panel, ScrollArea, Ui};

use super::decision::DecisionContext;
use super::screen::ScreenState;
use super::{habits, options, reveal, roster, routine};
use crate::app::board::BoardView;
use crate::app::widgets;
use crate::dogfight::{Phase, Seat, ShipId, Waiting};
use crate::files::Settings;

const CARD_WIDTH: f32 = 280.0;
/// In the panel it keeps this height, so that the squads under it stay where they are.
const PANEL_HEIGHT: f32 = 300.0;

/// The open panel. Only its list of ships scrolls.
pub fn panel(
    ui: &mut Ui,
    state: &mut ScreenState,
    cx: &mut DecisionContext,
    settings: &mut Settings,
) {
    let (game, ships) = (cx.game, cx.ships);
    // A sheet has no room for a fixed foot or a list of its own, so all of it scrolls.
    let is_sheet = widgets::is_narrow(ui);
    if (game.player().is_some() || game.is_hot_seat()) && !is_sheet {
        let foot = Panel::bottom("aids")
            .frame(egui::Frame::NONE)
            .show_separator_line(false);
        foot.resizable(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 20.0;
            ui.add_space(8.0);
            if game.battle().phase == Phase::Planning {
                cx.routine
                    .summary(ui, game.battle(), game.battle().round - 1);
            }
            ui.horizontal_wrapped(|ui| options::aids(ui, settings));
        });
    }
    ui.scope(|ui| {
        ui.set_min_height(PANEL_HEIGHT);
        let own = ships
            .iter()
            .find(|ship| ship.is_alive() && Some(ship.side) == game.player());
        if !contents(ui, state, cx)
            && let Some(ship) = own.or(ships.first())
            && !game.conceals(ship)
        {
            roster::sheet(ui, ship, ships);
        }
    });
    let mut squads = |ui: &mut Ui| {
        if let Some(clicked) = roster::show(ui, game, ships, state.inspected) {
            state.inspect(Some(clicked));
        }
    };
    if is_sheet {
        squads(ui);
        ui.horizontal_wrapped(|ui| options::aids(ui, settings));
    } else {
        let list = ScrollArea::vertical().id_salt("squads");
        list.auto_shrink(false).show(ui, squads);
    }
}

/// The player's decision, or else the dice or the move being shown. Says whether there is any.
fn contents(ui: &mut Ui, state: &mut ScreenState, cx: &mut DecisionContext) -> bool {
    let animation = cx.animation;
    let about = match (state.decision(), &animation.tray, animation.moves.last()) {
        (Some(decision), ..) => {
            decision.console(ui, cx);
            return true;
        }
        (None, Some(tray), _) => {
            tray.show(ui, cx.ships, cx.share(), None);
            tray.ships()
        }
        (None, None, Some(flown)) => {
            reveal::show(ui, flown, cx.share());
            vec![flown.ship.id]
        }
        (None, None, None) => return false,
    };
    if let Some(text) = cx.routine.latest(&about, cx.game.battle().round) {
        routine::note(ui, text);
    }
    true
}

/// The cards over the board, which keep clear of the ships by themselves.
pub fn cards(
    ui: &Ui,
    view: &BoardView,
    state: &mut ScreenState,
    cx: &mut DecisionContext,
    is_folded: bool,
) {
    let (context, board, animation) = (ui.ctx(), view.response.rect, cx.animation);
    let is_moving = animation.phase == Some(Phase::Activation)
        && !animation.moves.is_empty()
        && !animation.is_leading_in;
    if let Some((rolls, player)) = animation
        .roll_off
        .as_ref()
        .filter(|_| animation.is_rolling_off())
    {
        widgets::floating(context, "roll-off", board, Align2::CENTER_CENTER, |ui| {
            reveal::roll_off(ui, cx.game.battle().factions(), rolls, *player, cx.share())
        });
    } else if is_folded && (state.decision().is_some() || animation.tray.is_some() || is_moving) {
        widgets::floating(context, "console", board, Align2::LEFT_TOP, |ui| {
            // A dial needs less, and dice must not push the card's edge about as they fall.
            match state.decision().is_some() || animation.tray.is_some() {
                true => ui.set_width(CARD_WIDTH),
                false => ui.set_max_width(CARD_WIDTH),
            }
            contents(ui, state, cx);
        });
    }
    let is_planning = state.decision().is_some() && matches!(cx.game.waiting(), Waiting::Dials(_));
    if let Some(ship) = state.inspected {
        widgets::floating(context, "ship", board, Align2::RIGHT_TOP, |ui| {
            inspected(ui, ship, cx)
        });
    } else if let Some(review) = state.reviews.last().filter(|_| is_planning && cx.coached) {
        widgets::floating(context, "review", board, Align2::RIGHT_TOP, |ui| {
            review.show(ui, &view.overlay)
        });
    }
}

fn inspected(ui: &mut Ui, id: ShipId, cx: &mut DecisionContext) {
    let ship = &cx.ships[id.index()];
    ui.set_width(CARD_WIDTH);
    roster::sheet(ui, ship, cx.ships);
    if ship.is_alive() && cx.game.setup().seats[ship.side] == Seat::Person {
        cx.routine.buttons(ui, cx.game.battle(), ship);
        habits::list(ui, &mut cx.routine.habits, ship);
    }
    if let Some(flown) = cx.animation.moves.iter().rfind(|flown| flown.ship.id == id) {
        widgets::note(
            ui,
            format!("It last flew a {}. {}", flown.flight.maneuver, flown.why),
        );
    }
}
