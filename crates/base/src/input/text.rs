//! From bytes, however they were saved, to text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// Streams `input` as UTF-8, with no byte-order mark and `\n` for each line end. It may be
/// compressed, and in UTF-16. Only what has come is looked at, so a pipe is never kept waiting.
pub fn text_reader<'a>(input: impl Read + Send + 'a) -> io::Result<impl BufRead + Send + 'a> {
    let mut input = BufReader::new(unpacked(BufReader::new(input))?);
    // The decoder would wait for more than a short first line, so it gets only a text that has a mark.
    let input: Box<dyn Read + Send> = match encoding_rs::Encoding::for_bom(input.fill_buf()?) {
        Some(_) => Box::new(decoded(input)?),
        None => Box::new(input),
    };
    Ok(BufReader::with_capacity(1 << 16, LineEnds { input, follows_return: false }))
}

#[cfg(not(target_family = "wasm"))]
fn decoded(marked: impl Read) -> io::Result<impl Read> {
    Ok(encoding_rs_io::DecodeReaderBytes::new(marked))
}

/// The streaming decoder brings the tables of every encoding, which would be a twelfth of the download.
#[cfg(target_family = "wasm")]
fn decoded(mut marked: impl Read) -> io::Result<impl Read> {
    let mut bytes = Vec::new();
    marked.read_to_end(&mut bytes)?;
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into_bytes()
    };
    Ok(io::Cursor::new(match &bytes[..] {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        utf8 => utf8[3..].to_vec(),
    }))
}

fn unpacked<'a>(mut input: impl BufRead + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    Ok(match input.fill_buf()? {
        [0x1F, 0x8B, ..] => Box::new(Unpacked("gzip", MultiGzDecoder::new(input))),
        // The other formats are not worth their share of a browser's download.
        [0xFD, b'7', b'z', ..] | [b'B', b'Z', b'h', ..] | [0x28, 0xB5, ..] if cfg!(target_family = "wasm") => {
            return Err(io::Error::other("only gzip is unpacked here; unpack it first"));
        }
        _ if cfg!(target_family = "wasm") => Box::new(input),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => Box::new(Unpacked("xz", XzReader::new(input, true))),
        [b'B', b'Z', b'h', ..] => Box::new(Unpacked("bzip2", MultiBzDecoder::new(input))),
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Box::new(Unpacked("zstd", ZstdFrames { input, frame: FrameDecoder::new() }))
        }
        _ => Box::new(input),
    })
}

/// ruzstd reads one frame, and `pzstd` writes many, with some between them that are to be skipped.
struct ZstdFrames<R> {
    input: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { input, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                frame.decode_blocks(&mut *input, BlockDecodingStrategy::UptoBlocks(1)).map_err(io::Error::other)?;
            } else if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum()) {
                return Err(io::Error::other("wrong checksum"));
            } else if input.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match frame.reset(&mut *input) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        io::copy(&mut input.take(length.into()), &mut io::sink())?;
                    }
                    started => started.map_err(io::Error::other)?,
                }
            }
        }
        frame.read(buffer)
    }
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

/// Reads bytes as UTF-8, and ends every line in `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    with_plain_line_ends(String::from_utf8_lossy(bytes)).into_owned()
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
        decode_text(&all)
    }

    #[test]
    fn every_common_way_of_saving_reads_the_same() {
        let text = "AH\u{A0}2H\n3H\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            &b"AH\xC2\xA02H\r\n3H\r"[..],
            &[b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            &[&[0xFF, 0xFE][..], &little].concat(),
            &[&[0xFE, 0xFF][..], &big].concat(),
        ] {
            assert_eq!(read(bytes), text, "{bytes:?}");
        }
    }
}
