//! A level's own weapons.

use bevy_egui::egui::Ui;

use super::profiles::LONGEST_NAME;
use super::{chooser, free_id, known_weapons, rules, same_id};
use crate::app::editor::fields;
use crate::app::widgets::{self, Control, icon};
use crate::horde::LevelFile;
use crate::horde::army::{Area, Catalogue, Mount, Profile, Rule, Weapon, WeaponKind};

const KINDS: [(WeaponKind, &str); 7] = [
    (WeaponKind::Assault, "Assault"),
    (WeaponKind::Pistol, "Pistol"),
    (WeaponKind::RapidFire, "Rapid Fire"),
    (WeaponKind::Heavy, "Heavy"),
    (WeaponKind::Grenade, "Grenade"),
    (WeaponKind::Bomb, "Bomb"),
    (WeaponKind::Melee, "Melee"),
];
const AREAS: [(Area, &str); 4] = [
    (Area::Single, "Rolls to hit"),
    (Area::Template, "Template"),
    (Area::Blast, "Blast"),
    (Area::LargeBlast, "Large Blast"),
];
/// The rules that act when a weapon has them.
const RULES: [Rule; 38] = [
    Rule::AssaultGrenades,
    Rule::Barrage,
    Rule::BoneSabres,
    Rule::Bonesword,
    Rule::Clamped,
    Rule::Harrowing,
    Rule::Homing,
    Rule::Pinning,
    Rule::PreferredEnemy,
    Rule::Psychic,
    Rule::Rending,
    Rule::ScythingTalons,
    Rule::Sniper,
    Rule::ToxicTouch,
    Rule::ToxinSacs,
    Rule::TwinLinked,
    Rule::Unwieldy,
    Rule::GetsHot,
    Rule::Melta,
    Rule::Armourbane,
    Rule::Ordnance,
    Rule::IgnoresCover,
    Rule::Poisoned,
    Rule::Virulent,
    Rule::Shred,
    Rule::Concussive,
    Rule::Specialist,
    Rule::TwoHanded,
    Rule::OneHanded,
    Rule::Force,
    Rule::OneShot,
    Rule::Mounted,
    Rule::RandomShots,
    Rule::Torrent,
    Rule::Cutting,
    Rule::Massed,
    Rule::Gauss,
    Rule::Tesla,
];

pub fn show(ui: &mut Ui, file: &mut LevelFile, chosen: &mut usize) {
    widgets::heading(ui, "This level's own weapons");
    widgets::note(
        ui,
        "Start from any weapon and change it. It can then be given to one of the level's own profiles.",
    );
    let known = known_weapons(file);
    let ids = known.iter().map(|weapon| &weapon.id);
    ui.horizontal_wrapped(|ui| {
        chooser(ui, file.weapons.iter().map(|weapon| &weapon.name), chosen);
        let models = known.iter().map(|weapon| (weapon, weapon.name.clone()));
        if let Some(model) = fields::pick(ui, "New weapon", "New, as a copy of", 190.0, models) {
            let name = format!("New {}", model.name);
            let id = free_id(&name, ids.clone());
            file.weapons.push(Weapon {
                id,
                name,
                of: String::new(),
                ..model.clone()
            });
            *chosen = file.weapons.len() - 1;
        }
    });
    *chosen = (*chosen).min(file.weapons.len().saturating_sub(1));
    let Some(weapon) = file.weapons.get_mut(*chosen) else {
        return;
    };
    ui.separator();
    let renamed = ui.push_id(*chosen, |ui| form(ui, weapon)).inner;
    if renamed && Catalogue::built_in().weapon_id(&weapon.id).is_none() {
        let new = free_id(&weapon.name, ids.filter(|id| **id != weapon.id));
        let old = std::mem::replace(&mut weapon.id, new.clone());
        let carried = file
            .profiles
            .iter_mut()
            .flat_map(|profile| &mut profile.weapons);
        carried
            .filter(|entry| same_id(Mount::split(entry).0, &old))
            .for_each(|entry| entry.replace_range(..entry.find('@').unwrap_or(entry.len()), &new));
    }
    ui.add_space(8.0);
    let id = &file.weapons[*chosen].id;
    let carries = |profile: &&Profile| {
        profile
            .weapons
            .iter()
            .any(|entry| same_id(Mount::split(entry).0, id))
    };
    let has_fallback = Catalogue::built_in().weapon_id(id).is_some();
    let bearer = file.profiles.iter().find(carries).filter(|_| !has_fallback);
    if Control::new("Remove the weapon", "Undo brings it back.")
        .icon(icon::TRASH)
        .refused(bearer.map(|bearer| format!("{} carries it.", bearer.name)))
        .show(ui)
    {
        file.weapons.remove(*chosen);
    }
}

/// Says whether its name changed.
fn form(ui: &mut Ui, weapon: &mut Weapon) -> bool {
    let renamed = ui.horizontal(|ui| {
        let renamed = fields::text(ui, "Weapon name", &mut weapon.name, LONGEST_NAME, 200.0);
        ui.label(weapon.summary());
        renamed
    });
    ui.horizontal_wrapped(|ui| {
        fields::pick_value(ui, "Type", &mut weapon.kind, &KINDS);
        if weapon.kind != WeaponKind::Melee {
            fields::pick_value(ui, "Area", &mut weapon.area, &AREAS);
            fields::number(ui, "Range", &mut weapon.range, 0.0..=240.0, "\"");
            fields::number(ui, "Shots", &mut weapon.shots, 1..=20, "");
            if weapon.has(Rule::Barrage) || weapon.min_range > 0.0 {
                fields::number(ui, "Least range", &mut weapon.min_range, 0.0..=240.0, "\"");
            }
        } else {
            widgets::toggle(
                ui,
                &mut weapon.doubles,
                "Doubles Strength",
                "The bearer's, before anything is added.",
            );
            fields::number(ui, "Adds", &mut weapon.adds, 0..=6, "");
        }
        fields::number(ui, "Strength", &mut weapon.strength, 0..=10, "");
        fields::number(ui, "AP", &mut weapon.ap, 0..=6, "");
    });
    widgets::note(
        ui,
        "Strength 0 is the bearer's own. AP 0 pierces no armour.",
    );
    rules(ui, &mut weapon.rules, &RULES);
    renamed.inner
}
