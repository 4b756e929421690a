//! Drives the app's real systems and its real interface, with no display.

mod driver;
mod input;
mod interface;
mod time;
