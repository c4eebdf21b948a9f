//! A mission's goals, news and verdict as sentences.

use super::{Boon, Deed, Goal, Mission, News, Orders, Scene, Verdict, Who};

const EACH_MARKER: &str = "each marker called ";

impl Who {
    pub fn words(&self) -> &str {
        match self {
            Self::Player => "your force",
            Self::Enemy => "the enemy",
            Self::Named(name) => name,
        }
    }

    fn counted(&self, count: u32) -> String {
        match (count, self) {
            (0, Self::Named(name)) => name.clone(),
            (0, _) => format!("all of {}", self.words()),
            _ => format!("{count} of {}", self.words()),
        }
    }
}

impl Goal {
    /// Exactly what it asks, as an order.
    pub fn words(&self) -> String {
        let rounds = |count: u32| format!("{count} round{}", if count == 1 { "" } else { "s" });
        let markers = |name: &str, count: u32| match count {
            0 => format!("{EACH_MARKER}{name}"),
            _ => format!("{count} of the markers called {name}"),
        };
        match self {
            Self::Survive { rounds: count } => format!("Last {}.", rounds(*count)),
            Self::Protect { who, count } => format!("Keep {} alive.", who.counted(*count)),
            Self::Destroy { who, count } => format!("Destroy {}.", who.counted(*count)),
            Self::Hold {
                zone,
                rounds: count,
            } => {
                format!("End {} in {zone}, with no enemy there.", rounds(*count))
            }
            Self::Reach { who, zone, count } => format!("Bring {} to {zone}.", who.counted(*count)),
            Self::Extract { who, zone, count } => format!(
                "Get {} out. Whoever ends a round in {zone} leaves.",
                who.counted(*count)
            ),
            Self::Escort { unit, zone } => format!("Bring {unit} to {zone} alive."),
            Self::Fetch {
                marker,
                zone,
                count,
            } => {
                format!(
                    "Pick up {}, and carry it to {zone}.",
                    markers(marker, *count)
                )
            }
            Self::Scan { marker, count } => {
                format!("End a round beside {}.", markers(marker, *count))
            }
        }
    }
}

impl Mission {
    /// Exactly what an objective asks. A lone marker goes by its name.
    pub fn terms(&self, objective: usize) -> String {
        let goal: &Goal = &self.objectives[objective].goal;
        match goal.marker().map(|name| self.markers_named(name).count()) {
            Some(1) => goal.words().replacen(EACH_MARKER, "", 1),
            _ => goal.words(),
        }
    }
}

impl Orders {
    pub fn words(&self) -> String {
        match self {
            Self::Free => "fight freely".into(),
            Self::Hunt(who) => format!("hunt {}", who.words()),
            Self::Guard(zone) => format!("guard {zone}"),
            Self::GoTo(zone) => format!("make for {zone}"),
        }
    }
}

impl Verdict {
    /// Why the mission was won or lost, in one sentence.
    pub fn words(self, mission: &Mission) -> String {
        match self {
            Self::Won => "The objectives are met.".into(),
            Self::WonBy(event) | Self::LostBy(event) => {
                let given = mission.events[event]
                    .deeds
                    .iter()
                    .find_map(|deed| match deed {
                        Deed::Win(reason) | Deed::Lose(reason) => Some(reason.clone()),
                        _ => None,
                    });
                given.unwrap_or_default()
            }
            Self::Failed(objective) => {
                let objective = &mission.objectives[objective];
                let loss: String = match objective.goal.subject() {
                    Some((Who::Named(name), 0 | 1)) => format!("{name} was lost"),
                    Some((who, _)) => format!("too few of {} are left", who.words()),
                    None => "it can no longer be met".into(),
                };
                format!("\"{}\" failed: {loss}.", objective.name)
            }
            Self::OutOfTime => format!("Time ran out at the end of round {}.", mission.rounds),
            Self::NobodyLeft => "Nobody was left to finish the job.".into(),
        }
    }
}

impl Scene<'_> {
    /// The log's sentence for a piece of news, unless it needs none.
    pub fn words(&self, news: News) -> Option<String> {
        let mission: &Mission = self.mission;
        let objective = |index: usize| &mission.objectives[index].name;
        let marker = |index: usize| &mission.markers[index].name;
        let piece = |id: u32| self.piece(id).map_or("Someone", |piece| piece.name);
        Some(match news {
            News::Opened(it) => {
                format!("Objective: {}. {}", objective(it), mission.terms(it))
            }
            News::Counted(it) => match &mission.objectives[it].goal {
                Goal::Hold { zone, .. } => format!("Held for a round: {zone}."),
                _ => return None,
            },
            News::Met(it) => match mission.objectives[it].supply {
                supply if supply == 0 || mission.offers.is_empty() => {
                    format!("Objective met: {}.", objective(it))
                }
                supply => format!("Objective met: {}. It pays {supply} supply.", objective(it)),
            },
            News::Failed(it) => format!("Objective failed: {}.", objective(it)),
            News::Dropped(it) => format!("No longer needed: {}.", objective(it)),
            News::Happened(_) => {
                let said = Vec::from_iter(news.deeds(mission).iter().filter_map(deed_words));
                Some(said.join(" ")).filter(|said| !said.is_empty())?
            }
            News::Scanned { marker: it, by } => format!("{} scanned {}.", piece(by), marker(it)),
            News::Taken { marker: it, by } => format!("{} picked up {}.", piece(by), marker(it)),
            News::Fell { marker: it, .. } => format!("{} was dropped.", marker(it)),
            News::Delivered { marker: it, by } => {
                format!("{} brought {} in.", piece(by), marker(it))
            }
            News::Extracted { piece: id, .. } => {
                let name: &str = piece(id);
                match self.pieces.iter().filter(|it| it.name == name).count() {
                    0 | 1 => format!("{name} got out."),
                    _ => format!("One from {name} got out."),
                }
            }
            News::Offered => return None,
            News::Picked(pick) => match pick.offer {
                Some(offer) => format!("Supply spent: {}.", mission.offers[offer].name),
                None => "The supply is kept for later.".into(),
            },
            News::Decided(verdict) => {
                let result: &str = if verdict.is_win() { "won" } else { "lost" };
                format!("Mission {result}. {}", verdict.words(mission))
            }
        })
    }
}

fn deed_words(deed: &Deed) -> Option<String> {
    match deed {
        Deed::Say(line) => Some(line.clone()),
        Deed::Reinforce(name) => Some(format!("Reinforcements: {name}.")),
        Deed::Order { who, orders } => Some(format!(
            "New orders for {}: {}.",
            who.words(),
            orders.words()
        )),
        _ => None,
    }
}

impl Boon {
    pub fn needs_a_place(&self) -> bool {
        !matches!(self, Self::Squad(_))
    }
}
