//! A force in words.

use super::{Fitted, Force, List, Squad};
use crate::horde::army::Profile;

impl Force {
    /// A list to paste into a message or to print.
    pub fn to_text(&self, list: &List) -> String {
        let fitted: Vec<Fitted> = self.fitted(list);
        let points: u32 = fitted.iter().map(|squad| squad.points).sum();
        let mut text: String = format!(
            "{}\n{}, {points} of {} points\n\n",
            self.name.trim(),
            list.name,
            self.limit
        );
        for ((squad, name), fitted) in self.squads.iter().zip(self.squad_names(list)).zip(fitted) {
            let unit: &str = list
                .unit(&squad.unit)
                .map_or(&squad.unit, |unit| &unit.name);
            let kind: String = if name.starts_with(unit) {
                String::new()
            } else {
                format!(", {unit}")
            };
            text += &format!("{name}{kind}: {} points\n", fitted.points);
            let summary: String = list.summary(squad, &fitted);
            if !summary.is_empty() {
                text += &format!("  {summary}\n");
            }
        }
        text
    }
}

impl List {
    /// A squad's size and options, in a line.
    pub fn summary(&self, squad: &Squad, fitted: &Fitted) -> String {
        let models: u16 = fitted.models.iter().map(|group| group.0).sum();
        let mut parts: Vec<String> =
            Vec::from_iter((models > 1).then(|| format!("{models} models")));
        for slot in self.unit(&squad.unit).iter().flat_map(|unit| &unit.options) {
            for choice in &slot.choices {
                let words: String = format!("{} {}", slot.prefix, self.name_of(choice));
                let name: String = words.trim().to_lowercase();
                match squad.taken(&slot.id_of(choice)) {
                    0 => {}
                    1 => parts.push(name),
                    count => parts.push(format!("{count} × {name}")),
                }
            }
        }
        parts.join(", ")
    }
}

/// The names of what a model carries, with each gun once however many ways it fires.
pub fn kit_names(list: &List, profile: &Profile) -> Vec<String> {
    profile
        .weapons
        .iter()
        .map(|entry| list.weapon_name(entry))
        .collect()
}
