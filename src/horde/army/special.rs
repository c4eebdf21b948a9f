//! Special rules, psychic powers, and the line that explains each on a unit card.

use serde::{Deserialize, Serialize};

macro_rules! special_rules {
    ($($rule:ident, $name:literal, $line:literal;)*) => {
        /// A special rule of a model or a weapon.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[allow(clippy::enum_variant_names, reason = "Mob Rule is what players call it")]
        pub enum Rule { $($rule),* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name),* }
            }

            pub fn explanation(self) -> &'static str {
                match self { $(Self::$rule => $line),* }
            }
        }
    };
}

special_rules! {
    Character, "Character", "Picks the victim of each hit roll of 6, may duel, and passes a wound to a squadmate on a 4+.";
    IndependentCharacter, "Independent Character", "Joins a unit by ending its move within 2\", and passes wounds to it on a 2+.";
    KnowNoFear, "And They Shall Know No Fear", "Always regroups and then acts as usual. When caught fleeing, fights on instead of dying.";
    CombatTactics, "Combat Tactics", "May give way on purpose instead of testing morale.";
    CombatSquads, "Combat Squads", "A squad of ten may deploy as two squads of five.";
    Fearless, "Fearless", "Never flees and is never pinned, but cannot go to ground.";
    Synapse, "Synapse", "Friendly units in its range are Fearless, regroup at once and ignore their instincts.";
    Relentless, "Relentless", "Fires any weapon on the move, and may still charge.";
    NoPursuit, "No pursuit", "Too heavily armoured to run down a beaten enemy.";
    Fleet, "Fleet", "Rolls any of its run or charge dice again.";
    MoveThroughCover, "Move Through Cover", "Takes the best of three dice in difficult terrain and ignores its dangers. No help to a charge.";
    Stealth, "Stealth", "Its cover save is one better, and 6+ in the open.";
    FuriousCharge, "Furious Charge", "+1 Strength in the turn it charges.";
    Rage, "Rage", "Charging gives two more attacks instead of one.";
    PreferredEnemy, "Preferred Enemy", "Rolls 1s to hit and to wound again.";
    FeelNoPain, "Feel No Pain", "Shrugs off an unsaved wound on a 5+, unless it is Instant Death.";
    HitAndRun, "Hit & Run", "May pass an Initiative test to leave a fight by 3D6\". The swarm's script never does.";
    CounterAttack, "Counter-attack", "When charged, passes a Leadership test for one more attack.";
    AssaultGrenades, "Assault grenades", "Keeps its Initiative when it charges through terrain.";
    Smash, "Smash", "Its blows are AP2. It may halve its attacks to double its Strength and retry armour rolls.";
    HammerOfWrath, "Hammer of Wrath", "Charging into contact lands one free hit before any blow.";
    ScythingTalons, "Scything talons", "Rolls 1s to hit again in a fight.";
    TwinTalons, "Two sets of talons", "Rolls every miss again in a fight.";
    RendingClaws, "Rending claws", "Its blows are Rending: a 6 to wound always wounds, at AP2, and a 6 against armour adds D3.";
    ToxinSacs, "Toxin sacs", "Its blows wound on a 4+ at worst, and failures are rolled again if its Strength matches the Toughness.";
    ToxicTouch, "Toxic touch", "Its blows wound on a 2+, and failures are rolled again if its Strength matches the Toughness.";
    AdrenalGlands, "Adrenal glands", "Gives Furious Charge: +1 Strength in the turn it charges.";
    LashWhip, "Lash whip", "Enemies touching it when the fight starts strike last.";
    Bonesword, "Bonesword", "No armour saves against its blows, and a wounded model dies outright unless it passes a Leadership test.";
    BoneSabres, "Bone sabres", "Its blows kill outright, and passed invulnerable saves are rolled again.";
    BladeParry, "Blade Parry", "A 4+ invulnerable save in a fight.";
    Regeneration, "Regeneration", "Each turn rolls a die for every lost wound, and heals one for each 6.";
    OldAdversary, "Old Adversary", "Friendly units within 6\" have Preferred Enemy.";
    SwarmLeader, "Swarm Leader", "Gives a unit within 18\" Preferred Enemy or Furious Charge for the turn.";
    Shieldwall, "Shieldwall", "A monster in this unit counts as an independent character.";
    BlindRampage, "Blind Rampage", "Gains Furious Charge and Rage if the monster it guards dies.";
    AlphaWarrior, "Alpha Warrior", "The brood it leads uses its Weapon Skill and Ballistic Skill.";
    BoundingLeap, "Bounding Leap", "Runs the best of three dice.";
    BatteringRam, "Living Battering Ram", "+2 Initiative in the turn it charges.";
    SonicScreech, "Sonic Screech", "Charges as if with grenades, and halves its victims' Initiative.";
    ChameleonicSkin, "Chameleonic Skin", "Appears anywhere over 1\" from the enemy, and may shoot but not move or charge that turn.";
    Dormant, "Dormant", "Wakes inside a terrain piece, and may move and charge at once.";
    AlterForm, "Alter Form", "Takes +1 Strength, Attack or Toughness for each Assault phase, never the same twice running.";
    SporeCloud, "Spore Cloud", "Friends within 6\" have 5+ cover and are dangerous to charge. Charging the brood itself gives no extra attack.";
    ToxicMiasma, "Toxic Miasma", "After every turn, enemies touching it pass a Toughness test or take a wound.";
    BroodProgenitor, "Brood Progenitor", "Its young within 6\" share its Leadership, sacs and glands, and counter-attack. Its death strikes each such brood 3D6 times.";
    Lurk, "Lurk", "If it fails Instinctive Behaviour, it shoots the nearest enemy or runs for cover.";
    Feed, "Feed", "If it fails Instinctive Behaviour, it cannot shoot and gains Rage.";
    IgnoresWalkers, "Ignores walkers", "Never takes a walker as its target.";
    Rending, "Rending", "A 6 to wound always wounds, at AP2. A 6 against armour adds D3.";
    TwinLinked, "Twin-linked", "Rolls misses again, or a blast's scatter, or a template's failed wounds.";
    Pinning, "Pinning", "A unit it wounds passes a Leadership test or goes to ground.";
    Barrage, "Barrage", "Needs no sight, pins, and strikes from the centre of its marker.";
    Homing, "Homing", "Needs no sight. Only terrain that the target is in, or touches on the side of the shot, gives cover.";
    Sniper, "Sniper", "Wounds on a 4+, and a 6 to hit picks its victim.";
    Harrowing, "Harrowing", "A unit that loses a model to it tests morale at -1 that phase.";
    Psychic, "Psychic", "Needs a psychic test, may be denied on a 6, and cannot fire overwatch.";
    Unwieldy, "Unwieldy", "Strikes last, and a second weapon adds no attack.";
    Clamped, "Clamped", "May be used for a single blow against a monster or a vehicle.";

    GetsHot, "Gets Hot", "Each 1 to hit wounds the firer, who may save. A blast rolls a die first, and on a 1 does that instead of firing.";
    Melta, "Melta", "Rolls two dice against armour within half its range.";
    Armourbane, "Armourbane", "Rolls two dice against armour.";
    Ordnance, "Ordnance", "Keeps the higher of two dice against armour. The firer's other guns only snap fire.";
    IgnoresCover, "Ignores Cover", "Allows no cover save.";
    Poisoned, "Poisoned (4+)", "Wounds on a 4+ at worst.";
    Virulent, "Poisoned (2+)", "Wounds on a 2+.";
    Shred, "Shred", "Rolls failures to wound again.";
    Concussive, "Concussive", "A model that it wounds has Initiative 1 until the next Assault phase ends.";
    Specialist, "Specialist", "A second weapon adds an attack only if it is Specialist too.";
    TwoHanded, "Two-handed", "A second weapon adds no attack.";
    OneHanded, "One-handed", "A second weapon adds an attack, although it is Unwieldy.";
    Force, "Force", "When it wounds a model with wounds to spare, a psychic test makes its wounds kill outright.";
    OneShot, "One shot", "Fires once in a game.";
    Mounted, "Mounted", "Fires as well as its bearer's other gun.";
    RandomShots, "D3 shots", "One D3 gives the shots of all such guns in the unit.";
    Torrent, "Torrent", "Its template may start up to 12\" away.";
    Cutting, "Cutting", "In a turn when its unit has not fired, its bearer's blows are AP3.";
    Massed, "Massed fire", "Fires an extra shot under the order First Rank, Second Rank.";
    Gauss, "Gauss", "A 6 against armour glances at least.";
    Tesla, "Tesla", "Each 6 to hit adds two hits.";

    Fear, "Fear", "Enemies touching it pass a Leadership test or fight at Weapon Skill 1, unless they know no fear.";
    Stubborn, "Stubborn", "Its unit ignores penalties to morale.";
    SlowAndPurposeful, "Slow and Purposeful", "Relentless, but its unit cannot run, fire overwatch or pursue.";
    Swarm, "Swarm", "Loses two wounds for each that a blast or a template causes.";
    Bulky, "Bulky", "Takes two places in a transport.";
    Infiltrate, "Infiltrate", "Defending, it deploys anywhere. Attacking, it appears over 12\" from the enemy if unseen, or else over 18\".";
    Scout, "Scout", "Deploys up to 6\" outside the zone.";
    Jump, "Jump", "Each turn either moves 12\" over anything, or rolls a failed charge again and has Hammer of Wrath. Falls back 3D6\".";
    RokkitPack, "Rokkit pack", "A jump goes D6\" farther, and a 1 wounds one of the unit.";
    Bike, "Bike", "Moves 12\". Terrain does not slow it, but is dangerous. 5+ cover after moving, or 4+ after a 12\" boost in place of firing.";
    Jetbike, "Jetbike", "A bike that passes over anything, and boosts 24\".";
    Beast, "Beast", "Moves 12\", is not slowed by terrain, has Fleet, and falls back 3D6\".";
    Phasing, "Phasing", "Terrain neither slows nor harms it.";
    Hatred, "Hatred", "Rolls every miss again in a fight.";
    Challenger, "Challenger", "As an attacker it issues a challenge, or refuses one, where it gains by that.";
    StormShield, "Storm shield", "Gives its invulnerable save, and a second weapon adds no attack.";
    Signum, "Signum", "Gives up its shot so that one squadmate's heavy weapon has Ballistic Skill 5.";
    PsychicHood, "Psychic hood", "Friendly units within 6\" deny a psychic power on a 5+.";
    Litanies, "Litanies", "Its unit is Fearless, and rolls misses again in the turn that it charges.";
    Medic, "Medic", "Its unit has Feel No Pain.";
    Standard, "Standard", "Friendly units within 12\" take failed morale and pinning tests again.";
    Steadied, "Steadied", "Takes failed morale and pinning tests again.";
    Officer, "Officer", "Gives one order a turn to a squad within 6\".";
    SeniorOfficer, "Senior Officer", "Gives two orders a turn, of all six kinds, to squads within 12\".";
    Drilled, "Takes orders", "An officer may give its unit an order.";
    Vox, "Vox", "An order's test is taken again if the officer's unit has one too.";
    CombinedSquads, "Combined Squads", "Its squad may deploy as one unit with others like it.";
    Execution, "Summary Execution", "When its unit fails a morale test, it kills the best other leader and the test is taken again.";
    Discipline, "Aura of Discipline", "Friendly units within 6\" use its Leadership.";
    RankFire, "First Rank, Second Rank", "Its lasguns fire an extra shot.";
    BringItDown, "Bring It Down", "Its guns are twin-linked against a monster or a vehicle.";
    Marking, "Fire On My Target", "Its target rolls passed cover saves again.";
    MobRule, "Mob Rule", "Its unit may use its size as its Leadership, and is Fearless at eleven models or more.";
    Waaagh, "Waaagh!", "Once in a game, after the first round, all such units on foot have Fleet for a turn.";
    Bosspole, "Bosspole", "When its unit fails a morale test, it wounds one of them and the test is taken again.";
    ForceField, "Force field", "Friendly units within 6\" have 5+ cover.";
    ExhaustCloud, "Exhaust cloud", "Its unit always has 4+ cover.";
    Reanimation, "Reanimation", "When the phase in which it fell ends, it gets up on a 5+, unless its unit was wiped out or fell back.";
    EverLiving, "Ever-living", "It rolls to get up even if it fell alone, within 3\" of where it lay.";
    ResurrectionOrb, "Resurrection orb", "Its unit gets up on a 4+.";
    Entropic, "Entropic", "A model that its blows wound has no armour save from then on. Each hit on a vehicle strips a point of armour on a 4+.";
    ScarabHive, "Scarab Hive", "Each turn it adds a base to a Swarm within 6\", and on a 1 loses a wound.";
    OwnAbilities, "Abilities", "It has abilities of its own, which its card lists.";

    Tank, "Tank", "May drive through the enemy in a tank shock.";
    Fast, "Fast", "Fires every gun after 6\" and two after 12\", and goes 12\" flat out.";
    Lumbering, "Heavy", "Moves 6\" at most, and fires as if it had stood still.";
    OpenTopped, "Open-topped", "Damage rolls against it are one higher. Passengers all fire, leave anywhere, and may then charge.";
    AssaultVehicle, "Assault Vehicle", "Passengers may charge in the turn that they get out.";
    MachineSpirit, "Machine Spirit", "Fires one more gun at full skill, at any target.";
    SmokeLaunchers, "Smoke launchers", "Once in a game, instead of firing: 5+ cover for a round.";
    DozerBlade, "Dozer blade", "Takes a failed test for terrain again.";
    ExtraArmour, "Extra armour", "Is shaken where it would be stunned.";
    Repair, "Repair", "Instead of firing, mends an immobilisation on a 6.";
    Venerable, "Venerable", "A damage roll against it of 5 or more is made again.";
    Ramshackle, "Ramshackle", "Destroyed, it rolls: 1-2 it explodes, 3-4 it swerves 3D6\" and explodes, 5-6 it is wrecked without harm to those aboard.";
    Machine, "Machine", "No character joins it, and it neither climbs nor rides.";
    Fixed, "Fixed", "Never moves, and never flees.";
}

/// Some special rules, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Rule>", into = "Vec<Rule>")]
pub struct RuleSet([u64; Rule::ALL.len().div_ceil(WORD)]);

const WORD: usize = u64::BITS as usize;

impl RuleSet {
    pub const NONE: Self = Self([0; _]);

    pub const fn has(self, rule: Rule) -> bool {
        self.0[rule as usize / WORD] & (1 << (rule as usize % WORD)) != 0
    }

    /// The first of these rules that it has.
    pub fn first_of(self, rules: &[Rule]) -> Option<Rule> {
        rules.iter().copied().find(|&rule| self.has(rule))
    }

    pub const fn with(mut self, rule: Rule) -> Self {
        self.0[rule as usize / WORD] |= 1 << (rule as usize % WORD);
        self
    }

    /// Whether it has any of these.
    pub fn has_any(self, rules: &[Rule]) -> bool {
        self.first_of(rules).is_some()
    }

    pub fn add(&mut self, rule: Rule) {
        *self = self.with(rule);
    }

    pub fn remove(&mut self, rule: Rule) {
        self.0[rule as usize / WORD] &= !(1 << (rule as usize % WORD));
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |r| self.has(*r))
    }
}

impl std::ops::BitOr for RuleSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl std::ops::BitAnd for RuleSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Vec<Rule>> for RuleSet {
    fn from(rules: Vec<Rule>) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<RuleSet> for Vec<Rule> {
    fn from(rules: RuleSet) -> Self {
        rules.iter().collect()
    }
}

/// A psychic power. Those that are simply guns are weapons with [`Rule::Psychic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Paroxysm,
    LeechEssence,
    Horror,
    PsychicScream,
    Catalyst,
    Dominion,
}

impl Power {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paroxysm => "Paroxysm",
            Self::LeechEssence => "Leech Essence",
            Self::Horror => "The Horror",
            Self::PsychicScream => "Psychic Scream",
            Self::Catalyst => "Catalyst",
            Self::Dominion => "Dominion",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Paroxysm => {
                "A unit within 12\" drops to Weapon and Ballistic Skill 1 for a round."
            }
            Self::LeechEssence => "D3 S3 AP2 hits within 12\". Each wound heals the caster.",
            Self::Horror => "A unit within 12\" tests morale or falls back.",
            Self::PsychicScream => {
                "Enemies within 2D6\" test Leadership, and take a wound for each point they miss by."
            }
            Self::Catalyst => "A friendly unit within 12\" has Feel No Pain for a round.",
            Self::Dominion => "The caster's synapse reaches 18\" for a round.",
        }
    }
}
