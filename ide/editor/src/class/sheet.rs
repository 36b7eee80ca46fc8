//! The class's marks, as a table that a spreadsheet opens rightly.

use pounce_blocks::Problem;
use pounce_ui::{self as ui, Message, msg};
use pounce_vm::{Mark, RunProblem, Verdict};

#[derive(Clone)]
pub struct Row {
    pub pupil: String,
    pub file: String,
    /// Or why the project could not be run.
    pub marks: Result<Vec<Mark>, Problem>,
}

impl Row {
    pub fn passed(&self) -> usize {
        self.marks.iter().flatten().filter(|(_, verdict)| *verdict == Verdict::Passed).count()
    }

    pub fn failures(&self) -> impl Iterator<Item = &RunProblem> {
        self.marks.iter().flatten().filter_map(|(_, verdict)| match verdict {
            Verdict::Passed => None,
            Verdict::Failed(hint) => Some(hint),
        })
    }

    /// Why it could not be run, or the hint of each check that failed.
    pub fn hints(&self) -> Vec<String> {
        self.marks.as_ref().err().map(ui::say).into_iter().chain(self.failures().map(ui::say)).collect()
    }
}

/// A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe first.
fn as_text(text: &str) -> String {
    let first = text.chars().map(pounce_blocks::text::narrow).find(|c| !c.is_whitespace() && !c.is_control());
    let text = text.replace(char::is_control, " ");
    if first.is_some_and(|c| "=+-@".contains(c)) { format!("'{text}") } else { text }
}

fn cells(row: &Row, checks: usize) -> Vec<String> {
    let mut cells = vec![row.pupil.clone(), row.passed().to_string(), checks.to_string()];
    for index in 0..checks {
        let has_passed = row.marks.as_ref().is_ok_and(|marks| marks[index].1 == Verdict::Passed);
        cells.push(if has_passed { msg::CELL_PASS } else { msg::CELL_FAIL }.text());
    }
    let hints: indexmap::IndexSet<_> = row.hints().into_iter().collect();
    cells.extend([Vec::from_iter(hints).join(" | "), row.file.clone()]);
    cells
}

pub fn to_csv(checks: &[String], rows: &[Row]) -> Vec<u8> {
    let mut headings = [msg::COLUMN_PUPIL, msg::COLUMN_PASSED, msg::COLUMN_OUT_OF].map(Message::text).to_vec();
    headings.extend(checks.iter().map(|check| ui::own(check)));
    headings.extend([msg::COLUMN_HINTS, msg::COLUMN_FILE].map(Message::text));
    // The byte-order mark is how Excel knows that the file is UTF-8.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    for record in [headings].into_iter().chain(rows.iter().map(|row| cells(row, checks.len()))) {
        // Writing to memory cannot fail.
        let _ = sheet.write_record(record.iter().map(|cell| as_text(cell)));
    }
    sheet.into_inner().unwrap_or_default()
}
