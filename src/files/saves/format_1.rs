//! From format 1 to format 2. It held two whole games and the commands between them, with no
//! events, and a horde's `Step` stood for whatever the computer did next.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::stored::{Stored, is_same_table};
use crate::files::{Casualty, FileError, Playable, Text};
use crate::horde::{Command, Seat, Waiting};
use crate::table::{Events, History, Marks, Players, Rules};
use crate::{dogfight, horde};

pub fn dogfight(text: &Text) -> Result<History<dogfight::Game>, FileError> {
    let (stored, commands) = parts::<dogfight::Game>(text, dogfight::Game::from_format_1)?;
    let mut commands = commands.into_iter();
    Ok(record(stored, |_, _| commands.next()))
}

pub fn horde(text: &Text) -> Result<History<horde::Game>, FileError> {
    let (stored, commands) = parts::<horde::Game>(text, horde_position)?;
    let mut commands = commands.into_iter().peekable();
    let mut orders_left = commands
        .clone()
        .filter(|command| *command != Command::Step)
        .count();
    Ok(record(stored, |game, end| {
        let is_hidden = match game.waiting() {
            Waiting::Step | Waiting::Attacker(_) => true,
            Waiting::Answer(_) | Waiting::FreeMove { .. } => game.setup().defender != Seat::Person,
            Waiting::Orders(_) | Waiting::Over(_) | Waiting::Pick => false,
        };
        let cuts_in = matches!(
            commands.peek(),
            Some(Command::Resign | Command::TakeSeat(_) | Command::SetStanding { .. })
        );
        if orders_left == 0 && (game.reveals() > end.reveals() || is_same_moment(game, end)) {
            return None;
        } else if is_hidden && !cuts_in {
            return game.automatic();
        }
        orders_left = orders_left.checked_sub(1)?;
        commands.find(|command| *command != Command::Step)
    }))
}

fn is_same_moment(game: &horde::Game, end: &horde::Game) -> bool {
    (game.phase(), game.waiting()) == (end.phase(), end.waiting()) && is_same_table(game, end)
}

/// The save without its steps, and its commands. `reshape` gives a position the new layout.
fn parts<G: Playable>(
    text: &Text,
    reshape: fn(Value) -> Option<Value>,
) -> Result<(Stored<G>, Vec<G::Command>), FileError> {
    fn typed<T: DeserializeOwned>(
        text: &Text,
        field: &str,
        value: Option<Value>,
    ) -> Result<T, FileError> {
        serde_json::from_value(value.unwrap_or_default())
            .map_err(|cause| text.error_at(field, format!("the save is damaged: {cause}")))
    }
    let mut whole: Value = text.exact_json()?;
    let mut take = |field: &str| {
        whole
            .pointer_mut(&format!("/{}", field.replace('.', "/")))
            .map(Value::take)
    };
    let (opening, present) = ("history.opening", "history.game");
    let level = take("history.game.level").or_else(|| take("history.game.battle.level"));
    let stored = Stored {
        marks: Marks {
            rules: 0,
            assisted: typed(text, "history.assisted", take("history.assisted"))?,
            cut: false,
        },
        level: typed(text, present, level)?,
        setup: typed(text, opening, take(opening).and_then(reshape))?,
        steps: Vec::new(),
        checkpoint: typed(text, present, take(present).and_then(reshape))?,
    };
    let commands: Vec<G::Command> = typed(text, "history.commands", take("history.commands"))?;
    let mut stored = stored.checked(text, [opening, present])?;
    // The command that tells of it may be cut off.
    stored.marks.assisted |= commands.iter().any(G::changes_seats);
    Ok((stored, commands))
}

/// Plays the game again to learn its events. If it comes out otherwise, only the rounds whose
/// losses are the same are kept.
fn record<G: Playable>(
    mut stored: Stored<G>,
    mut next: impl FnMut(&G, &G) -> Option<G::Command>,
) -> History<G> {
    let (real, mut history) = (
        stored.checkpoint.story(),
        History::new(stored.setup.clone()),
    );
    let mut followed = 0;
    while let Some(command) = next(history.game(), &stored.checkpoint) {
        let round = history.game().round();
        if history.step(command, &mut Events::muted()).is_err() {
            break;
        }
        if history.game().round() != round {
            let told = history.game().story();
            let lost_by_now = real
                .casualties
                .iter()
                .take_while(|lost| lost.round <= round);
            let fell = |lost: &Casualty| (lost.round, lost.side, lost.at);
            if !lost_by_now.map(fell).eq(told.casualties.iter().map(fell))
                || !real.strength.starts_with(&told.strength)
            {
                break;
            }
            followed = history.steps().len();
        }
    }
    stored.marks.cut = !is_same_table(history.game(), &stored.checkpoint);
    let steps = if stored.marks.cut {
        followed
    } else {
        history.steps().len()
    };
    stored.steps = history.steps()[..steps].to_vec();
    stored.restore()
}

/// Parts the dice from the battle, and turns the script's list of duties into the game's own state.
fn horde_position(mut old: Value) -> Option<Value> {
    let battle = old.as_object_mut()?;
    let (setup, dice, script) = (
        battle.remove("setup")?,
        battle.remove("dice")?,
        battle.remove("script")?,
    );
    let duties = script["duties"].as_array()?;
    let of = |kind: &'static str| duties.iter().filter_map(move |duty| duty.get(kind));
    let is_due = |kind: &str| duties.iter().any(|duty| duty == kind);
    let acts = ["Advance", "ShootOrRun", "Charge"].into_iter().flat_map(of);
    let units = Vec::from_iter(of("TakeCover").map(|duty| &duty[0]).chain(acts));
    let round = battle.get("round")?.as_u64()?;
    let is_ordering = battle.get("side")? == "Tyranids" && battle.get("stage")? == "Orders";
    let is_opening = battle
        .get("agenda")?
        .as_array()?
        .iter()
        .any(|task| task == "OpenPhase");
    let is_moving = battle.get("side")? == "Tyranids" && battle.get("phase")? == "movement";
    let is_uncalled = is_due("Wave") || (is_moving && is_opening);
    // The script gave its gifts before it fired, and now does so before it marshals.
    let is_marshalled = is_ordering && !is_due("Marshal") && of("Lead").next().is_none();
    let is_blessing = is_moving && is_marshalled;
    let has_landed = is_due("Marshal") && !is_uncalled && of("Arrive").next().is_none();
    for unit in battle.get_mut("units")?.as_array_mut()? {
        if has_landed && unit["turn"]["arrival"].is_null() {
            *unit.get_mut("swooping")? = false.into();
        }
        let has_blessed = is_blessing && of("Catalyst").all(|caster| *caster != unit["id"]);
        *unit.get_mut("turn")? = this_turn(&unit["turn"], has_blessed);
    }
    let reserves = json!({
        "called": round.saturating_sub(is_uncalled.into()),
        "due": Vec::from_iter(of("Arrive")),
        "waiting": script["waiting"],
        "stuck": 0,
        "turned_away": script["turned_away"],
    });
    battle.extend([
        ("options".to_owned(), setup["options"].clone()),
        ("reserves".to_owned(), reserves),
        (
            "march".to_owned(),
            json!({ "units": units, "lanes": script["lanes"] }),
        ),
        ("is_marshalled".to_owned(), is_marshalled.into()),
    ]);
    battle.entry("wrecks").or_insert(json!([]));
    Some(Value::from_iter([
        ("battle", old),
        ("setup", setup),
        ("dice", dice),
    ]))
}

fn this_turn(old: &Value, has_blessed: bool) -> Value {
    let is = |flag: &str| old[flag] == true;
    let first_of = |cases: &[(&str, &'static str)], otherwise| {
        cases
            .iter()
            .find(|case| is(case.0))
            .map_or(otherwise, |case| case.1)
    };
    let shooting = match (&old["run_roll"], &old["shot_at"]) {
        (Value::Null, Value::Null) => json!("Ready"),
        (Value::Null, target) => json!({ "Fired": { "target": target, "braced": is("braced") } }),
        (roll, _) => json!({ (first_of(&[("ran", "Ran")], "Running")): roll }),
    };
    let charge = match &old["charged"] {
        Value::Null => first_of(&[("declared_charge", "Declared")], "Undeclared").into(),
        target => {
            json!({ "Reached": { "target": target, "slowed": is("charged_through_terrain") } })
        }
    };
    json!({
        "arrival": old["arrival"],
        "instinct": old["instinct"],
        "terrain_roll": old["terrain_roll"],
        "movement": first_of(&[("regrouped", "Regrouped"), ("moved", "Moved")], "Still"),
        "shooting": shooting,
        "charge": charge,
        "footing": first_of(&[("locked_earlier", "OffGuard")], "Ready"),
        "granted": old["granted"],
        "used": {
            "birth": is("gave_birth"),
            "gift": is("led"),
            "catalyst": has_blessed,
            "overwatch": is("overwatched"),
            "counter_attack": is("counter_attacks"),
        },
        "shocks": { "screech": is("screeched_at"), "harrowing": is("harrowed"), "pinning": is("under_pinning") },
        "passed": is("passed"),
    })
}
