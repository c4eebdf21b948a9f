//! From hits to a pool of wounds that wait to be allocated.

use super::armour;
use crate::horde::army::{Attack, Defence, NEVER, ProfileId, Purpose, Rule};
use crate::horde::ids::ModelId;
use crate::horde::rules::rolls::{self, Passed};
use crate::horde::rules::{abilities, conditions};
use crate::horde::state::{Battle, Events, Game, Notice, Origin, Pool, Task, Wounds, notify};

/// Hits of one kind, before their rolls to wound.
#[derive(Clone, Copy)]
pub struct Hits<'a> {
    pub attack: Attack,
    pub count: u16,
    /// How many of them are precise.
    pub precise: u16,
    /// The models that those cannot pick.
    pub barred: &'a [ModelId],
    pub blind: bool,
    /// A vehicle's armour on the side that they strike.
    pub armour: Option<u8>,
    pub striker: Option<ProfileId>,
}

/// A model out of cover, struck from the front.
pub fn defence(battle: &Battle, model: ModelId) -> Defence {
    let unit = battle[model].unit;
    Defence {
        toughness: conditions::majority(battle, unit, |other| conditions::toughness(battle, other)),
        ..own_defence(battle, model)
    }
}

/// The same, for when the roll to wound is past.
pub fn own_defence(battle: &Battle, model: ModelId) -> Defence {
    let mut defence = Defence::of(battle.profile(model));
    defence.own_toughness = conditions::toughness(battle, model);
    let (lent, stripped) = (
        abilities::lent(battle, battle[model].unit),
        battle[model].scars.stripped,
    );
    defence.invulnerable = defence.invulnerable.min(lent.invulnerable);
    if stripped > 0 {
        (defence.save, defence.armour) = (
            NEVER,
            defence.armour.map(|front| front.saturating_sub(stripped)),
        );
    }
    if battle.lasts(battle[battle[model].unit].catalyst) || lent.rules.has(Rule::FeelNoPain) {
        defence.rules.add(Rule::FeelNoPain);
    }
    defence
}

/// Rolls to wound, or against armour, and pools what gets through.
pub fn roll_to_wound(
    game: &mut Game,
    wounds: &mut Wounds,
    hits: Hits,
    spare: &mut u8,
    events: &mut Events,
) {
    let Hits { attack, blind, .. } = hits;
    let pool = |count, attack, precise: bool, penetrates| Pool {
        count,
        attack,
        precise,
        barred: if precise {
            hits.barred.to_vec()
        } else {
            Vec::new()
        },
        blind,
        penetrates,
        striker: hits.striker,
    };
    if let Some(mut armour) = hits.armour {
        if let Some(&vehicle) = game[wounds.target]
            .models
            .first()
            .filter(|_| attack.rules.has(Rule::Entropic))
        {
            armour = armour.saturating_sub(armour::strip_armour(
                game, vehicle, wounds.by, hits.count, events,
            ));
            if !game[vehicle].is_alive() {
                return;
            }
        }
        let (glances, penetrations) =
            armour::roll_penetration(game, wounds.by, &attack, hits.count, armour, events);
        wounds.add(pool(glances, attack, false, false));
        return wounds.add(pool(penetrations, attack, false, true));
    }
    let toughness = match wounds.origin {
        Origin::Only(model) => conditions::toughness(game, model),
        _ => conditions::majority(game, wounds.target, |model| {
            conditions::toughness(game, model)
        }),
    };
    let test = attack.wound_test(toughness);
    if test.needs >= NEVER && hits.count > 0 {
        let strength = attack.strength;
        notify(events, wounds.by, Notice::Harmless { strength });
    }
    for (count, precise) in [(hits.count - hits.precise, false), (hits.precise, true)] {
        if precise && count > 0 && test.needs < NEVER {
            notify(events, wounds.by, Notice::Precise { count });
        }
        let Passed { count, sixes, .. } =
            rolls::roll_test_with(game, Purpose::Wound, wounds.by, count, test, spare, events);
        let rends = if attack.rules.has(Rule::Rending) {
            sixes
        } else {
            0
        };
        if rends > 0 {
            notify(events, wounds.by, Notice::Rent { count: rends });
        }
        wounds.add(pool(count - rends, attack, precise, false));
        wounds.add(pool(rends, attack.rent(), precise, false));
    }
}

/// Automatic hits from one place, such as a burst or a backlash: the task that allocates them.
pub fn hits_from(
    game: &mut Game,
    mut wounds: Wounds,
    attack: Attack,
    count: u16,
    events: &mut Events,
) -> Option<Task> {
    let first = *game[wounds.target].models.first()?;
    let (from, striker) = match &wounds.origin {
        Origin::Marker(spot) => (spot.at, None),
        Origin::Firers(models) | Origin::Fighters(models) => {
            let model = &game[*models.first()?];
            (model.spot.at, Some(model.profile))
        }
        Origin::Only(model) => (game[*model].spot.at, None),
    };
    let armour = armour::armour_against(game, first, &attack, from);
    let blind = !matches!(wounds.origin, Origin::Firers(_));
    roll_to_wound(
        game,
        &mut wounds,
        Hits {
            attack,
            count,
            precise: 0,
            barred: &[],
            blind,
            armour,
            striker,
        },
        &mut 0,
        events,
    );
    wounds.into_task()
}
