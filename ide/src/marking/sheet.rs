//! The class's marks, as a table that a spreadsheet opens rightly.

use std::path::Path;

use pounce_vm::Verdict;

use super::Mark;

#[derive(Clone)]
pub struct Row {
    pub pupil: String,
    pub file: String,
    /// Or why the project could not be run.
    pub marks: Result<Vec<Mark>, String>,
}

impl Row {
    pub fn passed(&self) -> usize {
        self.marks.iter().flatten().filter(|(_, verdict)| *verdict == Verdict::Passed).count()
    }

    /// The cause, or the hint of each check that failed.
    pub fn hints(&self) -> Vec<&str> {
        match &self.marks {
            Ok(marks) => marks
                .iter()
                .filter_map(|mark| if let Verdict::Failed(hint) = &mark.1 { Some(hint.as_str()) } else { None })
                .collect(),
            Err(cause) => vec![cause],
        }
    }
}

/// A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe first.
fn as_text(text: &str) -> String {
    let first = text.chars().map(pounce_blocks::text::narrow).find(|c| !c.is_whitespace() && !c.is_control());
    let text = text.replace(char::is_control, " ");
    if first.is_some_and(|c| "=+-@".contains(c)) { format!("'{text}") } else { text }
}

/// `say` words the headings, names and hints.
pub fn write_csv(path: &Path, checks: &[String], rows: &[Row], say: impl Fn(&str) -> String) -> anyhow::Result<()> {
    // The byte-order mark is how Excel knows that the file is UTF-8.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    let headings =
        ["pupil", "passed", "out of"].into_iter().chain(checks.iter().map(String::as_str)).chain(["hints", "file"]);
    sheet.write_record(headings.map(|heading| as_text(&say(heading))))?;
    for row in rows {
        let has_passed = |index: usize| row.marks.as_ref().is_ok_and(|marks| marks[index].1 == Verdict::Passed);
        let marks = (0..checks.len()).map(|index| say(if has_passed(index) { "pass" } else { "fail" }));
        let hints: indexmap::IndexSet<_> = row.hints().into_iter().map(&say).collect();
        let cells = [row.pupil.clone(), row.passed().to_string(), checks.len().to_string()].into_iter().chain(marks);
        sheet.write_record(
            cells.chain([Vec::from_iter(hints).join(" | "), row.file.clone()]).map(|cell| as_text(&cell)),
        )?;
    }
    Ok(pounce_blocks::replace_file(path, &sheet.into_inner()?)?)
}
