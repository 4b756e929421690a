//! Drives the app's real systems and its real interface, with no display.

mod driver;
mod editor;
mod exchange;
mod explore;
mod input;
mod interface;
mod keeping;
mod phone;
mod stress;
mod time;
