//! The choice of what each kind of model in a unit fires.

use bevy_egui::egui::{Ui, vec2};

use crate::app::widgets::{self, Control};
use crate::horde::army::{Profile, ProfileId, Rule, WeaponId};
use crate::horde::rules::shooting;
use crate::horde::{Game, ModelId, UnitId};

type Picks = Vec<(ModelId, Vec<WeaponId>)>;

/// Models of one profile that have the same guns left.
struct Kind {
    profile: ProfileId,
    guns: Vec<WeaponId>,
    models: Vec<ModelId>,
}

fn kinds(game: &Game, unit: UnitId) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for model in game.members(unit) {
        let mut guns: Vec<WeaponId> = Vec::new();
        for gun in shooting::loaded_guns(game, model) {
            if !guns.contains(&gun.weapon) {
                guns.push(gun.weapon);
            }
        }
        match kinds
            .iter_mut()
            .find(|kind| kind.profile == model.profile && kind.guns == guns)
        {
            Some(kind) => kind.models.push(model.id),
            None => kinds.push(Kind {
                profile: model.profile,
                guns,
                models: vec![model.id],
            }),
        }
    }
    kinds.retain(|kind| !kind.guns.is_empty());
    kinds
}

pub fn has_choice(game: &Game, unit: UnitId) -> bool {
    kinds(game, unit)
        .iter()
        .map(|kind| kind.guns.len())
        .sum::<usize>()
        > 1
}

pub fn show(ui: &mut Ui, game: &Game, unit: UnitId, picks: &mut Picks) {
    for kind in kinds(game, unit) {
        let picked: Option<Vec<WeaponId>> = picks
            .iter()
            .find(|pick| pick.0 == kind.models[0])
            .map(|pick| pick.1.clone());
        let chosen: Option<Vec<WeaponId>> = ui
            .push_id(kind.models[0], |ui| row(ui, game, &kind, picked.clone()))
            .inner;
        if chosen != picked {
            picks.retain(|pick| !kind.models.contains(&pick.0));
            picks.extend(
                kind.models
                    .iter()
                    .filter_map(|&model| Some((model, chosen.clone()?))),
            );
        }
    }
    if game.has_hull(unit) {
        widgets::note(
            ui,
            "Click guns in order: on the move, the first stay steady.",
        );
    }
    if game[unit].rules.has(Rule::MachineSpirit) && game[unit].turn.shot_at().is_none() {
        widgets::note(
            ui,
            "Leave a gun out, and the Machine Spirit can then fire it at a second target.",
        );
    }
}

/// With `None` the rules choose. Gives the choice as the player leaves it.
fn row(
    ui: &mut Ui,
    game: &Game,
    kind: &Kind,
    picked: Option<Vec<WeaponId>>,
) -> Option<Vec<WeaponId>> {
    let (profile, count): (&Profile, usize) = (&game[kind.profile], kind.models.len());
    let fires_several: bool =
        profile.weapons_per_turn() > 1 || kind.guns.iter().any(|&gun| game[gun].has(Rule::Mounted));
    let listed: Vec<WeaponId> = picked.clone().unwrap_or_default();
    let mut chosen: Option<Vec<WeaponId>> = picked.clone();
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.spacing_mut().interact_size.y = 22.0;
    widgets::note(ui, format!("{count} {}", profile.name_for(count)));
    ui.horizontal_wrapped(|ui| {
        let best: Control = Control::new("Best", "Whatever should do the most harm to the target.");
        if best.selected(picked.is_none()).show(ui) {
            chosen = None;
        }
        for &gun in &kind.guns {
            let place: Option<usize> = listed.iter().position(|&other| other == gun);
            let label: String = match place.filter(|_| listed.len() > 1) {
                Some(place) => format!("{}. {}", place + 1, game[gun].name),
                None => game[gun].name.clone(),
            };
            if Control::new(label, game[gun].summary())
                .selected(place.is_some())
                .show(ui)
            {
                let others = listed
                    .iter()
                    .copied()
                    .filter(|&other| fires_several && other != gun);
                let guns: Vec<WeaponId> = others.chain(place.is_none().then_some(gun)).collect();
                chosen = (!guns.is_empty()).then_some(guns);
            }
        }
        let hold: Control = Control::new("Hold", "These models do not fire.");
        if hold
            .selected(picked.is_some() && listed.is_empty())
            .show(ui)
        {
            chosen = Some(Vec::new());
        }
    });
    chosen
}
