use super::*;
use crate::files::levels::built_in;
use crate::horde::terrain::Shape;

#[test]
fn a_tape_reads_eighths_from_the_two_nearest_edges() {
    let tape = Tape {
        board: Vector::new(72.0, 48.0),
        units: Units::Inches,
    };
    assert_eq!(tape.place(Vector::new(-23.5, 23.2)), "W 12½″, N ¾″");
    assert_eq!(tape.place(Vector::new(37.0, -24.0)), "E −1″, S 0″");
    assert_eq!(tape.length(2.97), "3″");
}

#[test]
fn a_turned_wall_is_measured_at_the_ends_of_its_long_side_and_names_stay_text() {
    let wall = Piece {
        name: "<b>Gate</b>".into(),
        turn: 90.0,
        ..Piece::new(
            Kind::Wall,
            Vector::new(-15.0, 10.0),
            Shape::Rectangle(8.0, 1.0),
        )
    };
    let file = horde::LevelFile {
        name: "</title><script>".into(),
        terrain: vec![wall],
        ..horde::LevelFile::bare_table()
    };
    let page = html(&Level::new(LevelFile::Horde(file.into()), "").unwrap());
    assert!(page.contains(
        "<td>8″ × 1″</td><td>3¼″</td><td>–</td><td>90° cw</td><td>W 9″, N 14″</td>\
         <td><b>A</b> W 8½″, N 10″<br><b>B</b> W 8½″, N 18″</td>"
    ));
    assert!(!page.contains("<script>") && page.contains("&lt;b&gt;Gate"));
}

#[test]
fn every_piece_of_every_shipped_level_has_a_row() {
    for level in built_in() {
        let pieces = match level {
            Level::Horde(level) => level.file.terrain.len(),
            Level::Dogfight(level) => level.asteroids().len(),
        };
        let page = html(level);
        assert_eq!(page.matches("<tr><td>").count(), pieces, "{}", level.id());
        assert!(!page.contains("NaN"), "{}", level.id());
    }
}
