//! What is kept of a rule file reads as the same rule, and both engines step it alike.

#![no_main]

use lifescope::{Engine, Format, Pattern};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pattern) = Pattern::read(&[b"x = 4, y = 3, rule = Fuzz\n.2A$2A.A$.A!\n@RULE Fuzz\n", bytes].concat()) else {
        return;
    };
    for format in [Format::Rle, Format::Macrocell] {
        let text = pattern.write(format).expect("it is small");
        assert_eq!(Pattern::read(text.as_bytes()).expect("it was written here").rule(), pattern.rule());
    }
    let [on_tiles, on_hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut universe = pattern.to_universe().expect("it is small");
        universe.force_engine(Some(engine)).expect("it has no edges");
        universe.advance(5).map(|()| Pattern::from(&universe))
    });
    assert_eq!(on_tiles, on_hashlife);
});
