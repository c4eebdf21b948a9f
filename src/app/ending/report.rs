//! The battle report: one HTML file that needs no other, with a picture of each round.
//!
//! The table and each drawing are stored once, and every round's picture refers to them.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_safe as text;
use image::ImageFormat;

use super::rounds::{self, Figure, Round};
use super::summary::Summary;
use crate::app::art::{self, Picture, Pixmap};
use crate::app::coach::par::in_words;
use crate::app::mission::Row;
use crate::app::{charts, export, theme};
use crate::coach::ParScore;
use crate::files::{Casualty, Save, commonest};

const TABLE_PIXELS: u32 = 1300;
const DRAWING_PIXELS: u32 = 128;
/// The arm of the cross that marks a loss, as a share of the table's width.
const CROSS: f32 = 0.005;

pub fn html(save: &Save, summary: &Summary, par: &[(&str, ParScore)]) -> Result<String, String> {
    let table = rounds::table(save, TABLE_PIXELS);
    let rounds = rounds::of(save);
    let names: BTreeSet<&str> = rounds
        .iter()
        .flat_map(|round| &round.figures)
        .map(|figure| figure.drawing.as_str())
        .collect();
    let names = Vec::from_iter(names);
    let pictures: String = rounds
        .iter()
        .map(|round| round_card(round, summary, &table, &names))
        .collect();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}: {}</title>\n<style>\n{}{}</style>\n{}\n\
         <div class=\"cards\" style=\"--least:24rem\">{}{}</div>\n\
         <div class=\"cards\" style=\"--least:16rem\">{}</div>\n{}\n\
         <div class=\"cards\" style=\"--least:26rem\">{pictures}</div>\n\
         <footer>Played in Empty Chair. A cross marks each loss of the round.</footer>\n</html>\n",
        text(summary.level.name()),
        text(&summary.headline),
        palette(summary),
        include_str!("report.css"),
        header(summary) + &story(summary) + &par_cards(par),
        card(summary.strength_title(), &strength(summary)),
        card("Luck against expectation", &luck(summary)),
        lists(summary),
        definitions(&table, &names)?,
    ))
}

fn palette(summary: &Summary) -> String {
    let [first, second] = charts::side_colours(&summary.level);
    let colours = [
        ("room", theme::ROOM),
        ("panel", theme::PANEL),
        ("raised", theme::RAISED),
        ("edge", theme::EDGE),
        ("text", theme::TEXT),
        ("muted", theme::MUTED),
        ("accent", theme::ACCENT),
        ("first", first),
        ("second", second),
    ];
    let variables = colours.map(|(name, colour)| format!("--{name}: {}; ", colour.to_hex()));
    format!(":root {{ {}}}\n", variables.concat())
}

fn header(summary: &Summary) -> String {
    let banner = match (summary.is_new_best, summary.is_assisted) {
        (true, _) => "New record",
        (_, true) => "Assisted",
        _ => "Battle report",
    };
    format!(
        "<header><p class=\"banner\">{banner}</p><h1>{}</h1><p>{}</p><p class=\"quiet\">{}</p></header>",
        text(&summary.headline),
        text(&summary.epilogue()),
        text(&summary.particulars),
    )
}

fn story(summary: &Summary) -> String {
    let told = summary
        .paragraphs
        .iter()
        .map(|it| format!("<p class=\"told\">{}</p>", text(it)));
    let mut cards: String = card("The story", &String::from_iter(told));
    let objective = |row: &Row| {
        let (.., status) = row.look();
        format!(
            "<p><span class=\"quiet\">{}</span> <b>{}</b>: {status}<br><span class=\"quiet\">{}</span></p>",
            row.join,
            text(&row.name),
            text(&row.terms)
        )
    };
    if !summary.objectives.is_empty() {
        cards += &card(
            "Objectives",
            &String::from_iter(summary.objectives.iter().map(objective)),
        );
    }
    format!("\n<div class=\"cards\" style=\"--least:24rem\">{cards}</div>")
}

fn par_cards(par: &[(&str, ParScore)]) -> String {
    let each = |&(name, score): &(&str, ParScore)| {
        card(
            &format!("Par: {name}"),
            &format!("<p>{}</p>", in_words(score)),
        )
    };
    let cards: String = par.iter().map(each).collect();
    format!("\n<div class=\"cards\" style=\"--least:12rem\">{cards}</div>")
}

fn card(title: &str, body: &str) -> String {
    format!("<section><h2>{title}</h2>{body}</section>\n")
}

fn meter(side: usize, name: &str, figure: &str, share: f64) -> String {
    let (name, percent) = (text(name), share * 100.0);
    format!(
        "<div class=\"meter side{side}\" style=\"--share:{percent:.0}%\"><span>{name}</span><b>{figure}</b></div>"
    )
}

fn luck(summary: &Summary) -> String {
    let row = |luck| {
        let (figures, verdict) = summary.describe_luck(luck);
        meter(luck.side, &figures, &verdict, luck.percentile())
    };
    summary.story.luck.iter().map(row).collect()
}

fn lists(summary: &Summary) -> String {
    let list = |(title, side, rows): (&str, usize, Vec<(&str, u32)>)| {
        let Some(&(_, most)) = rows.first() else {
            return card(title, "<p class=\"quiet\">None</p>");
        };
        let row = |(name, count): (&str, u32)| {
            meter(
                side,
                name,
                &count.to_string(),
                f64::from(count) / f64::from(most),
            )
        };
        card(title, &rows.into_iter().map(row).collect::<String>())
    };
    summary.lists().map(list).concat()
}

fn strength(summary: &Summary) -> String {
    const LEFT: f64 = 44.0;
    const WIDTH: f64 = 440.0;
    const BOTTOM: f64 = 170.0;
    const HEIGHT: f64 = 160.0;
    let strength = &summary.story.strength;
    let (first, last) = (
        strength.first().map_or(0, |entry| entry.0),
        strength.last().map_or(0, |entry| entry.0),
    );
    let most = strength
        .iter()
        .flat_map(|(_, both)| *both)
        .max()
        .unwrap_or(0)
        .max(1);
    let x = |round: u32| {
        LEFT + WIDTH * f64::from(round.saturating_sub(first))
            / f64::from(last.saturating_sub(first).max(1))
    };
    let y = |value: u32| BOTTOM - HEIGHT * f64::from(value) / f64::from(most);
    let mut svg = String::from(
        "<svg viewBox=\"0 0 500 192\" role=\"img\" aria-label=\"Each side's strength by round\">",
    );
    for value in [0, most / 2, most] {
        let (y, right) = (y(value), LEFT + WIDTH);
        svg += &format!("<line x1=\"{LEFT}\" x2=\"{right}\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>");
        svg += &format!(
            "<text x=\"{LEFT}\" y=\"{y:.1}\" dx=\"-6\" dy=\"4\" text-anchor=\"end\">{value}</text>"
        );
    }
    for (round, _) in strength.iter().step_by(strength.len() / 14 + 1) {
        svg += &format!(
            "<text x=\"{:.1}\" y=\"{BOTTOM}\" dy=\"18\" text-anchor=\"middle\">{round}</text>",
            x(*round)
        );
    }
    for side in 0..2 {
        let points: String = strength
            .iter()
            .map(|(round, both)| format!("{:.1},{:.1} ", x(*round), y(both[side])))
            .collect();
        svg += &format!("<polyline class=\"side{side}\" points=\"{points}\"/>");
    }
    let [solid, dashed] = [0, 1].map(|side| side_name(summary, side));
    format!("{svg}</svg><p class=\"quiet\">{solid} solid, {dashed} dashed</p>")
}

fn side_name(summary: &Summary, side: usize) -> String {
    format!(
        "<span class=\"name side{side}\">{}</span>",
        summary.level.side_names()[side]
    )
}

fn definitions(table: &Picture, names: &[&str]) -> Result<String, String> {
    let address = |pixmap: &Pixmap, format: ImageFormat| {
        let bytes = export::encode(pixmap, format)?;
        Ok::<_, String>(format!(
            "data:{};base64,{}",
            format.to_mime_type(),
            STANDARD.encode(bytes)
        ))
    };
    let [left, top, width, height] = view(table);
    let mut svg = format!(
        "<svg width=\"0\" height=\"0\" style=\"position:absolute\"><defs>\n\
         <image id=\"table\" x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" href=\"{}\"/>\n",
        address(&table.pixmap, ImageFormat::Jpeg)?
    );
    for (index, name) in names.iter().enumerate() {
        let drawing = art::drawing(name, DRAWING_PIXELS)
            .or_else(|| art::drawing("horde/unknown", DRAWING_PIXELS));
        let address = address(&drawing.ok_or("a drawing is missing")?, ImageFormat::Png)?;
        svg += &format!(
            "<image id=\"d{index}\" x=\"-0.5\" y=\"-0.5\" width=\"1\" height=\"1\" href=\"{address}\"/>\n"
        );
    }
    Ok(svg + "</defs></svg>")
}

/// The table's left, top, width and height. SVG's y runs south.
fn view(table: &Picture) -> [f32; 4] {
    let size = table.high - table.low;
    [table.low.x, -table.high.y, size.x, size.y]
}

fn piece(figure: &Figure, names: &[&str]) -> String {
    let Figure {
        drawing,
        at,
        heading,
        size,
        frame,
    } = figure;
    let index = names.partition_point(|name| *name < drawing.as_str());
    let (x, y, base, corner) = (at.x, -at.y, art::BASE_SHARE, -art::BASE_SHARE / 2.0);
    let place =
        format!("transform=\"translate({x:.2} {y:.2}) rotate({heading:.0}) scale({size:.2})\"");
    let square = format!("d=\"M{corner:.3} {corner:.3}h{base:.3}v{base:.3}h-{base:.3}z\"");
    let frame = frame.map(|side| format!("<path class=\"mark side{side}\" {square} {place}/>"));
    format!(
        "<use href=\"#d{index}\" {place}/>{}",
        frame.unwrap_or_default()
    )
}

fn round_card(round: &Round, summary: &Summary, table: &Picture, names: &[&str]) -> String {
    let title = match round.number {
        0 => "Deployment".to_owned(),
        number => format!("After round {number}"),
    };
    let [left, top, width, height] = view(table);
    let fallen = || {
        summary
            .story
            .casualties
            .iter()
            .filter(|lost| lost.round == round.number)
    };
    let cross = |lost: &Casualty| {
        let (arm, span) = (width * CROSS, width * CROSS * 2.0);
        let (side, x, y) = (lost.side, lost.at.x - arm, -lost.at.y - arm);
        format!(
            "<path class=\"mark side{side}\" d=\"M{x:.2} {y:.2}l{span:.2} {span:.2}m0 -{span:.2}l-{span:.2} {span:.2}\"/>"
        )
    };
    let mut body = format!(
        "<svg viewBox=\"{left} {top} {width} {height}\" role=\"img\" aria-label=\"{title}\"><use href=\"#table\"/>"
    );
    body.extend(
        fallen()
            .map(cross)
            .chain(round.figures.iter().map(|figure| piece(figure, names))),
    );
    body += "</svg>";
    for side in 0..2 {
        let losses = commonest(
            fallen()
                .filter(|lost| lost.side == side)
                .map(|lost| lost.species.as_str()),
        );
        let losses = Vec::from_iter(
            losses
                .iter()
                .map(|(species, count)| format!("{count} × {}", text(species))),
        );
        if !losses.is_empty() {
            body += &format!(
                "<p class=\"quiet\">{} lost {}</p>",
                side_name(summary, side),
                losses.join(", ")
            );
        }
    }
    card(&title, &body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Level, LevelFile};
    use crate::horde;
    use crate::lab::Trial;

    #[test]
    fn a_report_pictures_each_round_and_keeps_names_as_text() {
        let mut file = horde::LevelFile::last_stand();
        file.name = "<script>alert(1)</script>".into();
        file.force
            .iter_mut()
            .for_each(|squad| squad.name = "<script>".into());
        let Ok(Level::Horde(level)) = Level::new(LevelFile::Horde(file.into()), "test") else {
            panic!("the level is sound");
        };
        let setup = horde::Setup {
            defender: horde::Seat::Hold,
            max_rounds: Some(2),
            ..Default::default()
        };
        let save = Trial::horde(level, setup).save(1).unwrap();
        let par = [("hold", ParScore::Scored(save.score(0)))];
        let html = html(&save, &Summary::new(&save, None), &par).unwrap();
        assert!(html.contains("<h2>The story</h2><p class=\"told\">"));
        assert!(html.contains("<h2>Par: hold</h2><p>2 rounds, "));
        assert!(!html.contains("<script") && html.contains("&lt;script&gt;alert(1)"));
        assert_eq!(html.matches("href=\"#table\"").count(), 3);
        assert!(html.contains("<h2>Deployment</h2>") && html.contains("<h2>After round 2</h2>"));
        assert!(
            html.split("href=\"")
                .skip(1)
                .all(|link| link.starts_with('#') || link.starts_with("data:"))
        );
    }
}
