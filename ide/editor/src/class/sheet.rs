//! The class's marks, as a table that a spreadsheet opens rightly.

use indexmap::IndexSet;
use pounce_ui::{Message, msg};
use pounce_vm::Verdict;

use super::Row;

/// A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe first.
fn as_text(text: &str) -> String {
    let first = text.chars().map(pounce_blocks::text::narrow).find(|c| !c.is_whitespace() && !c.is_control());
    let text = text.replace(char::is_control, " ");
    if first.is_some_and(|c| "=+-@".contains(c)) { format!("'{text}") } else { text }
}

/// A check's name, and how many of its lesson's checks had that name before it.
type Column<'a> = (&'a str, usize);

fn columns(row: &Row) -> impl Iterator<Item = Column<'_>> {
    let earlier = |index: usize| row.checks[..index].iter().filter(|name| **name == row.checks[index]).count();
    row.checks.iter().enumerate().map(move |(index, name)| (name.as_str(), earlier(index)))
}

/// The columns of other lessons' checks stay empty.
fn cells(row: &Row, checks: &IndexSet<Column<'_>>) -> Vec<String> {
    let mut cells = vec![row.pupil.clone(), row.passed().to_string(), row.checks.len().to_string()];
    for check in checks {
        cells.push(match columns(row).position(|own| own == *check).map(|index| row.counted_marks().get(index)) {
            Some(Some((_, Verdict::Passed))) => msg::CELL_PASS.text(),
            Some(_) => msg::CELL_FAIL.text(),
            None => String::new(),
        });
    }
    let hints: IndexSet<_> = row.hints().into_iter().collect();
    cells.extend([Vec::from_iter(hints).join(" | "), row.file.clone(), row.lesson.clone(), row.notes().join(" | ")]);
    cells
}

pub fn to_csv(rows: &[Row]) -> Vec<u8> {
    let checks: IndexSet<Column<'_>> = rows.iter().flat_map(columns).collect();
    let mut headings = [msg::COLUMN_PUPIL, msg::COLUMN_PASSED, msg::COLUMN_OUT_OF].map(Message::text).to_vec();
    headings.extend(checks.iter().map(|(name, _)| name.to_string()));
    headings.extend([msg::COLUMN_HINTS, msg::COLUMN_FILE, msg::COLUMN_LESSON, msg::COLUMN_NOTES].map(Message::text));
    // The byte-order mark is how Excel knows that the file is UTF-8.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    for record in [headings].into_iter().chain(rows.iter().map(|row| cells(row, &checks))) {
        // Writing to memory cannot fail.
        let _ = sheet.write_record(record.iter().map(|cell| as_text(cell)));
    }
    sheet.into_inner().unwrap_or_default()
}
