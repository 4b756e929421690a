//! Any link must open or be refused.
#![no_main]

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    lifescope::link_opens(&String::from_utf8_lossy(bytes));

    // As a link's content too, since a mutated link hardly ever gets past the checksum.
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
    packer.write_all(bytes).unwrap();
    lifescope::link_opens(&format!("#v1.{}", BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap())));
});
