//! `cargo bench [-- WORD]` runs the benchmarks in src/bench whose names hold the word.

fn main() {
    lifescope::bench::run(&std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default());
}
