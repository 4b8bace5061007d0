//! Gets a file's bytes, unpacked and within the limits.

use std::io::{self, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::detect;
use crate::format::FormatError;
use crate::format::limits::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
use crate::progress::Progress;

const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];
const HEAD_BYTES: u64 = 512;
const CHUNK_BYTES: u64 = 4 << 20;

pub fn fetch(source: impl Read, progress: &Progress) -> Result<Vec<u8>, FormatError> {
    let mut bytes = fetch_layer(source, progress)?;
    // A web server sometimes packs a file that is packed already.
    if bytes.starts_with(GZIP_SIGNATURE) {
        bytes = fetch_layer(&bytes[..], progress)?;
    }
    detect::refuse_binary(&bytes[..bytes.len().min(HEAD_BYTES as usize)])?;
    Ok(bytes)
}

fn fetch_layer(mut source: impl Read, progress: &Progress) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    if bytes.starts_with(GZIP_SIGNATURE) {
        return unpack(bytes.as_slice().chain(source), progress);
    }
    detect::refuse_binary(&bytes)?;
    while source.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? > 0 {
        progress.check()?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FormatError::FileTooLarge);
        }
    }
    Ok(bytes)
}

/// Unpacks twice: first only to measure, so that a stream without end costs no memory.
fn unpack(source: impl Read, progress: &Progress) -> Result<Vec<u8>, FormatError> {
    let broken = |error: io::Error| match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::InvalidInput => {
            FormatError::BrokenGzip(error.to_string())
        }
        _ => error.into(),
    };
    let mut packed = Vec::new();
    let mut decoder =
        MultiGzDecoder::new(Keeping { source: source.take(MAX_UNPACKED_BYTES), kept: &mut packed });
    let mut size = 0;
    loop {
        progress.check()?;
        match io::copy(&mut decoder.by_ref().take(CHUNK_BYTES), &mut io::sink()).map_err(broken)? {
            0 => break,
            more if size + more > MAX_UNPACKED_BYTES => return Err(FormatError::UnpacksTooLarge),
            more => size += more,
        }
    }
    drop(decoder);
    let mut bytes = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(&packed[..]).read_to_end(&mut bytes).map_err(broken)?;
    Ok(bytes)
}

/// Keeps a copy of what is read through it.
struct Keeping<'a, R> {
    source: R,
    kept: &'a mut Vec<u8>,
}

impl<R: Read> Read for Keeping<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.kept.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}
