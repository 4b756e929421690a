//! Drives the app's real systems and its real interface, with no display.

mod driver;
mod exchange;
mod input;
mod interface;
mod phone;
mod time;
