//! Lets a script find what is on screen, for the window tests and the manual's pictures.
//!
//! With `EMPTYCHAIR_INSPECT` set to a path, every frame writes there the labels and positions that
//! egui collects for screen readers. A page that has a `sight` gets them there.
//! The script still uses the real mouse and keyboard.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, accesskit};
use bevy_egui::{EguiContext, EguiOutput};
use serde_json::{Value, json};

use super::board::{Scenery, Viewport};
use super::horde::Director;
use super::play::Session;
use super::screen::Screen;
use super::widgets::Clearance;
use crate::{horde, storage};

#[derive(Resource)]
struct Report(PathBuf);

pub(super) fn plugin(app: &mut App) {
    #[cfg(target_family = "wasm")]
    let path = crate::browser::is_inspected().then_some("");
    #[cfg(not(target_family = "wasm"))]
    let path = std::env::var_os("EMPTYCHAIR_INSPECT");
    if let Some(path) = path {
        app.insert_resource(Report(path.into()))
            .add_systems(Last, write);
    }
}

fn write(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    report: Res<Report>,
    viewport: Res<Viewport>,
    screen: Res<State<Screen>>,
    scenery: Res<Scenery>,
    director: Res<Director>,
    horde: Option<Res<Session<horde::Game>>>,
    mut frame: Local<u64>,
) -> Result {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let Some(tree) = &output.platform_output.accesskit_update else {
        return Ok(());
    };
    *frame += 1;
    let pixels = output.pixels_per_point;
    let origin = viewport.to_screen(crate::table::Vector::ZERO) * pixels;
    let widgets = tree
        .nodes
        .iter()
        .filter_map(|(_, node)| describe(node, pixels));
    let clearance = Clearance::latest(context.get_mut());
    let corners =
        |rect: &Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|at| at * pixels);
    let all = |rects: &[Rect]| Vec::from_iter(rects.iter().map(corners));
    let edge = scenery.edge();
    let table = Rect::from_two_pos(viewport.to_screen(-edge), viewport.to_screen(edge));
    let seen = json!({
        "board": corners(&viewport.rect()),
        "table": corners(&table),
        "featured": all(&clearance.featured),
        "floating": all(&[clearance.cards, clearance.labels].concat()),
        "is_swarming": horde.is_some_and(|horde| horde.game().side() == horde::Side::Attacker),
        "swarm_turn": director.pace.swarm_turn,
        "frame": *frame,
        "screen": format!("{:?}", screen.get()),
        "origin": [origin.x, origin.y],
        "scale": viewport.scale() * pixels,
        "widgets": widgets.collect::<Vec<Value>>(),
    });
    let json = seen.to_string();
    Ok(storage::write_unflushed(&report.0, json.as_bytes())?)
}

fn describe(node: &accesskit::Node, pixels: f32) -> Option<Value> {
    if node.role() == accesskit::Role::TextRun {
        return None;
    }
    let bounds = node.bounds()?;
    let label = node.label().or(node.value()).or(node.placeholder())?;
    let half = f64::from(pixels) / 2.0;
    Some(json!({
        "label": label,
        "role": format!("{:?}", node.role()),
        "at": [(bounds.x0 + bounds.x1) * half, (bounds.y0 + bounds.y1) * half],
        "enabled": !node.is_disabled(),
    }))
}
