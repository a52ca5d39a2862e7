//! Turning bytes into text.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

pub(crate) struct Decoded {
    /// Up to the first fault, without the byte-order mark or any padding at the end.
    pub text: String,
    /// What the byte-order mark says. With none, the text is UTF-8.
    #[cfg_attr(
        not(feature = "editor"),
        expect(dead_code, reason = "only the editor writes files back")
    )]
    pub marked_as: Option<&'static Encoding>,
    pub fault: Option<&'static str>,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let (marked_as, mark_length) = Encoding::for_bom(bytes).unzip();
    let encoding = marked_as.unwrap_or(UTF_8);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let body = &bytes[mark_length.unwrap_or(0)..];
    let room = decoder.max_utf8_buffer_length_without_replacement(body.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(body, &mut text, true);
    let mut fault = match result {
        DecoderResult::InputEmpty => None,
        _ if encoding == UTF_8 => {
            Some("the text here is not UTF-8; it may be in Windows-1252 or another old encoding")
        }
        _ => Some("the UTF-16 text is damaged here"),
    };

    // Old editors pad a file's end, or mark it.
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    if let Some(at) = text.find('\0') {
        text.truncate(at);
        fault = Some(ZERO_BYTE);
    }
    if matches!(bytes, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
        fault = Some("the file is in UTF-32");
    }
    Decoded { text, marked_as, fault }
}

const ZERO_BYTE: &str =
    "there is a zero byte here: the file is not text, or is UTF-16 with no byte-order mark";
