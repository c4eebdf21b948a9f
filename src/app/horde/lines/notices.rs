//! Something that befell a unit, as a line of the log.

use super::{
    DISTANCE, DONE, FIGHT, FOLLOWS, ORDERED, ROLLED, Teller, action, aside, blade, detail,
    got_through, result,
};
use crate::app::horde::rolls;
use crate::app::play::log::{Effect, Line, Phrase, Tie, Verb, Weight};
use crate::horde::{Damage, Notice, UnitId, words};

impl Teller<'_> {
    /// `text` is the notice in a sentence of its own.
    pub(super) fn notice(self, unit: UnitId, notice: Notice, text: String) -> Line {
        let (game, gist) = (self.0, words::notice(self.0, notice));
        let said = || result(Weight::Plain, Phrase::said(&gist));
        let befell = || result(Weight::Plain, Phrase::said(&gist).of(self.name(unit)));
        let begins = |line: Line| Line {
            results: befell().results,
            weight: Weight::Plain,
            ..line
        };
        let plainly = |tie: Tie, words: &str, link: &'static str| Line {
            weight: Weight::Plain,
            ..self.deed(tie, unit, Verb::new(ORDERED, words, link))
        };
        match notice {
            Notice::DeclaredCharge { target, needs } => Line {
                text: format!("It needs {needs}\"."),
                whom: Some(self.name(target)),
                weight: Weight::Plain,
                ..self.deed(action(unit), unit, Verb::new(DONE, "charged", ""))
            },
            Notice::Duel {
                challenger,
                champion,
            } => {
                let [one, other] = [challenger, champion].map(|model| &game.profile(model).name);
                Line {
                    results: vec![Phrase::said(format!("the {one} duels the {other}"))],
                    ..self.fight(
                        [challenger, champion].map(|model| game[model].unit),
                        String::new(),
                    )
                }
            }
            Notice::FightResult { .. } => Line {
                tie: Tie::Of(FIGHT),
                effect: Effect::Closes,
                results: vec![Phrase::said(gist.replacen("The", "the", 1))],
                ..Line::default()
            },
            Notice::OutOfStep { .. } | Notice::Smashes { .. } | Notice::HammerOfWrath { .. } => {
                Line {
                    effect: Effect::Folds,
                    ..detail(Tie::Of(FIGHT), text)
                }
            }
            Notice::Strikes { profile, weapon } => Line {
                weapon: rolls::melee_weapon(game, profile, weapon).map(blade),
                effect: Effect::Corrects,
                ..detail(FOLLOWS, game[profile].name.clone())
            },
            Notice::Broke { .. } if !self.is_assault() => begins(self.morale(unit)),
            Notice::Regrouped if !self.is_assault() => {
                let verb = Verb::new(ROLLED, "tried to regroup", "");
                begins(self.deed(aside("morale", unit), unit, verb))
            }
            Notice::TakenBack => Line {
                results: vec![Phrase::said("taken back").keyed(DISTANCE)],
                ..self.deed(action(unit), unit, Verb::new(ROLLED, "moved", ""))
            },
            Notice::Pierced {
                glances,
                penetrations,
                ..
            } if !self.is_assault() => Line {
                results: vec![
                    got_through((glances + penetrations).into()),
                    Phrase::dice(glances.into(), ["", "1 glancing", "# glancing"]),
                    Phrase::dice(penetrations.into(), ["", "1 penetrating", "# penetrating"]),
                ],
                ..detail(FOLLOWS, text)
            },
            Notice::Ordered { officer, order } => Line {
                whom: Some(format!("the {}", game.profile(officer).name)),
                ..plainly(
                    aside("order", unit),
                    &format!("got the order {}", order.name()),
                    "from",
                )
            },
            Notice::Disobeyed => result(Weight::Plain, Phrase::said("not obeyed")),
            Notice::Waaagh => plainly(aside("waaagh", unit), "called the Waaagh", ""),
            Notice::Smoke => plainly(action(unit), "launched smoke", ""),
            Notice::TankShock => plainly(action(unit), "made a tank shock", "at"),
            Notice::Built { .. } => plainly(aside("hive", unit), "gained a new base", ""),
            Notice::Reanimated { count } => Line {
                tie: aside("reanimation", unit),
                results: vec![
                    Phrase::said("").keyed("attempt"),
                    Phrase::counted(count.into(), "1 got up", "# got up"),
                ],
                weight: Weight::Plain,
                ..Line::default()
            },
            Notice::Refused { .. } | Notice::Afraid => detail(Tie::Of(FIGHT), text),
            Notice::Repaired
            | Notice::Stands { .. }
            | Notice::Rams { .. }
            | Notice::Overheats { .. }
            | Notice::Stripped { .. }
            | Notice::ForceWeapon { .. } => said(),
            Notice::Stranded | Notice::BailsOut => befell(),
            Notice::Backlash => Line {
                effect: Effect::Digresses,
                ..befell()
            },
            Notice::WentToGround
            | Notice::Pinned
            | Notice::Broke { .. }
            | Notice::Regrouped
            | Notice::Grounded
            | Notice::Instinct(_)
            | Notice::Rampage
            | Notice::Caught => befell(),
            Notice::Damaged(Damage::WeaponDestroyed(weapon)) => {
                let words = format!("lost its {}", blade(&game[weapon].name).phrase());
                result(Weight::Plain, Phrase::said(words).of(self.name(unit)))
            }
            Notice::Fires { profile } => detail(FOLLOWS, game[profile].name.clone()),
            Notice::Damaged(damage) if damage != Damage::Explodes => befell(),
            Notice::Perils { .. }
            | Notice::Denied
            | Notice::Spent
            | Notice::ChargeFailed { .. } => said(),
            Notice::Harmless { .. } if !self.is_assault() => said(),
            Notice::Split { .. }
            | Notice::Combined { .. }
            | Notice::Joined { .. }
            | Notice::Left { .. }
            | Notice::Form(_)
            | Notice::Granted(_) => detail(Tie::Starts(("notice", unit.0)), text),
            // It comes before the first weapon is fired.
            Notice::FocusedFire { .. } => detail(action(unit), gist),
            Notice::SteppedIn { .. } => Line {
                effect: Effect::Folds,
                ..detail(FOLLOWS, text)
            },
            _ => detail(FOLLOWS, text),
        }
    }
}
