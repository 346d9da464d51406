//! The files of an import, sorted into tables and media. An archive counts as a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{MediaFiles, Result};
use sealbook_media::Media;

use super::paths::{self, has_media_ending, has_table_ending, is_clutter};
use crate::formats::archive::Archive;
use crate::formats::{unread, workbook};
use crate::table::Source;

pub(crate) struct GivenFiles<'a> {
    /// What is read as tables.
    pub tables: Cow<'a, [Source]>,
    pub media: Vec<GivenMedia<'a>>,
    /// The names of what lay among the media, and is neither.
    pub passed_over: Vec<String>,
    archives: Vec<Archive<'a>>,
    /// Positions in `media`. `None` where two have the same path.
    by_path: BTreeMap<String, Option<usize>>,
}

pub(crate) struct GivenMedia<'a> {
    /// As messages give it.
    pub name: String,
    /// The folder whose condition it belongs to.
    pub folder: String,
    /// Its name without the ending.
    pub stem: String,
    content: GivenContent<'a>,
}

enum GivenContent<'a> {
    Bytes(&'a [u8]),
    Member { archive: usize, name: String },
}

impl<'a> GivenFiles<'a> {
    /// Every file as a table, for an import that takes no media.
    pub fn as_tables(files: &'a [Source]) -> Self {
        Self {
            tables: Cow::Borrowed(files),
            media: Vec::new(),
            passed_over: Vec::new(),
            archives: Vec::new(),
            by_path: BTreeMap::new(),
        }
    }

    pub fn sort(files: &'a [Source]) -> Result<Self> {
        let mut given = Self::as_tables(files);
        let mut others: Vec<Cow<Source>> = Vec::new();
        for file in files {
            let blame = |problem: sealbook_ledger::Problem| problem.at(&file.name);
            if is_clutter(paths::name_of(&file.name)) && !is_table(file) {
                continue;
            }
            if let Some(archive) = archive_of_media(file).map_err(blame)? {
                let tables = given.add_archive(file, archive).map_err(blame)?;
                others.extend(tables.into_iter().map(Cow::Owned));
            } else if is_media(file) {
                let path = paths::tidy(&file.name);
                let media = GivenMedia {
                    name: file.name.clone(),
                    folder: paths::folder_of(&path).to_owned(),
                    stem: paths::stem_of(&path).to_owned(),
                    content: GivenContent::Bytes(&file.bytes),
                };
                given.add(media, &[path]);
            } else {
                others.push(Cow::Borrowed(file));
            }
        }
        if !given.media.is_empty() {
            given.keep_tables(others);
        }
        Ok(given)
    }

    /// The position in `media` of what a tidy path names.
    pub fn find(&self, path: &str) -> Option<usize> {
        *self.by_path.get(&paths::lookup_key(path))?
    }

    /// The file that a table was read from. A table of a folder has that of the table it was joined
    /// with, which is then the only one.
    pub fn source_of(&self, table: &str) -> Option<&Source> {
        let fitting = self
            .tables
            .iter()
            .filter(|file| table.starts_with(&file.name));
        let only = self.tables.first().filter(|_| self.tables.len() == 1);
        fitting.max_by_key(|file| file.name.len()).or(only)
    }

    /// Checks and stores the file at a position in `media`. A refusal names it.
    pub fn store(&mut self, position: usize, files: &mut MediaFiles) -> Result<Media> {
        let media = &self.media[position];
        let stored = match &media.content {
            GivenContent::Bytes(bytes) => sealbook_media::store(bytes, files),
            GivenContent::Member { archive, name } => self.archives[*archive]
                .read(name)
                .and_then(|bytes| sealbook_media::store(&bytes, files)),
        };
        stored.map_err(|problem| problem.at(&media.name))
    }

    fn add(&mut self, media: GivenMedia<'a>, tidy_paths: &[String]) {
        let keys: BTreeSet<String> = tidy_paths
            .iter()
            .map(|path| paths::lookup_key(path))
            .collect();
        for key in keys {
            let position = (!self.by_path.contains_key(&key)).then_some(self.media.len());
            self.by_path.insert(key, position);
        }
        self.media.push(media);
    }

    /// Returns the tables that the archive holds.
    fn add_archive(&mut self, file: &Source, mut archive: Archive<'a>) -> Result<Vec<Source>> {
        let beside = paths::folder_of(&file.name);
        let root = paths::joined(beside, paths::stem_of(&file.name));
        let members = members_of(&archive);
        let media = members.iter().filter(|name| has_media_ending(name));
        let folders: BTreeSet<&str> = media.map(|name| paths::folder_of(name)).collect();
        let is_one_folder = folders.len() == 1;

        let mut tables = Vec::new();
        for name in members {
            let path = paths::joined(&root, &name);
            if has_table_ending(&name) {
                tables.push(Source::new(path, archive.read(&name)?));
            } else if has_media_ending(&name) {
                let folder = if is_one_folder {
                    root.as_str()
                } else {
                    paths::folder_of(&path)
                };
                let media = GivenMedia {
                    name: format!("{}: {name}", file.name),
                    folder: folder.to_owned(),
                    stem: paths::stem_of(&path).to_owned(),
                    content: GivenContent::Member {
                        archive: self.archives.len(),
                        name: name.clone(),
                    },
                };
                // A table beside the archive may mean it unpacked in place, or into a folder.
                self.add(media, &[path, paths::joined(beside, &name)]);
            } else {
                self.passed_over.push(path);
            }
        }
        self.archives.push(archive);
        Ok(tables)
    }

    /// Generators leave captions, settings and logs among their images.
    fn keep_tables(&mut self, others: Vec<Cow<Source>>) {
        let stems: BTreeSet<&str> = self
            .by_path
            .keys()
            .map(|path| without_ending(path))
            .collect();
        let folders: BTreeSet<&str> = self
            .by_path
            .keys()
            .map(|path| paths::folder_of(path))
            .collect();
        let mut tables = Vec::new();
        for file in others {
            let path = paths::tidy(&file.name);
            let folder = paths::folder_of(&path);
            let is_among_media = !folder.is_empty() && folders.contains(folder);
            let is_settings =
                paths::ends_in(&path, "json") && !file.bytes.trim_ascii_start().starts_with(b"[");
            let is_caption =
                paths::ends_in(&path, "json txt") && stems.contains(without_ending(&path));
            let is_stray = is_caption
                || (is_among_media && is_settings)
                || (!folder.is_empty() && !has_table_ending(&path));
            if is_stray {
                self.passed_over.push(file.name.clone());
            } else {
                tables.push(file.into_owned());
            }
        }
        self.tables = Cow::Owned(tables);
    }
}

fn without_ending(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn is_table(file: &Source) -> bool {
    has_table_ending(&file.name) && !paths::name_of(&file.name).starts_with("._")
}

fn is_media(file: &Source) -> bool {
    has_media_ending(&file.name) || (sealbook_media::is_media(&file.bytes) && !is_table(file))
}

/// `None` for any other file, such as a workbook or a document with pictures in it.
fn archive_of_media(file: &Source) -> Result<Option<Archive<'_>>> {
    let Some(archive) = Archive::open(&file.bytes)? else {
        return Ok(None);
    };
    let is_document = archive.has(workbook::MARK) || unread::refuse_archive(&archive).is_err();
    let has_media = members_of(&archive)
        .iter()
        .any(|name| has_media_ending(name));
    Ok((has_media && !is_document).then_some(archive))
}

/// The files in an archive, without clutter.
fn members_of(archive: &Archive) -> Vec<String> {
    let is_file = |name: &String| {
        let mut parts = name.split(['/', '\\']).filter(|part| *part != ".");
        !name.ends_with(['/', '\\']) && !parts.any(is_clutter)
    };
    archive.names().into_iter().filter(is_file).collect()
}
