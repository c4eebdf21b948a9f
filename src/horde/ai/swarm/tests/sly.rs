//! What a sly player would try, to stop the swarm from coming.

use super::*;
use crate::table::shapes;

impl Table {
    /// The turns that pass before a unit declares a charge at a squad.
    #[track_caller]
    fn turns_to_charge(&mut self, unit: UnitId, squad: UnitId) -> usize {
        let charges = |_: &usize| {
            self.play_turn();
            self.has_charged(unit, squad)
        };
        (1..12).find(charges).expect("it never charged")
    }

    fn ring(&mut self, id: &str, centre: Vector, radius: f32, count: u8) -> UnitId {
        let place = |number| {
            Spot::ground(
                centre + shapes::toward(360.0 * f32::from(number) / f32::from(count)) * radius,
            )
        };
        self.put(Side::Attacker, id, (0..count).map(place))
    }
}

#[test]
fn a_carnifex_gets_to_a_lone_dreadnought_through_two_hundred_idle_gaunts() {
    for edge in Edge::ALL {
        let mut table = Table::new();
        let walker = table.marines("dreadnought", 1, spot(0.0, 0.0, 0));
        for number in 0..10_u8 {
            let at = shapes::toward(36.0 * f32::from(number)) * 17.0;
            table.brood("hormagaunt", 20, at.x, at.y);
        }
        table.play_turn();
        table.play_turn();
        let carnifexes = table.send(5, 1, edge);
        let turns = table.turns_to_charge(carnifexes, walker);
        assert!(turns <= 6, "{turns} turns from the {}", edge.name());
    }
}

#[test]
fn a_packed_top_floor_is_fought_from_below() {
    for (id, count) in [("genestealer", 20), ("trygon", 1)] {
        let mut table = Table::new();
        let squad = table.pack_floor(2);
        let unit = table.brood(id, count, -9.0, 0.0);
        table.play_through(Phase::Movement);
        let strides = table.game.crowd().charge(unit, squad, 12.0, true).unwrap();
        let marines = table.game.bases(squad);
        let bases = table.game.crowd().unit_after(unit, &strides);
        let fighting = bases
            .iter()
            .filter(|base| marines.iter().any(|marine| base.touches(marine)));
        assert!(fighting.count() >= count.div_ceil(2));
    }
}

#[test]
fn a_dreadnought_in_the_gap_does_not_keep_gaunts_out() {
    let mut table = Table::new();
    table.marines("dreadnought", 1, spot(0.0, 12.0, 0));
    let squad = table.marines("tactical", 5, spot(0.0, 0.0, 0));
    let gaunts = table.send(1, 2, Edge::North);
    assert!(table.turns_to_charge(gaunts, squad) <= 4);
}

#[test]
fn halted_shooters_step_out_of_a_gap_that_a_monster_needs() {
    let mut file = crate::horde::LevelFile::open_ruin();
    file.terrain[1].shape = crate::horde::terrain::Shape::Rectangle(48.0, 0.5);
    let mut table = Table::on(Arc::new(Level::new(file).unwrap()));
    let squad = table.marines("terminator", 20, spot(0.0, -4.0, 0));
    let guard = table.put(
        Side::Attacker,
        "hive-guard",
        [spot(0.0, 12.0, 0), spot(0.5, 14.0, 0)],
    );
    let carnifex = table.brood("carnifex", 1, 0.0, 21.0);
    table.play_turn();
    assert_eq!(table.rules(guard)[0], OrderRule::Wait);
    assert!(table.turns_to_charge(carnifex, squad) <= 3);
}

#[test]
fn a_monster_that_is_boxed_in_on_a_crowded_board_passes_within_a_budget() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(0.0, 0.0, 2));
    let carnifex = table.brood("carnifex", 1, 18.0, 18.0);
    let ring = table.ring("hormagaunt", Vector::splat(18.0), 2.7, 14);
    table.game.unit_mut(ring).gone_to_ground = crate::horde::Until(9);
    for number in 0..14_u8 {
        let at = shapes::toward(80.0 + 22.0 * f32::from(number)) * 19.0;
        table.brood("hormagaunt", 20, at.x, at.y);
    }
    let queries = crate::horde::terrain::queries::measure(|| table.play_through(Phase::Shooting));
    let models = table.game.models().count() as u64;
    assert_eq!(models, 300);
    assert!(
        (models..100 * models).contains(&queries),
        "{queries} queries"
    );
    assert_eq!(table.moves(carnifex), []);
    table.assert_in_order();
}

#[test]
fn a_unit_that_was_hemmed_in_runs_out_of_its_cover_once_the_way_is_clear() {
    let mut table = Table::new();
    table.marines("tactical", 1, spot(-12.0, -22.0, 0));
    let lictor = table.brood("lictor", 1, -12.0, -3.5);
    let ring = table.ring("hormagaunt", Vector::new(-12.0, -3.5), 2.3, 12);
    table.game.unit_mut(ring).gone_to_ground = crate::horde::Until(9);
    table.play_through(Phase::Movement);
    assert_eq!(table.moves(lictor), []);
    for model in table.game[ring].models.clone() {
        table.game.model_mut(model).spot.at.y += 22.0;
    }
    table.play_on(Phase::Shooting);
    assert_eq!(table.moves(lictor), [MoveKind::Run]);
}
