//! Tables on demand, and the set-up sheet that takes one to a real table.

use bevy::prelude::{ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::Ui;

use super::design::LevelDesign;
use super::{Editor, fields, panels};
use crate::app::export::Export;
use crate::app::launch::fresh_seed;
use crate::app::notices::Notices;
use crate::app::sharing::{self, Shared};
use crate::app::widgets::{self, Control, icon};
use crate::files::link::Invitation;
use crate::files::records::counted;
use crate::files::themes::Theme;
use crate::files::{Level, LevelFile, sheet};
use crate::horde::generator;
use crate::jobs::Job;
use crate::table::Problem;

pub struct Tables {
    theme: generator::Theme,
    seed: Option<u64>,
    /// With the design that it started from.
    rolling: Option<(LevelDesign, Job<Result<LevelFile, Vec<Problem>>>)>,
    export: Export,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            theme: generator::Theme::Mission,
            seed: None,
            rolling: None,
            export: Export::default(),
        }
    }
}

/// The theme, the button that rolls a table, and the seed of the last one.
pub fn controls(ui: &mut Ui, editor: &mut Editor) {
    let (tables, design) = (&mut editor.tables, &editor.document.design);
    let mut seed = None;
    if design.is_horde() {
        let themes =
            generator::Theme::ALL.map(|theme| (theme, theme.title().into(), theme.blurb().into()));
        if let Some(theme) = fields::pick_explained(ui, "Theme", tables.theme.title(), 94.0, themes)
        {
            tables.theme = theme;
        }
    }
    let theme = match design.is_horde() {
        true => Theme::Horde(tables.theme),
        false => Theme::Asteroids,
    };
    let tip = format!(
        "{} Locked pieces stay, and the rest is rolled again. Undo brings yours back.",
        theme.blurb()
    );
    let is_rolling = tables.rolling.is_some();
    if Control::new("Generate", tip).selected(is_rolling).show(ui) {
        seed = Some(fresh_seed());
    }
    if let Some(mut last) = tables.seed {
        let field = ui.scope(|ui| fields::count(ui, "Seed", &mut last, 0..=999_999_999));
        field
            .response
            .on_hover_text("The seed. Type one to get its table again.");
        seed = seed.or(field.inner.then_some(last));
    }
    if let Some(seed) = seed {
        let file = design.file();
        tables.seed = Some(seed);
        tables.rolling = Some((
            design.clone(),
            Job::short(move || theme.generate(&file, seed)),
        ));
        ui.ctx().request_repaint();
    }
}

/// The set-up sheet and the link.
pub fn share_buttons(ui: &mut Ui, editor: &mut Editor, notices: &mut Notices) {
    widgets::section(ui, "Take it elsewhere");
    let tip = "Export a page to print: a plan, and each piece's measurements from the edges.";
    let sheet = Control::new("Set-up sheet", tip).icon(icon::PRINTER);
    let link = sharing::button("Pack this level into a link.");
    let [is_sheet, is_link] = ui.horizontal(|ui| [sheet.show(ui), link.show(ui)]).inner;
    if !is_sheet && !is_link {
        return;
    }
    match Level::new(editor.document.design.file(), "") {
        Ok(level) if is_link => sharing::copy(ui, Shared::Level(Invitation::to(level))),
        Ok(level) => {
            let name = editor.document.stem();
            let page = move || Ok(sheet::html(&level).into_bytes());
            editor
                .tables
                .export
                .ask("Set-up sheet", &name, "html", page);
        }
        Err(problems) => refuse(&problems, notices),
    }
}

fn refuse(problems: &[Problem], notices: &mut Notices) {
    let first = problems.iter().find(|problem| problem.is_error());
    let cause = first.map(panels::sentence).unwrap_or_default();
    notices.refuse(format!("Mend this first. {cause}"));
}

/// Shows the sheet's file dialog, and takes up a table when it is ready.
pub fn update(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
) -> Result {
    let (context, editor) = (contexts.ctx_mut()?, &mut *editor);
    let was_asking = editor.tables.export.is_asking();
    editor.tables.export.update(context, &mut notices);
    if was_asking {
        widgets::drop_keys(context);
    }
    let Some((before, mut job)) = editor.tables.rolling.take() else {
        return Ok(());
    };
    context.request_repaint();
    match job.poll() {
        None => editor.tables.rolling = Some((before, job)),
        Some(_) if before != editor.document.design => notices
            .refuse("The level changed while a table was being made, so it was left as it is."),
        Some(Err(problems)) => refuse(&problems, &mut notices),
        Some(Ok(file)) => match LevelDesign::new(file) {
            Err(cause) => notices.refuse(cause),
            Ok(design) => {
                notices.done(news(&before, &design));
                editor.document.commit();
                editor.document.design = design;
                editor.document.commit();
                editor.toolbox.select(None);
            }
        },
    }
    Ok(())
}

fn news(before: &LevelDesign, after: &LevelDesign) -> String {
    let locked = after.pieces.iter().filter(|piece| piece.locked).count();
    let frame = |design: &LevelDesign| {
        let file = design.horde()?;
        Some((file.board, file.deployment, file.edges.clone()))
    };
    let was_deployed = before
        .horde()
        .is_some_and(|file| file.force.iter().any(|squad| !squad.places.is_empty()));
    let parts = [
        (locked > 0).then(|| format!(", round {}", counted(locked, "locked piece"))),
        (frame(before) != frame(after)).then(|| ", on Last Stand's board, zone and edges".into()),
        was_deployed.then(|| ", without your fixed deployment".into()),
    ];
    let parts = String::from_iter(parts.into_iter().flatten());
    format!("A new table{parts}. Undo brings yours back.")
}
