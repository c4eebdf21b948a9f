//! A question and its answers, in words.

use crate::horde::army::{Rule, leadership_chance};
use crate::horde::ids::ModelId;
use crate::horde::rules::morale::{self, Peril};
use crate::horde::rules::{assault, damage};
use crate::horde::state::{Answer, Battle, Pool, Question, Task, Topic};
use crate::table::percent;

impl Question {
    pub fn text(&self, battle: &Battle) -> String {
        let (unit, number) = (&battle[self.unit].name, self.number);
        let enemy = self.enemy.map_or("the enemy", |enemy| &battle[enemy].name);
        let model = self
            .models
            .first()
            .map_or("character", |model| &battle.profile(*model).name);
        match self.topic {
            Topic::Overwatch => format!("{unit}: fire overwatch at the charging {enemy}?"),
            Topic::LookOutSir => {
                let wound = match self.wound {
                    Some((strength, 0)) => format!("an S{strength} AP- wound"),
                    Some((strength, ap)) => format!("an S{strength} AP{ap} wound"),
                    None => "a wound".into(),
                };
                format!("The {model} is about to take {wound}. Let the nearest squadmate step in?")
            }
            Topic::GoToGround => {
                let wounds = if number == 1 { "wound" } else { "wounds" };
                let prospects = self
                    .enemy
                    .map(|by| damage::ducking_prospects(battle, self.unit, by));
                format!(
                    "{unit}: {number} {wounds} to save, and they may go to ground. {} Do they?",
                    prospects.unwrap_or_default()
                )
            }
            Topic::Challenge => {
                let own = if self.models.len() > 1 {
                    "character"
                } else {
                    model
                };
                let mut enemies = self
                    .enemy
                    .into_iter()
                    .flat_map(|enemy| battle.members(enemy));
                let champion = enemies.find(|enemy| battle[enemy.profile].has(Rule::Character));
                let champion = champion.map_or(enemy, |champion| &battle[champion.profile].name);
                let cost = match assault::blows_at_stake(battle) {
                    Some(_) => "though the rest would have nothing to strike, ",
                    None => "",
                };
                format!("{unit}: {cost}does your {own} challenge the {champion} to a duel?")
            }
            Topic::CombatTactics => {
                let peril = match morale::peril_of_flight(battle, self.unit) {
                    Some(Peril::BoxedIn) => " They are boxed in, and would be destroyed.".into(),
                    Some(Peril::Edge(inches)) => format!(
                        " The edge is {inches:.1}\" away, and they are lost if they reach it."
                    ),
                    None => String::new(),
                };
                format!(
                    "{unit}: a morale test on {number} or less, which passes {} of the time.{peril} Fall back instead?",
                    percent(leadership_chance(number as u8))
                )
            }
            Topic::Precision => format!("{unit}: a precise hit on the {enemy}. Who takes it?"),
            Topic::FreeMove => format!("{unit}: take the free move?"),
            Topic::Duel => {
                let challenger: &str = battle
                    .fight
                    .parley
                    .challenger
                    .map_or(enemy, |model| &battle.profile(model).name);
                format!(
                    "{unit}: the {challenger} issues a challenge. Refuse it, and your {model} neither strikes nor leads in this fight."
                )
            }
            Topic::Grenades => format!(
                "{unit}: {number} could each clamp one grenade in place of their usual blows. Do they?"
            ),
            Topic::WoundOrder => format!("{unit}: which wounds go to the {enemy} first?"),
            Topic::Casualty => {
                format!("{unit}: these are equally near the {enemy}. Who takes the wound?")
            }
        }
    }

    /// Each answer with the words for its button.
    pub fn answers(&self, battle: &Battle) -> Vec<(Answer, String)> {
        let (yes, no) = match self.topic {
            Topic::Overwatch => ("Fire", "Hold fire"),
            Topic::LookOutSir => ("Look out, sir!", "Take the wound"),
            Topic::GoToGround => ("Go to ground", "Stay up"),
            Topic::Challenge => ("Challenge", "No challenge"),
            Topic::CombatTactics => ("Fall back", "Take the test"),
            Topic::Precision => ("The best", "The closest"),
            Topic::FreeMove => ("Move", "Stay"),
            Topic::Duel => ("Accept", "Refuse"),
            Topic::Grenades => ("Grenades", "Usual blows"),
            Topic::WoundOrder => return pools(battle),
            Topic::Casualty => {
                return self
                    .models
                    .iter()
                    .map(|&model| (Answer::Model(model), label(battle, model)))
                    .collect();
            }
        };
        let mut answers = match self.models.as_slice() {
            [] | [_] => vec![(Answer::Yes, yes.to_owned())],
            models => (models.iter())
                .map(|&model| (Answer::Model(model), label(battle, model)))
                .collect(),
        };
        answers.push((Answer::No, no.to_owned()));
        answers
    }
}

pub(super) fn label(battle: &Battle, model: ModelId) -> String {
    let (profile, left) = (battle.profile(model), battle[model].wounds);
    if left == profile.wounds {
        profile.name.clone()
    } else {
        format!("{} ({left} of {} wounds)", profile.name, profile.wounds)
    }
}

/// The pools that wait to be allocated, the usual one first.
fn pools(battle: &Battle) -> Vec<(Answer, String)> {
    let Some(Task::Wounds(wounds)) = battle.agenda.front() else {
        return vec![(Answer::Yes, "Go on".to_owned())];
    };
    let words = |(index, pool): (usize, &Pool)| {
        let ap: String = match pool.attack.ap {
            0 => "-".into(),
            ap => ap.to_string(),
        };
        let kind: &str = match (pool.precise, pool.penetrates) {
            (true, _) => ", precise",
            (_, true) => ", penetrating",
            _ => "",
        };
        (
            Answer::Pool(index as u16),
            format!("{} at S{} AP{ap}{kind}", pool.count, pool.attack.strength),
        )
    };
    let mut answers: Vec<(Answer, String)> =
        wounds.pools.iter().enumerate().rev().map(words).collect();
    answers.dedup_by(|later, first| later.1 == first.1);
    answers
}
