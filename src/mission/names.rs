//! The names by which a mission's parts refer to each other, and changing them all at once.

use super::{Boon, Deed, Goal, Mission, Orders, Trigger, Who, is_same_name};

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Objective,
    Zone,
    Marker,
    /// One of the mission's units, or of the level's own squads or pilots.
    Unit,
}

impl Noun {
    pub fn word(self) -> &'static str {
        ["objective", "zone", "marker", "unit"][self as usize]
    }
}

type Mentions<'a> = Vec<(Noun, &'a mut String)>;

impl Mission {
    /// The name of each entry of a list, in order.
    pub fn names(&self, noun: Noun) -> Vec<&str> {
        match noun {
            Noun::Objective => self.objectives.iter().map(|it| &*it.name).collect(),
            Noun::Zone => self.zones.iter().map(|it| &*it.name).collect(),
            Noun::Marker => self.markers.iter().map(|it| &*it.name).collect(),
            Noun::Unit => self.units.iter().map(|it| &*it.name).collect(),
        }
    }

    /// Markers that share its name change with it, and so do such units of its side.
    pub fn rename(&mut self, noun: Noun, index: usize, new: &str) {
        let old: String = self.names(noun)[index].to_owned();
        let mut names: Vec<&mut String> = match noun {
            Noun::Objective => vec![&mut self.objectives[index].name],
            Noun::Zone => vec![&mut self.zones[index].name],
            Noun::Marker => self.markers.iter_mut().map(|it| &mut it.name).collect(),
            Noun::Unit => {
                let side: super::Team = self.units[index].side;
                let friends = self.units.iter_mut().filter(|it| it.side == side);
                friends.map(|it| &mut it.name).collect()
            }
        };
        names.retain(|name| is_same_name(name, &old));
        names.into_iter().for_each(|name| *name = new.to_owned());
        let is_kept = |name: &&str| *name != new && is_same_name(name, &old);
        if !self.names(noun).iter().any(is_kept) {
            self.redirect(noun, &old, new);
        }
    }

    /// Makes whatever referred to one name refer to another.
    pub fn redirect(&mut self, noun: Noun, old: &str, new: &str) {
        self.retitling(|mission| {
            for (kind, name) in mission.mentions() {
                if kind == noun && is_same_name(name, old) {
                    *name = new.to_owned();
                }
            }
        });
    }

    pub fn refers_to(&self, noun: Noun, name: &str) -> bool {
        (self.clone().mentions().iter()).any(|(kind, it)| *kind == noun && is_same_name(it, name))
    }

    pub fn set_goal(&mut self, objective: usize, goal: Goal) {
        self.retitling(|mission| mission.objectives[objective].goal = goal);
    }

    /// An objective that is named after its goal stays so when the goal changes.
    fn retitling(&mut self, change: impl FnOnce(&mut Self)) {
        let titled = Vec::from_iter((0..self.objectives.len()).filter(|&it| self.is_titled(it)));
        change(self);
        for index in titled {
            if !self.is_titled(index) {
                let title: String = self.objectives[index].goal.title();
                let mut others: Vec<&str> = self.names(Noun::Objective);
                others.remove(index);
                let name: String = free_name(&title, &others);
                self.rename(Noun::Objective, index, &name);
            }
        }
    }

    fn is_titled(&self, objective: usize) -> bool {
        let objective: &super::Objective = &self.objectives[objective];
        let rest: Option<&str> = objective.name.strip_prefix(&objective.goal.title());
        rest.is_some_and(|rest| {
            let number: Option<&str> = rest.strip_prefix(' ');
            rest.is_empty() || number.is_some_and(|number| number.parse::<u8>().is_ok())
        })
    }

    fn mentions(&mut self) -> Mentions<'_> {
        let mut all: Mentions = Vec::new();
        for objective in &mut self.objectives {
            all.extend(objective.goal.mentions());
        }
        for unit in &mut self.units {
            all.extend(unit.orders.mention());
        }
        for event in &mut self.events {
            match &mut event.when {
                Trigger::Round(_) => {}
                Trigger::Entered { who, zone } => {
                    all.extend(who.mention().into_iter().chain([(Noun::Zone, zone)]));
                }
                Trigger::Lost { who, .. } => all.extend(who.mention()),
                Trigger::Met(name) | Trigger::Failed(name) => all.push((Noun::Objective, name)),
            }
            for deed in &mut event.deeds {
                match deed {
                    Deed::Reinforce(name) => all.push((Noun::Unit, name)),
                    Deed::Order { who, orders } => {
                        all.extend(who.mention().into_iter().chain(orders.mention()));
                    }
                    Deed::Add(name) | Deed::Drop(name) => all.push((Noun::Objective, name)),
                    Deed::Say(_) | Deed::Win(_) | Deed::Lose(_) => {}
                }
            }
        }
        for offer in &mut self.offers {
            if let Boon::Squad(name) = &mut offer.boon {
                all.push((Noun::Unit, name));
            }
        }
        let tips = self.tips.iter_mut().filter(|it| !it.objective.is_empty());
        all.extend(tips.map(|tip| (Noun::Objective, &mut tip.objective)));
        all
    }
}

/// The stem, with a number after it if it is taken.
pub fn free_name(stem: &str, taken: &[&str]) -> String {
    let numbered = (2..).map(|number: u32| format!("{stem} {number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    let is_free = |name: &String| !taken.iter().any(|other| is_same_name(name, other));
    names.find(is_free).unwrap_or_default()
}

impl Who {
    fn mention(&mut self) -> Option<(Noun, &mut String)> {
        match self {
            Self::Named(name) => Some((Noun::Unit, name)),
            Self::Player | Self::Enemy => None,
        }
    }
}

impl Orders {
    fn mention(&mut self) -> Option<(Noun, &mut String)> {
        match self {
            Self::Free => None,
            Self::Hunt(who) => who.mention(),
            Self::Guard(zone) | Self::GoTo(zone) => Some((Noun::Zone, zone)),
        }
    }
}

impl Goal {
    /// A name for an objective with this goal.
    pub fn title(&self) -> String {
        match self {
            Self::Survive { .. } => "Survive".into(),
            Self::Protect { who, .. } => format!("Protect {}", who.words()),
            Self::Destroy { who, .. } => format!("Destroy {}", who.words()),
            Self::Hold { zone, .. } => format!("Hold {zone}"),
            Self::Reach { zone, .. } => format!("Reach {zone}"),
            Self::Extract { zone, .. } => format!("Leave by {zone}"),
            Self::Escort { unit, .. } => format!("Escort {unit}"),
            Self::Fetch { marker, .. } => format!("Fetch {marker}"),
            Self::Scan { marker, .. } => format!("Scan {marker}"),
        }
    }

    fn mentions(&mut self) -> Mentions<'_> {
        match self {
            Self::Survive { .. } => Vec::new(),
            Self::Protect { who, .. } | Self::Destroy { who, .. } => Vec::from_iter(who.mention()),
            Self::Hold { zone, .. } => vec![(Noun::Zone, zone)],
            Self::Reach { who, zone, .. } | Self::Extract { who, zone, .. } => {
                Vec::from_iter(who.mention().into_iter().chain([(Noun::Zone, zone)]))
            }
            Self::Escort { unit, zone } => vec![(Noun::Unit, unit), (Noun::Zone, zone)],
            Self::Fetch { marker, zone, .. } => vec![(Noun::Marker, marker), (Noun::Zone, zone)],
            Self::Scan { marker, .. } => vec![(Noun::Marker, marker)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every kind of reference. The zone, the markers, the unit and an objective are all called X.
    const ALIKE: &str = r#"(
        objectives: [
            (name: "{o}", goal: Fetch(marker: "{m}", zone: "{z}")),
            (name: "Escort {u}", goal: Escort(unit: "{u}", zone: "{z}")),
            (name: "Hold {z}", goal: Hold(zone: "{z}", rounds: 1)),
            (name: "a", goal: Protect(who: Named("{u}"))),
            (name: "b", goal: Extract(who: Named("{u}"), zone: "{z}")),
            (name: "c", goal: Scan(marker: "{m}")),
        ],
        zones: [(name: "{z}", shape: Circle(at: (0, 0), radius: 1))],
        markers: [(name: "{m}", at: (0, 0)), (name: "{m}", at: (1, 0))],
        units: [
            (name: "{u}", side: Player, what: "X", place: Edge(North), orders: GoTo("{z}")),
            (name: "d", side: Enemy, what: "X", place: Edge(North), orders: Hunt(Named("{u}"))),
        ],
        events: [
            (when: Entered(who: Named("{u}"), zone: "{z}"), do: [Reinforce("{u}"), Say("X"), Add("{o}")]),
            (when: Lost(who: Named("{u}")), do: [Order(who: Named("{u}"), orders: Guard("{z}"))]),
            (when: Met("{o}"), do: [Drop("Escort {u}")]),
        ],
        offers: [(name: "X", boon: Squad("{u}"))],
        tips: [(during: Moving, objective: "{o}", title: "X", text: "X"), (during: Moving, title: "X", text: "X")],
    )"#;

    fn mission(renamed: &str) -> Mission {
        let mut text = ALIKE.replace(renamed, "New");
        for blank in ["{o}", "{z}", "{m}", "{u}"] {
            text = text.replace(blank, "X");
        }
        ron::from_str(&text).unwrap()
    }

    #[test]
    fn renaming_changes_every_reference_and_nothing_else() {
        for (noun, blank) in [
            (Noun::Objective, "{o}"),
            (Noun::Zone, "{z}"),
            (Noun::Marker, "{m}"),
            (Noun::Unit, "{u}"),
        ] {
            let mut renamed = mission("none");
            renamed.rename(noun, 0, "New");
            assert_eq!(renamed, mission(blank), "{noun:?}");
        }
    }

    #[test]
    fn a_second_zone_of_one_name_can_be_renamed_without_taking_the_references() {
        let mut twice = mission("none");
        twice.zones.push(twice.zones[0].clone());
        twice.rename(Noun::Zone, 1, "New");
        assert_eq!(twice.zones.pop().unwrap().name, "New");
        assert_eq!(twice, mission("none"));
    }

    #[test]
    fn only_an_objective_named_after_its_goal_follows_it() {
        let mut changed = mission("none");
        (0..3).for_each(|index| changed.set_goal(index, Goal::Survive { rounds: 3 }));
        let names = changed.names(Noun::Objective);
        assert_eq!(names[..3], ["X", "Survive", "Survive 2"]);
        assert_eq!(changed.events[2].deeds, [Deed::Drop("Survive".into())]);
    }
}
