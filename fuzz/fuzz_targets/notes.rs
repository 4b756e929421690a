//! Whatever a file's viewer commands say, they are written back as commands that say the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lifescope_core::format::{Format, Pattern};

fuzz_target!(|commands: &str| {
    let comments = String::from_iter(commands.lines().map(|line| format!("#C [[ {line} ]]\n")));
    let Ok(pattern) = Pattern::read(format!("{comments}x = 3, y = 3\nbo$2bo$3o!").as_bytes()) else { return };
    let written = pattern.write(Format::Macrocell).unwrap();
    assert_eq!(Pattern::read(written.as_bytes()).unwrap().write(Format::Macrocell).unwrap(), written);
});
