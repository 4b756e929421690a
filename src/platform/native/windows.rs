//! What only Windows needs.

use std::io::IsTerminal;

/// The launcher gives the program no console to print it in.
pub(super) fn show_failure(reason: &str) {
    if std::env::args_os().len() <= 2 && !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Lifescope");
        dialog.set_description(format!("Lifescope cannot show its window: {reason}.")).show();
    }
}
