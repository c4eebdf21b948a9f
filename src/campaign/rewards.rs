//! The choice of one in three after a battle.

use serde::{Deserialize, Serialize};

use super::{Run, Stage, Turn, Veteran};
use crate::table::Dice;

const DRILLED: u32 = 2;
const REFITTED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reward {
    Rest,
    Drill,
    Refit,
}

impl Reward {
    pub const ALL: [Self; 3] = [Self::Rest, Self::Drill, Self::Refit];

    pub fn name(self) -> &'static str {
        ["Rest", "Drill", "Refit"][self as usize]
    }
}

impl Run {
    /// Those on offer now. There is none after the last battle.
    pub fn rewards(&self) -> Vec<Reward> {
        let is_due: bool = self.stage == Stage::Aftermath && self.ending().is_none();
        let is_open = |it: &Reward| is_due && (*it != Reward::Refit || !self.refits().is_empty());
        Reward::ALL.into_iter().filter(is_open).collect()
    }

    /// The posts that a refit would equip, each with its upgrade: those with the fewest, and of
    /// those the ones that fight most.
    pub fn refits(&self) -> Vec<(usize, usize)> {
        let mut dice: Dice = self.dice("refit");
        let mut queue: Vec<&Veteran> = self.roster.iter().collect();
        dice.shuffle(&mut queue);
        queue.sort_by_key(|it| (it.upgrades.len(), std::cmp::Reverse(it.battles)));
        let drawn = queue.into_iter().filter_map(|it| {
            let all = &self.file().upgrades;
            Some((
                it.post,
                self.campaign.draw(all, &it.upgrades, it.post, &mut dice)?,
            ))
        });
        drawn.take(REFITTED).collect()
    }

    /// Exactly what a reward would do now.
    pub fn reward_words(&self, reward: Reward) -> Vec<String> {
        let named = |verb: &str, is_it: &dyn Fn(&Veteran) -> bool| {
            let names = self.roster.iter().filter(|it| is_it(it));
            let names = Vec::from_iter(names.map(|it| it.name.as_str()));
            (!names.is_empty()).then(|| format!("{verb}: {}.", names.join(", ")))
        };
        let (rule, whom): (String, Option<String>) = match reward {
            Reward::Rest => (
                "All wounds heal, and everyone's next casualty roll is one better.".into(),
                named("Healed", &|it| it.wounds > 0),
            ),
            Reward::Drill => (
                format!("Everyone gains {DRILLED} experience."),
                named("A new rank", &|it| it.clone().learn(DRILLED)),
            ),
            Reward::Refit => {
                let each = self.refits().into_iter().map(|(post, upgrade)| {
                    let (name, upgrade) = (&self.roster[post].name, &self.file().upgrades[upgrade]);
                    format!("{name} gets {}. {}", upgrade.name, upgrade.explanation())
                });
                return each.collect();
            }
        };
        [rule].into_iter().chain(whom).collect()
    }

    /// Leaves the aftermath, with a reward unless the campaign ends here.
    pub fn go_on(&mut self, reward: Option<Reward>) -> Result<(), String> {
        let Some(reward) = reward.filter(|it| self.rewards().contains(it)) else {
            if self.stage != Stage::Aftermath || self.ending().is_none() {
                return Err("That is not on offer.".into());
            }
            self.stage = Stage::Over;
            return Ok(());
        };
        let refits: Vec<(usize, usize)> = self.refits();
        for post in 0..self.roster.len() {
            let veteran: &mut Veteran = &mut self.roster[post];
            let upgrade = refits.iter().find(|it| it.0 == post).map(|it| it.1);
            let (turn, words): (Turn, String) = match reward {
                Reward::Rest => {
                    veteran.is_rested = true;
                    match std::mem::take(&mut veteran.wounds) {
                        0 => continue,
                        _ => (Turn::Recovery, "is healed".into()),
                    }
                }
                Reward::Drill if veteran.learn(DRILLED) => {
                    (Turn::Rank, format!("rises to {}", veteran.rank_name()))
                }
                Reward::Refit if let Some(upgrade) = upgrade => {
                    veteran.upgrades.push(upgrade);
                    (
                        Turn::Upgrade,
                        format!("gets {}", self.file().upgrades[upgrade].name),
                    )
                }
                Reward::Drill | Reward::Refit => continue,
            };
            self.tell(turn, format!("{} {words}.", self.roster[post].name));
        }
        if let Some(chapter) = self.chapters.last_mut() {
            chapter.reward = Some(reward);
        }
        self.stage = Stage::Map;
        Ok(())
    }
}
