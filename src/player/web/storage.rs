//! Keeping saves and settings in the browser's local storage.

use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use crate::player::saving::slots::MAX_SAVE_BYTES;
use crate::player::saving::storage::Storage;

/// Games on one site share its storage, and in some browsers so do all local files.
const PREFIX: &str = "downstage/";

/// It holds only text, and about five million characters of it, so values are Base64 of gzip.
pub(super) struct LocalStorage;

fn open() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("the browser's storage: it is blocked"))
}

impl Storage for LocalStorage {
    fn read(&self, key: &str) -> io::Result<Rc<[u8]>> {
        let text = open()?.get_item(&format!("{PREFIX}{key}")).ok().flatten();
        let packed = BASE64_STANDARD.decode(text.ok_or(ErrorKind::NotFound)?);
        let mut bytes = Vec::new();
        GzDecoder::new(&*packed.map_err(io::Error::other)?)
            .take(MAX_SAVE_BYTES)
            .read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, Compression::default()).read_to_end(&mut packed)?;
        let written = open()?.set_item(&format!("{PREFIX}{key}"), &BASE64_STANDARD.encode(packed));
        written.map_err(|_| io::Error::other("the browser's storage: it is full"))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(storage) = open() else {
            return Vec::new();
        };
        let start = format!("{PREFIX}{folder}/");
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(&start).map(str::to_owned)).collect()
    }
}
