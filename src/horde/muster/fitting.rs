//! A squad's models, with its options fitted and paid for.

use super::list::{Bearer, Choice};
use super::{List, Slot, Squad, Unit};
use crate::horde::army::{Catalogue, Kit, Mount, Profile, Rule, Weapon, WeaponKind};
use crate::table::{Problem, plain_id};

const MINDED: u16 = 10;
/// The rules that show on a model, whatever option gave them.
const WORN: [(Rule, &str); 2] = [
    (Rule::Jump, "jump-pack"),
    (Rule::StormShield, "storm-shield"),
];
const LONGEST_ID: usize = 50;
const LONGEST_NAME: usize = 60;

/// As much of a squad as could be made.
#[derive(Clone, Debug, Default)]
pub struct Fitted {
    /// So many of each profile, the troops first.
    pub models: Vec<(u16, Profile)>,
    pub points: u32,
    /// Their fields are the squad's own.
    pub problems: Vec<Problem>,
}

struct Model<'a> {
    profile: Profile,
    /// How many of the unit's size it counts for.
    men: u16,
    is_trooper: bool,
    taken: Vec<(&'a Slot, &'a Choice)>,
}

struct Fitter<'a> {
    list: &'a List,
    unit: &'a Unit,
    models: Vec<Model<'a>>,
}

impl List {
    pub fn fit(&self, squad: &Squad, colour: Option<[u8; 3]>) -> Fitted {
        let mut fitted: Fitted = Fitted::default();
        let Some(unit) = self.unit(&squad.unit) else {
            let known = self.units.iter().map(|unit| unit.id.as_str());
            let kind: String = format!("{} unit", self.name);
            fitted
                .problems
                .push(Problem::unknown("unit", &kind, &squad.unit, known));
            return fitted;
        };
        let size: u16 = unit.size_of(squad);
        if squad.size != 0 && squad.size != size {
            let allowed: String = match unit.size {
                (1, 1) => "is one model".to_owned(),
                (least, most) if least == most => format!("has {most} models"),
                (least, most) => format!("has from {least} to {most} models"),
            };
            let cause: String = format!("this unit {allowed}, not {}", squad.size);
            fitted.problems.push(Problem::error("size", cause));
        }
        fitted.problems.extend(unit.unknown_options(squad));
        let mut fitter: Fitter = Fitter::new(self, unit, size);
        for slot in &unit.options {
            if let Err(cause) = fitter.fill(slot, squad, size) {
                fitted.problems.push(Problem::error("options", cause));
            }
        }
        fitter
            .models
            .sort_by_key(|model| (!model.is_trooper, model.is_special()));
        for model in &fitter.models {
            let profile: Profile = fitter.finished(model, colour);
            fitted.points += u32::from(profile.points);
            match fitted.models.iter_mut().find(|group| group.1 == profile) {
                Some(group) => group.0 += 1,
                None => fitted.models.push((1, profile)),
            }
        }
        fitted
    }
}

impl Unit {
    /// The nearest to a squad's size that is allowed.
    pub fn size_of(&self, squad: &Squad) -> u16 {
        squad.size.max(self.size.0).min(self.size.1)
    }

    pub fn option_ids(&self) -> impl Iterator<Item = String> {
        let slots = self.options.iter();
        slots.flat_map(|slot| slot.choices.iter().map(|choice| slot.id_of(choice)))
    }

    fn unknown_options(&self, squad: &Squad) -> Vec<Problem> {
        let known: Vec<String> = self.option_ids().collect();
        let plain: Vec<String> = known.iter().map(|id| plain_id(id)).collect();
        let picks = squad.options.iter().enumerate();
        let strays = picks.filter(|(_, pick)| !plain.contains(&plain_id(&pick.id)));
        let kind: String = format!("{} option", self.name);
        let known = || known.iter().map(String::as_str);
        strays
            .map(|(index, pick)| {
                Problem::unknown(format!("options[{index}]"), &kind, &pick.id, known())
            })
            .collect()
    }
}

impl Model<'_> {
    /// Whether it stands out from the rest of its unit.
    fn is_special(&self) -> bool {
        self.taken.iter().any(|(slot, _)| !slot.all)
    }

    /// Where it carries what the slot replaces.
    fn spare(&self, slot: &Slot) -> Option<usize> {
        let carried = |id: &String| {
            self.profile
                .weapons
                .iter()
                .position(|own| plain_id(own) == plain_id(id))
        };
        slot.replaces.iter().find_map(carried)
    }
}

impl<'a> Fitter<'a> {
    fn new(list: &'a List, unit: &'a Unit, size: u16) -> Self {
        let mut fitter: Self = Self {
            list,
            unit,
            models: Vec::new(),
        };
        let leaders: u16 = u16::from(!unit.leader.is_empty()).min(size);
        fitter.enlist(&unit.model, size - leaders, true);
        fitter.enlist(&unit.leader, leaders, false);
        fitter.enlist(&unit.minder, size / MINDED, false);
        fitter
    }

    fn profile(&self, id: &str) -> Option<Profile> {
        let profile: &Profile = self.list.profile(id)?;
        Some(Profile {
            kit: Kit::default(),
            sniper: String::new(),
            ..profile.clone()
        })
    }

    fn enlist(&mut self, id: &str, count: u16, is_trooper: bool) {
        if let Some(profile) = self.profile(id) {
            let model = |_| Model {
                profile: profile.clone(),
                men: 1,
                is_trooper,
                taken: Vec::new(),
            };
            self.models.extend((0..count).map(model));
        }
    }

    fn fill(&mut self, slot: &'a Slot, squad: &Squad, size: u16) -> Result<(), String> {
        let count = |choice: &Choice| u32::from(squad.taken(&slot.id_of(choice)));
        let (wanted, room): (u32, u16) = (slot.choices.iter().map(count).sum(), slot.room(size));
        let mut left: u32 = room.into();
        for choice in &slot.choices {
            for _ in 0..count(choice).min(left) {
                left -= 1;
                self.give(slot, choice)?;
            }
        }
        let name: String = slot.name.to_lowercase();
        match room {
            _ if wanted <= room.into() => Ok(()),
            0 => Err(format!(
                "a unit needs {} models for its {name}, and this has {size}",
                slot.per
            )),
            _ if slot.all => Err(format!(
                "the whole unit makes one choice of {name}, so write it once"
            )),
            _ => Err(format!(
                "{name}: {}, so {wanted} are too many",
                slot.terms()
            )),
        }
    }

    /// The models that could take one of a slot's choices, or why there are none.
    fn bearers(&self, slot: &Slot, name: &str) -> Result<Vec<usize>, String> {
        let leads = |model: &Model| {
            model
                .profile
                .rules
                .has_any(&[Rule::Character, Rule::IndependentCharacter])
        };
        let leader: Option<usize> = self.models.iter().position(leads);
        if slot.by == Bearer::Leader && leader.is_none() {
            return Err(format!("{name} is for the unit's leader, and it has none"));
        }
        let is_free = |&index: &usize| {
            let model: &Model = &self.models[index];
            let is_meant: bool = match slot.by {
                Bearer::Troops => model.is_trooper,
                Bearer::Leader => leader == Some(index),
                Bearer::Anyone => true,
            };
            is_meant
                && !(slot.apart && model.is_special())
                && !model.taken.iter().any(|taken| std::ptr::eq(taken.0, slot))
        };
        let mut free: Vec<usize> = (0..self.models.len()).filter(is_free).collect();
        if free.is_empty() {
            return Err(format!("no model is left to take {name}"));
        }
        free.retain(|&index| slot.replaces.is_empty() || self.models[index].spare(slot).is_some());
        match slot.replaces.first() {
            Some(spare) if free.is_empty() => {
                let spare: String = self.list.weapon_name(spare).to_lowercase();
                Err(format!("no {spare} is left to give up for {name}"))
            }
            _ => Ok(free),
        }
    }

    fn give(&mut self, slot: &'a Slot, choice: &'a Choice) -> Result<(), String> {
        if let Some(profile) = self.profile(&choice.adds) {
            let profile: Profile = Profile {
                points: choice.points,
                ..profile
            };
            self.models.push(Model {
                profile,
                men: 1,
                is_trooper: false,
                taken: Vec::new(),
            });
            return Ok(());
        }
        let name: String = format!("the {}", self.list.name_of(choice).to_lowercase());
        let mut bearers: Vec<usize> = self.bearers(slot, &name)?;
        if choice.pairs && !slot.all {
            let &[first, .., mate] = bearers.as_slice() else {
                return Err(format!("{name} needs two models, and only one is left"));
            };
            let mate: Model = self.models.remove(mate);
            let model: &mut Model = &mut self.models[first];
            model.men += mate.men;
            model.profile.points = model.profile.points.saturating_add(mate.profile.points);
        }
        if !slot.all {
            bearers.truncate(1);
        }
        for index in bearers {
            self.equip(index, slot, choice);
        }
        Ok(())
    }

    fn equip(&mut self, index: usize, slot: &'a Slot, choice: &'a Choice) {
        let (successor, looks) = (
            self.profile(&choice.becomes),
            self.list.profile(&choice.looks),
        );
        let model: &mut Model = &mut self.models[index];
        let price: u16 = choice
            .points
            .saturating_mul(if slot.all { model.men } else { 1 });
        let points: u16 = model.profile.points.saturating_add(price);
        if let Some(successor) = successor {
            (model.profile, model.is_trooper) = (successor, false);
            model.taken.clear();
        }
        model.taken.push((slot, choice));
        let spare: Option<usize> = model.spare(slot).filter(|_| !choice.keeps);
        let profile: &mut Profile = &mut model.profile;
        let end: usize = profile.weapons.len();
        let place: std::ops::Range<usize> = spare.map_or(end..end, |at| at..at + 1);
        profile
            .weapons
            .splice(place, self.list.weapons_of(choice).iter().cloned());
        let is_dropped = |own: &String| choice.drops.iter().any(|id| plain_id(id) == plain_id(own));
        profile.weapons.retain(|own| !is_dropped(own));
        (profile.points, profile.rules) = (points, profile.rules | choice.rules);
        profile.abilities.extend_from_slice(&choice.abilities);
        for (save, offered) in [
            (&mut profile.save, choice.save),
            (&mut profile.invulnerable, choice.invulnerable),
        ] {
            if offered != 0 && (*save == 0 || offered < *save) {
                *save = offered;
            }
        }
        if let Some(looks) = looks {
            (profile.base, profile.height, profile.art) =
                (looks.base, looks.height, looks.art().into());
        }
    }

    /// With a name, an id and a picture that show what it took.
    fn finished(&self, model: &Model, colour: Option<[u8; 3]>) -> Profile {
        let mut profile: Profile = model.profile.clone();
        profile.rules = profile.rules | self.unit.rules;
        let mut art: String = profile.art().to_owned();
        if !model.taken.is_empty() {
            // The first melee weapon is the one that strikes.
            let catalogue: &Catalogue = &self.list.catalogue;
            let is_plain = |weapon: &Weapon| {
                weapon.kind == WeaponKind::Melee && (weapon.ap, weapon.adds) == (0, 0)
            };
            profile.weapons.sort_by_key(|id| {
                catalogue
                    .weapon_id(id)
                    .is_some_and(|id| is_plain(&catalogue[id]))
            });
            art = self.picture(model);
            let ids = model.taken.iter().map(|taken| plain_words(&taken.1.id));
            let id: String = ids.fold(profile.id, |id, more| format!("{id}-{more}"));
            profile.id = id.chars().take(LONGEST_ID).collect();
        }
        let marks = |taken: &&(&Slot, &Choice)| {
            !taken.0.all && plain_id(&taken.1.becomes) != plain_id(&taken.1.id)
        };
        if let Some((_, choice)) = model
            .taken
            .iter()
            .find(marks)
            .filter(|_| self.unit.size.1 > 1)
        {
            let mark: String = self.list.name_of(choice).to_lowercase();
            let marked = |count: usize| format!("{} ({mark})", profile.name_for(count));
            let names: [String; 2] = [1, 2].map(marked);
            if names[0].chars().count() <= LONGEST_NAME {
                [profile.name, profile.plural] = names;
            }
        }
        if let Some([red, green, blue]) = colour {
            art.truncate(art.find('#').unwrap_or(art.len()));
            art += &format!("#{red:02x}{green:02x}{blue:02x}");
        }
        if art != profile.art() {
            profile.art = art;
        }
        profile
    }

    /// Its body, its weapons and any other gear. A drawing passes over what it has no place for.
    fn picture(&self, model: &Model) -> String {
        let (drawn, colour) = model
            .profile
            .art()
            .split_once('#')
            .unwrap_or((model.profile.art(), ""));
        let mut parts = drawn.split('+');
        let body: &str = parts.next().unwrap_or(drawn);
        let bought = model.taken.iter().map(|taken| taken.1.id.as_str());
        let brought = model
            .taken
            .iter()
            .flat_map(|taken| WORN.iter().filter(|worn| taken.1.rules.has(worn.0)));
        let mut gear: Vec<&str> = parts
            .chain(bought)
            .chain(brought.map(|worn| worn.1))
            .collect();
        gear.retain(|id| self.list.catalogue.ways_to_use(id).is_empty());
        gear.sort_unstable();
        gear.dedup();
        let arms = model
            .profile
            .weapons
            .iter()
            .map(|entry| Mount::split(entry).0);
        let arms = arms
            .filter(|id| !id.ends_with("-grenade"))
            .map(|id| id.trim_start_matches("single-"));
        let parts: Vec<&str> = [body].into_iter().chain(arms).chain(gear).collect();
        match colour {
            "" => parts.join("+"),
            _ => format!("{}#{colour}", parts.join("+")),
        }
    }
}

/// An option's id as part of a profile's, which a level's lists of models must be able to hold.
fn plain_words(id: &str) -> String {
    id.replace(|letter: char| !letter.is_alphanumeric(), "-")
}
