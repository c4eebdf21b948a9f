//! A deployment that the level fixes, model by model.

use crate::horde::army::ProfileId;
use crate::horde::formation::{Base, Crowd, coherent};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::level::Level;
use crate::horde::terrain::Spot;
use crate::table::{Problem, Vector, shapes};

/// Each squad's bases where its places put them, none if it has no places, or why they cannot be used.
pub fn fixed_places(level: &Level) -> Vec<Result<Vec<Base>, Problem>> {
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    let squads = (0..).zip(level.file.force.iter().zip(&level.force));
    let each = squads.map(|(number, (squad, muster))| {
        let base = |(id, (&(x, y, floor), &profile)): (u32, (&(f32, f32, u8), &ProfileId))| Base {
            id: ModelId(id),
            unit: UnitId(number),
            side: Side::Defender,
            spot: Spot::new(Vector::new(x, y), floor),
            radius: level.catalogue[profile].radius(),
            is_grounded: level.catalogue[profile].is_grounded(),
            ahead: shapes::toward(level.deployment.outward(Vector::new(x, y)))
                * level.catalogue[profile].half_length(),
        };
        let bases: Vec<Base> = (0..)
            .zip(squad.places.iter().zip(&muster.models))
            .map(base)
            .collect();
        let Some(first) = bases.first().map(|base| base.spot.at) else {
            return Ok(bases);
        };
        let (places, models) = (squad.places.len(), muster.models.len());
        let cause = if places != models {
            format!("It has {places} places for {models} models")
        } else if !bases
            .iter()
            .all(|base| level.deployment.holds(base.spot.at, base.radius))
        {
            "A base would be outside the deployment zone".to_owned()
        } else if let Err(obstruction) = crowd.check_placing(&bases) {
            obstruction.to_string()
        } else if !coherent(&bases) {
            "It would be out of coherency".to_owned()
        } else {
            crowd.add(bases.iter().copied());
            return Ok(bases);
        };
        let cause = format!(
            "{} cannot start where it was put, and deploys by default. {cause}",
            muster.name
        );
        let problem = Problem::warning(format!("force[{number}].places"), cause);
        Err(if first.is_finite() {
            problem.at(first)
        } else {
            problem
        })
    });
    each.collect()
}
