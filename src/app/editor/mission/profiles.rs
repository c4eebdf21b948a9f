//! A level's own profiles.

use bevy_egui::egui::Ui;

use super::force::find;
use super::{bag, chooser, free_id, known_profiles, known_weapons, rules, same_id};
use crate::app::dogfight::words::capitalised;
use crate::app::editor::fields;
use crate::app::widgets::{self, Control, icon};
use crate::app::{art, board};
use crate::horde::LevelFile;
use crate::horde::army::{
    Body, Catalogue, Door, Hold, Kit, Mount, Power, Profile, Role, Rule, Weapon,
};
use crate::horde::level::{Cell, Group, Roster};

pub(super) const LONGEST_NAME: usize = 40;
const ROLES: [(Role, &str); 6] = [
    (Role::Rusher, "Rusher: runs and charges"),
    (Role::Shooter, "Shooter: halts to fire"),
    (Role::Spawner, "Spawner: lurks and breeds"),
    (Role::Flyer, "Flyer: swoops in"),
    (Role::Infiltrator, "Infiltrator: ambushes"),
    (Role::Mine, "Mine: drifts and bursts"),
];
const POWERS: [Power; 6] = [
    Power::Paroxysm,
    Power::LeechEssence,
    Power::Horror,
    Power::PsychicScream,
    Power::Catalyst,
    Power::Dominion,
];

pub fn show(ui: &mut Ui, file: &mut LevelFile, chosen: &mut usize) {
    widgets::heading(ui, "This level's own profiles");
    widgets::note(
        ui,
        "Start from any profile and change it. It can then be put in the force or the wave table.",
    );
    let known = known_profiles(file);
    ui.horizontal_wrapped(|ui| {
        chooser(
            ui,
            file.profiles.iter().map(|profile| &profile.name),
            chosen,
        );
        let models = known.iter().map(|profile| (profile, profile.name.clone()));
        if let Some(model) = fields::pick(ui, "New profile", "New, as a copy of", 190.0, models) {
            let name = format!("New {}", model.name);
            file.profiles.push(Profile {
                id: free_id(&name, known.iter().map(|profile| &profile.id)),
                art: model.art().to_owned(),
                plural: String::new(),
                sniper: String::new(),
                kit: Kit::default(),
                name,
                ..model.clone()
            });
            *chosen = file.profiles.len() - 1;
        }
    });
    *chosen = (*chosen).min(file.profiles.len().saturating_sub(1));
    let weapons = known_weapons(file);
    let Some(profile) = file.profiles.get_mut(*chosen) else {
        return;
    };
    ui.separator();
    let renamed = ui
        .push_id(*chosen, |ui| form(ui, profile, &known, &weapons))
        .inner;
    if renamed {
        follow_name(file, *chosen);
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        substitute(ui, file, *chosen, &known);
        if Control::new("Remove the profile", "Undo brings it back.")
            .icon(icon::TRASH)
            .refused(use_of(file, &file.profiles[*chosen].id))
            .show(ui)
        {
            file.profiles.remove(*chosen);
        }
    });
}

/// Offers to field a profile wherever another stands, in the force and the wave table alike.
fn substitute(ui: &mut Ui, file: &mut LevelFile, index: usize, known: &[Profile]) {
    const NAME: &str = "Field it in place of";
    let own = file.profiles[index].id.clone();
    let others = known.iter().filter(|other| {
        other.id != own && fielded(file).any(|group| same_id(&group.profile, &other.id))
    });
    let others = others.map(|other| (&other.id, other.name.clone()));
    if let Some(old) = fields::pick(ui, NAME, NAME, 190.0, others) {
        fielded(file)
            .filter(|group| same_id(&group.profile, old))
            .for_each(|group| group.profile.clone_from(&own));
    }
}

fn fielded(file: &mut LevelFile) -> impl Iterator<Item = &mut Group> {
    let waves = file.waves.iter_mut().flatten().flat_map(|cell| &mut cell.0);
    let force = file.force.iter_mut().map(|squad| &mut squad.models);
    force.chain(waves).flat_map(|unit| &mut unit.0)
}

/// What would be left without a profile, if this one of the level's own were removed.
fn use_of(file: &LevelFile, id: &str) -> Option<String> {
    if Catalogue::built_in().profile_id(id).is_some() {
        return None;
    }
    let fields = |unit: &Roster| unit.0.iter().any(|group| same_id(&group.profile, id));
    let squad = file.force.iter().find(|squad| fields(&squad.models));
    let sends = |cells: &Vec<Cell>| cells.iter().flat_map(|cell| &cell.0).any(fields);
    let worth = file.waves.iter().position(sends);
    let spawns = |other: &&Profile| other.id != id && same_id(&other.spawns, id);
    let mother = file.profiles.iter().find(spawns);
    (squad.map(|squad| format!("It is in the squad {}.", squad.name)))
        .or(worth.map(|line| format!("The wave table sends it at worth {}.", line + 1)))
        .or(mother.map(|mother| format!("{} spawns it.", mother.name)))
}

/// Gives a profile the id of its new name, everywhere. One that replaces a built-in keeps its id.
fn follow_name(file: &mut LevelFile, index: usize) {
    let (old, known) = (file.profiles[index].id.clone(), known_profiles(file));
    if Catalogue::built_in().profile_id(&old).is_some() {
        return;
    }
    let taken = known
        .iter()
        .map(|profile| &profile.id)
        .filter(|id| **id != old);
    let new = free_id(&file.profiles[index].name, taken);
    let rename = |id: &mut String| {
        if same_id(id, &old) {
            id.clone_from(&new);
        }
    };
    fielded(file).for_each(|group| rename(&mut group.profile));
    (file.profiles.iter_mut())
        .flat_map(|own| [&mut own.id, &mut own.spawns, &mut own.sniper])
        .for_each(rename);
}

/// Says whether its name changed.
fn form(ui: &mut Ui, profile: &mut Profile, known: &[Profile], weapons: &[Weapon]) -> bool {
    let renamed = ui.horizontal(|ui| {
        ui.add(board::portrait(
            ui.ctx(),
            &format!("horde/{}", profile.art()),
            56.0,
        ));
        let renamed = fields::text(ui, "Profile name", &mut profile.name, LONGEST_NAME, 200.0);
        fields::text(
            ui,
            "Plural, if not with s",
            &mut profile.plural,
            LONGEST_NAME,
            170.0,
        );
        fields::label(ui, "Picture");
        let pictures = art::names().filter_map(|name| name.strip_prefix("horde/"));
        let picked = fields::pick(
            ui,
            "Picture",
            profile.art(),
            150.0,
            pictures.map(|id| (id, id.to_owned())),
        );
        // Its id is about to change, and its picture should not.
        if renamed || picked.is_some() {
            profile.art = picked.unwrap_or(profile.art()).to_owned();
        }
        renamed
    });
    widgets::section(ui, "Characteristics");
    fields::grid(ui, "characteristics", |ui| characteristics(ui, profile));
    widgets::section(ui, "Body and role");
    ui.horizontal_wrapped(|ui| build(ui, profile));
    if profile.has_hull() {
        ui.horizontal_wrapped(|ui| hold(ui, &mut profile.hold));
    }
    ui.horizontal_wrapped(|ui| role(ui, profile, known));
    arms(ui, profile, weapons);
    rules(ui, &mut profile.rules, Rule::ALL);
    abilities(ui, profile);
    psychic(ui, profile);
    renamed.inner
}

fn characteristics(ui: &mut Ui, profile: &mut Profile) {
    let least: u8 = u8::from(!profile.has_hull());
    let figures = [
        ("WS", &mut profile.weapon_skill, 0..=10),
        ("BS", &mut profile.ballistic_skill, 0..=10),
        ("S", &mut profile.strength, least..=10),
        ("T", &mut profile.toughness, 0..=10),
        ("W", &mut profile.wounds, 1..=10),
        ("I", &mut profile.initiative, least..=10),
        ("A", &mut profile.attacks, 0..=10),
        ("Ld", &mut profile.leadership, least..=10),
    ];
    let names =
        figures
            .iter()
            .map(|figure| figure.0)
            .chain(["Points", "Armour save", "Invulnerable save"]);
    names.for_each(|name| fields::label(ui, name));
    ui.end_row();
    for (name, value, range) in figures {
        fields::count(ui, name, value, range);
    }
    fields::count(ui, "Points", &mut profile.points, 0..=9999);
    let saves = [
        (0, "None"),
        (2, "2+"),
        (3, "3+"),
        (4, "4+"),
        (5, "5+"),
        (6, "6+"),
    ];
    fields::pick_value(ui, "Armour save", &mut profile.save, &saves);
    fields::pick_value(ui, "Invulnerable save", &mut profile.invulnerable, &saves);
}

fn build(ui: &mut Ui, profile: &mut Profile) {
    let [front, side, rear] = profile.armour().unwrap_or([12, 12, 10]);
    let bodies = [
        (Body::Infantry, "Infantry"),
        (Body::Monster, "Monster"),
        (Body::FlyingMonster, "Flying monster"),
        (Body::Walker { front, side, rear }, "Walker"),
        (Body::Vehicle { front, side, rear }, "Vehicle"),
    ];
    if fields::pick_value(ui, "Body", &mut profile.body, &bodies) {
        suit_body(profile);
    }
    if profile.has_hull() {
        let (width, length) = &mut profile.hull;
        fields::number(ui, "Width", width, 1.0..=6.0, "\"");
        fields::number(ui, "Length", length, 1.0..=12.0, "\"");
    } else {
        fields::number(ui, "Base", &mut profile.base, 20.0..=160.0, " mm");
    }
    fields::number(ui, "Height", &mut profile.height, 0.25..=12.0, "\"");
    if let Body::Walker { front, side, rear } | Body::Vehicle { front, side, rear } =
        &mut profile.body
    {
        for (name, armour) in [("Front", front), ("Side", side), ("Rear", rear)] {
            fields::number(ui, name, armour, 8..=14, "");
        }
    }
}

/// Fills in the figures that a new body needs, and that the old one had no use for.
fn suit_body(profile: &mut Profile) {
    if profile.has_hull() {
        if profile.hull.0 == 0.0 {
            profile.hull = (3.0, 4.6);
        }
        return;
    }
    profile.hold = Hold::default();
    if profile.base == 0.0 {
        profile.base = 60.0;
    }
    profile.toughness = profile.toughness.max(u8::from(!profile.is_vehicle()));
    for figure in [
        &mut profile.strength,
        &mut profile.initiative,
        &mut profile.leadership,
    ] {
        *figure = 1.max(*figure);
    }
}

fn hold(ui: &mut Ui, hold: &mut Hold) {
    fields::number(ui, "Seats", &mut hold.seats, 0..=50, "");
    if hold.seats == 0 {
        return;
    }
    fields::number(ui, "Fire points", &mut hold.fire_points, 0..=50, "");
    for (door, name) in [
        (Door::Front, "Front door"),
        (Door::Rear, "Rear door"),
        (Door::Left, "Left door"),
        (Door::Right, "Right door"),
    ] {
        let mut has_it: bool = hold.doors.contains(&door);
        if widgets::toggle(ui, &mut has_it, name, "Passengers get in and out here.") {
            hold.doors.retain(|other| *other != door);
            hold.doors.extend(has_it.then_some(door));
        }
    }
    widgets::toggle(
        ui,
        &mut hold.refuses_bulky,
        "No Bulky models",
        "Such as Terminators.",
    );
}

/// They are written in the level's file, and here can only be taken off.
fn abilities(ui: &mut Ui, profile: &mut Profile) {
    if profile.abilities.is_empty() {
        return;
    }
    widgets::section(ui, "Abilities");
    ui.horizontal_wrapped(|ui| {
        profile.abilities.retain(|ability| {
            let tip: String = format!("{}\nClick to take it off.", ability.explanation());
            !Control::new(&ability.name, tip).icon(icon::X).show(ui)
        });
    });
}

fn role(ui: &mut Ui, profile: &mut Profile, known: &[Profile]) {
    fields::label(ui, "In the horde it is a");
    fields::pick_value(ui, "Role", &mut profile.role, &ROLES);
    if profile.role == Role::Spawner || !profile.spawns.is_empty() {
        fields::label(ui, "It spawns");
        let shown = find(known, &profile.spawns).map_or("Nothing", |young| &young.name);
        let young = known
            .iter()
            .map(|young| (young.id.clone(), young.name.clone()));
        let options = [(String::new(), "Nothing".to_owned())]
            .into_iter()
            .chain(young);
        if let Some(id) = fields::pick(ui, "Spawns", shown, 170.0, options) {
            profile.spawns = id;
        }
    }
}

/// The name of what a profile lists, and a line for each way to use it.
fn arm(id: &str, weapons: &[Weapon]) -> (String, String) {
    if let Some(weapon) = weapons.iter().find(|weapon| same_id(&weapon.id, id)) {
        return (weapon.name.clone(), weapon.summary());
    }
    let ways = weapons
        .iter()
        .filter(|way| !way.of.is_empty() && same_id(&way.of, id));
    let lines: Vec<String> = ways
        .map(|way| format!("{}: {}", way.name, way.summary()))
        .collect();
    match lines.is_empty() {
        true => (id.to_owned(), "There is no such weapon.".to_owned()),
        false => (capitalised(id.replace('-', " ")), lines.join("\n")),
    }
}

fn arms(ui: &mut Ui, profile: &mut Profile, weapons: &[Weapon]) {
    widgets::section(ui, "Weapons");
    let carried = |(index, entry): (usize, &String)| {
        let (name, lines) = arm(Mount::split(entry).0, weapons);
        (index, name, lines)
    };
    let held: Vec<_> = profile.weapons.iter().enumerate().map(carried).collect();
    let mut ids: Vec<&String> = weapons
        .iter()
        .map(|it| if it.of.is_empty() { &it.id } else { &it.of })
        .collect();
    ids.dedup();
    let others = ids
        .iter()
        .enumerate()
        .map(|(index, id)| match arm(id, weapons) {
            (name, lines) if lines.contains('\n') => (index, name, lines),
            (name, line) => (index, format!("{name}: {line}"), String::new()),
        });
    match bag(ui, "Add a weapon", &held, others) {
        Some((index, true)) => profile.weapons.push(ids[index].clone()),
        Some((index, false)) => drop(profile.weapons.remove(index)),
        None if profile.has_hull() => mounts(ui, &mut profile.weapons, &held),
        None => {}
    }
}

fn mounts(ui: &mut Ui, entries: &mut [String], held: &[(usize, String, String)]) {
    let places: [(Option<Mount>, &str); 4] = Mount::ALL.map(|mount| (Some(mount), mount.name()));
    ui.horizontal_wrapped(|ui| {
        for (entry, (index, name, _)) in entries.iter_mut().zip(held) {
            let (id, mut mount) = Mount::split(entry);
            fields::label(ui, name);
            if fields::pick_value(ui, &format!("Mount {}", index + 1), &mut mount, &places) {
                *entry = format!("{id}@{}", mount.unwrap_or_default().name());
            }
        }
    });
}

fn psychic(ui: &mut Ui, profile: &mut Profile) {
    widgets::section(ui, "Psychic");
    ui.horizontal(|ui| {
        fields::number(ui, "Synapse range", &mut profile.synapse, 0.0..=48.0, "\"");
        fields::number(ui, "Mastery", &mut profile.mastery, 0..=10, "");
        let entry = |power: Power| (power, power.name().into(), power.explanation().into());
        let held: Vec<_> = profile.powers.iter().copied().map(entry).collect();
        let others = POWERS
            .into_iter()
            .filter(|power| !profile.powers.contains(power));
        match bag(ui, "Add a power", &held, others.map(entry)) {
            Some((power, true)) => {
                profile.powers.push(power);
                profile.mastery = profile.mastery.max(1);
            }
            Some((power, false)) => profile.powers.retain(|other| *other != power),
            None => {}
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_own_profile() -> LevelFile {
        let text: &str = include_str!("../../../../levels/green-tide.ron");
        ron::from_str(&text.replace("ork-boy", "grunt")).unwrap()
    }

    #[test]
    fn a_vehicle_that_is_given_another_body_is_still_sound() {
        let all: &Catalogue = Catalogue::built_in();
        let mut rhino: Profile = all[all.profile_id("rhino").unwrap()].clone();
        rhino.body = Body::Monster;
        suit_body(&mut rhino);
        assert!(all.extended(&[rhino], &[]).is_ok());
    }

    #[test]
    fn a_profile_is_in_use_until_nothing_names_it() {
        let mut file: LevelFile = with_own_profile();
        assert!(use_of(&file, "grunt").unwrap().contains("worth 1"));
        file.waves = LevelFile::last_stand().waves;
        assert_eq!(use_of(&file, "grunt"), None);
    }

    #[test]
    fn a_renamed_profile_stays_in_its_waves_and_replaces_no_built_in() {
        let mut file: LevelFile = with_own_profile();
        for (name, id) in [
            ("Termagant", "termagant-2"),
            ("With", "with-2"),
            ("Boy + choppa", "boy-choppa"),
        ] {
            file.profiles[0].name = name.into();
            follow_name(&mut file, 0);
            assert_eq!(file.waves[0][0].0[0].0[0].profile, id);
            assert_eq!(file.problems(), []);
        }
    }
}
