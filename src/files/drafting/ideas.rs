//! The kinds of goal, each with a sensible first form and a whole mission built on it.

use super::{Drafter, Role, Stock, append};
use crate::mission::{Deed, Event, Goal, Join, Mission, Noun, Objective, Trigger, Wave, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Escort,
    Hold,
    Fetch,
    Destroy,
    Scan,
    Protect,
    Reach,
    Extract,
    Survive,
}

/// Of a starter.
const ROUNDS: u32 = 10;
const ROUNDS_TO_LAST: u32 = 6;

impl Idea {
    pub const ALL: [Self; 9] = [
        Self::Escort,
        Self::Hold,
        Self::Fetch,
        Self::Destroy,
        Self::Scan,
        Self::Protect,
        Self::Reach,
        Self::Extract,
        Self::Survive,
    ];

    pub fn of(goal: &Goal) -> Self {
        match goal {
            Goal::Escort { .. } => Self::Escort,
            Goal::Hold { .. } => Self::Hold,
            Goal::Fetch { .. } => Self::Fetch,
            Goal::Destroy { .. } => Self::Destroy,
            Goal::Scan { .. } => Self::Scan,
            Goal::Protect { .. } => Self::Protect,
            Goal::Reach { .. } => Self::Reach,
            Goal::Extract { .. } => Self::Extract,
            Goal::Survive { .. } => Self::Survive,
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn blurb(self) -> &'static str {
        self.words()[1]
    }

    /// Its name and its blurb, then a starter's briefing and its two endings.
    fn words(self) -> [&'static str; 5] {
        match self {
            Self::Escort => [
                "Escort",
                "Bring a unit across the table alive.",
                "The cargo is slow, and the enemy knows its route. It is yours to move: keep your force close, and get it through.",
                "The cargo is through.",
                "The cargo never arrived.",
            ],
            Self::Hold => [
                "Hold",
                "Take a zone, and keep the enemy out of it.",
                "A message has to go out. Take the relay, and keep it clear while it sends.",
                "The message is away.",
                "Nobody will hear from you.",
            ],
            Self::Fetch => [
                "Fetch",
                "Pick up markers, and carry them home.",
                "The drop fell short. Go out and bring it in before the enemy does.",
                "It is all accounted for.",
                "The drop lies where it fell.",
            ],
            Self::Destroy => [
                "Destroy",
                "Knock out a target, or so many of the enemy.",
                "They have dug in within sight of you. Knock it out.",
                "Only wreckage is left.",
                "It still stands.",
            ],
            Self::Scan => [
                "Scan",
                "End a round beside each of some markers.",
                "Three signals, and no word of what sends them. Get close to each and find out.",
                "You have your readings.",
                "The signals go on, unread.",
            ],
            Self::Protect => [
                "Protect",
                "Keep something alive while the rest is done.",
                "Help is following your signal. Keep it lit until they come.",
                "Help is here.",
                "The signal has gone out.",
            ],
            Self::Reach => [
                "Reach",
                "Have enough of your force in a zone at once.",
                "You are needed at the far end of the line. Break through.",
                "You are where you are needed.",
                "They waited for you in vain.",
            ],
            Self::Extract => [
                "Extract",
                "Get enough of your force off the table.",
                "This place is lost. Get out as many as you can.",
                "Enough are out to fight again.",
                "Too few came back.",
            ],
            Self::Survive => [
                "Survive",
                "Last a number of rounds.",
                "There is nowhere to go, and help is some way off. Stay alive.",
                "You are still here.",
                "Help came too late.",
            ],
        }
    }

    /// A whole mission on a table.
    pub fn start(self, stock: &Stock) -> Mission {
        let [_, _, briefing, victory, defeat] = self.words().map(str::to_owned);
        let mut mission = Mission {
            briefing,
            victory,
            defeat,
            rounds: ROUNDS,
            forewarned: true,
            ..Mission::default()
        };
        let mut draft = Drafter::new(&mut mission, stock);
        draft.add_objective(self);
        if self == Self::Protect {
            draft.add_objective(Self::Survive);
            if !stock.is_horde {
                // A whole squad is in range of anything by round 3.
                draft.mission.set_goal(1, Goal::Survive { rounds: 4 });
            }
        }
        if stock.has_waves {
            // The usual waves outgrow any force by round 8.
            let wave = |(round, worth): (u32, u32)| Wave {
                round,
                worth: Some(worth),
                edges: Vec::new(),
            };
            draft.mission.waves = Vec::from([(1, 1), (3, 2), (6, 3)].map(wave));
        } else {
            let deeds: Vec<Deed> = vec![Deed::Reinforce(draft.add_unit(Role::Reinforcement))];
            let when = Trigger::Round(4);
            draft.mission.events.push(Event { when, deeds });
        }
        mission
    }
}

impl Drafter<'_> {
    pub fn add_objective(&mut self, idea: Idea) -> String {
        let goal: Goal = self.goal(idea);
        let name: String = self.unused(Noun::Objective, &goal.title());
        let objective = Objective {
            join: Join::And,
            name: name.clone(),
            goal,
            supply: 0,
        };
        append(&mut self.mission.objectives, objective);
        name
    }

    /// The new goal takes over what the old one alone referred to, where that suits it.
    pub fn change_goal(&mut self, objective: usize, idea: Idea) {
        self.mission
            .set_goal(objective, Goal::Survive { rounds: 1 });
        let goal: Goal = self.goal(idea);
        self.mission.set_goal(objective, goal);
    }

    fn goal(&mut self, idea: Idea) -> Goal {
        let (who, count): (Who, u32) = (Who::Player, self.stock.force.div_ceil(3).max(1));
        let last: u32 = self.mission.rounds;
        match idea {
            Idea::Escort => Goal::Escort {
                unit: self.cast(Role::Traveller),
                zone: self.zone("Safety", 1.0, 4.0),
            },
            Idea::Hold => Goal::Hold {
                zone: self.zone("Relay", 0.7, 6.0),
                rounds: last.div_ceil(4),
            },
            Idea::Fetch => Goal::Fetch {
                marker: self.markers("Crate", &[(0.8, -9.0), (0.8, 9.0)]),
                zone: self.zone("Base", 0.25, 6.0),
                count: 0,
            },
            Idea::Destroy => Goal::Destroy {
                who: Who::Named(self.cast(Role::Target)),
                count: 0,
            },
            Idea::Scan => Goal::Scan {
                marker: self.markers("Signal", &[(0.5, -15.0), (0.85, 0.0), (0.5, 15.0)]),
                count: 0,
            },
            Idea::Protect => Goal::Protect {
                who: Who::Named(self.cast(Role::Ward)),
                count: 0,
            },
            Idea::Reach => Goal::Reach {
                zone: self.zone("Rally point", 1.0, 5.0),
                who,
                count,
            },
            Idea::Extract => Goal::Extract {
                zone: self.zone("Exit", 1.0, 4.0),
                who,
                count,
            },
            Idea::Survive => Goal::Survive {
                rounds: last.min(ROUNDS_TO_LAST),
            },
        }
    }

    /// The first of these names that nothing refers to.
    fn spare(&self, noun: Noun, is_fit: impl Fn(&str) -> bool) -> Option<String> {
        let mut names = self.mission.names(noun).into_iter();
        let spare = names.find(|name| is_fit(name) && !self.mission.refers_to(noun, name));
        spare.map(str::to_owned)
    }

    fn zone(&mut self, name: &str, share: f32, radius: f32) -> String {
        (self.spare(Noun::Zone, |_| true)).unwrap_or_else(|| self.add_zone(name, share, radius))
    }

    fn markers(&mut self, name: &str, places: &[(f32, f32)]) -> String {
        (self.spare(Noun::Marker, |_| true)).unwrap_or_else(|| self.add_markers(name, places))
    }

    fn cast(&mut self, role: Role) -> String {
        let fit: Vec<String> = self.fit_for(role);
        let spare: Option<String> = self.spare(Noun::Unit, |name| fit.iter().any(|it| it == name));
        spare.unwrap_or_else(|| self.add_unit(role))
    }
}
