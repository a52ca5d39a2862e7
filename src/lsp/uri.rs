//! Paths, and the URIs by which the protocol names them.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The path without `.` and `..`, so that each file has one. Links are not followed, since the
/// editor knows a file by the path that it was opened with.
pub(super) fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => {
                tidy.pop();
            }
            _ => tidy.push(part),
        }
    }
    tidy
}

/// A buffer that is no file gets a relative path.
pub(super) fn to_path(uri: &str) -> PathBuf {
    let Some(path) = uri.strip_prefix("file://") else {
        return uri.into();
    };
    let path = percent_decode_str(path.strip_prefix("localhost").unwrap_or(path));
    let path = path.decode_utf8_lossy();
    let path = match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].to_owned(),
        [b'/', ..] => path.into_owned(),
        // It starts with a host's name.
        _ => format!("//{path}"),
    };
    tidied(Path::new(&path))
}

pub(super) fn from_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}
