//! `Lifescope.exe` in the download for Windows, which starts `bin/lifescope.exe` with no console.
//!
//! That program is built for the console, since its subcommands must print there and give their exit codes.

#![windows_subsystem = "windows"]

use std::process::{Command, Stdio};

fn main() -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("bin").join("lifescope.exe"));
    command.args(std::env::args_os().skip(1)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command.spawn().map(drop)
}
