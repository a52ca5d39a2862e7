//! The file that a finished game's faults and warnings go to.

use std::collections::HashSet;

use chrono::Local;

use crate::player::console::print_status;
use crate::player::saving::storage::Storage;

/// The file keeps about this much of its end.
const MAX_BYTES: usize = 64 << 10;
/// One run of the program logs this many different messages at most.
const MAX_MESSAGES: usize = 1000;

pub(super) struct FaultLog {
    key: String,
    /// A fault in every frame is logged once.
    logged: HashSet<String>,
    unwritten: String,
}

impl FaultLog {
    pub fn new(folder: &str) -> Self {
        Self {
            key: format!("{folder}/faults.log"),
            logged: HashSet::new(),
            unwritten: String::new(),
        }
    }

    pub fn add(&mut self, message: String) {
        if self.logged.len() < MAX_MESSAGES && self.logged.insert(message.clone()) {
            self.note(&message);
            if self.logged.len() == MAX_MESSAGES {
                self.note(&format!("only the first {MAX_MESSAGES} messages are logged"));
            }
        }
    }

    fn note(&mut self, message: &str) {
        print_status(message);
        self.unwritten += &format!("{} {message}\n", Local::now().format("%Y-%m-%d %H:%M:%S"));
    }

    pub fn flush(&mut self, storage: &dyn Storage) {
        if self.unwritten.is_empty() {
            return;
        }
        let old = storage.read(&self.key).unwrap_or_default();
        let all = [&*old, std::mem::take(&mut self.unwritten).as_bytes()].concat();
        let excess = all.len().saturating_sub(MAX_BYTES);
        let start = all[..excess].iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        if let Err(cause) = storage.write(&self.key, &all[start..]) {
            print_status(format_args!("warning: cannot write {cause}"));
        }
    }
}
