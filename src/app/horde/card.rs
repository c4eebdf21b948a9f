//! A unit's card: its state, profiles, weapons and special rules.

use bevy_egui::egui::{self, Label, RichText, Sense, Ui, text::LayoutJob};

use crate::app::theme::{self, Tone};
use crate::app::{board, topic, widgets};
use crate::horde::Model;
use crate::horde::army::{Ability, Mount, Rule};
use crate::horde::army::{Body, Profile, ProfileId, RuleSet, WeaponId};
use crate::horde::rules::conditions;
use crate::horde::rules::vehicles;
use crate::horde::{Game, ModelId, UnitId};

/// The picture, name and state.
pub fn heading(ui: &mut Ui, game: &Game, unit: UnitId) {
    let tone = super::tone(game[unit].side);
    ui.horizontal(|ui| {
        ui.add(board::portrait(
            ui.ctx(),
            &super::art(&game[game[unit].profile]),
            58.0,
        ));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(
                RichText::new(&game[unit].name)
                    .font(theme::bold(theme::LARGE))
                    .color(tone.colour()),
            );
            widgets::note(ui, strength(game, unit));
            if let Some(danger) =
                super::danger::underfoot(game, unit).filter(|_| game[unit].aboard.is_none())
            {
                let warning = RichText::new(danger.warning("a model that moves"));
                ui.label(warning.size(theme::SMALL).color(Tone::Caution.colour()));
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                for condition in conditions::badges(game, unit) {
                    let chip = widgets::chip(ui, condition.name, Tone::Caution.colour());
                    if chip.on_hover_text(condition.explanation).clicked() {
                        topic::look_up(ui.ctx(), condition.name);
                    }
                }
            });
        });
    });
}

fn strength(game: &Game, unit: UnitId) -> String {
    let footing =
        super::floors::footing(game.terrain(), game.members(unit).map(|model| model.spot));
    let size = match game[unit].models[..] {
        [model] => {
            let what = if game.profile(model).is_vehicle() {
                "hull points"
            } else {
                "wounds"
            };
            format!(
                "{} of {} {what}",
                game[model].wounds,
                game.profile(model).wounds
            )
        }
        ref models => format!("{} models", models.len()),
    };
    match game[unit].aboard {
        Some(transport) => format!("{size}  ·  In {}", game[transport].name),
        None => format!("{size}  ·  {footing}"),
    }
}

/// The figures and rules, each of which opens the reference.
pub fn details(ui: &mut Ui, game: &Game, unit: UnitId) {
    let mut kinds: Vec<(ProfileId, ModelId, usize)> = Vec::new();
    for model in game.members(unit) {
        match kinds
            .iter_mut()
            .find(|(profile, ..)| *profile == model.profile)
        {
            Some((.., count)) => *count += 1,
            None => kinds.push((model.profile, model.id, 1)),
        }
    }
    let (mut weapons, mut rules) = (
        Vec::<WeaponId>::new(),
        conditions::borrowed_rules(game, unit),
    );
    // Those who differ only in their arms share one line of figures.
    let line_of = |model: ModelId| characteristics(&conditions::present_profile(game, model));
    let mut lines: Vec<Vec<(ProfileId, ModelId, usize)>> = Vec::new();
    for &kind in &kinds {
        match lines
            .iter_mut()
            .find(|alike| line_of(alike[0].1) == line_of(kind.1))
        {
            Some(alike) => alike.push(kind),
            None => lines.push(vec![kind]),
        }
    }
    for alike in &mut lines {
        alike.sort_by_key(|&(.., count)| std::cmp::Reverse(count));
        let (id, first, _) = alike[0];
        // A fitted profile names its arms in brackets, which the others here do not share.
        let name: &str = match game[id].name.split_once(" (") {
            Some((bare, _)) if alike.len() > 1 => bare,
            _ => &game[id].name,
        };
        figures(
            ui,
            name,
            &game[id],
            &conditions::present_profile(game, first),
            alike.iter().map(|kind| kind.2).sum(),
        );
        for &(id, _, count) in &*alike {
            let carried: Vec<WeaponId> = game.catalogue().carried_by(&game[id]);
            // The list below is the whole unit's, so in a mixed one each kind names its own.
            if kinds.len() > 1 && !carried.is_empty() {
                let names: Vec<&str> = carried
                    .iter()
                    .map(|&weapon| game[weapon].name.as_str())
                    .collect();
                widgets::note(
                    ui,
                    match alike.len() {
                        1 => names.join(", "),
                        _ => format!("{count} {}: {}", game[id].name_for(count), names.join(", ")),
                    },
                );
            }
            for weapon in carried {
                if !weapons.contains(&weapon) {
                    weapons.push(weapon);
                }
            }
            rules = rules | game[id].kit.rules;
        }
    }
    for model in game
        .members(unit)
        .filter(|model| game[model.profile].is_vehicle())
    {
        vehicle(ui, game, model);
    }

    ui.spacing_mut().item_spacing.y = 4.0;
    if !weapons.is_empty() {
        widgets::section(ui, "Weapons");
    }
    for weapon in weapons.iter().map(|&weapon| &game[weapon]) {
        let summary: String = weapon.summary();
        let special = weapon
            .rules
            .iter()
            .filter(|rule| !summary.contains(rule.name()))
            .map(|rule| format!(", {}", rule.name()));
        entry(
            ui,
            &weapon.name,
            &format!("{summary}{}", special.collect::<String>()),
        );
        weapon.rules.iter().for_each(|rule| rules.add(rule));
    }
    rules.remove(Rule::OwnAbilities);
    special_rules(ui, rules);
    let mut abilities: Vec<&Ability> = kinds
        .iter()
        .flat_map(|kind| &game[kind.0].abilities)
        .collect();
    abilities.dedup();
    if rules.is_empty() && !abilities.is_empty() {
        widgets::section(ui, "Special rules");
    }
    for ability in abilities {
        let name: &str = if ability.name.is_empty() {
            Rule::OwnAbilities.name()
        } else {
            &ability.name
        };
        entry(ui, name, &ability.explanation());
    }
    for power in kinds
        .iter()
        .flat_map(|&(profile, ..)| &game[profile].powers)
    {
        entry(ui, power.name(), power.explanation());
    }
}

/// Where its guns sit, which are lost, and whom it carries.
fn vehicle(ui: &mut Ui, game: &Game, model: &Model) {
    let profile: &Profile = &game[model.profile];
    for (slot, (&gun, mount)) in profile.kit.guns.iter().zip(&profile.kit.mounts).enumerate() {
        let place: &str = match mount {
            _ if !profile.has_hull() => "",
            Mount::Turret => "All round: ",
            Mount::Hull => "Ahead: ",
            Mount::Left => "Left side: ",
            Mount::Right => "Right side: ",
        };
        let words: String = format!("{place}{}", game[gun].name);
        if model.lost_weapons & (1 << slot) != 0 {
            let fate: &str = if game[gun].has(Rule::OneShot) {
                "spent"
            } else {
                "destroyed"
            };
            ui.label(
                RichText::new(format!("{words}, {fate}"))
                    .small()
                    .color(Tone::Bad.colour()),
            );
        } else if profile.has_hull() {
            widgets::note(ui, words);
        }
    }
    if model.scars.stripped > 0 {
        let words: String = format!("Its armour is {} less on every side.", model.scars.stripped);
        ui.label(RichText::new(words).small().color(Tone::Bad.colour()));
    }
    if let Some(hold) = hold(profile) {
        let aboard: String = match game.passengers(model.unit) {
            Some(riders) => format!(
                "Aboard: {}, in {} of them.",
                game[riders].name,
                vehicles::seats_needed(game, riders)
            ),
            None => "It is empty.".into(),
        };
        entry(ui, "Transport", &format!("{hold} {aboard}"));
    }
}

/// A transport's room, in a sentence.
pub fn hold(profile: &Profile) -> Option<String> {
    let firers: String = match profile.hold.fire_points {
        _ if profile.has(Rule::OpenTopped) => "Every passenger may fire".into(),
        0 => "No passenger may fire".into(),
        count => format!("{count} may fire from it"),
    };
    (profile.hold.seats > 0).then(|| format!("{firers}, and it has {} places.", profile.hold.seats))
}

fn special_rules(ui: &mut Ui, rules: RuleSet) {
    if !rules.is_empty() {
        widgets::section(ui, "Special rules");
    }
    rules
        .iter()
        .for_each(|rule| entry(ui, rule.name(), rule.explanation()));
}

fn entry(ui: &mut Ui, name: &str, text: &str) {
    let mut job = LayoutJob::default();
    job.append(
        name,
        0.0,
        egui::TextFormat::simple(theme::bold(theme::SMALL), theme::TEXT),
    );
    job.append(
        text,
        6.0,
        egui::TextFormat::simple(theme::plain(theme::SMALL), theme::MUTED),
    );
    let response = ui
        .add(Label::new(job).sense(Sense::CLICK))
        .on_hover_cursor(egui::CursorIcon::Help);
    if response.on_hover_text("Click to look it up.").clicked() {
        topic::look_up(ui.ctx(), name);
    }
}

/// A figure that differs from the profile's own stands out, and is underlined.
fn figures(ui: &mut Ui, title: &str, profile: &Profile, present: &Profile, count: usize) {
    let (usual, columns) = (characteristics(profile), characteristics(present));
    theme::card().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
        entry(
            ui,
            title,
            &if count > 1 {
                format!("×{count}")
            } else {
                String::new()
            },
        );
        let (rect, _) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), 31.0), Sense::hover());
        // The last column is wider, for two saves.
        let width = rect.width() / (columns.len() as f32 + 1.2);
        for (index, (name, value)) in columns.iter().enumerate() {
            let extra = if index + 1 == columns.len() { 0.6 } else { 0.0 };
            let x = rect.left() + width * (index as f32 + 0.5 + extra);
            let cell =
                egui::Rect::from_x_y_ranges(x - width / 2.0..=x + width / 2.0, rect.y_range());
            let mut tip = meaning(name).to_owned();
            let (painter, mut colour) = (ui.painter(), theme::TEXT);
            if let (_, own) = &usual[index]
                && own != value
            {
                tip += &format!(" It is {value} for now, and usually {own}.");
                colour = Tone::Caution.colour();
                painter.hline(x - 5.0..=x + 5.0, rect.bottom(), (1.5, colour));
            }
            ui.interact(cell, ui.id().with((&profile.id, name)), Sense::hover())
                .on_hover_text(tip);
            painter.text(
                egui::pos2(x, rect.top()),
                egui::Align2::CENTER_TOP,
                name,
                theme::plain(theme::SMALL),
                theme::MUTED,
            );
            painter.text(
                egui::pos2(x, rect.bottom()),
                egui::Align2::CENTER_BOTTOM,
                value,
                theme::bold(theme::BODY),
                colour,
            );
        }
    });
}

fn meaning(characteristic: &str) -> &'static str {
    match characteristic {
        "WS" => "Weapon Skill: compared with the enemy's to hit in a fight.",
        "BS" => "Ballistic Skill: a shot hits on 7 less this.",
        "S" => "Strength: compared with Toughness to wound.",
        "T" => "Toughness: the higher it is, the harder it is to wound.",
        "W" => "Wounds: it dies when it has lost them all.",
        "I" => "Initiative: the highest strikes first.",
        "A" => "Attacks: its blows in a fight.",
        "Ld" => "Leadership: a test passes on this or less, on two dice.",
        "HP" => "Hull points: it is wrecked when it has lost them all.",
        "Armour" => "Front, side and rear: Strength plus a die must match it.",
        _ => {
            "Save: a wound is stopped on this or more. One marked ++ is invulnerable, and no AP takes it away."
        }
    }
}

pub fn characteristics(profile: &Profile) -> Vec<(&'static str, String)> {
    let number = |value: u8| {
        if value == 0 {
            "-".to_owned()
        } else {
            value.to_string()
        }
    };
    let mut columns = vec![
        ("WS", profile.weapon_skill),
        ("BS", profile.ballistic_skill),
        ("S", profile.strength),
    ];
    let last = if let Body::Vehicle { front, side, rear } = profile.body {
        columns = vec![("BS", profile.ballistic_skill), ("HP", profile.wounds)];
        ("Armour", format!("{front}/{side}/{rear}"))
    } else if let Body::Walker { front, side, rear } = profile.body {
        columns.extend([
            ("I", profile.initiative),
            ("A", profile.attacks),
            ("HP", profile.wounds),
        ]);
        ("Armour", format!("{front}/{side}/{rear}"))
    } else {
        columns.extend([
            ("T", profile.toughness),
            ("W", profile.wounds),
            ("I", profile.initiative),
        ]);
        columns.extend([("A", profile.attacks), ("Ld", profile.leadership)]);
        let armour = if profile.save == 0 {
            "-".to_owned()
        } else {
            format!("{}+", profile.save)
        };
        let invulnerable =
            (profile.invulnerable > 0).then(|| format!("/{}++", profile.invulnerable));
        ("Sv", armour + &invulnerable.unwrap_or_default())
    };
    columns
        .into_iter()
        .map(|(name, value)| (name, number(value)))
        .chain([last])
        .collect()
}
