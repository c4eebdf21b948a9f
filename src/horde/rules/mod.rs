//! The rules: functions that check a command, carry it out and tell its events. One that only
//! looks takes a `Battle`, and one that changes anything takes the `Game`. None calls an AI.

pub mod abilities;
pub mod arrivals;
pub mod assault;
pub mod biomorphs;
mod check;
mod commands;
pub mod conditions;
pub mod cover;
pub mod damage;
pub mod mission;
pub mod morale;
pub mod movement;
pub mod odds;
pub mod officers;
pub mod questions;
pub mod reanimation;
pub mod replay;
pub mod rolls;
pub mod roster;
pub mod seats;
pub mod shooting;
pub mod soundness;
pub mod stalemate;
pub mod turn;
pub mod vehicles;
