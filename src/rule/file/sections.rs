//! The parts of a rule file, whose lines end in line feeds.

const HEADINGS: [&str; 5] = ["@TABLE", "@TREE", "@COLORS", "@NAMES", "@ICONS"];
const LONGEST_NAME: usize = 240;

#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    /// In capitals.
    pub heading: &'static str,
    /// The heading's, counted from 1. 0 if there is none.
    pub line: usize,
    body: &'a str,
}

impl<'a> Section<'a> {
    /// Those that say something, trimmed, each with its number in the file.
    pub(super) fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let lines = (self.line + 1..).zip(self.body.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub(super) fn to_text(self) -> String {
        format!("{}\n{}\n\n", self.heading, self.body.trim_end())
    }
}

pub(super) struct Sections<'a> {
    /// What follows the name, up to the first section.
    pub prose: &'a str,
    /// In the file's order, without repeats.
    sections: Vec<Section<'a>>,
}

impl<'a> Sections<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let (mut marks, mut start) = (Vec::new(), 0);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            marks.extend(line.trim_start().starts_with('@').then_some((number, start, line)));
            start += line.len();
        }
        let mut all = Self { prose: "", sections: Vec::new() };
        for (index, &(line, start, mark)) in marks.iter().enumerate() {
            let body = &text[start + mark.len()..marks.get(index + 1).map_or(text.len(), |&(_, end, _)| end)];
            let word = mark.split(['#', ' ', '\t', '\n']).find(|word| !word.is_empty()).unwrap_or_default();
            match HEADINGS.into_iter().find(|heading| heading.eq_ignore_ascii_case(word)) {
                Some(heading) if all.get(heading).is_none() => all.sections.push(Section { heading, line, body }),
                None if index == 0 && starts_with_name(mark) && body.ends_with('\n') => all.prose = body,
                _ => {}
            }
        }
        // An old .table or .tree is the bare body of its section.
        if marks.is_empty() {
            let bare = Section { heading: "@TABLE", line: 0, body: text };
            let is_tree = bare.lines().next().is_some_and(|(_, line)| line.to_lowercase().starts_with("num_"));
            all.sections.push(Section { heading: if is_tree { "@TREE" } else { "@TABLE" }, ..bare });
        }
        all
    }

    pub(super) fn get(&self, heading: &str) -> Option<Section<'a>> {
        self.sections.iter().find(|section| section.heading == heading).copied()
    }

    /// Of a table and a tree, the earlier one runs.
    pub(super) fn transitions(&self) -> Option<Section<'a>> {
        self.sections.iter().find(|section| matches!(section.heading, "@TABLE" | "@TREE")).copied()
    }
}

fn after_name_mark(line: &str) -> Option<&str> {
    let (mark, rest) = line.trim_start().split_at_checked(5)?;
    (mark.eq_ignore_ascii_case("@RULE") && rest.chars().next().is_none_or(char::is_whitespace)).then_some(rest)
}

pub(super) fn starts_with_name(text: &str) -> bool {
    after_name_mark(text).is_some()
}

pub(in crate::rule) fn line_of_name(text: &str) -> Option<usize> {
    text.lines().position(starts_with_name).map(|index| index + 1)
}

/// The one after `@RULE`.
pub(in crate::rule) fn own_name(text: &str) -> Option<String> {
    text.lines().find_map(after_name_mark).filter(|name| !name.trim().is_empty()).map(tidy_name)
}

/// Without what a file's name or a pattern's header could not hold.
pub(in crate::rule) fn tidy_name(name: &str) -> String {
    let tidy = |c: char| if c.is_alphanumeric() || "-_.+()&'".contains(c) { c } else { '_' };
    let name: String = name.chars().filter(|c| !c.is_whitespace()).map(tidy).collect();
    if name.is_empty() { "Untitled".to_owned() } else { name[..name.floor_char_boundary(LONGEST_NAME)].to_owned() }
}
