//! Whatever a file's viewer commands say, they are written back as commands that say the same.
#![no_main]

mod common;

use common::whole;
use libfuzzer_sys::fuzz_target;
use lifescope::{Format, Pattern};

fuzz_target!(|commands: &str| {
    let comments = String::from_iter(commands.lines().map(|line| format!("#C [[ {line} ]]\n")));
    let Ok(pattern) = Pattern::read(format!("{comments}x = 3, y = 3\nbo$2bo$3o!").as_bytes()) else { return };
    let written = pattern.write(Format::Macrocell).unwrap();
    assert_eq!(whole(&Pattern::read(written.as_bytes()).unwrap()), whole(&pattern));
});
