//! One squad's name, colour, size and options.

use bevy_egui::egui::{
    self, Color32, DragValue, Response, Sense, TextEdit, Ui, WidgetInfo, WidgetType,
};

use super::{Builder, sentence, stats};
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::horde::army::{Mount, WeaponId};
use crate::horde::muster::{Choice, LONGEST_NAME, List, Slot, Squad, Unit, colour_of};
use crate::table::{Problem, plain_id};

const PAINTS: [(&str, &str); 12] = [
    ("Red", "#b02a1e"),
    ("Orange", "#c06a1e"),
    ("Yellow", "#d0a820"),
    ("Green", "#2d6b3c"),
    ("Olive", "#6a7338"),
    ("Teal", "#2f8a86"),
    ("Blue", "#2a4f9a"),
    ("Purple", "#6a3a8f"),
    ("Sand", "#a08c5a"),
    ("White", "#d8d6cc"),
    ("Grey", "#5d6770"),
    ("Black", "#26262c"),
];

/// For each slot and each of its choices, why one more cannot be taken.
pub type Refusals = Vec<Vec<Option<String>>>;

/// Gives a field the name that screen readers say.
pub fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn show(ui: &mut Ui, builder: &mut Builder, index: usize) {
    let (list, squad): (&List, &mut Squad) = (&builder.list, &mut builder.force.squads[index]);
    let Some(unit) = list.unit(&squad.unit) else {
        return;
    };
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    ui.horizontal_wrapped(|ui| {
        let name = TextEdit::singleline(&mut squad.name)
            .hint_text("Squad name")
            .char_limit(LONGEST_NAME);
        named(ui.add(name.margin(5).desired_width(170.0)), "Squad name");
        ui.add_space(6.0);
        size(ui, unit, squad);
    });
    let paints_all: bool = ui
        .horizontal_wrapped(|ui| paints(ui, &mut squad.colour))
        .inner;
    let refusals: &Refusals = builder
        .refusals
        .get(squad.clone(), || refusals(list, unit, squad));
    for (slot, refusals) in unit.options.iter().zip(refusals) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
            ui.colored_label(theme::MUTED, &slot.name)
                .on_hover_text(sentence(&slot.terms()));
            ui.add_space(4.0);
            for (choice, refusal) in slot.choices.iter().zip(refusals) {
                option(ui, list, (unit, slot, choice), refusal.as_deref(), squad);
            }
        });
    }
    strays(ui, unit, squad);
    if paints_all {
        builder.force.colour = squad.colour.clone();
        builder
            .force
            .squads
            .iter_mut()
            .for_each(|squad| squad.colour.clear());
    }
}

fn size(ui: &mut Ui, unit: &Unit, squad: &mut Squad) {
    let ((least, most), before): ((u16, u16), u16) = (unit.size, unit.size_of(squad));
    let mut size: u16 = before;
    if least < most {
        ui.colored_label(theme::MUTED, "Models");
        let fewer: Control =
            Control::new("Fewer models", "One model fewer.").icon_only(icon::MINUS);
        size -= u16::from(
            fewer
                .only_if(size > least, &format!("It needs at least {least}."))
                .show(ui),
        );
        let room: [f32; 2] = [36.0, ui.spacing().interact_size.y];
        named(
            widgets::number_field(ui, DragValue::new(&mut size).speed(0.1), least..=most, room),
            "Models",
        );
        let full: String = format!("It has {most} at most.");
        let more: Control = Control::new("More models", "One model more.").icon_only(icon::PLUS);
        size += u16::from(more.only_if(size < most, &full).show(ui));
        if Control::new("Full size", format!("All {most} models."))
            .only_if(size < most, &full)
            .show(ui)
        {
            size = most;
        }
    }
    // Only a typed file can have a size that is out of range.
    let is_mended: bool = ![0, before].contains(&squad.size)
        && Control::new(
            format!("Make it {before}"),
            "The nearest size that is allowed.",
        )
        .show(ui);
    if size != before || is_mended {
        squad.size = size;
    }
}

/// Says whether the whole force is to take this colour.
fn paints(ui: &mut Ui, colour: &mut String) -> bool {
    ui.colored_label(theme::MUTED, "Colour");
    ui.add_space(4.0);
    for (name, paint) in PAINTS {
        let [red, green, blue] = colour_of(paint).unwrap_or_default();
        let is_worn: bool = colour_of(colour) == colour_of(paint);
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(22.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let edge: (f32, Color32) = if is_worn {
            (2.0, theme::TEXT)
        } else {
            (1.0, theme::EDGE)
        };
        ui.painter().rect(
            rect,
            4,
            Color32::from_rgb(red, green, blue),
            edge,
            egui::StrokeKind::Inside,
        );
        if response.on_hover_text(name).clicked() {
            *colour = paint.to_owned();
        }
    }
    if Control::new("Usual", "The colour of the rest of the force.")
        .selected(colour.is_empty())
        .show(ui)
    {
        colour.clear();
    }
    Control::new("Paint all", "Give every squad this colour.").show(ui)
}

/// The squad with one more of a choice. Where a slot holds one, it takes the place of any other.
fn with_one_more(unit: &Unit, slot: &Slot, choice: &Choice, squad: &Squad) -> Squad {
    let (mut more, id): (Squad, String) = (squad.clone(), slot.id_of(choice));
    if slot.room(unit.size_of(squad)) == 1 {
        slot.choices
            .iter()
            .for_each(|other| more.take(&slot.id_of(other), 0));
    }
    more.take(&id, more.taken(&id).saturating_add(1));
    more
}

fn refusals(list: &List, unit: &Unit, squad: &Squad) -> Refusals {
    let known: Vec<Problem> = list.fit(squad, None).problems;
    let refusal = |slot: &Slot, choice: &Choice| {
        let problems: Vec<Problem> = list
            .fit(&with_one_more(unit, slot, choice, squad), None)
            .problems;
        let new = problems
            .into_iter()
            .find(|problem| known.iter().all(|old| old.cause != problem.cause));
        new.map(|problem| sentence(&problem.cause))
    };
    let each = |slot: &Slot| {
        slot.choices
            .iter()
            .map(|choice| refusal(slot, choice))
            .collect()
    };
    unit.options.iter().map(each).collect()
}

fn option(
    ui: &mut Ui,
    list: &List,
    (unit, slot, choice): (&Unit, &Slot, &Choice),
    refusal: Option<&str>,
    squad: &mut Squad,
) {
    let (id, name): (String, String) = (slot.id_of(choice), list.name_of(choice));
    let (taken, is_counted): (u16, bool) = (squad.taken(&id), slot.room(unit.size_of(squad)) > 1);
    let price: String = match (choice.points, slot.all) {
        (0, _) => "free".to_owned(),
        (points, true) => format!("{points} each"),
        (points, false) => points.to_string(),
    };
    let label: String = match taken {
        1.. if is_counted => format!("{taken} × {name} ({price})"),
        _ => format!("{name} ({price})"),
    };
    let takes_off: bool = taken > 0 && !is_counted;
    let button: Control = Control::new(label, explanation(list, slot, choice)).selected(taken > 0);
    if button.refused(refusal.filter(|_| !takes_off)).show(ui) {
        match takes_off {
            true => squad.take(&id, 0),
            false => *squad = with_one_more(unit, slot, choice, squad),
        }
    }
    let fewer: Control = Control::new(
        format!("One {} fewer", name.to_lowercase()),
        "Give one back.",
    );
    if taken > 0 && is_counted && fewer.icon_only(icon::MINUS).show(ui) {
        squad.take(&id, taken - 1);
    }
}

fn explanation(list: &List, slot: &Slot, choice: &Choice) -> String {
    let entries = list.weapons_of(choice).iter();
    let mut weapons: Vec<WeaponId> = entries
        .flat_map(|entry| list.catalogue.ways_to_use(Mount::split(entry).0))
        .collect();
    weapons.dedup();
    let mut lines: Vec<String> = vec![stats::weapon_lines(&list.catalogue, &weapons)];
    lines.extend((choice.save > 0).then(|| format!("A {}+ armour save.", choice.save)));
    lines.extend(
        (choice.invulnerable > 0).then(|| format!("A {}+ invulnerable save.", choice.invulnerable)),
    );
    lines.extend(
        choice
            .rules
            .iter()
            .map(|rule| format!("{}: {}", rule.name(), rule.explanation())),
    );
    lines.extend(
        choice
            .abilities
            .iter()
            .map(|it| format!("{}: {}", it.name, it.explanation())),
    );
    let place: &str = if choice.pairs {
        "two models"
    } else {
        "a model"
    };
    lines.extend(
        list.profile(&choice.becomes)
            .map(|it| format!("One {} takes the place of {place}.", it.name)),
    );
    lines.extend(
        list.profile(&choice.adds)
            .map(|it| format!("One {} joins the unit.", it.name)),
    );
    lines.push(format!(
        "{} In a file: \"{}\"",
        sentence(&slot.terms()),
        slot.id_of(choice)
    ));
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

/// A typed file may hold options that its unit does not have.
fn strays(ui: &mut Ui, unit: &Unit, squad: &mut Squad) {
    let known: Vec<String> = unit.option_ids().map(|id| plain_id(&id)).collect();
    squad.options.retain(|pick| {
        let stray: Control = Control::new(
            &pick.id,
            "The unit has no such option. Click to take it off.",
        );
        known.contains(&plain_id(&pick.id)) || !stray.icon(icon::X).show(ui)
    });
}
