//! A game as format 1 stored it, when each card had an effect of its own in place of a sentence.

use serde_json::{Value, json};

use super::Game;
use super::agenda::{Step, Task};
use crate::dogfight::cards::{Card, Effect, Loadout, Part, Span, Token, Window};
use crate::dogfight::state::{ActionKind, Choice, Deed, Occasion, Question, Ship, ShipId, Shot};

impl Game {
    /// The same position in today's layout. `None` if it is not such a position.
    pub fn from_format_1(mut old: Value) -> Option<Value> {
        let has_hit = old
            .get("agenda")?
            .as_array()?
            .iter()
            .any(|task| task.pointer("/Ship/1/EndAttack/hit") == Some(&Value::Bool(true)));
        let battle = old.get_mut("battle")?;
        let shot = battle.pointer("/attack/shot").cloned();
        let shot: Option<Shot> = shot.and_then(|shot| serde_json::from_value(shot).ok());
        let pair = shot.map(|shot| [shot.attacker, shot.defender]);
        for ship in battle.get_mut("ships")?.as_array_mut()? {
            *ship = upgraded_ship(ship.take(), shot, has_hit)?;
        }
        let mut agenda = Vec::new();
        for task in old.get("agenda")?.as_array()? {
            match task.get("Ship") {
                Some(step) => agenda.push(upgraded_step(
                    serde_json::from_value(step.get(0)?.clone()).ok()?,
                    step.get(1)?,
                    pair,
                )?),
                None => agenda.push(task.clone()),
            }
        }
        old["agenda"] = agenda.into();
        Some(old)
    }
}

/// Gives a ship its cost, and puts the effects that it had flags for among its lasting ones.
fn upgraded_ship(mut old: Value, shot: Option<Shot>, has_hit: bool) -> Option<Value> {
    let loadout: Loadout = serde_json::from_value(old.clone()).ok()?;
    old.as_object_mut()?
        .insert("cost".into(), loadout.points().into());
    let mut ship: Ship = serde_json::from_value(old.clone()).ok()?;
    if let Some(shot) = shot.filter(|shot| shot.attacker == ship.id) {
        ship.set_firing(shot.arms.card());
        ship.round.has_hit |= has_hit;
    }
    let is = |flag: &str| old.pointer(flag) == Some(&Value::Bool(true));
    let cards = [Card::Pilot(loadout.pilot)]
        .into_iter()
        .chain(loadout.upgrades.iter().copied().map(Card::Upgrade));
    for card in cards {
        for sentence in card.sentences() {
            let whole = Part::whole(card, sentence);
            if is("/has_guarded") && sentence.once == Some(Span::Game)
                || is("/round/pushed") && sentence.once == Some(Span::Round)
            {
                ship.count_use(whole);
            }
            let is_primed = ship.has_performed(ActionKind::Card(card));
            if is_primed || is("/round/guarding") && sentence.once == Some(Span::Game) {
                sentence.then.iter().for_each(|effect| {
                    ship.add_lasting(Part {
                        effect: Some(effect),
                        ..whole
                    })
                });
            }
        }
    }
    serde_json::to_value(ship).ok()
}

/// `pair` is the attacker and the defender, during an attack.
fn upgraded_step(ship: ShipId, step: &Value, pair: Option<[ShipId; 2]>) -> Option<Value> {
    let foe = pair.and_then(|pair| pair.into_iter().find(|&other| other != ship));
    let occasion = Occasion {
        them: foe,
        ..Occasion::of(ship)
    };
    let whole = |card: Card, window| {
        card.sentences()
            .into_iter()
            .find(|sentence| sentence.at == Some(window))
    };
    let task = if let Some(ability) = step.pointer("/Ask/Ability") {
        let card: Card = serde_json::from_value(ability["card"].clone()).ok()?;
        let sentence = whole(card, Window::Revealed).or(card.sentences().first().copied())?;
        let deed = Deed::new(Part::whole(card, sentence), ship, occasion);
        // These were asked in the middle of what is now one sentence.
        let is_meant = |effect: &&Effect| match ability["effect"].as_str() {
            Some("Flip") => **effect == Effect::Flip,
            Some("DiscardWeapon") => matches!(effect, Effect::DiscardOne(_)),
            Some("ShedLock") => **effect == Effect::ShedLock,
            Some("RollForDamage") => matches!(effect, Effect::Roll(..)),
            Some("GainStress") => **effect == Effect::Gain(Token::Stress),
            Some("SufferDamage") => matches!(effect, Effect::Suffer(..)),
            // And these once their conditions had been seen to hold.
            Some("ExtraAttack") => matches!(effect, Effect::LastAttack(_)),
            Some("RegainShield") => **effect == Effect::Gain(Token::Shield),
            _ => {
                matches!(effect, Effect::FreeAction(_) | Effect::Pick(..))
                    && sentence.once.is_none()
                    && sentence.at != Some(Window::CombatOpens)
            }
        };
        let optional = ability["optional"] == true;
        Task::Ship(
            ship,
            match sentence
                .then
                .iter()
                .chain(sentence.effects())
                .find(is_meant)
            {
                Some(effect) if effect.is_choice() => {
                    Step::Ask(Question::ability(deed.at(effect), optional))
                }
                Some(effect) if !optional => Step::Do(deed.at(effect).into(), Choice::Accept),
                _ => Step::Ask(Question::ability(
                    Deed {
                        is_queued: true,
                        ..deed
                    },
                    optional,
                )),
            },
        )
    } else if let Some(window) = step.get("Open") {
        let window = match window.as_str()? {
            "CombatOpens" => Window::CombatOpens,
            "EndPhase" => Window::EndPhase,
            _ => {
                return Some(json!(Task::Window(
                    Window::WhenHit,
                    Occasion::of(pair?[1]).with(pair?[0])
                )));
            }
        };
        Task::Window(window, occasion)
    } else if step == "Stress" {
        Task::Ship(ship, Step::Receive(Token::Stress, None))
    } else if step == "Splash" {
        Task::Window(Window::Struck, occasion)
    } else if step.get("EndAttack").is_some() {
        Task::Ship(ship, Step::EndAttack)
    } else {
        let mut step = step.clone();
        if let Some(hazard) = step
            .pointer_mut("/RollDamage/0")
            .filter(|hazard| **hazard == "Mine")
        {
            *hazard = json!({ "Bomb": "Mine" });
        }
        return Some(json!({ "Ship": [ship, step] }));
    };
    Some(json!(task))
}
