//! `levels`: what is built in.

use serde::Serialize;

use crate::{campaign, files};

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: &'static str,
    mode: &'static str,
    kind: &'static str,
    blurb: &'static str,
}

pub fn listing(json: bool) -> String {
    let levels = files::levels::built_in().iter().map(|level| Entry {
        name: level.id(),
        title: level.name(),
        mode: level.mode(),
        kind: level.kind(),
        blurb: level.blurb(),
    });
    let campaigns = campaign::built_in().iter().map(|campaign| Entry {
        name: &campaign.id,
        title: &campaign.file.name,
        mode: campaign.file.game.id(),
        kind: "campaign",
        blurb: &campaign.file.blurb,
    });
    let all: Vec<Entry> = levels.chain(campaigns).collect();
    if json {
        return format!("{:#}\n", serde_json::json!({ "levels": all }));
    }
    let width: usize = all.iter().map(|it| it.name.len() + 2).max().unwrap_or(0);
    let line = |it: &Entry| {
        format!(
            "{:width$}{:10}{:10}{}\n",
            it.name, it.mode, it.kind, it.blurb
        )
    };
    all.iter().map(line).collect()
}
