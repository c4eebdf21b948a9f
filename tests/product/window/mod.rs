//! The real window, played with a real mouse and keyboard.

mod dogfight;
mod driver;
mod ending;
mod horde;
mod lab;
mod reference;
mod start;
