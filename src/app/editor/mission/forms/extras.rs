//! A mission's prose, what happens between its rounds, and a lesson's tips.

use bevy_egui::egui::Ui;

use super::{Form, Variant, edit, room};
use crate::app::editor::fields;
use crate::app::widgets;
use crate::files::drafting::Role;
use crate::horde::level::limits::{LONGEST_NAME, MOST_WORTH};
use crate::mission::{
    Activity, Boon, LAST_ROUNDS, MOST_LETTERS, MOST_OFFERS, Mission, Noun, Offer, Tip, Wave,
    free_name,
};
use crate::table::Edge;

const BOONS: [Variant<Boon>; MOST_OFFERS] = [
    (
        "Barricade",
        "A barricade, or a debris cloud in a dogfight, which the player places.",
        |it| *it == Boon::Barricade,
        |_| Boon::Barricade,
    ),
    (
        "Barrage",
        "The player aims it anywhere.",
        |it| *it == Boon::Barrage,
        |_| Boon::Barrage,
    ),
    (
        "Squad",
        "One of your units, which stays off the board until it is bought.",
        |it| matches!(it, Boon::Squad(_)),
        |draft| Boon::Squad(draft.reserve(Role::Relief)),
    ),
];

/// With the words for a horde and for a dogfight, which are empty where a game has no such time.
const ACTIVITIES: [(Activity, [&str; 2]); 7] = [
    (Activity::Deploying, ["Deploying"; 2]),
    (Activity::Moving, ["Moving", "Setting dials"]),
    (Activity::Acting, ["", "Choosing an action"]),
    (Activity::Shooting, ["Shooting"; 2]),
    (Activity::Rolling, ["", "Changing dice"]),
    (Activity::Charging, ["Charging", ""]),
    (Activity::Watching, ["The computer's turn"; 2]),
];

impl Form<'_> {
    pub fn story(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Story");
        let mission: &mut Mission = self.draft.mission;
        for (name, hint, text, rows) in [
            ("Briefing", "Read before the game", &mut mission.briefing, 7),
            ("Victory", "Read after a win", &mut mission.victory, 3),
            ("Defeat", "Read after a loss", &mut mission.defeat, 3),
        ] {
            widgets::section(ui, &format!("{name}: {hint}"));
            fields::prose(ui, [name, ""], text, MOST_LETTERS, rows);
        }
    }

    pub fn between_rounds(&mut self, ui: &mut Ui) {
        let tip: &str = "The player sees what comes next round, and where.";
        let label: &str = "Show the enemy's arrivals a round early";
        widgets::toggle(ui, &mut self.draft.mission.forewarned, label, tip);
        if self.draft.stock.is_horde || !self.draft.mission.waves.is_empty() {
            ui.add_space(10.0);
            self.waves(ui);
        }
        ui.add_space(10.0);
        let note: &str =
            "A choice between rounds. Each costs a point of the supply that objectives pay.";
        let count: usize = self.draft.mission.offers.len();
        if self.heading(ui, ["Offers", "Add an offer", note], (count, MOST_OFFERS)) {
            self.add_offer();
        }
        let card = |form: &mut Self, ui: &mut Ui, index: usize| {
            form.top(ui, index, None, |form, ui| {
                edit(
                    form,
                    |it| &mut it.offers,
                    index,
                    |form, it| form.offer(ui, it),
                );
            });
        };
        self.list(ui, ("offers", f32::INFINITY), |it| &mut it.offers, card);
    }

    /// One of a kind that is not on offer yet.
    fn add_offer(&mut self) {
        let offers: &[Offer] = &self.draft.mission.offers;
        let is_new = |kind: &&Variant<Boon>| !offers.iter().any(|it| kind.2(&it.boon));
        let kind: &Variant<Boon> = BOONS.iter().find(is_new).unwrap_or(&BOONS[0]);
        let name: String = free_name(kind.0, &Vec::from_iter(offers.iter().map(|it| &*it.name)));
        let boon: Boon = kind.3(&mut self.draft);
        self.draft.mission.offers.push(Offer { name, boon });
    }

    fn offer(&mut self, ui: &mut Ui, offer: &mut Offer) {
        let kind = |boon: &Boon| BOONS.iter().find(|it| it.2(boon)).map_or("", |it| it.0);
        let is_unnamed: bool = offer.name == kind(&offer.boon);
        self.variant(ui, "Offer", &mut offer.boon, &BOONS);
        if is_unnamed {
            offer.name = kind(&offer.boon).into();
        }
        if let Boon::Squad(name) = &mut offer.boon {
            self.unit_for(ui, Role::Relief, name);
        }
        fields::label(ui, "called");
        fields::text(ui, "Offer name", &mut offer.name, LONGEST_NAME, 260.0);
    }

    fn waves(&mut self, ui: &mut Ui) {
        let note: &str = "Each entry holds until the next. Without one, a wave is worth its \
                          round's number, and comes by the level's edges.";
        let words = ["Waves", "Add an entry", note];
        if self.heading(ui, words, room(&self.draft.mission.waves)) {
            let waves: &mut Vec<Wave> = &mut self.draft.mission.waves;
            let last: u32 = waves.iter().map(|wave| wave.round).max().unwrap_or(0);
            waves.push(Wave {
                round: last.saturating_add(1),
                worth: None,
                edges: Vec::new(),
            });
        }
        let card = |form: &mut Self, ui: &mut Ui, index: usize| {
            form.top(ui, index, None, |form, ui| {
                wave(ui, &mut form.draft.mission.waves[index]);
            });
        };
        self.list(ui, ("waves", f32::INFINITY), |it| &mut it.waves, card);
    }

    pub fn tips(&mut self, ui: &mut Ui) {
        let note: &str =
            "Cards that teach as the game is played. With any, the mission is a lesson.";
        let words = ["Tips", "Add a tip", note];
        if self.heading(ui, words, room(&self.draft.mission.tips)) {
            self.draft.mission.tips.push(Tip {
                during: Activity::Moving,
                objective: String::new(),
                title: "Move".into(),
                text: String::new(),
            });
        }
        self.list(ui, ("tips", f32::INFINITY), |it| &mut it.tips, Self::tip);
    }

    fn tip(&mut self, ui: &mut Ui, index: usize) {
        const ANY: &str = "any objective";
        let count: usize = self.draft.mission.tips.len();
        self.top(ui, index, Some(count), |form, ui| {
            let names = form.draft.mission.names(Noun::Objective).into_iter();
            let mut options = vec![(String::new(), ANY.to_owned())];
            options.extend(names.map(|name| (name.to_owned(), name.to_owned())));
            let game: usize = usize::from(!form.draft.stock.is_horde);
            let mut times = Vec::from(ACTIVITIES.map(|(activity, words)| (activity, words[game])));
            times.retain(|(_, words)| !words.is_empty());
            let tip: &mut Tip = &mut form.draft.mission.tips[index];
            fields::text(ui, "Title", &mut tip.title, LONGEST_NAME, 200.0);
            fields::label(ui, "during");
            fields::pick_value(ui, "During", &mut tip.during, &times);
            fields::label(ui, "for");
            let shown: &str = Some(&*tip.objective)
                .filter(|it| !it.is_empty())
                .unwrap_or(ANY);
            if let Some(name) = fields::pick(ui, "Which objective", shown, 170.0, options) {
                tip.objective = name;
            }
        });
        let text: &mut String = &mut self.draft.mission.tips[index].text;
        fields::prose(ui, ["Tip", "What to do, and why"], text, MOST_LETTERS, 2);
    }
}

fn wave(ui: &mut Ui, wave: &mut Wave) {
    fields::number(ui, "From round", &mut wave.round, LAST_ROUNDS, "");
    let mut is_set: bool = wave.worth.is_some();
    let tip: &str = "Otherwise each is worth its round's number. 0 sends none.";
    if widgets::toggle(ui, &mut is_set, "Set their worth", tip) {
        wave.worth = is_set.then_some(1);
    }
    if let Some(worth) = &mut wave.worth {
        fields::count(ui, "Worth", worth, 0..=MOST_WORTH);
    }
    fields::label(ui, "Only from the");
    let tip: &str = "With none ticked, they come by the level's edges.";
    for edge in Edge::ALL {
        fields::edge(ui, &mut wave.edges, edge, edge.name(), tip);
    }
}
