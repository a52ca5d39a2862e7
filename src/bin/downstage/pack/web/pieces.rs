//! Bytes as text in a page. `page.html` has the other half of each step.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};

/// Each piece is a script of its own, so that the bar moves while the page is still arriving. It is
/// a multiple of 13, so only the last has spare bits.
const PIECE_BYTES: usize = 13 << 13;
/// Printable ASCII, less what means something in a script's string: `<`, `'` and `\`.
const DIGITS: &[u8; 91] = b"!\"#$%&()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`\
    abcdefghijklmnopqrstuvwxyz{|}~";

/// For a game's files, which are large and mostly compressed already. Browsers unpack it quickly.
pub fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut packed)?;
    Ok(packed)
}

/// For the player. Size: gzip sees only 32 KiB back, so it misses the likeness between the copies
/// of a generic function, and gives 3.3 MB where this gives 2.3.
pub fn lzma(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let options = LzmaOptions { lc: 3, lp: 0, pb: 0, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// The scripts that give a page one of its parts.
pub fn scripts(part: &str, bytes: &[u8]) -> Vec<String> {
    let script = |piece: &[u8]| {
        format!("<script>add('{part}',{},'{}')</script>\n", piece.len(), text(piece))
    };
    bytes.chunks(PIECE_BYTES).map(script).collect()
}

/// Each 13 bits, the lowest first, are two digits. Size: that adds 23%, where Base64 adds 33%.
fn text(bytes: &[u8]) -> String {
    let byte = |index: usize| usize::from(bytes.get(index).copied().unwrap_or(0));
    let mut text = String::new();
    for first_bit in (0..bytes.len() * 8).step_by(13) {
        let at = first_bit / 8;
        let bits = byte(at) | (byte(at + 1) << 8) | (byte(at + 2) << 16);
        let value = (bits >> (first_bit % 8)) & 0x1fff;
        text.push(DIGITS[value % DIGITS.len()].into());
        text.push(DIGITS[value / DIGITS.len()].into());
    }
    text
}
