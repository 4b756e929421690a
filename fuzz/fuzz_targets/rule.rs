//! A rule's canonical spelling must mean the same rule.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lifescope::Rule;

fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
