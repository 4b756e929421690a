use lifescope::{Format, Pattern};

/// The pattern's macrocell file, with its comments sorted. A word among viewer commands that is none may move.
pub fn whole(pattern: &Pattern) -> String {
    let text = pattern.write(Format::Macrocell).unwrap();
    let (mut comments, cells): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| line.starts_with("#C"));
    comments.sort_unstable();
    [comments, cells].concat().join("\n")
}
