//! Where the defenders start. It is a scratch game at deployment, so the rules decide every place.

use std::sync::Arc;

use super::design::LevelDesign;
use crate::files::LevelFile;
use crate::horde::formation::{Base, coherent};
use crate::horde::level::Squad;
use crate::horde::rules::movement;
use crate::horde::terrain::Spot;
use crate::horde::{self, Game, Level, Model, ModelId, Setup, UnitId, survey};
use crate::table::Vector;
use crate::table::shapes::tidy;

/// How far from where a squad stood its new models may be put.
const SPREAD: f32 = 8.0;

pub struct Lineup {
    /// Its models are numbered in the order of the level's force, and a mission's follow.
    pub game: Game,
}

impl Lineup {
    pub fn of(design: &LevelDesign) -> Option<Self> {
        match design.file() {
            LevelFile::Horde(file) => Self::new(*file),
            LevelFile::Dogfight(_) => None,
        }
    }

    /// None for a level that breaks a limit, or has no room for all of its force.
    fn new(file: horde::LevelFile) -> Option<Self> {
        let wanted: usize = file.force.iter().map(|squad| squad.models.models()).sum();
        let game = Game::new(Arc::new(Level::assemble(file).ok()?), Setup::default());
        let lineup = Self { game };
        (lineup.models().count() == wanted).then_some(lineup)
    }

    /// The force's, without a mission's.
    pub fn models(&self) -> impl Iterator<Item = &Model> {
        let squads: usize = self.game.level().force.len();
        (self.game.models()).filter(move |it| it.muster.is_none_or(|it| usize::from(it) < squads))
    }

    pub fn is_of(&self, design: &LevelDesign) -> bool {
        matches!(design.file(), LevelFile::Horde(file) if *file == self.game.level().file)
    }

    /// By the number of each model.
    pub fn spots(&self) -> Vec<Spot> {
        let models = (0..self.models().count() as u32).map(ModelId);
        models.map(|model| self.game[model].spot).collect()
    }

    /// Where every model would stand after a drag, and the force that fixes them there.
    pub fn moved(
        &self,
        model: ModelId,
        to: Spot,
        alone: bool,
    ) -> Result<(Vec<Spot>, Vec<Squad>), String> {
        let plan = movement::plan_move(&self.game, model, to, alone)
            .map_err(|refusal| refusal.to_string())?;
        let mut spots = self.spots();
        for stride in &plan.strides {
            spots[stride.model.0 as usize] = stride.end();
        }
        let squad_of = |model: ModelId| self.game[model].home.0 as usize;
        let moved = Vec::from_iter(plan.models.iter().copied().map(squad_of));
        let force = self.fixed(&spots);
        match moved
            .into_iter()
            .find(|&squad| force[squad].places.is_empty())
        {
            Some(squad) => Err(format!(
                "{} would be out of coherency",
                self.game.level().force[squad].name
            )),
            None => Ok((spots, force)),
        }
    }

    /// The force with these places. A squad that may not start so is left to the default.
    fn fixed(&self, spots: &[Spot]) -> Vec<Squad> {
        let mut level = Level::clone(self.game.level());
        let mut with = |round: fn(f32) -> f32| {
            let mut places = spots
                .iter()
                .map(|spot| (round(spot.at.x), round(spot.at.y), spot.floor));
            for squad in &mut level.file.force {
                squad.places = places.by_ref().take(squad.models.models()).collect();
            }
            let (verdicts, mut force) = (survey::fixed_places(&level), level.file.force.clone());
            for (squad, _) in force
                .iter_mut()
                .zip(verdicts)
                .filter(|pair| pair.1.is_err())
            {
                squad.places.clear();
            }
            force
        };
        // Rounding keeps the file readable, but may push touching bases together.
        let rounded = with(tidy);
        match rounded.iter().any(|squad| squad.places.is_empty()) {
            true => with(|exact| exact),
            false => rounded,
        }
    }
}

pub fn is_fixed(file: &horde::LevelFile) -> bool {
    file.force.iter().any(|squad| !squad.places.is_empty())
}

/// After the force is edited, keeps each squad that was put by hand where it was: its old models
/// in their places if they can be, and its new ones beside them.
pub fn follow_force(before: &[Squad], file: &mut horde::LevelFile) {
    if before.len() != file.force.len() {
        return;
    }
    for (index, old) in before.iter().enumerate() {
        if !old.places.is_empty() && old.models != file.force[index].models {
            file.force[index].places.clear();
            file.force[index].places = refitted(old, index, file).unwrap_or_default();
        }
    }
}

fn refitted(old: &Squad, index: usize, file: &horde::LevelFile) -> Option<Vec<(f32, f32, u8)>> {
    let lineup = Lineup::new(file.clone())?;
    let (game, unit) = (&lineup.game, UnitId(index as u32));
    let mut own: Vec<Base> = (game.models().filter(|model| model.home == unit))
        .map(|model| Base {
            unit,
            ..game.base(model)
        })
        .collect();
    own.sort_by_key(|base| base.id);
    let mut crowd = game.crowd();
    // Squads that deploy by default will make way.
    let squad = |base: &Base| file.force.get(game[base.id].home.0 as usize);
    crowd.retain(|base| squad(base).is_none_or(|squad| !squad.places.is_empty()));
    let inherited = inherited(old, &file.force[index]);
    let (mut kept, mut newcomers) = (Vec::new(), Vec::new());
    for (base, spot) in own.iter().zip(inherited) {
        match spot {
            Some(spot) => kept.push(base.moved_to(spot)),
            None => newcomers.push(*base),
        }
    }
    let anchor = kept.last().map_or(spot_of(old.places[0]), |base| base.spot);
    let in_zone = |base: &Base| file.deployment.holds(base.spot.at, base.radius);
    let mut around_kept = crowd.clone();
    around_kept.add(kept.iter().copied());
    kept.extend(around_kept.arrange(&newcomers, anchor.at, SPREAD, &[anchor.floor], in_zone));
    let is_sound = |bases: &Vec<Base>| {
        bases.len() == own.len()
            && coherent(bases)
            && bases.iter().all(in_zone)
            && crowd.check_placing(bases).is_ok()
    };
    let gathered = |floor: u8| crowd.arrange(&own, anchor.at, SPREAD, &[floor], in_zone);
    let mut tries = std::iter::once(kept).chain((0..=anchor.floor).rev().map(gathered));
    let mut bases = tries.find(is_sound)?;
    bases.sort_by_key(|base| base.id);
    Some(
        bases
            .iter()
            .map(|base| (base.spot.at.x, base.spot.at.y, base.spot.floor))
            .collect(),
    )
}

fn spot_of((x, y, floor): (f32, f32, u8)) -> Spot {
    Spot::new(Vector::new(x, y), floor)
}

/// For each model of the new squad, the place of the old one that it is or stands in for.
fn inherited(old: &Squad, new: &Squad) -> Vec<Option<Spot>> {
    fn profiles(squad: &Squad) -> impl Iterator<Item = &String> {
        let groups = squad.models.0.iter();
        groups.flat_map(|group| std::iter::repeat_n(&group.profile, group.count.into()))
    }
    let mut left = Vec::from_iter(profiles(old).zip(old.places.iter().copied().map(spot_of)));
    let take = |profile: &String| {
        let found = left.iter().position(|(other, _)| *other == profile)?;
        Some(left.remove(found).1)
    };
    let same: Vec<Option<Spot>> = profiles(new).map(take).collect();
    let mut spare = left.into_iter().map(|(_, spot)| spot);
    same.into_iter()
        .map(|spot| spot.or_else(|| spare.next()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::files::drafting::{Idea, Stock};

    const SCOUT: ModelId = ModelId(11);
    const SCOUTS: usize = 2;

    fn scouts_in_the_open() -> (horde::LevelFile, Vec<Spot>) {
        let mut file = horde::LevelFile::last_stand();
        // Its turret is on the board too, and is no part of the force.
        file.mission =
            Some(Idea::Destroy.start(&Stock::of(&LevelFile::Horde(file.clone().into()))));
        let lineup = Lineup::new(file.clone()).unwrap();
        let (spots, force) = lineup
            .moved(SCOUT, Spot::ground(Vector::new(0.0, 9.0)), false)
            .unwrap();
        file.force = force;
        (file, spots)
    }

    #[test]
    fn a_game_starts_as_the_drag_showed_it() {
        let (file, shown) = scouts_in_the_open();
        let lineup = Lineup::new(file).unwrap();
        let is_alike = |(a, b): (&Spot, Spot)| a.floor == b.floor && a.at.distance(b.at) < 0.01;
        assert!(shown.iter().zip(lineup.spots()).all(is_alike));
        assert!(shown[11..16].iter().all(|spot| spot.floor == 0));
        let refusal = |x: f32, y: f32| {
            lineup
                .moved(SCOUT, Spot::ground(Vector::new(x, y)), true)
                .unwrap_err()
        };
        assert!(refusal(0.0, -9.0).contains("coherency") && refusal(20.0, 0.0).contains("zone"));
    }

    #[test]
    fn a_squad_stays_where_it_was_put_as_it_grows_shrinks_and_changes() {
        for roster in ["9 scout with 1 scout-sergeant", "2 scout", "5 terminator"] {
            let (mut file, _) = scouts_in_the_open();
            let before = file.force.clone();
            file.force[SCOUTS].models = roster.parse().unwrap();
            follow_force(&before, &mut file);
            let places = file.force[SCOUTS].places.clone();
            assert_eq!(places.len(), file.force[SCOUTS].models.models(), "{roster}");
            assert!(
                places
                    .iter()
                    .all(|&place| spot_of(place).at.distance(Vector::new(0.0, 9.0)) < SPREAD)
            );
            let level = Level::new(file).unwrap();
            assert!(
                survey::fixed_places(&level).iter().all(Result::is_ok),
                "{roster}"
            );
        }
    }
}
