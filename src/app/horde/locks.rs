//! Who is locked in combat with whom: a clasp between each two bases that fight, a rim round the
//! rest of their units, and a label for each fight.

use bevy_egui::egui::{Align2, Rect, Shape, Stroke, vec2};

use super::animation::Animation;
use super::floors::exploded::Surfaces;
use super::marks::MiniatureQuery;
use super::miniatures::Miniature;
use crate::app::board::{self, Overlay};
use crate::app::theme;
use crate::app::widgets::icon;
use crate::horde::{Fight, Game, ModelId, Side, UnitId};
use crate::table::Vector;

/// Bases that are shown further apart than this, in inches, are still on their way into contact.
const REACH: f32 = 1.5;
/// With more fights than this, the labels give way to letters, which hide less.
const MOST_NAMED: usize = 3;

type Placed<'a> = (&'a Miniature, Vector);

/// The fights as of the last step shown, so that no charge is known to succeed before it does.
pub fn show(surfaces: &Surfaces, animation: &Animation, miniatures: &MiniatureQuery) {
    let Some(game) = &animation.settled else {
        return;
    };
    let mut fights = Vec::from_iter(game.fights());
    // The rules reorder fights as they resolve them, and a fight should keep its letter.
    fights.sort_by_key(|fight| fight.units.iter().min().copied());
    for (letter, fight) in ('A'..='Z').cycle().zip(&fights) {
        let is_in = |(miniature, _): &Placed| {
            fight.units.contains(&miniature.unit) && game[miniature.unit].locked
        };
        let all = (miniatures.iter()).map(|(miniature, place)| (miniature, board::position(place)));
        let placed = Vec::from_iter(all.filter(is_in));
        let [own, enemy] = Side::BOTH.map(|side| names(game, fight, side, &placed));
        if own.is_empty() || enemy.is_empty() {
            continue;
        }
        rims(surfaces, &placed);
        let middle = clasps(surfaces, game, fight, &placed);
        let overlay = &surfaces.board;
        let bases = placed
            .iter()
            .map(|(model, at)| overlay.around(*at, model.radius));
        let bounds = bases.fold(Rect::NOTHING, Rect::union);
        let is_pointed_at = (overlay.painter.ctx().pointer_hover_pos())
            .is_some_and(|pointer| bounds.contains(pointer));
        let words = match fights.len() {
            1 => format!("{own} {} {enemy}", icon::SWORD),
            count if count > MOST_NAMED && !is_pointed_at => format!("{letter} {}", icon::SWORD),
            _ => format!("{letter}: {own} {} {enemy}", icon::SWORD),
        };
        let above = bounds.center_top() - vec2(0.0, 4.0);
        overlay.label_at(above, Align2::CENTER_BOTTOM, words, theme::TEXT);
        overlay.name_at(above, || format!("{own} locked with {enemy}"));
        if let Some(middle) = middle.filter(|_| fights.len() > 1) {
            badge(overlay, middle, letter);
        }
    }
}

/// One side's units that are still on the table, and their floors if the fight is not all on the
/// ground.
fn names(game: &Game, fight: &Fight, side: Side, placed: &[Placed]) -> String {
    let is_upstairs = placed.iter().any(|(model, _)| model.floor > 0);
    let name = |&unit: &UnitId| {
        let models = placed.iter().filter(|(model, _)| model.unit == unit);
        let mut floors = Vec::from_iter(models.map(|(model, _)| model.floor));
        floors.sort_unstable();
        floors.dedup();
        let sign = |&floor: &u8| match floor {
            0 => "ground".to_owned(),
            _ => format!("floor {}", floor + 1),
        };
        let (name, signs) = (&game[unit].name, Vec::from_iter(floors.iter().map(sign)));
        (game[unit].side == side && !floors.is_empty()).then(|| match is_upstairs {
            true => format!("{name} ({})", signs.join(", ")),
            false => name.clone(),
        })
    };
    super::headlines::listed(fight.units.iter().filter_map(name).collect())
}

fn rims(surfaces: &Surfaces, placed: &[Placed]) {
    let colour = theme::Tone::Bad.colour().gamma_multiply(0.75);
    for (model, at) in placed {
        for overlay in surfaces.of(model.floor) {
            overlay.ring(*at, model.radius, (1.2, colour));
        }
    }
}

/// The models of the two sides that the rules count as touching, which may be a floor apart.
fn pairs(game: &Game, fight: &Fight) -> Vec<[ModelId; 2]> {
    let [own, enemies] = Side::BOTH.map(|side| {
        let units = fight.units.iter().filter(|&&unit| game[unit].side == side);
        Vec::from_iter(units.flat_map(|&unit| game[unit].models.iter().copied()))
    });
    let all = (own.iter()).flat_map(|&model| enemies.iter().map(move |&enemy| [model, enemy]));
    all.filter(|&[model, enemy]| {
        game.in_contact(model, enemy) || fight.duel == Some([model, enemy])
    })
    .collect()
}

/// Returns the place of the clasp that is nearest the middle of them all.
fn clasps(surfaces: &Surfaces, game: &Game, fight: &Fight, placed: &[Placed]) -> Option<Vector> {
    let mut places = Vec::new();
    for pair in pairs(game, fight) {
        let found = pair.map(|id| placed.iter().find(|(model, _)| model.id == id));
        let [Some(&(model, from)), Some(&(enemy, to))] = found else {
            continue;
        };
        if from.distance(to) > model.radius + enemy.radius + REACH {
            continue;
        }
        let meeting = from.lerp(to, model.radius / (model.radius + enemy.radius));
        places.push(meeting);
        let way = (to - from).normalize_or(Vector::Y);
        if model.floor == enemy.floor {
            (surfaces.of(model.floor)).for_each(|overlay| clasp(overlay, meeting, way));
            continue;
        }
        // Each floor's pane points to the other floor, and the board to the higher.
        for (one, other) in [(model, enemy), (enemy, model)] {
            let is_up = other.floor > one.floor;
            for overlay in surfaces.of(one.floor).skip(usize::from(!is_up)) {
                stairs(overlay, meeting, is_up);
            }
        }
    }
    let middle = places.iter().sum::<Vector>() / places.len() as f32;
    (places.into_iter()).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
}

/// A bar across the two rims, with each side's colour on its own base.
fn clasp(overlay: &Overlay, at: Vector, way: Vector) {
    let half = way * overlay.units(4.0).max(0.22);
    let width = overlay.points(0.16).clamp(2.5, 5.0);
    let edge = half + way * overlay.units(1.0);
    overlay.line(at - edge, at + edge, (width + 2.0, theme::ROOM));
    for (end, side) in [(at - half, Side::Defender), (at + half, Side::Attacker)] {
        overlay.line(at, end, (width, super::tone(side).colour()));
    }
    overlay.disc(at, overlay.units(width * 0.6), theme::TEXT);
}

fn stairs(overlay: &Overlay, at: Vector, is_up: bool) {
    let (at, rise) = (overlay.at(at), if is_up { -1.0 } else { 1.0 });
    let corners = [vec2(0.0, 5.0), vec2(5.0, -3.5), vec2(-5.0, -3.5)];
    let corners = corners.map(|corner| at + corner * rise).to_vec();
    let edge = Stroke::new(1.0, theme::ROOM);
    (overlay.painter).add(Shape::convex_polygon(corners, theme::TEXT, edge));
}

/// Ties a fight to its label, which may have had to move away.
fn badge(overlay: &Overlay, at: Vector, letter: char) {
    let (at, painter, font) = (overlay.at(at), &overlay.painter, theme::bold(10.0));
    painter.circle(at, 6.5, theme::ROOM, (1.0, theme::TEXT));
    painter.text(at, Align2::CENTER_CENTER, letter, font, theme::TEXT);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::play::testing;
    use crate::files::Playable;
    use crate::horde::Seat;
    use crate::table::{Events, Players, Rules};

    #[test]
    fn every_locked_unit_has_a_clasp_to_an_enemy_once_its_fight_is_settled() {
        let (first, mut seen) = (testing::last_stand(Seat::Hold, 1), 0);
        for mut game in (0..6).map(|seed| first.restarted(seed)) {
            while let Some(command) = game.automatic() {
                let was_assault = game.phase() == crate::horde::Phase::Assault;
                game.apply(&command, &mut Events::muted()).unwrap();
                for fight in game.fights().filter(|fight| fight.fought && was_assault) {
                    let clasped = pairs(&game, fight).concat();
                    for &unit in &fight.units {
                        assert!(clasped.iter().any(|&model| game[model].unit == unit));
                        seen += 1;
                    }
                }
            }
        }
        assert!(seen > 0);
    }
}
