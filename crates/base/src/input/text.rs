//! From bytes, however they were saved, to text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use compcol::Algorithm;
use compcol::io::DecoderReader;
use compcol::{bzip2::Bzip2, gzip::Gzip, xz::Xz, zstd::Zstd};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::MAX_FILE_BYTES;

type Stream<'a> = BufReader<Box<dyn Read + Send + 'a>>;

/// Streams `input` as UTF-8, with no byte-order mark and `\n` for each line end. It may be
/// compressed, and in UTF-16. Only what has come is looked at, so a pipe is never kept waiting.
pub fn text_reader<'a>(input: impl Read + Send + 'a) -> io::Result<impl BufRead + Send + 'a> {
    let input = in_utf8(unpacked(stream(input))?)?;
    Ok(BufReader::with_capacity(1 << 16, LineEnds { input, follows_return: false }))
}

fn stream<'a>(input: impl Read + Send + 'a) -> Stream<'a> {
    BufReader::new(Box::new(input))
}

/// The decoders are named one by one, since those of `compcol::factory` cannot go to another thread.
fn unpacked(mut input: Stream) -> io::Result<Stream> {
    let format = match input.fill_buf()? {
        // A skippable frame, with which `pzstd` starts its files.
        [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Zstd::NAME),
        start => compcol::factory::detect(start),
    };
    Ok(match format {
        Some(Gzip::NAME) => stream(Unpacked(Gzip::NAME, DecoderReader::new(input, Gzip::decoder()))),
        Some(Xz::NAME) => stream(Unpacked(Xz::NAME, DecoderReader::new(input, Xz::decoder()))),
        Some(Bzip2::NAME) => stream(Unpacked(Bzip2::NAME, DecoderReader::new(input, Bzip2::decoder()))),
        Some(Zstd::NAME) => stream(Unpacked(Zstd::NAME, DecoderReader::new(input, Zstd::decoder()))),
        _ => input,
    })
}

fn in_utf8(mut input: Stream) -> io::Result<Stream> {
    let (encoding, mark_length) = match input.fill_buf()? {
        // encoding_rs knows UTF-16 only by its mark, which `iconv -t UTF-16LE` does not write.
        [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, 0),
        start => Encoding::for_bom(start).unwrap_or((UTF_8, 0)),
    };
    input.consume(mark_length);
    let decoded = |input| stream(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input));
    Ok(if encoding == UTF_8 { input } else { decoded(input) })
}

/// Says in each error which format was being read.
struct Unpacked<R>(&'static str, R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(format, input) = self;
        input.read(buffer).map_err(|why| io::Error::other(format!("its {format} data is cut short or damaged ({why})")))
    }
}

/// Turns CR and CRLF into LF.
struct LineEnds<R> {
    input: R,
    follows_return: bool,
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.input.read(buffer)?;
            if length == 0 || !self.follows_return && !buffer[..length].contains(&b'\r') {
                return Ok(length);
            }
            let mut kept = 0;
            for at in 0..length {
                let byte = buffer[at];
                if !(std::mem::replace(&mut self.follows_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Reads bytes as UTF-8 or, failing that, as Windows-1252, and ends every line in `\n`.
pub fn decode_text(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| match error.into_bytes() {
        // Only a log can be so long, and converting it could take three times the room.
        bytes if bytes.len() as u64 > MAX_FILE_BYTES => {
            bytes.into_iter().map(|byte| if byte.is_ascii() { byte as char } else { '?' }).collect()
        }
        bytes => WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned(),
    });
    with_plain_line_ends(text.into()).into_owned()
}

pub(super) fn with_plain_line_ends(text: Cow<str>) -> Cow<str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> String {
        let mut all = Vec::new();
        text_reader(bytes).unwrap().read_to_end(&mut all).unwrap();
        decode_text(all)
    }

    #[test]
    fn every_common_way_of_saving_reads_the_same() {
        let text = "AH\u{A0}2H\n3H\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            &b"AH\xA02H\r\n3H\r"[..],
            &[b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            &[&[0xFF, 0xFE][..], &little].concat(),
            &[&[0xFE, 0xFF][..], &big].concat(),
            &little,
            &big,
        ] {
            assert_eq!(read(bytes), text, "{bytes:?}");
        }
    }
}
