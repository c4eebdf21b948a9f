//! Horde Survival: the rules, the swarm's script and the Marines' stand-ins. Lengths are inches.

mod ai;
mod arrivals;
mod assault;
mod attack;
mod biomorphs;
pub mod catalogue;
mod command;
mod event;
pub mod formation;
mod game;
pub mod generator;
mod harm;
mod ids;
pub mod level;
mod march;
mod marines;
mod morale;
mod movement;
mod narrate;
pub mod odds;
pub mod paths;
mod preview;
mod purpose;
mod question;
mod refusal;
mod rehearsal;
mod reserves;
mod rolls;
mod shooting;
pub mod sight;
mod stalemate;
pub mod survey;
pub mod swarm;
pub mod terrain;
#[cfg(test)]
mod tests;
mod turn;
mod work;

pub use assault::{CHARGE_RANGE, ChargeRoll};
pub use command::{Choice, Command, Entry, Move, Phase, Reason, Volley, Waiting};
pub use event::{
    Damage, Event, Events, Fate, Figure, Goal, MoveKind, Notice, OrderRule, Reroll, Roll, Tempo,
    WavePick,
};
pub use game::{
    Arrival, Charge, Death, Ending, Footing, Form, Game, Instinct, LATEST_START_ROUND, Model,
    Movement, Options, Outcome, Seat, Setup, Shooting, Strength, ThisTurn, Unit, Until,
};
pub use ids::{ModelId, Models, Side, UnitId, most_common};
pub use level::{Level, LevelFile};
pub use march::{Lane, March};
pub use movement::{GLIDE, MOVE, MovePlan, SWOOP};
pub use narrate::narrate;
pub use preview::{ChargePreview, FireLine, Ghost, MovePreview, VolleyPreview};
pub use purpose::Purpose;
pub use question::{Answer, Question, Standing, StandingOrders, Topic};
pub use refusal::Refusal;
pub use rehearsal::Rehearsal;
pub use reserves::Reserve;
pub use shooting::{Marker, POWER_RANGE, Shot, template_outline};
