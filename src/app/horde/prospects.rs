//! What a drag would lead to, in words: on each brood, and beside the pointer.

use bevy_egui::egui::Color32;

use super::everyone;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::preview::{Outlook, Shelter};
use crate::horde::{Game, MoveKind, MovePreview, Side, UnitId};
use crate::table::percent;

/// Whether the brood would be seen, and what it would do about the unit.
pub fn of_brood(
    game: &Game,
    brood: UnitId,
    preview: &MovePreview,
    outlook: Option<&Outlook>,
) -> (String, Color32) {
    let firers = outlook.and_then(|outlook| outlook.firers.get(&brood));
    let mut lines = vec![match (preview.sees.contains(&brood), firers) {
        (true, Some(count)) => format!("{}  {count} of yours can fire", icon::EYE),
        (true, None) => icon::EYE.to_owned(),
        (false, _) => icon::EYE_SLASH.to_owned(),
    }];
    let charge: Option<&f64> = outlook.and_then(|outlook| outlook.charges.get(&brood));
    if let Some(&chance) = charge.filter(|_| game[brood].side == Side::Defender) {
        lines.push(format!(
            "{}  Your charge: {} before overwatch",
            icon::SWORD,
            percent(chance)
        ));
    }
    let (own_lines, is_scripted): (usize, bool) = (lines.len(), super::is_scripted(game));
    let attacks = outlook
        .map(|outlook| outlook.attacks(Some(brood)))
        .unwrap_or_default();
    if attacks.fires > 0.0 {
        let (chance, wounds) = (percent(attacks.fires), wounds(attacks.wounds));
        lines.push(format!(
            "{}  Fires at you: {chance}, {wounds}",
            icon::CROSSHAIR
        ));
    }
    if attacks.charges > 0.0 {
        lines.push(format!(
            "{}  Charges you: {}",
            icon::SWORD,
            percent(attacks.charges)
        ));
    }
    if lines.len() > own_lines {
        return (lines.join("\n"), Tone::Bad.colour());
    }
    let unleashed = preview.kept_back.iter().filter(|_| !is_scripted);
    let threat = preview
        .threats
        .iter()
        .chain(unleashed)
        .find(|threat| threat.unit == brood);
    let instead = attacks.other_prey.map(|prey| &game[prey].name);
    lines.extend(match (threat, instead) {
        (Some(threat), _) if is_scripted && threat.has_prey_below => {
            Some("Must clear the floors below first".into())
        }
        (Some(threat), instead) => Some(format!(
            "{}  Could charge you, at best {}{}",
            icon::WARNING,
            percent(threat.chance),
            instead.map_or(String::new(), |prey| format!(",\nbut goes for {prey}")),
        )),
        (None, instead) => instead.map(|prey| format!("Goes for {prey}")),
    });
    (
        lines.join("\n"),
        threat.map_or(theme::TEXT, |_| Tone::Caution.colour()),
    )
}

fn wounds(mean: f64) -> String {
    match mean {
        ..0.05 => "<0.1 wounds".to_owned(),
        _ => format!("{mean:.1} wounds"),
    }
}

/// Against the broods' guns as they stand if there are any, and otherwise from the ground alone.
pub fn cover(game: &Game, preview: &MovePreview, outlook: Option<&Outlook>) -> String {
    let ghosts = &preview.ghosts;
    let known = outlook.filter(|outlook| !outlook.shelter.is_empty());
    let mut shelters = match known {
        Some(outlook) => Vec::from_iter(outlook.shelter.values().copied()),
        None => Vec::from_iter(
            ghosts
                .iter()
                .map(|ghost| ghost.cover.map_or(Shelter::Open, Shelter::Cover)),
        ),
    };
    shelters.sort_unstable();
    let is_indoors = ghosts
        .iter()
        .any(|ghost| game.terrain().in_ruin(ghost.spot));
    if known.is_none() && is_indoors && shelters.first() == Some(&Shelter::Open) {
        return "Cover only where the ruin hides it".to_owned();
    }
    let counts = shelters.chunk_by(|a, b| a == b).map(|alike| {
        let count = if alike.len() == shelters.len() {
            "All".into()
        } else {
            alike.len().to_string()
        };
        match alike[0] {
            Shelter::Hidden => format!("{count} hidden"),
            Shelter::Cover(save) => format!("{count} in {save}+ cover"),
            Shelter::Open => format!("{count} in the open"),
        }
    });
    let when = known.map_or("", |_| "For now: ");
    format!(
        "{}  {when}{}",
        icon::SHIELD,
        Vec::from_iter(counts).join(", ")
    )
}

/// The unit's best shot and the swarm's answer. `is_current` is false while the pointer is ahead
/// of the trials.
pub fn of_turn(game: &Game, kind: MoveKind, outlook: &Outlook, is_current: bool) -> Vec<String> {
    let shot = match &outlook.best_shot {
        Some((target, chain)) => {
            let harm = everyone::harm(game, *target, chain);
            Some(format!(
                "{}  Best shot: {}, {harm}",
                icon::EYE,
                game[*target].name
            ))
        }
        None => matches!(
            kind,
            MoveKind::Move | MoveKind::Jump | MoveKind::Glide | MoveKind::Swoop
        )
        .then(|| format!("{}  No shot from here", icon::EYE_SLASH)),
    };
    if outlook.trials == 0 {
        return Vec::from_iter(shot);
    }
    let attacks = outlook.attacks(None);
    let harms = [
        (attacks.fires > 0.0).then(|| format!("fired at {}", percent(attacks.fires))),
        (attacks.charges > 0.0).then(|| format!("charged {}", percent(attacks.charges))),
        (attacks.wounds > 0.0).then(|| wounds(attacks.wounds)),
    ];
    let answer = match Vec::from_iter(harms.into_iter().flatten()).join(", ") {
        none if none.is_empty() => format!("{}  Next turn: not attacked", icon::CHECK),
        harms => format!("{}  Next turn: {harms}", icon::WARNING),
    };
    let basis = match is_current {
        true => format!(
            "In {} trials, without your kills or a new wave",
            outlook.trials
        ),
        false => "Catching up…".to_owned(),
    };
    shot.into_iter().chain([answer, basis]).collect()
}
