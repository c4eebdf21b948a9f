//! What a mission adds to the sheet: its briefing and objectives, and what it puts on the table.

use html_escape::encode_text;

use super::pen::Pen;
use super::tape::Tape;
use crate::files::drafting::Stock;
use crate::mission::{Join, Mission, Place, Team, Unit};
use crate::table::{Area, Vector, shapes};

/// On the plan, each goes by a letter and its number in the tables.
pub fn draw(pen: &mut Pen, mission: &Mission, stock: &Stock) {
    for (zone, number) in mission.zones.iter().zip(1..) {
        pen.dots(&zone.shape.outline());
        let top: Vector = zone.shape.centre() + Vector::Y * zone.shape.half();
        pen.text(top, 20.0, 0.0, &format!("Z{number}"));
    }
    for (unit, number) in mission.units.iter().zip(1..) {
        let (stands, heading) = (stock.stands(unit), stock.heading(unit));
        let fill: &str = ["#fff", "#888"][unit.side as usize];
        for (at, figure) in &stands {
            pen.shape(&figure.outline(*at, heading), fill, 1.5);
            let front: Vector = *at + shapes::toward(heading) * figure.size.y / 2.0;
            pen.line(&[*at, front], "#000", 1.5);
        }
        if let Some((at, figure)) = stands.first() {
            let behind: Vector = shapes::toward(heading) * (figure.size.y / 2.0 + pen.span(16.0));
            pen.text(*at + behind, 20.0, 0.0, &format!("U{number}"));
        }
    }
    for (marker, number) in mission.markers.iter().zip(1..) {
        let at: Vector = marker.at.into();
        pen.disc(at, 6.0, "#000");
        pen.text(
            at + Vector::Y * pen.span(19.0),
            20.0,
            0.0,
            &format!("M{number}"),
        );
    }
}

pub fn html(mission: &Mission, stock: &Stock, tape: Tape) -> String {
    let paragraphs = mission
        .briefing
        .lines()
        .filter(|line| !line.trim().is_empty());
    let briefing = String::from_iter(paragraphs.map(|it| format!("<p>{}</p>\n", encode_text(it))));
    let objectives = mission.objectives.iter().enumerate().map(|(index, it)| {
        let join: String = match it.join {
            Join::And if index == 0 => String::new(),
            join => format!("{join:?}"),
        };
        let secret: &str = ["", " An event reveals it."][usize::from(mission.is_secret(index))];
        [join, it.name.clone(), it.goal.words() + secret]
    });
    let zones = mission.zones.iter().zip(1..).map(|(zone, number)| {
        let size: String = match zone.shape {
            Area::Circle { radius, .. } => format!("Within {} of", tape.length(radius)),
            Area::Rectangle { size, .. } => {
                format!("{}, with its centre at", tape.size(size.into()))
            }
        };
        let place = format!("{size} {}", tape.place(zone.shape.centre()));
        [format!("Z{number}"), zone.name.clone(), place]
    });
    let markers = (mission.markers.iter().zip(1..)).map(|(it, number)| {
        [
            format!("M{number}"),
            it.name.clone(),
            tape.place(it.at.into()),
        ]
    });
    let units = mission.units.iter().zip(1..).map(|(unit, number)| {
        let side: &str = if unit.side == Team::Player {
            "yours"
        } else {
            "the enemy's"
        };
        let name = format!("{} ({side}): {}", unit.name, stock.words(&unit.what));
        let later: &str = ["", ". It comes later."][usize::from(mission.is_reserve(unit))];
        [format!("U{number}"), name, place(unit, tape) + later]
    });
    format!(
        "<h2>The mission</h2>\n{briefing}<p><b>It must be won by the end of round {}.</b></p>\n{}{}",
        mission.rounds,
        table(["", "Objective", "Goal"], objectives),
        table(
            ["Mark", "Zone, marker or unit", "Place"],
            zones.chain(markers).chain(units)
        ),
    )
}

fn place(unit: &Unit, tape: Tape) -> String {
    let points = match &unit.place {
        Place::Edge(edge) => return format!("Over the {} edge", edge.name()),
        Place::At(points) => Vec::from_iter(points.iter().map(|&at| tape.place(at.into()))),
    };
    let floor: String = match unit.floor {
        0 => String::new(),
        floor => format!(", on floor {}", u32::from(floor) + 1),
    };
    let facing: f32 = unit.facing.round().rem_euclid(360.0) + 0.0;
    format!("{}{floor}, facing {facing}°", points.join("; "))
}

/// Nothing, if it has no rows.
fn table(heads: [&str; 3], rows: impl Iterator<Item = [String; 3]>) -> String {
    let row = |cells: [String; 3]| {
        let [mark, name, words] = cells.each_ref().map(encode_text);
        format!(
            "<tr><th>{mark}</th><td class='words'>{name}</td><td class='words'>{words}</td></tr>\n"
        )
    };
    let heads = String::from_iter(heads.map(|head| format!("<th>{head}</th>")));
    match String::from_iter(rows.map(row)).as_str() {
        "" => String::new(),
        rows => {
            format!("<table class='mission'>\n<thead><tr>{heads}</tr></thead>\n{rows}</table>\n")
        }
    }
}
