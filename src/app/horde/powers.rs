//! The buttons for a unit's births, gifts and psychic powers.

use bevy_egui::egui::Ui;
use smallvec::SmallVec;

use super::orders::Buttons;
use crate::app::widgets::{Control, icon};
use crate::horde::army::{Power, Rule};
use crate::horde::rules::{arrivals, shooting};
use crate::horde::{Command, Game, Side, UnitId};
use crate::table::Rules;

/// Only so many friends get a button for a blessing, the nearest first.
const MOST_OFFERED: usize = 4;

/// What an attacking unit can do in this phase besides moving and fighting.
pub fn buttons(buttons: &mut Buttons, unit: UnitId) {
    let game: &Game = buttons.game;
    if game[unit].side != Side::Attacker {
        return;
    }
    if arrivals::can_give_birth(game, unit).is_ok() {
        let tip: &str = "Before it moves: 3D6 young appear within 6\", and act at once. A double makes them its last.";
        buttons.offer(
            Control::new("Give birth", tip).icon(icon::EGG_CRACK),
            Command::GiveBirth { unit },
        );
    }
    if shooting::can_bless(game, unit, Power::Catalyst, unit).is_ok() {
        let power: Power = Power::Catalyst;
        bestow(
            buttons,
            unit,
            (power.name(), power.explanation()),
            |target| Command::Bless {
                unit,
                power,
                target,
            },
        );
    }
    if game[unit].rules.has(Rule::SwarmLeader) {
        for gift in [Rule::PreferredEnemy, Rule::FuriousCharge] {
            bestow(buttons, unit, (gift.name(), gift.explanation()), |target| {
                Command::Lead { unit, gift, target }
            });
        }
    }
}

fn bestow(
    buttons: &mut Buttons,
    unit: UnitId,
    (name, tip): (&str, &str),
    command: impl Fn(UnitId) -> Command,
) {
    let game: &Game = buttons.game;
    let mut friends: Vec<UnitId> = game.roster(game[unit].side).to_vec();
    friends.sort_by_cached_key(|&friend| (friend != unit, game.distance(unit, friend).to_bits()));
    let open = friends
        .into_iter()
        .filter(|&friend| !game.is_mine(friend) && game.check(&command(friend)).is_ok());
    for friend in open.take(MOST_OFFERED) {
        let control: Control = Control::new(format!("{name}: {}", game[friend].name), tip);
        buttons.offer(control.icon(icon::SPARKLE), command(friend));
    }
}

/// The powers that go with a unit's next volley.
pub fn switches(ui: &mut Ui, game: &Game, unit: UnitId, chosen: &mut SmallVec<[Power; 2]>) {
    for power in [
        Power::Paroxysm,
        Power::LeechEssence,
        Power::Horror,
        Power::PsychicScream,
    ] {
        if shooting::caster(game, unit, power).is_none() {
            continue;
        }
        let is_on: bool = chosen.contains(&power);
        let tip: String = format!(
            "{} It is cast at the target, in place of a weapon.",
            power.explanation()
        );
        if Control::new(power.name(), tip)
            .icon(icon::SPARKLE)
            .selected(is_on)
            .show(ui)
        {
            chosen.retain(|other| *other != power);
            chosen.extend((!is_on).then_some(power));
        }
    }
}
