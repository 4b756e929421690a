//! `cargo bench --features internal-bench [-- WORD]` runs the benchmarks whose names hold the word.

fn main() {
    lifescope::run_benchmarks(
        &std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default(),
    );
}
