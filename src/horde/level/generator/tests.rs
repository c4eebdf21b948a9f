use super::*;
use crate::horde::level::Zone;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Edge, Kind, Spot};
use crate::table::Vector;

fn table(theme: Theme, seed: u64) -> LevelFile {
    generate(&LevelFile::bare_table(), theme, seed).unwrap()
}

#[test]
fn every_seed_gives_a_fair_table_of_its_own_without_a_warning() {
    for theme in Theme::ALL {
        let mut seen = Vec::new();
        for seed in 0..4 {
            let file = table(theme, seed);
            assert_eq!(file.problems(), [], "{theme:?} {seed}");
            let level = Level::new(file).unwrap();
            assert_eq!(
                fairness::shortfall(&level.terrain, &level),
                0.0,
                "{theme:?} {seed}"
            );
            assert!(level.file.terrain.len() >= 12 && !seen.contains(&level.file.terrain));
            seen.push(level.file.terrain);
        }
        assert_eq!(table(theme, 0).terrain, seen[0]);
    }
}

#[test]
fn the_missions_theme_meets_its_terms_with_a_built_ruin() {
    for seed in 0..8 {
        let level = Level::new(table(Theme::Mission, seed)).unwrap();
        let terms = survey::terms(&level.terrain, level.deployment);
        assert!(
            terms.iter().all(|term| term.shortfall.is_none()),
            "{terms:?}"
        );
        assert!(level.file.terrain[0].is_built());
    }
}

#[test]
fn a_walkway_leads_from_floor_to_floor_with_no_wall_in_the_way() {
    for (theme, seed) in (0..4).flat_map(|seed| [(Theme::City, seed), (Theme::Outpost, seed)]) {
        let terrain = Level::new(table(theme, seed)).unwrap().terrain;
        let walkways = terrain.pieces().iter().filter(|p| p.kind == Kind::Walkway);
        assert!(walkways.clone().count() > 0, "{theme:?} {seed}");
        for walkway in walkways {
            let (floor, reach) = (walkway.levels().start, walkway.shape.size().x / 2.0 + 0.5);
            let [from, to] = [-reach, reach].map(|x| Spot::new(walkway.place((x, 0.0)), floor));
            assert!(
                terrain.stays_on_floor(from.at, to.at, floor),
                "{theme:?} {seed}"
            );
            let mut walls = terrain.panels().iter().filter(|wall| wall.floor == floor);
            assert!(
                !walls.any(|wall| wall.is_scaled(from.at, to.at)),
                "{theme:?} {seed}"
            );
        }
    }
}

#[test]
fn a_wall_along_one_side_is_unfair() {
    let level = Level::new(LevelFile::bare_table()).unwrap();
    let wall = Piece {
        at: (0.0, 13.0),
        ..parts::block(Kind::Wall, 24.0, 0.5)
    };
    let walled = Terrain::new(level.terrain.size(), vec![wall]);
    assert_eq!(fairness::shortfall(&level.terrain, &level), 0.0);
    assert!(fairness::shortfall(&walled, &level) > 0.3);
}

#[test]
fn locked_pieces_stay_and_the_rest_keeps_clear_of_them() {
    let mut file = LevelFile::last_stand();
    file.force.truncate(2);
    file.terrain[0].locked = true;
    let tower = Blueprint::Tower.build(Vector::splat(17.0), Vector::splat(5.0), 2);
    file.terrain.push(Piece {
        locked: true,
        ..tower
    });
    for theme in Theme::ALL {
        let rolled = generate(&file, theme, 1).unwrap();
        assert_eq!(
            rolled.terrain[..2],
            [0, 5].map(|kept| file.terrain[kept].clone())
        );
        assert!(rolled.terrain.len() > 8 && !rolled.terrain.contains(&file.terrain[3]));
        assert_eq!(
            (rolled.problems(), &rolled.force),
            (vec![], &file.force),
            "{theme:?}"
        );
    }
}

#[test]
fn a_theme_fits_the_levels_own_board_and_zone() {
    for (board, at) in [((72.0, 48.0), (0.0, -12.0)), ((24.0, 24.0), (0.0, 0.0))] {
        let file = LevelFile {
            board,
            deployment: Zone::Circle { at, radius: 10.0 },
            edges: vec![Edge::North],
            ..LevelFile::bare_table()
        };
        for &theme in &Theme::ALL[1..] {
            let rolled = generate(&file, theme, 2).unwrap();
            assert_eq!(
                (rolled.board, rolled.problems()),
                (board, vec![]),
                "{theme:?}"
            );
            assert!(!rolled.terrain.is_empty());
        }
    }
}
