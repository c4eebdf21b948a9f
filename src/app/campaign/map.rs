//! The branching map: the way so far, the choice ahead, and where each result would lead.

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    self, Align, Align2, Color32, Painter, Pos2, Rect, Response, ScrollArea, Sense, Shape, Stroke,
    StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::app::{art, board};
use crate::campaign::{Campaign, CampaignFile, Map, Road, Run, Stage};

const TILE: f32 = 56.0;
const ROW: f32 = 104.0;
const NARROWEST_COLUMN: f32 = 104.0;
/// A stop's picture stands this far above the middle of its row, over its name.
const RAISED: f32 = 9.0;

/// Where a stop lies for this run.
#[derive(Clone, Copy, PartialEq)]
enum Lie {
    Behind,
    Next,
    Beyond,
    Missed,
}

/// A battle's table, this many points across.
pub fn thumbnail(
    context: &egui::Context,
    campaign: &Campaign,
    battle: usize,
    points: f32,
) -> TextureHandle {
    let (level, pixels) = (
        campaign.level(battle),
        (points * context.pixels_per_point()) as u32,
    );
    let key = (
        &campaign.id,
        &campaign.file.battles[battle].level,
        level.name(),
        pixels,
    );
    board::texture(context, key, || art::board(level, pixels))
}

/// Gives the battle that was clicked.
pub fn show(ui: &mut Ui, run: &Run, picked: Option<usize>) -> Option<usize> {
    let map: Map = run.file().map();
    let width: f32 = ui
        .available_width()
        .max(NARROWEST_COLUMN * map.columns.len() as f32);
    let size: Vec2 = vec2(width, ROW * map.rows() as f32 + 12.0);
    let shown = ScrollArea::horizontal().id_salt("map").show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let lies: Vec<Lie> = lies(run);
        let chart = Chart {
            run,
            map,
            rect,
            lies,
            picked,
        };
        chart.paper(ui.painter());
        let mut roads: Vec<&Road> = chart.map.roads.iter().collect();
        roads.sort_by_key(|road| {
            (
                chart.lies[road.from] == Lie::Behind,
                chart.lies[road.to] != Lie::Missed,
            )
        });
        roads
            .into_iter()
            .for_each(|road| chart.road(ui.painter(), road));
        (0..chart.lies.len()).fold(None, |clicked, stop| {
            chart.stop(ui, stop).clicked().then_some(stop).or(clicked)
        })
    });
    shown.inner
}

fn lies(run: &Run) -> Vec<Lie> {
    let file: &CampaignFile = run.file();
    let (path, ahead): (Vec<usize>, Vec<usize>) = match run.stage() {
        Stage::Battle(battle) => (run.path(), vec![battle]),
        _ => (run.path(), run.ahead()),
    };
    let beyond = Vec::from_iter(ahead.iter().map(|&stop| file.beyond(stop)));
    let lie = |stop: usize| match () {
        () if path.contains(&stop) => Lie::Behind,
        () if ahead.contains(&stop) => Lie::Next,
        () if beyond.iter().any(|reached| reached[stop]) => Lie::Beyond,
        () => Lie::Missed,
    };
    (0..file.battles.len() + file.endings.len())
        .map(lie)
        .collect()
}

struct Chart<'a> {
    run: &'a Run,
    map: Map,
    rect: Rect,
    lies: Vec<Lie>,
    picked: Option<usize>,
}

impl Chart<'_> {
    fn at(&self, stop: usize) -> Pos2 {
        let inside: Rect = self.rect.shrink2(vec2(0.0, 6.0));
        inside.lerp_inside(Vec2::from(self.map.place(stop))) - vec2(0.0, RAISED)
    }

    fn paper(&self, painter: &Painter) {
        const GRID: usize = 28;
        painter.rect(
            self.rect,
            theme::ROUNDING + 2,
            theme::PANEL,
            (1.0, theme::RAISED),
            StrokeKind::Inside,
        );
        for x in (GRID / 2..self.rect.width() as usize).step_by(GRID) {
            for y in (GRID / 2..self.rect.height() as usize).step_by(GRID) {
                painter.circle_filled(self.rect.min + vec2(x as f32, y as f32), 1.0, theme::RAISED);
            }
        }
        for (row, (words, colour)) in [
            ("—  either way", theme::MUTED),
            ("- -  after a loss", Tone::Bad.colour()),
            ("—  after a win", Tone::Good.colour()),
        ]
        .into_iter()
        .enumerate()
        {
            let at: Pos2 = self.rect.left_bottom() + vec2(10.0, -8.0 - 15.0 * row as f32);
            painter.text(
                at,
                Align2::LEFT_BOTTOM,
                words,
                theme::plain(theme::SMALL),
                colour.gamma_multiply(0.7),
            );
        }
    }

    fn road(&self, painter: &Painter, road: &Road) {
        let path: Vec<usize> = self.run.path();
        let is_taken: bool = path.windows(2).any(|pair| pair == [road.from, road.to]);
        let is_last: bool = path.last() == Some(&road.from);
        let usual: Color32 = match (road.after_win, road.after_loss) {
            (true, true) => theme::MUTED,
            (true, false) => Tone::Good.colour(),
            (false, _) => Tone::Bad.colour(),
        };
        let (width, colour, is_lit): (f32, Color32, bool) =
            match (self.lies[road.from], self.lies[road.to]) {
                _ if is_taken => (3.5, theme::ACCENT, true),
                (Lie::Behind, Lie::Next) if is_last && self.picked == Some(road.to) => {
                    (2.5, theme::ACCENT, true)
                }
                (Lie::Behind, Lie::Next) if is_last => (1.5, theme::ACCENT, true),
                (Lie::Behind, Lie::Beyond) if is_last && self.run.stage() != Stage::Map => {
                    (2.0, usual, false)
                }
                (Lie::Next, _) if self.picked == Some(road.from) => (2.0, usual, false),
                (Lie::Next | Lie::Beyond, _) => (1.5, usual.gamma_multiply(0.38), false),
                (Lie::Behind | Lie::Missed, _) => (1.0, theme::HOVERED, false),
            };
        let out: Vec2 = vec2(TILE / 2.0, 0.0);
        let (from, to): (Pos2, Pos2) = (self.at(road.from) + out, self.at(road.to) - out);
        // A road that passes a column turns before it, to keep clear of the stops there.
        let gap: f32 = self.rect.width() / self.map.columns.len() as f32 - TILE;
        let (turned, bend): (Pos2, Vec2) = (Pos2::new(from.x + gap, to.y), vec2(gap / 2.0, 0.0));
        let (points, stroke) = (
            [from, from + bend, turned - bend, turned],
            Stroke::new(width, colour),
        );
        let curve =
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
        let mut line: Vec<Pos2> = curve.flatten(Some(0.1));
        line.extend((to.x > turned.x + 1.0).then_some(to));
        match road.after_win || is_lit {
            true => drop(painter.line(line, stroke)),
            false => painter.extend(Shape::dashed_line(&line, stroke, 6.0, 4.0)),
        }
    }

    fn stop(&self, ui: &mut Ui, stop: usize) -> Response {
        let (file, lie): (&CampaignFile, Lie) = (self.run.file(), self.lies[stop]);
        let tile = Rect::from_center_size(self.at(stop), Vec2::splat(TILE));
        let response: Response = ui.interact(tile, ui.id().with(stop), Sense::click());
        let label = format!("On the map: {}", file.stop_name(stop));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
        let (ring, ink): (Stroke, Color32) = match lie {
            _ if self.picked == Some(stop) => (Stroke::new(3.0, theme::ACCENT), theme::ACCENT),
            Lie::Behind => (Stroke::new(2.0, theme::ACCENT), theme::TEXT),
            Lie::Next => (Stroke::new(2.0, theme::TEXT), theme::TEXT),
            Lie::Beyond => (Stroke::new(1.0, theme::MUTED), theme::MUTED),
            Lie::Missed => (
                Stroke::new(1.0, theme::EDGE),
                theme::MUTED.gamma_multiply(0.5),
            ),
        };
        let painter: &Painter = ui.painter();
        if let Some(battle) = file.battles.get(stop) {
            let picture: TextureHandle = thumbnail(ui.ctx(), self.run.campaign(), stop, 2.0 * TILE);
            // The middle of the table, without its rim.
            let part: Vec2 =
                0.86 * picture.size_vec2().min_elem() * Vec2::splat(1.0) / picture.size_vec2();
            let image =
                egui::Image::new(&picture).uv(Rect::from_center_size(Pos2::new(0.5, 0.5), part));
            let light: u8 = if lie == Lie::Missed { 80 } else { 255 };
            (image
                .tint(Color32::from_gray(light))
                .corner_radius(theme::ROUNDING + 4))
            .paint_at(ui, tile);
            painter.rect_stroke(tile, theme::ROUNDING + 4, ring, StrokeKind::Middle);
            if battle.rival > 0 && lie != Lie::Missed {
                badge(
                    painter,
                    tile.left_top(),
                    icon::SKULL,
                    Tone::Attacker.colour(),
                );
            }
            match self.run.chapters().iter().find(|it| it.battle == stop) {
                Some(it) if it.is_won => {
                    badge(painter, tile.right_top(), icon::CHECK, Tone::Good.colour())
                }
                Some(_) => badge(painter, tile.right_top(), icon::X, Tone::Bad.colour()),
                None => {}
            }
        } else {
            let fill: Color32 = if lie == Lie::Behind {
                theme::CHOSEN
            } else {
                theme::RAISED
            };
            painter.circle(tile.center(), TILE / 2.0 - 2.0, fill, ring);
            painter.text(
                tile.center(),
                Align2::CENTER_CENTER,
                icon::FLAG_BANNER,
                theme::plain(theme::HEADING),
                ink,
            );
        }
        let room: f32 = self.rect.width() / self.map.columns.len() as f32 - 8.0;
        let mut name = LayoutJob::simple(
            file.stop_name(stop).into(),
            theme::bold(theme::SMALL),
            ink,
            room,
        );
        (name.halign, name.wrap.max_rows) = (Align::Center, 2);
        let (name, at) = (
            painter.layout_job(name),
            tile.center_bottom() + vec2(0.0, 4.0),
        );
        painter.rect_filled(
            name.rect.translate(at.to_vec2()).expand(1.0),
            3,
            theme::PANEL,
        );
        painter.galley(at, name, ink);
        response.on_hover_ui(|ui| self.tip(ui, stop))
    }

    fn tip(&self, ui: &mut Ui, stop: usize) {
        let file: &CampaignFile = self.run.file();
        widgets::strong(ui, file.stop_name(stop), theme::TEXT);
        let Some(battle) = file.battles.get(stop) else {
            ui.label("An ending.");
            return;
        };
        widgets::note(
            ui,
            format!("The mission is {}.", self.run.campaign().level(stop).name()),
        );
        for (result, sequel) in [("Won", &battle.won), ("Lost", &battle.lost)] {
            ui.label(format!(
                "{result}, it leads to {}.",
                sequel.next.join(" or ")
            ));
        }
        if let Some(rival) = file.rival.as_ref().filter(|_| battle.rival > 0) {
            ui.label(format!("{} comes to this battle.", rival.name));
        }
    }
}

fn badge(painter: &Painter, corner: Pos2, sign: &str, colour: Color32) {
    let at: Pos2 = corner + vec2(0.0, 3.0);
    painter.circle(at, 9.5, theme::ROOM, (1.5, colour));
    painter.text(
        at,
        Align2::CENTER_CENTER,
        sign,
        theme::plain(theme::SMALL),
        colour,
    );
}
