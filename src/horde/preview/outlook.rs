//! What a move would lead to: the unit's shots and shelter there, and the swarm's next turn, played
//! many times by its own script. It is too slow for every frame of a drag.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trials::{self, uncertain};
use super::{Chain, FireOrder, fire_plan, of_volley};
use crate::horde::ai::stand_ins;
use crate::horde::army::NEVER;
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::rules::movement::{self, MovePlan};
use crate::horde::rules::{assault, cover, shooting};
use crate::horde::state::{
    Battle, Command, Events, Game, MoveKind, Origin, Phase, Seat, Stage, Volley, Waiting,
};
use crate::table::{Dice, Players};

#[derive(Clone)]
pub struct Outlook {
    /// The table once the move is made.
    after: Arc<Battle>,
    /// The model that is dragged. Its unit may change, if it is a character.
    model: ModelId,
    /// How many of the unit's models could fire at each brood in this turn.
    pub firers: BTreeMap<UnitId, usize>,
    /// The target that would be proposed, and the odds.
    pub best_shot: Option<(UnitId, Chain)>,
    /// The chance of its charge at each enemy in this turn, before overwatch.
    pub charges: BTreeMap<UnitId, f64>,
    /// Each model's worst against the broods that have guns, as they stand. Empty if none has.
    pub shelter: BTreeMap<ModelId, Shelter>,
    pub trials: u32,
    /// Sums over the trials, for each brood and for all together.
    broods: BTreeMap<UnitId, Attacks>,
    swarm: Attacks,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelter {
    Hidden,
    Cover(u8),
    Open,
}

/// What is done to the unit in the swarm's turn, before any blow is struck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attacks {
    /// The chance that it is fired at.
    pub fires: f64,
    pub wounds: f64,
    /// The chance that a charge reaches it, through its overwatch.
    pub charges: f64,
    /// The unit that a brood went for instead, when it last did.
    pub other_prey: Option<UnitId>,
}

impl Outlook {
    /// The trials that settle the odds, and how many are played at a time.
    pub const TRIALS: u32 = 200;
    const BATCH: u32 = 20;

    /// With its first trials. `plan` is a move of `model`, which any terrain dice allow in full.
    pub fn new(battle: &Battle, model: ModelId, plan: &MovePlan) -> Self {
        Self::untried(battle, model, plan).refined()
    }

    /// Without trials, for an enemy who follows no script.
    pub fn untried(battle: &Battle, model: ModelId, plan: &MovePlan) -> Self {
        let mut game = Game::imagined(battle.clone(), Dice::new(0));
        let (events, to) = (&mut Events::muted(), battle[model].spot);
        let in_full = MovePlan {
            needs_roll: false,
            ..plan.clone()
        };
        let alone = plan.models.len() < battle[plan.unit].models.len();
        movement::make_move(&mut game, in_full, model, to, alone, events);
        movement::finish_move(&mut game, events);
        game.risks.clear();
        if matches!(plan.kind, MoveKind::Move | MoveKind::Jump) {
            movement::join_nearby_characters(&mut game, events);
        }
        let (after, unit) = (Arc::new(game.battle.clone()), game[model].unit);
        let mut outlook = Self {
            shelter: shelter(&after, unit),
            after,
            model,
            firers: BTreeMap::new(),
            best_shot: None,
            charges: BTreeMap::new(),
            trials: 0,
            broods: BTreeMap::new(),
            swarm: Attacks::default(),
        };
        if matches!(
            plan.kind,
            MoveKind::Move | MoveKind::Jump | MoveKind::Glide | MoveKind::Swoop | MoveKind::Regroup
        ) {
            game.phase = Phase::Shooting;
            outlook.take_aim(&game, unit);
            game.phase = Phase::Assault;
            let chance = |&enemy: &UnitId| {
                Some((
                    enemy,
                    assault::can_charge(&game, unit, enemy).ok()?.chance(),
                ))
            };
            outlook.charges = game
                .roster(game[unit].side.enemy())
                .iter()
                .filter_map(chance)
                .collect();
        }
        outlook
    }

    fn take_aim(&mut self, battle: &Battle, unit: UnitId) {
        for &brood in battle.roster(battle[unit].side.enemy()) {
            if let Ok(mut shots) = shooting::plan_volley(battle, &Volley::new(unit, brood)) {
                shots.dedup_by_key(|shot| shot.model);
                self.firers.insert(brood, shots.len());
            }
        }
        let mut plan = fire_plan(battle, &BTreeMap::new()).into_iter();
        if let Some(FireOrder {
            volley: Ok(volley), ..
        }) = plan.find(|order| order.unit == unit)
        {
            self.best_shot = Some((volley.target, of_volley(battle, &volley).chain));
        }
    }

    pub fn is_settled(&self) -> bool {
        self.trials >= Self::TRIALS
    }

    /// With some more trials.
    pub fn refined(mut self) -> Self {
        let numbers = self.trials..self.trials + Self::BATCH;
        self.trials = numbers.end;
        for game in trials::numbered(&self.after, numbers) {
            self.play_turn(game);
        }
        self
    }

    /// The defenders do nothing more in their turn and take no choice that they would be asked, and
    /// no wave comes.
    fn play_turn(&mut self, mut game: Game) {
        let round = game.round + 1;
        game.reserves.called = round;
        let (mut unit, mut acting) = (game[self.model].unit, None);
        while game.outcome.is_none() && (game.round, game.stage) != (round, Stage::Fights) {
            let command = match game.waiting() {
                Waiting::Answer(question) => {
                    Command::Answer(stand_ins::answer(&game, Seat::Hold, question))
                }
                Waiting::Pick => Command::Pick(Default::default()),
                _ => game.unexplained().unwrap_or(Command::Done),
            };
            if game.round < round {
                unit = game[self.model].unit;
            } else if !matches!(command, Command::Answer(_)) {
                acting = command.unit();
            }
            let before = game.wounds_left(unit);
            if game
                .apply_or_forfeit(&command, &mut Events::muted())
                .is_err()
            {
                break;
            }
            let lost = (before - game.wounds_left(unit)).max(0.0);
            self.swarm.wounds += lost;
            if let Some(brood) = acting {
                self.broods.entry(brood).or_default().wounds += lost;
            }
        }
        let (mut is_fired_at, mut is_charged) = (false, false);
        for &brood in self.after.roster(Side::Attacker) {
            let (turn, sums) = (game[brood].turn, self.broods.entry(brood).or_default());
            let [fires, charges] = [turn.shot_at(), turn.charged()].map(|prey| prey == Some(unit));
            sums.fires += f64::from(fires);
            sums.charges += f64::from(charges);
            let other = turn
                .charged()
                .or(turn.shot_at())
                .filter(|&prey| prey != unit);
            sums.other_prey = other.or(sums.other_prey);
            (is_fired_at, is_charged) = (is_fired_at || fires, is_charged || charges);
        }
        self.swarm.fires += f64::from(is_fired_at);
        self.swarm.charges += f64::from(is_charged);
    }

    /// By one brood, or with `None` by the whole swarm.
    pub fn attacks(&self, brood: Option<UnitId>) -> Attacks {
        let sums = brood.map_or(Some(&self.swarm), |brood| self.broods.get(&brood));
        let (sums, trials) = (
            sums.copied().unwrap_or_default(),
            f64::from(self.trials.max(1)),
        );
        let chance = |sum: f64| {
            if sum > 0.0 {
                uncertain(sum / trials)
            } else {
                0.0
            }
        };
        Attacks {
            fires: chance(sums.fires),
            wounds: sums.wounds / trials,
            charges: chance(sums.charges),
            ..sums
        }
    }
}

fn shelter(battle: &Battle, unit: UnitId) -> BTreeMap<ModelId, Shelter> {
    let armed = battle
        .roster(battle[unit].side.enemy())
        .iter()
        .map(|&brood| {
            let gunners = battle
                .members(brood)
                .filter(|model| !shooting::guns(battle, model).is_empty());
            Models::from_iter(gunners.map(|model| model.id))
        });
    let armed = Vec::from_iter(armed.filter(|gunners| !gunners.is_empty()));
    let against = |model: ModelId, gunners: &Models| {
        if !gunners
            .iter()
            .any(|&gunner| cover::sees(battle, gunner, model))
        {
            return Shelter::Hidden;
        }
        // One that sees none of the unit would not fire.
        let sees_any = |&gunner: &ModelId| {
            battle
                .members(unit)
                .any(|mate| cover::sees(battle, gunner, mate.id))
        };
        let origin = Origin::Firers(gunners.iter().copied().filter(sees_any).collect());
        match cover::cover_save(battle, model, &origin, false, NEVER) {
            NEVER.. => Shelter::Open,
            save => Shelter::Cover(save),
        }
    };
    let worst = |&model: &ModelId| {
        let each = armed.iter().map(|gunners| against(model, gunners));
        Some((model, each.max()?))
    };
    battle[unit].models.iter().filter_map(worst).collect()
}
