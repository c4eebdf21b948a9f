use super::*;

#[test]
fn the_mission_has_22_marines_worth_665_points() {
    let level = Level::last_stand();
    let models = || level.force.iter().flat_map(|unit| &unit.models);
    assert_eq!(models().count(), 22);
    assert_eq!(
        models().map(|&id| level.catalogue[id].points).sum::<u16>(),
        665
    );
}

#[test]
fn each_cell_of_the_wave_table_has_the_missions_models_and_points() {
    let level = Level::last_stand();
    let totals = |cell: &Vec<Muster>| {
        let models = || cell.iter().flat_map(|unit| &unit.models);
        (
            models().count(),
            models().map(|&id| level.catalogue[id].points).sum::<u16>(),
        )
    };
    let table: Vec<Vec<_>> = level
        .waves
        .iter()
        .map(|worth| worth.iter().map(totals).collect())
        .collect();
    assert_eq!(
        table,
        [
            [(20, 100), (20, 120), (5, 70)],
            [(10, 140), (3, 150), (3, 135)],
            [(20, 340), (3, 195), (10, 230)],
            [(6, 245), (1, 160), (23, 285)],
            [(3, 480), (21, 330), (3, 420)],
            [(3, 825), (5, 675), (32, 610)],
        ]
    );
}

#[test]
fn a_saved_level_loads_the_same() {
    let level = Level::last_stand();
    let text = serde_json::to_string(&level).unwrap();
    assert_eq!(serde_json::from_str::<Level>(&text).unwrap(), level);
}
