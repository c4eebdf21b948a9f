//! Getting into a transport and out of it: the buttons, and dropping a squad on one.

use super::dragging;
use super::errands::Errand;
use super::footprint::Footprint;
use super::orders::Buttons;
use super::selection::Selection;
use crate::app::board::Overlay;
use crate::app::theme::Tone;
use crate::app::widgets::{Control, icon};
use crate::horde::rules::vehicles;
use crate::horde::{Command, Game, Phase, Refusal, Side, UnitId};
use crate::table::Vector;

/// Only so many transports get a button, the nearest first. A squad can be dropped on any.
const MOST_OFFERED: usize = 3;
/// In the Movement phase, one farther away than this is not worth a button.
const WITHIN_A_WALK: f32 = 8.0;

/// The transports with room for a unit, the nearest first.
pub fn open_to(game: &Game, unit: UnitId) -> Vec<UnitId> {
    let mut open: Vec<UnitId> = game.roster(Side::Defender).to_vec();
    open.retain(|&transport| {
        game[unit].side == Side::Defender
            && vehicles::can_carry(game, transport, unit).is_ok()
            && (game.phase() == Phase::Deployment
                || game.distance(unit, transport) <= WITHIN_A_WALK)
    });
    open.sort_by_cached_key(|&transport| game.distance(unit, transport).to_bits());
    open
}

/// The friendly transport at a point, where a squad is held over it.
pub fn under(game: &Game, unit: UnitId, point: Vector) -> Option<UnitId> {
    let may_board: bool = game[unit].side == Side::Defender
        && !game.is_vehicle(unit)
        && matches!(game.phase(), Phase::Deployment | Phase::Movement);
    let mut own = game.models_of(Side::Defender).filter(|_| may_board);
    own.find(|model| {
        game[model.profile].hold.seats > 0 && Footprint::of(model).gap_to(point) <= 0.0
    })
    .map(|model| model.unit)
}

pub fn draw_boarding(overlay: &Overlay, game: &Game, transport: UnitId, refusal: Option<&Refusal>) {
    let (words, tone): (String, Tone) = match refusal {
        Some(refusal) => (format!("{}  {refusal}", icon::PROHIBIT), Tone::Bad),
        None => (
            format!(
                "{}  Let go to get into {}",
                icon::SIGN_IN,
                game[transport].name
            ),
            Tone::Good,
        ),
    };
    for model in game.members(transport) {
        Footprint::of(model).outline(overlay, 2.0, (3.0, tone.colour()));
    }
    dragging::say_beside_pointer(overlay, words, tone.colour());
}

/// For a squad that could get in or is aboard, and for the transport that carries one.
pub fn buttons(buttons: &mut Buttons, unit: UnitId, selection: &mut Selection) {
    let game: &Game = buttons.game;
    if matches!(game.phase(), Phase::Deployment | Phase::Movement) {
        for transport in open_to(game, unit).into_iter().take(MOST_OFFERED) {
            let tip: &str = "It rides inside, safe from harm while the transport lasts. Dropping the squad on it does the same.";
            let get_in: Control = Control::new(format!("Get in {}", game[transport].name), tip);
            buttons.offer(
                get_in.icon(icon::SIGN_IN),
                Command::Embark { unit, transport },
            );
        }
        if let Some(riders) = game.passengers(unit).or(game[unit].aboard.map(|_| unit)) {
            let get_out: Control = Control::new(
                "Get out",
                "Then click where the squad is to stand. Its transport then moves no farther in this turn.",
            );
            buttons.errand(
                get_out.icon(icon::SIGN_OUT),
                riders,
                Errand::GetOut,
                selection,
            );
        }
    }
    let partner: Option<(UnitId, &str, &str)> = match game[unit].aboard {
        Some(transport) => Some((
            transport,
            icon::TRUCK,
            "Select the transport that it rides in.",
        )),
        None => game
            .passengers(unit)
            .map(|riders| (riders, icon::USERS, "Select its passengers.")),
    };
    if let Some((other, sign, tip)) = partner
        && Control::new(format!("Select {}", game[other].name), tip)
            .icon(sign)
            .show(buttons.ui)
    {
        selection.select(other);
    }
}
