//! Events as lines for the log.

use crate::horde::army::{Army, NEVER, Power};
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::{mission, stalemate};
use crate::horde::state::{
    Battle, Damage, Ending, Event, Fate, Form, Goal, Instinct, MoveKind, Notice, Outcome, Phase,
    Roll, SCATTER_HIT, Tempo, WavePick,
};
use crate::horde::terrain::Spot;

/// A line of the log, and the pieces that it concerns.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub side: Option<Side>,
    pub models: Vec<ModelId>,
    /// Each stands for all of its models.
    pub units: Vec<UnitId>,
}

/// `battle` may be at any time from the event on. Events that only an animation needs have no line.
pub fn narrate(battle: &Battle, event: &Event) -> Option<Line> {
    let (mut units, mut models) = concerns(event);
    units.retain(|&unit| battle.has_unit(unit));
    models.retain(|&model| battle.has_model(model));
    let speaker = units
        .first()
        .copied()
        .or_else(|| models.first().map(|&model| battle[model].unit));
    Some(Line {
        text: Narrator(battle).text(event)?,
        side: speaker.map(|unit| battle[unit].side),
        models,
        units,
    })
}

fn concerns(event: &Event) -> (Vec<UnitId>, Vec<ModelId>) {
    match *event {
        Event::Embarked {
            unit, transport, ..
        } => (vec![unit, transport], Vec::new()),
        Event::Arrived { unit, .. } | Event::Returned { unit, .. } | Event::Moved { unit, .. } => {
            (vec![unit], Vec::new())
        }
        Event::Notice {
            unit,
            notice: Notice::DeclaredCharge { target, .. },
        }
        | Event::Fired { unit, target, .. }
        | Event::Struck { unit, target, .. } => (vec![unit, target], Vec::new()),
        Event::Notice {
            notice:
                Notice::Duel {
                    challenger,
                    champion,
                },
            ..
        } => (Vec::new(), vec![challenger, champion]),
        Event::Notice { unit, .. } => (vec![unit], Vec::new()),
        Event::Order { unit, target, .. } => (vec![unit], target.into_iter().collect()),
        Event::Roll(ref roll) => (roll.unit.into_iter().collect(), Vec::new()),
        Event::Template { model, ref hit, .. } => (Vec::new(), [&[model], &hit[..]].concat()),
        Event::Blast { unit, ref hit, .. } => (vec![unit], hit.clone()),
        Event::Cast { model, .. }
        | Event::Turned { model, .. }
        | Event::Wounded { model, .. }
        | Event::Healed { model, .. }
        | Event::Casualty { model, .. } => (Vec::new(), vec![model]),
        Event::PhaseBegan { .. }
        | Event::PhaseEnded { .. }
        | Event::Wave { .. }
        | Event::Mission(_)
        | Event::Remark(_)
        | Event::Ended(_) => Default::default(),
    }
}

/// How far the model went that went farthest.
pub fn distance(battle: &Battle, kind: MoveKind, strides: &[Stride]) -> f32 {
    let length = |stride: &Stride| match (kind, &stride.path[..]) {
        // A flyer pays nothing for the floor that it lands on.
        (MoveKind::Glide | MoveKind::Swoop | MoveKind::Jump, [from, .., to]) => {
            from.at.distance(to.at)
        }
        (_, path) => battle.terrain().path_length(path),
    };
    strides.iter().map(length).fold(0.0, f32::max)
}

/// A notice without the name of its unit.
pub fn notice(battle: &Battle, notice: Notice) -> String {
    Narrator(battle).notice(notice)
}

pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

struct Narrator<'a>(&'a Battle);

impl Narrator<'_> {
    /// A roll to enter is made before its unit exists, and undoing deployment can unmake a unit.
    fn unit(&self, unit: UnitId) -> &str {
        if self.0.has_unit(unit) {
            &self.0[unit].name
        } else {
            "A unit"
        }
    }

    fn model(&self, model: ModelId) -> &str {
        if self.0.has_model(model) {
            &self.0.profile(model).name
        } else {
            "model"
        }
    }

    fn text(&self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::PhaseEnded { .. }
            | Event::Returned { .. }
            | Event::Turned { .. }
            | Event::Moved {
                kind: MoveKind::Place | MoveKind::Enter,
                ..
            } => return None,
            Event::PhaseBegan {
                round,
                side: Side::Attacker,
                phase: Phase::Movement,
            } if self.0.level().has_own_swarm() => format!("Round {round}: the swarm's turn"),
            Event::PhaseBegan {
                round,
                side,
                phase: Phase::Movement,
            } => {
                let ending: &str = if self.army(side).ends_with('s') {
                    "'"
                } else {
                    "'s"
                };
                format!("Round {round}: the {}{ending} turn", self.army(side))
            }
            Event::PhaseBegan { side, phase, .. } => {
                format!("{}: {} phase", self.army(side), phase.name())
            }
            Event::Wave { round, ref picks } => {
                let mut picks = picks.clone();
                picks.sort_by_key(|pick| (std::cmp::Reverse(pick.worth), pick.row));
                let cells = picks
                    .chunk_by(|a, b| a == b)
                    .map(|alike| match alike.len() {
                        1 => self.cell(alike[0]),
                        times => format!("{times} × {}", self.cell(alike[0])),
                    });
                let cells = Vec::from_iter(cells);
                match cells.is_empty() {
                    true => format!("Wave {round}: none, as the waves are scaled to a small force"),
                    false => format!("Wave {round}: {}", cells.join("; ")),
                }
            }
            Event::Arrived {
                unit, ref models, ..
            } => format!(
                "{}: {} on the board",
                self.unit(unit),
                count(models.len() as u64, "new model")
            ),
            Event::Embarked {
                unit, transport, ..
            } => format!("{}: aboard the {}", self.unit(unit), self.unit(transport)),
            Event::Order { unit, ref why, .. } => format!("{}: {why}", self.unit(unit)),
            Event::Moved {
                unit,
                kind,
                ref strides,
                ..
            } => {
                let farthest = distance(self.0, kind, strides);
                format!("{}: {} {farthest:.1}\"", self.unit(unit), movement(kind))
            }
            Event::Roll(ref roll) => self.roll(roll),
            Event::Fired {
                unit,
                target,
                weapon,
                overwatch,
                ref lines,
            } => {
                let (manner, weapons) = (
                    if overwatch { "overwatch" } else { "fire" },
                    &self.0[weapon].name,
                );
                format!(
                    "{}: {manner} at {} ({} × {weapons})",
                    self.unit(unit),
                    self.unit(target),
                    lines.len()
                )
            }
            Event::Template { ref hit, .. } => {
                format!("The template covers {}", count(hit.len() as u64, "model"))
            }
            Event::Blast {
                aimed,
                landed,
                radius,
                ref hit,
                ..
            } => blast(Spot::ground(aimed), landed, radius, hit.len()) + &self.shared_by(hit),
            Event::Cast {
                model,
                power: power @ Power::PsychicScream,
                ..
            } => format!("The {} casts {}", self.model(model), power.name()),
            Event::Cast {
                model,
                power,
                target,
            } => format!(
                "The {} casts {} on {}",
                self.model(model),
                power.name(),
                self.unit(target)
            ),
            Event::Struck {
                unit,
                target,
                initiative,
                attacks,
                ..
            } => format!(
                "{}: {} on {} at Initiative {initiative}",
                self.unit(unit),
                count(attacks, "attack"),
                self.unit(target)
            ),
            Event::Wounded { model, lost, left } => format!(
                "The {} loses {} and has {left} left",
                self.model(model),
                count(lost, self.wound(model))
            ),
            Event::Healed {
                model,
                gained,
                left,
            } => format!(
                "The {} heals {} and has {left}",
                self.model(model),
                count(gained, "wound")
            ),
            Event::Casualty { model, fate, .. } => {
                format!("{} {}", self.model(model), demise(fate))
            }
            Event::Notice {
                notice:
                    notice
                    @ (Notice::FightResult { .. } | Notice::Strikes { .. } | Notice::Fires { .. }),
                ..
            } => self.notice(notice),
            Event::Notice { unit, notice } => {
                format!("{}: {}", self.unit(unit), self.notice(notice))
            }
            Event::Remark(ref remark) => remark.clone(),
            Event::Mission(news) if mission::fits(self.0, news) => self.0.scene()?.words(news)?,
            Event::Mission(_) => return None,
            Event::Ended(outcome) => ending(self.0, outcome),
        })
    }

    /// The units under a marker, in the order of their rolls to wound, if there are several.
    fn shared_by(&self, hit: &[ModelId]) -> String {
        let known = hit.iter().filter(|&&model| self.0.has_model(model));
        let mut units: Vec<UnitId> = known.map(|&model| self.0[model].unit).collect();
        units.dedup();
        let names: Vec<&str> = units.iter().map(|&unit| self.unit(unit)).collect();
        match names.len() {
            0 | 1 => String::new(),
            _ => format!(": {}", names.join(", then ")),
        }
    }

    fn wound(&self, model: ModelId) -> &'static str {
        if self.0.has_model(model) && self.0.profile(model).is_vehicle() {
            "hull point"
        } else {
            "wound"
        }
    }

    fn cell(&self, WavePick { worth, row }: WavePick) -> String {
        let column = self.0.level().waves.get(usize::from(worth).wrapping_sub(1));
        let units = column
            .and_then(|rows| rows.get(usize::from(row).wrapping_sub(1)))
            .into_iter()
            .flatten();
        let groups = units.flat_map(|unit| unit.models.chunk_by(|a, b| a == b));
        let names: Vec<String> = groups
            .map(|group| format!("{} {}", group.len(), self.0[group[0]].name_for(group.len())))
            .collect();
        format!("{} (worth {worth})", names.join(", "))
    }

    fn roll(&self, roll: &Roll) -> String {
        let faces: Vec<String> = roll.dice.iter().map(u8::to_string).collect();
        let passed = roll
            .dice
            .iter()
            .filter(|&&face| roll.passes(face) == Some(true))
            .count();
        let verdict = if passed > 0 { "passed" } else { "failed" };
        let (goal, result) = match roll.goal {
            Goal::Arrow(_) => (
                format!(", a hit on {SCATTER_HIT}+"),
                if passed > 0 { " (hit)" } else { " (arrow)" }.to_owned(),
            ),
            Goal::AtLeast(needs) if faces.len() > 1 => (
                format!(" on {needs}+"),
                format!(" ({passed} of {})", faces.len()),
            ),
            Goal::AtLeast(needs) => (format!(" on {needs}+"), format!(" ({verdict})")),
            Goal::AtMost(needs) | Goal::TotalAtMost(needs) => {
                (format!(" on {needs} or less"), format!(" ({verdict})"))
            }
            Goal::Gives(number) => (String::new(), format!(" (gives {number})")),
        };
        let again = (roll.again).map_or_else(String::new, |cause| {
            format!(", re-rolled ({})", cause.name())
        });
        format!(
            "{}{goal}{again}: {}{result}",
            roll.purpose.name(),
            faces.join(" ")
        )
    }

    fn army(&self, side: Side) -> &'static str {
        self.0.level().army(side).name
    }

    fn notice(&self, notice: Notice) -> String {
        match notice {
            Notice::Split { other } => format!("split off {}", self.unit(other)),
            Notice::Joined { character } => format!("joined by the {}", self.model(character)),
            Notice::Left { character } => format!("left by the {}", self.model(character)),
            Notice::WentToGround => "gone to ground".into(),
            Notice::Pinned => "pinned".into(),
            Notice::Broke { on_purpose: true } => "giving way on purpose".into(),
            Notice::Broke { on_purpose: false } => "morale breaks".into(),
            Notice::Regrouped => "regrouped".into(),
            Notice::SteppedIn {
                character,
                squadmate,
            } => format!(
                "{} takes the {}'s wound",
                self.model(squadmate),
                self.model(character)
            ),
            Notice::WoundsLost { count: lost } => format!(
                "{} lost, with nobody left who can take them",
                count(lost, "wound")
            ),
            Notice::FocusedFire { cover: NEVER.. } => "Focus Fire on models in the open".into(),
            Notice::FocusedFire { cover } => {
                format!("Focus Fire on models with {cover}+ cover or worse")
            }
            Notice::TakenBack => "that move is taken back".into(),
            Notice::ScattersAgain => "twin-linked, so the scatter is rolled again".into(),
            Notice::Precise { count: hits } => {
                format!("{}, from a character's 6", count(hits, "precision hit"))
            }
            Notice::Picked { model } => format!("a precision hit picks the {}", self.model(model)),
            Notice::Rent { count: rends } => format!("{} rending, at AP2", count(rends, "wound")),
            Notice::Pierced {
                armour,
                glances,
                penetrations,
            } => {
                format!(
                    "{glances} glancing and {penetrations} penetrating, against armour {armour}"
                )
            }
            Notice::Harmless { strength } => format!("Strength {strength} cannot hurt that target"),
            Notice::ImmobilisedAgain => "it already was, which costs another hull point".into(),
            Notice::HammerOfWrath { model } => {
                format!("the {} hits with Hammer of Wrath", self.model(model))
            }
            Notice::Damaged(Damage::Shaken) => "shaken".into(),
            Notice::Damaged(Damage::Stunned) => "stunned".into(),
            Notice::Damaged(Damage::WeaponDestroyed(weapon)) => {
                format!("{} destroyed", self.0[weapon].name)
            }
            Notice::Damaged(Damage::Immobilised) => "immobilised".into(),
            Notice::Damaged(Damage::Explodes) => "blown apart".into(),
            Notice::Grounded => "brought to the ground".into(),
            Notice::Perils { model } => {
                format!("the {} suffers Perils of the Warp", self.model(model))
            }
            Notice::Denied => "the power is denied".into(),
            Notice::Instinct(Instinct::Lurk) => "lurking on instinct".into(),
            Notice::Instinct(Instinct::Feed) => "feeding on instinct".into(),
            Notice::Form(Form::Strength) => "Alter Form gives +1 Strength".into(),
            Notice::Form(Form::Attacks) => "Alter Form gives +1 Attack".into(),
            Notice::Form(Form::Toughness) => "Alter Form gives +1 Toughness".into(),
            Notice::Granted(rule) => format!("given {} for the turn", rule.name()),
            Notice::Rampage => "in a blind rampage".into(),
            Notice::Backlash => "struck by the progenitor's death".into(),
            Notice::Spent => "a double, so this brood is the last".into(),
            Notice::DeclaredCharge { target, needs } => {
                format!("charging {}, needing {needs}", self.unit(target))
            }
            Notice::ChargeFailed { rolled, needs } if rolled < needs => {
                format!("the charge falls short, {rolled}\" of {needs}\"")
            }
            Notice::ChargeFailed { .. } => "the charge finds no way into contact".into(),
            Notice::Duel {
                challenger,
                champion,
            } => format!(
                "the {} challenges the {}, who accepts",
                self.model(challenger),
                self.model(champion)
            ),
            Notice::OutOfStep {
                count: models,
                initiative,
                cause,
            } => format!(
                "Initiative {initiative} for {}, {}",
                count(models, "model"),
                tempo(cause)
            ),
            Notice::Strikes { profile, weapon } => {
                let arm = weapon.map(|weapon| format!(", {}", self.0[weapon].name.to_lowercase()));
                format!("{}{}:", self.0[profile].name, arm.unwrap_or_default())
            }
            Notice::Fires { profile } => format!("{}:", self.0[profile].name),
            Notice::Smashes { model } => format!("the {} smashes", self.model(model)),
            Notice::FightResult {
                score: [defenders, swarm],
            } => match defenders.cmp(&swarm) {
                std::cmp::Ordering::Greater => {
                    let army = self.army(Side::Defender);
                    format!("The {army} win the fight, {defenders} to {swarm}")
                }
                std::cmp::Ordering::Less => {
                    let army = self.army(Side::Defender);
                    format!("The {army} lose the fight, {defenders} to {swarm}")
                }
                std::cmp::Ordering::Equal => format!("The fight is drawn, {defenders} each"),
            },
            Notice::Caught => "caught, and fighting on".into(),
            Notice::Combined { other } => format!("combined with {}", self.unit(other)),
            Notice::Ordered { officer, order } => {
                format!("the {} orders {}", self.model(officer), order.name())
            }
            Notice::Disobeyed => "the order goes unheard".into(),
            Notice::Waaagh => "Waaagh! Every mob on foot has Fleet for this turn".into(),
            Notice::Smoke => "smoke launched".into(),
            Notice::Repaired => "repaired, and able to move".into(),
            Notice::SecondChance(rule) => format!("{} gives that roll again", rule.name()),
            Notice::Afraid => "afraid, and fighting at Weapon Skill 1".into(),
            Notice::Refused { challenger, shamed } => format!(
                "the {}'s challenge is refused, so the {} neither strikes nor leads",
                self.model(challenger),
                self.model(shamed)
            ),
            Notice::Stripped { model, points: 0 } => {
                format!("the {} loses its armour save", self.model(model))
            }
            Notice::Stripped { points, .. } => {
                format!("{} of armour eaten away", count(points, "point"))
            }
            Notice::Overheats { model } => format!("the {}'s gun overheats", self.model(model)),
            Notice::ForceWeapon { model } => {
                format!("the {} wakes his force weapon", self.model(model))
            }
            Notice::Reanimated { count: 1 } => "1 model gets up again".into(),
            Notice::Reanimated { count } => format!("{count} models get up again"),
            Notice::Built { by } => format!("the {} builds one more", self.model(by)),
            Notice::TankShock => "tank shock".into(),
            Notice::Stands { model } => {
                format!("the {} stands in the tank's way", self.model(model))
            }
            Notice::Rams { target } => format!("rams {}", self.unit(target)),
            Notice::Stranded => "fell short of the door in difficult terrain".into(),
            Notice::BailsOut => "bailing out".into(),
        }
    }
}

fn blast(aimed: Spot, landed: Spot, radius: f32, hit: usize) -> String {
    let flight = match aimed.at.distance(landed.at) {
        0.0 => "The blast".to_owned(),
        distance => format!("The blast lands {distance:.0}\" off and"),
    };
    match hit {
        _ if radius == 0.0 => format!("{flight} finds no enemy near, so its mines stay"),
        0 if landed.floor > 0 => format!(
            "{flight} bursts on floor {}, where it hits nothing",
            landed.floor + 1
        ),
        0 => format!("{flight} hits nothing"),
        hit => format!("{flight} hits {}", count(hit as u64, "model")),
    }
}

pub fn movement(kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::Enter | MoveKind::Move | MoveKind::Place => "moved",
        MoveKind::Run => "ran",
        MoveKind::Charge => "charged",
        MoveKind::PileIn => "piled in",
        MoveKind::Consolidate => "consolidated",
        MoveKind::FallBack => "fell back",
        MoveKind::Regroup => "regrouped",
        MoveKind::HitAndRun => "broke off",
        MoveKind::Swoop => "swooped",
        MoveKind::Glide => "glided",
        MoveKind::Drift => "drifted",
        MoveKind::Jump => "jumped",
        MoveKind::Disembark => "got out",
        MoveKind::Swerve => "swerved",
    }
}

fn tempo(cause: Tempo) -> &'static str {
    match cause {
        Tempo::Whip => "caught by a lash whip",
        Tempo::Terrain => "after a charge through terrain",
        Tempo::Screech => "halved by the Sonic Screech",
        Tempo::Ram => "charging as a battering ram",
        Tempo::Daze => "dazed by a concussive blow",
        Tempo::Bomb => "clamping a bomb",
    }
}

fn demise(fate: Fate) -> &'static str {
    match fate {
        Fate::Slain => "slain",
        Fate::InstantDeath => "killed outright",
        Fate::Wrecked => "loses its last hull point and is wrecked",
        Fate::Exploded => "explodes",
        Fate::SweptAway => "run down",
        Fate::Fled => "flees the board",
        Fate::Trapped => "cut down with nowhere to run",
        Fate::Burst => "bursts",
        Fate::Crushed => "crushed",
        Fate::Executed => "executed",
        Fate::Extracted => "gets out",
        Fate::Vanished => "drifts out of play",
    }
}

fn ending(battle: &Battle, outcome: Outcome) -> String {
    let Army { member, .. } = battle.level().army(Side::Defender);
    let cause = match outcome.reason {
        Ending::WipedOut => &format!("The last {member} has fallen"),
        Ending::Objective if battle.level().mission().is_some() => "The mission is won",
        Ending::Objective => "The objective is won",
        Ending::Failed => "The mission is lost",
        Ending::Stalemate => stalemate::cause(battle).unwrap_or("Stalemate"),
        Ending::RoundCap => "The last round is over",
        Ending::Resigned => "The game is resigned",
    };
    format!(
        "{cause}: {} survived, {}",
        count(outcome.rounds_survived, "round"),
        count(outcome.kills, "kill")
    )
}
