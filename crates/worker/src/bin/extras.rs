//! The module for pictures, films and the less usual formats, which a page fetches when it first needs one.

fn main() {
    #[cfg(target_arch = "wasm32")]
    lifescope_worker::set_up(lifescope_host::job::Job::run_if_extra_is::<true>);
}
