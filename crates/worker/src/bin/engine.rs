//! The module for owners, and for the jobs that most people need.

fn main() {
    #[cfg(target_arch = "wasm32")]
    lifescope_worker::set_up(lifescope_host::job::Job::run_if_extra_is::<false>);
}
