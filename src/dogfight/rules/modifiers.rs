//! How an attack's dice may be changed, and how they are then cancelled.

use smallvec::SmallVec;

use super::situation::{InForce, Situation};
use crate::dogfight::cards::dice::{
    Cancelling, Change, Colour, Cost, Face, Modifier, Modifiers, Picked, Pool, Price, Stage,
};
use crate::dogfight::cards::{Ability, Card, Effect, Part, Rule, Sentence, Token, Window, Zone};
use crate::dogfight::state::{Attack, Battle, Choice, Deed, Occasion, Ship, ShipId, Shot};

/// A change, with the sentence that offers it unless a token does.
pub type Offers = SmallVec<[(Modifier, Option<Deed>); 4]>;

impl Pool {
    /// Whether a change may reroll exactly these dice.
    pub fn can_reroll(&self, change: Change, dice: Picked) -> bool {
        let Some((most, face)) = change.rerolls() else {
            return false;
        };
        let open = face.map_or(self.fresh(), |face| self.fresh_showing(face));
        !dice.is_empty()
            && dice.count() <= most.into()
            && dice.is_among(open)
            && (change != Change::RerollAll || dice == open)
    }

    /// The sets of dice that are worth listing for a reroll.
    fn rerolls(&self, change: Change, stage: Stage) -> Vec<Picked> {
        let [blanks, focuses, hits, crits, evades] =
            [Face::Blank, Face::Focus, Face::Hit, Face::Crit, Face::Evade]
                .map(|face| self.fresh_showing(face));
        let (misses, good) = (blanks.and(focuses), hits.and(crits).and(evades));
        let most = change.rerolls().map_or(0, |(most, _)| most.into());
        let mut sets = match change {
            Change::RerollOne => vec![blanks, focuses, hits, crits, evades],
            Change::RerollAll => vec![self.fresh()],
            Change::RerollShowing(_, face) => vec![self.fresh_showing(face)],
            _ if matches!(stage, Stage::Hinder | Stage::Spoil) => vec![good, good.and(focuses)],
            Change::RerollAny if misses.is_empty() => vec![hits],
            Change::RerollAny => vec![blanks, misses, self.fresh()],
            _ => vec![blanks, misses],
        };
        sets.iter_mut().for_each(|dice| *dice = dice.first(most));
        sets.retain(|&dice| self.can_reroll(change, dice));
        sets
    }
}

/// An attack die that a card has pinned or fixed is marked as rerolled, though it was not.
fn has_rerolled(attack: &Attack) -> bool {
    let cards = attack.used.iter().filter_map(|(_, cost)| cost.card());
    let pins = cards
        .flat_map(Card::sentences)
        .filter(|sentence| matches!(sentence.change, Some(Change::Pin(..))));
    attack.red.rerolled.count() > pins.count() + attack.red.fixed.count()
}

fn cost(card: Card, sentence: &Sentence) -> Cost {
    if sentence.pay.is_empty() {
        return Cost::Card(card);
    }
    let effects = sentence.effects();
    let pays = |effect: Effect| effects.contains(&&effect);
    let price = if pays(Effect::Spend(Token::Focus)) {
        Price::Focus
    } else if pays(Effect::Spend(Token::Evade)) {
        Price::Evade
    } else if pays(Effect::SpendLock) {
        Price::Lock
    } else if pays(Effect::Gain(Token::Stress)) {
        return Cost::Stress(card);
    } else if pays(Effect::Lose(Token::Stress))
        || pays(Effect::Spend(Token::Fore))
        || pays(Effect::Spend(Token::Aft))
    {
        Price::Slight
    } else {
        Price::Dear
    };
    Cost::Paid(card, price)
}

impl Situation<'_> {
    /// The changes that tokens and cards allow in one stage of a shot.
    fn offers(&self, shot: &Shot, stage: Stage) -> Offers {
        let (ship, mut offers) = (self.ship(shot.changer(stage)), Offers::new());
        let friends = self
            .battle
            .friends_of(ship)
            .map(|friend| self.ship(friend.id));
        for holder in [ship].into_iter().chain(friends) {
            for &(card, ability) in holder.abilities() {
                let Ability::Dice(sentence) = ability else {
                    continue;
                };
                let deed = Deed::new(
                    Part::whole(card, sentence),
                    holder.id,
                    Occasion::of(ship.id),
                );
                let reading = self.read(&deed);
                if sentence.stage != Some(stage)
                    || !reading.all(&sentence.of, ship.id)
                    || !self.is_ready(&deed)
                {
                    continue;
                }
                let counted = sentence
                    .count
                    .as_ref()
                    .map(|amount| Change::Reroll(reading.count(amount, ship.id)));
                let change = counted
                    .or(sentence.change)
                    .filter(|&change| change != Change::Reroll(0));
                offers.extend(change.map(|change| {
                    (
                        Modifier {
                            cost: cost(card, sentence),
                            change,
                        },
                        Some(deed),
                    )
                }));
            }
        }
        if offers.is_empty() && matches!(stage, Stage::Hinder | Stage::Spoil) {
            return offers;
        } else if stage == Stage::Hinder && self.has(shot.attacker, Rule::OnlyFocus) {
            return Offers::new();
        }
        let rules = self.in_force(&[ship.id]);
        let holds = |token| self.payer(&rules, ship.id, token).is_some();
        let tokens = match stage {
            Stage::Attack => {
                let has_lock = self.lock_holder(&rules, ship.id, shot.defender).is_some()
                    && !rules.has(ship.id, Rule::NoSpendingLocks);
                [
                    (has_lock, Modifier::LOCK),
                    (holds(Token::Focus), Modifier::ATTACK_FOCUS),
                ]
            }
            Stage::Defend => [
                (holds(Token::Focus), Modifier::DEFENCE_FOCUS),
                (holds(Token::Evade), Modifier::EVADE),
            ],
            Stage::Hinder | Stage::Spoil => [(false, Modifier::LOCK); 2],
        };
        offers.extend(
            tokens
                .into_iter()
                .filter(|(is_held, _)| *is_held)
                .map(|(_, modifier)| (modifier, None)),
        );
        if !rules.0.is_empty() {
            offers.retain(|(modifier, _)| self.allows(&rules, ship, stage, modifier));
        }
        offers
    }

    /// Whether the rules on a ship leave it a change. One that they limit is cut down.
    fn allows(&self, rules: &InForce, ship: &Ship, stage: Stage, modifier: &mut Modifier) -> bool {
        let has = |rule| rules.has(ship.id, rule);
        if modifier.change == Change::Nothing {
            return true;
        }
        let (is_own, rerolls) = (stage == Stage::Attack, modifier.change.rerolls());
        if let Some((_, face)) = rerolls.filter(|_| is_own && has(Rule::OneReroll)) {
            modifier.change = face.map_or(Change::RerollOne, |face| Change::RerollShowing(1, face));
            if self.battle.attack.iter().any(has_rerolled) {
                return false;
            }
        }
        !(has(Rule::NoChanges)
            || (is_own && has(Rule::NoRerolls) && rerolls.is_some())
            || (is_own && has(Rule::OnlyFocus) && modifier.cost != Cost::Focus)
            || (is_own && has(Rule::NoAttackChanges))
            || (has(Rule::NoTokensOnDice) && modifier.cost.price().is_token()))
    }

    /// Whether cards may change the dice that a ship has rolled in an attack.
    pub(super) fn may_change(&self, ship: ShipId, colour: Colour) -> bool {
        let rules = self.in_force(&[ship]);
        let has = |rule| rules.has(ship, rule);
        !(has(Rule::NoChanges)
            || (colour == Colour::Red && (has(Rule::NoAttackChanges) || has(Rule::OnlyFocus))))
    }

    /// Whether the defender's reinforce token faces this attack.
    pub fn is_reinforced(&self, shot: &Shot) -> bool {
        let defender = self.ship(shot.defender);
        let is_ahead = || {
            self.distance_in(shot.defender, Zone::Arc, shot.attacker)
                .is_some()
        };
        (defender.fore > 0 || defender.aft > 0)
            && defender.tokens(if is_ahead() { Token::Fore } else { Token::Aft }) > 0
            && !self.has(shot.defender, Rule::NoChanges)
    }

    pub fn cancelling(&self, shot: &Shot) -> Cancelling {
        let rules = self.in_force(&[shot.attacker, shot.defender]);
        let has = |rule| rules.has(shot.attacker, rule);
        let has_focused = self.battle.attack.iter().any(|attack| attack.has_focused);
        Cancelling {
            crits_first: rules.has(shot.defender, Rule::CancelsCritsFirst),
            sure_hits: if has(Rule::HitsStand) {
                u8::MAX
            } else {
                (has_focused && has(Rule::FocusedHitStands)).into()
            },
            sure_crits: has(Rule::OneCritStands).into(),
        }
    }

    pub fn modifiers(&self, shot: &Shot, stage: Stage) -> Modifiers {
        self.offers(shot, stage)
            .into_iter()
            .map(|(modifier, _)| modifier)
            .collect()
    }
}

impl Battle {
    /// What has not been used yet in the attack in progress.
    pub fn offers_left(&self, attack: &Attack, stage: Stage) -> Offers {
        let mut offers = self.now().offers(&attack.shot, stage);
        for (_, cost) in attack.used.iter().filter(|(used_in, _)| *used_in == stage) {
            if let Some(index) = offers
                .iter()
                .position(|(modifier, _)| modifier.cost == *cost)
            {
                offers.remove(index);
            }
        }
        offers
    }

    pub fn modifiers_left(&self, attack: &Attack, stage: Stage) -> Modifiers {
        self.offers_left(attack, stage)
            .into_iter()
            .map(|(modifier, _)| modifier)
            .collect()
    }

    /// The changes that are worth offering, and leaving the dice as they are if that is allowed.
    pub(super) fn dice_options(&self, ship: &Ship, stage: Stage) -> Vec<Choice> {
        let mut options = Vec::new();
        let Some(attack) = &self.attack else {
            return options;
        };
        let (pool, offers) = (attack.pool(stage), self.offers_left(attack, stage));
        let is_safe = stage == Stage::Defend && pool.count(Face::Evade) >= attack.red.strikes();
        let has_spent = || {
            attack.used.iter().any(|(used_in, cost)| {
                cost.price() == Price::Focus
                    && used_in.is_the_attackers() == stage.is_the_attackers()
            })
        };
        let must_spend = offers
            .iter()
            .any(|(modifier, _)| modifier.cost == Cost::Focus)
            && self.now().has(ship.id, Rule::MustSpendFocus)
            && !has_spent();
        let is_heard = |window| {
            self.flying()
                .any(|other| other.side == ship.side && other.reacts_to(window))
        };
        let mut may_pass = !must_spend;
        for &(modifier, ref deed) in &offers {
            let is_due = deed.is_some_and(|deed| deed.part.sentence.compulsory)
                && pool.suits(modifier.change);
            may_pass &= !is_due;
            // A token may be spent on no dice at all, for a card that reacts to that. So may stress be shed.
            let is_wanted = match modifier.cost {
                Cost::Focus => must_spend || is_heard(Window::Spent(Token::Focus)),
                Cost::Lock => is_heard(Window::LockSpent),
                cost => is_due || (stage == Stage::Attack && cost.price() == Price::Slight),
            };
            let is_reroll = modifier.change.is_reroll();
            let mut sets = if is_reroll && !is_safe {
                pool.rerolls(modifier.change, stage)
            } else {
                Vec::new()
            };
            if is_wanted || (!is_reroll && !is_safe && pool.suits(modifier.change)) {
                sets.push(Picked::default());
            }
            for choice in sets
                .into_iter()
                .map(|dice| Choice::Modify { modifier, dice })
            {
                if !options.contains(&choice) {
                    options.push(choice);
                }
            }
        }
        options.extend(may_pass.then_some(Choice::Pass));
        options
    }
}
