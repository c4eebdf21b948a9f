//! The real window, played with a real mouse and keyboard.

mod armies;
mod building;
mod campaigns;
mod clip;
mod coach;
mod dogfight;
mod driver;
mod editor;
mod ending;
mod floors;
mod horde;
mod lab;
mod leading_on;
mod missions;
mod orders;
mod reference;
mod rivals;
mod saving;
mod seats;
mod sharing;
mod squadrons;
mod start;
mod tables;
mod vehicles;
mod watching;
