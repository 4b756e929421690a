//! The Lua that comes with Lifescope.

/// Makes `golly()` from an interpreter's way to call the interface, and gives the function that runs a script.
pub const PRELUDE: &str = include_str!("../lua/prelude.lua");

/// What `require` finds by these names.
pub const HELPERS: [(&str, &str); 2] =
    [("gplus", include_str!("../lua/gplus.lua")), ("gplus.text", include_str!("../lua/text.lua"))];

/// Each with its name. Its first line says what it does.
pub const EXAMPLES: [(&str, &str); 4] = [
    ("Write in still lifes", include_str!("../examples/write.lua")),
    ("Tile the selection", include_str!("../examples/tile.lua")),
    ("Crash two gliders every way", include_str!("../examples/crashes.lua")),
    ("Look for a long-lived soup", include_str!("../examples/methuselah.lua")),
];
