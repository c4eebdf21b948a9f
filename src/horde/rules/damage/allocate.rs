//! Giving wounds to models and saving them, one at a time.

use super::victim::{next_victim, queue};
use super::{armour, duck};
use crate::horde::army::{Defence, FEEL_NO_PAIN, NEVER, Purpose, Rule, Test};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::rolls::{self, tell_roll};
use crate::horde::rules::{assault, conditions, cover, questions, roster, shooting};
use crate::horde::state::{
    Answer, Events, Fate, Game, Goal, Notice, Origin, Pool, Question, Reroll, Task, Topic, Wounds,
    notify,
};
use crate::horde::terrain::TOLERANCE;

const LOOK_OUT_REACH: f32 = 6.0;
const LOOK_OUT: u8 = 4;
const LOOK_OUT_INDEPENDENT: u8 = 2;

/// A task is waiting for a person's answer.
pub struct Asked;

/// Saves of one kind rolled one after another, which are told as one row of dice before what
/// they led to.
struct Row {
    unit: UnitId,
    kind: (Test, Purpose),
    dice: Vec<u8>,
    after: Events,
}

impl Row {
    fn tell(&mut self, events: &mut Events) {
        tell_roll(
            events,
            self.kind.1,
            self.unit,
            &self.dice,
            Goal::AtLeast(self.kind.0.needs),
            None,
        );
        self.dice.clear();
        for event in self.after.take() {
            events.tell(|| event);
        }
    }
}

pub fn allocate(game: &mut Game, mut wounds: Box<Wounds>, events: &mut Events) {
    let mut row = Row {
        unit: wounds.target,
        kind: (Test::on(NEVER), Purpose::Save),
        dice: Vec::new(),
        after: if events.is_recording() {
            Events::recording()
        } else {
            Events::muted()
        },
    };
    let asked = allocate_all(game, &mut wounds, &mut row, events).is_err();
    row.tell(events);
    if asked {
        game.follow_with(Task::Wounds(wounds));
    }
}

fn allocate_all(
    game: &mut Game,
    wounds: &mut Wounds,
    row: &mut Row,
    events: &mut Events,
) -> Result<(), Asked> {
    let mut queue = queue(game, wounds.target, wounds.by, &wounds.origin);
    duck::offer_to_duck(game, wounds, events)?;
    let mut known: Option<(ModelId, Defence)> = None;
    while let Some(pool) = next_pool(game, wounds)? {
        let was_picked = wounds.picked.is_some();
        let Some(mut victim) = next_victim(game, wounds, &pool, &mut queue)? else {
            wounds.pools.pop();
            (known, wounds.is_ordered) = (None, false);
            if pool.penetrates {
                strike_wreck(game, wounds, &pool, row, events);
            }
            if game[wounds.target].is_alive() {
                notify(
                    &mut row.after,
                    wounds.target,
                    Notice::WoundsLost { count: pool.count },
                );
            }
            continue;
        };
        let is_out_of_turn = queue.last().is_some_and(|nearest| nearest.0 != victim);
        if !was_picked && wounds.picked.is_some() && is_out_of_turn {
            row.tell(events);
            notify(events, wounds.by, Notice::Picked { model: victim });
        }
        if let Some(squadmate) = look_out_sir(game, wounds, &pool, victim, row, events)? {
            victim = squadmate;
        }
        let defence = match known {
            Some((model, defence)) if model == victim => defence,
            _ => cover::defence_against(game, victim, &pool.attack, &wounds.origin),
        };
        known = Some((victim, defence));
        wounds.picked = None;
        match wounds.pools.last_mut() {
            Some(left) if left.count > 1 => left.count -= 1,
            _ => {
                wounds.pools.pop();
                (known, wounds.is_ordered) = (None, false);
            }
        }
        if !saves(game, victim, &pool, &defence, row, events) {
            suffer(game, wounds, victim, &pool, &defence, &mut row.after);
            known = known.filter(|_| !pool.attack.rules.has(Rule::Entropic));
        }
    }
    Ok(())
}

/// The pool to resolve now, which the defenders may choose from among their own.
fn next_pool(game: &mut Game, wounds: &mut Wounds) -> Result<Option<Pool>, Asked> {
    let kind = |pool: &Pool| {
        (
            pool.attack.strength,
            pool.attack.ap,
            pool.precise,
            pool.penetrates,
        )
    };
    let is_a_choice: bool = !wounds.is_ordered
        && wounds
            .pools
            .windows(2)
            .any(|pair| kind(&pair[0]) != kind(&pair[1]))
        && game[wounds.by].side == Side::Defender
        && game[wounds.target].is_alive();
    if is_a_choice {
        let question: Question = Question {
            number: wounds.pools.len() as u16,
            ..Question::new(Topic::WoundOrder, wounds.by, Some(wounds.target))
        };
        if let Answer::Pool(chosen) = questions::decide(game, &question).ok_or(Asked)?
            && let Some(from) = wounds.pools.get_mut(chosen.into()..)
            && !from.is_empty()
        {
            from.rotate_left(1);
        }
    }
    wounds.is_ordered = true;
    Ok(wounds.pools.last().cloned())
}

/// Hits land together, so one that penetrates still rolls after another has wrecked the walker.
fn strike_wreck(game: &mut Game, wounds: &Wounds, pool: &Pool, row: &mut Row, events: &mut Events) {
    for _ in 0..pool.count {
        let is_target = |wreck: &ModelId| game[*wreck].unit == wounds.target;
        let Some(walker) = game.wrecks.last().copied().filter(is_target) else {
            return;
        };
        let defence = cover::defence_against(game, walker, &pool.attack, &wounds.origin);
        if !saves(game, walker, pool, &defence, row, events) {
            armour::damage_wreck(game, walker, &pool.attack, wounds.by, &mut row.after);
        }
    }
}

/// The squadmate who takes a character's wound instead.
fn look_out_sir(
    game: &mut Game,
    wounds: &Wounds,
    pool: &Pool,
    character: ModelId,
    row: &mut Row,
    events: &mut Events,
) -> Result<Option<ModelId>, Asked> {
    if !game.profile(character).has(Rule::Character) || matches!(wounds.origin, Origin::Only(_)) {
        return Ok(None);
    }
    let unit = wounds.target;
    let others = game
        .members(unit)
        .filter(|model| model.id != character && !game.fight.is_duelling(model.id));
    let nearest = others
        .map(|model| (model.id, game.apart(model, &game[character])))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let Some((squadmate, _)) = nearest.filter(|(_, gap)| *gap <= LOOK_OUT_REACH + TOLERANCE) else {
        return Ok(None);
    };
    if game[unit].side == Side::Defender {
        let mut question = Question::new(Topic::LookOutSir, unit, Some(wounds.by));
        question.models.push(character);
        question.wound = Some((pool.attack.strength, pool.attack.ap));
        if questions::decide(game, &question).ok_or(Asked)? == Answer::No {
            return Ok(None);
        }
    }
    row.tell(events);
    let needs = if conditions::is_independent(game, character) {
        LOOK_OUT_INDEPENDENT
    } else {
        LOOK_OUT
    };
    if !rolls::passes(game, Purpose::LookOutSir, unit, needs, events) {
        return Ok(None);
    }
    notify(
        events,
        unit,
        Notice::SteppedIn {
            character,
            squadmate,
        },
    );
    Ok(Some(squadmate))
}

fn saves(
    game: &mut Game,
    victim: ModelId,
    pool: &Pool,
    defence: &Defence,
    row: &mut Row,
    events: &mut Events,
) -> bool {
    let (test, kind) = pool.attack.save(defence);
    if test.needs >= NEVER {
        return false;
    }
    if row.kind != (test, kind) {
        row.tell(events);
        row.kind = (test, kind);
    }
    let face = game.dice.d6();
    if events.is_recording() {
        row.dice.push(face);
    }
    let saved = face >= test.needs;
    rolls::count_luck(game, row.unit, 1, saved.into(), test.chance());
    let again = if saved {
        pool.attack.repeats(kind).map(Reroll::Rule)
    } else {
        assault::spend_support(game, victim).then_some(Reroll::Onlookers)
    };
    if again.is_none() {
        return saved;
    }
    row.tell(events);
    let face = game.dice.d6();
    tell_roll(
        events,
        kind,
        row.unit,
        &[face],
        Goal::AtLeast(test.needs),
        again,
    );
    face >= test.needs
}

/// An unsaved wound.
fn suffer(
    game: &mut Game,
    wounds: &Wounds,
    victim: ModelId,
    pool: &Pool,
    defence: &Defence,
    events: &mut Events,
) {
    let (unit, attack) = (wounds.target, &pool.attack);
    let is_forced: bool = attack.rules.has(Rule::Force)
        && defence.armour.is_none()
        && game[victim].wounds > 1
        && shooting::wakes_force(game, wounds.by, events);
    if !is_forced
        && attack.allows_feel_no_pain(defence)
        && rolls::passes(game, Purpose::FeelNoPain, unit, FEEL_NO_PAIN.needs, events)
    {
        return;
    }
    let deaths = game.tally.deaths.len();
    let scored = if defence.armour.is_some() {
        armour::damage_vehicle(game, victim, attack, pool.penetrates, wounds.by, events);
        1 + u8::from(pool.penetrates)
    } else {
        let leadership = game.profile(victim).leadership;
        let outright = game[victim].wounds > 1
            && (is_forced
                || attack.is_instant_death(defence)
                || (attack.rules.has(Rule::Bonesword)
                    && !rolls::roll_leadership(
                        game,
                        Purpose::Bonesword,
                        unit,
                        leadership,
                        events,
                    )
                    .0));
        let (lost, fate) = if outright {
            (u8::MAX, Fate::InstantDeath)
        } else {
            (attack.wounds_taken(defence), Fate::Slain)
        };
        roster::hurt(game, victim, lost, fate, Some(wounds.by), events)
    };
    if let Some(death) = game.tally.deaths.get_mut(deaths) {
        death.striker = pool.striker;
    }
    if attack.melee {
        let side = game[wounds.by].side;
        game.fight.score_for(side, scored);
    }
    if let Some(caster) = wounds.leech {
        roster::heal(game, caster, 1, events);
    }
    let killed = !game[victim].is_alive();
    if !killed && attack.rules.has(Rule::Concussive) {
        game.model_mut(victim).scars.dazed = conditions::for_a_round(game);
    }
    if !killed
        && attack.rules.has(Rule::Entropic)
        && defence.armour.is_none()
        && defence.save < NEVER
    {
        game.model_mut(victim).scars.stripped = 1;
        notify(
            events,
            unit,
            Notice::Stripped {
                model: victim,
                points: 0,
            },
        );
    }
    let turn = &mut game.unit_mut(unit).turn;
    turn.shocks.pinning |= attack.rules.has(Rule::Pinning) || attack.rules.has(Rule::Barrage);
    turn.shocks.harrowing |= killed && attack.rules.has(Rule::Harrowing);
}
