//! Where the force starts: by default among walls, and where the level fixes it.

use super::*;
use crate::horde::sight::{self, Body};

fn with_places(places: &[(usize, &[(f32, f32, u8)])]) -> Arc<Level> {
    let mut file = LevelFile::last_stand();
    for &(squad, places) in places {
        file.force[squad].places = places.to_vec();
    }
    Arc::new(Level::new(file).unwrap())
}

#[test]
fn by_default_every_model_in_last_stand_can_see_out_of_the_ruin() {
    let game = Game::new(Level::last_stand().into(), Setup::default());
    let terrain = game.terrain();
    let ring = (0..36_u8)
        .map(|step| Spot::ground(crate::table::shapes::toward(f32::from(step) * 10.0) * 16.0));
    let outside = Vec::from_iter(ring.map(|spot| Body::new(terrain, spot, 0.5, 1.4)));
    assert_eq!(game.models().count(), 22);
    for model in game.models() {
        let seen = outside
            .iter()
            .filter(|&&body| sight::sees(terrain, &[], game.eye(model.id), body));
        assert!(
            terrain.in_ruin(model.spot) && seen.count() >= 2,
            "{model:?}"
        );
    }
}

#[test]
fn a_level_fixes_where_squads_start_and_the_rest_make_room() {
    let usual = Game::new(Level::last_stand().into(), Setup::default());
    let Spot { at, floor } = usual[ModelId(1)].spot;
    let level = with_places(&[(0, &[(0.0, -9.0, 0)]), (4, &[(at.x, at.y, floor)])]);
    assert_eq!(survey::problems(&level), []);
    let game = Game::new(level, Setup::default());
    assert_eq!(
        [0, 21].map(|id| game[ModelId(id)].spot),
        [spot(0.0, -9.0, 0), Spot { at, floor }]
    );
    assert_eq!(game[ModelId(0)].unit, game[ModelId(0)].home);
    for &unit in game.roster(Defender) {
        assert_eq!(game.crowd().check_placing(&game.bases(unit)), Ok(()));
    }
}

#[test]
fn places_that_cannot_be_used_are_named_and_the_squad_deploys_by_default() {
    let usual = Game::new(Level::last_stand().into(), Setup::default());
    let faults: [(&[(f32, f32, u8)], &str); 4] = [
        (&[(9.0, 0.0, 1)], "no floor"),
        (&[(0.0, 20.0, 0)], "outside the deployment zone"),
        (&[(f32::NAN, 0.0, 0)], "outside the deployment zone"),
        (&[(0.0, 0.0, 0), (3.0, 0.0, 0)], "2 places for 1"),
    ];
    for (places, cause) in faults {
        let level = with_places(&[(4, places)]);
        let problem = survey::problems(&level)[0].to_string();
        assert!(
            problem.contains("force[4].places") && problem.contains(cause),
            "{problem}"
        );
        assert_eq!(Game::new(level, Setup::default()).models, usual.models);
    }
}

#[test]
fn combat_squads_among_walls_stay_at_their_windows() {
    let mut game = Game::new(Level::last_stand().into(), Setup::default());
    let spots = |game: &Game| Vec::from_iter(game.models.iter().map(|model| model.spot));
    let (before, unit) = (spots(&game), game[ModelId(1)].unit);
    game.apply(&Command::CombatSquads { unit }, &mut Events::muted())
        .unwrap();
    assert_eq!((spots(&game), game[unit].models.len()), (before, 6));
}
