//! The forms of the mission language, which serve both games.

mod events;
mod extras;
mod objectives;
mod places;
mod references;
mod units;

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

pub use objectives::starters;

use crate::app::editor::design::{LevelDesign, Limits};
use crate::app::editor::fields;
use crate::app::editor::panels::problem_sign;
use crate::app::editor::props::Prop;
use crate::app::widgets::{self, Control, icon};
use crate::files::drafting::{Drafter, Stock};
use crate::horde::level::limits::LONGEST_NAME;
use crate::mission::{MOST_ENTRIES, Mission, Noun};
use crate::table::{Problem, Vector};

pub struct Form<'a> {
    draft: Drafter<'a>,
    limits: &'static Limits,
    /// Where places are measured from.
    origin: Vector,
    problems: &'a [Problem],
    /// The field of a problem that was clicked, whose card is brought into view.
    pub sought: Option<String>,
    /// What the designer has asked to see on the board.
    pub shown: Option<Prop>,
    edit: Option<Edit>,
}

/// A change to the list that is being shown, which waits until all of it has been.
#[derive(Clone, Copy)]
enum Edit {
    Remove(usize),
    /// With the one after it.
    Swap(usize),
}

/// One form of an enum: its name, its tooltip, whether a value has that form, and a new one.
type Variant<T> = (
    &'static str,
    &'static str,
    fn(&T) -> bool,
    fn(&mut Drafter) -> T,
);

impl<'a> Form<'a> {
    /// None for a level without a mission.
    pub fn new(
        design: &'a mut LevelDesign,
        stock: &'a Stock,
        problems: &'a [Problem],
    ) -> Option<Self> {
        Some(Self {
            limits: design.limits(),
            origin: design.origin(),
            draft: Drafter::new(design.mission.mission_mut().as_mut()?, stock),
            problems,
            sought: None,
            shown: None,
            edit: None,
        })
    }

    /// A card for each entry of a list, with that entry's problems at its foot.
    fn list<T>(
        &mut self,
        ui: &mut Ui,
        (field, width): (&str, f32),
        of: fn(&mut Mission) -> &mut Vec<T>,
        card: impl Fn(&mut Self, &mut Ui, usize),
    ) {
        let count: usize = of(self.draft.mission).len();
        ui.push_id(field, |ui| {
            fields::cards(ui, count, width, |ui, index| {
                let field = format!("mission.{field}[{index}]");
                card(self, ui, index);
                self.faults(ui, &field);
                if self.sought.take_if(|it| it.starts_with(&field)).is_some() {
                    ui.scroll_to_rect(ui.min_rect(), Some(Align::Center));
                }
            });
        });
        match self.edit.take() {
            Some(Edit::Remove(index)) => _ = of(self.draft.mission).remove(index),
            Some(Edit::Swap(index)) => of(self.draft.mission).swap(index, index + 1),
            None => {}
        }
    }

    fn faults(&self, ui: &mut Ui, field: &str) {
        for problem in self.problems {
            if problem.field.starts_with(field) {
                let (sign, colour) = problem_sign(problem);
                let words = RichText::new(format!("{sign} {}", problem.cause));
                ui.label(words.small().color(colour));
            }
        }
    }

    /// A list's heading, and its button. Says whether to add an entry, which is then scrolled to.
    fn heading(
        &mut self,
        ui: &mut Ui,
        [title, add, note]: [&str; 3],
        room: (usize, usize),
    ) -> bool {
        let row = ui.horizontal(|ui| {
            widgets::heading(ui, title);
            fields::add(ui, add, note, room.0, room.1)
        });
        widgets::note(ui, note);
        if row.inner {
            self.sought = Some(format!("mission.{}[{}]", title.to_lowercase(), room.0));
        }
        row.inner
    }

    /// A card's first row, with its buttons at the right. Entries of a list of `count` can be reordered.
    fn top(
        &mut self,
        ui: &mut Ui,
        index: usize,
        count: Option<usize>,
        row: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let buttons = |ui: &mut Ui| {
            let remove = Control::new("Remove", "Undo brings it back.");
            if remove.icon_only(icon::X).show(ui) {
                self.edit = Some(Edit::Remove(index));
            }
            let moves = [
                ("Move down", icon::ARROW_DOWN, Some(index)),
                ("Move up", icon::ARROW_UP, index.checked_sub(1)),
            ];
            for (name, sign, upper) in moves.into_iter().filter(|_| count > Some(1)) {
                let upper: Option<usize> = upper.filter(|upper| Some(upper + 1) < count);
                let button = Control::new(name, "Change their order.").icon_only(sign);
                if (button.only_if(upper.is_some(), "It can go no further.")).show(ui) {
                    self.edit = upper.map(Edit::Swap);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| row(self, ui));
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons));
    }

    /// A name, which its references follow. Each letter renames from before the typing began, so
    /// that passing through another's name on the way takes none of that one's references.
    fn name(&mut self, ui: &mut Ui, noun: Noun, index: usize, width: f32) {
        let mission: &mut Mission = self.draft.mission;
        let label = format!("{noun:?} name");
        let mut typed: String = mission.names(noun)[index].to_owned();
        let id: egui::Id = ui.id().with((&label, index));
        if fields::text(ui, &label, &mut typed, LONGEST_NAME, width) {
            let earlier: Option<[Mission; 2]> = ui.data(|data| data.get_temp(id));
            if let Some([start, _]) = earlier.filter(|[_, latest]| latest == mission) {
                *mission = start;
            }
            let start: Mission = mission.clone();
            mission.rename(noun, index, &typed);
            ui.data_mut(|data| data.insert_temp(id, [start, mission.clone()]));
        }
    }

    /// A drop-down of an enum's forms. Picking another makes whatever that one needs.
    fn variant<T>(&mut self, ui: &mut Ui, name: &str, value: &mut T, variants: &[Variant<T>]) {
        let shown: &str = (variants.iter().find(|it| it.2(value))).map_or("", |it| it.0);
        if let Some(variant) = choose(ui, name, shown, variants).filter(|it| !it.2(value)) {
            *value = variant.3(&mut self.draft);
        }
    }
}

fn choose<'a, T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    variants: &'a [Variant<T>],
) -> Option<&'a Variant<T>> {
    let longest: usize = variants.iter().map(|it| it.0.len()).max().unwrap_or(0);
    let options = (variants.iter()).map(|it| (it, it.0.to_owned(), it.1.to_owned()));
    fields::pick_explained(ui, name, shown, 44.0 + 6.5 * longest as f32, options)
}

/// A list's length, and its limit.
fn room<T>(list: &[T]) -> (usize, usize) {
    (list.len(), MOST_ENTRIES)
}

/// Edits a copy of an entry, so that the form can add to the mission meanwhile.
fn edit<T: Clone>(
    form: &mut Form,
    of: fn(&mut Mission) -> &mut Vec<T>,
    index: usize,
    change: impl FnOnce(&mut Form, &mut T),
) {
    let mut entry: T = of(form.draft.mission)[index].clone();
    change(form, &mut entry);
    of(form.draft.mission)[index] = entry;
}
