//! The outside of a WAV file. Recorders often get its sizes wrong, and browsers play it all the same.

use std::sync::Arc;

const PCM: usize = 1;
const FLOAT: usize = 3;
const IMA_ADPCM: usize = 0x11;
const MP3: usize = 0x55;
/// The bytes before a chunk's contents, and before the first chunk.
const CHUNK_HEADER: usize = 8;
const FILE_HEADER: usize = 12;
/// The bytes of an ADPCM block that hold its first sample.
const BLOCK_HEADER: usize = 4;

pub(crate) struct Wav<'a> {
    format: &'a [u8],
    data: &'a [u8],
    has_true_sizes: bool,
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

fn chunk(name: &[u8], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_le_bytes(), contents, &[0][..contents.len() % 2]].concat()
}

impl<'a> Wav<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(FILE_HEADER)?;
        if !header.starts_with(b"RIFF") || !header.ends_with(b"WAVE") {
            return None;
        }
        let mut format = None;
        loop {
            let (name, size) = rest.split_off(..CHUNK_HEADER)?.split_at(4);
            let size = number(size);
            if name == b"data" {
                // A size of 0 was never filled in, so the samples run to the end of the file.
                let data = rest.get(..size).filter(|data| !data.is_empty()).unwrap_or(rest);
                let has_true_sizes = data.len() == size && number(&header[4..8]) == bytes.len() - CHUNK_HEADER;
                return Some(Self { format: format?, data, has_true_sizes });
            }
            let contents = rest.split_off(..size.checked_add(size % 2)?)?;
            if name == b"fmt " && size >= 16 {
                format = Some(&contents[..size]);
            }
        }
    }

    fn encoding(&self) -> usize {
        number(&self.format[0..2])
    }

    fn channels(&self) -> usize {
        number(&self.format[2..4])
    }

    /// The bytes in one frame, or in one block of ADPCM.
    fn block(&self) -> usize {
        number(&self.format[12..14])
    }

    fn is_scratch_adpcm(&self) -> bool {
        self.encoding() == IMA_ADPCM && self.channels() == 1 && self.block() > BLOCK_HEADER
    }

    pub fn is_portable(&self) -> bool {
        self.has_true_sizes && (self.encoding() == PCM || self.is_scratch_adpcm())
    }

    /// A file that the decoder can read, if this one is not.
    pub fn mended(&self) -> Option<Arc<[u8]>> {
        if self.encoding() == MP3 {
            return Some(self.data.into());
        } else if self.has_true_sizes {
            return None;
        }
        let contents = [&b"WAVE"[..], &chunk(b"fmt ", self.format), &chunk(b"data", self.data)].concat();
        Some(chunk(b"RIFF", &contents).into())
    }

    /// Its frames, and how many make a second, where the header is enough to tell.
    pub fn length(&self) -> Option<(usize, u32)> {
        let rate = Some(number(&self.format[4..8]) as u32).filter(|rate| *rate > 0)?;
        let (blocks, spare) = (self.data.len().checked_div(self.block())?, self.data.len() % self.block());
        if matches!(self.encoding(), PCM | FLOAT) {
            return Some((blocks, rate));
        } else if !self.is_scratch_adpcm() {
            return None;
        }
        // Scratch counts the sample in a block's header only for the first block, and for a last one that is cut short.
        let packed = blocks * (self.block() - BLOCK_HEADER) + spare.saturating_sub(BLOCK_HEADER);
        Some((2 * packed + 1 + usize::from(spare > 0), rate))
    }
}
