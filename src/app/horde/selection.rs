//! What the player has picked up, selected and chosen, none of which the game knows yet.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::advice::Counsel;
use super::errands::Errand;
use super::everyone::Everyone;
use super::footprint::Footprint;
use super::skipping::Skipping;
use super::{Floors, own_side};
use crate::horde::army::{Power, WeaponId};
use crate::horde::preview::Wish;
use crate::horde::terrain::Spot;
use crate::horde::{Game, Model, ModelId, Phase, Side, UnitId, Volley};
use crate::table::{Rules, Vector};

#[derive(Resource, Default)]
pub struct Selection {
    /// The selected unit of the player's.
    pub own: Option<UnitId>,
    /// The enemy that was clicked: shown on the card, and the target of an attack.
    pub enemy: Option<UnitId>,
    /// The model being dragged, and where its centre is from the pointer.
    pub held: Option<(ModelId, Vector)>,
    pub one_model: bool,
    /// The order that the next click on the board gives.
    pub errand: Option<Errand>,
    /// The choice of guns for each kind of model is open.
    pub choosing_guns: bool,
    /// Where the preview has the template or blast, if the pointer put it there.
    pub aim: Option<Spot>,
    /// Where the click that took aim fell, until the pointer leaves it. So long the marker stays as
    /// it was shown before the click.
    pub aimed_from: Option<Vector>,
    pub weapons: ChosenWeapons,
    pub counsel: Counsel,
    /// The script is being given the rest of the attackers' phase.
    pub handing_over: bool,
    pub was_taking_orders: bool,
    pub confirming_end: bool,
    /// The Movement phase is to end, from a regrouping move at its start.
    pub ending_movement: bool,
    pub editing_standing_orders: bool,
    /// The unit whose standing orders are open, if not the whole force's.
    pub instructing: Option<UnitId>,
    /// A click on the rail has opened the left panel, outside the player's turn.
    pub peeking: bool,
    pub everyone: Everyone,
    pub skipping: Skipping,
    pub remembering_answer: bool,
    moment: Option<(u32, Side, Phase)>,
    /// The same, which looking back leaves alone.
    live_moment: Option<(u32, Side, Phase)>,
}

/// What the selected unit will fire.
#[derive(Clone, Default, PartialEq)]
pub struct ChosenWeapons {
    pub weapon: Option<WeaponId>,
    pub grenade: Option<WeaponId>,
    pub focus: Option<u8>,
    /// As [`Volley::picks`].
    pub picks: Vec<(ModelId, Vec<WeaponId>)>,
    pub powers: SmallVec<[Power; 2]>,
}

impl ChosenWeapons {
    pub fn volley(&self, unit: UnitId, target: UnitId) -> Volley {
        Volley {
            weapon: self.weapon,
            grenade: self.grenade,
            focus: self.focus,
            picks: self.picks.clone(),
            powers: self.powers.clone(),
            ..Volley::new(unit, target)
        }
    }
}

impl Selection {
    /// Lets go of what has left the board, and of the last phase's choices. Says whether a new
    /// phase has begun.
    pub fn keep_up_with(&mut self, game: &Game, is_live: bool) -> bool {
        let side: Side = own_side(game);
        let gone = |unit: &mut UnitId| !game.living_unit(*unit).is_ok_and(|unit| unit.side != side);
        self.own
            .take_if(|unit| !game.unit_in_play(*unit).is_ok_and(|unit| unit.side == side));
        let own: Option<UnitId> = self.own;
        self.errand
            .take_if(|errand| own.is_none_or(|unit| errand.is_open_to(game, unit).is_err()));
        self.enemy.take_if(gone);
        self.held
            .take_if(|(model, _)| game.living_model(*model).is_err());
        let now = Some((game.round(), game.side(), game.phase()));
        let new_phase = std::mem::replace(&mut self.moment, now) != now;
        if new_phase {
            (self.enemy, self.held, self.weapons) = (None, None, ChosenWeapons::default());
            (self.handing_over, self.confirming_end, self.one_model) = (false, false, false);
            (self.ending_movement, self.errand) = (false, None);
        }
        if is_live && std::mem::replace(&mut self.live_moment, now) != now {
            self.everyone.wishes.clear();
            self.everyone.officers.left_out.clear();
        }
        self.everyone.firing.take_if(|_| new_phase || !is_live);
        if new_phase || !is_live {
            self.counsel = Counsel::default();
        }
        new_phase
    }

    pub fn select(&mut self, unit: UnitId) {
        if self.own.replace(unit) != Some(unit) {
            (self.weapons, self.one_model) = (self.wished_weapons(unit), false);
            self.errand = None;
        }
        self.enemy = None;
    }

    pub fn wished_weapons(&self, unit: UnitId) -> ChosenWeapons {
        match self.everyone.wishes.get(&unit) {
            Some(&Wish::Fire(Volley {
                weapon,
                grenade,
                focus,
                ref picks,
                ref powers,
                ..
            })) => ChosenWeapons {
                weapon,
                grenade,
                focus,
                picks: picks.clone(),
                powers: powers.clone(),
            },
            _ => ChosenWeapons::default(),
        }
    }

    /// Changes a unit's part in the fire plan. With no wish it goes back to the proposal.
    pub fn wish(&mut self, unit: UnitId, wish: Option<Wish>) {
        self.everyone.wishes.remove(&unit);
        self.everyone.wishes.extend(wish.map(|wish| (unit, wish)));
        if self.own == Some(unit) {
            (self.enemy, self.weapons) = (None, self.wished_weapons(unit));
        }
    }

    /// The model under the pointer. Of several, one that is drawn whole wins, then one of the
    /// selected unit, and then the highest. In a `pane`, only those on its floor count.
    pub fn model_at(
        &self,
        game: &Game,
        floors: &Floors,
        (pointer, pane): (Vector, Option<u8>),
        least_reach: f32,
    ) -> Option<ModelId> {
        let off_by = |model: &Model| Footprint::of(model).gap_to(pointer);
        let rank = |model: &Model| {
            (
                off_by(model) <= 0.0,
                pane.is_some() || !floors.outlined.contains(&model.id),
                Some(model.unit) == self.own,
                model.spot.floor,
            )
        };
        // The gaps inside an enemy unit count as the unit, since it is only ever picked whole.
        let side: Side = own_side(game);
        let margin = |model: &Model| {
            if game[model.unit].side == side {
                0.1
            } else {
                0.7
            }
        };
        let under = game
            .models()
            .filter(|model| pane.is_none_or(|floor| floor == model.spot.floor))
            .filter(|model| off_by(model) <= (least_reach - model.radius).max(margin(model)));
        let best = under.max_by(|a, b| rank(a).cmp(&rank(b)).then(off_by(b).total_cmp(&off_by(a))));
        best.map(|model| model.id)
    }
}
