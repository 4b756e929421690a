//! A rule's canonical spelling must mean the same rule, and the rule must take a step.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lifescope::{Point, Rule, Universe};

fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => {
            assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
            let mut universe = Universe::new(rule);
            universe.set_memory_limit(16 << 20);
            if universe.set_alive(Point::new(0, 0), true).is_ok() && universe.advance(2).is_ok() {
                assert_eq!(universe.generation(), 2);
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
