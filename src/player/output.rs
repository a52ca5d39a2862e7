//! Writing a whole file without losing the old one.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::{Handle, is_same_file};

/// Output stays in memory up to this size. Only some of Linux's file systems can keep a draft with
/// no name, so elsewhere Ctrl+C would leave one behind.
const KEPT_IN_MEMORY: usize = 64 << 20;

/// Writes a file that replaces an older one in one step, once `write` has succeeded.
///
/// A symbolic link is followed, and permissions stay. A device or a pipe is written in place.
///
/// ```
/// let path = std::env::temp_dir().join(format!("notes-{}.txt", std::process::id()));
/// downstage::player::write_file(&path, |out| write!(out, "old"))?;
/// let failed = downstage::player::write_file(&path, |out| {
///     write!(out, "new")?;
///     Err(std::io::Error::other("out of ink"))
/// });
/// assert!(failed.is_err() && std::fs::read(&path)? == b"old");
/// # std::fs::remove_file(path)?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `write` fails, the file is read-only, or its folder cannot be written to.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Find out now if the folder is missing, and not after a long render.
    check_writable(path)?;
    if let Some(stream) = Stream::at(path) {
        let mut out = BufWriter::new(stream.open(path)?);
        write(&mut out)?;
        return out.flush();
    }
    let path = follow_links(path);
    let mut out = BufWriter::with_capacity(KEPT_IN_MEMORY, Draft { path, file: None });
    write(&mut out)?;
    out.into_inner()?.take_file()?.commit()
}

/// Gives the error that [`write_file`] would start with, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
        }
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        Ok(_) if Stream::at(path).is_some() => return Ok(()),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
        _ => {}
    }
    AtomicWriteFile::open(follow_links(path))?.discard()
}

/// The input that an output would replace, however the two paths are spelled.
pub(crate) fn replaced_input<'a>(output: &Path, inputs: &'a [PathBuf]) -> Option<&'a PathBuf> {
    // Comparing opens both files, which would block on a pipe.
    let is_replaced = |input: &&PathBuf| {
        output.is_file() && input.is_file() && is_same_file(input, output).unwrap_or(false)
    };
    inputs.iter().find(is_replaced)
}

/// What must be written in place.
pub(crate) enum Stream {
    /// A device or a pipe.
    Special,
    /// The file behind the standard output.
    Output,
    /// The file behind the standard error.
    Error,
}

impl Stream {
    /// `None` for an ordinary file, or if there is nothing at the path.
    pub fn at(path: &Path) -> Option<Self> {
        if !fs::metadata(path).ok()?.is_file() {
            return Some(Self::Special);
        }
        // A file that cannot be opened for comparison is taken to be an ordinary one.
        let file = Handle::from_path(path).ok()?;
        if Handle::stdout().is_ok_and(|stream| stream == file) {
            return Some(Self::Output);
        }
        Handle::stderr().is_ok_and(|stream| stream == file).then_some(Self::Error)
    }

    fn open(self, path: &Path) -> io::Result<Box<dyn Write>> {
        Ok(match self {
            Self::Special => Box::new(fs::File::create(path)?),
            Self::Output => Box::new(io::stdout()),
            Self::Error => Box::new(io::stderr()),
        })
    }
}

/// Unlike `fs::canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // Taking the components drops a final slash, which would hide the link.
        let Ok(target) = path.components().as_path().read_link() else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

/// A new file that is not created until there is something to write to it.
struct Draft {
    path: PathBuf,
    file: Option<AtomicWriteFile>,
}

impl Draft {
    fn take_file(&mut self) -> io::Result<AtomicWriteFile> {
        match self.file.take() {
            Some(file) => Ok(file),
            None => AtomicWriteFile::open(&self.path),
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).write(bytes)
    }

    /// The file has no buffer of its own, and committing it syncs it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
