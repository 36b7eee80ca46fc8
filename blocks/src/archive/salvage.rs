//! Reads a zip archive that has lost its ending. The ending is only an index: each entry has a header of its own.

use std::io::Read;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::limits::Allowance;
use crate::{Problem, ProblemKind};

const ENTRY: &[u8] = b"PK\x03\x04";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const INDEX: &[u8] = b"PK\x01\x02";
const HEADER_LENGTH: usize = 30;
/// The flag of an entry whose checksum and sizes come after its data.
const HAS_DESCRIPTOR: usize = 1 << 3;
const STORED: usize = 0;
const DEFLATED: usize = 8;

/// Every entry, unless the archive was cut in the middle of one or is damaged before its index.
pub(super) fn entries(mut rest: &[u8]) -> Result<IndexMap<String, Arc<[u8]>>, Problem> {
    let (mut files, mut allowance) = (IndexMap::new(), Allowance::new());
    while rest.starts_with(ENTRY) {
        let (name, contents) = next_entry(&mut rest, allowance.next()).ok_or(ProblemKind::ArchiveDamaged)?;
        allowance.spend(contents.len())?;
        files.insert(name, contents.into());
    }
    let is_at_index = rest.starts_with(INDEX) || INDEX.starts_with(rest);
    if is_at_index && !files.is_empty() { Ok(files) } else { Err(ProblemKind::ArchiveDamaged.into()) }
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

/// An entry that unpacks to more than `most` is cut just past that.
fn next_entry(rest: &mut &[u8], most: u64) -> Option<(String, Vec<u8>)> {
    let header = rest.split_off(..HEADER_LENGTH)?;
    let (flags, method, mut checksum) = (number(&header[6..8]), number(&header[8..10]), number(&header[14..18]));
    let name = String::from_utf8_lossy(rest.split_off(..number(&header[26..28]))?).into_owned();
    rest.split_off(..number(&header[28..30]))?;
    let mut contents = Vec::new();
    match method {
        STORED => contents.extend(rest.split_off(..number(&header[18..22]))?),
        DEFLATED => {
            flate2::bufread::DeflateDecoder::new(&mut *rest).take(most + 1).read_to_end(&mut contents).ok()?;
        }
        _ => return None,
    }
    if contents.len() as u64 > most {
        return Some((name, contents));
    }
    if flags & HAS_DESCRIPTOR != 0 {
        *rest = rest.strip_prefix(DESCRIPTOR).unwrap_or(rest);
        checksum = number(&rest.split_off(..12)?[..4]);
    }
    let mut found = flate2::Crc::new();
    found.update(&contents);
    (found.sum() as usize == checksum).then_some((name, contents))
}
