//! The entry of the rules reference that explains each event.

use crate::horde::army::Rule;
use crate::horde::{Event, Game, MoveKind, Notice, OrderRule, Purpose, Reroll, Tempo};

/// The title of the reference's entry on it.
pub fn topic(game: &Game, event: &Event) -> String {
    let title = match event {
        Event::Wave { .. } => "Waves",
        Event::Arrived { .. } => "Entry",
        Event::Embarked { .. }
        | Event::Returned { .. }
        | Event::Moved {
            kind: MoveKind::Disembark,
            ..
        } => "Transports",
        Event::Moved {
            kind: MoveKind::Jump,
            ..
        } => "Jump and bike units",
        Event::Order { rule, .. } => order_topic(*rule),
        Event::Moved { .. } | Event::Turned { .. } => "Movement",
        Event::Roll(roll) => match roll.again {
            Some(Reroll::Rule(rule)) => rule.name(),
            Some(Reroll::Onlookers) => "Challenges",
            Some(Reroll::NoSuchPlace) | None => roll_topic(roll.purpose),
        },
        Event::Fired { weapon, .. } => &game[*weapon].name,
        Event::Template { .. } => "Templates",
        Event::Blast { .. } => "Blasts",
        Event::Cast { power, .. } => power.name(),
        Event::Struck { .. } => "Fight",
        Event::Wounded { .. } | Event::Healed { .. } | Event::Casualty { .. } => "Wound allocation",
        Event::Notice { notice, .. } => notice_topic(*notice),
        Event::PhaseBegan { .. } | Event::PhaseEnded { .. } => "The round",
        Event::Mission(_) | Event::Remark(_) | Event::Ended(_) => "Horde Survival",
    };
    title.to_owned()
}

fn order_topic(rule: OrderRule) -> &'static str {
    match rule {
        OrderRule::HoldToShoot => "Shooters",
        OrderRule::Lurk | OrderRule::Spawn => "Spawners",
        OrderRule::Swoop | OrderRule::Glide => "Flyers",
        OrderRule::Ambush => "Ambushers",
        OrderRule::Enter => "Entry",
        OrderRule::Cast => "Psychic powers",
        _ => "The enemy's script",
    }
}

fn roll_topic(purpose: Purpose) -> &'static str {
    use Purpose as For;
    match purpose {
        For::Worth | For::Row => "Waves",
        For::Edge => "Entry",
        For::Birth => "Spawners",
        For::Terrain | For::Dangerous => "Difficult terrain",
        For::Run => "Run",
        For::Charge => "Charge",
        For::Hit | For::Hits => "Shooting",
        For::Scatter | For::Blasts => "Blasts",
        For::Wound => "To wound",
        For::Penetration | For::Damage | For::Explosion => "Walkers",
        For::Save | For::Invulnerable => "Saves",
        For::Cover => "Cover",
        For::LookOutSir => "Wound allocation",
        For::Morale | For::Regroup | For::FallBack => "Morale",
        For::Sweep | For::Consolidate => "Combat result",
        For::Instinct => "Synapse",
        For::Psychic | For::Deny | For::Scream => "Psychic powers",
        For::Grounding => "Flyers",
        For::Drift => "Spore mines",
        For::Order => "Orders",
        For::Shots => Rule::RandomShots.name(),
        For::Entropic => Rule::Entropic.name(),
        For::Packs => Rule::RokkitPack.name(),
        For::Swerve => Rule::Ramshackle.name(),
        named_for_its_rule => named_for_its_rule.name(),
    }
}

fn notice_topic(notice: Notice) -> &'static str {
    match notice {
        Notice::WentToGround | Notice::Pinned => "Go to ground",
        Notice::Broke { .. } | Notice::Regrouped => "Morale",
        Notice::SteppedIn { .. }
        | Notice::WoundsLost { .. }
        | Notice::Precise { .. }
        | Notice::Picked { .. } => "Wound allocation",
        Notice::Damaged(_) | Notice::Pierced { .. } | Notice::ImmobilisedAgain => "Walkers",
        Notice::Rent { .. } => Rule::Rending.name(),
        Notice::HammerOfWrath { .. } => Rule::HammerOfWrath.name(),
        Notice::TakenBack => "Movement",
        Notice::Fires { .. } => "Shooting",
        Notice::Grounded => "Flyers",
        Notice::Smashes { .. } => "Smash",
        Notice::Perils { .. } | Notice::Denied => "Psychic powers",
        Notice::Instinct(_) => "Synapse",
        Notice::Granted(rule) | Notice::SecondChance(rule) => rule.name(),
        Notice::Backlash | Notice::Spent => "Spawners",
        Notice::DeclaredCharge { .. } | Notice::ChargeFailed { .. } => "Charge",
        Notice::OutOfStep { cause, .. } => match cause {
            Tempo::Whip => Rule::LashWhip.name(),
            Tempo::Terrain => "Charge",
            Tempo::Screech => Rule::SonicScreech.name(),
            Tempo::Ram => Rule::BatteringRam.name(),
            Tempo::Daze => Rule::Concussive.name(),
            Tempo::Bomb => Rule::Unwieldy.name(),
        },
        Notice::Harmless { .. } => "To wound",
        Notice::ScattersAgain => Rule::TwinLinked.name(),
        Notice::Strikes { .. } => "Fight",
        Notice::FocusedFire { .. } => "Focus Fire",
        Notice::Duel { .. } | Notice::Refused { .. } => "Challenges",
        Notice::Combined { .. } => Rule::CombinedSquads.name(),
        Notice::Ordered { .. } | Notice::Disobeyed => "Orders",
        Notice::Waaagh => Rule::Waaagh.name(),
        Notice::Smoke => Rule::SmokeLaunchers.name(),
        Notice::Repaired => Rule::Repair.name(),
        Notice::Afraid => Rule::Fear.name(),
        Notice::Stripped { .. } => Rule::Entropic.name(),
        Notice::Overheats { .. } => Rule::GetsHot.name(),
        Notice::ForceWeapon { .. } => Rule::Force.name(),
        Notice::Reanimated { .. } => Rule::Reanimation.name(),
        Notice::Built { .. } => Rule::ScarabHive.name(),
        Notice::TankShock | Notice::Stands { .. } | Notice::Rams { .. } => "Tank shock",
        Notice::Stranded | Notice::BailsOut => "Transports",
        Notice::FightResult { .. } | Notice::Caught => "Combat result",
        _ => "Horde Survival",
    }
}
