//! The left panel: the force, the selected unit's orders, and its card or a brood's.

use bevy_egui::egui::{Key, Ui};

use super::HordeScreen;
use crate::app::horde::animation::Animation;
use crate::app::horde::selection::Selection;
use crate::app::horde::{banner, card, everyone, orders, roster};
use crate::app::widgets::{self, Control, icon};
use crate::horde::{Command, Game, Phase, Side, UnitId, Waiting, swarm};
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
        let is_our_turn =
            frame.session.is_played() && frame.session.game().side() == Side::Defender;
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
                let is_picked = roster::show(ui, shown, selection, unused, is_open);
                if !is_open {
                    selection.peeking |= is_picked;
                    return;
                }
                if game.phase() != Phase::Deployment {
                    widgets::note(ui, banner::score(settled));
                }
                if frame.session.is_played() && !game.is_over() {
                    commands.extend(force_buttons(ui, game, selection, our_move));
                }
                let is_firing: bool =
                    our_move && game.waiting() == Waiting::Orders(Phase::Shooting);
                // A long plan would push the selected unit's buttons out of sight, so it follows them.
                let plan_leads: bool = !selection.everyone.is_long();
                if is_firing {
                    selection.everyone.officers.rows(ui, game);
                }
                if is_firing && plan_leads {
                    ends_phase = fire_plan(ui, game, selection);
                }
                let is_regrouping = matches!(game.waiting(), Waiting::FreeMove { .. })
                    && game.phase() == Phase::Movement;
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
                if is_firing && !plan_leads {
                    ends_phase = fire_plan(ui, game, selection);
                }
                if let Some(brood) = selection.enemy.filter(is_shown) {
                    ui.separator();
                    card::heading(ui, shown, brood);
                    if our_move && game.side() == Side::Defender {
                        let forecast = previews
                            .forecast
                            .get((frame.session.revision(), brood), || {
                                swarm::forecast(game, brood)
                            });
                        widgets::section(ui, "Forecast");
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
    our_move: bool,
) -> Option<Command> {
    let ordering = our_move && matches!(game.waiting(), Waiting::Orders(_));
    let row = ui.horizontal(|ui| {
        let mut command = None;
        if game.phase() == Phase::Deployment {
            let reset = Control::new("Default", "Put the whole force back in its default position.").icon(icon::MAGIC_WAND);
            command = reset.only_if(ordering, "Wait a moment.").show(ui).then_some(Command::DeployDefault);
        } else {
            let suggest = Control::new("Suggest", "The computer's tactician gives the rest of this phase's orders, and rolls their dice. The game then sets no record.");
            selection.suggesting |= suggest.icon(icon::MAGIC_WAND).key(Key::S).only_if(ordering, "It is not your move.").show(ui);
        }
        let standing = Control::new("Standing orders", "What the force, or one unit, does without asking.");
        selection.editing_standing_orders |= standing.icon(icon::LIST_CHECKS).show(ui);
        command
    });
    row.inner
}
