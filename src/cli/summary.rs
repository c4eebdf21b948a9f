//! A batch's results as plain text.

use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::lab::{Histogram, Results};

const BAR_WIDTH: f64 = 30.0;
const MOST_BARS: u32 = 20;

pub fn describe(results: &Results) -> String {
    let games = counted(results.games(), "game");
    let mut lines = vec![
        format!(
            "{}: {games} from seed {}, {}",
            results.level.name(),
            results.first_seed,
            results.players
        ),
        "Ranges in brackets are 95% confidence intervals.".to_owned(),
        String::new(),
    ];
    if results.refused > 0 {
        let orders = counted(results.refused, "order");
        lines.push(format!(
            "The rules refused {orders} of the computer's, which is a fault in the program.\n"
        ));
    }
    if let Some(&games) = results.endings.get("stalemate") {
        lines.push(format!(
            "{} ended in a stalemate.\n",
            counted(games, "game")
        ));
    }
    let scoring = results.level.scoring();
    if scoring == Scoring::Wins {
        lines.extend(verdicts(results));
        lines.push(String::new());
    }
    lines.push(spread(scoring.measure(), results.scores()));
    lines.extend(bars(results.scores()));
    match scoring {
        Scoring::Rounds => lines.push(spread("Kills", &results.kills)),
        Scoring::Kills => lines.push(spread("Rounds survived", &results.rounds)),
        Scoring::Wins => {}
    }
    for side in [1, 0] {
        lines.push(String::new());
        lines.extend(species(results, side));
    }
    let landmarks = results.landmarks().into_iter();
    let seeds: Vec<String> = landmarks
        .map(|game| format!("{} {}", game.name, game.seed))
        .collect();
    lines.push(format!(
        "\nSeeds for the {}: {}\n",
        results.level.side_names()[0],
        seeds.join(", ")
    ));
    lines.join("\n")
}

fn verdicts(results: &Results) -> Vec<String> {
    let [first, second] = results.level.side_names().map(|side| format!("{side} win"));
    let counts = results.verdicts().into_iter().zip(results.verdict_shares());
    ([first, second, "Draws".to_owned()].into_iter().zip(counts))
        .map(|(name, (count, share))| format!("{name:14}{count:8}  {}", share.as_percent()))
        .collect()
}

fn spread(measure: &str, histogram: &Histogram) -> String {
    let (median, least, most) = (histogram.median(), histogram.min(), histogram.max());
    format!(
        "{measure}: mean {}, median {median}, from {least} to {most}",
        histogram.mean()
    )
}

fn bars(histogram: &Histogram) -> Vec<String> {
    let groups = histogram.grouped(MOST_BARS);
    let tallest = groups.iter().map(|group| group.games).max().unwrap_or(1);
    let line = |group: &crate::lab::Group| {
        let length = (group.games as f64 / tallest as f64 * BAR_WIDTH).ceil() as usize;
        let reached = histogram.at_least(*group.values.start()).as_percent();
        let (label, bar) = (group.label(), "#".repeat(length));
        format!(
            "{label:>9} {bar:0$} {1:7}  reached by {reached}",
            BAR_WIDTH as usize, group.games
        )
    };
    groups.iter().map(line).collect()
}

fn species(results: &Results, side: usize) -> Vec<String> {
    let heading = format!("{}, per game", results.level.side_names()[side]);
    let rows = results.deadliest(side).into_iter().map(|(name, toll)| {
        let (kills, deaths) = (results.per_game(toll.kills), results.per_game(toll.deaths));
        format!("  {name:28}{kills:8.2}{deaths:8.2}")
    });
    let others = results.other_losses[side].iter().map(|(cause, &lost)| {
        let cause = format!("of all those: {cause}");
        format!("  {cause:36}{:8.2}", results.per_game(lost))
    });
    std::iter::once(format!("{heading:30}   kills  deaths"))
        .chain(rows)
        .chain(others)
        .collect()
}
