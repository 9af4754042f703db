//! The large folders of `res`. A desktop program holds them. A page carries beside its program only those that it needs.

#[cfg(not(browser))]
use include_dir::Dir;

#[derive(Debug)]
pub struct Resources {
    /// What its files' names begin with, in a page.
    pub(super) folder: &'static str,
    #[cfg(not(browser))]
    pub(super) files: Dir<'static>,
}

/// The name of the folder in a page, and its path in the source.
macro_rules! resources {
    ($folder:literal, $path:tt) => {
        $crate::store::Resources {
            folder: $folder,
            #[cfg(not(browser))]
            files: include_dir::include_dir!($path),
        }
    };
}
pub(super) use resources;

pub static MUSIC: Resources = resources!("music", "$CARGO_MANIFEST_DIR/res/sounds/music");

#[cfg(not(browser))]
impl Resources {
    pub fn get(&'static self, name: &str) -> Option<&'static [u8]> {
        Some(self.files.get_file(name)?.contents())
    }

    /// At any depth.
    pub(super) fn names(&self) -> Vec<String> {
        fn names_in(folder: &Dir) -> Vec<String> {
            let own = folder.files().map(|file| file.path().to_string_lossy().replace('\\', "/"));
            own.chain(folder.dirs().flat_map(names_in)).collect()
        }
        names_in(&self.files)
    }
}

#[cfg(browser)]
impl Resources {
    pub fn get(&'static self, name: &str) -> Option<&'static [u8]> {
        crate::platform::browser::page::files().get(&format!("{}/{name}", self.folder)).map(Vec::as_slice)
    }

    pub(super) fn names(&self) -> Vec<String> {
        let names = crate::platform::browser::page::files().keys();
        names.filter_map(|name| Some(name.strip_prefix(self.folder)?.strip_prefix('/')?.to_owned())).collect()
    }
}
