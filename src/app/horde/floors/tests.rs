use bevy::prelude::*;

use super::cutaway::{self, Standing};
use super::*;
use crate::app::art::BASE_SHARE;
use crate::app::board::{self, Scenery};
use crate::app::horde::miniatures::{Miniature, stack};
use crate::app::horde::turn;
use crate::app::play::testing::{self, last_stand, session};
use crate::horde::Seat;
use crate::horde::terrain::{Kind, Piece, Shape, Slab};
use crate::table::shapes;

const VIEWS: [View; 5] = [
    View::Follow,
    View::Whole,
    View::Floor(0),
    View::Floor(1),
    View::Floor(2),
];

/// Judges the sprites as they lie. Gives how many are outlines.
fn assert_none_is_hidden(app: &mut App) -> usize {
    let mut query = app.world_mut().query::<(&Miniature, &Transform, &Sprite)>();
    let (terrain, scenery) = (
        session::<Game>(app).game().terrain(),
        app.world().resource::<Scenery>(),
    );
    let (whole, outlines): (Vec<_>, Vec<_>) =
        (query.iter(app.world())).partition(|(.., sprite)| sprite.color == Color::WHITE);
    for &(model, transform, _) in &whole {
        let at = board::position(transform);
        let mut over = terrain
            .decks_over(at)
            .filter(|deck| deck.floor > model.floor);
        assert!(
            over.all(|deck| scenery.is_cut(deck.piece, deck.floor)),
            "{at} is drawn on a slab"
        );
        let is_bare = |point: Vector| {
            whole.iter().all(|(other, place, _)| {
                place.translation.z <= transform.translation.z
                    || board::position(place).distance(point) > other.radius / BASE_SHARE
            })
        };
        let rim =
            (0..8_u8).map(|way| at + shapes::toward(f32::from(way) * 45.0) * model.radius * 0.9);
        assert!(rim.chain([at]).any(is_bare), "{at} is under other models");
    }
    let top = whole
        .iter()
        .map(|sprite| sprite.1.translation.z)
        .fold(0.0, f32::max);
    for (_, transform, sprite) in &outlines {
        assert!(transform.translation.z > top && sprite.color.alpha() == 1.0);
        assert!(sprite.color.luminance() > 0.25, "an outline is a dark blot");
    }
    outlines.len()
}

#[test]
fn no_living_model_is_ever_wholly_hidden_in_any_view() {
    let mut app = testing::app(last_stand(Seat::Tactician, 6), turn::plugin);
    app.init_resource::<Floors>();
    let mut outlines = 0;
    while !session::<Game>(&app).is_finished() {
        let steps = session::<Game>(&app).history().steps().len();
        testing::run_until::<Game>(&mut app, |session| {
            session.is_finished() || session.history().steps().len() > steps
        });
        for view in VIEWS {
            app.world_mut().resource_mut::<Floors>().view = view;
            app.world_mut().run_system_cached(stack).unwrap();
            outlines += assert_none_is_hidden(&mut app);
        }
    }
    assert!(outlines > 0);
}

/// A roofed ruin whose middle floor has a hole at its centre, a walkway 6" up, and a hill.
fn street() -> Terrain {
    let hole = vec![(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let ruin = Piece {
        roof: true,
        slabs: vec![Slab {
            floor: 1,
            outline: Vec::new(),
            holes: vec![hole],
        }],
        ..Piece::ruin(Vector::ZERO, Shape::Rectangle(10.0, 10.0), 3)
    };
    let walkway = Piece {
        height: 6.0,
        ..Piece::new(Kind::Walkway, Vector::X * 10.0, Shape::Rectangle(10.0, 2.0))
    };
    let hill = Piece::new(Kind::Hill, Vector::Y * 15.0, Shape::Oval(10.0, 10.0));
    Terrain::new(Vector::splat(48.0), vec![ruin, walkway, hill])
}

fn spot(x: f32, floor: u8) -> Spot {
    Spot::new(Vector::X * x, floor)
}

fn standing(number: u8, spot: Spot, radius: f32) -> Standing {
    Standing {
        id: ModelId(number.into()),
        unit: UnitId(number.into()),
        spot,
        radius,
    }
}

#[test]
fn the_cut_follows_the_action_and_a_marine_shows_through_the_monster_above_him() {
    let terrain = street();
    let [marine, trygon] = [
        standing(0, spot(0.5, 0), 0.5),
        standing(1, spot(1.5, 1), 2.0),
    ];
    let shown = |attention: &[UnitId], drop: Option<Spot>| {
        let mut scenery = Scenery::default();
        scenery.cuts = cutaway::cuts(&terrain, &[marine, trygon], attention, drop);
        let outlined = cutaway::outlined(&terrain, &scenery, &[marine, trygon]);
        (Vec::from_iter(scenery.cuts), Vec::from_iter(outlined))
    };
    assert_eq!(shown(&[], None), (vec![(0, 1)], vec![marine.id]));
    assert_eq!(
        shown(&[marine.unit, trygon.unit], None),
        (vec![(0, 0)], vec![trygon.id])
    );
    assert_eq!(
        shown(&[marine.unit], Some(spot(3.0, 2))),
        (vec![(0, 2)], vec![marine.id, trygon.id])
    );
}

#[test]
fn climbing_and_dropping_pass_over_a_floor_that_is_missing() {
    let terrain = street();
    for x in [0.0, 10.0] {
        assert_eq!(neighbours(&terrain, spot(x, 0)), [Some(spot(x, 2)), None]);
        assert_eq!(neighbours(&terrain, spot(x, 2)), [None, Some(spot(x, 0))]);
        let landing = |pane| Floors::default().landing(&terrain, Vector::X * x, 1, pane);
        assert_eq!([None, Some(2)].map(landing), [spot(x, 0), spot(x, 2)]);
    }
}

#[test]
fn a_unit_on_a_hill_is_said_to_be() {
    let spots = [15.0, 10.5, 8.0].map(|y| Spot::ground(Vector::Y * y));
    let words = footing(&street(), spots.into_iter());
    assert_eq!(words, "Ground, On a hill, 0.5–2\" up");
}
