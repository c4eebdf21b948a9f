//! Lays the screen out, and turns the player's decisions into commands.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Pos2, Ui};

use super::coach::Review;
use super::decision::{self, Decision, Table};
use super::film::Film;
use super::starships::Starships;
use super::{DogfightSession, banner, cards, marks, reveal, roster, tips, tray, words};
use crate::app::board::BoardView;
use crate::app::play::Frame;
use crate::app::theme::{self, Tone};
use crate::app::{screen, widgets};
use crate::dogfight::battle::Whereabouts;
use crate::dogfight::geometry::band;
use crate::dogfight::{Command, DialSetting, Game, Question, ShipId, Waiting};
use crate::files::Settings;
use crate::table::Rules;

/// The console keeps this height, so that the cards under it stay where they are.
const CONSOLE_HEIGHT: f32 = 318.0;

/// What the player has in hand.
#[derive(Resource, Default)]
pub struct Helm {
    /// With the session's revision that it was made for.
    decision: Option<(u64, Box<dyn Decision>)>,
    inspected: Option<ShipId>,
    /// What the player is being warned of.
    peril: Option<String>,
    /// The dials last given and their round, so that undo brings them back.
    dials: (u32, Vec<DialSetting>),
    /// The coach's review of this round, and of the one before.
    review: Option<Review>,
    last_review: Option<Review>,
}

impl Helm {
    fn decision(&mut self) -> Option<&mut dyn Decision> {
        Some(self.decision.as_mut()?.1.as_mut())
    }

    fn catch_up(&mut self, session: &mut DogfightSession, settings: &Settings) {
        self.decision
            .take_if(|(revision, _)| *revision != session.revision() || !session.awaits_player());
        if self.decision.is_some() || !session.awaits_player() {
            return;
        }
        let game = session.game();
        match game.waiting() {
            Waiting::Choice(prompt)
                if prompt.question == Question::Order && !settings.orders_equal_ships =>
            {
                let choice = decision::natural_order(game, &prompt);
                return session.go_on_with(Command::Choose(choice));
            }
            Waiting::Dials(_)
                if self
                    .review
                    .as_ref()
                    .is_none_or(|review| review.round != game.round()) =>
            {
                self.last_review = self
                    .review
                    .take()
                    .filter(|review| review.round + 1 == game.round());
                self.review = settings.coach.then(|| Review::begin(game));
            }
            _ => {}
        }
        let earlier = if self.dials.0 == game.round() {
            &self.dials.1[..]
        } else {
            &[]
        };
        self.decision = decision::due(game, earlier).map(|decision| (session.revision(), decision));
        self.inspected = None;
    }

    /// Says whether the prominent button's orders are to be given now. It asks first if they are fatal.
    fn confirm(&mut self, ui: &Ui, game: &Game, pressed: bool) -> bool {
        if pressed {
            self.peril = self.decision().and_then(|decision| decision.peril(game));
        }
        let Some(peril) = &self.peril else {
            return pressed;
        };
        let answer = widgets::confirm(ui.ctx(), "Fly off the board?", peril, "Fly anyway");
        self.peril.take_if(|_| answer.is_some());
        answer == Some(true)
    }

    fn inspect(&mut self, ship: Option<ShipId>) {
        self.inspected = ship.filter(|_| self.inspected != ship);
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut frame: Frame<Game>,
    mut helm: ResMut<Helm>,
    film: Res<Film>,
    mut starships: Starships,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    if frame.preferences.coach && frame.session.game().round() > 0 {
        frame.session.mark_assisted();
    }
    helm.catch_up(&mut frame.session, &frame.preferences);
    for &(ship, pose) in helm
        .decision()
        .map_or(&[][..], |decision| decision.drafts())
    {
        starships.put(ship, pose, Whereabouts::Flying);
    }
    // The frame's panels borrow the session, and a game is cheap to copy.
    let (game, ships) = (frame.session.game().clone(), starships.shown());
    let mut table = Table {
        game: &game,
        film: &film,
        ships: &ships,
        coached: frame.preferences.coach,
        reduced_motion: frame.preferences.reduced_motion,
        orders: Vec::new(),
        refusal: None,
    };
    let next = helm
        .decision()
        .map(|decision| (decision.hint(&game), decision.next(&game)));
    let (asked, orders) = next
        .map(|(hint, (control, orders))| ((hint, control), orders))
        .unzip();
    let pressed = frame.bars(&mut ui, banner::banner(&game, &film, asked));
    if helm.confirm(&ui, &game, pressed) {
        table.orders.extend(orders.into_iter().flatten());
    }
    let mut folded = true;
    frame.card_panel(&mut ui, |ui, frame| {
        folded = false;
        // The squads would give the roll away.
        if film.is_rolling_off() {
            return;
        }
        side_panel(ui, &mut helm, &mut table, &mut frame.preferences);
    });
    let tips = helm.decision().map_or(&[][..], |decision| decision.tips());
    frame.log_panel(&mut ui, tips::GUIDE, tips);
    let view = frame.board(&mut ui, |length| {
        format!("{length:.0} mm, range {}", band(length))
    });
    mark(&view, &table, &helm, frame.session.highlighted());
    point(&ui, &view, &mut helm, &mut table);
    for ship in ships.iter().filter(|ship| ship.is_flying()) {
        marks::status(&view.chalk, ship, &ships);
    }
    if !helm
        .decision()
        .is_some_and(|decision| decision.is_dragging())
    {
        view.pan_with_drag(&mut frame.lens);
    }
    over_the_board(&ui, &view, &mut helm, &mut table, folded);
    if helm.inspected.is_some() && widgets::escape(&ui) {
        helm.inspected = None;
    }
    give_orders(&ui, &mut frame, &mut helm, table);
    frame.close(&ui, &view);
    Ok(())
}

fn side_panel(ui: &mut Ui, helm: &mut Helm, table: &mut Table, settings: &mut Settings) {
    let ships = table.ships;
    ui.scope(|ui| {
        ui.set_min_height(CONSOLE_HEIGHT);
        if !console(ui, helm, table) {
            let own = ships
                .iter()
                .find(|ship| ship.is_alive() && Some(ship.side) == table.game.player());
            own.or(ships.first())
                .into_iter()
                .for_each(|ship| roster::sheet(ui, ship, ships));
        }
    });
    if let Some(clicked) = roster::show(ui, table.game, ships, helm.inspected) {
        helm.inspect(Some(clicked));
    }
    if table.game.player().is_some() {
        ui.add_space(4.0);
        ui.horizontal(|ui| super::options::aids(ui, settings));
    }
}

/// The player's decision, or else the dice or the move being shown. Says whether there is any.
fn console(ui: &mut Ui, helm: &mut Helm, table: &mut Table) -> bool {
    let film = table.film;
    match (helm.decision(), &film.tray, film.moves.last()) {
        (Some(decision), ..) => decision.console(ui, table),
        (None, Some(tray), _) => tray.show(ui, table, None),
        (None, None, Some(flown)) => reveal::show(ui, flown, table.share()),
        (None, None, None) => return false,
    }
    true
}

fn mark(view: &BoardView, table: &Table, helm: &Helm, highlighted: &[u32]) {
    let (chalk, film, ships) = (&view.chalk, table.film, table.ships);
    for flown in film.moves.iter().filter(|flown| !flown.is_under_way) {
        marks::trail(chalk, &flown.flight, cards::side_colour(flown.ship.side));
    }
    table
        .game
        .battle()
        .bombs
        .iter()
        .for_each(|bomb| marks::bomb(chalk, bomb));
    for ship in ships {
        let (base, colour) = (ship.base(), cards::side_colour(ship.side));
        if ship.whereabouts == Whereabouts::Away {
            marks::ghost(chalk, ship, &base, colour.gamma_multiply(0.6));
            marks::caption(
                chalk,
                &base,
                format!("{} returns here", ship.name()),
                colour,
            );
        } else if ship.is_flying() {
            marks::locks(chalk, ship, ships);
        }
        if highlighted.contains(&ship.id.0.into())
            || (helm.inspected == Some(ship.id) && ship.is_flying())
        {
            marks::brackets(chalk, &base, theme::TEXT);
        } else if film.actor == Some(ship.id) && helm.decision.is_none() && ship.is_flying() {
            marks::brackets(chalk, &base, colour);
        }
    }
    if let Some(flown) = film
        .moves
        .last()
        .filter(|flown| flown.is_under_way && (flown.lead_in..1.0).contains(&film.share()))
    {
        let mishap = marks::mishap(&flown.flight).filter(|_| film.share() > 0.8);
        let name = words::capitalised(flown.flight.maneuver);
        match mishap {
            Some((words, tone)) => marks::caption(chalk, &flown.flight.end, words, tone.colour()),
            None => marks::caption(chalk, &flown.flight.end, name, theme::TEXT),
        }
    }
    if let Some(shot) = film
        .tray
        .as_ref()
        .filter(|tray| !tray.is_resolved())
        .and_then(tray::Tray::shot)
    {
        let attacker = &ships[shot.attacker.index()];
        marks::arcs(
            chalk,
            attacker,
            &attacker.base(),
            cards::side_colour(attacker.side),
        );
        marks::brackets(
            chalk,
            &ships[shot.defender.index()].base(),
            Tone::Bad.colour(),
        );
        marks::range_line(chalk, shot, theme::ACCENT);
    }
}

/// Lets the decision use the pointer. Beyond that, pointing at a ship shows its arcs.
fn point(ui: &Ui, view: &BoardView, helm: &mut Helm, table: &mut Table) {
    let ships = table.ships;
    let before = helm.decision().map(|decision| decision.ship());
    helm.decision()
        .into_iter()
        .for_each(|decision| decision.board(ui, view, table));
    let hovered = view.pointer.and_then(|point| {
        marks::ship_at(&view.chalk, ships.iter().map(|shown| &shown.ship), point)
    });
    let inspected = helm
        .inspected
        .map(|ship| &ships[ship.index()].ship)
        .filter(|ship| ship.is_flying());
    if let Some(ship) = hovered.or(inspected).filter(|ship| Some(ship.id) != before) {
        marks::arcs(
            &view.chalk,
            ship,
            &ship.base(),
            cards::side_colour(ship.side),
        );
        marks::heading(
            &view.chalk,
            &ship.base(),
            ship.name(),
            cards::side_colour(ship.side),
        );
    }
    let is_own = hovered.is_some_and(|ship| {
        before.is_some_and(|deciding| ships[deciding.index()].side == ship.side)
    });
    if view.clicked.is_some() && !is_own {
        helm.inspect(hovered.map(|ship| ship.id));
    }
}

/// About how much of the board the coach's review covers, with room for a base beside it.
const REVIEW_ROOM: egui::Vec2 = egui::vec2(330.0, 170.0);

fn over_the_board(ui: &Ui, view: &BoardView, helm: &mut Helm, table: &mut Table, folded: bool) {
    let (context, board, film) = (ui.ctx(), view.response.rect, table.film);
    if let Some((rolls, player)) = film.roll_off.as_ref().filter(|_| film.is_rolling_off()) {
        widgets::floating(context, "roll-off", board, Align2::CENTER_CENTER, |ui| {
            reveal::roll_off(ui, rolls, *player, table.share())
        });
    } else if folded && (helm.decision.is_some() || film.tray.is_some() || !film.moves.is_empty()) {
        widgets::floating(context, "console", board, Align2::LEFT_TOP, |ui| {
            ui.set_width(tray::WIDTH);
            console(ui, helm, table);
        });
    }
    let ships = table.ships;
    let is_planning = helm.decision.is_some() && matches!(table.game.waiting(), Waiting::Dials(_));
    if let Some(ship) = helm.inspected {
        widgets::floating(context, "ship", board, Align2::RIGHT_TOP, |ui| {
            ui.set_width(tray::WIDTH);
            roster::sheet(ui, &ships[ship.index()], ships);
            if let Some(flown) = film.moves.iter().rfind(|flown| flown.ship.id == ship) {
                widgets::note(
                    ui,
                    format!("It last flew a {}. {}", flown.flight.maneuver, flown.why),
                );
            }
        });
    } else if let Some(review) = helm
        .last_review
        .as_mut()
        .filter(|_| is_planning && table.coached)
    {
        let hidden = |corner: &Align2| {
            let covered = corner.align_size_within_rect(REVIEW_ROOM, board);
            let is_under = |at: &Pos2| covered.contains(*at);
            let places = ships.iter().map(|ship| view.chalk.at(ship.pose.at()));
            places.filter(is_under).count()
        };
        let corners = [Align2::RIGHT_TOP, Align2::LEFT_BOTTOM];
        let corner = corners.into_iter().min_by_key(hidden).unwrap_or(corners[0]);
        widgets::floating(context, "review", board, corner, |ui| {
            review.show(ui, &view.chalk)
        });
    }
}

fn give_orders(ui: &Ui, frame: &mut Frame<Game>, helm: &mut Helm, table: Table) {
    table
        .refusal
        .into_iter()
        .for_each(|refusal| frame.notices.refuse(words::capitalised(refusal)));
    for order in table.orders {
        ui.request_repaint();
        if let Command::SetDials(dials) = &order {
            helm.dials = (table.game.round(), dials.clone());
            helm.review
                .iter_mut()
                .for_each(|review| review.flown.clone_from(dials));
        }
        if !frame.order(order) {
            break;
        }
    }
}
