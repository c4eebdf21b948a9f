//! Events: when something happens, and what is then done.

use bevy_egui::egui::Ui;

use super::references::how_many;
use super::{Form, Variant, choose, edit, room};
use crate::app::editor::fields;
use crate::app::widgets::{Control, icon};
use crate::files::drafting::Role;
use crate::mission::{Deed, Event, LAST_ROUNDS, MOST_ENTRIES, Noun, Orders, Trigger, Who};

const LONGEST_LINE: usize = 400;
/// Of the word that starts each row.
const MARGIN: f32 = 40.0;

const TRIGGERS: [Variant<Trigger>; 5] = [
    (
        "A round begins",
        "Before anyone moves in it.",
        |it| matches!(it, Trigger::Round(_)),
        |draft| Trigger::Round(draft.mission.rounds.min(2)),
    ),
    (
        "A zone is entered",
        "The first time that one of these ends a phase there.",
        |it| matches!(it, Trigger::Entered { .. }),
        |draft| Trigger::Entered {
            who: Who::Player,
            zone: draft.any(Noun::Zone),
        },
    ),
    (
        "Losses reach",
        "Once so many of them have been lost.",
        |it| matches!(it, Trigger::Lost { .. }),
        |_| Trigger::Lost {
            who: Who::Player,
            count: 1,
        },
    ),
    (
        "An objective is met",
        "Before the mission is judged, so that it can go on.",
        |it| matches!(it, Trigger::Met(_)),
        |draft| Trigger::Met(draft.any(Noun::Objective)),
    ),
    (
        "An objective fails",
        "Before the mission is judged, so that it can go on.",
        |it| matches!(it, Trigger::Failed(_)),
        |draft| Trigger::Failed(draft.any(Noun::Objective)),
    ),
];

const DEEDS: [Variant<Deed>; 7] = [
    (
        "Say",
        "A line of story.",
        |it| matches!(it, Deed::Say(_)),
        |_| Deed::Say("Contacts, closing fast.".into()),
    ),
    (
        "Bring on",
        "Reinforcements, which stay off the board until then.",
        |it| matches!(it, Deed::Reinforce(_)),
        |draft| Deed::Reinforce(draft.reserve(Role::Reinforcement)),
    ),
    (
        "Give orders to",
        "Change what the computer does with them.",
        |it| matches!(it, Deed::Order { .. }),
        |_| Deed::Order {
            who: Who::Enemy,
            orders: Orders::Hunt(Who::Player),
        },
    ),
    (
        "Reveal objective",
        "Until then it neither shows nor counts.",
        |it| matches!(it, Deed::Add(_)),
        |draft| Deed::Add(draft.later_objective()),
    ),
    (
        "Drop objective",
        "It no longer counts.",
        |it| matches!(it, Deed::Drop(_)),
        |draft| Deed::Drop(draft.later_objective()),
    ),
    (
        "Win",
        "End the game, and say why.",
        |it| matches!(it, Deed::Win(_)),
        |_| Deed::Win("The enemy breaks off.".into()),
    ),
    (
        "Lose",
        "End the game, and say why.",
        |it| matches!(it, Deed::Lose(_)),
        |_| Deed::Lose("The cost is too high.".into()),
    ),
];

impl Form<'_> {
    pub fn events(&mut self, ui: &mut Ui) {
        let note: &str =
            "Reinforcements, new orders, lines of story and endings. Each happens once.";
        let words = ["Events", "Add an event", note];
        if self.heading(ui, words, room(&self.draft.mission.events)) {
            let when: Trigger = TRIGGERS[0].3(&mut self.draft);
            let deeds: Vec<Deed> = vec![DEEDS[0].3(&mut self.draft)];
            self.draft.mission.events.push(Event { when, deeds });
        }
        let card = |form: &mut Self, ui: &mut Ui, index: usize| {
            let event = |form: &mut Form, event: &mut Event| form.event(ui, index, event);
            edit(form, |it| &mut it.events, index, event);
        };
        self.list(ui, ("events", f32::INFINITY), |it| &mut it.events, card);
    }

    fn event(&mut self, ui: &mut Ui, index: usize, event: &mut Event) {
        let count: usize = self.draft.mission.events.len();
        self.top(ui, index, Some(count), |form, ui| {
            margin(ui, "When");
            form.trigger(ui, &mut event.when);
        });
        let mut removed: Option<usize> = None;
        for (place, deed) in event.deeds.iter_mut().enumerate() {
            ui.push_id(place, |ui| {
                ui.horizontal(|ui| {
                    margin(ui, if place == 0 { "do" } else { "and" });
                    self.deed(ui, deed);
                    let remove = Control::new("Remove this step", "Undo brings it back.");
                    if remove.icon_only(icon::X).quiet().show(ui) {
                        removed = Some(place);
                    }
                });
            });
        }
        if let Some(place) = removed {
            event.deeds.remove(place);
        }
        if event.deeds.len() < MOST_ENTRIES {
            ui.horizontal(|ui| {
                margin(ui, "");
                let added = choose(ui, "Add a step", "Add a step", &DEEDS);
                event.deeds.extend(added.map(|it| it.3(&mut self.draft)));
            });
        }
    }

    fn trigger(&mut self, ui: &mut Ui, when: &mut Trigger) {
        self.variant(ui, "When", when, &TRIGGERS);
        match when {
            Trigger::Round(round) => _ = fields::number(ui, "Round", round, LAST_ROUNDS, ""),
            Trigger::Entered { who, zone } => {
                self.reference(ui, Noun::Zone, zone);
                fields::label(ui, "by");
                self.who(ui, "Who", None, who);
            }
            Trigger::Lost { who, count } => {
                how_many(ui, count);
                self.who(ui, "Who", None, who);
            }
            Trigger::Met(name) | Trigger::Failed(name) => self.reference(ui, Noun::Objective, name),
        }
    }

    fn deed(&mut self, ui: &mut Ui, deed: &mut Deed) {
        self.variant(ui, "Do", deed, &DEEDS);
        match deed {
            Deed::Reinforce(name) => self.unit_for(ui, Role::Reinforcement, name),
            Deed::Order { who, orders } => {
                self.who(ui, "Who", None, who);
                self.orders(ui, None, orders);
            }
            Deed::Add(name) | Deed::Drop(name) => self.reference(ui, Noun::Objective, name),
            Deed::Say(text) | Deed::Win(text) | Deed::Lose(text) => {
                fields::text(ui, "Words", text, LONGEST_LINE, ui.available_width() - 56.0);
            }
        }
    }
}

fn margin(ui: &mut Ui, word: &str) {
    let start: f32 = ui.cursor().left();
    fields::label(ui, word);
    ui.add_space(start + MARGIN + ui.spacing().item_spacing.x - ui.cursor().left());
}
