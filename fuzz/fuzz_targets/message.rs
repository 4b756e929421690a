//! Any bytes must be read as a message, or refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lifescope_host::job::{Job, JobReport};
use lifescope_host::owner::{OwnerRequest, OwnerUpdate};
use lifescope_host::script::{ScriptNews, ScriptRequest};

fuzz_target!(|bytes: &[u8]| {
    let Some((kind, message)) = bytes.split_first() else { return };
    // A refusal is as good as a message.
    match kind % 6 {
        0 => drop(postcard::from_bytes::<OwnerRequest>(message)),
        1 => drop(postcard::from_bytes::<OwnerUpdate>(message)),
        2 => drop(postcard::from_bytes::<Job>(message)),
        3 => drop(postcard::from_bytes::<JobReport>(message)),
        4 => drop(postcard::from_bytes::<ScriptRequest>(message)),
        _ => drop(postcard::from_bytes::<ScriptNews>(message)),
    }
});
