//! Each ship's tag on the board: its short name, its pilot's skill, what is left of it, and its tokens.

use bevy_egui::egui::{Align2, Id, LayerId, Order, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

use super::starships::Starship;
use super::{cards, look, marks};
use crate::app::board::Overlay;
use crate::app::theme;
use crate::dogfight::ShipId;
use crate::table::Vector;

const HEIGHT: f32 = 26.0;
const PADDING: f32 = 4.0;
const TOKEN: f32 = 14.0;
/// The room for "PS" and the skill, and for each point of hull or shield.
const SKILL: f32 = 22.0;
const PIP: f32 = 5.0;
/// From a base to its tag.
const GAP: f32 = 7.0;
/// Ships within this many widths of a base make its tag lean the other way.
const CROWD: f32 = 4.0;

/// Tags every ship in view, clear of whatever has been kept clear. Those of the `marked` ships
/// stand out. Gives where the tags are.
pub fn show(overlay: &Overlay, ships: &[Starship], marked: &[Option<ShipId>]) -> Vec<Rect> {
    let overlay = &overlay.on_layer(LayerId::new(Order::Background, "ships' tags".into()));
    let in_view = |ship: &&Starship| {
        ship.is_flying()
            && overlay
                .rect()
                .intersects(marks::footprint(overlay, &ship.base()))
    };
    let mut shown = Vec::from_iter(ships.iter().filter(in_view));
    // A ship in the thick of it has few places for its tag, so it has the first pick.
    let neighbours = |ship: &Starship| {
        let flying = ships.iter().filter(|other| other.is_flying());
        flying
            .filter(|other| {
                ship.base()
                    .may_be_within(&other.base(), ship.size().width())
            })
            .count()
    };
    shown.sort_by_cached_key(|ship| std::cmp::Reverse(neighbours(ship)));
    let places = Vec::from_iter(shown.iter().map(|ship| place(overlay, ship, ships)));
    // No thread may cross a tag's words.
    for (ship, place) in shown.iter().zip(&places) {
        thread(overlay, ship, *place);
    }
    for (ship, place) in shown.iter().zip(&places) {
        paint(
            overlay,
            ship,
            ships,
            *place,
            marked.contains(&Some(ship.id)),
        );
    }
    places
}

/// Astern, where it hides nothing that the ship is about to do, and away from its neighbours.
fn leaning(ship: &Starship, all: &[Starship]) -> Vec2 {
    let reach = CROWD * ship.size().width();
    let pushes = all.iter().filter(|other| other.is_flying()).map(|other| {
        let away = ship.pose.at() - other.pose.at();
        away.normalize_or_zero() * 2.0 * (1.0 - away.length() / reach).max(0.0)
    });
    let way = (pushes.sum::<Vector>() - ship.pose.ahead() / 2.0).normalize_or(Vector::NEG_Y);
    vec2(way.x, -way.y)
}

fn bar_width(ship: &Starship) -> f32 {
    (PIP * f32::from(ship.full_health())).clamp(21.0, 52.0)
}

fn place(overlay: &Overlay, ship: &Starship, all: &[Starship]) -> Rect {
    let name =
        overlay
            .painter
            .layout_no_wrap(ship.short_name(), theme::bold(theme::SMALL), theme::TEXT);
    let tokens = TOKEN * cards::tokens(ship, all).len().div_ceil(2) as f32;
    let size = vec2(
        name.size().x.max(SKILL + bar_width(ship)) + tokens + 2.0 * PADDING,
        HEIGHT,
    );
    let (base, way) = (marks::footprint(overlay, &ship.base()), leaning(ship, all));
    let apart = (base.size() + size) / 2.0 + Vec2::splat(GAP);
    let wanted = Rect::from_center_size(base.center() + way / (way.abs() / apart).max_elem(), size);
    overlay.free_place(Id::new(("tag", ship.id)), wanted)
}

fn thread(overlay: &Overlay, ship: &Starship, tag: Rect) {
    let (colour, centre) = (
        look::side_colour(ship.colours()),
        overlay.at(ship.pose.at()),
    );
    let from = tag.clamp(centre);
    let way = Vector::new(from.x - centre.x, centre.y - from.y);
    let edge = ship
        .base()
        .nearest_to(ship.pose.at() + way * overlay.units(1.0));
    // It ends inside the base, which may touch another.
    let to = overlay.at(edge.lerp(ship.pose.at(), 0.25));
    overlay
        .painter
        .line_segment([from, to], (3.5, theme::ROOM.gamma_multiply(0.7)));
    overlay.painter.line_segment([from, to], (1.5, colour));
    overlay.painter.circle(to, 2.5, colour, (1.0, theme::ROOM));
}

fn paint(overlay: &Overlay, ship: &Starship, all: &[Starship], tag: Rect, is_marked: bool) {
    let (painter, colour) = (&overlay.painter, look::side_colour(ship.colours()));
    let edge = if is_marked {
        (1.5, theme::TEXT)
    } else {
        (1.0, colour.gamma_multiply(0.45))
    };
    painter.rect(
        tag,
        4,
        theme::ROOM.gamma_multiply(0.88),
        edge,
        StrokeKind::Inside,
    );
    let at = |across: f32, down: f32| -> Pos2 { tag.min + vec2(PADDING + across, down) };
    painter.text(
        at(0.0, 8.5),
        Align2::LEFT_CENTER,
        ship.short_name(),
        theme::bold(theme::SMALL),
        colour,
    );
    let skill = format!("PS{}", ship.skill());
    let skill = painter.text(
        at(0.0, 19.5),
        Align2::LEFT_CENTER,
        skill,
        theme::bold(cards::TINY),
        theme::MUTED,
    );
    let bar = Rect::from_min_max(
        pos2(skill.right() + 3.0, at(0.0, 17.5).y),
        at(SKILL + bar_width(ship), 21.5),
    );
    cards::health_bar(painter, bar, ship);
    let tokens = cards::tokens(ship, all);
    for (place, token) in tokens.iter().enumerate() {
        let down = if tokens.len() == 1 {
            0.0
        } else {
            (place % 2) as f32 - 0.5
        };
        let shift = vec2(
            -TOKEN * ((place / 2) as f32 + 0.5) - 2.0,
            down * (TOKEN - 2.0),
        );
        token.paint(
            painter,
            Rect::from_center_size(tag.right_center() + shift, Vec2::splat(TOKEN)),
        );
    }
    overlay.name_at(tag.center(), || format!("Tag of {}", ship.short_name()));
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Context, RawInput};

    use super::*;
    use crate::app::board::Viewport;
    use crate::dogfight::cards::PilotCard;
    use crate::dogfight::geometry::Pose;
    use crate::dogfight::state::Whereabouts;
    use crate::dogfight::{Loadout, Ship, Side};
    use crate::table::Dice;

    /// Sixteen ships with tokens, packed at random into a square of 330 mm.
    fn furball(dice: &mut Dice) -> Vec<Starship> {
        let pilots = Vec::from_iter(PilotCard::all());
        let mut ships: Vec<Starship> = Vec::new();
        while ships.len() < 16 {
            let at = Vector::new(dice.between(-165.0, 165.0), dice.between(-165.0, 165.0));
            let loadout = Loadout::new(pilots[dice.pick(pilots.len())]);
            let (id, pose) = (
                ShipId(ships.len() as u8),
                Pose::new(at, dice.between(0.0, 360.0)),
            );
            let mut ship = Ship::new(id, Side::South, &loadout, pose);
            (ship.whereabouts, ship.focus, ship.stress) = (Whereabouts::Flying, 1, id.0 % 3);
            if ships
                .iter()
                .all(|other| !other.base().overlaps(&ship.base()))
            {
                ships.push(Starship::from(&ship));
            }
        }
        ships
    }

    #[test]
    fn in_a_furball_no_tag_covers_a_base_or_another_tag() {
        let mut viewport = Viewport::default();
        viewport.set_rect(Rect::from_min_size(pos2(44.0, 46.0), vec2(1200.0, 620.0)));
        viewport.reset(Vector::splat(914.4));
        let context = Context::default();
        theme::install(&context);
        for seed in 0..20 {
            let ships = furball(&mut Dice::new(seed));
            let output = context.run_ui(RawInput::default(), |ui| {
                let overlay = Overlay::new(ui.painter().clone(), viewport.clone());
                let bases = Vec::from_iter(
                    ships
                        .iter()
                        .map(|ship| marks::footprint(&overlay, &ship.base())),
                );
                bases.iter().for_each(|base| overlay.keep_clear(*base));
                let tags = show(&overlay, &ships, &[]);
                assert_eq!(tags.len(), 16);
                assert!(
                    bases[0].width() > 20.0,
                    "the board is drawn at its usual size"
                );
                for (index, tag) in tags.iter().enumerate() {
                    let mut others = bases.iter().chain(&tags[..index]);
                    assert!(!others.any(|other| other.intersects(*tag)), "seed {seed}");
                }
            });
            output.drop_without_applying_deltas();
        }
    }
}
