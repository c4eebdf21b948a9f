//! The starters, the round limit and the objectives.

use bevy_egui::egui::{self, RichText, Ui};

use super::references::{how_many, rounds};
use super::{Form, room};
use crate::app::editor::fields;
use crate::app::editor::props::Prop;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::drafting::{Idea, Role};
use crate::mission::{Goal, Join, LAST_ROUNDS, Noun, Objective};

const MOST_SUPPLY: u8 = 9;

const JOINS: [(Join, &str, &str); 4] = [
    (Join::And, "And", "As well as the one above."),
    (Join::Or, "Or", "Another way to complete the same step."),
    (Join::Then, "Then", "It opens once those above are done."),
    (
        Join::Bonus,
        "Bonus",
        "It neither wins nor loses the mission.",
    ),
];

/// For a level that has no mission yet. Returns the one that was clicked.
pub fn starters(ui: &mut Ui) -> Option<Idea> {
    const SIGNS: [&str; Idea::ALL.len()] = [
        icon::SIGNPOST,
        icon::FLAG,
        icon::PACKAGE,
        icon::CROSSHAIR,
        icon::BROADCAST,
        icon::SHIELD,
        icon::MAP_PIN,
        icon::SIGN_OUT,
        icon::HOURGLASS,
    ];
    widgets::heading(ui, "Start a mission");
    let words: &str = "One click makes a whole mission on this table, ready to play. \
                       You can then change any of it.";
    widgets::note(ui, words);
    let mut chosen: Option<Idea> = None;
    fields::cards(ui, SIGNS.len(), fields::CARD_WIDTH, |ui, index| {
        let idea: Idea = Idea::ALL[index];
        let button = Control::new(idea.name(), idea.blurb()).icon(SIGNS[index]);
        if button.at_least(ui.available_width(), 32.0).show(ui) {
            chosen = Some(idea);
        }
        widgets::note(ui, idea.blurb());
    });
    chosen
}

fn pick_idea(ui: &mut Ui, name: &str, shown: &str, width: f32) -> Option<Idea> {
    let options = Idea::ALL.map(|idea| (idea, idea.name().into(), idea.blurb().into()));
    fields::pick_explained(ui, name, shown, width, options)
}

impl Form<'_> {
    /// Says whether to take the mission out of the level.
    pub fn objectives(&mut self, ui: &mut Ui) -> bool {
        let removed = ui.horizontal(|ui| {
            widgets::heading(ui, "Objectives");
            let (count, most): (usize, usize) = room(&self.draft.mission.objectives);
            if count < most
                && let Some(idea) = pick_idea(ui, "Add an objective", "Add an objective", 150.0)
            {
                self.draft.add_objective(idea);
                self.sought = Some(format!("mission.objectives[{count}]"));
            }
            ui.add_space(12.0);
            let last: &mut u32 = &mut self.draft.mission.rounds;
            fields::number(ui, "Lost unless won by round", last, LAST_ROUNDS, "");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let tip: &str = "Go back to the starters. Undo brings it back.";
                (Control::new("Remove the mission", tip).icon(icon::TRASH)).show(ui)
            })
            .inner
        });
        let words: &str = "Play (F5) tries it now. On the Layout page you can drag its zones, \
                           markers and units.";
        widgets::note(ui, words);
        let list = ("objectives", f32::INFINITY);
        self.list(ui, list, |it| &mut it.objectives, Self::objective);
        removed.inner
    }

    fn objective(&mut self, ui: &mut Ui, index: usize) {
        let count: usize = self.draft.mission.objectives.len();
        self.top(ui, index, Some(count), |form, ui| {
            let (above, rest) = form.draft.mission.objectives.split_at_mut(index);
            let is_first: bool = above.iter().all(|it| it.join == Join::Bonus);
            join(ui, &mut rest[0].join, is_first);
            form.name(ui, Noun::Objective, index, 260.0);
            let supply: &mut u8 = &mut form.draft.mission.objectives[index].supply;
            ui.scope(|ui| fields::number(ui, "Supply", supply, 0..=MOST_SUPPLY, ""))
                .response
                .on_hover_text("What meeting it pays. Each point buys an offer between rounds.");
        });
        ui.horizontal_wrapped(|ui| self.goal(ui, index));
        let Objective { goal, .. } = &self.draft.mission.objectives[index];
        ui.label(RichText::new(goal.words()).color(theme::ACCENT));
        if self.draft.mission.is_secret(index) {
            widgets::note(ui, "It is secret until an event reveals it.");
        }
    }

    fn goal(&mut self, ui: &mut Ui, index: usize) {
        let idea: Idea = Idea::of(&self.draft.mission.objectives[index].goal);
        if let Some(other) = pick_idea(ui, "Goal", idea.name(), 96.0).filter(|it| *it != idea) {
            self.draft.change_goal(index, other);
        }
        let mut goal: Goal = self.draft.mission.objectives[index].goal.clone();
        self.terms(ui, &mut goal);
        self.draft.mission.set_goal(index, goal);
    }

    fn terms(&mut self, ui: &mut Ui, goal: &mut Goal) {
        let role: Role = if goal.is_protect() {
            Role::Ward
        } else {
            Role::Target
        };
        match goal {
            Goal::Survive { rounds: count } => rounds(ui, count),
            Goal::Protect { who, count } | Goal::Destroy { who, count } => {
                how_many(ui, count);
                self.who(ui, "Who", Some(role), who);
            }
            Goal::Hold {
                zone,
                rounds: count,
            } => {
                self.reference(ui, Noun::Zone, zone);
                rounds(ui, count);
            }
            Goal::Reach { who, zone, count } | Goal::Extract { who, zone, count } => {
                fields::label(ui, "with");
                how_many(ui, count);
                self.who(ui, "Who", Some(Role::Traveller), who);
                self.destination(ui, "at", zone);
            }
            Goal::Escort { unit, zone } => {
                self.unit_for(ui, Role::Traveller, unit);
                self.destination(ui, "to", zone);
            }
            Goal::Fetch { marker, count, .. } | Goal::Scan { marker, count } => {
                how_many(ui, count);
                self.reference(ui, Noun::Marker, marker);
            }
        }
        if let Goal::Fetch { zone, .. } = goal {
            self.destination(ui, "to", zone);
        }
        if let Some(prop) = Prop::of_goal(self.draft.mission, goal) {
            let button = Control::new("Show on the board", "Select it there, to drag or resize.");
            if button.icon(icon::MAP_TRIFOLD).quiet().show(ui) {
                self.shown = Some(prop);
            }
        }
    }

    fn destination(&mut self, ui: &mut Ui, word: &str, zone: &mut String) {
        fields::label(ui, word);
        self.reference(ui, Noun::Zone, zone);
    }
}

/// The first has nothing above it to join.
fn join(ui: &mut Ui, join: &mut Join, is_first: bool) {
    let first = [(Join::And, "Main", "It is needed to win."), JOINS[3]];
    let joins: &[(Join, &str, &str)] = if is_first { &first } else { &JOINS };
    let shown: &str = joins.iter().find(|it| it.0 == *join).unwrap_or(&joins[0]).1;
    let options = joins.iter().map(|it| (it.0, it.1.into(), it.2.into()));
    *join = fields::pick_explained(ui, "Join", shown, 96.0, options).unwrap_or(*join);
}
