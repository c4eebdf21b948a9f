//! The benchmarks: `cargo bench --features bench`. Not part of the library's interface.

mod dogfight;
mod horde;
#[cfg(feature = "gui")]
mod window;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One line of the table.
struct Row {
    work: String,
    measured: String,
    goal: &'static str,
}

impl Row {
    fn new(work: impl Into<String>, measured: String, goal: &'static str) -> Self {
        Self {
            work: work.into(),
            measured,
            goal,
        }
    }
}

/// Each group of benchmarks, by the name that picks it on the command line.
const GROUPS: &[(&str, fn() -> Vec<Row>)] = &[
    #[cfg(feature = "gui")]
    ("window", window::rows),
    ("horde", horde::rows),
    ("dogfight", dogfight::rows),
];

/// Prints the groups named in the arguments, or all of them, as a Markdown table.
pub fn run() {
    #[cfg(feature = "gui")]
    window::show_scene();
    let names: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    println!("| Work | Measured | Goal |\n|---|---|---|");
    for (_, rows) in GROUPS.iter().filter(|(name, _)| is_wanted(name)) {
        for row in rows() {
            println!("| {} | {} | {} |", row.work, row.measured, row.goal);
        }
    }
}

/// The time of the quickest of some runs, which is the one that other programs disturbed least.
fn quickest<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}
