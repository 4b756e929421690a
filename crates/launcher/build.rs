//! Gives the launcher the icon and the name that Explorer shows.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("icon.ico").set("FileDescription", "Lifescope").set("ProductName", "Lifescope").compile()
}
