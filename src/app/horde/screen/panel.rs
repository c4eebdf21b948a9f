//! The left panel: the force, the selected unit's orders, and its card or a brood's.

use bevy_egui::egui::{Key, Ui};

use super::HordeScreen;
use crate::app::horde::advice::Counsel;
use crate::app::horde::animation::Animation;
use crate::app::horde::selection::Selection;
use crate::app::horde::{
    banner, card, everyone, is_scripted, options, orders, own_side, roster, tone,
};
use crate::app::widgets::{self, Control, icon};
use crate::horde::{Command, Game, Phase, Side, UnitId, Waiting, preview};
use crate::table::Rules;

impl HordeScreen<'_, '_, '_> {
    pub(super) fn left_panel(&mut self, ui: &mut Ui, animation: &Animation) {
        let (our_move, mut ends_phase) = (self.is_commanding(), false);
        let Self {
            frame,
            selection,
            floors,
            previews,
            unused,
            commands,
        } = self;
        let is_our_turn = frame.session.is_played()
            && frame.session.game().side() == own_side(frame.session.game());
        selection.peeking &= !is_our_turn;
        frame.card_panel(
            ui,
            is_our_turn || selection.peeking,
            |ui, frame, is_open| {
                let game = frame.session.game();
                // The rules are ahead of the dice on show, and would give their outcome away.
                let settled = animation.settled.as_ref().unwrap_or(game);
                let shown = if our_move { game } else { settled };
                let is_shown = |&unit: &UnitId| shown.unit_in_play(unit).is_ok();
                let side: Side = own_side(game);
                if let Some(seating) = banner::seating(game).filter(|_| is_open) {
                    let whose: Side = if game.is_persons(Side::Attacker) {
                        side
                    } else {
                        Side::Attacker
                    };
                    widgets::strong(ui, seating, tone(whose).colour());
                }
                let is_picked = roster::show(ui, (shown, side), selection, unused, is_open);
                if !is_open {
                    selection.peeking |= is_picked;
                    return;
                }
                if game.phase() != Phase::Deployment {
                    widgets::note(ui, banner::score(settled));
                }
                if frame.session.is_played() && !game.is_over() {
                    let coach: &mut bool = &mut frame.preferences.coach;
                    match side {
                        Side::Defender => {
                            commands.extend(force_buttons(ui, game, selection, coach, our_move))
                        }
                        Side::Attacker => swarm_buttons(ui, game, selection, our_move),
                    }
                }
                if let Some(unit) = selection.counsel.rows(ui, game, our_move) {
                    selection.select(unit);
                }
                let is_firing: bool = our_move
                    && selection.counsel.shown().is_none()
                    && game.wanted() == Waiting::Orders(Phase::Shooting);
                if is_firing {
                    selection.everyone.officers.rows(ui, game);
                }

                let is_regrouping = matches!(game.wanted(), Waiting::FreeMove { .. })
                    && (side, game.phase()) == (Side::Defender, Phase::Movement);
                if our_move && is_regrouping {
                    let end = Control::new(
                        "End movement",
                        "Every unit stays where it is now. On to shooting.",
                    );
                    selection.ending_movement = end.show(ui);
                }
                ui.separator();
                if let Some(unit) = selection.own.filter(is_shown) {
                    card::heading(ui, shown, unit);
                    if our_move {
                        commands.extend(orders::show(ui, game, unit, selection, floors));
                    }
                }
                // The plan would push the selected unit's buttons out of sight, so it follows them.
                if is_firing && (side == Side::Defender || selection.everyone.has_rows()) {
                    ends_phase = fire_plan(ui, game, selection);
                }
                if let Some(brood) = selection.enemy.filter(is_shown) {
                    ui.separator();
                    card::heading(ui, shown, brood);
                    if our_move && (side, game.side()) == (Side::Defender, Side::Defender) {
                        let forecast = previews
                            .forecast
                            .get((frame.session.revision(), brood), || {
                                preview::forecast(game, brood, game.setup().attacker)
                            });
                        widgets::section(
                            ui,
                            if is_scripted(game) {
                                "Forecast"
                            } else {
                                "No forecast"
                            },
                        );
                        ui.label(&forecast.why);
                    }
                }
                if let Some(unit) = selection.enemy.or(selection.own).filter(is_shown) {
                    card::details(ui, shown, unit);
                }
            },
        );
        if ends_phase {
            self.end_phase();
        }
    }
}

/// The plan, with whichever of its buttons the bottom bar lacks. Says whether to end the phase.
fn fire_plan(ui: &mut Ui, game: &Game, selection: &mut Selection) -> bool {
    widgets::section(ui, "Fire plan");
    if let Some((unit, wish)) = selection.everyone.rows(ui, game) {
        selection.wish(unit, wish);
        ui.ctx().request_repaint();
    }
    if !selection.everyone.has_work() {
        return false;
    }
    let refusal = game.check(&Command::Done).err();
    let buttons = |ui: &mut Ui| {
        if selection.enemy.is_some() && everyone::button().refused(refusal.clone()).show(ui) {
            selection.everyone.fire();
            selection.enemy = None;
        }
        let end = Control::new("End shooting", "On to the assault, without these volleys.");
        end.refused(refusal).show(ui)
    };
    ui.horizontal(buttons).inner
}

/// The buttons that concern the whole force.
fn force_buttons(
    ui: &mut Ui,
    game: &Game,
    selection: &mut Selection,
    coach: &mut bool,
    our_move: bool,
) -> Option<Command> {
    let ordering = our_move && matches!(game.wanted(), Waiting::Orders(_));
    let mut command: Option<Command> = None;
    ui.horizontal_wrapped(|ui| {
ui.spacing_mut().item_spacing.x = 4.0;
if game.phase() == Phase::Deployment {
let tip: &str = "Put the whole force back in its default position.";
let reset: Control = Control::new("Default", tip).icon(icon::MAGIC_WAND);
command = reset.only_if(ordering, "Wait a moment.").show(ui).then_some(Command::DeployDefault);
}
let tip: &str = "What the force, or one unit, does without asking.";
selection.editing_standing_orders |= Control::new("Standing orders", tip).icon(icon::LIST_CHECKS).show(ui);
let switch: Control = Control::new("Coach", options::COACH).selected(*coach);
if *coach {
let tip: &str = "Show the expert's plan for this phase, to accept or ignore. The game then sets no record.";
let suggest: Control = Control::new("Suggest", tip).key(Key::S);
if suggest.only_if(ordering, "It is not your move.").show(ui) { selection.counsel.ask(game); }
}
if match *coach { true => switch.icon_only(icon::GRADUATION_CAP), false => switch.icon(icon::GRADUATION_CAP) }.show(ui) {
*coach ^= true;
selection.counsel = Counsel::default();
}
});
    command
}

fn swarm_buttons(ui: &mut Ui, game: &Game, selection: &mut Selection, our_move: bool) {
    let tip: &str =
        "The script gives every unit that has not acted its usual orders, and ends the phase.";
    let finish: Control = Control::new("Script finishes", tip)
        .icon(icon::FAST_FORWARD)
        .key(Key::S);
    let is_ordering: bool = our_move && matches!(game.wanted(), Waiting::Orders(_));
    selection.handing_over |= finish
        .only_if(is_ordering, "It is not your move.")
        .refused(game.check(&Command::Done).err())
        .show(ui);
}
