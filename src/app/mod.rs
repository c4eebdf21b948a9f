//! The window: Bevy for the table, egui for the panels.

pub mod art;
