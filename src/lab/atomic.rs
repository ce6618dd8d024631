//! Files that are wholly old or wholly new, whenever the lab is stopped.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

/// A file written in full beside its place. Dropping it leaves the place as it was.
pub(super) struct Staged {
    file: NamedTempFile,
    place: PathBuf,
}

fn cannot_write(place: &Path) -> String {
    format!("cannot write {} (check the folder's permissions and free space)", place.display())
}

impl Staged {
    pub fn new(place: &Path, mut content: impl Read) -> anyhow::Result<Self> {
        let mut stage = || -> io::Result<NamedTempFile> {
            if place.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let folder =
                place.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            // Opened as any new file is: a temporary file's own mode would be 0600.
            let mut file = tempfile::Builder::new()
                .prefix(".game-math-lab-")
                .make_in(folder, |path| std::fs::File::create_new(path))?;
            io::copy(&mut content, file.as_file_mut())?;
            Ok(file)
        };
        Ok(Self { file: stage().with_context(|| cannot_write(place))?, place: place.to_owned() })
    }

    /// Waits for the disk, so that a power cut cannot leave the new name on an empty file.
    pub fn synced(self) -> anyhow::Result<Self> {
        self.file.as_file().sync_all().with_context(|| cannot_write(&self.place))?;
        Ok(self)
    }

    pub fn replace(self) -> anyhow::Result<()> {
        self.file
            .persist(&self.place)
            .map(drop)
            .map_err(|failed| failed.error)
            .with_context(|| cannot_write(&self.place))
    }

    /// Fails if the place is taken.
    pub fn create(self) -> anyhow::Result<()> {
        let created = self.file.persist_noclobber(&self.place);
        created.map(drop).map_err(|failed| failed.error).with_context(|| cannot_write(&self.place))
    }
}

pub(super) fn make_folder(path: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(path).with_context(|| {
        format!("cannot make the folder {} (choose a writable place)", path.display())
    })
}

pub(super) fn remove(path: &Path) -> anyhow::Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| {
            format!("cannot remove the old {} (check the folder's permissions)", path.display())
        }),
    }
}

/// Writes a file that the user named, and any folder that it needs.
pub fn write_atomically(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    // Renaming onto a device or a link to one, such as /dev/stdout, would replace it.
    if path.parent() == Some(Path::new("/dev"))
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    {
        return std::fs::write(path, content).with_context(|| cannot_write(path));
    }
    path.parent().map_or(Ok(()), make_folder)?;
    Staged::new(path, content)?.replace()
}
