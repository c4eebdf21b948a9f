//! What the command line accepts. The comments here are its `--help`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use super::sight::Standing;
use crate::dogfight::dice::MAX_DICE;
use crate::files::themes::Theme;
use crate::horde::LATEST_START_ROUND;
use crate::lab::{MOST_GAMES, MOST_JOBS, MOST_ROUNDS, tune};

const EXAMPLES: &str = "\
Examples:
  emptychair play last-stand
  emptychair play training-sim --watch
  emptychair sim last-stand --games 1000 --marines tactician
  emptychair sim last-stand --force line-platoon --horde orks
  emptychair odds dogfight --attack 3 --defence 2 --focus

A file named - is standard input or output.
Exit status: 0 done, 1 bad input, 2 bad usage.
EMPTYCHAIR_HOME, where set, is the folder for saves, records and settings.";

/// A solo tabletop simulator that plays the other side of a miniatures game.
///
/// Without a command, it opens the menu.
#[derive(Debug, Parser)]
#[command(name = "emptychair", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Replace a file even if it is a level, a person's saved game or something else
    #[arg(long, global = true)]
    pub overwrite: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Open a game or a campaign
    Play {
        /// A built-in name, or the path of a level's or a campaign's file
        level: PathBuf,
        /// The seed of the dice [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Let the computer play both sides
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        armies: Armies,
    },
    /// Open the level editor
    Edit {
        /// A built-in level's name, or the path of a level file
        level: Option<PathBuf>,
    },
    /// Play many games without a window, and sum them up
    Sim(Sim),
    /// Move a horde level's terrain until it plays as you ask
    Tune(Tune),
    /// List the built-in levels and campaigns
    Levels {
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List the ready-made forces and the hordes
    Armies {
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// List the dogfight's ships, pilots, upgrades and ready-made squads
    Cards {
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Validate levels, campaigns, armies, squads, saves and maps
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print the result as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Make a horde level from a Universal VTT map
    Import(Import),
    /// Say what one model sees of another, with no others on the board
    Sight(Sight),
    /// Make a table from a theme and a seed
    Generate(Generate),
    /// Write a set-up sheet to print, with each piece's measurements from the edges
    Sheet(Sheet),
    /// Play a saved game back
    Replay {
        /// A saved game's file
        save: PathBuf,
        /// Use no window, and fail unless the commands still lead to the saved position
        #[arg(long)]
        verify: bool,
    },
    /// Work out the exact odds of an attack
    Odds {
        #[command(subcommand)]
        question: Odds,
        /// Print the result as one JSON object
        #[arg(long, global = true)]
        json: bool,
    },
}

#[derive(Debug, Args)]
pub struct Sim {
    /// A built-in name, or the path of a level's or a campaign's file
    pub level: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    pub games: u64,
    /// The first game's seed; each later game adds 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many games to play at once; the results do not depend on it [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_JOBS)))]
    pub jobs: Option<u16>,
    /// Stop a game after this round
    #[arg(long, value_name = "N", value_parser = round(MOST_ROUNDS))]
    pub max_rounds: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write one row for each game
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write the battle log of every game, in order, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Save the first game, for `replay`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// In a campaign, take this reward or battle whenever it is on offer; may be repeated
    #[arg(long, value_name = "NAME")]
    pub prefer: Vec<String>,
    #[command(flatten)]
    pub horde: HordeSim,
    #[command(flatten)]
    pub dogfight: DogfightSim,
}

#[derive(Debug, Args)]
pub struct Tune {
    /// A built-in level's name, or the path of a level file
    pub level: PathBuf,
    /// The mean number of rounds that the defenders should survive
    #[arg(long, value_name = "MEAN", value_parser = within(tune::ROUNDS), required_unless_present = "edge_ratio")]
    pub rounds: Option<f64>,
    /// No edge should be this many times as deadly as another, such as 2
    #[arg(long, value_name = "TIMES", value_parser = within(tune::EDGE_RATIOS))]
    pub edge_ratio: Option<f64>,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL.ron")]
    pub output: PathBuf,
    /// Move only this piece, by its name, group, kind or number; may be repeated
    #[arg(long = "move", value_name = "PIECE")]
    pub moving: Vec<String>,
    /// Leave this piece as it is; may be repeated
    #[arg(long, value_name = "PIECE")]
    pub keep: Vec<String>,
    /// Change no size, height or floor, even if moving and turning fall short
    #[arg(long)]
    pub moves_only: bool,
    /// The most games to play
    #[arg(long, value_name = "N", default_value_t = tune::USUAL_BUDGET, value_parser = value_parser!(u64).range(tune::BUDGETS))]
    pub games: u64,
    /// The search's seed; another finds another layout
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many games to play at once; the result does not depend on it [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_JOBS)))]
    pub jobs: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub horde: HordeSim,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "For a horde")]
pub struct HordeSim {
    /// Who plays the defenders [default: hold]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    pub marines: Option<Marines>,
    /// Who plays the attackers [default: script]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    pub swarm: Option<Swarm>,
    /// The number of the first round [default: 1]
    #[arg(long, value_name = "N", value_parser = round(LATEST_START_ROUND))]
    pub start_round: Option<u32>,
    /// Turn on an optional rule by its name on the new-game screen, such as harder-opening
    #[arg(long = "option", value_name = "NAME")]
    pub options: Vec<String>,
    #[command(flatten)]
    pub armies: Armies,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct Armies {
    /// A ready-made force's name or an army file, to defend in place of the level's own
    #[arg(long, value_name = "ARMY")]
    pub force: Option<PathBuf>,
    /// tyranids, orks, necrons or an army file with waves, to attack in place of the level's own
    #[arg(long, value_name = "NAME")]
    pub horde: Option<PathBuf>,
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "For a dogfight")]
pub struct DogfightSim {
    /// An XWS file of any faction, a ready-made squad's name, `random` or `random-scum`, to fly in place of the level's Rebels
    #[arg(long, value_name = "SQUAD")]
    pub rebel: Option<PathBuf>,
    /// An XWS file of any faction, a ready-made squad's name, `random` or `random-scum`, to fly in place of the level's Imperials
    #[arg(long, value_name = "SQUAD")]
    pub imperial: Option<PathBuf>,
    /// Who flies the Rebels [default: chart]
    #[arg(long, value_name = "PILOT", ignore_case = true)]
    pub rebel_ai: Option<Pilot>,
    /// Who flies the Imperials [default: chart]
    #[arg(long, value_name = "PILOT", ignore_case = true)]
    pub imperial_ai: Option<Pilot>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Marines {
    /// Keeps its ground, and fires for the best expected result
    Hold,
    /// Also moves, and picks its fights
    Tactician,
    /// Looks ahead, on copies of the game
    Expert,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Swarm {
    /// The mission's own rules for the attackers
    Script,
    /// Plays the same waves to win
    Cunning,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Pilot {
    /// Rolls each maneuver on the mission's chart
    Chart,
    /// Leads its target, and keeps clear of rocks, friends and edges
    Veteran,
    /// Weighs each of its moves against all of the enemy's
    Ace,
    /// Lance, an ace who comes straight at the enemy and K-turns for another pass
    Jouster,
    /// Vesper, an ace who splits the squad and comes at the enemy's sides
    Flanker,
    /// Anvil, an ace who rushes in and stands where the enemy meant to land
    Blocker,
    /// Heron, an ace who waits in a corner and fires from long range
    Sniper,
}

#[derive(Debug, Args)]
pub struct Import {
    /// A .dd2vtt, .df2vtt or .uvtt file
    pub map: PathBuf,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL.ron")]
    pub output: PathBuf,
    /// Inches on the board for each square of the map [default: 1]
    #[arg(long, value_name = "INCHES", value_parser = length)]
    pub scale: Option<f32>,
    /// The height of the map's walls
    #[arg(long, value_name = "INCHES", value_parser = length)]
    pub wall_height: Option<f32>,
}

#[derive(Debug, Args)]
pub struct Sight {
    /// A built-in level's name, or the path of a level file
    pub level: PathBuf,
    /// The model that looks, such as tactical@0,5.5,2. Floor 0 is the ground
    #[arg(long, value_name = "PROFILE@X,Y,FLOOR")]
    pub from: Standing,
    /// The model that it looks for
    #[arg(long, value_name = "PROFILE@X,Y,FLOOR")]
    pub to: Standing,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Generate {
    /// The kind of table
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = theme())]
    pub theme: Theme,
    /// The same seed makes the same table
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Keep this level's board, forces and locked pieces, and roll the rest again
    #[arg(long, value_name = "LEVEL")]
    pub from: Option<PathBuf>,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL.ron")]
    pub output: PathBuf,
}

#[derive(Debug, Args)]
pub struct Sheet {
    /// A built-in level's name, or the path of a level file
    pub level: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "SHEET.html")]
    pub output: PathBuf,
}

#[derive(Debug, Subcommand)]
pub enum Odds {
    /// Damage from one attack in a dogfight
    Dogfight(DiceOdds),
    /// One horde model's shooting
    Shoot {
        /// A profile, such as tactical
        attacker: String,
        /// A weapon, such as storm-bolter
        weapon: String,
        /// A profile, such as hive-guard
        target: String,
        /// The target's cover save, such as 4 for 4+
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=6))]
        cover: Option<u8>,
    },
    /// One horde model's blows with its usual kit, not charging and without grenades
    Melee {
        /// A profile, such as genestealer
        attacker: String,
        /// A profile, such as terminator
        target: String,
    },
}

#[derive(Debug, Args)]
pub struct DiceOdds {
    /// How many attack dice are rolled
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=i64::from(MAX_DICE)))]
    pub attack: u8,
    /// How many defence dice are rolled
    #[arg(long, alias = "defense", value_name = "N", value_parser = value_parser!(u8).range(0..=i64::from(MAX_DICE)))]
    pub defence: u8,
    /// The attacker has a focus token
    #[arg(long)]
    pub focus: bool,
    /// The attacker has a target lock
    #[arg(long)]
    pub lock: bool,
    /// The defender has a focus token
    #[arg(long)]
    pub defender_focus: bool,
    /// The defender has an evade token
    #[arg(long)]
    pub defender_evade: bool,
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    let value = |theme: Theme| PossibleValue::new(theme.name()).help(theme.blurb());
    PossibleValuesParser::new(Theme::all().map(value)).try_map(|name| {
        let found = Theme::all().find(|theme| theme.name().eq_ignore_ascii_case(&name));
        found.ok_or("there is no such theme")
    })
}

fn round(latest: u32) -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(latest))
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |typed| {
        let number = typed
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "it must be a number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

fn length(typed: &str) -> Result<f32, &'static str> {
    let length = typed.trim().parse().ok();
    length
        .filter(|length: &f32| length.is_finite() && *length > 0.0)
        .ok_or("it must be a number above zero, such as 1.5")
}
