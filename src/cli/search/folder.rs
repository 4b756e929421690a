//! The files that `-o` leaves.

use std::fs;
use std::io;
use std::path::Path;

use super::report::rle;
use crate::analysis::Search;
use crate::cli::Failure;

/// A longer apgcode is cut, and its place in the report added.
const LONGEST_NAME: usize = 80;

fn refusal(path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::Refused(format!("{}: {error}", path.display()))
}

/// Comes before the run, so that a long one is not wasted.
pub(super) fn prepare(folder: &Path) -> Result<(), Failure> {
    if folder == Path::new("-") || folder.is_file() {
        return Err(Failure::Refused(format!("{}: -o takes a folder here", folder.display())));
    }
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop).map_err(refusal(folder))
}

pub(super) fn save(folder: &Path, search: &Search, report: &str) -> Result<(), Failure> {
    let write = |name: String, text: &str| fs::write(folder.join(&name), text).map_err(refusal(&folder.join(&name)));
    write("search.json".to_owned(), report)?;
    for (rank, find) in (1..).zip(search.finds()) {
        let code = find.identity.apgcode.as_deref().unwrap_or_default();
        let name = if code.len() > LONGEST_NAME { format!("{code:.LONGEST_NAME$}-{rank}") } else { code.to_owned() };
        write(format!("{name}.rle"), &rle(&search.object(find))?)?;
        write(format!("{name}-soup.rle"), &rle(&search.soup(find.soup))?)?;
    }
    let longest = search.longest_lived().iter().map(|soup| ("long-lived", soup.soup));
    for (why, number) in longest.chain(search.unsettled().iter().map(|soup| (soup.reason.key(), soup.soup))) {
        write(format!("{why}-{number}.rle"), &rle(&search.soup(number))?)?;
    }
    Ok(())
}
