//! Writes several files, all or none.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Failure;

pub fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    Failure::Input(format!("cannot write {}: {cause}", path.display()))
}

/// Files that are complete, under temporary names beside their places. Dropping it removes them.
#[derive(Default)]
pub struct Staging {
    files: Vec<(TempPath, PathBuf)>,
    new_folders: Vec<PathBuf>,
}

impl Staging {
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<File> {
        let folder = path.parent().unwrap_or(path);
        self.make_folder(folder)?;
        // Whatever would stop the renaming is found now, while nothing has been replaced.
        match path.symlink_metadata() {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
        let (mut file, temporary) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        file.write_all(bytes)?;
        self.files.push((temporary, path.to_owned()));
        Ok(file)
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let missing: Vec<PathBuf> = missing.map(Path::to_owned).collect();
        if missing.is_empty() {
            return Ok(());
        }
        self.new_folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        for (temporary, path) in self.files.drain(..) {
            temporary.persist(&path).map_err(|failed| cannot_write(&path, &failed.error))?;
        }
        self.new_folders.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.files.clear();
        for folder in self.new_folders.iter().rev() {
            // One that another process has put something in is no longer ours to remove.
            let _ = fs::remove_dir(folder);
        }
    }
}
