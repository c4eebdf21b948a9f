//! The real window, played with a real mouse and keyboard.

mod driver;
mod horde;
mod start;
